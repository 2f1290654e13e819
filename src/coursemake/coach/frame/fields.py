"""Lines such as "Status: done" and "Due: 3 March", which only say something of the one above."""

import re
from typing import NamedTuple

from coursemake.coach.frame import dates, markup
from coursemake.coach.frame.names import named
from coursemake.coach.frame.outline import Node

LABELLED = re.compile(r"([^:：]{1,30}?) ?(?:::?\s|：)\s*(.+)")
_STATUS = re.compile(r"status|state|progress|stand|estado|statut|état|статус|状态", re.I)
_WHEN = re.compile(rf"{dates.LABEL}|when|by(?: when)?|date|wann|bis|fecha|quand|когда", re.I)
_STAMP = re.compile(
    r"(?:last )?(?:updated|edited|reviewed|created|started)(?::| on| \d)|(?:tags|author):", re.I
)


class Field(NamedTuple):
    """What such a line says."""

    is_done: bool = False
    when: str = ""


def field(text: str) -> Field | None:
    """None for any other line."""
    if _STAMP.match(text):
        return Field()
    if not (found := LABELLED.fullmatch(text)):
        return Field(when=text) if dates.is_only_a_date(text) else None
    key, value = found.groups()
    if _STATUS.fullmatch(key):
        return Field(named(value) == "done" or value == "100%")
    is_date = dates.is_only_a_date(value)
    if named(key) == "done" and (is_date or len(value) <= len("false")):
        return Field(is_date or value.lower() in ("yes", "y", "x", "true"))
    if (_WHEN.fullmatch(key) and (is_date or len(value.split()) <= 2)) or (
        key.lower() == "target" and is_date
    ):
        return Field(when=f"due: {value}")
    return None


def front(text: str) -> list[Node]:
    """Front matter's status and deadline, as such lines."""
    found = markup.FRONT.match(text)
    lines = enumerate(re.sub("[\"']", "", found[0]).split("\n") if found else ())
    wanted = re.compile(rf"(?:status|done|completed|{dates.LABEL}): ", re.I)
    return [Node("cell", one.strip(), False, n, n + 1) for n, one in lines if wanted.match(one)]
