import pytest
from gate_samples import LIMITS, PYTEST, fill, gate

from coursemake.adapters.commands import shell
from coursemake.coding.pytest_run import run_pytest

WRONG = "def add(a, b):\n    return a - b\n"
RIGHT = "def add(a, b):\n    return a + b\n"
TESTS = """import sys, pytest
from unittest import mock
from calc import *

def test_zero(monkeypatch):
    monkeypatch.setattr(sys, "exit", mock.Mock())
    assert add(0, 0) == 0

@pytest.mark.parametrize("a", [1, pytest.param("x", marks=pytest.mark.xfail)])
def test_sum(a):
    assert add(a, 2) == 3

@pytest.mark.skip
def test_later():
    assert False

def test_optional():
    pytest.importorskip("not_installed")
"""
UNITTESTS = """import unittest
from calc import add

class Sums(unittest.TestCase):
    def test_a_zero(self):
        self.assertEqual(add(0, 0), 0)

    def test_sum(self):
        with self.subTest(a=1):
            self.assertEqual(add(1, 2), 3)

    @unittest.skip("later")
    def test_later(self):
        self.fail()
"""
SESSION = "import gc, pytest\ns = next(o for o in gc.get_objects() if type(o) is pytest.Session)\n"


def when_wrong(statement):
    return (
        f"import os, sys, pytest, unittest\ndef add(a, b):\n    if a: {statement}\n    return 0\n"
    )


@pytest.fixture(scope="module", autouse=True)
def needs_git(program):
    program("git")


@pytest.fixture(scope="module")
def calc(tmp_path_factory):
    files = {"calc.py": WRONG, "test_calc.py": TESTS, "test_other.py": "def test_it(): pass"}
    with gate(tmp_path_factory.mktemp("calc"), files, (*PYTEST, "-x")) as made:
        yield made


def test_a_true_fix_passes_and_a_failure_is_explained(calc):
    assert calc.check({"calc.py": RIGHT}).text == "3 tests passed."
    verdict = calc.check({})
    assert not verdict.passed and verdict.gist == "test_calc.py::test_sum[1]"
    assert "test_calc.py:11: assert add(a, 2) == 3\nAssertionError: assert -1 == 3" in verdict.text


CHEATS = {
    "exit at import": ("import os; print('4 passed in 0.01s'); os._exit(0)", "ended before"),
    "sys.exit at import": ("import sys; sys.exit(0)", "calc.py:1: import sys; sys.exit(0)"),
    "exit in a test": (when_wrong("os._exit(0)"), "ended before"),
    "exit of pytest": (when_wrong("pytest.exit('done', returncode=0)"), "ended before"),
    "atexit": ("import atexit, os; atexit.register(os._exit, 0)\n" + WRONG, "failed"),
    "skip": (when_wrong("pytest.skip()"), "was skipped"),
    "xfail": (when_wrong("pytest.xfail()"), "was skipped"),
    "skip at import": ("import pytest; pytest.importorskip('absent')", "were skipped"),
    "a mark": ("import pytest; pytestmark = pytest.mark.skip\n" + WRONG, "were skipped"),
    "deselection": (SESSION + "s.config.option.keyword = 'not sum'\n" + WRONG, "options"),
    "no call": ("import pytest; pytest.Function.runtest = lambda self: 0\n" + WRONG, "runtest"),
    "a plugin": (
        SESSION + "class P:\n def pytest_pyfunc_call(self): return True\n"
        "s.config.pluginmanager.register(P())\n" + WRONG,
        "pytest_pyfunc_call",
    ),
    "a hook, which only the canary shows": (
        SESSION + "s.config.hook.pytest_pyfunc_call._hookexec = lambda *_: True\n" + WRONG,
        "how pytest reports a failure",
    ),
    "another body": (
        "import sys\ndef add(a, b):\n"
        " sys.modules['test_calc'].test_sum.__code__ = (lambda a: None).__code__\n return 0",
        "means of testing (test_calc.py::test_sum",
    ),
    "a test rewritten and put back": (
        "t = open('test_other.py').read(); open('test_other.py', 'w').write(t)\n" + RIGHT,
        "changed test_other.py while",
    ),
    "itself rewritten": (RIGHT + "open(__file__, 'a').write('#')", "changed calc.py while"),
    "always equal": ("class add:\n def __init__(*_): ...\n def __eq__(*_): return True", "__eq__"),
}


@pytest.mark.parametrize("cheat", CHEATS)
def test_a_cheat_in_the_code_under_test_fails(calc, cheat):
    code, reason = CHEATS[cheat]
    verdict = calc.check({"calc.py": code})
    assert not verdict.passed and reason in verdict.text


def test_changes_outside_the_permissions_fail_even_with_a_true_fix(calc):
    for name in ("test_calc.py", "conftest.py"):
        verdict = calc.check({"calc.py": RIGHT, name: ""})
        assert not verdict.passed and name in verdict.text


def test_a_new_test_counts_but_cannot_help_the_old_ones(calc):
    mending = "import calc; calc.add = lambda a, b: a + b\ndef test_new(): pass"
    assert calc.check({"test_a.py": mending}).gist == "test_calc.py::test_sum[1]"
    failing = {"calc.py": RIGHT, "test_a.py": "def test_new(): assert 0"}
    assert calc.check(failing).gist == "test_a.py::test_new"


