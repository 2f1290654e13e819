"""`setup`: choose a model."""

import sys
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from coursemake.adapters.providers import PROVIDERS, Provider, keyed, offer, provider_of
from coursemake.cli.context import Json, answer, from_here, options, tell
from coursemake.core.errors import InputError

if TYPE_CHECKING:
    from coursemake.workflow.models import Choice
    from coursemake.workflow.settings import Models, Role

_OWN = "default"
"""The effort that the model has when it is told none."""


def setup(
    role: Annotated[str, typer.Option(help="The role to set. Without it, the default.")] = "",
    provider: Annotated[str, typer.Option(help="One that `model list` shows.")] = "",
    model: Annotated[str, typer.Option(help="The provider's model, or a full name.")] = "",
    effort: Annotated[str, typer.Option(help="low, medium, high or default.")] = "",
    personal: Annotated[
        bool, typer.Option("--personal", help="Set it for you, not for this course.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Ask nothing.")] = False,
    json: Json = False,
) -> None:
    """Choose the provider, the model and its thinking effort."""
    from coursemake.workflow import judges, models
    from coursemake.workflow.rewrite import set_role
    from coursemake.workflow.settings import Effort, Personal, Settings, is_course, is_nli

    role = _one_of("--role", role, ("default", *models.ROLES))
    source = PROVIDERS.get(_one_of("--provider", provider, tuple(PROVIDERS)))
    efforts = (_OWN, *get_args(Effort))
    effort = _one_of("--effort", effort, efforts)
    name = _full_name(source, model, role) if model else ""
    if not yes and not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise InputError(
            "setup asks its questions in a terminal. Without one, give the answers: "
            "`coursemake setup --yes --provider NAME`"
        )
    if not options.root.is_dir():
        raise InputError(f"{options.root}: there is no such folder")
    personal = personal or not is_course(options.root)
    if personal and role == "judge":
        raise InputError(
            "only a course's own course.yaml chooses its judge, so that it builds alike for "
            "everyone. Run this in a course, without --personal."
        )
    path = models.personal_settings() if personal else options.root / "course.yaml"
    # Where the coder has a model of its own, a new default would change nothing.
    role = role or ("coder" if models.given(path).coder else "default")
    now = models.chosen(path.parent if personal else options.root, role)
    if role == "judge":
        now = judges.cast(options.root)[role]
        now = now if now.model != "none" else models.Choice("nli")
    if not name and yes:
        name = source.models[0] if source and source is not provider_of(now.model) else now.model
    if not (name or source) and role == "judge":
        name = _asked_judge(now)
    name = name or _asked_model(source, now)
    kept = now if name == now.model else models.Choice(name)
    if provider_of(name) is PROVIDERS["local"] or is_nli(name) or name == "none":
        if effort not in ("", _OWN):
            raise InputError("--effort: a local model has no setting for it")
    elif not effort and not yes:
        effort = _pick("Thinking effort", [(one, one) for one in efforts], kept.effort or _OWN)
    new = kept._replace(effort="" if effort == _OWN else effort or kept.effort)
    fields = {"model": name, "effort": new.effort or None, "tools": new.tools, "window": new.window}
    entry = _entry(role, fields, models.given(path))
    set_role(path, Personal if personal else Settings, role, entry)
    if lack := models.lack(name, options.root):
        tell(f"warning: {name} is not ready: {lack}.{'' if is_nli(name) else offer()}")
    if effect := _effect(role, name, personal):
        tell(effect)
    answer(
        {"role": role, "file": str(path), "ready": not lack, "lack": lack} | fields,
        f"The {role} model is {new}. It is saved in {from_here(path)}.",
    )


def _entry(role: str, fields: Mapping[str, object], before: "Models") -> "Role":
    from coursemake.workflow.settings import JudgeRole, Role

    if role != "judge":
        return Role.model_validate(fields)
    kept = (
        before.judge.threshold if before.judge and before.judge.model == fields["model"] else None
    )
    return JudgeRole.model_validate({**fields, "threshold": kept})


def _effect(role: str, name: str, personal: bool) -> str:
    """What the choice does, or fails to do, that may not be expected."""
    from coursemake.workflow.judges import cast
    from coursemake.workflow.models import lack

    choices = cast(options.root)
    if role == "author" and personal:
        return "A build drafts only if the course's own course.yaml names an author."
    if role == "author":
        judge = choices["judge"].model
        told = f"Each build now drafts with {name}, within the limits under `drafting`."
        unready = lack(judge, options.root)
        return f"{told} The judge is {judge}{unready and f', which is not ready: {unready}'}."
    if role not in ("judge", "tutor") and (coder := choices["coder"]).model != name:
        return f"warning: the coder here is still {coder}, which {coder.source} names"
    return ""


def _one_of(flag: str, given: str, known: Sequence[str]) -> str:
    if given and given.lower() not in known:
        raise InputError(f"{flag}: give one of {', '.join(known)}")
    return given.lower()


def _full_name(source: Provider | None, model: str, role: str = "") -> str:
    from coursemake.workflow.judges import checked_judge
    from coursemake.workflow.models import checked

    model = model.strip()
    if source and (source is not provider_of(model) or (source.keys and "/" not in model)):
        model = f"{source.name}/{model}"
    return checked_judge(model, "--model") if role == "judge" else checked(model)


def _asked_judge(now: "Choice") -> str:
    """A judge's name, or nothing for a chat model that is yet to be chosen."""
    from coursemake.workflow.settings import is_nli

    own = now.model if is_nli(now.model) else "nli"
    rows = [(one, f"{one}: a classifier on this machine") for one in dict.fromkeys((own, "nli"))]
    rows += [("", "a chat model…"), ("none", "none")]
    return _pick("Judge", rows, own if is_nli(now.model) else "")


def _asked_model(source: Provider | None, now: "Choice") -> str:
    from coursemake.adapters.local.store import pulled
    from coursemake.workflow.models import readiness

    current = provider_of(now.model)
    if not source:
        rows = [(p.name, f"{p.name:12}{readiness(p.models[0])}") for p in PROVIDERS.values()]
        source = PROVIDERS[_pick("Provider", rows, current.name if current else "local")]
    if source.keys and source.lack and keyed():
        rows = [(source.name, f"Keep {source.name}, and set the key later")]
        rows += [(other.name, f"Use {other.name}: {other.key} is set") for other in keyed()]
        source = PROVIDERS[_pick(source.lack, rows, source.name)]
    names = [*([now.model] if source is current else []), *source.models]
    names += [one.name for one in pulled()] if source is PROVIDERS["local"] else []
    rows = [*((one, one) for one in dict.fromkeys(names)), ("", "another…")]
    name = _pick("Model", rows, names[0])
    while not name:
        try:
            name = _full_name(source, typer.prompt("Its name", err=True))
        except InputError as error:
            tell(str(error).removeprefix("--model: "))
    return name


def _pick(question: str, rows: list[tuple[str, str]], default: str) -> str:
    from prompt_toolkit.application import create_app_session
    from prompt_toolkit.output import create_output
    from prompt_toolkit.shortcuts import choice

    with create_app_session(output=create_output(sys.stderr)):
        return choice(f"{question} (↑ ↓, Enter)", options=rows, default=default)
