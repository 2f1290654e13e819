"""Fuzz the parsers of patches, typed answers and CNXML with Atheris, one target after another.

A fault does not end a run: the shortest input of each kind is kept. Each is then tried again
without the instruments, which slow the code, and is reported if it still fails.
"""

import argparse
import hashlib
import json
import os
import re
import signal
import subprocess
import sys
import time
import traceback
from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import NamedTuple

from fuzz_inputs import ROOT, Fields, Mutator, dictionary, packed, unpacked

SLOWEST = 1.0
"""CPU seconds for one input."""
MEMORY_MB = 1000
LONGEST = 16_000


class Target(NamedTuple):
    """A parser, and how to make and judge its inputs."""

    check: Callable[..., None]
    seeds: Callable[[Path | None], Iterable[Fields]]
    sources: Sequence[str]
    """The files that its dictionary is drawn from."""
    weights: Sequence[int] = (1,)
    """How often each field is changed."""
    mutate: Callable[[Mutator, str, str], str] = Mutator.text
    disputed: Callable[[Sequence[Fields]], Iterable[Fields]] = lambda _: ()
    """The inputs of a corpus on which the browser's grader differs."""


def targets() -> dict[str, Target]:
    """Imported late, so that Atheris can instrument the parsers."""
    import fuzz_answers as answers
    import fuzz_cnxml as cnxml
    import fuzz_patches as patches

    def graded(*kinds: str) -> Target:
        words = ["lessons/grading/tables/[uw]*.toml", "lessons/grading/tables/reading.toml"]
        found = Target(answers.check_answer, lambda _: answers.seeds(*kinds), words, (0, 1, 3, 8))
        return found._replace(disputed=answers.unlike_in_browser)

    forms, algebra = ["coding/patches/**/*.py"], ["lessons/algebra/*.py"]
    typed = [*algebra, "lessons/grading/typed_*.py"]
    tags = ["sources/cnxml.py", "sources/mathml.py", "sources/elements.py", "sources/flow.py"]
    return {
        "patches": Target(patches.check_patch, patches.seeds, forms, (0, 1, 5)),
        "tool": Target(patches.check_tool, patches.seeds, forms, (0, 0, 1)),
        "replies": Target(patches.check_reply, patches.seeds, forms, (0, 1, 3)),
        "numbers": graded("numeric"),
        "words": graded("cloze", "order", "choice"),
        "algebra": Target(answers.check_answer, answers.algebra_seeds, typed, (0, 1, 3, 8)),
        "expressions": Target(answers.check_expression, answers.expression_seeds, algebra),
        "cnxml": Target(cnxml.check_module, cnxml.seeds, tags, mutate=Mutator.markup),
        "mathml": Target(cnxml.check_formula, cnxml.math_seeds, tags[1:2], mutate=Mutator.markup),
    }


class TooSlow(BaseException):
    """Not an Exception, which the code under test might catch."""


def _stop(*_: object) -> None:
    raise TooSlow


def fault(target: Target, fields: Fields) -> str:
    """The kind of fault that an input shows, if any."""
    signal.signal(signal.SIGPROF, _stop)
    try:
        signal.setitimer(signal.ITIMER_PROF, SLOWEST)
        try:
            target.check(*fields)
        finally:
            signal.setitimer(signal.ITIMER_PROF, 0)
    except (Exception, TooSlow) as error:
        frames = traceback.extract_tb(error.__traceback__)
        ours = [one for one in frames if "/src/coursemake/" in one.filename]
        if not ours:
            return f"{type(error).__name__}: {error}"[:100]
        return f"{type(error).__name__} in {Path(ours[-1].filename).name}, {ours[-1].name}"
    return ""


