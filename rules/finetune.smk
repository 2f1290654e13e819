# Verified material and dialogues, for fine-tuning.

FINETUNE = config.get("finetune", {})


def finetune_key():
    """A digest of the options, the lessons and the conversations."""
    from coursemake.workflow.finetune import key

    return digest(key(COURSE.root, FINETUNE), COURSE.outline.model_dump(), lesson_keys())


rule finetune:
    """Training and validation data in each format that is asked for, and their manifest."""
    input:
        "build/outline.json",
        "build/credits.json",
        of_topics("lesson", "quiz", "cards", "checklist"),
    output:
        "build/exports/finetune/manifest.json",
        expand(
            "build/exports/finetune/{split}.{format}.jsonl",
            split=["train", "validation"],
            format=[
                one
                for one in ("chatml", "alpaca")
                if FINETUNE.get("format", "both") in (one, "both")
            ],
        ),
    params:
        made_from=lambda _: finetune_key(),
        code=lambda _: fingerprint("workflow.finetune"),
    run:
        from coursemake.workflow.finetune import export

        export(COURSE.root, FINETUNE)
