"""A command's output: of bounded size, and the same from one run to the next."""

import re
from collections.abc import Mapping

_STEADY = [
    (re.compile(r"\x1b\[[0-9;?]{0,40}[A-Za-z]|[\x00-\x08\x0b-\x1f\x7f-\x9f]"), ""),
    (re.compile(r"(?<= at )0x[0-9a-fA-F]{6,16}\b"), "0x..."),
    # pytest cuts the middle out of a long value, which can leave the end of an address.
    (re.compile(r"(?<=\.\.\.)(?:(?:t? )?0?x)?[0-9a-f]{4,12}(?=>)"), "0x..."),
    (re.compile(r"(?<=Mock )((?:name='[^'\n]{0,200}' )?id=')\d+"), r"\1..."),
    (re.compile(r"(?m)^(Ran \d+ tests?) in \d+\.\d+s$"), r"\1"),
    (
        re.compile(
            r"(?m)^(?:=+ )?((?:\d+ [a-z]|no tests )[\w ,/()]{0,200}?)"
            r" in \d+\.\d+s(?: \([\d:]+\))?(?: =+)?$"
        ),
        r"\1",
    ),
    (re.compile(r"(?m)^platform \w+ -- Python .*\n"), ""),
    (re.compile(r"(?:\.\./){0,20}(?:\.\.)?<python>/lib(?:64)?/python3\.\d+"), "<python>"),
    (re.compile(r"/pytest-of-[\w.-]+"), "/pytest"),
    (re.compile(r"(?<=/tmp/tmp)[a-z0-9_]{8}"), "..."),
]


def steadied(data: bytes, places: Mapping[str, str]) -> str:
    """The text without terminal codes, durations, addresses and this machine's folders."""
    text = data.decode(errors="replace")
    for place in sorted(places, key=len, reverse=True):
        text = text.replace(place, places[place])
    for pattern, plain in _STEADY:
        text = pattern.sub(plain, text)
    return text


class Capture:
    """Keeps the start and the end of a stream."""

    def __init__(self, characters: int) -> None:
        self.characters = characters
        self.room = 4 * characters + 4096
        self.head, self.tail = bytearray(), bytearray()
        self.size = 0

    def add(self, chunk: bytes) -> None:
        """Take the next part."""
        self.size += len(chunk)
        free = self.room - len(self.head)
        self.head += chunk[:free]
        self.tail += chunk[free:]
        del self.tail[: -self.room]

    def text(self, places: Mapping[str, str], *, ended: bool = True) -> str:
        """At most the stated number of characters, with a marker where some are left out.

        Where a flood is stopped is a matter of chance, so unless it `ended` only its start is kept.
        """
        text = steadied(bytes(self.head + self.tail if ended else self.head), places)
        if len(text) <= self.characters and self.size <= 2 * self.room:
            return text
        marker = "\n[... output left out ...]\n"
        half = min(max(self.characters - len(marker), 0), len(text)) // 2
        end = text[len(text) - half :] if ended else ""
        return (text[:half] + marker + end)[: self.characters]
