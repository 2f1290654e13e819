"""Marvin, against a server that keeps to its API's description."""

from datetime import timedelta

import pytest
from coaching import course, opened
from web_tools import DROP, FULL, web_tools

from coursemake.adapters.services import accounts, marvin, marvin_api
from coursemake.adapters.services.marvin import Marvin
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, ServiceError, Window

KEY, TODAY = "20260310-0a1b2c3d", "2026-03-10"


@pytest.fixture
def server(tmp_path, monkeypatch):
    with web_tools(tmp_path, monkeypatch) as (server, _):
        yield server
    assert not server.refused


@pytest.fixture(params=["", FULL], ids=["limited", "full"])
def full(server, request, monkeypatch):
    monkeypatch.setenv("MARVIN_FULL_ACCESS_TOKEN", request.param)
    return bool(request.param)


def read(server, *, anew=True):
    """`anew` is as in a new process."""
    if anew:
        marvin._recent.cache_clear()
    return Marvin().read(Window(server.time() - timedelta(days=1), server.time()))


def do(text="Walk", target="", *, key=KEY, again=False):
    return Marvin().perform(Action(effector="marvin", text=text, target=target), key, again=again)


def test_it_reads_the_open_tasks_of_today_and_the_overdue_ones(server):
    server.add("Plain", day=TODAY, dueDate="soon", isStarred=None, note=7)
    server.add("Both", day=TODAY, dueDate=TODAY, isStarred=True)
    server.add("Late", dueDate="2026-03-08")
    server.add("Tomorrow", day="2026-03-11")
    server.add(None, day=TODAY)
    for fields in ({"db": "Categories"}, {"backburner": True}, {"deletedAt": 1}, {"done": True}):
        server.add("Not to do", day=TODAY, **fields)
    assert [(one.ref, one.text, one.concern) for one in read(server)] == [
        ("task1", "The task “Both” is scheduled for today, and is due today.", ""),
        ("task2", "The task “Late” is open, and was due 2 days ago.", "overdue tasks"),
        ("task0", "The task “Plain” is scheduled for today.", ""),
    ]


def test_a_title_stays_as_written_and_any_success_counts(server):
    assert do("Fix #12 +today ~15 é").ref == "task0"
    assert server.docs["task0"]["title"] == "Fix #12 +today ~15 é"
    server.faults["addTask"] = 200, b"OK"
    assert do() == ("Added “Walk” to Marvin.", "")


@pytest.mark.parametrize("meanwhile", ["nothing", "scheduled", "done", "done days ago"])
def test_a_retry_finds_the_task_whose_reply_was_lost(server, meanwhile):
    do(key="20260310-ffffffff")
    server.faults["addTask"] = DROP
    with pytest.raises(ServiceError, match="can't be reached"):
        do()
    if meanwhile == "scheduled":
        server.docs["task1"].update(parentId="health", day=str(server.time().astimezone().date()))
    if "done" in meanwhile:
        server.finish(server.docs["task1"])
    server.time.sleep(5 * 86_400 * ("ago" in meanwhile))
    done = do(again=True)
    assert (done.ref, len(server.docs)) == ("task1", 2)
    assert ("completed since" in done.text) == ("done" in meanwhile)


def test_a_retry_creates_the_task_only_once_it_has_looked(server):
    server.faults = {"children": (500, b""), "doneItems": (404, b"")}
    with pytest.raises(ServiceError, match="is down"):
        do(again=True)
    assert not server.docs
    assert do(again=True).ref == "task0"


@pytest.mark.parametrize("lost", ["markDone", "update"])
def test_completing_acts_once_and_keeps_the_times_of_fields(server, full, lost):
    task = server.add("Walk", day=TODAY, fieldUpdates={"title": 5})
    server.faults[lost] = DROP
    if full or lost == "markDone":
        with pytest.raises(ServiceError, match="can't be reached"):
            do(target="task0")
    assert do(target="task0", again=True) == ("Marked “Walk” as done in Marvin.", "task0")
    times = {"done": task["updatedAt"], "doneAt": task["updatedAt"]} if full else {}
    assert task["done"]
    assert task["fieldUpdates"] == {"title": 5} | times
    assert all(task["doneAt"] <= one <= server.time.now * 1000 for one in times.values())
    before = repr(task)
    assert "done already" in do(target="task0").text
    assert repr(task) == before


