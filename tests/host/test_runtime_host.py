import json
import os
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi import FastAPI
from fastapi.testclient import TestClient
from hypothesis import given
from hypothesis import strategies as st

from coursemake.host.runtime import root as rooted
from coursemake.host.runtime import texts
from coursemake.host.runtime.base import EXECUTE, RefusedError
from coursemake.host.runtime.local import LIMITS
from coursemake.host.runtime.modes import choose
from coursemake.host.runtime.requests import FILE_BYTES
from coursemake.host.runtime.routes import router

SECRET = "the-token-of-the-host"
FILE_CALLS = [
    ("fs.read", {}),
    ("fs.write", {"content": "x"}),
    ("fs.edit", {"search": "the", "replace": "x"}),
    ("source.diff", {"after": ""}),
]


@pytest.fixture(scope="module")
def served(program, tmp_path_factory):
    program("bwrap")
    root = tmp_path_factory.mktemp("course") / "state/workspace"
    runtime = choose(host=True, root=root, remote=None, cloud=None, loopback=True)
    app = FastAPI()
    app.include_router(router(runtime, reader=lambda: None, runner=lambda: None))
    with TestClient(app) as client:
        yield client, root


@pytest.fixture
def root(served):
    root = served[1]
    (root.parent / "token").write_text(SECRET)
    yield root
    assert (root.parent / "token").read_text() == SECRET
    assert sorted(os.listdir(root.parent)) == ["token", "workspace"]  # noqa: PTH208
    subprocess.run(["find", root, "-mindepth", "1", "-delete"], check=True)


@pytest.fixture
def ask(served, root):
    def ask(operation, status=200, **payload):
        body = json.dumps({"operation": operation, "payload": payload})
        reply = served[0].post(EXECUTE, content=body, headers={"Content-Type": "application/json"})
        assert reply.status_code == status, reply.text
        assert SECRET not in reply.text
        return reply.json() if status == 200 else reply.json()["detail"]

    return ask


def test_a_learner_writes_runs_and_mends_a_program(ask):
    ask("fs.write", path="week 1/área.py", content="print(2 + 3)\nexit(4)\n")
    ran = ask("shell.exec", command="python área.py; echo $? >&2", cwd="week 1")
    assert ran == {"exit_code": 0, "output": "5\n4\n", "stopped": None}
    edit = ask("fs.edit", path="week 1/área.py", search="+", replace="*")
    assert "-print(2 + 3)\n+print(2 * 3)\n" in edit["diff"]
    ran = ask("shell.exec", command=["python", "week 1/área.py"])
    assert (ran["exit_code"], ran["output"]) == (4, "6\n")
    assert ask("fs.read", path="./week 1/área.py")["content"] == "print(2 * 3)\nexit(4)\n"
    assert ask("fs.list")["entries"] == [{"name": "week 1", "kind": "folder", "size": None}]
    assert ask("fs.list", path="week 1/")["entries"][0]["size"] == 21
    diff = ask("source.diff", path="week 1/área.py", after="print(2 * 3)\n")
    assert (diff["added"], diff["removed"]) == (0, 1)


def test_no_shell_reads_the_arguments_or_the_folder(ask, root):
    (root / "-$(id)").mkdir()
    assert ask("shell.exec", command=["echo", "$HOME; *"], cwd="-$(id)")["output"] == "$HOME; *\n"
    assert ask("shell.exec", command=["no-such-program"])["exit_code"] == 127


def test_bytes_and_permissions_are_kept(ask, root):
    ask("fs.write", path="a", content="/wAB\n", encoding="base64")
    assert (root / "a").read_bytes() == b"\xff\0\1"
    assert ask("fs.read", path="a", encoding="base64")["content"] == "/wAB"
    assert "base64" in ask("fs.read", 422, path="a")
    assert "not base64" in ask("fs.write", 422, path="a", content="é!", encoding="base64")
    (root / "a").chmod(0o755)
    ask("fs.write", path="a", content="x\r\n")
    assert (root / "a").read_bytes() == b"x\r\n" and os.access(root / "a", os.X_OK)


