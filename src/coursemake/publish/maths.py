"""LaTeX as MathML that is safe to put in a page and that today's browsers can draw."""

import re
import unicodedata
from functools import lru_cache
from xml.etree.ElementTree import Element, tostring

from markupsafe import Markup

MACROS = {
    **{letter: rf"\mathbb{{{letter}}}" for letter in "RNZQCE"},
    **{name: rf"\operatorname{{{name}}}" for name in ("Var", "Cov", "tr", "rank", "sign", "diag")},
    "bold": r"\mathbf", "bm": r"\boldsymbol", "textnormal": r"\textrm",
    "mathbbm": r"\mathbb", "mathds": r"\mathbb", "reals": r"\mathbb{R}", "degree": r"{}^\circ",
    "empty": r"\emptyset", "infin": r"\infty", "rarr": r"\rightarrow", "larr": r"\leftarrow",
    "lang": r"\langle", "rang": r"\rangle", "sub": r"\subset", "sube": r"\subseteq",
    "isin": r"\in", "exist": r"\exists", "nonumber": "", "notag": "",
}  # fmt: skip
_REWRITES = (
    (r"\\label\{[^{}]*\}|\\(?:begin|end)\{(?:equation|displaymath)\*?\}", ""),
    (r"\\(begin|end)\{(?:aligned|align|eqnarray|split|flalign)\*?\}", r"\\\1{align*}"),
    (r"\\(begin|end)\{(?:gathered|gather|multline)\*?\}", r"\\\1{matrix}"),
    (r"\\\\\s*(?=\\end\{|$)", ""),
    (r"\\operatorname\*", r"\\operatorname"),
    (r"\\begin\{[pbBvV]matrix\}", r"{\g<0>"),
    (r"\\end\{[pbBvV]matrix\}", r"\g<0>}"),
    (r"\\binom\{[^{}]*\}\{[^{}]*\}", r"{\g<0>}"),
    (r"(\\text(?:rm)?)\{([^{}$]*)\$([^$]+)\$([^{}$]*)\}", r"{\1{\2}\3\1{\4}}"),
    (r"\\text(?:rm)?\{\}", "{}"),
    (r"\\tag\{([^{}]*)\}", r"\\qquad\\text{(\1)}"),
    (r"\\not\s*=", r"\\neq "),
    (r"[’′]", "'"),
    (r"″", "''"),
)
_TOKENS = {"mi", "mn", "mo", "mtext"}
_TAGS = _TOKENS | {
    "math", "mrow", "mspace", "mstyle", "mpadded", "mphantom", "menclose", "mfrac", "msqrt",
    "mroot", "mtable", "mtr", "mtd",
}  # fmt: skip
_ARITY = {
    "mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3,
    "munderover": 3,
}  # fmt: skip
_ATTRIBUTES = {
    "display", "displaystyle", "scriptlevel", "mathvariant", "stretchy", "fence", "form", "accent",
    "largeop", "movablelimits", "lspace", "rspace", "minsize", "maxsize", "width", "height",
    "depth", "linethickness", "notation", "columnalign", "columnspacing",
}  # fmt: skip
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan|cot|sec|csc)h?|log|ln|lg|exp|dim|ker|deg|arg|hom|det|gcd|Pr"
)
_WITH_LIMITS = re.compile(r"[∑∏⋃⋂]|(?:arg\s|lim\s)?(?:lim|max|min|sup|inf)")
_UNDER = {"msub": "munder", "msubsup": "munderover"}
_BEFORE_SIGN = frozenset("([{,=<>≤≥≈→")
_ENTITY = re.compile(r"&#x([0-9A-Fa-f]{1,5});")
_ALPHABETS = {"script": "SCRIPT", "double-struck": "DOUBLE-STRUCK", "fraktur": "BLACK-LETTER"}


@lru_cache(maxsize=8192)
def mathml(latex: str, display: bool = False) -> Markup:
    """A formula as MathML, or as its source if it can't be converted."""
    root = tree(latex, display)
    if root is None:
        return Markup('<code class="tex">{}</code>').format(latex)
    return Markup(tostring(root, encoding="unicode", short_empty_elements=False))


