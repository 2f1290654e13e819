"""Measure how well the review schedule predicts recall on a real log of flashcard reviews.

The log is a CSV file with `card_id`, `review_rating` (1 to 4) and `review_time`, such as the one
in py-fsrs's tests. Each review that comes a day or more after the card's last is predicted from the
earlier ones. Nothing is fitted.
"""

import argparse
import csv
import math
from collections import defaultdict
from datetime import datetime, timedelta
from pathlib import Path
from statistics import fmean
from typing import get_args

from coursemake.tutor.response import Rating, Response
from coursemake.tutor.schedule import SCHEDULER, reviewed

PARTS = 4


def predictions(log: Path) -> list[tuple[float, bool]]:
    """The predicted chance of each recall, and whether it happened."""
    cards: dict[str, list[Response]] = defaultdict(list)
    with log.open(encoding="utf-8", newline="") as file:
        for row in csv.DictReader(file):
            at = datetime.fromisoformat(row["review_time"])
            rating = get_args(Rating)[int(row["review_rating"]) - 1]
            cards[row["card_id"]].append(Response(at=at, topic="log", kind="card", rating=rating))
    found = []
    for reviews in cards.values():
        reviews.sort(key=lambda one: one.at)
        for number, one in enumerate(reviews[1:], 1):
            if one.at - reviews[number - 1].at >= timedelta(days=1):
                chance = SCHEDULER.get_card_retrievability(reviewed(reviews[:number])[0], one.at)
                found.append((chance, one.rating != "again"))
    return sorted(found, key=lambda pair: pair[0])


def loss(found: list[tuple[float, bool]]) -> float:
    """The mean log loss."""
    return fmean(-math.log(chance if recalled else 1 - chance) for chance, recalled in found)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    found = predictions(parser.parse_args().log)
    size, rate = len(found), fmean(recalled for _, recalled in found)
    constant = loss([(rate, recalled) for _, recalled in found])
    print(f"{size:,} reviews: predicted {fmean(c for c, _ in found):.1%}, recalled {rate:.1%}")
    print(f"Log loss {loss(found):.3f}; the log's own mean as a constant gives {constant:.3f}")
    for part in range(PARTS):
        chances, recalls = zip(
            *found[size * part // PARTS : size * (part + 1) // PARTS], strict=True
        )
        print(f"Quarter {part + 1}: predicted {fmean(chances):.0%}, recalled {fmean(recalls):.0%}")
