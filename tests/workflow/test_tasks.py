"""Tasks in a build, through litellm and a server on loopback."""

import json
import os
import shutil
import signal
import subprocess
import sys
import threading

import pytest
from courses import NOTES, TIDES, Folder, tree
from provider import Hang, calls, failure, serving

from coursemake.core.errors import InputError

WRONG, RIGHT = "def add(a, b):\n    return a - b\n", "def add(a, b):\n    return a + b\n"
TESTS = "from calc import add\n\n\ndef test_add():\n    assert [add(2, 3), add(1, 8)] == [5, 9]\n"
FIX = calls(("apply_patch", {"patch": "--- a/calc.py\n+++ b/calc.py\n@@ -2 +2 @@\n"
                             "-    return a - b\n+    return a + b\n"}))  # fmt: skip
TASK = {
    "goal": "Make add() add.",
    "repo": "../topics/calc",
    "write": ["calc.py"],
    "verify": ["python", "-S", "-c", "from calc import add; assert add(2, 3) == 5"],
}
CODING = NOTES | {
    "course.yaml": {"models": {"coder": "openai/x"}},
    "topics/calc/calc.py": WRONG,
    "topics/calc/README.md": "# Calc\n\nA **calculator** is a machine that does sums.\n",
    "tasks/Add Up.YML": TASK,
}
EXERCISE = {"topic": "Tides", "statement": "Sum two heights.", "starter": WRONG, "tests": TESTS}
OUT = "build/tasks/add-up/"


@pytest.fixture
def course(tmp_path, program):
    program("bwrap")
    made = Folder(tmp_path, CODING)
    made.environment |= {f"XDG_{one}_HOME": str(tmp_path / one) for one in ("CONFIG", "STATE")}
    return made


def build(course, replies, *targets, code=0):
    """Build while a server gives exactly these replies."""
    with serving(replies) as server:
        course.environment |= server.environment
        done = course.build(*targets, code=code)
    assert len(server.requests) == len(replies), done.err
    return done


def states(done):
    return {task["id"]: task["state"] for task in done.json["tasks"]}


def traces(course):
    return sorted(course.root.glob("state/traces/*.jsonl"))


def test_a_clone_with_no_key_builds_the_same_bytes(course, tmp_path):
    verify = ["python", "-m", "pytest", "-q"]
    course.write("tasks/Add Up.YML", TASK | {"verify": verify})
    course.write("topics/calc/test_calc.py", TESTS)
    busy = failure(429, "slow down", retry_after=0)
    done = build(course, [busy, calls(("run_command", {"argv": verify})), FIX, "Done."])
    assert states(done) == {"add-up": "completed"} and "asking openai/x" in done.err
    assert [topic["id"] for topic in done.json["topics"]] == ["tides", "waves"]
    assert "+    return a + b" in course.read(OUT + "patch.diff")
    assert course.read("topics/calc/calc.py") == WRONG
    assert "Make add() add." in course.read(OUT + "story.md")
    assert course.run("trace", "verify", "add-up").code == 0
    assert build(course, []).json["jobs"] == 0
    listed = [one["path"] for one in course.run("outputs", "--json").json["outputs"]]
    assert {OUT + name for name in tree(course / OUT)} == {p for p in listed if p.startswith(OUT)}

    clone = Folder(tmp_path / "elsewhere", {})
    ignore = shutil.ignore_patterns("build", "state", ".snakemake")
    shutil.copytree(course.root, clone.root, ignore=ignore, dirs_exist_ok=True)
    clone.environment = course.environment | {"OPENAI_API_KEY": ""}
    assert "asking" not in clone.build().err
    assert tree(clone / "build") == tree(course / "build")


