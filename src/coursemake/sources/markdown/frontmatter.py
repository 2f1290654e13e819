"""YAML and TOML front matter."""

import math
import re
import tomllib
from contextlib import suppress
from typing import NamedTuple

import yaml

from coursemake.core.errors import InputError
from coursemake.core.typed import check_size
from coursemake.sources.rights import KEYS, Rights, declared, plain

_FRONT = re.compile(
    r"\A\s*+(?:---[ \t]*\n(?P<yaml>(?:.*\n)*?)(?:---|\.\.\.)"
    r"|\+\+\+[ \t]*\n(?P<toml>(?:.*\n)*?)\+\+\+)[ \t]*$",
    re.MULTILINE,
)
_KEY = re.compile(r"(?:[ \t]*+(?:#.*)?\n)*+[ \t]*[\"']?[\w.-]+(?: \w+)?[\"']? *:")
_UNCLOSED = re.compile(
    r"---[ \t]*\ntitle *:|\s*+---[ \t]*\n(?:#.*\n|[\w-]+ *:.*\n)*?(?i:drafted) *:"
)
_LISTS = ("questions", "objectives", "keypoints")
_MAX_LENGTH = 100_000
_Parsed = tuple[dict[str, str], dict[str, list[tuple[int, str]]], Rights]


class Matter(NamedTuple):
    """What front matter says about a document."""

    title: str = ""
    language: str = ""
    weight: float | None = None
    split: bool | None = None
    drafted: str = ""
    """The model that wrote the file, if one did."""
    lists: tuple[tuple[str, list[tuple[int, str]]], ...] = ()
    """Objectives, questions and key points, each item with its line."""
    rights: Rights = Rights()


def split(text: str, name: str) -> tuple[Matter, str]:
    """The front matter, and the text with blank lines in its place."""
    found = _FRONT.match(text[:_MAX_LENGTH])
    if not found:
        if _UNCLOSED.match(text[:_MAX_LENGTH]):
            raise InputError(f"{name}:1: the front matter has no closing ---")
        return Matter(), text
    kind = "toml" if found["yaml"] is None else "yaml"
    if kind == "yaml" and found[kind].strip() and not _KEY.match(found[kind]):
        return Matter(), text  # Prose between two rules.
    # The padding makes a parser's line numbers those of the file.
    source = "\n" * text.count("\n", 0, found.start(kind)) + found[kind]
    values, lists, stated_rights = (_toml if kind == "toml" else _yaml)(source, name)
    weights = (values.get(key, "") for key in ("weight", "order", "nav_order", "sidebar_position"))
    slides = "marp" in values or values.get("format") in ("revealjs", "beamer")
    answers = {"true": True, "yes": True, "false": False, "no": False}
    stated = values.get("split", "").lower()
    matter = Matter(
        title=values.get("title") or values.get("linktitle", ""),
        language=values.get("lang", ""),
        weight=next((n for n in map(_number, weights) if n is not None), None),
        split=answers.get(stated, False if slides else None),
        drafted=_drafter(values.get("drafted", "")),
        lists=tuple((key, lists[key]) for key in _LISTS if lists.get(key)),
        rights=stated_rights,
    )
    return matter, "\n" * found[0].count("\n") + text[found.end() :]


def _yaml(source: str, name: str) -> _Parsed:
    """Nodes, not values: a title such as 1984 or No stays text, and no alias is expanded."""
    with suppress(yaml.YAMLError):  # The other parser tells more of a fault.
        check_size(source, f"{name}: the front matter")
    try:
        root = yaml.compose(source, yaml.SafeLoader)
    except yaml.YAMLError as error:
        mark = getattr(error, "context_mark", None) or getattr(error, "problem_mark", None)
        cause = getattr(error, "problem", "it has a character that YAML forbids")
        raise InputError(
            f"{name}:{mark.line + 1 if mark else 1}: the front matter is not valid YAML: {cause}; "
            "put a value that holds a colon or other punctuation in quotes"
        ) from None
    values, lists, terms = {}, {}, {}
    for key, value in root.value if isinstance(root, yaml.MappingNode) else ():
        label = key.value.lower() if isinstance(key, yaml.ScalarNode) else ""
        if label == "drafted" and not isinstance(value, yaml.ScalarNode):
            line = key.start_mark.line + 1
            raise InputError(f"{name}:{line}: drafted: give a model's name, true or false")
        if label in KEYS:
            terms[label] = value
        elif isinstance(value, yaml.ScalarNode) and not value.tag.endswith(":null"):
            values[label] = value.value
        elif isinstance(value, yaml.SequenceNode) and label in _LISTS:
            items = (item for item in value.value if isinstance(item, yaml.ScalarNode))
            lists[label] = [(item.start_mark.line + 1, item.value) for item in items]
    return values, lists, declared({key: plain(node) for key, node in terms.items()})


def _toml(source: str, name: str) -> _Parsed:
    try:
        values = {key.lower(): value for key, value in tomllib.loads(source).items()}
    except ValueError as error:
        line = re.search(r"at line (\d+)", str(error))
        cause = f"the front matter is not valid TOML: {error}"
        raise InputError(f"{name}:{line[1] if line else 1}: {cause}") from None
    return {key: str(value) for key, value in values.items()}, {}, declared(values)


def _drafter(stated: str) -> str:
    """Some sites give `drafted` a date, which says nothing of a model."""
    name = " ".join(stated.split())[:300]
    if name.lower() in ("false", "no", "off", "none", "0") or re.match(r"\d{4}-\d\d-\d\d", name):
        return ""
    return "a model" if name.lower() in ("true", "yes", "on", "1") else name


def _number(text: str) -> float | None:
    try:
        return float(text) if math.isfinite(float(text)) else None
    except ValueError:
        return None
