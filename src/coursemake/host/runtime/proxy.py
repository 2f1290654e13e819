"""`--remote` and `--cloud`: requests are passed to another server, under this one's token."""

import asyncio
import secrets
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal
from urllib.parse import quote

import httpx
from fastapi.concurrency import run_in_threadpool
from pydantic_core import from_json

from coursemake.core.redaction import HIDDEN
from coursemake.host.runtime.base import EXECUTE, REFUSED, VIA, RefusedError, Slots
from coursemake.host.runtime.requests import OPERATIONS, Call
from coursemake.host.runtime.results import RuntimeConfig

TOKEN = "COURSEMAKE_RUNTIME_TOKEN"
REPLY_BYTES = 16_000_000
WAIT_SECONDS: float = 15
"""For the whole reply, on top of a command's own time."""
AT_ONCE = 32
MAX_HOPS = 4
LONGEST_DETAIL = 4000
_PASSED_ON = {403, 404, 413, 422, 429, 504, 507, 508}


class Proxy:
    """Sends the request's body and nothing else of it, and returns no header of the reply."""

    def __init__(
        self, mode: Literal["remote", "cloud"], url: str, token: str, *, is_near: bool
    ) -> None:
        self._url, self._token, self._is_near = url, token, is_near
        self._id = secrets.token_hex(8)
        self._slots = Slots(AT_ONCE, "requests")
        self._tls = httpx.create_ssl_context()  # It reads files, which a request must not wait for.
        self._name = f"The {mode} runtime at {self._hidden(url)}"
        self.config = RuntimeConfig(
            mode=mode,
            runs_code=True,
            description=f"Code is sent to {self._hidden(url)}, and runs there.",
            operations=OPERATIONS,
            url=self._hidden(url),
        )

    async def execute(self, call: Call, via: Sequence[str] = ()) -> dict[str, Any]:
        if self._id in via or len(via) >= MAX_HOPS:
            raise RefusedError(
                508,
                f"The request went round a loop, or through over {MAX_HOPS} servers. "
                "The last server must be started with --host.",
            )
        seconds = WAIT_SECONDS + (call.payload.timeout if call.operation == "shell.exec" else 0)
        with self._slots.taken():
            try:
                async with asyncio.timeout(seconds):
                    reply, body = await self._post(call, via)
            except TimeoutError:
                raise RefusedError(504, f"{self._name} did not answer in {seconds:g} s.") from None
            except httpx.TransportError as error:
                raise RefusedError(502, f"{self._name} {_failure(error)}.") from None
            answer = await run_in_threadpool(self._answer, reply, body)
        if call.operation == "runtime.ping":
            return answer | {"mode": self.config.mode, "upstream": answer.get("mode")}
        return answer

    async def _post(self, call: Call, via: Sequence[str]) -> tuple[httpx.Response, bytearray]:
        headers = {
            "Authorization": f"Bearer {self._token}",
            "Accept-Encoding": "identity",  # The cap then holds for what is kept in memory.
            VIA: ",".join([*via, self._id]),
        }
        given = call.model_dump(by_alias=True, exclude_unset=True, exclude_none=True)
        sent = {"operation": call.operation, "payload": given.get("payload", {})}
        body = bytearray()
        async with (
            # A web proxy can't reach our loopback, and would read the token of a plain request.
            httpx.AsyncClient(
                verify=self._tls, trust_env=not self._is_near, timeout=None
            ) as client,
            client.stream("POST", self._url + EXECUTE, json=sent, headers=headers) as reply,
        ):
            async for chunk in reply.aiter_raw():
                body += chunk
                if len(body) > REPLY_BYTES:
                    raise RefusedError(502, f"{self._name} sent over {REPLY_BYTES:,} bytes.")
        return reply, body

    def _answer(self, reply: httpx.Response, body: bytearray) -> dict[str, Any]:
        data, status = None, reply.status_code
        with suppress(ValueError):
            data = self._hidden(from_json(body, allow_inf_nan=False))
        if reply.is_success:
            if isinstance(data, dict):
                return data
            raise RefusedError(502, f"{self._name} did not answer with a JSON object.")
        detail = data.get("detail") if isinstance(data, dict) else None
        said = detail[:LONGEST_DETAIL] if isinstance(detail, str) else ""
        if REFUSED in reply.headers and said:
            if status in _PASSED_ON:
                raise RefusedError(status, said)
            raise RefusedError(502, f"{self._name} says: {said}")
        if 300 <= status < 400:
            told = "answered with a redirect, which is not followed. Give its final address."
        elif status in (401, 403):
            told = f"refused this server (status {status}). Check {TOKEN}."
        elif status in (404, 405):
            told = f"has no POST {EXECUTE} (status {status}). Check its address."
        else:
            told = f"answered with status {status}."
        raise RefusedError(502, f"{self._name} {told}" + (said and f" It says: {said}"))

    def _hidden(self, data: Any) -> Any:
        """JSON data without the token, wherever a server has echoed it."""
        if isinstance(data, dict):
            return {self._hidden(key): self._hidden(value) for key, value in data.items()}
        if isinstance(data, list):
            return [self._hidden(value) for value in data]
        if isinstance(data, str):
            return data.replace(self._token, HIDDEN).replace(quote(self._token, safe=""), HIDDEN)
        return data


def _failure(error: httpx.TransportError) -> str:
    """The error's own text may quote what the server sent."""
    if not isinstance(error, httpx.ConnectError | httpx.ProxyError):
        return "broke off, or does not speak HTTP"
    if "CERTIFICATE_VERIFY_FAILED" in str(error):
        return "has a certificate that this machine does not trust"
    return "can't be reached. Check its address, and that it is running"
