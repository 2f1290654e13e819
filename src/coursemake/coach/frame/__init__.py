"""The frame: the person's own Markdown, as entries."""

from coursemake.coach.frame.entry import POINTER, Entry, Frame
from coursemake.coach.frame.folder import configured, inbox, place, read

__all__ = ["POINTER", "Entry", "Frame", "configured", "inbox", "place", "read"]
