"""What a reader gathers about one file besides its blocks."""

import base64
import binascii
import re
from dataclasses import dataclass, field

from coursemake.core import files
from coursemake.sources.document import Block, Document, Place, Reading
from coursemake.sources.rights import Rights

_DATA = re.compile(r"data:image/(png|jpeg|gif|webp|svg)(?:\+xml)?;base64,(.*)", re.DOTALL)


@dataclass
class Origin:
    """A file's name, its warnings, its embedded images and its rights."""

    name: str
    cell: int = 0
    """In a notebook, the cell that is being read."""
    warnings: list[str] = field(default_factory=list)
    media: dict[str, bytes] = field(default_factory=dict)
    rights: Rights = field(default_factory=Rights)
    drafted: str = ""
    """The model that wrote it, if one did."""

    def place(self, line: int) -> Place:
        """The place of a line of the text that is being read."""
        return Place(unit="cell", number=self.cell) if self.cell else Place(number=line)

    def warn(self, place: Place, cause: str) -> None:
        """Note something that could not be read."""
        self.warnings.append(f"{place.within(self.name)}: {cause}")

    def image(self, source: str) -> str:
        """An image's target. One that is written out as a data URL is stored."""
        if not source.startswith("data:"):
            return source.strip()
        found = _DATA.fullmatch(source)
        try:
            data = base64.b64decode(found[2].replace("%0A", "")) if found else b""
        except (binascii.Error, ValueError):
            return ""
        if not found or not data:
            return ""
        key = f"{files.digest(data)}.{found[1]}"
        self.media[key] = data
        return f"embedded:{key}"

    def reading(
        self, blocks: list[Block], title: str = "", language: str = "", weight: float | None = None
    ) -> Reading:
        """The file as one document."""
        document = Document(
            source=self.name,
            title=title,
            language=language,
            weight=weight,
            drafted=self.drafted,
            blocks=tuple(blocks),
            warnings=tuple(self.warnings),
            rights=self.rights,
        )
        return Reading([document], self.media)
