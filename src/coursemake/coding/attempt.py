"""Runs an exercise's tests on a file, and marks a learner's attempt."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, NamedTuple

from coursemake.coding.listing import parse, unfit
from coursemake.coding.pytest_run import Tested, run_pytest
from coursemake.coding.tricks import EXIT, added_tricks
from coursemake.core.errors import InputError
from coursemake.core.exercise import LONGEST_CODE, Program
from coursemake.core.ports import Limits, Shell

_FENCE = re.compile(r"^ {0,3}(```+|~~~+) *([\w+]*) *$")
_LONGEST_REASON = 600
_VARYING = re.compile(r" at 0x[0-9a-f]+|(?:/repo|(?:/[\w.-]+)*/coursemake-\w+)/(?=\w+\.py)")
_CONFTEST = """\
import sys

def pytest_pycollect_makeitem(name, obj):
    theirs = getattr(sys.modules.get({module!r}), "__dict__", ())
    return [] if name in theirs and theirs[name] is obj else None
"""
"""What the tests import from the learner's file is no test, whatever its name."""


class Marked(NamedTuple):
    """The verdict on an attempt."""

    verdict: Literal["correct", "incorrect", "invalid"]
    reason: str = ""


def grade_attempt(program: Program, code: str, shell: Shell, limits: Limits) -> Marked:
    """Correct only if every expected test is reported as passed. The solution is never at hand."""
    if not program.file.endswith(".py") or unfit(program.file.removesuffix(".py")):
        raise InputError("item.program.file should be a plain name, such as leap.py")
    if len(code) > LONGEST_CODE:
        return Marked("invalid", f"The code may have {LONGEST_CODE:,} characters at most.")
    code = code.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    try:
        try:
            tree = parse(code)
        except SyntaxError:
            tree = parse(code := _unfenced(code))
    except SyntaxError as error:
        line = f"line {error.lineno}: " if error.lineno else ""
        return Marked("invalid", f"This is not valid Python: {line}{error.msg.rstrip('.')}.")
    if not tree.body:
        return Marked("invalid", "There is no code to run.")
    tested = run_tests(program, code, shell, limits)
    reason = wanting(tested, program.expected)
    if not reason and not program.wildcard and (trick := wildcard(program, code)):
        reason = f"the code {trick}, so the tests show nothing"
    reason = re.sub(r"^[a-z]+ ", lambda word: word[0].capitalize(), reason)  # Not a file's name.
    return Marked("incorrect", reason) if reason else Marked("correct")


def wildcard(program: Program, code: str) -> str:
    """How the code would pass any comparison, if it would. A script may well call `exit`."""
    return min(added_tricks(program.starter.encode(), code.encode()) - {EXIT}, default="")


def verify(program: Program) -> tuple[str, ...]:
    """The command that runs the tests."""
    return ("python", "-m", "pytest", "-q", f"test_{program.file}")


@contextmanager
def laid_out(program: Program, code: str) -> Iterator[Path]:
    """A temporary folder with the code and the tests."""
    with tempfile.TemporaryDirectory(prefix="coursemake-", ignore_cleanup_errors=True) as name:
        folder = Path(name).resolve()
        (folder / program.file).write_text(code, "utf-8")
        (folder / verify(program)[-1]).write_text(program.tests, "utf-8")
        yield folder


@contextmanager
def under_test(program: Program, code: str) -> Iterator[Path]:
    """The same, where pytest collects only the exercise's own tests."""
    with laid_out(program, code) as folder:
        conftest = _CONFTEST.format(module=program.file.removesuffix(".py"))
        (folder / "conftest.py").write_text(conftest, "utf-8")
        yield folder


def run_tests(program: Program, code: str, shell: Shell, limits: Limits) -> Tested:
    """Run the tests on some code, for as long as an attempt may take."""
    limits = limits._replace(seconds=min(limits.seconds, program.seconds))
    with under_test(program, code) as folder:
        return run_pytest(verify(program), folder, shell, limits)


def wanting(tested: Tested, expected: tuple[str, ...]) -> str:
    """The first thing that went wrong in a run, in words that don't vary. Empty if nothing did."""
    if not (shortfall := tested.shortfall(expected)):
        return ""
    if tested.failures:
        test, told = next(iter(tested.failures.items()))
        name = test.partition("::")[2]
        shortfall = f"the test {name} failed: {told}" if name else f"the tests can't start: {told}"
    steady = _VARYING.sub("", shortfall)
    return steady[:_LONGEST_REASON] + "…" * (len(steady) > _LONGEST_REASON)


def _unfenced(text: str) -> str:
    """The code of a message's Python fences, on its own lines. With no fence, all of the text."""
    lines, fence, is_python = [], "", False
    for line in text.split("\n"):
        if (found := _FENCE.match(line)) and found[1].startswith(fence):
            fence = "" if fence else found[1]
            is_python = bool(fence) and found[2].lower() in ("", "py", "python", "python3")
            lines.append("\0")
        else:
            lines.append(line if is_python else "")
    return "\n".join(line.strip("\0") for line in lines) if "\0" in lines else text
