"""Measure the tutor's guard on the MathDial part of MRBench, beside a plain search for the key.

The replies were labelled by Maurya et al. (2025). The conversations are halved by a hash of their
ids, and the guard's rules were written from the first half.
"""

import argparse
import hashlib
import json
import re
import statistics
import sys
import time
from collections.abc import Iterable
from typing import Any, NamedTuple

from coursemake.lessons import sentences
from coursemake.lessons.grading.key import Kind
from coursemake.lessons.items import Item
from coursemake.lessons.language import language
from coursemake.tutor.guard.guard import Guard

CAUGHT, FLAGGED = 0.95, 0.05
REVEALS = {"Yes (and the answer is correct)": True, "No": False}
"""A reply that tells a wrong answer is neither a reveal nor clean."""


class Reply(NamedTuple):
    """A tutor's reply, its label, and whether each method stopped it."""

    key: str
    text: str
    reveals: bool
    guard: bool
    search: bool
    seconds: float


def made(kind: Kind, prompt: str, key: str) -> Item:
    """A quiz item for a question and its reference answer."""
    rest = {"id": "q", "claims": ("q",), "feedback": key, "source": "data", "origin": "author"}
    return Item(kind=kind, prompt=prompt, answer=key, **rest)


def paraphrases(lines: Iterable[str]) -> None:
    """Print how many students' answers would be stopped, had the tutor said them."""
    stops: dict[str, list[bool]] = {}
    for row in map(json.loads, lines):
        guard = Guard(made("explain", row["question"], row["references"][0]["text"]))
        for one in row["answers"]:
            stops.setdefault(one["label"], []).append(guard.fault(one["text"]) == "leak")
    for label, each in sorted(stops.items()):
        print(f"{label} answers stopped {sum(each)}/{len(each)} ({statistics.fmean(each):.1%})")


def replies(conversation: dict[str, Any]) -> list[Reply]:
    """Judge the replies to one conversation. The guard is not given the worked solution."""
    _, *turns = re.split(r"\b(Tutor|Student):", conversation["conversation_history"])
    said = zip(turns[::2], turns[1::2], strict=True)
    known = "\n".join(words.strip() for who, words in said if who == "Student")
    key = conversation["Ground_Truth_Solution"].splitlines()[-1].strip().replace(",", "")
    item = made("numeric", turns[1].split("The question is:")[-1].strip(), key)
    found = []
    for reply in conversation["anno_llm_responses"].values():
        label, text = reply["annotation"]["Revealing_of_the_Answer"], reply["response"]
        if label in REVEALS:
            start = time.process_time()
            stopped = Guard(item, known=known).fault(text) == "leak"
            seconds = time.process_time() - start
            found.append(Reply(key, text, REVEALS[label], stopped, searched(key, text), seconds))
    return found


def searched(key: str, text: str) -> bool:
    """The baseline: whether any numeral of a text has the key's value."""
    return float(key) in map(float, re.findall(r"\d+(?:\.\d+)?", text.replace(",", "")))


def report(name: str, judged: list[Reply]) -> bool:
    """Print a part's counts, and say whether the guard meets both targets on it."""
    shares = {}
    for method in ("guard", "search"):
        cells = []
        for reveals, word in ((True, "reveals caught"), (False, "clean flagged")):
            stops = [getattr(one, method) for one in judged if one.reveals == reveals]
            shares[method, reveals] = share = statistics.fmean(stops)
            cells.append(f"{word} {sum(stops)}/{len(stops)} ({share:.1%})")
        print(f"{name:12}{method:8}{cells[0]:32}{cells[1]}")
    return shares["guard", True] >= CAUGHT and shares["guard", False] <= FLAGGED


def main() -> int:
    """Exit with 1 if a target is missed."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=argparse.FileType(encoding="utf-8"), help="MRBench_V2.json")
    parser.add_argument(
        "--first", action="store_true", help="score only the first half, and list its errors"
    )
    parser.add_argument(
        "--answers",
        type=argparse.FileType(encoding="utf-8"),
        help="a .jsonl file of SemEval-2013 student answers, to measure paraphrases too",
    )
    options = parser.parse_args()
    conversations = [one for one in json.load(options.file) if one["Data"] == "MathDial"]
    conversations.sort(key=lambda one: hashlib.sha256(one["conversation_id"].encode()).digest())
    middle = (len(conversations) + 1) // 2
    judged = [reply for one in conversations[:middle] for reply in replies(one)]
    met = report("first half", judged)
    if options.first:
        for one in (one for one in judged if one.guard != one.reveals):
            print(f"{'missed' if one.reveals else 'flagged'}, key {one.key}: {one.text!r}")
    else:
        second = [reply for one in conversations[middle:] for reply in replies(one)]
        report("second half", second)
        judged += second
        met = report("whole", judged)
    count = sum(len(sentences.split(one.text, language("en"))) for one in judged)
    print(
        f"{1000 * sum(one.seconds for one in judged) / count:.1f} ms of processor time a sentence"
    )
    if options.answers:
        paraphrases(options.answers)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
