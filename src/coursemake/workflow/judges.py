"""Which judge a course has, and the adapter that runs it."""

from pathlib import Path

from coursemake.core.judge import Judge
from coursemake.workflow.purse import Purse


def choose_judge(root: Path, name: str = "", purse: Purse | None = None) -> Judge:
    """The judge that is named, or else the course's, or else `nli`. Its verdicts are recorded."""
    raise NotImplementedError
