"""Tidying a paragraph's spans: white space, and cross-references that have no text of their own."""

import re
from collections.abc import Iterable
from itertools import groupby

from coursemake.sources.document import Span

_CJK = "\u3000-\u30ff\u3400-\u9fff\uff00-\uffef"
_BETWEEN_CJK = re.compile(rf"(?<=[{_CJK}])[ \t]*+\n[ \t]*+(?=[{_CJK}])")
_SPACE = re.compile(r"[ \t\n\r\x85\xa0\u2028\u2029]+")
_NOUNS = {
    "fig": "figure", "fs-id": "figure", "tab": "table", "tbl": "table", "eq": "equation",
    "exer": "exercise",
}  # fmt: skip
_LEAD_IN = re.compile(
    r"\b(?:see|in|at|of|to|from|by|on|with|for|and|or|as|into|than|that|use|using|also|is|are"
    r"|consider|examine|study|review|compare|recall|apply|applying|via|per|like|about|if|when"
    r"|write|rewrite|solve|solving|gives?|becomes?|between|inside|within)\W*$",
    re.IGNORECASE,
)
_OWN_NOUN = re.compile(
    r"\b(?:the )?(?:fig(?:ure|\.)|table|eq(?:uation|\.)|section|chapter)\s*$", re.IGNORECASE
)
_ARTICLE = re.compile(r"\b[Tt]he(?: [\w-]+){1,4} $")


def reference(target: str) -> Span:
    """What stands for a numbered cross-reference, given its target's name or kind."""
    found = re.search(r"(?<![a-z])(?:fig|tab|tbl|eq|exer|fs-id)", target.lower())
    return Span(text=f"the {_NOUNS[found[0]]}" if found else "another section", href="#")


def tidy(spans: Iterable[Span]) -> tuple[Span, ...]:
    """Spans with like neighbours joined, single spaces, and nothing blank at either end."""
    spaced = _spaced(_joined(spans))
    if any(span.href == "#" for span in spaced):
        spaced = _spaced(_joined(_referring(spaced)))
    return tuple(_joined(spaced))


def _joined(spans: Iterable[Span]) -> list[Span]:
    joined: list[Span] = []
    for (kind, _, href), group in groupby(spans, lambda s: (s.kind, s.style, s.href)):
        run = list(group)
        if kind == "text" and href != "#" and len(run) > 1:
            run = [run[0].replace(text="".join(span.text for span in run))]
        joined += run[:1] if kind == "break" else run
    return joined


def _spaced(spans: list[Span]) -> list[Span]:
    """Collapse white space, and move it out of the edges of styled and linked text."""
    kept: list[Span] = []
    gap = ""
    for span in spans:
        if span.kind == "break":
            kept += [span] if kept and kept[-1].kind != "break" else []
            gap = ""
            continue
        body = span.text.strip() if span.kind == "text" else span.text
        if span.kind == "text":
            gap = (gap + span.text[: len(span.text) - len(span.text.lstrip())])[-80:]
        if not body and span.kind != "image":
            continue
        after_text = kept and kept[-1].kind != "break"
        if gap and after_text and not _BETWEEN_CJK.search(kept[-1].text[-1:] + gap + body[:1]):
            style = span.style if span.style == kept[-1].style != "term" else ""
            href = span.href if span.href == kept[-1].href != "#" and span.kind == "text" else ""
            kept.append(Span(text=" ", style=style, href=href))
        gap = span.text[len(span.text.rstrip()) :] if span.kind == "text" else ""
        kept.append(span.replace(text=_SPACE.sub(" ", _BETWEEN_CJK.sub("", body))))
    return kept[:-1] if kept and kept[-1].kind == "break" else kept


def _referring(spans: list[Span]) -> list[Span]:
    """Drop each reference that the sentence can do without, and fit the others in."""
    kept: list[Span] = []
    rest = _joined(spans)[::-1]
    while rest:
        span = rest.pop()
        if span.href != "#":
            kept.append(span)
            continue
        while len(rest) > 1 and rest[-2] == span and rest[-1].text.strip(", ") in ("", "and"):
            del rest[-2:]
        if rest and rest[-1].style and re.fullmatch(r"[a-h]{1,3}", rest[-1].text):
            rest.pop()  # The letter of a figure's panel.
        before = kept.pop().text if kept and _is_plain(kept[-1]) else ""
        after = rest.pop().text if rest and _is_plain(rest[-1]) else ""
        before, words, after = _fitted(before, span.text, after, first=not kept)
        kept += [Span(text=before), *([span.replace(text=words)] if words else [])]
        rest.append(Span(text=after))
    return kept


def _is_plain(span: Span) -> bool:
    return span.kind == "text" and not span.style and not span.href


def _fitted(before: str, words: str, after: str, first: bool) -> tuple[str, str, str]:
    if noun := _OWN_NOUN.search(before, max(0, len(before) - 20)):
        before = before[: noun.start()]
    closing = re.match(r"[a-h]{0,2}\s*[)\]）]", after)
    if closing and before.rstrip().endswith(("(", "[", "（")):
        before, after = before.rstrip()[:-1].rstrip(), after[closing.end() :]
        doubled = before.endswith((".", "?", "!")) or (first and not before)
        return before, "", after.removeprefix(".") if doubled else after
    tail = before[-80:]
    ends = re.match(r"\s*(?:[.,;:)]|$)", after)
    if (first and not before) or tail.rstrip().endswith((".", "?", "!")):
        if re.match(r" [A-Z¿“]", after):  # It points at what the next sentence is about.
            return f"{before}See ", words, f".{after}"
        return before, "" if ends and before else words.capitalize(), after
    if tail.strip() and not noun and not _LEAD_IN.search(tail) and (ends or _ARTICLE.search(tail)):
        return before.rstrip(" ,;"), "", after
    return before, words, after
