"""Each workflow's first words and its steps, shaped by the teaching policy."""

from collections.abc import Sequence

from coursemake.core.errors import InputError
from coursemake.tutor import posing, syllabus
from coursemake.tutor.catalogue import Material
from coursemake.tutor.schedule import Due
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.state import Purpose, Step
from coursemake.tutor.syllabus import share
from coursemake.tutor.turn import Phase

SHORTEST_QUIZ, LONGEST_QUIZ = 4, 12
LONGEST_REVIEW = 20


def learn(sitting: Sitting, material: Material) -> list[Step]:
    """Diagnose, intuition, formal core, practice, reconstruction, transfer."""
    policy, lesson, topic = sitting.policy, material.lesson, material.id
    parts = syllabus.parts(material, policy)
    if not parts and not material.items:
        raise InputError(
            f"the lesson {material.title!r} has no checked claims or questions to teach from"
        )
    probes = min(2, (len(material.closed) + 1) // 2)
    sitting.tell("learn" if probes else "learn_untested", title=material.title)
    steps = [Step(do="probe", phase="diagnose", topic=topic)] * probes
    steps.append(Step(do="intuition", phase="intuition", topic=topic))
    for at, part in enumerate(parts):
        claims = tuple(claim.id for claim in part)
        steps.append(Step(do="teach", phase="core", topic=topic, claims=claims, entry=str(at)))
        if syllabus.falls_on(at, policy.retrieval_practice):
            steps.append(Step(do="check", phase="core", topic=topic, claims=claims))
    if lesson.examples and policy.formalism:
        steps.append(Step(do="example", phase="core", topic=topic))
    steps.append(Step(do="practise", phase="practice", topic=topic))
    challenges = share(policy.exercise_count, policy.challenge_rate)
    steps += [Step(do="challenge", phase="practice", topic=topic)] * challenges
    points = 2 + share(3, policy.retrieval_practice)
    if parts:
        steps.append(_open(sitting, material, "reconstruct", "reconstruction", points))
    reflects = lesson.prompts.reflections or (lesson.prompts.openers and policy.socratic_ratio)
    if reflects and share(1, policy.reflection_bias):
        steps.append(_open(sitting, material, "reflect", "reconstruction", points))
    if policy.interdisciplinary_bias:
        steps.append(_open(sitting, material, "transfer", "transfer", points))
    return steps


def _open(
    sitting: Sitting, material: Material, purpose: Purpose, phase: Phase, points: int
) -> Step:
    claims = tuple(claim.id for claim in syllabus.key_points(material, sitting.policy, points))
    return Step(do="open", phase=phase, topic=material.id, purpose=purpose, claims=claims)


def diagnose(sitting: Sitting, material: Material) -> list[Step]:
    """One step, which goes on for as long as the answers call for."""
    if len(material.closed) < 2:
        raise InputError(
            f"the lesson {material.title!r} has too few markable questions for a diagnosis"
        )
    sitting.tell("diagnose", title=material.title)
    return [Step(do="diagnose", phase="diagnose", topic=material.id)]


def quiz(sitting: Sitting, material: Material) -> list[Step]:
    """What the learner has not secured comes first, and explanations last."""
    closed = posing.candidates(sitting, material, material.closed)[:LONGEST_QUIZ]
    worded = [item for item in material.items.values() if item.kind == "explain"]
    count = max(share(len(closed), sitting.policy.challenge_rate), SHORTEST_QUIZ - len(closed))
    chosen = [*closed, *posing.candidates(sitting, material, worded)[:count]]
    if not chosen:
        raise InputError(f"the lesson {material.title!r} has no questions")
    sitting.tell("quiz", title=material.title, count=len(chosen))
    return [Step(do="item", phase="practice", topic=material.id, entry=c.item.id) for c in chosen]


def bridge(sitting: Sitting, material: Material) -> list[Step]:
    """Check the idea, map it onto the other side, and find where the mapping fails."""
    state = sitting.state
    if not syllabus.parts(material, sitting.policy):
        raise InputError(f"the lesson {material.title!r} has no checked claims to carry over")
    other = sitting.material(state.other).title if state.other else state.field
    sitting.tell("bridge", title=material.title, other=other)
    mapped = _open(sitting, material, "map", "transfer", 3)
    steps = [mapped, mapped.replace(purpose="limit")]
    if sitting.policy.retrieval_practice and material.closed:
        sitting.tell("anchor")
        steps.insert(0, Step(do="item", phase="diagnose", topic=material.id, claims=mapped.claims))
    if state.other:
        steps.append(Step(do="item", phase="transfer", topic=state.other))
    elif material.lesson.prompts.transfer and sitting.policy.interdisciplinary_bias:
        steps.append(mapped.replace(purpose="transfer"))
    return steps


def review(sitting: Sitting, due: Sequence[Due]) -> list[Step]:
    """The longest overdue first."""
    if due:
        sitting.tell("review", count=len(due))
    return [
        Step(do="card" if one.card else "item", phase="review", topic=one.topic, entry=one.entry)
        for one in due[:LONGEST_REVIEW]
    ]
