"""Tells a missing prerequisite from partial intuition from a formal gap, along the course map."""

from coursemake.lessons.items import Item
from coursemake.tutor import posing
from coursemake.tutor.catalogue import Material
from coursemake.tutor.sitting import Occasion, Sitting
from coursemake.tutor.state import Step
from coursemake.tutor.turn import Finding

_MOST_TOPICS = 4
"""How many earlier topics are probed."""


def sides(material: Material) -> tuple[list[Item], list[Item]]:
    """The items that ask for the idea, and those that ask for exact working or wording."""

    def works(item: Item) -> bool:
        exact = any(sign in item.key for sign in "$`") or item.key[:1].isdigit()
        return item.kind in ("numeric", "algebra", "order") or exact

    items = sorted(material.closed, key=lambda item: len(item.options) == 2)
    formal = [item for item in items if works(item)]
    formal = (
        formal if formal and len(formal) < len(items) else [i for i in items if i.kind != "choice"]
    )
    exact = {item.id for item in formal}
    return [item for item in items if item.id not in exact], formal


def _results(sitting: Sitting, topic: str, items: list[Item] | None = None) -> list[bool]:
    among = {item.id for item in (sitting.material(topic).closed if items is None else items)}
    return [o.right for o in sitting.state.outcomes if o.topic == topic and o.entry in among]


def _settle(sitting: Sitting, material: Material, items: list[Item]) -> bool | None:
    """Whether the learner can do these: the best of three. None if a probe has been asked."""
    results = _results(sitting, material.id, items)
    found = posing.candidates(sitting, material, items, probe=True)
    if found and max(results.count(True), results.count(False)) < 2:
        if material.id != sitting.state.topic and not results:
            sitting.body.append(sitting.words("prerequisite", title=material.title))
        posing.ask_item(sitting, material, found, probe=True)
        return None
    return results.count(True) > results.count(False) or not results


def go_on(sitting: Sitting, material: Material, step: Step) -> None:
    """Ask the next probe that the answers so far call for, or give the finding."""
    able = []
    for items in sides(material):
        if (result := _settle(sitting, material, items)) is None:
            sitting.put_first(step)
            return
        able.append(result)
    missing, seen = None, {material.id}
    queue = [] if all(able) else list(material.lesson.prerequisites)
    while queue and len(seen) <= _MOST_TOPICS:
        earlier = sitting.catalogue.ready(queue.pop(0).id)
        if not earlier or earlier.id in seen or not earlier.closed:
            continue
        seen.add(earlier.id)
        known = sitting.standing(earlier.id).mastered and not _results(sitting, earlier.id)
        if (result := known or _settle(sitting, earlier, earlier.closed)) is None:
            sitting.put_first(step)
            return
        if not result:
            missing, queue = earlier, list(earlier.lesson.prerequisites)
    _conclude(sitting, material, missing, able, probed=len(seen) > 1)


def _missed(sitting: Sitting) -> list[str]:
    """The last questions that were missed, a line each. Their keys stay hidden, for later."""
    prompts = (
        " ".join(item.prompt.split())
        for one in sitting.state.outcomes
        if not one.right and (material := sitting.catalogue.ready(one.topic))
        for item in material.versions(one.entry)[one.variant :][:1]
    )
    return list(prompts)[-4:]


def _conclude(
    sitting: Sitting,
    material: Material,
    missing: Material | None,
    able: list[bool],
    *,
    probed: bool,
) -> None:
    if missing:
        finding = Finding(gap="missing_prerequisite", topic=missing.id)
    elif not any(_results(sitting, material.id)):
        finding = Finding(gap="new", topic=material.id)
    elif not able[0]:
        finding = Finding(gap="partial_intuition", topic=material.id)
    else:
        finding = Finding(gap="none" if able[1] else "formal_gap", topic=material.id)
    sitting.finding = finding
    if finding.gap != "none" and len(missed := _missed(sitting)) > 1:
        sitting.occasion = Occasion("finding", material.id, "\n".join(missed))
    sitting.body.append(
        sitting.words(finding.gap, title=material.title, other=missing and missing.title)
    )
    if not missing and finding.gap != "none" and (probed or not material.lesson.prerequisites):
        sitting.body.append(sitting.words("grounded" if probed else "no_prerequisites"))
    sitting.body.append(sitting.words("rough", count=len(sitting.state.outcomes)))
