"""The scripts that a Makefile, a shell script or a package's script runs, going by its text."""

import posixpath
import re
from collections.abc import Callable, Collection, Iterator

from coursemake.coding import verify_command
from coursemake.coding.verify_command import RECIPES, Command

_RULE = re.compile(r"(?m)^(\w[^:=\n]*):(?!=)(.*(?:\n(?:[ \t#].*)?)*)")
_ENTRY = re.compile(r'"([\w:-]+)"\s*:\s*"((?:[^"\\]|\\.)*)"')
_SETTING = re.compile(r"(?m)^(?:export )?(\w+) *[:?]?= *(.*)")
_VARIABLE = re.compile(r"\$[({]?(\w+)[)}]?")
_PREFIX = re.compile(r"\w+=.*|-.*|[\d.]+s?|[!{.]|if|then|else|do|exec|env|time(?:out)?|source")
_LAUNCHERS = {"uv", "poetry", "pipenv", "coverage", "run"}


def scripts(command: Command, names: Collection[str], read: Callable[[str], bytes]) -> set[str]:
    """The files among `names` that a command runs, itself or by way of one another."""
    found: set[str] = set()
    folders, seen, waiting = {""}, {command}, [command]
    while waiting:
        one = waiting.pop()
        if one.target == "cd":
            folders.update(one.arguments[:1])
        files = {posixpath.normpath(posixpath.join(at, f)) for at in folders for f in one.files}
        for file in sorted(file for file in files if file in names):
            found.add(file)
            if one.kind == "other" and not file.endswith(".py"):
                folders.add(posixpath.dirname(file))
                text = read(file).decode("utf-8-sig", "replace").replace("\r\n", "\n")
                fresh = [
                    c for c in _commands(one, file, text.replace("\\\n", " ")) if c not in seen
                ]
                seen.update(fresh)
                waiting += reversed(fresh)
    return found


def _commands(caller: Command, file: str, text: str) -> Iterator[Command]:
    values = {"MAKE": "make", "PYTHON": "python", **dict(_SETTING.findall(text))}
    if caller.target in RECIPES:
        rules = _RULE.findall(text)
        if file.endswith(".json"):
            rules = [(name, f"pre{name} post{name}\n{body}") for name, body in _ENTRY.findall(text)]
        text = _reached(
            rules, [word for word in caller.arguments if re.fullmatch(r"\w[^=]*", word)]
        )
    elif not re.match(r"#!.*sh\b", text) and posixpath.splitext(file)[1] not in ("", ".sh"):
        return
    text = _VARIABLE.sub(lambda found: values.get(found[1], found[0])[:200], text)
    for line in re.split(r"[;&|\n()`]+", re.sub(r"(?m)(?:^|\s)#.*|[\"'\\]", "", text)):
        words = line.strip().lstrip("@+-").split()
        launched = False
        while words and (_PREFIX.fullmatch(words[0]) or words[0] in _LAUNCHERS):
            launched |= words.pop(0) == "run"
        if words:
            python = re.search(r"(?:^|/)python[\d.]*$", words[0])
            bare = launched and words[0].endswith(".py")
            yield verify_command.read(["python", *words[not bare :]] if python or bare else words)


def _reached(rules: list[tuple[str, str]], goals: list[str]) -> str:
    """The text of these targets, by default the first, and of those that they depend on."""
    bodies: dict[str, str] = {}
    for targets, body in rules:
        for target in targets.split():
            bodies[target] = f"{bodies.get(target, '')}{body}\n"
    goals, text = goals or list(bodies)[:1], ""
    while goals:
        body = bodies.pop(goals.pop(), "")
        needs = re.split(r"[;\n]", body)[0]
        goals += needs.split()
        text += body.removeprefix(needs)
    return text
