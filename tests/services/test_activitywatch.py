"""The collector and the coach's buckets, against a real aw-server."""

import json
import subprocess
import sys
from collections import Counter
from datetime import UTC, datetime, timedelta, timezone
from pathlib import Path

import pytest
from activity import aw_server
from coaching import Clock, Source, course, opened

from coursemake.adapters.services import activitywatch, activitywatch_api, buckets
from coursemake.adapters.services.activitywatch import Activity
from coursemake.adapters.services.buckets import Buckets
from coursemake.core.coaching import Remembered, ServiceError, Window

NOW = datetime(2026, 3, 10, 14, 0, tzinfo=timezone(timedelta(hours=-5)))
DAY = 24 * 60


@pytest.fixture(scope="module")
def running():
    with aw_server() as server:
        yield server


@pytest.fixture
def server(running):
    running.clear()
    return running


@pytest.fixture
def asked(monkeypatch):
    """The method and the path of each request."""
    real, found = activitywatch_api.request, []

    def request(name, method, url, **options):
        found.append((method, url.rpartition("/buckets/")[2]))
        return real(name, method, url, **options)

    monkeypatch.setattr(activitywatch_api, "request", request)
    return found


def ago(minutes):
    return NOW - timedelta(minutes=minutes)


def hopping(start, count, seconds):
    times = (ago(start) + timedelta(seconds=n * seconds) for n in range(count))
    return [(time, seconds, ("Code", "firefox")[n % 2], "Biopsy") for n, time in enumerate(times)]


def read(server, **options):
    found = Activity(server.url, **options).read(Window(ago(DAY), NOW))
    return {one.name or one.ref.split("/")[0]: one for one in found}


def test_a_day_is_read_against_the_week_and_nothing_is_written(server, asked):
    for back in (2, 3, 4):
        server.seed_windows(hopping(back * DAY + 60, 20, 180))
        server.seed_away([(ago(back * DAY + 60), 3600, False)])
    server.seed_windows([(ago(200), 170 * 60, "Anki", "Biopsy"), *hopping(30, 90, 20)])
    server.seed_away([(ago(200), 3600, False), (ago(140), 2400, True), (ago(100), 6000, False)])
    server.seed_windows(hopping(60 * DAY, 5, 20), host="sold")
    found = read(server)
    assert {name: one.value for name, one in found.items()} == {
        "stretch": 100, "switching": 89, "screen": 160, "Anki": 130, "Code": 15, "firefox": 15,
    }  # fmt: skip
    assert [bool(one.concern) for one in found.values()] == [True] * 2 + [False] * 4
    assert "against a usual 6" in found["switching"].text
    assert "against about 60 minutes" in found["screen"].text
    assert [method for method, _ in asked] == ["GET"] * 4
    assert "Biopsy" not in repr(found)
    assert "Biopsy" in read(server, titles=True)["Anki"].text


def test_heartbeats_and_odd_events_are_read(server):
    odd = [{}, {"app": None}, {"app": ["x"], "title": 3}, {"app": "Code", "title": "\ud800"}]
    server.seed("windows", "currentwindow", [(ago(90), -5, odd[0])])
    events = [
        {"timestamp": ago(80 - 10 * n).isoformat(), "duration": 600, "data": data}
        for n, data in enumerate(odd)
    ]
    headers = {"Content-Type": "application/json"}
    server.api.post("/buckets/windows/events", content=json.dumps(events), headers=headers)
    server.seed("away ü", "afkstatus", [])
    server.seed("status", "afkstatus", [(ago(70), 600, {"status": "?"}), (ago(60), 60, {})])
    for minutes in range(10, -3, -1):
        beat = {"timestamp": ago(minutes).isoformat(), "data": {"app": "Anki", "title": "Deck"}}
        server.api.post("/buckets/windows/heartbeat?pulsetime=61", json=beat).raise_for_status()
    found = read(server, titles=True)
    assert [found[name].value for name in ("app", "Code", "Anki")] == [30, 10, 10]


def test_a_machine_left_on_for_weeks_is_not_in_use(server):
    server.seed_windows([(ago(600), 36_000, "firefox", "News")])
    server.seed_away([(ago(20 * DAY), 20 * DAY * 60 - 5, True)])
    assert {name: one.value for name, one in read(server).items()} == {"away": 20 * DAY}
    assert Activity(server.url).active(NOW) is None


def test_a_server_with_nothing_to_read_says_so(server, tmp_path):
    root = course(tmp_path, collectors={"activitywatch": {"url": server.url}})
    (notice,) = opened(root, Clock(NOW), course=Source()).situation().notices
    assert "start aw-watcher-window" in notice
    server.seed_windows(hopping(2 * DAY, 5, 20))
    with pytest.raises(ServiceError, match="nothing in the last day"):
        read(server)


def test_a_day_past_the_limit_is_said_to_be_cut(server, monkeypatch):
    monkeypatch.setattr(activitywatch, "MOST_EVENTS", 10)
    server.seed_windows(hopping(60, 30, 120))
    found = read(server)
    assert ("latest 10 events" in found["cut"].text, found["Code"].value) == (True, 10)


