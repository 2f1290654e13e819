"""Text that keeps within its box: it wraps, then shrinks, and only then is cut short."""

import math
import unicodedata
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from markupsafe import escape

from coursemake.publish import wrapping
from coursemake.publish.readable import readable
from coursemake.publish.scenes.shapes import INK, TEXT, Box, Pose, Shape, tag

LEADING = 1.3
SMALL = 16
"""Text goes below this size only to escape being cut short."""
SMALLEST = 11
Anchor = Literal["start", "middle", "end"]
_BOLDER = 1.09
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


class Fitted(NamedTuple):
    """Lines at a size."""

    lines: tuple[str, ...]
    size: float
    whole: bool
    width: float

    @property
    def height(self) -> float:
        """The room that the lines take."""
        return len(self.lines) * self.size * LEADING


@lru_cache(maxsize=4096)
def fit(
    words: str, width: float, height: float, size: float, least: float = 0, bold: bool = False
) -> Fitted:
    """Lesson text at the largest size, from `size` down to `least`, at which all of it fits."""
    plain, weight = readable(words), _BOLDER if bold else 1
    least = min(least or SMALLEST, size, height / LEADING)
    longest = wrapping.widest_word(plain[:2000])
    while True:
        ems, most = width / size / weight, max(1, int(height / size / LEADING + 1e-6))
        lines = wrapping.lines(plain[:2000], ems)
        whole = len(lines) <= most and len(plain) <= 2000
        # A word is kept in one piece if a smaller size allows it.
        parted = ems < longest <= width / max(least, min(SMALL, size)) / weight
        if (whole and not parted) or size <= least:
            break
        size = max(least, size - (2 if size > SMALL + 1 else 1))
    if not whole:
        lines = [*lines[: most - 1], _shortened(" ".join(lines[most - 1 : most + 1]), ems)]
    widest = max(map(wrapping.width, lines)) * size * weight
    return Fitted(tuple(lines), size, whole, widest)


def _shortened(line: str, ems: float) -> str:
    line = line[: int(ems * 5)]
    while line and wrapping.width(line + "…") > ems:
        line = line[:-1]
    return line.rstrip() + "…"


def mono_rows(code: str, ems: float) -> list[str]:
    """A line of code or output, broken wherever it gets this wide."""
    rows, used = [""], 0.0
    for character in code:
        used += mono_width(character)
        if used > ems + 1e-6:
            rows.append("")
            used = mono_width(character)
        rows[-1] += character
    return rows


def mono_width(line: str) -> float:
    """The width of code, in ems."""
    return sum(0.61 if c < "\u0590" or c == "…" else max(wrapping.width(c), 0.61) for c in line)


def line(
    plain: str, size: float, colour: str = INK, anchor: Anchor = "start", style: str = "",
    y: float = 0, inner: str = "", **more: str | float,
) -> str:  # fmt: skip
    """One line, whose middle is at the height `y`. `style` may hold `bold` and `mono`.

    The page narrows a line that the reader's font makes wider than `data-room`.
    """
    ems = mono_width(plain) if "mono" in style else wrapping.width(plain)
    room = ems * size * (_BOLDER if style == "bold" else 1)
    if any(unicodedata.bidirectional(c) in ("R", "AL") for c in plain) and "mono" not in style:
        plain = f"\u2068{plain}\u2069"
    return tag(
        "text", inner or str(escape(plain)), y=y + 0.35 * size, font_size=size, fill=colour,
        text_anchor=anchor.replace("start", ""), class_=style, data_room=math.ceil(room), **more,
    )  # fmt: skip


def text(
    words: str, box: Box, size: float, colour: str = INK, anchor: Anchor = "start", *,
    bold: bool = False, least: float = 0, top: bool = False, key: str = "", name: str = "",
) -> Shape:  # fmt: skip
    """Lesson text within a box, in the middle of its height. With a key, it can move."""
    fitted = fit(words, box.width, box.height, size, least, bold)
    step = fitted.size * LEADING
    rows = "".join(
        line(row, fitted.size, colour, anchor, "bold" * bold, (index + 0.5) * step)
        for index, row in enumerate(fitted.lines)
        if row
    )
    hint = "" if fitted.whole else tag("title", str(escape(readable(words)[:2000])))
    svg = tag("g", hint + rows, data_name=name) if hint or name else rows
    x = {"start": box.x, "middle": box.centre[0], "end": box.right}[anchor]
    y = box.y if top else box.centre[1] - fitted.height / 2
    return Shape(svg, TEXT, Pose(x, y), key or f"{x},{y}")


def common_size(
    texts: Sequence[str], width: float, height: float, size: float, bold: bool = False
) -> float:
    """One size for several labels of a kind."""
    return min((fit(one, width, height, size, 0, bold).size for one in texts), default=size)


def figure(value: float, digits: int = 4) -> str:
    """A number to so many figures. A whole number below a billion is given whole."""
    written = f"{value + 0:.{digits}g}"
    if 10**digits - 0.5 <= abs(value) < 1e9:
        written = f"{value:.0f}"
    mantissa, _, power = written.partition("e")
    if power:
        mantissa = f"{mantissa}×10".removeprefix("1×") + str(int(power)).translate(_RAISED)
    elif abs(value) >= 1e4:
        whole, point, rest = written.partition(".")
        mantissa = f"{int(whole):,}".replace(",", "\u00a0") + point + rest
    return mantissa.replace("-", "−")


def about(value: float, digits: int = 4) -> str:
    """A number, after `≈` if it is rounded."""
    written = figure(value, digits)
    rounded = round(value) if 10**digits <= abs(value) < 1e9 else float(f"{value:.{digits}g}")
    exact = math.isclose(rounded, value, rel_tol=1e-9)
    return written if exact else f"≈\u00a0{written}"


def place(value: float) -> str:
    """A place on an axis: as it was typed if it is short or a simple multiple of π."""
    turns = Fraction(value / math.pi).limit_denominator(12)
    if 0 < abs(turns) < 100 and math.isclose(turns * math.pi, value, rel_tol=1e-11):
        times = {1: "", -1: "−"}.get(turns.numerator, figure(turns.numerator))
        return f"{times}π" + f"/{turns.denominator}" * (turns.denominator > 1)
    return about(value) if "≈" in about(value, 7) else figure(value, 7)


def percent(share: float) -> str:
    """A probability. One short of certainty is never given as 100%."""
    digits = next((d for d in range(3, 10) if figure(100 * share, d) != "100"), 3)
    return f"{about(100 * share, digits)}%"


def equation(left: str, right: str) -> str:
    """`x = 2`, or `x ≈ 1.414`."""
    return f"{left} {right}" if right.startswith("≈") else f"{left} = {right}"
