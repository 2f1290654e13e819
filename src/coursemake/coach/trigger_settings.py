"""The contract of `coach.triggers` in `course.yaml`."""

from pydantic import Field

from coursemake.core.typed import Typed


class Triggering(Typed):
    """When the host asks the coach by itself."""

    daily: int = Field(default=6, ge=0, le=100)
    """The most times in a day."""
