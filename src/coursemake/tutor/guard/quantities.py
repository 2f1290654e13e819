"""Tells a numeric key from the same number in another role."""

import re
from functools import cached_property

from coursemake.core import text
from coursemake.lessons import sentences
from coursemake.lessons.grading import units
from coursemake.lessons.grading.numeric_key import NumericKey
from coursemake.lessons.language import language, stem
from coursemake.tutor.guard.cues import announces, cue, only_asks, plain
from coursemake.tutor.guard.mentions import Mention, mentions

_LEADS = r" ?(?:[-+*/÷^x] ?[$£€(]?\W?\d|\+|<operation> \W?\d)"
_FOLLOWS = r"(?:[-+*/÷(]|\bx|<operation>) ?$"
_TO_SOLVE = re.compile(r"(?:\d[a-z]|\b[a-z] ?[-+*/])(?![a-z]{2})[-+*/\d. ()]*= ?$")
_AROUND = 3
"""Words on each side of a number that say what it counts."""


class Quantity:
    """A number that must not be said, except as the prompt or the learner used it."""

    def __init__(self, key: NumericKey, prompt: str, known: str, code: str) -> None:
        self._key = key._replace(notation=None, conversion=False, needs_unit=False, prompt="")
        self._prompt, self._known, self._code = prompt, known, code

    def told(self, sentence: str) -> bool:
        """Whether a sentence gives the number away."""
        found = mentions(self._key, sentence, self._code)
        return any(self._is_amount(one) and self._tells(one, plain(sentence)) for one in found)

    def _is_amount(self, one: Mention) -> bool:
        """The 2 of `2x`, of `step 2` and of `the two points` is none."""
        code = self._code
        if re.match(r"[a-z](?![a-z])", one.after) and not units.is_whole(one.after[0]):
            return False
        if cue("<numbering> ?#?$", code).search(one.before[-20:]):
            return False
        if not one.small_word:
            return True
        following = text.words(re.split(r"[.,;:!?。]", one.after)[0])[:2]
        if cue("<definite> ?$", code).search(one.before[-20:]):
            return False
        is_part = re.search(r"\bthe \S+ $|\d $", one.before)  # As in `the second half`.
        is_share = "/" in one.spelling and following[:1] == ["of"] and not is_part
        is_named = announces(one.before, code, "<answer>|=") and following[:1] != ["of"]
        is_counted = (one.unit and self._key.unit) or self._stems(following) & self._asked
        return bool(not following or is_share or is_named or is_counted)

    def _tells(self, one: Mention, sentence: str) -> bool:
        code = self._code
        given = [other for other in self._given if other.spelling == one.spelling]
        if not given and not self._learners:
            return True
        if self._learners and only_asks(sentence, code):
            return False
        leads = bool(cue(_LEADS, code).match(one.after))
        is_alone = not re.search(r"\w", one.before + one.after)
        if is_alone or (announces(one.before, code) and not leads):
            return True
        if self._is_another(one) or _TO_SOLVE.search(one.before[-30:]):
            return False
        if announces(one.before, code, "[=≈]") and not leads:
            return not any(_close(one) == _close(other) for other in given)
        if leads or cue(_FOLLOWS, code).search(one.before[-20:]):
            return False
        around, beside = self._around(one), set().union(*map(self._around, given))
        asked, theirs = around & (self._asked - beside), around & (beside - self._asked)
        return not given or len(asked) > len(theirs)

    def _is_another(self, one: Mention) -> bool:
        """Whether it measures something other than what is asked for."""
        own = self._key.scale
        if one.unit and own and self._key.unit:
            return one.unit.powers != own.powers
        return one.money and bool(cue("<counting>", self._code).search(self._question))

    @cached_property
    def _given(self) -> list[Mention]:
        return list(mentions(self._key, self._prompt, self._code))

    @cached_property
    def _learners(self) -> bool:
        return any(map(self._is_amount, mentions(self._key, self._known, self._code)))

    @cached_property
    def _question(self) -> str:
        parts = sentences.split(plain(self._prompt), language(self._code))
        return " ".join([part for part in parts if "?" in part] or parts[-1:])

    @cached_property
    def _asked(self) -> set[str]:
        return self._stems(text.words(f"{self._question} {self._key.unit}"))

    def _around(self, one: Mention) -> set[str]:
        before = text.words(re.split(r"[.;!?。](?!\d)", one.before)[-1])
        after = text.words(re.split(r"[.;!?。](?!\d)", one.after)[0])
        return self._stems(before[-_AROUND:] + after[: _AROUND + 1])

    def _stems(self, words: list[str]) -> set[str]:
        stop = language(self._code).stop
        return {stem(word) for word in words if word not in stop and word.isalpha()}


def _close(one: Mention) -> str:
    return one.before.replace(" ", "")[-2:]
