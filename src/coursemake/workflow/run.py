"""Run the workflow in this process, with its log in a file and its progress in a callback."""

import errno
import gc
import json
import logging
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import chdir, contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path

from coursemake.core.errors import GateError
from coursemake.core.files import shipped, write
from coursemake.core.stopping import sigterm_as_control_c
from coursemake.workflow import cluster, targets
from coursemake.workflow.course import Course
from coursemake.workflow.ledger import Ledger
from coursemake.workflow.library import STORE
from coursemake.workflow.session import handing

LOG = STORE / "build.log"
BATCH = 100
_JOBS_A_TOPIC = 7
_CONFIG = STORE / "config.json"
_VERDICT = re.compile(rf"^{GateError.__name__} in file", re.MULTILINE)
_UNKNOWN = re.compile(r"No rule to produce (.*) \(if you use")
_ECHOES = ("At least one job did not complete", "Exiting because a job")
_NO_ROOM = re.compile(rf"\[Errno (?:{errno.ENOSPC}|{errno.EDQUOT})\]")


@dataclass
class Outcome:
    """What Snakemake did."""

    jobs: int = 0
    """How many ran."""
    verdicts: int = 0
    """How many of them a gate failed."""
    unknown: str = ""
    """A target that no rule makes."""
    faults: list[str] = field(default_factory=list)
    """Every other error."""
    stopped: str = ""
    """If it did not come to its end, all that there is to tell. It is among the faults too."""


class _Listener(logging.Filter):
    """Hears Snakemake's events, whatever handlers it sets up."""

    def __init__(self, tick: Callable[[int, int], None], take_sigterm: Callable[[], None]) -> None:
        super().__init__()
        self.tick, self.take_sigterm, self.outcome = tick, take_sigterm, Outcome()
        self.before = self.more = 0
        """The jobs of earlier batches, and about how many the later ones have."""

    def filter(self, record: logging.LogRecord) -> bool:
        self.take_sigterm()  # Each run sets a handler that would wait for the running jobs.
        event = str(getattr(record, "event", ""))
        if event == "progress":
            done, total = vars(record)["done"], vars(record)["total"]
            self.tick(self.before + done, self.before + total + self.more)
        elif event == "job_info":
            self.outcome.jobs += vars(record)["rule_name"] != "all"
        elif failed := cluster.fault(record):
            self.outcome.faults.append(failed)
        elif record.levelno >= logging.ERROR and event != "job_error":
            message = record.getMessage()
            if _VERDICT.search(message):
                self.outcome.verdicts += 1
            elif unknown := _UNKNOWN.search(message):
                self.outcome.unknown = unknown[1]
            elif not any(echo in message for echo in _ECHOES):
                self.outcome.faults.append(message.partition('\n  File "')[0])
        return True


def run(
    course: Course, wanted: Sequence[str], tick: Callable[[int, int], None],
    config: Mapping[str, object] | None = None,
) -> Outcome:  # fmt: skip
    """Make the targets, or all of them if none is named. The rules read `config`.

    Snakemake's time and memory grow faster than its graph, so many topics go to it in batches.
    """
    stopping = course.tasks.stopping
    with sigterm_as_control_c(stopping) as take_sigterm:
        listener = _Listener(tick, take_sigterm)
        try:
            _make(course, wanted, listener, config)
        except KeyboardInterrupt:
            stopping.set()
        except OSError as error:
            if not _NO_ROOM.match(str(error)):
                raise
            listener.outcome.faults.append(str(error))
    outcome = listener.outcome
    if _is_full(outcome):
        outcome.stopped = (
            f"{course.root}: No space left on device. Make room, there or in the folder for "
            "temporary files, and run the command again."
        )
    elif stopping.is_set():
        outcome.stopped = "The build was stopped before its end."
    outcome.faults += filter(None, [outcome.stopped])
    return outcome