def test_the_active_window_is_the_one_on_the_machine_in_use(server):
    server.seed_windows([(ago(30), 1800, "firefox", "News")], host="desk")
    server.seed_away([(ago(30), 1795, True)], host="desk")
    server.seed_windows([(ago(40), 1200, "Anki", "Deck"), (ago(20), 1190, "Code", "main.py")])
    server.seed_away([(ago(40), 38 * 60, False)])
    active = Activity(server.url).active
    assert [active(ago(minutes)) for minutes in (25, 0, -2)] == [
        ("Anki", "Deck"), ("Code", "main.py"), None,
    ]  # fmt: skip


def remembered(*times, kind="coach_line"):
    return [Remembered(kind, f"{kind}{n}", at, {"id": 1, "n": n}) for n, at in enumerate(times)]


def keys(server):
    return sorted(one["key"] for one in server.coach_events())


@pytest.mark.parametrize("micro", [0, 1, 499, 500, 999, 1000, 999_499, 999_999])
def test_no_time_is_rounded_out_of_sight(server, micro):
    memory, events = Buckets(server.url, "c"), remembered(*[NOW.replace(microsecond=micro)] * 3)
    assert [memory.keep(some) for some in (events[:1], events * 2, events[2:])] == [1, 2, 0]
    assert keys(server) == [one.key for one in events]


def test_what_was_deleted_comes_back_in_few_requests(server, asked):
    memory = Buckets(server.url, "c")
    events = remembered(*map(ago, range(600))) + remembered(NOW, kind="action_taken")
    assert memory.keep(events) == 601
    for one in server.coach_events()[100:103]:
        server.api.delete(f"/buckets/{one['bucket']}/events/{one['id']}").raise_for_status()
    server.clear("coursemake-action_taken_c")
    assert memory.keep(events) == 4
    asked.clear()
    assert (memory.keep(events), [method for method, _ in asked]) == (0, ["GET"] * 4)
    assert keys(server) == sorted(one.key for one in events)


@pytest.mark.parametrize("is_late", [False, True], ids=["its answer is lost", "it lands late"])
@pytest.mark.parametrize("write", range(5))
def test_a_write_that_fails_leaves_no_duplicate(server, monkeypatch, write, is_late):
    real, writes = activitywatch_api.request, []

    def request(name, method, url, **options):
        def send():
            return real(name, method, url, **options)

        writes.extend([send] * (method == "POST"))
        if method == "POST" and len(writes) == write + 1:
            raise ServiceError("no answer" if is_late else f"lost {send().status}")
        return send()

    monkeypatch.setattr(activitywatch_api, "request", request)
    monkeypatch.setattr(buckets, "_BATCH", 2)
    memory = Buckets(server.url, "c")
    events = remembered(NOW, NOW, NOW) + remembered(NOW, kind="action_taken")
    with pytest.raises(ServiceError):
        memory.keep(events)
    memory.keep(events)
    if is_late:
        writes[write]()
        assert memory.keep(events) == 0
    assert keys(server) == sorted(one.key for one in events)


def test_other_buckets_are_left_alone(server):
    server.seed_windows(hopping(5, 3, 20))
    server.seed("coursemake-coach_line_taken", "notes", [(NOW, 0, {"key": "k"})] * 2)
    before = server.api.get("/export").json()["buckets"]
    with pytest.raises(ServiceError, match="another program's"):
        Buckets(server.url, "taken").keep(remembered(NOW))
    assert [Buckets(server.url, key).keep(remembered(NOW)) for key in "ab"] == [1, 1]
    assert before.items() <= server.api.get("/export").json()["buckets"].items()


def test_the_coach_goes_on_without_the_server_and_catches_up(server, tmp_path):
    root = course(tmp_path, collectors={"activitywatch": {"url": server.url}})
    coach = opened(root, Clock(NOW), course=Source())
    server.stop()
    try:
        advice = coach.propose()
        first = coach.dismiss(advice.proposals[0].id, "ask ada@example.org first")
        assert first.about not in [one.about for one in coach.propose().proposals]
    finally:
        server.start()
    assert "activitywatch is left out" in advice.notices[0]
    assert "catch up later" in advice.notices[-1]
    assert server.coach_events() == []
    coach.propose()
    assert keys(server) == sorted(one.key for one in coach.ledger.past().mirrored())
    (said,) = (one for one in server.coach_events() if one["kind"] == "feedback_given")
    assert (said["proposal"], "ada@" in said["words"], coach.unmirrored) == (first.id, False, "")


def test_rebuild_restores_deleted_buckets_from_all_of_the_ledger(server, tmp_path):
    def rebuild():
        words = [Path(sys.executable).with_name("coursemake"), "coach", "rebuild", "--json"]
        return json.loads(subprocess.check_output(words, cwd=root))["added"]

    def held():
        return sorted((one | {"id": 0} for one in server.coach_events()), key=lambda e: e["key"])

    root = course(tmp_path, collectors={"activitywatch": {"url": server.url}})
    clock = Clock(datetime(2025, 1, 15, tzinfo=UTC))
    for month in range(6):
        coach = opened(root, clock, course=Source())
        coach.confirm(coach.capture(f"Buy {month} pens").proposals[0].id)
        coach.propose()
        clock.pass_(days=30)
    before = held()
    kinds = Counter(one["kind"] for one in before)
    assert (kinds["action_taken"], kinds["coach_line"], len(kinds)) == (6, 6, 5)
    server.clear()
    assert (rebuild(), rebuild()) == (len(before), 0)
    assert held() == before
