"""The one state that the page, the status line and the commands show."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from coursemake.coach.focus.period import Period, period
from coursemake.coach.ledger import Past
from coursemake.coach.notes import CoachLine, SpiralFlagged
from coursemake.coach.privacy import scrubbed
from coursemake.coach.proposals import WAITING, Proposal
from coursemake.coach.settings import Coaching, ModeName, Setting
from coursemake.core.contract import Contract
from coursemake.core.text import shorten

STATUS = "state/coach-status.txt"
WIDTH = 80
_FRESH = timedelta(hours=12)
_DONE = 5


class Board(Contract):
    """How things stand."""

    mode: ModeName
    line: str
    """For a bar."""
    status: str = ""
    """What the last run said."""
    by: str = ""
    """`rules`, or the name of the model that ran."""
    notices: tuple[str, ...] = ()
    pattern: str = ""
    proposals: tuple[Proposal, ...] = ()
    """Those that wait, the one to show first."""
    done: tuple[Proposal, ...] = ()
    """The latest that were carried out, the last first."""
    focus: Period
    gates: dict[str, Setting]


def usual_mode(past: Past, now: datetime) -> ModeName:
    """That of a request that names none."""
    return "study" if period(past, now).phase == "locked" else "focus"


def current_mode(past: Past, every: Mapping[str, Proposal], now: datetime) -> ModeName:
    """The usual one, but off-screen while the card of such a run waits."""
    usual, runs = usual_mode(past, now), past.of(CoachLine)[-1:]
    ids = (id for run in runs if run.mode == "off_screen" for id in run.proposals)
    waits = any(id in every and every[id].state in WAITING for id in ids)
    return "off_screen" if waits and usual == "study" else usual


def board(past: Past, every: Mapping[str, Proposal], settings: Coaching, now: datetime) -> Board:
    """The state that the notes come to."""
    gates, focus = settings.gates(), period(past, now)
    run = next((one for one in past.of(CoachLine)[-1:] if now - one.at < _FRESH), None)
    flag = next((one for one in past.of(SpiralFlagged)[-1:] if now - one.at < _FRESH), None)
    ranked = run.proposals if run else ()
    waiting = sorted(
        (one for one in reversed([*every.values()]) if one.state in WAITING),
        key=lambda one: (
            (1, ranked.index(one.id)) if one.id in ranked
            else (0 if run and one.at >= run.at else 2, 0)
        ),
    )  # fmt: skip
    waiting = [one for one in waiting if gates[one.effector] != "off" or one.mode == "capture"]
    done = sorted((one for one in every.values() if one.state == "taken"), key=_settled)
    is_outdated = any(id in every and every[id].state == "withdrawn" for id in ranked)
    line = run.text if run and not is_outdated else "Nothing is proposed."
    if focus.line or waiting:
        line = focus.line or f"Next: {waiting[0].text}"
    elif done and run and _settled(done[-1]) >= run.at:
        line = done[-1].result
    return Board(
        mode=current_mode(past, every, now), line=_short(line, is_down=bool(run and run.notices)),
        status=run.text if run else "", by=run.by if run else "",
        notices=run.notices if run else (), pattern=flag.text if flag else "",
        proposals=tuple(waiting), done=tuple(reversed(done[-_DONE:])), focus=focus, gates=gates,
    )  # fmt: skip


def _settled(one: Proposal) -> datetime:
    return one.settled or one.at


def _short(line: str, *, is_down: bool) -> str:
    """Others may see a bar. tmux, Pango and polybar would read `#`, `<` and `%{` as marks."""
    plain = "".join(c if c.isprintable() else " " for c in scrubbed(line))
    plain = plain.translate(str.maketrans("#<>&^", "＃‹›＆ˆ")).replace("%{", "% {")
    return shorten(" ".join(plain.split()), WIDTH - 5)[: WIDTH - 4] + " (!)" * is_down
