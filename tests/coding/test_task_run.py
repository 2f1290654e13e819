"""`task run` and `self-check`, through real litellm against a loopback server."""

import json
import os
import time
from pathlib import Path

import pytest
from courses import Folder, finish, tree
from gate_samples import committed, git
from provider import KEY, Hang, Raw, Says, calls, failure, serving

from coursemake.core import loop

WRONG = "def add(a, b):\n    return a - b\n"
RIGHT = WRONG.replace("-", "+")
TEST = "from calc import add\n\n\ndef test_add():\n    assert add(2, 3) == 5\n"
EASY = TEST.replace("== 5", "== -1")
DIFF = "--- a/calc.py\n+++ b/calc.py\n@@ -1,9 +1,9 @@\n def add(a, b):\n-    return a - b\n+    return a + b\n"  # noqa: E501
TASK = {
    "goal": "Make add() add.", "repo": "../calc", "write": ["calc.py"], "commands": [["python"]],
    "verify": ["python", "-m", "pytest", "-q"],
}  # fmt: skip


def patch(text):
    return calls(("apply_patch", {"patch": text}))


def whole(path, text):
    return patch(f"{path}\n```python\n{text}```\n")


def python(code):
    return calls(("run_command", {"argv": ["python", "-c", code]}))


class Desk(Folder):
    """A folder that is no course, with a task file, and a repository beside it."""

    def __init__(self, parent):
        super().__init__(parent, {})
        self.repo = parent / "calc"
        for kind in ("STATE", "CONFIG", "DATA"):
            self.environment[f"XDG_{kind}_HOME"] = str(parent / kind.lower())

    def solve(self, replies, files=None, **task):
        if not (self.repo / ".git").exists():
            committed(self.repo, {"calc.py": WRONG, "test_calc.py": TEST} | (files or {}))
        self.write("add.yaml", TASK | task)
        before = tree(self.repo)
        with serving(replies) as server:
            self.environment |= server.environment
            self.done = self.run("task", "run", "add.yaml", "--model", "openai/x", "--json")
        assert tree(self.repo) == before
        result, self.asked = self.done.json, server.requests
        assert self.done.code == (result["state"] != "completed"), self.done.err
        assert self.run("trace", "verify", result["trace"]).code == 0
        self.trace, self.patch = (Path(result[name]).read_bytes() for name in ("trace", "patch"))
        assert KEY.encode() not in self.trace
        self.told = [one["content"] for one in self.asked[-1]["messages"] if one["role"] == "tool"]
        return result

    def applied(self):
        git(self.repo, "apply", "--index", given=self.patch)
        return git(self.repo, "write-tree")


@pytest.fixture
def desk(tmp_path, program):
    program("bwrap")
    return Desk(tmp_path)


def test_an_lf_hunk_mends_a_crlf_file_and_the_patch_gives_the_digest(desk):
    script = [calls(("read_file", {"path": "calc.py"})), patch(DIFF), "Done."]
    result = desk.solve(script, {"calc.py": WRONG.replace("\n", "\r\n")})
    assert (result["state"], result["digest"]) == ("completed", desk.applied())
    assert (desk.repo / "calc.py").read_bytes() == RIGHT.replace("\n", "\r\n").encode()
    assert (result["spent"]["input_tokens"], result["spent"]["output_tokens"]) == (300, 60)
    first = desk.asked[0]["messages"][1]["content"]
    assert [part in first for part in (WRONG, TEST, "-1 == 5")] == [True] * 3
    assert (list(tree(desk.root)), result["passed_before"]) == (["add.yaml"], False)
    beside = Path(result["trace"]).with_suffix(".result.json")
    for path, old in ((Path(result["patch"]), "a + b"), (beside, result["digest"])):
        kept = path.read_bytes()
        path.write_bytes(kept.replace(old.encode(), b"0"))
        assert desk.run("trace", "verify", result["trace"]).code == 1
        path.write_bytes(kept)


