"""Play a lesson with a scripted learner and a model, print it to be read, and time it.

The course must be built. The conversation takes place in a copy, so no record is touched.
"""

import argparse
import itertools
import shutil
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from coursemake.core.errors import InputError
from coursemake.tutor.remarks import Remark, notice
from coursemake.tutor.service import Tutor
from coursemake.tutor.turn import Turn
from coursemake.workflow.tutoring import Remarks

COPIED = ("build/lessons", "policies", "prompts", "build/outline.json", "course.yaml")
ON_OSMOSIS = (
    "no, I think the salt would get into the leaves and make them soggy",
    "salt moves through the skin of the cell until both sides are equally salty",
    "what is a solute?",
    "it is like a tiny door in the wall that only water fits through",
    "a raisin left in a glass of tap water gets fat",
    "I don't know",
    "a tyre that you pump up until it is hard",
    "water crosses a membrane to the side with more dissolved stuff, so cells swell or shrink",
    "I used to think that it was the salt that moved",
    "salting cucumber before making a salad, to get the water out",
)
"""Model-written answers to the open questions of the sample topic: right, partial and wrong."""


def answer(tutor: Tutor, turn: Turn, words: Iterator[str], slips: Iterator[bool]) -> str:
    """The learner's next message."""
    assert turn.question
    if not (turn.item and turn.topic):
        return turn.question.replies[0] if turn.question.kind == "pick" else next(words, "skip")
    item = tutor.catalogue.material(turn.topic).versions(turn.item)[turn.variant]
    if item.kind == "explain":
        return next(words, "skip")
    if next(slips):
        return next((o.text for o in (*item.options, *item.traps) if not o.correct), "I don't know")
    return item.key if item.kind == "choice" else item.answer


def play(tutor: Tutor, remarks: Remarks, options: argparse.Namespace) -> None:
    """Print the dialogue, and then the figures."""
    learner = tutor.record.learner("scripted")
    conversation = tutor.start(learner, options.workflow, options.topic, options.other)
    turn, words = tutor.last(conversation), iter(options.say or ON_OSMOSIS)
    slips = itertools.cycle((False, True, False))
    turns, firsts, wholes, ends = [], [], [], Counter[str]()
    print(f"TUTOR: {turn.say}")
    time.sleep(options.reading)
    while not turn.done and len(wholes) < options.remarks:
        print(f"\nLEARNER: {(message := answer(tutor, turn, words, slips))}")
        began, heard = time.monotonic(), list[float]()
        reply = tutor.reply(learner, conversation.id, message)
        turns.append(time.monotonic() - began)
        turn = remarks.add(reply, lambda _, heard=heard: heard.append(time.monotonic()))
        if remarks.wanted(reply):
            firsts += [one - began for one in heard[:1]]
            wholes.append(time.monotonic() - began)
            guarded = (notice(Remark(why=why), reply.language) for why in ("leak", "praise"))
            ends["stopped by the guard" if turn.notice in guarded else turn.notice or "whole"] += 1
        marked = [
            turn.remark and f"[{remarks.name}] {turn.remark}",
            turn.notice and f"[{turn.notice}]",
        ]
        print(f"\nTUTOR: {turn.replace(remark=' '.join(filter(None, marked))).say}", flush=True)
    print(f"\n{len(turns)} turns, and {len(wholes)} remarks asked of {remarks.name or 'no model'}")
    for name, times in (
        ("the turn's first word", turns), ("the remark's first word", firsts),
        ("the remark's end", wholes),
    ):  # fmt: skip
        if times:
            print(f"To {name}: median {statistics.median(times):.3f} s, longest {max(times):.3f} s")
    for end, count in ({"stopped by the guard": 0} | ends).items():
        print(f"{count:3} {end}")


def main() -> None:
    """Run it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path, nargs="?", default=Path())
    parser.add_argument("--topic", default="osmosis")
    parser.add_argument(
        "--workflow", default="learn", choices=("learn", "diagnose", "quiz", "bridge")
    )
    parser.add_argument("--other", default="", help="where a bridge leads")
    parser.add_argument("--model", default="local")
    parser.add_argument("--say", nargs="+", help="the answers to open questions, in order")
    parser.add_argument("--remarks", type=int, default=100, help="stop after this many")
    parser.add_argument("--reading", type=float, default=20, help="seconds before the first answer")
    options = parser.parse_args()
    if options.topic != "osmosis" and not options.say:
        parser.error("another topic needs the learner's own words, after --say")
    with tempfile.TemporaryDirectory() as folder:
        for name in COPIED:
            if (source := options.course / name).exists():
                (target := Path(folder, name)).parent.mkdir(exist_ok=True)
                (shutil.copytree if source.is_dir() else shutil.copy)(source, target)
        try:
            tutor = Tutor(Path(folder))
            play(tutor, Remarks(tutor, options.model), options)
        except InputError as error:
            parser.error(str(error))


if __name__ == "__main__":
    main()
