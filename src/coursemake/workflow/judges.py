"""Which judge a course has, and the adapter that runs it."""

from pathlib import Path

from coursemake.adapters import nli
from coursemake.adapters.verdicts import RecordedJudge
from coursemake.core.files import digest
from coursemake.core.judge import Judge
from coursemake.core.typed import load
from coursemake.workflow.purse import Purse
from coursemake.workflow.settings import JudgeRole, Settings, is_course, typed_text


def judge_name(settings: Settings) -> str:
    """The judge that a course's builds use, or nothing."""
    if given := settings.models.judge:
        return "" if given.model == "none" else given.model
    return "nli" if settings.models.author or settings.references else ""


def judge_key(root: Path, settings: Settings) -> str:
    """What stands for a course's judge among a lesson's inputs, or nothing."""
    name = judge_name(settings)
    return name and digest(name, nli.DEFAULT, nli.THRESHOLD, str(settings.models.judge))


def choose_judge(root: Path, name: str = "", purse: Purse | None = None) -> Judge:
    """The judge that is named, or else the course's, or else `nli`. Its verdicts are recorded."""
    settings = load(Settings, typed_text(root / "course.yaml", "course.yaml"), "course.yaml").value
    name = name or judge_name(settings) or "nli"
    given = settings.models.judge
    role = given if given and given.model == name else JudgeRole(model=name)
    judge = nli.Nli(name[4:] or nli.DEFAULT, role.threshold or nli.THRESHOLD, root)
    return RecordedJudge(judge, root / "replies") if is_course(root) else judge
