"""What an HTML element means, going by its name, its classes and its attributes."""

import re
from itertools import islice
from typing import Literal

from coursemake.sources import roles
from coursemake.sources.document import Role, Span
from coursemake.sources.markup import Element, classes, content, tag, words

CONTAINERS = frozenset({
    "address", "article", "aside", "blockquote", "body", "caption", "center", "dd", "details",
    "div", "dt", "fieldset", "figcaption", "footer", "form", "header", "hgroup", "hr", "li", "main",
    "p", "section", "table", "td", "th", "tr",
})  # fmt: skip
_UNREAD = frozenset({
    "audio", "button", "canvas", "cnx-pi", "dialog", "iframe", "nav", "noembed", "noframes",
    "noscript", "object", "rp", "rt", "script", "select", "style", "svg", "template", "textarea",
    "title", "video",
})  # fmt: skip
_UNREAD_CLASSES = frozenset({
    "anchor-section", "anchor-link", "anchorjs-link", "hash-link", "headerlink", "header-anchor",
    "header-section-number", "section-number", "chapter-number", "os-number", "footnote-ref",
    "footnote-reference", "footnote-back", "footnote-backref", "mw-editsection", "linenos",
    "lineno", "prompt", "jp-inputprompt", "jp-outputprompt", "sr-only", "visually-hidden",
    "screen-reader-only", "mathjax_preview", "mathjax", "mathjax_display", "katex-html", "eqno",
})  # fmt: skip
_TITLES = frozenset({"admonition-title", "callout-title", "callout-header", "markdown-alert-title"})
_STYLES = {
    "em": "emphasis", "i": "emphasis", "cite": "emphasis", "var": "emphasis", "u": "emphasis",
    "strong": "strong", "b": "strong", "mark": "strong", "dfn": "term", "sub": "sub", "sup": "sup",
    "del": "struck", "s": "struck", "strike": "struck",
}  # fmt: skip
_PRECEDENCE = ("", "emphasis", "strong", "term", "sub", "sup", "struck")
_DELIMITED = re.compile(r"\\\((.*)\\\)|\\\[(.*)\\\]|\$\$(.*)\$\$|\$(.*)\$|(\\begin\{.*)")
_NOT_LANGUAGES = frozenset({
    "sourcecode", "highlight", "hljs", "code", "numberlines", "numbersource", "input", "source",
    "text", "plaintext", "none", "default", "chroma", "prettyprint", "rouge", "notranslate",
})  # fmt: skip
_OUTPUT = re.compile(r"(?:cell[-_]|jp-)?(?:output|error|stdout|stderr)(?:[-_]?area|-std\w+)?")
_ANSWER = re.compile(r"(?i)\b(?:solutions?|answers?|soluci[oó]n|respuesta|lösung|réponse)\b|答案")


def is_unread(element: Element) -> bool:
    """Whether an element holds nothing for a reader: a script, a control, an anchor."""
    if tag(element) in _UNREAD:
        return not element.get("type", "").startswith("math/tex")
    if tag(element) == "a" and len(element) == 0 and words(element) in ("¶", "#", "§", "↩", "↩︎"):
        return True
    names = classes(element)
    if "prompt" in names and not words(element).endswith("]:"):
        names.remove("prompt")
    return not _UNREAD_CLASSES.isdisjoint(names)


def math(element: Element) -> str | Element | None:
    """The LaTeX or the MathML of an element that is a formula."""
    name, names = tag(element), classes(element)
    if name == "math":
        return element
    if name == "script" or "data-tex" in element.attrib:
        return _unlabelled(element.get("data-tex") or words(element))
    if name == "mjx-container" or {"katex", "katex-display", "mwe-math-element"} & set(names):
        return next((each for each in element.iter() if tag(each) == "math"), "")
    if {"math", "arithmatex"} & set(names):
        shown = "".join([element.text or "", *(_read(child) for child in element)])
        if found := _DELIMITED.fullmatch(" ".join(shown.split())):
            return _unlabelled(found[found.lastindex or 0])
    return None


def _read(element: Element) -> str:
    shown = tag(element) and not is_unread(element)
    return (content(element) if shown else "") + (element.tail or "")


