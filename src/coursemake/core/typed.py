"""YAML files that people type: forgiving of form, strict about meaning, and exact about lines."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

import yaml
from pydantic import (
    AfterValidator,
    BeforeValidator,
    StringConstraints,
    ValidationError,
    model_validator,
)

from coursemake.core import faults, slips
from coursemake.core.contract import Contract
from coursemake.core.errors import InputError
from coursemake.core.faults import suggest as suggest

MAX_BYTES = 2_000_000
MAX_DEPTH = 20
MAX_VALUES = 200_000

Path = tuple[str | int, ...]
Model = TypeVar("Model", bound=Contract)
Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Keyed = BeforeValidator(
    lambda data: {fold(key): value for key, value in data.items()} if type(data) is dict else data
)
"""For a mapping whose keys are the user's own: they are folded as the keys of a contract are."""
Folded = BeforeValidator(lambda value: fold(str(value)))
"""For one of a few words, in any letter case."""


def listed(entry: Any) -> BeforeValidator:
    """Lets one entry stand for a list of one."""
    return BeforeValidator(
        lambda value: [value] if isinstance(value, str | dict) else value,
        json_schema_input_type=entry | list[entry],
    )


def shorthand(model: type[Contract], key: str) -> BeforeValidator:
    """Lets a text stand for a mapping that has only this key."""
    return BeforeValidator(
        lambda value: {key: value} if isinstance(value, str) else value,
        json_schema_input_type=str | model,
    )


Texts = Annotated[tuple[Text, ...], listed(str)]


def _language_code(value: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}(?:[-_][a-z0-9]{2,8})*", value, re.IGNORECASE | re.ASCII):
        raise ValueError(f"give a language code, such as es or pt-BR, not {value!r}")
    return value.lower() if value.isalpha() else value


LanguageCode = Annotated[Text, AfterValidator(_language_code)]


class Typed(Contract):
    """A contract for typed input: `Run code` and `run-code` both name `run_code`."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, data: object) -> object:
        return {fold(key): value for key, value in data.items()} if type(data) is dict else data


class Loaded(NamedTuple, Generic[Model]):
    """A file's value, with the line of each part."""

    value: Model
    name: str
    lines: dict[Path, int]

    def where(self, *path: str | int) -> str:
        """`file:line` of the value at this path, or of the nearest one around it."""
        return _where(self.name, self.lines, path)

    def error(self, path: Path, message: str) -> InputError:
        """An error that names the file, the line and the field."""
        field = ".".join(part for part in path if isinstance(part, str))
        return InputError(f"{self.where(*path)}: {field}: {message}")


def load(model: type[Model], text: str, name: str) -> Loaded[Model]:
    """Parse and validate. Scalars are read as typed: in a text field `1.10` and `no` are text."""
    lines: dict[Path, int] = {}
    try:
        check_size(text, name)
        root = yaml.compose(text, yaml.CBaseLoader)
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        line = mark.line + 1 if mark else 1
        began = error.context_mark
        context = f" ({error.context}, from line {began.line + 1})" if began else ""
        advice = slips.cause(text, line, line - 1)
        raise InputError(f"{name}:{line}: broken YAML: {error.problem}{context}{advice}") from None
    except yaml.YAMLError:
        raise InputError(f"{name}: broken YAML: it holds control characters") from None
    data = _Reader(model, text, name, lines).plain(root, ()) if root else None
    if isinstance(data, str):
        advice = slips.cause(text, lines[()])
        raise InputError(f"{name}:{lines[()]}: the file should be `key: value` lines{advice}")
    try:
        return Loaded(model.model_validate({} if data is None else data), name, lines)
    except ValidationError as error:
        # A list whose entries failed is also reported as too short.
        every = error.errors()
        found = ([one for one in every if one["type"] != "too_short"] or every)[:10]
        told = (f"{_where(name, lines, e['loc'])}: {faults.explain(model, e)}" for e in found)
        raise InputError("\n".join(dict.fromkeys(told))) from None


