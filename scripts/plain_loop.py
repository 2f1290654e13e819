"""Build a course by calling the body of every rule in order, with no Snakemake."""

import gc
import os
import sys
from pathlib import Path

from coursemake.cli.main import GARBAGE
from coursemake.workflow import steps, targets
from coursemake.workflow.course import Course


def plain_loop(root: Path) -> None:
    """The same files as `coursemake build` makes of a course with no tasks."""
    course = Course(root)
    os.chdir(root)

    def at(folder: str, *names: str) -> list[str]:
        return [f"{folder}/{name}" for name in names]

    for topic in course.topics:
        own = f"build/lessons/{topic}"
        lesson, checklist, quiz, cards, graph, svg, entry = at(
            own, "lesson.json", "checklist.json", "quiz.json", "cards.json", "map.json", "map.svg",
            "search.json",
        )  # fmt: skip
        steps.lesson(course, topic, lesson, checklist)
        steps.checklist(checklist, *at(own, "checklist.md", "checklist.html"))
        steps.questions(lesson, quiz, cards)
        steps.topic_map(lesson, graph, f"{own}/map.mmd", svg)
        manifest, *bundle = at(
            f"{own}/animation", "manifest.json", "storyboard.md", "scene.html", "player.html"
        )
        steps.animation(lesson, graph, manifest, *bundle, targets.player(topic))
        plans = at(own, "plan.json", "plan.md")
        steps.plan(course, lesson, checklist, quiz, graph, manifest, *plans)
        steps.page(course, lesson, quiz, cards, graph, svg, manifest, targets.page(topic), entry)
    for name in course.references.media:
        steps.image(course, name, f"build/site/media/{name}")
    steps.course_map(course, *at("build", "outline.json", "map.json", "map.mmd", "map.svg"))
    site = at("build/site", "index.html", "site.css", "site.js")
    steps.index(*at("build", "outline.json", "map.json", "map.svg"), *site)
    entries = [f"build/lessons/{entry.id}/search.json" for entry in course.outline.topics]
    steps.search(entries, "build/site/search-index.js")
    steps.credits(course, "build/credits.json")
    steps.credits_page(course, "build/credits.json", "build/site/credits.html")
    steps.gate(course, "build/summary.json")


if __name__ == "__main__":
    gc.set_threshold(GARBAGE)
    plain_loop(Path(sys.argv[1]))
    gc.freeze()
