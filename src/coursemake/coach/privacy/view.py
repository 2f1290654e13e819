"""A text as it reads: without escapes, invisible characters, curly quotes and full-width forms."""

import html
import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple
from urllib.parse import unquote

_ODD = re.compile(
    r"""\\(?:u00[2-7][0-9a-fA-F] | [nrt](?![a-z]{1,12}\b(?!\ ?[:=])) | \\{0,3}[!-/:-@\[\]^_`{-~])
    | %(?:25)?(?:2[3-7bBeEfF] | 3[aAdDfF] | 40) | &(?:\#\d{2,3} | \#x\w\w | amp | quot | commat);
    | [^ -~\n]""",
    re.VERBOSE | re.ASCII,
)
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1b\x7f\u034f\u115f\u1160\u3164\ufe00-\ufe0f\uffa0]")


class Span(NamedTuple):
    """A stretch of a text that is to go, and what stands in its place."""

    start: int
    end: int
    mark: str


class View(NamedTuple):
    """The plain reading of a text, and where each of its characters came from."""

    text: str
    starts: Sequence[int]
    ends: Sequence[int]

    def back(self, span: Span) -> Span:
        """The same stretch, in the text as it was written."""
        return Span(self.starts[span.start], self.ends[span.end - 1], span.mark)


def view(text: str) -> View:
    """Secrets are looked for here and cut from the text itself, so the rest keeps its form."""
    pieces, starts, ends, done = list[str](), list[int](), list[int](), 0
    for found in _ODD.finditer(text):
        if (plain := _plain(found[0])) != found[0]:
            start, end = found.span()
            pieces += (text[done:start], plain)
            starts += (*range(done, start), *[start] * len(plain))
            ends += (*range(done + 1, start + 1), *[end] * len(plain))
            done = end
    starts += range(done, len(text))
    ends += range(done + 1, len(text) + 1)
    return View("".join((*pieces, text[done:])), starts, ends)


def _plain(odd: str) -> str:
    if odd in "“”‘’":
        return '"' if odd in "“”" else "'"
    if not odd[1:]:
        if unicodedata.category(odd) == "Cf" or _UNSEEN.match(odd):
            return ""
        plain = " " if odd.isspace() else unicodedata.normalize("NFKC", odd)
        return plain if plain.isascii() and len(plain) == 1 and odd not in "，；" else odd
    if odd[0] == "\\":
        return chr(int(odd[2:], 16)) if odd[1] == "u" else "\n" if odd[1] in "nrt" else odd[-1]
    return unquote(f"%{odd[-2:]}") if odd[0] == "%" else html.unescape(odd)
