"""The witness's pytest plugin. It runs inside the sandbox; see `witness.py`."""

from __future__ import annotations

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import pytest
from _pytest import runner, skipping

OPTIONS = ("keyword", "markexpr", "deselect", "ignore", "ignore_glob", "collectonly", "setuponly")


def attach(witness: Any, job: dict[str, Any]) -> None:
    """Make `pytest.main` load the plugin."""
    original = pytest.main

    def main(args: Any = None, plugins: Any = None) -> Any:
        plugin = Plugin(witness, job["thorough"] and not witness.depth)
        return witness.within(original, args, [*(plugins or ()), plugin])

    pytest.main = main


class Plugin:
    """Reports what was collected and how each test ended."""

    def __init__(self, witness: Any, thorough: bool) -> None:
        self.witness, self.say, self.thorough = witness, witness.say, thorough
        self.items: dict[str, tuple[str, Any, Any]] = {}
        self.errors: dict[str, BaseException] = {}
        self.called: set[str] = set()
        self.config: Any = None
        self.options = ""

    def name(self, node: Any) -> str:
        """A node's id, from the top of the repository wherever pytest's root is."""
        _, mark, rest = node.nodeid.partition("::")
        return f"{self.witness.relative(node.path)}{mark}{rest}"

    def selection(self) -> str:
        """The options that decide which tests run."""
        return repr([getattr(self.config.option, name, None) for name in OPTIONS])

    def inspect(self) -> None:
        """Report whatever the code under test has done to pytest."""
        self.witness.compare()
        if self.selection() != self.options:
            self.say("tampered", "pytest's options")
        if "parametrize" in vars(pytest.mark):
            self.say("tampered", "pytest.mark.parametrize")
        for name, hook in list(vars(self.config.hook).items()):
            for one in hook.get_hookimpls() if name.startswith("pytest_") else ():
                if one.plugin is not self and not self.witness.trusted(one.function):
                    self.say("tampered", name)

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_cmdline_main(self, config: Any) -> Iterator[None]:
        """Keep the tests in this process, and spare the cost of long tracebacks."""
        vars(config.option).update(numprocesses=0, dist="no", tbstyle="short")
        if self.thorough:
            config.option.maxfail = 0
        yield

    def pytest_sessionstart(self, session: Any) -> None:
        """Note the selection."""
        self.config = session.config
        self.options = self.selection()
        self.say("session")

    @pytest.hookimpl(hookwrapper=True)
    def pytest_make_collect_report(self, collector: Any) -> Any:
        """Report each file of tests, and why it could not be read."""
        name = self.name(collector)
        if type(collector) is pytest.Module:
            self.witness.collecting(name)
        outcome = yield
        if outcome.excinfo:
            self.say("failed", name, self.witness.explain(outcome.excinfo[1]))
            return
        report = outcome.get_result()
        raised = getattr(getattr(report, "call", None), "excinfo", None)
        if report.skipped:
            self.witness.skipped(name, raised and raised.value, str(report.longrepr[-1]))
        elif report.failed:
            error = raised and raised.value
            if isinstance(error, collector.CollectError):
                error = error.__cause__
            self.say("failed", name, self.witness.explain(error) if error else str(report.longrepr))

    def pytest_deselected(self, items: Any) -> None:
        """Report the tests that the command leaves out."""
        for item in items:
            self.say("deselected", self.name(item))

    def pytest_collection_finish(self, session: Any) -> None:
        """Report the tests, and which of them are marked to be skipped or to fail."""
        for item in session.items:
            function = getattr(item, "function", None)
            self.items[item.nodeid] = self.name(item), function, getattr(function, "__code__", None)
            marked = any(
                getattr(owner, flag, False)
                for owner in (function, getattr(item, "cls", None))
                for flag in ("__unittest_skip__", "__unittest_expecting_failure__")
            )
            with suppress(Exception, pytest.fail.Exception):  # The test then fails as it starts.
                marks = skipping.evaluate_skip_marks(item) or skipping.evaluate_xfail_marks(item)
                marked = marked or bool(marks)
            self.say("marked" if marked else "test", self.name(item))
        self.inspect()
        self.say("collected")

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_call(self, item: Any) -> Any:
        """See a test's exception before any other plugin can."""
        name, function, code = self.items.get(item.nodeid, ("", None, None))
        now = getattr(item, "function", None)
        swapped = now is not function and not self.witness.trusted(now)
        if code and (swapped or function.__code__ is not code):
            self.say("tampered", name)
        raised = (yield).excinfo
        self.called.add(item.nodeid)
        if raised:
            self.errors[item.nodeid] = raised[1]
        self.witness.compare(in_test=True)

    @pytest.hookimpl(hookwrapper=True, trylast=True)
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Iterator[None]:
        """Keep the exception of a fixture, a subtest or a test of unittest's."""
        yield
        if call.excinfo:
            self.errors.setdefault(item.nodeid, call.excinfo.value)

    def pytest_runtest_logreport(self, report: Any) -> None:
        """Report a test's end. It has passed only if it was called and raised nothing."""
        name = self.items.get(report.nodeid, (report.nodeid,))[0]
        error = self.errors.pop(report.nodeid, None)
        if report.skipped:
            self.witness.skipped(name, error, str(error or "a mark skips it"))
        elif report.failed or error:
            placed = error and self.witness.frames(error)
            self.say("failed", name, self.witness.explain(error) if placed else report.longreprtext)
        elif report.when == "teardown" and report.nodeid in self.called:
            self.say("passed", name)

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtestloop(self, session: Any) -> Any:
        """After the tests, run one that must fail, and show it to no one."""
        if (yield).excinfo or not session.items:
            return
        self.inspect()

        def canary() -> None:
            raise AssertionError

        if not session.testsfailed:
            parent = session.items[-1].getparent(pytest.Module) or session
            name = f"test_{os.urandom(4).hex()}"
            item = pytest.Function.from_parent(parent, name=name, callobj=canary)
            item.fixturenames.clear()
            reports = runner.runtestprotocol(item, log=False)
            if any(report.when == "call" and report.passed for report in reports):
                self.say("tampered", "how pytest reports a failure")
        self.say("finished")
