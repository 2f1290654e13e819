import socket
import sys
import tracemalloc
import venv
from pathlib import Path

import pytest
from filelock import FileLock
from gate_samples import LIMITS, fill

from coursemake.adapters import sandbox
from coursemake.adapters.commands import OPT_IN, shell
from coursemake.core.errors import InputError


@pytest.fixture
def confined(program):
    program("bwrap")
    return shell()


@pytest.fixture(params=["confined", "unconfined"])
def run(request, monkeypatch, tmp_path):
    if request.param == "confined":
        made = request.getfixturevalue("confined")
    else:
        monkeypatch.setattr(sandbox, "confinement", lambda: "none is installed")
        made = shell(trusted=True)
    return lambda *argv, **limits: made(argv, tmp_path, LIMITS._replace(**limits))


def test_without_a_sandbox_code_runs_only_after_an_opt_in(monkeypatch, tmp_path):
    monkeypatch.setattr(sandbox, "confinement", lambda: "none is installed")
    monkeypatch.setenv(OPT_IN, "0")
    with pytest.raises(InputError, match=r"none is installed.*--no-sandbox"):
        shell()
    monkeypatch.setenv(OPT_IN, "1")
    assert shell()(["echo", "hi"], tmp_path, LIMITS).output == "hi\n"


def test_a_command_reaches_only_its_folder(confined, tmp_path):
    fill(tmp_path, {"outside.txt": "private", "repo/inside.txt": "open"})
    library = f"{sys.prefix}/lib"
    with socket.create_server(("127.0.0.1", 0)) as server:
        code = f"""import os, socket
print(os.getcwd(), open("inside.txt").read(), os.path.exists({str(tmp_path / "outside.txt")!r}))
print(os.path.exists({__file__!r}), socket.socket().connect_ex({server.getsockname()!r}) != 0)
print([os.access(place, os.W_OK) for place in (".", "/tmp", "/", "/usr", "/dev", {library!r})])
print(os.statvfs("/tmp").f_blocks * os.statvfs("/tmp").f_frsize >> 20)"""
        output = confined(["python", "-c", code], tmp_path / "repo", LIMITS).output
    assert output == "/repo open False\nFalse True\n[True, True, False, False, False, False]\n256\n"


def test_a_tasks_own_interpreter_shows_nothing_that_lies_beside_it(confined, tmp_path):
    venv.create(tmp_path / "project", symlinks=True)
    fill(tmp_path, {"project/notes.txt": "private", "repo/src/mine.py": "ANSWER = 42"})
    code = "import sys, os, mine; print(mine.ANSWER, *sorted(os.listdir(sys.prefix)))"
    own = shell(str(tmp_path / "project/bin/python"))
    ran = own(["sh", "-c", f'python3 -c "{code}"'], tmp_path / "repo", LIMITS)
    assert ran.output == "42 bin lib lib64 pyvenv.cfg\n"
    with pytest.raises(InputError, match="not a Python interpreter"):
        shell(str(tmp_path / "project/notes.txt"))


def test_the_environment_is_clean_and_the_input_empty(run, monkeypatch):
    monkeypatch.setenv("SOME_API_KEY", "made-up")
    ran = run("sh", "-c", "env; cat; exit 3")
    assert ran.code == 3 and "made-up" not in ran.output and "HOME=/tmp\n" in ran.output


@pytest.mark.parametrize("rest", ["", "time.sleep(600)"])
def test_detached_children_die_with_the_command(run, tmp_path, rest):
    code = f"""import fcntl, os, time
held = open("lock", "w"); fcntl.flock(held, fcntl.LOCK_EX)
r, w = os.pipe()
if not os.fork():
    os.setsid(); os.write(w, b"x"); time.sleep(600)
os.read(r, 1)
{rest}"""
    ran = run("python", "-c", code, seconds=1 if rest else 60)
    assert ran[::2] == ((None, "it reached the time limit of 1 s") if rest else (0, ""))
    with FileLock(tmp_path / "lock", timeout=30):
        pass


def test_output_is_capped_in_constant_memory(run):
    tracemalloc.start()
    endless = run("yes", output=200)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert endless.code is None and "output limit" in endless.stopped and peak < 2_000_000
    assert endless.output.startswith("y\ny\n") and len(endless.output) <= 200
    long = run("seq", "100000", output=200).output
    assert long.startswith("1\n2\n") and long.endswith("\n100000\n")
    assert "left out" in long and len(long) <= 200


def test_memory_and_file_size_are_bounded(run):
    assert "MemoryError" in run("python", "-c", "bytearray(300 << 20)", memory_mb=200).output
    assert "too large" in run("python", "-c", "open('big', 'w').truncate(129 << 20)").output


def test_a_command_that_cannot_start_is_a_result(run):
    assert run("no-such-program").code == 127
    for argv in [(), ("echo", "a\0b"), ("echo", "\ud800"), ("echo", "x" * 3_000_000)]:
        assert run(*argv).code is None and run(*argv).stopped


def test_an_edit_of_the_same_size_is_never_hidden_by_bytecode(run, tmp_path):
    fill(tmp_path, {"value.py": "print(1)"})
    script = "python -m compileall -q .; cp -p value.py was; echo -n 'print(2)' > value.py"
    assert run("sh", "-c", f"{script}; touch -r was value.py; python -c 'import value'")[1] == "2\n"


def test_output_holds_nothing_of_this_run_or_this_machine(run, tmp_path):
    test = "import json\ndef test_it(tmp_path):\n"
    test += " print(object(), tmp_path, '\\x1b[31m')\n json.loads('')"
    fill(tmp_path, {"test_it.py": test})
    output = run("pytest", "--tb=short", output=9000).output
    assert "<object object at 0x...> /tmp/pytest/pytest-0/test_it0 \n" in output
    assert "\n<python>/json/decoder.py" in output and output.endswith("\n1 failed\n")
    assert str(tmp_path) not in output and Path(sys.base_prefix).name not in output


def test_the_sandbox_has_a_made_up_user_and_host(confined, tmp_path):
    code = "import getpass, grp, os, socket; print(getpass.getuser(), grp.getgrgid(os.getgid())[0],"
    code += " socket.gethostbyname('localhost'))"
    assert (
        confined(["python", "-c", code], tmp_path, LIMITS).output == "sandbox sandbox 127.0.0.1\n"
    )