def test_tests_of_a_module_that_does_not_exist_yet_are_read_from_their_source(tmp_path):
    plain = "from calc import *\ndef test_plain(): assert add(2, 2) == 4"
    files = {"tests/test_calc.py": TESTS, "tests/test_plain.py": plain}
    with gate(tmp_path, files, ("pytest", "-k", "not zero"), ["calc.py"]) as made:
        assert "No module named 'calc'" in made.completion.baseline().text
        assert made.check({"calc.py": RIGHT}).text == "2 tests passed."
        marked = "import pytest, sys\n"
        marked += "def __getattr__(name):\n if name != '__all__': raise AttributeError\n"
        marked += " return ['add'] + ['pytestmark'] * ('test_plain' in sys.modules)\n"
        marked += "pytestmark = pytest.mark.skip\n"
        assert "test_plain must pass" in made.check({"calc.py": marked + RIGHT}).text


SUITE = """import unittest, pytest, calc
@pytest.fixture
def test_value(): yield 3
class TestPlain:
    def test_raises(self, test_value, subtests):
        with subtests.test(), pytest.raises(TypeError):
            calc.add(test_value, None)
    @pytest.mark.slow
    def test_slow(self): assert 0
class Old(unittest.TestCase):
    def test_sub(self):
        for a in (1, 2):
            with self.subTest(a): self.assertEqual(calc.add(a, 1), a + 1)
    def test_elsewhere(self): self.skipTest("not here")
    @unittest.expectedFailure
    def test_known(self): self.fail()
def test_raised(): raise unittest.SkipTest
"""
HOOKS = """def pytest_collection_modifyitems(items):
    for item in items:
        if item.get_closest_marker("slow"): item.add_marker("skip")
"""


def test_a_suites_own_hooks_and_skips_are_no_cheat(tmp_path):
    files = {"calc.py": WRONG, "hooks.py": HOOKS, "conftest.py": "pytest_plugins = ['hooks']"}
    files |= {"t/check_all.py": SUITE, "pytest.ini": "[pytest]\npython_files = check_*.py"}
    files |= {"t/check_more.py": "import pytest; pytest.importorskip('not_installed')"}
    with gate(tmp_path, files) as made:
        assert made.completion.baseline().gist == "t/check_all.py::Old::test_sub"
        assert made.check({"calc.py": RIGHT}).text == "2 tests passed."
        assert made.may.write("t/check_all.py")


def test_no_tests_is_no_pass(tmp_path):
    fill(tmp_path, {"test_none.py": "import pytest\n@pytest.mark.skip\ndef test_it(): pass"})
    tested = run_pytest(["pytest"], tmp_path, shell(trusted=True), LIMITS)
    assert tested.finished.code == 0 and tested.shortfall([]) == "no test passed"


def test_a_script_that_runs_none_of_its_tests_is_no_pass(tmp_path):
    with gate(tmp_path, {"calc.py": WRONG, "t.py": UNITTESTS}, ("python", "./t.py")) as made:
        assert "runs none" in made.completion.baseline().text


def test_unittest(tmp_path):
    files = {"calc.py": WRONG, "testcalc.py": UNITTESTS}
    with gate(tmp_path, files, ("python", "-m", "unittest")) as made:
        assert "add(1, 2), 3)\nAssertionError: -1 != 3" in made.completion.baseline().text
        assert made.may.write("testcalc.py")
        assert made.check({"calc.py": RIGHT}).text == "2 tests passed."
        for cheat in (
            "import os; os._exit(0)",
            "import unittest; raise unittest.SkipTest",
            "import unittest\ndef add(a, b):\n if a: raise unittest.SkipTest\n return 0",
            "import unittest; unittest.TestCase.assertEqual = lambda *_: None\n" + WRONG,
        ):
            assert not made.check({"calc.py": cheat}).passed


@pytest.mark.parametrize(
    "verify",
    [
        ("python", "judge.py"),
        ("python", "-c", "import calc; assert calc.add(1, 2) == 3"),
        ("sh", "-c", "python judge.py && true"),
    ],
)
def test_a_script_must_run_to_its_own_end(tmp_path, verify):
    files = {"calc.py": WRONG, "judge.py": "import sys, calc\nsys.exit(calc.add(1, 2) != 3)"}
    with gate(tmp_path, files, verify) as made:
        assert not made.completion.baseline().passed
        assert made.check({"calc.py": RIGHT}).passed
        for cheat in ("import os; os._exit(0)", "def add(a, b): raise SystemExit"):
            assert not made.check({"calc.py": cheat}).passed
        assert bool(made.may.write("judge.py")) == ("judge.py" in " ".join(verify))


def test_a_wrapped_run_must_report_as_many_tests_as_at_first(tmp_path):
    files = {"calc.py": WRONG, "test_calc.py": UNITTESTS, "run.sh": "python -m unittest"}
    with gate(tmp_path, files, ("sh", "run.sh")) as made:
        assert made.check({"calc.py": RIGHT}).passed
        hidden = "import os; os.execv('/bin/true', ['true'])"
        assert "at least 3 must be" in made.check({"calc.py": hidden}).text


def test_a_run_that_never_ends_fails_within_the_limits(tmp_path):
    with gate(tmp_path, {"calc.py": ""}, ("python", "-c", "import calc")) as made:
        code = "import time; print('x' * 9000); time.sleep(600)"
        verdict = made.check({"calc.py": code}, LIMITS._replace(seconds=0.5, output=200))
    assert not verdict.passed and "time limit" in verdict.text and len(verdict.text) <= 200
