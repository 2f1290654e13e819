"""`policy`: see the teaching policy in force, and change it in steps that can be undone."""

import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, options, tell
from coursemake.core.errors import InputError
from coursemake.core.text import encodable

if TYPE_CHECKING:
    from coursemake.workflow.policy_history import Measured, Step

app = typer.Typer(no_args_is_help=True, help="Show the teaching policy, or change it.")
BUILD = "The tutor follows it at once. The plans do after `coursemake build`."
_MOST_STEPS = 20


@app.command()
def show(json: Json = False) -> None:
    """Show the policy in force, where it comes from, and its history."""
    from coursemake.lab.scoring import CAVEAT
    from coursemake.workflow import policies, policy_history
    from coursemake.workflow.course import POLICY

    root = _root()
    settings = policies.in_force(root).model_dump(exclude={"format"})
    content = policies.content(root)
    history = policy_history.read(root, content)
    standing = [place + 1 for place in history.standing()]
    steps = dict(enumerate(history.steps, 1))
    number = standing[-1] if standing else None
    if content is None:
        origin, told, number = "default", f"The default policy, since there is no {POLICY}", None
    elif number is None:
        origin, told = "file", f"{POLICY}, with no recorded change in force"
    elif steps[number].after != policy_history.version(content):
        origin, told = "edited", f"{POLICY}, edited by hand since change {number}"
    else:
        origin, told = steps[number].action, f"{POLICY}, from change {number}"
    undone = {at for at, step in steps.items() if step.action != "rollback"} - {*standing}
    lines = [f"{told}:", *(f"  {key}: {value:g}" for key, value in settings.items())]
    lines += ["", "History:"] * bool(steps)
    lines += [f"  … {len(steps) - _MOST_STEPS} earlier, in --json"] * (len(steps) > _MOST_STEPS)
    for at, step in list(steps.items())[-_MOST_STEPS:]:
        mark = " (rolled back)" * (at in undone)
        lines.append(f"{at:>3}  {step.at.astimezone():%Y-%m-%d %H:%M}{mark}  {_story(step)}")
        lines += [f"     {line}" for line in _listed(step.changes)]
    lines += ["", CAVEAT] * any(step.measured for step in steps.values())
    listed = [
        {"number": at, "rolled_back": at in undone} | step.model_dump(mode="json")
        for at, step in steps.items()
    ]
    path = None if content is None else str(root / POLICY)
    data = {"policy": settings, "file": path, "origin": origin, "change": number, "history": listed}
    answer({**data, "caveat": CAVEAT}, "\n".join(lines))


@app.command()
def diff(
    file: Annotated[
        Path | None, typer.Argument(help="The default is the latest evolution's winner.")
    ] = None,
    json: Json = False,
) -> None:
    """Show the settings in which a file differs from the policy in force."""
    from coursemake.publish.policy import changes
    from coursemake.workflow import policies
    from coursemake.workflow.winners import Offer, winners

    root = _root()
    now, offer = policies.in_force(root), Offer(file or winners(root)[-1])
    changed, refusal, name = changes(now, offer.policy), offer.refusal(now), from_here(offer.path)
    data, evidence = _evidence(offer.measured)
    lines = [f"From the policy in force to {name}:" if changed else f"{name} changes no setting."]
    lines += _listed(changed)
    lines += evidence if offer.measured or (changed and not refusal) else []
    if refusal or changed:
        lines.append(refusal or f"To put it in force, run `{_adopting(offer.path)}`.")
    data |= {"file": str(offer.path.absolute()), "changes": changed, "refusal": refusal or None}
    answer(data, "\n".join(lines))


