import json
import os
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest
from provider import KEY, Hang, Raw, Says, calls, failure, serving

from coursemake.adapters.failures import asked_wait
from coursemake.adapters.litellm_model import LiteLLM
from coursemake.adapters.litellm_runtime import library
from coursemake.adapters.providers import PROVIDERS
from coursemake.core.model import Call, Message, ProviderError, Request, Signature, Traits, Usage

pytestmark = pytest.mark.filterwarnings("ignore:.*`ReadOnly` qualifier")
CLAUDE = "anthropic/claude-haiku-4-5"
ROUTES = ["openai/x", CLAUDE, "ollama/x"]
READ = Signature(name="read", description="Read.", parameters={"type": "object", "properties": {}})
OPENING = (Message(role="system", text="Be brief."), Message(role="user", text="Hello"))
ASK = Request(messages=OPENING, reply_tokens=8000, address="a", tools=(READ,))
SHAPE = {"type": "object", "properties": {"count": {"type": "integer"}}}


@pytest.fixture
def serve(monkeypatch):
    with ExitStack() as stack:

        def start(replies):
            server = stack.enter_context(serving(replies))
            for name, value in (server.environment | {"ANTHROPIC_API_KEY": KEY}).items():
                monkeypatch.setenv(name, value)
            return server

        yield start


def refusal(model, request=ASK, seconds=30):
    with pytest.raises(ProviderError) as raised:
        model(request, seconds)
    return raised.value


def message(**fields):
    return Raw(200, {"choices": [{"message": fields}]})


@pytest.mark.parametrize("name", [*ROUTES, "ollama_chat/x"])
def test_a_call_and_its_result_go_round(serve, name):
    server = serve([calls(("read", {"path": "é.py"})), Says("Seen", finish="length")])
    model = LiteLLM(name)
    [call] = model(ASK, 30).calls
    assert (call.name, json.loads(call.arguments)) == ("read", {"path": "é.py"})
    result = Message(role="tool", answers=call.id, text="x = 1")
    said = (*OPENING, Message(role="assistant", calls=(call,)), result)
    reply = model(ASK.replace(messages=said), 30)
    assert (reply.text, reply.usage.input_tokens, reply.usage.output_tokens) == ("Seen", 100, 20)
    assert len(server.requests) == 2
    *_, asked, answered = server.requests[1]["messages"]
    if name == CLAUDE:
        assert server.requests[1]["system"][0]["text"] == "Be brief."
        assert answered["content"][0]["tool_use_id"] == asked["content"][0]["id"]
    else:
        assert reply.cut
        assert answered["tool_call_id"] == asked["tool_calls"][0]["id"]
        assert answered["content"] == "x = 1"


def test_arguments_arrive_as_they_were_written(serve):
    serve([calls(("read", "", "a"), ("read", '{"path": "a', "a"), ("read", None, None))])
    empty, cut, bare = LiteLLM("openai/x")(ASK, 30).calls
    assert empty == Call(id="a", name="read", arguments="")
    assert (cut.id, cut.arguments) == ("a", '{"path": "a')
    assert bare.id and bare.arguments == ""


def test_what_a_reply_lacks_is_empty_and_has_no_price(serve):
    serve([message(content=None), message(content="a\ud800")])
    reply = LiteLLM("openai/gpt-4o")(ASK, 30)
    assert (reply.text, reply.calls, reply.usage) == ("", (), Usage())
    assert LiteLLM("openai/x")(ASK, 30).text.encode() == b"a?"


def test_a_known_model_has_a_price_and_an_unknown_one_calls_tools(serve):
    server = serve(["a", "b"])
    known, unknown = LiteLLM(CLAUDE), LiteLLM("openai/x")
    assert (unknown.traits, known.traits) == (Traits(), Traits(True, 200_000, 1e-6, 5e-6))
    assert not LiteLLM("ollama/llama2").traits.calls_tools
    assert LiteLLM("ollama/x", tools=False, window=2048).traits == Traits(False, 2048)
    assert server.requests == []
    assert known(ASK, 30).usage.cost == pytest.approx(100 * 1e-6 + 20 * 5e-6)
    assert unknown(ASK, 30).usage.cost is None


def test_ollama_is_told_the_window_that_the_prompt_was_fitted_to(serve):
    server, model = serve(["{}"]), LiteLLM("ollama/x")
    model(ASK.replace(shape=SHAPE), 30)
    assert server.requests[0]["options"]["num_ctx"] == model.traits.window
    assert server.requests[0]["format"] == SHAPE


