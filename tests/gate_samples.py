"""Small repositories, and the gate around them."""

import os
import subprocess
from contextlib import contextmanager
from types import SimpleNamespace

from coursemake.adapters.commands import shell
from coursemake.adapters.git import workspace
from coursemake.coding.completion import Completion
from coursemake.coding.permissions import Permissions
from coursemake.coding.task import Task
from coursemake.core.governance import governance
from coursemake.core.ports import Limits

LIMITS = Limits(60, 2000, 1024)
PYTEST = ("python", "-m", "pytest", "-q")


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


def git(folder, *arguments, given=None):
    settings = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
    settings += ["-c", "protocol.file.allow=always"]
    done = subprocess.run(
        ["git", *settings, *arguments],
        cwd=folder,
        input=given,
        env={"PATH": os.environ["PATH"], "GIT_CONFIG_NOSYSTEM": "1"},
        capture_output=True,
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.decode().strip()


def committed(folder, files):
    git(fill(folder, files), "init", "-q")
    git(folder, "add", "-A")
    git(folder, "commit", "-qm", "Start")
    return folder


@contextmanager
def gate(folder, files, verify=PYTEST, write=("**",), **more):
    """`.check(files)` gives the verdict on the start with these files changed."""
    task = Task(goal="Mend it.", repo=".", write=write, verify=verify, **more)
    with workspace(fill(folder, files)) as space:
        permissions = Permissions(task, governance(), space)
        completion = Completion(task, permissions, space, shell(trusted=True), LIMITS)

        def check(changes, limits=LIMITS):
            fill(space.folder, changes)
            tree = space.snapshot()
            space.restore(space.start, space.changed(space.start, tree))
            verdict = completion.check(tree, limits)
            assert verdict.digest == tree
            return verdict

        yield SimpleNamespace(space=space, may=permissions, check=check, completion=completion)
