"""The tags of site generators: Liquid, and Hugo's shortcodes."""

import re
from collections.abc import Iterator

from coursemake.sources import roles
from coursemake.sources.markdown import attributes

TAG = (
    r"\{\{[<%](?:(?!\{\{|[>%]\}\})[\s\S]){1,2000}+[>%]\}\}"
    r"|\{%(?:(?!\{%|%\})[\s\S]){1,2000}+%\}"
    r"|\{\{-?(?: *(?:site|page|include)\.| +[A-Za-z_\"'])[^{}\n]{0,200}+\}\}"
)

_FENCE = re.compile(
    r"(?P<prefix>[ \t>]*+(?:(?:[-*+]|\d+[.)]) +)?)(?P<fence>`{3,}+|~{3,}+)(?P<info>.*)"
)
_HIGHLIGHT = re.compile(
    r"([ \t>]*+)\{[{%][<%-]? *(?:highlight +\"?([\w+#-]+)[^{}]*|(?:end|/ ?)highlight[ >%-]*)\}\}? *"
)
_PROSE_DIRECTIVE = re.compile(r"\{([\w:-]+)\}")
_LAYOUT = (
    "figure", "image", "tab-set", "tab-item", "card", "grid", "grid-item-card", "sidebar", "toggle",
    "topic", "div", "container", "table", "list-table", "only",
)  # fmt: skip


def chunks(text: str) -> Iterator[tuple[bool, str]]:
    """The text in stretches of whole lines, each marked as fenced code or not.

    A MyST directive that holds prose has its fences rewritten as those of a div.
    """
    lines: list[str] = []
    code = ""
    quoted = False
    directives: list[str] = []
    for line in text.split("\n"):
        if highlight := _HIGHLIGHT.fullmatch(line):
            line = f"{highlight[1]}~~~~~~{highlight[2] or ''}"
        found = _FENCE.match(line)
        fence, info = (found["fence"], found["info"].strip()) if found else ("", "")
        if code and quoted and ">" not in line:
            yield True, "\n".join(lines)
            lines, code = [], ""
        if code:
            lines.append(line)
            if fence.startswith(code) and not info:
                yield True, "\n".join(lines)
                lines, code = [], ""
        elif found and not info and directives and fence.startswith(directives[-1]):
            directives.pop()
            lines.append(f"{found['prefix']}:::")
        elif found and _holds_prose(info):
            directives.append(fence)
            lines.append(f"{found['prefix']}:::{info}")
        elif found and not (fence[0] == "`" and "`" in info):
            if lines:
                yield False, "\n".join(lines)
            lines, code, quoted = [line], fence, ">" in found["prefix"]
        else:
            lines.append(line)
    if lines:
        yield bool(code), "\n".join(lines)


def _holds_prose(info: str) -> bool:
    found = _PROSE_DIRECTIVE.match(info)
    return bool(found and (found[1] in _LAYOUT or roles.role([found[1]])))


def target(tag: str) -> str:
    """What a tag inside a link's address stands for."""
    found = re.search(r"\b(?:link|post_url|ref|relref) +\"?([^\s\"]+)|[\"']([^\s\"']+)[\"']", tag)
    return (found[1] or found[2]) if found else ""


def html(tag: str) -> str:
    """A tag as HTML: a box's edge, a figure, or nothing."""
    found = re.match(r"\{[{%][<%]?[-\s]*(/ ?|end)?([\w-]+)(.*?)[-/>%\s]*\}", tag[:500], re.DOTALL)
    if not found:
        return ""
    closes, name, rest = found.groups()
    given = attributes.parse(rest)
    source = given.get("src") or given.get("url") or given.get("path")
    if source and (name in ("figure", "img", "image") or "figure" in given.get("class", "")):
        caption = given.get("caption") or given.get("title", "")
        image = {"src": source, "alt": given.get("alt", ""), "title": caption}
        return attributes.opening("img", image)
    if not roles.role([name]) or name in ("cite", "bibliography") or tag.startswith("{{ "):
        return ""
    if closes:
        return "</div>"
    quoted = re.match(r' *"([^"]*)"', rest)
    title = given.get("title") or (quoted[1] if quoted else "")
    kinds = [given.get(key, "") for key in ("class", "type", "style")]
    return attributes.opening("div", {"class": " ".join([name, *kinds]), "title": title})
