"""Run the workflow in this process, with its log in a file and its progress in a callback."""

import logging
from collections.abc import Callable, Sequence
from contextlib import chdir, redirect_stderr, redirect_stdout
from typing import NamedTuple

from coursemake.core.errors import GateError
from coursemake.core.files import shipped
from coursemake.workflow.course import Course
from coursemake.workflow.library import STORE

LOG = STORE / "build.log"


class Outcome(NamedTuple):
    """What Snakemake did."""

    ok: bool
    jobs: int
    """How many ran."""
    faults: list[str]
    """The errors that were not a gate's verdict."""


class _Listener(logging.Filter):
    """Hears Snakemake's events, whatever handlers it sets up."""

    def __init__(self, tick: Callable[[int, int], None]) -> None:
        super().__init__()
        self.tick, self.jobs = tick, 0
        self.faults: list[str] = []

    def filter(self, record: logging.LogRecord) -> bool:
        event = str(getattr(record, "event", ""))
        if event == "progress":
            self.tick(vars(record)["done"], vars(record)["total"])
        elif event == "job_info":
            self.jobs += vars(record)["rule_name"] != "all"
        elif record.levelno >= logging.ERROR and event != "job_error":
            message = record.getMessage()
            if not any(known in message for known in _EXPECTED):
                self.faults.append(message.partition('\n  File "')[0])
        return True


_EXPECTED = (GateError.__name__, "At least one job did not complete", "Exiting because a job")


def run(course: Course, targets: Sequence[str], tick: Callable[[int, int], None]) -> Outcome:
    """Make the targets, or all of them if none is named."""
    from snakemake.cli import args_to_api, parse_args
    from snakemake.logging import logger

    arguments = [
        *("--snakefile", str(shipped("Snakefile"))),
        *("--workflow-profile", str(shipped("profiles/default"))),
        *("--", *(targets or ["all"])),
    ]
    listener = _Listener(tick)
    logger.addFilter(listener)
    with (
        (course.root / LOG).open("w", encoding="utf-8") as log,
        chdir(course.root),
        redirect_stdout(log),
        redirect_stderr(log),
    ):
        try:
            parser, parsed = parse_args(arguments)
            ok = bool(args_to_api(parsed, parser))
        finally:
            logger.removeFilter(listener)
    return Outcome(ok, listener.jobs, listener.faults)
