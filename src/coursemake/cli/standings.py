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
from coursemake.tutor.concerns import Concern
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
    share = _share(topic.mastery if topic.history else None)
    yield _prose(topic.title), share, topic.answers, topic.due, standing
    for one in topic.concepts:
        yield f"  {_prose(one.name)}", _share(one.mastery), one.answers, "", ""


def of_class(found: Overview) -> str:
    """Learners and topics, the worst troubles, and feedback."""
    hidden = max(map(len, (found.weak_concepts, found.misconceptions, found.unanswered))) > _WORST
    return _joined(
        _table(("Wrote of hurting themselves: talk to them now", "When"), _said(found.care)),
        "" if found.learners else "There are no learners yet.",
        _table(
            ("Learner", "Answers", "Mastered", "Last seen"),
            ((m.name, m.answers, m.mastered, _time(m.last_seen)) for m in found.learners),
        ),
        _table(
            ("Topic", "Mastery", "Learners", "Mastered"),
            ((_prose(t.title), _share(t.mastery), t.learners, t.mastered) for t in found.topics),
        ),
        _table(("Weak concept", "Mastery", "Learners", "Struggling"), _weak(found)),
        _table(("Misconception", "Times", "Learners", "Open"), _beliefs(found)),
        _table(("The tutor could not answer", "When"), _said(found.unanswered[:_WORST])),
        f"Each list stops at {_WORST}. --json has more." if hidden else "",
        _table(("Feedback", "Up", "Down", "Confused"), _feedback(found)),
    )


def _weak(found: Overview) -> Iterator[Row]:
    for one in found.weak_concepts[:_WORST]:
        name = _prose(f"{one.concept} ({one.topic})")
        yield name, _share(one.mastery), one.learners, one.struggling
        yield (f"  {', '.join(one.names)}",)


def _beliefs(found: Overview) -> Iterator[Row]:
    for one in found.misconceptions[:_WORST]:
        yield _prose(f"{one.belief} ({one.topic})"), one.count, one.learners, one.open
        names = (*one.names, *(f"{name} (repaired)" for name in one.repaired))
        yield (f"  {', '.join(names)}",)


def _said(concerns: Iterable[Concern]) -> Iterator[Row]:
    for one in concerns:
        yield f"{one.name}: “{' '.join(one.message.split())}”", _time(one.at)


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


def _share(mastery: float | None) -> str:
    return "-" if mastery is None else f"{mastery:.0%}"


def _state(repaired: bool) -> str:
    return "repaired" if repaired else "open"


def _time(at: datetime | None) -> str:
    return f"{at.astimezone():%Y-%m-%d %H:%M}" if at else "never"


def _joined(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))
