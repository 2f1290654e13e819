"""The body of the rule that evolves a prompt, and the choice of its model."""

from collections.abc import Mapping
from typing import cast

from pydantic import ValidationError

from coursemake.adapters.replies import Recorded
from coursemake.core import faults, files
from coursemake.core.errors import GateError, InputError
from coursemake.core.governance import Budget
from coursemake.core.model import Model
from coursemake.core.prompts import Prompts
from coursemake.core.text import counted
from coursemake.core.trace import Trace
from coursemake.lab.prompts import report, review
from coursemake.lab.prompts.result import Design, Flaw, PromptEvolution
from coursemake.lab.prompts.search import Search
from coursemake.lab.prompts.situations import halves
from coursemake.lab.prompts.trials import Trials
from coursemake.tutor.catalogue import Catalogue
from coursemake.tutor.turn import Workflow
from coursemake.workflow import models, targets
from coursemake.workflow.course import Course
from coursemake.workflow.fingerprint import fingerprint
from coursemake.workflow.pieces import Withheld
from coursemake.workflow.purse import Purse, dollars, is_local
from coursemake.workflow.tutoring import THINKING

_LOCAL_TOKENS = 100
"""A reply is not hung up on here, and the local model may go on long after the sieve is full."""


def outputs(name: str) -> dict[str, str]:
    """The targets of one prompt."""
    stem = f"{targets.lab()}prompts/{name}"
    return {"report": f"{stem}.md", "evolved": f"{stem}.evolved.md", "data": f"{stem}.json"}


def design(given: Mapping[str, object]) -> Design:
    """The settings under `prompts` in the workflow's config."""
    try:
        return Design.model_validate(given)
    except ValidationError as error:
        raise InputError(faults.first(error, "prompts")) from None


def _choice(course: Course, named: str) -> models.Choice | None:
    """The model that `learn` would take."""
    if named.strip().lower() == "none":
        return None
    root = course.root
    choice = models.named(root, "tutor", named) if named else models.chosen(root, "tutor")
    return choice if named or choice.configured else None


def flaws(course: Course, name: str, rival: str = "") -> list[Flaw]:
    """The structural review. Raises InputError if the template, or its rival, can't be filled."""
    prompts, policy = Prompts(course.root), Catalogue(course.root).policy
    found = review.review(prompts, name, policy)
    try:
        review.review(prompts.trying(name, rival or prompts.text(name)), name, policy)
    except InputError as error:
        raise InputError(f"the rival, in the place of {error}") from None
    return found


def key(course: Course, name: str, given: Mapping[str, object]) -> str:
    """A digest of all that an evolution depends on, but for the lessons."""
    wanted, prompts = design(given), Prompts(course.root)
    choice = _choice(course, wanted.model)
    return files.digest(
        wanted.model_dump(exclude={"model"}), choice and choice._replace(source=""),
        [prompts.digest_of(one) for one in (name, "tutor-", "evolve-")],
        Catalogue(course.root).policy.model_dump(), course.tasks.policy.model_dump(),
        fingerprint("workflow.prompt_evolution"),
    )  # fmt: skip


def evolve(
    course: Course, name: str, given: Mapping[str, object], stored: str, written: str, evolved: str
) -> None:
    """Evolve one prompt. If the model fails nothing is written, and its replies so far are kept."""
    wanted, prompts = design(given), Prompts(course.root)
    choice, found = _choice(course, wanted.model), flaws(course, name, wanted.rival)
    tested = choice and _tested(course, prompts, name, wanted, choice)
    why = (
        f"The lessons give too few situations for {name}, so {choice} was not called."
        if choice
        else "No model was run. Name one with --model, or set up the tutor role."
    )
    noted = review.annotated(prompts.text(name), found)
    untested = PromptEvolution(prompt=name, tested=False, accepted=False, reason=why, evolved=noted)
    evolution = (tested or untested).replace(review=tuple(found))
    evolution.save(stored)
    files.write(written, report.report(evolution))
    files.write(evolved, evolution.evolved)


def _tested(
    course: Course, prompts: Prompts, name: str, wanted: Design, choice: models.Choice
) -> PromptEvolution | None:
    root, tell, local = course.root, course.tasks.tell, is_local(choice.model)
    seen, held = halves(Catalogue(root), cast("Workflow", name), wanted.seed)
    if not (seen and held):
        return None

    def announce(asking: str) -> None:
        tell(f"{asking}\nEvolving {name} takes at most {counted(most, 'call')}.")

    purse = Purse(course.settings.drafting, announce, course.tasks.stopping)
    model = models.adapter(choice._replace(effort="") if local else choice)

    def line(subject: str) -> tuple[Model, Trace]:
        trace = Withheld(root / "state/traces", subject)

        def starting() -> None:
            trace.begin()
            if purse.bill.calls and purse.bill.calls % 10 == 0:
                tell(f"Made {purse.bill.calls:,} of at most {counted(most, 'call')}.")

        return Recorded(purse.paying(model, starting), root / "replies"), trace

    tokens = _LOCAL_TOKENS if local else THINKING[choice.effort or "off"].reply_tokens
    budget = course.tasks.policy.budget.tightened(Budget(reply_tokens=tokens))
    trials = Trials(prompts, name, line, course.tasks.policy.replace(budget=budget))
    search = Search(trials, wanted, seen, held)
    most = search.most_calls()
    try:
        return search.run(str(choice))
    except GateError as error:
        tell(f"The evolution of {name} stopped: {purse.stopped or error}")
        raise
    finally:
        cost = f", for {dollars(purse.bill.cost)}" if purse.bill.cost else ""
        tell(f"{choice} answered {counted(purse.bill.calls, 'new call')}{cost}.")
