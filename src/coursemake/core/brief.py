"""What a use of the loop supplies: its brief, tools, gate and check."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from threading import Event
from typing import Any, Generic, Literal, NamedTuple, Protocol, TypeVar

from pydantic import BaseModel

from coursemake.core.events import Ruling, State, Steered, Verified
from coursemake.core.model import Call, Message, Reply, Signature
from coursemake.core.ports import Limits

Arguments = TypeVar("Arguments", bound=BaseModel)


class UnreadableError(Exception):
    """A reply that can't be used. The message tells the model what to do instead."""


class OverError(Exception):
    """Ends a run in this state. A gate, a tool or a model may raise it."""

    def __init__(self, state: State, reason: str = "", digest: str = "") -> None:
        self.state, self.reason, self.digest = state, reason, digest


class Guide(Protocol):
    """Drives a model that can't call tools. The work is checked after each of its changes."""

    def prompt(self, told: str) -> Sequence[Message]:
        """The next prompt, given what the loop last had to tell, which at first is nothing."""

    def calls(self, reply: Reply) -> Sequence[Call]:
        """The calls that a reply amounts to. Raises UnreadableError."""


@dataclass(frozen=True)
class Brief:
    """What a run is about."""

    subject: str
    messages: Sequence[Message]
    basis: str
    """A digest of all that the messages and the tools' results are a function of."""
    topic: str = ""
    facts: Mapping[str, Any] = field(default_factory=dict)
    """What the trace records besides."""
    guide: Guide | None = None
    shape: dict[str, Any] | None = None
    """A JSON Schema that each reply is to meet."""
    temperature: float | None = None
    """That of the first reply. Later ones are sampled, lest they be the same."""
    listen: Callable[[], Sequence[Steered]] = tuple
    """What a person has said that the run has not yet heard."""
    stopping: Event | None = None
    """Once it is set, the run ends as interrupted."""
    tree: Callable[[], str] = str
    """The state of the files, which is recorded after each call so that a run can be resumed."""


class Observation(NamedTuple):
    """What a tool did."""

    text: str
    status: Literal["ok", "failed", "denied"] = "ok"
    gist: str = ""


@dataclass(frozen=True)
class Tool(Generic[Arguments]):
    """Something that a model can call. The docstring of its arguments describes it."""

    name: str
    arguments: type[Arguments]
    use: Callable[[Arguments, Limits], Observation]

    def signature(self) -> Signature:
        """What the model is told of it."""
        schema = self.arguments.model_json_schema()
        description = schema.pop("description")
        for part in (schema, *schema["properties"].values()):
            del part["title"]
        return Signature(name=self.name, description=description, parameters=schema)


class Decision(NamedTuple):
    """A gate's answer. With `ask` or `deny` nothing runs, and the model is told the reason."""

    ruling: Ruling
    reason: str = ""


Gate = Callable[[BaseModel], Decision]
"""Answers for a call, given its arguments."""
Accept = Callable[[Reply, Limits], Verified]
"""Checks the work when the model says that it is done."""


def no_tools(_: BaseModel) -> Decision:
    """The gate of a run that only asks for a reply."""
    return Decision("deny", "there are no tools")
