"""The shell starts, restarts and stops a real host."""

import io
import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest import mock

import psutil
import pytest
import tutoring
from courses import TIDES, Folder
from hosting import serving

from coursemake.cli.shell import launching
from coursemake.cli.shell.commands import obey
from coursemake.cli.shell.owner import Owner
from coursemake.cli.shell.screen import Screen
from coursemake.cli.shell.state import Shell
from coursemake.cli.shell.talk import Talk
from coursemake.core.errors import GateError, InputError
from coursemake.host.address import FILE, Address, claimed, running, save_secret
from coursemake.host.place import LOOPBACK, listener
from coursemake.host.tokens import Tokens
from coursemake.tutor.service import Tutor

KEY = "a-key-of-no-known-form"


@pytest.fixture
def course(tmp_path):
    made = Folder(tmp_path, {"topics/tides.md": TIDES})
    with listener(LOOPBACK, 0) as free:
        Tokens(made.root).remember(free.getsockname()[1])
    with mock.patch.dict(os.environ, made.environment):
        yield made
    if left := running(made.root):
        os.kill(left.pid, signal.SIGKILL)


@pytest.mark.slow
def test_the_life_of_a_host(course, capfd):
    with (
        mock.patch.object(
            launching, "run", side_effect=lambda root, *_: tutoring.make(root)
        ) as run,
        ThreadPoolExecutor() as pool,
    ):
        owners = pool.map(lambda _: Owner(course.root, "ada", "", Screen()), range(2))
        other, owner = sorted(owners, key=lambda one: one.has_started_host)
    first = running(course.root)
    assert [call.args[1] for call in run.call_args_list] == [["build"]]
    assert other.address == owner.address == first and not other.has_started_host
    assert os.getsid(first.pid) == first.pid
    assert "keeps running" in course.run("shell", typed="/quit\n").out

    shell = Shell(owner, Screen(), Talk(owner, Screen()))
    obey(shell, "/quiz tides")
    os.kill(first.pid, signal.SIGKILL)
    obey(shell, "skip")
    with mock.patch("sys.stdin", io.StringIO(KEY)):
        obey(shell, "/login openai")
        obey(shell, "/trace --json")
    last = running(course.root)
    assert psutil.Process(last.pid).environ()["OPENAI_API_KEY"] == KEY
    with pytest.raises(SystemExit):
        obey(shell, "/stop-host")
    assert running(course.root) is None

    printed = capfd.readouterr().out
    assert "The host had stopped" in printed and "[]" in printed and KEY not in printed
    tutor = Tutor(course.root)
    with closing(tutor.record.database):
        (held,) = tutor.transcripts.of(tutor.record.named("ada"))
        assert [one.message for one in tutor.transcripts.exchanges(held)] == ["", "skip"]
    assert last.token not in course.read(launching.LOG)
    kept = (path for path in course.root.parent.rglob("*") if path.is_file())
    assert not [path for path in kept if KEY.encode() in path.read_bytes()]


def test_a_class_s_host_is_not_replaced_unasked(course, capsys):
    root = tutoring.built(course.root.parent / "class")
    with serving(root) as served, claimed(root):
        served.host.tokens.remember(served.port, is_class=True)
        save_secret(Address(url=served.url, pid=os.getpid(), token=served.token), root / FILE)
        owner = Owner(root, "ada", "", Screen())
    with mock.patch.object(launching, "_start") as start:
        with pytest.raises(GateError, match="serve --class"):
            owner.call("GET", "/session")
        assert not start.called
        launching.ensure(root, [], Screen(), build=False)
    assert start.called and "last host served a class" in capsys.readouterr().out


def test_a_host_that_cannot_start_says_why(course, tmp_path):
    with pytest.raises(InputError, match=r"did not start: .*need --class"):
        launching.ensure(course.root, ["--url=http://127.0.0.1"], Screen(), build=False)
    empty = Folder(tmp_path / "empty", {})
    assert "not a course" in empty.run("shell").err and not list(empty.root.iterdir())
