"""Build one course through Slurm and on its own, and fail unless the two are the same.

The course is the sample with one exercise, a code task and a false claim. A stand-in on loopback
is the task's model. Run it as `nox -s slurm`.
"""

import json
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from courses import CHECKOUT, FALSE, PROGRAMS, REVISING, TIDES, Folder, tree
from loopback_slurm import Slurm, running
from provider import calls, serving

TOPICS_A_JOB = 6
GROUPED = ("lesson", "checklist", "questions", "map", "animation", "page")
BENCH = ("bench", "--seed", "7", "--learners", "200")
FILES = {
    "topics/tides.md": TIDES,
    "topics/tides.yaml": FALSE,
    "calc/calc.py": "def add(a, b):\n    return a - b\n",
    "calc/test_calc.py": "from calc import add\n\n\ndef test_add():\n    assert add(2, 3) == 5\n",
    "tasks/add.yaml": {
        "goal": "Make add() add.",
        "repo": "../calc",
        "write": ["calc.py"],
        "verify": "python -m pytest -q",
    },
    "profiles/slurm/config.yaml": {
        "group-components": {"topics": TOPICS_A_JOB, "simulations": 50},
        "slurm-init-seconds-before-status-checks": 1,
        "seconds-between-status-checks": 1,
        "slurm-keep-successful-logs": True,
    },
}
FIX = "--- a/calc.py\n+++ b/calc.py\n@@ -2 +2 @@\n-    return a - b\n+    return a + b\n"
REPLIES = [calls(("apply_patch", {"patch": FIX})), "Now add() adds."]
Ran = set[tuple[str, str]]


def check(holds: object, what: str) -> None:
    """Say that something holds, or stop."""
    if not holds:
        sys.exit(f"FAILED  {what}")
    print(f"  ok    {what}", flush=True)


def course(parent: Path) -> Folder:
    """A copy of the course."""
    made = Folder(parent, FILES)
    shutil.copytree(CHECKOUT / "topics", made / "topics", dirs_exist_ok=True)
    shutil.copy(CHECKOUT / "tasks/flatten.yaml", made / "tasks")
    settings = (CHECKOUT / "course.yaml").read_text("utf-8")
    made.write("course.yaml", f"{settings}models:\n  coder: openai/stand-in\n")
    return made


class Pair:
    """The course twice: one is built here, and the other through Slurm."""

    def __init__(self, folder: Path, slurm: Slurm) -> None:
        self.slurm = slurm
        self.local, self.spread = course(folder / "local"), course(folder / "on a cluster")

    def run(self, *arguments: str, code: int = 0) -> list[Ran]:
        """Run a command on both and compare. Returns the rules and subjects of each Slurm job."""
        print(f"coursemake {' '.join(arguments)}", flush=True)
        before = self.slurm.jobs()
        here = self._run(self.local, arguments, code)
        there = self._run(self.spread, (*arguments, "--profile", "slurm"), code)
        new = {job: state for job, state in self.slurm.jobs().items() if job not in before}
        print(f"  {here:.0f} s here, and {there:.0f} s in {len(new)} Slurm jobs")
        check({*new.values()} <= {"COMPLETED"}, "no Slurm job failed")
        for name in ("build", "replies"):
            ours, theirs = tree(self.local / name), tree(self.spread / name)
            differ = [one for one in ours | theirs if ours.get(one, 0) != theirs.get(one, 0)]
            count = sum(content is not None for content in ours.values())
            check(count and not differ, f"{name}/ has the same {count} files {differ or ''}")
        return [self._ran(job) for job in new]

    def _run(self, folder: Folder, arguments: tuple[str, ...], code: int) -> float:
        began = time.monotonic()
        with serving(REPLIES) as model:
            done = subprocess.run(
                [PROGRAMS / "coursemake", "-C", folder.root, *arguments],
                env=self.slurm.environment | folder.environment | model.environment,
                capture_output=True, text=True, timeout=900,
            )  # fmt: skip
        if done.returncode != code or "The build failed" in done.stderr:
            logs = (path.read_text()[-2000:] for path in folder.root.glob(".snakemake/**/*.log"))
            sys.exit("\n".join([*logs, done.stderr, f"FAILED  it exited with {done.returncode}"]))
        return time.monotonic() - began

    def _ran(self, job: str) -> Ran:
        """From the log that Slurm kept of the job's own output."""
        [log] = self.spread.root.glob(f".snakemake/slurm_logs/**/{job}.log")
        found = r"^localrule (\w+):\n(?: .*\n)*? +wildcards: \w+=([\w-]+)"
        return {*re.findall(found, log.read_text(), re.MULTILINE)}


def cold(pair: Pair) -> None:
    """The first build, in which one topic fails."""
    jobs, built = pair.run("build", code=1), pair.spread
    topics = {path.name for path in built.root.glob("build/lessons/*")}
    groups = [{name for rule, name in job if rule == "lesson"} for job in jobs]
    whole = [{(rule, topic) for rule in GROUPED for topic in group} for group in groups if group]
    check(all(one in jobs for one in whole), "a topic's six rules ran in one Slurm job")
    check(set().union(*groups) == topics, f"all {len(topics)} topics ran under Slurm")
    check(len(whole) == -(-len(topics) // TOPICS_A_JOB), f"they took {len(whole)} Slurm jobs")
    beside = next(group for group in groups if "tides" in group) - {"tides"}
    planned = {path.parent.name for path in built.root.glob("build/lessons/*/plan.md")}
    check(REVISING in built.page("tides") and "tides" not in planned, "tides is being revised")
    check(beside and beside <= planned, f"the {len(beside)} others of its group are whole")
    check({("task", "add")} in jobs, "the code task ran under Slurm")
    check({("exercise", "flatten")} in jobs, "the exercise ran under Slurm")
    state = json.loads(built.read("build/tasks/add/result.json"))["state"]
    check(state == "completed", f"the code task ended {state}")
    traces = [len([*one.root.glob("state/traces/**/*.jsonl")]) for one in (pair.local, built)]
    audited = json.loads(built.read("build/tasks/add/audit.json"))["passed"]
    check(traces == [1, 1] and audited, "its trace is in state/traces/, and passes its audit")


def edited(pair: Pair) -> None:
    """The failed topic is mended, and then the lab is asked."""
    for one in (pair.local, pair.spread):
        one.write("topics/tides.yaml", FALSE.replace("[2*x, x]", "[2*x, x + x]"))
    check(pair.run("build") == [{(rule, "tides") for rule in GROUPED}], "one job made tides alone")
    check(pair.run("build") == [], "with no change, nothing was submitted")
    topics = {path.name for path in pair.spread.root.glob("build/lessons/*")}
    check(pair.run(*BENCH) == [{("simulate", one) for one in topics}], "one job simulated all")
    search = pair.run("evolve", "tides", "--seed", "7", "--generations", "2", "--population", "2")
    rules = [{rule for rule, _ in job} for job in search]
    check(rules == [{"generation", "candidate"}], "one job made the whole search")


def main() -> None:
    """Start Slurm, compare, and stop it."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    began = time.monotonic()
    with tempfile.TemporaryDirectory() as scratch, running(Path(scratch, "slurm")) as slurm:
        print(slurm.ask("sinfo", "--version"), end="")
        pair = Pair(Path(scratch), slurm)
        cold(pair)
        edited(pair)
    print(f"Passed in {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
