"""What the sdist and the wheel hold, and what they declare."""

import ast
import re
import sys
import tarfile
import tomllib
import zipfile
from importlib import metadata

from courses import CHECKOUT

from coursemake import __version__

BUNDLED = ("Snakefile", "rules/", "profiles/", "policies/", "domains/", "prompts/")
PINNED_BY_ANOTHER = {"pydantic-core"}


def test_the_sdist_holds_nothing_that_a_checkout_gathers(packed):
    with tarfile.open(packed.sdist) as sdist:
        held = {name.partition("/")[2] for name in sdist.getnames()}
    assert held - set(packed.names) == {"PKG-INFO"}
    assert {"LICENSE", "README.md"} <= held


def test_the_wheel_holds_the_package_and_the_workflow_as_they_are(packed):
    wanted = {name.removeprefix("src/"): name for name in packed.names if name.startswith("src/")}
    wanted |= {f"coursemake/bundle/{n}": n for n in packed.names if n.startswith(BUNDLED)}
    with zipfile.ZipFile(packed.wheel) as wheel:
        held = {name: wheel.read(name) for name in wheel.namelist() if ".dist-info/" not in name}
    assert held.keys() == wanted.keys()
    assert [n for n in held if held[n] != (packed.source / wanted[n]).read_bytes()] == []
    assert packed.wheel.name.startswith(f"coursemake-{__version__}-")


def test_the_libraries_that_are_declared_are_those_that_are_imported():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]
    required = set(map(_library, project["dependencies"]))
    extra = {
        _library(line) for lines in project["optional-dependencies"].values() for line in lines
    }
    owners = metadata.packages_distributions()
    modules = _imported() - sys.stdlib_module_names - {"coursemake"}
    imported = {_library(owners[module][0]) for module in modules}
    assert imported - extra - PINNED_BY_ANOTHER == required - extra


def _library(requirement):
    return re.sub(r"[._]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def _imported():
    found = set()
    for path in (CHECKOUT / "src").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                found.add(node.module)
    return {name.partition(".")[0] for name in found}
