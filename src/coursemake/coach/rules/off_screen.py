"""The off-screen mode: one thing of the person's own, in turn, for a measured reason."""

from datetime import UTC, datetime
from typing import NamedTuple

from coursemake.coach.modes import TOOLS
from coursemake.coach.proposals import Draft
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import quoted, said, where
from coursemake.coach.rules.goals import goals
from coursemake.coach.rules.words import among, cue, is_away, telling
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Action

_NIGHT = "late night at the screen"
_HINT = "List things of your own in your frame, in off-screen.md."
_NEVER = datetime.min.replace(tzinfo=UTC)


class _Thing(NamedTuple):
    text: str
    source: str
    about: str


def off_screen(situation: Situation) -> tuple[str, list[Draft]]:
    """The status, and the drafts."""
    watched = [one for one in situation.signals if one.kind in ("switching", "activity", "log")]
    signs = [one.text for one in watched if one.concern][:3]
    measured = [one.text for one in watched if one.ref.startswith(("stretch/", "away/"))]
    pattern = situation.pattern.text if situation.pattern else ""
    reason = said(*signs or measured, pattern, evidence.habit_quoted(situation))
    is_night = any(one.concern == _NIGHT for one in watched)
    own = _things(situation)
    tasks = {one: evidence.open_task(situation, one.text, one.about) for one in own}
    free = [
        one for one in own
        if one.about not in situation.resting
        and (not tasks[one] or _is_worth_a_line(situation, one))
        and not (is_night and cue("outdoors").search(one.text))
    ]  # fmt: skip
    drafts = [
        Draft(Action(effector=effector, text=one.text), said(reason, one.source), one.about)
        for one in _in_turn(situation, free)
        if (effector := evidence.filer(situation, tools=not tasks[one]))
    ]
    waiting = next((task for task in tasks.values() if task), None)
    if not drafts and not waiting and (signs or not own):
        drafts = _break(situation, reason, is_night=is_night)
    calm = "Nothing that is measured calls for a break." if watched else "No screen time is known."
    stands = ""
    if waiting and not drafts:
        stands = f"{quoted(waiting.name)} is on your list in {waiting.source.title()} already"
    elif not drafts and evidence.filer(situation):
        stands = "All that fits now was filed or dismissed lately"
    due = ["It is time for a break"] if drafts else signs[:1]
    return said(*due if signs else (calm, *measured), stands, _HINT * (not own)), drafts


def _things(situation: Situation) -> list[_Thing]:
    """The list that is kept for this, or else whatever is plainly away from the screen."""
    notes = [one for one in situation.frame if one.part == "off_screen"]
    parents = {(one.note, one.under) for one in notes}
    if notes:
        return [
            _Thing(one.text, f"It is on your list in {where(one)}", one.about)
            for one in notes
            if (one.note, one.text) not in parents
        ]
    steps = [steps[0].entry for steps in goals(situation.frame)]
    values = [one for one in situation.frame if one.part == "values"]
    found = [
        _Thing(n.text, f"It is among your {n.part}, in {where(n)}", n.about) for n in steps + values
    ]
    filed = {f"{one.effector}:{one.ref}" for one in situation.proposals}
    tasks = (one for one in evidence.signals(situation, "task") if one.about not in filed)
    found += [_Thing(one.name, one.text, one.about) for one in tasks]
    return [one for one in found if is_away(one.text)]


def _is_worth_a_line(situation: Situation, thing: _Thing) -> bool:
    """A task of the person's own making may go to the inbox, once."""
    is_task = thing.about.partition(":")[0] in TOOLS
    return is_task and not evidence.filings(situation, thing.about)


def _in_turn(situation: Situation, things: list[_Thing]) -> list[_Thing]:
    """What the habit note names comes first, and then what had its turn longest ago."""
    note = evidence.habit(situation)
    kin = (one for one in situation.frame if note and note.text in (one.text, one.under))
    cure = telling(" ".join(one.text for one in kin if one.part == "habits"))
    last = {one.about: one.at for one in situation.proposals if one.state != "open"}

    def turn(thing: _Thing) -> tuple[datetime, int]:
        return last.get(thing.about, _NEVER), -len(among(telling(thing.text), cure))

    return sorted(things, key=turn)


def _break(situation: Situation, reason: str, *, is_night: bool) -> list[Draft]:
    text = "Leave the screen for tonight" if is_night else "Take ten minutes away from the screen"
    about = f"break:{situation.now.date()}/{'night' if is_night else 'day'}"
    effector = evidence.filer(situation)
    if not effector or about in situation.resting or evidence.open_task(situation, text, about):
        return []
    why = reason or "Your notes list nothing to do away from the screen."
    return [Draft(Action(effector=effector, text=text), why, about)]
