import json

import provider
import pytest
from courses import Folder

SETTINGS = """\
coach:
  frame: frame/
  effectors:
    capture: {path: inbox.md, gate: confirm}
"""


@pytest.fixture
def course(tmp_path):
    made = Folder(tmp_path)
    made.write("course.yaml", SETTINGS)
    made.write("frame/goals.md", "# Goals\n\n- Learn the tides by heart\n- Draw a reef\n")
    return made


def coach(course, *words, code=0):
    done = course.run("coach", *words, "--json")
    assert done.code == code, done.err
    return done.json


def texts(course):
    return {one["text"]: one for one in coach(course, "propose")["proposals"]}


def test_day_one_from_a_goals_file_to_a_line_in_the_inbox(course):
    made = texts(course)
    tides, reef = made["Learn the tides by heart"], made["Draw a reef"]
    assert tides["effector"] == "capture" and "goals.md" in tides["why"]
    assert texts(course) == made and not (course / "inbox.md").exists()
    assert course.run("coach", "status").out == course.read("state/coach-status.txt")
    for _ in range(2):
        assert coach(course, "confirm", tides["id"])["state"] == "taken"
    assert coach(course, "dismiss", reef["id"])["state"] == "dismissed"
    assert "dismissed" in coach(course, "confirm", reef["id"], code=1)["error"]
    assert "no proposal" in coach(course, "confirm", "abc", code=2)["error"]
    assert texts(course) == {} and coach(course, "list") == {"proposals": []}
    assert course.read("inbox.md").count("tides") == 1 and "reef" not in course.read("inbox.md")
    [ledger] = (course / "state/traces/coach").glob("*.jsonl")
    assert course.run("trace", "verify", ledger).code == 0
    assert "action_taken" in course.run("trace", "show", ledger).out


def test_the_frame_shows_a_guess_which_can_be_dismissed_for_ever(course):
    course.write("frame/goals.md", "## Family\n- Tea with Gran\n- [x] Row\n## Values\n- Calm\n")
    advice = coach(course, "propose")
    assert "“Tea with Gran” is a goal is a guess; see `coach frame`" in advice["status"]
    assert "goal?      Tea with Gran" in course.run("coach", "frame").out
    coach(course, "dismiss", advice["proposals"][0]["id"], "--forever")
    roles = [one["role"] for one in coach(course, "frame")["lines"]]
    assert roles == ["heading", "dismissed", "done", "heading", "value"]


def test_the_brief_is_what_a_provider_receives(course):
    one = {"effector": "capture", "text": "Sketch one coral", "why": "It is small."}
    reply = provider.Says(json.dumps({"status": "Calm.", "proposals": [one]}))
    with provider.serving([reply]) as server:
        course.environment |= server.environment
        before = course.run("coach", "brief").out
        advice = coach(course, "propose", "--model", "openai/x")
    sent = "\n\n".join(one["content"] for one in server.requests[0]["messages"])

    def timeless(text):
        return [line for line in text.splitlines() if not line.startswith("It is ")]

    assert timeless(sent) == timeless(before) and "Draw a reef" in sent
    assert (advice["by"], advice["proposals"][0]["text"]) == ("openai/x", "Sketch one coral")


@pytest.mark.parametrize(
    "effectors",
    ["[Taskwarrior]", "taskwarrior", "\r\n    taskwarrior:", "\n    TaskWarrior: Confirm"],
)
def test_a_tool_may_be_named_in_any_way(course, effectors):
    course.write("course.yaml", f"coach:\n  effectors: {effectors}\n")
    gates = coach(course, "gate")["gates"]
    assert {name for name, gate in gates.items() if gate != "off"} == {"taskwarrior"}
    assert gates["taskwarrior"] == "confirm"


@pytest.mark.parametrize(
    ("written", "told"),
    [
        ("effectors:\n    captur:", "course.yaml:3: coach.effectors.captur: there is no such tool"),
        ("effectors:\n    capture: {gate: always}", "course.yaml:3"),
        ("effectors:\n    capture: {path: course.yaml}", "ends in .md"),
        ("modes:\n    study: {collectors: [marvn]}", "Did you mean 'marvin'"),
    ],
)
def test_a_slip_in_the_settings_is_named(course, written, told):
    course.write("course.yaml", f"coach:\n  {written}\n")
    assert told in coach(course, "propose", code=2)["error"]
