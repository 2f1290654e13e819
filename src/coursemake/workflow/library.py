"""Each file read once: a cache of documents and overlays, addressed by their content.

The list of topics depends on what the files hold (a book splits, a table of contents is no
lesson), so they are read before the DAG is made. A checkpoint would hide the per-topic jobs from
`snakemake -n` and `--dag`.
"""

import gc
import json
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any, TypedDict, cast

from coursemake.core import files, typed
from coursemake.core.errors import InputError, fault
from coursemake.lessons.language import detect
from coursemake.sources import formats, order
from coursemake.sources.document import Block, Document, line
from coursemake.sources.read import read
from coursemake.sources.rights import Rights
from coursemake.workflow.discovery import File
from coursemake.workflow.fingerprint import fingerprint
from coursemake.workflow.settings import typed_text

STORE = Path(".snakemake/coursemake")


class Part(TypedDict):
    """What the survey needs to know of a document without opening it."""

    stored: str
    title: str
    part: bool
    navigation: bool
    drafted: str
    weight: float | None
    declared: str
    detected: str
    links: list[str]
    images: list[str]


class Declared(TypedDict):
    """A file's title, and what it says of its authors and terms."""

    title: str
    attribution: list[str]
    licence: str
    statements: list[str]


class Read(TypedDict):
    """A file's documents, or why it has none."""

    error: str
    parts: list[Part]
    media: dict[str, str]
    """The stored name of each embedded image."""
    declared: Declared


class Overlaid(TypedDict):
    """What the survey needs to know of an overlay."""

    error: str
    title: str
    language: str
    detected: str
    domain: list[str]
    """Its name, and its file and line; or nothing."""
    weight: float | None
    prerequisites: list[list[str]]
    """Each name, and its file and line."""
    sources: list[str]
    draft: bool


class Library:
    """The cache of one course."""

    def __init__(self, root: Path) -> None:
        self.folder = root / STORE / "library"
        self.folder.mkdir(parents=True, exist_ok=True)
        self._present = {path.name for path in self.folder.iterdir()}
        self._used: set[str] = set()
        self._reads: dict[File, Read] = {}

    def read(self, file: File) -> Read:
        """A file's documents."""
        if file not in self._reads:
            try:
                self._reads[file] = self._of_file(file, self._read)
            except InputError as error:
                return _unread(str(error))
        return self._reads[file]

    def contents(self, file: File) -> Declared:
        """What a table of contents declares. Its faults are told when the course is arranged."""
        try:
            return cast(Declared, self._of_file(file, _listed))
        except InputError:
            return _declared("", Rights())

    def overlay(self, file: File) -> tuple[str, Overlaid]:
        """An overlay's text, and what it says of the course."""
        try:
            content = typed_text(file.path, file.name)
        except InputError as error:
            return "", _failed(error)
        summary = self._cached((file.name, content), lambda: _overlaid(content, file.name))
        return content, cast(Overlaid, summary)

    def document(self, stored: str) -> Document:
        """A document that `read` listed."""
        return Document.load(self.folder / stored)

    def prune(self) -> None:
        """Forget what no file of the course holds any more."""
        for name in self._present - self._used:
            (self.folder / name).unlink(missing_ok=True)

    def _of_file(self, file: File, make: Callable[[File], object]) -> Any:
        """A file that is saved while it is read must not be kept under its old bytes."""
        key = _key(file)
        return self._cached(key, lambda: make(file), lambda: _key(file) == key)

    def _cached(
        self, key: tuple[object, ...], make: Callable[[], object],
        is_current: Callable[[], bool] = lambda: True,
    ) -> Any:  # fmt: skip
        name = files.digest(fingerprint("workflow.library"), *key) + ".summary"
        try:
            value = json.loads((self.folder / name).read_bytes())
        except (FileNotFoundError, ValueError):
            value = None
        if value is None or not self._present.issuperset(_stored(value)):
            value = make()
            if is_current():
                files.write(self.folder / name, json.dumps(value))
        self._used.update((name, *_stored(value)))
        return value

    def _read(self, file: File) -> Read:
        try:
            reading = read(file.path, file.name)
        except InputError as error:
            return _unread(str(error))
        except Exception as error:  # One file that trips a reader must not stop the course.
            return _unread(f"{file.name}: {fault(error)}")
        gc.collect(1)  # A deck of slides is cycles that hold much memory in few objects.
        media = {key: self._keep(data, Path(key).suffix) for key, data in reading.media.items()}
        parts = [self._part(one) for one in reading.documents]
        title = file.path.stem if parts[0]["part"] else parts[0]["title"]
        declared = _declared(title, reading.documents[0].rights)
        return Read(error="", parts=parts, media=media, declared=declared)

    def _part(self, document: Document) -> Part:
        blocks = list(_for_learners(document.blocks))
        spans = [span for block in blocks for span in block.spans if span.href]
        sample = " ".join(line(block.spans) for block in blocks[:150])
        stored = document.model_dump_json(exclude_defaults=True, exclude={"rights"})
        return Part(
            stored=self._keep(stored.encode(), ".json"),
            title=document.title,
            part=document.part,
            navigation=document.navigation,
            drafted=document.drafted,
            weight=document.weight,
            declared=document.language,
            detected=detect(f"{document.title} {sample}"),
            links=list(dict.fromkeys(span.href for span in spans if span.kind != "image")),
            images=list(dict.fromkeys(span.href for span in spans if span.kind == "image")),
        )

    def _keep(self, data: bytes, suffix: str) -> str:
        name = files.digest(data) + suffix.lower()
        files.write(self.folder / name, data)
        self._present.add(name)
        return name


