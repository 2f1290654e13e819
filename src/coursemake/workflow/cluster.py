"""A build on a cluster: its profile, where each rule runs, and how a failed job is told."""

import io
import logging
import os
import re
import shutil
from contextlib import redirect_stderr
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from coursemake.core.errors import InputError
from coursemake.core.files import shipped
from coursemake.workflow.course import Course

_GROUPS = {
    **dict.fromkeys(("lesson", "checklist", "questions", "map", "animation", "page"), "topics"),
    **dict.fromkeys(("generation", "candidate"), "search"),
    "simulate": "simulations",
}
"""A group loses all its outputs if one job fails. So `plan`, which fails with its topic, is out."""
_ALONE = ("task", "exercise")


def profile() -> str:
    """The name that `--profile` gave, or nothing."""
    return os.environ.get("COURSEMAKE_PROFILE", "")


def arguments(root: Path) -> list[str]:
    """Snakemake's for the profile: the shipped one, under the course's own of that name."""
    default = shipped("profiles/default")
    if not (name := profile()):
        # $SNAKEMAKE_PROFILE may name a cluster.
        return ["--workflow-profile", str(default), "--profile", "none"]
    ours, own = (_profiles(folder) for folder in (default.parent, root / "profiles"))
    if name not in ours | own:
        raise InputError(
            f"--profile: there is no profiles/{name}/config.yaml. "
            f"The profiles are {', '.join(sorted(ours | own))}."
        )
    if name == "slurm" and not find_spec("snakemake_executor_plugin_slurm"):
        raise InputError("--profile slurm needs the extra: in the clone, pip install '.[slurm]'")
    if name == "slurm" and not shutil.which("sbatch"):
        raise InputError("--profile slurm: there is no sbatch here. Build on a login node.")
    given = ["--workflow-profile", "none", "--profile", str(ours.get(name, default))]
    if name in own:
        given += ["--profile", str(own[name])]
        _check(given, f"profiles/{name}/config.yaml")
    return given


def place(workflow: Any, course: Course) -> None:
    """Say where the rules so far run, if Snakemake submits jobs.

    What is small, or gives a verdict, stays in the main process. So does a lesson that a model
    works on, since the spending cap holds within one process. A submitted job runs all its rules
    in its own process, where Snakemake would start two more for each.
    """
    if not workflow.is_main_process:
        workflow.localrules(*(rule.name for rule in workflow.rules))
    elif workflow.nodes:
        for rule in workflow.rules:
            if rule.name in _GROUPS and not (rule.name == "lesson" and course.drafter):
                rule.group = _GROUPS[rule.name]
            elif rule.name not in _ALONE:
                workflow.localrules(rule.name)


def fault(record: logging.LogRecord) -> str:
    """What to tell of a submitted job that failed, if this is Snakemake's record of one."""
    said = vars(record)
    event = str(said.get("event"))
    if event == "group_error":  # Snakemake drops the executor's reason.
        failed = f"A job of the group {said['groupid']}"
        if not said["aux_logs"]:
            return f"{failed} was refused. Check the profile's partition, account and resources."
        return f"{failed} failed. Its log is {said['aux_logs'][0]}"
    if event == "job_error" and said["rule_msg"]:
        why = re.split(r"\s+sbatch call:|Detailed failure|For further", said["rule_msg"])[0]
        logs = (f" Its log is {log}" for log in said["log"])
        return f"A job of the rule {said['rule_name']} failed. {why.strip()}{''.join(logs)}"
    return ""


def _profiles(folder: Path) -> dict[str, Path]:
    return {path.parent.name: path.parent for path in folder.glob("*/config.yaml")}


def _check(given: list[str], name: str) -> None:
    from snakemake.cli import parse_args

    try:
        with redirect_stderr(said := io.StringIO()):
            parse_args(given)
    except SystemExit:
        raise InputError(f"{name}: {said.getvalue().partition(': error: ')[2].strip()}") from None
