"""The learner record: who the learners are, what they answered, and when it is due again."""

import secrets
import unicodedata
from collections.abc import Callable
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter

from coursemake.core.errors import InputError
from coursemake.core.text import encodable
from coursemake.tutor.database import Database, RecordError
from coursemake.tutor.response import Response
from coursemake.tutor.schedule import Due, scheduled

FILE = "state/learners.sqlite"
LONGEST_NAME = 100
Signal = Literal["up", "down", "confused"]


class UnknownError(InputError):
    """No such learner, conversation, topic or item, or none that this learner may see."""


class Learner(NamedTuple):
    """The id says nothing of the person, so it may stand in a link or a log."""

    id: str
    name: str


class Feedback(NamedTuple):
    """What a learner thought of the teaching."""

    at: datetime
    signal: Signal
    topic: str = ""
    item: str = ""
    note: str = ""


def stamp(at: datetime) -> str:
    """A time as text that sorts."""
    return at.astimezone(UTC).isoformat(timespec="microseconds")


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", " ".join(name.split())).casefold()


@cache
def _typed(kind: type) -> Callable[..., Any]:
    """Makes a named tuple of a row's columns. SQLite does not hold them to their types."""
    adapter: TypeAdapter[Any] = TypeAdapter(kind)
    return lambda *columns: adapter.validate_python(columns)


class Record:
    """The record of one course. A damaged file is a RecordError."""

    def __init__(self, root: Path) -> None:
        self.database = Database(root / FILE)

    def learner(self, name: str) -> Learner:
        """The learner with this name, who is added if new. Letter case and spacing don't count."""
        name = " ".join(name.split())
        if not 0 < len(name) <= LONGEST_NAME or any(
            unicodedata.category(c) in ("Cc", "Cs") for c in name
        ):
            raise InputError(f"a learner's name has from 1 to {LONGEST_NAME} printable characters")
        with self.database.writing() as link:
            if known := self.named(name):
                return known
            new = Learner(secrets.token_hex(8), name)
            joined = stamp(datetime.now(UTC))
            link.execute("INSERT INTO learners VALUES (?, ?, ?, ?)", (*new, _folded(name), joined))
            return new

    def named(self, name: str) -> Learner | None:
        """The learner with this name, if there is one."""
        typed = encodable(_folded(name))
        return next(iter(self._learners("WHERE folded = ?", typed)), None)

    def by_id(self, id: str) -> Learner | None:
        """The learner with this id, if there is one."""
        return next(iter(self._learners("WHERE id = ?", id)), None)

    def learners(self) -> list[Learner]:
        """All learners, by name."""
        return self._learners("ORDER BY folded")

    def _learners(self, clause: str, *values: str) -> list[Learner]:
        return self.database.rows(
            _typed(Learner), f"SELECT id, name FROM learners {clause}", *values
        )

    def joined(self, learner: Learner) -> datetime:
        """When a learner who is present was added."""
        query = "SELECT joined FROM learners WHERE id = ?"
        return self.database.rows(datetime.fromisoformat, query, learner.id)[0]

    def responses(self, learner: Learner, topic: str | None = None) -> list[Response]:
        """A learner's responses in time order: all, or those on one topic."""
        if topic is None:
            return self._responses("", learner.id)
        return self._responses("AND topic = ?", learner.id, topic)

    def keyed(self, learner: Learner, key: str) -> Response | None:
        """The response that was added under this key."""
        return next(iter(self._responses("AND key = ?", learner.id, key)), None)

    def _responses(self, clause: str, *values: str) -> list[Response]:
        query = f"SELECT response FROM responses WHERE learner = ? {clause} ORDER BY at, id"
        return self.database.rows(Response.model_validate_json, query, *values)

    def add(self, learner: Learner, one: Response, key: str | None = None) -> bool:
        """Keep a response and move its entry's schedule. False if the key was used before."""
        place = (learner.id, one.topic, one.entry)
        with self.database.writing() as link:
            self.present(learner)
            added = link.execute(
                "INSERT INTO responses (learner, topic, entry, key, at, response)"
                " VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
                (*place, key, stamp(one.at), one.model_dump_json(exclude_defaults=True)),
            ).rowcount
            if not (added and one.entry):
                return bool(added)
            same = self._responses("AND topic = ? AND entry = ?", *place)
            if due := scheduled(o for o in same if (o.kind == "card") == (one.kind == "card")):
                link.execute(
                    "REPLACE INTO schedule VALUES (?, ?, ?, ?, ?, ?, ?)",
                    (*place, due.card, stamp(due.due), due.stability, due.difficulty),
                )
        return True

    def schedule(self, learner: Learner) -> list[Due]:
        """A learner's entries, the soonest due first."""
        return self.database.rows(
            _typed(Due),
            "SELECT topic, entry, card, due, stability, difficulty FROM schedule"
            " WHERE learner = ? ORDER BY due, topic, entry, card",
            learner.id,
        )

    def add_feedback(self, learner: Learner, one: Feedback) -> None:
        """Keep a learner's feedback."""
        with self.database.writing() as link:
            self.present(learner)
            link.execute(
                "INSERT INTO feedback VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                (learner.id, stamp(one.at), *one[1:]),
            )

    def feedback(self, learner: Learner) -> list[Feedback]:
        """A learner's feedback, in time order."""
        query = "SELECT at, signal, topic, item, note FROM feedback WHERE learner = ? ORDER BY id"
        return self.database.rows(_typed(Feedback), query, learner.id)

    def present(self, learner: Learner) -> None:
        """Raise if the learner has been erased meanwhile."""
        if self.by_id(learner.id) is None:
            raise UnknownError("this learner's record has been erased")

    def erase(self, learner: Learner) -> None:
        """Remove all of a learner, and overwrite the bytes that held it."""
        with self.database.writing() as link:
            link.execute("DELETE FROM learners WHERE id = ?", (learner.id,))
        if not self.database.purge():
            raise RecordError(
                f"{self.database.path}: the learner is erased, but another program is reading the "
                "file, so the old bytes remain until every program has closed it"
            )
