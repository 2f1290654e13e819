"""The state machine: a state and a learner's message, to the next state and a turn."""

from collections.abc import Sequence

from coursemake.tutor import (
    agenda,
    closing,
    listening,
    posing,
    replies,
    steps,
)
from coursemake.tutor.schedule import Due
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.turn import Turn

_AGENDAS = {
    "learn": agenda.learn, "diagnose": agenda.diagnose, "quiz": agenda.quiz,
    "bridge": agenda.bridge,
}  # fmt: skip


def begin(sitting: Sitting, schedule: Sequence[Due] = ()) -> Turn:
    """The opening turn. A review takes what is due from the schedule."""
    state = sitting.state
    if state.workflow == "review":
        planned = agenda.review(sitting, [one for one in schedule if one.due <= sitting.now])
    else:
        planned = _AGENDAS[state.workflow](sitting, sitting.material(state.topic))
    sitting.change(agenda=tuple(planned))
    if planned:
        _go_on(sitting)
    else:
        closing.nothing_due(sitting, schedule)
    return _turn(sitting)


def respond(sitting: Sitting, message: str) -> Turn:
    """The turn that answers a message."""
    if sitting.state.asked is None:
        distressed = listening.intent(message, sitting.language) == "distress"
        sitting.moves("care" if distressed else "close")
        sitting.tell("care" if distressed else "over")
        return _turn(sitting)
    if sitting.state.topic:
        sitting.material(sitting.state.topic)  # While it is being revised, the conversation waits.
    if _is_outdated(sitting):
        sitting.tell("changed")
        sitting.change(asked=None)
    else:
        replies.hear(sitting, message)
    if sitting.state.phase != "close":
        _go_on(sitting)
    return _turn(sitting)


def _go_on(sitting: Sitting) -> None:
    steps.advance(sitting)
    if sitting.state.asked is None:
        closing.close(sitting)


def _is_outdated(sitting: Sitting) -> bool:
    asked = sitting.asked
    material = sitting.catalogue.ready(asked.topic)
    if material is None or asked.what in ("card", "rating"):
        return material is None or asked.entry not in material.cards
    versions = material.versions(asked.entry)[asked.variant :] if asked.entry else None
    return versions is not None and (not versions or posing.digest(versions[0]) != asked.digest)


def _turn(sitting: Sitting) -> Turn:
    state, asked = sitting.state, sitting.state.asked
    standing = (
        sitting.standing(state.topic)
        if state.topic and sitting.catalogue.ready(state.topic)
        else None
    )
    is_item = asked is not None and asked.what == "item"
    turn = Turn(
        number=sitting.number,
        move=sitting.move or ("retry" if asked else "close"),
        phase=state.phase,
        topic=asked.topic if asked else state.topic or None,
        item=asked.entry if asked and is_item else None,
        variant=asked.variant if asked and is_item else 0,
        verdict=sitting.verdict,
        mastered=bool(standing and standing.mastered),
        mastery=round(standing.chance, 3) if standing else 0,
        lead="\n\n".join(filter(None, (*sitting.lead, sitting.extra))),
        body="\n\n".join(sitting.body),
        question=posing.question(sitting) if asked and sitting.move != "care" else None,
        finding=sitting.finding,
        done=asked is None,
    )
    sitting.change(recent=(*state.recent[-2:], turn.say))
    return turn
