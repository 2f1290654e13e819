"""Have a real model solve exercises, and judge each result apart from the completion gate."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import exercism

from coursemake.adapters.local.server import serving
from coursemake.coding.loading import load_task
from coursemake.core.audit import audit
from coursemake.core.governance import governance
from coursemake.workflow.coding import run_task
from coursemake.workflow.models import choose


def ours(problem, task_file, given):
    """One run of the governed loop. The patch is applied to the repository, as a user would."""
    repo = task_file.parent / "repo"
    done = run_task(
        load_task(task_file.read_text("utf-8"), task_file.name).value,
        id=problem.id,
        repo=repo,
        root=task_file.parent,
        model=choose(task_file.parent, "coder", given.model),
        policy=governance(json.dumps({"budget": {"seconds": given.seconds}})),
        traces=given.keep,
    )
    if done.patch:
        subprocess.run(
            ["git", "apply", "--whitespace=nowarn"], input=done.patch, cwd=repo, check=True
        )
    result = done.result
    if not audit(done.trace, result.head).passed:
        sys.exit(f"{done.trace} fails its audit")
    return result.state, result.spent.turns, result.state == "completed"


def mini(problem, task_file, given):
    """One run of mini-swe-agent on the same server, stopped at the same limit."""
    repo, record = task_file.parent / "repo", given.keep.absolute() / f"mini-{problem.id}.json"
    record.unlink(missing_ok=True)
    goal = (
        f"{problem.statement}\nWrite this in {problem.module}.py, so that `python -m pytest -q` "
        "passes. Don't change the tests."
    )
    with serving(given.model) as (url, key), suppress(subprocess.TimeoutExpired):
        job = {"goal": goal, "repo": str(repo), "url": url, "key": key, "record": str(record)}
        job["python"] = [sys.prefix, sys.base_prefix]
        subprocess.run(
            [given.mini, Path(__file__).with_name("run_mini.py")],
            input=json.dumps(job).encode(),
            env={"PATH": os.environ["PATH"], "HOME": str(task_file.parent)},
            timeout=given.seconds,
            check=True,
        )
    info = json.loads(record.read_bytes())["info"] if record.exists() else {}
    state = info.get("exit_status") or "out of time"
    return state, info.get("model_stats", {}).get("api_calls", 0), state == "Submitted"


def main() -> None:
    """Print a line for each problem, and the totals. Exit 1 if ours completed one falsely."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="a folder of problems in Exercism's format")
    parser.add_argument("only", nargs="*", help="the problems to run; default: all")
    parser.add_argument("--model", default="local")
    parser.add_argument("--seconds", type=float, default=240, help="the limit for each problem")
    parser.add_argument("--keep", type=Path, default=Path("state/evaluation"), help="for traces")
    parser.add_argument("--mini", help="run mini-swe-agent instead, with this Python, which has it")
    given = parser.parse_args()
    if not shutil.which("bwrap"):
        sys.exit("A model's code is run here, so bubblewrap is needed.")
    given.keep.mkdir(parents=True, exist_ok=True)
    every = sorted(path.parent.name for path in given.folder.glob("*/canonical-data.json"))
    rows = []
    for name in given.only or every:
        problem, began = exercism.read(given.folder / name), time.monotonic()
        with tempfile.TemporaryDirectory() as scratch:
            task_file = problem.write(Path(scratch))
            state, turns, claimed = (mini if given.mini else ours)(problem, task_file, given)
            seconds, solution = time.monotonic() - began, Path(scratch, f"repo/{problem.module}.py")
            right = solution.is_file() and problem.is_solved_by(solution.read_text("utf-8"))
        rows.append((claimed, right, turns))
        verdict = "right" if right else "wrong"
        print(f"{name:22}{state:21}{verdict:7}{turns:2} turns {seconds:4.0f} s", flush=True)
    solved = [turns for claimed, right, turns in rows if claimed and right]
    false = sum(claimed and not right for claimed, right, _ in rows)
    print(
        f"Of {len(rows)}: {len(solved)} solved, {solved.count(1)} of them with the first reply; "
        f"{false} falsely completed; {sum(r and not c for c, r, _ in rows)} right but unfinished."
    )
    sys.exit(bool(false and not given.mini))


if __name__ == "__main__":
    main()
