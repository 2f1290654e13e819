"""Where lines come from: a prompt with completion and history, or a pipe."""

import sys
from collections.abc import Callable, Iterator
from pathlib import Path

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.history import FileHistory, History, InMemoryHistory
from prompt_toolkit.key_binding import KeyBindings

from coursemake.cli import lines
from coursemake.cli.context import plain
from coursemake.cli.shell import commands
from coursemake.cli.shell.owner import Owner
from coursemake.cli.shell.state import Shell
from coursemake.core.redaction import HIDDEN
from coursemake.publish.readable import readable

PROMPT = "› "


class Completions(Completer):
    """Commands, and the values of their arguments. A topic is also found by its title."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterator[Completion]:
        """Those that start as the word does, or if there are none, those that hold it."""
        if not (line := document.text_before_cursor).startswith("/"):
            return
        *before, word = [*line.split(), ""] if line[-1].isspace() else line.split()
        known, typed = self._known(before), word.casefold()
        found = [one for one in known if one.casefold().startswith(typed)]
        for one in found or (one for one in known if typed in f"{one} {known[one]}".casefold()):
            yield Completion(one, -len(word), display_meta=known[one])

    def _known(self, before: list[str]) -> dict[str, str]:
        offered = commands.offered(self._shell)
        if not before:
            return {f"/{name}": one.help for name, one in offered.items()}
        command = offered.get(before[0][1:].lower())
        values = next(iter(command.values[len(before) - 1 :]), ()) if command else ()
        topics = self._shell.topics if commands.TOPIC in values else []
        known = {one["id"]: readable(one["title"]) for one in topics} | dict.fromkeys(values, "")
        return {plain(k): plain(v) for k, v in known.items() if k not in (*before, commands.TOPIC)}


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
        [("bold", PROMPT)], history=history, completer=Completions(shell), key_bindings=keys,
        complete_while_typing=False,
    )  # fmt: skip
    return session.prompt


def _piped(shell: Shell) -> Callable[[], str]:
    """Each line is repeated, so that the output reads as a conversation."""
    source = lines.lines()

    def read() -> str:
        if (line := next(source, None)) is None:
            raise EOFError
        line = line.rstrip("\r\n").encode(errors="replace").decode()
        shell.screen.line(PROMPT + (HIDDEN if commands.is_secret(line) else line))
        return line

    return read
