"""The working tree, packed and installed in clean venvs. These tests need a package index."""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
from cascade_samples import committed, git
from courses import CHECKOUT

WAYS = ("pip-wheel", "pip-git", "uv-wheel", "uv-git")
PYTHON = os.environ.get("COURSEMAKE_PYTHON", sys.executable)
UV = shutil.which("uv") or CHECKOUT / ".uv/bin/uv"
LEFTOVERS = (
    "build/site/index.html", "state/learners.sqlite", ".snakemake/log/a.log", ".mypy_cache/a",
    "src/coursemake/__pycache__/a.pyc", "replies/00/a.json", "frame/goals.md", ".env",
)  # fmt: skip
"""What using a checkout as a course leaves in it."""
_times = []


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("times")
    for line in _times:
        terminalreporter.line(line)


@pytest.fixture(scope="session")
def packed(tmp_path_factory):
    """A repository of the working tree, its tracked files, and the sdist and wheel made from it."""
    source, dist = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("dist")
    listed = git(CHECKOUT, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    names = [name for name in listed.split("\0") if (CHECKOUT / name).is_file()]
    for name in (*names, *LEFTOVERS):
        (source / name).parent.mkdir(parents=True, exist_ok=True)
    for name in names:
        shutil.copy(CHECKOUT / name, source / name)
    committed(source)
    for name in LEFTOVERS:
        (source / name).write_text("private")
    subprocess.run([UV, "build", "--python", PYTHON, "-o", dist, source], check=True)
    [sdist], [wheel] = dist.glob("*.tar.gz"), dist.glob("*.whl")
    return SimpleNamespace(source=source, names=names, sdist=sdist, wheel=wheel)


@pytest.fixture(scope="session", params=WAYS)
def programs(request, packed, tmp_path_factory):
    """The `bin/` of a new venv, with the newest libraries that pyproject.toml allows."""
    installer, origin = request.param.split("-")
    venv, began = tmp_path_factory.mktemp("venv"), time.monotonic()
    wanted = packed.wheel if origin == "wheel" else f"git+{packed.source.as_uri()}"
    python = Path(venv, "bin/python")
    commands = {
        "pip": [[PYTHON, "-m", "venv", venv], [python, "-m", "pip", "install", "-q", wanted]],
        "uv": [[UV, "venv", "-p", PYTHON, venv], [UV, "pip", "install", "-p", python, wanted]],
    }
    for command in commands[installer]:
        subprocess.run(command, cwd=venv.parent, env=os.environ | {"PYTHONPATH": ""}, check=True)
    ready = time.monotonic()
    yield python.parent
    took = f"{ready - began:.0f} s to install, {time.monotonic() - ready:.0f} s to check"
    _times.append(f"{request.param}: {took}")
    shutil.rmtree(venv)
