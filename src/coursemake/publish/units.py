"""A lesson's claims, gathered into a few runs of neighbouring sections."""

import re
from collections import Counter, defaultdict
from typing import NamedTuple

from coursemake.lessons.language import language
from coursemake.lessons.lesson import Claim, Lesson, Misconception
from coursemake.sources.document import line, walk


class Unit(NamedTuple):
    """Neighbouring sections that are taught in one step."""

    subject: str
    claims: list[Claim]
    share: float
    """Its part of the lesson's material."""


def own_first(lesson: Lesson) -> list[Misconception]:
    """The teacher's misconceptions, and then a model's."""
    claims = lesson.by_id()
    return sorted(lesson.misconceptions, key=lambda pair: bool(claims[pair.correction].drafted))


def teachable(lesson: Lesson) -> dict[str, list[Claim]]:
    """The claims of the lesson's body, by section and in the order of the notes.

    Exercises, examples, corrections and a model's relations have phases of their own. A point of
    the summary or of the overlay goes to the section that has most of its words.
    """
    elsewhere = {step for example in lesson.examples for step in example.steps}
    elsewhere |= {pair.correction for pair in lesson.misconceptions}
    elsewhere |= {claim.id for claim in lesson.claims if claim.kind == "relation" and claim.drafted}
    lists = "\n".join(claim.key for claim in lesson.claims if claim.kind == "statement")
    elsewhere |= {
        claim.id
        for claim in lesson.claims
        if claim.kind == "statement" and not claim.key and claim.text in lists
    }
    defined = [claim.text for claim in lesson.claims if claim.kind == "definition"]
    listed = [claim for claim in lesson.claims if claim.kind == "statement" and claim.key]
    elsewhere |= {one.id for one in listed if sum(words in one.key for words in defined) > 1}
    body = [
        claim
        for claim in lesson.claims
        if claim.id not in elsewhere
        and claim.kind != "answer"
        and (claim.kind != "code" or claim.origin == "overlay")
    ]
    found: dict[str, list[Claim]] = defaultdict(list, {one.title: [] for one in lesson.sections})
    content = language(lesson.language).content
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    loose = {c.id: c for c in body if c.central and c.kind != "definition" and not c.section}
    for claim in (claim for claim in body if claim.id not in loose):
        found[claim.section].append(claim)
        for word in content(f"{claim.text} {claim.section}"):
            uses[word][claim.section] += 1
    for claim in loose.values():
        votes: dict[str, float] = defaultdict(float)
        for counts in (uses[word] for word in sorted(content(claim.text))):
            for title, count in counts.most_common(3):
                votes[title] += count / counts.total()
        last = next(reversed(found), "")
        found[max(votes, key=votes.__getitem__, default=last)].append(claim)
    notes: dict[str, str] = defaultdict(str)
    for block in walk(lesson.notes):
        notes[block.place.within(lesson.source)] += line(block.spans)
    return {
        title: sorted(claims, key=lambda claim: _place(claim, notes[claim.where]))
        for title, claims in found.items()
        if claims
    }


def units(lesson: Lesson, most: int) -> list[Unit]:
    """At most so many units, of about equal size."""
    sections = teachable(lesson)
    total = sum(map(len, sections.values()))
    count = max(1, min(most, total // 3))
    groups: dict[int, list[str]] = defaultdict(list)
    done = 0
    for title, claims in sections.items():
        group, last = int((done + len(claims) / 2) * count / total), max(groups, default=0)
        slight = len(claims) < 2 or not title or done < 3
        groups[last if slight else group].append(title)
        done += len(claims)
    found = []
    for titles in groups.values():
        claims = [claim for title in titles for claim in sections[title]]
        largest = sorted(filter(None, titles), key=lambda title: -len(sections[title]))[:3]
        subject = "; ".join(title for title in titles if title in largest)
        found.append(Unit(subject, claims, len(claims) / total))
    return found


def _place(claim: Claim, paragraph: str) -> tuple[bool, int, int]:
    """A glossary stands at the end of the notes, but its terms are needed first."""
    if claim.kind == "definition" and claim.central:
        return False, 0, 0
    number = re.search(r"\d+$", claim.where)
    return claim.origin == "overlay", int(number[0]) if number else 0, paragraph.find(claim.text)
