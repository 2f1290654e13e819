import pytest

from coursemake.coding.patches import lines
from coursemake.coding.patches.apply import PatchError, plan

CALC = b"def add(a, b):\n    return a - b\n\n\ndef neg(a):\n    return -a\n"
FIXED = CALC.replace(b"a - b", b"a + b")
HEAD = "--- a/calc.py\n+++ b/calc.py\n"
CHANGE = "-    return a - b\n+    return a + b\n"
BODY = f" def add(a, b):\n{CHANGE}"
WHOLE = FIXED.decode()


def block(old, new, path="calc.py"):
    return f"{path}\n<<<<<<< SEARCH\n{old}=======\n{new}>>>>>>> REPLACE\n"


def envelope(body):
    return f"*** Begin Patch\n{body}*** End Patch\n"


def applied(patch, data=CALC, default=""):
    return plan(patch, {"calc.py": data}.get, default)


def refusal(patch, data=CALC, default=""):
    with pytest.raises(PatchError) as caught:
        applied(patch, data, default)
    return str(caught.value)


BLOCK = block("    return a - b\n", "    return a + b\n", "").lstrip()
UPDATE = envelope(f"*** Update File: calc.py\n@@\n{BODY}")
SPELLINGS = [
    f"diff --git a/calc.py b/calc.py\nindex 1a..2b 100755\n{HEAD}@@ -1,2 +1,2 @@\n{BODY}",
    f"diff --git a/calc.py b/calc.py\n@@ -1,2 +1,2 @@\n{BODY}",
    f"{HEAD}@@ -40,9 +40,1 @@ def other():\n{BODY}",
    f"{HEAD}@@ -1 +1 @@\n{BODY}",
    f"{HEAD}@@ ... @@\n{BODY}",
    f"{HEAD}@@\n{BODY}\n\n def neg(a):\n",
    f"{HEAD}{BODY}",
    f"{HEAD}@@\ndef add(a, b):\n{CHANGE}",
    f"{HEAD}@@\n{BODY}".rstrip(),
    f"{HEAD}@@\n{BODY}*** End Patch\n",
    f"{HEAD}@@\n{BODY}@@\n def neg(a):\n",
    f"{HEAD}@@ -2,1 +2,1 @@\n{CHANGE}-- \n2.39.5\n",
    f"--- calc.py.orig\t2024-01-01 10:00:00\n+++ ./calc.py  2024-01-02 10:00 +0100\n@@\n{BODY}",
    f"Index: calc.py\n=====\n--- calc.py\t(revision 1)\n+++ calc.py\t(working copy)\n@@\n{BODY}",
    f"I fixed it:\n\n```diff\n{HEAD}@@ -1,7 +1,7 @@\n{BODY}```\n\n- It adds now.\n+ Good.\n",
    f"{HEAD}@@ -1,7 +1,7 @@\n{BODY}\nWhat changed:\n- the sign\n- nothing else\n",
    f"{HEAD}@@ -1,2 +1,2 @@\n{BODY}\n- the sign changed\n",
    f"In `calc.py`:\n```diff\n{BODY}```\n",
    f"git apply <<'EOF'\n{HEAD}@@\n{BODY}EOF\n",
    "1. Apply:\n" + "".join(f"   {x}\n" for x in f"```diff\n{HEAD}@@\n{BODY}```".split("\n")),
    UPDATE,
    f"apply_patch <<'EOF'\n{UPDATE}EOF\n",
    f"```diff\n{UPDATE}```",
    "".join(f"    {line}\n" for line in UPDATE.splitlines()),
    envelope(f"*** Update File: ./calc.py\n{BODY}"),
    envelope(f"*** Update File: calc.py\n@@ def add(a, b):\n{CHANGE}"),
    envelope(f"*** Update File: calc.py\n@@ def add(a, b):\n{BODY}"),
    envelope(f"*** Update File: calc.py\n@@ def add(\n{CHANGE}"),
    envelope(f"*** Update File: calc.py\n{HEAD}@@ -1,2 +1,2 @@ def add\n{BODY}"),
    f"calc.py\n{BLOCK}",
    f"Change it.\n\ncalc.py\n```python\n{BLOCK}```\nDone.",
    f"```python\ncalc.py\n{BLOCK}```",
    f"```python\n# calc.py\n{BLOCK}```",
    f"Change calc.py to use `operator.add`:\n```python\n{BLOCK}```",
    f"**calc.py**\n\n```\n{BLOCK}```",
    block("    return a - b\n", "    return 0\n")
    + block("    return 0\n", "    return a + b\n", ""),
    block("return a - b  \n", "return a + b\n"),
    block("        return a - b\n", "        return a + b\n"),
    f"calc.py\n```python\n{WHOLE}```",
    f"```python calc.py\n{WHOLE}```",
    f"```python:calc.py\n{WHOLE}```",
    f'```py title="calc.py"\n{WHOLE}```',
    f"```calc.py\n{WHOLE}```",
    f"```python\n# calc.py\n{WHOLE}```",
    f"```python\n# File: calc.py\n{WHOLE}```",
    f"File: calc.py\n\n~~~\n{WHOLE}~~~",
    f"**File:** `calc.py`\n```\n{WHOLE}```",
    f"### `calc.py`\n```\n{WHOLE}```\nRun `check.py`:\n```bash\npython check.py\n```\n",
    f"Here is the new `calc.py`:\n```python\n{WHOLE}```\nUsage:\n```python\nadd(1, 2)\n```",
]


