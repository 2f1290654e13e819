"""Beeminder, against a server that keeps to its API's description."""

import logging
from datetime import timedelta

import pytest
from coaching import course, opened
from web_tools import BEE, DROP, web_tools

from coursemake.adapters.services.beeminder import Beeminder
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, ServiceError, Window

KEY = "20260310-0a1b2c3d"
ACTION = Action(effector="beeminder", text="a&value=9 é", target="read", value=1234567.25)


@pytest.fixture
def server(tmp_path, monkeypatch):
    with web_tools(tmp_path, monkeypatch) as (_, server):
        server.add("read", 9, title="Pages", pledge=5.0, limsum="+2 within 0 days")
        yield server


def read(server, *goals):
    return Beeminder(goals).read(Window(server.time() - timedelta(days=1), server.time()))


def test_it_reads_the_goals_under_way_the_nearest_first(server):
    server.add("run", 100, title=None)
    server.add("sleep", 25)
    for slug, fields in [("a", {"frozen": True}), ("b", {"won": True}), ("c", {"losedate": None})]:
        server.add(slug, 1, **fields)
    first, *rest = read(server)
    assert first.text == (
        "The Beeminder goal read (“Pages”) derails today, with $5 at stake; "
        "its limit is +2 within 0 days."
    )
    assert (first.ref, first.concern) == ("read/1773183600", "a Beeminder deadline near")
    assert first.due == server.time() + timedelta(hours=9)
    assert [(one.name, one.value, one.concern) for one in rest] == [
        ("sleep", 1, ""),
        ("run", 4, ""),
    ]
    assert [one.name for one in read(server, "Run", "a")] == ["run"]
    with pytest.raises(ServiceError, match="no goal 'rum'"):
        read(server, "read", "rum")


def test_a_datapoint_is_added_once_and_an_edit_to_it_stays(server):
    assert Beeminder().perform(ACTION, KEY, again=True).ref == "read/p0"
    assert "Added 1234567.25" in Beeminder().perform(ACTION, KEY, again=False).text
    [point] = server.points
    assert (point["value"], point["comment"]) == (ACTION.value, ACTION.text)
    point["value"] = 3
    assert Beeminder().perform(ACTION, KEY, again=True).ref == "read/p0"
    Beeminder().perform(ACTION, "20260310-ffffffff", again=False)
    assert [one["value"] for one in server.points] == [3, ACTION.value]


def test_what_can_not_work_is_refused_with_no_request(server, monkeypatch):
    slugs = [{"target": slug} for slug in ("", "..", "read/x", "read.json?a=", "read\n")]
    for change in (*slugs, {"value": None}, {"value": float("nan")}):
        with pytest.raises(ServiceError, match=r"not the slug|needs a number"):
            Beeminder().perform(ACTION.replace(**change), KEY, again=True)
    zero = ACTION.replace(value=0, text="")
    assert Beeminder().describe(zero) == "Add 0 to the Beeminder goal read."
    monkeypatch.delenv("BEEMINDER_AUTH_TOKEN")
    with pytest.raises(ServiceError, match="set BEEMINDER_AUTH_TOKEN"):
        Beeminder().describe(ACTION)
    assert not server.asked


def test_failures_are_told_and_no_error_or_log_has_the_token(server, caplog, monkeypatch):
    caplog.set_level(logging.DEBUG)
    for answer, told in [
        ((406, {"errors": f"bad format for {BEE}"}), r"status 406: bad format for \[redacted\]$"),
        ((400, b"<html>"), "status 400$"), ((503, b""), "is down"), (DROP, "can't be reached"),
        ((301, b"", {"Location": f"/moved?auth_token={BEE}"}), "status 301$"),
        ((200, {"errors": "none"}), "unknown form"),
    ]:  # fmt: skip
        server.faults["goals.json"] = answer
        with pytest.raises(ServiceError, match=told):
            read(server)
    with pytest.raises(ServiceError, match="no goal 'gone'"):
        Beeminder().perform(ACTION.replace(target="gone"), KEY, again=False)
    server.faults["datapoints.json"] = 200, b"<html>"
    with pytest.raises(ServiceError, match="other than a datapoint"):
        Beeminder().perform(ACTION, KEY, again=False)
    monkeypatch.setenv("BEEMINDER_AUTH_TOKEN", f"{BEE}Old")
    with pytest.raises(ServiceError, match=r"refused the token in BEEMINDER_AUTH_TOKEN$"):
        read(server)
    assert "goals.json?[redacted]" in caplog.text
    assert BEE not in caplog.text


def test_confirming_through_a_limit_and_a_lost_reply_adds_one_datapoint(server, tmp_path):
    coach = opened(course(tmp_path / "course", effectors=["beeminder"]), server.time)
    [id], _ = coach.desk.offer([Draft(ACTION, "You said so.", "words:1")], "study", "rules")
    server.faults["datapoints.json"] = DROP
    assert coach.confirm(id).state == "failed"
    server.faults["datapoints.json"] = 429, b"", {"Retry-After": "120"}
    assert all("try again in 2 minutes" in coach.confirm(id).result for _ in range(2))
    server.time.sleep(120)
    assert coach.confirm(id).state == "taken"
    assert (len(server.points), len(server.asked)) == (1, 3)
    assert not any(BEE in path.read_text() for path in tmp_path.rglob("*") if path.is_file())
