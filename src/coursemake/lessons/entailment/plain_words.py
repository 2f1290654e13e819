"""A text as the plain check reads it: words, names, numbers and code, with what denies them."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from coursemake.core import text
from coursemake.lessons.entailment.plain_amounts import LETTER, Amount, amount
from coursemake.lessons.entailment.plain_text import MONTHS, evened, untokenised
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
    def is_fact(self) -> bool:
        """Whether it must stand in a passage as it is."""
        return self.kind in ("name", "number", "code")

    @property
    def tells(self) -> bool:
        """Whether it carries subject matter."""
        return self.kind not in ("stop", "mark") and (self.kind != "number" or self.sure)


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
    passage, at = evened(passage, language), 0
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
        if word == MONTHS[number - 1] or (
            re.fullmatch(month, low) and (word != low or code != "en")
        ):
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
        for _ in range(3 if code == "ru" else 1):  # A surname's own ending looks like a case's.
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