@pytest.mark.parametrize("patch", SPELLINGS)
def test_each_spelling_of_one_edit_gives_the_same_bytes(patch):
    assert applied(patch) == {"calc.py": FIXED}
    assert applied("\ufeff" + patch.replace("\n", "\r\n")) == {"calc.py": FIXED}

    def windows(data):
        return b"\xef\xbb\xbf" + data.rstrip().replace(b"\n", b"\r\n")

    assert applied(patch, windows(CALC)) == {"calc.py": windows(FIXED)}


@pytest.mark.parametrize(
    "patch",
    [
        f"@@\n{BODY}",
        f"--- original\n+++ fixed\n@@\n{BODY}",
        f"Without `operator.sub`:\n```\n{WHOLE}```",
        BLOCK,
        f"```diff\n{BODY}```",
        f"```\n{WHOLE}```\n```sh\npytest\n```",
    ],
)
def test_a_patch_with_no_path_needs_a_default(patch):
    assert applied(patch, default="calc.py") == {"calc.py": FIXED}
    assert "name" in refusal(patch)


@pytest.mark.parametrize(
    "patch",
    [
        f"{HEAD}@@\n caf\ufffd\n-x\n+y\n+z\n",
        envelope("*** Update File: calc.py\n-x\n+y\n+z\n"),
        block("caf\ufffd\nx\nend\n", "caf\ufffd\ny\nz\nend\n"),
        "calc.py\n```\na\x0cb\nc\u2028d\re\ncaf\ufffd\ny\nz\nend\n```",
    ],
)
def test_untouched_bytes_survive(patch):
    before = b"\xef\xbb\xbfa\x0cb\r\nc\xe2\x80\xa8d\re\ncaf\xe9\nx\r\nend"
    assert applied(patch, before) == {"calc.py": before.replace(b"x\r\n", b"y\r\nz\r\n")}


NO_NEWLINE = "\\ No newline at end of file\n"


@pytest.mark.parametrize(
    ("before", "body", "after"),
    [
        (b"a", f"-a\n{NO_NEWLINE}+a\n", b"a\n"),
        (b"a\r\nb\r\n", f"-b\n+c\n{NO_NEWLINE}", b"a\r\nc"),
        (b"a\r\nb", " b\n+c\n", b"a\r\nb\r\nc"),
        (b"a\r\nb", " a\n-b\n", b"a"),
        (b"a\n-- note\nb\n", " a\n--- note\n+++ more\n b\n", b"a\n++ more\nb\n"),
        (b"a\n--\n", " a\n---\n", b"a\n"),
        (b"```\nx\n```\n", " ```\n-x\n+y\n ```\n", b"```\ny\n```\n"),
        (b"a\nb\nc\n", " b\n-c\n+C\n@@\n-a\n+A\n b\n", b"A\nb\nC\n"),
        (b"if a:\n\tb  \n\tc\n", " b\n-c\n+if c:\n+\td\n", b"if a:\n\tb  \n\tif c:\n\t\td\n"),
    ],
)
def test_hunks_at_the_edges(before, body, after):
    assert applied(f"{HEAD}@@\n{body}", before) == {"calc.py": after}


TWICE = b"def a():\n    x = 1\n\ndef b():\n    x = 1\n"
SET = "-    x = 1\n+    x = 2\n"


@pytest.mark.parametrize(
    "patch",
    [
        block("    x = 1\n", "    x = 2\n"),
        block("x = 1\n", "x = 2\n"),
        f"{HEAD}@@\n{SET}",
        f"{HEAD}@@ -4 +4 @@\n{SET}",
        f"{HEAD}@@ -5 +5 @@\n-x = 1\n+x = 2\n",
        envelope(f"*** Update File: calc.py\n@@\n{SET}"),
    ],
)
def test_two_matches_are_refused(patch):
    assert "matches 2 places, at lines 2, 5" in refusal(patch, TWICE)


