"""Guided mode: the program shows the file and the failure, and makes the patch from the reply."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, field

from coursemake.coding import context
from coursemake.coding.context import Shown
from coursemake.coding.patches.apply import PatchError
from coursemake.coding.rewrite import as_patch, rewritten
from coursemake.coding.task import Task
from coursemake.coding.tools import Bench
from coursemake.core.brief import UnreadableError
from coursemake.core.events import Verified
from coursemake.core.model import Call, Message, Reply
from coursemake.core.prompts import Prompts
from coursemake.core.window import capped

_MOST_FILES = 3
_TESTS = 1500
"""Bytes of the tests that are shown. A small model reads slowly, and loses its way in more."""
_FAILURE = 1200
_AGAIN = "The repair gained nothing, so the work starts again."


@dataclass
class Guided:
    """Each prompt stands alone: a small model that sees its earlier replies gives them again."""

    task: Task
    bench: Bench
    prompts: Prompts
    room: int
    """Bytes that a prompt may have."""
    first: Verified
    """The check of the initial files."""
    _now: Verified = field(init=False)
    _checked: str = ""
    _tests: list[Shown] | None = None
    _files: list[Shown] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._now = self.first

    def prompt(self, told: str) -> Sequence[Message]:
        """The goal, the tests, the files as they are now, and what is wrong with them."""
        bench, goal = self.bench, self.task.goal
        tried = self._now is not self.first or bool(told and self.first.score)
        failure = _first(self._now.text, min(_FAILURE if tried else _FAILURE // 3, self.room // 8))
        note = "" if told[:100] == self._checked[:100] else capped(told, 400)
        room = self.room - len(f"{goal}{failure}{note}".encode()) - 600
        names = bench.workspace.names(bench.workspace.snapshot())
        clues = f"{goal}\n{self._now.text}"
        writable = [name for name in names if not bench.permissions.write(name)]
        if self._tests is None:  # They stay the same, so that a server can keep that prefix.
            tests = context.ranked(bench, filter(context.is_test, {*names} - {*writable}), clues)
            self._tests = context.within(tests, clues, min(_TESTS, room // 3), 1)
        clues += "".join(one.text for one in self._tests)
        room -= sum(len(one.block.encode()) for one in self._tests)
        new = [(path, "") for path in self._to_create(names)]
        files = [*new, *context.ranked(bench, writable, clues)]
        self._files = context.within(files, clues, room, _MOST_FILES)
        text = self.prompts.render(
            "code-guided", goal=goal, tests=self._tests, files=self._files, told=failure,
            note=note, tried=tried,
        )  # fmt: skip
        return [Message(role="user", text=text)]

    def calls(self, reply: Reply) -> Sequence[Call]:
        """The patch that makes the file what the reply wants it to be."""
        if not self._files:
            raise UnreadableError("There is no file to show. Name one in the task's `write`.")
        defined = set(context.DEFINED.findall(reply.text))

        def meant(file: Shown) -> tuple[int, bool]:
            return len(defined & set(context.DEFINED.findall(file.text))), file.path in reply.text

        file = max(self._files, key=meant)
        old = context.text_of(self.bench, file.path) or ""
        if file.partial and not file.path.endswith(".py"):
            raise UnreadableError(f"{file.path} is too long to be rewritten whole.")
        try:
            new = rewritten(reply.text, file.path, old)
        except PatchError as error:
            raise UnreadableError(str(error)) from None
        if new.strip() == old.strip():
            same = "It was the same code again. Solve it in another way."
            if self._can_start_again():
                same = self._checked = self._go_back(self.first, _AGAIN)
            raise UnreadableError(same)
        arguments = json.dumps({"patch": as_patch(file.path, old, new)})
        return [Call(id="", name="apply_patch", arguments=arguments)]

    def judged(self, found: Verified) -> Verified:
        """Undo a change that made things worse: a small model does not find its own way back."""
        told = ""
        if found.score <= self._now.score and self._can_start_again():
            told = self._go_back(self.first, _AGAIN)
        elif found.score < self._now.score:
            told = self._go_back(self._now, "Fewer tests pass, so the change was undone.")
        else:
            self._now = found
        self._checked = f"{found.text}\n\n{told}".rstrip()
        return found.replace(text=self._checked)

    def _can_start_again(self) -> bool:
        """A model clings to the wrong code that it is shown. If it wrote it all, that can go."""
        return not self.first.score and self._now is not self.first

    def _go_back(self, to: Verified, told: str) -> str:
        workspace, self._now = self.bench.workspace, to
        workspace.restore(to.digest, workspace.changed(to.digest, workspace.snapshot()))
        return told

    def _to_create(self, names: Sequence[str]) -> list[str]:
        """The files that the task names outright, and that don't exist yet."""
        plain = (one.removeprefix("./") for one in self.task.write if not set("*?[") & set(one))
        return [
            path
            for path in plain
            if path not in names
            and not self.bench.permissions.write(path)
            and not (self.bench.workspace.folder / path).exists()
        ]


def _first(report: str, most: int) -> str:
    """The head of a report and its first failure, and then as many whole ones as fit."""
    parts = report.split("\n\n")
    while len(parts) > 2 and len("\n\n".join(parts)) > most:
        parts.pop()
    return capped("\n\n".join(parts), max(most, _FAILURE // 2))