def _make(
    course: Course, wanted: Sequence[str], listener: _Listener, config: Mapping[str, object] | None
) -> None:
    ledger = Ledger(course)
    ledger.sweep()
    if config:
        write(course.root / _CONFIG, json.dumps(config))
    waiting = ledger.unsettled()
    left_out = {*targets.targets(course)} - {*targets.targets(course, waiting)}
    asked = [name for name in dict.fromkeys(wanted or ["all"]) if name not in left_out]
    batches = [] if wanted or cluster.profile() else _batches(course, waiting)
    write(course.root / LOG, "")
    with chdir(course.root), handing(ledger):
        for number, batch in enumerate(batches, 1):
            listener.more = _JOBS_A_TOPIC * sum(map(len, batches[number:]))
            own = [name for topic in batch for name in targets.topic_targets(topic)]
            if not _snakemake(ledger, batch, own, listener, config):
                return
            gc.collect()  # A workflow is all cycles.
        if asked:
            _snakemake(ledger, ledger.unsettled() if batches else waiting, asked, listener, config)


def _is_full(outcome: Outcome) -> bool:
    return any(map(_NO_ROOM.search, outcome.faults))


def _batches(course: Course, topics: Sequence[str]) -> list[list[str]]:
    """What a model works on stays in one run, which its limits and its account then cover."""
    plain = [] if course.drafter else [one for one in topics if not course.topics[one].exercises]
    return [plain[at : at + BATCH] for at in range(0, len(plain), BATCH)] if plain[BATCH:] else []


def _snakemake(
    ledger: Ledger, topics: Sequence[str], wanted: Sequence[str], listener: _Listener,
    config: Mapping[str, object] | None,
) -> bool:  # fmt: skip
    """One run, which sees the jobs of these topics alone. Returns whether it came to its end."""
    from snakemake.cli import args_to_api, parse_args
    from snakemake.logging import logger

    from coursemake.workflow.forgetting import forget_workflows

    forget_workflows()
    if not (ledger.course.own_rules or cluster.profile()):
        _open_without_s3()
    arguments = [
        *("--snakefile", str(shipped("Snakefile"))),
        *cluster.arguments(ledger.course.root),
        *(("--configfile", str(_CONFIG)) if config else ()),
        *("--", *wanted),
    ]
    outcome, ledger.asked, ledger.undone = listener.outcome, topics, None
    listener.before, errors = outcome.jobs, outcome.verdicts + len(outcome.faults)
    logger.addFilter(listener)
    try:
        with _logged(LOG):
            parser, parsed = parse_args(arguments)
            if not cluster.profile():  # Its timers would hold the process for a second.
                parsed.max_jobs_per_timespan = None
            ok = args_to_api(parsed, parser)
    except KeyError as error:  # Snakemake fails to look up the line of a rule it can't parse.
        broken = error.__context__
        if not isinstance(broken, SyntaxError):
            raise
        outcome.faults.append(f"{broken.filename}:{broken.lineno}: {broken.msg}")
        ok = False
    finally:
        logger.removeFilter(listener)
        listener.take_sigterm()
    stopping = ledger.course.tasks.stopping
    if not (ok or outcome.unknown or outcome.verdicts + len(outcome.faults) > errors):
        stopping.set()  # Snakemake took the signal itself.
    if stopping.is_set() or _is_full(outcome):
        return False
    if ok or ledger.undone is not None:
        named = {*wanted}
        whole = (t for t in topics if "all" in named or named >= {*targets.topic_targets(t)})
        ledger.settle({*whole} - (ledger.undone or set()))
    return True


def _open_without_s3() -> None:
    """Snakemake opens its rules with smart_open, which would spend time on loading boto3."""
    if "boto3" not in sys.modules:
        sys.modules["boto3"] = None  # type: ignore[assignment]
        try:
            import_module("smart_open")
        finally:
            del sys.modules["boto3"]


@contextmanager
def _logged(path: Path) -> Iterator[None]:
    """Send what Python prints to a file, and the standard output of a rule's shell as well."""
    with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
        kept = os.dup(1)
        os.dup2(log.fileno(), 1)
        try:
            with redirect_stdout(log), redirect_stderr(log):
                yield
        finally:
            os.dup2(kept, 1)
            os.close(kept)
