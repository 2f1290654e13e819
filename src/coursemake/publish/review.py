"""A checklist as a teacher goes through it: in what order, and in what words."""

import math
import shlex
from typing import Literal, NamedTuple, get_args

from coursemake.lessons.checklist import Checked, Checklist

Standing = Literal["refuted", "disputed", "open", "judged", "checked", "rejected", "quoted"]
"""The most doubtful first."""
_KINDS = {
    "answer": "question", "exercise": "coding exercise", "relation": "arrow on the map",
    "prompt": "a model's suggestion", "notes": "a model's notes",
}  # fmt: skip


class Place(NamedTuple):
    """The passage that is shown beside a claim."""

    where: str
    before: str
    quote: str
    after: str


def standing(claim: Checked) -> Standing:
    """How much a claim needs the teacher's eye."""
    evidence = claim.evidence
    if claim.status == "refuted":
        return "refuted"
    if claim.status == "unverified" and not claim.open:
        rejected = evidence.signoff and evidence.signoff.verdict == "rejected"
        return "rejected" if rejected else "open"
    if evidence.disagrees and not evidence.signoff:
        return "disputed"
    if claim.open:
        return "open"
    if evidence.signoff:
        return "checked"
    if claim.method == "entailment":
        return "judged"
    own = claim.method == "quote" and claim.origin == "notes" and not evidence.excerpt
    return "quoted" if own else "checked"


def grouped(checklist: Checklist) -> dict[Standing, list[Checked]]:
    """The claims by standing. The teacher's come before a model's, and a low score first."""
    groups: dict[Standing, list[Checked]] = {name: [] for name in get_args(Standing)}
    for claim in sorted(checklist.claims, key=lambda one: bool(one.drafted)):
        groups[standing(claim)].append(claim)
    groups["judged"].sort(key=lambda claim: claim.evidence.score or 0)
    return groups


def kind(claim: Checked) -> str:
    """What a claim is."""
    return "correction" if beliefs(claim) else _KINDS.get(claim.kind, claim.kind)


def wording(claim: Checked) -> str:
    """A claim's text, less a key at its end that is shown apart."""
    return claim.text.removesuffix(f"\n\n{claim.key}") if claim.key else claim.text


def beliefs(claim: Checked) -> tuple[str, ...]:
    """The false beliefs that a claim corrects."""
    return () if claim.kind == "answer" else claim.wrong


def place(claim: Checked) -> Place | None:
    """The passage that a claim was held against, if there is one."""
    evidence = claim.evidence
    if found := evidence.excerpt:
        return Place(found.where or found.source, found.before, found.quote, found.after)
    return Place(evidence.source, "", evidence.quote, "") if evidence.quote else None


def judged(claim: Checked) -> str:
    """What a judge made of a claim, or nothing if none was asked."""
    evidence = claim.evidence
    if not evidence.judge:
        return ""
    if evidence.disagrees:
        verdict = "finds that the passage goes against this"
    elif (claim.status, claim.method) == ("verified", "entailment"):
        verdict = "finds that the passage supports this"
    else:
        verdict = "did not pass this"
    said = f"A program ({evidence.judge}) {verdict}."
    if evidence.score is None or (claim.wrong and claim.status != "verified"):
        return said  # The score is the key's, and the fault may lie in what is to be false.
    # Rounded down, so that 100 is never more than the judge said.
    return f"{said} Its score for support is {math.floor(evidence.score * 100 + 1e-9)} out of 100."


def command(topic: str, claim: str = "") -> str:
    """The shell command that asks for a verdict on a claim, or on each open one."""
    names = list(filter(None, (topic, claim)))
    dashes = ["--"] * any(name.startswith("-") for name in names)
    return shlex.join(["coursemake", "signoff", *dashes, *names])
