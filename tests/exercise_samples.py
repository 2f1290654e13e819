"""A proven coding exercise, with what each format finds awkward in code."""

from coursemake.core.exercise import Program, Proven
from coursemake.lessons.checklist import Checklist
from coursemake.lessons.exercises import with_exercises
from coursemake.lessons.lesson import Lesson

STATEMENT = """\
Write `leap(year)`. A year $y$ is a *leap year*
if $y \\bmod 4 = 0$, except that:

1. a century is not one,
2. unless 400 divides it.

| Year | Result |
| --- | --- |
| 1900 | `False` |
| 2000 | `True` |

```python
if leap(2024):
    print("29 days")
```
"""
STARTER = '''\
DAYS = {True: 366, False: 365}  # año ~ <b>year</b> & \\n


def leap(year):
    """Whether February has 29 days."""
    if year < 1582:
        raise ValueError("not Gregorian")

    raise NotImplementedError
'''
SECRET = "return year % 400 == 0 if year % 100 == 0 else year % 4 == 0"
SOLUTION = STARTER.replace("raise NotImplementedError", SECRET)
TESTS = """\
from leap import leap


def test_every_fourth_year():
    assert leap(2024) and not leap(2023)


def test_centuries():
    assert leap(2000) and not leap(1900)
"""
LEAP = Proven(
    id="leap",
    source="tasks/leap.yaml",
    title="Leap years",
    statement=STATEMENT,
    hints=["What does `year % 4` tell you?", "Settle the centuries first."],
    program=Program(
        file="leap.py",
        starter=STARTER,
        tests=TESTS,
        expected=["test_leap.py::test_every_fourth_year", "test_leap.py::test_centuries"],
    ),
    solution=SOLUTION,
    mutants=9,
    rejected=8,
)


def exercise(**changes):
    """The exercise as a lesson holds it."""
    checklist = Checklist(topic="t", title="T", claims=())
    lesson = Lesson(id="t", title="T", status="ready", language="en")
    return with_exercises((checklist, lesson), [LEAP.replace(**changes)], ())[1].exercises[0]
