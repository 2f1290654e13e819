"""The inline markup that CommonMark lacks. Each piece is made HTML and stashed before parsing."""

import re
from collections.abc import Callable
from html import escape

from coursemake.sources import tex
from coursemake.sources.markdown import attributes, templates
from coursemake.sources.markdown.attributes import opening
from coursemake.sources.markdown.stash import DELIMITERS, Stash

_WITHIN = r"(?:[^\n]|\n(?![ \t>]*\n))"
_PIECES = {
    "citation": r"[ ]?(?::citep?:|\{cite(?::p)?\})`[^`\n]{1,500}+`",
    "role": r"(?<![\w`])(?::(?P<sphinx>[a-z][a-z_:]{1,20}):|\{(?P<myst>[a-z][a-z:-]{1,20})\})"
    r"`(?P<argument>[^`\n]{1,500}+)`",
    "verbatim": rf"(?<!`)(?P<ticks>`{{1,4}}+)(?!`){_WITHIN}+?(?<!`)(?P=ticks)(?!`)"
    r"|<!--(?:(?!<!--|-->)[\s\S])*+-->"
    r"|<(?P<raw>pre|code|script|style|math)\b(?:(?!</?(?P=raw)\b)[\s\S])*+</(?P=raw)>"
    r"|^[ \t>]*+:{3,}.*|^[ \t>]*+\{:[^\n]*+$(?<=\})|^ {0,3}\[\^[^\[\]\s]++\]:",
    "comment": r"\{%-? *comment *-?%\}(?:(?!\{%-? *(?:end)?comment)[\s\S])*+\{%[^{}]*\}"
    r"|(?<![\w%])%%(?:(?!%%)[\s\S])++%%(?!\w)|^\[\[?_?(?:TOC|toc)_?\]\]?$|^\([\w:-]+\)=$"
    r"|\[\^[^\[\]\s]++\]| ?\[-?@[\w:][^\[\]]{0,300}+\](?![(\[])| \^[a-z0-9]{6}$"
    r"|^\\(?:newpage|pagebreak|clearpage)$|^\^$| ?\(\\?\[link\\?\]\)",
    "katex": r"\{\{[<%] *(?:katex|math)(?P<mode>[^{}]{0,40})\}\}"
    r"(?P<latex>(?:(?!\{\{[<%])[\s\S])++)\{\{[<%] */[^{}]{0,20}\}\}",
    "address": r"(?:(?<=\]\()|(?<=\]: )|(?<=src=\")|(?<=href=\"))"
    rf"(?:{templates.TAG})(?:[^\s(){{}}\"]|{templates.TAG})*+",
    "template": templates.TAG,
    "tag": r"<[A-Za-z][\w-]*+\s[^<>]{0,3000}+(?<=[\"'/])>",
    "formula": tex.FORMULA,
    "crossref": r"\\?\\@ref\((?P<bookdown>[\w:-]++)\)|\\(?:eq)?ref\{(?P<label>[\w:-]++)\}"
    r"|(?<![\w.])@(?P<quarto>(?:fig|tbl|eq|sec)[-:][\w-]++)",
    "escape": r"\\[\\$`\[{]",
    "wiki": r"(?P<embed>!?)\[\[(?P<page>[^\[\]\n|]{1,300}+)(?:\|(?P<shown>[^\[\]\n]{0,300}+))?\]\]"
    r"(?!\()",
    "footnote": r"\^\[(?P<aside>[^\[\]]{1,1000}+)\]",
    "span": rf"(?<![!\]])\[(?P<inner>[^\[\]]{{1,500}}+)\](?P<given>{attributes.LIST})",
    "attributes": rf"(?:(?<=[)\]*_`>$])|(?=\{{[:#.-]))(?:{attributes.LIST})",
    "highlight": r"(?<![\w=])==(?P<marked>[^\s=][^=\n]{0,300}+)(?<!\s)==(?![\w=])",
    "script": r"(?<=[\w)])(?:~(?P<sub>[\w+-]{1,12})~(?!~)|\^(?P<sup>[\w+-]{1,12})\^)",
    "literal": rf"[{DELIMITERS}]|(?<=[A-Za-z0-9)])\*\*?(?=\d)|(?<!\*)\*\*(?=kw)",
}
_PIECE = re.compile(
    r"(?=[:{`<%\[(\\$@!^=~*⸂⸃]|^| [\[^:{(])(?:"
    + "|".join(f"(?P<{name}>{pattern})" for name, pattern in _PIECES.items())
    + ")",
    re.MULTILINE,
)
_IMAGE = re.compile(r"(?i)\.(?:png|jpe?g|gif|svg|webp|avif|bmp)$")
_SILENT_ROLES = ("label", "eqlabel", "width", "height", "index")
_ROLE_TAGS = {"term": "dfn", "dfn": "dfn", "sub": "sub", "sup": "sup", "guilabel": "strong"}


