"""Lesson text: the one string format of claims, prompts, options and cards.

It is plain text in which only four things are marked: `code`, $maths$, $$display maths$$ and
fenced code blocks. A blank line parts paragraphs. Nothing is escaped, except a dollar sign that
would otherwise open a formula.
"""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal, NamedTuple

UNSPACED = "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff"
"""The scripts that put no space between words, as a regular expression's range."""

_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_WORD = re.compile(rf"[{UNSPACED}]|(?:[^\W_{UNSPACED}]|[{_MARKS}])+")
_PIECE = re.compile(
    r"^(?P<fence>`{3,})(?P<language>[\w+#-]*)\n(?P<block>.*?)\n(?P=fence)$"
    r"|(?<!`)(?P<ticks>`{1,8})(?!`)(?P<code>[^\n]{1,2000}?)(?<!`)(?P=ticks)(?!`)"
    r"|(?<!\\)\$\$(?P<display>(?:[^$]|\$(?!\$)){1,8000}?)\$\$"
    r"|(?<!\\)\$(?P<math>(?![\s$])(?:[^$\\\n`]|\\.){1,2000}?(?<!\s))\$(?!\d)",
    re.DOTALL | re.MULTILINE,
)
_TYPOGRAPHY = str.maketrans("‘’“”–—−\u00a0", "''\"\"--- ", "\u00ad\u200b")


class Piece(NamedTuple):
    """A stretch of lesson text, without its delimiters."""

    kind: Literal["text", "code", "math", "display", "block"]
    text: str
    start: int
    end: int
    language: str = ""


def pieces(text: str) -> list[Piece]:
    """Split lesson text into prose, code and maths."""
    found: list[Piece] = []
    done = 0
    for match in _PIECE.finditer(text) if "`" in text or "$" in text else ():
        if match.start() > done:
            found.append(_prose(text, done, match.start()))
        for kind in ("block", "code", "display", "math"):
            if match[kind] is not None:
                body = match[kind] if kind == "block" else match[kind].strip()
                found.append(Piece(kind, body, *match.span(), match["language"] or ""))
        done = match.end()
    if done < len(text):
        found.append(_prose(text, done, len(text)))
    return found


def _prose(text: str, start: int, end: int) -> Piece:
    return Piece("text", text[start:end].replace("\\$", "$"), start, end)


def paragraphs(text: str) -> list[str]:
    """Lesson text parted at its blank lines, except those in a code block."""
    found = [""]
    for piece in pieces(text):
        raw = text[piece.start : piece.end]
        first, *others = raw.split("\n\n") if piece.kind == "text" else [raw]
        found[-1] += first
        found += others
    return list(filter(None, found))


def prose(text: str) -> str:
    """Literal text as lesson text."""
    return text.replace("$", "\\$") if any(p.kind != "text" for p in pieces(text)) else text


def code(text: str) -> str:
    """Inline code as lesson text."""
    ticks = "`" * (max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def fenced(text: str, language: str = "") -> str:
    """A code block as lesson text."""
    fence = "`" * max(3, max(map(len, re.findall("`+", text)), default=0) + 1)
    return f"{fence}{language}\n{text}\n{fence}"


def output(text: str) -> str:
    """A program's output as lesson text."""
    return fenced(text) if "\n" in text or not text else code(text)


def trimmed(output: str) -> str:
    """A program's output without the white space that nobody sees."""
    return "\n".join(line.rstrip() for line in output.split("\n")).strip("\n")


def counted(number: int, noun: str) -> str:
    """`1 claim`, or `2 claims`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def few(names: Sequence[str], most: int = 3) -> str:
    """The first of some names, as in `a, b, c and 2 more`."""
    more = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more


def encodable(text: str) -> str:
    """Text with `?` for each lone surrogate, which can be neither printed nor stored."""
    return text.encode(errors="replace").decode()


def unaccented(text: str) -> str:
    """Text in lower case and without accents, for comparing names."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    return "".join(one for one in letters if not unicodedata.combining(one))


def bare(text: str) -> str:
    """Lesson text without its delimiters, on one line."""
    return " ".join("".join(piece.text for piece in pieces(text)).split())


def level(text: str) -> str:
    """Text with delimiters, spacing and typography evened out, for comparing."""
    return " ".join(unicodedata.normalize("NFC", bare(text)).translate(_TYPOGRAPHY).split())


def words(text: str) -> list[str]:
    """Lower-case words. In a script without spaces each character counts as one."""
    return _WORD.findall(text.casefold())


def shorten(text: str, width: int) -> str:
    """Cut lesson text at a word, never inside code or maths."""
    text = " ".join(text.split())
    if len(text) <= width:
        return text
    cut = text.rfind(" ", width // 2, width)
    cut = width - 1 if cut < 0 else cut
    for piece in pieces(text):
        if piece.kind != "text" and piece.start < cut < piece.end:
            cut = piece.start or piece.end
    return text[:cut].rstrip(" ,;:") + "…"


def joined(*parts: str) -> str:
    """Parts of a sentence, with spaces between them unless their script has none."""
    return re.sub(f"(?<=[{UNSPACED}]) (?=[{UNSPACED}])", "", " ".join(parts))


def primary(language: str) -> str:
    """`pt` for `pt-BR`."""
    return re.split("[-_]", language.lower())[0]
