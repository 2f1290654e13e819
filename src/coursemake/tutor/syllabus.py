"""What a lesson teaches, in which order, and which of it are its key points."""

import math
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from coursemake.lessons.lesson import Claim
from coursemake.publish.policy import Policy
from coursemake.tutor.catalogue import Material

PARTS, PART = 4, 4
"""A sitting teaches at most so many parts, of about so many claims."""
_SPARE, _ENOUGH = 3, 10
"""A statement that nothing sets apart is taught only while there are fewer claims than this."""


def share(count: int, setting: float) -> int:
    """How many of some things a setting of the policy asks for."""
    return math.floor(count * setting + 0.5)


def falls_on(at: int, setting: float) -> bool:
    """Whether the thing at this place is among that share, which is spread evenly."""
    return share(at + 1, setting) > share(at, setting)


def _ranked(material: Material, policy: Policy) -> list[Claim]:
    """The claims that can be taught alone, the most needed first, with no two that say the same."""
    lesson = material.lesson
    steps = {step for example in lesson.examples for step in example.steps}
    asked = {item.claims[0] for item in material.closed}
    formulas = [
        claim for claim in lesson.claims if claim.kind == "formula" and claim.id not in steps
    ]
    formal = {claim.id for claim in formulas[: math.ceil(min(4, len(formulas)) * policy.formalism)]}
    programs = (claim for claim in lesson.claims if claim.kind == "code" and claim.standalone)
    shortest = sorted(programs, key=lambda claim: (claim.id not in asked, len(claim.shown())))
    coded = {claim.id for claim in shortest[:PARTS]}
    title = material.language.content(material.title)
    stated = (claim for claim in lesson.claims if claim.kind in ("statement", "event"))
    first = [
        claim.id for claim in stated if set() < title <= material.language.content(claim.text)
    ][:1]
    corrections = {one.correction for one in lesson.misconceptions}

    def need(claim: Claim) -> int:
        if claim.id in asked or claim.id in first:
            return 0
        if claim.kind == "definition" or claim.id in formal | coded:
            return 1
        names = bool(material.vocabulary.within(claim.text))
        return 2 if claim.central and claim.id not in corrections else 3 if names else 4

    usable = [
        claim
        for claim in lesson.claims
        if claim.id not in steps
        and (
            claim.kind in ("definition", "statement", "event")
            or (claim.id in formal | asked and claim.kind == "formula")
            or claim.id in coded
        )
    ]
    kept: list[tuple[Claim, set[str]]] = []
    for claim in sorted(usable, key=need):
        if need(claim) >= _SPARE and len(kept) >= _ENOUGH:
            break
        words = material.language.content(claim.shown())
        if not need(claim) or all(len(words & other) <= 0.7 * len(words) for _, other in kept):
            kept.append((claim, words))
        if len(kept) == PARTS * PART:
            break
    return [claim for claim, _ in kept]


@lru_cache(maxsize=256)
def parts(material: Material, policy: Policy) -> list[list[Claim]]:
    """The formal core, in the order of the notes. A summary's claim joins the part it is about."""
    claims = _ranked(material, policy)
    order = {one.title: n for n, one in reversed(list(enumerate(material.lesson.sections)))}
    content = material.language.content
    placed = [(order[c.section], content(c.shown())) for c in claims if c.section in order]

    def section(claim: Claim) -> int:
        if claim.section in order:
            return order[claim.section]
        words = content(claim.shown())
        shared, at = max(((len(words & other), -at) for at, other in placed), default=(0, 0))
        return -at if shared >= 2 and claim.central else 0 if not claim.central else len(order)

    def place(claim: Claim) -> int:
        """A glossary's definition comes before the text that uses it."""
        listed = claim.kind == "definition" and claim.central
        return -1 if listed else material.written.find(claim.text)

    claims.sort(key=lambda claim: (section(claim), place(claim)))
    groups = [part for _, run in groupby(claims, section) for part in _even(list(run))]
    while len(groups) > 1:
        size, at = min((len(groups[n]) + len(groups[n + 1]), n) for n in range(len(groups) - 1))
        if len(groups) <= PARTS and size > PART:
            break
        groups[at : at + 2] = [groups[at] + groups[at + 1]]
    return groups


def _even(claims: list[Claim]) -> Iterable[list[Claim]]:
    size = math.ceil(len(claims) / math.ceil(len(claims) / (PART + 1)))
    return (claims[at : at + size] for at in range(0, len(claims), size))


@lru_cache(maxsize=256)
def key_points(material: Material, policy: Policy, count: int) -> list[Claim]:
    """What the author set apart and what the lesson is named for, of all that was taught."""
    taught = [claim for part in parts(material, policy) for claim in part]
    return sorted(taught, key=lambda claim: weight(material, claim))[:count]


def weight(material: Material, claim: Claim) -> tuple[bool, bool, bool, int]:
    """A key to sort claims by, the most important first."""
    content = material.language.content
    term = content(claim.term) if claim.kind == "definition" else set()
    uses = material.written.casefold().count(claim.term.casefold()) if term else 0
    return (
        claim.kind == "code",
        not set() < term <= content(material.title),
        not claim.central,
        -uses,
    )
