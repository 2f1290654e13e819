"""The phases that a domain adds to a plan, and what the lesson lacks for them."""

import math
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from coursemake.core import text
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.domain import Added, Domain, Wanted
from coursemake.lessons.language import language
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.scenes.staged import Case, Events, Said, Scene
from coursemake.lessons.sentences import length, split
from coursemake.publish.moves import Drafted
from coursemake.publish.plan import Move
from coursemake.sources.document import Block, line

_FROM_NOTES = 2
_SHARE = 0.2
"""The most of a lesson that one kind of material takes."""


class DomainPhases:
    """Material is the overlay's, else the lesson's own claims, else a section of the notes."""

    def __init__(self, lesson: Lesson, checklist: Checklist, domain: Domain, minutes: int) -> None:
        self.lesson, self.domain, self.minutes = lesson, domain, minutes
        self.prose = list(_prose(lesson.notes))
        own = (one for one in checklist.claims if not one.drafted)
        self.withheld = any(one.open and one.id.startswith("material") for one in own)
        self.gaps: list[str] = []
        self.material = {key: self._found(key, one) for key, one in domain.material.items()}

    def among(self, common: Sequence[Drafted]) -> list[Drafted]:
        """The common steps with the domain's. What these teach, those no longer do."""
        added = [(phase.after, self._drafted(phase)) for phase in self.domain.phases]
        taken = {claim for _, step in added for move in step.moves for claim in move.claims}
        steps = []
        for step, following in pairwise([*common, None]):
            assert step
            moves = [
                m for m in step.moves if m.item or len(m.claims) != 1 or m.claims[0] not in taken
            ]
            if step.phase in ("core", "example") and step.moves:
                step = step._replace(moves=moves, needs=step.needs * len(moves) / len(step.moves))
            steps.append(step)
            if not following or following.phase != step.phase:
                steps += [own for after, own in added if after == step.phase]
        # A lesson with no core has no such step to follow.
        return [*steps, *(own for _, own in added if own not in steps)]

    def _drafted(self, phase: Added) -> Drafted:
        most = max(2, math.ceil(self.minutes * _SHARE / phase.minutes_each))
        moves = [
            move.replace(cue=cue)
            for key, cue in phase.moves.items()
            for move in self.material[key][:most]
        ]
        return Drafted("domain", moves, phase.minutes_each * len(moves), phase.title)

    def _found(self, key: str, wanted: Wanted) -> list[Move]:
        given = (entry for one in self.lesson.material if one.key == key for entry in one.entries)
        by = self.lesson.drafted
        moves = [_move(one.text, one.claim, one.ask, by.get(one.text, "")) for one in given]
        moves.sort(key=lambda move: bool(move.drafted))
        if len(moves) < wanted.fewest and wanted.takes:
            moves += self._own(wanted.takes)
        asked = f"{wanted.wanted.rstrip('.')}: {text.code(f'material.{key}')}."
        if not moves and (moves := list(islice(self._headed(wanted), _FROM_NOTES))):
            self.gaps.append(f"{asked} For now the plan has what stands under a heading like it.")
        elif len(moves) < wanted.fewest:
            places = list(islice(dict.fromkeys(self._mentions(wanted)), 3))
            hints = (
                (moves, f"It needs {wanted.fewest} and has {len(moves)}."),
                (self.withheld, "What you gave may be withheld: see checklist.md."),
                (places, f"The notes may have some at {', '.join(places)}."),
            )
            self.gaps.append(" ".join([asked, *(hint for applies, hint in hints if applies)]))
        return moves

    def _own(self, kind: str) -> list[Move]:
        claims = self.lesson.by_id()
        for scene in self.lesson.staging.scenes:
            if kind == "rule" and isinstance(scene.data, Case) and (rule := scene.data.rule):
                return [_said(rule, None, scene).replace(kind="tell")]
            if kind == "event" and isinstance(scene.data, Events):
                said = dict.fromkeys(event.said for event in scene.data.events)
                return [_said(one, claims.get(one.claim), scene) for one in said]
        own = [c for c in claims.values() if c.kind == kind and c.shown().count("\n") < 24]
        alone = [claim for claim in own if claim.standalone]
        return [_move(claim.shown(), claim) for claim in alone or own]

    def _headed(self, wanted: Wanted) -> Iterator[Move]:
        """The opening of each section whose heading has one of the signs."""
        for heading, block in pairwise(self.prose):
            if heading.kind == "heading" != block.kind and wanted.marks(line(heading.spans)):
                sentences = split(line(block.spans), language(self.lesson.language))[:3]
                if length(words := " ".join(sentences)) >= 6 and not words.endswith(":"):
                    where = block.place.within(self.lesson.source)
                    yield Move(kind="show", cue="", text=words, where=where)

    def _mentions(self, wanted: Wanted) -> Iterator[str]:
        """A mere mention is too weak to teach from, so the teacher is only pointed to it."""
        marked = (one for one in self.prose if wanted.marks(line(one.spans)))
        return (one.place.within(self.lesson.source) for one in marked)


def _prose(blocks: Sequence[Block]) -> Iterator[Block]:
    for block in blocks:
        if block.kind in ("heading", "paragraph"):
            yield block
        elif block.role not in ("solution", "teacher", "references", "credits", "objectives"):
            yield from _prose(block.children)


def _said(said: Said, claim: Claim | None, scene: Scene) -> Move:
    return _move(said.text, claim, by=scene.drafted).replace(claims=(said.claim,))


def _move(words: str, claim: Claim | None, ask: str = "", by: str = "") -> Move:
    if not claim:
        return Move(kind="set", cue="", text="\n\n".join(filter(None, (words, ask))), drafted=by)
    move = Move(kind="tell", cue="", text=words, where=claim.where, claims=(claim.id,))
    move = move.replace(drafted=claim.drafted) if claim.origin == "overlay" else move
    return move.replace(kind="ask", text=ask, expect=words) if ask else move
