"""The state machine: a state and a learner's message, to the next state and a turn."""

from collections.abc import Sequence
from typing import cast

from coursemake.lessons.grading.grade import grade
from coursemake.tutor import agenda, asides, closing, explaining, listening, marking, posing, steps
from coursemake.tutor.listening import Intent
from coursemake.tutor.response import Rating, Response
from coursemake.tutor.schedule import Due
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.turn import Turn
from coursemake.tutor.wording import cue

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
        sitting.tell("over")
        return _turn(sitting)
    if sitting.state.topic:
        sitting.material(sitting.state.topic)  # While it is being revised, the conversation waits.
    if _is_outdated(sitting):
        sitting.tell("changed")
        sitting.change(asked=None)
    else:
        _hear(sitting, message)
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


def _hear(sitting: Sitting, message: str) -> None:
    asked, code = sitting.asked, sitting.language
    intent = listening.intent(message, code)
    if asked.what == "item" and sitting.item.kind != "explain":
        verdict = grade(sitting.item, message)
        # `pass` may be the key, and `yes` an option.
        chosen = sitting.item.kind == "choice" and verdict.verdict == "incorrect"
        if verdict.verdict == "correct" or (chosen and len(message.split()) == 1):
            marking.mark(sitting, message, verdict)
            return
    if intent == "answer" and listening.only_agrees(message, sitting.material(asked.topic)):
        intent = "agree"
    picks = {"self_check": posing.SELF_CHECK, "rating": posing.RATINGS}.get(asked.what, ())
    if choice := listening.picked(message, code, picks):
        (_rate if asked.what == "rating" else explaining.self_checked)(sitting, choice)
    elif intent == "stop":
        closing.close(sitting, stopped=True)
    elif intent == "skip":
        sitting.tell("skipped")
        posing.leave(sitting)
    elif intent in ("repeat", "greet"):
        sitting.lead += [sitting.words("greet")] if intent == "greet" else []
    elif _is_bare_guess(sitting, message):
        sitting.moves("apply")
        sitting.tell("why")
        sitting.note(idle=1)
    elif intent == "agree" and not picks:
        _apply(sitting)
    elif intent == "question" and not listening.echoes(message, sitting.state.recent[-1:]):
        asides.answer(sitting, message)
    else:
        _HEARD[asked.what](sitting, message, intent)


def _is_bare_guess(sitting: Sitting, message: str) -> bool:
    """A first `yes` or `no` to the lesson's opening question."""
    asked, plain = sitting.asked, listening.tidied(message)
    bare = any(cue(sitting.language, name).fullmatch(plain) for name in ("yes", "no"))
    return bare and asked.what == "open" and asked.purpose == "opener" and not asked.idle


def _apply(sitting: Sitting) -> None:
    """Agreement is met with something to do, and the agenda stays where it is."""
    asked = sitting.asked
    sitting.moves("apply")
    sitting.tell("apply")
    if asked.what == "open" and asked.purpose in ("opener", "own_words"):
        material = sitting.material(asked.topic)
        if found := steps.within_reach(sitting, material, asked.claims):
            posing.ask_item(sitting, material, found)
    elif asked.what == "item":
        sitting.note(idle=asked.idle + (sitting.item.kind != "explain"))
        sitting.lead += [sitting.words("ways_out")] if asked.idle and not asked.probe else []


def _item(sitting: Sitting, message: str, intent: Intent) -> None:
    asked, item = sitting.asked, sitting.item
    if intent in ("beg", "stuck"):
        _help(sitting, intent)
    elif item.kind == "explain":
        explaining.explain(sitting, message)
    elif listening.echoes(message, sitting.state.recent[-1:]) and not _names_option(
        sitting, message
    ):
        sitting.moves("reword")
        sitting.tell("echo_question")
    elif not _names_option(sitting, message) and explaining.offers_analogy(sitting, message):
        sitting.body.append(sitting.words("back"))
    elif (verdict := grade(item, message)).verdict == "incorrect":
        marking.mark(sitting, message, verdict)
    elif message.rstrip().endswith(("?", "？")) and len(message.split()) > 3:
        asides.answer(sitting, message)
    else:
        sitting.verdict = verdict.verdict
        sitting.lead += [verdict.reason, sitting.words("not_counted")]
        sitting.lead += [sitting.words("ways_out")] if asked.idle and not asked.probe else []
        sitting.note(idle=asked.idle + 1)


def _names_option(sitting: Sitting, message: str) -> bool:
    return (
        sitting.item.kind in ("choice", "order")
        and grade(sitting.item, message).verdict != "invalid"
    )


def _help(sitting: Sitting, intent: Intent) -> None:
    asked = sitting.asked
    if not asked.probe:
        marking.hint(sitting)
        if sitting.state.asked and intent == "stuck":
            sitting.occasion = marking.occasion(sitting, wrong=False)
    elif intent == "stuck":
        marking.record(sitting, verdict="incorrect")
        sitting.tell("probe_unknown")
        posing.leave(sitting)
    elif sitting.state.workflow == "learn":
        sitting.note(probe=False)
        marking.hint(sitting)
    else:
        sitting.tell("probe_no_hint")


def _open(sitting: Sitting, message: str, intent: Intent) -> None:
    if intent in ("beg", "stuck"):
        explaining.help_open(sitting)
    else:
        explaining.answer_open(sitting, message)


def _unpicked(sitting: Sitting, message: str, intent: Intent) -> None:
    """Ask once more for one of the replies, and then go on without one."""
    if sitting.asked.idle and intent != "agree":
        sitting.tell("leave")
        posing.leave(sitting)
    else:
        sitting.note(idle=1)


def _card(sitting: Sitting, message: str, intent: Intent) -> None:
    card = sitting.material(sitting.asked.topic).cards[sitting.asked.entry]
    sitting.moves("self_check")
    sitting.lead += [sitting.words("recall"), card.back]
    sitting.note(what="rating", said=message if intent == "answer" else "")


def _rate(sitting: Sitting, choice: str) -> None:
    asked, material = sitting.asked, sitting.material(sitting.asked.topic)
    response = Response(
        at=sitting.now, topic=asked.topic, kind="card", entry=asked.entry, text=asked.said,
        concept=material.concept(material.cards[asked.entry].claims), rating=cast("Rating", choice),
    )  # fmt: skip
    sitting.responses.append(response)
    posing.leave(sitting)


_HEARD = {"item": _item, "open": _open, "self_check": _unpicked, "rating": _unpicked, "card": _card}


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
        question=posing.question(sitting) if asked else None,
        finding=sitting.finding,
        done=asked is None,
    )
    sitting.change(recent=(*state.recent[-2:], turn.say))
    return turn
