"""Where lines come from: a prompt with completion and history, or a pipe."""

import asyncio
import sys
from collections.abc import Callable
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.application import in_terminal
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings

from coursemake.cli import lines
from coursemake.cli.shell import commands, narration
from coursemake.cli.shell.completing import Completions
from coursemake.cli.shell.owner import Owner
from coursemake.cli.shell.state import Shell
from coursemake.core.errors import GateError, InputError
from coursemake.core.redaction import HIDDEN
from coursemake.core.text import encodable

PROMPT = "› "


class Kept(FileHistory):
    """A learner's history, which only its owner can read and which holds no key."""

    def __init__(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(0o600)
        if not path.stat().st_size:
            path.write_text("# format: 1\n")
        super().__init__(path)
        self._path = path

    def append_string(self, string: str) -> None:
        """Keep a line. Once the learner's record is erased, the file is not made again."""
        if self._path.exists() and not commands.is_secret(string):
            super().append_string(string)


def reader(shell: Shell, learner: str) -> Callable[[], str]:
    """A function that gives the next line, or raises EOFError."""
    if not sys.stdin.isatty():
        return _piped(shell)
    history: History = InMemoryHistory()
    if isinstance(shell.client, Owner):
        history = Kept(shell.client.root / "state/history" / learner)
    keys = KeyBindings()
    keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
    session = PromptSession[str](
        lambda: [("bold", _prompt(shell))], rprompt=lambda: [("dim", _status(shell))],
        history=history, completer=Completions(shell), key_bindings=keys,
        complete_while_typing=False,
    )  # fmt: skip

    def watch() -> None:
        session.app.create_background_task(_follow(shell))

    def read() -> str:
        try:
            return session.prompt(pre_run=watch)
        except KeyboardInterrupt:
            if not (shell.is_in_cascade or shell.pending):
                raise
            if session.default_buffer.text:
                return read()
        _interrupt(shell)
        return ""

    return read


def _prompt(shell: Shell) -> str:
    if shell.pending:
        return f"{shell.pending.prompt} {PROMPT}"
    if shell.watch:
        return f"{narration.short(shell.watch.view)} {shell.watch.current['id']} {PROMPT}"
    return f"goal {PROMPT}" if shell.draft else PROMPT


def _status(shell: Shell) -> str:
    if not shell.watch:
        return ""
    return f"{narration.state(shell.watch.view)}, {narration.cost(shell.watch.view['spent'])}"


def _interrupt(shell: Shell) -> None:
    """Ctrl-C drops a question of the shell's, or a draft, before it stops any work."""
    if shell.pending:
        return
    if shell.watch:
        shell.watch.interrupt()
    else:
        shell.leave()
        shell.screen.say("No cascade was started. Plain text goes to the tutor.", "dim")


async def _follow(shell: Shell, *, settle: bool = False) -> None:
    """A cascade is shown only while a line is waited for, so it never breaks into a command."""
    try:
        if shell.watch:
            await shell.watch.follow(in_terminal, settle=settle)
    except (InputError, GateError, OSError) as error:
        async with in_terminal():
            shell.screen.error(str(error))


def _settle(shell: Shell) -> None:
    try:
        if shell.watch and not shell.pending:
            asyncio.run(_follow(shell, settle=True))
            shell.screen.line()
    except KeyboardInterrupt:
        _interrupt(shell)
        _settle(shell)


def _piped(shell: Shell) -> Callable[[], str]:
    """Each line is repeated, so that the output reads as a conversation."""
    source = lines.lines()

    def read() -> str:
        _settle(shell)
        if (line := next(source, None)) is None:
            raise EOFError
        line = encodable(line.rstrip("\r\n"))
        shell.screen.line(_prompt(shell) + (HIDDEN if commands.is_secret(line) else line))
        return line

    return read
