"""Respells a teacher's mathematics as Python syntax, which is then parsed and never run.

Names and numbers become strings, so that `lambda` is a name and `0.1` keeps its digits. Brackets
become a call of `group`, so that the tree remembers them. A product with no sign becomes `@`,
and the `!` of a factorial becomes a subscript.
"""

import re
from collections.abc import Collection, Sequence

from rapidfuzz import fuzz, process

from coursemake.core.errors import InputError
from coursemake.lessons.algebra.vocabulary import ALIASES, CONSTANTS, GREEK, USAGE

SIGNS = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "µ": "μ"})
RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
NUMBER = re.compile(r"(?:[0-9]*\.[0-9]+|[0-9]+)(?:[eE][-+]?[0-9]+)?")
NAME = re.compile(rf"(?:[A-Za-z][A-Za-z0-9]*|[{''.join(GREEK)}][0-9]*)(?:_[A-Za-z0-9]+)?|∞")
SIDE = re.compile(r"""(?:dir\s*=\s*)?["'](\+-|\+|-)["']""")
TOKEN = re.compile(rf"{SIDE.pattern}|{NUMBER.pattern}|{NAME.pattern}|!!|\S")
HINTS = {
    "=": "give the two sides separately",
    "|": "write Abs(x)",
    "√": "write sqrt(x)",
    "%": "write Mod(a, b), or /100 for a percentage",
    "°": "angles are in radians, so write 30*pi/180",
    "'": "write diff(f(x), x)",
    **dict.fromkeys("\\{}$", "write it as in SymPy, not in LaTeX"),
}


def canonical(name: str) -> str:
    """One spelling for names that are shown alike: `θ1`, `theta1` and `theta_1`."""
    name = "oo" if name == "∞" else GREEK.get(name[:1], name[:1]) + name[1:]
    return name if name in USAGE else re.sub(r"^([A-Za-z]+)([0-9]+)$", r"\1_\2", name)


def split(text: str) -> list[str]:
    """The numbers, names and signs of an expression."""
    text = re.sub("⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda run: f"^({run[0].translate(RAISED)})", text)
    text = text.translate(SIGNS).replace("**", "^")
    if run_on := re.search(r"\^\s*-?([0-9.]+)(?![eE][-+]?[0-9])([^\W\d]\w*)", text):
        number, name = run_on.groups()
        raise InputError(f"{run_on[0]} is ambiguous; write ^({number}*{name}) or ^{number}*{name}")
    return [canonical(found[0]) for found in TOKEN.finditer(text)]


def plain_names(tokens: Sequence[str]) -> set[str]:
    """The names that stand for a value somewhere, since no bracket follows them."""
    pairs = zip(tokens, [*tokens[1:], ""], strict=False)
    return {token for token, after in pairs if NAME.fullmatch(token) and after != "("}


def respell(tokens: Sequence[str], values: Collection[str]) -> str:
    """Python source for the tokens. `values` holds the plain names of the whole claim."""
    source = []
    after_value = calling = False
    for at, token in enumerate(tokens):
        times = "@" if after_value else ""
        called, calling = calling, False
        if side := SIDE.fullmatch(token):
            source.append(f"side({side[1]!r})")
        elif NUMBER.fullmatch(token):
            if after_value:
                raise InputError(f"a sign is missing before {token}")
            source.append(repr(token))
        elif NAME.fullmatch(token):
            calling = _is_call(token, tokens[at + 1 : at + 4], values)
            method = at > 0 and tokens[at - 1] == "."
            source.append(f"_{token}" if method else f"{times}{token!r}")
        elif token == "(":
            source.append("(" if called else f"{times}group(")
        elif token in "+-*/^,.[])!":
            if token in "*/[" and (token == "[") == after_value:
                raise InputError(f"{token} is out of place")
            source.append({"^": "**", "!": "[0]"}.get(token, token))
        else:
            raise InputError(f"{token} has no meaning here; {HINTS.get(token, 'leave it out')}")
        is_word = bool(NUMBER.fullmatch(token) or NAME.fullmatch(token))
        after_value = token in (")", "]", "!") or (is_word and not calling)
    return " ".join(source)


def _is_call(name: str, following: Sequence[str], values: Collection[str]) -> bool:
    """Whether a name is applied to what follows it, as in `f(x)`, and not as in `n(n + 1)`."""
    known = name in USAGE or name in ALIASES
    stem = name.partition("_")[0]
    is_letter = len(stem) == 1 or stem in GREEK.values()
    if "(" not in following[:1]:
        if known and not is_letter:
            raise InputError(f"{name} is a function; write {name}(…)")
        if not is_letter and name not in CONSTANTS and all(part in values for part in name):
            raise InputError(f"{name} would be one variable; write {'*'.join(name)}")
        return False
    if name in CONSTANTS:
        return False
    applied = known or stem in tuple("fghFGH") or following[2:] in ([")"], [","])
    if name in values:
        if applied:
            raise InputError(f"{name} is both a variable and a function; write {name}*(…)")
        return False
    if known or (is_letter and applied and name not in ("N", "S")):
        return True
    if is_letter:
        raise InputError(f"{name}(…) is ambiguous; write {name}*(…), or f(…) for a function")
    near = process.extractOne(
        name, [*USAGE, *ALIASES], scorer=fuzz.ratio, processor=str.lower, score_cutoff=60
    )
    raise InputError(f"{name} is not a function" + (f"; did you mean {near[0]}?" if near else ""))
