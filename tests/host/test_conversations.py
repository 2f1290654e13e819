"""Conversations over HTTP, their event streams, and a model's remarks."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice
from types import SimpleNamespace

import pytest
from hosting import events, serving
from tutoring import built, right

from coursemake.host import limits, work
from coursemake.tutor import dialogue

CONVERSATIONS = "/api/learners/me/conversations"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with serving(built(tmp_path_factory.mktemp("talk"))) as served:
        yield served


class Talk:
    def __init__(self, served, name, workflow="quiz", topic="slope"):
        self.person = served.enrol(name)
        self.client = served.client(self.person["token"])
        wish = {"workflow": workflow, "topic": topic}
        self.opened = self.client.post(CONVERSATIONS, json=wish).json()
        self.path = f"{CONVERSATIONS}/{self.opened['id']}"

    def say(self, text, **more):
        return self.client.post(f"{self.path}/messages", json={"text": text, **more})

    def stream(self, query="", **headers):
        return self.client.stream("GET", f"{self.path}/events{query}", headers=headers)

    def whole(self):
        return self.client.get(self.path).json()


@pytest.fixture
def talk(served, request):
    return Talk(served, request.node.name)


@pytest.fixture
def model(served, monkeypatch):
    """Says one sentence, and a second once `go` is set. test_serve.py has a model's server."""
    go = threading.Event()

    def add(reply, emit, stop):
        said = ["Look at $x^2$."]
        emit(said[0])
        while not (stop.is_set() or go.wait(0.005)):
            pass
        if not stop.is_set():
            said.append("Then <b>count</b>.")
            emit(said[1])
        turn = reply.turn.replace(remark=" ".join(said))
        served.tutor.transcripts.amend(reply.conversation, turn)
        return turn

    monkeypatch.setattr(served.host.remarks, "wanted", lambda reply: True)
    monkeypatch.setattr(served.host.remarks, "add", add)
    yield go
    go.set()


def test_a_lesson_is_taken_to_mastery_and_resumes_on_the_way(served):
    talk = Talk(served, "Good", "learn")
    turn = talk.opened["exchanges"][0]["turn"]
    while not turn["done"] and turn["number"] < 40:
        assert Talk(served, "good", "learn").opened["exchanges"][-1]["turn"] == turn
        seen = SimpleNamespace(**turn | {"question": SimpleNamespace(**turn["question"])})
        turn = talk.say(right(served.tutor, seen), after=turn["number"]).json()["turn"]
    assert turn["mastered"]
    turns = [one["turn"] for one in talk.whole()["exchanges"]]
    assert any("<math" in str(one["html"]) for one in turns)
    assert all(one["say"] and one["voice"][0].startswith("[voice ") for one in turns)
    (listed,) = talk.client.get(CONVERSATIONS).json()
    assert (listed["done"], listed["turns"], listed["topic"]) == (True, len(turns), "slope")


def test_a_message_counts_once_for_its_key_and_only_for_the_last_turn(talk):
    with ThreadPoolExecutor(4) as pool:
        got = list(pool.map(lambda _: talk.say("skip", key="k", after=0).json(), range(4)))
    assert got == [got[0]] * 4
    assert talk.say("skip", after=0).status_code == 409
    assert talk.whole()["turns"] == 2


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (b'{"workflow": "learn", "topic": "slop"}', 404, "slope"),
        (b'{"workflow": "learn"}', 422, "needs a topic"),
        (b'{"workflow": "cram", "topic": "slope"}', 422, "workflow: "),
        (b'{"workflow": "learn", "topic": "\\ud800"}', 422, "topic: "),
        (b'{"workflow": "learn", "\\ud800": 1}', 422, ""),
        (b"[1, ", 422, "JSON"),
        (b"[" * 100_000, 400, ""),
        (b"", 422, "JSON"),
    ],
    ids=range(8),
)
def test_a_bad_request_gets_a_sentence(talk, body, status, words):
    got = talk.client.post(
        CONVERSATIONS, content=body, headers={"Content-Type": "application/json"}
    )
    assert got.status_code == status
    assert words in got.json()["detail"]
    assert isinstance(got.json()["detail"], str)


