"""Sentences, and whether one states an aim, leads up to a list, or only remarks."""

import re

from sentencex import get_sentence_boundaries

_SHORT = 120
"""Bytes of prose that stay one entry."""
_AIM = re.compile(
    r"\b(?:(?:want|need|have|plan|hope|aim|going|like|is) to|will|must|should|möchte|muss|quiero"
    r"|tengo que|veux|dois|quero|preciso|хочу|нужно|надо|(?:goal|aim) is)\b|我想|我要", re.I,
)  # fmt: skip
_LEADS_UP = re.compile(
    r"(?:\b(?:to|will|möchte(?: ich)?|quiero|veux|quero|хочу|the following|below)|我想|我要)"
    r"(?:[\s:：…]*|\.\.\.)$|^(?:these|here|below|this (?:file|page|note|list|document)|hier|aquí"
    r"|voici|aqui|здесь|вот)\b|^(?:以下|这是)|\bthese(?: \w+){0,2}:$", re.I,
)  # fmt: skip
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Tt]hings|[Ii]ch|[Jj]e|[Яя])\b")
_REMARK = re.compile(
    r"(?:It|That|There|Because|Last|They|(?:The|This|My|Things)(?: \S+){0,4} (?:is|are|was|were)"
    r"|I(?:['’]m| am) an?|I (?:was|keep|feel|never|always|tend|struggle))\b.*[.!?]$"
)


def sentences(text: str) -> list[str]:
    """Those of a paragraph that is long or says several things. An address is never cut."""
    if len(text.encode()) <= _SHORT and not (_AIM.findall(text)[1:] or _LEADS_UP.search(text)):
        return [text]
    starts = [one["start_index"] for one in get_sentence_boundaries("en", text)]
    cuts = [0, *(at for at in starts if at and text[at - 1] in " 。！？")]
    return [text[a:b].strip() for a, b in zip(cuts, [*cuts[1:], None], strict=True)]


def is_aim(text: str) -> bool:
    """Whether it says what is wanted, as "I want to run" does and "I want to" does not."""
    return bool(_AIM.search(text)) and not _LEADS_UP.search(text)


def is_introduction(text: str) -> bool:
    """Whether the words above a list only announce it."""
    is_spoken = text.endswith((":", "：")) and _SPEAKER.search(text)
    return bool(is_spoken or _LEADS_UP.search(text)) and not is_aim(text)


def is_remark(text: str) -> bool:
    """Whether a sentence among the goals describes, and names nothing to do."""
    is_open = text.endswith((":", "："))
    return bool(is_open or _LEADS_UP.search(text) or _REMARK.match(text)) and not is_aim(text)
