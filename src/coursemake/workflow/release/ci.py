"""The GitHub Actions workflow that `init --ci` writes."""

import json
import os
import re
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from coursemake.core.errors import InputError
from coursemake.core.files import resource

FILE = ".github/workflows/course.yml"
_VARIABLE = "${{ vars.COURSEMAKE_SOURCE }}"
_URL = re.compile(r"(?:git\+)?(https?|ssh|git|file)://(?:([^/@]*)@)?\S+")
_SCP = re.compile(r"([\w.-]+@[\w.-]+):(\S+)")


class Workflow(NamedTuple):
    """Its text, and what is left for a person to do."""

    text: str
    advice: list[str]


def workflow(root: Path, base: Path, source: str, needed: Iterable[Path]) -> Workflow:
    """For the course at `root`, which reads `needed`. A path in `source` starts at `base`."""
    top = next((one for one in (root, *root.parents) if (one / ".git").exists()), root)
    advice, needed = [], list(needed)
    if not source:
        advice.append("Set the repository variable COURSEMAKE_SOURCE to git+ and Coursemake's URL.")
    elif url := _git_url(source):
        source = url
    elif os.path.exists(path := os.path.realpath(base / os.path.expanduser(source))):  # noqa: PTH110, PTH111 (never raise)
        needed.append(Path(path))
        source = f"./{os.path.relpath(path, root)}" if Path(path).is_relative_to(top) else path
    else:
        raise InputError(f"--source: {source!r} is no git URL, and there is no such path")
    values = {"source": source, "course": root.relative_to(top).as_posix()}
    if any("${{" in one or not one.isprintable() for one in values.values()):
        raise InputError("a workflow can't name a path or URL that holds `${{` or a control code")
    values["source"] = source or _VARIABLE
    text = re.sub(
        "<(source|course)>",
        lambda found: json.dumps(values[found[1]], ensure_ascii=False),
        resource("workflow/release/workflow.yml").read_text("utf-8"),
    )
    if top != root:
        advice.append(f"GitHub reads workflows only at a repository's top: move it to {top / FILE}")
    for path in (str(one) for one in needed if not one.is_relative_to(top)):
        advice.append(f"GitHub's runners won't have {path}, which is outside the repository.")
    return Workflow(text, advice)


def _git_url(source: str) -> str:
    """As pip takes it, or nothing."""
    if short := _SCP.fullmatch(source):
        source = f"ssh://{short[1]}/{short[2].lstrip('/')}"
    if not (url := _URL.fullmatch(source)):
        return ""
    if url[2] and (url[1] != "ssh" or ":" in url[2]):
        raise InputError("--source: the workflow gets committed, so leave the login out of the URL")
    return source if source.startswith("git+") or source.endswith(".whl") else f"git+{source}"