def parts(value: object, path: Path = ()) -> Iterator[tuple[Path, Contract]]:
    """Every contract within a value, each with its path."""
    inner: Iterable[tuple[Any, object]] = ()
    if isinstance(value, Contract):
        yield path, value
        inner = value
    elif isinstance(value, dict | tuple):
        inner = value.items() if isinstance(value, dict) else enumerate(value)
    for key, part in inner:
        yield from parts(part, (*path, key))


def fold(key: str) -> str:
    """A key in its one spelling."""
    return re.sub(r"[ -]", "_", key.strip().lower())


def check_size(text: str, name: str) -> None:
    """Refuse YAML that is nested too deep, or that its aliases make too long."""
    length, opened = 0, []
    lengths: dict[str | None, int] = {}
    for event in yaml.parse(text, yaml.CBaseLoader):
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event.anchor, length))
            length += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            anchor, start = opened.pop()
            lengths[anchor] = length - start
        elif isinstance(event, yaml.ScalarEvent):
            lengths[event.anchor] = len(event.value) + 1
            length += lengths[event.anchor]
        elif isinstance(event, yaml.AliasEvent):
            length += lengths.get(event.anchor, 0)
        if len(opened) > MAX_DEPTH:
            raise InputError(f"{name}: nested more than {MAX_DEPTH} deep")
        if length > len(text) + MAX_BYTES:
            raise InputError(f"{name}: its aliases repeat over {MAX_BYTES:,} characters")


@dataclass
class _Reader:
    """Turns YAML's nodes into text, lists and mappings, and notes the line of each."""

    model: type[Contract]
    text: str
    name: str
    lines: dict[Path, int]
    left: int = MAX_VALUES

    def plain(self, node: yaml.Node, path: Path) -> Any:
        self.left -= 1
        if self.left < 0 or len(path) > MAX_DEPTH:
            raise InputError(f"{self.name}: over {MAX_VALUES:,} values, or aliases nested too deep")
        self.lines.setdefault(path, node.start_mark.line + 1)
        if isinstance(node, yaml.ScalarNode):
            if slip := slips.misread(node, self.text):
                raise InputError(f"{self.name}:{node.start_mark.line + 1}: {slip}")
            nothing = ("",) if path and isinstance(path[-1], int) else ("", "~", "null")
            return None if not node.style and node.value in nothing else node.value
        if isinstance(node, yaml.SequenceNode):
            slip = slips.split_at_comma(node)
            if slip and not (slips.is_tight(node) and faults.takes_numbers(self.model, path)):
                raise InputError(f"{self.name}:{node.start_mark.line + 1}: {slip}")
            items: list[Any] = []
            for child in node.value:
                if (item := self.plain(child, (*path, len(items)))) is not None:
                    items.append(item)
                else:
                    del self.lines[(*path, len(items))]
            return items
        return self._mapping(node, path)

    def _mapping(self, node: yaml.Node, path: Path) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        seen = set()
        for key, child in node.value:
            line = key.start_mark.line + 1
            if not isinstance(key, yaml.ScalarNode):
                raise InputError(
                    f"{self.name}:{line}: put quotes around text that starts with [ or {{"
                )
            # The keys under these are symbols, and there `v` is not `V`.
            same = key.value if path[-1:] in [("assume",), ("parameters",)] else fold(key.value)
            if same in seen:
                raise InputError(f"{self.name}:{line}: {key.value!r} is given twice")
            seen.add(same)
            self.lines[(*path, fold(key.value))] = line
            mapping[key.value] = self.plain(child, (*path, fold(key.value)))
        return {key: value for key, value in mapping.items() if value is not None}


def _where(name: str, lines: dict[Path, int], path: Path) -> str:
    while path and path not in lines:
        path = path[:-1]
    return f"{name}:{lines.get(path, 1)}"


class TypedFile(Typed):
    """Typed input that is a whole file."""

    format: Annotated[Literal[1], BeforeValidator(lambda value: 1 if value == "1" else value)] = 1
    """The version of this file's format."""
