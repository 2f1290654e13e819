"""The pieces to ask a model for, each a short run of the governed loop on one passage."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft202012Validator
from pydantic import ValidationError

from coursemake.core import loop
from coursemake.core.brief import Brief, no_tools
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.governance import Budget, Governance
from coursemake.core.judge import Judge
from coursemake.core.model import Message, Model, Reply
from coursemake.core.ports import Limits
from coursemake.core.prompts import Prompts
from coursemake.core.shapes import braced
from coursemake.core.text import encodable
from coursemake.core.trace import Trace
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.draft import Draft, Dropped, Piece
from coursemake.lessons.drafting.kinds import KINDS, entries, shape
from coursemake.lessons.drafting.needs import Need, needs, spares
from coursemake.lessons.drafting.passages import passages, rules
from coursemake.lessons.drafting.trial import checks_for, trial
from coursemake.lessons.drafting.work import Json, RejectedError, Work
from coursemake.lessons.extract.extract import extract, without_asides
from coursemake.lessons.extract.notes import Notes
from coursemake.lessons.language import Language
from coursemake.lessons.overlay import Overlay
from coursemake.sources.document import Document

MOST_REASONS = 4
_IN_VAIN = ("verification_failed", "stuck")
_ROOM_TO_THINK = 4000
"""The tokens of a reply whose length no grammar bounds."""
_MATHS = re.compile(r"\$[^$]+\$")
_EATEN = re.compile(r"[\b\f\n\r\t](?=[a-z])")
"""Models write `\\theta` with one backslash, which JSON reads as a tab and `heta`."""


@dataclass(frozen=True)
class Job:
    """One piece to draft from one passage."""

    need: Need
    brief: Brief
    document: Document
    domain: Domain
    language: Language
    prompts: Prompts

    @property
    def kind(self) -> str:
        """What it is, as the teacher is told."""
        return self.need.kind

    @property
    def where(self) -> str:
        """The passage's place."""
        return self.need.passage.where

    def run(
        self, model: Model, judge: Judge, policy: Governance, trace: Trace, repairs: int
    ) -> Piece:
        """Draft the piece. One that no judge could read is kept, and waits at the gate."""
        checks = checks_for(self.document, self.language, judge)
        need, last = self.need, _Last()

        def against(tried: Overlay) -> list[str]:
            reasons = trial(tried, checks, self.domain)
            last.unjudged = checks.judging.unfinished if checks.judging else ""
            return [] if last.unjudged else reasons

        work = Work(
            need.passage, self.document.source, model.name, self.language, need.about, against
        )

        def accept(reply: Reply, _: Limits) -> Verified:
            try:
                said = last.said = _read(reply.text, self.brief.shape or {})
                last.overlay = Overlay.model_validate(entries(KINDS[need.kind], said, work))
                return Verified(passed=True, text="It passed.", digest=digest(said))
            except RejectedError as error:
                last.reasons = error.args[:MOST_REASONS]
            except ValidationError as error:
                last.reasons = (error.errors()[0]["msg"],)
            told = self.prompts.render("draft-repair", reasons=last.reasons)
            return Verified(passed=False, text=told)

        small = model.traits.window is not None and model.traits.window < 4 * _ROOM_TO_THINK
        tokens = KINDS[need.kind].tokens if small else _ROOM_TO_THINK
        budget = Budget(turns=repairs + 1, verifications=repairs + 1, reply_tokens=tokens)
        policy = policy.replace(budget=policy.budget.tightened(budget))
        ended = loop.run(self.brief, (), no_tools, policy, accept, model=model, trace=trace)
        if ended.state == "completed":
            return Piece(last.overlay, unjudged=last.unjudged)
        if ended.state not in _IN_VAIN and ended.spent.turns < policy.budget.turns:
            return Piece(unfinished=ended.reason)
        reason = "; ".join(last.reasons) or "its replies could not be used"
        return Piece(
            dropped=Dropped(kind=self.kind, where=self.where, text=last.text, reason=reason)
        )


