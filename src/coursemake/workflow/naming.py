"""From files to topics: their ids, titles and units, and the order of the course."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from slugify import slugify

from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.sources import order
from coursemake.workflow.discovery import File, Found
from coursemake.workflow.library import Library, Part

_INDEXES = ("index", "_index", "readme")
_LONGEST_ID = 90


@dataclass
class Named:
    """A topic's files, and its names."""

    stem: PurePosixPath
    id: str
    title: str
    document: File | None = None
    part: Part | None = None
    media: dict[str, str] = field(default_factory=dict)
    overlay: File | None = None
    unit: str = ""
    errors: list[str] = field(default_factory=list)


def name_topics(found: Found, library: Library, tick: Callable[[int, int], None]) -> list[Named]:
    """One entry for each lesson that the files hold, with distinct ids."""
    topics: list[Named] = []
    alone: list[Named] = []
    for done, (stem, group) in enumerate(found.groups.items()):
        tick(done, len(found.groups))
        first = (group.documents or group.overlays)[0]
        whole = Named(stem, _id(stem, first), readable(_own_name(stem, first)))
        whole.overlay = group.overlays[0] if group.overlays else None
        if len(group.overlays) > 1:
            both = " and ".join(str(overlay.path) for overlay in group.overlays)
            whole.errors.append(f"{first.name}: the topic has two overlays, {both}; keep one")
        if group.documents:
            topics += _parts(whole, group.documents, found, library)
        else:
            alone.append(whole)
    bare = {topic.id: topic for topic in topics if not topic.overlay}
    for topic in alone:
        owner = bare.get(topic.id)
        if owner and topic.stem.name == slugify(topic.stem.name) and not owner.overlay:
            owner.overlay, owner.errors = topic.overlay, owner.errors + topic.errors
        else:
            topics.append(topic)
    _tell_apart(topics)
    return topics


def _parts(whole: Named, documents: list[File], found: Found, library: Library) -> Iterator[Named]:
    file = documents[0]
    read = library.read(file)
    whole.document, whole.media = file, read["media"]
    if read["error"]:
        whole.errors.append(read["error"])
        yield whole
        return
    found.twins += [f"{twin.name} is read from {file.name}" for twin in documents[1:]]
    parts = [part for part in read["parts"] if not part["navigation"]]
    if not parts and whole.overlay:
        whole.document = None
        yield whole
    elif not parts:
        found.skipped.append(file.name)
    for part in parts:
        if part["part"]:
            identity = f"{whole.id}-{slugify(part['title']) or digest(part['title'])[:6]}"
            yield Named(whole.stem, identity, part["title"], file, part, whole.media)
        else:
            whole.part, whole.title = part, part["title"] or whole.title
            yield whole
    if whole.overlay and parts and parts[0]["part"]:
        whole.document = None
        yield whole


def _own_name(stem: PurePosixPath, file: File) -> str:
    return file.path.parent.name if stem.name.lower() in _INDEXES else stem.name


def _id(stem: PurePosixPath, file: File) -> str:
    parts = stem.parts[:-1] if stem.name.lower() in _INDEXES else stem.parts
    return slugify("-".join(parts or [file.path.parent.name])) or f"topic-{digest(str(stem))[:6]}"


def _tell_apart(topics: list[Named]) -> None:
    """Ids that clash get a suffix that depends on their own names, so adding a third moves none."""
    sharing: dict[str, list[Named]] = defaultdict(list)
    for topic in topics:
        sharing[topic.id].append(topic)
    for identity, group in sharing.items():
        repeats: Counter[str] = Counter()
        for topic in group:
            own = f"{topic.stem}/{topic.title if topic.part and topic.part['part'] else ''}"
            repeats[own] += 1
            plain = len(group) == 1 or (str(topic.stem) == identity and repeats[own] == 1)
            if not plain or len(identity) > _LONGEST_ID:
                topic.id = f"{identity[:_LONGEST_ID].rstrip('-')}-{digest(own, repeats[own])[:6]}"


def readable(name: str) -> str:
    """A file's or a folder's name as a title."""
    spaced = " ".join(re.sub(r"[-_]", " ", re.sub(r"^\d+[-_. ]+(?=\D)", "", name)).split())
    return spaced[:1].upper() + spaced[1:] or name


def arrange(
    topics: list[Named], weights: dict[str, float], found: Found
) -> tuple[str, list[Named]]:
    """Give each topic its unit. Returns the title that the contents give, and the order.

    A table of contents decides. What it does not list follows by folder, weight and name.
    """
    title = ""
    listed: dict[Path, tuple[int, order.Listed | None]] = {}
    for file in found.contents:
        try:
            contents = order.contents(file.path, file.name)
        except InputError as error:
            found.errors.append(str(error))
            continue
        title = title or contents.title
        for row in contents.entries:
            listed.setdefault(row.path.with_suffix(""), (len(listed), row))
    crowd = Counter(topic.stem.parent for topic in topics)
    titles = Counter(topic.title for topic in topics)
    keys = {}
    for topic in topics:
        file = topic.document or topic.overlay or File(Path("-"), "")
        rank, entry = listed.get(file.path.with_suffix(""), (len(listed), None))
        index = topic.stem.name.lower() in _INDEXES
        folder = topic.stem.parent
        folder = folder.parent if index and crowd[folder] == 1 else folder
        book = readable(topic.stem.name) if topic.part and topic.part["part"] else ""
        topic.unit = entry.unit if entry else " › ".join(map(readable, folder.parts))
        topic.unit = " › ".join(filter(None, (topic.unit, book)))
        if entry and titles[topic.title] > 1 and not book:
            other = entry.title not in ("", topic.title)
            topic.title = entry.title if other else f"{entry.unit}: {topic.title}".strip(": ")
        weight = weights.get(
            topic.id, float("-inf" if index and folder == topic.stem.parent else "inf")
        )
        keys[topic.id] = (rank, _natural(folder.parts), weight, _natural(topic.stem.parts))
    return title, sorted(topics, key=lambda topic: keys[topic.id])


def _natural(parts: tuple[str, ...]) -> list[str]:
    return [re.sub(r"\d+", lambda number: number[0].zfill(12), part.casefold()) for part in parts]
