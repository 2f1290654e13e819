"""Cells run as in a notebook, under limits, with bubblewrap and without it."""

import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from coursemake.adapters import sandbox
from coursemake.core.ports import Ran


def run(*cells, echo=False, seconds=60):
    return sandbox.run_python(cells, echo=echo, seconds=seconds)


@pytest.fixture
def confined(program):
    program("bwrap")
    assert sandbox.confinement() is None


@pytest.fixture
def unconfined(monkeypatch):
    monkeypatch.setattr(sandbox, "confinement", lambda: "bubblewrap needs Linux")


@pytest.fixture(params=["confined", "unconfined"])
def either(request):
    request.getfixturevalue(request.param)


def test_cells_share_their_names_and_go_on_after_an_error(either):
    assert run("x = 'π'", "print(1); 1/0", "print(x, end='')", "x +", "assert not x") == [
        Ran(""),
        Ran("1\n", "ZeroDivisionError: division by zero"),
        Ran("π"),
        Ran("", "SyntaxError: invalid syntax (<cell>, line 1)"),
        Ran("", "AssertionError"),
    ]
    assert run("x") == [Ran("", "NameError: name 'x' is not defined")]
    assert run() == []


def test_echo_prints_the_last_expression(either):
    cells = "1\n'a'", "None", "2;", "for i in [1]: i", "print(3)", ""
    assert [ran.output for ran in run(*cells, echo=True)] == ["'a'\n", "", "", "", "3\n", ""]
    assert run("1") == [Ran("")]


def test_exit_ends_only_the_cell(either):
    assert run("import sys; print(1); sys.exit(0); print(2)", "sys.exit(3)", "print(4)") == [
        Ran("1\n"),
        Ran("", "SystemExit: 3"),
        Ran("4\n"),
    ]


def test_output_is_all_of_standard_output_and_nothing_else(either):
    mixed = "import os, sys; print(1); os.system('echo 2'); print(0, file=sys.stderr); print(3)"
    long = f"print('{'x' * 300_000}')"
    assert run(mixed, long, "os.write(1, b'\\xff')") == [
        Ran("1\n2\n3\n"),
        Ran("x" * 300_000 + "\n"),
        Ran("\ufffd"),
    ]


def test_cells_are_the_main_module(either):
    cell = "import pickle\nclass A: pass\nprint(__name__, type(pickle.loads(pickle.dumps(A()))))"
    assert run(cell) == [Ran("__main__ <class '__main__.A'>\n")]


def test_every_run_starts_alike(either, monkeypatch):
    monkeypatch.setenv("COURSE_SETTING", "1")
    cells = (
        "import os; print(os.listdir(), os.getenv('COURSE_SETTING')); open('a', 'w').close()",
        "input()",
        "open(os.path.abspath('missing'))",
        "print(hash('a'))",
    )
    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(lambda _: run(*cells), range(2))
    assert first == second
    assert first[:3] == [
        Ran("[] None\n"),
        Ran("", "EOFError: EOF when reading a line"),
        Ran("", "FileNotFoundError: [Errno 2] No such file or directory: '/scratch/missing'"),
    ]


@pytest.mark.parametrize(
    ("cell", "reason"),
    [
        ("while True: print('x' * 999)", "the code reached the output limit of 1 MB"),
        ("open('big', 'wb').truncate(1 << 30)", "the code reached the file limit of 64 MB"),
        ("import os; os._exit(0)", "the interpreter stopped before the code had finished"),
        pytest.param(
            "bytes(3 << 30)",
            "the code reached the memory limit of 2048 MB",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="Linux bounds memory"),
        ),
    ],
)
def test_a_limit_leaves_that_cell_and_the_rest_undecided(either, cell, reason):
    before, cut, after = run("print(1)", cell, "print(2)")
    assert before == Ran("1\n")
    assert (cut.error, cut.undecided) == ("", reason)
    assert after == Ran("", undecided=f"an earlier cell was cut short: {reason}")


def test_the_time_limit(either):
    reason = "the code reached the time limit of 0.2 s"
    assert run("while True: pass", seconds=0.2) == [Ran("", undecided=reason)]


def test_children_are_killed(unconfined, ended):
    [ran] = run("import subprocess; print(subprocess.Popen(['sleep', '100']).pid)")
    assert ended(int(ran.output))


def test_a_cell_ends_when_its_caller_is_killed(tmp_path, ended):
    note = tmp_path / "pid"
    cell = f"import os, time\nopen({str(note)!r}, 'w').write(str(os.getpid()))\n"
    cell += "os.kill(os.getppid(), 9); time.sleep(100)"
    caller = "from coursemake.adapters import sandbox\nsandbox.confinement = lambda: 'off'\n"
    caller += f"sandbox.run_python([{cell!r}], echo=False, seconds=100)"
    subprocess.run([sys.executable, "-c", caller], env={"TMPDIR": str(tmp_path)}, timeout=60)
    assert ended(int(note.read_text()))


def test_bubblewrap_hides_the_teachers_files(confined, tmp_path):
    notes = tmp_path / "notes.md"
    notes.write_text("mine")
    read, write, library = run(
        f"open({str(notes)!r})", f"open({str(notes)!r}, 'w')", "import yaml; print(yaml.__name__)"
    )
    assert read.error.startswith("FileNotFoundError")
    assert write.error.startswith("FileNotFoundError")
    assert notes.read_text() == "mine"
    assert library == Ran("yaml\n")


def test_bubblewrap_has_no_network(confined, request):
    with socket.create_server(("127.0.0.1", 0)) as server:
        cell = f"import socket; socket.create_connection({server.getsockname()}).close()"
        assert run(cell)[0].error.startswith("ConnectionRefusedError")
        request.getfixturevalue("unconfined")
        assert run(cell) == [Ran("")]


@pytest.mark.skipif(sys.platform != "linux", reason="bubblewrap needs Linux")
def test_confinement_says_why_it_is_missing(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert sandbox.confinement.__wrapped__() == "bubblewrap (bwrap) is not installed"
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'no user namespaces' >&2; exit 1")
    (tmp_path / "bwrap").chmod(0o755)
    assert sandbox.confinement.__wrapped__() == "bubblewrap does not work here: no user namespaces"
