import difflib
import random
import re
import subprocess

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursemake.coding.patches.apply import PatchError, plan
from coursemake.coding.rewrite import as_patch

AWKWARD = [
    "", "", " ", "a", "a", "b", "    a", "-", "--", "-- a", "++ a", "- a", "+", "@@ -1 +1 @@",
    "```diff", "\\ No newline at end of file", "*** Begin Patch", "<<<<<<< SEARCH", "=======",
    "diff --git a/f b/f", "x.py", "é\u2028\x0c", "\udce9", "a\rb", "\t", "```",
]  # fmt: skip


def edited(rng, lines, fresh):
    lines = lines.copy()
    for _ in range(rng.randint(1, 4)):
        at = rng.randint(0, len(lines))
        lines[at : at + rng.randint(0, 2)] = [fresh() for _ in range(rng.randint(0, 2))]
    return lines


def scrambled(rng, patch):
    def counts(found):
        return f"@@ -{found[1]},{rng.randint(1, 12)} +{rng.randint(1, 99)},{rng.randint(1, 12)} @@"

    return re.sub(r"(?m)^@@ -(\d+)\S* \S+ @@", counts, patch)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("context", [0, 3])
def test_real_git_diffs_round_trip(tmp_path, program, seed, context):
    rng = random.Random(seed)

    def git(*arguments):
        argv = [program("git"), "-C", tmp_path, *arguments]
        env = {"GIT_CONFIG_NOSYSTEM": "1", "HOME": str(tmp_path)}
        return subprocess.run(argv, check=True, capture_output=True, env=env).stdout

    def fresh():
        return rng.choice(AWKWARD)

    before, after = {}, {}
    for n in range(60):
        name = rng.choice(["f{}.py", "a/f{}", "b/f {}.txt", 'é"{}.md']).format(n)
        lines = [fresh() for _ in range(rng.randint(0, 25))]
        end, bom = rng.choice(["\n", "\r\n"]), rng.choice(["", "", "\ufeff"])
        moved = name + rng.choice([""] * 9 + [" new"])
        for files, path, text in ((before, name, lines), (after, moved, edited(rng, lines, fresh))):
            if rng.random() < 0.9:
                whole = bom + end.join(text) + rng.choice([end, end, ""])
                files[path] = whole.encode(errors="surrogateescape")
    git("init")
    trees = []
    for files in (before, after):
        for path in before.keys() | after.keys():
            (tmp_path / path).parent.mkdir(exist_ok=True)
            (tmp_path / path).write_bytes(files.get(path, b""))
            if path not in files:
                (tmp_path / path).unlink()
        git("add", "-A")
        trees.append(git("write-tree").decode().strip())
    patch = git("diff", "-M", f"-U{context}", *trees).decode(errors="surrogateescape")
    paths = before.keys() | after.keys()
    expected = {path: after.get(path) for path in paths if after.get(path) != before.get(path)}
    assert plan(patch, before.get) == expected
    if context:
        assert plan(scrambled(rng, patch), before.get) == expected


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_one_random_edit_gives_the_same_bytes_in_every_form(end):
    rng = random.Random(1)

    def fresh():
        return rng.choice(["", "    ", "-- ", "+", "# "]) + f"line {rng.random()}\n"

    for _ in range(100):
        old = [
            line for _ in range(rng.randint(1, 20)) for line in (fresh(), "\n")[: rng.randint(1, 2)]
        ]
        new = edited(rng, old, fresh)
        if old == new or not "".join(new).strip():
            continue
        diff = "".join(difflib.unified_diff(old, new, "a/f.py", "b/f.py"))
        bare = re.sub(r"(?m)^@@.*", "@@", diff)
        blocks = "".join(
            f"f.py\n<<<<<<< SEARCH\n{''.join(old[group[0][1] : group[-1][2]])}=======\n"
            f"{''.join(new[group[0][3] : group[-1][4]])}>>>>>>> REPLACE\n"
            for group in difflib.SequenceMatcher(None, old, new).get_grouped_opcodes()
        )
        before, after = ("".join(text).replace("\n", end).encode() for text in (old, new))
        for patch in (
            diff,
            scrambled(rng, diff),
            bare,
            "Here:\n```diff\n" + re.sub(r"(?m)^ $", "", diff) + "```\nDone.",
            f"*** Begin Patch\n*** Update File: f.py\n{bare[bare.index('@@') :]}*** End Patch",
            blocks,
            f"f.py\n```\n{''.join(new)}```",
        ):
            assert plan(patch, {"f.py": before}.get) == {"f.py": after}, patch


TEXTS = st.lists(
    st.sampled_from([*AWKWARD, *["\n"] * 12, *["\r\n"] * 6, "\r", "\ufeff"]), max_size=40
)


@settings(max_examples=300)
@given(TEXTS, TEXTS, TEXTS, TEXTS, st.sampled_from(["f.py", "a/b c.md", 'é\\".py', "x (copy)"]))
def test_our_own_diff_is_exact(head, old, new, tail, path):
    old, new = ("".join(head + middle + tail) for middle in (old, new))
    before, after = (text.encode(errors="surrogateescape") for text in (old, new))
    if old != new:
        assert plan(as_patch(path, old, new), {path: before}.get) == {path: after}


def test_any_text_is_applied_or_refused():
    rng = random.Random(2)
    parts = [
        *AWKWARD, "--- a/x.py", "+++ b/x.py", "--- /dev/null", "+++ /dev/null", "@@", "-a", " a",
        "*** Update File: x.py", "*** Add File: y", "*** Move to: z", "*** End Patch", "@@ a",
        "*** End of File", ">>>>>>> REPLACE", "rename from x.py", "rename to y", "  ```",
        "@@ -0,0 +1",
    ]  # fmt: skip
    outcomes = set()
    for _ in range(5000):
        patch = "\n".join(rng.choices(parts, k=rng.randint(0, 9)))
        try:
            outcomes.add(bool(plan(patch, {"x.py": rng.choice([b"a\nb", b""])}.get, "x.py")))
        except PatchError as error:
            outcomes.add(not str(error).encode())
    assert outcomes == {True, False}


def test_many_hunks_in_a_long_file_stay_inside_the_limit():
    old = "".join(f"line {n}\n" for n in range(30_000))
    patch = "".join(f"@@\n-line {n}\n+LINE {n}\n" for n in range(0, 30_000, 10))
    new = re.sub(r"line (\d*0)\n", r"LINE \1\n", old)
    assert plan(patch, {"f": old.encode()}.get, "f") == {"f": new.encode()}
    assert plan(as_patch("f", old, new), {"f": old.encode()}.get) == {"f": new.encode()}
    far_apart = "first\n" + old + "last\n"
    assert as_patch("f", old, far_apart).count("\n") == 12
