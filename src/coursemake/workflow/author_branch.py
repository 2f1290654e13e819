"""The branch that holds a unit, and the Git commands that take it into the course."""

import os
from itertools import count
from pathlib import Path

from coursemake.adapters.git_files import git
from coursemake.cascade.ledger import Ledger
from coursemake.core.errors import InputError
from coursemake.core.text import few
from coursemake.workflow.author_unit import Unit
from coursemake.workflow.course import SETTINGS
from coursemake.workflow.delivery import deliver, lacking, obstacle

Command = tuple[str, ...]


def delivered(ledger: Ledger, unit: Unit, wanted: str | None) -> tuple[str, str]:
    """The branch, if there can be one, and what she should know of it."""
    repo, plain = Path(ledger.order.repo), wanted or f"unit-{unit.name}"
    if not wanted and (earlier := _holding(ledger, unit, plain)):
        return earlier, "Note: that branch had the unit already, so no other was made."
    name, names = plain, (f"{plain}-{number}" for number in count(2))
    while obstacle(repo, name).startswith("there is already"):
        name = next(names)
    try:
        uncommitted = lacking(ledger, deliver(ledger, name))
    except InputError as error:
        return "", f"Note: {str(error).partition('. To change')[0]}."
    told = f"Note: it was built with your uncommitted work on {few(uncommitted)}."
    return name, told if uncommitted else ""


def around(repo: Path, unit: Unit, branch: str) -> tuple[list[Command], list[Command]]:
    """The arguments of Git before the review, and after it."""
    own = ("signoffs", f"topics/{unit.name}")
    keep: list[Command] = [("add", *own), ("commit", "-m", f"Sign off {unit.name}", "--", *own)]
    base = _lines(repo, "branch", "--show-current")
    if base == [branch]:
        return [], keep
    before: list[Command] = [("switch", branch)]
    if _lines(repo, "status", "--porcelain", "--", SETTINGS):  # Git would refuse to switch.
        before.insert(0, ("commit", "-m", "Change the settings", "--", SETTINGS))
    back = base or ["--detach", "@{-1}"]
    return before, [*keep, ("switch", *back), ("merge", "--no-edit", branch)]


def _holding(ledger: Ledger, unit: Unit, plain: str) -> str:
    """A branch to which these very topics were once added. The unit's own comes first."""
    repo, folder = Path(ledger.order.repo), f"topics/{unit.name}/"
    for commit in _lines(repo, "log", "--branches", "--diff-filter=A", "--format=%H", "--", folder):
        if not any(path.startswith(folder) for path in lacking(ledger, commit)):
            named = ("--format=%(refname:short)", "--contains", commit, "refs/heads")
            branches = _lines(repo, "for-each-ref", *named)
            return min(branches, key=lambda one: not one.startswith(plain))
    return ""


def _lines(repo: Path, *arguments: str) -> list[str]:
    return os.fsdecode(git(repo, *arguments) or b"").splitlines()
