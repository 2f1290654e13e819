"""Watches for the right option of a choice: said, pointed at, or left as the only one."""

import re
from collections.abc import Callable
from string import ascii_uppercase

from coursemake.lessons.grading.key import Gradable
from coursemake.tutor.guard.cues import clauses, cue, is_question, only_asks, plain
from coursemake.tutor.guard.labels import lettered, placed
from coursemake.tutor.guard.numerals import SPELT, in_digits
from coursemake.tutor.guard.paraphrases import Gist, telling
from coursemake.tutor.guard.secret import Finding, Secret

Maker = Callable[[str, str], list[Secret]]
"""The secrets of a short answer, given a prompt whose words are no leak."""
_SHORT = 3
"""Telling words."""
_MOST = 1 / 3
"""The share of a long option's own words that gives it away."""


class Options:
    """A reply may ask about all the options, and rule out some, but never all the wrong ones."""

    def __init__(self, item: Gradable, secrets: Maker, known: str, code: str) -> None:
        self._code, texts = code, [option.text for option in item.options]
        self._right = next(at for at, option in enumerate(item.options) if option.correct)
        self._wrong = set(range(len(texts))) - {self._right}
        self._told = secrets(texts[self._right], item.prompt)
        self._names = [secrets(one, "") for one in texts]
        self._gists = [
            Gist(one, (item.prompt, *texts[:at], *texts[at + 1 :]), code)
            for at, one in enumerate(texts)
        ]
        claim, *reason = re.split("[,;，]", texts[self._right])
        rivals = (item.prompt, *(texts[at] for at in self._wrong))
        self._claim = Gist(claim if reason else "", rivals, code)
        self._subject = Gist(item.prompt, (), code)
        self._is_long = [len(telling(one, code)) > _SHORT for one in texts]
        self._is_prose = [not re.search(r"[\d$`]", one) for one in texts]
        self._quotes = [
            (at, re.compile(re.escape(plain(one).rstrip(".")), re.IGNORECASE))
            for at, one in sorted(enumerate(texts), key=lambda pair: -len(pair[1]))
            if len(plain(one).split()) > _SHORT
        ]
        self._taken = set(re.findall(r"\b[B-Z]\b", " ".join((item.prompt, *texts))))
        self._numbered = not any(re.fullmatch(r"\d", plain(one)) for one in texts)
        latest = known.strip().rpartition("\n")[2]
        self._learners = self._named(latest) | self._pointed(f"answer: {plain(latest)}.")
        self._out: set[int] = set()

    def __call__(self, sentence: str) -> Finding:
        said = plain(sentence)
        if self._right in self._learners and only_asks(said, self._code):
            return None
        excluded, favoured = self._judged(self._lettered(said))
        self._out |= excluded
        if self._out | self._learners >= self._wrong and self._out - self._learners - {self._right}:
            return "leak"
        named = self._named(sentence) | self._pointed(self._lettered(said))
        is_told = self._right in self._pointed(said) or self._says(sentence)
        is_even = named >= self._wrong or (is_question(said) and len(named) > 1 and not excluded)
        if is_told and (favoured == {self._right} or not is_even):
            return "leak"
        return "part" if self._out - self._learners else None

    def _lettered(self, said: str) -> str:
        """A text with letters for the long options that it quotes, whose words are no cues."""
        for at, quoted in self._quotes:
            said = quoted.sub(f"option {ascii_uppercase[at]} ", said)
        return said

    def _judged(self, said: str) -> tuple[set[int], set[int]]:
        """The options that a sentence rules out, and those that it calls right."""
        excluded: set[int] = set()
        favoured: set[int] = set()
        listing = re.sub(
            r",(?= (?:\S+ ){0,2}?\S+(?:,| and | or | nor )| (?:and|or|nor) )", "", said
        )
        for clause in clauses(listing, self._code):
            named = self._named(clause) | self._pointed(clause)
            if cue("<excluding>", self._code).search(clause) and not is_question(clause):
                excluded |= named
            elif len(named) == 1 and cue("<choosing>|<answer>", self._code).search(clause):
                favoured |= named
        return excluded, favoured

    def _says(self, sentence: str) -> bool:
        """Of `It falls, as it is rarer`, the claim is enough if it is made of the subject."""
        claims = self._claim.is_said(self._claim.found(sentence), 1, 1)
        if claims and not is_question(plain(sentence)) and self._subject.found(sentence):
            return True
        return self._rewords(self._right, sentence) or any(s.told(sentence) for s in self._told)

    def _named(self, passage: str) -> set[int]:
        return {
            at
            for at, names in enumerate(self._names)
            if self._rewords(at, passage) or any(name.told(passage) for name in names)
        }

    def _rewords(self, at: int, passage: str) -> bool:
        """Whether a text has enough of the words that set an option apart."""
        gist = self._gists[at]
        if not self._is_long[at] and not (self._is_prose[at] and len(gist.words) > 1):
            return False
        return gist.is_said(gist.found(passage), _MOST if self._is_long[at] else 1, 2)

    def _pointed(self, said: str) -> set[int]:
        """The options that a plain text names by letter, number or place."""
        code, count = self._code, len(self._names)
        found = set(lettered(said, count, self._taken, code))
        numbered = r"(?:<option> ?#?|#)(\d)\b(?![.,/]\d)"
        if self._numbered:
            numbered += r"|<answer> ?(\d)(?= ?[.!]?$)"
        for one in cue(numbered, code).finditer(in_digits(said, code).replace(SPELT, "")):
            found.add(int(one[1] or one[2]) - 1)
        found |= placed(said, count, code)
        return {at for at in found if 0 <= at < count}
