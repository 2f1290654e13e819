"""Voice lines as sound: into a file, or aloud in the background."""

from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from threading import Event

from coursemake.adapters import speech
from coursemake.core import files
from coursemake.core.errors import InputError
from coursemake.core.text import primary
from coursemake.tutor.voice import Pace, Utterance, parse

LONGEST = 100_000
"""Characters at a time, which is about two hours of speech."""
_STRETCH: dict[Pace, float] = {"slow": 1.3, "normal": 1, "fast": 0.8}
_GAP, _PAUSE = 0.2, 0.7
"""Seconds of silence after each sentence, and after a line with the tag `pause`."""

_loaded = lru_cache(maxsize=2)(speech.Voice)


def read(lines: list[str], language: str) -> list[Utterance]:
    """Voice lines or plain text. Every line is checked before any is spoken."""
    if sum(map(len, lines)) > LONGEST:
        raise InputError(f"at most {LONGEST:,} characters can be spoken at a time")
    found = []
    for number, line in enumerate(lines, 1):
        try:
            found += [parse(line, language)] if line.strip() else []
        except InputError as error:
            raise InputError(f"line {number}: {error}") from None
    # A voice that was chosen by name speaks the lines that ask only for its language.
    names = {
        voice: speech.ready(language if voice == primary(language) else voice)
        for voice in dict.fromkeys(one.voice for one in found)
    }
    return [one.replace(voice=names[one.voice]) for one in found]


def sounds(utterances: Iterable[Utterance]) -> Iterator[speech.Sound]:
    """Each sentence and each pause, as it is made."""
    for one in utterances:
        voice = _loaded(one.voice)
        for sentence in voice.sentences(one.text, _STRETCH[one.pace]):
            yield sentence.padded(_GAP)
        if "pause" in one.tags:
            yield speech.Sound(voice.rate, b"").padded(_PAUSE)


def record(lines: list[str], language: str, path: Path) -> float:
    """Write a WAV file, whole or not at all, and give its length in seconds."""
    whole = speech.joined(list(sounds(read(lines, language))))
    files.write(path, whole.wav())
    return len(whole.frames) / 2 / whole.rate


class Speaker:
    """Speaks in the background. Raises InputError if piper, the voice or a player is missing."""

    def __init__(self, language: str) -> None:
        speech.ready(language)
        self._language, self._player = language, speech.player()
        self._maker, self._playing = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._stop = Event()
        self._jobs: list[Future[None]] = []

    def speak(self, lines: list[str]) -> None:
        """Say these after what is being said. If earlier lines failed, that is raised here."""
        utterances = read(lines, self._language)
        while self._jobs and self._jobs[0].done():
            self._jobs.pop(0).result()
        self._jobs.append(self._maker.submit(self._say, utterances, self._stop))

    def wait(self) -> None:
        """Return when all has been said, or raise what kept it from that."""
        while self._jobs:
            self._jobs.pop(0).result()

    def stop(self) -> None:
        """Fall silent at once, and drop what waits. It can speak again afterwards."""
        self._stop.set()
        self._stop = Event()

    def _say(self, utterances: list[Utterance], stop: Event) -> None:
        """Make each sentence while the one before it plays."""
        before: Future[None] | None = None
        for sound in () if stop.is_set() else sounds(utterances):
            if before:
                before.result()
            if stop.is_set():
                return
            before = self._playing.submit(speech.play, self._player, sound, stop)
        if before:
            before.result()
