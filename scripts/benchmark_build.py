"""Measure what Snakemake adds: a cold build against the same functions in a plain loop.

The course is made of the sets of notes in a folder. If they hold too few topics, whole sets are
copied again under new names. Files are cached by name and content, so every copy is read and
built in full, which is checked. Each side is one fresh process, on its own copy of the course.
"""

import argparse
import os
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from itertools import count
from pathlib import Path
from typing import NamedTuple

from coursemake.workflow import steps, targets
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE

MOST = 2.5


class Cost(NamedTuple):
    """Seconds."""

    cpu: float
    wall: float


def plain_loop(root: Path) -> None:
    """Call the body of every rule in order, with no Snakemake."""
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


def assemble(notes: Path, root: Path, wanted: int) -> int:
    """Make a course of this many topics. Returns how many distinct topics the notes hold."""
    distinct = 0
    for copy in count(1):
        for folder in sorted(path for path in notes.iterdir() if path.is_dir()):
            for path in filter(Path.is_file, folder.rglob("*")):
                to = root / "topics" / f"{folder.name}-{copy}" / path.relative_to(folder)
                to.parent.mkdir(parents=True, exist_ok=True)
                to.write_bytes(path.read_bytes())
        course = Course(root)
        distinct = distinct or len(course.topics)
        if len(course.topics) >= wanted:
            break
    # Taking the surplus at even steps through the last copy keeps the mix of formats.
    last = [stem for stem in course.found.groups if stem.parts[0].endswith(f"-{copy}")]
    spare = [stem for stem in last if _is_one_topic(course, stem)]
    surplus = len(course.topics) - wanted
    for index in range(min(surplus, len(spare))):
        for file in course.found.groups[spare[index * len(spare) // surplus]].documents:
            file.path.unlink()
    course = Course(root)
    documents = sum(bool(group.documents) for group in course.found.groups.values())
    if len(list(course.library.folder.glob("*.summary"))) < documents:
        sys.exit("Copies of a file share an entry of the cache, so they would come free.")
    shutil.rmtree(root / STORE.parts[0])
    return distinct


def _is_one_topic(course: Course, stem: object) -> bool:
    return sum(course.references.topic(one).stem == stem for one in course.topics) == 1


def measure(command: Sequence[object]) -> Cost:
    """Run a command. Its CPU time includes that of its children."""
    before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    wall, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode:
        sys.exit(f"The course did not build:\n{done.stderr}")
    return Cost(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall)


def built(root: Path) -> dict[Path, bytes]:
    """Every file under `build/`."""
    paths = filter(Path.is_file, (root / "build").rglob("*"))
    return {path.relative_to(root): path.read_bytes() for path in paths}


def benchmark(notes: Path, scratch: Path, topics: int, rounds: int) -> float:
    """Print the figures, and return the ratio."""
    source = scratch / "source/course"
    distinct = assemble(notes, source, topics)
    program = Path(sys.executable).with_name("coursemake")
    loops, builds = [], []
    for number in range(rounds):
        looped = shutil.copytree(source, scratch / f"loop-{number}/course")
        made = shutil.copytree(source, scratch / f"build-{number}/course")
        loops.append(measure([sys.executable, __file__, "--loop", looped]))
        builds.append(measure([program, "-C", made, "build"]))
        one, other = built(looped), built(made)
        if differing := sorted(p for p in one.keys() | other.keys() if one.get(p) != other.get(p)):
            sys.exit(f"The loop and the build differ in {len(differing)} files: {differing[0]}, …")
    idle = measure([program, "-C", made, "build"])
    course = Course(made)
    edited = next(course.files(t)[0] for t in course.topics if course.files(t)[0].endswith(".md"))
    with (made / edited).open("a", encoding="utf-8") as file:
        file.write("\n\nA **benchmark** is a task that is timed in order to compare programs.\n")
    edit = measure([program, "-C", made, "build"])
    if built(made) == other:
        sys.exit(f"The edit to {edited} changed nothing.")
    loop, build = (
        Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in (loops, builds)
    )
    print(f"{len(course.topics)} topics, from {distinct} distinct; median of {rounds}")
    print(f"plain loop      {loop.cpu:6.1f} s CPU {loop.wall:6.1f} s wall")
    print(f"cold build      {build.cpu:6.1f} s CPU {build.wall:6.1f} s wall")
    print(f"no-op build     {idle.cpu:6.1f} s CPU {idle.wall:6.1f} s wall")
    print(f"one topic edit  {edit.cpu:6.1f} s CPU {edit.wall:6.1f} s wall")
    print(f"ratio           {build.cpu / loop.cpu:6.2f} (at most {MOST}); {len(one)} equal files")
    return build.cpu / loop.cpu


def main() -> None:
    """Exit with 1 if the build costs too much, or if its files differ from the loop's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, help="a folder with one folder for each set of notes")
    parser.add_argument("--topics", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=1, help="how often to time each side")
    parser.add_argument("--loop", action="store_true", help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.loop:
        plain_loop(given.notes)
        return
    if not any(given.notes.glob("*/")):
        parser.error(f"{given.notes} holds no folders of notes")
    with tempfile.TemporaryDirectory() as scratch:
        ratio = benchmark(given.notes, Path(scratch).resolve(), given.topics, given.rounds)
    sys.exit(ratio > MOST)


if __name__ == "__main__":
    main()
