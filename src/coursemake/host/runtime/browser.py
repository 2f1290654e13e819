"""The default mode: the server runs nothing."""

from collections.abc import Sequence

from coursemake.host.runtime.base import RefusedError
from coursemake.host.runtime.requests import Call
from coursemake.host.runtime.results import PingResult, RuntimeConfig

_ADVICE = "To run code, start `coursemake serve` with --host, --remote URL or --cloud URL."


class Browser:
    """Answers a ping, and refuses the rest."""

    config = RuntimeConfig(
        mode="browser",
        runs_code=False,
        description=f"This server is browser-only: it runs no code. {_ADVICE}",
        operations=("runtime.ping",),
    )

    async def execute(self, call: Call, via: Sequence[str] = ()) -> PingResult:
        if call.operation == "runtime.ping":
            return PingResult(mode="browser")
        raise RefusedError(409, f"{call.operation} is not available. {self.config.description}")
