"""Cascades in a real `serve`, with litellm calling a server on loopback."""

import subprocess
import sys
import threading
from pathlib import Path

import provider
import pytest
from cascading import GOAL, THREE_GENERATIONS, repo, served
from courses import Folder
from hosting import serving, started, until
from tutoring import built

from coursemake.core.trace import read
from coursemake.workflow import cascades

FLAGS = ("--port", "0", "--no-build", "--model", "none")
CHECK = ("python", "-S", "-c", "import test_all as t; t.test_add(); t.test_shout()")


@pytest.mark.slow
def test_a_killed_host_goes_on_and_starts_each_child_once(tmp_path, monkeypatch):
    course, reached, killed = Folder(tmp_path, {}), threading.Event(), threading.Event()
    course.root = built(tmp_path)
    first, second, last = THREE_GENERATIONS["worker-1.1"]

    def midway(_):
        reached.set()
        killed.wait(120)
        return second

    script = THREE_GENERATIONS | {"worker-1.1": [first, midway, last]}
    wish = {"goal": GOAL, "repo": str(repo(tmp_path)), "verify": CHECK, "model": "openai/x"}
    with provider.serving(served(script)) as server:
        course.environment |= server.environment | {"COURSEMAKE_NO_SANDBOX": "1"}
        for name, value in course.environment.items():
            monkeypatch.setenv(name, value)
        with started(course, *FLAGS) as (process, told, client):
            cascade = client(told["client"]).post("/api/cascades", json=wish).json()
            approval = f"/api/cascades/{cascade['id']}/approval"
            client(told["teacher"]).post(approval, json={"approved": True}).raise_for_status()
            assert reached.wait(120)
            process.kill()
            process.wait()
            killed.set()
        with serving(course.root) as again:
            done = until(again.client(told["client"]["token"]), cascade)
    assert (done["state"], done["verified"]) == ("completed", True)
    assert {one["id"] for one in done["conversations"]} == script.keys() - {"ask researcher-1.4"}
    for path in (cascades.home(course.root) / cascade["id"]).glob("*.jsonl"):
        kinds = [line.event.type for line in read(path)]
        assert (kinds.count("started"), kinds.count("ended")) == (1, 1)
    openings = [
        one["messages"][-1]["content"] for one in server.requests if len(one["messages"]) == 2
    ]
    assert sum("ou are worker-1.1." in one for one in openings) == 1


def test_a_host_with_no_cascades_leaves_the_engine_unimported(tmp_path):
    script = (
        "import pathlib, sys, hosting\n"
        "with hosting.serving(pathlib.Path(sys.argv[1])) as served:\n"
        "    assert served.teacher.get('/api/cascades').json() == {'cascades': []}\n"
        "assert 'coursemake.cascade.driver' not in sys.modules\n"
    )
    tests = Path(__file__).parent.parent
    subprocess.run([sys.executable, "-c", script, built(tmp_path)], cwd=tests, check=True)
