"""Finding LaTeX in prose, and telling it from prices, shell variables and escaped brackets."""

import re
from typing import NamedTuple

FORMULA = (
    r"(?<!\\)\$\$(?P<dollars>(?:[^$\\]|\\[\s\S]|\$(?!\$))++)\$\$"
    r"|(?<!\\)\$(?P<dollar>(?:[^$\\\n`]|\\.|\n(?![ \t>]*(?:\n|[-*+#] |\d+\. )))++)\$"
    r"|\\\\?\((?P<round>(?:(?!\\\\?[()]|\n\n)[\s\S])++)\\\\?\)"
    r"|\\\\?\[(?P<square>(?:\\\\\[\d|(?!\\\\?[\[\]]|\n\n)[\s\S])++)\\\\?\]"
    r"|(?P<environment>\\begin\{(?P<env>(?:equation|align|alignat|gather|multline|eqnarray)\*?)\}"
    r"(?:(?!\\(?:begin|end)\{(?:equation|align|alignat|gather|multline|eqnarray)\*?\})[\s\S])++"
    r"\\end\{(?P=env)\})"
)
"""No body runs past the next opener of its own kind, which keeps a search linear."""

_SIGNS = re.compile(r"\\[A-Za-z]|\^|_\{|=|\b[A-Za-z]_\w\b")


class Formula(NamedTuple):
    """LaTeX without its delimiters."""

    latex: str
    display: bool


def formula(match: re.Match[str]) -> Formula | None:
    """The formula that a match of FORMULA holds, if it is one."""
    kinds = ("dollars", "dollar", "round", "square", "environment")
    kind = next(kind for kind in kinds if match[kind])
    body = match[kind]
    before = match.string[max(0, match.start() - 40) : match.start()].rpartition("\n")[2]
    after = match.string[match.end() : match.end() + 40].partition("\n")[0]
    opens_line = not before.strip(" \t>-*+.0123456789")
    ends_line = not re.sub(r"\{#.*|\(\w+\)", "", after).strip()
    if kind == "dollar" and not _is_formula(before[-1:], body, after[:1]):
        return None
    if kind == "square" and not (_SIGNS.search(body) or (opens_line and body[0].isspace())):
        return None
    if kind == "dollars" and re.search(r"\n[ \t]*\n", body) and not opens_line:
        return None
    if before.lstrip().startswith(">"):
        body = re.sub(r"\n[ \t]*(?:> ?)+", "\n", body)
    display = kind in ("square", "environment") or (
        kind == "dollars" and ("\n" in body or (ends_line and (opens_line or "=" in body)))
    )
    return Formula(" ".join(re.sub(r"(?<![\\\d])%.*\n", "\n", body).split()), display)


def _is_formula(before: str, body: str, after: str) -> bool:
    if before.isdigit() or after.isdigit() or body.isspace():
        return False
    if re.match(r"[\d.,]+[kKM]?[,;]? [a-z]{2,} ", body) and not _SIGNS.search(body):
        return False  # A price, and the words after it.
    if body[0].isspace() and body[-1].isspace():
        return bool(_SIGNS.search(body)) or bool(re.fullmatch(r" [A-Za-z] ", body))
    names_variable = re.fullmatch(r"[A-Za-z_{(@?#*]", after)
    if body[0].isspace() or body[-1].isspace():
        return not names_variable and bool(re.search(r"\\[A-Za-z]|\^|_\{|^\w\S* ?= ?\S", body))
    return not (names_variable and re.search(r"^[A-Z_]{2}|^\{\w+\}|[/:,;=\"'(-]$", body))