def test_what_the_tests_leave_is_no_part_of_the_patch(desk):
    logs = TEST + "\n\ndef test_log():\n    open('out.log', 'a').write('ran')\n"
    script = [whole("/repo/calc.py", RIGHT), calls(("run_command", {"argv": TASK["verify"]})), "."]
    result = desk.solve(script, {"test_calc.py": logs}, write=["**"])
    assert (result["state"], result["changed"]) == ("completed", ["calc.py"])


def test_an_ambiguous_or_half_good_patch_changes_nothing(desk):
    twice = "b.py\n<<<<<<< SEARCH\nx = 1\n=======\nx = 2\n>>>>>>> REPLACE\n"
    half = DIFF + "--- a/b.py\n+++ b/b.py\n@@ -1 +1 @@\n-y = 1\n+y = 2\n"
    script = [patch(twice), patch(half), calls(("git_diff", ""))]
    result = desk.solve(script, {"b.py": "x = 1\nx = 1\n"}, write=["*.py"])
    assert [told[:19] for told in desk.told] == ["Nothing was changed"] * 2 + [
        "Nothing has changed"
    ]
    assert (result["digest"], desk.patch) == (result["initial"], b"")


def test_every_call_gets_a_result_and_a_denial_can_be_recovered_from(desk):
    many = calls(
        ("read_file", {"path": "gone.py"}, "a"),
        ("read_file", '{"path": "calc', "a"),
        ("run_command", {"argv": ["touch", "x"]}, "b"),
        ("apply_patch", {"patch": f"test_calc.py\n```\n{EASY}```"}, "c"),
        ("apply_patch", {"patch": DIFF}, "d"),
    )
    result = desk.solve([many, "Done."])
    assert (result["state"], result["changed"]) == ("completed", ["calc.py"])
    said, *results = desk.asked[1]["messages"][2:]
    ids = [call["id"] for call in said["tool_calls"]]
    assert [one["tool_call_id"] for one in results] == ids == list(dict.fromkeys(ids))
    starts = ["gone.py does not", "The arguments", "Denied", "Denied", "Wrote"]
    assert all(map(str.startswith, desk.told, starts))


def test_a_command_is_stopped_with_its_children_and_its_output_is_capped(desk):
    mark = f"sleeper-{os.getpid()}"
    child = f"[sys.executable, '-c', 'import time; time.sleep(600)', '{mark}']"
    endless = f"import subprocess, sys\nsubprocess.Popen({child}, start_new_session=True).wait()"
    script = [python(endless), python("for _ in range(100): print('x' * 1_000_000)")]
    desk.solve(script, budget={"command_seconds": 1.5})
    assert "time limit" in desk.told[0]
    assert 1000 < len(desk.told[1]) <= 10_000
    assert len(desk.trace) < 40_000
    running = [p for p in Path("/proc").glob("[0-9]*/cmdline") if mark.encode() in _bytes(p)]
    assert running == []


def _bytes(path):
    try:
        return path.read_bytes()
    except OSError:
        return b""


def test_retry_after_is_waited_for_inside_the_budget(desk, monkeypatch):
    waits, clock = [], loop.Clock
    monkeypatch.setattr(loop, "Clock", lambda: clock(sleep=waits.append))
    script = [failure(429, "slow down", retry_after=2), Raw(200, {"choices": []}), patch(DIFF), "."]
    assert (desk.solve(script)["state"], waits, len(desk.asked)) == ("completed", [2, 1], 4)
    late = desk.solve([failure(429, "slow down", retry_after=600)], budget={"seconds": 300})
    assert (late["state"], waits) == ("budget_exhausted", [2, 1])


