"""Builds that are killed, stopped, or run at once."""

import signal
import time

import pytest
from courses import TIDES, Folder, finish

from coursemake.workflow.session import session

TOPICS = {f"topics/shore-{index}.md": TIDES for index in range(12)}
HOLD = """
rule hold:
    output:
        "held"
    run:
        import time
        time.sleep(600)
"""


def wait_for(condition, process):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline and not condition():
        time.sleep(0.005)


@pytest.mark.parametrize("built_before", [False, True])
@pytest.mark.slow
def test_after_kill_9_the_next_build_equals_a_clean_one(tmp_path, built_before):
    course = Folder(tmp_path, TOPICS | {"rules/hold.smk": HOLD})
    if built_before:
        course.build()
    for name in TOPICS:
        course.write(name, TIDES.replace("neap", "slack"))

    def begun():
        try:
            return any("slack" in p.read_text() for p in course.root.glob("build/*/*/map.mmd"))
        except FileNotFoundError:
            return False

    process = course.start("coursemake", "build", "all", "hold")  # It can't end by itself.
    wait_for(begun, process)
    process.kill()
    assert finish(process).code == -signal.SIGKILL and begun()
    course.write("build/lessons/shore-0/.0123.partial", "half a file")
    course.write("topics/shore-1.md", TIDES)
    course.build()
    course.assert_equals_a_clean_build()


def test_a_build_that_is_stopped_does_not_claim_success(tmp_path, monkeypatch):
    def control_c(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("snakemake.scheduling.job_scheduler.JobScheduler.job_selector", control_c)
    assert "stopped" in Folder(tmp_path).build(code=1).json["error"]


@pytest.mark.slow
def test_two_builds_at_once_do_the_work_once(tmp_path):
    course = Folder(tmp_path)
    with session(course.root):
        both = [course.start("coursemake", "build", "--json") for _ in range(2)]
        waiting = [process.stderr.readline() for process in both]
        untouched = not (course / "build").exists()
    done = list(map(finish, both))
    assert untouched and all(line.startswith("Waiting for another build") for line in waiting)
    assert [one.code for one in done] == [0, 0]
    assert sorted(bool(one.json["jobs"]) for one in done) == [False, True]
    course.assert_equals_a_clean_build()
