"""Have piper say the first turns of a built lesson, and check the sound. It fetches a voice."""

import argparse
import shutil
import statistics
import sys
import tempfile
import time
from array import array
from pathlib import Path

from coursemake.adapters import speech
from coursemake.publish.outline import Outline
from coursemake.tutor.service import Tutor
from coursemake.tutor.turn import Turn
from coursemake.tutor.voice import Utterance, voiced
from coursemake.workflow.speech import read, sounds


def turns(course: Path, topic: str) -> list[Turn]:
    """A lesson whose learner skips every question. The course's own record is left alone."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(course / "build", Path(folder, "build"))
        tutor = Tutor(Path(folder))
        learner = tutor.record.learner("trial")
        conversation = tutor.start(learner, "learn", topic)
        found = [tutor.last(conversation)]
        while not found[-1].done and len(found) < 6:
            found.append(tutor.reply(learner, conversation.id, "skip").turn)
        return found


def seconds(sound: speech.Sound) -> float:
    """A sound's length."""
    return len(sound.frames) / 2 / sound.rate


def main() -> None:
    """Print the figures, and fail if the sound is wrong."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("course", type=Path)
    parser.add_argument("topic")
    given = parser.parse_args()
    language = Outline.load(given.course / "build/outline.json").language
    speech.pull(language)

    def said(*utterances: Utterance) -> speech.Sound:
        return speech.joined(list(sounds(read([one.line() for one in utterances], language))))

    script = [voiced(turn, language) for turn in turns(given.course, given.topic)]
    every = [one for turn in script for one in turn]
    waits = []
    for turn in (script[0], *script):
        start = time.perf_counter()
        next(sounds(read([one.line() for one in turn], language)))
        waits.append(time.perf_counter() - start)
    start = time.perf_counter()
    whole = said(*every)
    spent = time.perf_counter() - start
    loudness = statistics.fmean(map(abs, array("h", whole.frames))) / 2**15
    plain = max(every, key=lambda one: len(one.text)).replace(tags=("explain",))
    slow, normal, fast = (seconds(said(plain.replace(pace=p))) for p in ("slow", "normal", "fast"))
    rate = 60 * sum(len(one.text.split()) for one in every) / seconds(whole)

    print(f"{len(script)} turns: {seconds(whole):.0f} s of speech, made in {spent:.0f} s")
    print(
        f"first sentence: {waits[0]:.1f} s, then a median of {statistics.median(waits[1:]):.2f} s"
    )
    print(f"{rate:.0f} words a minute, mean amplitude {loudness:.3f}")
    print(f"one line: slow {slow:.1f} s, normal {normal:.1f} s, fast {fast:.1f} s")
    if loudness < 0.01 or not slow > normal > fast:
        sys.exit("the sound is silent, or its pace has no effect")


if __name__ == "__main__":
    main()
