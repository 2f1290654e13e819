import json
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest
from tiny_model import ask

from coursemake.adapters.litellm_model import LiteLLM
from coursemake.adapters.local import server, store
from coursemake.adapters.local.server import Local, serving
from coursemake.core.model import Message, ProviderError, Request

HELLO = Request(messages=(Message(role="user", text="Hello"),), reply_tokens=5, address="a" * 32)
CHAT = {"messages": [{"role": "user", "content": "Hello there. " * 5}], "max_tokens": 1}


def client(url, key):
    return LiteLLM("openai/local", base_url=url, key=key)


@pytest.fixture
def name(granite):
    yield f"local/{granite.gguf}"
    server.stop()


def child():
    (running,) = server._servers.values()
    return running.process


def test_traits_need_nothing_and_a_call_says_what_to_run(monkeypatch):
    model = Local(connect=client)
    assert tuple(model.traits) == (False, 8192, 0, 0)
    with pytest.raises(ProviderError, match=r"run `coursemake model pull`"):
        model(HELLO, 60)
    with pytest.raises(ProviderError, match=r"run `coursemake model pull a/b`"):
        Local("local/a/b", connect=client)(HELLO, 60)
    monkeypatch.setitem(sys.modules, "xllamacpp", None)
    with pytest.raises(ProviderError, match=r"\.\[local\]"):
        model(HELLO, 60)


def test_granite_has_one_name_however_it_is_written():
    for written in ("local", store.DEFAULT, f"local/{store.DEFAULT.upper()}"):
        assert (store.canonical(written), store.place(written)) == ("local", store.place("local"))
    assert store.place("local/a/model") != store.place("local/b/model")
    assert store.place("local/../..").parent == store.folder()


def test_threads_share_one_server_and_replies_keep_to_the_schema(name):
    urls = set()
    shape = {
        "type": "object",
        "properties": {"pick": {"enum": ["north", "south"]}},
        "required": ["pick"],
        "additionalProperties": False,
    }

    def call(_):
        model = Local(name, connect=lambda url, key: urls.add(url) or client(url, key))
        return model(HELLO.replace(shape=shape, reply_tokens=200, temperature=0), 60)

    with ThreadPoolExecutor(3) as pool:
        for reply in pool.map(call, range(3)):
            assert json.loads(reply.text) in ({"pick": "north"}, {"pick": "south"})
            assert reply.usage.cost == 0 < reply.usage.output_tokens
    assert [urlsplit(url).hostname for url in urls] == ["127.0.0.1"]


def test_it_wants_the_key_hides_the_date_reuses_a_prompt_and_stops(name):
    with serving(name) as (url, key):
        process = child()
        assert key not in " ".join(process.args)
        with pytest.raises(HTTPError, match="401"):
            ask(url, "another", "v1/chat/completions", **CHAT)
        assert ask(url, key, "apply-template", **CHAT)["prompt"].startswith("Today: unknown\n")
        first, second = (ask(url, key, "v1/chat/completions", **CHAT)["timings"] for _ in "12")
        assert second["cache_n"] == first["prompt_n"] - 1
    assert process.poll() is not None


def test_a_schema_leaves_no_room_to_think_the_reply_away(name):
    shape = {"type": "json_schema", "json_schema": {"schema": {"enum": ["north"]}}}
    with serving(name) as running:
        answer = ask(*running, "v1/chat/completions", **CHAT, response_format=shape, verbose=True)
    grammar = answer["__verbose"]["generation_settings"]["grammar"]
    assert "north" in grammar and "<think>" not in grammar


def test_a_server_that_dies_is_told_and_then_replaced(name):
    def dying(url, key):
        child().kill()
        return client(url, key)

    with pytest.raises(ProviderError, match="died") as failure:
        Local(name, connect=dying)(HELLO, 60)
    assert failure.value.passing
    assert Local(name, connect=client)(HELLO, 60).usage.output_tokens


def test_a_file_that_is_no_model_fails_for_good(tmp_path):
    (tmp_path / "notes.gguf").write_text("These are notes.")
    with pytest.raises(ProviderError, match=r"can't load .*notes\.gguf") as failure:
        Local(f"local/{tmp_path}/notes.gguf", connect=client)(HELLO, 60)
    server.stop()
    assert not failure.value.passing


def test_the_server_ends_when_its_owner_is_killed(name):
    script = (
        "import sys; from coursemake.adapters.local.server import serving\n"
        "with serving(sys.argv[1]) as (url, key): print(url, flush=True); input()"
    )
    command, pipe = [sys.executable, "-c", script, name], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as owner:
        address = ("127.0.0.1", urlsplit(owner.stdout.readline().strip()).port)
        owner.kill()
    for _ in range(600):
        with socket.socket() as probe:
            if probe.connect_ex(address):
                return
        time.sleep(0.05)
    pytest.fail("the server still listens")
