"""The JSON that a model is asked for: the parts of its schema, and finding it in a reply."""

from typing import Any

Shape = dict[str, Any]


def having(**keys: Shape) -> Shape:
    """An object with just these keys. Some providers take no optional key and no open object."""
    closed = {"required": list(keys), "additionalProperties": False}
    return {"type": "object", "properties": keys} | closed


def several(least: int, most: int, item: Shape) -> Shape:
    """A list."""
    return {"type": "array", "items": item, "minItems": least, "maxItems": most}


def string(most: int) -> Shape:
    """A text of at most so many characters."""
    return {"type": "string", "maxLength": most}


def one_of(*choices: str) -> Shape:
    """One of these texts."""
    return {"type": "string", "enum": list(choices)}


def braced(reply: str) -> str:
    """The object in a reply, without a fence or words around it."""
    return reply[max(reply.find("{"), 0) : reply.rfind("}") + 1]