@pytest.mark.parametrize(
    ("patch", "line"),
    [
        (f"{HEAD}@@ -5 +5 @@\n{SET}", 4),
        (envelope(f"*** Update File: calc.py\n@@ def a():\n{SET}"), 1),
        (envelope(f"*** Update File: calc.py\n@@ def b\n{SET}"), 4),
        (envelope(f"*** Update File: calc.py\n@@\n{SET}*** End of File\n"), 4),
    ],
)
def test_an_exact_line_or_an_anchor_settles_it(patch, line):
    lines = TWICE.split(b"\n")
    lines[line] = b"    x = 2"
    assert applied(patch, TWICE) == {"calc.py": b"\n".join(lines)}


def test_anchors_nest():
    method = "    def f(self):\n        return 1\n"
    before = f"class A:\n{method}class B:\n{method}"
    hunk = "@@ class B\n@@     def f(self):\n-        return 1\n+        return 2\n"
    patch = envelope(f"*** Update File: calc.py\n{hunk}")
    assert applied(patch, before.encode()) == {"calc.py": before[:-2].encode() + b"2\n"}


@pytest.mark.parametrize(
    ("patch", "files"),
    [
        ("--- /dev/null\n+++ b/n.py\n@@ -0,0 +1,9 @@\n+a\n\n+b\n", {"n.py": b"a\n\nb\n"}),
        ("diff --git a/n n.py b/n n.py\nnew file mode 100644\n", {"n n.py": b""}),
        ('--- /dev/null\n+++ "b/caf\\303\\251 \\"é.py"\n@@\n+a\n', {'café "é.py': b"a\n"}),
        ("--- a/calc.py\n+++ /dev/null\n", {"calc.py": None}),
        (
            "diff --git a/calc.py b/a/m.py\nrename from calc.py\nrename to a/m.py\n",
            {"calc.py": None, "a/m.py": CALC},
        ),
        ("diff --git a/calc.py b/m.py\ncopy from calc.py\ncopy to m.py\n", {"m.py": CALC}),
        (f"--- a/calc.py\n+++ b/m.py\n@@\n{BODY}", {"calc.py": None, "m.py": FIXED}),
        (
            envelope(f"*** Update File: calc.py\n*** Move to: m.py\n{BODY}*** Add File: e.py\n"),
            {"calc.py": None, "m.py": FIXED, "e.py": b""},
        ),
        (envelope("*** Delete File: calc.py\n*** Add File: calc.py\n+a\n"), {"calc.py": b"a\n"}),
        (envelope("*** Update File: calc.py\n@@\n+a\n"), {"calc.py": CALC + b"a\n"}),
        (block("", "a\n", "b/n.py") + block("", "b\n", "m.py"), {"b/n.py": b"a\n", "m.py": b"b\n"}),
        (
            block("", "a\n", "bin/run") + block("", "b\n", "Procfile"),
            {"bin/run": b"a\n", "Procfile": b"b\n"},
        ),
        ("a.py\n```\n1\n```\n.gitignore\n```\n2\n```", {"a.py": b"1\n", ".gitignore": b"2\n"}),
    ],
)
def test_files_are_made_moved_and_deleted(patch, files):
    assert applied(patch) == files


@pytest.mark.parametrize(
    ("path", "bar", "text"),
    [
        ("R.md", "````", "a\n```\nb\n```\nc\n"),
        ("R.md", "```", "a\n```sh\nb\n```\nc\n"),
        ("R.md", "```", "a\n```\nb\n```\nc\n"),
        ("R.md", "```", "a\n```\nb\n```\n\nc\n```\nd\n```\n"),
        ("R.md", "````", f"# Patches\n\nLike so:\n```diff\n{HEAD}@@\n{BODY}```\n"),
        ("m.py", "```", 'def f():\n    """\n    ```\n    f()\n    ```\n    """\n'),
        ("m.py", "```", 'HELP = """\n```\nf()\n```\n"""\n'),
        (
            "m.py",
            "```",
            "class P:\n    def f(self):\n        ...\n# The rest of the list is odd.\n",
        ),
    ],
)
def test_a_whole_file_may_hold_fences_patches_and_dots(path, bar, text):
    patch = f"{path}\n{bar}\n{text}{bar}\n\nz.py\n```\nz\n```\n"
    assert applied(patch) == {path: text.encode(), "z.py": b"z\n"}


