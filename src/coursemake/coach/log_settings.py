"""The contract of `coach.collectors.logs` in `course.yaml`."""

from typing import Annotated

from coursemake.core.typed import Keyed, Text, Typed


class Log(Typed):
    """A person's own log."""

    jsonl: Text | None = None


Logs = Annotated[dict[str, Log], Keyed]
