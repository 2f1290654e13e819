import json
from pathlib import Path

import pytest
from fastapi import FastAPI, Header, HTTPException
from fastapi.testclient import TestClient
from jsonschema import Draft202012Validator

from coursemake.adapters import sandbox
from coursemake.core.errors import InputError
from coursemake.host.runtime.base import CONFIG, EXECUTE
from coursemake.host.runtime.modes import choose
from coursemake.host.runtime.proxy import TOKEN
from coursemake.host.runtime.routes import router

NEAR = "http://127.0.0.1:1"
CALLS = {
    "shell.exec": {"command": ["ls"], "cwd": "a", "timeout": 1},
    "fs.list": {},
    "fs.read": {"path": "a"},
    "fs.write": {"path": "a", "content": ""},
    "fs.edit": {"path": "a", "search": "a", "replace": ""},
    "source.diff": {"before": "a", "after": "b"},
}


def chosen(**flags):
    none = {"host": False, "root": None, "remote": None, "cloud": None, "loopback": True}
    return choose(**none | flags)


@pytest.fixture(autouse=True)
def able(monkeypatch):
    monkeypatch.setenv(TOKEN, "hunter2-hunter2")
    monkeypatch.setattr(sandbox, "confinement", lambda: None)


@pytest.fixture(scope="module")
def client():
    def guard(*allowed):
        def check(role: str = Header("")):
            if role not in allowed:
                raise HTTPException(401, "Who are you?")

        return check

    app = FastAPI()
    app.include_router(router(chosen(), reader=guard("reader", "runner"), runner=guard("runner")))
    with TestClient(app, headers={"Role": "runner", "Content-Type": "application/json"}) as client:
        yield client


def test_by_default_nothing_runs_and_the_flags_are_named(client, tmp_path):
    assert not chosen(root=tmp_path / "unused").config.runs_code
    assert not (tmp_path / "unused").exists()
    assert client.get(CONFIG).json()["mode"] == "browser"
    assert client.post(EXECUTE, json={"operation": "runtime.ping"}).json()["mode"] == "browser"
    for operation, payload in CALLS.items():
        reply = client.post(EXECUTE, json={"operation": operation, "payload": payload})
        assert reply.status_code == 409
        for word in (operation, "browser-only", "--host", "--remote", "--cloud"):
            assert word in reply.json()["detail"]


def test_each_route_has_its_guard(client):
    assert client.get(CONFIG, headers={"Role": ""}).status_code == 401
    assert client.get(CONFIG, headers={"Role": "reader"}).status_code == 200
    for body in ({"operation": "runtime.ping"}, {}):
        assert client.post(EXECUTE, json=body, headers={"Role": "reader"}).status_code == 401


def test_the_description_accepts_what_the_server_does(client):
    spec = client.get("/openapi.json").json()
    body = spec["paths"][EXECUTE]["post"]["requestBody"]["content"]["application/json"]["schema"]
    validator = Draft202012Validator(body | {"components": spec["components"]})
    for operation, payload in CALLS.items():
        assert validator.is_valid({"operation": operation, "payload": payload})
        assert not validator.is_valid({"operation": operation, "payload": payload | {"x": 1}})


@pytest.mark.parametrize(
    ("operation", "payload", "told"),
    [
        ("fs.delete", {}, "one of runtime.ping, shell.exec"),
        ("fs.read", {}, "payload.path: Field required"),
        ("fs.read", {"path": "a", "pth": "a"}, "payload.pth"),
        ("fs.read", {"path": "\ud800"}, "payload.path"),
        ("fs.edit", {"path": "a", "search": "a"}, "`search` and `replace`"),
        ("fs.edit", {"path": "a", "replace": "a", "patch": "a"}, "or else `patch`"),
        ("source.diff", {"after": "a"}, "`before` or `path`"),
        ("shell.exec", {"command": []}, "empty"),
        ("shell.exec", {"command": 3}, "a list of texts"),
        ("shell.exec", {"command": ["a\0"]}, "NUL"),
        ("shell.exec", {"command": "a" * 20_001}, "20,000"),
        ("shell.exec", {"command": "a", "timeout": 121}, "120"),
        ("shell.exec", {"command": "a", "timeout": float("nan")}, "payload.timeout"),
    ],
)
def test_a_malformed_request_gets_a_sentence(client, operation, payload, told):
    reply = client.post(EXECUTE, content=json.dumps({"operation": operation, "payload": payload}))
    assert reply.status_code == 422 and told in reply.json()["detail"]


