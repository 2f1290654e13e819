# The learners' site.


rule page:
    """The page of one topic."""
    input:
        LESSON,
        TOPIC + "quiz.json",
        TOPIC + "cards.json",
        TOPIC + "map.json",
        TOPIC + "map.svg",
        MANIFEST,
    output:
        targets.page("{topic}"),
        TOPIC + "search.json",
    wildcard_constraints:
        topic=ASKED,
    params:
        lesson=lesson_key,
        navigation=lambda wildcards: digest(COURSE.navigation(wildcards.topic).model_dump()),
        code=fingerprint("publish.site"),
    run:
        steps.page(COURSE, *input, *output)


rule image:
    """One image of the notes, named by its content."""
    output:
        "build/site/media/{name}",
    run:
        steps.image(COURSE, wildcards.name, *output)


rule course_map:
    """The table of contents and the map of the course."""
    output:
        "build/outline.json",
        "build/map.json",
        "build/map.mmd",
        report("build/map.svg", category="Maps", labels={"topic": "the course"}),
    params:
        outline=digest(COURSE.outline.model_dump()),
        code=fingerprint("publish.overview", "publish.mermaid", "publish.drawing"),
    run:
        steps.course_map(COURSE, *output)


rule credits:
    """The sources' licences and attributions."""
    output:
        "build/credits.json",
    params:
        credits=digest(COURSE.credits.model_dump()),
        code=fingerprint("publish.credits"),
    run:
        steps.credits(COURSE, *output)


rule credits_page:
    """The page of sources and licences."""
    input:
        "build/credits.json",
    output:
        "build/site/credits.html",
    params:
        shown=digest(COURSE.credits.model_dump(), COURSE.outline.title, COURSE.outline.language),
        code=fingerprint("publish.site"),
    run:
        steps.credits_page(COURSE, *input, *output)


rule index:
    """The first page, the style and the script."""
    input:
        "build/outline.json",
        "build/map.json",
        "build/map.svg",
    output:
        "build/site/index.html",
        "build/site/site.css",
        "build/site/site.js",
    params:
        outline=digest(COURSE.outline.model_dump()),
        code=fingerprint("publish.site"),
    run:
        steps.index(*input, *output)


rule search:
    """The search index."""
    input:
        expand(TOPIC + "search.json", topic=[entry.id for entry in COURSE.outline.topics]),
    output:
        "build/site/search-index.js",
    params:
        order=digest([entry.id for entry in COURSE.outline.topics]),
        lessons=lambda _: lesson_keys(),
        code=fingerprint("publish.search"),
    run:
        steps.search(input, *output)
