"""Presentation MathML to LaTeX."""

import re

from coursemake.sources.markup import Element, content, tag, words

_SYMBOLS = {
    "{": r"\{", "}": r"\}", "%": r"\%", "#": r"\#", "&": r"\&", "$": r"\$", "_": r"\_",
    "\\": r"\backslash ", "^": r"\wedge ", "~": r"\sim ", "−": "-", "–": "-", "×": r"\times ",
    "·": r"\cdot ", "⋅": r"\cdot ", "±": r"\pm ", "≤": r"\le ", "≥": r"\ge ", "≠": r"\ne ",
    "≈": r"\approx ", "→": r"\to ", "∞": r"\infty ", "∑": r"\sum ", "∏": r"\prod ", "∫": r"\int ",
    "∂": r"\partial ", "\u2061": "", "\u2062": "", "\u2063": "", "\u2064": "",
}  # fmt: skip
_FUNCTIONS = re.compile(r"(?:arc)?(?:sin|cos|tan)|sec|csc|cot|log|ln|exp|lim|max|min|det")
_ACCENTS = {
    "^": "hat", "ˆ": "hat", "¯": "overline", "‾": "overline", "―": "overline", "→": "vec",
    "\u20d7": "vec", "˙": "dot", "¨": "ddot", "~": "tilde", "˜": "tilde", "⏞": "overbrace",
}  # fmt: skip
_FONTS = {"bold": "mathbf", "double-struck": "mathbb", "script": "mathcal", "normal": "mathrm"}
_SHAPES = {
    "mfrac": (2, r"\frac{{{0}}}{{{1}}}"),
    "mroot": (2, r"\sqrt[{1}]{{{0}}}"),
    "msub": (2, "{base}_{{{1}}}"),
    "msup": (2, "{base}^{{{1}}}"),
    "msubsup": (3, "{base}_{{{1}}}^{{{2}}}"),
    "munder": (2, r"\underset{{{1}}}{{{0}}}"),
    "mover": (2, r"\overset{{{1}}}{{{0}}}"),
    "munderover": (3, "{base}_{{{1}}}^{{{2}}}"),
}
_ROWS = ("math", "mrow", "mstyle", "mpadded", "mtd", "menclose", "semantics")
_SILENT = ("annotation", "annotation-xml", "mphantom", "none", "maligngroup", "malignmark")


class UnconvertibleError(Exception):
    """MathML that has no LaTeX here. The message is the element's name."""


def latex(math: Element) -> str:
    """A <math> element as LaTeX: the author's own, where the element carries it."""
    for element in math.iter():
        if tag(element) == "annotation" and "tex" in element.get("encoding", "").lower().split("-"):
            return words(element)
    return " ".join(_convert(math).split())


def _convert(element: Element) -> str:
    name = tag(element)
    if name in _SILENT:
        return ""
    if name in ("mi", "mn", "mo", "ci", "cn"):
        return _token(element)
    if name in ("mtext", "ms"):
        return _text(content(element))
    if name == "mspace":
        return r"\ "
    children = [child for child in element if tag(child)]
    parts = [_convert(child) for child in children]
    if name in _ROWS:
        return "".join(parts)
    if name == "mover" and len(parts) == 2 and words(children[1]) in _ACCENTS:
        return rf"\{_ACCENTS[words(children[1])]}{{{parts[0]}}}"
    if name in _SHAPES and len(parts) == _SHAPES[name][0]:
        whole = re.fullmatch(r"\\?\w+ ?|[^\\]|\\\w+\{[^{}]*\}", parts[0])
        return _SHAPES[name][1].format(*parts, base=parts[0] if whole else f"{{{parts[0]}}}")
    match name:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            left, right = _escape(element.get("open", "(")), _escape(element.get("close", ")"))
            inner = element.get("separators", ",")[:1].join(parts)
            return rf"\left{left or '.'}{inner}\right{right or '.'}"
        case "mtr":
            return " & ".join(parts)
        case "mtable":
            return r"\begin{matrix}" + r" \\ ".join(parts) + r"\end{matrix}"
    raise UnconvertibleError(name)


def _token(element: Element) -> str:
    symbol = words(element)
    if _FUNCTIONS.fullmatch(symbol):
        return f"\\{symbol} "
    if symbol in ("-->", "->"):
        return _SYMBOLS["→"]
    upright = "mathrm" if len(symbol) > 1 and symbol.isalpha() else ""
    font = _FONTS.get(element.get("mathvariant", ""), upright)
    return rf"\{font}{{{_escape(symbol)}}}" if font else _escape(symbol)


def _text(text: str) -> str:
    parts = re.split(r"([\\{}%#&$_^~])", text)
    return "".join(
        _escape(part) if index % 2 else rf"\text{{{part}}}"
        for index, part in enumerate(parts)
        if part
    )


def _escape(symbols: str) -> str:
    return "".join(_SYMBOLS.get(symbol, symbol) for symbol in symbols)
