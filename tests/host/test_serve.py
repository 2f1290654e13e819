"""`coursemake serve` as a process: what it prints, how it ends, and what survives it."""

import os
import signal
import stat
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import provider
import pytest
from courses import FALSE, NOTES, Folder, finish
from filelock import FileLock
from hosting import events, serving, started
from tutoring import built

from coursemake.adapters import sandbox
from coursemake.core.errors import InputError
from coursemake.host import address, signoffs, tokens, warming
from coursemake.host.runtime.base import EXECUTE
from coursemake.host.tokens import TEACHER, Tokens
from coursemake.lessons.algebra.compare import worker
from coursemake.workflow.library import STORE

ME = "/api/learners/me"
OPEN = {
    "claims": [{"text": "Tides follow the Moon."}, {"text": "Tides follow the wind."}],
}


@pytest.fixture
def sample(tmp_path):
    course = Folder(tmp_path, {})
    course.root = built(tmp_path)
    return course


@pytest.mark.slow
def test_it_builds_serves_what_passed_takes_sign_offs_and_ends_in_mid_command(tmp_path):
    course = Folder(tmp_path, NOTES | {"topics/waves.yaml": FALSE, "topics/tides.yaml": OPEN})
    runs_code = ["--host"] * (not sandbox.confinement())
    with started(course, "--port", "0", *runs_code) as (process, told, client):
        (ada,), teacher = told["learners"], client(told["teacher"])
        assert ada["name"] == "ada"
        found = address.running(course.root)
        assert (found.url, found.pid) == (told["url"], process.pid)
        assert found.token == told["teacher"]["token"]
        for name in (address.FILE, tokens.FILE):
            assert stat.S_IMODE((course / name).stat().st_mode) == 0o600
        topics = client(ada).get("/api/topics").json()
        assert {one["id"]: one["ready"] for one in topics} == {"tides": True, "waves": False}
        second = course.run("serve", "--port", "0")
        assert (
            second.code == 2 and told["url"] in second.err and f"kill {process.pid}" in second.err
        )

        moon, wind = teacher.get("/api/signoffs").json()
        ruling = {"topic": "tides", "claim": moon["claim"], "verdict": "confirm", "by": "Grace"}
        sourced = ruling | {"source": "An almanac"}
        refused = [ruling, sourced | {"by": " "}, sourced | {"hash": "x"}, sourced | {"claim": "x"}]
        got = [teacher.post("/api/signoffs", json=one).status_code for one in refused]
        assert got == [422, 422, 409, 404]
        made = teacher.post("/api/signoffs", json=sourced | {"hash": moon["hash"]}).json()
        assert (made["by"], made["source"]) == ("Grace", "An almanac")
        assert teacher.get("/api/signoffs").json() == [wind]
        teacher.post("/api/signoffs", json=ruling | {"claim": wind["claim"], "verdict": "reject"})
        assert "follow the Moon" not in client(ada).get("/lessons/tides.html").text
        course.build(code=1)
        page = client(ada).get("/lessons/tides.html").text
        assert "follow the Moon" in page and "follow the wind" not in page
        assert teacher.get("/api/signoffs").json() == []

        client(ada).get(ada["link"])
        call = {
            "operation": "shell.exec",
            "payload": {"command": ": >on; sleep 99", "timeout": 120},
        }
        with ThreadPoolExecutor() as pool:
            command = pool.submit(client(ada).post, EXECUTE, json=call)
            while not (command.done() or (course / "state/workspace/on").exists()):
                time.sleep(0.01)
            teacher.post("/api/shutdown")
            process.wait(30)
        assert command.result().status_code == (503 if runs_code else 409)
        done = finish(process)
    assert (done.code, done.out) == (0, "")
    assert "refuted" in done.err and ada["token"] not in done.err and "Traceback" not in done.err
    assert address.running(course.root) is None


def test_a_sign_off_does_not_wait_out_a_build(sample, monkeypatch):
    monkeypatch.setattr(signoffs, "_LOCK_SECONDS", 0)
    ruling = {"topic": "slope", "claim": "x", "verdict": "reject", "by": "Grace"}
    with serving(sample.root) as served, FileLock(sample / STORE / "lock"):
        assert served.teacher.post("/api/signoffs", json=ruling).status_code == 503


