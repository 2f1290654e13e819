"""Each installation at work, in a folder of its own, with nothing of the checkout on any path."""

import json
import os
import re
import shutil
import signal
import subprocess
import threading
from contextlib import contextmanager

import httpx
import pytest
from courses import TIDES, WAVES, tree
from provider import serving

SAMPLE = (
    "topics/slope.*", "topics/derivative.*", "topics/lists.*", "topics/recursion.*",
    "tasks/flatten.yaml",
)  # fmt: skip
EXPORTS = ("apkg", "qti.zip", "imscc", "gift", "scorm.zip", "pdf")
RULE = """\
rule fronts:
    input: expand("build/lessons/{topic}/cards.json", topic=COURSE.topics)
    output: "build/fronts.txt"
    shell: "grep -h front {input} > {output}"
"""
IMPORT_ALL = """\
import importlib, pkgutil, sys, coursemake
assert coursemake.__file__.startswith(sys.prefix), coursemake.__file__
for module in pkgutil.walk_packages(coursemake.__path__, "coursemake."):
    if not module.name.endswith(("__main__", "_driver", ".worker")):
        try:
            importlib.import_module(module.name)
        except ModuleNotFoundError:
            print(module.name)
"""
PATIENCE = 600


class User:
    """Runs a venv's programs by their paths, as a tool installer does: the venv is not on PATH."""

    def __init__(self, programs, home):
        self.programs, self.root = programs, home / "my course"
        self.root.mkdir()
        self.environment = {"HOME": str(home), "PATH": os.defpath, "LOGNAME": "learner"}

    def write(self, name, text):
        (self.root / name).parent.mkdir(exist_ok=True)
        (self.root / name).write_text(text)

    @contextmanager
    def started(self, *arguments, program="coursemake", **environment):
        with subprocess.Popen(
            [self.programs / program, *arguments], cwd=self.root, encoding="utf-8",
            env=self.environment | environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
        ) as process:  # fmt: skip
            limit = threading.Timer(PATIENCE, process.kill)
            limit.start()
            try:
                yield process
            finally:
                process.send_signal(signal.SIGINT)
                process.wait()
                limit.cancel()

    def run(self, *arguments, typed="", code=0, **more):
        with self.started(*arguments, **more) as process:
            printed = process.communicate(typed)[0]
        assert process.returncode == code, printed
        return printed

    def json(self, *arguments, **more):
        return json.loads(self.run(*arguments, "--json", **more))


@pytest.fixture(scope="module")
def user(programs, tmp_path_factory):
    made = User(programs, tmp_path_factory.mktemp("home"))
    made.run("init")
    made.write("topics/tides.md", TIDES)
    made.write("topics/waves.md", WAVES)
    made.run("build")
    return made


def announced(process):
    """The first JSON value that a command which goes on running prints."""
    text = ""
    while not re.search(r"^(\{.*)?\}$", text, re.MULTILINE):
        text += (line := process.stdout.readline())
        assert line, f"it ended after {text!r}"
    return json.loads(text)


def test_every_module_imports_but_those_of_an_extra(user):
    lacking = user.run("-c", IMPORT_ALL, program="python").split()
    assert [n for n in lacking if not re.match(r"coursemake\.adapters\.(local\.|nli_)", n)] == []


def test_init_and_build_make_a_site(user):
    assert "widest range" in (user.root / "build/site/lessons/tides.html").read_text("utf-8")
    assert user.json("build")["jobs"] == 0


def test_a_rule_of_the_course_adds_a_target(user):
    user.write("rules/fronts.smk", RULE)
    user.run("build", "fronts")
    assert "crest" in (user.root / "build/fronts.txt").read_text("utf-8")


def test_the_tutor_marks_an_answer(user):
    opening = user.json("learn", "tides")
    items = json.loads((user.root / "build/lessons/tides/quiz.json").read_bytes())["items"]
    [item] = (one for one in items if one["id"] == opening["item"])
    key = item.get("answer") or next(one["text"] for one in item["options"] if one["correct"])
    last = user.run("learn", "tides", "--json", typed=key + "\n").splitlines()[-1]
    assert json.loads(last)["verdict"] == "correct"


def test_the_self_check_completes(user):
    assert user.json("self-check")["state"] == "completed"


def test_the_host_serves_a_page_with_its_scripts(user):
    with user.started("serve", "--port", "0", "--json") as host:
        told = announced(host)
        with httpx.Client(follow_redirects=True, trust_env=False, timeout=60) as browser:
            browser.get(told["learners"][0]["link"]).raise_for_status()
            page = browser.get(httpx.URL(told["url"]).join("/lessons/tides.html"))
            assert "widest range" in page.text
            needed = re.findall(
                r'<(?:script|link)\b[^>]*\b(?:src|href)="(?!data:)([^"]+)', page.text
            )
            assert "/app/app.js" in needed
            for name in needed:
                assert browser.get(page.url.join(name)).raise_for_status().content


def test_the_coach_proposes_a_goal(user):
    user.write("frame/goals.md", "# Goals\n\n- Read the chapter on currents\n")
    with (user.root / "course.yaml").open("a") as settings:
        settings.write("coach: {frame: frame/, effectors: {capture: {path: inbox.md}}}\n")
    assert any("currents" in one["text"] for one in user.json("coach", "propose")["proposals"])


def test_a_model_is_reached_through_litellm(user):
    pair = json.dumps({"claim": "The sea rises.", "evidence": "The sea rises."})
    with serving(['{"reason": "It says so.", "verdict": "supported"}']) as server:
        found = user.run("check", "--judge", "openai/x", typed=pair, **server.environment)
    assert (json.loads(found)["status"], len(server.requests)) == ("verified", 1)


def test_an_export_is_made(user):
    user.run("export", "gift")
    assert "=wave" in (user.root / "build/exports/course.gift").read_text("utf-8")


def test_the_release_passes_until_a_claim_is_open(user):
    assert user.json("release")["ok"]
    user.write("topics/waves.yaml", "claims:\n  - text: Waves never end.\n")
    assert not user.json("release", code=1)["ok"]
    (user.root / "topics/waves.yaml").unlink()


def test_watch_shows_a_page_anew_after_a_save(user):
    with user.started("watch", "--port", "0", "--json") as watcher:
        page = f"{announced(watcher)['url']}/lessons/waves.html"
        user.write("topics/waves.md", f"{WAVES}\nA **trough** is the lowest point of a wave.\n")
        assert announced(watcher)["ok"]
        assert "lowest point" in httpx.get(page, trust_env=False, timeout=60).text


def test_it_builds_the_bytes_that_the_checkout_does_with_the_same_libraries(
    programs, packed, tmp_path_factory
):
    def built(**environment):
        user = User(programs, tmp_path_factory.mktemp("home"))
        for path in (path for pattern in SAMPLE for path in packed.source.glob(pattern)):
            (user.root / path.parent.name).mkdir(exist_ok=True)
            shutil.copy(path, user.root / path.parent.name)
        user.run("build", "all", *(f"build/exports/course.{end}" for end in EXPORTS), **environment)
        return tree(user.root / "build")

    ours, theirs = built(), built(PYTHONPATH=str(packed.source / "src"))
    assert {"tasks/flatten/proof.json", "exports/course.pdf"} <= ours.keys() == theirs.keys()
    assert [name for name in ours if ours[name] != theirs[name]] == []
