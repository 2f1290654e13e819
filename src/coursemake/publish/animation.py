"""A topic's animation, from its lesson to the pages that play it."""

import base64
import hashlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from markupsafe import Markup

from coursemake.core import files
from coursemake.lessons.lesson import Lesson
from coursemake.lessons.scenes.staged import Branches, Scene
from coursemake.publish import pages
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest, Moment
from coursemake.publish.scenes import (
    belief_update,
    case_diagram,
    choice,
    code_trace,
    concept_card,
    distribution_bars,
    function_graph,
    mind_map,
    motion,
    timeline,
)
from coursemake.publish.scenes.beats import Beat, Script
from coursemake.publish.scenes.lettering import text
from coursemake.publish.scenes.shapes import BACK, INK, MUTED, STAGE, WHITE, Box, Shape, rect

_TEMPLATES = files.resource("publish/templates/animation")
_DRAWERS: dict[str, Callable[[Any, Script], None]] = {
    "function-graph": function_graph.draw,
    "distribution-bars": distribution_bars.draw,
    "belief-update": belief_update.draw,
    "code-trace": code_trace.draw,
    "timeline": timeline.draw,
    "case-diagram": case_diagram.draw,
    "mind-map": mind_map.draw,
    "concept-card": concept_card.draw,
}
_CAPTIONS = Box(0, 604, 1280, 116)
_NOTE = Box(STAGE.x, 62, 980, 22)


class Bundle(NamedTuple):
    """An animation's manifest, and its two pages."""

    manifest: Manifest
    scene: str
    player: str


def animate(lesson: Lesson, graph: Graph) -> Bundle:
    """With nothing to draw, each page has one still picture that says so."""
    chosen = choice.choose(lesson, graph)
    say = pages.words(lesson.language)["scene"]
    beats = [Beat(say["nothing"], ())]
    if chosen.scene:
        script = Script(chosen.scene, lesson.title, say)
        _DRAWERS[chosen.scene.grammar](chosen.scene.data, script)
        beats = script.finished()
    title = text(lesson.title, Box(STAGE.x, 18, 980, 52), 32, bold=True)
    drafted = _drafter(lesson, chosen.scene, beats) if chosen.scene else ""
    note = pages.words(lesson.language)["drafted"]["partly"] if drafted else ""
    heading = (title, text(note, _NOTE, 16, MUTED)) if note else (title,)
    beats = [beat._replace(shapes=(*heading, *beat.shapes)) for beat in beats]
    times = motion.timed(beats)
    moments = tuple(
        Moment(kind=beat.kind, caption=beat.caption, claims=beat.claims, **when._asdict())
        for beat, when in zip(beats, times, strict=True)
    )
    manifest = Manifest(
        topic=lesson.id,
        title=lesson.title,
        domain=lesson.domain,
        grammar=chosen.scene.grammar if chosen.scene else None,
        rationale=chosen.rationale,
        others=chosen.others,
        beats=moments if chosen.scene else (),
        drafted=drafted,
    )

    def page(name: str, shown: Sequence[Beat], *parts: str) -> str:
        film = motion.film(shown, times)
        style, script = (
            "".join((_TEMPLATES / f"{part}.{kind}").read_text("utf-8") for part in parts)
            for kind in ("css", "js")
        )
        template = pages.environment(_TEMPLATES, lesson.language).get_template(name)
        return template.render(
            **pages.attributes(lesson.language),
            title=lesson.title,
            note=note,
            svg=Markup(film.svg),
            tracks=film.tracks,
            beats=moments,
            style=Markup(style),
            script=Markup(script),
            hashed=_hashed,
        )

    scene = page("scene.html", list(_captioned(beats)), "scene")
    return Bundle(manifest, scene, page("player.html", beats, "scene", "player"))


def _drafter(lesson: Lesson, scene: Scene, beats: Sequence[Beat]) -> str:
    """The model that wrote any of what a scene shows."""
    shown = {claim for beat in beats for claim in beat.claims}
    if isinstance(scene.data, Branches):
        shown |= {branch.claim for branch in scene.data.branches}
    models = (claim.drafted for claim in lesson.claims if claim.id in shown)
    from_notes = "" if scene.standing == "given" else lesson.notes_drafted
    return next(filter(None, (scene.drafted, *models, from_notes)), "")


def _captioned(beats: Sequence[Beat]) -> Iterator[Beat]:
    band = Shape(rect(_CAPTIONS, INK, radius=0), BACK)
    for beat in beats:
        caption = text(beat.caption, _CAPTIONS.inset(40, 8), 28, WHITE, "middle")
        yield beat._replace(shapes=(*beat.shapes, band, replace(caption, during=(0.02, 1))))


def _hashed(source: str) -> str:
    """What lets this script or style, and no other, through a content security policy."""
    return "sha256-" + base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()
