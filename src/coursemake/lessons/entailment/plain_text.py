"""Prose with its typography, contractions and dates in one form."""

import re
import unicodedata

from coursemake.core import text
from coursemake.lessons.dates import MONTH
from coursemake.lessons.language import Language

_EVENED = (
    (r"[⁰¹²³⁴-⁹⁺⁻]+", r"^\g<0>"),
    (r"(?<=\d)(?=[¼-¾⅐-⅞])", " "),
)
_SPELLED = (
    (r"[−‐‑]|(?<![\w%°])(?<!\d )–(?=\d)", "-"),
    ("⁄", "/"),
    ("[’‘]", "'"),
    (r"(?i)\b(?:can ?'t|ca n't|cannot)\b", "can not"),
    (r"(?i)\bwo ?n't\b", "will not"),
    (r"n't\b", " not"),
    (r"(?<!\d) ?'s\b", ""),
    (r"\b(?:minus|negative) (?=\d)", "-"),
    (r"\b[Aa] (?=(?:third|fourth|fifth|tenth) of)", "one "),
    (r"\b(?:[Aa]|[Oo]ne)[ -]quarter\b", "1/4"),
    (r"(?<=half) an? (?=[mb]illion)", " "),
    (r"\b(\d\d)(\d\d)[–-](?=(?:1[3-9]|[2-9]\d)\b(?!-))", r"\1\2–\1"),
    (r"百分之([\d.]{1,20}|[零一二三四五六七八九十百]{1,6})", r"\1%"),
    (r"(?:公元)?前(\d{1,9})年", r"\1 BCE "),
    (
        r"\b(Mrs?|Ms|Dr|St|Jr|Sr|Prof|Gen|vs?|ca?|[A-Z](?<![.°].)(?=\. [A-Z]\w*\b(?<!The)))\.(?= )",
        r"\1",
    ),
)
_TOKENISED = (
    (r"-LRB- ?", "("),
    (r" ?-RRB-", ")"),
    (r"-L[SC]B- ?", "["),
    (r" ?-R[SC]B-", "]"),
    (r"(?<!`)`` ([^`]{1,500}?) (?:``|'')(?!`)", r'"\1"'),
    (r" (?=[,.;:](?: |$)|'s\b|n't\b)", ""),
)
_MONTH_FIRST = re.compile(
    rf"\b(?=[A-Z])({MONTH}) (\d\d?)(?:st|nd|rd|th)?\b(?![-–]|[.,]\d)(?: ?,(?= \d{{3}}))?"
)
_ISO_DAY = re.compile(r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b")
MONTHS = ("Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec")


def untokenised(passage: str) -> str:
    """Text that a tokeniser has spaced out, as in `Paris -LRB- France -RRB- .`, as it was typed."""
    if not re.search(r"-[LR]RB-| \.\s*$", passage):
        return passage
    for old, new in _TOKENISED:
        passage = re.sub(old, new, passage)
    return passage


def evened(passage: str, language: Language) -> str:
    """Prose on one line, in which what means the same is spelt the same."""
    for old, new in _EVENED:
        passage = re.sub(old, new, passage)
    passage = " ".join(unicodedata.normalize("NFKC", passage).replace("\u00ad", "").split())
    for old, new in _SPELLED:
        passage = re.sub(old, new, passage)
    passage = language.cue("<not_denying>").sub(" ", passage)
    if text.primary(language.code) == "en":
        passage = _MONTH_FIRST.sub(lambda day: f"{day[2]} {day[1].rstrip('.')}", passage)
    return _ISO_DAY.sub(lambda day: f"{day[3]} {MONTHS[int(day[2]) - 1]} {day[1]}", passage)