def _unlabelled(latex: str) -> str:
    latex = re.sub(r"\\label\{[^{}]*\}|\(\\#eq:[\w-]+\)|\\(?:begin|end)\{equation\*?\}", "", latex)
    return " ".join(latex.split())


def is_display(formula: Element) -> bool:
    """Whether a formula stands on a line of its own."""
    return (
        formula.get("display") in ("block", "true")
        or "mode=display" in formula.get("type", "")
        or tag(formula) == "div"
        or not {"display", "katex-display"}.isdisjoint(classes(formula))
        or any(each.get("data-type") == "equation" for each in formula.iterancestors())
    )


def kind(target: Element) -> str:
    """What a cross-reference points at."""
    if tag(target) == "img" or target.find("img") is not None:
        return "figure"
    return target.get("data-type") or tag(target)


def look(element: Element, outer: Span) -> Span:
    """The style and the link of the text inside an inline element."""
    names = classes(element)
    style = _STYLES.get(tag(element), "")
    if element.get("data-type") == "term" or {"term", "dfn", "keyterm"} & set(names):
        style = "" if "no-emphasis" in names else "term"
    href = element.get("href", "").strip() if tag(element) == "a" else ""
    if href == "#" or re.match(r"(?i)(?:javascript|vbscript|data):", href):
        href = ""
    style = max(style, outer.style, key=_PRECEDENCE.index)
    return outer.replace(style=style, href=href or outer.href)


def level(element: Element) -> int:
    """A heading's level, or 0. The title of a box counts as a minor heading."""
    name = tag(element)
    if re.fullmatch("h[1-6]", name):
        return int(name[1])
    titled = name == "summary" or element.get("data-type") == "title"
    return 5 if titled or not _TITLES.isdisjoint(classes(element)) else 0


def role(element: Element) -> Role | None:
    """The role of an element that is a box."""
    name, names, data_type = tag(element), classes(element), element.get("data-type", "")
    if names and roles.role(names) == "teacher":
        return "teacher"
    if name not in ("div", "section", "aside", "blockquote", "details", "p", "dl", "ul", "ol"):
        return None
    if data_type == "abstract":
        return "objectives"
    if name == "aside" and "notes" in names:
        return "teacher"
    if data_type == "problem":
        return None
    found = roles.role([data_type, *names])
    if name == "details" and found in (None, "note"):
        return "solution" if _ANSWER.search(words(element.find("summary"))) else "note"
    if name == "blockquote":
        return found or "quote"
    return found or ("note" if name == "aside" else None)


def ordered(element: Element) -> Literal["", "1", "a"]:
    """How a list's items are counted."""
    if tag(element) == "ul":
        return ""
    style = element.get("style", "") + element.get("data-number-style", "")
    return "a" if element.get("type") in ("a", "A") or re.search("alpha|latin", style) else "1"


def is_layout(table: Element) -> bool:
    """Whether a table only arranges other things on the page."""
    holds_blocks = next(table.iterdescendants("table", "pre", "h1", "h2"), None) is not None
    return holds_blocks or len(list(islice(table.iter("td", "th"), 2))) < 2


def code(element: Element) -> str:
    """The text of a listing, without its line numbers."""
    parts = [element.text or ""]
    for child in element:
        if tag(child) == "br":
            parts.append("\n")
        elif tag(child) and not is_unread(child):
            parts.append(code(child))
        parts.append(child.tail or "")
    return "".join(parts)


def language(pre: Element) -> str:
    """A listing's language, or `output`."""
    own = [pre, *pre.findall("code")]
    near = [name for each in (*own, *islice(pre.iterancestors(), 3)) for name in classes(each)]
    if any(map(_OUTPUT.fullmatch, near)):
        return "output"
    names = [each.get("data-lang") or each.get("data-language", "") for each in own]
    names += [
        m[1] for name in near if (m := re.match(r"(?:language|lang|highlight|hl)-(.+)", name))
    ]
    names += [name for each in own for name in classes(each) if "-" not in name]
    usable = (name.lower() for name in names if re.fullmatch(r"[\w+#-]+", name))
    found = next((name for name in usable if name not in _NOT_LANGUAGES), "")
    if _OUTPUT.fullmatch(found):
        return "output"
    return "python" if re.fullmatch(r"i?python3?|py", found) else found
