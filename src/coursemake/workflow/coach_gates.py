"""Changes one of the coach's gates in `course.yaml`."""

from pathlib import Path
from typing import get_args

from filelock import FileLock

from coursemake.coach.modes import omitted
from coursemake.coach.settings import EFFECTORS, Coaching, Effectors, Setting
from coursemake.core.errors import InputError
from coursemake.core.typed import fold, load, suggest
from coursemake.workflow.coach_settings import coaching, read
from coursemake.workflow.rewrite import Section, change
from coursemake.workflow.settings import FILE, Settings, typed_text

LOCK = "state/gates.lock"
_EFFECTORS = Section(("coach", "effectors"), "gate")


def set_gate(root: Path, effector: str, setting: str) -> Coaching:
    """Set a gate, and keep the others as they were in effect. It gives the new settings."""
    effector, setting = fold(effector), fold(setting)
    if effector not in EFFECTORS:
        known = suggest(effector, EFFECTORS) or f" There are {', '.join(EFFECTORS)}."
        raise InputError(f"there is no effector {effector[:40]!r}.{known}")
    if setting not in get_args(Setting):
        raise InputError(f"give the gate of {effector}: off, confirm or auto")
    coaching(root)  # No lock is left in a folder that is not a course.
    try:
        with FileLock(root / LOCK):
            _set(root / FILE, effector, setting)
            return coaching(root)
    except OSError as error:
        raise InputError(f"{FILE}: can't be changed: {error.strerror}") from None


def _set(path: Path, effector: str, setting: str) -> None:
    before = _whole(typed_text(path, FILE))
    is_omitted = effector in omitted(before.coach, "study")
    if before.coach.gates()[effector] == setting and not is_omitted:
        return
    tools = before.coach.effectors.model_dump(exclude_none=True)
    old = {name: one["gate"] for name, one in tools.items()}
    tools[effector] = tools.get(effector, {}) | {"gate": setting}
    after = before.replace(coach=before.coach.replace(effectors=Effectors.model_validate(tools)))
    change(path, _EFFECTORS, old, old | {effector: setting}, lambda text: _whole(text) == after)


def _whole(text: str) -> Settings:
    return load(Settings, text, FILE).value.replace(coach=read(text))
