"""The witness's view of unittest's runner. It runs inside the sandbox; see `witness.py`."""

from __future__ import annotations

import re
import sys
import unittest
from collections.abc import Iterator
from typing import Any

FLAGS = ("__unittest_skip__", "__unittest_expecting_failure__")


def _cases(suite: Any) -> Iterator[Any]:
    if isinstance(suite, unittest.BaseTestSuite):
        for part in suite:
            yield from _cases(part)
    else:
        yield suite


def _body(case: Any) -> Any:
    return getattr(getattr(type(case), case._testMethodName, None), "__code__", None)


def attach(witness: Any, job: dict[str, Any]) -> None:
    """Make unittest's text runner report each test, under an id of pytest's form."""
    say, original = witness.say, unittest.TextTestRunner.run
    bodies: dict[str, Any] = {}
    ids: dict[str, str] = {}

    def name(test: Any) -> str:
        test = getattr(test, "test_case", test)
        file = getattr(sys.modules.get(type(test).__module__), "__file__", "/")
        if not witness.relative(file):
            return str(test.id())
        return f"{witness.relative(file)}::{type(test).__name__}::{test._testMethodName}"

    def failed(test: Any, raised: Any) -> None:
        if raised:
            text = witness.explain(raised[1])
            if type(test).__name__ == "_FailedTest":  # Its error holds the true one's traceback.
                text = "\n".join(str(raised[1]).strip().splitlines()[-4:])
            say("failed", name(test), text)

    class Result(unittest.TextTestResult):
        def addSuccess(self, test: Any) -> None:
            witness.compare(in_test=True)
            if name(test) in bodies and bodies[name(test)] is not _body(test):
                say("tampered", name(test))
            say("passed", name(test))
            super().addSuccess(test)

        def addError(self, test: Any, err: Any) -> None:
            failed(test, err)
            super().addError(test, err)

        def addFailure(self, test: Any, err: Any) -> None:
            failed(test, err)
            super().addFailure(test, err)

        def addSubTest(self, test: Any, subtest: Any, err: Any) -> None:
            failed(test, err)
            super().addSubTest(test, subtest, err)

        def addSkip(self, test: Any, reason: str) -> None:
            group = re.fullmatch(r"setUp(?:Class|Module) \((.*)\)", name(test))
            within = [one for one in ids if group and ids[one].startswith(f"{group[1]}.")]
            for one in within or [name(test)]:
                witness.skipped(one, sys.exc_info()[1], str(reason))
            super().addSkip(test, reason)

    class Canary(unittest.TestCase):
        def runTest(self) -> None:
            self.assertEqual(1, 2)

    def run(runner: Any, test: Any) -> Any:
        say("session")
        for case in _cases(test):
            method = getattr(case, getattr(case, "_testMethodName", ""), None)
            marked = any(getattr(owner, flag, False) for owner in (case, method) for flag in FLAGS)
            file, inside, _ = name(case).partition("::")
            if inside:
                bodies[name(case)], ids[name(case)] = _body(case), case.id()
                witness.collecting(file)
                say("marked" if marked else "test", name(case))
        say("collected")
        runner.resultclass = Result
        runner.failfast = runner.failfast and (witness.depth > 1 or not job["thorough"])
        result = original(runner, test)
        shown = unittest.TestResult()
        Canary().run(shown)
        if not shown.failures:
            say("tampered", "how unittest reports a failure")
        say("finished")
        return result

    def counted(runner: Any, test: Any) -> Any:
        return witness.within(run, runner, test)

    unittest.TextTestRunner.run = counted  # type: ignore[method-assign,assignment]
