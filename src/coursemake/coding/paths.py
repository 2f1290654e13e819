"""Globs, and what a path's name says that it is."""

import re
import sys
import unicodedata
from collections.abc import Sequence
from fnmatch import fnmatchcase

_TEST_FOLDERS = {"test", "tests", "__tests__", "spec", "testdata", "test_data", "__snapshots__"}
_TEST = re.compile(
    r"(?i:test_.*|tests?\.\w+|.*_(?:tests?|spec)\.\w+|.*\.(?:test|spec)\.\w+|.*\.bats)"
    r"|(?:.*Tests?|Test[A-Z].*)\.(?:java|kt|scala|cs|php|swift)",
    re.DOTALL,
)
_SETTINGS = re.compile(
    r"conftest(?:\..*)?|\.?pytest\.(?:ini|toml)|pyproject\.toml|tox\.ini|setup\.cfg|pyvenv\.cfg"
    r"|(?:site|user)customize(?:\..*)?|.*\.(?:_?pth|py[co]|dist-info|egg-info|egg-link)|\.pdbrc"
    r"|(?:jest|vitest|karma)\.conf(?:ig)?\.\w+|\.mocharc.*|\.?mypy\.ini|\.?ruff\.toml",
    re.DOTALL,
)
FRAMEWORKS = frozenset({"pytest", "_pytest", "pluggy", "unittest", "doctest"})
MODULES = frozenset(
    {name.casefold() for name in sys.stdlib_module_names}
    | {*FRAMEWORKS, "py", "iniconfig", "packaging", "pygments", "hypothesis"}
)
"""What a new module may not be named where Python would find it first."""


def folded(path: str) -> str:
    """A path as a file system that ignores letter case sees it."""
    return unicodedata.normalize("NFC", path).casefold()


def is_test_module(path: str) -> bool:
    """Whether the file's own name is that of a test."""
    return bool(_TEST.fullmatch(path.rpartition("/")[2]))


def is_test(path: str) -> bool:
    """Whether it is a test, or lies in a folder of tests."""
    return is_test_module(path) or bool(_TEST_FOLDERS & set(folded(path).split("/")[:-1]))


def is_setting(path: str) -> bool:
    """Whether Python or a test runner would take it up unasked."""
    return any(map(_SETTINGS.fullmatch, folded(path).split("/")))


def matches(path: str, globs: Sequence[str]) -> bool:
    """Whether a glob names the path. `*` stays within a folder and `**` crosses any number.

    A folder's name stands for all that it holds.
    """
    parts = path.split("/")
    for glob in globs:
        steps = [step for step in glob.replace("\\", "/").split("/") if step not in ("", ".")]
        if not steps or glob.endswith("/") or "*" not in steps[-1]:
            steps.append("**")
        reached = {0}
        for step in steps:
            if step == "**":
                reached = set(range(min(reached, default=len(parts) + 1), len(parts) + 1))
            else:
                here = ((at, parts[at]) for at in reached if at < len(parts))
                reached = {at + 1 for at, part in here if part == step or fnmatchcase(part, step)}
        if len(parts) in reached:
            return True
    return False
