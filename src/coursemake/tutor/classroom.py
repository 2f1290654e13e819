"""The class at a glance, for its teacher."""

from collections import Counter, defaultdict
from datetime import datetime
from functools import cache
from statistics import fmean

from coursemake.core.contract import Contract
from coursemake.tutor import mastery, progress
from coursemake.tutor.record import Feedback
from coursemake.tutor.service import Tutor

STRUGGLING = 0.5
"""A learner struggles with a concept that they have missed, while its mastery is below this."""
NOTES = 20
_Grasp = tuple[str, float, bool]
"""A concept as one learner has it: its name, their mastery, and whether they struggle."""


class Member(Contract):
    """A learner of the class."""

    id: str
    name: str
    answers: int
    mastered: int
    last_seen: datetime | None


class TopicOverview(Contract):
    """A topic, over the learners who have worked on it."""

    id: str
    title: str
    learners: int
    mastered: int
    mastery: float
    """The mean."""


class WeakConcept(Contract):
    """A concept that someone struggles with, over the learners with a counted answer on it."""

    topic: str
    title: str
    concept: str
    mastery: float
    learners: int
    struggling: int


class CommonMisconception(Contract):
    """A false belief, over the learners who showed it."""

    topic: str
    title: str
    belief: str
    learners: int
    count: int
    open: int
    """The learners in whom it is not repaired."""


class TopicFeedback(progress.Signals):
    """The feedback on a topic, or with an empty topic on the course."""

    topic: str
    title: str
    notes: tuple[str, ...]
    """The latest, first and without names."""


class Overview(Contract):
    """Concepts and misconceptions that trouble the most learners come first."""

    learners: tuple[Member, ...] = ()
    topics: tuple[TopicOverview, ...] = ()
    weak_concepts: tuple[WeakConcept, ...] = ()
    misconceptions: tuple[CommonMisconception, ...] = ()
    feedback: tuple[TopicFeedback, ...] = ()


def overview(tutor: Tutor) -> Overview:
    """One pass over the record, a learner at a time, so that a host goes on answering."""
    ready, members = cache(tutor.catalogue.ready), []
    standings: dict[str, list[mastery.Standing]] = defaultdict(list)
    concepts: dict[tuple[str, str], list[_Grasp]] = defaultdict(list)
    beliefs: dict[tuple[str, str], list[progress.Misconception]] = defaultdict(list)
    given: dict[str, list[Feedback]] = defaultdict(list)
    for learner in tutor.record.learners():
        responses, mastered = tutor.record.responses(learner), 0
        for topic, own in progress.grouped(responses, lambda one: one.topic).items():
            standings[topic].append(progress.standing(ready(topic), own))
            mastered += standings[topic][-1].mastered
            for concept, about in progress.by_concept(own).items():
                if verdicts := {one.verdict for one in mastery.evidence(about)}:
                    chance = mastery.chance(about)
                    struggles = chance < STRUGGLING and verdicts != {"correct"}
                    concepts[topic, concept].append((about[0].concept, chance, struggles))
            for shown in progress.misconceptions(own):
                beliefs[topic, shown.belief].append(shown)
        for one in tutor.record.feedback(learner):
            given[one.topic].append(one)
        seen = [one.at for one in responses[-1:]]
        seen += [one.updated for one in tutor.transcripts.of(learner, 1)]
        members.append(
            Member(
                id=learner.id, name=learner.name, answers=len(progress.answered(responses)),
                mastered=mastered, last_seen=max(seen, default=None),
            )
        )  # fmt: skip
    titles = progress.titled(tutor.catalogue, {*standings, *given})
    weak = (_concept(topic, titles[topic], found) for (topic, _), found in concepts.items())
    common = (_belief(titles[topic], found) for (topic, _), found in beliefs.items())
    return Overview(
        learners=tuple(members),
        topics=tuple(_topic(id, titles[id], standings[id]) for id in titles if id in standings),
        weak_concepts=tuple(
            sorted((c for c in weak if c.struggling), key=lambda c: (-c.struggling, c.mastery))
        ),
        misconceptions=tuple(sorted(common, key=lambda m: (-m.open, -m.learners, -m.count))),
        feedback=tuple(_feedback(id, titles[id], given[id]) for id in titles if id in given),
    )


def _topic(id: str, title: str, found: list[mastery.Standing]) -> TopicOverview:
    mastered, mean = sum(one.mastered for one in found), fmean(one.chance for one in found)
    return TopicOverview(id=id, title=title, learners=len(found), mastered=mastered, mastery=mean)


def _concept(topic: str, title: str, found: list[_Grasp]) -> WeakConcept:
    names, chances, struggles = zip(*found, strict=True)
    return WeakConcept(
        topic=topic, title=title, concept=names[0], mastery=fmean(chances), learners=len(found),
        struggling=sum(struggles),
    )  # fmt: skip


def _belief(title: str, found: list[progress.Misconception]) -> CommonMisconception:
    return CommonMisconception(
        topic=found[0].topic, title=title, belief=found[0].belief, learners=len(found),
        count=sum(one.count for one in found), open=sum(not one.repaired for one in found),
    )  # fmt: skip


def _feedback(topic: str, title: str, given: list[Feedback]) -> TopicFeedback:
    notes = tuple(one.note for one in sorted(given, reverse=True) if one.note)[:NOTES]
    signals = Counter[str](one.signal for one in given)
    return TopicFeedback(topic=topic, title=title, notes=notes, **signals)