class _Last:
    """The latest reply of a run, and what came of it."""

    said: Json | None = None
    overlay = Overlay()
    reasons: tuple[str, ...] = ()
    unjudged = ""

    @property
    def text(self) -> str:
        return "\n".join(_lines(self.said or {}))[:2000]


def _lines(said: Json) -> Iterable[str]:
    for key, value in said.items():
        for one in () if key == "cites" else value if isinstance(value, list) else [value]:
            yield ", ".join(_lines(one)) if isinstance(one, dict) else f"{key}: {one}"


def _read(written: str, schema: Json) -> Json:
    """The object in a reply, with each text on one line. Some providers put a fence around it."""
    try:
        said = json.loads(braced(written))
        fault = next(Draft202012Validator(schema).iter_errors(said), None)
    except (ValueError, RecursionError):
        raise RejectedError("the reply is not one JSON object") from None
    if fault:
        field = fault.json_path.lstrip("$.") or "the reply"
        raise RejectedError(f"{field} does not have the shape asked for: {fault.message[-200:]}")
    return dict(_tidy(said))


def _tidy(value: Any) -> Any:
    if isinstance(value, str):
        value = _MATHS.sub(lambda maths: _EATEN.sub(_escaped, maths[0]), value)
        return " ".join(encodable(value).split())
    if isinstance(value, list):
        return list(map(_tidy, value))
    return {key: _tidy(part) for key, part in value.items()}


def _escaped(control: re.Match[str]) -> str:
    return json.dumps(control[0]).strip('"')


def jobs(
    topic: str, document: Document, overlay: Overlay, domain: Domain, language: Language,
    prompts: Prompts, most: int, spare: int = 0,
) -> list[Job]:  # fmt: skip
    """What the topic lacks, in a fixed order, and then the spares. It calls nothing."""
    read, document = extract(document, language), without_asides(document)
    notes = Notes(document, language)
    ranked = passages(notes), rules(notes)
    first = list(needs(read, overlay, domain, *ranked, most))
    return [
        Job(need, _brief(topic, need, domain, prompts), document, domain, language, prompts)
        for need in (*first, *spares(first, *ranked, spare))
    ]


def _brief(topic: str, need: Need, domain: Domain, prompts: Prompts) -> Brief:
    """The instructions come first, so that a server can reuse them from piece to piece."""
    kind, passage = KINDS[need.kind], need.passage
    material = domain.material.get(need.about) if kind.prompt == "material" else None
    task = prompts.render(
        f"draft-{kind.prompt}",
        term=need.about,
        wanted=material.wanted if material else "",
        checked=need.kind == "material",
    )
    numbered = list(zip(passage.ids, (one.text for one in passage.sentences), strict=True))
    far = need.kind == "transfer"
    shown = prompts.render("draft-passage", section=passage.section, sentences=numbered, far=far)
    messages = (
        Message(role="system", text=f"{prompts.render('draft-system')}\n\n{task}"),
        Message(role="user", text=shown),
    )
    return Brief(
        subject=f"{topic}-{need.kind}",
        topic=topic,
        messages=messages,
        basis=digest([one.text for one in messages]),
        facts={"kind": need.kind, "where": passage.where},
        shape=shape(kind, passage),
        temperature=0,
    )


def gathered(topic: str, model: str, pieces: list[Piece]) -> Draft:
    """The pieces, in the order of their jobs, as one draft."""
    joined: Any = {}
    for piece in pieces:
        joined = _joined(joined, piece.overlay.model_dump(by_alias=True, exclude_defaults=True))
    return Draft(
        topic=topic,
        model=model,
        overlay=Overlay.model_validate(joined),
        asked=len(pieces),
        dropped=tuple(piece.dropped for piece in pieces if piece.dropped),
        unfinished=next((piece.unfinished for piece in pieces if piece.unfinished), ""),
        unjudged=next((piece.unjudged for piece in pieces if piece.unjudged), ""),
    )


def _joined(one: Any, other: Any) -> Any:
    if isinstance(one, dict):
        return one | {
            key: _joined(one[key], part) if key in one else part for key, part in other.items()
        }
    return (*one, *(entry for entry in other if entry not in one))
