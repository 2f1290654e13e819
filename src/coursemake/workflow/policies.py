"""Teaching policies in files, and the one writer of the policy in force."""

import json
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

import yaml

from coursemake.core import files
from coursemake.core.errors import GateError, InputError
from coursemake.core.typed import fold, load
from coursemake.publish.policy import Policy, changes
from coursemake.workflow import policy_history
from coursemake.workflow.course import POLICY
from coursemake.workflow.policy_history import HISTORY, History, Measured, Step, version
from coursemake.workflow.rewrite import BOM
from coursemake.workflow.settings import typed_text


def read_policy(path: Path) -> Policy:
    """The policy in a file that the user named."""
    if not path.exists():
        raise InputError(f"{path}: there is no such file")
    return load(Policy, typed_text(path, str(path)), str(path)).value


def in_force(root: Path) -> Policy:
    """The course's own policy, or else the package's."""
    text = typed_text(root / POLICY, POLICY) or typed_text(files.shipped(POLICY), POLICY)
    return load(Policy, text, POLICY).value


def content(root: Path) -> bytes | None:
    """The course's policy file, if it has one."""
    return (root / POLICY).read_bytes() if (root / POLICY).exists() else None


def change(
    root: Path, wanted: Callable[[Policy], Policy], action: Literal["adopt", "set"],
    source: str = "", measured: Measured | None = None,
) -> Step | None:  # fmt: skip
    """Put in force what `wanted` makes of the policy in force. No change is no step."""
    with policy_history.locked(root):
        old, before = in_force(root), content(root)
        if (new := wanted(old)) == old:
            return None
        whole = (before or files.shipped(POLICY).read_bytes()).decode()
        after = _rewritten(whole, new).encode()
        step = Step(
            action=action, source=source, measured=measured, changes=changes(old, new),
            before=version(before), after=version(after),
        )  # fmt: skip
        _take(root, policy_history.read(root, before), step, before, after)
        return step


def roll_back(root: Path, *, force: bool) -> tuple[Step, int]:
    """Restore the file from before the last change that stands, whose number is returned."""
    with policy_history.locked(root):
        before = content(root)
        history = policy_history.read(root, before)
        if not (standing := history.standing()):
            raise GateError("There is no change of the policy to roll back.")
        undone, number = history.steps[standing[-1]], standing[-1] + 1
        if version(before) != undone.after and not force:
            raise GateError(
                f"{POLICY} was edited since change {number}, and a rollback would undo that edit "
                "too. With --force it does, and keeps a copy of the file as it is now."
            )
        after, changed = policy_history.kept(root, undone.before), {}
        with suppress(InputError):  # An edit may have broken the file.
            restored = after or files.shipped(POLICY).read_bytes()
            changed = changes(in_force(root), _parsed(restored.decode()))
        step = Step(action="rollback", changes=changed, before=version(before), after=undone.before)
        _take(root, history, step, before, after)
        return step, number


def _take(
    root: Path, history: History, step: Step, before: bytes | None, after: bytes | None
) -> None:
    """In this order, so that a crash at any point leaves a history that agrees with the file."""
    policy_history.keep(root, before)
    policy_history.keep(root, after)
    history.replace(pending=step).save(root / HISTORY)
    path = (root / POLICY).resolve()
    try:
        if after is None:
            path.unlink(missing_ok=True)
        else:
            files.keep(path, after)
    except OSError:
        history.save(root / HISTORY)
        raise
    history.replace(steps=(*history.steps, step)).save(root / HISTORY)


def _parsed(text: str) -> Policy:
    return load(Policy, files.decode(text.encode(), POLICY), POLICY).value


def _rewritten(whole: str, new: Policy) -> str:
    """The file with other values, and every other byte as it was typed."""
    values = {key: json.dumps(to) for key, (_, to) in changes(_parsed(whole), new).items()}
    text = whole.removeprefix(BOM)
    with suppress(InputError, yaml.YAMLError):
        for key, value in values.items():
            text = _edited(text, key, value)
        if _parsed(text) == new:
            return BOM * whole.startswith(BOM) + text
    lines = ", ".join(f"`{key}: {value}`" for key, value in values.items())
    raise InputError(f"{POLICY}: can't be changed safely; write {lines} in it")


def _edited(text: str, key: str, value: str) -> str:
    root = yaml.compose(text, yaml.CBaseLoader)
    entries = root.value if isinstance(root, yaml.MappingNode) else []
    for name, node in entries:
        if fold(name.value) == key:
            start, stop = int(node.start_mark.index), int(node.end_mark.index)
            return text[:start] + " " * (start == stop) + value + text[stop:]
    if isinstance(root, yaml.MappingNode) and root.flow_style:
        inside = root.start_mark.index + 1
        return f"{text[:inside]}{key}: {value}{', ' * bool(entries)}{text[inside:]}"
    end = found[0] if (found := re.search(r"\r\n|\r|\n", text)) else "\n"
    indent = " " * entries[0][0].start_mark.column if entries else ""
    closed = re.search(r"(?<=[\r\n])\.\.\.(?!\S)", text)
    at = closed.start() if closed else len(text)
    opening = end * (at > 0 and text[at - 1] not in "\r\n")
    return f"{text[:at]}{opening}{indent}{key}: {value}{end}{text[at:]}"
