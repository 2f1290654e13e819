"""A provider's failure in a few words, with its cure and whether to try again."""

import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from coursemake.adapters.providers import PROVIDERS, Provider, offer
from coursemake.core.model import ProviderError
from coursemake.core.redaction import redact

_LONGEST = 300
_PREFIX = re.compile(r"^(?:[\w.]*(?:Error|Exception)\w*(?: ?[:-] ?| ))+")
_MESSAGE = re.compile(r"""["'](?:message|error)["']: ?(["'])((?:\\.|(?!\1).)+)\1""")
_SPENT = re.compile(r"insufficient_quota|exceeded your current quota|credit balance", re.I)


def brief(text: str) -> str:
    """What a server or a program said, on one short line, with no key, markup or control code."""
    text = redact(text[:20_000]).partition("Traceback (most recent")[0]
    if found := _MESSAGE.search(text):
        text = found[2]
    elif page := re.search(r"<(?:!doctype|html)", text, re.I):
        title = re.search(r"<(?:title|h1)>([^<]+)", text[page.start() :], re.I)
        text = f"a web page ({title[1].strip()})" if title else "a web page"
    text = " ".join("".join(c if c.isprintable() else " " for c in text).split())
    text = _PREFIX.sub("", text).rstrip(". ")
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"


def asked_wait(headers: Mapping[str, str]) -> float | None:
    """The seconds that a response's headers ask a client to wait."""
    named = {name.lower(): value for name, value in headers.items()}
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        with suppress(KeyError, ValueError):
            if math.isfinite(seconds := float(named[name]) * unit):
                return max(seconds, 0)
    with suppress(KeyError, ValueError, OverflowError):
        then = parsedate_to_datetime(named["retry-after"])
        return max((then.replace(tzinfo=then.tzinfo or UTC) - datetime.now(UTC)).total_seconds(), 0)
    return None


def explained(model: str, provider: Provider | None, error: Exception) -> ProviderError:
    """One of litellm's exceptions, as the port's. A cure names the provider's variables."""
    import httpx

    chain = list(_causes(error))
    responses = [one.response for one in chain if isinstance(one, httpx.HTTPStatusError)]
    texts = [one.text for one in responses if one.is_stream_consumed]
    texts += [str(getattr(one, "message", one)) for one in chain]
    said = next(filter(None, map(brief, texts)), "no reason is given")
    base = provider.base if provider else ""
    address = base or "the connection"
    if any(isinstance(cause, httpx.TimeoutException) for cause in chain):
        return ProviderError(f"{model} gave no reply in time", passing=True)
    if broken := next((one for one in chain if isinstance(one, httpx.TransportError)), None):
        cure = "Start `ollama serve`, or check" if provider is PROVIDERS["ollama"] else "Check"
        told = f"{model} can't be reached: {brief(str(broken))}. {cure} {address}."
        return ProviderError(told, passing=not isinstance(broken, httpx.UnsupportedProtocol))
    # litellm's own status is a guess from the words, where the response's is a fact.
    status = responses[-1].status_code if responses else getattr(error, "status_code", None)
    headers = responses[-1].headers if responses else {}
    wait = asked_wait(getattr(error, "litellm_response_headers", None) or headers)
    if "LLM Provider NOT provided" in str(error):
        told = f"no provider is known for {model}. Write it as PROVIDER/MODEL"
        return ProviderError(f"{told}; `coursemake model list` shows some.")
    if not responses and re.search(r"api[_ ]key|credentials", said, re.I):
        return ProviderError(f"{model} needs a key: {said}.{offer()}")
    if not responses and status not in (400, 401, 403, 404, 422):
        told = f"{model} sent a reply that can't be read: {said}. Check {address}."
        return ProviderError(told, passing=True)
    cure, passing = "", status in (408, 409, 425, 429) or (status or 0) >= 500
    if _SPENT.search(str(error)):
        cure, passing = " Add credit to the account.", False
    elif status in (401, 403):
        key = provider and (provider.key or "".join(provider.keys[:1]))
        cure = f" Check {key or 'its key'}."
    elif status == 404 and provider is PROVIDERS["ollama"]:
        cure = f" Run `ollama pull {model.partition('/')[2]}`."
    elif status == 404:
        cure = f" Check the model's name{f' and {base}' if base else ''}."
    elif type(error).__name__ == "ContextWindowExceededError":
        cure = " Set a smaller `window` for this model under `models:` in course.yaml."
    elif not passing and re.search(r"support.{0,20}(tool|function)|tool.{0,40}support", said, re.I):
        cure = " Set `tools: false` for this model under `models:` in course.yaml."
    own = type(error).__name__ in ("ContextWindowExceededError", "ContentPolicyViolationError")
    told = f"{model} answered {status}: {said}.{cure}"
    return ProviderError(told, passing=passing, wait=wait, particular=own)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    seen = set()
    while error and id(error) not in seen:
        seen.add(id(error))
        yield error
        error = error.__cause__ or error.__context__
