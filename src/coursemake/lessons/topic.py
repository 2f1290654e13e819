"""A topic before the gate: what was read from the notes, merged with the overlay."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from slugify import slugify

from coursemake.core import text
from coursemake.core.files import digest
from coursemake.core.typed import Path
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.items import has_twins
from coursemake.lessons.lesson import Claim, Example, Misconception, Pointer, Prompts, Section
from coursemake.lessons.posed import digits
from coursemake.lessons.posed.version import Version
from coursemake.lessons.sentences import mentions, names
from coursemake.lessons.statements import Backed

DRAFTED = "drafted"
"""What the id of a drafted claim begins with."""
_ASSERTED = {
    "kind", "text", "term", "meaning", "target", "formula", "code", "output", "question", "key",
    "wrong",
}  # fmt: skip
_COMPUTED = {
    "equal", "assume", "run", "compute", "accept", "tolerance", "figures", "unit", "form",
    "parameters", "where", "decimals", "notation",
}  # fmt: skip


class Mending(Backed):
    """The evidence for a teacher's correction, with which the notes may well disagree."""


class Pending(NamedTuple):
    """A claim on its way to the gate, with the evidence that the overlay gives for it."""

    claim: Claim
    evidence: Backed | None = None

    def hash(self) -> str:
        """A digest of what is asserted, and not of where."""
        computed = self.evidence and self.evidence.model_dump(include=_COMPUTED)
        computed = {key: value for key, value in (computed or {}).items() if value}
        return digest(self.claim.model_dump(include=_ASSERTED, exclude_defaults=True), computed)[
            :16
        ]


@dataclass
class Topic:
    """Everything that is proposed for a lesson."""

    claims: list[Pending] = field(default_factory=list)
    prompts: Prompts = field(default_factory=Prompts)
    sections: list[Section] = field(default_factory=list)
    misconceptions: list[Misconception] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    placed: dict[Path, str] = field(default_factory=dict)
    """The id of each claim of the overlay's scene and material, by its path there."""
    apart: set[str] = field(default_factory=set)
    """Those of them that the lesson makes nowhere else."""
    solutions: dict[str, list[str]] = field(default_factory=dict)
    """For a question's id, the ids of those steps of its solution that are claims of their own."""
    retracted: list[str] = field(default_factory=list)
    """The passages of the notes that the teacher dropped or corrected."""
    dropped: list[Dropped] = field(default_factory=list)
    """The drafted entries that can't be used."""
    asides: list[Pointer] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)

    def undrafted(self) -> list[Misconception]:
        """The misconceptions that no model wrote."""
        return [one for one in self.misconceptions if not is_drafted(one.correction)]


def claim_id(kind: str, identity: str) -> str:
    """An id that depends on the claim alone: on a definition's term, or else on its words."""
    if kind == "definition":
        name = names(identity)[0]
        name = name if "`" in name or "$" in name else name.casefold()
        slug = slugify(name, max_length=40)
        return f"term-{slug}" if slug == name.replace(" ", "-") else f"term-{digest(name)[:8]}"
    return f"{kind}-{digest(text.level(identity))[:8]}"


def is_drafted(identity: str) -> bool:
    """Whether an id is that of a claim which a model wrote."""
    return bool(re.fullmatch(rf"{DRAFTED}-[0-9a-f]{{8}}", identity))


def reworded(claim: Claim, words: str) -> Claim:
    """A claim as a person corrected it. What rested on the old words is gone."""
    kept = claim.model_dump(include={"id", "where", "section", "drafted"})
    fresh = Claim(**kept, kind="statement", text=words, origin="overlay", central=not claim.drafted)
    if claim.kind == "prompt":
        return fresh.replace(kind="prompt", term=claim.term)
    if claim.kind == "definition":
        if mentions(names(claim.term)[0], words):
            return fresh.replace(kind="definition", term=claim.term)
        shown = f"{claim.term}: {words}"
        return fresh.replace(kind="definition", term=claim.term, meaning=words, text=shown)
    if claim.kind == "answer":
        options = (claim.key, *claim.wrong) if claim.wrong else ()
        key = next((option for option in options if _alike(option, words)), None)
        wrong = tuple(option for option in options if key and option != key)
        if claim.meaning and not key:  # A situation's question needs its options.
            wrong = tuple(one for one in claim.wrong if not has_twins((one, words))) or (claim.key,)
        shown = f"{claim.question}\n\n{key or words}"
        fresh = fresh.replace(kind="answer", text=shown, question=claim.question)
        fresh = fresh.replace(meaning=claim.meaning)
        return fresh.replace(key=key or words, wrong=wrong, versions=_rekeyed(claim, words))
    return fresh.replace(wrong=claim.wrong)


def _rekeyed(claim: Claim, words: str) -> tuple[Version, ...]:
    """A corrected number keeps its tolerance and its unit."""
    if len(claim.versions) != 1 or claim.versions[0].kind != "numeric":
        return ()
    [old], found = claim.versions, digits.plain(words)
    if not found or found[1] not in ("", old.unit):
        return ()
    answer = old.answer.replace(old.number, found[0], 1)
    return (old.replace(answer=answer, traps=(), hints=(), solution=(), working=""),)


def matcher(wanted: str) -> Callable[[Claim], bool]:
    """The test for a claim that a teacher names by its id, its term or a part of its text."""
    return lambda claim: (
        claim.id == wanted
        or (claim.kind == "definition" and any(_alike(n, wanted) for n in _all_names(claim.term)))
        or (len(text.words(wanted)) > 2 and contains(claim.text, wanted))
    )


def contains(passage: str, part: str) -> bool:
    """Whether a text holds another, whatever the letter case and spacing."""
    return text.level(part).casefold() in text.level(passage).casefold()


def unmarked(value: str) -> str:
    """A teacher's typed text as lesson text: Markdown's bold and italic stars are taken out."""
    stars = re.compile(r"(?<![\w*)])(\*{1,3})(?=[^\s*])([^*\n]{1,300}?)(?<=\S)\1(?![\w*(])")
    parts = ((piece.kind, value[piece.start : piece.end]) for piece in text.pieces(value))
    return "".join(stars.sub(r"\2", raw) if kind == "text" else raw for kind, raw in parts)


def _all_names(term: str) -> Iterable[str]:
    return (term, *names(term))


def _alike(left: str, right: str) -> bool:
    return text.level(left).casefold().rstrip(".") == text.level(right).casefold().rstrip(".")