def stashed(text: str, stash: Stash) -> str:
    """Prose with placeholders where it had such markup."""
    parts = []
    done = start = 0
    while match := _PIECE.search(text, start):
        replacement = _replacement(match, stash)
        if replacement is None:
            start = match.start() + (2 if match[0].startswith(("$$", "\\\\")) else 1)
        else:
            parts += [text[done : match.start()], replacement]
            done = start = match.end()
    prepared = "".join(parts) + text[done:]
    # A lone backslash would escape the placeholder behind it.
    return re.sub(r"(?<!\\)\\(?=⸂)", lambda sign: stash.put(sign[0], sign[0]), prepared)


def _replacement(match: re.Match[str], stash: Stash) -> str | None:
    def wrapped(group: str, before: str, after: str) -> str:
        head = match.string[match.start() : match.start(group)]
        tail = match.string[match.end(group) : match.end()]
        return stash.put(head, before) + stashed(match[group], stash) + stash.put(tail, after)

    match match.lastgroup:
        case "verbatim" | "escape":
            # A bar inside code parts no cells.
            signs = rf"[{DELIMITERS}]|(?<!\\)\|" if match["ticks"] else f"[{DELIMITERS}]"
            kept = re.sub(signs, lambda sign: stash.put(sign[0], sign[0]), match[0])
            # The parser joins the lines of a code span; a comment keeps the count right.
            ends = "\n" * kept.count("\n") if match["ticks"] else ""
            return kept + (stash.put("", f"<!--{ends}-->") if ends else "")
        case "tag" | "address":
            return _addresses(match[0])
        case "span":
            return wrapped("inner", opening("span", attributes.parse(match["given"])), "</span>")
        case "footnote":
            return wrapped("aside", '<span data-type="footnote">', "</span>")
        case "highlight":
            return wrapped("marked", "<mark>", "</mark>")
    html = _HTML[match.lastgroup or ""](match)
    return None if html is None else stash.put(match[0], html)


def _addresses(text: str) -> str:
    return re.sub(templates.TAG, lambda tag: templates.target(tag[0]), text)


def _math(latex: str, display: bool) -> str:
    return opening("span", {"data-tex": latex, "class": "display" * display}) + "</span>"


def _formula(match: re.Match[str]) -> str | None:
    found = tex.formula(match)
    return _math(*found) if found else None


def _reference(target: str) -> str:
    return opening("a", {"data-reference": "", "href": f"#{target}"}) + "</a>"


def _role(match: re.Match[str]) -> str:
    name, argument = match["sphinx"] or match["myst"], match["argument"]
    shown = escape(argument.partition(" <")[0])
    if name in _SILENT_ROLES:
        return ""
    if name in ("citet", "cite:t"):
        *authors, year = shown.partition(",")[0].split(".")
        who = " and ".join(authors) if len(authors) < 3 else f"{authors[0]} et al."
        return f"{who.replace(' and ea', ' et al.')} ({year})" if authors else year
    if name == "math":
        return _math(argument, False)
    if name in ("eq", "eqref"):
        return _reference("equation")
    if name in ("numref", "ref", "doc"):
        return shown if " <" in argument and "%s" not in shown else _reference(argument)
    tag = _ROLE_TAGS.get(name, "code")
    return f"<{tag}>{shown.lstrip('~')}</{tag}>"


def _wiki(match: re.Match[str]) -> str | None:
    page, shown = match["page"].rstrip("\\").strip(), match["shown"] or ""
    if re.fullmatch(r"[-\d\s.,]+,[-\d\s.,]+|['\"].*", page):
        return None  # A nested list in prose.
    if match["embed"] and _IMAGE.search(page):
        return opening("img", {"src": f"wiki:{page}", "alt": re.sub(r"^[\dx]+$", "", shown)})
    name, _, section = page.partition("#")
    shown = shown or name.rpartition("/")[2].removesuffix(".md") or section
    href = f"wiki:{name}" if name else f"#{section}"
    return f"{opening('a', {'href': href})}{escape(shown)}</a>"


def _script(match: re.Match[str]) -> str:
    tag = "sub" if match["sub"] else "sup"
    return f"<{tag}>{match[tag]}</{tag}>"


_HTML: dict[str, Callable[[re.Match[str]], str | None]] = {
    "citation": lambda match: "",
    "role": _role,
    "comment": lambda match: "",
    "katex": lambda match: _math(match["latex"].strip().strip("$"), "display" in match["mode"]),
    "template": lambda match: templates.html(match[0]),
    "formula": _formula,
    "crossref": lambda match: _reference(match["bookdown"] or match["label"] or match["quarto"]),
    "wiki": _wiki,
    "attributes": lambda match: attributes.mark(match[0]),
    "script": _script,
    "literal": lambda match: match[0],
}
