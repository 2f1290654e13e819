"""Markdown as people write it, made into Markdown as the parser reads it, and into plain words."""

import re
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.utils import EnvType

from coursemake.coach.frame.names import named

BULLET = re.compile(
    r"(?:[-*+–—]\s+|[•◦▪‣●○·・→]\s*|-(?=[^\W\d]|\[)|(?:\d{1,3}(?:\.\d{1,2})*[.)]|[a-z]\))\s+"
    r"|\d{1,3}[.)](?=[^\W\d])|\d{1,3}[、．]\s*|[(（]\d{1,2}[)）]\s*|(?=\[[ xX]?\](?![(\[:])|[☐☑☒]))"
)
BOX = re.compile(r"(?:\[(?P<mark>[^\w\]]?|[xXvхХ]| ?[xX] ?)\](?![(\[])|(?P<sign>[☐⬜])|TODO )\s*")
MARGIN = re.compile(r"[\s>]*")
FRONT = re.compile(
    r"\s*(---|\+\+\+)[ \t]*\n(?=[\w-]+ ?[:=])(.*?\n)(?:\1|\.\.\.)[ \t]*(?=\n|\Z)", re.S
)
_HASHES = re.compile(r"#{1,6}\s*")
_HIDDEN = re.compile(
    r"^[ \t>]*+(?P<fence>`{3,}+(?![^\n]*`)|~{3,}+(?![^\n]*~)).*?(?:\n[ \t>]*+(?P=fence)[`~]*|\Z)"
    r"|(?P<kept>`[^`\n]++`)|<!--(?:(?!<!--).)*?-->|(?<!\d)%%.*?%%"
    r"|<(?P<tag>script|style|pre)\b.*?(?:</(?P=tag)>|\Z)|:LOGBOOK:.*?(?::END:|\Z)"
    r"|-----BEGIN [A-Z ]++-----.*?(?:-----END [A-Z ]++-----|\Z)",
    re.S | re.M,
)
_NO_WORDS = re.compile(r"[-*+]|\d+[.)]|\[\^[^\]]+\]:.*|(?:#[^\s#]+ *)+|(?:id|collapsed|tags):: .*")
_WIKI = re.compile(r"(!?)\[\[([^\[\]|#]*)(?:#[^\[\]|]*)?(?:\|([^\[\]]*))?\]\]")
_UNSAID = re.compile(r"\[\^[^\[\]]+\]|\[![\w-]+\][-+]?| \^[\w-]+$| \{#[\w-]+\}$")
_TAG = re.compile(
    r"</?(a|b|i|u|s|p|em|br|hr|li|[uo]l|del|div|img|kbd|sub|sup|h\d|code|font|mark|span|small"
    r"|center|strike|strong|details|summary)(?:\s[^>]*=[^>]*|\s*/?|\s+open)>", re.I,
)  # fmt: skip
_TICKED = re.compile(r"^\W{0,2}[✅✔✓☑☒❌]|[✅✔✓☑❌]\W{0,2}(?:\d[\d-]+)?$|^DONE |@done\b")
_ASIDE = re.compile(r"(?:[(\[（]|\s[-–—]+\s|: )([^()\[\]:–—]{2,30})[)\]）]?[.!]?$")


@cache
def parser() -> MarkdownIt:
    """CommonMark with tables and struck words."""
    md = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable("html_block")
    md.normalizeLink = md.normalizeLinkText = str  # type: ignore[method-assign, assignment]
    return md


def visible(text: str) -> list[str]:
    """A note's lines, with front matter, comments and blocks of code left blank."""
    if front := FRONT.match(text):
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _HIDDEN.sub(lambda found: found["kept"] or "\n" * found[0].count("\n"), text)
    return re.sub(r"[\ufeff\u200b]|\x1b\[[\d;]*m", "", text).split("\n")


def regular(line: str) -> str:
    """A line with no margin and a common bullet. People's indents don't keep Markdown's rules."""
    line = MARGIN.sub("", line, count=1).rstrip()
    if (tight := re.fullmatch(r"(#{1,6})([^\s#][^#]*)", line)) and (
        tight[2][0].isupper() or tight[1] != "#" or not tight[2][0].isascii()
    ):
        return f"{tight[1]} {tight[2]}"
    if _NO_WORDS.fullmatch(line):
        return ""
    bullet = BULLET.match(line)
    return f"- {line[bullet.end() :]}" if bullet else line


def lead(line: str) -> str:
    """What stands before a line's words: its indent, its bullet or hashes, and its box."""
    rest = line
    for marks in (MARGIN, BULLET, _HASHES, BOX):
        rest = rest[found.end() :] if (found := marks.match(rest)) else rest
    return line.removesuffix(rest)


def plain(source: str, links: EnvType) -> tuple[str, bool]:
    """A line's words, and whether it is ticked off or struck out."""
    box = BOX.match(source)
    is_ticked = bool(box and (box["mark"] or "").strip().lower() in tuple("xvх-✓✔✅"))
    source = _WIKI.sub(
        lambda link: "" if link[1] else link[3] or link[2].rpartition("/")[2],
        _UNSAID.sub("", source[box.end() :] if box else source),
    )
    source = re.sub(r"(?<![\w=])==([^=]+)==", r"\1", source)
    kept, struck = _words(re.sub(r"(?<=[a-z\d)])\*(?=[a-z\d(])", "\ue000", source), links)
    text = re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", kept).replace("\ue000", "*")
    text = " ".join(re.sub(r"(?<![a-z\d])\*\*|\*\*(?![a-z\d])", "", text).split())
    # What follows words that are struck out is a remark on them, or else it takes their place.
    is_remark = not text[:1].isupper() and (len(text) < len(struck) or not text[:1].isalnum())
    is_struck = bool(struck) and (is_remark or named(text.partition(" ")[0]) == "done")
    is_said = (aside := _ASIDE.search(text)) and named(aside[1]) == "done"
    return text, is_ticked or is_struck or bool(is_said or _TICKED.search(text))


def _words(source: str, links: EnvType) -> tuple[str, str]:
    """The words that stand, and those struck out before the first of them."""
    kept, struck, is_struck, address = "", "", False, ""
    for token in parser().parseInline(source, links)[0].children or ():
        tag = _TAG.fullmatch(token.content) if token.type == "html_inline" else None
        said = "" if token.type == "image" else token.content
        if token.tag == "s" or (tag and tag[1].lower() in ("s", "del", "strike")):
            is_struck, said = token.nesting > 0 or bool(tag and tag[0][1] != "/"), ""
        elif tag:
            said = " " * (tag[1].lower() in ("br", "li", "p"))
        elif token.type == "link_open":
            address = str(token.attrs["href"])
        elif token.type == "link_close" and address.startswith("http"):
            said = "" if kept.endswith(address) else f" ({address})"
        if not is_struck:
            kept += said
        elif not kept.strip():
            struck += said
    return kept, struck
