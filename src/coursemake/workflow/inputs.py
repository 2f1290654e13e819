"""What the survey of a course hands to one lesson's job."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Inputs:
    """All that one lesson is a function of. No other topic's notes are among it, unless cited."""

    id: str
    title: str
    language: str
    run_code: bool
    check_seconds: float
    domain: tuple[str, dict[str, Any]] = field(default_factory=lambda: ("general", {}))
    """Its name, and its file's data."""
    document: str = ""
    """The document's name in the library."""
    overlay: tuple[str, str] = ("", "")
    """Its name and its text."""
    signoffs: tuple[str, str] = ("", "")
    strays: list[str] = field(default_factory=list)
    """The sign-off files whose topics are gone. A renamed topic finds its verdicts in them."""
    near: str = ""
    """For an overlay with no notes, a hint of the notes that may have been meant."""
    sources: dict[str, tuple[str, list[str]]] = field(default_factory=dict)
    judge: str = ""
    """What stands for the judge and its settings, if the course has one."""
    draft: str = ""
    """A digest of all that its draft is made from, if a build makes one."""
    references: str = ""
    """A digest of the documents in the course's `references`."""
    hrefs: dict[str, str] = field(default_factory=dict)
    """What each link resolves to. An image's key starts with `!`."""
    prerequisites: dict[str, str] = field(default_factory=dict)
    """Titles, by id."""
    related: dict[str, str] = field(default_factory=dict)
    exercises: dict[str, str] = field(default_factory=dict)
    """A digest of all that each one's proof depends on, by id."""
    errors: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
