"""Each artifact against its contract, and against the artifacts that it rests on."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import PurePosixPath
from typing import Any

import jsonschema
import pydantic

from coursemake.coding.proof import Proof
from coursemake.coding.task import Result
from coursemake.core.audit import Audit
from coursemake.core.contract import Stored
from coursemake.core.text import shorten
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.drafting.draft import Draft
from coursemake.lessons.items import Cards, Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.publish.credits import Credits
from coursemake.publish.exports.package import Report
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.outline import Outline
from coursemake.publish.plan import Plan
from coursemake.publish.search import SearchEntry
from coursemake.workflow import targets
from coursemake.workflow.course import Course
from coursemake.workflow.release.formats import opens
from coursemake.workflow.release.pages import SITE, Pages
from coursemake.workflow.release.verdict import Case
from coursemake.workflow.summary import Summary

_CONTRACTS: dict[str, type[Stored]] = {
    "lesson": Lesson, "checklist": Checklist, "plan": Plan, "map": Graph, "quiz": Quiz,
    "cards": Cards, "search": SearchEntry, "manifest": Manifest, "draft": Draft,
    "outline": Outline, "summary": Summary, "credits": Credits, "result": Result, "proof": Proof,
    "audit": Audit, **dict.fromkeys(targets.EXPORTS, Report),
}  # fmt: skip


def artifacts(course: Course, unmade: Collection[str] = ()) -> Iterator[Case]:
    """A case for each topic, task and export, and one for the rest. `unmade` has failed already."""
    pages = Pages(course.root)

    def case(subject: str, names: Iterable[str], topic: str = "") -> Case:
        loaded: dict[str, Any] = {}
        faults = [f"{n}: {why}" for n in names if n not in unmade for why in check(n, loaded)]
        if topic and not faults:
            faults += (f"build/lessons/{topic}/{why}" for why in _unfounded(course, topic, loaded))
            page = targets.page(topic)
            lost = (p.anchor for p in loaded["search"].passages if not pages.has(page, p.anchor))
            faults += (f"{page}: a search leads to #{one}, which it lacks" for one in lost if one)
        return Case(check="artifacts", subject=subject, faults=tuple(faults))

    def check(name: str, loaded: dict[str, Any]) -> Iterator[str]:
        path = PurePosixPath(name)
        try:
            if path.suffix == ".json":
                loaded[path.stem] = _CONTRACTS[path.stem].checked(course.root / name)
            else:
                opens(course.root / name)
            if path.suffix == ".html":
                yield from pages.broken(name)
        except Exception as error:  # Each format's library has errors of its own.
            yield _why(error)

    for topic in course.topics:
        yield case(topic, [*targets.topic_targets(topic), *targets.drafts(course, topic)], topic)
    for job in course.tasks.jobs.values():
        yield case(job.name, job.targets)
    for package, report in map(targets.export, targets.EXPORTS):
        if (course.root / package).exists():
            yield case(package, (package, report))
    added = strays(course)
    told = "{} is on the site, but Coursemake did not make it.".format
    written = [name for name in added if name.lower().endswith((".html", ".htm"))]
    whole = case("the course", [*targets.course_targets(course), *written])
    # A page that no rule can have made was never checked.
    unchecked = [] if course.own_rules else written
    cure = "Move its text into the notes, and delete it."
    yield whole.replace(
        faults=(*whole.faults, *(f"{told(name)} {cure}" for name in unchecked)),
        notes=tuple(told(name) for name in added if name not in unchecked),
    )


def strays(course: Course) -> list[str]:
    """What a person, or a rule of the course's own, has added to the site."""
    found = (path for path in (course.root / SITE).rglob("[!.]*") if path.is_file())
    names = {path.relative_to(course.root).as_posix() for path in found}
    return sorted(names - set(targets.site(course)))


def _unfounded(course: Course, topic: str, loaded: Mapping[str, Any]) -> Iterator[str]:
    """Where one of a topic's files points to what the others do not hold."""
    lesson: Lesson = loaded["lesson"]
    verified = {claim.id for claim in loaded["checklist"].having("verified")}
    material = (entry.claim for kind in lesson.material for entry in kind.entries)
    own = set(lesson.by_id())
    for claim in sorted({*own, *(claim.id for claim in material if claim)} - verified):
        yield f"lesson.json: {claim} is not verified on the checklist"
    plan: Plan | None = loaded.get("plan")
    moves = [*(m for step in plan.steps for m in step.moves), *plan.homework] if plan else []
    items, cards, graph = loaded["quiz"].items, loaded["cards"].cards, loaded["map"]
    beats = loaded["manifest"].beats
    # The claims of a scene are on the checklist, but out of the lesson's list.
    resting = [
        *((f"quiz.json: {item.id}", {*item.claims} - own) for item in items),
        *((f"cards.json: {card.id}", {*card.claims} - own) for card in cards),
        *(("plan.json: a move", {*move.claims} - verified) for move in moves),
        *(("map.json: an arrow", {edge.claim} - verified) for edge in graph.edges if edge.claim),
        *(("animation/manifest.json: a beat", {*beat.claims} - verified) for beat in beats),
    ]
    for what, claims in resting:
        for claim in sorted(claims):
            yield f"{what} rests on {claim}, which is no verified claim of the lesson"
    for item in sorted({move.item for move in moves if move.item} - {one.id for one in items}):
        yield f"plan.json: it asks {item}, which is not in the quiz"
    for other in (node.topic for node in graph.nodes if node.topic):
        if other not in course.topics:
            yield f"map.json: it leads to {other}, which is no topic"
    for picture in (picture for card in cards for picture in card.pictures):
        if picture.name not in course.references.media:
            yield f"cards.json: it shows {picture.name}, which is no image of the course"


def _why(error: Exception) -> str:
    if isinstance(error, FileNotFoundError):
        return "it is missing"
    if isinstance(error, jsonschema.ValidationError):
        return f"it breaks its schema at {error.json_path}: {shorten(error.message, 200)}"
    if isinstance(error, pydantic.ValidationError):
        return f"it breaks its contract: {error.errors()[0]['msg'].removeprefix('Value error, ')}"
    return f"it does not open: {shorten(str(error), 200)}"
