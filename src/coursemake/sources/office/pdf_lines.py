"""A page's glyphs as lines of text.

Glyphs are taken in the order drawn, which keeps the lines of two columns apart, and keeps
subscripts and the spacing of code, both of which pdfminer's own layout analysis loses.
"""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Literal

from coursemake.core.text import UNSPACED
from coursemake.sources.office.office_blocks import BULLETS
from coursemake.sources.office.office_layout import Rect
from coursemake.sources.office.office_text import Paragraph, Run, usual
from coursemake.sources.office.pdf_pages import UNKNOWN, Glyph, Page

CJK = re.compile(f"[{UNSPACED}\u3000-\u303f\uff00-\uffef]")
_LEAD = re.compile(rf"[{BULLETS}{UNKNOWN}–*-]|\(?\w{{1,2}}[.)]|\d{{1,2}}(?:\.\d{{1,2}})*")
_ACCENTS = dict(zip("´`¨ˆ˜ˇ", "\u0301\u0300\u0308\u0302\u0303\u030c", strict=True))
_NEARBY = 50


@dataclass(frozen=True)
class Line:
    """Text on one baseline, up to a wide gap or a table's rule."""

    runs: tuple[Run, ...]
    left: float
    right: float
    baseline: float
    size: float
    first_word: float
    """The first word's width."""
    maths: bool
    """Whether any of it is in a mathematical font."""

    @cached_property
    def text(self) -> str:
        """The characters, without outer spaces."""
        return Paragraph(self.runs).text.strip()

    @cached_property
    def mono(self) -> bool:
        """Whether it is set as code."""
        return Paragraph(self.runs).mono

    @property
    def rect(self) -> Rect:
        """The area of its letters."""
        return Rect(
            self.left, self.baseline - 0.8 * self.size, self.right, self.baseline + 0.1 * self.size
        )


def lines(page: Page) -> list[Line]:
    """The lines in the order drawn. Text that is drawn twice, as for a shadow, is taken once."""
    upright = (p for p in page.paths if p.right - p.left < 2.5 and p.bottom - p.top > 6)
    rules = sorted(upright)
    dots = sorted(page.dots, key=lambda dot: dot.bottom)
    groups: list[list[Glyph]] = []
    anchor = ink = None
    for glyph in page.glyphs:
        if anchor and glyph.font.maths and glyph.text == UNKNOWN:  # TeX hangs big brackets high.
            near = abs(glyph.baseline - anchor.baseline) < anchor.size
            glyph = glyph._replace(baseline=anchor.baseline) if near else glyph
        if anchor and ink and _follows(glyph, groups[-1], anchor, ink, rules):
            groups[-1].append(glyph)
            anchor = glyph if glyph.size > anchor.size and glyph.text.strip() else anchor
            ink = glyph if glyph.text != " " else ink
        elif glyph.text.strip():
            groups.append([glyph])
            anchor = ink = glyph
    found = (_line(group, dots) for group in groups)
    unique = {(ln.text, round(ln.left / 4), round(ln.baseline / 4)): ln for ln in found if ln.text}
    return list(unique.values())


def _follows(
    glyph: Glyph, group: list[Glyph], anchor: Glyph, ink: Glyph, rules: list[Rect]
) -> bool:
    size = max(anchor.size, glyph.size)
    gap = glyph.left - ink.right
    if abs(glyph.baseline - anchor.baseline) > 0.55 * size or gap < -1.1 * size:
        return False
    if gap < 0.3 * size or glyph.text == " ":
        return True
    start = bisect_left(rules, ink.right, key=lambda rule: rule.left)
    between = (rule for rule in rules[start : start + _NEARBY * 4] if rule.left < glyph.left)
    if any(rule.top < glyph.baseline - 0.3 * size < rule.bottom for rule in between):
        return False
    if ink.font.mono and glyph.font.mono:
        return gap < 20 * size
    if len(group) < 9 and _LEAD.fullmatch("".join(g.text for g in group).strip()):
        return gap < 3 * size
    return gap < (2.5 if group[-1].text == " " else 1.4) * size


def _line(glyphs: list[Glyph], dots: list[Rect]) -> Line:
    while glyphs[-1].text == " ":
        glyphs.pop()
    size = usual(((round(glyph.size, 1), glyph.text) for glyph in glyphs), 1.0) or 1.0
    baseline = usual(
        ((g.baseline, g.text) for g in glyphs if g.size > size - 0.1), glyphs[0].baseline
    )
    if glyphs[0].text == UNKNOWN and glyphs[1:] and glyphs[1].font != glyphs[0].font:
        glyphs[0] = glyphs[0]._replace(text="•")
    spelt = _spelt(glyphs)
    runs = [
        Run("".join(g.text for g in group), size, font.bold, font.italic, font.mono, colour, effect)
        for (font, colour, effect), group in groupby(
            spelt, lambda g: (g.font, g.colour, _script(g, baseline, size))
        )
    ]
    left = glyphs[0].left
    word_end = next((g for g in spelt if g.text in " -" or CJK.match(g.text)), spelt[-1]).right
    first_word = word_end - left
    start = bisect_right(dots, baseline - 0.45 * size, key=lambda dot: dot.bottom)
    for dot in dots[start : start + _NEARBY]:  # Browsers draw bullets as shapes.
        small = dot.right - dot.left < 0.5 * size
        if small and dot.bottom < baseline + 0.1 * size and 0 < left - dot.right < 1.5 * size:
            runs, left = [Run("• ", size), *runs], dot.left
            break
    maths = any(g.font.maths and not re.match(f"[{BULLETS} ]", g.text) for g in glyphs)
    return Line(tuple(runs), left, glyphs[-1].right, baseline, size, first_word, maths)


def _spelt(glyphs: list[Glyph]) -> list[Glyph]:
    """Put spaces in the gaps, and accents on the letters that they are drawn over."""
    spelt = glyphs[:1]
    for glyph in glyphs[1:]:
        last = spelt[-1]
        gap, width = glyph.left - last.right, last.right - last.left
        if gap < -0.5 * width and last.text in _ACCENTS:
            letter = glyph.text.replace("ı", "i") + _ACCENTS[spelt.pop().text]
            glyph = glyph._replace(text=unicodedata.normalize("NFC", letter))
        elif gap < -0.8 * width and glyph.text == last.text:
            continue
        elif gap > 0.15 * glyph.size and not (CJK.match(last.text) and CJK.match(glyph.text)):
            count = round(gap / (0.6 * glyph.size)) if last.font.mono else 1
            spelt.append(last._replace(text=" " * max(1, count), left=last.right, right=glyph.left))
        spelt.append(glyph)
    return spelt


def _script(glyph: Glyph, baseline: float, size: float) -> Literal["", "sub", "sup"]:
    drop = glyph.baseline - baseline
    if glyph.size > 0.9 * size or abs(drop) < 0.08 * size:
        return ""
    return "sub" if drop > 0 else "sup"