@pytest.mark.parametrize(
    "remark",
    ["# ... rest unchanged", "// ... existing code ...", "...", "# rest of the file stays the same",
     "# (other functions unchanged)", "<!-- ... -->", "[... rest of file ...]"],
)  # fmt: skip
def test_a_whole_file_that_leaves_code_out_is_refused(remark):
    patch = f"calc.py\n```\ndef add(a, b):\n    return a + b\n\n{remark}\n```"
    assert "leaves code out" in refusal(patch)


@pytest.mark.parametrize(
    ("patch", "why"),
    [
        ("", "No change was found"),
        ("I fixed it.", "No change was found"),
        (f"calc.py\n```\n{CALC.decode()}```", "changes nothing"),
        (f"{HEAD}@@\n def add(a, b):\n", "changes nothing"),
        (f"calc.py\n```\n{WHOLE}", "cut off"),
        (f"```diff\n{HEAD}@@ -1,6 +1,6 @@\n{BODY}", "cut off"),
        (UPDATE.replace("*** End Patch", ""), "cut off"),
        (f"calc.py\n{BLOCK}calc.py\n<<<<<<< SEARCH\nx\n", "block 2 has no"),
        (block("a\n=======\n", "b\n"), "exactly one"),
        (block("", "a\n"), "already exists"),
        (block("a\n", "b\n", "nope.py"), "nope.py: there is no such file"),
        (block("a - b\n", "a + b\n"), "does not match"),
        (block("def add(a, b):\nreturn a - b\n", "x\n"), "does not match"),
        (f"{HEAD}@@\n+x\n", "does not show where"),
        (f"{HEAD}@@\n{BODY}@@\n{BODY}", "hunk 1 and hunk 2 both change line 2"),
        (f"{HEAD}@@\n{BODY}--- a/x.py\n+++ b/x.py\n@@\n-a\n+b\n", "x.py: there is no such"),
        (f"{HEAD}@@\n{BODY}...\n-    return -a\n", "does not match"),
        (f"{HEAD}@@\n{BODY}\n{block('', 'a', 'n.py')}", "one form"),
        (f"calc.py\n{BLOCK}\nn.py\n```\na\n```\n", "n.py is given whole"),
        (f"calc.py\n{BLOCK}\n```python\n# n.py\na\n```\n", "n.py is given whole"),
        ("--- a/calc.py\n+++ /dev/null\n@@\n-def add(a, b):\n", "does not show"),
        ("diff --git a/i.png b/i.png\nGIT binary patch\nliteral 3\n", "binary"),
        (f"{HEAD}@@\n{BODY}Binary files a/i and b/i differ\n", "binary"),
        ("diff --git a/l b/l\nnew file mode 120000\n--- /dev/null\n+++ b/l\n@@\n+x\n", "link"),
        ("diff --git a/l b/l\nindex 1..2 120000\n--- a/l\n+++ b/l\n@@\n-x\n+y\n", "link"),
        ("diff --git a/calc.py b/calc.py\nold mode 100644\nnew mode 100755\n", "mode"),
        (block("", "a\n", "d/n.py") + block("", "b\n", "d//n.py"), "one file"),
        (block("", "a\n", "n.d") + block("", "b\n", "n.d/m.py"), "folder"),
        (envelope("*** Add File: n\x1b.py\n+a\n"), "can't be the path"),
        (envelope("*** Add File: n.py\n+\ud800\n"), "not text"),
        (envelope(f"*** Update File: calc.py\n@@ def neg(a):\n{CHANGE}"), "only above"),
        (envelope(f"*** Update File: calc.py\n@@ def ad\n{CHANGE}"), "no such line"),
    ],
)
def test_refusals_say_why(patch, why):
    assert why in refusal(patch)


def test_a_mismatch_shows_the_nearest_real_lines():
    data = b"".join(b"value_%d = %d\n" % (n, n) for n in range(99)) + CALC
    message = refusal(f"{HEAD}@@\n-value_1 = 1\n@@\n def add(a, b):\n-    return a-b\n", data)
    assert message.startswith("calc.py: hunk 2 does not match")
    assert "`    return a-b`" in message
    assert " 101 |     return a - b" in message
    assert "value_5" not in message


