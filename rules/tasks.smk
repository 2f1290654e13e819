# Code tasks and coding exercises. Their traces go to state/, where no job's failure removes them.

TASK = "build/tasks/{task}/"


def task_key(wildcards):
    """A digest of the task, its repository, the policy, the prompts, the model and the code."""
    return COURSE.tasks.job(wildcards.task).key


rule task:
    """Have the model work on one code task. A task that fails still gets its result."""
    output:
        TASK + "result.json",
        TASK + "patch.diff",
    resources:
        model=1,
        sandboxes=1,
    params:
        task=task_key,
    run:
        steps.task(COURSE, wildcards.task, *output)


rule exercise:
    """Prove one exercise: its starter fails, its solution passes, and its tests reject mutants."""
    output:
        TASK + "proof.json",
    resources:
        model=lambda wildcards: int(COURSE.tasks.job(wildcards.task).asks),
        sandboxes=1,
    params:
        task=task_key,
    run:
        steps.exercise(COURSE, wildcards.task, *output)


rule proof:
    """The proof of one exercise, for a person to read."""
    input:
        TASK + "proof.json",
    output:
        report(TASK + "proof.md", category="Exercises", labels={"task": "{task}"}),
    params:
        task=task_key,
        code=lambda _: fingerprint("workflow.task_records"),
    run:
        steps.proof(*input, *output)


rule audit:
    """Audit the trace of one task, and tell it as a story."""
    input:
        lambda wildcards: COURSE.tasks.job(wildcards.task).outcome,
    output:
        TASK + "audit.json",
        report(TASK + "story.md", category="Runs of models", labels={"task": "{task}"}),
    params:
        task=task_key,
        code=lambda _: fingerprint("workflow.task_records"),
    run:
        steps.audit(COURSE, wildcards.task, *output)
