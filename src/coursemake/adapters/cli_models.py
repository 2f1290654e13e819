"""The `claude` and `codex` programs as models, for people who are signed in and have no key."""

import json
import tempfile
import time
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path
from subprocess import Popen, TimeoutExpired
from typing import Any, NamedTuple

from coursemake.adapters.cli_prompt import prompt, reply, shape
from coursemake.adapters.failures import brief
from coursemake.adapters.providers import PROVIDERS, offer
from coursemake.core.model import ProviderError, Reply, Request, Traits, Usage
from coursemake.core.processes import leashed

MAX_OUTPUT = 8_000_000
"""Bytes that a program may write in one call."""
_PASSING = (
    "rate limit", "rate_limit", "too many requests", "overloaded", "timed out", "connection error",
    "disconnected", "api error: 429", "api error: 5", "status 429", "status 5",
)  # fmt: skip
_SIGNED_OUT = ("login", "log in", "logged in", "401", "unauthorized", "api key")
_CODEX_SETTINGS = (
    "features.shell_tool=false", "features.unified_exec=false", "features.apps=false",
    "features.plugins=false", "features.browser_use=false", "features.computer_use=false",
    "features.multi_agent=false", "features.view_image=false", "tools.view_image=false",
    'web_search="disabled"', 'approval_policy="never"',
)  # fmt: skip
_CODEX_TOOLS = ("command_execution", "file_change", "mcp_tool_call", "web_search")


class _Ended(NamedTuple):
    code: int
    out: str
    err: str


class _Program(ABC):
    """A model that is one run of a program a call. Its name may end in `/<model>`."""

    traits = Traits()

    def __init__(self, name: str, *, effort: str = "") -> None:
        self.name, self.effort = name, effort
        provider, _, self._model = name.partition("/")
        self._provider = PROVIDERS[provider]

    def __call__(self, request: Request, seconds: float) -> Reply:
        """Run the program once, in an empty folder."""
        if lack := self._provider.lack:
            raise ProviderError(f"{self.name} can't run: {lack}.{offer()}")
        with tempfile.TemporaryDirectory(prefix="coursemake-") as scratch:
            folder = Path(scratch)
            (folder / "prompt").write_text(prompt(request), "utf-8", errors="replace")
            try:
                return reply(request, *self._ask(request, folder, seconds))
            except (ValueError, RecursionError) as error:
                told = f"{self.name} gave a reply that can't be read: {brief(str(error))}"
                raise ProviderError(told, passing=True) from None

    @abstractmethod
    def _ask(self, request: Request, folder: Path, seconds: float) -> tuple[str, Usage]:
        """The program's answer and what it cost."""

    def _run(self, arguments: list[str], request: Request, folder: Path, seconds: float) -> _Ended:
        out, err, empty = folder / "out", folder / "err", folder / "empty"
        empty.mkdir()
        argv, deadline = [self._provider.program, *arguments], time.monotonic() + seconds
        try:
            with (folder / "prompt").open("rb") as given, out.open("wb") as o, err.open("wb") as e:
                process = Popen(
                    argv, stdin=given, stdout=o, stderr=e, cwd=empty, start_new_session=True
                )
        except OSError as error:
            raise ProviderError(f"{self.name} can't start: {error.strerror}") from None
        with leashed(process):
            while process.returncode is None:
                if time.monotonic() > deadline:
                    raise ProviderError(f"{self.name} gave no reply in time", passing=True)
                if request.hear and not request.hear(""):
                    raise ProviderError(f"{self.name} was interrupted")
                with suppress(TimeoutExpired):
                    process.wait(0.02)
                if sum(path.stat().st_size for path in folder.iterdir()) > MAX_OUTPUT:
                    raise ProviderError(f"{self.name} wrote more than {MAX_OUTPUT:,} bytes")
        return _Ended(process.wait(), *(p.read_text("utf-8", errors="replace") for p in (out, err)))

    def _failure(self, said: object, ended: _Ended) -> ProviderError:
        text = str(said or ended.err.strip()[-2000:] or f"exit status {ended.code}")
        cure = ""
        if any(words in text.lower() for words in _SIGNED_OUT):
            cure = f" Run `{self._provider.program}` and sign in."
        elif "unknown option" in text or "unexpected argument" in text:
            cure = f" Update `{self._provider.program}`."
        passing = not cure and any(words in text.lower() for words in _PASSING)
        return ProviderError(f"{self.name} failed: {brief(text)}.{cure}", passing=passing)


