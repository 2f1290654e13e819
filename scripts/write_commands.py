"""Write docs/commands.md from the command line's own help."""

from collections.abc import Iterator
from pathlib import Path

import typer

from coursemake.cli.main import app

PAGE = Path(__file__).parent.parent / "docs/commands.md"
OPENING = """\
# Commands

`coursemake -C DIR …` works on the course in `DIR`. With `--json`, standard output holds JSON alone,
and a failure with no result is `{"error": "…"}`. Progress and warnings go to standard error.

| Exit | Means |
| --- | --- |
| 0 | Done |
| 1 | A gate or a run failed |
| 2 | Bad input or usage |

This page is generated from `--help` by `nox -s schemas`.
"""


def _commands(group, words: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], object]]:
    for name, command in sorted(group.commands.items()):
        if hasattr(command, "commands"):
            yield from _commands(command, (*words, name))
        elif not command.hidden:
            yield (*words, name), command


def _name(parameter) -> str:
    """As one types it."""
    if parameter.param_type_name == "argument":
        name = (parameter.metavar or parameter.name.upper()).strip("[].…")
        name += "…" * (parameter.nargs < 0)
        return name if parameter.required else f"[{name}]"
    value = "" if parameter.is_flag else parameter.metavar or parameter.name.upper().rstrip("_")
    return f"{parameter.opts[0]} {value}".strip()


def _section(words: tuple[str, ...], command) -> str:
    own = [one for one in command.params if one.name != "json" and not one.hidden]
    needed = (_name(one) for one in own if one.required or one.param_type_name == "argument")
    lines = [
        f"- `{_name(one).strip('[]')}`"
        + (f": {one.help}" if one.help else "")
        + (f" Default: {one.default}." if one.default and not one.required else "")
        for one in own
        if one.help or one.param_type_name == "option"
    ]
    usage = f"`coursemake {' '.join((*words, *needed))}`"
    parts = (f"## {' '.join(words)}", usage, " ".join(command.help.split()), "\n".join(lines))
    return "\n\n".join(filter(None, parts)) + "\n"


def page() -> str:
    """The whole reference."""
    found = _commands(typer.main.get_command(app))
    return "\n".join([OPENING, *(_section(*one) for one in found)])


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
