"""What the gate found: a case for each thing that each check looked at."""

from collections.abc import Iterator
from typing import Literal

from coursemake.core.contract import Contract

Check = Literal["build", "claims", "tasks", "artifacts", "traces", "benchmark"]
CHECKS: dict[Check, str] = {
    "build": "The course can be read, and its build ends",
    "claims": "No topic failed, and none of the teacher's claims is open",
    "tasks": "Every code task and exercise is verified",
    "artifacts": "Every artifact meets its contract",
    "traces": "Every trace is intact and within its budgets",
    "benchmark": "The benchmark has not fallen",
}


class Case(Contract):
    """One check of one thing."""

    check: Check
    subject: str
    faults: tuple[str, ...] = ()
    bad_input: bool = False
    """Whether the faults are those of a file that can't be used."""
    notes: tuple[str, ...] = ()
    """What to know, though it fails nothing."""
    skipped: str = ""
    """Why it was not checked."""


class Verdict(Contract):
    """It holds no time and no absolute path, so a rebuild gives the same bytes."""

    title: str
    cases: tuple[Case, ...]

    @property
    def passed(self) -> bool:
        """Whether the course may be released."""
        return not any(case.faults for case in self.cases)

    def exit_code(self) -> int:
        """0 for a pass, 2 if bad input is all that is wrong, and otherwise 1."""
        failed = [case for case in self.cases if case.faults]
        return 0 if not failed else 2 if all(case.bad_input for case in failed) else 1

    def of(self, check: Check) -> list[Case]:
        """The cases of one check."""
        return [case for case in self.cases if case.check == check]

    def status(self, check: Check) -> Literal["passed", "failed", "skipped"]:
        """A check that had nothing to look at is skipped."""
        cases = self.of(check)
        if any(case.faults for case in cases):
            return "failed"
        return "skipped" if all(case.skipped for case in cases) else "passed"

    def faults(self) -> Iterator[str]:
        """Every message that fails the release."""
        return (fault for case in self.cases for fault in case.faults)
