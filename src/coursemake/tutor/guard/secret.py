"""What the guard asks of each kind of key."""

from collections.abc import Callable, Sequence
from typing import Literal, Protocol

Finding = Literal["leak", "part"] | None
"""A `part` is harmless by itself, but more of the reply may complete it."""
Watch = Callable[[str], Finding]
"""Takes the sentences of one reply in turn, and judges all that it has had."""


class Secret(Protocol):
    """A key that one sentence can give away."""

    def told(self, sentence: str) -> bool:
        """Whether a sentence does."""


def watch_for(secrets: Sequence[Secret]) -> Watch:
    """A watch that needs no memory."""
    return lambda sentence: "leak" if any(one.told(sentence) for one in secrets) else None