def _key(file: File) -> tuple[object, ...]:
    try:
        size = file.path.stat().st_size
        content = file.path.read_bytes() if size <= formats.MAX_BYTES else size
    except OSError as error:
        raise InputError(f"{file.name}: can't be read: {error.strerror}") from None
    return file.name, file.path.parent.name, content


def _unread(error: str) -> Read:
    return Read(error=error, parts=[], media={}, declared=_declared("", Rights()))


def _listed(file: File) -> Declared:
    title = order.contents(file.path, file.name).title
    return _declared(title, order.stated_rights(file.path, file.name))


def _declared(title: str, rights: Rights) -> Declared:
    return Declared(
        title=title,
        attribution=list(rights.attribution),
        licence=rights.licence,
        statements=list(rights.statements),
    )


def _stored(summary: dict[str, Any]) -> list[str]:
    return [
        *(part["stored"] for part in summary.get("parts", ())),
        *summary.get("media", {}).values(),
    ]


def _for_learners(blocks: Iterable[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.role != "teacher":
            yield block
            yield from _for_learners(block.children)


def _overlaid(content: str, name: str) -> Overlaid:
    from coursemake.lessons.overlay import Overlay

    try:
        loaded = typed.load(Overlay, content, name)
    except InputError as error:
        return _failed(error)
    overlay = loaded.value
    return Overlaid(
        error="",
        title=" ".join((overlay.title or "").split()),
        language=overlay.language or "",
        detected=detect(overlay.prose()),
        domain=[overlay.domain, loaded.where("domain")] if overlay.domain else [],
        weight=overlay.weight,
        prerequisites=[
            [wanted, loaded.where("prerequisites", index)]
            for index, wanted in enumerate(overlay.prerequisites)
        ],
        sources=sorted({citation.source for citation in overlay.citations()}),
        draft=overlay.draft,
    )


def _failed(error: InputError) -> Overlaid:
    return Overlaid(
        error=str(error),
        title="",
        language="",
        detected="",
        domain=[],
        weight=None,
        prerequisites=[],
        sources=[],
        draft=False,
    )
