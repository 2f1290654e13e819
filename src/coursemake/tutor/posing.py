"""Chooses the next item, and puts questions into words."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from coursemake.core import files, text
from coursemake.lessons.items import Item
from coursemake.lessons.language import language
from coursemake.publish.site_content import asked as without_last_blank
from coursemake.tutor import mastery
from coursemake.tutor.catalogue import Material
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.state import Asked, Outcome, Purpose
from coursemake.tutor.turn import Question
from coursemake.tutor.wording import worded

SELF_CHECK = ("yes", "partly", "no")
RATINGS = ("again", "hard", "good", "easy")
_TRIED = 12
"""The most candidates that are compared with the turn's text."""


class Candidate(NamedTuple):
    """One version of an item."""

    item: Item
    variant: int
    counts: bool
    """Whether a right answer would be evidence."""


def digest(item: Item) -> str:
    """It changes with what the learner sees of an item."""
    return files.digest(item.prompt, [one.text for one in item.options], item.steps)[:12]


def is_verbatim(item: Item) -> bool:
    """Whether an explanation's reference is all code or maths, which has no other words."""
    return not any(p.kind == "text" and text.words(p.text) for p in text.pieces(item.answer))


def is_recall(item: Item) -> bool:
    """Whether an item asks for the rest of a sentence from memory, and not for other words."""
    return item.prompt.startswith(language(item.language).say("complete", lead="") or "\0")


def candidates(
    sitting: Sitting, material: Material, items: Iterable[Item], *, probe: bool = False
) -> list[Candidate]:
    """The items that are still worth asking: first those that can add to mastery."""
    history = sitting.history(material.id)
    last = {(one.entry, one.variant): one for one in history if one.kind != "card"}
    secured = mastery.secured(history)
    met = [one for one in sitting.state.outcomes if one.topic == material.id]
    used = {(one.entry, one.variant) for one in met if one.right or probe or not one.probe}
    touched, tries = {one.entry for one in met}, Counter(one.entry for one in met if not one.probe)
    settled = {
        o.entry for o in met if o.right or (o.skipped and not o.probe) or tries[o.entry] >= 2
    }
    found = []
    for item in items:
        versions = [n for n in range(len(item.variants) + 1) if (item.id, n) not in used]
        if not versions or item.id in settled or (probe and item.id in touched):
            continue
        # A lesson keeps to the item as it stands until that has been missed.
        if sitting.state.workflow != "learn" or item.id not in secured:
            versions.sort(
                key=lambda n: last[item.id, n].at.timestamp() if (item.id, n) in last else 0
            )
        counts = mastery.counts(last.get((item.id, versions[0])), sitting.now, probe=probe)
        found.append(Candidate(item, versions[0], counts))
    return sorted(found, key=lambda c: (not c.counts, c.item.id in secured, c.item.id in touched))


def unspoilt(sitting: Sitting, material: Material, found: list[Candidate]) -> Candidate | None:
    """The first whose key is not in what this turn says."""
    told = (*sitting.lead, *sitting.body)
    for one in found[:_TRIED]:
        if not any(material.gives_away(one.item.id, one.variant, part) for part in told):
            return one
    return None


def ask_item(
    sitting: Sitting, material: Material, found: list[Candidate], *, probe: bool = False
) -> None:
    """Ask the best of some candidates. One that the turn gives away is not evidence."""
    safe = unspoilt(sitting, material, found)
    item, variant, _ = safe or found[0]
    if sitting.extra and material.gives_away(item.id, variant, sitting.extra):
        sitting.extra = ""
    shown = digest(material.versions(item.id)[variant])
    asked = Asked(
        what="item", topic=material.id, entry=item.id, variant=variant, digest=shown, probe=probe,
        aided=safe is None,
    )  # fmt: skip
    sitting.change(asked=asked)
    sitting.moves("probe" if probe else "ask")


def ask_open(
    sitting: Sitting, topic: str, purpose: Purpose, prompt: str, claims: Iterable[str] = ()
) -> None:
    """Ask a question that has no key."""
    asked = Asked(what="open", topic=topic, purpose=purpose, prompt=prompt, claims=tuple(claims))
    sitting.change(asked=asked)


def leave(sitting: Sitting, *, right: bool = False, skipped: bool = False) -> None:
    """Be done with the question that waits."""
    asked, state = sitting.asked, sitting.state
    if asked.entry and asked.what not in ("card", "rating"):
        outcome = Outcome(
            topic=asked.topic, entry=asked.entry, variant=asked.variant, phase=state.phase,
            right=right, probe=asked.probe, skipped=skipped,
            self_checked=asked.what == "self_check",
        )  # fmt: skip
        sitting.change(outcomes=(*state.outcomes, outcome))
    sitting.change(asked=None)


def question(sitting: Sitting) -> Question:
    """The question that waits, in words."""
    asked = sitting.asked

    def made(
        kind: str, prompt: str, how: str, *replies: str, options: Iterable[str] = ()
    ) -> Question:
        return Question.model_validate({
            "kind": kind, "prompt": prompt, "options": tuple(options),
            "instruction": worded(sitting.language, "instruction", how),
            "replies": tuple(worded(sitting.language, "reply", one) for one in replies),
        })  # fmt: skip

    match asked.what:
        case "item":
            item = sitting.item
            how: str = item.kind
            if without_last_blank(item) != item.prompt:
                how = "numeric"
            elif item.kind == "explain":
                how = "verbatim" if is_verbatim(item) else "recall" if is_recall(item) else how
            prompt = sitting.marked(without_last_blank(item), item.drafted)
            options = item.steps or [one.text for one in item.options]
            replies = ("unknown",) if asked.probe else ("hint", "skip")
            return made(item.kind, prompt, how, *replies, options=options)
        case "open":
            return made("open", asked.prompt, "open", "hint", "skip")
        case "self_check":
            return made("pick", asked.prompt, "self_check", *SELF_CHECK)
        case "card":
            card = sitting.material(asked.topic).cards[asked.entry]
            return made("open", sitting.marked(card.front, card.drafted), "card", "show", "skip")
        case "rating":
            return made("pick", sitting.words("rating"), "rating", *RATINGS)
