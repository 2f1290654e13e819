"""The conversations in the learner record."""

import json
import secrets
from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from coursemake.core.errors import InputError
from coursemake.tutor.record import Learner, Record, UnknownError, stamp
from coursemake.tutor.response import Response
from coursemake.tutor.state import State
from coursemake.tutor.turn import Turn


class StaleError(InputError):
    """The conversation has moved on since the turn that a message answers."""

    def __init__(self) -> None:
        super().__init__("the conversation has moved on; read its last turn, and answer that")


class Conversation(NamedTuple):
    """A conversation, without its turns."""

    id: str
    state: State
    turns: int
    """How many the tutor has taken."""
    updated: datetime


class Exchange(NamedTuple):
    """A learner's message, and the turn that answered it. The opening turn has no message."""

    at: datetime
    message: str
    turn: Turn


def _conversation(id: str, state: str, turns: int, at: str) -> Conversation:
    return Conversation(id, State.model_validate_json(state), turns, datetime.fromisoformat(at))


def _exchange(at: str, message: str, turn: str) -> Exchange:
    return Exchange(datetime.fromisoformat(at), message, Turn.model_validate_json(turn))


def _subject(state: State) -> str:
    return json.dumps([state.workflow, state.topic, state.other, state.field.casefold()])


class Transcripts:
    """A conversation is found only through its learner, so nobody reaches another's."""

    def __init__(self, record: Record) -> None:
        self._record, self._database = record, record.database

    def of(self, learner: Learner, limit: int = -1) -> list[Conversation]:
        """A learner's conversations, the latest first."""
        return self._found("ORDER BY updated DESC LIMIT ?", learner.id, limit)

    def ids(self, learner: Learner) -> list[str]:
        """Their ids, also where a state can't be read."""
        query = "SELECT id FROM conversations WHERE learner = ?"
        return self._database.rows(str, query, learner.id)

    def get(self, learner: Learner, id: str) -> Conversation:
        """One of a learner's conversations."""
        for found in self._found("AND id = ?", learner.id, id):
            return found
        raise UnknownError("there is no such conversation")

    def unfinished(self, learner: Learner, like: State) -> Conversation | None:
        """The latest conversation with the same workflow and topics, unless it is over."""
        clause = "AND subject = ? ORDER BY updated DESC LIMIT 1"
        return next(
            (c for c in self._found(clause, learner.id, _subject(like)) if c.state.asked), None
        )

    def _found(self, clause: str, *values: object) -> list[Conversation]:
        query = f"SELECT id, state, turns, updated FROM conversations WHERE learner = ? {clause}"
        return self._database.rows(_conversation, query, *values)

    def exchanges(self, conversation: Conversation, start: int = 0) -> list[Exchange]:
        """The exchanges from a turn's number on."""
        return self._exchanges("number >= ? ORDER BY number", conversation.id, start)

    def keyed(self, conversation: Conversation, key: str) -> Exchange | None:
        """The exchange whose message came with this key."""
        return next(iter(self._exchanges("key = ?", conversation.id, key)), None)

    def _exchanges(self, clause: str, *values: object) -> list[Exchange]:
        query = f"SELECT at, message, turn FROM turns WHERE conversation = ? AND {clause}"
        return self._database.rows(_exchange, query, *values)

    def begin(self, learner: Learner, state: State, opening: Exchange) -> Conversation:
        """Keep a new conversation."""
        new = Conversation(secrets.token_hex(8), state, 0, opening.at)
        with self._database.writing() as link:
            self._record.present(learner)
            row = (new.id, learner.id, _subject(state))
            link.execute("INSERT INTO conversations VALUES (?, ?, ?, 0, '', '')", row)
            self.extend(learner, new, state, opening)
        return new._replace(turns=1)

    def extend(
        self, learner: Learner, conversation: Conversation, state: State, exchange: Exchange,
        responses: Iterable[Response] = (), key: str | None = None,
    ) -> None:  # fmt: skip
        """Keep a turn, its state and its responses: all of them, or none."""
        id, number, at = conversation.id, conversation.turns, stamp(exchange.at)
        with self._database.writing() as link:
            moved = link.execute(
                "UPDATE conversations SET turns = turns + 1, updated = ?, state = ?"
                " WHERE id = ? AND turns = ?",
                (at, state.model_dump_json(exclude_defaults=True), id, number),
            )
            if not moved.rowcount:
                raise StaleError
            row = (id, number, key, at, exchange.message, exchange.turn.stored())
            link.execute("INSERT INTO turns VALUES (?, ?, ?, ?, ?, ?)", row)
            for one in responses:
                self._record.add(learner, one)

    def amend(self, conversation: str, turn: Turn) -> bool:
        """Keep a turn again, with a model's remark. False if the conversation has been erased."""
        query = "UPDATE turns SET turn = ? WHERE conversation = ? AND number = ?"
        recent = (  # To repeat a remark is an echo too.
            "UPDATE conversations SET state = json_replace(state, '$.recent[#-1]', ?)"
            " WHERE id = ? AND turns = ?"
        )
        with self._database.writing() as link:
            link.execute(recent, (turn.say, conversation, turn.number + 1))
            return bool(link.execute(query, (turn.stored(), conversation, turn.number)).rowcount)