def test_only_what_a_task_depends_on_reruns_it(course):
    build(course, [FIX, "Done."], "add-up")
    assert not (course / "build/lessons").exists()

    def reruns(name, content, replies=()):
        course.write(name, content)
        build(course, list(replies), "tasks/Add Up.YML")
        return ("task", "") in course.ran()

    assert not reruns("topics/tides.md", TIDES + "\nThe sea is salt.\n")
    assert not reruns("topics/calc/calc.py", WRONG)
    assert not reruns("tasks/Add Up.YML", "\ufeff# A remark\r\n" + course.read("tasks/Add Up.YML"))
    assert reruns("policies/governance.yaml", {"budget": {"turns": 9}})
    assert reruns("topics/calc/more.py", "", [FIX, "Done."])
    assert reruns("course.yaml", {"models": {"coder": "openai/y"}}, [FIX, "Done."])
    assert reruns("prompts/code-system.md", "Be brief.", [FIX, "Done."])
    kept = tree(course / "state"), tree(course / "replies")
    (course / "tasks/Add Up.YML").unlink()
    build(course, [], "waves")
    assert not (course / "build/tasks").exists()
    assert (tree(course / "state"), tree(course / "replies")) == kept


def test_a_failure_stays_until_it_is_asked_afresh_but_an_outage_does_not(course):
    course.write("tasks/Add Up.YML", TASK | {"budget": {"verifications": 1}})
    done = build(course, [failure(401, "bad key")], code=1)
    assert states(done) == {"add-up": "provider_error"} and "tries it again" in done.err
    for replies in (["It is done already."], []):
        done = build(course, replies, code=1)
        assert "tasks/Add Up.YML: it ended verification_failed" in done.err
        assert "It is done already." in course.read(OUT + "story.md")
        assert "neap tide" in course.page("tides") and not (course / "build/summary.json").exists()
    assert len(traces(course)) == 2 and json.loads(course.read(OUT + "audit.json"))["passed"]
    with serving([FIX, "Done."]) as server:
        course.environment |= server.environment
        handler = signal.getsignal(signal.SIGTERM)
        assert course.run("task", "run", "tasks/Add Up.YML").code == 0
        signal.signal(signal.SIGTERM, handler)
    assert states(build(course, [])) == {"add-up": "completed"}
    assert json.loads(course.read("build/summary.json"))["tasks"][0]["state"] == "completed"


def test_an_edited_trace_fails_the_build_and_a_lost_one_is_replayed(course):
    build(course, [FIX, "Done."], "tasks")
    (path,), built = traces(course), tree(course / "build")
    whole = path.read_bytes()
    for edited in (whole.replace(b"Done.", b"Dune."), b"".join(whole.splitlines(True)[:-1])):
        path.write_bytes(edited)
        assert states(build(course, [], "add-up", code=1)) == {"add-up": "audit_failed"}
        assert "fails its audit" in course.read(OUT + "story.md") and path.read_bytes() == edited
    path.unlink()
    build(course, [], "add-up")
    assert len(traces(course)) == 1 and tree(course / "build") == built


def test_a_refusal_to_start_is_tried_again(course, monkeypatch):
    def refuse(*_, **__):
        raise InputError("there is no sandbox")

    with monkeypatch.context() as patch:
        patch.setattr("coursemake.adapters.commands.shell", refuse)
        done = build(course, [], "add-up", code=2)
    assert "tasks/Add Up.YML: there is no sandbox" in done.err and not traces(course)
    build(course, [FIX, "Done."], "add-up")


def test_bad_task_files_leave_the_rest_to_be_built(course):
    bad = {
        "tasks/lost.yaml": (TASK | {"repo": "../nowhere"}, "tasks/lost.yaml:2: repo: "),
        "tasks/torn.yaml": ("goal: Add.\nwrite: [a\n", "tasks/torn.yaml:3: broken YAML"),
        "tasks/empty.yaml": ("", "tasks/empty.yaml:1: "),
        "tasks/stray.yaml": (EXERCISE | {"topic": "tidse"}, "stray.yaml:1: topic: there is no"),
        "tasks/a b.yaml": (TASK, "is also that of tasks/a-b.yml"),
        "tasks/a-b.yml": (TASK, "tasks/a b.yaml:1: "),
    }
    for name, (content, _) in bad.items():
        course.write(name, content)
    done = build(course, [FIX, "Done."], code=2)
    assert all(message in done.err for _, message in bad.values()) and "'tides'" in done.err
    assert states(done) == {"add-up": "completed"} and "neap tide" in course.page("tides")
    assert "6 tasks: 1 completed, 5 broken." in course.run("build").out
    assert "lost.yaml:2" in course.build("lost", code=2).err
    for slip in ("add-pu", "tasks/add-pu.yaml", "build/tasks/add-pu/story.md"):
        assert "'add-up'" in course.build(slip, code=2).err