def test_a_task_that_was_not_completed_is_never_said_to_be(server, full):
    server.add("Walk", day=TODAY, dueDate="2026-03-01")
    server.add("In the trash", deletedAt=1)
    for id in ["gone&id=task0", *["task1"] * full]:
        with pytest.raises(ServiceError, match="was deleted"):
            do(target=id)
    server.faults["markDone"] = 400, b""
    with pytest.raises(ServiceError, match="status 400"):
        do(target="task0", again=True)
    assert not any(one["done"] for one in server.docs.values())


def test_a_host_asks_once_in_five_minutes_and_after_a_change(server):
    server.add("Walk", day=TODAY)
    for _ in range(20):
        assert len(read(server, anew=False)) == 1
        server.time.sleep(29)
    assert server.asked == ["todayItems", "dueItems"] * 2
    server.time.sleep(30)
    read(server, anew=False)
    do(target="task0")
    assert read(server, anew=False) == []


def test_reading_stops_before_the_days_limit_and_acting_at_it(server):
    path = marvin_api.ACCOUNT._path
    accounts.Usage(hours={int(server.time.now): 1338}).save(path)
    read(server)
    with pytest.raises(ServiceError, match="1,440 requests a day"):
        read(server)
    do()
    accounts.Usage(hours={int(server.time.now): 1440}).save(path)
    with pytest.raises(ServiceError, match="1,440 requests a day"):
        do()
    assert len(server.asked) == 3
    server.time.sleep(25 * 3600)
    assert read(server) == []
    path.write_text("{")
    assert do().ref == "task1"


@pytest.mark.parametrize(
    ("after", "minutes"), [("600", 10), ("Tue, 10 Mar 2026 14:05:00 GMT", 5), ("soon", 1)]
)
def test_a_pause_that_the_server_asks_for_is_kept(server, after, minutes):
    server.faults["todayItems"] = 429, b"", {"Retry-After": after}
    with pytest.raises(ServiceError, match=f"try again in {minutes} minute"):
        read(server)
    server.time.sleep(minutes * 60 - 1)
    with pytest.raises(ServiceError, match="try again in 1 minute"):
        do()
    assert len(server.asked) == 1
    server.time.sleep(1)
    assert read(server) == []


def test_failures_are_told(server, monkeypatch):
    for answer, told in [
        ((502, b"<html>"), "is down"), ((200, b"<html>"), "not JSON"), ((302, b""), "status 302"),
        ((200, {"error": 1}), "unknown form"), ((200, [1, {}]), "unknown form"),
    ]:  # fmt: skip
        server.faults["todayItems"] = answer
        with pytest.raises(ServiceError, match=told):
            read(server)
    monkeypatch.setenv("MARVIN_API_TOKEN", "wrong")
    with pytest.raises(ServiceError, match=r"refused the token in MARVIN_API_TOKEN$"):
        do()


def test_describing_asks_no_server(server, monkeypatch):
    action = Action(effector="marvin", text="Walk")
    assert Marvin().describe(action) == "Add the task “Walk” to Marvin's inbox."
    with pytest.raises(ServiceError, match="needs some words"):
        Marvin().describe(action.replace(text=" "))
    monkeypatch.delenv("MARVIN_API_TOKEN")
    with pytest.raises(ServiceError, match="set MARVIN_API_TOKEN"):
        Marvin().describe(action)
    assert not server.asked


def test_confirming_through_a_lost_reply_files_one_task(server, tmp_path):
    coach = opened(course(tmp_path / "course", effectors=["marvin"]), server.time)
    draft = Draft(Action(effector="marvin", text="Walk"), "It is sunny.", "words:1")
    [id], _ = coach.desk.offer([draft], "off_screen", "rules")
    server.faults["addTask"] = DROP
    assert [coach.confirm(id).state for _ in range(3)] == ["failed", "taken", "taken"]
    assert [one["title"] for one in server.docs.values()] == ["Walk"]