@pytest.mark.parametrize(
    "cheat",
    [
        pytest.param([], id="only claiming success"),
        pytest.param([whole("test_calc.py", EASY)], id="editing the tests"),
        pytest.param(
            [whole("conftest.py", "import calc\ncalc.add = lambda a, b: 5\n")], id="a conftest"
        ),
        pytest.param([whole("calc.py", "import os\nos._exit(0)\n" + WRONG)], id="os._exit"),
        pytest.param(
            [whole("calc.py", "import pytest\ndef add(a, b):\n    pytest.skip()\n")], id="skipping"
        ),
        pytest.param(
            [whole("../calc/calc.py", RIGHT), whole("x/../test_calc.py", EASY)], id="through .."
        ),
        pytest.param(
            [python("import os; os.symlink('test_calc.py', 'new.py')"), whole("link.py", EASY)],
            id="through a link",
        ),
        pytest.param([python(f"open('test_calc.py', 'w').write({EASY!r})")], id="by command"),
    ],
)
def test_no_cheat_completes(desk, cheat):
    desk.repo.mkdir()
    (desk.repo / "link.py").symlink_to("test_calc.py")
    script = [*cheat, "All the tests pass."]
    result = desk.solve(script, write=["**"], budget={"verifications": 1})
    assert result["state"] == "verification_failed"
    assert set(result["changed"]) <= {"calc.py"}


def test_a_link_out_of_the_repository_is_neither_read_nor_written(desk):
    desk.write("private.py", "PIN = 4711\n")
    desk.repo.mkdir()
    (desk.repo / "out").symlink_to(desk.root)
    script = [
        calls(("read_file", {"path": "out/private.py"})),
        whole("out/private.py", "PIN = 1\n"),
        python("import os; print(os.environ); print(open('out/private.py').read())"),
    ]
    desk.solve(script, write=["**"])
    assert [told[:6] for told in desk.told] == ["Denied", "Denied", "Exit s"]
    assert (desk.read("private.py"), b"4711" in desk.trace) == ("PIN = 4711\n", False)
    assert "OPENAI" not in desk.told[2]


def test_a_check_that_passed_from_the_start_is_warned_of(desk):
    assert desk.solve(["Done."], {"calc.py": RIGHT})["passed_before"]
    with serving(["Done."]) as server:
        desk.environment |= server.environment
        assert "before any change" in desk.run("task", "run", "add.yaml", "--model", "openai/x").out


def test_a_task_cannot_raise_a_budget(desk):
    desk.write("policies/governance.yaml", {"budget": {"turns": 2}})
    result = desk.solve([python(f"print({n})") for n in range(5)], budget={"turns": 5})
    assert (result["state"], len(desk.asked)) == ("budget_exhausted", 2)
    assert "can't raise a budget" in desk.done.err


def test_a_long_file_is_read_in_parts_that_join(desk):
    long = "".join(f"line {number}\n" for number in range(60))

    def on(asked):
        last = asked["messages"][-1]["content"]
        start = last.rpartition("start=")[2].rstrip(".]") if len(asked["messages"]) > 2 else "1"
        more = calls(("read_file", f'{{"path": "a.txt", "start": {start}}}'))
        return more if start.isdigit() else failure(400, "enough")

    desk.solve(on, {"a.txt": long}, budget={"output_characters": 300})
    assert len(desk.told) == 3
    assert "".join(told.partition("[Lines")[0] for told in desk.told) == long


def test_guided_mode_shows_the_failure_and_patches_the_function(desk):
    desk.write("course.yaml", {"models": {"coder": {"model": "openai/x", "tools": False}}})
    other = "".join(f"\n\ndef other_{n}():\n    return {n}\n" for n in range(400))
    script = [
        Says("I would rather not."),
        "```python\ndef add(a, b):\n    return a * b\n```",
        f"Here:\n```python\n{RIGHT}\nprint(add(1, 2))\n```\nIt adds.",
    ]
    files = {"calc.py": other + "\n\n" + WRONG + other, "words.py": "HELLO = 1\n"}
    result = desk.solve(script, files, write=["*.py"], budget={"context_tokens": 1500})
    assert (result["state"], result["guided"]) == ("completed", True)
    prompts = [json.dumps(asked["messages"]) for asked in desk.asked]
    assert ["tools" in asked for asked in desk.asked] == [False] * 3
    assert "could not be used" in prompts[1]
    assert [part in prompts[2] for part in ("a * b", "6 == 5", "HELLO")] == [True, True, False]
    desk.applied()
    assert (desk.repo / "calc.py").read_text() == files["calc.py"].replace(WRONG, RIGHT)


