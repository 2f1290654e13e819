"""Cuts streamed text into sentences, at the same places however it is chunked."""

import re

from coursemake.lessons import sentences
from coursemake.lessons.language import language
from coursemake.tutor.guard.numerals import SPELT, in_digits

# A cut waits for the whole of the next word, which may carry a number or a formula on.
_CUT = re.compile(
    r"(?:(?<!\.)[.!?؟।][\"'”’»)*_]{0,3}\s{1,40}|(?<=\S)[ \t]{0,4}\n\s{0,8}\n)"
    r"(?=(\S{1,40})\s|(\S{41}))"
    r"|[。！？][”」）]?(?=[^”」）。！？])"
)
_DELIMITER = re.compile(r"\\\$|```|`|\$\$|\$|\\[(\[)\]]|\n")
_CLOSERS = {"\\(": "\\)", "\\[": "\\]"}
_NUMBER = rf"[\d{SPELT}]"
_LOOK_BACK = 200


class Cutter:
    """The pieces that it gives keep their white space, and join to the text that it was given."""

    def __init__(self, code: str) -> None:
        self._code, self._pending, self._passed = code, "", 0

    def feed(self, chunk: str) -> list[str]:
        """The sentences that are now complete."""
        self._pending += chunk
        done = []
        while found := _CUT.search(self._pending, self._passed):
            head, self._passed = self._pending[: found.end()], found.end()
            if self._ends(head, found[1] or found[2] or ""):
                done.append(head)
                self._pending, self._passed = self._pending[found.end() :], 0
        self._passed = max(self._passed, len(self._pending) - _LOOK_BACK)
        return done

    def close(self) -> list[str]:
        """What is left."""
        rest, self._pending, self._passed = self._pending, "", 0
        return [rest] if rest else []

    def _ends(self, head: str, following: str) -> bool:
        tail = head[-_LOOK_BACK:]
        if _is_open(head) or re.search(r"[-+*/^=:：]$", tail.rstrip().rstrip("*")):
            return False
        if not following:
            return True
        if re.fullmatch(r"[-+*/^=].*", following) and "\n" not in tail[len(tail.rstrip()) :]:
            return following.startswith("*") and len(following) > 1
        last = re.search(r"(\w*)\.?\s*$", tail[-40:])
        if last and _runs_on(last[1], following, self._code):
            return False
        if re.search(r"(?:^|\n)\s*\d{1,2}\.\s+$", tail):  # The number of a list's entry.
            return False
        if tail.rstrip(" ").endswith("\n") or re.search(r"[!?]|\b[A-Za-z]\. $", tail[-4:]):
            return not following[0].islower() or "\n" in tail[-2:]
        return sentences.split(f"{tail}{following}", language(self._code))[-1:] == [following]


def _runs_on(last: str, following: str, code: str) -> bool:
    """Whether two words may be parts of one number."""
    left, right = (in_digits(word, code) for word in (last, following.lstrip("-")))
    return bool(re.match(_NUMBER, left) and re.match(_NUMBER, right))


def _is_open(text: str) -> bool:
    """Whether a text ends inside code or maths. A dollar before a digit is taken for money."""
    closer = ""
    for found in _DELIMITER.finditer(text):
        mark = found[0]
        if closer:
            closer = "" if mark == closer or (mark == "\n" and closer in "$`") else closer
        elif mark == "$":
            closer = mark if re.match(r"[A-Za-z\\(-]", text[found.end() :][:1]) else ""
        elif mark in ("```", "`", "$$", *_CLOSERS):
            closer = _CLOSERS.get(mark, mark)
    return bool(closer)
