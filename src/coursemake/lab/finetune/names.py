"""Takes learners' names out of their messages, and spares the words that only look like one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

from coursemake.core import redaction, text
from coursemake.core.text import unaccented
from coursemake.lab.finetune.wording import LETTER, cue
from coursemake.tutor.catalogue import Material
from coursemake.tutor.record import Learner

NAME = "[name]"
_WORD = re.compile(rf"(?:{LETTER}[\u0300-\u036f\u0900-\u0dff]*)+")
_UNSPACED = re.compile(f"[{text.UNSPACED}]{{2,}}")
_FOLLOWING = re.compile(rf"[ :]{{0,3}}({_WORD.pattern}|[{text.UNSPACED}]{{2,3}})")
_NEXT = re.compile(rf"[ '’-]({_WORD.pattern})")
_RUN = re.compile(rf"{re.escape(NAME)}(?:(?:[ _.'’-]|, | \w\.? )?{re.escape(NAME)})+")
_LONGEST_NAME = 4
"""The most words that are taken for a name after `my name is`."""
_folded = cache(unaccented)


def _parts(said: str) -> tuple[str, ...]:
    return tuple(map(_folded, _WORD.findall(said)))


class Names:
    """The names of a record, beside the words of its course."""

    def __init__(self, learners: Iterable[Learner], materials: Iterable[Material]) -> None:
        self._ids: set[str] = set()
        self._parts: set[str] = set()
        self._unspaced: set[str] = set()
        self._whole: dict[str, set[tuple[str, ...]]] = {}
        """Names of several words in both orders, by their first word."""
        for learner in learners:
            self._learn(learner)
        self._common: set[str] = set()
        self._proper: dict[str, set[str]] = {}
        for material in materials:
            items = (f"{one.prompt}\n{one.key}" for one in material.items.values())
            written = "\n".join((material.written, *items))
            self._common.update(_folded(one) for one in _WORD.findall(written) if one.islower())
            self._common.update(map(_folded, material.language.stop))
            inner = re.findall(rf"(?<=[\w,] ){_WORD.pattern}", written)
            named = (*inner, *_WORD.findall(material.title))
            self._proper[material.id] = {_folded(one) for one in named if not one.islower()}
        self.is_private = cache(self._is_private)

    def _learn(self, learner: Learner) -> None:
        parts = _parts(learner.name)
        self._ids.add(learner.id)
        self._parts.update(one for one in (*parts, "".join(parts)) if len(one) > 1)
        long = tuple(one for one in parts if len(one) > 1)
        for order in (parts, long, long[1:] + long[:1], long[:1] + long[-1:]):
            if len(long) > 1:
                self._whole.setdefault(order[0], set()).add(order)
        for name in _UNSPACED.findall(f"{learner.name} {learner.name.replace(' ', '')}"):
            self._unspaced.update((name, name[-2:]) if len(name) == 3 else (name,))

    def _whole_names(self, words: Sequence[re.Match[str]]) -> Iterator[range]:
        """The places among some words at which a name of several words stands."""
        folded = tuple(_folded(one[0]) for one in words)
        for at, first in enumerate(folded):
            for name in self._whole.get(first, ()):
                if folded[at : at + len(name)] == name:
                    yield range(at, at + len(name))

    def _is_private(self, said: str) -> bool:
        """Whether lesson text holds something personal. Changed, it would not be verified."""
        words = list(_WORD.finditer(said))
        named = any(not words[one[0]][0].islower() for one in self._whole_names(words))
        named = named or any(len(name) > 2 and name in said for name in self._unspaced)
        return named or redaction.impersonal(said) != said

    def hider(self, taught: Iterable[Material], messages: Iterable[str]) -> Callable[[str], str]:
        """What redacts the messages of one conversation, on these topics."""
        proper = set[str]().union(*(self._proper[one.id] for one in taught))
        given = {w for one in messages for _, w in self._introduced(one, proper)}
        parts = self._parts | {_folded(one) for one in given if len(one) > 1}
        unspaced = sorted({*self._unspaced, *filter(_UNSPACED.match, given)})

        def hide(message: str) -> str:
            said = re.sub("[0-9a-f]{16}", self._id, redaction.typed(message))
            for name in sorted(unspaced, key=len, reverse=True):
                said = said.replace(name, NAME)
            words = list(_WORD.finditer(said))
            starts = {words[at].start() for one in self._whole_names(words) for at in one}
            starts.update(start for start, _ in self._introduced(said, proper))
            hidden = _WORD.sub(
                lambda word: (
                    NAME
                    if word.start() in starts or self._is_name(word, parts, proper)
                    else word[0]
                ),
                said,
            )
            # A tokenizer would take `<|im_start|>` for the start of a turn.
            return _RUN.sub(NAME, hidden).replace("<|", "< |")

        return hide

    def _id(self, found: re.Match[str]) -> str:
        return redaction.HIDDEN if found[0] in self._ids else found[0]

    def _is_name(self, word: re.Match[str], parts: set[str], proper: set[str]) -> bool:
        folded = _folded(word[0])
        if folded not in parts:
            return False
        before, after = word.string[: word.start()], word.string[word.end() :]
        if before.endswith("\\") or after.startswith("(") or f"[{word[0]}]" in redaction.MARKS:
            return False
        if folded not in self._common and len(folded) > 2:
            return folded not in proper
        if not word[0].istitle() or folded in proper:
            return False
        opens = not re.search(r"[\w,] +$", before[-20:])
        asks = cue("subject").match(after, 1) or re.match(r" [^.!\n]*\?", after)
        return not (opens and asks)

    def _introduced(self, said: str, proper: set[str]) -> Iterator[tuple[int, str]]:
        """The words after `my name is`, and those after `I am` that are written as names."""
        for name in ("named", "perhaps_named"):
            for found in cue(name).finditer(said):
                word = _FOLLOWING.match(said, found.end())
                if not word or (name != "named" and not self._may_name(word[1], proper)):
                    continue
                is_cased = word[1].istitle()
                for _ in range(_LONGEST_NAME):
                    yield word.start(1), word[1]
                    word = _NEXT.match(said, word.end())
                    if not word or not self._goes_on(word[1], is_cased=is_cased):
                        break

    def _may_name(self, word: str, proper: set[str]) -> bool:
        folded = _folded(word)
        is_new = folded not in self._common and folded not in proper
        return word.istitle() and len(word) > 1 and (is_new or folded in self._parts)

    def _goes_on(self, word: str, *, is_cased: bool) -> bool:
        if is_cased:
            return word.istitle() and word != "I"
        return _folded(word) not in self._common
