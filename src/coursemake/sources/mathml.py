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
    # A space at the end would be trimmed from its backslash, which would then escape a `$`.
    return " ".join(_convert(math).split()).rstrip("\\ ")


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
    for child in children:
        if tag(child) == "annotation" and "tex" in child.get("encoding", "").lower().split("-"):
            return words(child) + " "
    if any(tag(child) == "mtr" for child in children) and name != "mtable":
        raise UnconvertibleError("mtr")
    parts = [_convert(child) for child in children]
    if name in _ROWS:
        return "".join(parts)
    if name == "mover" and len(parts) == 2 and words(children[1]) in _ACCENTS:
        return rf"\{_ACCENTS[words(children[1])]}{{{parts[0]}}}"
    if name in _SHAPES and len(parts) == _SHAPES[name][0]:
        whole = re.fullmatch(r"\\?\w+ ?|[^\\]|\\\w+\{[^{}]*\}", parts[0])
        if name == "mroot" and "]" in parts[1]:
            parts[1] = f"{{{parts[1]}}}"
        return _SHAPES[name][1].format(*parts, base=parts[0] if whole else f"{{{parts[0]}}}")
    match name:
        case "msqrt":
            return rf"\sqrt{{{''.join(parts)}}}"
        case "mfenced":
            return _fenced(element, parts)
        case "mtr":
            return " & ".join(parts)
        case "mtable":
            # TeX would take a bracket at the start of a row for an option.
            rows = ("{}" * part.startswith("[") + part for part in parts)
            return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"
    raise UnconvertibleError(name)


def _fenced(element: Element, parts: list[str]) -> str:
    """The last separator is repeated. Only a bracket can grow with what it holds."""
    marks = "".join(element.get("separators", ",").split())
    gaps = ["", *(marks[at : at + 1] or marks[-1:] for at in range(len(parts)))]
    inner = "".join(_escape(gap) + part for gap, part in zip(gaps, parts, strict=False))
    left, right = element.get("open", "(").strip(), element.get("close", ")").strip()
    if {left, right} <= {"", *"()[]{}|‖⟨⟩〈〉⌊⌋⌈⌉"}:
        return rf"\left{_escape(left) or '.'}{inner}\right{_escape(right) or '.'}"
    return _escape(left) + inner + _escape(right)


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
