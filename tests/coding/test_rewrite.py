import random

import pytest

from coursemake.coding.patches.apply import PatchError
from coursemake.coding.rewrite import rewritten

OLD = "def add(a, b):\n    return a - b\n"
NEW = "def add(a, b):\n    return a + b\n"
FILE = f'''#!/usr/bin/env python
"""Sums."""

import math

LIMIT  =  9  # odd spacing


# Adds.
{OLD}\x0c

def root(a):
    return math.sqrt(a)


if __name__ == "__main__":
    print(add(1, 2))
'''
FIXED = FILE.replace(OLD, NEW)
TESTS = """import unittest
from calc import add

class AddTest(unittest.TestCase):
    def test_add(self):
        self.assertEqual(add(1, 2), 3)

def test_more():
    assert add(1, 1) == 2

if __name__ == "__main__":
    unittest.main()
"""
CLASSES = '''class Stack:
    """Last in, first out."""

    def push(self, x):
        self.items = [x]

    @property
    def top(self):
        return None

    @top.setter
    def top(self, x):
        pass


class Queue:
    def push(self, x):
        pass
'''


def fenced(code, language="python"):
    return f"```{language}\n{code}```\n"


def indented(code):
    return "".join("    " * bool(line.strip()) + line for line in code.splitlines(True))


def run(code):
    names = {"__name__": "calc"}
    exec(code, names)  # noqa: S102
    return names


@pytest.mark.parametrize(
    "reply",
    [
        f"Sure! The sign was wrong.\n\n{fenced(NEW)}\nIt adds now.",
        fenced(indented(NEW), ""),
        fenced("# calc.py\n" + NEW, "py"),
        f"Here it is: ```python\n{NEW.rstrip()}```",
        f"```python\n{NEW.rstrip()}```\nIt adds now.",
        f"```python\n{NEW}",
        f"1. Fix it:\n\n{indented(fenced(NEW))}\n2. Done.",
        f" {fenced(NEW)}",
        NEW,
        f"The fix is:\n\n{NEW}\nThis adds the numbers, as it's meant to.",
        f"{NEW}```\nDone.",
        fenced(NEW + "\n# Example\na = int(input())\nb = 2\nr = add(a, b)\nprint(r)\nassert r\n"),
        fenced(NEW + "CASES = [(1, 2)]\nfor a, b in CASES:\n    print(add(a, b))\nadd(1, 2)\n"),
        fenced(NEW + 'def main():\n    print(add(1, 2))\nif __name__ == "__main__":\n    main()\n'),
        fenced(NEW + TESTS),
        fenced(NEW + "def check(a):\n    assert add(a, 0) == a\ncheck(1)\n"),
        f"```python\n{NEW}{TESTS[:110]}",
        f"```python\n{NEW}print(add(1, 2))\nprint(add(",
        fenced(NEW + ">>> add(1, 2)\n3\n"),
        f"This passes test_calc.py:\n{fenced(NEW)}",
        fenced(NEW) + "Test it:\n" + fenced(TESTS) + fenced("pytest -q\n", "bash"),
        fenced(NEW) + fenced(">>> add(1, 2)\n3\n") + "Output:\n" + fenced("3 (it's right)\n", ""),
        fenced(NEW) + fenced("LIMIT = 3\nprint(add(LIMIT, 1))\n"),
        fenced(NEW) + "```python\ndef test_add():\n    assert add(1,",
        fenced(NEW) + "test_calc.py\n" + fenced("def add(a, b):\n    return 3\n"),
        "The old code:\n" + fenced(OLD) + "The new code:\n" + fenced(NEW),
        fenced(NEW) + "instead of\n" + fenced(OLD),
        fenced(OLD + NEW),
        fenced("def add(a, b)\n") + "Sorry:\n" + fenced(NEW),
        "This line is wrong:\n" + fenced("return a - b\n") + fenced(NEW),
        fenced(NEW + "\ndef root(a):\n    ...\n\n# ... rest unchanged\n"),
        fenced(NEW + "\ndef root(a):\n    return math.sqrt(a)\n"),
        fenced("import math\n" + NEW),
        fenced(FIXED),
        fenced(FILE) + fenced(FIXED),
        fenced("-    return a - b\n+    return a + b\n", "diff"),
    ],
)
def test_only_the_function_changes(reply):
    assert rewritten(reply, "src/calc.py", FILE) == FIXED

    def windows(text):
        return "\ufeff" + text.rstrip().replace("\n", "\r\n")

    assert rewritten(reply.replace("\n", "\r\n"), "calc.py", windows(FILE)) == windows(FIXED)