@app.command()
def adopt(
    file: Annotated[
        Path | None, typer.Argument(help="The default is the winner of the course's evolution.")
    ] = None,
    json: Json = False,
) -> None:
    """Put an evolution's winner in force, or a policy file of your own."""
    from coursemake.cli.builder import opened
    from coursemake.workflow import policies
    from coursemake.workflow.course import POLICY
    from coursemake.workflow.winners import Offer

    root = _root()
    offer = Offer(file or _default(root))
    path, measured = offer.path.resolve(), offer.measured
    if measured:
        with opened() as course:
            measured = measured.replace(lessons_changed=offer.has_other_lessons(course))
    source = str(path.relative_to(root) if path.is_relative_to(root) else path)
    source = encodable(source)
    step = policies.change(root, offer.replacing, "adopt", source, measured)
    if measured and measured.lessons_changed:
        tell("The lessons have changed since that evolution, so its gain may no longer hold.")
    data, evidence = _evidence(measured)
    lines = [f"{from_here(path)} changes no setting, so nothing was written."]
    if step:
        lines = [f"Adopted {from_here(path)} in {POLICY}:", *_listed(step.changes), *evidence]
        lines += [BUILD, "`coursemake policy rollback` undoes this."]
    data |= {"adopted": bool(step), "file": str(path), "changes": step.changes if step else {}}
    data["lessons_changed"] = bool(measured and measured.lessons_changed)
    answer(data, "\n".join(lines))


@app.command()
def rollback(
    force: Annotated[
        bool, typer.Option("--force", help="Undo a later edit by hand too. A copy of it is kept.")
    ] = False,
    json: Json = False,
) -> None:
    """Undo the last change of the policy. Run it again to go further back."""
    from coursemake.workflow import policies
    from coursemake.workflow.course import POLICY
    from coursemake.workflow.policy_history import FOLDER

    root = _root()
    step, number = policies.roll_back(root, force=force)
    now = "is as it was before" if step.after else "is removed, since there was none before"
    lines = [f"{POLICY} {now} change {number}.", *_listed(step.changes), BUILD]
    kept = root / FOLDER / step.before if step.before else None
    lines += [f"What it held is kept as {from_here(kept)}"] if kept else []
    data = {"undone": number, "changes": step.changes, "kept": kept and str(kept)}
    answer(data, "\n".join(lines))


def _root() -> Path:
    from coursemake.workflow.settings import is_course

    if not is_course(options.root):
        raise InputError(f"{options.root} is not a course. Make one with `coursemake init`.")
    return options.root


def _default(root: Path) -> Path:
    """The course's winner, or else the only one."""
    from coursemake.workflow import targets
    from coursemake.workflow.winners import WINNER, winners

    found, whole = winners(root), root / targets.lab() / WINNER
    if whole not in found and len(found) > 1:
        choices = "".join(f"\n  {_adopting(path)}" for path in sorted(found))
        raise InputError(f"Several topics have an evolution. Choose one:{choices}")
    if whole in found[:-1]:
        tell(f"This takes the course's evolution. For the latest, run `{_adopting(found[-1])}`.")
    return whole if whole in found else found[0]


def _adopting(path: Path) -> str:
    return f"coursemake policy adopt {shlex.quote(from_here(path))}"


def _listed(changes: Mapping[str, tuple[float, float]]) -> list[str]:
    return [f"  {key}: {old:g} → {new:g}" for key, (old, new) in changes.items()]


def _gain(measured: "Measured") -> str:
    return f"{measured.gain} points on {measured.topic or 'the course'}"


def _evidence(measured: "Measured | None") -> tuple[dict[str, object], list[str]]:
    """What speaks for a policy, as data and as lines."""
    from coursemake.lab.scoring import CAVEAT

    if not measured:
        return {"tested": False, "gain": None}, ["It is untested: no evolution measured it."]
    gain = measured.gain
    data = {"tested": True, "gain": gain.mean, "interval": [gain.low, gain.high], "caveat": CAVEAT}
    reach = " A policy applies to every topic." * bool(measured.topic)
    lines = [f"Its evolution measured {_gain(measured)}.{reach}", CAVEAT]
    return data | measured.model_dump(include={"winner", "topic", "seed"}), lines


def _story(step: "Step") -> str:
    if step.action != "adopt":
        return "set in the shell, untested" if step.action == "set" else "rollback"
    if not step.measured:
        return f"adopted {step.source}, untested"
    stale = ", with earlier lessons" * step.measured.lessons_changed
    return f"adopted {step.measured.winner}: {_gain(step.measured)}{stale}"
