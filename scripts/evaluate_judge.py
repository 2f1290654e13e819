"""Print the error rates of the entailment check, through the product's own `weigh`.

The folder holds claims/fever-symmetric, claims/wice and notes/openstax-*. The judge's scores are
kept in a scratch folder, so a second run asks it nothing.
"""

import argparse
import hashlib
import json
import random
import re
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from planted_faults import planted

from coursemake.adapters import nli
from coursemake.core.errors import InputError
from coursemake.core.judge import Judge, Pair, Score
from coursemake.core.model import ProviderError
from coursemake.lessons.entailment.weigh import weigh
from coursemake.lessons.language import language

MOST_FALSE = 0.02
LEAST_TRUE = 0.60
PARTS = ("fever-first", "fever-second", "planted", "wice")


class Case(NamedTuple):
    """A claim, its evidence, and the group in which it is counted."""

    group: str
    claim: str
    evidence: str


class Kept:
    """A judge whose scores are kept in a file."""

    def __init__(self, judge: Judge, folder: Path) -> None:
        self._judge, self.name, self.threshold = judge, judge.name, judge.threshold
        folder.mkdir(parents=True, exist_ok=True)
        self._path = folder / (re.sub(r"[^\w.-]", "_", judge.name) + ".jsonl")
        lines = self._path.read_text("utf-8").splitlines() if self._path.exists() else []
        self._scores = {
            Pair(evidence, claim): Score(supports=supports, contradicts=contradicts)
            for evidence, claim, supports, contradicts in map(json.loads, lines)
        }

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """A score for each pair."""
        new = [pair for pair in pairs if pair not in self._scores]
        for pair, score in zip(new, self._judge(new), strict=True):
            self._scores[pair] = score
            with self._path.open("a", encoding="utf-8") as file:
                print(json.dumps([*pair, score.supports, score.contradicts]), file=file)
        return [self._scores[pair] for pair in pairs]


class Credulous:
    """Accepts everything, which shows what the plain check does alone."""

    name, threshold = "credulous", 0.5

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """Full support for each pair."""
        return [Score(supports=1, contradicts=0)] * len(pairs)


def fever(data: Path, half: int) -> Iterator[Case]:
    """One half. The rows that were written from one original claim stay together."""
    for row in _rows(data / "claims/fever-symmetric/fever_symmetric_dev.jsonl"):
        original = re.sub(r"000000[234]$", "", row["id"])
        if hashlib.sha256(original.encode()).digest()[0] % 2 == half:
            group = "true" if row["label"] == "SUPPORTS" else "false"
            yield Case(group, row["claim"], row["evidence"])


def wice(data: Path) -> Iterator[Case]:
    """The first row of each claim."""
    first: dict[str, Case] = {}
    for row in _rows(data / "claims/wice/dev.jsonl"):
        first.setdefault(row["claim"], Case(row["label"], row["claim"], " ".join(row["evidence"])))
    yield from first.values()


def _rows(path: Path) -> list[dict[str, str]]:
    if not path.is_file():
        sys.exit(f"{path} is missing")
    return [json.loads(line) for line in path.read_text("utf-8").split("\n") if line]


def report(part: str, cases: list[Case], judge: Judge, *, show: bool, strict: bool) -> bool:
    """Print each group's share accepted, and say whether the targets are met."""
    groups: dict[str, list[tuple[bool, bool]]] = defaultdict(list)
    for case in cases:
        plain, whole = (
            weigh(case.claim, [case.evidence], one, language("en"), on_subject=not strict)
            for one in (Credulous(), judge)
        )
        accepted = whole.verdict == "supported"
        groups[case.group].append((plain.verdict == "supported", accepted))
        if part == "planted" and case.group != "unchanged":
            groups["all faults"].append(groups[case.group][-1])
        if show and accepted != (case.group in ("true", "unchanged", "supported")):
            print(f"  {case.group}: {case.claim}\n    {whole.reason or case.evidence}")
    met = True
    for group, found in sorted(groups.items()):
        passed, taken = map(sum, zip(*found, strict=True))
        share = taken / len(found)
        missed = {"true": share < LEAST_TRUE}.get(
            group, group in ("false", "all faults") and share > MOST_FALSE
        )
        met &= not missed
        print(
            f"{part:13}{group:20}{len(found):4} cases  plain check passes {passed:3} "
            f"({passed / len(found):6.1%})  accepted {taken:3} ({share:6.1%})"
            + "  MISSES ITS TARGET"
            * missed,
            flush=True,
        )
    return met


def main() -> None:
    """Exit 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--model", default=nli.DEFAULT, help="a hub name, a folder, or `none`")
    parser.add_argument("--threshold", type=float, default=nli.THRESHOLD)
    parser.add_argument("--seed", type=int, default=2, help="odd and even share no paragraph")
    parser.add_argument("--sample", type=int, default=150, help="how many claims of WiCE")
    parser.add_argument("--cache", type=Path, default=Path(tempfile.gettempdir(), "judge-scores"))
    parser.add_argument("--show", action="store_true", help="print each wrong verdict")
    parser.add_argument("--strict", action="store_true", help="as a build does, and not `check`")
    given = parser.parse_args()
    judge: Judge = Credulous()
    if given.model != "none":
        judge = Kept(nli.Nli(given.model, given.threshold), given.cache)
    print(f"{judge.name}, from {judge.threshold}")
    met = True
    for part in given.parts:
        if part == "planted":
            cases = [Case(*one) for one in planted(given.data / "notes", given.seed)]
        elif part == "wice":
            cases = list(wice(given.data))
            cases = random.Random(0).sample(cases, min(given.sample, len(cases)))
        else:
            cases = list(fever(given.data, PARTS.index(part)))
        met &= report(part, cases, judge, show=given.show, strict=given.strict)
    sys.exit(not met)


if __name__ == "__main__":
    try:
        main()
    except (InputError, ProviderError) as error:
        sys.exit(str(error))
