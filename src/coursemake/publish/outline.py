"""The course's table of contents, and the part of it that one page shows."""

from coursemake.core.contract import Contract, Stored

NEARBY = 60
"""The most topics that a page lists, so that the site grows no faster than the course."""


class Entry(Contract):
    """A topic's line in the table of contents."""

    id: str
    title: str
    unit: str = ""
    prerequisites: tuple[str, ...] = ()
    related: tuple[str, ...] = ()


class Outline(Stored):
    """Every topic, in teaching order."""

    title: str
    language: str
    topics: tuple[Entry, ...]


class Navigation(Contract):
    """What a lesson page needs to know of the course."""

    course: str
    topics: tuple[tuple[str, str, str], ...]
    """Id, title and unit of this topic and its neighbours, in order."""
    whole: bool
    """Whether those are all the topics of the course."""


def navigation(outline: Outline, index: int) -> Navigation:
    """The navigation of the topic at this index."""
    start = max(0, min(index - NEARBY // 2, len(outline.topics) - NEARBY))
    near = outline.topics[start : start + NEARBY]
    return Navigation(
        course=outline.title,
        topics=tuple((entry.id, entry.title, entry.unit) for entry in near),
        whole=len(near) == len(outline.topics),
    )
