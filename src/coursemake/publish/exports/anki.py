"""The course's flashcards as an Anki package."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import PurePosixPath
from typing import NamedTuple

import genanki
from slugify import slugify

from coursemake.core import text
from coursemake.core.files import digest
from coursemake.lessons.items import Card
from coursemake.lessons.language import language
from coursemake.lessons.lesson import Claim
from coursemake.publish import pages
from coursemake.publish.exports import anki_fields as fields
from coursemake.publish.exports import html
from coursemake.publish.exports.anki_file import note_type, number, packaged
from coursemake.publish.exports.package import Made, Package, Remark, Report, Taught

SHORT_CREDITS = 600
"""The most characters of credits on a card. The deck's description has them all."""

_AGAIN = (
    "Importing this deck again updates its cards and keeps their reviews, but it replaces a "
    "learner's own edits and tags, and it can't move or remove a card. To list the cards that the "
    "course no longer has, search Anki's browser for: {search}"
)
_EMPTY = "The course has no flashcards, so Anki will import nothing."


class _Place(NamedTuple):
    """A deck: what it is known by, and its name at each level."""

    key: tuple[str, ...]
    names: tuple[str, ...]
    topic: Taught | None = None


def export(package: Package) -> Made:
    """A deck for each topic, under its unit's, with the new cards in teaching order."""
    cards = [card for topic in package.topics for card in topic.cards.cards]
    used = {picture.name for card in cards for picture in card.pictures}
    stored = {name: _file_name(name, package.media[name]) for name in sorted(used)}
    written = [
        (place, list(_written(place.topic, package, stored)) if place.topic else [])
        for place in _places(package)
    ]
    edition = digest([notes for _, notes in written])[:8]
    course = _tag(package.id)
    decks, due = [], 0
    for place, notes in written:
        description = "" if place.key else _description(package)
        deck = genanki.Deck(number(package.id, *place.key), "::".join(place.names), description)
        for guid, tag, values in notes:
            due += 1
            kind = note_type("Back" not in values)
            row = [(values | {"Edition": edition})[field["name"]] for field in kind.fields]
            deck.add_note(genanki.Note(kind, row, guid=guid, tags=[f"{course}::{tag}"], due=due))
        decks.append(deck)
    media = {file: package.media[name] for name, file in stored.items()}
    spared = "".join(f" -tag:{course}::{_tag(topic)}" for topic in package.failed)
    why = _AGAIN.format(search=f"tag:{course}::* -edition:{edition}{spared}") if cards else _EMPTY
    counts = {"card": len(cards), "deck": sum(bool(deck.notes) for deck in decks)}
    report = Report(
        counts=counts | {"picture": len(media)},
        remarks=(Remark(effect="note" if cards else "warning", why=why),),
    )
    return Made(packaged(decks, media, edition), report)


def _places(package: Package) -> Iterator[_Place]:
    """Anki sorts decks by name, so they are numbered. A unit that is taken up again is two."""
    root = _level(package.title) or "Course"
    yield _Place((), (root,))
    runs: list[list[Taught]] = []
    for unit, run in groupby(package.topics, lambda topic: topic.unit):
        topics = list(run)
        runs += [topics] if unit else [[topic] for topic in topics]
    for index, topics in enumerate(runs):
        unit, name = topics[0].unit, _numbered(index, runs, topics[0].unit)
        if unit and any(topic.cards.cards for topic in topics):
            yield _Place(("unit", topics[0].lesson.id), (root, name))
        for inner, topic in enumerate(topics):
            title = topic.lesson.title
            own = (name, _numbered(inner, topics, title)) if unit else ()
            if topic.cards.cards:
                names = own or (_numbered(index, runs, title),)
                yield _Place(("topic", topic.lesson.id), (root, *names), topic)


def _numbered(index: int, among: Sequence[object], title: str) -> str:
    return f"{index + 1:0{max(2, len(str(len(among))))}} {_level(title)}".strip()


def _level(title: str) -> str:
    """A title as one level of a deck's name. An invisible joiner parts `::` and spoils a tag."""
    title = html.legal(" ".join(title.split())).strip(": ")
    return re.sub(r":(?=:)|<(?=\S)", "\\g<0>\u2060", title)


def _tag(name: str) -> str:
    """A name that loses something as a tag keeps a digest, so that no two share a tag."""
    slug = slugify(name, allow_unicode=True)
    return slug if slug == name else f"{slug}-{digest(name)[:4]}"


def _file_name(name: str, data: bytes) -> str:
    """All of a learner's decks share one folder of media."""
    return f"coursemake-{digest(data)[:20]}{PurePosixPath(name).suffix}"


def _written(
    topic: Taught, package: Package, stored: dict[str, str]
) -> Iterator[tuple[str, str, dict[str, str]]]:
    """The GUID, the tag and the fields of each card."""
    lesson, claims = topic.lesson, topic.lesson.by_id()
    page = pages.attributes(lesson.language)
    shared = {
        "Credits": fields.plain(text.shorten("; ".join(package.credits.lines()), SHORT_CREDITS)),
        "Language": re.sub(r"[^\w-]", "", page["language"]),
        "Direction": page["direction"],
    }
    for card in topic.cards.cards:
        cloze = fields.has_blank(card.front)
        if cloze:
            sides = {"Front": fields.cloze(card.front, card.back)}
        else:
            sides = {"Front": fields.field(card.front), "Back": fields.field(card.back)}
        places = [_source(claims[identity], lesson.language) for identity in card.claims]
        if card.drafted:
            places.append(pages.words(lesson.language)["drafted"]["mark"])
        values = {
            "Pictures": "".join(
                fields.figure(stored[one.name], one.description, one.caption)
                for one in card.pictures
            ),
            "Topic": "" if _is_given_away(card, topic) else fields.plain(lesson.title),
            "Source": fields.plain(" · ".join(dict.fromkeys((lesson.title, *places)))),
        }
        guid = package.identifier(lesson.id, card.id, "cloze" if cloze else "card")
        yield guid, _tag(lesson.id), sides | values | shared


def _source(claim: Claim, spoken: str) -> str:
    if claim.method == "entailment":
        return str(pages.words(spoken)["evidence"]["entailment"].format(claim.support))
    return claim.support if claim.origin == "overlay" and claim.support else claim.where


def _is_given_away(card: Card, topic: Taught) -> bool:
    """Whether the topic's title holds half of a card's answer."""
    content = language(topic.lesson.language).content
    answer = content(card.back)
    return 2 * len(answer & content(topic.lesson.title)) >= max(len(answer), 1)


def _description(package: Package) -> str:
    if not package.credits.credits:
        return ""
    heading = fields.plain(pages.words(package.language)["sources"])
    credits = fields.plain(package.credits.text()).replace("\n", "<br>")
    return f'<div dir="auto"><b>{heading}</b><br><br>{credits}</div>'
