"""Any model that litellm can call."""

import json
import os
import re
from collections.abc import Callable, Iterator
from concurrent.futures import wait
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import Any

from coursemake.adapters.failures import explained
from coursemake.adapters.litellm_runtime import library, started
from coursemake.adapters.providers import PROVIDERS, offer, provider_of
from coursemake.core.model import Call, Message, ProviderError, Reply, Request, Traits, Usage
from coursemake.core.redaction import HIDDEN, throughout
from coursemake.core.text import encodable

OLLAMA_WINDOW = 16_384
"""Ollama silently cuts a prompt to a window of its own choice, unless it is told one."""
_DISPENSABLE = {
    "temperature": r"temperature",
    "reasoning_effort": r"reasoning.effort|support thinking|thinking.budget_tokens",
    "response_format": r"response_format|json_schema",
    "stream_options": r"stream_options",
    "max_tokens": r"max_tokens.*max_completion_tokens",
}
"""Parameters that a call can do without, and how a server's refusal names each."""


class LiteLLM:
    """A model by its litellm name. `base_url` and `key` replace those of the environment."""

    def __init__(
        self,
        name: str,
        *,
        effort: str = "",
        tools: bool | None = None,
        window: int | None = None,
        base_url: str = "",
        key: str = "",
    ) -> None:
        self.name, self.effort = name, effort
        self._tools, self._window, self._base_url, self._key = tools, window, base_url, key
        self._provider = provider_of(name)
        self._is_ollama = self._provider is PROVIDERS["ollama"]
        # Only Ollama's chat route has roles and tool calls.
        self._route = re.sub(r"^ollama/", "ollama_chat/", name)
        self._refused: set[str] = set()

    @property
    def traits(self) -> Traits:
        """From litellm's own table. A model that is not in it is taken to call tools."""
        known = self._listed
        calls_tools = not known or bool(known.get("supports_function_calling"))
        window = known.get("max_input_tokens")
        if self._is_ollama:
            window = min(window or OLLAMA_WINDOW, OLLAMA_WINDOW)
        return Traits(
            calls_tools if self._tools is None else self._tools,
            self._window or window,
            known.get("input_cost_per_token") or 0,
            known.get("output_cost_per_token") or 0,
        )

    def __call__(self, request: Request, seconds: float) -> Reply:
        """Make one attempt."""
        if self._provider and not (self._key or self._base_url) and (lack := self._provider.lack):
            raise ProviderError(f"{self.name} needs a key: {lack}.{offer()}")
        litellm, arguments = library(), self._arguments(request)
        if self._is_ollama:  # With no row, litellm asks the server for a price after each reply.
            litellm.model_cost.setdefault(self._route, {"litellm_provider": "ollama_chat"})
        if request.hear and not request.hear(""):
            return Reply(usage=Usage(cost=0))
        with self._access() as access:
            future = started(lambda: _completed(arguments | access, seconds, request.hear))
            # litellm's limit is on each read, so a server that drips bytes would never reach it.
            if not wait([future], seconds).done:
                raise ProviderError(f"{self.name} gave no reply in time", passing=True)
        try:
            response = future.result()
        except Exception as error:
            raise self._failure(error, arguments) from None
        if isinstance(response, str):
            return Reply(text=response)
        reply = self._reply(response) if response and response.choices else None
        if arguments.get("stream") and not (reply and (reply.text or reply.calls or reply.cut)):
            self._refused.add("stream")  # A server that can't stream sends what reads as nothing.
            told = f"{self.name} streamed nothing. The next call leaves out `stream`."
            raise ProviderError(told, passing=True, wait=0)
        if reply is None:
            raise ProviderError(f"{self.name} sent a reply with nothing in it", passing=True)
        return reply

    @cached_property
    def _listed(self) -> dict[str, Any]:
        """The model's row. `get_model_info` would ask Ollama's server, or guess from the name."""
        table, (prefix, _, rest) = library().model_cost, self.name.partition("/")
        row = table.get(self.name.replace("ollama_chat/", "ollama/", 1))
        if not row and table.get(rest, {}).get("litellm_provider") == prefix:
            row = table[rest]
        return dict(row) if row and row.get("mode") in ("chat", "responses") else {}

    def _arguments(self, request: Request) -> dict[str, Any]:
        messages, wishes = list(request.messages), dict[str, Any]()
        if request.tools:
            wishes["tools"] = [
                {"type": "function", "function": tool.model_dump()} for tool in request.tools
            ]
        if self.effort:
            wishes["reasoning_effort"] = self.effort
            if self._provider is PROVIDERS["openai"] and not self._listed:
                wishes["allowed_openai_params"] = ["reasoning_effort"]
        elif request.temperature is not None:  # A model that thinks takes no temperature.
            wishes["temperature"] = request.temperature
        if request.shape is not None:
            schema = {"name": "reply", "schema": request.shape}
            wishes["response_format"] = {"type": "json_schema", "json_schema": schema}
            if "response_format" in self._refused:
                told = f"Reply with JSON alone, to this schema: {json.dumps(request.shape)}"
                messages[-1] = messages[-1].replace(text=f"{messages[-1].text}\n\n{told}")
        if request.hear and "stream" not in self._refused:
            wishes |= {"stream": True, "stream_options": {"include_usage": True}}
        if self._is_ollama:
            wishes["num_ctx"] = self.traits.window
        limit = "max_completion_tokens" if "max_tokens" in self._refused else "max_tokens"
        most = self._listed.get("max_output_tokens") or request.reply_tokens
        wishes[limit] = min(request.reply_tokens, most)
        kept = {name: value for name, value in wishes.items() if name not in self._refused}
        sent = throughout([_message(message) for message in messages], encodable)
        fixed = {"model": self._route, "messages": sent, "max_retries": 0, "drop_params": True}
        return kept | fixed

    @contextmanager
    def _access(self) -> Iterator[dict[str, Any]]:
        """OpenAI's client wants some key, even for a server that asks for none."""
        provider, key = self._provider, self._key or "none"
        if self._base_url and provider is PROVIDERS["openai"]:
            import httpx
            import openai

            direct: Any = httpx.Client(trust_env=False)  # A proxy can't reach our loopback.
            with direct:
                client = openai.OpenAI(base_url=self._base_url, api_key=key, http_client=direct)
                yield {"client": client, "api_base": self._base_url, "api_key": key}
        elif self._base_url or self._key:
            yield {"api_base": self._base_url or None, "api_key": key}
        elif provider and provider.keys and provider.key in ("", provider.keys[0]):
            yield {"api_key": os.environ.get(provider.key, key).strip()}
        else:
            yield {}

    def _failure(self, error: Exception, arguments: dict[str, Any]) -> ProviderError:
        found = explained(self.name, None if self._base_url else self._provider, error)
        told = str(found).replace(self._key, HIDDEN) if self._key else str(found)
        if getattr(error, "status_code", None) in (400, 422):
            for name, words in _DISPENSABLE.items():
                if name in arguments and re.search(words, told):
                    self._refused.add(name)
                    told = f"{told} The next call leaves out `{name}`."
                    return ProviderError(told, passing=True, wait=0)
        return ProviderError(
            told, passing=found.passing, wait=found.wait, particular=found.particular
        )

    def _reply(self, response: Any) -> Reply:
        choice, counts, cost = response.choices[0], getattr(response, "usage", None), None
        read = max(getattr(counts, "prompt_tokens", 0) or 0, 0)
        written = max(getattr(counts, "completion_tokens", 0) or 0, 0)
        if self._listed and read + written:
            with suppress(Exception):  # It raises a bare Exception for a row with no price.
                cost = library().completion_cost(response, model=self._route)
        return Reply(
            text=encodable(choice.message.content or ""),
            calls=tuple(
                Call(
                    id=encodable(call.id or f"call_{number}"),
                    name=encodable(call.function.name or ""),
                    arguments=encodable(call.function.arguments or ""),
                )
                for number, call in enumerate(choice.message.tool_calls or ())
            ),
            thinking=throughout(getattr(choice.message, "thinking_blocks", None) or (), encodable),
            cut=choice.finish_reason == "length",
            usage=Usage(input_tokens=read, output_tokens=written, cost=cost),
        )


def _completed(
    arguments: dict[str, Any], seconds: float, hear: Callable[[str], bool] | None
) -> Any:
    """litellm's response. Or the text so far, with no usage, once no more of it is wanted."""
    response = library().completion(**arguments, timeout=seconds)
    if not (hear and arguments.get("stream")):
        return response
    chunks, pieces = [], []
    for chunk in response:
        chunks.append(chunk)
        pieces.append(encodable("".join(one.delta.content or "" for one in chunk.choices)))
        if not hear(pieces[-1]):
            # A provider stops writing, and charging, when the connection closes.
            source = response.completion_stream
            getattr(source, "streaming_response", source).close()
            return "".join(pieces)
    return library().stream_chunk_builder(chunks, arguments["messages"])


def _message(message: Message) -> dict[str, Any]:
    sent: dict[str, Any] = {"role": message.role, "content": message.text}
    if message.role == "tool":
        sent["tool_call_id"] = message.answers
    if message.calls:
        sent["tool_calls"] = [
            {"id": call.id, "type": "function", "function": call.model_dump(exclude={"id"})}
            for call in message.calls
        ]
    if message.thinking:
        sent["thinking_blocks"] = list(message.thinking)
    return sent
