"""YAML files that people type: forgiving of form, strict about meaning, and exact about lines."""

import re
from collections.abc import Iterable
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar, get_args

import yaml
from pydantic import BaseModel, BeforeValidator, StringConstraints, ValidationError, model_validator
from rapidfuzz import fuzz, process

from coursemake.core.contract import Contract
from coursemake.core.errors import InputError

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000

Path = tuple[str | int, ...]
Model = TypeVar("Model", bound=Contract)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Texts = Annotated[
    tuple[Text, ...],
    BeforeValidator(
        lambda value: [value] if isinstance(value, str) else value,
        json_schema_input_type=str | list[str],
    ),
]


class Typed(Contract):
    """A contract for typed input: `Run code` and `run-code` both name `run_code`."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        return {_fold(key): value for key, value in data.items()} if type(data) is dict else data


class Loaded(NamedTuple, Generic[Model]):
    """A file's value, with the line of each part."""

    value: Model
    name: str
    lines: dict[Path, int]

    def where(self, *path: str | int) -> str:
        """`file:line` of the value at this path, or of the nearest one around it."""
        return _where(self.name, self.lines, path)


def load(model: type[Model], text: str, name: str) -> Loaded[Model]:
    """Parse and validate. Scalars are read as typed: in a text field `1.10` and `no` are text."""
    lines: dict[Path, int] = {}
    try:
        _check_depth(text, name)
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = mark.line + 1 if mark else 1
        began = error.context_mark
        context = f" ({error.context}, from line {began.line + 1})" if began else ""
        raise InputError(f"{name}:{line}: broken YAML: {error.problem}{context}") from None
    except yaml.YAMLError:
        raise InputError(f"{name}: broken YAML: it holds control characters") from None
    data = _plain(root, (), lines, name, [MAX_VALUES]) if root else None
    try:
        return Loaded(model.model_validate({} if data is None else data), name, lines)
    except ValidationError as error:
        found = error.errors()[:10]
        told = (f"{_where(name, lines, e['loc'])}: {_explain(model, dict(e))}" for e in found)
        raise InputError("\n".join(dict.fromkeys(told))) from None


def suggest(name: str, known: Iterable[str]) -> str:
    """` Did you mean …?` with the near matches, or nothing."""
    near = process.extract(name, list(known), scorer=fuzz.WRatio, score_cutoff=68, limit=3)
    return f" Did you mean {' or '.join(repr(match[0]) for match in near)}?" if near else ""


def _fold(key: str) -> str:
    return re.sub(r"[ -]", "_", key.strip().lower())


def _check_depth(text: str, name: str) -> None:
    depth = 0
    for event in yaml.parse(text, yaml.CBaseLoader):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MAX_DEPTH:
            raise InputError(f"{name}: nested more than {MAX_DEPTH} deep")


def _plain(node: yaml.Node, path: Path, lines: dict[Path, int], name: str, left: list[int]) -> Any:
    left[0] -= 1
    if left[0] < 0 or len(path) > MAX_DEPTH:
        raise InputError(f"{name}: over {MAX_VALUES:,} values, or aliases nested too deep")
    lines.setdefault(path, node.start_mark.line + 1)
    if isinstance(node, yaml.ScalarNode):
        return None if not node.style and node.value in ("", "~", "null") else node.value
    if isinstance(node, yaml.SequenceNode):
        items: list[Any] = []
        for child in node.value:
            if (item := _plain(child, (*path, len(items)), lines, name, left)) is not None:
                items.append(item)
            else:
                del lines[(*path, len(items))]
        return items
    mapping: dict[str, Any] = {}
    for key, child in node.value:
        line = key.start_mark.line + 1
        if not isinstance(key, yaml.ScalarNode):
            raise InputError(f"{name}:{line}: put quotes around text that starts with [ or {{")
        if key.value in mapping:
            raise InputError(f"{name}:{line}: {key.value!r} is given twice")
        lines[(*path, _fold(key.value))] = line
        mapping[key.value] = _plain(child, (*path, _fold(key.value)), lines, name, left)
    return {key: value for key, value in mapping.items() if value is not None}


def _where(name: str, lines: dict[Path, int], path: Path) -> str:
    while path and path not in lines:
        path = path[:-1]
    return f"{name}:{lines.get(path, 1)}"


def _explain(model: type[BaseModel], error: dict[str, Any]) -> str:
    keys = [part for part in error["loc"] if isinstance(part, str)]
    field = ".".join(keys) or "the file"
    match error["type"]:
        case "extra_forbidden":
            known = _keys(model, keys[:-1])
            hint = suggest(keys[-1], known) or f" The keys here are {', '.join(known)}."
            if keys[-1].count("_") > 1:
                hint += " Put quotes around text that holds a colon or, within { }, a comma."
            return f"unknown key {keys[-1]!r}.{hint}"
        case "missing":
            return f"{field} is missing"
        case "string_type" if isinstance(error["input"], dict):
            return f"{field} should be text; put quotes around text that holds a colon"
        case "model_type" | "dict_type":
            return f"{field} should be a mapping of `key: value` lines"
        case "tuple_type":
            return f"{field} should be a list, each entry starting with `- `"
        case "literal_error" if keys == ["format"]:
            return f"format {error['input']} needs a newer Coursemake"
    return f"{field}: {error['msg'].removeprefix('Value error, ')}"


def _keys(annotation: Any, path: list[str]) -> list[str]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        fields = {field.alias or key: field for key, field in annotation.model_fields.items()}
        return _keys(fields[path[0]].annotation, path[1:]) if path else list(fields)
    return [key for inner in get_args(annotation) for key in _keys(inner, path)]


class TypedFile(Typed):
    """Typed input that is a whole file."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = 1
    """The version of this file's format."""
