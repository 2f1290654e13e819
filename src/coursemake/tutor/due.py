"""What a learner has to review."""

from datetime import timedelta

from coursemake.tutor.catalogue import Catalogue
from coursemake.tutor.record import Learner, Record
from coursemake.tutor.schedule import Due

_FIRST = timedelta(days=1)


def upcoming(catalogue: Catalogue, record: Record, learner: Learner, topic: str = "") -> list[Due]:
    """The schedule's entries that the course still has, the soonest due first.

    A topic's cards join it a day after the learner first worked on the topic.
    """
    begun = {one.topic: one.at for one in reversed(record.responses(learner, topic or None))}
    kept = {(one.topic, one.entry, one.card): one for one in record.schedule(learner)}
    found = []
    for material in filter(None, map(catalogue.ready, begun)):
        id = material.id
        askable = (item.id for item in material.items.values() if item.kind != "code")
        found += [kept[id, item, False] for item in askable if (id, item, False) in kept]
        first = begun[id] + _FIRST
        found += [kept.get((id, card, True), Due(id, card, True, first)) for card in material.cards]
    return sorted(found, key=lambda one: one.due)
