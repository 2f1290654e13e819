"""What a topic's links, images, citations and prerequisites refer to."""

import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import unquote

from coursemake.core.errors import InputError, LimitError
from coursemake.core.files import digest
from coursemake.core.typed import suggest
from coursemake.sources import formats, images
from coursemake.workflow.discovery import File, Found
from coursemake.workflow.library import Library
from coursemake.workflow.naming import Named

MAX_IMAGE_BYTES = 50_000_000
_WEB = re.compile(r"(?:https?://|mailto:)", re.IGNORECASE)


class References:
    """Resolves references without ever leaving the course's folders."""

    def __init__(
        self, found: Found, library: Library, topics: Sequence[Named], shelved: Mapping[Path, File]
    ) -> None:
        self._found, self._library, self._shelved = found, library, shelved
        self.media: dict[str, Path] = {}
        """The file behind each image of the site."""
        self._by_id = {topic.id: topic for topic in topics}
        self._by_path: dict[Path, Named] = {}
        self._by_name: dict[str, Named] = {}
        for topic in topics:
            if topic.document:
                self._by_path.setdefault(topic.document.path.with_suffix(""), topic)
            folder = topic.stem.parent.name if topic.stem.name == "index" else topic.stem.name
            for name in (str(topic.stem), folder):
                self._by_name.setdefault(name.casefold(), topic)
        for topic in topics:
            self._by_name.setdefault(topic.title.casefold(), topic)

    def topic(self, wanted: str) -> Named:
        """The topic that a teacher names by its id, title or file."""
        name = wanted.casefold().removeprefix("topics/")
        stem = re.sub(r"\.\w+$", "", name)
        found = self._by_id.get(name) or self._by_name.get(name) or self._by_name.get(stem)
        if not found:
            hint = suggest(name, self._by_id) or " `coursemake outputs` lists the topics."
            raise InputError(f"there is no topic {wanted!r}.{hint}")
        return found

    def link(self, href: str, file: File) -> str:
        """A web address, `topic:<id>`, or nothing."""
        if _WEB.match(href):
            return href
        target = unquote(href.partition("#")[0]).strip()
        if target.startswith("wiki:"):
            topic = self._by_name.get(target[5:].strip("/").casefold().removesuffix(".md"))
        elif target:
            path = Path(os.path.normpath(file.path.parent / target))
            options = [path, path / "index", path.with_suffix("")] if path.name else []
            topic = next(filter(None, map(self._by_path.get, options)), None)
        else:
            topic = None
        return f"topic:{topic.id}" if topic else ""

    def image(self, href: str, topic: Named, file: File) -> str:
        """A web address or `media:<name>`. Raises with the reason if it can't be carried along."""
        if _WEB.match(href):
            return href
        if href.startswith("embedded:") and href[9:] in topic.media:
            path = self._library.folder / topic.media[href[9:]]
        else:
            path = self._local(href, file)
        if path.suffix.lower() not in images.SUFFIXES:
            raise InputError("not in a format that browsers show")
        if path.stat().st_size > MAX_IMAGE_BYTES:
            raise LimitError(f"larger than {MAX_IMAGE_BYTES:,} bytes")
        data = images.safe(path.read_bytes(), path.suffix.lower())
        name = digest(data)[:20] + path.suffix.lower()
        self.media.setdefault(name, path)
        return f"media:{name}"

    def _local(self, href: str, file: File) -> Path:
        written = href.removeprefix("wiki:").replace("\\", "/").replace("\0", "")
        spellings = dict.fromkeys(
            (unquote(re.split("[?#]", written)[0]).replace("\0", ""), written)
        )
        bases = (file.path.parent, *self._found.folders, self._found.root)
        options = [base / name.lstrip("/") for base in bases for name in spellings]
        if href.startswith("wiki:") and (
            named := self._found.images.get(Path(written).name.lower())
        ):
            options.append(named)
        existing = [path for path in options if os.path.isfile(path)]  # noqa: PTH113 (never raises)
        if not existing:
            raise InputError("missing")
        allowed = next(filter(self._found.allows, existing), None)
        if not allowed:
            raise InputError("outside the course's folders")
        return Path(os.path.normpath(allowed.resolve()))

    def source(self, written: str, overlay: File, notes: File | None) -> tuple[str, list[str]]:
        """A cited document's name and stored parts; or why it can't be read, and no parts."""
        file = self.cited(written, overlay, notes)
        return self._parts(file) if isinstance(file, File) else (file, [])

    def cited(self, written: str, overlay: File, notes: File | None) -> File | str:
        """The file that a citation names, or why there is none."""
        own = [notes.path.parent] if notes else []
        bases = (overlay.path.parent, *own, *self._found.folders, self._found.root)
        options = [base / written.replace("\\", "/").replace("\0", "") for base in bases]
        inside = [path for path in options if self._found.allows(path)]
        path = next(filter(os.path.isfile, inside), None)
        books = self._books([path] if path else options, "" if path else written)
        if len(books) > 1:
            return f"the source {written!r} could be {books[0].name} or {books[1].name}"
        if books:
            return books[0]
        if not inside:
            return f"the source {written!r} is outside the course's folders"
        if not path:
            known = [file.name for one in self._found.groups.values() for file in one.documents]
            known += (file.name for file in self._shelved.values())
            return f"there is no source {written!r}.{suggest(written, known)}"
        if path.suffix.lower() not in formats.SUFFIXES:
            return f"the source {written!r} is not a document"
        path = path.resolve()
        return File(path, self._found.name(path))

    def _books(self, paths: Sequence[Path], written: str) -> list[File]:
        """The references' files at one of these paths, or else whose paths end as written."""
        for path in paths:
            if file := self._shelved.get(Path(os.path.realpath(path))):
                return [file]
        tail = Path(written.replace("\\", "/")).parts
        ending = (file for path, file in self._shelved.items() if path.parts[-len(tail) :] == tail)
        return list(dict.fromkeys(ending)) if tail else []

    def _parts(self, file: File) -> tuple[str, list[str]]:
        read = self._library.read(file)
        return read["error"] or file.name, [part["stored"] for part in read["parts"]]
