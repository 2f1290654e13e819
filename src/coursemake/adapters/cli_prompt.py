"""A conversation with tools, for a program that takes one prompt and gives one JSON object."""

import json
import re
from typing import Any

from coursemake.core.model import Call, Reply, Request, Usage
from coursemake.core.shapes import having, one_of
from coursemake.core.text import encodable

_ROLE = (
    "You are the assistant in the conversation below, which has one JSON message a line. Follow "
    "its system message, and give the assistant's next message. Use no tool of your own: the "
    "folder that you run in is empty."
)
_TOOLS = (
    "To use the tools listed here, put each call in `calls`, with its arguments as a JSON object "
    "written in a string. Their results will come as `tool` messages. Leave `calls` empty when "
    "you have finished. What you say goes in `text`."
)
_SHAPE = "Write in `text` nothing but JSON that meets this schema:"
_MENTION = re.compile(r'(?<=\s)@(?=\S*/|~|\\")')
"""Claude Code attaches the file that `@path` names. Escaped, it is the same JSON and names none."""


def prompt(request: Request) -> str:
    """The whole request. As JSON, a tool's output can't pass for another message."""
    parts = [_ROLE]
    if request.tools:
        parts += [_TOOLS, "\n".join(_line(tool.model_dump()) for tool in request.tools)]
    if request.shape is not None:
        parts += [_SHAPE, _line(request.shape)]
    said = (one.model_dump(exclude_defaults=True, exclude={"thinking"}) for one in request.messages)
    whole = "\n\n".join([*parts, "The conversation:", "\n".join(map(_line, said))]) + "\n"
    return _MENTION.sub(r"\\u0040", whole)


def shape(request: Request) -> dict[str, Any]:
    """The schema of the program's answer. Codex takes only closed objects with no optional key."""
    properties: dict[str, Any] = {"text": {"type": "string"}}
    if request.tools:
        name = one_of(*(tool.name for tool in request.tools))
        call = having(name=name, arguments={"type": "string"})
        properties["calls"] = {"type": "array", "items": call}
    return having(**properties)


def reply(request: Request, answer: str, usage: Usage) -> Reply:
    """The program's answer as a reply. Raises ValueError if it is not of the shape."""
    data = json.loads(answer)
    if not isinstance(data, dict) or not data.keys() & {"text", "calls"}:
        raise ValueError("it has no `text` and no `calls`")
    wanted = data.get("calls") or []
    if not isinstance(wanted, list) or not all(isinstance(call, dict) for call in wanted):
        raise ValueError("`calls` is not a list of calls")
    calls = tuple(
        Call(
            id=f"call_{request.address[:8]}_{number}",
            name=_text(call.get("name")),
            arguments=_text(call.get("arguments")),
        )
        for number, call in enumerate(wanted)
    )
    return Reply(text=_text(data.get("text")), calls=calls, usage=usage)


def _line(data: object) -> str:
    return json.dumps(data, ensure_ascii=False)


def _text(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else _line(value)
    return encodable(text)
