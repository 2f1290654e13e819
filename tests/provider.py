"""A model's server on loopback. It speaks as OpenAI, Anthropic or Ollama, by the path asked for.

with serving([calls(("read_file", '{"path": "a.py"}')), "Done."]) as server:
    course.environment |= server.environment
    course.run("task", "run", "add.yaml", "--model", "openai/x")
"""

import json
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

KEY = "loopback-key-0123456789"


class Says(NamedTuple):
    """A reply. Each call is its name, its arguments as raw text, and its id."""

    text: str | None = None
    calls: tuple = ()
    finish: str = ""
    tokens: tuple[int, int] = (100, 20)


class Streams(NamedTuple):
    """A streamed reply, as any text is if that is asked for. An Event among the pieces is awaited.

    When the client hangs up, the server's `hung_up` is set.
    """

    pieces: object
    finish: str = ""
    tokens: tuple[int, int] = (100, 20)


class Raw(NamedTuple):
    """Any HTTP response. A body that is not text or bytes is sent as JSON."""

    status: int = 200
    body: object = ""
    headers: dict | None = None


class Hang(NamedTuple):
    """No reply until the server closes. With `drip`, a space is sent now and then."""

    drip: bool = False


class Asked(dict):
    """A request's JSON, with its `path` and `headers`."""


def calls(*wanted, text=None):
    """Tool calls, each `(name, arguments)` or `(name, arguments, id)`. A dict is sent as JSON."""
    return Says(
        text,
        tuple(
            (name, json.dumps(given) if isinstance(given, dict) else given, *(id or [f"call_{n}"]))
            for n, (name, given, *id) in enumerate(wanted)
        ),
    )


def failure(status, message, **headers):
    """An error in JSON. `retry_after=2` is the header `retry-after: 2`."""
    named = {name.replace("_", "-"): value for name, value in headers.items()}
    return Raw(status, {"error": {"message": message, "type": "error"}}, named)


@contextmanager
def serving(replies):
    """Give these replies in turn, then 400. A function is called with the request for its reply.

    In place of a list, one function answers every request.
    """
    with _Server(replies) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield server
        finally:
            server.closing.set()
            server.shutdown()
            thread.join()


class _Server(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, replies):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.replies = iter(lambda: replies, None) if callable(replies) else iter(replies)
        self.requests, self.lock, self.closing = [], threading.Lock(), threading.Event()
        self.hung_up = threading.Event()
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.url = f"{self.origin}/v1"
        self.environment = {
            "OPENAI_API_BASE": self.url,
            "OPENAI_BASE_URL": self.url,
            "OPENAI_API_KEY": KEY,
            "ANTHROPIC_API_BASE": self.origin,
            "OLLAMA_API_BASE": self.origin,
        }


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        asked = Asked(json.loads(self.rfile.read(int(self.headers["content-length"]))))
        asked.path, asked.headers = self.path, self.headers
        with self.server.lock:
            self.server.requests.append(asked)
            reply = next(self.server.replies, failure(400, "the test has no more replies"))
        reply = reply(asked) if callable(reply) else reply
        reply = Says(reply) if isinstance(reply, str) else reply
        if isinstance(reply, Says) and asked.get("stream"):
            reply = Streams(re.findall(r"\s*\S+", reply.text or ""), reply.finish, reply.tokens)
        if isinstance(reply, Streams):
            self._stream(reply, asked.get("model"))
            return
        if isinstance(reply, Says):
            form = {"/v1/messages": _anthropic, "/api/chat": _ollama}.get(self.path, _openai)
            reply = Raw(200, form(reply) | {"model": asked.get("model")})
        with suppress(ConnectionError):
            self._hang(reply) if isinstance(reply, Hang) else self._send(reply)

    def _send(self, reply):
        plain = isinstance(reply.body, str | bytes)
        body = reply.body if plain else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        kind = "text/html" if plain else "application/json"
        self.send_response(reply.status)
        headers = {"content-type": kind, "content-length": len(body)} | (reply.headers or {})
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def _stream(self, reply, model):
        form = {"/v1/messages": _anthropic_events, "/api/chat": _ollama_lines}
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        try:
            for line in form.get(self.path, _openai_events)(reply, self._texts(reply), model):
                self.wfile.write(line.encode())
        except ConnectionError:
            self.server.hung_up.set()

    def _texts(self, reply):
        for piece in reply.pieces:
            while isinstance(piece, threading.Event) and not piece.wait(0.02):
                if self.server.closing.is_set():
                    return
            if isinstance(piece, str):
                yield piece

    def _hang(self, reply):
        if reply.drip:
            self.send_response(200)
            self.end_headers()
        while not self.server.closing.wait(0.05):
            self.wfile.write(b" " * reply.drip)

    def log_message(self, *_):
        pass


