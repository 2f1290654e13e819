"""The shell as a program that starts, restarts and stops a real host."""

import os
import signal
import subprocess
from contextlib import closing

import psutil
import pytest
from courses import PROGRAMS, TIDES, Folder

from coursemake.cli.shell.launching import ensure
from coursemake.cli.shell.screen import Screen
from coursemake.core.errors import InputError
from coursemake.host.address import running
from coursemake.host.place import LOOPBACK, listener
from coursemake.host.tokens import Tokens
from coursemake.tutor.service import Tutor

KEY = "a-key-of-no-known-form"


@pytest.fixture
def course(tmp_path):
    made = Folder(tmp_path, {"topics/tides.md": TIDES})
    with listener(LOOPBACK, 0) as free:
        Tokens(made.root).remember(free.getsockname()[1])
    yield made
    if left := running(made.root):
        os.kill(left.pid, signal.SIGKILL)


def start(course):
    return subprocess.Popen(
        [PROGRAMS / "coursemake", "shell"], cwd=course.root, env=os.environ | course.environment,
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8",
        start_new_session=True,
    )  # fmt: skip


def until(shell, text, *lines):
    """Type some lines, and return what is printed up to a text."""
    print(*lines, sep="\n", file=shell.stdin, flush=True)
    printed = ""
    while text not in printed:
        line = shell.stdout.readline()
        assert line, printed
        printed += line
    return printed


def test_the_life_of_a_host(course):
    with start(course) as one, start(course) as other:
        greetings = until(one, "/learn tides") + until(other, "/learn tides")
        assert greetings.count("A host now runs") == 1
        first = running(course.root)
        assert os.getsid(first.pid) == first.pid
        other.communicate("/quit\n")
        assert other.returncode == 0 and running(course.root) == first

        until(one, "A quiz on", "/quiz tides")
        os.kill(first.pid, signal.SIGKILL)
        assert "started again" in until(one, "leave that one", "skip")

        printed = until(one, "stored nowhere", "/login openai", KEY)
        last = running(course.root)
        assert psutil.Process(last.pid).environ()["OPENAI_API_KEY"] == KEY
        printed += until(one, "The host has stopped", "/trace --json", "/stop-host")
        assert "[]" in printed and KEY not in printed
    assert one.returncode == 0 and running(course.root) is None

    tutor = Tutor(course.root)
    with closing(tutor.record.database):
        (held,) = tutor.transcripts.of(tutor.record.named("ada"))
        assert [one.message for one in tutor.transcripts.exchanges(held)] == ["", "skip"]
    assert last.token not in course.read("state/host.log")
    kept = (path for path in course.root.parent.rglob("*") if path.is_file())
    assert not [path for path in kept if KEY.encode() in path.read_bytes()]


def test_a_host_that_cannot_start_says_why(course, tmp_path):
    with pytest.raises(InputError, match=r"did not start: .*need --class"):
        ensure(course.root, ["--url=https://example.org"], Screen(), build=False)
    empty = Folder(tmp_path / "empty", {})
    assert "not a course" in empty.run("shell").err and not list(empty.root.iterdir())
