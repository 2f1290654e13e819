"""The contracts of drafting: what is asked of a model, and what came of it."""

from typing import NamedTuple

from pydantic import Field

from coursemake.core.contract import Contract, Stored
from coursemake.lessons.overlay import Overlay


class Dropped(Contract):
    """Something that a model drafted and that never passed its check."""

    kind: str
    where: str
    """The passage that it was to rest on."""
    text: str = ""
    """The last try, if it could be read."""
    reason: str


class Draft(Stored):
    """What a model adds to a topic. It passes the same gate as an overlay."""

    topic: str
    model: str
    overlay: Overlay = Field(default_factory=Overlay)
    """Each entry is marked `drafted`, and cites the sentences that the model named."""
    asked: int = 0
    """How many pieces were asked for."""
    dropped: tuple[Dropped, ...] = ()
    unfinished: str = ""
    """Why some were not drafted, such as the spending cap. The next build goes on."""
    unjudged: str = ""
    """Why no judge could read some. They wait at the gate, and the next build tries again."""


class Piece(NamedTuple):
    """What one run gave: entries, or else a note, or else the reason that it did not end."""

    overlay: Overlay = Overlay.model_construct()
    dropped: Dropped | None = None
    unfinished: str = ""
    unjudged: str = ""
