"""Time builds of real notes beside a plain loop, an empty Snakemake workflow and mkdocs.

Each figure is that of a fresh process, with its children. Run it on an idle machine.
"""

import argparse
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from itertools import count, pairwise
from pathlib import Path
from typing import NamedTuple

from benchmark_courses import assemble, documents, mkdocs_site
from watching import usual_topic, watch_seconds

from coursemake.core.files import digest
from coursemake.workflow.course import Course

PROGRAMS = Path(sys.executable).parent
ROUNDS = 5
"""Of whatever is quick. The median counts."""


class Cost(NamedTuple):
    """Seconds, and the megabytes of the largest process."""

    cpu: float
    wall: float
    memory: float = 0

    def __str__(self) -> str:
        cpu = f"{self.cpu:7.2f} s CPU" if self.cpu else ""
        return f"{cpu:13} {self.wall:7.2f} s wall" + f" {self.memory:5.0f} MB" * bool(self.memory)


def measure(*command: object, told: list[str] | None = None) -> Cost:
    """Run a command, which must succeed."""
    with tempfile.TemporaryFile("w+") as output:
        start = time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=output, stderr=output)
        _, status, used = os.wait4(process.pid, 0)
        wall, process.returncode = time.perf_counter() - start, status
        output.seek(0)
        if status:
            sys.exit(f"{' '.join(map(str, command))} failed:\n{output.read()[-2000:]}")
        (told if told is not None else []).append(output.read())
    return Cost(used.ru_utime + used.ru_stime, wall, used.ru_maxrss / 1024)


def median(once: Callable[[], Cost], rounds: int = ROUNDS) -> Cost:
    """Of each figure."""
    return Cost(*map(statistics.median, zip(*(once() for _ in range(rounds)), strict=True)))


def build(root: Path) -> Cost:
    """One `coursemake build`."""
    return measure(PROGRAMS / "coursemake", "-C", root, "build")


def built(root: Path) -> dict[Path, str]:
    """A digest of every file under `build/`."""
    paths = filter(Path.is_file, (root / "build").rglob("*"))
    return {path.relative_to(root): digest(path.read_bytes()) for path in paths}


def of_size(notes: Path, scratch: Path, topics: int, mkdocs: str) -> Iterator[tuple[str, Cost]]:
    """Every measure of one course."""
    root = scratch / "built/course"
    assemble(notes, root, topics)
    looped = shutil.copytree(root, scratch / "looped/course")
    yield "plain loop", measure(sys.executable, Path(__file__).with_name("plain_loop.py"), looped)
    yield "cold build", build(root)
    if (made := built(root)) != built(looped):
        sys.exit("The loop and the build made different files.")
    course = Course(root)
    if len(course.topics) != topics:
        sys.exit(f"These notes gave {len(course.topics)} topics, and not {topics}.")
    yield "no change", median(lambda: build(root))
    (topic, path), numbers = usual_topic(root), count()

    def edit() -> Cost:
        with path.open("a", encoding="utf-8") as file:
            file.write(f"\n\nA **trial{next(numbers)}** is a task that is timed.\n")
        return build(root)

    yield "one edit", median(edit)
    if built(root) == made:
        sys.exit(f"The edits to {topic} changed nothing.")
    yield "watch", Cost(0, statistics.median(watch_seconds(root, ROUNDS)))
    settings = mkdocs_site(root, scratch / "mkdocs")

    def rebuild() -> Cost:
        """By its own count, which leaves out its start, the watcher and the browser."""
        measure(mkdocs, "build", "-f", settings, told=(told := []))
        return Cost(0, float(re.findall(r"built in ([\d.]+) seconds", told[0])[0]))

    yield "mkdocs", median(rebuild, ROUNDS if topics < 1000 else 1)


def lengths(notes: Path, scratch: Path) -> Iterator[tuple[str, Cost]]:
    """Cold builds of one document, of three lengths."""
    short, long = documents(notes)
    for name, text in (("one line", "A line."), ("a document", short), ("ten times it", long)):
        (root := scratch / name / "topics").mkdir(parents=True)
        (root / "notes.md").write_text(text, "utf-8")
        print(f"{name}: {len(text):,} characters")
        yield name, build(root.parent)


def aims(
    found: dict[tuple[int, str], Cost], sizes: list[int]
) -> Iterator[tuple[str, float, float]]:
    """Each aim that was measured, with its figure and the most that it may be."""

    def ratio(what: str, one: tuple[int, str], other: tuple[int, str], most: float):
        for kind in ("cpu", "wall"):
            if one in found and (own := getattr(found[one], kind)):
                limit = 1.5 if (other[1], kind) == ("plain loop", "wall") else most
                yield f"{what}, {kind}", own / getattr(found[other], kind), limit

    empty = (0, "empty workflow")
    yield from ratio("cold build / plain loop", (200, "cold build"), (200, "plain loop"), 2)
    yield from ratio("no change / empty workflow", (200, "no change"), empty, 2)
    yield from ratio("one edit / empty workflow", (200, "one edit"), empty, 3)
    for size in (200, 2000):
        yield from ratio(f"watch / mkdocs at {size}", (size, "watch"), (size, "mkdocs"), 1)
    for few, many in (pair for pair in pairwise(sizes) if pair[1] == 10 * pair[0]):
        for name in ("cold build", "no change", "one edit"):
            yield from ratio(f"{name}, {many} / {few}", (many, name), (few, name), 12)
    yield from ratio("ten times the document", (0, "ten times it"), (0, "a document"), 12)
    if 2000 in sizes:
        yield "MB at 2000", found[2000, "cold build"].memory, 1000
    yield from ratio("--help / empty workflow", (0, "--help"), empty, 0.3)


def measures(given: argparse.Namespace, scratch: Path) -> Iterator[tuple[int, str, Cost]]:
    """All of them, each with its number of topics."""
    (scratch / "Snakefile").write_text("rule all:\n    input: []\n")
    empty = (PROGRAMS / "snakemake", "-c1", "-s", scratch / "Snakefile", "-d", scratch)
    yield 0, "empty workflow", median(lambda: measure(*empty))
    yield 0, "--help", median(lambda: measure(PROGRAMS / "coursemake", "--help"))
    yield from ((0, *one) for one in lengths(given.notes, scratch))
    for size in given.topics:
        with tempfile.TemporaryDirectory(dir=scratch) as own:
            yield from ((size, *one) for one in of_size(given.notes, Path(own), size, given.mkdocs))


def main() -> None:
    """Exit with 1 if an aim is missed, or if the build's files differ from the loop's."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, help="a folder with one folder for each set of notes")
    parser.add_argument("--topics", type=int, nargs="*", default=[20, 200, 2000])
    parser.add_argument("--mkdocs", default="mkdocs", help="its program")
    given, found = parser.parse_args(), {}
    if not any(given.notes.glob("*/")):
        parser.error(f"{given.notes} holds no folders of notes")
    with tempfile.TemporaryDirectory() as scratch:
        for size, name, cost in measures(given, Path(scratch).resolve()):
            found[size, name] = cost
            print(f"{size or '':>5} {name:15}{cost}", flush=True)
    results = list(aims(found, given.topics))
    for what, figure, most in results:
        print(f"{what:38}{figure:8.2f}  at most {most:g}{'  MISSED' * (figure > most)}")
    sys.exit(any(figure > most for _, figure, most in results))


if __name__ == "__main__":
    main()
