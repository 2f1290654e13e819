"""What a contract expects at a place in a typed file, and plain words for what it found there."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

from pydantic import BaseModel, ValidationError
from rapidfuzz import fuzz, process

Place = Sequence[str | int]
Schema = dict[str, Any]

_BOUNDS = {
    "less_than_equal": "at most {le}",
    "less_than": "less than {lt}",
    "greater_than_equal": "at least {ge}",
    "greater_than": "more than {gt}",
    "string_too_long": "at most {max_length} characters long",
}
_KINDS = {
    "int": "a whole number, such as 12",
    "float": "a number, such as 0.5",
    "finite": "a number, such as 0.5",
    "bool": "true or false",
    "date": "year-month-day, such as 2024-05-31",
    "string": "text",
}


def suggest(name: str, known: Iterable[str]) -> str:
    """` Did you mean …?` with the near matches, or nothing."""
    near = process.extract(name, list(known), scorer=fuzz.WRatio, score_cutoff=68, limit=3)
    return f" Did you mean {' or '.join(repr(match[0]) for match in near)}?" if near else ""


def takes_numbers(model: type[BaseModel], place: Place) -> bool:
    """Whether the entries of the list at this place may be numbers."""
    return any(one.get("type") in ("number", "integer") for one in _at(model, (*place, 0)))


def explain(model: type[BaseModel], error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in a teacher's terms."""
    field = ".".join(part for part in error["loc"] if isinstance(part, str)) or "the file"
    given, limits = error["input"], error.get("ctx", {})
    found = {"dict": "a mapping", "list": "a list"}.get(type(given).__name__, repr(given))
    match error["type"]:
        case "extra_forbidden":
            return _unknown(model, error["loc"][:-1], error["loc"][-1])
        case "missing" if isinstance(error["loc"][-1], int):
            return f"{field} needs another entry, as in [first, second]"
        case "missing":
            return f"{field} is missing"
        case "string_type" if isinstance(given, dict):
            return f"{field} should be text; put quotes around text that holds a colon"
        case "string_type":
            return f"{field} should be text, not a list; put quotes around text that starts with ["
        case "string_too_short":
            return f"{field} is empty"
        case "string_pattern_mismatch":
            return f"{field} should be letters, digits and hyphens, with no spaces, not {found}"
        case "model_type" | "dict_type":
            return f"{field} should be a mapping of `key: value` lines"
        case "tuple_type":
            return f"{field} should be a list, each entry starting with `- `"
        case "too_short":
            return f"{field} needs at least {limits['min_length']}"
        case "too_long" if limits["max_length"] > 2 or takes_numbers(model, error["loc"]):
            return f"{field} takes at most {limits['max_length']} entries"
        case "too_long":
            most = limits["max_length"]
            return f"{field} takes {most} entries; put quotes around one that holds a comma"
        case "literal_error" if field == "format" and str(given).isdigit():
            return f"format {given} needs a newer Coursemake"
        case "literal_error":
            words = re.findall(r"'([^']*)'", limits["expected"])
            expected = limits["expected"].replace("'", "")
            return f"{field} should be {expected}, not {found}.{suggest(str(given), words)}"
        case kind if kind in _BOUNDS:
            bound = _BOUNDS[kind].format(**{key: f"{value:g}" for key, value in limits.items()})
            return f"{field} should be {bound}"
        case kind if wanted := _KINDS.get(kind.partition("_")[0]):
            return f"{field} should be {wanted}, not {found}"
    return f"{field}: {message(error)}"


def message(error: Mapping[str, Any]) -> str:
    """One of pydantic's errors, in its own words or a validator's."""
    return str(error["msg"]).removeprefix("Value error, ")


def first(error: ValidationError, *within: str) -> str:
    """The first fault of a value, after the keys that lead to it."""
    fault = error.errors()[0]
    return ": ".join((*within, *map(str, fault["loc"]), message(fault)))


def for_model(error: ValidationError, most: int) -> str:
    """The faults of what a model wrote, as it is told them."""
    each = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors()[:most])
    return "; ".join(one.removeprefix(": ") for one in each)


def _unknown(model: type[BaseModel], place: Place, key: str) -> str:
    known = _keys(model, place)
    names = [index for index, part in enumerate(place) if isinstance(part, str)]
    if names and key in _keys(model, place[: names[-1]]):
        home = f"under {place[names[-2]]}" if names[1:] else "at the top level"
        inner = place[names[-1]]
        hint = f" It belongs {home}, not under {inner}: move it out, in line with `{inner}:`."
    elif len(homes := [one for one in known if key in _keys(model, (*place, one))]) == 1:
        hint = f" It belongs under {homes[0]}: move it there, and indent it.{suggest(key, known)}"
    else:
        hint = suggest(key, known) or f" The keys here are {', '.join(known)}."
        if key.count("_") > 1:
            hint += " Put quotes around text that holds a colon or, within { }, a comma."
    return f"unknown key {key!r}.{hint}"


def _keys(model: type[BaseModel], place: Place) -> list[str]:
    found = (key for one in _at(model, place) for key in one.get("properties", ()))
    return list(dict.fromkeys(found))


def _at(model: type[BaseModel], place: Place) -> list[Schema]:
    """Each form that the value at a place may take."""
    root = _schema(model)

    def forms(schema: object) -> Iterator[Schema]:
        if isinstance(schema, dict):
            yield schema
            if "$ref" in schema:
                yield from forms(root["$defs"][schema["$ref"].rpartition("/")[2]])
            for option in schema.get("anyOf", ()):
                yield from forms(option)

    def inner(schema: Schema, step: str | int) -> object:
        if isinstance(step, int):
            return schema.get("items") or next(iter(schema.get("prefixItems", ())), None)
        return schema.get("properties", {}).get(step) or schema.get("additionalProperties")

    found = list(forms(root))
    for step in place:
        found = [form for one in found for form in forms(inner(one, step))]
    return found


@cache
def _schema(model: type[BaseModel]) -> Schema:
    return model.model_json_schema()