def explore(name: str, folder: Path, seconds: float) -> None:
    """Run libFuzzer in this process, which it never gives back."""
    import atheris

    with atheris.instrument_imports(include=["coursemake"]):
        target = targets()[name]
        for lazy in ("lessons.grading.algebra", "sources.cnxml"):  # Else they give no coverage.
            import_module(f"coursemake.{lazy}")
    seeds = _inputs(folder / "seeds")
    # Atheris binds its real `Mutate` only once it runs.
    mutator = Mutator(dictionary(target.sources), lambda *given: atheris.Mutate(*given))
    shortest: dict[str, int] = {}
    runs, start = 0, time.process_time()

    def mutate(data: bytes, most: int, seed: int) -> bytes:
        chance = mutator.chance
        chance.seed(seed)
        fields, other = unpacked(data), chance.choice(seeds)
        fields = fields if data and len(fields) == len(other) else list(other)
        [at] = chance.choices(range(len(fields)), target.weights)
        fields[at] = target.mutate(mutator, fields[at], other[at])
        return new if len(new := packed(fields)) <= most else packed(other)

    def run(data: bytes) -> None:
        nonlocal runs
        runs += 1
        kind = fault(target, unpacked(data)) if data else ""
        if kind and len(data) < shortest.get(kind, LONGEST + 1):
            shortest[kind] = len(data)
            (folder / "faults" / _digest(kind.encode())).write_bytes(data)
        if (spent := time.process_time() - start) > seconds:
            print(f"ended after {runs} runs and {spent:.0f} s", file=sys.stderr, flush=True)
            os._exit(0)

    flags = [f"-max_len={LONGEST}", "-len_control=0", f"-rss_limit_mb={MEMORY_MB}", "-timeout=60"]
    flags += [f"-artifact_prefix={folder}/", str(folder / "corpus"), str(folder / "seeds")]
    atheris.Setup([sys.argv[0], *flags], run, custom_mutator=mutate)
    atheris.Fuzz()


def fuzz(name: str, target: Target, folder: Path, seconds: float, data: Path | None) -> bool:
    """Print a target's figures and faults, and say whether it has none."""
    for part in ("seeds", "corpus", "faults", "scratch"):
        (folder / part).mkdir(parents=True, exist_ok=True)
    for seed in map(packed, target.seeds(data)):
        if 0 < len(seed) <= LONGEST:
            (folder / "seeds" / _digest(seed)).write_bytes(seed)
    with (folder / "log").open("w") as log:
        child = [sys.executable, __file__, name, str(seconds), "--explore", folder]
        env = os.environ | {"TMPDIR": str(folder / "scratch")}
        subprocess.run(child, stdout=log, stderr=log, env=env, check=False)
    said = (folder / "log").read_text(errors="replace")
    ended = re.search(r"ended after (\d+) runs and (\d+) s", said)
    reached = re.findall(r"cov: (\d+) ft: (\d+)", said)
    if not ended or "INITED" not in said:
        print(f"{name}: it ran out of time or memory, or crashed; see {folder / 'log'}")
        return False
    first = re.findall(r"INITED cov: (\d+)", said)[0]
    print(
        f"{name}: {int(ended[1]):,} runs in {ended[2]} CPU seconds; "
        f"edges {first} to {reached[-1][0]}, features {reached[-1][1]}"
    )
    for fields in _inputs(folder / "seeds")[:20]:
        fault(target, fields)  # Tables and libraries are loaded at first use.
    faults = [(fault(target, fields), fields) for fields in _inputs(folder / "faults")]
    faults = [(kind, _shrunk(target, fields, kind)) for kind, fields in faults if kind]
    if not faults:
        disputed = target.disputed(_inputs(folder / "corpus"))
        faults = [("the browser differs", fields) for fields in disputed]
    for kind, fields in faults:
        print(f"  {kind}\n    {json.dumps([one[:400] for one in fields])}")
    return not faults


def _shrunk(target: Target, fields: list[str], kind: str) -> list[str]:
    """An input less what its fault doesn't need, as far as two seconds get."""
    end = time.process_time() + 2
    for at in (at for at, weight in enumerate(target.weights) if weight):
        for size in (4096, 512, 64, 16, 4, 2, 1):
            for start in reversed(range(0, len(fields[at]), size)):
                less = fields.copy()
                less[at] = fields[at][:start] + fields[at][start + size :]
                if time.process_time() < end and fault(target, less) == kind:
                    fields = less
    return fields


def _inputs(folder: Path) -> list[list[str]]:
    return [unpacked(file.read_bytes()) for file in sorted(folder.iterdir())]


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


def main() -> None:
    """Exits with 1 if any target has a fault."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("target", nargs="?", default="all", help="a name, several with commas")
    parser.add_argument("seconds", nargs="?", type=float, default=180, help="of CPU, for each")
    parser.add_argument("--data", type=Path, help="a folder with *.cnxml and exercises/, for seeds")
    parser.add_argument("--keep", type=Path, default=ROOT / ".nox/fuzz", help="for the corpora")
    parser.add_argument("--explore", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.explore:
        explore(given.target, given.explore, given.seconds)
    known = targets()
    names = list(known) if given.target == "all" else given.target.split(",")
    if not set(names) <= set(known):
        parser.error(f"the targets are {', '.join(known)}")
    keep = given.keep.absolute()
    sound = [fuzz(name, known[name], keep / name, given.seconds, given.data) for name in names]
    sys.exit(not all(sound))


if __name__ == "__main__":
    main()
