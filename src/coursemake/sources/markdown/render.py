"""Markdown tokens to HTML in which everything stands on the line that it came from."""

import re
from html import escape, unescape

from markdown_it.token import Token

from coursemake.sources.markdown import tabs
from coursemake.sources.markdown.attributes import opening
from coursemake.sources.markdown.parser import parser
from coursemake.sources.markdown.stash import Stash

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)([^<>]*)>")
_VERBATIM = re.compile(r"(?i)<(?:pre|code|script|style|math|svg|textarea|!|\?)")
_NEVER_CLOSED = ("br", "hr", "img", "wbr", "p", "li", "tr", "td", "th", "dt", "dd")
_STARS = re.compile(r"(\*{2,})")
_POWER = re.compile(r" \*\* (?:[-\d(]|[a-z]\b)|[A-Za-z0-9)]\*\*[A-Za-z(]")
_NO_CONTENT = ("toctree", "tableofcontents", "bibliography", "include", "raw", "eval-rst", "index")


class Renderer:
    """Renders one text."""

    def __init__(self, source: str, stash: Stash) -> None:
        self._stash = stash
        self._tab = tabs.chosen(source)
        self._closed = {name.lower() for name in re.findall(r"</([\w-]+)", source)}
        self._closed |= {"span", "ol", "li"}

    def blocks(self, tokens: list[Token], env: dict[str, object]) -> str:
        """The HTML of a whole text."""
        parts = []
        line = 0
        for index, token in enumerate(tokens):
            if token.map and token.map[0] > line:
                parts.append("\n" * (token.map[0] - line))
                line = token.map[0]
            is_default_title = tokens[
                index - 1
            ].type == "admonition_title_open" and token.content.lower() == tokens[
                index - 2
            ].meta.get("tag")
            parts.append("" if is_default_title else self._block(token, env))
            line += parts[-1].count("\n")
        return "".join(parts)

    def _block(self, token: Token, env: dict[str, object]) -> str:
        match token.type:
            case "inline":
                return self._inline(token.children or [])
            case "fence" | "code_block":
                return self._code(token)
            case "list_item_open" if token.info:
                return f'<li value="{token.info}">'
            case "edge":
                return self._stash.html(token.content)
            case "html_block" if _VERBATIM.search(token.content):
                return self._raw(token.content.rstrip("\n"))
            case "html_block":
                [inline] = parser().parseInline(token.content.rstrip("\n"), env)
                return self._inline(inline.children or [])
            case "footnote_reference_open":
                return '<div class="footnotes">'
            case "footnote_reference_close":
                return "</div>"
        return self._tag(token)

    def _tag(self, token: Token) -> str:
        if not token.tag:
            return ""
        if token.nesting < 0:
            return f"</{token.tag}>"
        return opening(
            token.tag, {key: self._stash.source(str(token.attrs[key])) for key in token.attrs}
        )

    def _raw(self, html: str) -> str:
        """HTML as written, with placeholders inside a tag put back as their source."""
        html = _TAG.sub(lambda tag: self._stash.source(tag[0]), html)
        return self._stash.html(html)

    def _code(self, token: Token) -> str:
        code = tabs.listing(self._stash.source(token.content), self._tab).rstrip("\n")
        names = re.findall(r"=?[\w+#-]+", token.info) or [""]
        language = names[0]
        if token.info.lstrip().startswith("{"):
            hidden = re.search(
                r"include *= *F|^#\| *include: *false", f"{token.info}\n{code}", re.M
            )
            if hidden or language.startswith("=") or language in _NO_CONTENT:
                return ""
            code = re.sub(r"\A(?:(?::[\w-]+:|#\|).*\n)+", "", code)
            if language in ("code", "code-block", "code-cell", "sourcecode"):
                language = names[1] if len(names) > 1 else ""
        if language == "math":
            return opening("div", {"data-tex": code}) + "</div>"
        return f"{opening('pre', {'data-lang': language})}{escape(code)}</pre>"

    def _inline(self, tokens: list[Token]) -> str:
        parts = [self._span(token) for token in tokens]
        texts = [index for index, token in enumerate(tokens) if token.type == "text"]
        if any("**" in tokens[index].content for index in texts):
            _mend_emphasis(parts, texts)
        for index in texts:
            parts[index] = self._stash.html(parts[index])
        return "".join(parts)

    def _span(self, token: Token) -> str:
        match token.type:
            case "text":
                return escape(token.content)
            case "text_special":
                return escape(token.content).replace("\n", " ")
            case "softbreak":
                return "\n"
            case "hardbreak":
                return "<br>\n"
            case "code_inline":
                return f"<code>{escape(self._stash.source(token.content))}</code>"
            case "html_inline":
                return (
                    escape(token.content)
                    if self._is_prose(token.content)
                    else self._raw(token.content)
                )
            case "image":
                title = parser().parseInline(str(token.attrs.get("title", "")), {})[0].children
                given = {
                    "src": self._stash.source(str(token.attrs["src"])),
                    "alt": self._words(token.children or []),
                    "title": self._words(title or []),
                }
                return opening("img", given) + "\n" * token.content.count("\n")
        return self._tag(token)

    def _words(self, tokens: list[Token]) -> str:
        html = re.sub(r'<span data-tex="([^"]*)"[^<>]*>', r"\1", self._inline(tokens))
        return unescape(re.sub(r"<[^<>]*>", "", html))

    def _is_prose(self, html: str) -> bool:
        """Whether angle brackets hold a word, as in `List<String>` or `<your name>`."""
        found = _TAG.fullmatch(html)
        if not found or found[1] or re.search("[=/]", found[3]):
            return False
        name = found[2].lower()
        return name not in self._closed and name not in _NEVER_CLOSED


def _mend_emphasis(parts: list[str], texts: list[int]) -> None:
    """Pair up the asterisks that CommonMark left, as in `**term: **text`, and drop the odd ones."""
    pieces = {index: _STARS.split(parts[index]) for index in texts}
    waiting: tuple[list[str], int] | None = None
    for split in pieces.values():
        for at in range(1, len(split), 2):
            before, after = split[at - 1][-1:], split[at + 1][:3]
            is_operator = _POWER.match(f"{before}{split[at]}{after}") and not waiting
            if is_operator or len(split[at]) > 4:  # A longer run is a blank to fill in.
                continue
            if len(split[at]) == 4:
                split[at] = ""
            elif waiting:
                waiting[0][waiting[1]], split[at], waiting = "<strong>", "</strong>", None
            else:
                split[at], waiting = "", (split, at)
    for index, split in pieces.items():
        parts[index] = "".join(split)
