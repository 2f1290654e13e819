"""What the frame is read as."""

from datetime import date
from typing import NamedTuple

from coursemake.coach.settings import Part
from coursemake.core.coaching import Action
from coursemake.core.files import digest
from coursemake.core.text import words

POINTER = "frame:"


class Entry(NamedTuple):
    """A goal, a step, a value or a note. What is ticked off or struck out is none."""

    part: Part
    text: str
    """Plain words on one line."""
    note: str
    """Its file, from the frame's folder."""
    line: int
    old: str = ""
    """A digest of its line, if it has one line that an edit may replace."""
    under: str = ""
    """The goal whose step it is, or the habit that it is a note on: the entry just above it."""
    due: date | None = None
    is_category: bool = False
    """Whether it is a heading such as "Teaching", whose lines are goals of their own."""
    is_numbered: bool = False
    is_guess: bool = False
    """Whether only its wording tells a goal from a remark."""

    @property
    def about(self) -> str:
        """A pointer that stays when it moves."""
        return f"{POINTER}{digest(words(self.under), words(self.text))[:12]}"

    @property
    def tick(self) -> Action:
        """The action that ticks it off."""
        return Action(effector="frame", text=self.text, target=self.note, old=self.about)


class Frame(NamedTuple):
    """All that was read, in the order of the files."""

    entries: tuple[Entry, ...] = ()
    notices: tuple[str, ...] = ()
    """What could not be read, with file and line."""
    is_whole: bool = True
    """Whether every note was read, so that a line that is not here is gone."""
