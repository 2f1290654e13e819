"""Answers, ratings and the rest of a learner's record, the teacher's routes, and code."""

import threading
from concurrent.futures import ThreadPoolExecutor, as_completed
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from exercise_samples import LEAP, SOLUTION, STARTER
from hosting import serving
from tutoring import built, right, wrong

from coursemake.adapters.sandbox import confinement
from coursemake.host import limits
from coursemake.host.runtime.base import EXECUTE
from coursemake.host.runtime.modes import choose
from coursemake.lessons.items import Quiz
from coursemake.workflow.exercises import marker

ME = "/api/learners/me"


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    root = built(tmp_path_factory.mktemp("records"))
    quiz = Quiz.load(path := root / "build/lessons/lists/quiz.json")
    first = quiz.items[0]
    code = type(first)(
        id="leap", kind="code", prompt="Write leap.", program=LEAP.program, claims=first.claims,
        feedback="It passes.", source="tasks/leap.yaml", origin="author",
    )  # fmt: skip
    quiz.replace(items=(*quiz.items, code)).save(path)
    with serving(root) as served:
        yield served


@pytest.fixture
def learner(served, request):
    return served.learner(request.node.name)


@pytest.fixture
def sandbox(program):
    program("bwrap")
    if lack := confinement():
        pytest.skip(lack)


def answer(client, topic, item, response, key="k", **more):
    body = {"key": key, "topic": topic, "item": item, "response": response}
    return client.post(f"{ME}/answers", json=body | more)


@pytest.mark.parametrize("kind", ["choice", "cloze", "numeric", "algebra", "order"])
def test_an_answer_is_graded_and_recorded_once(served, learner, kind):
    catalogue = served.tutor.catalogue
    turn = next(
        SimpleNamespace(topic=entry.id, item=item.id, variant=0)
        for entry in catalogue.outline.topics
        for item in catalogue.material(entry.id).items.values()
        if item.kind == kind
    )
    sent = [(wrong, "a"), (right, "b"), (right, "b")]
    got = [answer(learner, turn.topic, turn.item, f(served.tutor, turn), k).json() for f, k in sent]
    assert [(one["verdict"], one["recorded"]) for one in got] == [
        ("incorrect", True), ("correct", True), ("correct", False),
    ]  # fmt: skip
    (topic,) = (t for t in learner.get(f"{ME}/progress").json()["topics"] if t["id"] == turn.topic)
    assert topic["answers"] == 2
    assert answer(learner, turn.topic, "gone", "1").status_code == 404


def test_help_is_recorded_once_and_a_right_answer_after_it_is_no_evidence(served, learner):
    item = served.tutor.catalogue.material("slope").closed[0]
    shown = {"key": "h", "topic": "slope", "item": item.id}
    for recorded in (True, False):
        assert learner.post(f"{ME}/helps", json=shown).json() == {"recorded": recorded}
    assert learner.post(f"{ME}/helps", json=shown | {"variant": 99}).status_code == 404
    assert learner.get(f"{ME}/progress").json()["topics"] == []
    key = right(served.tutor, SimpleNamespace(topic="slope", item=item.id, variant=0))
    assert answer(learner, "slope", item.id, key).json()["verdict"] == "correct"
    (topic,) = learner.get(f"{ME}/progress").json()["topics"]
    assert (topic["answers"], topic["right"], topic["history"]) == (1, 0, [])


def test_a_rating_from_the_past_comes_due_and_all_is_exported(served, learner):
    card = next(iter(served.tutor.catalogue.material("slope").cards))
    at = (datetime.now(UTC) - timedelta(days=30)).isoformat()
    rating = {"key": "k", "topic": "slope", "card": card, "rating": "again", "at": at}
    assert learner.get(f"{ME}/due").json() == []
    for recorded in (True, False):
        assert learner.post(f"{ME}/ratings", json=rating).json() == {"recorded": recorded}
    assert card in [one["entry"] for one in learner.get(f"{ME}/due").json()]
    opinion = {"signal": "confused", "topic": "slope", "note": "Which is the run?"}
    assert learner.post(f"{ME}/feedback", json=opinion).status_code == 200
    exported = learner.get(f"{ME}/export")
    assert exported.json()["format"] == 1
    assert card in exported.text and opinion["note"] in exported.text
    assert learner.headers["authorization"].partition(".")[2] not in exported.text
    assert opinion["note"] in served.teacher.get("/api/class").text
    assert learner.delete(ME).status_code == 200
    assert opinion["note"] not in served.teacher.get("/api/class").text


