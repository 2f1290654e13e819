"""What the coach proposes with no model."""

from typing import NamedTuple

from coursemake.coach.modes import spelt
from coursemake.coach.proposals import Draft, Proposal
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import listed, quoted, said, signals, where
from coursemake.coach.rules.goals import goals
from coursemake.coach.rules.off_screen import off_screen
from coursemake.coach.rules.routing import route
from coursemake.coach.rules.study import Option, Study, varied
from coursemake.coach.rules.words import gist
from coursemake.coach.situation import Situation
from coursemake.core.text import counted

_NO_GOALS = "Your frame has no open goal; list some in its goals.md."
MOST = 3
"""Proposals of one run in the study mode."""
_NAMED = 5
_STARTS = {"lesson": "a lesson", "review": "reviews", "focus": "a focus period"}


class Verdict(NamedTuple):
    """How things stand, in a line, and what to do, the best first."""

    status: str
    drafts: list[Draft]


def decide(situation: Situation) -> Verdict:
    """Propose from what is due and from the goals, or route the thought."""
    if situation.thought:
        return Verdict("", route(situation))
    status, drafts = (off_screen if situation.mode == "off_screen" else _study)(situation)
    if not situation.effectors:
        closed = f"No effector of the {spelt(situation.mode)} mode is on, so nothing is proposed"
        status = said(status, f"{closed}; `coach gate` shows the gates")
    return Verdict(status, drafts)


def explain(proposal: Proposal, situation: Situation) -> Verdict:
    """What can be said of a proposal with no model. It stays as it is."""
    others = [
        one.action.text.rstrip(".")
        for one in ([] if situation.thought else decide(situation).drafts)
        if one.about != proposal.about
    ]
    return Verdict(
        said(
            "No model is set up to converse, so here is what the rules went by",
            proposal.why,
            f"Other things to do: {'; '.join(others[:3])}" if others else "",
            "You can confirm it in your own words, or dismiss it with a reason",
        ),
        [],
    )


def _study(situation: Situation) -> tuple[str, list[Draft]]:
    study = Study(situation)
    options = study.options()
    ranked = varied(options)[: 1 if situation.mode == "focus" else None]
    shown = ranked[:MOST]
    met = (
        f"No lesson is left for {quoted(n.text)}; if it is met, tick it off in {where(n)}"
        for n in study.met[:1]
    )
    status = said(
        _standing(situation, shown), "" if shown or not situation.effectors else _idle(options),
        *met, evidence.habit_quoted(situation), _NO_GOALS * (not goals(situation.frame)),
        _guessed(situation, shown), _better(shown or options[:1]),
    )  # fmt: skip
    return status, [one.draft for one in ranked if one.draft]


def _standing(situation: Situation, shown: list[Option]) -> str:
    """The counts, and the names that no card has. With a source down, anything may be due."""
    now, every = situation.now, goals(situation.frame)
    today, steps = now.date(), [step for steps in every for step in steps]
    lines = {one.dated: one.due for one in steps if one.dated and one.due and one.due <= today}
    tasks = [
        one for one in signals(situation, "task")
        if one.concern or (one.due and one.due.astimezone(now.tzinfo).date() == today)
    ]  # fmt: skip
    near = [one for one in signals(situation, "deadline") if one.concern]
    counts = (
        (len(near), "Beeminder deadline", "near"),
        (sum(bool(one.concern) for one in tasks), "task", "overdue"),
        (sum(not one.concern for one in tasks), "task", "due today"),
        (int(sum(one.value or 0 for one in signals(situation, "reviews"))), "review", "due"),
        (sum(one < today for one in lines.values()), "goal", "overdue"),
        (sum(one == today for one in lines.values()), "goal", "due today"),
    )
    due = listed(_count(*one) for one in counts) or "Nothing is due today" * (not situation.down)
    abouts, texts = {o.draft.about for o in shown if o.draft}, {gist(o.text) for o in shown}
    offered = {one.dated for one in steps if one.entry.about in abouts}
    names = [one.name for one in (*near, *tasks) if one.about not in abouts]
    names += [one.text for one in lines if one not in offered]
    others = [quoted(one, 60) for one in dict.fromkeys(names) if gist(one) not in texts]
    more = f"{len(others) - _NAMED} more" * (len(others) > _NAMED)
    named = f"Due, with no card here: {listed([*others[:_NAMED], more])}" * bool(others)
    return said(due, named, _count(len({one.goal for one in steps}), "goal", "open"))


def _guessed(situation: Situation, shown: list[Option]) -> str:
    abouts = {one.draft.about for one in shown if one.draft}
    if line := next((o for o in situation.frame if o.is_guess and o.about in abouts), None):
        return f"That {quoted(line.text, 60)} is a goal is a guess; see `coach frame`"
    return ""


def _better(shown: list[Option]) -> str:
    if name := next((one.better for one in shown if one.better), ""):
        return f"To start {_STARTS[name]} from a card, run `coach gate {name} confirm`"
    return ""


def _count(number: int, noun: str, state: str) -> str:
    return f"{counted(number, noun)} {'is' if number == 1 else 'are'} {state}" if number else ""


def _idle(options: list[Option]) -> str:
    """Why there is no proposal."""
    if stuck := next((one for one in options if not one.rests), None):
        return f"Next is {quoted(stuck.text)}, but no effector that is on can start it"
    if options:
        return "All that there is to propose was taken up or dismissed lately"
    return "There is nothing to propose"