@pytest.mark.slow
def test_after_a_kill_in_mid_remark_all_resumes_and_ctrl_c_ends_it(sample):
    never = threading.Event()
    replies = [provider.Streams(["Think of two cups. ", "Then ", never, "more."])]
    flags = ("--no-build", "--port", "0", "--model", "openai/x", "--learner", "Ada")
    with (
        provider.serving(replies) as model,
        started(sample, *flags, **model.environment) as (process, told, client),
    ):
        ada = client(told["learners"][0])
        wish = {"workflow": "learn", "topic": "osmosis"}
        path = f"{ME}/conversations/" + ada.post(f"{ME}/conversations", json=wish).json()["id"]
        sent = ada.post(
            f"{path}/messages", json={"text": "Why does water cross a membrane?"}
        ).json()
        assert sent["running"]
        with ada.stream("GET", f"{path}/events?from=1") as response:
            assert list(islice(events(response), 2))[1][1]["text"] == "Think of two cups."
            process.kill()
        process.wait()
        never.set()
    assert address.running(sample.root) is None

    sample.write("class.csv", "Name,Group\nAda,1\nBen,2\n")
    flags = ("--no-build", "--class", "--bind", "127.0.0.1", "--roster", "class.csv")
    with started(sample, *flags) as (process, again, client):
        assert (again["teacher"], again["learners"][0]) == (told["teacher"], told["learners"][0])
        assert again["learners"][1]["name"] == "Ben"
        ada = client(told["learners"][0])
        whole = ada.post(f"{ME}/conversations", json=wish).json()
        assert (whole["running"], whole["exchanges"][-1]["turn"]) == (False, sent["turn"])
        with ada.stream("GET", f"{path}/events?from=2") as response:
            stream = events(response)
            ada.post(f"{path}/messages", json={"text": "skip", "after": 1})
            assert next(stream)[2] == "2"
            process.send_signal(signal.SIGINT)
            assert list(stream) == []
        done = finish(process)
    assert done.code == 0 and Tokens(sample.root).keys.is_class
    assert done.err.startswith("warning: this is plain http")
    assert done.err.splitlines()[1:] == []


def test_an_end_while_sympy_starts_leaves_no_traceback(monkeypatch):
    """The process's exit stops the worker, here at the worst moment: just before it is asked."""
    exchange, asked = worker._exchange, []

    def too_late(*arguments):
        asked.append(arguments)
        worker.stop()
        return exchange(*arguments)

    monkeypatch.setattr(worker, "_exchange", too_late)
    warming.start_sympy()
    assert asked


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--bind 192.0.2.7", "need --class"),
        ("--url https://course.example", "need --class"),
        ("--root work", "needs --host"),
        ("--host --class --bind 127.0.0.1", "only for a server on loopback"),
        ("--host --learner a --learner b", "takes one learner"),
        ("--class --bind here", "--bind: give"),
        ("--class --bind 127.0.0.1 --url https://course.example/maths", "no path"),
        ("--class --bind 127.0.0.1 --cert missing.pem", "go together"),
        ("--class --bind 127.0.0.1 --cert missing.pem --key missing.pem", "No such file"),
        ("--roster missing.csv", "No such file"),
        ("--new-link nobody", "no learner"),
        ("--grade-code", "no sandbox"),
    ],
)
def test_bad_flags_are_refused_before_anything_is_served(sample, monkeypatch, flags, words):
    monkeypatch.setattr(sandbox, "confinement", lambda: "bwrap is not installed")
    monkeypatch.setenv("COURSEMAKE_NO_SANDBOX", "1")
    done = sample.run("serve", "--no-build", "--port", "0", *flags.split())
    assert (done.code, words in done.err) == (2, True), done.err


def test_a_class_does_not_move_to_another_port_unasked(sample):
    with serving(sample.root) as other:
        other.host.tokens.remember(other.port)
        done = sample.run("serve", "--no-build", "--class", "--bind", "127.0.0.1")
    assert (done.code, "is in use" in done.err) == (2, True)


def test_all_links_can_be_replaced_and_damaged_keys_are_left_alone(tmp_path):
    first = Tokens(tmp_path)
    first.remember(9000)
    leaked = first.of("ada")
    first.replace("ada")
    assert [Tokens(tmp_path).holder(one) for one in (leaked, first.of("ada"))] == [None, "ada"]
    renewed = Tokens(tmp_path, renew=True)
    assert [renewed.holder(one) for one in (leaked, first.of(TEACHER))] == [None, None]
    assert renewed.keys.port == 9000
    (tmp_path / tokens.FILE).write_text("{")
    with pytest.raises(InputError, match="--new-links"):
        Tokens(tmp_path)
    assert (tmp_path / tokens.FILE).read_text() == "{"


def test_an_address_whose_lock_nobody_holds_is_no_host(tmp_path):
    here = address.Address(url="http://127.0.0.1:1", pid=os.getpid(), token="t")
    with address.claimed(tmp_path):
        assert address.running(tmp_path) is None
        address.save_secret(here, tmp_path / address.FILE)
        assert address.running(tmp_path) == here
    address.save_secret(here, tmp_path / address.FILE)
    assert address.running(tmp_path) is None
