"""What the inner layers need from the outside world."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol


class Ran(NamedTuple):
    """What one piece of code did."""

    output: str
    """Its standard output."""
    error: str = ""
    """The exception that ended it, as `Name: message`."""
    undecided: str = ""
    """Why it could not be run to its end, such as a limit. That says nothing about the code."""


class Runner(Protocol):
    """Runs Python under limits."""

    def __call__(self, cells: Sequence[str], *, echo: bool, seconds: float) -> list[Ran]:
        """Run the cells in order in one interpreter, with one result each.

        With `echo`, a cell's last expression is printed, as a notebook does.
        """
