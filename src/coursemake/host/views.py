"""Turns and conversations, as clients get them."""

from datetime import datetime
from functools import lru_cache
from typing import Self

from coursemake.core.contract import Contract
from coursemake.publish import markup
from coursemake.tutor.service import Tutor
from coursemake.tutor.transcripts import Conversation
from coursemake.tutor.turn import Turn, Workflow
from coursemake.tutor.voice import voiced


class Html(Contract):
    """A turn's texts as safe HTML, with MathML."""

    lead: str
    remark: str
    body: str
    prompt: str
    options: tuple[str, ...]


class TurnView(Turn):
    """A turn, ready to be shown or spoken."""

    html: Html
    voice: tuple[str, ...]


class Said(Contract):
    """A learner's message, and the turn that answered it."""

    at: datetime
    message: str
    turn: TurnView


class Listed(Contract):
    """A conversation, without its turns."""

    id: str
    workflow: Workflow
    topic: str
    other: str
    """The topic or the field that a bridge leads to."""
    turns: int
    done: bool
    updated: datetime

    @classmethod
    def of(cls, one: Conversation, **more: object) -> Self:
        """The view of a stored conversation."""
        state = one.state
        return cls(
            id=one.id, workflow=state.workflow, topic=state.topic, other=state.other or state.field,
            turns=one.turns, done=state.asked is None, updated=one.updated, **more,
        )  # fmt: skip


class Whole(Listed):
    """A conversation, with its turns."""

    exchanges: tuple[Said, ...]
    running: bool
    """Whether a model's remark on the last turn is being made."""


@lru_cache(maxsize=4096)
def html(text: str) -> str:
    """Lesson text as safe HTML. A class reads the same texts many times."""
    return str(markup.phrase(text))


def viewed(tutor: Tutor, turn: Turn) -> TurnView:
    """The view of a turn."""
    material = tutor.catalogue.ready(turn.topic) if turn.topic else None
    language = material.lesson.language if material else tutor.catalogue.outline.language
    asked = turn.question
    shown = Html(
        lead=html(turn.lead), remark=html(turn.remark), body=html(turn.body),
        prompt=html(asked.prompt if asked else ""),
        options=tuple(map(html, asked.options if asked else ())),
    )  # fmt: skip
    lines = tuple(one.line() for one in voiced(turn, language))
    return TurnView(**dict(turn), html=shown, voice=lines)
