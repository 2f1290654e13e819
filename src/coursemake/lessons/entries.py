"""What an overlay's entries have in common, whatever their kind."""

from coursemake.core import text
from coursemake.core.contract import Contract
from coursemake.core.typed import parts
from coursemake.lessons.overlay import Mistake, Situation, Suggestion
from coursemake.lessons.posed.given import Question
from coursemake.lessons.statements import Citation, Relation, Statement


def author(entry: object) -> str:
    """The model that wrote an entry, or else all the statements in it, if one did."""
    marks = (getattr(part, "drafted", False) for _, part in parts(entry))
    found = [mark for mark in marks if mark is not False]
    whole = hasattr(entry, "drafted") or all(found)
    return str(found[0] or "") if found and whole else ""


def citation(entry: object) -> Citation | None:
    """The first citation in an entry."""
    return next((part for _, part in parts(entry) if isinstance(part, Citation)), None)


def wording(entry: Contract) -> str:
    """The words that an entry is known by."""
    match entry:
        case Mistake():
            return entry.belief
        case Situation():
            return entry.situation
        case Question():
            return entry.prompt
        case Relation():
            return text.joined(entry.subject, entry.label, entry.target)
        case Statement() | Suggestion():
            return entry.text
    return ""
