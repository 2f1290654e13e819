"""`/policy`: show the teaching policy, or change one setting and no other byte of its file."""

import json
from contextlib import suppress

import yaml
from pydantic import ValidationError

from coursemake.cli.shell.state import Shell
from coursemake.core import faults, files
from coursemake.core.errors import InputError
from coursemake.core.typed import fold, load
from coursemake.publish.policy import Policy
from coursemake.workflow.rewrite import BOM, replace
from coursemake.workflow.settings import typed_text

FILE = "policies/teaching.yaml"
KEYS = tuple(name for name in Policy.model_fields if name != "format")


def policy(shell: Shell, words: list[str]) -> None:
    """Show every setting or one, or set one."""
    path = shell.owner.root / FILE
    now = load(Policy, typed_text(path, FILE), FILE).value
    key = fold(words[0].rstrip(":")) if words else ""
    if words and key not in KEYS:
        raise InputError(f"The policy has no setting {key!r}.{faults.suggest(key, KEYS)}")
    if len(words) < 2:
        about = Policy.model_json_schema()["properties"]
        shown = [key] if key else KEYS
        rows = [(f"{k}: {getattr(now, k):g}", about[k]["description"]) for k in shown]
        shell.screen.table(FILE if path.exists() else "The default policy", rows)
        return
    try:
        value = getattr(Policy.model_validate({key: " ".join(words[1:])}), key)
    except ValidationError as error:
        raise InputError(faults.explain(Policy, error.errors()[0])) from None
    whole = (path if path.exists() else files.shipped(FILE)).read_bytes().decode()
    edited = _edited(whole.removeprefix(BOM), key, json.dumps(value))
    with suppress(InputError):
        if load(Policy, files.decode(edited.encode(), ""), "").value == now.replace(**{key: value}):
            replace(path.resolve(), BOM * whole.startswith(BOM) + edited)
            shell.screen.say(f"{key} is now {value:g} in {FILE}, for every learner.")
            return
    raise InputError(f"{FILE}: can't be changed safely; write `{key}: {value:g}` in it")


def _edited(text: str, key: str, value: str) -> str:
    root = yaml.compose(text, yaml.CBaseLoader)
    for name, node in root.value if isinstance(root, yaml.MappingNode) else ():
        if fold(name.value) == key:
            start, stop = int(node.start_mark.index), int(node.end_mark.index)
            return text[:start] + " " * (start == stop) + value + text[stop:]
    end = "\r\n" if "\r\n" in text else "\n"
    return f"{text}{end * (bool(text) and not text.endswith(end))}{key}: {value}{end}"
