"""Courses of a given size, made of sets of real notes, and the same pages for mkdocs."""

import re
import shutil
from pathlib import Path

from coursemake.lessons.lesson import Lesson
from coursemake.sources.document import passage
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE

LONGEST = 500_000
"""Characters of the long document."""


def assemble(notes: Path, root: Path, wanted: int) -> None:
    """Make a course of this many topics.

    Whole sets are copied again under new names. Files are cached by name and content, so each copy
    is read and built in full. The last copy is thinned at even steps, which keeps the mix.
    """

    def copy(number: int) -> None:
        for folder in sorted(path for path in notes.iterdir() if path.is_dir()):
            to = root / "topics" / f"{folder.name}-{number}"
            shutil.copytree(folder, to, copy_function=shutil.copyfile)

    copy(0)
    course = Course(root)
    whole, rest = divmod(wanted - 1, len(course.topics))
    stems = [course.references.topic(topic).stem for topic in course.topics]
    spare = [stem for stem in stems if stems.count(stem) == 1]
    surplus = len(stems) - rest - 1
    for index in range(min(surplus, len(spare))):
        for file in course.found.groups[spare[index * len(spare) // surplus]].documents:
            file.path.unlink()
    shutil.rmtree(root / STORE.parts[0])
    for number in range(whole):
        copy(number + 1)


def documents(notes: Path) -> tuple[str, str]:
    """One document of the notes' Markdown sections, and one of every tenth of those."""
    texts = (path.read_text("utf-8") for path in sorted(notes.rglob("*.md")))
    sections = [one for text in texts for one in re.split(r"\n(?=#{2,3} \w)", text)[1:]]
    whole = [one + "\n" for one in sections if one.count("```") % 2 == one.count("~~~") % 2 == 0]
    while sum(map(len, whole)) > LONGEST:
        whole.pop()
    tenths = ["".join(whole[start::10]) for start in range(10)]
    tenth = min(tenths, key=lambda one: abs(10 * len(one) - sum(map(len, whole))))
    opening = "---\nsplit: false\n---\n# Notes\n\n"
    return opening + tenth, opening + "".join(whole)


def mkdocs_site(course: Path, folder: Path) -> Path:
    """Write the notes of each built lesson as Markdown. Returns the site's settings."""
    (folder / "docs").mkdir(parents=True)
    for path in course.glob("build/lessons/*/lesson.json"):
        lesson = Lesson.load(path)
        blocks = ("## " * (one.kind == "heading") + passage([one]) for one in lesson.notes)
        page = "\n\n".join((f"# {lesson.title}", *blocks))
        (folder / "docs" / f"{lesson.id}.md").write_text(page, "utf-8")
    settings = folder / "mkdocs.yml"
    settings.write_text("site_name: Notes\nmarkdown_extensions: [fenced_code, tables]\n")
    return settings
