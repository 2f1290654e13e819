"""What can be told of a model's words without a judge."""

import re
from collections.abc import Iterator, Sequence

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
_CONDITION = r"(?<!even )(?<!as )<supposing>(?P<if>[^,;.]+)"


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


def against_case(situation: str, key: str, passage: str, language: Language) -> Iterator[str]:
    """Why a problem is only recall, or needs no knowledge at all."""
    case, answer, known = map(language.content, (situation, key, passage))
    if is_question(situation):
        yield "the situation asks a question; only describe the case"
    if len(case - known) < 2:
        yield "the situation only repeats the notes; invent a new, concrete case"
    if not answer & (case - known):
        yield "the true sentence only recalls the notes; it must name the invented person or thing"
    if not (answer - case) & known:
        yield "the true sentence must add an idea of the passage that the situation does not give"


def unmet(rule: str, problem: str, language: Language) -> str:
    """Why a rule does not apply to a problem. A judge overlooks a condition that is left out."""
    told = language.content(problem)
    conditions = [one["if"] for one in language.cue(_CONDITION).finditer(rule)]
    wanted = map(language.content, conditions)
    if not conditions or any(2 * len(words & told) >= len(words) for words in wanted):
        return ""
    return f"the rule holds only if “{conditions[0].strip()}”; the situation must say so"


def is_hint(hint: str, shown: str, key: str, wrong: Sequence[str], language: Language) -> bool:
    """Whether it is one question that brings no number or name of its own, and not the key."""
    asks_only = re.fullmatch(r"[^.!?。？！]+[?？]", masked(hint))
    telling = language.content(key) - language.content(" ".join(wrong))
    leaks = 2 * len(telling & language.content(hint)) > len(telling)
    return bool(asks_only) and not (
        leaks or unfit(hint, language) or mismatch(hint, shown, language)
    )
