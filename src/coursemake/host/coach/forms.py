"""What the coach's routes take and give."""

from datetime import datetime
from typing import Literal

from coursemake.coach.board import Board
from coursemake.coach.proposals import Proposal
from coursemake.coach.settings import Setting
from coursemake.host.bodies import Body


class Asking(Body):
    """A request for a proposal."""

    mode: str | None = None
    """`study`, `focus` or `off-screen`. The default is study, or focus during a period."""


class Thought(Body):
    """Something to route."""

    text: str
    key: str = ""
    """With the same key, a thought that is sent again is filed once."""


class Confirmation(Body):
    """Yes to a proposal."""

    text: str = ""
    """The person's own wording of it."""


class Dismissal(Body):
    """No to a proposal."""

    reason: str = ""
    forever: bool = False
    """Whether its line of the frame is not a goal, and is never to be proposed again."""


class Discussion(Body):
    """A question about a proposal, or what would suit better."""

    message: str


class Gating(Body):
    """An effector's gate."""

    gate: Setting


class Plan(Body):
    """A focus period. What is left out stays as it was planned."""

    action: str = ""
    success: str = ""
    minutes: int | None = None


class Retrospect(Body):
    """How a focus period went."""

    met: Literal["yes", "partly", "no"]
    note: str = ""


class Standing(Board):
    """How the coach stands after a request."""

    now: datetime
    """The host's clock, for the timer."""
    quiet: str
    """Why triggers are silent. It is empty if nothing holds them."""
    proposal: Proposal | None = None
    """The one that was made, settled, captured or is now under discussion."""
    told: tuple[str, ...] = ()
    """This request's notices."""
