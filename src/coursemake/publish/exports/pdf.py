"""The course as one book to print: handouts, worksheets, the sources' notices, and the key."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.publish import pages
from coursemake.publish.credits import Credits
from coursemake.publish.exports.package import Made, Package, Remark, Report, Taught
from coursemake.publish.exports.pdf_binding import Bound, bind
from coursemake.publish.exports.pdf_coding import ON_PAPER, coding_answer, coding_question
from coursemake.publish.exports.pdf_handout import handout
from coursemake.publish.exports.pdf_questions import answer, papers, question
from coursemake.publish.exports.typst_blocks import Notes
from coursemake.publish.exports.typst_code import Code, call, stacked
from coursemake.publish.exports.typst_press import Press
from coursemake.publish.exports.typst_text import Setter, breakable

_FOOTER = 300
"""The most characters of credit at the foot of a page."""
_PARTS = {
    "handout": "handouts", "worksheet": "worksheets", "sources": "sources and licences",
    "answer_key": "answer key",
}  # fmt: skip


class _Topic(NamedTuple):
    id: str
    head: Code
    """What its sheets and the contents say of it."""
    handout: Code
    worksheets: list[Code]
    keys: list[Code]
    """One sheet, or none if there is nothing to answer."""
    setter: Setter


def export(package: Package) -> Made:
    """The book, and on which pages its parts are."""
    course = call("record", title=breakable(package.title), tongue=_tongue(package.language))
    book = partial(call, "book", course, breakable(_short_credit(package.credits)))
    with TemporaryDirectory() as folder:
        press = Press(Path(folder), package.media)
        topics = _topics(package, press.images, ())
        sheets = _sheets(course, topics, package.credits)
        missing = press.choose_fonts(set().union(*sheets, *press.lettering))
        try:
            bound = bind(press, sheets, book)
        except RuntimeError:  # As Typst raises it.
            refused = {part for topic in topics for part in press.refused(topic.setter.risky)}
            topics = _topics(package, press.images, refused)
            try:
                bound = bind(press, _sheets(course, topics, package.credits), book)
            except RuntimeError as error:
                raise InputError(f"Typst could not set the PDF: {error}") from None
    remarks = [*_page_ranges(bound), *_without_font(missing, topics)]
    for topic in topics:
        troubles = dict.fromkeys(topic.setter.troubles)
        remarks += [Remark(effect="changed", why=why, topic=topic.id) for why in troubles]
    remarks += (
        Remark(effect="changed", why=ON_PAPER, topic=taught.lesson.id, item=exercise.id)
        for taught in package.topics
        for exercise in taught.lesson.exercises
    )
    counts = {
        "page": bound.pages,
        "handout": len(topics),
        "worksheet": sum(len(topic.worksheets) for topic in topics),
        "question": sum(len(taught.quiz.items) for taught in package.topics),
    }
    return Made(bound.data, Report(counts=counts, remarks=tuple(remarks)))


def _sheets(course: Code, topics: Sequence[_Topic], credits: Credits) -> list[Code]:
    return [
        call("cover", course, [topic.head for topic in topics]),
        *(topic.handout for topic in topics),
        *(sheet for topic in topics for sheet in topic.worksheets),
        *([call("sources", course, list(_notices(credits)))] if credits.credits else []),
        *(sheet for topic in topics for sheet in topic.keys),
    ]


def _topics(package: Package, images: Mapping[str, str], refused: Collection[str]) -> list[_Topic]:
    return [
        _topic(taught, index, Setter(pages.words(taught.lesson.language), images, refused))
        for index, taught in enumerate(package.topics)
    ]


def _topic(taught: Taught, index: int, setter: Setter) -> _Topic:
    notes = Notes(setter, index)
    body = handout(taught.lesson, notes)
    versions = papers(taught.quiz.items)
    solved = bool(versions or notes.solutions)
    head = call(
        "record",
        number=index,
        title=breakable(taught.lesson.title),
        unit=breakable(taught.unit),
        tongue=_tongue(taught.lesson.language),
        papers=len(versions),
        solved=solved,
    )
    worksheets, marking = [], []
    exercises = {exercise.id: exercise for exercise in taught.lesson.exercises}
    for paper, (version, items) in enumerate(versions.items()):
        questions, answers = [], []
        for number, item in enumerate(items, 1):
            repeated = version == "B" and item == versions["A"][number - 1]
            if item.kind == "code":
                exercise = exercises[item.id]
                questions.append(coding_question(exercise, number, notes))
                answers.append(coding_answer(exercise, number, setter, brief=repeated))
            else:
                questions.append(question(item, number, setter))
                answers.append(answer(item, number, setter, brief=repeated))
        name = setter.say["version"].format(version) if version else None
        worksheets.append(call("worksheet", head, paper, name, questions))
        marking.append((name, answers))
    keys = [call("answer-key", head, marking, notes.solutions)] * solved
    return _Topic(taught.lesson.id, head, call("handout", head, body), worksheets, keys, setter)


def _tongue(language: str) -> Code:
    """A language's code, its direction, and its words for the parts of the book."""
    say, code = pages.words(language), re.match("[a-z]{2,3}(?![a-z])", language.lower())
    names = ("contents", "handout", "worksheet", "answer_key", "name", "date", "sources")
    return call(
        "record",
        lang=code[0] if code else "en",
        rtl=pages.attributes(language)["direction"] == "rtl",
        solution=say["roles"]["solution"],
        **{name: say[name] for name in names},
    )


