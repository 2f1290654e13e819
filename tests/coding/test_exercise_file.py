import textwrap

import pytest

from coursemake.coding.exercise import is_exercise, read_exercise
from coursemake.coding.idle import looked_up, misnamed
from coursemake.core.errors import InputError

NAME = "tasks/leap-years.yaml"
FILE = """\
topic: calendars
statement: Say whether a year is a leap year.
starter: |
  def is_leap(year):
      ...
tests: |
  import math
  from leap import is_leap

  def test_common():
      assert not is_leap(2023)
solution: |
  def is_leap(year):
      return year % 4 == 0
"""
HEAD = FILE[: FILE.index("starter:")]


def test_the_file_and_the_title_are_told(tmp_path):
    exercise = read_exercise(FILE, NAME, tmp_path)
    assert (exercise.file, exercise.title) == ("leap.py", "Leap years")
    assert exercise.where_topic == f"{NAME}:1"
    assert exercise.solution == "def is_leap(year):\n    return year % 4 == 0\n"


@pytest.mark.parametrize(
    "old, new",
    [
        ("statement:", "Goal:"),
        ("leap year.\n", "leap year. # reword this\n"),
        ("tests:", "File: leap\nTests:"),
        (
            "  def is_leap(year):\n      ...\n",
            "  ```python\n  def is_leap(year):\n      ...\n  ```\n",
        ),
    ],
)
def test_other_spellings_mean_the_same(tmp_path, old, new):
    assert read_exercise(FILE.replace(old, new), NAME, tmp_path) == read_exercise(
        FILE, NAME, tmp_path
    )


def test_files_saved_on_windows_equal_code_in_place(tmp_path):
    inline = read_exercise(FILE, NAME, tmp_path)
    (tmp_path / "leap").mkdir()
    text = "topic: calendars\n"
    for key in ("statement", "starter", "tests", "solution"):
        name = f"{key}.md" if key == "statement" else f"{key}.py"
        saved = "\ufeff" + getattr(inline, key).replace("\n", "\r\n")
        (tmp_path / "leap" / name).write_bytes(saved.encode())
        text += f"{key}: leap\\{name}\n"
    read = read_exercise(text, NAME, tmp_path)
    assert read.replace(beside=()) == inline and "leap/tests.py" in read.beside


@pytest.mark.parametrize(
    "old, new, line, words",
    [
        ("year % 4 == 0", "year % 4 = 0", 14, "solution: not valid Python"),
        ("      ...", "      # your code here", 5, "needs `pass`"),
        ("      ...", "          x = 1\n  \ty = 2", 6, "spaces only"),
        ("tests: |", "tests: >", 6, "write `tests: |`"),
        ("  from leap import is_leap\n", "", 7, "begin with `from exercise import is_leap`"),
        ("import is_leap", "import leap_year", 8, "leap_year, which the solution does not define"),
        ("from leap", "from .leap", 8, "leave out the dot"),
        ("from leap", "from calendar", 8, "has a module of that name"),
        ("def test_common", "def common", 7, "there is no test"),
        ("calendars\n", "calendars\nfile: year.py\n", 9, "import leap, but the learner's file is"),
        ("calendars\n", "calendars\nfile: ../leap.py\n", 2, "letters, digits and underscores"),
        ("from leap import is_leap", "import leap, numpy", 8, "say which is the learner's"),
        ("calendars\n", "calendars\ngoal: Another.\n", 2, "keep one"),
        ("statement: Say whether a year is a leap year.\n", "", 1, "statement: it is missing"),
        ("assert not is_leap(2023)", "is_leap(2023) == False", 11, "put `assert` before it"),
        ("assert not", "return not", 11, "write `assert` for `return`"),
        ("not is_leap(2023)", "(not is_leap(2023), 'no')", 11, "always true"),
        ("\n  def test_common", "  def test_common(): 1\n  def test_common", 10, "defined twice"),
        ("Say whether a", "Return the # of days in a", 2, "single quotes"),
        ("Say whether a", "Say whether year # 4 is a", 2, "single quotes"),
        ("calendars\n", "calendars\nhints:\n- Count the # days.\n", 3, "single quotes"),
        ("solution:", "soluton:", 12, "Did you mean 'solution'"),
    ],
)
def test_a_slip_is_told_with_its_line(tmp_path, old, new, line, words):
    with pytest.raises(InputError) as error:
        read_exercise(FILE.replace(old, new), NAME, tmp_path)
    assert str(error.value).startswith(f"{NAME}:{line}: ")
    assert words in str(error.value)


@pytest.mark.parametrize(
    "name, told",
    [
        (
            "strat.py",
            f"{NAME}:3: starter: there is no file tasks/strat.py. Did you mean 'start.py'",
        ),
        ("start.py", "tasks/start.py:2: starter: not valid Python"),
        ("../start.py", "should lie in tasks/"),
        ("big.py", "100,000 bytes at most"),
    ],
)
def test_a_fault_of_a_file_beside_it(tmp_path, name, told):
    (tmp_path / "start.py").write_text("x = 1\ndef f(:\n")
    (tmp_path / "big.py").write_text("x = 1\n" * 20_000)
    with pytest.raises(InputError) as error:
        read_exercise(f"{HEAD}starter: {name}\ntests: x.py\n", NAME, tmp_path)
    assert told in str(error.value)


def test_reading_runs_no_code(tmp_path):
    trap = textwrap.indent(f"open({str(tmp_path / 'ran')!r}, 'w')\n", "  ")
    read_exercise(FILE.replace("|\n", f"|\n{trap}"), NAME, tmp_path)
    assert not (tmp_path / "ran").exists()


def test_an_exercise_is_told_from_a_code_task():
    task = "goal: Add.\nrepo: .\nwrite: a.py\nverify: [python]\ntopic: sums\n"
    assert not is_exercise(task, NAME)
    assert not is_exercise(task + "tests: test_a.py\n", NAME)
    assert not is_exercise("goal: |\n  tests: none\n  starter: none\n", NAME)
    assert is_exercise(FILE, NAME)
    assert is_exercise("Goal: Add.\nStarter: a.py\n", NAME)


def test_a_comparison_that_should_raise_may_stand_alone(tmp_path):
    raising = "with pytest.raises(TypeError):\n          is_leap(4) < 'a'"
    read_exercise(FILE.replace("assert not is_leap(2023)", raising), NAME, tmp_path)


def test_the_file_is_the_script_that_the_tests_run(tmp_path):
    text = FILE.replace("from leap import is_leap", "import subprocess")
    text = text.replace("is_leap(2023)", "subprocess.call(['python', 'years.py'])")
    assert read_exercise(text, NAME, tmp_path).file == "years.py"


@pytest.mark.parametrize("starter", ["", "def double(n): ...", "def add(a, b): ..."])
def test_a_starter_may_be_empty_or_hold_only_a_helper(starter):
    solution = "def add(a, b): return a + b\ndef double(n): return add(n, n)"
    assert not list(misnamed(starter, "from d import double", solution))


@pytest.mark.parametrize(
    "body, statement",
    [
        ("return 28 if x == 2 else 30", ""),
        ("return x == [1, 2, 3]", "A run is 1, 2 and 3."),
        ("x = sorted(x); return x == [1, 2, 3]", ""),
    ],
)
def test_honest_special_cases_are_no_look_up(body, statement):
    assert not looked_up(f"def f(x): {body}", "f(2), f([1, 2, 3])", statement)
