"""After the gate: put the claims of the domain's material and of the scenes in their places."""

from collections.abc import Mapping

from coursemake.core.typed import Loaded
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.checks import Checks
from coursemake.lessons.domain import Domain
from coursemake.lessons.lesson import Claim, Entry, Lesson, Material
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.scenes.staged import Staging
from coursemake.lessons.scenes.staging import scenes
from coursemake.lessons.topic import Topic, unmarked


def furnish(
    gated: tuple[Checklist, Lesson],
    topic: Topic,
    overlay: Loaded[Overlay],
    domain: Domain,
    checks: Checks,
) -> tuple[Checklist, Lesson]:
    """Such claims leave the lesson's list, so that no question or card is made of them twice."""
    checklist, lesson = gated
    if lesson.status != "ready":
        return gated
    passed = lesson.by_id()
    verified = {path: passed.get(identity) for path, identity in topic.placed.items()}
    kept = (claim for claim in lesson.claims if claim.id not in topic.apart)
    lesson = lesson.replace(claims=tuple(_solved(claim, topic, passed) for claim in kept))
    own = {*lesson.prompts.intuition, *lesson.prompts.analogies}
    suggested = {c.text: c for c in passed.values() if c.kind == "prompt" and c.text not in own}

    def prompts(use: str) -> list[str]:
        return [words for words, claim in suggested.items() if claim.term == use]

    lesson = lesson.replace(
        prompts=lesson.prompts.replace(
            intuition=(*lesson.prompts.intuition, *prompts("intuition")),
            analogies=(*lesson.prompts.analogies, *prompts("analogy")),
        ),
        drafted=lesson.drafted | {words: claim.drafted for words, claim in suggested.items()},
    )
    material = []
    for key, wanted in domain.material.items():
        entries = []
        for index, given in enumerate(overlay.value.material.get(key, ())):
            claim = verified.get(("material", key, index))
            if claim or not (wanted.checked or given.drafted):
                words = claim.shown() if claim else unmarked(given.text)
                entries.append(Entry(text=words, claim=claim, ask=unmarked(given.ask or "")))
        if not wanted.checked:
            entries += (Entry(text=words) for words in prompts(key))
        if entries:
            material.append(Material(key=key, label=wanted.label, entries=tuple(entries)))
    found, warnings, dropped = scenes(lesson, topic, overlay, verified, checks)
    use = overlay.value.scene.use
    for scene in found:
        if scene.grammar == use != "mind-map" and not scene.data:
            warnings.append(f"{overlay.where('scene', 'use')}: {use} can't be used. {scene.basis}")
    staging = Staging(scenes=tuple(found), use=use, prefers=domain.scenes)
    return (
        checklist.replace(
            warnings=(*checklist.warnings, *warnings), dropped=(*checklist.dropped, *dropped)
        ),
        lesson.replace(material=tuple(material), staging=staging),
    )


def _solved(claim: Claim, topic: Topic, passed: Mapping[str, Claim]) -> Claim:
    """A question keeps its solution only if every step is verified."""
    steps = topic.solutions.get(claim.id, ())
    if all(step in passed for step in steps):
        return claim.replace(drafted=max((claim.drafted, *(passed[one].drafted for one in steps))))
    return claim.replace(versions=tuple(one.replace(solution=()) for one in claim.versions))
