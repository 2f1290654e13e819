"""The coach's routes, and the watcher, in a host that is listening."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from coaching import Source, course, opened
from hosting import serving

from coursemake.coach.board import STATUS
from coursemake.coach.focus.period import NO_WATCHER
from coursemake.coach.notes import ActionBegun, CoachLine
from coursemake.core.coaching import Signal
from coursemake.host import limits
from coursemake.host.coach.watcher import Watcher, uses_coach
from coursemake.host.tokens import CLIENT
from coursemake.workflow import coach_focus, coaching

API = "/api/coach"
BRISK = {"every": 0.02, "quiet": "off"}


@pytest.fixture(scope="module")
def host(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("coach"), owner="Ada") as served:
        assert not served.host.watcher.is_running
        assert not (served.root / STATUS).exists()
        served.host.watcher.stop()
        yield served


@pytest.fixture(autouse=True)
def sources(monkeypatch):
    """Stand-ins for the collectors, and no desktop."""
    found = {"course": Source(), "activitywatch": Source()}
    monkeypatch.setattr(coaching, "_collector", lambda root, settings, name: found[name])
    monkeypatch.setattr(coaching, "_memory", lambda *_: None)
    monkeypatch.delenv("DISPLAY", raising=False)
    return found


@pytest.fixture
def served(host):
    course(host.root, triggers={"quiet": "off"})
    for path in (*host.root.glob("state/traces/coach/*.jsonl"), *host.root.glob("inbox.md")):
        path.unlink()
    return host


def post(served, path, **body):
    return served.teacher.post(f"{API}/{path}", json=body or None).raise_for_status().json()


def until(found):
    deadline = time.monotonic() + 20
    while not (value := found()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return value


def test_only_the_teacher_and_the_hosts_own_learner_reach_it(served):
    before = (served.root / "course.yaml").read_text()
    for other in (served.learner("Ben"), served.client(served.host.tokens.of(CLIENT))):
        assert other.get(API).status_code == other.get("/app/coach").status_code == 403
        assert other.put(f"{API}/gates/frame", json={"gate": "auto"}).status_code == 403
    assert (served.root / "course.yaml").read_text() == before
    now = served.learner("ada").put(f"{API}/gates/frame", json={"gate": "auto"}).json()
    assert (now["gates"]["frame"], now["gates"]["capture"]) == ("auto", "confirm")
    assert served.teacher.get(API).json()["gates"] == now["gates"]


def test_a_proposal_is_discussed_and_dismissed_and_a_source_that_is_down_is_told(served, sources):
    sources["course"].down = "no record"
    now = post(served, "propose")
    assert (now["by"], now["told"]) == ("rules", ["course is left out: no record"])
    path = f"proposals/{now['proposal']['id']}"
    talked = post(served, f"{path}/discuss", message="Why?")["proposal"]
    assert talked["discussion"][0]["words"] == "Why?"
    path = f"proposals/{talked['id']}"
    after = post(served, f"{path}/dismiss", reason="Not today")
    assert after["proposal"]["reason"] == "Not today"
    assert talked["id"] not in [one["id"] for one in after["proposals"]]
    assert served.teacher.post(f"{API}/{path}/confirm").status_code == 409


def test_taps_at_once_act_once(served):
    one = post(served, "capture", text="The sky is a gradient")["proposal"]
    with ThreadPoolExecutor() as pool:
        taps = pool.map(lambda _: post(served, f"proposals/{one['id']}/confirm"), range(3))
        assert {now["proposal"]["state"] for now in taps} == {"taken"}
    assert (served.root / "inbox.md").read_text().count("gradient") == 1


def test_a_focus_period_runs_its_course(served):
    assert post(served, "focus/plan", action="Read")["focus"]["phase"] == "planning"
    now = post(served, "focus/start", success="One page", minutes=10)
    assert (now["focus"]["action"], now["focus"]["minutes"]) == ("Read", 10)
    assert now["quiet"] == "A focus period is under way."
    assert served.teacher.post(f"{API}/propose", json={"mode": "Off-screen"}).status_code == 409
    assert post(served, "focus/end")["focus"]["phase"] == "review"
    assert post(served, "focus/review", met="partly")["focus"]["phase"] == "locked"


def test_bad_requests_are_refused(served):
    for status, path, body in [
        (404, "proposals/none/confirm", {}), (422, "propose", {"mode": "nap"}),
        (422, "capture", {"text": " "}), (422, "capture", {"text": "a" * 2001}),
        (422, "focus/start", {"action": "a", "success": "b", "minutes": 10**30}),
        (422, "focus/review", {"met": "maybe"}),
    ]:  # fmt: skip
        assert served.teacher.post(f"{API}/{path}", json=body).status_code == status, path
    assert served.teacher.put(f"{API}/gates/shell", json={"gate": "auto"}).status_code == 404
    assert served.teacher.put(f"{API}/gates/frame", json={"gate": "on"}).status_code == 422


def test_broken_settings_or_a_broken_ledger_are_a_message_until_they_are_mended(served):
    post(served, "propose")
    (ledger,) = served.root.glob("state/traces/coach/*.jsonl")
    for path in (served.root / "course.yaml", ledger):
        sound = path.read_text()
        path.write_text("coach: [\n")
        got = served.teacher.get(API)
        assert got.status_code == 503
        assert got.json()["detail"].startswith(f"{path.relative_to(served.root)}:")
        path.write_text(sound)
        assert served.teacher.get(API).json()["proposals"]


def test_slow_requests_hold_nobody_up_and_too_many_are_refused(served, sources, monkeypatch):
    reading, free = threading.Event(), threading.Event()
    sources["course"].read = lambda _: (reading.set(), free.wait(20), [])[-1]
    monkeypatch.setattr(limits, "COACH_AT_ONCE", 1)
    with ThreadPoolExecutor() as pool:
        slow = pool.submit(post, served, "propose")
        assert reading.wait(20)
        assert served.teacher.get(API).status_code == 200
        assert served.teacher.post(f"{API}/focus/plan").status_code == 429
        free.set()
    monkeypatch.setattr(limits, "COACH_ASKS", 1)
    refused = served.teacher.post(f"{API}/propose")
    assert refused.status_code == 429 and 0 < int(refused.headers["retry-after"]) <= 300
    post(served, f"proposals/{slow.result()['proposal']['id']}/dismiss")
    monkeypatch.setattr(limits, "COACH_MINUTES", 0)
    post(served, "propose")


def test_a_course_uses_the_coach_by_its_key_its_frame_or_its_ledger(tmp_path):
    for text, uses in {"title: My coach": False, "Coach:": True, "coach: [": True}.items():
        (tmp_path / "course.yaml").write_text(text)
        assert uses_coach(tmp_path) == uses
    (course(tmp_path) / "course.yaml").unlink()
    assert uses_coach(tmp_path)
    opened(tmp_path).propose()
    (tmp_path / "frame").rename(tmp_path / "other")
    assert uses_coach(tmp_path)


def test_the_flag_can_take_the_coachs_model_away_but_gives_it_none(tmp_path):
    assert Watcher(course(tmp_path), "openai/tutor").coach().adviser() is None
    (tmp_path / "course.yaml").write_text("models: {coach: openai/own}")
    assert Watcher(tmp_path, "openai/tutor").coach().adviser().model.name == "openai/own"
    assert Watcher(tmp_path, "None").coach().adviser() is None


def test_the_watcher_recovers_fires_survives_ticks_and_ends(tmp_path, sources, monkeypatch):
    coach = coaching.coach(course(tmp_path, triggers=BRISK, collectors="activitywatch"), "none")
    cut = coach.capture("The sky is a gradient").proposals[0]
    coach.ledger.add(ActionBegun(at=coach.clock(), proposal=cut.id, action=cut.action))
    with serving(tmp_path) as served:

        def now():
            return served.teacher.get(API).json()

        assert until(lambda: now()["done"])[0]["id"] == cut.id
        with monkeypatch.context() as patch:
            patch.setattr("coursemake.coach.triggers.firing", lambda *_: 1 / 0)
            until(lambda: "ZeroDivisionError" in now()["quiet"])
        until(lambda: not now()["quiet"])
        spike = Signal(kind="switching", ref="switching/1", text="Many.", concern="switching")
        sources["activitywatch"].signals = [spike]
        card = until(lambda: now()["proposals"])[0]
        until(lambda: card["text"][:20] in (tmp_path / STATUS).read_text())
        runs = coach.ledger.past().of(CoachLine)
        assert [(one.mode, one.cause) for one in runs] == [("off_screen", "switching")]
        looked = threading.Event()
        monkeypatch.setattr(coach_focus, "_in_activitywatch", lambda *_: looked.set())
        post(served, "focus/start", action="Read", success="One page")
        assert looked.wait(20)
    until(lambda: not served.host.watcher.is_running)
    assert coach.board().focus.unwatched == NO_WATCHER
