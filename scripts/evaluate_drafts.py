"""Draft depth for real topics, print the figures, and list all that passed the gate, to be read.

The course is kept, so that a second run asks only for what `replies/` lacks.
"""

import argparse
import json
import shutil
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path

from coursemake.lessons.checklist import Checked, Checklist
from coursemake.lessons.drafting.draft import Draft

MISCONCEPTIONS, QUESTIONS = 2, 3


def build(course: Path) -> int:
    """Build, and return how many calls that took."""
    command = ["coursemake", "-C", str(course), "build", "--json"]
    done = subprocess.run(command, stdout=subprocess.PIPE, check=True)
    return int((json.loads(done.stdout).get("models") or {}).get("calls", 0))


def sort(claim: Checked) -> str:
    """What a drafted claim is to a learner."""
    if claim.wrong:
        return "question" if claim.kind == "answer" else "misconception"
    return claim.kind


def report(folder: Path) -> bool:
    """Print one topic's drafts, and say whether it gained enough."""
    draft, checklist = Draft.load(folder / "draft.json"), Checklist.load(folder / "checklist.json")
    passed = [claim for claim in checklist.having("verified") if claim.drafted]
    gained = Counter(map(sort, passed))
    waiting = sum(bool(claim.drafted) and claim.open for claim in checklist.claims)
    print(f"\n# {checklist.title}: {dict(gained)}; {waiting} waiting")
    print(f"{len(draft.dropped)} of {draft.asked} pieces dropped")
    for claim in passed:
        print(f"\n{sort(claim)}: {' '.join(claim.text.split())}")
        print(
            *(f"  false: {one}" for one in claim.wrong),
            f"  source: {claim.evidence.quote}",
            sep="\n",
        )
    return gained["misconception"] >= MISCONCEPTIONS and gained["question"] >= QUESTIONS


def main() -> None:
    """Exit 1 if a topic gains too little, or a second build makes a call."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("notes", type=Path, nargs="+", help="documents")
    parser.add_argument("--course", type=Path, default=Path("state/evaluation/drafts"))
    parser.add_argument("--model", default="local")
    parser.add_argument("--passages", type=int)
    given = parser.parse_args()
    topics = given.course / "topics"
    topics.mkdir(parents=True, exist_ok=True)
    for number, path in enumerate(given.notes, 1):
        shutil.copyfile(path, topics / f"topic-{number}{path.suffix}")
    limits = {"passages": given.passages} if given.passages else {}
    settings = {"models": {"author": given.model}, "drafting": limits}
    (given.course / "course.yaml").write_text(json.dumps(settings), "utf-8")
    start = time.monotonic()
    calls = build(given.course)
    minutes, again = (time.monotonic() - start) / 60, build(given.course)
    enough = [report(folder) for folder in sorted(given.course.glob("build/lessons/*/"))]
    print(f"\n{calls} calls in {minutes:.1f} minutes, and {again} in a second build")
    print(f"{sum(enough)} of {len(enough)} topics gained enough")
    sys.exit(bool(again) or not all(enough))


if __name__ == "__main__":
    main()
