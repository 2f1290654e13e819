"""The files that a build makes."""

from collections.abc import Collection

from coursemake.workflow.course import Course

LESSON_FILES = (
    "lesson.json", "checklist.json", "checklist.md", "plan.json", "plan.md", "map.json", "map.mmd",
    "map.svg", "quiz.json", "cards.json", "search.json", "animation/manifest.json",
    "animation/storyboard.md", "animation/scene.html", "animation/player.html", "checklist.html",
)  # fmt: skip
COURSE_FILES = (
    "site/index.html", "site/site.css", "site/site.js", "site/search-index.js", "site/credits.html",
    "outline.json", "map.json", "map.mmd", "map.svg", "summary.json", "credits.json",
)  # fmt: skip
EXPORTS = {
    "anki": "course.apkg", "qti": "course.qti.zip", "cartridge": "course.imscc",
    "gift": "course.gift", "scorm": "course.scorm.zip", "pdf": "course.pdf",
}  # fmt: skip
LAB = "build/{lab}/"
"""In a rule, the lab's folder for the course or for one topic."""


def topic_targets(topic: str) -> list[str]:
    """One topic's targets."""
    return [*(f"build/lessons/{topic}/{name}" for name in LESSON_FILES), page(topic), player(topic)]


def draft(topic: str) -> str:
    """What the author drafted for a topic."""
    return f"build/lessons/{topic}/draft.json"


def drafts(course: Course, *topics: str) -> list[str]:
    """The drafts of those of these topics that have one."""
    return [draft(topic) for topic in topics if course.inputs(topic).draft]


def page(topic: str) -> str:
    """A topic's page of the site."""
    return f"build/site/lessons/{topic}.html"


def player(topic: str) -> str:
    """The site's copy of a topic's player."""
    return f"build/site/animations/{topic}.html"


def course_targets(course: Course) -> list[str]:
    """The targets that belong to no one topic."""
    media = (f"site/media/{name}" for name in course.references.media)
    return [f"build/{name}" for name in (*COURSE_FILES, *media)]


def task_targets(course: Course) -> list[str]:
    """The targets of every task."""
    return [target for job in course.tasks.jobs.values() for target in job.targets]


def export(kind: str) -> list[str]:
    """An export, and its report."""
    return [f"build/exports/{EXPORTS[kind]}", f"build/exports/reports/{kind}.json"]


def exports() -> list[str]:
    """Every export, and its report."""
    return [path for kind in EXPORTS for path in export(kind)]


def exported(course: Course) -> list[str]:
    """The exports that have been made, and their reports."""
    return [
        path for pair in map(export, EXPORTS) if (course.root / pair[0]).exists() for path in pair
    ]


def lab(topic: str = "") -> str:
    """The lab's folder for one topic, or for the course."""
    return f"build/lab/topics/{topic}/" if topic else "build/lab/"


def lab_topic(wildcard: str) -> str:
    """The topic that the wildcard of `LAB` names, or nothing for the course."""
    return wildcard.partition("/topics/")[2]


def site(course: Course) -> list[str]:
    """The files of the site."""
    return [target for target in targets(course) if target.startswith("build/site/")]


def targets(course: Course, topics: Collection[str] | None = None) -> list[str]:
    """Every target, or all but those of other topics than these."""
    topics = course.topics if topics is None else topics
    of_topics = (target for topic in topics for target in topic_targets(topic))
    of_models = [*drafts(course, *topics), *task_targets(course)]
    return [*course_targets(course), *of_topics, *of_models, *exports()]


def by_default(course: Course, topics: Collection[str] | None = None) -> list[str]:
    """All but the exports never made. Those made before are kept from going stale."""
    skipped = {*exports()} - {*exported(course)}
    return [target for target in targets(course, topics) if target not in skipped]
