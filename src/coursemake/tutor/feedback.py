"""What a learner thinks of the teaching: up, down or confused."""

from datetime import timedelta
from typing import get_args

from coursemake.core.errors import InputError
from coursemake.core.faults import suggest
from coursemake.tutor.catalogue import UnavailableError
from coursemake.tutor.record import Feedback, Learner, Signal, UnknownError
from coursemake.tutor.service import Tutor, checked

LONGEST_NOTE = 2000
MOST_A_DAY = 200
_SIGNALS: dict[str, Signal] = {one: one for one in get_args(Signal)}


def give(
    tutor: Tutor, learner: Learner, signal: str, *, topic: str = "", item: str = "", note: str = ""
) -> Feedback:
    """Keep feedback. With no topic, it is on the topic and item of the latest conversation."""
    if signal not in _SIGNALS:
        hint = suggest(signal, _SIGNALS)
        raise InputError(f"feedback is up, down or confused, not {signal[:100]!r}.{hint}")
    note, item = checked(note, LONGEST_NOTE).strip(), checked(item)
    last_topic, last_item = _latest(tutor, learner)
    if topic:
        topic = named_topic(tutor, learner, topic)
    else:
        topic, item = last_topic, item or last_item
    if item and (topic, item) != (last_topic, last_item):
        material = tutor.catalogue.ready(topic)
        if not material or item not in material.items | material.cards:
            raise UnknownError("the lesson has no such question or card")
    one = Feedback(tutor.clock(), _SIGNALS[signal], topic, item, note)
    with tutor.record.database.writing():
        since = one.at - timedelta(days=1)
        if sum(old.at > since for old in tutor.record.feedback(learner)) >= MOST_A_DAY:
            raise InputError(f"feedback may be given {MOST_A_DAY} times a day at most")
        tutor.record.add_feedback(learner, one)
    return one


def named_topic(tutor: Tutor, learner: Learner, name: str) -> str:
    """The id of a topic of the course, or of one that is left only in the learner's record."""
    name = checked(name)
    try:
        return tutor.catalogue.entry(name).id
    except (UnknownError, UnavailableError):
        if tutor.record.responses(learner, name):
            return name
        raise


def _latest(tutor: Tutor, learner: Learner) -> tuple[str, str]:
    for conversation in tutor.transcripts.of(learner, 1):
        turn = tutor.last(conversation)
        return turn.topic or conversation.state.topic, turn.item or ""
    return "", ""
