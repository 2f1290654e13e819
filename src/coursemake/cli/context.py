"""What every command shares: the course's folder, `--json`, and the two output streams."""

import json
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


@dataclass
class Options:
    """The options that may come before a command."""

    root: Path = Path()
    json: bool = False


options = Options()


def _use_json(given: bool) -> bool:
    options.json |= given
    return given


Json = Annotated[
    bool, typer.Option("--json", callback=_use_json, help="Put JSON alone on standard output.")
]
Topic = Annotated[str, typer.Argument(help="A topic's id, title or file name.")]
ModelName = Annotated[
    str,
    typer.Option("--model", metavar="NAME", help="A litellm name, local, claude-cli or codex-cli."),
]


def _opt_in(given: bool) -> bool:
    if given:
        os.environ["COURSEMAKE_NO_SANDBOX"] = "1"
    return given


NoSandbox = Annotated[
    bool,
    typer.Option(
        "--no-sandbox",
        callback=_opt_in,
        help="With no bubblewrap, run a model's or a learner's code anyway.",
    ),
]


def _use_profile(given: str) -> str:
    if given:
        os.environ["COURSEMAKE_PROFILE"] = given
    return given


Profile = Annotated[
    str,
    typer.Option(
        "--profile",
        metavar="NAME",
        callback=_use_profile,
        help="Run the jobs on a cluster: slurm, or a folder in the course's profiles/.",
    ),
]


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """The lines of a table whose columns are as wide as their cells."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]


def plain(text: str) -> str:
    """A text without the codes that would control a terminal."""
    return _CONTROL.sub("", text)


def answer(data: object, readable: str) -> None:
    """Print a command's result: the data with `--json`, or else the text."""
    if options.json:
        print(json.dumps(data, ensure_ascii=False, indent=1))
    elif readable:
        print(plain(readable.rstrip("\n")))


def tell(message: str, end: str = "\n") -> None:
    """Print a warning or an error. Control codes in users' text don't reach the terminal."""
    print(plain(message), end=end, file=sys.stderr, flush=True)


def from_here(path: Path) -> str:
    """The shorter way to write a path: from the working directory, or in full."""
    return min(os.path.relpath(path), str(path), key=len)
