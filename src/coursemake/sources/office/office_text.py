"""Text that is marked only by its looks, as on a slide or a page, and the spans that it means."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal, NamedTuple, TypeVar

from coursemake.core.text import words
from coursemake.sources.document import Span

Marker = Literal["", "1", "a"]
Value = TypeVar("Value", bound=Hashable)


class _Look(NamedTuple):
    kind: str
    style: str
    href: str


_PLAIN = _Look("text", "", "")


@dataclass(frozen=True, slots=True)
class Run:
    """Text in one font."""

    text: str
    size: float = 0
    bold: bool = False
    italic: bool = False
    mono: bool = False
    colour: str = ""
    """Nothing for black, white and grey."""
    effect: Literal["", "sub", "sup", "struck"] = ""
    href: str = ""
    math: bool = False
    """Whether the text is LaTeX."""


@dataclass(frozen=True, slots=True)
class Paragraph:
    """A paragraph, a list's item or a line of code."""

    runs: tuple[Run, ...]
    indent: float = 0
    """Its depth. Only the order of depths matters."""
    marker: Marker | None = None
    """How it is counted, if the format says that it is an item. A typed marker is in the runs."""

    @property
    def text(self) -> str:
        """The characters as they stand."""
        return "".join(run.text for run in self.runs)

    @property
    def mono(self) -> bool:
        """Whether it is set in a fixed-width font, but for a stray character or a comment."""
        code = self.text.partition("#")[0].strip() or self.text
        plain = "".join(run.text for run in self.runs if not run.mono)
        first = next((run for run in self.runs if run.text.strip()), Run(""))
        stray = sum(map(str.isalpha, plain)) - sum(map(str.isalpha, self.text.partition("#")[2]))
        return first.mono and stray <= len(code) // 20

    def without(self, count: int) -> "Paragraph":
        """The paragraph less its first characters."""
        runs = []
        for run in self.runs:
            if len(run.text) > count:
                runs.append(replace(run, text=run.text[count:]))
            count = max(0, count - len(run.text))
        return replace(self, runs=tuple(runs))


def usual(values: Iterable[tuple[Value, str]], default: Value) -> Value:
    """The value that goes with the most text."""
    counts: Counter[Value] = Counter()
    for value, text in values:
        counts[value] += len(text.strip())
    return max(counts, key=counts.__getitem__, default=default)


def size(runs: Iterable[Run]) -> float:
    """The font size of most of the text."""
    return usual(((run.size, run.text) for run in runs), 0.0)


def hue(red: float, green: float, blue: float) -> str:
    """A colour as `Run.colour`, from parts between 0 and 1. Close shades get one name."""
    if max(red, green, blue) - min(red, green, blue) < 0.2:
        return ""
    return "".join(str(round(part * 3)) for part in (red, green, blue))


def spans(runs: Sequence[Run]) -> tuple[Span, ...]:
    """Runs as spans. A few words in another colour than their sentence count as strong."""
    pieces = [
        (_look(run) if piece.strip() else _PLAIN, piece if piece.strip() else " ")
        for run in _stressed(runs)
        for piece in ([run.text] if run.math else re.findall(r"\s+|\S+", run.text))
    ]
    solid = [list(word) for space, word in groupby(pieces, lambda p: p[1] == " ") if not space]
    spaced: list[tuple[_Look, str]] = []
    for word in solid:
        if spaced:  # A space is styled only between two words of one style.
            spaced.append((word[0][0] if spaced[-1][0] == word[0][0] else _PLAIN, " "))
        spaced += word
    return tuple(
        Span(text="".join(text for _, text in group), **look._asdict())
        for look, group in groupby(spaced, lambda piece: piece[0])
    )


def _stressed(runs: Sequence[Run]) -> list[Run]:
    coloured = [(run.colour, run.text) for run in runs if not run.href and run.text.strip()]
    has_plain = any(not colour and words(text) for colour, text in coloured)
    ground = "" if has_plain else usual(coloured, "")
    result: list[Run] = []
    for colour, group in groupby(runs, lambda run: run.colour):
        stretch = list(group)
        stands_out = colour != ground and 0 < len(words("".join(r.text for r in stretch))) <= 6
        result += (replace(r, bold=True) if stands_out and not r.href else r for r in stretch)
    return result


def _look(run: Run) -> _Look:
    if run.math or run.mono:
        return _Look("math" if run.math else "code", "", run.href)
    if run.effect or run.bold:
        return _Look("text", run.effect or "strong", run.href)
    return _Look("text", "emphasis" if run.italic else "", run.href)