@pytest.mark.parametrize(("operation", "more"), [*FILE_CALLS, ("fs.list", {})])
def test_a_path_outside_the_root_is_refused(ask, root, operation, more):
    (root / "up").symlink_to("..")
    (root / "link").symlink_to(root.parent / "token")
    (root / "dangling").symlink_to("../new")
    for path in (
        "../token",
        "a/../../token",
        f"{root.parent}/token",
        "up/token",
        "link",
        "dangling",
    ):
        assert "outside the root" in ask(operation, 403, path=path, **more)
    assert "NUL" in ask(operation, 422, path="a\0b", **more)
    assert str(root) not in ask(operation, 422, path="n" * 300, **more)


def test_what_a_command_plants_is_listed_but_not_opened(ask, root):
    ask("shell.exec", command="ln -s .. up; mkfifo pipe; touch \"$(printf 'z\\377')\"")
    kinds = {one["name"]: one["kind"] for one in ask("fs.list")["entries"]}
    assert kinds == {"pipe": "other", "up": "link", "z\ufffd": "file"}
    for operation, more in FILE_CALLS:
        assert "pipe" in ask(operation, 422, path="pipe", **more)
        assert "folder" in ask(operation, 422, path=".", **more)
    for cwd in ("up", "..", "/"):
        ask("shell.exec", 403, command="cat token", cwd=cwd)
    ask("shell.exec", 404, command="true", cwd="missing")
    ask("fs.read", 404, path="missing/file")


@pytest.mark.parametrize("swapped", ["folder", "link", "pipe"])
@pytest.mark.parametrize("writes", [False, True])
def test_a_swap_just_after_the_check_leads_nowhere(root, monkeypatch, swapped, writes):
    (root / "a").mkdir()
    (root / "a/token").write_text("mine")
    place, lstat = root / ("a" if swapped == "folder" else "a/token"), os.lstat

    def swapping(name, **where):
        status = lstat(name, **where)
        if name == place.name:
            place.rename(root / "moved")
            if swapped == "pipe":
                os.mkfifo(place)
            else:
                place.symlink_to(root.parent if swapped == "folder" else root.parent / "token")
        return status

    monkeypatch.setattr(os, "lstat", swapping)
    files = rooted.Root(root)
    if writes and swapped != "folder":
        files.write("a/token", b"new")
        assert not place.is_symlink() and place.read_text() == "new"
    else:
        with pytest.raises(RefusedError):
            files.write("a/token", b"new") if writes else files.read("a/token")
    assert (root / "moved").exists()


def test_a_command_has_no_records_keys_or_network(ask, root, monkeypatch):
    monkeypatch.setenv("COURSEMAKE_RUNTIME_TOKEN", SECRET)
    with socket.create_server(("127.0.0.1", 0)) as own:
        connect = f"import socket; socket.create_connection({own.getsockname()})"
        line = f'env; cat ../token {root.parent}/token; touch ../new; python -S -c "{connect}"'
        output = ask("shell.exec", command=line)["output"]
    assert "HOME=/tmp" in output and output.count("No such file") == 2
    assert "Read-only" in output and "ConnectionRefusedError" in output


def test_time_and_output_are_limited(ask):
    ran = ask("shell.exec", command="sleep 60", timeout=0.1)
    assert ran["exit_code"] is None and "time limit of 0.1 s" in ran["stopped"]
    output = ask("shell.exec", command="seq 200000")["output"]
    assert len(output) <= LIMITS.output_characters
    assert output.startswith("1\n2\n") and output.endswith("200000\n")


