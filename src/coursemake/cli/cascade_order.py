"""The flags of `cascade run`, checked and made into an order."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from coursemake.adapters import commands as running
from coursemake.adapters import sandbox
from coursemake.cascade.order import LONGEST_TEXT, Order, Part
from coursemake.cli.context import tell
from coursemake.coding.loading import outside
from coursemake.coding.task import Argv
from coursemake.core import faults
from coursemake.core.errors import InputError
from coursemake.core.governance import POLICY, CascadeBudget, governance
from coursemake.core.text import encodable
from coursemake.workflow import cascades
from coursemake.workflow.settings import typed_text


def ordered(
    root: Path, goal: str, repo: Path, *, models: Mapping[Part, str], verify: str | None,
    write: Sequence[str], commands: Sequence[str], limits: Mapping[str, float | None],
) -> Order:  # fmt: skip
    """`repo` is from the course's folder if it is there, and else from the working directory."""
    goal = words(goal, "the goal")
    folder = root / repo if os.path.isdir(root / repo) else repo  # noqa: PTH112 (never raises)
    if not os.path.isdir(folder):  # noqa: PTH112
        raise InputError(f"--repo: there is no folder {str(repo)[:200]!r}")
    for pattern in write:
        if reason := outside(pattern) if pattern.strip() else "it is empty":
            raise InputError(f"--write: {reason}")
    check = () if verify is None else _argv("--verify", verify)
    allowed = tuple(_argv("--command", one) for one in commands or ["python"])
    is_unasked = not (check or commands) and os.environ.get(running.OPT_IN) != "1"
    if is_unasked and (lack := sandbox.confinement()):
        tell(f"warning: the model can run no commands, since there is no sandbox: {lack}")
        allowed = ()
    policy = governance(typed_text(root / POLICY, POLICY))
    named = {part: name for part, name in models.items() if name or part == "lead"}
    return Order(
        goal=goal, repo=str(folder.resolve()), write=tuple(write) or ("**",), commands=allowed,
        verify=check, policy=policy, budget=_budget(policy.cascade, limits),
        models={part: cascades.pick(root, name) for part, name in named.items()},
    )  # fmt: skip


def words(text: str, what: str) -> str:
    """A goal or a question, as it can be stored."""
    text = encodable(text.strip())
    if not text:
        raise InputError(f"{what} is empty")
    if len(text) > LONGEST_TEXT:
        raise InputError(
            f"{what} has {len(text):,} characters, and the limit is {LONGEST_TEXT:,}; put the "
            "details in a file of the repository"
        )
    return text


def _argv(flag: str, line: str) -> tuple[str, ...]:
    if not line.strip():
        raise InputError(f"{flag}: it names no program")
    try:
        return TypeAdapter(Argv).validate_python(line)
    except ValidationError as error:
        raise InputError(f"{flag}: {_cause(error)}") from None


def _budget(most: CascadeBudget, limits: Mapping[str, float | None]) -> CascadeBudget:
    for name, value in limits.items():
        if value is not None and value > (kept := getattr(most, name)):
            tell(f"warning: --{name} stays at {kept:g}; only `cascade:` in {POLICY} can raise it")
        elif value is not None:
            try:
                most = most.tightened(CascadeBudget.model_validate({name: value}))
            except ValidationError as error:
                raise InputError(f"--{name}: {_cause(error)}") from None
    return most


def _cause(error: ValidationError) -> str:
    return faults.message(error.errors()[0]).replace("Input", "it", 1)
