"""Gathers what a build has made, and hands it to one export."""

from collections.abc import Callable
from importlib import import_module

from coursemake.lessons.items import Cards, Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.publish.exports.package import Made, Package, Remark, Taught
from coursemake.workflow import targets
from coursemake.workflow.course import Course

_UNSIGNED = "A model drafted its notes, and they are not signed off."


def make_export(course: Course, kind: str) -> Made:
    """A topic that failed its checks is left out."""
    topics, failed = [], {}
    for entry in course.outline.topics:
        folder = course.root / "build/lessons" / entry.id
        lesson = Lesson.load(folder / "lesson.json")
        if lesson.status == "ready":
            quiz, cards = Quiz.load(folder / "quiz.json"), Cards.load(folder / "cards.json")
            topics.append(Taught(lesson, entry.unit, quiz, cards))
        else:
            failed[entry.id] = _UNSIGNED if lesson.notes_withheld else "It failed its checks."
    site = course.root / "build/site"
    pages = [path.removeprefix("build/site/") for path in targets.site(course) if kind == "scorm"]
    package = Package(
        id=course.id,
        title=course.outline.title,
        language=course.outline.language,
        topics=topics,
        credits=course.credits,
        media={name: (site / "media" / name).read_bytes() for name in course.references.media},
        site={path: (site / path).read_bytes() for path in sorted(pages)},
        failed=list(failed),
    )
    export: Callable[[Package], Made] = import_module(f"coursemake.publish.exports.{kind}").export
    data, report = export(package)
    remarks = [Remark(effect="left out", why=why, topic=one) for one, why in failed.items()]
    if report.counts.get("question") == 0:
        remarks.append(Remark(effect="warning", why="The course has no questions."))
    return Made(data, report.replace(remarks=(*remarks, *report.remarks)))
