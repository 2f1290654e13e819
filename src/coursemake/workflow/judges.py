"""Which judge a course has, and the adapter that runs it."""

from pathlib import Path

from coursemake.adapters import nli
from coursemake.adapters.verdicts import RecordedJudge
from coursemake.core.errors import InputError
from coursemake.core.files import digest
from coursemake.core.governance import POLICY, governance
from coursemake.core.judge import Judge
from coursemake.core.prompts import Prompts
from coursemake.workflow import models
from coursemake.workflow.purse import Purse
from coursemake.workflow.settings import (
    JudgeRole,
    Settings,
    course_settings,
    is_course,
    is_nli,
    judge_model,
    typed_text,
)


def judge_name(settings: Settings) -> str:
    """The judge that a course's builds use, or nothing."""
    if given := settings.models.judge:
        return "" if given.model == "none" else given.model
    return "nli" if settings.models.author or settings.references else ""


def judge_key(root: Path, settings: Settings) -> str:
    """What stands for a course's judge among a lesson's inputs, or nothing."""
    if not (name := judge_name(settings)):
        return ""
    role = _role(settings, name)
    if is_nli(name):
        judge = nli.named(name, root, role.threshold)
        return digest(judge.name, judge.threshold)
    return digest(name, _basis(Prompts(root).render("judge"), role))


def choose_judge(root: Path, name: str = "", purse: Purse | None = None) -> Judge:
    """The judge that is named, or else the course's, or else `nli`.

    In a course its verdicts are recorded. Elsewhere nothing is written.
    """
    settings = course_settings(root)
    role = _role(settings, checked_judge(name) if name else judge_name(settings) or "nli")
    if role.model == "none":
        raise InputError("`none` judges nothing; give nli, nli/NAME or a chat model's name")
    judge: Judge
    if is_nli(role.model):
        judge, basis, batch = nli.named(role.model, root, role.threshold), "", 16
    else:
        prompt = Prompts(root).render("judge")
        judge, basis, batch = _chat(root, role, prompt, purse), _basis(prompt, role), 1
    if not is_course(root):
        return judge
    return RecordedJudge(judge, root / "replies", basis=basis, batch=batch)


def checked_judge(name: str, flag: str = "--judge") -> str:
    """A judge's name as it was given on the command line."""
    try:
        return judge_model(name.strip())
    except ValueError as error:
        raise InputError(f"{flag}: {error}") from None


def cast(root: Path) -> dict[str, models.Choice]:
    """The model of each role in a build. Only a course's own file gives it an author or a judge."""
    settings = course_settings(root)
    choices = {role: models.chosen(root, role) for role in models.ROLES}
    if not settings.models.author:
        choices["author"] = models.Choice("none")
    if not choices["tutor"].configured:
        choices["tutor"] = models.Choice("none")
    choices["judge"] = _choice(_role(settings, judge_name(settings) or "none"))._replace(
        source="course.yaml" if settings.models.judge else ""
    )
    return choices


def _role(settings: Settings, name: str) -> JudgeRole:
    """A judge, with the keys that the course gives to one of that name."""
    given = settings.models.judge
    return given if given and given.model == name else JudgeRole(model=name)


def _choice(role: JudgeRole) -> models.Choice:
    return models.Choice(role.model, role.effort or "", role.tools, role.window)


def _basis(prompt: str, role: JudgeRole) -> str:
    return digest(prompt, role.effort, role.window)


def _chat(root: Path, role: JudgeRole, prompt: str, purse: Purse | None) -> Judge:
    from coursemake.lessons.entailment.chat import ChatJudge

    model = models.adapter(_choice(role))
    judge = ChatJudge(
        purse.paying(model) if purse else model,
        prompt,
        governance(typed_text(root / POLICY, POLICY)),
        traces=root / "state/traces" if is_course(root) else None,
        clock=purse.clock if purse else None,
    )
    return purse.guarding(judge) if purse else judge
