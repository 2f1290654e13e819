"""The tutor of one course, for the command line and the host. It may be used from many threads."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from rapidfuzz import fuzz

from coursemake.core.errors import InputError
from coursemake.core.text import encodable
from coursemake.lessons.items import Item
from coursemake.tutor import dialogue
from coursemake.tutor.catalogue import Catalogue
from coursemake.tutor.due import upcoming
from coursemake.tutor.record import Learner, Record
from coursemake.tutor.sitting import Occasion, Sitting
from coursemake.tutor.state import State
from coursemake.tutor.transcripts import Conversation, Exchange, StaleError, Transcripts
from coursemake.tutor.turn import Turn, Workflow

LONGEST_MESSAGE = 10_000
LONGEST_FIELD = 100
MOST_TURNS = 1000


class TooLongError(InputError):
    """A message is past its limit. The conversation is where it was."""


class Reply(NamedTuple):
    """A turn that is already on the disk, and what a model needs to add a remark to it."""

    conversation: str
    turn: Turn
    message: str = ""
    workflow: Workflow = "learn"
    language: str = "en"
    occasion: Occasion | None = None
    """None if this turn takes no remark."""
    hidden: Item | None = None
    """The item that the turn asks, whose key a remark must not give away."""


def checked(message: str, longest: int = LONGEST_MESSAGE) -> str:
    """A learner's text, if it is text and within a limit."""
    if len(message) > longest:
        raise TooLongError(f"a message may have {longest:,} characters at most")
    return encodable(message).replace("\0", "")


class Tutor:
    """Teaches from `build/`, and keeps all that happens in the learner record."""

    def __init__(
        self, root: Path, clock: Callable[[], datetime] = lambda: datetime.now(UTC)
    ) -> None:
        self.root, self.clock = root, clock
        self.catalogue, self.record = Catalogue(root), Record(root)
        self.transcripts = Transcripts(self.record)

    def start(
        self, learner: Learner, workflow: Workflow, topic: str = "", other: str = "", *,
        fresh: bool = False,
    ) -> Conversation:  # fmt: skip
        """Begin a conversation, or find the unfinished one on the same subject."""
        state = self._subject(workflow, checked(topic), " ".join(checked(other).split()))
        if not fresh and (found := self.transcripts.unfinished(learner, state)):
            return found
        sitting = self._sitting(learner, state, 0)
        reviewing = workflow == "review"
        schedule = upcoming(self.catalogue, self.record, learner, state.topic) if reviewing else ()
        turn = dialogue.begin(sitting, schedule)
        return self.transcripts.begin(learner, sitting.state, Exchange(sitting.now, "", turn))

    def _subject(self, workflow: Workflow, topic: str, other: str) -> State:
        if not topic and workflow != "review":
            raise InputError(f"{workflow} needs a topic")
        state = State(workflow=workflow, topic=self.catalogue.material(topic).id if topic else "")
        if workflow != "bridge":
            return state
        if not 0 < len(other) <= LONGEST_FIELD:
            raise InputError(
                f"a bridge leads to a topic, or to a field of up to {LONGEST_FIELD} characters"
            )
        topics = self.catalogue.outline.topics
        names = (name.casefold() for entry in topics for name in (entry.id, entry.title))
        if not self.catalogue.find(other) and all(
            fuzz.ratio(other.casefold(), n) < 85 for n in names
        ):
            return state.replace(field=other)
        if (found := self.catalogue.material(other).id) == state.topic:
            raise InputError("a bridge needs two different topics")
        return state.replace(other=found)

    def last(self, conversation: Conversation) -> Turn:
        """The turn that waits for an answer."""
        return self.transcripts.exchanges(conversation, conversation.turns - 1)[-1].turn

    def reply(
        self, learner: Learner, conversation: str, message: str, *, key: str | None = None,
        after: int | None = None,
    ) -> Reply:  # fmt: skip
        """Answer a message. One that comes again with its `key` gets the same turn again.

        `after` is the number of the turn that the learner saw. If that is not the last, the
        message was meant for another question, and it is refused with a StaleError.
        """
        message, found = checked(message).strip(), self.transcripts.get(learner, conversation)
        try:
            if key and (before := self.transcripts.keyed(found, key)):
                return Reply(found.id, before.turn)
            if after is not None and after != found.turns - 1:
                raise StaleError
            return self._reply(learner, found, message, key)
        except StaleError:
            if key and (before := self.transcripts.keyed(found, key)):
                return Reply(found.id, before.turn)
            raise

    def _reply(self, learner: Learner, found: Conversation, message: str, key: str | None) -> Reply:
        if found.turns >= MOST_TURNS:
            raise InputError(f"a conversation has {MOST_TURNS:,} turns at most; start a fresh one")
        sitting = self._sitting(learner, found.state, found.turns)
        turn = dialogue.respond(sitting, message)
        exchange = Exchange(sitting.now, message, turn)
        self.transcripts.extend(learner, found, sitting.state, exchange, sitting.responses, key)
        hidden = sitting.item if turn.item else None
        return Reply(
            found.id,
            turn,
            message,
            found.state.workflow,
            sitting.language,
            sitting.occasion,
            hidden,
        )

    def _sitting(self, learner: Learner, state: State, number: int) -> Sitting:
        return Sitting(
            self.catalogue,
            state,
            number,
            self.clock(),
            lambda topic: self.record.responses(learner, topic),
        )
