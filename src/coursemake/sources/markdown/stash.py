"""Keeping finished HTML out of the Markdown parser's way, without moving any line."""

import re

DELIMITERS = "⸂⸃"
"""They are punctuation, so emphasis next to a placeholder opens and closes as it would have."""
PLACEHOLDER = re.compile(r"⸂(\d+)⸃")


class Stash:
    """Pieces of source, each with the HTML that it stands for."""

    def __init__(self) -> None:
        self._pieces: list[tuple[str, str]] = []

    def put(self, source: str, html: str) -> str:
        """A placeholder for each line of the source, behind that line's indent."""
        lines = []
        for index, line in enumerate(source.split("\n")):
            body = line.lstrip(" \t>") if index else line
            lines.append(f"{line[: len(line) - len(body)]}⸂{len(self._pieces)}⸃")
            self._pieces.append((body, "" if index else html))
        return "\n".join(lines)

    def source(self, text: str) -> str:
        """Text as it was written: for code, where nothing is markup."""
        return PLACEHOLDER.sub(lambda match: self._piece(match)[0], text)

    def html(self, text: str) -> str:
        """Text with the HTML in place."""
        return PLACEHOLDER.sub(lambda match: self._piece(match)[1], text)

    def _piece(self, match: re.Match[str]) -> tuple[str, str]:
        known = len(match[1]) < 10 and int(match[1]) < len(self._pieces)
        return self._pieces[int(match[1])] if known else (match[0], match[0])
