"""Fits a conversation into a model's window."""

import json
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from coursemake.core.governance import Budget
from coursemake.core.model import Message, Signature, Traits

BYTES_A_TOKEN = 3
"""Code and English take more, so the estimate errs on the safe side."""
_FRAME = 8
_STUB = 160


class Fitted(NamedTuple):
    """A prompt."""

    messages: tuple[Message, ...]
    tokens: int
    trimmed: int


def room(budget: Budget, traits: Traits) -> tuple[int, int]:
    """The tokens that a prompt may have, and those of a reply."""
    if traits.window is None:
        return budget.context_tokens, budget.reply_tokens
    reply = min(budget.reply_tokens, traits.window // 4)
    return min(budget.context_tokens, traits.window - reply), reply


def capped(text: str, most: int) -> str:
    """The start and the end of a text, in at most this many characters."""
    if len(text) <= most:
        return text
    half = max(most - 50, 0) // 2
    gap = f"\n[… {len(text) - 2 * half:,} characters left out …]\n"
    return text[:half] + gap + text[len(text) - half :]


def tokens(parts: Iterable[Message | Signature]) -> int:
    """An estimate of what messages and tools take."""
    return sum(_FRAME + len(_text(p).encode(errors="replace")) // BYTES_A_TOKEN for p in parts)


def fit(opening: Sequence[Message], exchanges: Sequence[Sequence[Message]], most: int) -> Fitted:
    """The conversation in `most` tokens, if it can be done.

    Old observations are shortened first, then old exchanges go whole, so that every call keeps its
    result, and last the newest observations are shortened. The opening always stays.
    """
    kept = [list(exchange) for exchange in exchanges]
    size, trimmed = tokens(opening) + sum(map(tokens, kept)), 0

    def shorten(exchange: list[Message], length: int) -> None:
        nonlocal size
        size -= tokens(exchange)
        exchange[1:] = [told.replace(text=capped(told.text, length)) for told in exchange[1:]]
        size += tokens(exchange)

    for exchange in kept[:-1]:
        if size > most:
            shorten(exchange, _STUB)
    gone = 0
    while size > most and gone < len(kept) - 1:
        size -= tokens(kept[gone])
        gone += 1
    length = max((len(told.text) for last in kept[-1:] for told in last[1:]), default=0)
    while size > most and length > _STUB:
        length = max(length * 3 // 4, _STUB)
        size += tokens(exchanges[-1]) - tokens(kept[-1])
        kept[-1] = list(exchanges[-1])
        shorten(kept[-1], length)
    for at, (whole, short) in enumerate(zip(exchanges, kept, strict=True)):
        trimmed += sum(at < gone or one != other for one, other in zip(whole, short, strict=True))
    messages = (*opening, *(message for exchange in kept[gone:] for message in exchange))
    return Fitted(messages, size, trimmed)


def _text(part: Message | Signature) -> str:
    if isinstance(part, Signature):
        return part.model_dump_json()
    calls = (call.id + call.name + call.arguments for call in part.calls)
    return part.text + "".join(calls) + (json.dumps(part.thinking) if part.thinking else "")
