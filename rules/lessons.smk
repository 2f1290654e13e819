# One topic, from its notes to what a teacher works with.

TOPIC = "build/lessons/{topic}/"
ASKED = LEDGER.pattern()
LESSON = TOPIC + "lesson.json"
MANIFEST = TOPIC + "animation/manifest.json"


def of_topics(*names):
    """Every topic's JSON files of these names, listed only if a job needs them."""
    return lambda _: expand(TOPIC + "{name}.json", topic=COURSE.topics, name=names)


def lesson_key(wildcards):
    """A digest of all that a lesson is made from, the code included.

    The rules below the lesson take it too. Snakemake would not remake a missing lesson for a
    target that exists, and a killed build can leave just that.
    """
    judged = ["workflow.judges"] if COURSE.inputs(wildcards.topic).judge else []
    return digest(COURSE.key(wildcards.topic), fingerprint("workflow.lesson", *judged))


rule draft:
    """Have the course's author draft what a topic lacks. An unfinished draft is made again."""
    output:
        targets.draft("{topic}"),
    wildcard_constraints:
        topic=ASKED,
    # The cap holds within one process.
    localrule: True
    params:
        draft=lambda wildcards: COURSE.inputs(wildcards.topic).draft,
    run:
        steps.draft(COURSE, wildcards.topic, *output)


rule lesson:
    """Extract a topic's claims, apply its draft, overlay and sign-offs, and check them."""
    input:
        # The digest below decides, so that a file's date neither forces a rerun nor hides one.
        lambda wildcards: [ancient(path) for path in COURSE.files(wildcards.topic)],
        lambda wildcards: [job.outcome for job in COURSE.tasks.exercises(wildcards.topic)],
        lambda wildcards: targets.drafts(COURSE, wildcards.topic),
    output:
        LESSON,
        TOPIC + "checklist.json",
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
    run:
        steps.lesson(COURSE, wildcards.topic, *output)


rule checklist:
    """The checklist of one topic, for a person to read."""
    input:
        TOPIC + "checklist.json",
    output:
        report(TOPIC + "checklist.md", category="Checklists", labels={"topic": "{topic}"}),
        TOPIC + "checklist.html",
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        code=fingerprint("publish.report", "publish.checklist_page"),
    run:
        steps.checklist(*input, *output)


rule questions:
    """The quiz and the cards of one topic."""
    input:
        LESSON,
    output:
        quiz=TOPIC + "quiz.json",
        cards=TOPIC + "cards.json",
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        code=fingerprint("lessons.questions.quiz", "lessons.questions.cards"),
    run:
        steps.questions(*input, *output)


rule map:
    """The concept map of one topic."""
    input:
        LESSON,
    output:
        graph=TOPIC + "map.json",
        mermaid=TOPIC + "map.mmd",
        svg=report(TOPIC + "map.svg", category="Maps", labels={"topic": "{topic}"}),
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        code=fingerprint("publish.concepts", "publish.mermaid", "publish.drawing"),
    run:
        steps.topic_map(*input, *output)


rule animation:
    """The animation of one topic."""
    input:
        LESSON,
        TOPIC + "map.json",
    output:
        MANIFEST,
        TOPIC + "animation/storyboard.md",
        TOPIC + "animation/scene.html",
        report(TOPIC + "animation/player.html", category="Animations", labels={"topic": "{topic}"}),
        targets.player("{topic}"),
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        code=fingerprint("publish.animation", "publish.report"),
    run:
        steps.animation(*input, *output)


rule plan:
    """The timed plan of one topic."""
    input:
        LESSON,
        TOPIC + "checklist.json",
        TOPIC + "quiz.json",
        TOPIC + "map.json",
        MANIFEST,
    output:
        TOPIC + "plan.json",
        report(TOPIC + "plan.md", category="Plans", labels={"topic": "{topic}"}),
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        policy=digest(COURSE.policy.model_dump(), COURSE.settings.minutes),
        code=fingerprint("publish.planner", "publish.report"),
    run:
        steps.plan(COURSE, *input, *output)


rule gate:
    """Fails if any topic or task did. Nothing waits on it, so the site is built all the same."""
    input:
        of_topics("checklist", "quiz", "cards"),
        targets.task_targets(COURSE),
    output:
        "build/summary.json",
    params:
        course=digest(list(COURSE.topics), COURSE.found.errors),
        tasks=digest([(job.id, job.topic, job.key) for job in COURSE.tasks.jobs.values()]),
        lessons=lambda _: lesson_keys(),
        code=fingerprint("workflow.summary"),
    run:
        steps.gate(COURSE, *output)
