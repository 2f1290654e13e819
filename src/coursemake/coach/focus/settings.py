"""The contract of `coach.focus` in `course.yaml`."""

from pydantic import Field

from coursemake.core.typed import Texts, Typed

LONGEST = 480
"""Minutes of a timebox."""


class Focusing(Typed):
    """Focus periods."""

    minutes: int = Field(default=25, ge=1, le=LONGEST)
    """The timebox, where none is given."""
    distracting: Texts = (
        "YouTube", "Netflix", "Prime Video", "Twitch", "TikTok", "Instagram", "Facebook",
        "Twitter", "Bluesky", "Reddit", "Hacker News", "9GAG", "Discord", "steam_app",
    )  # fmt: skip
    """Words that make a window drift, if its app or its title has them."""
    allowed: Texts = ()
    """Words that make a window work, whatever else it has."""
    strict: bool = False
    """Whether every window that is not known to be work is drift."""
    grace_seconds: int = Field(default=30, ge=0, le=3600)
    """How long drift lasts before a nudge."""
    cool_down_seconds: int = Field(default=120, ge=10, le=3600)
    """The least time between two nudges."""
    minimise_seconds: int = Field(default=60, ge=0, le=3600)
    """How long drift goes on after its first nudge before `minimise` is put to the gate."""
