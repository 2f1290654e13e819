# ruff: noqa: F811
"""From window events in a real ActivityWatch to one task in a real Taskwarrior."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from activity import aw_server
from browsers import browser  # noqa: F401
from courses import TIDES, Folder
from hosting import started
from task_tools import taskwarrior
from web_visits import PATIENT, shows

from coursemake.coach.board import STATUS

CHORE = "Water the tomatoes"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


@pytest.fixture
def activity():
    with aw_server() as server:
        yield server


def flit(activity):
    """Twenty minutes up to now, with another app every twenty seconds."""
    start, apps = datetime.now(UTC) - timedelta(minutes=20), ("firefox", "slack", "code")
    activity.seed_away([(start, 1200, False)])
    activity.seed_windows(
        [(start + timedelta(seconds=20 * n), 20, apps[n % 3], "A window") for n in range(60)]
    )


def comes_true(page, condition):
    """Whether it does within half a minute, in which the browser's events go on."""
    return any(condition() or page.wait_for_timeout(50) for _ in range(600))


def test_a_spike_becomes_one_task(activity, browser, program, tmp_path, monkeypatch):
    program("task")
    tasks = taskwarrior(tmp_path, monkeypatch)
    settings = {
        "collectors": {"activitywatch": {"url": activity.url}, "taskwarrior": "on"},
        "effectors": {"taskwarrior": "confirm"},
        "triggers": {"every": 0.3, "quiet": "off"},
    }
    course = Folder(
        tmp_path,
        {
            "topics/tides.md": TIDES,
            "frame/off-screen.md": f"# Off-screen\n\n- {CHORE}\n",
            "course.yaml": {"coach": settings},
        },
    )
    assert course.call("coursemake", "build").code == 0
    with (
        started(course, "--port", "0", "--model", "none") as (_, told, client),
        browser.new_context(service_workers="block", **PHONE) as phone,
    ):
        phone.set_default_timeout(60_000)
        phone.add_init_script(PATIENT)
        page, posted = phone.new_page(), []
        page.on("request", lambda one: one.method != "GET" and posted.append(one.url))
        page.goto(told["coach"]["link"])
        shows(page, ".slip", "Nothing waits for you")

        flit(activity)
        shows(page, ".proposal h2", CHORE)
        shows(page, ".proposal .why", "switches between apps")
        assert comes_true(page, lambda: course.read(STATUS) == f"Next: {CHORE}\n")
        assert (posted, tasks.export()) == ([], [])

        confirm = page.get_by_role("button", name="Confirm")
        # A new card takes no tap for a moment, and Playwright would scroll in search of a way.
        assert comes_true(page, lambda: not page.evaluate("document.getAnimations().length"))
        confirm.tap(trial=True)
        box = confirm.bounding_box()
        assert page.evaluate("scrollY") == 0
        # The request is held, or a busy machine could put the reply between the taps.
        sent = []
        page.route("**/confirm", lambda route: sent.append(route))
        for _ in range(2):
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert comes_true(page, lambda: sent)
        sent[0].continue_()
        shows(page, ".settled", "Done")
        # The page sends one request for two taps. A second device would send its own.
        (address,) = posted
        done = client(told["teacher"]).post(address).raise_for_status().json()["proposal"]
        (task,) = tasks.export()
        assert (task["description"], task["status"]) == (CHORE, "pending")
        assert done["ref"] == task["uuid"]
        assert course.read(STATUS) == f"{done['result']}\n" == course.run("coach", "status").out

        events = activity.coach_events()
        kinds = ("mode_started", "proposal_made", "coach_line", "feedback_given", "action_taken")
        assert Counter(one["kind"] for one in events) == dict.fromkeys(kinds, 1)
        held = {one["kind"]: one for one in events}
        assert held["mode_started"]["mode"] == "off_screen"
        assert held["coach_line"]["cause"] == "switching"
        assert held["feedback_given"]["verdict"] == "confirmed"
        assert held["proposal_made"]["proposal"] == held["action_taken"]["proposal"] == done["id"]
        assert held["action_taken"]["ref"] == task["uuid"]

        with page.expect_response("**/propose") as asked:
            page.get_by_role("button", name="Off-screen").tap()
        after = asked.value.json()
        assert (after["proposals"], after["notices"]) == ([], [])
        shows(page, ".slip", "Nothing waits for you")
        assert tasks.export() == [task]
