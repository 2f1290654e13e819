"""The frame: the person's own Markdown, as entries."""

from coursemake.coach.frame.entry import Entry, Frame
from coursemake.coach.frame.folder import configured, inbox, place, read

__all__ = ["Entry", "Frame", "configured", "inbox", "place", "read"]
