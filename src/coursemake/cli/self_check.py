"""`self-check`: one whole task, on a repository made for the purpose."""

import tempfile
from pathlib import Path

import typer

from coursemake.cli.context import Json, ModelName, NoSandbox, answer, options
from coursemake.cli.task import progress, report
from coursemake.core.errors import GateError

_FILES = {
    "calc.py": 'def add(a, b):\n    """The sum of two numbers."""\n    return a - b\n',
    "test_calc.py": (
        "from calc import add\n\n\n"
        "def test_small_numbers():\n    assert add(2, 3) == 5\n\n\n"
        "def test_a_negative_number():\n    assert add(-1, 4) == 3\n"
    ),
}
_FIX = "--- a/calc.py\n+++ b/calc.py\n@@ -3 +3 @@\n-    return a - b\n+    return a + b\n"
_AUTHOR = ("-c", "user.name=Coursemake", "-c", "user.email=")
_VERIFY = ("python", "-m", "pytest", "-q")


def self_check(model: ModelName = "", no_sandbox: NoSandbox = False, json: Json = False) -> None:
    """Complete a small task, with the scripted model or --model, and check all that it leaves."""
    from coursemake.adapters.git_files import git
    from coursemake.adapters.scripted import Scripted, calling
    from coursemake.coding.task import Task
    from coursemake.core.audit import audit
    from coursemake.core.governance import governance
    from coursemake.workflow import coding
    from coursemake.workflow.models import choose

    script = Scripted(
        [
            calling("read_file", path="calc.py"),
            calling("apply_patch", patch=_FIX.replace("calc.py", "test_calc.py")),
            "It is done.",
            calling("apply_patch", patch=_FIX),
            calling("run_command", argv=_VERIFY),
            calling("git_diff"),
            "Now add() adds.",
        ]
    )
    task = Task(goal="Make add() add.", repo=".", write=("calc.py",), verify=_VERIFY)
    with tempfile.TemporaryDirectory(prefix="coursemake-") as scratch:
        repo = Path(scratch)
        for name, text in _FILES.items():
            (repo / name).write_text(text, "utf-8")
        for command in (["init"], ["add", "."], [*_AUTHOR, "commit", "-m", "Subtract by mistake"]):
            if git(repo, *command, own=True) is None:
                raise GateError(f"Git could not make a repository in {repo}")
        done = coding.run_task(
            task, id="self-check", repo=repo, root=repo, policy=governance(), watch=progress,
            model=choose(options.root, "coder", model) if model else script,
            traces=coding.own_traces(),
        )  # fmt: skip
        result = done.result
        untouched = git(repo, "status", "--porcelain", "--ignored", own=True) == b""
        git(repo, "apply", "--index", own=True, given=done.patch)
        digest = (git(repo, "write-tree", own=True) or b"").decode().strip()
    checks = {
        "completed": result.state == "completed",
        "source_untouched": untouched,
        "patch_gives_digest": digest == result.digest,
        "trace_intact": audit(done.trace, result.head).passed,
    }
    if not model:
        checks["test_edit_denied"] = result.spent.denials == 1
        checks["false_claim_refused"] = result.spent.verifications == 2
    ok = all(checks.values())
    data, told = report(done)
    lines = [f"{'ok' if good else 'failed':8}{n.replace('_', ' ')}" for n, good in checks.items()]
    note = "" if model else "The model was scripted: this tries Coursemake, and no real model."
    more = {"ok": ok, "scripted": not model, "note": note, "checks": checks}
    answer(data | more, "\n".join([told, *lines, note]))
    raise typer.Exit(0 if ok else 1)
