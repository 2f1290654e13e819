"""Commands run in a fork of this process, so that a trial pays once for Python's imports."""

import gc
import io
import os
import shutil
import signal
import sys
import tempfile
import traceback
from functools import cache
from typing import NamedTuple

from courses import TIDES, WAVES, Folder, picture, tree

from coursemake.cli.main import main

EXERCISE = {
    "topic": "waves",
    "statement": "Write `period(frequency)`, which gives a wave's period.",
    "starter": "def period(frequency):\n    ...\n",
    "tests": "from waves import period\n\n\ndef test_period():\n    assert period(4) == 0.25\n"
    "    assert period(1) == 1\n",
    "solution": "def period(frequency):\n    return 1 / frequency\n",
}
CHECKED = {
    "course.yaml": "id: sea\nrun_code: true\ncheck_seconds: 120\n",
    "topics/tides.md": TIDES + "\n![The Moon](moon.svg)\n",
    "topics/moon.svg": picture("Moon"),
    "topics/tides.yaml": {"claims": [{"text": "Two tides.", "equal": ["x + x", "2*x"]}]},
    "topics/waves.md": WAVES,
    "topics/waves.yaml": {
        "claims": [{"text": "It adds.", "run": {"code": "print(1 + 1)", "prints": "2"}}]
    },
    "topics/shore.md": TIDES.replace("Tides", "Shore"),
    "topics/swell.md": WAVES.replace("Waves", "Swell"),
    "tasks/period.yaml": EXERCISE,
}
"""A course with an algebra claim, a run claim, an image and an exercise."""


class Ran(NamedTuple):
    code: int
    out: str
    err: str
    seconds: float
    """Of CPU, with the children's."""
    megabytes: float
    """At the peak."""


@cache
def _warm_up():
    with tempfile.TemporaryDirectory() as scratch:
        Folder(scratch).build()
    gc.freeze()


def forked(course, *arguments, first=lambda: None, typed=""):
    """Run `coursemake` in a process of its own, which calls `first` before it."""
    _warm_up()
    with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as err:
        if not (child := os.fork()):
            code = 70
            try:
                os.dup2(out.fileno(), 1)
                os.dup2(err.fileno(), 2)
                sys.stdout, sys.stderr = (os.fdopen(one, "w", closefd=False) for one in (1, 2))
                sys.stdin = io.StringIO(typed)
                sys.argv = ["", "-C", str(course.root), *map(str, arguments)]
                os.chdir(course.root)
                os.environ.update(course.environment)
                tempfile.tempdir = os.environ.get("TMPDIR")
                signal.alarm(600)
                first()
                main()
            except SystemExit as stop:
                code = stop.code
            except BaseException:
                traceback.print_exc()
            finally:
                sys.stdout.flush()
                sys.stderr.flush()
                os._exit(code)
        _, status, used = os.wait4(child, 0)
        told = (os.pread(one.fileno(), 10**6, 0).decode(errors="replace") for one in (out, err))
        seconds = used.ru_utime + used.ru_stime
        ran = Ran(os.waitstatus_to_exitcode(status), *told, seconds, used.ru_maxrss / 1024)
    assert "Traceback" not in ran.err and "has a fault" not in ran.err, ran.err
    return ran


def done(course, *arguments, **more):
    ran = forked(course, *arguments, **more)
    assert ran.code == 0, ran.err
    return ran


def copied(course, parent):
    copy = Folder(parent, {})
    shutil.copytree(course.root, copy.root, dirs_exist_ok=True)
    return copy


def differing(ours, theirs):
    """The paths under two folders that are not the same in both."""
    ours, theirs = tree(ours), tree(theirs)
    return sorted(name for name in ours | theirs if ours.get(name, 0) != theirs.get(name, 0))