def test_a_rebuild_is_picked_up_and_a_missing_lesson_is_503(served, learner):
    def ready():
        return {one["id"]: one["ready"] for one in learner.get("/api/topics").json()}["osmosis"]

    path = served.root / "build/lessons/osmosis/lesson.json"
    kept = path.rename(path.with_name("kept"))
    got = learner.post(f"{ME}/conversations", json={"workflow": "learn", "topic": "osmosis"})
    assert (got.status_code, ready()) == (503, False)
    assert str(served.root) not in got.text
    kept.rename(path)
    assert ready()


def test_a_bad_setting_changes_nothing(served):
    before = served.teacher.get("/api/session").json()
    for change in ({"model": "no such model"}, {"thinking": "deep"}):
        assert served.teacher.put("/api/settings", json=change).status_code == 422
    assert served.teacher.put("/api/settings", json={"model": "none"}).json() == before
    assert served.teacher.get(f"{ME}/progress").status_code == 403
    assert served.teacher.get("/api/learners/nobody/progress").status_code == 404


def test_the_description_names_the_routes_and_their_answers(learner):
    described = learner.get("/openapi.json").json()
    assert "/api/learners/{learner}/conversations/{id}/events" in described["paths"]
    assert {"say", "html", "voice"} < described["components"]["schemas"]["TurnView"][
        "properties"
    ].keys()


def test_code_is_run_only_if_that_was_asked_for(served, learner, sandbox, monkeypatch):
    refused = answer(learner, "lists", "leap", SOLUTION).json()
    assert (refused["verdict"], refused["recorded"]) == ("invalid", False)
    monkeypatch.setattr(served.host, "run_tests", marker(served.root))
    assert learner.get("/api/session").json()["grade_code"]
    with ThreadPoolExecutor(2) as pool:
        clients = (learner, served.learner("Other"))
        got = pool.map(
            lambda c, code: answer(c, "lists", "leap", code), clients, (SOLUTION, STARTER)
        )
    assert [one.json()["verdict"] for one in got] == ["correct", "incorrect"]


def test_few_programs_run_at_once_and_the_rest_of_the_host_goes_on(served, monkeypatch):
    release, entered, running, most = threading.Event(), threading.Semaphore(0), [], []

    def run_tests(program, code):
        running.append(code)
        most.append(len(running))
        entered.release()
        release.wait()
        running.remove(code)
        return "correct", ""

    monkeypatch.setattr(served.host, "run_tests", run_tests)
    monkeypatch.setattr(limits, "GRADING_QUEUE", 4)
    clients = [served.learner(f"Coder {n}") for n in range(5)]
    with ThreadPoolExecutor(5) as pool:
        sent = [pool.submit(answer, one, "lists", "leap", "pass") for one in clients]
        try:
            assert next(as_completed(sent, 60)).result().status_code == 429
            assert all(entered.acquire(timeout=60) for _ in range(limits.GRADING))
            assert {one.get(f"{ME}/due").status_code for one in clients} == {200}
        finally:
            release.set()
    assert sorted(one.result().status_code for one in sent) == [200] * 4 + [429]
    assert max(most) == limits.GRADING


def test_only_its_owner_runs_code_on_this_machine_and_only_in_the_root(tmp_path, sandbox):
    root = built(tmp_path)
    runtime = choose(
        host=True, root=root / "state/workspace", remote=None, cloud=None, loopback=True,
        state=root / "state",
    )  # fmt: skip

    def listed(client, path):
        call = {"operation": "fs.list", "payload": {"path": path}}
        return client.post(EXECUTE, json=call).status_code

    with serving(root, runtime=runtime, owner="Ada") as served:
        ada, ben = served.learner("ada"), served.learner("Ben")
        assert [listed(one, ".") for one in (served.teacher, ada, ben)] == [200, 200, 403]
        assert [listed(ada, path) for path in ("..", str(root))] == [403, 403]