def test_imports_constants_and_helpers_go_where_they_work():
    reply = """from __future__ import annotations
import math, operator
import os
try:
    from functools import reduce
except ImportError:
    reduce = None
table = {}
for n in range(LIMIT):
    table[n] = n
START = root(0)

def add(a, b):
    return total([a, table[b]])

def total(xs):
    return reduce(operator.add, xs, START)

xs = [1, 2]
print(total(xs))
"""
    new = rewritten(fenced(reply), "calc.py", FILE)
    names = run(new)
    assert names["add"](2, 3) == 5
    assert names["__doc__"] == "Sums."
    assert not {"os", "xs"} & names.keys()
    rest = iter(new.split("\n"))
    assert all(line in rest for line in FILE.split("\n") if "a - b" not in line)


def test_a_missing_import_or_a_constant_can_be_the_whole_fix():
    assert "import math\n" in rewritten(
        fenced("import math\n"), "c.py", FILE.replace("import m", "#")
    )
    assert run(rewritten(fenced("LIMIT = 3\n"), "c.py", FILE))["LIMIT"] == 3


def test_a_whole_file_replaces_the_old_one_and_keeps_what_it_forgot():
    old = f"import os\nimport math\n\nK = 2\n\n{OLD}\ndef root(a):\n    return math.sqrt(a) * K\n"
    whole = (
        f"import math\nK = 2\n# Roots first.\ndef root(a):\n    return math.sqrt(a) * K\n\n{NEW}"
    )
    assert rewritten(fenced(whole + "print(add(1, 2))\n"), "calc.py", old) == whole
    names = run(rewritten(fenced(whole.partition("first.\n")[2]), "calc.py", old))
    assert (names["root"](9), names["add"](1, 2)) == (6, 3)


def test_what_the_file_runs_can_be_changed_by_a_whole_file():
    changed = FIXED.replace("add(1, 2)", "add(3, 4)")
    assert rewritten(fenced(changed), "calc.py", FILE) == changed
    assert rewritten(fenced("x = 2\nprint(x)\n") + fenced("2\n", ""), "s.py", "print(1)\n") == (
        "x = 2\nprint(x)\n"
    )


PUSH = "def push(self, x):\n    self.items.append(x)\n"


@pytest.mark.parametrize(
    "reply",
    [
        "In Stack:\n" + fenced(PUSH),
        "In `Stack`:\n" + fenced(indented(PUSH)),
        fenced(f"class Stack:\n    # ... other methods ...\n{indented(PUSH)}    ...\n"),
        fenced(f"class Stack:\n{indented(PUSH)}\ns = Stack()\ns.push(1)\n"),
    ],
)
def test_a_method_is_replaced_in_its_class(reply):
    assert rewritten(reply, "c.py", CLASSES) == CLASSES.replace("items = [x]", "items.append(x)")


def test_a_method_brings_its_imports_helpers_and_strings():
    reply = 'import re\n\n    def top(self):\n        return self.f()\n\n    def f(self):\n        return re.escape("""a\n b""")\n'  # noqa: E501
    stack = run(rewritten(fenced(reply), "c.py", CLASSES))["Stack"]()
    stack.top = 1
    assert stack.top == "a\\\n\\ b"
    reply = 'def top(self):\n    return """a\n b"""\n'
    assert run(rewritten(fenced(reply), "c.py", CLASSES))["Stack"]().top == "a\n b"


def test_decorators_and_bases_are_replaced_when_given():
    old = f"import functools\n@functools.cache\n{OLD}"
    assert rewritten(fenced(NEW), "c.py", old) == old.replace(OLD, NEW)
    new = f"@functools.lru_cache(3)\n{NEW}"
    assert rewritten(fenced(new), "c.py", old) == f"import functools\n{new}"
    reply = fenced(f"class Stack(list):\n{indented(PUSH)}")
    assert rewritten(reply, "c.py", CLASSES) == (
        CLASSES.replace("items = [x]", "items.append(x)").replace("Stack:", "Stack(list):")
    )


