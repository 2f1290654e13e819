"""A task file with `cascade:`, through `task run` and in a build."""

import json
import shutil
import signal
import threading
from pathlib import Path

import pytest
from cascade_samples import ENDS, SMALL, talking, who
from cascading import FAIL, FILES, GOAL, THREE_GENERATIONS, served
from courses import Folder, tree
from provider import Hang

from coursemake.cascade.ledger import Ledger

CHECK = "import calc, words; assert (calc.add(2, 3), words.shout('a')) == (5, 'A')"
TASK = {
    "goal": GOAL, "repo": "../code", "write": ["*"], "verify": ["python", "-S", "-c", CHECK],
    "cascade": True,
}  # fmt: skip
ADDING = TASK | {"verify": ["python", "-S", "-c", "open('new.txt')"]}
OUT = "build/tasks/mend/"


@pytest.fixture
def course(tmp_path, program):
    program("bwrap")
    files = {f"code/{name}": text for name, text in FILES.items()}
    return Folder(tmp_path, files | {"course.yaml": {"models": {"coder": "openai/x"}}})


def cascades(course):
    return sorted(course.root.glob("state/traces/cascades/*"))


@pytest.mark.slow
def test_a_stopped_build_resumes_and_a_clone_rebuilds_the_same_bytes(course, tmp_path):
    course.write("tasks/mend.yaml", TASK)
    answer = served(THREE_GENERATIONS)

    def interrupting(asked):
        if who(asked) != "worker-2.1":
            return answer(asked)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        return Hang()

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with talking(course, interrupting):
        course.build("mend", code=1)
        signal.signal(signal.SIGINT, handler)
        assert "`coursemake build mend`" in course.run("cascade", "resume").err
    with talking(course, answer) as server:
        course.build("mend")
        assert {who(one) for one in server.requests} == {"worker-2.1", "successor-3"}
        (folder,) = cascades(course)
        assert course.run("cascade", "ask", folder.name, "researcher-1.4", "Code?").code == 0
    assert json.loads(course.read(OUT + "result.json"))["spent"]["turns"] == 18
    assert all(f"conversation `{name}`" in course.read(OUT + "story.md") for name in ENDS)
    assert "+    return text.upper()" in course.read(OUT + "patch.diff")
    assert course.build("mend").json["jobs"] == 0

    clone = Folder(tmp_path / "elsewhere", {})
    ignore = shutil.ignore_patterns("build", "state", ".snakemake")
    shutil.copytree(course.root, clone.root, ignore=ignore, dirs_exist_ok=True)
    with talking(clone, []) as server:
        clone.build("mend")
    assert not server.requests and tree(clone / "build") == tree(course / "build")

    for name in ("worker-1.3", "ask-1-by-successor-2"):
        whole = (path := folder / f"{name}.jsonl").read_bytes()
        path.unlink()
        assert course.run("trace", "verify", "mend").code == 1
        path.write_bytes(whole)
    assert "is its result's" in course.run("trace", "verify", "mend").out
    path.write_bytes(whole.replace(b"It was", b"It is"))
    done = course.build("mend", code=1)
    assert done.json["tasks"][0]["state"] == "audit_failed" and path.name in done.err


def test_task_run_asks_afresh_and_an_outage_is_not_kept(course):
    limits = {"cascade": {"children": 2, "generations": 99}, "budget": {"cost": 3, "turns": 5}}
    course.write("tasks/mend.yaml", ADDING | limits)
    with talking(course, served(lambda _: [FAIL])):
        assert course.build("mend", code=1).json["tasks"][0]["state"] == "provider_error"
    assert not (course / "replies").exists()
    with talking(course, served(SMALL)):
        done = course.run("task", "run", "tasks/mend.yaml", "--json")
    assert done.code == 0 and "generations stays at 25" in done.err and "cost stays" not in done.err
    order = Ledger(Path(done.json["trace"]).parent).order
    assert (order.budget.cost, order.budget.children, order.policy.budget.turns) == (3, 2, 5)
    assert course.run("trace", "verify", done.json["trace"]).code == 0
    with talking(course, []):
        course.build("mend")
    assert json.loads(course.read(OUT + "result.json"))["head"] == done.json["head"]
    assert course.read(OUT + "patch.diff") == Path(done.json["patch"]).read_text()


def test_bad_keys_name_their_line(course):
    for change, told in (
        ({"cascade": "often"}, "cascade: give true, false"),
        ({"cascade": {"childern": 1}}, "children"),
        ({"goal": "x" * 20_001}, "mend.yaml:1: goal: "),
    ):
        course.write("tasks/mend.yaml", TASK | change)
        done = course.run("task", "run", "tasks/mend.yaml")
        assert done.code == 2 and told in done.err and "mend.yaml:" in done.err
