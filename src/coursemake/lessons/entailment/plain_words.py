"""A text as the plain check reads it: words, names, numbers and code, with what denies them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from coursemake.core import text
from coursemake.lessons.dates import MONTH
from coursemake.lessons.entailment.plain_amounts import LETTER, Amount, amount
from coursemake.lessons.grading.explanation_words import lexicon
from coursemake.lessons.grading.reading import tidy
from coursemake.lessons.language import Language, stem

Kind = Literal["word", "stop", "name", "number", "code", "mark", "denial"]

_TOKEN = re.compile(
    rf"(?P<word>(?:[A-Z]\.){{2,8}}|[{text.UNSPACED}]"
    rf"|{LETTER}(?:[^\W_{text.UNSPACED}]|[\u0300-\u036f\u0900-\u0963]|(?<=[A-Z])-(?=\d))*"
    r"(?:(?<=[A-Za-z\d])\^?\d?[+#]{1,2}(?!\w)|\^\d?-|\^-?\d+)?)"
    r"|(?P<digits>(?:[$£€¥] ?)?(?:(?<![\w)%°.-])(?<!\d )-)?(?:(?<![\w.])\.)?\d)"
    r"|(?P<mark>[.!?](?!\w)|[,;:()。、—–]|--|(?<= )-(?= ))"
)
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
_PLAIN_MATHS = re.compile(r"-?[\d.,/ ]+(?:\* ?10)?(?:\^-?\d+)? ?%?|(?:[A-Z][a-z]?\d*){2,9}")


@dataclass(slots=True)
class Token:
    """A word, a whole name, an amount, a piece of code or maths, or a mark."""

    kind: Kind
    text: str
    key: str
    """What it shares with its other forms."""
    parts: tuple[str, ...] = ()
    """The keys of the words of a name."""
    amount: Amount | None = None
    sure: bool = True
    """False if its capital letter, or its being a number, may mean nothing."""
    sentence: int = 0
    clause: int = 0
    denials: list[str] = field(default_factory=list)
    """Those that stand just before it."""

    @property
    def tells(self) -> bool:
        """Whether it carries subject matter."""
        return self.kind not in ("stop", "mark") and (self.kind != "number" or self.sure)


def untokenised(passage: str) -> str:
    """Text that a tokeniser has spaced out, as in `Paris -LRB- France -RRB- .`, as it was typed."""
    if not re.search(r"-[LR]RB-| \.\s*$", passage):
        return passage
    for old, new in _TOKENISED:
        passage = re.sub(old, new, passage)
    return passage


def read(passage: str, language: Language) -> list[Token]:
    """The tokens of lesson text, in order."""
    found: list[Token] = []
    links = lexicon(text.primary(language.code)).links - {"or", "as"}
    sentence = clause = 0
    denials: list[str] = []
    for token in _joined(_tokens(passage, language), language):
        if token.kind == "denial":
            denials.append(token.text)
            continue
        clause += token.kind == "stop" and token.key in links and not denials
        token.sentence, token.clause, token.denials = sentence, clause, denials
        found.append(token)
        denials = []
        sentence += token.key == "."
        clause += token.kind == "mark"
    return found


def _tokens(passage: str, language: Language) -> Iterator[Token]:
    for paragraph in text.paragraphs(untokenised(passage)):
        prose = ""
        for piece in text.pieces(paragraph):
            maths = piece.kind in ("math", "display")
            body = re.sub(r"[{}_]", "", tidy(piece.text)) if maths else piece.text
            if piece.kind == "text" or (maths and _PLAIN_MATHS.fullmatch(body)):
                prose += body
                continue
            yield from _prose(prose, language)
            yield Token("code", piece.text, "".join((tidy(piece.text) if maths else body).split()))
            prose = ""
        yield from _prose(prose, language)
        yield Token("mark", ".", ".")


def _prose(passage: str, language: Language) -> Iterator[Token]:
    for old, new in _EVENED:
        passage = re.sub(old, new, passage)
    passage = " ".join(unicodedata.normalize("NFKC", passage).replace("\u00ad", "").split())
    for old, new in _SPELLED:
        passage = re.sub(old, new, passage)
    passage = language.cue("<not_denying>").sub(" ", passage)
    if text.primary(language.code) == "en":
        passage = _MONTH_FIRST.sub(lambda day: f"{day[2]} {day[1].rstrip('.')}", passage)
    if language.listed("months"):
        passage = re.sub(
            r"\b(\d{4})-(0[1-9]|1[0-2])-(\d\d)\b",
            lambda day: f"{day[3]} Month{int(day[2])} {day[1]}",
            passage,
        )
    at = 0
    while found := _TOKEN.search(passage, at):
        word, at = found[0], found.end()
        if found["mark"]:
            yield Token("mark", word, "." if word in ".!?。" else ",")
        elif counted := amount(passage, found.start(), language):
            number, at = counted if counted[1] >= at else (None, at)
            written = passage[found.start() : at]
            if number:
                yield Token("number", written, str(number.value), (), number, number.sure)
            else:
                yield Token(*_word(word, language))
        else:
            yield Token(*_word(word, language))


@lru_cache(maxsize=50_000)
def _word(word: str, language: Language) -> tuple[Kind, str, str]:
    low, code = word.lower(), text.primary(language.code)
    shouted = len(word) > 1 and word.isupper()
    if language.cue("<denying>").fullmatch(word) and word != "NO":
        return "denial", word, low
    for number, month in enumerate(language.listed("months"), 1):
        if re.fullmatch(f"{month}|month{number}", low) and (word != low or code != "en"):
            return "name", word, f"month {number}"
    for forms in language.listed("peoples") if word != low else ():
        if re.fullmatch(forms, low):
            return "name", word, forms
    if re.search(r".[A-Z\d+#^]", word):  # DNA, CO2, pH
        return "name", word, re.sub(r"[.^-](?!$)|\.$|(?<=[A-Z])s$", "", word)
    if not shouted and (low in language.stop or low in lexicon(code).links):
        return "stop", word, low
    return "word" if word == low else "name", word, _key(low, code, named=word != low)


def _key(word: str, code: str, *, named: bool) -> str:
    word = word[:60]
    if lexicon(code).known:
        word = next((one.stem for one in lexicon(code).read(word)), word)
    elif not named:
        word = stem(word)
    return re.sub(r"[\u0300-\u036f]|(?<=\w{3}a)n$", "", unicodedata.normalize("NFD", word))


def _joined(tokens: Iterator[Token], language: Language) -> list[Token]:
    """With the words of a name as one token, and the unit of a range at both its ends."""
    found: list[Token] = []
    nouns = text.primary(language.code) == "de"
    for token in tokens:
        last = found[-1] if found else Token("mark", ".", ".")
        if token.kind == "name":
            token.parts = (token.key,)
            plain = token.text[1:] == token.text[1:].lower() and token.text.isalpha()
            month = token.key.startswith("month ")
            token.sure = not plain or month or not (nouns or last.key == "." or last.text == ":")
            if not token.sure and language.cue("<opener>").fullmatch(token.text):
                token.kind, token.parts = "stop", ()
            elif (
                last.kind == "name"
                and len(last.parts) < 8
                and not month
                and "month " not in last.key
            ):
                last.text, last.key = f"{last.text} {token.text}", f"{last.key} {token.key}"
                last.parts, last.sure = (*last.parts, token.key), last.sure or token.sure
                continue
        if token.amount and len(found) > 1 and _ranges(last) and (first := found[-2].amount):
            found[-2].amount = _like(first, token.amount)
            found[-2].key = str(found[-2].amount.value)
        if not language.cue("<with_denial>").fullmatch(token.text) and (token.key, last.key) != (
            ".",
            ".",
        ):
            found.append(token)
    return found


def _ranges(between: Token) -> bool:
    return between.text in ("–", "-", "--", "to", "and", "or", "a", "y", "à", "et", "bis", "до")


def _like(first: Amount, last: Amount) -> Amount:
    """The 45 of `45 to 55 million years`."""
    if first.unit or isinstance(first.value, str) or isinstance(last.value, str):
        return first
    scaled = first.scale == 1 and first.value * last.scale <= last.value
    return first._replace(value=first.value * (last.scale if scaled else 1), unit=last.unit)