def _openai(says):
    message = {"role": "assistant", "content": says.text}
    if says.calls:
        message["tool_calls"] = [
            {"id": id, "type": "function", "function": {"name": name, "arguments": arguments}}
            for name, arguments, id in says.calls
        ]
    finish = says.finish or ("tool_calls" if says.calls else "stop")
    read, written = says.tokens
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 1,
        "choices": [{"index": 0, "message": message, "finish_reason": finish}],
        "usage": {
            "prompt_tokens": read,
            "completion_tokens": written,
            "total_tokens": read + written,
        },
    }


def _anthropic(says):
    content = [{"type": "text", "text": says.text}] if says.text else []
    content += [
        {"type": "tool_use", "id": id, "name": name, "input": json.loads(arguments)}
        for name, arguments, id in says.calls
    ]
    return {
        "id": "reply",
        "type": "message",
        "role": "assistant",
        "content": content,
        "stop_reason": says.finish or ("tool_use" if says.calls else "end_turn"),
        "usage": {"input_tokens": says.tokens[0], "output_tokens": says.tokens[1]},
    }


def _ollama(says):
    message = {"role": "assistant", "content": says.text or ""}
    if says.calls:
        message["tool_calls"] = [
            {"function": {"name": name, "arguments": json.loads(arguments)}}
            for name, arguments, _ in says.calls
        ]
    return {
        "message": message,
        "done": True,
        "done_reason": says.finish or "stop",
        "prompt_eval_count": says.tokens[0],
        "eval_count": says.tokens[1],
    }


def _openai_events(reply, texts, model):
    whole = _openai(Says("", (), reply.finish, reply.tokens))
    frame = {"id": "reply", "object": "chat.completion.chunk", "created": 1, "model": model}

    def event(delta, finish=None, **more):
        choices = [{"index": 0, "delta": delta, "finish_reason": finish}]
        return f"data: {json.dumps(frame | {'choices': choices} | more)}\n\n"

    yield from (event({"role": "assistant", "content": text}) for text in texts)
    yield event({}, reply.finish or "stop")
    yield event({}, choices=[], usage=whole["usage"])
    yield "data: [DONE]\n\n"


def _anthropic_events(reply, texts, model):
    whole = _anthropic(Says("", (), reply.finish, reply.tokens)) | {"model": model}

    def event(kind, **more):
        return f"event: {kind}\ndata: {json.dumps({'type': kind} | more)}\n\n"

    yield event("message_start", message=whole | {"stop_reason": None})
    yield event("content_block_start", index=0, content_block={"type": "text", "text": ""})
    for text in texts:
        yield event("content_block_delta", index=0, delta={"type": "text_delta", "text": text})
    yield event("content_block_stop", index=0)
    yield event("message_delta", delta={"stop_reason": whole["stop_reason"]}, usage=whole["usage"])
    yield event("message_stop")


def _ollama_lines(reply, texts, model):
    for text in texts:
        line = {"model": model, "message": {"role": "assistant", "content": text}, "done": False}
        yield json.dumps(line) + "\n"
    yield json.dumps(_ollama(Says("", (), reply.finish, reply.tokens)) | {"model": model}) + "\n"
