"""What the filters share: a line of JSON in, and one out before the next is read."""

import io
import json
import sys
from collections.abc import Callable, Iterator, Mapping

import typer

from coursemake.cli.context import tell
from coursemake.core.errors import GateError, InputError, fault

_LONGEST = 2_000_000
"""Characters in a line."""


def answer_each(
    respond: Callable[[str], Mapping[str, object]], *, fatal: tuple[type[Exception], ...] = ()
) -> None:
    """Answer every line. A bad one gets an `error`, and only a `fatal` error ends it early."""
    code = 0
    for number, line in enumerate(lines(), 1):
        if not line.strip():
            continue
        try:
            result = respond(_checked(line))
        except fatal as error:
            raise GateError(f"line {number}: {error}") from None
        except Exception as error:
            is_input = isinstance(error, InputError)
            told = f"line {number}: {error if is_input else fault(error)}"
            result, code = {"error": told}, 2 if is_input else code or 1
            tell(told)
        print(json.dumps(result, ensure_ascii=False), flush=True)
    raise typer.Exit(code)


def lines() -> Iterator[str]:
    """The lines of standard input. Of one that is too long, only the start is kept."""
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8", errors="surrogateescape")
    while line := sys.stdin.readline(_LONGEST + 1):
        rest = line
        while len(rest) > _LONGEST and not rest.endswith("\n"):
            rest = sys.stdin.readline(_LONGEST + 1)
        yield line if len(line) > _LONGEST else line.removeprefix("\ufeff")


def _checked(line: str) -> str:
    if len(line) > _LONGEST:
        raise InputError(f"a line may have {_LONGEST:,} characters at most")
    try:
        line.encode()
    except UnicodeEncodeError:
        raise InputError("this is not UTF-8 text") from None
    return line