def test_signed_thinking_goes_back_unchanged(serve):
    thought = {"type": "thinking", "thinking": "Look first.", "signature": "c2lnbmVk"}
    used = {"type": "tool_use", "id": "t1", "name": "read", "input": {}}
    usage = {"input_tokens": 1, "output_tokens": 1}
    body = {"content": [thought, used], "stop_reason": "tool_use", "usage": usage, "model": "x"}
    server, model = serve([Raw(200, body), "Done"]), LiteLLM(CLAUDE, effort="high")
    reply = model(ASK.replace(temperature=0.2), 30)
    said = Message(role="assistant", calls=reply.calls, thinking=reply.thinking)
    model(ASK.replace(messages=(*OPENING, said, Message(role="tool", answers="t1", text="1"))), 30)
    first, second = server.requests
    assert first["thinking"]["type"] == "enabled" and "temperature" not in first
    assert second["messages"][1]["content"] == [thought, used]


@pytest.mark.parametrize(
    ("name", "effort", "said"),
    [
        ("temperature", "", "Unsupported value: 'temperature' does not support 0.2"),
        ("reasoning_effort", "low", "Unrecognized request argument: reasoning_effort"),
        ("response_format", "", "This response_format type is unavailable"),
        ("max_tokens", "", "'max_tokens' is not supported. Use 'max_completion_tokens' instead."),
    ],
)
def test_a_refused_parameter_is_left_out_of_the_next_call(serve, name, effort, said):
    server = serve(lambda asked: failure(400, said) if name in asked else "Fine")
    model, request = LiteLLM("openai/x", effort=effort), ASK.replace(temperature=0.2, shape=SHAPE)
    error = refusal(model, request)
    assert (error.passing, error.wait) == (True, 0)
    assert model(request, 30).text == "Fine"
    assert '"count"' in json.dumps(server.requests[1]).replace("\\", "")
    assert 8000 in server.requests[1].values()


@pytest.mark.parametrize("name", ROUTES)
@pytest.mark.parametrize(
    ("reply", "passing", "wait", "words"),
    [
        (failure(429, "Slow down", retry_after=2), True, 2, "429: Slow down"),
        (failure(503, "Busy", retry_after=9, retry_after_ms=1500), True, 1.5, "503: Busy"),
        (failure(429, "You exceeded your current quota"), False, None, "Add credit"),
        (failure(401, f"Wrong key {KEY}"), False, None, "Wrong key [redacted]. Check"),
        (failure(404, "No such model"), False, None, "404: No such model"),
        (failure(400, "x does not support tools"), False, None, "`tools: false`"),
        (failure(500, "\x1b[2J" + "long " * 9000), True, None, "long long"),
        (Raw(502, "<html><title>Bad Gateway</title><p>…"), True, None, "a web page (Bad Gateway)"),
        (Raw(200, "<html><title>Sign in</title>"), True, None, "can't be read"),
        (Raw(200, {"choices": []}), True, None, "sent a reply"),
    ],
)
def test_a_failure_is_one_attempt_told_in_a_line(serve, capfd, name, reply, passing, wait, words):
    server = serve([reply, "a retry would get this"])
    error = refusal(LiteLLM(name))
    assert (error.passing, error.wait, len(server.requests)) == (passing, wait, 1)
    assert words in str(error) and str(error).isprintable() and len(str(error)) < 450
    assert capfd.readouterr() == ("", "")


def test_an_error_sent_as_a_success_is_told(serve):
    serve([Raw(200, {"error": {"message": "The upstream is down", "code": 502}})])
    error = refusal(LiteLLM("openai/x"))
    assert error.passing and "The upstream is down" in str(error)


def test_retry_after_may_be_a_date():
    later = format_datetime(datetime.now(UTC) + timedelta(hours=1), usegmt=True)
    assert 3000 < asked_wait({"Retry-After": later}) <= 3600
    assert asked_wait({"Retry-After": "Mon, 01 Jan 2001 00:00:00 GMT"}) == 0
    assert [asked_wait({"retry-after": odd}) for odd in ("soon", "nan", "inf", "")] == [None] * 4


