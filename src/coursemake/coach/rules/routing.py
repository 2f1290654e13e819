"""The capture mode with no model: where a thought belongs. The capture file takes any."""

import re
from collections.abc import Iterator

from coursemake.coach.proposals import Draft
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import TOOLS, quoted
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


def route(situation: Situation) -> list[Draft]:
    """The places for the thought, the best first."""
    actions, why = _fitting(situation)
    usable = [one for one in actions if one.effector in situation.effectors]
    drafts = [Draft(one, why, "") for one in usable if one.effector not in situation.down]
    if usable:
        why = f"It is kept as you wrote it, since {usable[0].effector} can't take it now."
    elif actions:
        gates = " or ".join(one.effector for one in actions)
        why = f"{why} It is kept as you wrote it, since no gate of {gates} is open."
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
        return _completion(list(_meant(situation, rest)))
    if datapoint := _datapoint(situation):
        return [datapoint], f"It names your Beeminder goal {quoted(datapoint.target)} and a number."
    if box or cue("task").fullmatch(label):
        return _task(
            situation, box["rest"] or box["bare"] if box else rest, "You marked it as a task."
        )
    if _is_to_do(thought):
        return _task(situation, thought, "It reads as a thing to do.")
    return [], "It is kept as you wrote it."


def _is_to_do(thought: str) -> bool:
    is_told = thought.endswith(("?", "？")) or cue("stating").match(thought)
    return bool(cue("doing").match(thought)) and len(words(thought)) > 1 and not is_told


def _task(situation: Situation, text: str, why: str) -> tuple[list[Action], str]:
    if task := evidence.open_task(situation, text):
        return [], f"It is an open task in {task.source.title()} already."
    tools = [one for one in situation.effectors if one in TOOLS]
    return [Action(effector=one, text=text) for one in tools], why


def _meant(situation: Situation, told: str) -> Iterator[Signal]:
    """The tasks with just these words, or else with all of them as half their title or more."""
    own = [_PAST.get(one, one) for one in telling(told)]
    titles = [
        (one, [_PAST.get(word, word) for word in telling(one.name)])
        for one in evidence.signals(situation, "task")
    ]
    fits = [(one, title) for one, title in titles if covers(title, own)]
    if exact := [one for one, title in fits if covers(own, title)]:
        yield from exact
    elif fits[1:] or any(2 * len(among(title, own)) >= len(title) for _, title in fits):
        yield from (one for one, _ in fits)


def _completion(tasks: list[Signal]) -> tuple[list[Action], str]:
    if len(tasks) != 1:
        told = f"{len(tasks)} open tasks fit it" if tasks else "No open task clearly fits it"
        return [], f"{told}, so it is kept as you wrote it."
    (task,) = tasks
    action = Action(effector=task.source, text=task.name, target=task.ref)
    return [action], f"You say that it is done, and one open task fits: {quoted(task.name)}."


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
