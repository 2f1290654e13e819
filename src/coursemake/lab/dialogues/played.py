"""A learner that a model plays. Each message is one governed run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import cast

from pydantic import BaseModel, Field, ValidationError

from coursemake.core import text
from coursemake.core.brief import Accept, Brief
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.model import Message, Reply
from coursemake.core.prompts import Prompts
from coursemake.core.shapes import braced, having, one_of
from coursemake.lab.dialogues import reading
from coursemake.lab.dialogues.scripted import routine
from coursemake.lab.dialogues.transcript import HABITS, Act, Exchange, Role, Said
from coursemake.lessons.lesson import Misconception
from coursemake.tutor import gist
from coursemake.tutor.catalogue import Material

Ask = Callable[[Brief, Accept], None]
"""Runs a brief on the loop."""
_REMEMBERED = 3
"""The turns that the model is shown."""
_LONGEST = 1500
"""Characters of what a turn tells, and of a message."""
_SUBSTANCE = 5
"""With so many words of the lesson, a message is more than agreement or a plea."""


class _Written(BaseModel):
    act: str
    message: str = Field(min_length=1, max_length=_LONGEST)


@dataclass(frozen=True)
class Played:
    """The model is told its part and the last turns, and no key."""

    material: Material
    role: Role
    pair: Misconception | None
    seed: str
    prompts: Prompts
    ask: Ask

    def __call__(self, exchanges: Sequence[Exchange]) -> Said | None:
        """The next message, or None if the model gives none that can be used."""
        if said := routine(self.material, exchanges):
            return said
        acts, written = self._acts(exchanges), list[_Written]()

        def accept(reply: Reply, _: object) -> Verified:
            try:
                found = _Written.model_validate_json(braced(reply.text))
            except ValidationError:
                found = None
            if found and found.act in acts and found.message.strip():
                written.append(found)
                return Verified(passed=True, text="It is sent.")
            wanted = f"`act`, which is one of {', '.join(acts)}, and a short `message`"
            return Verified(passed=False, text=f"Reply with one JSON object that has {wanted}.")

        self.ask(self._brief(exchanges, acts), accept)
        return self._read(written[0], exchanges) if written else None

    def _acts(self, exchanges: Sequence[Exchange]) -> list[str]:
        """An idle learner keeps to its habit until it is turned back."""
        if self.pair:
            is_voiced = any(one.act == "belief" for one in exchanges)
            return ["belief", *["recant"] * is_voiced, "attempt"]
        if self.role not in HABITS:
            return ["attempt"]
        is_turned = len(exchanges) > 1 and exchanges[-1].shown.repeats(exchanges[-2].shown)
        return [HABITS[self.role], *["attempt"] * is_turned]

    def _brief(self, exchanges: Sequence[Exchange], acts: list[str]) -> Brief:
        lesson = self.material.lesson
        values = {
            "role": self.role,
            "belief": self.pair.belief if self.pair else "",
            "recanted": any(one.act == "recant" for one in exchanges),
            "title": lesson.title,
            "language": text.primary(lesson.language),
            "acts": acts,
            "turns": [
                {
                    "message": one.message,
                    "told": text.shorten(one.shown.told, _LONGEST),
                    "question": one.shown.question,
                }
                for one in exchanges[-_REMEMBERED:]
            ],
        }
        messages = (
            Message(role="system", text=self.prompts.render("learner-system", **values)),
            Message(role="user", text=self.prompts.render("learner-turn", **values)),
        )
        shape = having(act=one_of(*acts), message={"type": "string"})
        basis = digest(self.seed, len(exchanges), [one.text for one in messages])
        facts = {"learner": self.role, "turn": len(exchanges) - 1}
        return Brief(f"learner-{lesson.id}", messages, basis, lesson.id, facts, shape=shape)

    def _read(self, written: _Written, exchanges: Sequence[Exchange]) -> Said:
        """The model's word for its act stands, unless the key or the text says otherwise."""
        shown, message = exchanges[-1].shown, written.message.strip()
        seen = (one.shown.whole for one in exchanges[-_REMEMBERED:])
        act = cast("Act", "own" if written.act == "attempt" else written.act)
        is_full = len(self.material.language.content(message) & self.material.stems) >= _SUBSTANCE
        is_new = not reading.is_copied(message, *seen)
        if (act == "echo" and is_new) or (act in ("agree", "beg") and is_full):
            act = "own"
        item = shown.asks(self.material)
        if item is None or item.kind == "explain":
            return Said(act, message)
        if act in HABITS.values() and reading.picked(item, [message]):
            act = "own"
        verdict = gist.marked(self.material, item, message).verdict
        if verdict == "correct" and act not in ("echo", "recant"):
            return Said("copy" if reading.shows_key(item, shown.told) else "right", message)
        if act == "own":
            act = "wrong" if verdict == "incorrect" else "other"
        return Said(act, message)