def _short_credit(credits: Credits) -> str:
    """As much as fits. The sources' names and licences are the last to go."""
    for width in (_FOOTER, 150, 80, 40, 0):
        lines = (
            (c.source, width and text.shorten(" · ".join(c.attribution), width), c.licence)
            for c in credits.credits
        )
        short = "; ".join(" · ".join(part for part in line if part) for line in lines)
        if len(short) <= _FOOTER:
            break
    return " ".join(short[:_FOOTER].split()) + "…" * (len(short) > _FOOTER)


def _notices(credits: Credits) -> Iterator[Code]:
    for credit in credits.credits:
        lines = [
            breakable(line)
            for line in (*credit.attribution, credit.licence, *credit.covers)
            if line
        ]
        notices = [
            (breakable(notice.name), stacked(map(_reflowed, re.split(r"\n\s*\n", notice.text))))
            for notice in credit.notices
        ]
        yield call("source", breakable(credit.source), lines, notices)


def _reflowed(paragraph: str) -> str:
    return breakable(" ".join(paragraph.split()))


def _page_ranges(bound: Bound) -> Iterator[Remark]:
    starts = bound.marks
    parts = [part for part in _PARTS if part in starts]
    ends = [*(starts[part] - 1 for part in parts[1:]), bound.pages]
    ranges = [
        f"{_PARTS[part]} {starts[part]}" + f"–{end}" * (end > starts[part])
        for part, end in zip(parts, ends, strict=False)
    ]
    if ranges:
        advice = " Leave the key out of learners' copies." * ("answer_key" in starts)
        yield Remark(effect="note", why=f"Pages: {', '.join(ranges)}.{advice}")


def _without_font(missing: set[str], topics: Sequence[_Topic]) -> Iterator[Remark]:
    if missing:
        some = ", ".join(f"{c} (U+{ord(c):04X})" for c in sorted(missing)[:5])
        more = f" and {len(missing) - 5:,} more" * (len(missing) > 5)
        why = (
            f"No font on this computer has {some}{more}, so empty boxes are printed. "
            "Install a font for them, such as Noto, delete the PDF, and export again."
        )
        texts = {t.id: "".join((t.handout, *t.worksheets, *t.keys)) for t in topics}
        for name in [name for name, code in texts.items() if not missing.isdisjoint(code)] or [""]:
            yield Remark(effect="warning", why=why, topic=name)