def test_sizes_are_limited(ask, root, monkeypatch):
    ask("fs.write", path="a", content="x" * FILE_BYTES)
    assert "1,000,000" in ask("fs.write", 413, path="b/c", content="é" * (FILE_BYTES // 2 + 1))
    ask("fs.edit", 413, path="a", search="x", replace="y" * 100_000, all=True)
    ask("source.diff", 413, before="\n" * (texts.MAX_LINES + 1), after="")
    assert [one.name for one in root.iterdir()] == ["a"]
    (root / "b").write_bytes(b"x" * (FILE_BYTES + 1))
    ask("fs.read", 413, path="b")
    assert not ask("fs.list")["truncated"]
    monkeypatch.setattr(rooted, "MAX_ENTRIES", 1)
    assert ask("fs.list")["truncated"]


def test_the_server_answers_while_commands_run_and_refuses_one_more(ask, root):
    line = "touch $0; until [ -e go ]; do sleep 0.02; done"
    with ThreadPoolExecutor(LIMITS.commands_at_once) as pool:
        commands = [["sh", "-c", line, str(n)] for n in range(LIMITS.commands_at_once)]
        running = [pool.submit(ask, "shell.exec", command=one) for one in commands]
        while len(ask("fs.list")["entries"]) < len(running):
            assert not any(one.done() for one in running)
            time.sleep(0.02)
        assert "at once" in ask("shell.exec", 429, command="true")
        ask("fs.write", path="go", content="")
        assert {one.result()["exit_code"] for one in running} == {0}
    assert ask("shell.exec", command="true")["exit_code"] == 0


def test_edits_at_once_are_all_kept(ask, root):
    (root / "a").write_text("".join(f"<{n}>\n" for n in range(8)) + "rest\n" * 2000)
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: ask("fs.edit", path="a", search=f"<{n}>", replace="ok"), range(8)))
    assert (root / "a").read_text().count("ok") == 8


@pytest.mark.parametrize(
    ("before", "edit", "after"),
    [
        ("a a\n", {"search": "a", "replace": "", "all": True}, " \n"),
        ("a\r\nb\r\n", {"search": "a", "replace": "a\nx"}, "a\r\nx\r\nb\r\n"),
        ("  a\n  b\n", {"search": "a\nb\n", "replace": "a\nc\n"}, "  a\n  c\n"),
        ("a\nb\n", {"patch": "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n a\n-b\n+c\n"}, "a\nc\n"),
    ],
)
def test_an_edit(ask, root, before, edit, after):
    (root / "f").write_bytes(before.encode())
    ask("fs.edit", path="f", **edit)
    assert (root / "f").read_bytes() == after.encode()


@pytest.mark.parametrize(
    ("edit", "told"),
    [
        ({"search": "aa", "replace": "b"}, "more than one place"),
        ({"search": "aab", "replace": "b"}, "1 | aaa"),
        ({"patch": "--- a/../token\n+++ b/../token\n@@ -1 +1 @@\n-x\n+y\n"}, "only f"),
        ({"patch": "--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-aaa\n"}, "can't delete"),
        ({"patch": "hello"}, "Nothing was changed"),
    ],
)
def test_a_doubtful_edit_changes_nothing(ask, root, edit, told):
    (root / "f").write_text("aaa\n")
    assert told in ask("fs.edit", 422, path="f", **edit)
    assert (root / "f").read_text() == "aaa\n"


def test_git_applies_each_diff(program, tmp_path):
    git, file = program("git"), tmp_path / "f"
    piece = st.sampled_from(["a\n", "b\r\n", "\n", "-- c\f", "".join(f"{n}\n" for n in range(7))])
    text = st.lists(piece, max_size=8).map("".join)

    @given(text, text)
    def check(before, after):
        made = texts.difference(before, after, "f")
        assert (made.diff == "") == (before == after)
        file.write_bytes(before.encode())
        if made.diff:
            subprocess.run([git, "apply"], input=made.diff.encode(), cwd=tmp_path, check=True)
        assert file.read_bytes() == after.encode()
        marks = [line[:1] for line in made.diff.split("\n")[2:]]
        assert (made.added, made.removed) == (marks.count("+"), marks.count("-"))

    check()
