"""Reads a line of `coursemake grade`: an item, whole or minimal, and a response."""

from decimal import Decimal
from typing import Any, NamedTuple

from pydantic import ValidationError

from coursemake.core.errors import InputError
from coursemake.core.exercise import Program
from coursemake.core.faults import explain
from coursemake.core.files import digest
from coursemake.core.json_lines import Digits, parse
from coursemake.lessons.grading.key import Gradable, Option
from coursemake.lessons.grading.reading import pattern
from coursemake.lessons.items import Variant


class Attempt(NamedTuple):
    """What one line asks to have graded."""

    item: Gradable
    response: str
    references: list[str]


def read(line: str) -> Attempt:
    """The attempt on a line. Unknown fields are ignored."""
    data = parse(line)
    if not isinstance(data, dict) or not isinstance(data.get("item"), dict):
        raise InputError('expected an object such as {"item": {…}, "response": "…"}')
    if "response" not in data:
        raise InputError("response is missing")
    fields = {name: value for name, value in data["item"].items() if value is not None}
    item = _item(_version(fields, data.get("variant"), data.get("seed")))
    response = _text(data["response"], "response")
    if isinstance(data["response"], Digits) and pattern("decimal_comma").search(item.language):
        response = response.replace(".", ",") if item.kind == "numeric" else response
    references = _listed(data.get("references") or fields.get("references") or [])
    return Attempt(item, response, [_text(one, "a reference") for one in references])


def seeded(seed: str, item: str, versions: int) -> int:
    """The version of an item, by its id, that a seed such as a learner's name is given."""
    return int(digest(seed, item), 16) % versions


def _version(fields: dict[str, Any], variant: object, seed: object) -> dict[str, Any]:
    variants = _listed(fields.get("variants", []))
    if not all(isinstance(one, dict) for one in variants):
        raise InputError("item.variants should be a list of objects")
    if variant is None:
        name = _text(fields.get("id"), "item.id")
        variant = 0 if seed is None else seeded(_text(seed, "seed"), name, len(variants) + 1)
    if str(variant) not in map(str, range(len(variants) + 1)):
        raise InputError(f"variant should be a whole number from 0 to {len(variants)}")
    if not (at := int(str(variant))):
        return fields
    kept = {name: value for name, value in fields.items() if name not in Variant.model_fields}
    return kept | dict(variants[at - 1])


def _item(given: dict[str, Any]) -> Gradable:
    fields = {name: value for name, value in given.items() if name in Gradable.model_fields}
    fields["prompt"] = fields.get("prompt") or "?"
    is_order = fields.get("kind") == "order"
    if isinstance(fields.get("answer"), list) and fields["answer"] and not is_order:
        fields["answer"], *others = fields["answer"]
        fields["accept"] = [*others, *_listed(fields.get("accept", []))]
    fields["answer"] = _text(fields.get("answer"), "item.answer")
    fields["accept"] = [_text(one, "item.accept") for one in _listed(fields.get("accept", []))]
    for name in ("options", "traps"):
        fields[name] = [_option(one, name) for one in _listed(fields.get(name, []))]
    if is_order and not fields.get("steps"):
        fields["steps"] = [option.get("text") for option in fields.pop("options")]
    fields["program"] = _program(fields.get("program")) if fields.get("kind") == "code" else None
    if str(fields.get("tolerance")).endswith("%"):
        try:
            fields["relative"] = Decimal(fields.pop("tolerance")[:-1]) / 100
        except ArithmeticError:
            raise InputError("item.tolerance should be a number, such as 0.5") from None
    try:
        return Gradable.model_validate(fields)
    except ValidationError as error:
        raise InputError(f"item.{explain(Gradable, error.errors()[0])}") from None


def _program(value: object) -> object:
    if not isinstance(value, dict):
        return value
    return {key: value[key] for key in Program.model_fields if value.get(key) is not None}


def _option(value: object, name: str) -> dict[str, Any]:
    given = value if isinstance(value, dict) else {"text": value}
    known = {key: one for key, one in given.items() if key in Option.model_fields and one}
    return {"correct": False} | known | {"text": _text(given.get("text"), f"item.{name}")}


def _listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text(value: object, name: str) -> str:
    """A value as text. A list has an entry a line."""
    parts = _listed("" if value is None else value)
    if not all(isinstance(part, str | bool) for part in parts):
        raise InputError(f"{name} should be text or a number")
    return "\n".join(map(str, parts))