class Claude(_Program):
    """Claude Code, with its tools and MCP servers off."""

    def _ask(self, request: Request, folder: Path, seconds: float) -> tuple[str, Usage]:
        arguments = ["--print", "--output-format", "json", "--tools", ""]
        arguments += ["--strict-mcp-config", "--no-session-persistence"]
        arguments += ["--json-schema", json.dumps(shape(request))]
        arguments += ["--model", self._model] if self._model else []
        arguments += ["--effort", self.effort] if self.effort else []
        ended = self._run(arguments, request, folder, seconds)
        found = _objects(ended.out)
        result = found[-1] if found else {}
        # After an API error `subtype` still says success.
        if ended.code or result.get("is_error"):
            raise self._failure(result.get("result") or result.get("errors"), ended)
        counts = _part(result, "usage")
        read = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        usage = Usage(
            input_tokens=sum(_count(counts, name) for name in read),
            output_tokens=_count(counts, "output_tokens"),
            cost=result.get("total_cost_usd"),
        )
        answer = result.get("structured_output")
        return str(result.get("result", "")) if answer is None else json.dumps(answer), usage


class Codex(_Program):
    """Codex, read-only and with its shell off. A reply that used a tool of its own is refused."""

    def _ask(self, request: Request, folder: Path, seconds: float) -> tuple[str, Usage]:
        schema, answer = folder / "schema.json", folder / "answer"
        schema.write_text(json.dumps(shape(request)), "utf-8")
        arguments = ["exec", "--json", "--sandbox", "read-only", "--skip-git-repo-check"]
        arguments += ["--ephemeral", "--output-schema", str(schema), "-o", str(answer)]
        arguments += ["--model", self._model] if self._model else []
        effort = [f'model_reasoning_effort="{self.effort}"'] if self.effort else []
        arguments += [part for setting in (*_CODEX_SETTINGS, *effort) for part in ("-c", setting)]
        ended = self._run([*arguments, "-"], request, folder, seconds)
        events = _objects(ended.out)
        for kind in (_part(event, "item").get("type") for event in events):
            if kind in _CODEX_TOOLS:
                raise ProviderError(
                    f"{self.name} used a tool of its own ({kind}), which Coursemake can't "
                    "authorise. Turn it off in Codex's config.toml."
                )
        ends = [one for one in events if one.get("type") in ("turn.completed", "turn.failed")]
        end = (ends or events or [{}])[-1]
        if ended.code or end.get("type") != "turn.completed" or not answer.is_file():
            raise self._failure(_part(end, "error").get("message") or end.get("message"), ended)
        counts = _part(end, "usage")
        read, written = _count(counts, "input_tokens"), _count(counts, "output_tokens")
        text = answer.read_text("utf-8", errors="replace")
        return text, Usage(input_tokens=read, output_tokens=written)


def _objects(output: str) -> list[dict[str, Any]]:
    """The JSON objects of an output that is one value, or else one a line among other lines."""
    found: list[Any] = []
    for texts in ([output], output.split("\n")):
        for text in () if found else texts:
            with suppress(ValueError):
                value = json.loads(text)
                found += value if isinstance(value, list) else [value]
    return [value for value in found if isinstance(value, dict)]


def _part(data: dict[str, Any], name: str) -> dict[str, Any]:
    return part if isinstance(part := data.get(name), dict) else {}


def _count(data: dict[str, Any], name: str) -> int:
    return max(count, 0) if isinstance(count := data.get(name), int) else 0
