"""Office equations (OMML) as LaTeX."""

import re
import unicodedata
from collections.abc import Callable

from lxml.etree import QName
from lxml.etree import _Element as Element

NAMESPACE = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
UNCONVERTED = "an equation could not be converted in full"


def _commands(table: str) -> dict[str, str]:
    return {entry[0]: f"\\{entry[1:]} " for entry in table.split()}


_SYMBOLS = _commands(
    "αalpha βbeta γgamma δdelta εvarepsilon ϵepsilon ζzeta ηeta θtheta ϑvartheta ιiota κkappa"
    " λlambda μmu νnu ξxi πpi ρrho σsigma τtau υupsilon φvarphi ϕphi χchi ψpsi ωomega ΓGamma"
    " ΔDelta ∆Delta ΘTheta ΛLambda ΞXi ΠPi ΣSigma ΦPhi ΨPsi ΩOmega ±pm ∓mp ×times ÷div ·cdot"
    " ⋅cdot ∙cdot ∘circ ≤le ≥ge ≠ne ≈approx ≡equiv ∼sim ∝propto ∞infty ∂partial ∇nabla →to"
    " ←leftarrow ⇒Rightarrow ⇔Leftrightarrow ⇌rightleftharpoons ∈in ∉notin ⊂subset ⊆subseteq"
    " ∪cup ∩cap ∅emptyset ∀forall ∃exists ¬neg ∧wedge ∨vee …ldots ⋯cdots ⋮vdots ⋱ddots ∑sum"
    " ∏prod ∐coprod ∫int ∬iint ∭iiint ∮oint ⋃bigcup ⋂bigcap ⋀bigwedge ⋁bigvee ⟨langle ⟩rangle"
    " \u2329langle \u232arangle \u3008langle \u3009rangle ⌊lfloor ⌋rfloor ⌈lceil ⌉rceil ‖Vert"
    " ℏhbar \\backslash ~sim"
) | {"−": "-", "′": "'", "ℎ": "h", "^": r"\hat{}"}
_SYMBOLS |= {mark: f"\\{mark}" for mark in "{}%#$&_"} | dict.fromkeys("\u2061\u2062\u200b", "")
_ACCENTS = _commands(
    "\u0300grave \u0301acute \u0302hat \u0303tilde \u0304bar \u0305bar \u0306breve \u0307dot"
    " \u0308ddot \u030ccheck \u20d7vec \u20d1vec \u20d6overleftarrow ⏞overbrace ⏟underbrace"
)
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak"}
_FUNCTION = re.compile(
    r"(?:arc)?(?:sin|cos|tan)|(?:sin|cos|tan)h|cot|sec|csc|log|ln|exp|lim|max|min|det|gcd"
)


def latex(equation: Element) -> tuple[str, bool]:
    """An `m:oMath` element's LaTeX, and whether all of its structure was understood."""
    whole = all(
        QName(node).localname in _RULES or not _is_structure(node)
        for node in equation.iter(NAMESPACE + "*")
    )
    return re.sub(r" (?=[}_^])", "", " ".join(_content(equation).split())), whole


def _is_structure(node: Element) -> bool:
    return node.find(NAMESPACE + "e") is not None and node.tag != NAMESPACE + "mr"


def _content(node: Element | None) -> str:
    if node is None:
        return ""
    children = (child for child in node.iterfind("*") if QName(child).localname != "del")
    return "".join(_RULES.get(QName(child).localname, _content)(child) for child in children)


def _part(node: Element, name: str) -> str:
    return _content(node.find(NAMESPACE + name))


def _parts(node: Element) -> list[str]:
    return [_content(part) for part in node.iterfind(NAMESPACE + "e")]


def _option(node: Element, name: str, default: str = "") -> str:
    found = node.find(f"{NAMESPACE}{QName(node).localname}Pr/{NAMESPACE}{name}")
    return default if found is None else found.get(NAMESPACE + "val", "on")


def _symbols(text: str) -> str:
    """PowerPoint stores variables as Unicode's mathematical letters, which become plain ones."""
    plain = (unicodedata.normalize("NFKC", c) if c >= "\U0001d400" else c for c in text)
    return "".join(_SYMBOLS.get(character, character) for character in plain)