def test_a_stream_gives_stored_turns_and_then_live_ones(talk):
    talk.say("skip")
    with talk.stream("?from=1") as response:
        stream = events(response)
        assert next(stream)[1]["message"] == "skip"
        answered = talk.say("hint").json()
        assert next(stream) == ("turn", answered | {"message": "hint"}, "2")
    with talk.stream("?from=0", **{"Last-Event-ID": "1"}) as response:
        assert next(events(response))[2] == "2"


def test_a_remark_goes_on_unheard_and_is_replayed(talk, model):
    answered = talk.say("hint", key="k").json()
    assert answered["running"]
    assert talk.say("hint", key="k").json() == answered
    assert talk.say("late", after=0).status_code == 409
    with talk.stream("?from=1") as response:
        turn, remark = islice(events(response), 2)
    assert (turn[1]["running"], turn[2]) == (True, None)
    assert "<math" in remark[1]["html"]
    assert talk.whole()["running"]
    with talk.stream("?from=2") as response:
        stream = events(response)
        assert next(stream) == remark
        model.set()
        second, settled = islice(stream, 2)
    assert second[1]["html"] == "Then &lt;b&gt;count&lt;/b&gt;."
    assert (settled[0], settled[2]) == ("settled", "1")
    assert settled[1]["turn"]["remark"] == "Look at $x^2$. Then <b>count</b>."
    whole = talk.whole()
    assert (whole["running"], whole["exchanges"][1]["turn"]) == (False, settled[1]["turn"])


def test_a_new_message_or_an_interrupt_ends_the_run(talk, model):
    with talk.stream() as response:
        stream = events(response)
        next(stream)
        talk.say("hint")
        talk.say("hint")
        stopped = talk.client.post(f"{talk.path}/interrupt").json()["turn"]
        assert [one[0] for one in islice(stream, 6)] == ["turn", "remark", "settled"] * 2
    assert (stopped["number"], stopped["remark"]) == (2, "Look at $x^2$.")
    assert not talk.whole()["running"]


@pytest.mark.parametrize(("method", "path"), [("DELETE", ""), ("POST", "/link")])
def test_an_erased_or_replaced_link_stops_at_once_with_its_streams(served, talk, method, path):
    with talk.stream() as response:
        stream = events(response)
        next(stream)
        got = served.teacher.request(method, f"/api/learners/{talk.person['id']}{path}")
        assert list(stream) == []
    assert talk.client.get("/api/session").status_code == 401
    again = served.enrol(talk.person["name"])
    assert not path or got.json() == again
    assert len(served.client(again["token"]).get(CONVERSATIONS).json()) == bool(path)
    assert talk.client.get("/api/session").status_code == 401


def test_open_streams_are_limited_and_a_closed_one_frees_its_place(talk, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS_EACH", 2)

    def status():
        with talk.stream() as response:
            return response.status_code

    with ExitStack() as stack:
        got = [stack.enter_context(talk.stream()).status_code for _ in range(3)]
    assert got == [200, 200, 429]
    assert any(status() == 200 for _ in range(500))


def test_slow_answers_hold_up_nobody_else(served, talk, monkeypatch):
    respond, entered, release = dialogue.respond, threading.Semaphore(0), threading.Event()

    def slowly(sitting, message):
        if message == "slow":
            entered.release()
            release.wait()
        return respond(sitting, message)

    monkeypatch.setattr(dialogue, "respond", slowly)
    slow = [Talk(served, f"Slow {n}") for n in range(work.LANES + 2)]
    with ThreadPoolExecutor(len(slow)) as pool:
        waiting = [pool.submit(one.say, "slow") for one in slow]
        try:
            assert all(entered.acquire(timeout=60) for _ in slow)
            assert talk.say("hint").status_code == 200
        finally:
            release.set()
    assert {one.result().status_code for one in waiting} == {200}