def test_an_exercise_reaches_its_lesson_only_while_it_is_proven(course):
    (course / "tasks/Add Up.YML").unlink()
    shutil.rmtree(course / "topics/calc")
    course.write("tasks/sum.yaml", EXERCISE | {"solution": WRONG + "\n"})
    done = build(course, [], code=1)
    assert states(done) == {"sum": "withheld"} and not course.showing("Sum two heights")
    assert "tasks/sum.yaml" in course.read("build/lessons/tides/checklist.md")
    assert "neap tide" in course.page("tides")
    course.write("tasks/sum.yaml", EXERCISE)
    build(course, [failure(401, "bad key")], "tides", code=1)
    assert states(build(course, [FIX, "Done."])) == {"sum": "proven"}
    assert "Sum two heights" in course.page("tides") and ("lesson", "waves") not in course.ran()
    assert not course.showing("return a + b")
    assert "return a + b" in course.read("build/tasks/sum/proof.md")
    assert "sum" in course.run("trace", "tides").out
    course.write("topics/tides.md", TIDES + "\nThe sea is salt.\n")
    build(course, [])
    assert ("exercise", "") not in course.ran()
    course.write("tasks/sum.yaml", EXERCISE | {"solution": RIGHT})
    build(course, [])
    assert set(tree(course / "build/tasks/sum")) == {"proof.json", "proof.md"}
    (course / "tasks/sum.yaml").unlink()
    build(course, [])
    course.assert_equals_a_clean_build()


def test_a_hidden_solution_grades_and_the_build_warns_of_the_proofs_notes(course):
    (course / "tasks/Add Up.YML").unlink()
    secret = "def add(a, b):\n    return abs(b + a)\n"
    given = {"starter": WRONG.replace("add", "addd"), "solution": secret, "show_solution": False}
    course.write("tasks/sum.yaml", EXERCISE | given)
    told = build(course, []).err
    assert "tasks/sum.yaml: the tests use add, which the starter lacks; it defines addd" in told
    assert "tasks/sum.yaml: the tests accept 1 mutant" in told
    holding = {name for name, data in tree(course / "build").items() if b"b + a" in (data or b"")}
    assert holding == {"tasks/sum/proof.json", "tasks/sum/proof.md"}
    item = json.loads(course.read("build/lessons/tides/quiz.json"))["items"][-1]
    graded = course.run("grade", typed=json.dumps({"item": item, "response": RIGHT}))
    assert graded.json["verdict"] == "correct"


def test_a_course_may_hold_tasks_alone_and_be_their_repository(course):
    shutil.rmtree(course / "topics")
    course.write("calc.py", WRONG)
    course.write("tasks/Add Up.YML", TASK | {"repo": ".."})
    assert states(build(course, [FIX, "Done."])) == {"add-up": "completed"}
    assert build(course, []).json["jobs"] == 0


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_a_build_that_waits_on_its_model(course, number):
    def control_c(_):
        signal.pthread_kill(threading.main_thread().ident, number)
        return Hang()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    done = build(course, [control_c], "add-up", code=1)
    signal.signal(signal.SIGINT, handler)
    assert done.json["error"] == "The build was stopped before its end."
    assert not (course / OUT / "result.json").exists()
    assert course.run("trace", "verify", "add-up", "--json").json["state"] == "aborted"


def test_a_course_with_no_tasks_loads_nothing_of_them(tmp_path):
    program = (
        "import sys, pathlib; from coursemake.workflow import course, ledger, summary\n"
        "ledger.Ledger(course.Course(pathlib.Path.cwd())).sweep(); print(*sys.modules)"
    )
    folder = Folder(tmp_path)
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=folder.root, env=os.environ | folder.environment,
        capture_output=True, text=True, check=True,
    )  # fmt: skip
    assert not {"git", "litellm", "pytest", "coursemake.coding"} & set(done.stdout.split())
