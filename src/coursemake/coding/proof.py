"""The proof of an exercise: the starter fails, the solution passes, and mutants of it don't."""

from coursemake.coding.task import Result
from coursemake.core.contract import Stored
from coursemake.core.exercise import Proven


class Proof(Stored):
    """How an exercise stood up. It holds no time and no path, so a rebuild gives the same bytes."""

    id: str
    failure: str = ""
    """Why it does not ship, with the surviving mutants if they are the cause."""
    proven: Proven | None = None
    """What ships. None after a failure."""
    result: Result | None = None
    """How the loop ended, if a model was asked for the solution."""
    notes: tuple[str, ...] = ()
    """For the teacher, of an exercise that ships: each surviving mutant, as line and change."""
