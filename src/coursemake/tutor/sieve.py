"""What a learner gets of a model's text: a few whole sentences that have passed the guard."""

import re
from collections.abc import Callable, Sequence

from coursemake.core import text
from coursemake.core.redaction import redact
from coursemake.lessons import sentences
from coursemake.tutor import listening
from coursemake.tutor.guard.guard import Fault, Guard

MOST_SENTENCES = 3
_ENOUGH = 30
"""Words, after which no further sentence is waited for."""
_LONGEST = 900
"""Characters that are read, thinking aside."""
_UNSAID = re.compile(
    r"<(think|thinking|thought|reasoning)>.*?(?:</\1>|\Z)|</?(?:response|answer)>|<\|[\w|]*>"
    r"|</?[\w|]{0,20}\Z",
    re.DOTALL,
)
"""Thinking, a chat template's marks, and what may yet become one."""
_HEADING = re.compile(r"^ *(?:#+ .*|\*\*[^*\n]*\*\*:?|[-*_]{3,}) *\n", re.MULTILINE)
_MARKS = re.compile(
    r"^ *(?:[-*•>]|\d{1,2}[.)]) +|(?<!\w)(?:\*{1,3}|_)(?=[^\s*_])|(?<=[^\s*_])(?:\*{1,3}|_)(?!\w)"
    r"|[\U0001f300-\U0001faff\u2600-\u27bf\ufe0f\x00-\x08\x0e-\x1f\x7f-\x9f]",
    re.MULTILINE,
)
_OWN_LABEL = re.compile(r"(?:tutor|teacher|assistant|remark|reply|response|you) ?[:：] ?", re.I)
_OTHER_LABEL = re.compile(r"(?:learner|student|user|question|lesson) ?[:：]", re.I)
_VERDICT = re.compile(r"\byou(?:'ve| have)? (?:\w+ )?(?:correctly|rightly|accurately)\b", re.I)
"""The guard lets a step be called right. But no step of an answer has been checked."""
_CLOSERS = "\"'”’»)」）"


def tidied(sentence: str) -> str:
    """A model's sentence as lesson text on one line, without Markdown or the tutor's own label."""
    sentence = re.sub(r"\\[(\[] ?(.+?) ?\\[)\]]", r"$\1$", _HEADING.sub("", redact(sentence)))
    sentence = sentence.replace("$$", "$")
    cut = {
        at for found in _MARKS.finditer(sentences.masked(sentence)) for at in range(*found.span())
    }
    plain = " ".join("".join(c for at, c in enumerate(sentence) if at not in cut).split())
    if label := _OWN_LABEL.match(plain):
        plain = plain[label.end() :]
    # The marks of a reply that is quoted as a whole fall in different sentences.
    if plain.count('"') % 2 or re.fullmatch(r'"[^"]*"', plain):
        plain = plain.strip('"')
    return plain


class Sieve:
    """Takes one reply piece by piece, and calls `emit` with each sentence that is fit to show.

    `said` is what the learner has just read or written. With `may_ask`, one question may end it.
    """

    def __init__(
        self, guard: Guard, emit: Callable[[str], None], said: Sequence[str], *, may_ask: bool,
        misquotes: Callable[[str], bool] = lambda _: False,
    ) -> None:  # fmt: skip
        self._misquotes = misquotes
        self._guard, self._emit, self._said, self._may_ask = guard, emit, said, may_ask
        self._raw, self._read, self._full = "", 0, False
        self.shown = ""
        self.count = 0
        self.fault: Fault | None = None

    def feed(self, piece: str) -> bool:
        """Whether more is wanted."""
        if piece and not self._full:
            self._raw += piece
            spoken = _UNSAID.sub("", self._raw).lstrip()[:_LONGEST]
            fresh, self._read = spoken[self._read :], max(self._read, len(spoken))
            self._take(self._guard.feed(fresh))
            self._full |= self._read >= _LONGEST
        return not self._full

    def close(self) -> None:
        """The reply has come to its own end, so that its last sentence may be whole."""
        if not self._full:
            self._take(self._guard.close())

    def _take(self, passed: list[str]) -> None:
        for sentence in map(tidied, passed):
            self._full |= bool(_OTHER_LABEL.match(sentence))
            if not self._full and self._is_fit(sentence):
                self._show(sentence)
        if self._guard.stopped and not self._full:
            self.fault, self._full = self._guard.stopped, True

    def _is_fit(self, sentence: str) -> bool:
        is_whole = (
            sentence.rstrip(_CLOSERS).endswith(tuple(sentences.ENDS)) and "```" not in sentence
        )
        if not is_whole or (_asks(sentence) and not self._may_ask) or self._misquotes(sentence):
            return False
        words, before = text.words(sentence), (*self._said, self.shown)
        is_copied = any(f" {' '.join(words)} " in f" {' '.join(text.words(b))} " for b in before)
        return bool(words) and not is_copied and not listening.echoes(sentence, before)

    def _show(self, sentence: str) -> None:
        gap = " " if self.shown and not self.shown.endswith(tuple("。！？")) else ""
        whole = self.shown + gap + sentence
        self.fault = self._guard.fault(whole)  # Tidying and dropping have made another text.
        if _VERDICT.search(sentence) and not _asks(sentence):
            self.fault = self.fault or "praise"
        if not self.fault:
            self.shown, self.count = whole, self.count + 1
            self._emit(sentence)
        is_enough = self.count >= MOST_SENTENCES or sentences.length(whole) >= _ENOUGH
        self._full = bool(self.fault) or is_enough or _asks(sentence)


def _asks(sentence: str) -> bool:
    return sentence.rstrip(_CLOSERS).endswith(tuple("?？؟"))
