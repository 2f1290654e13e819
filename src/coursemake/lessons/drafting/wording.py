"""What can be told of a model's words without a judge."""

import re
from collections.abc import Sequence

from coursemake.lessons.entailment.addressed import addressed
from coursemake.lessons.entailment.plain import mismatch
from coursemake.lessons.language import Language
from coursemake.lessons.sentences import length, masked

MOST_WORDS = 70
MOST_CHARACTERS = 700
_FOREIGN = re.compile(r"://|\bwww\.|\w@\w+\.\w|</?[a-zA-Z][^<>]*>|\]\(|\{\{|___|[\x00-\x1f\x7f]")
_OF_PASSAGE = re.compile(
    r"\b(?:the|this) (?:passage|text|excerpt)\b(?! (?:of|file|editor))|\bs\d+\b", re.IGNORECASE
)


def unfit(words: str, language: Language) -> str:
    """Why these words can't be shown to a learner, whatever they assert."""
    if length(words) > MOST_WORDS or len(words) > MOST_CHARACTERS:
        return f"“{words[:60]}…” is too long"
    if _FOREIGN.search(masked(words)) or "://" in words or "```" in words:
        return f"“{words}” holds a link, markup or a blank"
    if _OF_PASSAGE.search(masked(words)):
        return f"“{words}” speaks of the passage, which learners don't see"
    return f"“{words}” is an instruction" if addressed(words, language) else ""


def is_question(words: str) -> bool:
    """Whether a text asks something."""
    return bool(re.search("[?？]", masked(words)))


def is_hint(hint: str, shown: str, key: str, wrong: Sequence[str], language: Language) -> bool:
    """Whether it is one question that brings no number or name of its own, and not the key."""
    asks_only = re.fullmatch(r"[^.!?。？！]+[?？]", masked(hint))
    telling = language.content(key) - language.content(" ".join(wrong))
    leaks = 2 * len(telling & language.content(hint)) > len(telling)
    return bool(asks_only) and not (
        leaks or unfit(hint, language) or mismatch(hint, shown, language)
    )
