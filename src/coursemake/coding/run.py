"""One code task on the governed loop."""

import shlex
from pathlib import Path
from typing import NamedTuple

from coursemake.coding import context
from coursemake.coding.completion import Completion
from coursemake.coding.guided import Guided
from coursemake.coding.permissions import Permissions
from coursemake.coding.task import Result, Task
from coursemake.coding.tools import Bench
from coursemake.core import loop, window
from coursemake.core.brief import Brief
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.governance import Governance
from coursemake.core.model import Message, Model, Reply
from coursemake.core.ports import Limits, Shell, Workspace
from coursemake.core.prompts import Prompts
from coursemake.core.trace import Trace

_MOST_SHOWN = 24_000
"""Bytes of files in the first prompt. The model can read the rest."""


class Done(NamedTuple):
    """What a task leaves."""

    result: Result
    patch: bytes
    trace: Path
    files: dict[str, bytes]
    """The changed files that still exist."""


def solve(
    task: Task, id: str, *, workspace: Workspace, shell: Shell, model: Model, policy: Governance,
    prompts: Prompts, trace: Trace,
) -> Done:  # fmt: skip
    """Have a model work on a task until the completion gate passes, or the policy ends it."""
    policy = policy.replace(budget=policy.budget.tightened(task.budget))
    permissions = Permissions(task, policy, workspace)
    completion = Completion(task, permissions, workspace, shell, policy.budget.limits)
    only = task.write[0] if len(task.write) == 1 and not set("*?[") & set(task.write[0]) else ""
    bench = Bench(workspace, permissions, shell, task.verify, only)
    refusals = [permissions.guarded(glob.removeprefix("./")) for glob in task.write]
    if all(refusals) and not any(set("*?[") & set(glob) for glob in task.write):
        raise InputError(f"write: nothing could be changed, since {task.write[0]} {refusals[0]}")
    baseline = completion.baseline()
    room = window.room(policy.budget, model.traits)[0] * window.BYTES_A_TOKEN
    guide = None if model.traits.calls_tools else Guided(task, bench, prompts, room, baseline)
    if guide:
        guide.prompt("")  # A broken template is bad input, and no run.

    def accept(reply: Reply, limits: Limits) -> Verified:
        found = completion.check(workspace.snapshot(), limits)
        if found.passed:
            return found.replace(patch=digest(workspace.patch(found.digest)))
        return guide.judged(found) if guide else found

    declared = task.model_dump(mode="json", exclude_unset=True)
    asked = task.model_dump(include={"goal", "write", "commands", "verify"})
    brief = Brief(
        subject=id,
        topic=task.topic or "",
        messages=[] if guide else _opening(task, bench, prompts, policy, baseline.text, room),
        basis=digest(asked, workspace.start, prompts.digest_of("code-"), bool(guide)),
        facts={"task": declared, "digest": workspace.start},
        guide=guide,
    )
    ended = loop.run(brief, bench.tools(), bench.gate, policy, accept, model=model, trace=trace)
    tree = ended.digest or _last_tree(bench)
    changed = workspace.changed(workspace.start, tree)
    result = Result(
        task=id, state=ended.state, reason=ended.reason, model=model.name, guided=bool(guide),
        initial=workspace.start, digest=tree, changed=tuple(changed), spent=ended.spent,
        head=trace.head, passed_before=baseline.passed,
    )  # fmt: skip
    with workspace.copy(tree) as folder:
        files = {
            path: (folder / path).read_bytes() for path in changed if (folder / path).is_file()
        }
    return Done(result, workspace.patch(tree), trace.path, files)


def _last_tree(bench: Bench) -> str:
    """The files of a run that did not complete. It may have been cut off inside a command."""
    workspace = bench.workspace
    try:
        workspace.restore(workspace.start, bench.permissions.overstepped(workspace.snapshot()))
        return workspace.snapshot()
    except (InputError, GateError):
        return workspace.start


def _opening(
    task: Task, bench: Bench, prompts: Prompts, policy: Governance, before: str, room: int
) -> list[Message]:
    """The rules, the goal, and the files that bear on it, in at most half of the window."""
    names = bench.workspace.names(bench.workspace.start)
    share = min(room // 4, _MOST_SHOWN)
    before = window.capped(before, share // 3)
    clues = f"{task.goal}\n{before}"
    writable = [name for name in names if not bench.permissions.write(name)]
    found = context.ranked(bench, filter(context.is_test, {*names} - {*writable}), clues)
    tests = context.within(found, clues, share // 3, 2)
    clues += "".join(one.text for one in tests)
    files = context.within(context.ranked(bench, writable, clues), clues, share * 2 // 3, 5)
    rules = prompts.render(
        "code-system",
        write=task.write,
        commands=[shlex.join(argv) for argv in (*task.commands, task.verify)],
        verify=shlex.join(task.verify),
        turns=policy.budget.turns,
    )
    goal = prompts.render(
        "code-task", goal=task.goal, listing=context.listing(names, share // 5), files=files,
        tests=tests, told=before,
    )  # fmt: skip
    return [Message(role="system", text=rules), Message(role="user", text=goal)]
