"""The unit that a cascade writes: where its files go, and how its topics stand."""

from collections import Counter
from collections.abc import Collection, Mapping
from pathlib import Path

from pydantic import TypeAdapter
from slugify import slugify

from coursemake.core import files
from coursemake.core.contract import Contract
from coursemake.core.text import counted
from coursemake.lessons.composing import unit
from coursemake.lessons.composing.book import Book
from coursemake.lessons.composing.titles import titled
from coursemake.workflow.author_build import Built, with_reference
from coursemake.workflow.course import SETTINGS
from coursemake.workflow.new import topic_id
from coursemake.workflow.settings import course_settings

_SHELVES = "references/"


class Standing(Contract):
    """A new topic, as a build found it."""

    id: str
    title: str
    verified: dict[str, int]
    """How many claims each method verified."""
    waiting: int
    """The open claims. The notes as a whole are one."""
    questions: int
    cards: int

    def __str__(self) -> str:
        how = ", ".join(f"{count} by {method}" for method, count in self.verified.items())
        return (
            f"{self.title} ({self.id}): {counted(sum(self.verified.values()), 'claim')} verified "
            f"({how}), {self.waiting} waiting, counting the notes; "
            f"{counted(self.questions, 'question')}, "
            f"{counted(self.cards, 'card')}"
        )


STANDINGS = TypeAdapter(list[Standing])
"""The gist of a build that passed, so the report is of the very build that the trace records."""


class Unit(Contract):
    """The `details` of an author's order. They hold the book, which may be gone on resuming."""

    name: str
    """Its folder's, under topics/ and references/."""
    subject: str
    level: str
    most: int
    """Topics."""
    failing: tuple[str, ...] = ()
    """What failed the course's build before."""
    book: Book

    @property
    def shelf(self) -> str:
        """The folder of the passages that are cited."""
        return f"{_SHELVES}{self.name}"

    def path(self, title: str) -> str:
        """Of the notes with this title. The id has the unit's name, and needs it only once."""
        stem = f"{short_id(title)}-".removeprefix(f"{short_id(self.subject)}-").rstrip("-")
        return f"topics/{self.name}/{stem or 'overview'}.md"

    def title(self, task: str) -> str:
        """Of a worker's topic, or nothing if its task gives none that can be used."""
        return titled(title_of(task), self.book.named(task), self.subject, self.book)

    def id(self, path: str) -> str:
        """Of the topic with these notes."""
        return f"{self.name}-{Path(path).stem}"

    def paths(self, folder: Path) -> list[str]:
        """The notes that a copy of the course has."""
        found = folder.glob(f"topics/{self.name}/*.md")
        return sorted(one.relative_to(folder).as_posix() for one in found)

    def used(self, folder: Path) -> dict[str, list[int]]:
        """The passages of each topic in a copy of the course, by its path."""
        return {path: unit.used((folder / path).read_text("utf-8")) for path in self.paths(folder)}

    def entry(self, folder: Path) -> str:
        """One for all units, so their branches merge, unless it would take in other files."""
        held = {one.name for one in (folder / _SHELVES).glob("*") if not one.name.startswith(".")}
        is_listed = Path(_SHELVES) in map(Path, course_settings(folder).references)
        return _SHELVES if is_listed or held <= {self.name} else self.shelf

    def shelve(self, folder: Path) -> None:
        """Give a copy of the course the passages that the unit cites, as a reference."""
        topics = [(folder / path).read_text("utf-8") for path in self.paths(folder)]
        for name, text in unit.shelved(self.book, topics, self.shelf).items():
            files.keep(folder / name, text)
        path = folder / SETTINGS
        written = path.read_bytes().decode() if path.exists() else "format: 1\n"
        files.keep(path, with_reference(written, self.entry(folder)))

    def standings(self, built: Built, paths: list[str]) -> list[Standing]:
        """Those of these topics that a build made."""
        found, wanted = [], set(map(self.id, paths))
        for one in (tally for tally in built.summary.topics if tally.id in wanted):
            claims = built.checklists[one.id].claims
            methods = Counter(str(claim.method) for claim in claims if claim.status == "verified")
            found.append(
                Standing(
                    id=one.id, title=one.title, verified=methods, questions=one.questions,
                    waiting=sum(claim.open for claim in claims), cards=one.cards,
                )
            )  # fmt: skip
        return found


def repeated(own: Collection[int], others: Mapping[str, Collection[int]]) -> str:
    """Another topic that shares over half of its passages or of these, or nothing."""
    for path, theirs in others.items():
        if 2 * len(set(own) & set(theirs)) > min(len(own), len(theirs)):
            return path
    return ""


def short_id(title: str) -> str:
    """Whole words, and few enough that a unit's and a topic's make one id."""
    return slugify(topic_id(title), max_length=42, word_boundary=True, save_order=True)


def title_of(task: str) -> str:
    """A worker's task has its topic's title as the first line."""
    return " ".join(task.strip().partition("\n")[0].split())