@pytest.mark.parametrize("drip", [False, True])
def test_a_server_that_never_finishes_is_given_up_on(serve, drip):
    serve([Hang(drip)])
    error = refusal(LiteLLM("openai/x"), seconds=0.5)
    assert error.passing and "in time" in str(error)


@pytest.mark.parametrize(
    ("name", "variable", "cure"),
    [("openai/x", "OPENAI_API_BASE", "Check"), ("ollama/x", "OLLAMA_API_BASE", "ollama serve")],
)
def test_a_server_that_is_down_is_named(monkeypatch, name, variable, cure):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv(variable, f"http://127.0.0.1:{deaf.getsockname()[1]}")
        told = str(refusal(LiteLLM(name)))
    assert "can't be reached" in told and variable in told and cure in told


def test_a_missing_key_is_told_and_another_offered(serve, monkeypatch):
    server = serve(["never"])
    monkeypatch.delenv("ANTHROPIC_API_KEY")
    error = refusal(LiteLLM(CLAUDE))
    assert (error.passing, server.requests) == (False, [])
    assert "ANTHROPIC_API_KEY is not set" in str(error) and "--provider openai" in str(error)
    assert "PROVIDER/MODEL" in str(refusal(LiteLLM("nonsense")))


def test_a_base_needs_no_key(serve, monkeypatch):
    serve(["Hello"])
    monkeypatch.delenv("OPENAI_API_KEY")
    monkeypatch.delenv("OPENAI_BASE_URL")
    assert LiteLLM("openai/x")(ASK, 30).text == "Hello"


def test_our_own_server_gets_neither_the_users_key_nor_a_proxy(serve, monkeypatch):
    other = serve([])
    monkeypatch.setenv("http_proxy", other.origin)
    with serving(["a", failure(500, "not own-secret", retry_after=3), "a retry"]) as own:
        assert LiteLLM("openai/local", base_url=own.url)(ASK, 30).text == "a"
        error = refusal(LiteLLM("openai/local", base_url=own.url, key="own-secret"))
    assert [one.headers["authorization"] for one in own.requests] == [
        "Bearer none",
        "Bearer own-secret",
    ]
    assert (other.requests, error.wait) == ([], 3)
    assert "500: not [redacted]" in str(error)


def test_threads_call_at_once_and_each_gets_its_own_reply(serve):
    together = threading.Barrier(4, timeout=30)

    def echo(asked):
        together.wait()
        return asked["messages"][0]["content"]

    serve(echo)
    model = LiteLLM("openai/x")
    requests = [ASK.replace(messages=(Message(role="user", text=text),)) for text in "abcd"]
    with ThreadPoolExecutor(4) as pool:
        assert [*pool.map(lambda request: model(request, 60).text, requests)] == [*"abcd"]


def test_the_suggested_models_are_in_litellms_table():
    suggested = [name for one in PROVIDERS.values() if one.keys for name in one.models]
    assert [name for name in suggested if not LiteLLM(name).traits.output_price] == []
    assert {one.name for one in PROVIDERS.values() if one.keys} < {*library().provider_list}


FRESH = """
import os, sys
from urllib.parse import urlsplit
own = ("127.0.0.1", urlsplit(os.environ["OPENAI_API_BASE"]).port)
def watch(event, given):
    place = {"socket.connect": given[1:2], "socket.getaddrinfo": (given[:2],)}.get(event, (own,))
    if place != (own,):
        print(event, place)
        raise OSError
sys.addaudithook(watch)
from coursemake.adapters.litellm_model import LiteLLM, Message, ProviderError, Request
request = Request(messages=(Message(role="user", text="Hi"),), reply_tokens=9, address="a")
for name in sys.argv[1:]:
    assert LiteLLM(name)(request, 60).text == "Hello"
try:
    LiteLLM("openai/x")(request, 0.3)
except ProviderError:
    assert "FROM_DOTENV" not in os.environ
    print("ended")
"""


@pytest.mark.slow
def test_a_fresh_process_reaches_only_the_provider_and_ends_with_a_call_pending(serve, tmp_path):
    serve(["Hello"] * len(ROUTES) + [Hang(drip=True)])
    (tmp_path / ".env").write_text("FROM_DOTENV=1\n")
    environment = {name: value for name, value in os.environ.items() if "LITELLM" not in name}
    done = subprocess.run(
        [sys.executable, "-c", FRESH, *ROUTES],
        cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=120,
    )  # fmt: skip
    assert (done.stdout, done.stderr) == ("ended\n", "")
