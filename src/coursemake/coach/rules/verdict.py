"""What the coach proposes with no model."""

from datetime import date
from typing import NamedTuple

from coursemake.coach.modes import spelt
from coursemake.coach.proposals import Draft, Proposal
from coursemake.coach.rules import evidence
from coursemake.coach.rules.evidence import listed, quoted, said, signals, where
from coursemake.coach.rules.goals import goals
from coursemake.coach.rules.off_screen import off_screen
from coursemake.coach.rules.routing import route
from coursemake.coach.rules.study import Option, Study, varied
from coursemake.coach.situation import Situation
from coursemake.core.text import counted

_NO_GOALS = "Your frame has no open goal; list some in its goals.md."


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
    drafts = varied(options)
    met = (
        f"No lesson is left for {quoted(n.text)}; if it is met, tick it off in {where(n)}"
        for n in study.met[:1]
    )
    status = said(
        _standing(situation), "" if drafts or not situation.effectors else _idle(options), *met,
        evidence.habit_quoted(situation), _NO_GOALS * (not goals(situation.frame)),
    )  # fmt: skip
    return status, drafts[:1] if situation.mode == "focus" else drafts


def _standing(situation: Situation) -> str:
    """The counts. With a source down, it is not known that nothing is due."""
    now, tasks = situation.now, signals(situation, "task")
    dates = [min((s.due for s in one if s.due), default=date.max) for one in goals(situation.frame)]
    days = [one.due.astimezone(now.tzinfo).date() for one in tasks if one.due and not one.concern]
    near = [one for one in signals(situation, "deadline") if one.concern]
    counts = (
        (len(near), "Beeminder deadline", "near"),
        (sum(bool(one.concern) for one in tasks), "task", "overdue"),
        (days.count(now.date()), "task", "due today"),
        (int(sum(one.value or 0 for one in signals(situation, "reviews"))), "review", "due"),
        (sum(one < now.date() for one in dates), "goal", "overdue"),
        (dates.count(now.date()), "goal", "due today"),
    )
    due = listed(_count(*one) for one in counts) or "Nothing is due today" * (not situation.down)
    return said(due, _count(len(dates), "goal", "open"))


def _count(number: int, noun: str, state: str) -> str:
    return f"{counted(number, noun)} {'is' if number == 1 else 'are'} {state}" if number else ""


def _idle(options: list[Option]) -> str:
    """Why there is no proposal."""
    if stuck := next((one for one in options if not one.rests), None):
        return f"Next is {quoted(stuck.text)}, but no effector that is on can start it"
    if options:
        return "All that there is to propose was taken up or dismissed lately"
    return "There is nothing to propose"