def tree(latex: str, display: bool = False) -> Element | None:
    """A formula as elements of plain MathML, or None if it can't be converted."""
    from latex2mathml.converter import convert_to_element

    # A macro that the formula defines can expand without limit.
    if re.search(r"\\(?:g?def|(?:re)?new(?:command|environment))(?![a-zA-Z])", latex):
        return None
    try:
        root = convert_to_element(_standard(latex), display="block" if display else "inline")
        _clean(root, "")
    except Exception:  # The converter's errors have no common base.
        return None
    return root


def _standard(latex: str) -> str:
    latex = re.sub(r"\\([a-zA-Z]+|.)", lambda found: MACROS.get(found[1], found[0]), latex)
    for pattern, replacement in _REWRITES:
        latex = re.sub(pattern, replacement, latex)
    if "\\\\" in latex and "\\begin" not in latex and "\\substack" not in latex:
        environment = "align*" if "&" in latex else "matrix"
        return rf"\begin{{{environment}}}{latex}\end{{{environment}}}"
    return latex


def _clean(element: Element, variant: str) -> None:
    """Keep only known tags and attributes, and mend what MathML Core would draw badly."""
    if len(element) != _ARITY.get(element.tag, len(element)):
        raise ValueError("an argument is missing")
    if element.tag not in _TAGS | _ARITY.keys() or (element.tag in _TOKENS and len(element)):
        element.tag = "mrow"
    element.attrib = {name: value for name, value in element.items() if name in _ATTRIBUTES}
    variant = element.attrib.pop("mathvariant", variant)
    if element.text:
        _clean_token(element, variant)
    for child in element:
        _clean(child, variant)
    if element.tag in ("mrow", "mtd", "mstyle"):
        _space_functions(element)
        _close_up(element)
    elif element.tag in _UNDER and _WITH_LIMITS.fullmatch(element[0].text or ""):
        element.tag = _UNDER[element.tag]
        element[0].set("movablelimits", "true")


def _clean_token(element: Element, variant: str) -> None:
    content = _ENTITY.sub(lambda found: chr(int(found[1], 16)), element.text or "")
    if element.tag == "mtext":
        content = re.sub(r"\\([_%&#${}])", r"\1", content)
    elif re.match(r"\\[a-zA-Z]", content):
        raise ValueError("an unknown command")
    if variant == "normal" and element.tag == "mi":
        element.set("mathvariant", variant)
    elif variant and element.tag != "mtext":
        content = "".join(_styled(character, variant) for character in content)
    element.text = content


def _close_up(row: Element) -> None:
    """Take the space from around a bar or a slash, and from after a sign, as TeX does."""
    for index, child in enumerate(row):
        if child.tag != "mo":
            continue
        if child.text in ("|", "/"):
            child.attrib |= {"lspace": "0", "rspace": "0"}
        elif child.text == "−" and index and row[index - 1].text in _BEFORE_SIGN:
            child.set("form", "prefix")


def _space_functions(row: Element) -> None:
    """Set `sin x` apart, as TeX does."""
    for index in range(len(row) - 1, -1, -1):
        name = row[index][0] if row[index].tag in ("msub", "msup") else row[index]
        if name.tag == "mi" and _FUNCTION.fullmatch(name.text or ""):
            for place, neighbour in ((index + 1, index + 1), (index, index - 1)):
                if 0 <= neighbour < len(row) and row[neighbour].tag not in ("mo", "mspace"):
                    row.insert(place, Element("mspace", width="0.167em"))


def _styled(character: str, variant: str) -> str:
    """Browsers ignore `mathvariant`, so bold and the like must be Unicode's own letters."""
    name = re.sub(r"^(?:LATIN|GREEK) |LETTER ", "", unicodedata.name(character, ""))
    style = variant.upper().replace("BOLD-", "BOLD ")
    for candidate in (f"MATHEMATICAL {style} {name}", f"{_ALPHABETS.get(variant)} {name}"):
        try:
            return unicodedata.lookup(candidate)
        except KeyError:
            continue
    return character
