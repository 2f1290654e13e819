# The course as packages for other programs, and on paper.


for kind in targets.EXPORTS:

    rule:
        name:
            f"export_{kind}"
        input:
            "build/outline.json",
            "build/credits.json",
            of_topics("lesson", "quiz", "cards"),
            expand("build/site/media/{name}", name=COURSE.references.media),
            (lambda _: targets.site(COURSE)) if kind == "scorm" else [],
        output:
            targets.export(kind),
        params:
            kind=kind,
            course=lambda _: digest(COURSE.id, COURSE.outline.model_dump(), lesson_keys()),
            code=lambda _, kind=kind: fingerprint("workflow.exports", f"publish.exports.{kind}"),
        run:
            steps.export(COURSE, params.kind, *output)


def lesson_keys():
    """A digest of all that the lessons are made from."""
    return digest([COURSE.key(topic) for topic in COURSE.topics], fingerprint("workflow.lesson"))
