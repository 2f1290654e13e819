"""The course's `references`: the documents that its notes and claims are checked against."""

from collections.abc import Callable, Iterator
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING, NamedTuple

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.lessons.language import language
from coursemake.workflow.discovery import File, Found, Reference
from coursemake.workflow.library import Library

if TYPE_CHECKING:
    from coursemake.lessons.entailment.excerpts import Excerpts


class _Book(NamedTuple):
    """A document of the references."""

    name: str
    stored: str
    language: str
    """Nothing, if it is unclear."""


class Shelf:
    """It reads through the library, and opens no stored document until a lesson asks."""

    def __init__(self, found: Found, library: Library, tick: Callable[[int, int], None]) -> None:
        self._found, self._library = found, library
        self.files: dict[Path, File] = {}
        """The file that is read for each one in the references, which may be its twin."""
        self._names: dict[Path, set[str]] = {}
        books = (book for one in found.references for book in self._read(one, tick))
        self._books = list(dict.fromkeys(books))
        self._digest = digest(self._books) if found.references else ""
        self._languages = {book.language for book in self._books}
        self._indexes: dict[str, Excerpts] = {}
        self._lock = Lock()

    def key(self, notes: File | None) -> str:
        """A digest of what the topic with these notes is checked against, or nothing."""
        return self._digest and digest(self._digest, self._own(notes))

    def excerpts(self, notes: File | None, code: str) -> "Excerpts | None":
        """The references in a language, less the notes themselves. All topics share an index."""
        own, spoken = self._own(notes), text.primary(code)
        books = [book for book in self._books if book.language in ("", spoken)]
        if all(book.name in own for book in books):
            return None
        from coursemake.lessons.entailment.excerpts import Excerpts

        with self._lock:
            if spoken not in self._indexes:
                documents = (self._library.document(book.stored) for book in books)
                self._indexes[spoken] = Excerpts(documents, language(spoken))
        return self._indexes[spoken].without(own)

    def foreign(self, code: str) -> str:
        """Why notes in this language are checked against no reference, if they aren't."""
        if not self._languages or self._languages & {"", text.primary(code)}:
            return ""
        theirs = ", ".join(sorted(self._languages))
        return f"not checked against the references: they are in {theirs}, and this is in {code}"

    def _own(self, notes: File | None) -> list[str]:
        return sorted(self._names.get(_identity(notes), ())) if notes and self._names else []

    def _read(self, reference: Reference, tick: Callable[[int, int], None]) -> Iterator[_Book]:
        groups = [group.documents for group in reference.found.groups.values() if group.documents]
        faults, drafted, usable = [], [], False
        for done, twins in enumerate(groups):
            tick(done, len(groups))
            file = twins[0]
            read = self._library.read(file)
            self.files |= {twin.path: file for twin in twins}
            self._found.twins += (f"{twin.name} is read from {file.name}" for twin in twins[1:])
            self._names.setdefault(_identity(file), set()).add(file.name)
            if read["error"]:
                faults.append(read["error"])
            elif any(part["drafted"] for part in read["parts"]):
                drafted.append(f"{file.name}: a model drafted it, so it is no source")
            for part in read["parts"]:
                if not (part["navigation"] or part["drafted"]):
                    usable = True
                    code = text.primary(part["declared"] or part["detected"])
                    yield _Book(file.name, part["stored"], "" if code == "und" else code)
        if not usable:
            why = [*faults, *drafted, *reference.found.errors, *reference.found.warnings]
            raise InputError(
                f"{reference.where}: there is no document to check against in {reference.written!r}"
                + (f" ({why[0]})" if why else "")
            )
        self._found.errors += (f"{reference.where}: {fault}" for fault in faults)
        self._found.warnings += drafted


def _identity(file: File) -> Path:
    """What a file shares with its twins, and with the links to it."""
    return file.path.resolve().with_suffix("")
