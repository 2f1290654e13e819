"""Apply an overlay to what was read from the notes."""

from collections.abc import Callable

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.typed import Loaded, suggest
from coursemake.lessons.adding import Adder
from coursemake.lessons.domain import Domain
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim, Pointer
from coursemake.lessons.overlay import Correction, Overlay
from coursemake.lessons.results import Source
from coursemake.lessons.topic import (
    Mending,
    Pending,
    Topic,
    contains,
    is_drafted,
    matcher,
    reworded,
    unmarked,
)

_PROMPTS = (
    "objectives", "openers", "intuition", "analogies", "exercises", "reflections", "transfer",
)  # fmt: skip


def merge(
    topic: Topic, overlay: Loaded[Overlay], domain: Domain, language: Language, notes: Source | None
) -> None:
    """Drop and correct what was read or drafted, and then add. What was drafted comes last."""
    given = overlay.value
    added = Adder(topic, overlay, language, notes).add_all(domain)
    read = {pending.claim.id: pending.claim for pending in topic.claims}
    topic.claims += (pending for pending in added if pending.claim.drafted)
    for index, wanted in enumerate(given.drop):
        _drop(topic, wanted, overlay.where("drop", index))
    for index, fix in enumerate(given.correct):
        _correct(topic, fix, overlay.where("correct", index))
    left = {pending.claim.id for pending in topic.claims if pending.evidence is None}
    topic.retracted = [claim.text for claim in read.values() if claim.id not in left]
    own = {name: tuple(map(unmarked, getattr(given, name))) for name in _PROMPTS}
    topic.prompts = topic.prompts.replace(
        **{name: (*entries, *getattr(topic.prompts, name)) for name, entries in own.items()}
    )
    hers = {pending.claim.id: pending for pending in added if not pending.claim.drafted}
    kept = [pending for pending in topic.claims if pending.claim.id not in hers]
    topic.claims = sorted((*kept, *hers.values()), key=lambda one: bool(one.claim.drafted))


def _naming(wanted: str) -> Callable[[Claim], bool]:
    """A drafted misconception is also named by its belief."""
    named = matcher(wanted)

    def believed(claim: Claim) -> bool:
        beliefs = claim.wrong if claim.drafted and claim.kind != "answer" else ()
        return any(named(claim.replace(text=belief)) for belief in beliefs)

    return lambda claim: named(claim) or believed(claim)


def _drop(topic: Topic, wanted: str, where: str) -> None:
    named = _naming(wanted)
    before = (len(topic.claims), topic.prompts)
    topic.claims = [pending for pending in topic.claims if not named(pending.claim)]
    if len(text.words(wanted)) > 2:
        kept = {
            name: tuple(
                entry
                for entry in entries
                if not contains(entry.text if isinstance(entry, Pointer) else entry, wanted)
            )
            for name, entries in topic.prompts
        }
        topic.prompts = topic.prompts.replace(**kept)
    if before == (len(topic.claims), topic.prompts):
        hint = suggest(wanted, _handles(topic))
        topic.warnings.append(f"{where}: nothing in the notes matches drop {wanted!r}.{hint}")


def _correct(topic: Topic, fix: Correction, where: str) -> None:
    """A claim of the notes goes before a drafted one, and no change in a draft is an error."""
    wanted, named = fix.claim, _naming(fix.claim)
    every = [at for at, pending in enumerate(topic.claims) if named(pending.claim)]
    read = [at for at in every if not topic.claims[at].claim.drafted]
    found = read or every
    if len(found) == 1:
        old, evidence = topic.claims[found[0]]
        claim = reworded(old, unmarked(fix.text)).replace(where=where)
        cite = fix.cite or (evidence.cite if evidence and old.drafted else None)
        topic.claims[found[0]] = Pending(claim, Mending(cite=cite))
        return
    ids = ", ".join(topic.claims[at].claim.id for at in found)
    fault = f"{where}: {wanted!r} matches several claims; name one of {ids}"
    if not found:
        fault = f"{where}: no claim matches {wanted!r}.{suggest(wanted, _handles(topic))}"
    if read or not (found or is_drafted(wanted)):
        raise InputError(fault)
    topic.warnings.append(fault + ". Until then they are left out." * bool(found))
    topic.claims = [pending for at, pending in enumerate(topic.claims) if at not in found]


def _handles(topic: Topic) -> list[str]:
    claims = (pending.claim for pending in topic.claims)
    return [claim.id if claim.drafted else claim.term or claim.id for claim in claims]
