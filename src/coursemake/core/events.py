"""What a trace records. A conversation's state is a fold over these."""

from typing import Annotated, Any, Literal

from pydantic import Field

from coursemake.core.contract import Contract
from coursemake.core.governance import Governance
from coursemake.core.model import Message, Reply, Signature

State = Literal[
    "completed", "verification_failed", "budget_exhausted", "stuck", "policy_denied",
    "provider_error", "aborted",
]  # fmt: skip
Ruling = Literal["allow", "ask", "deny"]


class Spent(Contract):
    """What a run has used."""

    turns: int = 0
    tool_calls: int = 0
    verifications: int = 0
    denials: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    cost: float = 0
    """US dollars, over the replies whose price is known."""
    unpriced: int = 0
    """Replies whose price is not known."""


class Started(Contract):
    """A run begins, with all that it is bound to."""

    type: Literal["started"] = "started"
    subject: str
    """What it works on, such as a task's id."""
    topic: str = ""
    model: str
    guided: bool = False
    policy: Governance
    facts: dict[str, Any]
    """Of a code task: `task` and `digest`, the initial one."""
    messages: tuple[Message, ...]
    tools: tuple[Signature, ...] = ()


class Asked(Contract):
    """The model is about to be asked."""

    type: Literal["asked"] = "asked"
    address: str
    trimmed: int = 0
    """How many old messages were shortened or left out to fit the window."""
    messages: tuple[Message, ...] = ()
    """In guided mode, the prompt. Otherwise it is the conversation so far."""


class Retried(Contract):
    """The provider failed, and will be asked again."""

    type: Literal["retried"] = "retried"
    error: str
    wait: float


class Replied(Contract):
    """The model answered."""

    type: Literal["replied"] = "replied"
    reply: Reply
    """Its calls have distinct ids. In guided mode they are those that the program made of it."""


class Ruled(Contract):
    """The gate answered for a call, which runs next if it was allowed."""

    type: Literal["ruled"] = "ruled"
    call: str
    ruling: Ruling
    reason: str = ""


class Observed(Contract):
    """What the model is told of a call, or of a reply that could not be read."""

    type: Literal["observed"] = "observed"
    call: str = ""
    status: Literal["ok", "failed", "denied", "malformed", "skipped"]
    """`denied` after an allowed call: it overstepped and was undone. `skipped`: the run ended."""
    text: str
    gist: str = ""
    """What stands for the text in a reply's address, where the text varies by machine."""
    tree: str = ""
    """In a run that can be resumed, the Git tree of its files after the call."""


class Steered(Contract):
    """A person spoke to the model between two of its turns."""

    type: Literal["steered"] = "steered"
    key: str
    """Names the message, so that it is heard once."""
    text: str


class Verified(Contract):
    """The work was put to its check."""

    type: Literal["verified"] = "verified"
    passed: bool
    text: str
    gist: str = ""
    digest: str = ""
    """Of the work that was checked."""
    patch: str = ""
    """A digest of the patch that gives work which passed."""
    score: int = 0
    """How far work that failed has come, such as the number of tests that it passes."""
    checked: bool = Field(default=True, exclude_if=bool)
    """False if the work was let through with no check."""

    @classmethod
    def unchecked(cls, text: str, digest: str = "") -> "Verified":
        """An end that nothing was put to the test for."""
        return cls(passed=True, checked=False, text=text, digest=digest)


class Ended(Contract):
    """The run is over."""

    type: Literal["ended"] = "ended"
    state: State
    reason: str = ""
    digest: str = ""
    """With `completed`, the digest that passed."""
    spent: Spent


class Noted(Contract):
    """An entry of a ledger, which is a trace that holds nothing else and never ends."""

    type: Literal["noted"] = "noted"
    kind: str
    data: dict[str, Any]


Event = Annotated[
    Started | Asked | Retried | Replied | Ruled | Observed | Steered | Verified | Ended | Noted,
    Field(discriminator="type"),
]
