"""Runs inside the sandbox: starts pytest once, and forks it for each version of a solution.

It reads `job.json` and prints a line of JSON for each version. The first is the solution itself.
"""

import ast
import builtins
import gc
import json
import math
import os
import random
import resource
import shutil
import sys
import time
from contextlib import suppress
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import spec_from_file_location
from pathlib import Path
from typing import Any, NoReturn

import pytest

SLACK = 20
"""A mutant may take this many times the solution's steps or CPU time."""
FREE_STEPS = 20_000
FREE_SECONDS = 2


class Counted(ast.NodeTransformer):
    """Counts calls and turns of loops, and notes the comparisons whose sides are ever equal."""

    def generic_visit(self, node: ast.AST) -> ast.AST:
        super().generic_visit(node)
        step = ast.Call(ast.Name("__step__", ast.Load()), [], [])
        if isinstance(node, ast.For | ast.While | ast.FunctionDef):
            has_docstring = isinstance(node, ast.FunctionDef) and ast.get_docstring(node)
            node.body.insert(1 if has_docstring else 0, ast.Expr(step))
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, step)
        elif isinstance(node, ast.Compare):
            sides = [node.left, *node.comparators]
            for at, op in enumerate(node.ops):
                if isinstance(op, ast.Lt | ast.LtE | ast.Gt | ast.GtE):
                    one = node.comparators[at]
                    edge = (
                        f"[{one.lineno}, {one.col_offset}, {one.end_lineno}, {one.end_col_offset}]"
                    )
                    for side, name in enumerate(("__left__", "__right__"), at):
                        arguments = [ast.Constant(edge), sides[side]]
                        sides[side] = ast.Call(ast.Name(name, ast.Load()), arguments, [])
            node.left, *node.comparators = sides
        return node


class Loader(SourceFileLoader):
    """Counts steps in the code that runs. The file stays plain, for tests that read it."""

    def get_code(self, fullname: str) -> Any:
        tree = Counted().visit(ast.parse(self.get_data(self.path)))
        return compile(ast.fix_missing_locations(tree), self.path, "exec", dont_inherit=True)


class Trial:
    """The pytest plugin. Only a child process goes on to collect and run the tests."""

    def __init__(self, file: str, versions: list[str]) -> None:
        self.file, self.versions = Path(file).absolute(), versions
        self.first: dict[str, Any] = {}
        self.steps, self.most_steps = 0, math.inf
        self.passed: set[str] = set()
        self.lefts: dict[str, object] = {}
        self.met: set[str] = set()
        self.out = os.dup(1)

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self) -> None:
        given = {*Path().iterdir()}
        gc.freeze()
        for code in self.versions:
            self.file.write_text(code, "utf-8")
            reader, self.pipe = os.pipe()
            if not (child := os.fork()):
                return self.begin()
            os.close(self.pipe)
            with os.fdopen(reader) as pipe:
                report = json.loads(pipe.readline() or '{"end": "crashed"}')
            os.waitpid(child, 0)
            self.first = self.first or report
            told = {"end": report["end"], "met": report.get("met", [])}
            os.write(self.out, f"\n{json.dumps(told)}\n".encode())
            if self.first["end"] != "passed":
                break
            for path in {*Path().iterdir()} - given - {Path(self.file.name)}:
                shutil.rmtree(path) if path.is_dir() and not path.is_symlink() else path.unlink()
        os._exit(0)

    def begin(self) -> None:
        """Set up the child. CPU time is the bound only where no steps are taken, as in `sum`."""
        os.close(self.out)
        if self.first:
            self.most_steps = FREE_STEPS + SLACK * self.first["steps"]
            seconds = FREE_SECONDS + int(SLACK * self.first["seconds"])
            with suppress(ValueError):  # The sandbox's own limit is lower.
                resource.setrlimit(resource.RLIMIT_CPU, (seconds, seconds))
        vars(builtins).update(__step__=self.step, __left__=self.left, __right__=self.right)
        sys.meta_path.insert(0, self)
        random.seed(0)

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if name != self.file.stem:
            return None
        return spec_from_file_location(name, self.file, loader=Loader(name, str(self.file)))

    def step(self) -> bool:
        self.steps += 1
        return self.steps <= self.most_steps or self.end("endless")

    def left(self, edge: str, value: object) -> object:
        self.lefts[edge] = value
        return value

    def right(self, edge: str, value: object) -> object:
        with suppress(Exception):
            if not self.first and self.lefts[edge] == value:
                self.met.add(edge)
        return value

    def pytest_collectreport(self, report: pytest.CollectReport) -> None:
        if report.failed:
            self.end("crashed")

    @pytest.hookimpl(wrapper=True)
    def pytest_runtest_makereport(self, item: pytest.Item, call: pytest.CallInfo[None]) -> Any:
        # Describing a failure costs more than all the rest, and nobody reads it.
        vars(item)["_repr_failure_py"] = lambda *_, **__: ""
        report = yield
        if report.failed:
            is_noticed = call.excinfo and call.excinfo.errisinstance(
                (AssertionError, pytest.fail.Exception)
            )
            self.end("failed" if is_noticed else "crashed")
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid)
        return report

    def pytest_sessionfinish(self) -> None:
        self.end("passed" if self.passed >= {*self.first.get("passed", ())} else "failed")

    def end(self, how: str) -> NoReturn:
        """Report to the parent, and stop."""
        met = [json.loads(edge) for edge in sorted(self.met)]
        spent = {"steps": self.steps, "seconds": time.process_time()}
        with os.fdopen(self.pipe, "w") as pipe:
            print(json.dumps({"end": how, "met": met, "passed": [*self.passed]} | spent), file=pipe)
        os._exit(0)


if __name__ == "__main__":
    job = json.loads(Path("job.json").read_text("utf-8"))
    Path("job.json").unlink()
    trial = Trial(job["file"], job["versions"])
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    sys.dont_write_bytecode = True
    pytest.main([*job["arguments"], "--assert=plain", "--capture=sys"], [trial])
