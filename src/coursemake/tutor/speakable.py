"""Lesson text as words that can be said aloud. The words are in `spoken.toml`."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from xml.etree.ElementTree import Element

from coursemake.core import text
from coursemake.core.files import resource
from coursemake.publish import maths

_LONGEST_FORMULA = 200
"""Characters of LaTeX. Nobody follows more by ear."""
_ALIKE = str.maketrans("-·⋅∗/⟹⟺⟶⊆…'⩽⩾", "−×××÷⇒⇔→⊂⋯′≤≥")
_ACCENTS = {"^": "hat", "¯": "bar", "―": "bar", "→": "vector", "˙": "dot", "~": "tilde"}
_CLOSERS = {"(": ")", "[": "]", "|": "|"}
_BREAK = re.compile(r"\n\n|(?:^|\n)[-•] |\n(?=\d+\. )")
_BLANK = re.compile(r"_{3,}")
_SIGN = re.compile(r"[≠≈≤≥±×÷√⇒⇔∈∞]|(?<=\s)[=<>+−](?=\s)|−(?=\d)|(?<=\w)[=^](?=[\w(])")
_FUNCTION = re.compile(r"[fghpquvFGHLPEO𝔼φψσ][′″]?|(?:sin|cos|tan|log).*|[A-Za-z]{3,}|ln|Pr")
_CODE_SIGNS = {"==": "=", "<=": "≤", ">=": "≥", "-": "−"}


@cache
def _words(code: str) -> dict[str, str]:
    table = tomllib.loads(resource("tutor/spoken.toml").read_text("utf-8"))
    column = table["languages"].index(code) if code in table["languages"] else 0
    return {name: row[column] for name, row in (table["forms"] | table["signs"]).items()}


def option(letter: str, value: str, language: str) -> str:
    """An option with its letter."""
    return _words(text.primary(language))["option"].format(letter, speakable(value, language))


@lru_cache(maxsize=8192)
def speakable(value: str, language: str) -> str:
    """One line of plain words. What is too much for the ear is referred to the screen."""
    code = text.primary(language)
    words, said = _words(code), []
    for piece in text.pieces(value):
        match piece.kind:
            case "text":
                said.append(_prose(piece.text, words))
            case "block":
                said.append(f"\n\n{words['block']} ")
            case "code":
                said.append(_code(piece.text, words))
            case _:
                said.append(f" {_formula(piece.text, code)} ")
    # A paragraph or a list's entry ends as a sentence does.
    parts = [" ".join(part.split()).strip(", ") for part in _BREAK.split("".join(said))]
    *firsts, last = list(filter(None, parts)) or [""]
    ended = (part if part[-1] in ".:;?!。：；？！" else f"{part}." for part in firsts)
    return re.sub(r",? ?([,.;:?!])(?= |$)", r"\1", " ".join((*ended, last)))


def _prose(value: str, words: dict[str, str]) -> str:
    value = re.sub(r"https?://\S*[\w/]", words["link"], value)
    value = _BLANK.sub(f" {words['blank']} ", value)
    return _SIGN.sub(lambda sign: f" {words[sign[0]]} ", value)


def _code(value: str, words: dict[str, str]) -> str:
    """Short code with few signs is said."""
    signs = re.findall(r"[^\w\s.,'\"]", value)
    if len(value) > 40 or len(signs) > 4 or not re.search(r"[\w#<>=+]", value):
        return words["code"]
    value = _BLANK.sub(f" {words['blank']} ", value).replace("_", " ").replace("()", "")
    return re.sub(
        r"[<>=]=|[<>=+]|(?<!\w)-",
        lambda sign: f" {words[_CODE_SIGNS.get(sign[0], sign[0])]} ",
        value,
    )


@lru_cache(maxsize=8192)
def _formula(latex: str, code: str) -> str:
    words = _words(code)
    root = maths.tree(latex) if len(latex) <= _LONGEST_FORMULA else None
    if root is None or root.find(".//mtable") is not None:
        return words["formula"]
    return _Reader(words).read(root)


def _sign(element: Element) -> str:
    return "".join(element.itertext()).strip()


def _is_compound(element: Element) -> bool:
    """Whether it must be set in brackets to be one operand."""
    return element.tag in ("mrow", "mstyle") and _joins(list(element))


def _joins(row: list[Element]) -> bool:
    """Whether a row has an operation outside its brackets."""
    if len(row) == 1:
        return _is_compound(row[0])
    depth = 0
    for at, child in enumerate(row):
        sign = (child.text or "").translate(_ALIKE)
        depth += (sign in ("(", "[")) - (sign in (")", "]"))
        if at and not depth and sign in ("+", "−", "±", "×", "÷"):
            return True
    return False


class _Reader:
    """Reads MathML aloud, with the brackets that its meaning needs."""

    def __init__(self, words: dict[str, str]) -> None:
        self.words = words

    def read(self, element: Element) -> str:
        match element.tag:
            case "mtext":
                return _prose(element.text or "", self.words)
            case "mi" | "mn" | "mo":
                sign = (element.text or "").translate(_ALIKE)
                return self.words.get(sign, unicodedata.normalize("NFKC", sign).strip("{}"))
            case "mphantom":
                return ""
            case "mfrac":
                form = "choose" if element.get("linethickness") == "0" else "fraction"
                return self._form(form, *map(self._operand, element))
            case "msqrt":
                return self._form("sqrt", " ".join(map(self._operand, element)))
            case "mroot":
                return self._form("root", *map(self._operand, element))
            case "mover" if _sign(element[1]) in _ACCENTS:
                return self._form(_ACCENTS[_sign(element[1])], self.read(element[0]))
            case "msub" | "munder" | "msup" | "mover" | "msubsup" | "munderover":
                return self._scripted(self._base(element[0]), element)
        return self._row([child for child in element if child.tag != "mspace"])

    def _form(self, name: str, *parts: str) -> str:
        return self.words[name].format(*parts)

    def _operand(self, element: Element) -> str:
        said = self.read(element)
        return self._form("group", said) if _is_compound(element) else said

    def _base(self, element: Element) -> str:
        """What carries a script. `\\left(` makes one row of the brackets and what they hold."""
        row = list(element)
        if element.tag == "mrow" and row and row[0].text == "(" and _closer(row, 0) == len(row) - 1:
            return self._form("group", self._row(row[1:-1]))
        return self._operand(element)

    def _scripted(self, base: str, element: Element) -> str:
        below = None if element.tag in ("msup", "mover") else element[1]
        above = None if element.tag in ("msub", "munder") else element[-1]
        if below is not None:
            under = self.read(below)
            if _sign(element[0]) in ("∑", "∏", "∫"):
                if above is None:
                    return self._form("over", base, under)
                return self._form("range", base, under, self.read(above))
            variable, _, goal = under.partition(f" {self.words['→']} ")
            if base == "lim" and goal:
                return self._form("limit", variable, goal)
            base = self._form("index", base, self._operand(below))
        if above is None:
            return base
        sign = _sign(above).translate(_ALIKE).replace("∘", "°")
        if sign in ("′", "″", "°", "⊤"):
            return f"{base} {self.words[sign]}"
        form = {"2": "squared", "3": "cubed"}.get(sign, "power")
        return self._form(form, base, self._operand(above))

    def _row(self, row: list[Element]) -> str:
        said: list[str] = []
        at = 0
        while at < len(row):
            child, end = row[at], _closer(row, at)
            if end is None:
                is_mixed = at and row[at - 1].tag == "mn" and child.tag == "mfrac"
                if is_mixed and _sign(child).isdigit():
                    said.append(self.words["mixed"])
                said.append(self.read(child))
            else:
                said.append(self._bracketed(row, at, end))
            at = (end or at) + 1
        return " ".join(filter(None, said))

    def _bracketed(self, row: list[Element], start: int, end: int) -> str:
        inside, is_scripted = row[start + 1 : end], len(row[end]) > 1
        said = self._row(inside)
        if start and _sign(row[start - 1]) in ("P", "Pr", "p", "E", "𝔼"):
            said = said.replace("|", self.words["∣"])
        if row[start].text == "|":
            said = self._form("absolute", said)
        else:
            before = row[start - 1] if start else Element("mo")
            is_call = _FUNCTION.fullmatch(_sign(before)) and before.tag != "mtext"
            if _joins(inside) or (is_scripted and not is_call):
                said = self._form("group", said)
            if is_call:
                said = f"{self.words['of']} {said}"
            elif before.tag not in ("mo", "mtext") or before.text == ")":
                said = f"{self.words['×']} {said}"
        return self._scripted(said, row[end]) if is_scripted else said


def _closer(row: list[Element], start: int) -> int | None:
    """Where the bracket that opens at a place closes. A closing one may carry a power."""
    opener = row[start].text or ""
    depth = 0
    for at in range(start + 1, len(row)) if opener in _CLOSERS else ():
        sign = row[at][0].text if row[at].tag in ("msup", "msub") else row[at].text
        if sign == _CLOSERS[opener] and not depth:
            return at
        depth += (sign == opener) - (sign == _CLOSERS[opener])
    return None
