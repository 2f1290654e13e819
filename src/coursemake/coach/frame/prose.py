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
    r"(?:[\s:：…]*|\.\.\.)$|^(?:these|here|below|things|stuff|this (?:file|page|note|list|document)"
    r"|hier|aquí|voici|aqui|здесь|вот)\b|^(?:以下|这是)|\bthese(?: \w+){0,2}:$", re.I,
)  # fmt: skip
_SPEAKER = re.compile(r"\b(?:I|[Ww]e|[Tt]hings|[Ii]ch|[Jj]e|[Яя])\b")
_REMARK = re.compile(
    r"(?:It|That|There|Because|Last|They|(?:The|This|My|Things)(?: \S+){0,4} (?:is|are|was|were)"
    r"|I(?:['’]m| am) an?|I (?:was|keep|feel|never|always|tend|struggle))\b.*[.!?]$"
)
_ORDER = re.compile(
    r"""(?:(?:finally|really|actually|just|also|then|goal\ ?\d*:)\ )*(?:(?:re-?)?(?:
        add|answer|apply|ask|be|become|book|bring|build|buy|call|cancel|check|clean|clear|complete
        |cook|create|cut|design|do|draft|draw|eat|edit|e-?mail|fill|find|finish|fix|get|give|go|hand
        |improve|join|keep|launch|learn|look|lose|make|mark|master|meet|move|order|organi[sz]e|pass
        |pay|plan|play|practi[sc]e|prepare|print|prove|publish|quit|read|renew|reply|review|revise
        |ring|run|save|send|set|ship|sleep|solve|sort|spend|start|stop|study|submit|swim|take|teach
        |tidy|train|try|understand|update|visit|walk|watch|work|write)(?![\w-])
    | [a-z]+(?<!ing)(?<![^s]s)\ (?:an?|the|my|our|up|out)\ )""",
    re.I | re.VERBOSE,
)
_WORK = re.compile(
    r"\b(?:report|essay|thesis|dissertation|paper|project|assignment|presentation|talk|proposal"
    r"|application|portfolio|exam|chapter|goal \d+|i)\b", re.I,
)  # fmt: skip
_CONFESSION = re.compile(
    r"I (?:keep \w+ing|tend to|always end up)\b|\w{2,}ing\b.* (?:(?:when|while) I (?:should|ought"
    r"|am meant|['’]m meant)|instead of \w+ing)\b"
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


def is_to_do(text: str) -> bool:
    """Whether its wording alone shows a thing to do, as in "Run a 5k" and "I want to run"."""
    return bool(_ORDER.match(text)) or is_aim(text)


def is_category(heading: str) -> bool:
    """Whether it only names a part of life. "Learn Spanish" and "Lab report" can be finished."""
    return not (is_to_do(heading) or _WORK.search(heading))


def is_confession(text: str) -> bool:
    """Whether it tells of a bad habit, as "Reading the news when I should be marking" does."""
    return bool(_CONFESSION.match(text)) and not _ORDER.match(text)
