"""Play scripted learners on every topic of some sets of notes, and print who reached mastery."""

import argparse
import shutil
import statistics
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parent.parent / "tests"))

import learners
from tutoring import Clock, Talk, make

from coursemake.core.errors import InputError
from coursemake.tutor.service import Tutor

TURNS = 25


def play(notes: Path, root: Path) -> tuple[Counter[str], list[int]]:
    """The counts of one set, and the turns that good learners needed."""
    shutil.copytree(notes, root / "topics")
    tutor = Tutor(make(root), Clock())
    counts, needed = Counter[str](), []
    for material in filter(
        None, map(tutor.catalogue.ready, (e.id for e in tutor.catalogue.outline.topics))
    ):
        testable = len(material.closed) >= 2
        counts["topics"] += 1
        counts["testable"] += testable
        for learner in (*learners.GOOD, *learners.IDLE):
            try:
                talk = Talk(tutor, "learn", material.id, name=learner.__name__)
            except InputError:
                counts["empty"] += 1
                break
            good = learner in learners.GOOD
            talk.play(learner, lambda talk: talk.turn.mastered, TURNS if good else 2 * TURNS)
            if talk.turn.mastered and good:
                needed.append(talk.turn.number)
            elif talk.turn.mastered or (good and testable):
                counts["wrong"] += 1
                print(
                    f"  {material.id}: {learner.__name__} ended with mastered={talk.turn.mastered}"
                )
    return counts, needed


def main() -> None:
    """Exit with 1 if an idle learner reached mastery, or a good one missed it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="+", type=Path, help="folders of notes")
    total, turns = Counter[str](), []
    for notes in parser.parse_args().sets:
        with tempfile.TemporaryDirectory() as scratch:
            counts, needed = play(notes, Path(scratch))
        print(f"{notes.name}: {dict(counts)}, most turns {max(needed, default=0)}", flush=True)
        total, turns = total + counts, turns + needed
    print(f"All: {dict(total)}")
    median, most = statistics.median(turns or [0]), max(turns, default=0)
    print(f"Mastery in {len(turns)} lessons: median {median:g} turns, most {most}")
    sys.exit(bool(total["wrong"]))


if __name__ == "__main__":
    main()
