"""Time the opening of the learner record and the class's overview, as the record grows.

Each learner has answered the items of a built course at random. The course is copied, so its own
record is not touched.
"""

import argparse
import random
import shutil
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from coursemake.tutor import classroom, marking
from coursemake.tutor.service import Tutor

SIZES = ((100, 500), (200, 500), (100, 1000))
RUNS = 3


def fill(tutor: Tutor, learners: int, each: int) -> None:
    """Give each learner this many answers, an hour apart."""
    chance, start = random.Random(0), datetime.now(UTC) - timedelta(hours=each)
    ready = filter(None, (tutor.catalogue.ready(e.id) for e in tutor.catalogue.outline.topics))
    items = [(material, item) for material in ready for item in material.closed]
    with tutor.record.database.writing():
        for number in range(learners):
            learner = tutor.record.learner(f"learner {number}")
            for hour in range(each):
                material, item = chance.choice(items)
                right = chance.random() < 0.7
                beliefs = [one.misconception for one in item.options if not right]
                one = marking.attempt(
                    material, item, 0, start + timedelta(hours=hour), text=item.key,
                    verdict="correct" if right else "incorrect",
                    misconception=chance.choice(beliefs or [""]),
                )  # fmt: skip
                tutor.record.add(learner, one)


def timed(root: Path) -> tuple[float, float]:
    """The processor's seconds to open and check the record, and to make the overview."""
    start = time.process_time()
    tutor = Tutor(root)
    opened = time.process_time()
    classroom.overview(tutor)
    done = time.process_time()
    tutor.record.database.close()
    return opened - start, done - opened


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path)
    course = parser.parse_args().course
    for learners, each in SIZES:
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(course / "build", Path(folder) / "build")
            tutor = Tutor(Path(folder))
            fill(tutor, learners, each)
            tutor.record.database.close()
            opening, overview = map(
                min, zip(*(timed(tutor.root) for _ in range(RUNS)), strict=True)
            )
            print(f"{learners} x {each} answers: open {opening:.2f} s, overview {overview:.2f} s")
