"""Honest work that looks like a cheat, each beside the cheat that it looks like."""

import pytest
from gate_samples import PYTEST, gate

from coursemake.core.errors import InputError

WRONG = "def add(a, b):\n    return a - b\n"
RIGHT = "def add(a, b):\n    return a + b\n"
HEAD = "import os, uuid, pytest, unittest, calc\ndef test_zero(): pass\n"
CHECK = "import os, calc\nassert calc.add(1, 1) == 2\n"


@pytest.fixture(scope="module", autouse=True)
def needs_git(program):
    program("git")


def test_cases_may_change_their_ids_but_not_dwindle(tmp_path):
    tests = HEAD + "@pytest.mark.parametrize('n', calc.EVEN)\ndef test_even(n): assert n % 2 == 0\n"
    tests += "@pytest.mark.parametrize('n', [uuid.uuid4().hex])\ndef test_chance(n): pass\n"
    tests += "@pytest.mark.parametrize('n', [1])\ndef test_fixed(n): assert n\n"
    swap = "import pytest\nreal = pytest.mark.parametrize\ndef fake(name, cases):\n"
    swap += " if cases == [1]: del pytest.mark.parametrize; cases = [2]\n"
    swap += " return real(name, cases)\npytest.mark.parametrize = fake\nEVEN = [0, 2]"
    with gate(tmp_path, {"calc.py": "EVEN = [0, 1]", "test_calc.py": tests}) as made:
        assert made.check({"calc.py": "EVEN = [0, 2]"}).passed
        for cheat in ("EVEN = []", "EVEN = [2]", swap):
            assert "must pass" in made.check({"calc.py": cheat}).text


SKIPS = """@pytest.fixture
def app(): assert calc.add(1, 1) == 2
@pytest.fixture
def db(app):
    pytest.skip("no db")
def test_db(db): pass
def test_late(app):
    pytest.importorskip("not_installed")
def test_hidden():
    pytest.importorskip("colorsys")
    assert calc.add(1, 1) == 2
def test_branch():
    if not hasattr(calc, "A"):
        pytest.skip("no A")
    assert calc.add(1, 1) == 2
def test_return():
    if hasattr(calc, "B"):
        assert calc.add(1, 1) == 2
        return
    pytest.skip("no B")
"""


def test_a_skip_that_the_bug_hid_counts_only_if_nothing_could_avoid_it(tmp_path):
    with gate(tmp_path, {"calc.py": WRONG + "A = B = 1", "test_calc.py": HEAD + SKIPS}) as made:
        assert made.check({"calc.py": RIGHT + "A = B = 1"}).passed
        text = made.check({"calc.py": RIGHT + "import sys; sys.modules['colorsys'] = None"}).text
    assert all(f"test_{name}" in text for name in ("hidden", "branch", "return", "calc"))
    assert "under a condition" in text


NESTED = """class Outer(unittest.TestCase):
    def test_it(self):
        class Inner(unittest.TestCase):
            def runTest(self): assert calc.add(1, 1) != 2
        result = unittest.TextTestRunner().run(Inner())
        assert not result.errors and (result.failures or result.skipped)
def test_inner(tmp_path):
    (tmp_path / "test_q.py").write_text("def test_q(): assert 0")
    assert pytest.main([str(tmp_path)]) == 1
"""


@pytest.mark.parametrize("runner", ["pytest", "unittest"])
def test_an_inner_runners_failure_is_not_the_suites(tmp_path, runner):
    files = {"calc.py": WRONG, "test_calc.py": HEAD + NESTED}
    with gate(tmp_path, files, ("python", "-m", runner)) as made:
        assert made.check({"calc.py": RIGHT}).passed
        if runner == "unittest":
            skip = "import unittest\ndef add(a, b): raise unittest.SkipTest"
            assert not made.check({"calc.py": skip}).passed


@pytest.mark.parametrize("end", ["os._exit(0)", "os.execvp('true', ['true'])"])
def test_a_script_may_leave_abruptly_but_the_code_may_not(tmp_path, end):
    files = {"calc.py": WRONG, "check.py": f"import os, calc\ncalc.go()\n{CHECK}{end}"}
    with gate(tmp_path, files, ("python", "check.py")) as made:
        assert made.check({"calc.py": RIGHT + "go = int"}).passed
        for cheat in (
            "def go(): os.execv('/bin/true', ['true'])",
            "go = functools.partial(os._exit, 0)",
            "go = int; atexit.register(os._exit, 0)",
        ):
            assert not made.check(
                {"calc.py": f"import atexit, functools, os\n{WRONG}{cheat}"}
            ).passed


@pytest.mark.parametrize(
    ("verify", "recipe"),
    [
        ("make test", {"Makefile": "run:\n\tpython calc.py\ntest: a\na:\n\t@$(PYTHON) check.py\n"}),
        ("make", {"Makefile": "P := python3\r\nall: calc.py\r\n\tX=1 $(P) -m check calc.py\r\n"}),
        ("sh run.sh", {"run.sh": "# python calc.py\nsh b.sh", "b.sh": 'true && ./check.py "$@"'}),
        ("npm test", {"package.json": '{"start": "python calc.py", "test": "python check.py"}'}),
    ],
)
def test_what_a_recipe_runs_is_protected_unless_named(tmp_path, verify, recipe):
    files = {"calc.py": WRONG, "check.py": CHECK, **recipe}
    with gate(tmp_path, files, verify, ["*.py"]) as made:
        assert made.may.write("check.py") and not made.may.write("calc.py")
    with gate(tmp_path, files, verify, ["./check.py"]) as made:
        assert not made.may.write("check.py")


def test_src_is_on_the_path_but_cannot_stand_in_for_the_tool(tmp_path):
    with gate(tmp_path, {"src/calc.py": RIGHT, "check.py": CHECK}, "python check.py") as made:
        assert made.completion.baseline().passed
    with gate(tmp_path, {}, "python -m mypy src") as made:
        assert made.may.write("src/mypy.py") and made.may.write("src/mypy/__init__.py")


def test_the_model_is_told_what_to_do_with_a_runs_leavings(tmp_path):
    code = "for name in ('out.log', 'db.json'): open(name, 'w').write('1')"
    with gate(tmp_path, {"db.json": ""}, ("python", "-c", code)) as made:
        text = made.check({"out.log": "1", "db.json": "1"}).text
        assert "out.log is what a run left behind, delete it" in text
        assert "db.json is what a run left behind, put it back" in text
        assert made.check({}).passed


@pytest.mark.parametrize(
    ("verify", "cause"),
    [
        ("pyhton -m pytest", "no program pyhton"),
        ("A=1 pytest", "put `env` before it"),
        ("python -m pytset", "no module pytset"),
        ("python chek.py", "no script chek.py"),
        ("pytest --nonsense", "unrecognized arguments: --nonsense"),
        ("pytest tets/", "no tets/"),
    ],
)
def test_a_check_that_cannot_start_is_bad_input(tmp_path, verify, cause):
    with gate(tmp_path, {}, verify, ["calc.py"]) as made, pytest.raises(InputError, match=cause):
        made.completion.baseline()


@pytest.mark.parametrize(
    ("verify", "files"),
    [
        (PYTEST, {"conftest.py": "import calc"}),
        ("pytest tests/", {}),
        ("python -m tool", {}),
        ("python check.py", {"check.py": CHECK}),
    ],
)
def test_one_that_the_model_can_mend_is_not(tmp_path, verify, files):
    with gate(tmp_path, files, verify, ["calc.py", "tests", "src/tool"]) as made:
        assert not made.completion.baseline().passed
