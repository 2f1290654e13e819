"""The attribute lists of pandoc and kramdown: `{#id .class key="value"}`."""

import re
from html import escape

from coursemake.sources.markup import Element

_VALUE = r"""(?:"(?:[^"\\]|\\.){0,3000}+"|'(?:[^'\\]|\\.|'(?=\w)){0,3000}+'|[^\s{}"']++)"""
LIST = (
    r"\{:(?:[^{}\n\"]|\"[^\"\n]{0,3000}+\"){0,500}+\}"
    rf"|\{{(?:\s*+(?:[#.][^\W\d][\w:.-]*+|[A-Za-z][\w-]*+={_VALUE}|-(?=[ }}])),?){{1,30}}+\s*\}}"
)
MARK = "x-attributes"
"""The element that carries a list to the tree, where `apply` finds its owner."""

_ITEM = re.compile(rf"(?<![\w-])([A-Za-z][\w-]*+)=({_VALUE})|([#.]?)([^\W\d][\w:.-]*+)")


def parse(text: str) -> dict[str, str]:
    """The attributes in a list. A bare word counts as a class."""
    found: dict[str, str] = {}
    names = []
    for key, value, sign, word in _ITEM.findall(text):
        value = re.sub(r"\\([\W_])", r"\1", value[1:-1] if value[:1] in ("'", '"') else value)
        if sign == "#":
            found["id"] = word
        elif word or key == "class":
            names.append(word or value)
        else:
            found["alt" if key == "fig-alt" else key.lower()] = " ".join(value.split())
    return found | ({"class": " ".join(names)} if names else {})


def opening(tag: str, attributes: dict[str, str]) -> str:
    """A start tag, on one line."""
    pairs = (f' {key}="{escape(" ".join(value.split()))}"' for key, value in attributes.items())
    return f"<{tag}{''.join(pairs)}>"


def mark(text: str) -> str:
    """A list as an element."""
    return f"{opening(MARK, parse(text))}</{MARK}>"


def apply(root: Element) -> None:
    """Give each list to the element just before it, or else to the one that it stands in."""
    for element in root.iter(MARK):
        given = element.items()
        element.attrib.clear()
        owner = element.getprevious()
        if owner is None or (owner.tail or "").strip():
            owner = element.getparent()
            if owner is None or owner.tag not in ("p", "h1", "h2", "h3", "h4", "h5", "h6"):
                continue
        if isinstance(owner.tag, str):
            for key, value in given:
                owner.set(key, f"{owner.get(key, '')} {value}" if key == "class" else value)