@pytest.mark.parametrize("path", ["../x.py", "/etc/x.py", "d/../../x.py", ".git/config", ".//x.py"])
def test_the_caller_sees_each_path_as_written_and_can_deny_it(path):
    def deny(asked):
        if asked != "calc.py":
            raise PermissionError(asked)
        return b"nothing matches\n"

    for patch in (
        f"{HEAD}@@\n{BODY}--- /dev/null\n+++ b/{path}\n@@\n+a\n",
        f"--- {path}\n+++ {path}\n@@\n-a\n+b\n",
        envelope(f"*** Update File: calc.py\n*** Move to: {path}\n"),
        envelope(f"*** Delete File: {path}\n"),
        block("", "a\n", path),
        f"{path}\n```\na\n```",
    ):
        with pytest.raises(PermissionError) as caught:
            plan(patch, deny, "calc.py")
        assert str(caught.value) == path.removeprefix(".//")


def test_limits():
    assert "2,000,000" in refusal("x" * 2_000_001)
    assert "5,000,000 bytes" in refusal(block("a\n", "b\n"), b"a" * 5_000_001)
    assert "limit is 200" in refusal("".join(block("", "a\n", f"{n}.py") for n in range(201)))
    assert "comparisons" in refusal(block("a\n" * 3000, "b\n"), b"a\n" * 9000)
    assert "UTF-16" in refusal(block("a\n", "b\n"), "a\n".encode("utf-16"))


def test_a_block_that_may_be_an_excerpt_or_another_file_does_not_replace_the_default():
    snippet = "```python\nx = 1\n```"
    for patch in (snippet, f"In `calc.py`, change this:\n{snippet}"):
        assert "only a part" in refusal(patch, CALC * 3, "calc.py")
    assert applied(f"calc.py\n{snippet}", CALC * 3) == {"calc.py": b"x = 1\n"}
    assert applied(f"Make util.py like so.\n{snippet}", default="calc.py") == {
        "util.py": b"x = 1\n"
    }


def test_one_function_under_the_name_of_its_file_does_not_wipe_out_the_rest():
    three = b"".join(b"def %b():\n    return 1\n" % name for name in (b"f", b"g", b"h"))
    assert "lose g, h" in refusal("calc.py\n```\ndef f():\n    return 2\n```", three)


def test_a_heading_below_the_line_number_makes_a_hunk_ambiguous():
    two = b"def f():\n    return 1\ndef g():\n    return 1\n"
    diff = "--- a/calc.py\n+++ b/calc.py\n@@ -2 +2 @@ def g():\n-    return 1\n+    return 2\n"
    assert "matches 2 places" in refusal(diff, two)


def test_aligning_ends_when_each_cut_uncovers_only_one_more(monkeypatch):
    monkeypatch.setattr(lines, "MAX_ALIGNED", 0)
    chain = [str(one) for n in range(1500) for one in (n + 1, n)]
    old, new = ([part for line in chain for part in (line, gap)] for gap in "ab")
    old, new = ["a", *old, "1500", "a"], ["b", *new, "1500", "b"]
    marked = lines.align(old, new)
    assert [line for mark, line in marked if mark != "+"] == old
    assert [line for mark, line in marked if mark != "-"] == new


@pytest.mark.parametrize(
    "label",
    ["a<img>b.md", "Write a&b.md:", "Here is `my b.md`:", "Now b.md~ is:"],
)
@pytest.mark.parametrize("default", ["", "calc.py"])
def test_a_part_of_an_odd_name_is_not_taken_for_the_file(label, default):
    assert "in doubt as a path" in refusal(f"{label}\n```\nx\n```", default=default)


@pytest.mark.parametrize(
    "label",
    [
        *(
            "<b>b.md</b>",
            "See [b.md](b.md).",
            "New (**b.md**):",
            "新文件：b.md。",
            "In b.md:12 put",
        ),
        *("So `cat b.md` shows b.md's text:", "b.md<br>", 'Write "b.md", thus'),
    ],
)
def test_punctuation_around_a_name_is_no_part_of_it(label):
    assert applied(f"{label}\n```\nx\n```") == {"b.md": b"x\n"}


@pytest.mark.parametrize(
    ("patch", "path"),
    [
        ('```path="a<img>b.md"\nx\n```', "a<img>b.md"),
        ("See docs\\b.md:\n```\nx\n```", "docs\\b.md"),
        (block("", "x\n", "a<img>b.md"), "a<img>b.md"),
        ("diff --git a/long old name b/n n.py\nnew file mode 100644\n@@\n+x\n", "n n.py"),
        ("diff --git a/a b/c b/a b/c\nnew file mode 100644\n@@\n+x\n", "a b/c"),
    ],
)
def test_an_odd_name_is_written_whole(patch, path):
    assert applied(patch) == {path: b"x\n"}
