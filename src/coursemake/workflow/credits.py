"""Gathers the licences and attributions of a course's sources."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from itertools import chain
from pathlib import Path

from coursemake.core.errors import InputError
from coursemake.publish.credits import Credit, Credits, Notice
from coursemake.sources import notices
from coursemake.workflow.discovery import File, Found, Reference
from coursemake.workflow.library import Declared, Library
from coursemake.workflow.naming import readable
from coursemake.workflow.settings import Settings

MAX_TEXT = 5_000_000
"""Characters in all of a course's notices. A text that is repeated counts once."""
_NAMED = 3


def gather(found: Found, settings: Settings, library: Library, title: str) -> Credits:
    """The course's own credit, then those of `course.yaml`, of folders and of documents."""
    texts = _texts(found)
    shelved = [one.path if one.path.is_dir() else one.path.parent for one in found.references]
    folders = {*texts, *found.folders, *shelved}
    books: dict[Path, list[Declared]] = defaultdict(list)
    documents: dict[Path, list[Declared]] = defaultdict(list)
    for file in _once(found, lambda one: one.contents):
        books[_owner(file.path, folders)].append(library.contents(file))
    for file in _once(found, _documents):
        read = library.read(file)
        if read["parts"] and (_says(read["declared"]) or not read["parts"][0]["navigation"]):
            documents[_owner(file.path, folders)].append(read["declared"])
    own = _noticed(title, texts.pop(found.root, {}))
    own = own.replace(
        source=title,
        attribution=_lines(*settings.attribution, *own.attribution),
        licence=settings.terms or own.licence,
    )
    sources = []
    for folder, named in texts.items():
        name = readable(folder.name) if folder != found.root / "topics" else ""
        book = books[folder][0]["title"] if len(books[folder]) == 1 else ""
        credit = _noticed(book or name, named)
        if not credit.source:
            credit = credit.replace(source=title if _is_empty(own) else f"{title} ({folder.name})")
        for works in (books, documents):
            if joined := _joined(credit, works[folder]):
                credit, works[folder] = joined, []
        sources.append(credit)
    apart = chain(*books.values(), *documents.values())
    sources += (_declared(work, title) for work in apart if _says(work))
    named_already = {one.source.casefold() for one in settings.credits}
    bare = (name for one in found.references if (name := _undeclared(one, found, library)))
    sources += (Credit(source=name) for name in bare if name.casefold() not in named_already)
    listed = (
        Credit(source=one.source, attribution=_lines(*one.attribution), licence=one.terms)
        for one in settings.credits
    )
    return Credits(credits=(*(() if _is_empty(own) else (own,)), *listed, *_grouped(sources)))


def _once(found: Found, pick: Callable[[Found], Iterable[File]]) -> Iterable[File]:
    """Some files of the notes and of the references. A file may be among both."""
    files: dict[Path, File] = {}
    for one in (found, *(reference.found for reference in found.references)):
        for file in pick(one):
            files.setdefault(file.path, file)
    return files.values()


def _documents(found: Found) -> list[File]:
    return [file for group in found.groups.values() for file in group.documents[:1]]


def _undeclared(reference: Reference, course: Found, library: Library) -> str:
    """The title of a reference that states no terms. Learners may see its words all the same."""
    held = reference.found
    books = [library.contents(file) for file in held.contents]
    works = [library.read(file)["declared"] for file in _documents(held)]
    own = reference.path in (course.root, *course.folders)
    if own or held.notices or any(map(_says, (*books, *works))):
        return ""
    titled = books or works
    return (len(titled) == 1 and titled[0]["title"]) or readable(reference.path.stem)


def _texts(found: Found) -> dict[Path, dict[str, str]]:
    """The notices of each folder, by file name."""
    texts: dict[Path, dict[str, str]] = {}
    seen: dict[str, str] = {}
    room = MAX_TEXT
    for file in _once(found, lambda one: one.notices):
        try:
            text = notices.read(file.path, file.name)
            size = 0 if text in seen else len(text)
            if size > room:
                raise InputError(f"{file.name}: the notices pass {MAX_TEXT:,} characters in all")
        except InputError as error:
            found.warnings.append(f"{error}. It is left out of the credits.")
            continue
        room -= size
        texts.setdefault(file.path.parent, {})[file.path.name] = seen.setdefault(text, text)
    return texts


def _owner(path: Path, folders: set[Path]) -> Path:
    return next(folder for folder in path.parents if folder in folders)


def _noticed(name: str, texts: dict[str, str]) -> Credit:
    told = notices.tell(texts)
    site = re.sub(r"^https?://(?:www\.)?(?:git(?:hub|lab)\.com/)?|(?:\.git)?/?$", "", told.address)
    return Credit(
        source=told.title or name or site,
        attribution=told.attribution,
        licence=told.licence,
        notices=tuple(Notice(name=name, text=text) for name, text in texts.items()),
    )


def _declared(work: Declared, untitled: str) -> Credit:
    statements = "\n\n".join(work["statements"])
    return Credit(
        source=work["title"] or untitled,
        attribution=tuple(work["attribution"]),
        licence=work["licence"],
        notices=(Notice(name="©", text=statements),) if statements else (),
    )


def _joined(credit: Credit, works: Sequence[Declared]) -> Credit | None:
    """A folder's credit with what all of its works say, if they agree with it and each other."""
    if not works or any(work | {"title": ""} != works[0] | {"title": ""} for work in works):
        return None
    said = _declared(works[0], credit.source)
    if said.licence and not f"{credit.licence} (".startswith(f"{said.licence} ("):
        return None
    return credit.replace(
        attribution=_lines(*credit.attribution, *said.attribution),
        notices=credit.notices + said.notices,
    )


def _grouped(credits: Iterable[Credit]) -> list[Credit]:
    """One credit for all the sources that say the same."""
    alike: dict[Credit, dict[str, None]] = defaultdict(dict)
    for credit in credits:
        alike[credit.replace(source="")][credit.source] = None
    grouped = []
    for credit, sources in alike.items():
        names = tuple(sources)
        if len(names) > _NAMED:
            short = f"{'; '.join(names[:_NAMED])}; … (+{len(names) - _NAMED})"
            grouped.append(credit.replace(source=short, covers=names))
        else:
            grouped.append(credit.replace(source="; ".join(names)))
    return grouped


def _says(work: Declared) -> bool:
    return bool(work["attribution"] or work["licence"] or work["statements"])


def _is_empty(credit: Credit) -> bool:
    return not (credit.attribution or credit.licence or credit.notices)


def _lines(*lines: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(" ".join(line.split()) for line in lines))