def _run(node: Element) -> str:
    text = "".join(part.text or "" for part in node.iterfind("{*}t"))
    if _option(node, "nor") in ("on", "1", "true"):
        return r"\text{" + re.sub(r"[{}%#$&_]", r"\\\g<0>", text.replace("\\", "∖")) + "}"
    if alphabet := _ALPHABETS.get(_option(node, "scr")):
        return f"\\{alphabet}{{{_symbols(text)}}}"
    if _option(node, "sty") == "p" and text.isalpha() and text.isascii():
        return f"\\{text} " if _FUNCTION.fullmatch(text) else f"\\mathrm{{{text}}}"
    return r"\ ".join(map(_symbols, re.split(r"(?<=\w) +(?=\w)", text)))


def _scripts(node: Element) -> str:
    scripts = (("_", _part(node, "sub")), ("^", _part(node, "sup")))
    return "".join(f"{mark}{{{script}}}" for mark, script in scripts if script)


def _scripted(node: Element) -> str:
    base = _part(node, "e")
    whole = re.fullmatch(r"\w|\\[a-zA-Z]+ ", base) or node.find("{*}e/{*}d") is not None
    return (base if whole else f"{{{base}}}") + _scripts(node)


def _fraction(node: Element) -> str:
    command = "binom" if _option(node, "type") == "noBar" else "frac"
    return f"\\{command}{{{_part(node, 'num')}}}{{{_part(node, 'den')}}}"


def _radical(node: Element) -> str:
    degree = _part(node, "deg")
    return f"\\sqrt{f'[{degree}]' if degree else ''}{{{_part(node, 'e')}}}"


def _delimited(node: Element) -> str:
    left, right = _option(node, "begChr", "("), _option(node, "endChr", ")")
    inner = _symbols(_option(node, "sepChr", "|")).join(_parts(node))
    held = [child for child in node.iterfind("{*}e/*") if child.tag != NAMESPACE + "ctrlPr"]
    if left == "(" and len(held) == 1 and inner.startswith(r"\binom"):
        return inner
    return f"\\left{_symbols(left) or '.'}{inner}\\right{_symbols(right) or '.'}"


def _function(node: Element) -> str:
    name = _part(node, "fName")
    if name.isalpha():
        name = f"\\{name}" if _FUNCTION.fullmatch(name) else f"\\operatorname{{{name}}}"
    return f"{name} {_part(node, 'e')}"


def _lower_limit(node: Element) -> str:
    base, limit = _part(node, "e"), _part(node, "lim")
    if _FUNCTION.fullmatch(name := base.strip("\\ ")):
        return f"\\{name}_{{{limit}}}"
    return f"\\underset{{{limit}}}{{{base}}}"


def _accented(node: Element, default: str) -> str:
    mark, base = _option(node, "chr", default), _part(node, "e")
    if mark in _ACCENTS:
        return f"{_ACCENTS[mark].strip()}{{{base}}}"
    under = node.tag == NAMESPACE + "groupChr" and _option(node, "pos", "bot") == "bot"
    return f"\\{'under' if under else 'over'}set{{{_symbols(mark)}}}{{{base}}}"


def _bar(node: Element) -> str:
    return f"\\{'over' if _option(node, 'pos') == 'top' else 'under'}line{{{_part(node, 'e')}}}"


def _matrix(node: Element) -> str:
    rows = (" & ".join(_parts(row)) for row in node.iterfind(NAMESPACE + "mr"))
    return r"\begin{matrix}" + r" \\ ".join(rows) + r"\end{matrix}"


def _array(node: Element) -> str:
    rows = r" \\ ".join(_parts(node)).replace(r"\&", "&")
    return r"\begin{array}{" + ("rl" if "&" in rows else "l") + "}" + rows + r"\end{array}"


_RULES: dict[str, Callable[[Element], str]] = {
    "r": _run,
    "f": _fraction,
    "sSub": _scripted,
    "sSup": _scripted,
    "sSubSup": _scripted,
    "sPre": lambda node: "{}" + _scripts(node) + _part(node, "e"),
    "rad": _radical,
    "nary": lambda node: (
        f"{_symbols(_option(node, 'chr', '∫'))}{_scripts(node)} {_part(node, 'e')}"
    ),
    "d": _delimited,
    "func": _function,
    "limLow": _lower_limit,
    "limUpp": lambda node: f"\\overset{{{_part(node, 'lim')}}}{{{_part(node, 'e')}}}",
    "acc": lambda node: _accented(node, "\u0302"),
    "groupChr": lambda node: _accented(node, "⏟"),
    "bar": _bar,
    "m": _matrix,
    "eqArr": _array,
    "box": _content,
    "borderBox": lambda node: f"\\boxed{{{_part(node, 'e')}}}",
}
