"""The modes, and the gate that rules on each action within one."""

from collections.abc import Mapping
from typing import get_args

from coursemake.coach.settings import Coaching, Mode, ModeName
from coursemake.core.brief import Decision
from coursemake.core.coaching import Action
from coursemake.core.errors import InputError
from coursemake.core.typed import fold

TOOLS = ("taskwarrior", "marvin")
FILING = (*TOOLS, "capture")
"""The effectors that write a thing down for later, the most fitting first."""
_MODES: Mapping[ModeName, Mode] = {
    "study": Mode(
        collectors=("course", "activitywatch", "taskwarrior", "marvin", "beeminder", "logs"),
        frame=("goals", "habits", "values", "notes"),
        effectors=(
            "review", "lesson", "focus", "taskwarrior", "marvin", "capture", "beeminder", "frame",
        ),
    ),
    "focus": Mode(
        collectors=("course", "activitywatch", "taskwarrior", "marvin", "beeminder"),
        frame=("goals", "habits"),
        effectors=("focus", "minimise"),
    ),
    "off_screen": Mode(
        collectors=("activitywatch", "taskwarrior", "marvin", "beeminder", "logs"),
        frame=("off_screen", "values", "habits", "goals"),
        effectors=("taskwarrior", "marvin", "capture"),
    ),
    "capture": Mode(
        collectors=("taskwarrior", "marvin", "beeminder"),
        frame=("goals",),
        effectors=("taskwarrior", "marvin", "capture", "beeminder", "frame"),
    ),
}  # fmt: skip


def named(name: str) -> ModeName:
    """The mode that a person means."""
    for known in _MODES:
        if known.replace("_", "") == fold(name).replace("_", ""):
            return known
    known_names = ", ".join(map(spelt, get_args(ModeName)))
    raise InputError(f"there is no mode {name[:40]!r}; the modes are {known_names}")


def spelt(name: str) -> str:
    """A mode's name, as people read it."""
    return name.replace("_", "-")


def mode(settings: Coaching, name: ModeName) -> Mode:
    """A mode, with the person's settings laid over it."""
    own = settings.modes.get(name, Mode())
    return _MODES[name].replace(**{field: getattr(own, field) for field in own.model_fields_set})


def usable(settings: Coaching, name: ModeName) -> list[str]:
    """The effectors that a mode may propose through. Only drift leads to `minimise`."""
    gates = settings.gates() | {"minimise": "off"}
    return [one for one in mode(settings, name).effectors if gates[one] != "off"]


def omitted(settings: Coaching, name: ModeName) -> list[str]:
    """A mode's default effectors that are off only since the settings name others."""
    defaults = (one for one, gate in Coaching().gates().items() if gate != "off")
    own = mode(settings, name).effectors
    return [one for one in defaults if one in own and not getattr(settings.effectors, one)]


def gate(settings: Coaching, name: ModeName, action: Action) -> Decision:
    """Whether an action runs, waits for the person or is refused. Only the settings decide."""
    setting = settings.gates().get(action.effector)
    if setting is None:
        return Decision("deny", "there is no such effector")
    if setting == "off":
        return Decision("deny", f"the gate of {action.effector} is off")
    if action.effector not in mode(settings, name).effectors:
        return Decision("deny", f"the {spelt(name)} mode does not use {action.effector}")
    return Decision("allow" if setting == "auto" else "ask")
