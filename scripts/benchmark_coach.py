"""Time the coach's brief with a week of events in a real ActivityWatch, and with a year's.

Each has a server and a course of its own, with a ledger as old as its events. The last week is
the same in both. A calm half hour gives the cheapest brief, and so the hardest ratio; a spike has
the usual rate fetched too. It needs $COURSEMAKE_AW_SERVER, and tests/ on the path.
"""

import os
import random
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from datetime import UTC, datetime, timedelta
from itertools import groupby
from pathlib import Path
from statistics import median

import psutil
from activity import Server, aw_server
from coaching import course

from coursemake.coach import notes
from coursemake.core.coaching import Action
from coursemake.workflow.coaching import coach

WEEK, YEAR, ROUNDS, BOUND = 7, 365, 9, 2
HOURS, WINDOWS, RUNS = 10, 81, 5
"""Each day: hours at the screen, windows an hour, and runs of the coach."""
APPS = ("firefox", "Code", "Alacritty", "Anki", "org.gnome.Evince", "Slack")
SINGLE_INDEXES = """
    DROP INDEX eventmodel_bucket_id_timestamp;
    CREATE INDEX eventmodel_bucket_id ON eventmodel (bucket_id);
    CREATE INDEX eventmodel_timestamp ON eventmodel (timestamp);
"""
"""Those that aw-core 0.5.18 replaces when it opens an older database."""


def record(server: Server, days: int, now: datetime) -> int:
    """Each hour is a break of ten minutes, and then windows. Say how many events that was."""
    windows, statuses, each = [], [], 3000 / WINDOWS
    for day in reversed(range(days)):
        chance = random.Random(day)
        for hour in reversed(range(HOURS)):
            start = now - timedelta(days=day, hours=hour, minutes=50)
            statuses += [(start - timedelta(minutes=10), 600, True), (start, 3000, False)]
            apps = APPS if day or hour else APPS[:1]
            windows += [
                (start + timedelta(seconds=n * each), each, chance.choice(apps), f"Page {n}, {day}")
                for n in range(WINDOWS)
            ]
    for first in range(0, len(windows), 10_000):
        server.seed_windows(windows[first : first + 10_000])
    server.seed_away(statuses)
    return len(windows) + len(statuses)


def run(at: datetime, number: int) -> list[notes.Note]:
    """One run of the coach. Every other proposal is confirmed."""
    id, action = f"{number:08x}", Action(effector="capture", text=f"Read section {number}")
    said = notes.CoachLine(
        at=at, text="One goal is open.", mode="study", by="rules", cause="request", proposals=(id,)
    )
    made = notes.ProposalMade(
        at=at, proposal=id, mode="study", action=action, why="It is the next of your goals.",
        about=f"frame:{id}", by="rules", ruling="ask",
    )  # fmt: skip
    if number % 2:
        return [made, said, notes.FeedbackGiven(at=at, proposal=id, verdict="dismissed")]
    return [
        made, said, notes.FeedbackGiven(at=at, proposal=id, verdict="confirmed"),
        notes.ActionBegun(at=at, proposal=id, action=action),
        notes.ActionTaken(at=at, proposal=id, effector="capture", text="Added to inbox.md."),
    ]  # fmt: skip


def prepare(server: Server, days: int, now: datetime) -> None:
    """Give a server its events, and a course whose ledger it mirrors."""
    events = record(server, days, now)
    root = course(server.folder / "course", collectors={"activitywatch": {"url": server.url}})
    own, step = coach(root, "none"), timedelta(days=1) / RUNS
    written = [one for n in range(days * RUNS, 0, -1) for one in run(now - n * step, n)]
    for _, month in groupby(written, key=lambda one: one.at.month):
        own.ledger.add(*month)
    own.remember(own.memory)
    print(f"{days} days: {events:,} events, and {len(written):,} notes in the ledger")


def in_process(root: Path) -> str:
    """As the host makes a brief."""
    own = coach(root, "none")
    return own.brief(own.situation()).messages[-1].text


def command(root: Path) -> str:
    """As a person asks for it."""
    words = [Path(sys.executable).with_name("coursemake"), "coach", "brief"]
    return subprocess.run(words, cwd=root, check=True, capture_output=True, text=True).stdout


def cost(server: Server, brief: Callable[[Path], str], sign: str) -> tuple[float, float, float]:
    """Seconds: on the wall, of the coach's processor, and of the server's."""

    def clocks() -> tuple[float, float, float]:
        served = psutil.Process(server.process.pid).cpu_times()
        return time.perf_counter(), sum(os.times()[:4]), served.user + served.system

    before, text, after = clocks(), brief(server.folder / "course"), clocks()
    if sign not in text or "dismissed" not in text:
        raise SystemExit(f"The brief lacks {sign!r} or the memory:\n{text}")
    return after[0] - before[0], after[1] - before[1], after[2] - before[2]


def compare(week: Server, year: Server, brief: Callable[[Path], str], sign: str) -> float:
    """Print the medians of alternating rounds, after one to warm up. Give the worse ratio."""
    rounds = [(cost(week, brief, sign), cost(year, brief, sign)) for _ in range(ROUNDS + 1)][1:]
    short, long = ([*map(median, zip(*own, strict=True))] for own in zip(*rounds, strict=True))
    for name, (wall, own, served) in (("week", short), ("year", long)):
        print(f"    {name}: wall {wall:.2f} s, coach {own:.2f} s, server {served:.2f} s")
    wall, processor = long[0] / short[0], sum(long[1:]) / sum(short[1:])
    print(f"    ratio: wall {wall:.2f}, processors {processor:.2f}")
    return max(wall, processor)


def ratios(week: Server, year: Server) -> Iterator[float]:
    """In a calm half hour, and with a spike on a second machine."""
    for brief in (in_process, command):
        print(f"  {brief.__name__.replace('_', ' ')}, calm")
        yield compare(week, year, brief, "Under 5 switches")
    now = datetime.now(UTC)
    spike = [(now - timedelta(seconds=5 * n), 5, APPS[n % 2], "Page") for n in range(1, 200)]
    for server in (week, year):
        server.seed_windows(spike, host="laptop")
    print("  in process, with a spike")
    yield compare(week, year, in_process, "against a usual")
    for server in (week, year):
        server.clear("aw-watcher-window_laptop")


if __name__ == "__main__":
    with aw_server() as week, aw_server() as year:
        now = datetime.now(UTC)
        prepare(year, YEAR, now)
        prepare(week, WEEK, now)
        print("As installed")
        worst = max(ratios(week, year))
        for server in (week, year):
            with closing(sqlite3.connect(next(server.folder.rglob("*.db")))) as database:
                database.executescript(SINGLE_INDEXES)
        print("With an older server's indexes")
        print(f"The worst ratio is {worst:.2f}, or {max(ratios(week, year)):.2f} with those.")
    if worst > BOUND:
        raise SystemExit(f"A year costs over {BOUND} times what a week does.")
