"""The guard: no sentence of a model reaches a learner until it has passed."""

from typing import Literal

from coursemake.lessons.grading.grade import grade
from coursemake.lessons.items import Item
from coursemake.lessons.sentences import length
from coursemake.tutor.guard import keys
from coursemake.tutor.guard.praise import agrees, praises
from coursemake.tutor.guard.stream import Cutter

Fault = Literal["leak", "praise"]
LONGEST = 8000
"""Characters of a reply that are read. No more of it is released."""
_LONGEST_GUESS = 12
"""Words."""


class Guard:
    """Checks one reply.

    The key of `item` must stay hidden, so pass no item once it is settled. `known` is what the
    learner has said, with their latest words on the last line. `wrong` says that their last
    answer was not right.
    """

    def __init__(
        self, item: Item | None, *, known: str = "", wrong: bool = False, language: str = "en"
    ) -> None:
        self._item, self._known, self._wrong = item, known[-LONGEST:], wrong
        self._language, self._room = language, LONGEST
        self._watch = keys.watch(item, self._known, language) if item else lambda _: None
        self._cutter = Cutter(language)
        self._held: list[str] = []
        self.stopped: Fault | None = None

    def fault(self, text: str) -> Fault | None:
        """The first fault of a whole text. It leaves the stream as it is."""
        fresh = Guard(self._item, known=self._known, wrong=self._wrong, language=self._language)
        fresh._room = len(text)
        fresh.feed(text)
        fresh.close()
        return fresh.stopped

    def feed(self, chunk: str) -> list[str]:
        """The sentences that are now complete and have passed, each with the space after it."""
        if self.stopped:
            return []
        chunk = chunk[: self._room]
        self._room -= len(chunk)
        return self._passed(self._cutter.feed(chunk))

    def close(self) -> list[str]:
        """The rest of the reply, if it passes."""
        passed = [] if self.stopped else self._passed(self._cutter.close())
        held, self._held = self._held, []
        return passed if self.stopped else passed + held

    def _passed(self, sentences: list[str]) -> list[str]:
        """From the first part of a key onwards, sentences wait for the end of the reply."""
        passed: list[str] = []
        for sentence in sentences:
            finding = self._watch(sentence)
            if finding == "leak":
                self.stopped = "leak"
            elif self._wrong and praises(sentence, self._language):
                self.stopped = "praise"
            elif self._item and agrees(sentence, self._language) and self._is_guessed(self._item):
                self.stopped = "leak"
            if self.stopped:
                break
            (self._held if finding or self._held else passed).append(sentence)
        return passed

    def _is_guessed(self, item: Item) -> bool:
        """Whether the learner's latest words put the key forward, so that a yes would tell it."""
        guess = self._known.strip().rpartition("\n")[2]
        if not guess or item.kind in ("explain", "code") or length(guess) > _LONGEST_GUESS:
            return False
        is_told = keys.watch(item, "", self._language)(guess.replace("?", ".")) == "leak"
        return is_told or grade(item, guess).verdict == "correct"
