"""A home-made log as signals: its latest entries, and how this week compares with the last."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise

from coursemake.adapters.services.logs_rows import Entry, Layout, Source, entries
from coursemake.core.coaching import Signal, Window

LATEST = 3
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)


@dataclass(frozen=True)
class Diary:
    """The collector of one log."""

    source: Source
    layout: Layout
    low: float | None = None
    high: float | None = None
    is_summed: bool = False

    def read(self, window: Window) -> Sequence[Signal]:
        """A concern comes first, then the latest entry, the trend, and the entries before."""
        today = window.end.date()
        every, unit, known = self._entries(window)
        past = [one for one in every if one.at.date() <= today]
        recent = [one for one in past if today - one.at.date() < 2 * _WEEK]
        valued = [one for one in recent if one.value is not None and one.at >= window.start]
        judged = valued[-1] if valued and not self.is_summed else None
        shown = recent[: -LATEST - 1 : -1]
        shown += [judged] if judged and judged not in shown else []
        rows = [self._row(one, unit, today, is_judged=one is judged) for one in shown]
        totals = self._totals(past, unit, today, known) if self.is_summed else []
        if recent:
            trend = self._trend(recent, unit, today, known)
        else:
            trend = f"No entry since {past[-1].at.date()}." if past else "It has no entry yet."
        if later := len(every) - len(past):
            trend += f" Left out, as dated after today: {later}."
        summary = Signal(kind="log", text=trend, ref=f"trend/{today}")
        return sorted([*totals, *rows[:1], summary, *rows[1:]], key=lambda one: not one.concern)

    def _entries(self, window: Window) -> tuple[list[Entry], str, date]:
        """The entries by time, their value's name, and the day after which none was left unread."""
        for part in self.source.parts():
            found, unit = entries(part, self.layout, window.end.tzinfo)
            steps = [(a.at < b.at) - (a.at > b.at) for a, b in pairwise(found)]
            if sum(steps) >= 0:
                break
            found.reverse()  # The newest come first, so those of a long file are at its other end.
        found.sort(key=lambda one: one.at)
        return found, unit, found[0].at.date() if found and not part.is_whole else date.min

    def _row(self, one: Entry, unit: str, today: date, *, is_judged: bool) -> Signal:
        level = self._level(one.value) if is_judged else ""
        value = "" if one.value is None else f"{unit} {_figure(one.value)}"
        told = "; ".join(filter(None, (value + f" ({level})" * bool(level), one.text)))
        text = f"{_day(one.at.date(), today)}: {told or 'an entry'}"
        return self._signal(text, f"{one.at:%Y-%m-%dT%H:%M:%S}", one.value, level)

    def _totals(self, past: Sequence[Entry], unit: str, today: date, known: date) -> list[Signal]:
        """Today is not over, so it can't be low yet. A day with no entry counts as nothing."""
        signals = []
        for day in (today, today - _DAY):
            if past and past[0].at.date() <= day > known:
                total = sum(one.value or 0 for one in past if one.at.date() == day)
                level = self._level(total).replace("low", "low" * (day < today))
                text = f"{_day(day, today)} in all: {unit} {_figure(total)}"
                text += f" ({level})" * bool(level)
                signals.append(self._signal(text, f"day/{day}", total, level))
        return signals

    def _trend(self, recent: Sequence[Entry], unit: str, today: date, known: date) -> str:
        told = []
        for weeks, name in enumerate(("The last 7 days", "The 7 days before")):
            if today - (weeks + 1) * _WEEK < known:
                break
            week = [one for one in recent if (today - one.at.date()) // _WEEK == weeks]
            text = f"{name}: {len(week):,} {'entry' if len(week) == 1 else 'entries'}"
            if values := [one.value for one in week if one.value is not None]:
                figure = _figure(sum(values) / (1 if self.is_summed else len(values)))
                text += f", {unit} {figure} {'in all' if self.is_summed else 'on average'}"
            told.append(f"{text}.")
        return " ".join(told) or "It has too many entries for a trend."

    def _level(self, value: float | None) -> str:
        if value is not None and self.low is not None and value <= self.low:
            return "low"
        return "high" if value is not None and self.high is not None and value >= self.high else ""

    def _signal(self, text: str, ref: str, value: float | None, level: str) -> Signal:
        concern = f"{level} {self.layout.name.replace('_', ' ')}" if level else ""
        return Signal(kind="log", text=text, ref=ref, value=value, concern=concern)


def _day(day: date, today: date) -> str:
    ago = (today - day).days
    return ("Today", "Yesterday")[ago] if ago < 2 else f"{ago} days ago"


def _figure(value: float) -> str:
    return f"{value:.2g}" if abs(value) < 0.1 else f"{value:.2f}".rstrip("0").rstrip(".")
