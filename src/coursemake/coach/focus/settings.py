"""The contract of `coach.focus` in `course.yaml`."""

from pydantic import Field

from coursemake.core.typed import Typed


class Focusing(Typed):
    """Focus periods."""

    minutes: int = Field(default=25, ge=1, le=480)
    """The timebox, where none is given."""
