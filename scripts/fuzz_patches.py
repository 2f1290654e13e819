"""What must hold for any patch, and for any reply that is taken for a file's new text."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from functools import cache
from itertools import pairwise
from pathlib import Path

from fuzz_inputs import Fields, vectors

from coursemake.adapters.folders import temporary
from coursemake.adapters.git import workspace
from coursemake.coding.patches.apply import PatchError, plan
from coursemake.coding.permissions import Permissions
from coursemake.coding.rewrite import as_patch, rewritten
from coursemake.coding.task import Task
from coursemake.coding.tools import ApplyPatch, Bench
from coursemake.core.governance import governance
from coursemake.core.ports import Limits

CALC = "def add(a, b):\n    return a - b\n\n\ndef neg(a):\n    return -a\n"
_open = ExitStack()


def seeds(data: Path | None) -> Iterator[Fields]:
    """A default path, a file's text, and a patch."""
    for text in vectors("coding/test_patches.py", "coding/test_rewrite.py"):
        if "\n" in text:
            yield from (["calc.py", CALC, text], ["", CALC, text])
    for folder in sorted(data.glob("exercises/*/")) if data else ():
        texts = [file.read_text("utf-8") for file in sorted(folder.rglob("*.py"))]
        for old, new in pairwise(texts):
            yield ["calc.py", old, as_patch("calc.py", old, new)]
            yield ["calc.py", old, f"calc.py\n```python\n{new}```\n"]


def check_patch(default: str, old: str, patch: str) -> None:
    """It changes only what it names and has asked for, and a diff of the result gives it again."""
    data, asked = old.encode(errors="surrogateescape"), []

    def read(path: str) -> bytes | None:
        asked.append(path)
        return data if path.startswith("calc") else None

    try:
        planned = plan(patch, read, default)
    except PatchError as error:
        assert str(error), "a refusal has no message"
        return
    for path, new in planned.items():
        assert asked.count(path) == 1, "a path is written that was not authorised"
        assert path == default or _names(patch, path), "a path is written that is not named"
        _round_trip(old, (new or b"").decode(errors="surrogateescape"))


def _round_trip(old: str, new: str) -> None:
    before, after = (text.encode(errors="surrogateescape") for text in (old, new))
    if before != after:
        planned = plan(as_patch("f", old, new), {"f": before}.get)
        assert planned == {"f": after}, "a diff does not give its new text"


def _names(patch: str, path: str) -> bool:
    """Whether a path stands in a patch as more than the end of a longer name."""
    starts = (found.start() for found in re.finditer(f"(?={re.escape(path)})", patch))
    before = (re.sub(r"(\b[ab]/)?(\./+)*$", "", patch[max(at - 300, 0) : at]) for at in starts)
    cut = r"(\w[\\$%&^{}@+~>]?)\Z"
    whole = any(not re.search(cut, re.sub(r"(^|\s)(<\w+>)+\Z", " ", text)) for text in before)
    return whole or bool(re.search(r'"[^"\n]*\\', patch))  # Git's escapes spell it otherwise.


def check_reply(_: str, old: str, reply: str) -> None:
    """It is refused, or else gives a text that the patch made from it gives too."""
    for path in ("calc.py", "calc.md"):
        try:
            new = rewritten(reply, path, old)
        except PatchError:
            continue
        _round_trip(old, new)


def check_tool(_default: str, _old: str, patch: str) -> None:
    """On a real disk, a refusal changes nothing, and a success only what it reports."""
    bench, call = _bench(), ApplyPatch(patch=patch)
    space = bench.workspace
    before = _listing(space.folder)
    if bench.gate(call).ruling == "allow":
        with suppress(PatchError, OSError):
            paths = ((space.folder / path).resolve() for path in bench._planned(patch))
            assert all(x.is_relative_to(space.folder) for x in paths), "the gate lets a path out"
        seen = bench._apply(call, Limits(1, 1000, 100))
        after = _listing(space.folder)
        space.restore(space.start, space.changed(space.start, space.snapshot()))
        changed = {path for path, data in before.items() ^ after.items()}
        if seen.status == "failed":
            assert not changed, "a refused patch changed something"
        else:
            told = set(re.findall(r"(?m)^(?:Wrote|Deleted) (.*)\.$", seen.text))
            files = {x for x in changed if (before | after)[x] is not None}
            assert files == {Path(x).as_posix() for x in told}, "it changed other files"
    assert _listing(space.folder) == before, "something was left behind"


@cache
def _bench() -> Bench:
    repo = _open.enter_context(temporary())
    (repo / "pkg").mkdir()
    for name in ("calc.py", "pkg/calc.py"):
        (repo / name).write_text(CALC)
    space = _open.enter_context(workspace(repo))
    task = Task(goal="Change anything.", repo=".", write=("**",), verify=("true",))
    return Bench(space, Permissions(task, governance(), space), None, ())


def _listing(folder: Path) -> dict[str, bytes | None]:
    found = folder.rglob("*")
    return {
        x.relative_to(folder).as_posix(): x.read_bytes() if x.is_file() else None for x in found
    }
