"""A learner's progress and the class's overview, as a terminal shows them."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from coursemake.cli.context import plain
from coursemake.cli.terminal import columns, wrapped
from coursemake.core.text import counted
from coursemake.publish.readable import readable
from coursemake.tutor.classroom import Overview
from coursemake.tutor.progress import Progress, TopicProgress

_WORST = 10
_WIDEST = 100
Row = tuple[object, ...]


def of_learner(found: Progress) -> str:
    """Topics with their concepts, misconceptions, and what is due."""
    if not found.topics:
        return f"{found.learner} has no answers here yet."
    due = f"{counted(found.due, 'review')} due now: run `coursemake review`."
    later = f" The next falls due on {_time(found.next_due)}." if found.next_due else ""
    return _joined(
        wrapped(f"Progress of {found.learner}", columns()),
        _table(
            ("Topic", "Mastery", "Answers", "Due", "Standing"),
            (row for topic in found.topics for row in _topic(topic)),
        ),
        _table(
            ("Misconception", "Times", "State"),
            (
                (_prose(f"{one.belief} ({one.topic})"), one.count, _state(one.repaired))
                for one in found.misconceptions
            ),
        ),
        wrapped(due if found.due else f"No review is due.{later}", columns()),
    )


def _topic(topic: TopicProgress) -> Iterator[Row]:
    standing = f"{topic.right} right, {topic.needed} needed" if topic.ready else "not taught now"
    standing = "mastered" if topic.mastered else standing
    yield _prose(topic.title), f"{topic.mastery:.0%}", topic.answers, topic.due, standing
    for one in topic.concepts:
        yield f"  {_prose(one.name)}", f"{one.mastery:.0%}", one.answers, "", ""


def of_class(found: Overview) -> str:
    """Learners and topics, the worst troubles, and feedback."""
    hidden = max(len(found.weak_concepts), len(found.misconceptions)) > _WORST
    return _joined(
        "" if found.learners else "There are no learners yet.",
        _table(
            ("Learner", "Answers", "Mastered", "Last seen"),
            ((m.name, m.answers, m.mastered, _time(m.last_seen)) for m in found.learners),
        ),
        _table(
            ("Topic", "Mastery", "Learners", "Mastered"),
            ((_prose(t.title), f"{t.mastery:.0%}", t.learners, t.mastered) for t in found.topics),
        ),
        _table(
            ("Weak concept", "Mastery", "Learners", "Struggling"),
            (
                (_prose(f"{c.concept} ({c.topic})"), f"{c.mastery:.0%}", c.learners, c.struggling)
                for c in found.weak_concepts[:_WORST]
            ),
        ),
        _table(
            ("Misconception", "Times", "Learners", "Open"),
            (
                (_prose(f"{m.belief} ({m.topic})"), m.count, m.learners, m.open)
                for m in found.misconceptions[:_WORST]
            ),
        ),
        f"These are the worst {_WORST}. --json lists them all." if hidden else "",
        _table(("Feedback", "Up", "Down", "Confused"), _feedback(found)),
    )


def _feedback(found: Overview) -> Iterator[Row]:
    for one in found.feedback:
        yield _prose(one.title) or "The course", one.up, one.down, one.confused
        yield from ((f"  “{' '.join(note.split())}”", "", "", "") for note in one.notes)


def _table(head: tuple[str, ...], rows: Iterable[Row]) -> str:
    """The first column folds under its own indent, and the others keep their width."""
    table = Table(box=None, pad_edge=False)
    table.add_column(head[0], overflow="fold")
    for name in head[1:]:
        table.add_column(name, justify="right", no_wrap=True)
    for row in rows:
        first, *others = (plain(str(cell)) for cell in row)
        indent = len(first) - len(first.lstrip())
        table.add_row(Padding.indent(Text(first.lstrip()), indent), *others)
    console = Console(width=min(columns(), _WIDEST), color_system=None)
    with console.capture() as captured:
        console.print(table if table.rows else "")
    return "\n".join(line.rstrip() for line in captured.get().splitlines())


def _prose(lesson_text: str) -> str:
    return " ".join(readable(lesson_text).split())


def _state(repaired: bool) -> str:
    return "repaired" if repaired else "open"


def _time(at: datetime | None) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}" if at else "never"


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
