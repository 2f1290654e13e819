"""Digests of the product's own code, so that an edit reruns exactly the rules that use it."""

import os
import re
import sys
from functools import cache
from importlib import metadata
from pathlib import Path

from coursemake.core.files import PACKAGE, digest, shipped

_IMPORT = re.compile(r"from coursemake([\w.]*) import (\([^)]*\)|.*)")
_RESOURCE = re.compile(r"""resource\(\s*["']([^"']+)["']""")


@cache
def fingerprint(*modules: str) -> str:
    """A digest of modules, of all that they import or name as a resource, and of the libraries."""
    used = {_module(f".{name}") for name in modules}
    waiting = list(used)
    while waiting:
        fresh = _uses(waiting.pop()) - used
        used |= fresh
        waiting += fresh
    used.add(PACKAGE / "workflow/steps.py")
    return digest(_libraries(), [_digest(path) for path in sorted(used)])


@cache
def everything() -> str:
    """A digest of the whole package, the workflow and the libraries."""
    paths = [str(shipped("Snakefile")), *map(str, shipped("rules").glob("*.smk"))]
    for folder, inner, names in os.walk(PACKAGE):
        inner[:] = set(inner) - {"__pycache__"}
        paths += (f"{folder}/{name}" for name in names)
    return digest(_libraries(), *(Path(path).read_bytes() for path in sorted(paths)))


def _module(dotted: str) -> Path:
    return PACKAGE / (dotted.strip(".").replace(".", "/") + ".py")


@cache
def _uses(path: Path) -> frozenset[Path]:
    if path.suffix != ".py":
        return frozenset()
    source = path.read_text("utf-8")
    found = []
    for package, names in _IMPORT.findall(source):
        found += [_module(package), *(_module(f"{package}.{n}") for n in re.findall(r"\w+", names))]
    for name in _RESOURCE.findall(source):
        found += [PACKAGE / name, *(PACKAGE / name).rglob("*")]
    return frozenset(one for one in found if one.is_file() and one.suffix != ".pyc")


@cache
def _digest(path: Path) -> str:
    return digest(path.relative_to(PACKAGE).as_posix(), path.read_bytes())


@cache
def _libraries() -> list[str]:
    required = (line for line in metadata.requires("coursemake") or () if ";" not in line)
    names = (re.split(r"[^\w.-]", line)[0] for line in required)
    return [sys.version.split()[0], *map(metadata.version, names)]
