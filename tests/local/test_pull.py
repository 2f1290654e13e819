import hashlib
import json
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from courses import Folder, finish

from coursemake.adapters.local import store

BUILD = f"{store.DEFAULT}-GGUF"
COMMIT = "c" * 40


class Hub(BaseHTTPRequestHandler):
    """Serves `server.repositories`: for each name its files, or else an HTTP status."""

    def do_GET(self):
        path, hub = self.path.partition("?")[0], self.server
        name, _, file = (
            path.removeprefix("/api/models").lstrip("/").partition(f"/resolve/{COMMIT}/")
        )
        files = hub.repositories.get(name, 403)
        if isinstance(files, int):
            return self.answer(b"{}", files)
        if not file:
            listed = [{"rfilename": f, "size": hub.claimed or len(files[f])} for f in files]
            return self.answer(json.dumps({"id": name, "sha": COMMIT, "siblings": listed}).encode())
        if self.command == "GET":
            hub.fetched.append(file)
            hub.on_fetch()
        return self.answer(files[file])

    do_HEAD = do_GET

    def answer(self, body, status=200):
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Length", str(len(body)))
            self.send_header("ETag", f'"{hashlib.sha256(body).hexdigest()}"')
            self.send_header("X-Repo-Commit", COMMIT)
            self.end_headers()
            if self.command == "GET":
                self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(tmp_path, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        server.repositories, server.fetched, server.claimed, server.on_fetch = {}, [], 0, int
        for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING"))]:
            monkeypatch.delenv(name)
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def start(hub, tmp_path):
    """In a process of its own, since the hub's library reads its address when imported."""
    return lambda *arguments: Folder(tmp_path, {}).start("coursemake", "model", "pull", *arguments)


def left():
    return [path.name for path in store.folder().rglob("*") if path.name != ".lock"]


def test_one_gguf_build_is_fetched_once_even_after_a_killed_pull(hub, start, granite):
    weights = granite.gguf.read_bytes()
    hub.repositories[BUILD] = {"g-Q2_K.gguf": b"2", "g-Q4_K_M.gguf": weights, "g-f16.gguf": b"f"}
    killed = start()
    hub.on_fetch = killed.kill
    assert finish(killed).code == -9
    assert store.pulled() == []

    hub.on_fetch = int
    done = finish(start())
    assert done.code == 0, done.err
    assert "the GGUF build" in done.out and "--model local\n" in done.out and "100%" in done.err
    assert store.find("local").path.read_bytes() == weights
    assert sorted(left()) == [store.place("local").name, "model.gguf", "record.json"]

    assert finish(start(store.DEFAULT, "--json")).json["new"] is False
    assert hub.fetched == ["g-Q4_K_M.gguf"] * 2
    store.find("local").path.write_bytes(weights[:-1])
    assert store.pulled() == []


def test_a_refused_build_is_converted_instead_and_it_says_why(hub, start, granite):
    hub.repositories[store.DEFAULT] = granite.files | {"pytorch_model.bin": b"unwanted"}
    done = finish(start())
    assert done.code == 0, done.err
    assert f"{BUILD} (HTTP 403)" in done.err and "Converting: 100%" in done.err
    assert "converted from the safetensors" in done.out and "hf cache rm" in done.out
    (model,) = store.pulled()
    assert (model.name, model.revision) == ("local", COMMIT)
    assert model.path.read_bytes() == granite.gguf.read_bytes()
    assert set(hub.fetched) == set(granite.files)


def test_a_hub_that_fails_starts_no_larger_download(hub, start, granite):
    hub.repositories = {BUILD: 500, store.DEFAULT: granite.files}
    done = finish(start())
    assert (done.code, hub.fetched) == (1, [])
    assert "HTTP 500" in done.err


def test_another_architecture_is_refused_before_its_weights(hub, start, granite):
    config = json.dumps(granite.config | {"architectures": ["MambaForCausalLM"]}).encode()
    hub.repositories["a/b"] = granite.files | {"config.json": config}
    done = finish(start("a/b"))
    assert (done.code, hub.fetched, left()) == (2, ["config.json"], [])
    assert "MambaForCausalLM" in done.err


def test_a_model_too_large_for_the_disk_is_not_fetched(hub, start):
    hub.repositories["a/b"], hub.claimed = {"b.gguf": b""}, 10**18
    done = finish(start("a/b"))
    assert (done.code, hub.fetched, left()) == (1, [], [])
    assert "GB are free" in done.err


def test_cut_off_safetensors_leave_nothing(hub, start, granite):
    shard = "model-00002-of-00002.safetensors"
    hub.repositories["a/b"] = granite.files | {shard: granite.files[shard][:-999]}
    done = finish(start("a/b"))
    assert (done.code, left()) == (2, [])
    assert "a/b can't be converted" in done.err


def test_a_file_is_listed_only_if_it_loads(start, granite, tmp_path):
    cut = tmp_path / "cut.gguf"
    cut.write_bytes(granite.gguf.read_bytes()[:-999])
    done = finish(start(cut))
    assert (done.code, left()) == (2, [])
    assert f"can't load {cut}" in done.err
    assert finish(start(granite.gguf, "--json")).json["name"] == f"local/{granite.gguf}"
    assert [model.path for model in store.pulled()] == [granite.gguf]
