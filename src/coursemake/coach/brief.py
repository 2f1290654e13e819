"""The brief: all that a model is sent. Every text in it passes the privacy boundary here."""

import json
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from itertools import chain, zip_longest
from typing import NamedTuple

from coursemake.coach.frame import Entry
from coursemake.coach.modes import spelt
from coursemake.coach.privacy import scrubbed
from coursemake.coach.proposals import Proposal
from coursemake.coach.situation import Situation
from coursemake.core import window
from coursemake.core.coaching import Signal
from coursemake.core.model import Message
from coursemake.core.prompts import Prompts
from coursemake.core.text import words

_LONGEST, _LONGEST_SAID = 300, 2000
_RECENT, _EXCHANGES = 12, 6
_WEEK = timedelta(days=7)
_VAULT = re.compile(
    r"(?:^|/)(?:my )?(?:pass(?:word|code)s?|credentials|logins|pins|api keys)(?:\.\w+|:)?$",
    re.IGNORECASE | re.MULTILINE,
)
"""A note or a heading whose lines are secrets, though they don't say so."""
_HEADINGS = {"s": "Signals", "f": "The person's own notes", "m": "Memory"}


class Briefing(NamedTuple):
    """The messages, and what the ids in them stand for."""

    messages: tuple[Message, ...]
    items: Mapping[str, Signal | Entry]
    left_out: int
    """How many lines did not fit."""


class _Line(NamedTuple):
    id: str
    text: str
    item: Signal | Entry | None = None


def brief(
    situation: Situation, prompts: Prompts, tokens: int, discussed: Proposal | None = None,
    said: str = "",
) -> Briefing:  # fmt: skip
    """Signals, the frame and memory take turns until the budget is spent."""
    sections = (_signals(situation), _frame(situation), _memory(situation))
    offered = [line for turn in zip_longest(*sections) for line in turn if line]
    kept = []
    for line in offered:
        if (cost := len(f"{line.id} {line.text}".encode()) // window.BYTES_A_TOKEN + 1) <= tokens:
            kept.append(line)
            tokens -= cost
    now = situation.now
    blocks = [f"It is {now:%A %Y-%m-%d}, between {now.hour}:00 and {now.hour + 1}:00."]
    for letter, heading in _HEADINGS.items():
        own = [f"{one.id if one.item else '-'} {one.text}" for one in kept if one.id[0] == letter]
        blocks += ["\n".join((f"{heading}:", *own))] if own else []
    if left_out := len(offered) - len(kept):
        blocks.append(f"Lines left out for want of room: {left_out}.")
    if situation.thought:
        blocks.append(f"The thought to route: {_quoted(situation.thought, _LONGEST_SAID)}")
    if discussed:
        blocks.append("\n".join(_discussion(discussed, said)))
    task = "coach-discuss" if discussed else f"coach-{spelt(situation.mode)}"
    system = prompts.render("coach-system", effectors=situation.effectors)
    messages = (
        Message(role="system", text=f"{system}\n\n{prompts.render(task)}"),
        Message(role="user", text="\n\n".join(blocks)),
    )
    return Briefing(messages, {one.id: one.item for one in kept if one.item}, left_out)


def _quoted(text: str, longest: int = _LONGEST) -> str:
    """As a JSON string, which no text can close. It is cut last, so no half of a secret stays."""
    text = " ".join(scrubbed(text).split())
    quoted = json.dumps(text[: longest - 1] + "…" if text[longest:] else text, ensure_ascii=False)
    return re.sub(r"<(?=[|｜/]?[^\W\d])", r"\\u003c", quoted)


def _rests(situation: Situation, about: str) -> str:
    one = situation.resting.get(about)
    return f" ({one.state} lately: do not propose)" if one else ""


def _signals(situation: Situation) -> Iterator[_Line]:
    """Sources take turns too, so that a long list of tasks hides no other."""
    sources: dict[str, list[Signal]] = {}
    for one in situation.signals:
        sources.setdefault(one.source, []).append(one)
    for name in situation.down:
        yield _Line("s", f"{scrubbed(name)} could not be read.")
    turns = filter(None, chain.from_iterable(zip_longest(*sources.values())))
    for number, one in enumerate(turns, 1):
        told = f"{scrubbed(one.source)}: {_quoted(one.text)}{_rests(situation, one.about)}"
        yield _Line(f"s{number}", told, one)


def _frame(situation: Situation) -> Iterator[_Line]:
    """Parts take turns. Within one, what is due soon comes first, then what the signals touch."""
    touched = {w for one in situation.signals for w in words(f"{one.name} {one.concern}") if w[3:]}
    parts: dict[str, list[Entry]] = {}
    own = (one for one in situation.frame if not one.is_category)
    for one in sorted(
        (one for one in own if not _VAULT.search(f"{one.note}\n{one.under}")),
        key=lambda one: (
            one.about in situation.resting,
            not (one.due and one.due <= (situation.now + 2 * _WEEK).date()),
            touched.isdisjoint(words(f"{one.under} {one.text}")),
        ),
    ):
        parts.setdefault(one.part, []).append(one)
    turns = filter(None, chain.from_iterable(zip_longest(*parts.values())))
    for number, one in enumerate(turns, 1):
        under = f", under {_quoted(one.under, 120)}" if one.under else ""
        due = f", due {one.due}" if one.due else ""
        told = f"{spelt(one.part)}: {_quoted(one.text)}{under}{due}{_rests(situation, one.about)}"
        yield _Line(f"f{number}", told, one)


def _memory(situation: Situation) -> Iterator[_Line]:
    now = situation.now
    if situation.pattern:
        yield _Line("m", _quoted(situation.pattern.text))
    advice = (one for one in situation.proposals if one.effector != "minimise")
    settled = [(one.settled, one) for one in advice if one.settled]
    for name, weeks in (("the last 7 days", 0), ("the 7 days before those", 1)):
        counts = Counter(one.state for at, one in settled if (now - at) // _WEEK == weeks)
        if counts:
            told = f"{counts['taken']} taken up, {counts['dismissed']} dismissed"
            yield _Line("m", f"Proposals in {name}: {told}.")
    for at, one in sorted(settled, key=lambda pair: pair[0], reverse=True)[:_RECENT]:
        reason = f", because {_quoted(one.reason)}" if one.reason else ""
        day = at.astimezone(now.tzinfo).date()
        yield _Line("m", f"On {day}, {one.state}: {_quoted(one.text)}{reason}")
    for told in situation.periods:
        yield _Line("m", _quoted(told))


def _discussion(one: Proposal, said: str) -> Sequence[str]:
    lines = [f"You proposed, through {one.effector}: {_quoted(one.text)}, as {_quoted(one.why)}"]
    for remark in one.discussion[-_EXCHANGES:]:
        lines += [f"The person: {_quoted(remark.words)}", f"You: {_quoted(remark.reply)}"]
    return [*lines, f"The person now says: {_quoted(said, _LONGEST_SAID)}"]
