"""Each command that writes a user's file, on a file system with too little room for it.

COURSEMAKE_DISK names a small file system of its own, which also holds the temporary files.
A command is tried with no room, then with more and more, until it has enough.
"""

import json
import os
import shutil
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import authors
import pytest
import response_logs
from courses import WAVES, Folder, tree
from provider import calls, serving
from trials import CHECKED, EXERCISE, differing, done, forked

from coursemake.adapters import litellm_runtime
from coursemake.core import trace
from coursemake.workflow.run import LOG

PAGE = 4096
ROOMS = (0, 1, 2, 4, 8, 24, 64, 160, 400, 4096)
"""In pages."""
FIX = "--- a/add.py\n+++ b/add.py\n@@ -2 +2 @@\n-    return a - b\n+    return a + b\n"
FILES = CHECKED | {
    "course.yaml": "# Mine.\n" + CHECKED["course.yaml"] + f"models:\n  judge: {authors.JUDGE}\n",
    "topics/air.md": authors.AIR,
    "topics/air.yaml": "# Mine.\ntitle: Air\n",
    "topics/shore.yaml": {
        "claims": [{"id": n, "text": f"The shore is {n}."} for n in ("wet", "dry")]
    },
    "policies/teaching.yaml": "# Mine.\n",
    "inbox.md": "- An old thought.\n" * 227,  # The next line needs another page.
    "log.csv": response_logs.csv(response_logs.simulated(40)),
    "mine.yaml": "formalism: 0.9\n",
    "work/repo/add.py": "def add(a, b):\n    return a - b\n",
    "work/add.yaml": {
        "repo": "repo",
        "goal": "Mend add.",
        "write": ["add.py"],
        "verify": ["python", "-c", "from add import add; assert add(1, 2) == 3"],
    },
}
SIGN = ("--confirm", "--source", "A walk")
COMMANDS = {
    "build": ("build",),
    "signoff": ("signoff", "shore", "dry", *SIGN),
    "draft": ("draft", "air", "--model", authors.AUTHOR, "--adopt"),
    "setup": ("setup", "--role", "tutor", "--model", "openai/tutor", "--yes"),
    "policy": ("policy", "adopt", "mine.yaml"),
    "learn": ("learn", "tides", "--model", "none"),
    "fit": ("fit", "log.csv"),
    "confirm": ("coach", "confirm"),
    "gate": ("coach", "gate", "capture", "auto"),
    "task": ("task", "run", "work/add.yaml", "--model", "openai/coder"),
    "init": ("init", "new"),
}
TYPED = "The sea rises and falls.\nI don't know.\n"


def answer(asked):
    if asked["model"] != "coder":
        return authors.answer(asked)
    is_patched = any(one["role"] == "tool" for one in asked["messages"])
    return "Done." if is_patched else calls(("apply_patch", {"patch": FIX}))


@pytest.fixture(scope="module")
def disk():
    path = Path(os.environ["COURSEMAKE_DISK"])
    assert os.path.ismount(path) and shutil.disk_usage(path).total <= 100_000_000
    return path


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A course with a sign-off, a learner record and a proposal, and the proposal's id."""
    litellm_runtime.library()
    course = Folder(tmp_path_factory.mktemp("used"), FILES)
    with serving(answer) as server:
        course.environment |= server.environment
        done(course, "build")
        done(course, "signoff", "shore", "wet", *SIGN)
        done(course, "build")
        done(course, "learn", "waves", "--model", "none", typed=TYPED)
        captured = done(course, "coach", "capture", "Buy a tide table", "--model", "none", "--json")
        yield course, json.loads(captured.out)["proposals"][0]["id"]


def clear(disk):
    for old in disk.iterdir():
        shutil.rmtree(old) if old.is_dir() else old.unlink()


def placed(course, disk, name):
    clear(disk)
    copy = Folder(disk, {})
    shutil.copytree(course.root, copy.root, dirs_exist_ok=True)
    (copy / LOG).unlink()  # Emptying it would make room.
    (disk / "tmp").mkdir()
    copy.environment = course.environment | copy.environment | {"TMPDIR": str(disk / "tmp")}
    for folder in ("build", ".snakemake") if name == "build" else ():
        shutil.rmtree(copy / folder)
    return copy


def fill(disk, pages):
    with (disk / "filler").open("wb", buffering=0) as filler:
        with suppress(OSError):
            while True:
                filler.write(bytes(256 * PAGE))
        assert shutil.disk_usage(disk).free == 0
        filler.truncate(filler.tell() - pages * PAGE)


def written(course):
    """The user's files. Those of `init` have a new id each time."""
    return {
        name: b"" if name == "new/course.yaml" and b"minutes" in content else content
        for name, content in tree(course.root).items()
        if content is not None and not name.startswith(("build/", ".snakemake/", "state/"))
    }


def turns(course):
    with closing(sqlite3.connect(course / "state/learners.sqlite")) as record:
        assert record.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return {*record.execute("SELECT * FROM turns")}


@pytest.mark.parametrize("name", COMMANDS)
def test_nothing_is_lost_and_the_next_run_equals_a_clean_one(name, used, disk, tmp_path, figures):
    original, proposal = used
    command = (*COMMANDS[name], *[proposal] * (name == "confirm"))
    course = placed(original, disk, name)
    before, spoken = written(course), turns(course)
    done(course, *command, typed=TYPED)
    after = written(course)
    assert after != before or name in ("build", "learn", "task")
    done(course, "build")
    shutil.copytree(course / "build", tmp_path / "clean")
    said = []
    for room in ROOMS:
        course = placed(original, disk, name)
        fill(disk, room)
        ran = forked(course, *command, typed=TYPED)
        (disk / "filler").unlink()
        now, told = written(course), f"{room} pages: {ran.err}{ran.out}"
        assert [
            one for one in before | now if now.get(one) not in (before.get(one), after.get(one))
        ] == [], told
        assert turns(course) >= spoken and not [*course.root.rglob("*.partial")], told
        for path in course.root.glob("state/**/*.jsonl"):
            assert list(trace.read(path)), told
        if ran.code:
            assert ran.code in (1, 2) and ("No space left" in told or "disk is full" in told), told
            said.append(ran.err.strip().splitlines()[-1].replace(str(disk), ""))
            done(course, *command, typed=TYPED)
        assert written(course) == after, told
        done(course, "build")
        assert differing(course / "build", tmp_path / "clean") == [], told
        if not ran.code:
            break
    assert said and not ran.code
    figures.append(
        f"{name}: refused {len(said)} times, and done with {room} pages. {said[-1][:150]}"
    )


@pytest.mark.parametrize("room", [0, 2, 4, 8, 12, 16, 24])
def test_no_verdict_on_code_comes_from_a_full_temporary_folder(room, disk, tmp_path):
    code = "from pathlib import Path\nprint(Path('a').write_bytes(bytes(50_000)))"
    claim = {"text": "It writes.", "run": {"code": code, "prints": "50000"}}
    files = {"topics/waves.md": WAVES, "topics/waves.yaml": {"claims": [claim]}}
    course = Folder(tmp_path, files | {"tasks/period.yaml": EXERCISE})
    clear(disk)
    course.environment["TMPDIR"] = str(disk)
    fill(disk, room)
    ran = forked(course, "build")
    (disk / "filler").unlink()
    assert not ran.code or "No space left" in ran.err, ran.err
    done(course, "build")
    assert {one["status"] for one in course.claims("waves")} == {"verified"}
