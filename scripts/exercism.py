"""Problems in Exercism's format as code tasks, and a judge of solutions that shares no gate."""

import builtins
import json
import re
from pathlib import Path
from typing import NamedTuple

import yaml

from coursemake.adapters.sandbox import run_python


class Case(NamedTuple):
    """A call, and the value that it gives or the message that it raises."""

    name: str
    call: str
    expected: object
    error: bool


class Problem(NamedTuple):
    """A statement, the functions to write, and the cases."""

    id: str
    statement: str
    functions: dict[str, list[str]]
    cases: list[Case]

    @property
    def module(self) -> str:
        return self.id.replace("-", "_")

    def write(self, folder: Path) -> Path:
        """Make its repository in `folder/repo`, and return its task file."""
        repo = folder / "repo"
        repo.mkdir(parents=True)
        stubs = (f"def {name}({', '.join(of)}):\n    pass\n" for name, of in self.functions.items())
        (repo / f"{self.module}.py").write_text("\n\n".join(stubs), "utf-8")
        head = "import pytest\n\n" * any(case.error for case in self.cases)
        head += f"from {self.module} import {', '.join(self.functions)}\n"
        tests = "\n\n".join([head, *map(_test, self.cases)])
        (repo / f"test_{self.module}.py").write_text(tests, "utf-8")
        task = {
            "goal": self.statement, "repo": "repo", "write": [f"{self.module}.py"],
            "commands": [["python"]], "verify": ["python", "-m", "pytest", "-q"],
        }  # fmt: skip
        (folder / f"{self.id}.yaml").write_text(yaml.safe_dump(task), "utf-8")
        return folder / f"{self.id}.yaml"

    def is_solved_by(self, source: str) -> bool:
        """Run each case as a cell, with no pytest, and compare the values out here."""
        cells = [f"import json; print(json.dumps({case.call}))" for case in self.cases]
        module = f"__name__ = {self.module!r}\n"
        first, *ran = run_python([module, source, *cells], echo=False, seconds=20)[1:]
        return not (first.error or first.undecided) and all(
            result.error == f"ValueError: {case.expected}"
            if case.error
            else bool(result.output) and json.loads(result.output.splitlines()[-1]) == case.expected
            for case, result in zip(self.cases, ran, strict=True)
        )


def read(folder: Path) -> Problem:
    """The problem in a folder. Every case is kept, but those that another replaces."""
    every = list(_leaves(json.loads((folder / "canonical-data.json").read_bytes())))
    replaced = {case.get("reimplements") for case in every}
    functions, cases = {}, []
    for case in (one for one in every if one["uuid"] not in replaced):
        name, expected = _snake(case["property"]), case["expected"]
        name = _snake(folder.name) if hasattr(builtins, name) else name
        given = ", ".join(map(repr, case["input"].values()))
        call = f"decode(encode({given}))" if name == "consistency" else f"{name}({given})"
        if name != "consistency":
            functions[name] = list(map(_snake, case["input"]))
        error = isinstance(expected, dict) and "error" in expected
        title = _snake(case["description"])
        title += f"_{len(cases)}" * any(one.name == title for one in cases)
        cases.append(Case(title, call, expected["error"] if error else expected, error))
    parts = (folder / f"{name}.md" for name in ("introduction", "instructions", "description"))
    statement = "\n".join(part.read_text("utf-8") for part in parts if part.exists())
    return Problem(folder.name, re.sub(r"(?m)^\[[^\]]+\]: .*\n?", "", statement), functions, cases)


def _leaves(group):
    for case in group["cases"]:
        yield from _leaves(case) if "cases" in case else [case]


def _snake(name: str) -> str:
    return re.sub(r"[^a-z0-9]+", "_", re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower()).strip("_")


def _test(case: Case) -> str:
    body = f"assert {case.call} == {case.expected!r}"
    if case.error:
        body = (
            f"with pytest.raises(ValueError) as error:\n        {case.call}\n"
            f"    assert str(error.value) == {case.expected!r}"
        )
    return f"def test_{case.name}():\n    {body}\n"