def test_an_inner_function_and_a_file_indented_with_tabs():
    old = "def outer():\n    def add(a, b):\n        return a - b\n    return add\n"
    assert rewritten(fenced(NEW), "c.py", old) == old.replace("-", "+")
    old = "class A:\n\tdef f(self):\n\t\treturn 1\n\tdef g(self):\n\t\treturn 1\n"
    assert run(rewritten(fenced("def f(self):\n    return 2\n"), "c.py", old))["A"]().f() == 2


@pytest.mark.parametrize("old", ["", "# Write add here.\n", "def add(a, b)\n    return\n"])
def test_a_new_or_broken_file_is_written_whole(old):
    assert rewritten(fenced(NEW + "print(add(1, 2))\n"), "calc.py", old) == NEW


def test_tests_stay_in_a_file_of_tests():
    test = "from calc import add\n\ndef test_add():\n    assert add(1, 1) == 2\n"
    assert rewritten(fenced(test), "test_calc.py", "") == test


@pytest.mark.parametrize(
    ("reply", "old", "why"),
    [
        ("I can't help with that.", FILE, "no new code"),
        (fenced("print(add(1, 2))\n"), FILE, "no new code"),
        (fenced(TESTS), FILE, "no new code"),
        (fenced("def add(a, b):\n    return a +\n"), FILE, r"Line 2 .*`return a \+`"),
        (fenced(indented("def add(a, b):\n    return a +\n")), FILE, "Line 2 "),
        (fenced(OLD) + "```python\ndef add(a, b):\n    return (a", FILE, "Line 2 "),
        (fenced("def add(a, b):\n    break\n"), FILE, "`break`"),
        (fenced("def add(a, b):\n    a += 1\n    # ... rest unchanged\n"), FILE, "leaves code out"),
        (f"```python\n{NEW}def helper(a", FILE, "Line 3 "),
        ("```python\ndef add(a, b):\n    return T[a]\nT = [1,", FILE, "Line 3 "),
        (fenced(NEW), "def plus(a, b):\n    pass\n", "write the function `plus`"),
        (fenced(PUSH), CLASSES, "Stack or Queue"),
        (fenced(NEW), FILE + "def broken(:\n", "whole file"),
        (fenced("def add():\n    return " + "1+" * 9000 + "1\n"), FILE, "too deeply"),
        ("x" * 100_001, FILE, "100,000"),
    ],
    ids=range(15),
)
def test_refusals_say_why(reply, old, why):
    with pytest.raises(PatchError, match=why):
        rewritten(reply, "calc.py", old)


def test_other_languages_are_rewritten_whole():
    old = "// Sums.\nfunction add(a, b) {\n  return a - b;\n}\n"
    new = old.replace("-", "+")
    reply = fenced(old, "js") + fenced(new, "js") + fenced("add(1, 2);\n", "js") + fenced("3\n", "")
    assert rewritten(reply, "c.js", old.replace("\n", "\r\n")) == new.replace("\n", "\r\n")
    assert rewritten(f"```js\n{new}", "c.js", old) == new
    for reply, why in (
        (f"```js\n{new[:-2]}", "cut off"),
        (fenced("// ... rest unchanged\n", "js"), "leaves code out"),
        ("No.", "no new code"),
    ):
        with pytest.raises(PatchError, match=why):
            rewritten(reply, "c.js", old)


def test_any_reply_gives_valid_python_that_loses_no_definition_or_is_refused():
    rng = random.Random(0)
    parts = [NEW, OLD, PUSH, indented(PUSH), TESTS, "```\n", "```python\n", "Prose.\n", "K = 1\n"]
    parts += ["import os; x = 1\n", "class Stack: pass\n", "class Stack(int):\n", "@d\n", '"doc"\n']
    parts += ["    ...\n", "from a import *\n", "return 1\n", "LIMIT = add(1, 2)\n", "\n", "# c\n"]
    accepted = 0
    for _ in range(600):
        old = rng.choice([FILE, CLASSES, OLD, "", "K = 0\n", '"doc"\n', "import os\n"])
        try:
            new = rewritten("".join(rng.choices(parts, k=rng.randint(1, 5))), "calc.py", old)
        except PatchError:
            continue
        accepted += 1
        compile(new, "calc.py", "exec")
        assert all(
            new.count(name) >= old.count(name) for name in ("def root", "def top", "def add")
        )
    assert accepted > 100
