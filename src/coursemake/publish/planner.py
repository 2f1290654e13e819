"""Make a plan: gather each phase's moves, and share out the minutes."""

from collections.abc import Sequence

from coursemake.lessons.checklist import Checklist
from coursemake.lessons.domain import Domain
from coursemake.lessons.items import Item, Quiz
from coursemake.lessons.lesson import Lesson
from coursemake.publish.coding_time import fitted
from coursemake.publish.domain_phases import DomainPhases
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.moves import Drafted, is_own
from coursemake.publish.phases import Phases
from coursemake.publish.plan import Move, Plan, Step
from coursemake.publish.policy import Policy
from coursemake.publish.stock import Stock

_MOST_ASIDES = 12

_UNSIGNED = "Your sign-off. A model drafted the notes, so this plan leaves them out."


class Planner:
    """Plans one topic, under any number of policies."""

    def __init__(
        self, lesson: Lesson, checklist: Checklist, quiz: Quiz, graph: Graph, manifest: Manifest,
        domain: Domain, minutes: int,
    ) -> None:  # fmt: skip
        self.lesson, self.checklist, self.quiz, self.minutes = lesson, checklist, quiz, minutes
        self._subject = DomainPhases(lesson, checklist, domain, minutes)
        self._material = (lesson, quiz, graph, manifest, Stock(lesson, quiz, minutes))

    def having(self, lesson: Lesson, items: Sequence[Item]) -> "Planner":
        """The planner of the same topic with other material, and these questions first."""
        quiz, (graph, manifest) = self.quiz, self._material[2:4]
        quiz = quiz.replace(items=(*items, *quiz.items))
        return Planner(
            lesson, self.checklist, quiz, graph, manifest, self._subject.domain, self.minutes
        )

    def plan(self, policy: Policy) -> Plan:
        """A phase for which the topic has no material is left out, and named at the end."""
        lesson, checklist, quiz, minutes = self.lesson, self.checklist, self.quiz, self.minutes
        drafted = self._subject.among(Phases(*self._material, policy, minutes).all())
        drafted = [_marked(step, lesson) for step in drafted if step.moves]
        while len(drafted) > minutes:
            drafted.remove(min(drafted, key=lambda step: (step.phase == "core", step.needs)))
        drafted, homework = fitted(lesson.exercises, drafted, minutes, policy.exercise_count)
        timed = _share(minutes, drafted)
        return Plan(
            topic=lesson.id,
            title=lesson.title,
            minutes=minutes,
            needs=round(sum(step.needs for step in drafted)),
            objectives=lesson.prompts.objectives,
            prerequisites=tuple(link.title for link in lesson.prerequisites),
            steps=tuple(
                Step(
                    phase=step.phase, subject=step.subject, minutes=length, moves=tuple(step.moves)
                )
                for step, length in zip(drafted, timed, strict=True)
            ),
            homework=tuple(homework),
            asides=tuple(
                Move(kind="tell", cue="Note", text=aside.text, where=aside.where)
                for aside in checklist.asides[:_MOST_ASIDES]
            ),
            gaps=(_UNSIGNED,)
            if lesson.notes_withheld
            else (*self._subject.gaps, *_gaps(lesson, checklist, quiz, drafted, minutes)),
            notes_drafted=lesson.notes_drafted,
        )


def _marked(step: Drafted, lesson: Lesson) -> Drafted:
    """A step whose moves name the model that wrote their material."""
    # The plan says once, at its top, that a model wrote the notes.
    apart = (c for c in lesson.claims if c.origin == "overlay" or not lesson.notes_drafted)
    by = {claim.id: claim.drafted for claim in apart}

    def marked(move: Move) -> Move:
        models = (move.drafted, lesson.drafted.get(move.text), *map(by.get, move.claims))
        model = next(filter(None, models), "")
        return move.replace(drafted=model) if model else move

    return step._replace(moves=[marked(move) for move in step.moves])


def _share(minutes: int, steps: Sequence[Drafted]) -> list[int]:
    """Whole minutes in proportion to need, and no fewer than a step keeps, that add up exactly."""
    needs, shares = [step.needs for step in steps], [step.least for step in steps]
    for _ in range(minutes - sum(shares) if needs else 0):
        shares[max(range(len(needs)), key=lambda index: needs[index] / (shares[index] + 0.5))] += 1
    return shares


def _gaps(
    lesson: Lesson, checklist: Checklist, quiz: Quiz, drafted: Sequence[Drafted], minutes: int
) -> list[str]:
    prompts, kinds = lesson.prompts, {claim.kind for claim in lesson.claims}
    waiting = sum(claim.open and not claim.drafted for claim in checklist.claims)
    drafts = sum(claim.open for claim in checklist.claims) - waiting
    needed = round(sum(step.needs for step in drafted))
    own = prompts.exercises or any(map(is_own, quiz.items))
    asked = sum(item.kind != "code" for item in quiz.items)
    unsolved = len(prompts.exercises)
    used = {claim.section for claim in lesson.claims}
    silent = [one.title for one in lesson.sections if one.title and one.title not in used]
    checks = (
        (
            not silent,
            f"Statements that stand alone under {'; '.join(silent[:12])}. Teach from the notes.",
        ),
        (
            prompts.objectives,
            "Objectives. List them under an Objectives heading, or as `objectives`.",
        ),
        (
            "definition" in kinds,
            "Defined terms. Put a term in bold where it is defined, or add `terms`.",
        ),
        (
            prompts.intuition or prompts.analogies,
            "An intuition or an analogy: `intuition`, `analogies`.",
        ),
        (lesson.misconceptions, "Misconceptions with their corrections: `misconceptions`."),
        (lesson.examples or "code" in kinds, "A worked example with checked steps: `examples`."),
        (own, "Exercises of your own: an Exercises section, or `questions`."),
        (
            not unsolved,
            f"Solutions to {unsolved} of the exercises, which keeps them out of the quiz.",
        ),
        (asked >= 5, f"Material for a full quiz: there is enough for {asked}."),
        (prompts.transfer, "A problem from another setting: `transfer`."),
        (prompts.reflections, "A question to reflect on: `reflections`."),
        (
            not waiting,
            f"Evidence for {waiting} of the claims, which are withheld. See checklist.md.",
        ),
        (
            not drafts,
            f"Your verdict on {drafts} of a model's drafts, which are withheld. See checklist.md.",
        ),
        (
            needed >= minutes * 0.6,
            f"Material for {minutes} minutes: these steps need about {needed}.",
        ),
    )
    return [gap for present, gap in checks if not present]
