# The evolution of the tutor's prompts. Its traces go to state/, and its replies to replies/.

EVOLVED = targets.lab() + "prompts/{prompt,learn|diagnose|quiz|bridge|review}"


def prompt_evolution():
    """The rule's body, which an ordinary build never loads."""
    from coursemake.workflow import prompt_evolution

    return prompt_evolution


def prompt_key(wildcards):
    """A digest of the templates, the model, the search, the policies, the lessons and the code."""
    own = prompt_evolution().key(COURSE, wildcards.prompt, config.get("prompts", {}))
    return digest(own, lesson_keys())


rule evolve_prompt:
    """Score a prompt by a model's remarks, revise it, and confirm the leader on held-out ones."""
    input:
        "build/outline.json",
        of_topics("lesson", "quiz", "cards"),
    output:
        EVOLVED + ".json",
        report(EVOLVED + ".md", category="Lab", labels={"prompt": "{prompt}"}),
        EVOLVED + ".evolved.md",
    # The cap holds within one process.
    localrule: True
    resources:
        model=1,
    params:
        key=prompt_key,
    run:
        prompt_evolution().evolve(COURSE, wildcards.prompt, config.get("prompts", {}), *output)
