"""What the rules of every mode ask of a situation, and how they cite it."""

from collections.abc import Iterable
from datetime import date

from coursemake.coach.frame import Entry
from coursemake.coach.modes import FILING, TOOLS
from coursemake.coach.proposals import Proposal
from coursemake.coach.rules.words import among, cue, gist
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Kind, Signal
from coursemake.core.text import counted, shorten, words


def signals(situation: Situation, kind: Kind) -> list[Signal]:
    """Those of one kind."""
    return [one for one in situation.signals if one.kind == kind]


def open_task(situation: Situation, text: str, about: str = "") -> Signal | None:
    """The open task with these words, or the one that was filed for this pointer."""
    refs = {(one.effector, one.ref) for one in filings(situation, about)}
    for one in signals(situation, "task"):
        if (one.source, one.ref) in refs or gist(one.name) == gist(text):
            return one
    return None


def filings(situation: Situation, about: str) -> list[Proposal]:
    """The times that a thing was written down, the oldest first."""
    taken = (one for one in situation.proposals if one.state == "taken")
    return [one for one in taken if one.about == about and one.effector in FILING]


def filer(situation: Situation, *, tools: bool = True) -> str:
    """The effector that writes a thing down, if any. A tool that is down may have it already."""
    fit = (one for one in situation.effectors if one in FILING and one not in situation.down)
    return next((one for one in fit if tools or one not in TOOLS), "")


def habit(situation: Situation) -> Entry | None:
    """The person's note that fits most of the bad signs. Those of a pattern count double."""
    concerns = [*{one.concern for one in situation.signals if one.concern}]
    concerns += situation.pattern.concerns if situation.pattern else ()

    def fit(note: Entry) -> int:
        return sum(_is_about(f"{note.under} {note.text}", one) for one in concerns)

    return max((n for n in situation.frame if n.part == "habits" and fit(n)), key=fit, default=None)


def _is_about(note: str, concern: str) -> bool:
    level, _, log = concern.partition(" ")
    is_named = level in ("low", "high") and among(words(log), words(note))
    return bool(is_named or cue(concern).search(note))


def habit_quoted(situation: Situation) -> str:
    """That note with what stands under it, as a sentence, or nothing."""
    if not (note := habit(situation)):
        return ""
    below = (one.text for one in situation.frame if (one.note, one.under) == (note.note, note.text))
    told = said(note.under, note.text, *below)
    return sentence(f"You wrote in {where(note)}: {quoted(told, 300)}")


def where(entry: Entry) -> str:
    """Its file and line."""
    return f"{entry.note}, line {entry.line}"


def ticking(entry: Entry) -> str:
    """How to mark it as done by hand."""
    return f"tick off line {entry.line} of {entry.note}"


def quoted(text: str, width: int = 100) -> str:
    """Another's words, within a sentence of the coach's."""
    return f"“{shorten(text, width)}”"


def sentence(text: str) -> str:
    """With one mark at its end."""
    return text if not text or text.rstrip("”").endswith((*".!?…。！？",)) else f"{text}."


def said(*sentences: str) -> str:
    """Sentences in a row, each once. Empty ones are left out."""
    return " ".join(dict.fromkeys(sentence(one) for one in sentences if one))


def listed(parts: Iterable[str]) -> str:
    """`a, b and c`."""
    *first, last = [*filter(None, parts)] or [""]
    return f"{', '.join(first)} and {last}" if first else last


def dated(due: date, today: date) -> str:
    """How a date stands, after `it`."""
    days = (due - today).days
    if days < 0:
        return f"was due on {due}, {counted(-days, 'day')} ago"
    return f"is due {('today', 'tomorrow')[days] if days < 2 else f'on {due}, in {days} days'}"