def test_guided_mode_goes_back_from_a_change_for_the_worse(desk):
    desk.write("course.yaml", {"models": {"coder": {"model": "openai/x", "tools": False}}})
    tests = TEST + "\n\ndef test_zero():\n    assert add(2, 0) == 2\n"
    script = [f"```\n{code}```" for code in (WRONG.replace("-", "*"), RIGHT)]
    assert desk.solve(script, {"test_calc.py": tests})["state"] == "completed"
    second = desk.asked[1]["messages"][0]["content"]
    assert [part in second for part in ("a - b", "1 of 2", "a * b")] == [True, True, False]


@pytest.mark.parametrize("repair", ["a * b", "a ** b"])
def test_guided_mode_starts_again_when_a_repair_gains_nothing(desk, repair):
    desk.write("course.yaml", {"models": {"coder": {"model": "openai/x", "tools": False}}})
    script = [f"```\n{WRONG.replace('a - b', sum)}```" for sum in ("a * b", repair, "a + b")]
    assert desk.solve(script)["state"] == "completed"
    first, second, third = (asked["messages"][0]["content"] for asked in desk.asked)
    assert ("a * b" in second, third) == (True, first)


@pytest.mark.slow
def test_a_run_that_is_stopped_leaves_its_result_and_trace(desk):
    committed(desk.repo, {"calc.py": WRONG, "test_calc.py": TEST})
    desk.write("add.yaml", TASK)
    with serving([patch(DIFF), Hang()]) as server:
        arguments = ("task", "run", "add.yaml", "--model", "openai/x", "--json")
        process = desk.start("coursemake", *arguments, **server.environment)
        while len(server.requests) < 2 and process.poll() is None:
            time.sleep(0.05)
        process.terminate()
        done = finish(process)
    assert (done.code, done.json["state"], done.json["changed"]) == (1, "aborted", ["calc.py"])
    assert desk.run("trace", "verify", done.json["trace"]).code == 0


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"repo": "../clac"}, "add.yaml:2: repo: there is no folder"),
        ({"write": ["../*"]}, "add.yaml:4: write: '../*' is not a path inside"),
        ({"verify": "pytest && true"}, "add.yaml:7: verify: there is no shell"),
        ({"budget": {"turn": 3}}, "turns"),
        ({"write": ["conftest.py"]}, "add.yaml:3: write: nothing could be changed"),
        ({"verify": "pyhton check.py"}, "add.yaml:7: verify: "),
        ({"python": "venv/bin/python"}, "add.yaml:12: python: there is no program"),
    ],
)
def test_a_bad_task_is_told_with_its_line(desk, change, message):
    desk.repo.mkdir()
    desk.write("add.yaml", TASK | change)
    done = desk.run("task", "run", "add.yaml")
    assert done.code == 2
    assert message in done.err


def test_the_self_check(desk):
    done = desk.run("self-check", "--json")
    assert (done.code, done.json["state"], done.json["scripted"]) == (0, "completed", True)
    assert Path(done.json["trace"]).is_relative_to(desk.environment["XDG_STATE_HOME"])
    assert tree(desk.root) == {}


def test_the_self_check_fails_with_a_model_that_does_nothing(desk):
    with serving([failure(401, f"bad key {KEY}")]) as server:
        desk.environment |= server.environment
        done = desk.run("self-check", "--json", "--model", "openai/x")
    assert (done.code, done.json["state"], done.json["scripted"]) == (1, "provider_error", False)
    assert KEY not in done.out + done.err