@pytest.mark.parametrize("body", [b"", b"{", b"[]", b"\xff", b"[" * 5000], ids=len)
def test_a_body_that_is_no_request(client, body):
    reply = client.post(EXECUTE, content=body)
    assert reply.status_code in (400, 422) and isinstance(reply.json()["detail"], str)


@pytest.mark.parametrize(
    ("flags", "told"),
    [
        ({"host": True, "remote": NEAR}, "--host and --remote"),
        ({"remote": NEAR, "cloud": NEAR}, "--remote and --cloud"),
        ({"host": True, "loopback": False}, "loopback"),
        ({"host": True}, "--root"),
        ({"cloud": ""}, "--cloud: give the server's address"),
        *(
            ({"remote": url}, "server's address")
            for url in ("a.test", "ftp://a.test", "https://", "https://a b", "https://[::1")
        ),
        *(({"remote": f"https://a.test:{n}"}, "server's address") for n in ("0", "x", "70000")),
        ({"remote": "https://me:hunter2@a.test"}, TOKEN),
        ({"remote": "https://a.test/?token=hunter2"}, TOKEN),
        ({"remote": "https://a.test/#hunter2"}, TOKEN),
        ({"remote": "http://a.test"}, "plain http"),
        ({"cloud": "http://127.0.0.1.a.test"}, "plain http"),
    ],
)
def test_flags_that_are_refused(flags, told):
    with pytest.raises(InputError, match=told) as refusal:
        chosen(**flags)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize("url", ["http://localhost:1", "http://[::1]:1", "https://a.test/class"])
def test_addresses_that_are_taken(url):
    assert chosen(cloud=url + EXECUTE + "/", loopback=False).config.url == url


@pytest.mark.parametrize("token", ["", "hunter2\nX: y", "hunter2é"])
def test_a_token_that_is_missing_or_unfit(monkeypatch, token):
    monkeypatch.setenv(TOKEN, token)
    with pytest.raises(InputError, match=TOKEN) as refusal:
        chosen(remote=NEAR)
    assert "hunter2" not in str(refusal.value)


def test_host_mode_never_runs_without_the_sandbox(tmp_path, monkeypatch):
    monkeypatch.setattr(sandbox, "confinement", lambda: "bubblewrap needs Linux")
    monkeypatch.setenv("COURSEMAKE_NO_SANDBOX", "1")
    with pytest.raises(InputError, match="needs Linux"):
        chosen(host=True, root=tmp_path)


@pytest.mark.parametrize("root", [".", "course", "course/state", "course/state/traces", "link"])
def test_a_root_may_not_expose_the_records(tmp_path, root):
    state = tmp_path / "course/state"
    (tmp_path / "link").symlink_to(state)
    with pytest.raises(InputError, match="learner records"):
        chosen(host=True, root=tmp_path / root, state=state)
    state.mkdir(parents=True)
    (state / "learners.sqlite").touch()
    with pytest.raises(InputError, match="learner records"):
        chosen(host=True, root=tmp_path / root, state=tmp_path / "another/state")


def test_other_roots_that_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    (tmp_path / "file").touch()
    for root, told in {
        "home": "home folder",
        "file": "not a folder",
        "file/a": "Not a dir",
    }.items():
        with pytest.raises(InputError, match=told):
            chosen(host=True, root=tmp_path / root)
    with pytest.raises(InputError, match="shows /usr"):
        chosen(host=True, root=tmp_path / "a", state=Path("/usr/src/course/state"))


def test_roots_that_are_taken(tmp_path):
    state = tmp_path / "state"
    (state / "workspace/app/state").mkdir(parents=True)
    (state / "workspace/app/state/app.db").touch()
    (tmp_path / "project/src/state").mkdir(parents=True)
    for root in (state / "workspace", tmp_path / "project", tmp_path / "new/folder"):
        assert chosen(host=True, root=root, state=state).config.mode == "host"
        assert root.is_dir()
