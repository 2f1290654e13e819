"""Built exports, for other people's schemas and programs to read. Run by `nox -s exports`."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

import pytest
from courses import CHECKOUT

from coursemake.lessons.items import Cards, Quiz
from coursemake.publish.exports.package import Report
from coursemake.workflow.targets import export

SETS = os.environ.get("COURSEMAKE_SETS", "d2l-maths carpentries-shell-es").split()


@pytest.fixture(scope="session")
def data():
    """The folder that holds `formats/` and `notes/`."""
    return Path(os.environ["COURSEMAKE_DATA"]).resolve()


@pytest.fixture(scope="session")
def node_modules():
    return Path(os.environ["COURSEMAKE_NODE_MODULES"]).resolve()


@pytest.fixture(scope="session", params=["sample", *SETS])
def course(request, tmp_path_factory, data):
    """`export(kind)` gives an export's path and report. `quizzes()` and `decks()` are by topic."""
    root = tmp_path_factory.mktemp(request.param)
    if request.param == "sample":
        shutil.copytree(CHECKOUT / "topics", root / "topics")
        shutil.copytree(CHECKOUT / "tasks", root / "tasks")
        shutil.copy(CHECKOUT / "course.yaml", root)
    else:
        shutil.copytree(data / "notes" / request.param, root / "topics")
        (root / "course.yaml").write_text(f"id: {request.param}\n")

    @cache
    def made(kind):
        command = [Path(sys.executable).with_name("coursemake"), "-C", root, "export", kind]
        subprocess.run(command, check=True)
        path, report = export(kind)
        return root / path, Report.load(root / report)

    def each(model, name):
        return {one.topic: one for one in map(model.load, root.glob(f"build/lessons/*/{name}"))}

    return SimpleNamespace(
        root=root,
        export=made,
        quizzes=lambda: each(Quiz, "quiz.json"),
        decks=lambda: each(Cards, "cards.json"),
    )
