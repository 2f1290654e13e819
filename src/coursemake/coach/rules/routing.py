"""The capture mode with no model: where a thought belongs. The capture file takes any."""

import re
from collections.abc import Iterator, Mapping
from math import inf
from typing import TypeVar

from coursemake.coach.frame import Entry
from coursemake.coach.modes import TOOLS
from coursemake.coach.proposals import Draft
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import quoted, said
from coursemake.coach.rules.words import among, covers, cue, telling
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Action, Signal
from coursemake.core.text import words

_LABELLED = re.compile(r"(?P<label>[^:：]{1,12}?)\s*[:：]\s*(?P<rest>\S.*)")
_BOX = re.compile(r"(?:[-*] )?\[ ?\] (?P<rest>\S.*)|TODO (?P<bare>\S.*)")
_DATAPOINT = re.compile(
    r"(?P<slug>[\w-]+):? \+?(?P<value>-?\d{1,9}(?:\.\d{1,9})?)(?:(?:[:,]| [-–—#]) .+| [\"“].+)?"
)
_PAST = {
    "bought": "buy", "did": "do", "made": "make", "met": "meet", "paid": "pay", "rang": "ring",
    "sent": "send", "took": "take", "went": "go", "wrote": "write",
}  # fmt: skip
_KEPT = "It goes to your capture file"
Thing = TypeVar("Thing", Signal, Entry)


def route(situation: Situation) -> list[Draft]:
    """The places for the thought, the best first."""
    actions, why = _fitting(situation)
    usable = [one for one in actions if one.effector in situation.effectors]
    drafts = [Draft(one, why, "") for one in usable if one.effector not in situation.down]
    if usable:
        why = f"{_KEPT}, since {usable[0].effector} can't take it now."
    elif actions:
        why = said(why, f"{_KEPT}, since the gate of {actions[0].effector} is off")
    if actions and (line := next((o for o in situation.frame if o.about == actions[0].old), None)):
        why = said(why, f"You can {evidence.ticking(line)} yourself")
    kept = Draft(Action(effector="capture", text=situation.thought), why, "")
    return drafts + [kept] * ("capture" in situation.effectors)


def _fitting(situation: Situation) -> tuple[list[Action], str]:
    """The actions that a thought asks for and why, or else why it asks for none."""
    thought = situation.thought
    labelled, box = _LABELLED.fullmatch(thought), _BOX.fullmatch(thought)
    label, rest = labelled.groups() if labelled else ("", thought)
    if cue("goal").fullmatch(label):
        if known := next((one for one in situation.frame if words(one.text) == words(rest)), None):
            return [], f"It is a goal already, in {evidence.where(known)}."
        return [Action(effector="frame", text=rest)], "You marked it as a goal."
    if cue("done").fullmatch(label):
        return _completion(situation, rest)
    if datapoint := _datapoint(situation):
        return [datapoint], f"It names your Beeminder goal {quoted(datapoint.target)} and a number."
    if box or cue("task").fullmatch(label):
        return _task(
            situation, box["rest"] or box["bare"] if box else rest, "You marked it as a task."
        )
    if _is_to_do(thought):
        return _task(situation, thought, "It reads as a thing to do.")
    return [], f"{_KEPT}."


def _is_to_do(thought: str) -> bool:
    is_told = thought.endswith(("?", "？")) or cue("stating").match(thought)
    return bool(cue("doing").match(thought)) and len(words(thought)) > 1 and not is_told


def _task(situation: Situation, text: str, why: str) -> tuple[list[Action], str]:
    if task := evidence.open_task(situation, text):
        return [], f"It is an open task in {task.source.title()} already."
    tools = [one for one in situation.effectors if one in TOOLS]
    return [Action(effector=one, text=text) for one in tools], why


def _meant(titles: Mapping[Thing, str], told: str, enough: float = inf) -> Iterator[Thing]:
    """Those with just these words, or else with all of them as half their title, or `enough`."""
    own = _plain(told)
    fits = {one: title for one, text in titles.items() if covers(title := _plain(text), own)}
    is_enough = len(fits) > 1 or len(own) >= enough
    if exact := [one for one, title in fits.items() if covers(own, title)]:
        yield from exact
    elif is_enough or any(2 * len(among(title, own)) >= len(title) for title in fits.values()):
        yield from fits


def _plain(text: str) -> list[str]:
    return [_PAST.get(one, one) for one in telling(text)]


def _completion(situation: Situation, told: str) -> tuple[list[Action], str]:
    """A task comes first. A goal's line is wordier, so two of its words are enough."""
    tasks = list(_meant({one: one.name for one in evidence.signals(situation, "task")}, told))
    lines = {o: o.text for o in situation.frame if o.part == "goals" and not o.is_category}
    undated = {one: cue("tail").split(text)[0] for one, text in lines.items()}
    goals = list(_meant(undated, told, 2)) or list(_meant(lines, told, 2))
    fits = "You say that it is done, and one open {} fits: {}."
    if len(tasks) == 1:
        action = Action(effector=tasks[0].source, text=tasks[0].name, target=tasks[0].ref)
        too = f"You can {evidence.ticking(goals[0])} too" if len(goals) == 1 else ""
        return [action], said(fits.format("task", quoted(action.text)), too)
    if len(goals) == 1 and not tasks:
        return [goals[0].tick], fits.format("goal", quoted(goals[0].text))
    many = len(tasks) + len(goals)
    unclear = f"{many} open tasks or goals fit" if many else "No open task or goal clearly fits"
    return [], said(unclear, _KEPT)


def _datapoint(situation: Situation) -> Action | None:
    """`reading 5 books a year` is none: a comment is set off by a mark."""
    if found := _DATAPOINT.fullmatch(situation.thought):
        for goal in evidence.signals(situation, "deadline"):
            if goal.name.casefold() == found["slug"].casefold():
                return Action(
                    effector="beeminder", text=situation.thought, target=goal.name,
                    value=float(found["value"]),
                )  # fmt: skip
    return None
