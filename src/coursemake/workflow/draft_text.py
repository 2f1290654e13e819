"""A draft as the YAML of an overlay. Each text is on one line, so a comment fits anywhere."""

import re
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import yaml

from coursemake.core.contract import Contract
from coursemake.lessons.checklist import Checked
from coursemake.lessons.drafting.draft import Dropped

_PLAIN = re.compile(r"\w[\w ./'’-]*")


class _Dumper(yaml.SafeDumper):
    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, False)

    def ignore_aliases(self, data: object) -> bool:
        return True

    def represent_text(self, text: str) -> yaml.ScalarNode:
        breaks = re.search("[\n\r\x85\u2028\u2029]", text)
        style = '"' if breaks else None if _PLAIN.fullmatch(text) else "'"
        return self.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _Dumper.represent_text)


def entries(overlay: Contract) -> dict[str, Any]:
    """What an overlay gives, by the keys of its file."""
    return dict(_words_first(overlay.model_dump(mode="json", by_alias=True, exclude_defaults=True)))


def _words_first(value: Any) -> Any:
    if isinstance(value, dict):
        keys = sorted(value, key=lambda key: key in ("cite", "drafted"))
        return {key: _words_first(value[key]) for key in keys}
    return list(map(_words_first, value)) if isinstance(value, list) else value


def written(data: object, *, flow: bool = False) -> str:
    """Entries as lines of YAML, or as one line in brackets."""
    options: dict[str, Any] = {"sort_keys": False, "allow_unicode": True, "width": sys.maxsize}
    return str(yaml.dump(data, Dumper=_Dumper, default_flow_style=flow, **options))


def comment(text: str, indent: int = 0) -> str:
    """One line, whatever the text holds."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text)
    return f"{' ' * indent}# {' '.join(shown.split())}".rstrip()


def annotated(text: str, claims: Iterable[Checked], dropped: Iterable[Dropped]) -> str:
    """Written entries, each under the gate's word on the claims that it made of those lines."""
    lines = text.splitlines()
    notes: dict[int, dict[str, None]] = defaultdict(dict)
    for claim in claims:
        at = min(int(claim.where.rpartition(":")[2]), len(lines)) - 1
        start = next((n for n in range(at, -1, -1) if lines[n].lstrip().startswith("- ")), at)
        notes[start][_status(claim)] = None
    shown = []
    for number, line in enumerate(lines):
        shown += [comment(note, len(line) - len(line.lstrip())) for note in notes[number]]
        shown.append(line)
    return "\n".join([*shown, *(line for one in dropped for line in _dropped(one))])


def _status(claim: Checked) -> str:
    if claim.status == "verified":
        return f"verified by {claim.method}"
    return f"{claim.status}, and withheld: {claim.found}"


def _dropped(one: Dropped) -> Iterator[str]:
    yield ""
    yield comment(f"Dropped: {one.kind}, from {one.where}: {one.reason}")
    yield from (comment(f"| {line}") for line in one.text.splitlines())
