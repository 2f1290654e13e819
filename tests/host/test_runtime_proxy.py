import asyncio
import gzip
import json
import socket
import threading
from urllib.parse import quote

import httpx
import pytest
import uvicorn
from fastapi import FastAPI, Header, HTTPException, Request, Response
from fastapi.responses import StreamingResponse

from coursemake.host.runtime import proxy
from coursemake.host.runtime.base import CONFIG, EXECUTE, REFUSED
from coursemake.host.runtime.modes import choose
from coursemake.host.runtime.routes import router

SECRET = "s3cret/of+the=upstream"


class Servers:
    """One real server, with a Coursemake router or a scripted reply under each name."""

    def __init__(self, url, client):
        self.url, self.client, self.apps, self.seen = url, client, {}, []

    async def dispatch(self, scope, receive, send):
        name = scope["path"].split("/")[1]
        await self.apps[name](scope | {"root_path": f"/{name}"}, receive, send)

    def coursemake(self, name, token="mine", **flags):
        async def guard(authorization: str = Header("")):
            if authorization != f"Bearer {token}":
                raise HTTPException(401, f"{authorization} is not the token.")

        none = {"host": False, "root": None, "remote": None, "cloud": None, "loopback": True}
        app = self.apps[name] = FastAPI()
        app.include_router(router(choose(**none | flags), reader=guard, runner=guard))

    def scripted(self, name, reply):
        app = self.apps[name] = FastAPI()

        @app.post(EXECUTE)
        async def answer(request: Request):
            self.seen.append((name, request.headers, await request.json()))
            return reply

    def ask(self, operation="fs.list", status=200, token="mine", **payload):
        reply = self.client.post(
            f"{self.url}/front{EXECUTE}",
            json={"operation": operation, "payload": payload},
            headers={"Authorization": f"Bearer {token}", "Cookie": "learner=1"},
        )
        assert reply.status_code == status, reply.text
        assert "s3cret" not in reply.text + str(reply.headers)
        return reply.json() if status == 200 else reply.json()["detail"]


@pytest.fixture(scope="module")
def running():
    with socket.create_server(("127.0.0.1", 0)) as own, httpx.Client(trust_env=False) as client:
        servers = Servers(f"http://127.0.0.1:{own.getsockname()[1]}", client)
        config = uvicorn.Config(
            servers.dispatch, interface="asgi3", lifespan="off", log_config=None
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([own],))
        thread.start()
        yield servers
        server.should_exit = True
        thread.join()


@pytest.fixture
def servers(running, monkeypatch):
    monkeypatch.setenv(proxy.TOKEN, SECRET)
    running.seen.clear()
    running.coursemake("front", remote=f"{running.url}/back/")
    return running


@pytest.mark.parametrize("mode", ["remote", "cloud"])
def test_one_coursemake_is_anothers_remote(servers, program, tmp_path, mode):
    program("bwrap")
    servers.coursemake("back", SECRET, host=True, root=tmp_path)
    servers.coursemake("front", **{mode: f"{servers.url}/back"})
    config = servers.client.get(
        f"{servers.url}/front{CONFIG}", headers={"Authorization": "Bearer mine"}
    )
    assert config.json()["mode"] == mode and "s3cret" not in config.text
    assert servers.ask("runtime.ping") == {"mode": mode, "upstream": "host"}
    servers.ask("fs.write", path="a", content="one\n")
    servers.ask("fs.edit", path="a", search="one", replace="two")
    assert (tmp_path / "a").read_text() == servers.ask("shell.exec", command="cat a")["output"]
    assert servers.ask("source.diff", path="a", after="two\n")["diff"] == ""
    assert "outside the root" in servers.ask("fs.read", 403, path="../a")
    assert "No such file" in servers.ask("fs.read", 404, path="b")


def test_an_upstream_that_runs_nothing_or_wants_another_token(servers):
    servers.coursemake("back", SECRET)
    assert servers.ask("runtime.ping")["upstream"] == "browser"
    assert "back says: fs.list is not available" in servers.ask(status=502)
    servers.coursemake("back", "another")
    assert f"Check {proxy.TOKEN}" in servers.ask(status=502)


def test_two_servers_that_name_each_other(servers):
    servers.coursemake("front", SECRET, remote=f"{servers.url}/back")
    servers.coursemake("back", SECRET, cloud=f"{servers.url}/front")
    assert "loop" in servers.ask(status=508, token=SECRET)


def test_only_the_body_goes_up_and_the_token_never_comes_back(servers, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", servers.url + "/nowhere")
    escaped = "".join(f"\\u{ord(one):04x}" for one in SECRET)
    echo = f'{{"{SECRET}": ["Bearer {escaped}", "{quote(SECRET, safe="")}", 1e999]}}'
    servers.scripted("back", Response(echo, headers={"Set-Cookie": f"t={SECRET}"}))
    hidden = servers.ask("fs.read", path="a")
    assert hidden == {"[redacted]": ["Bearer [redacted]", "[redacted]", None]}
    [(_, headers, body)] = servers.seen
    assert headers["authorization"] == f"Bearer {SECRET}" and "cookie" not in headers
    assert body == {"operation": "fs.read", "payload": {"path": "a"}}


def test_a_redirect_is_not_followed(servers):
    servers.scripted("other", Response("{}"))
    servers.scripted("back", Response(None, 307, {"Location": f"{servers.url}/other{EXECUTE}"}))
    assert "redirect" in servers.ask(status=502)
    assert [name for name, _, _ in servers.seen] == ["back"]


def test_bad_answers(servers):
    cut = json.dumps({"detail": "x" * (proxy.LONGEST_DETAIL - 8) + SECRET})
    for reply, told in [
        (Response(f"<html>{SECRET}"), "JSON object"),
        (Response("[]"), "JSON object"),
        (Response('{"a":' * 5000), "JSON object"),
        (Response(gzip.compress(b"{}"), headers={"Content-Encoding": "gzip"}), "JSON object"),
        (Response('{"detail": "Not Found"}', 404), "Check its address"),
        (Response('{"detail": "No."}', 403), "refused this server"),
        (Response('{"detail": "Log in."}', 401, {REFUSED: "1"}), "says: Log in."),
        (Response(cut, 500), "status 500"),
    ]:
        servers.scripted("back", reply)
        assert told in servers.ask(status=502)


@pytest.mark.parametrize(
    ("limit", "value", "status", "told"),
    [("REPLY_BYTES", 2000, 502, "over 2,000 bytes"), ("WAIT_SECONDS", 0.2, 504, "in 0.2 s")],
)
def test_a_reply_that_never_ends(servers, monkeypatch, limit, value, status, told):
    async def endless():
        while True:
            yield b" " * 1000
            await asyncio.sleep(0.01)

    monkeypatch.setattr(proxy, limit, value)
    servers.scripted("back", StreamingResponse(endless()))
    assert told in servers.ask(status=status)


def test_an_upstream_that_is_down(servers):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        servers.coursemake("front", remote=f"http://127.0.0.1:{closed.getsockname()[1]}")
        assert "can't be reached" in servers.ask(status=502)
