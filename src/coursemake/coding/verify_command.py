"""What a task's `verify` command is, as far as its words tell."""

import posixpath
import re
import shlex
from collections.abc import Sequence
from typing import Literal, NamedTuple

_PYTHON = re.compile(r"python(?:3(?:\.\d+)?)?")
_SHELLS = {"sh", "bash", "dash"}
_RUNNERS = {*_SHELLS, "node", "ruby", "perl", "php", "lua", "Rscript"}
RECIPES = {
    "make": ("Makefile", "GNUmakefile"),
    "just": ("justfile",),
    "cargo": ("Cargo.toml",),
    **dict.fromkeys(("npm", "npx", "yarn", "pnpm"), ("package.json",)),
}


class Command(NamedTuple):
    """A command in its parts. Python's own is `python FLAGS [-m|-c] TARGET ARGUMENTS`."""

    kind: Literal["module", "code", "script", "other"]
    target: str
    arguments: tuple[str, ...]
    flags: tuple[str, ...] = ()

    @property
    def framework(self) -> str:
        """`pytest`, `unittest` or nothing."""
        return (
            self.target if self.kind == "module" and self.target in ("pytest", "unittest") else ""
        )

    @property
    def files(self) -> set[str]:
        """The paths that it may mean as its script or its tests."""
        words = [word for word in self.arguments if not word.startswith("-")]
        named: list[str] = []
        if self.framework == "pytest":
            named = [word.partition("::")[0] for word in words]
            named += [file for word in words for file in _module(word)[:1] if self._plugin(word)]
        elif self.framework:
            named = [*words, *(file for word in words for file in _module(word))]
        elif self.kind == "module":
            named = [*_module(self.target), f"{self.target.replace('.', '/')}/__main__.py"]
        elif self.kind == "script":
            named = [self.target, f"{self.target}/__main__.py"]
        elif self.target in _SHELLS and self.arguments[:1] == ("-c",):
            parts = re.split(r"[;&|\n]+", "".join(self.arguments[1:2]))
            named = [file for part in parts if part.split() for file in read(part.split()).files]
        elif self.kind == "other":
            named = [self.target, *RECIPES.get(self.target, ())]
            named += words[:1] if posixpath.basename(self.target) in _RUNNERS else []
        return {posixpath.normpath(name) for name in named}

    def _plugin(self, word: str) -> bool:
        return ("-p", word) in zip(self.arguments, self.arguments[1:], strict=False)


def _module(name: str) -> list[str]:
    """The files that a dotted name may begin with, the longest first."""
    parts = name.split(".")
    return ["/".join(parts[:end]) + ".py" for end in range(len(parts), 0, -1)]


def read(argv: Sequence[str]) -> Command:
    """Take a command apart. A shell's `-c` with one plain command is read as that command."""
    program, *rest = argv
    plain = len(rest) == 2 and rest[0] == "-c" and re.fullmatch(r"\w[\w ./:=,-]*", rest[1])
    if program in _SHELLS and plain and (inner := read(shlex.split(rest[1]))).kind != "other":
        return inner
    if program in ("pytest", "py.test"):
        return Command("module", "pytest", tuple(rest))
    flags: list[str] = []
    while _PYTHON.fullmatch(program) and rest:
        word = rest.pop(0)
        if not word.startswith("-"):
            return Command("script", word, tuple(rest), tuple(flags))
        if found := re.fullmatch(r"-([bBdEIOPqsSuv]*)([mc])(.*)", word, re.DOTALL):
            flags += [f"-{found[1]}"] if found[1] else []
            target, *rest = [found[3], *rest] if found[3] else rest or [""]
            kind: Literal["module", "code"] = "module" if found[2] == "m" else "code"
            return Command(kind, target, tuple(rest), tuple(flags))
        flags += [word, rest.pop(0)] if word in ("-W", "-X") and rest else [word]
    return Command("other", program, tuple(argv[1:]))
