"""For a model that can't call tools, each conversation is one short question.

The program makes the calls that the answer amounts to. It keeps no state, so it can be resumed.
"""

import json
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator

from coursemake.cascade.handover import Handover
from coursemake.cascade.seats import Seat
from coursemake.core import window
from coursemake.core.brief import OverError, UnreadableError
from coursemake.core.model import Call, Message, Reply
from coursemake.core.prompts import Prompts
from coursemake.core.shapes import Shape, braced, having, one_of, several, string
from coursemake.core.text import shorten
from coursemake.lessons.composing.reply import NAME, POINT, one_line
from coursemake.workflow.author_unit import Unit, title_of

UNCOVERED = "the book does not cover the subject"
_PARTS, _PASSAGES, _SPARE = 24, 10, 1


@dataclass
class Step:
    """A question, the shape of its answer, and what is done with that."""

    text: Callable[[str], str]
    """Given what was wrong with the last answer."""
    shape: Shape | None = None
    act: Callable[[Any], Sequence[Call]] = lambda _: ()

    def prompt(self, told: str) -> Sequence[Message]:
        """Each stands alone."""
        return [Message(role="user", text=self.text(window.capped(told, 400)))]

    def calls(self, reply: Reply) -> Sequence[Call]:
        """Raises UnreadableError."""
        return self.act(_read(reply.text, self.shape)) if self.shape else ()


def step(unit: Unit, seat: Seat, given: Handover, prompts: Prompts, folder: Path) -> Step:
    """The question of this conversation. An OverError if nothing is left to ask."""

    def asking(name: str, **values: object) -> Callable[[str], str]:
        shared = {"subject": unit.subject, "level": unit.level}
        return lambda told: prompts.render(f"author-{name}", told=told, **shared, **values)

    if seat.part != "lead":
        numbers = unit.book.named(seat.task) or sorted(unit.book.search(seat.task, _PASSAGES // 2))
        if seat.part == "worker":
            return _write(unit, unit.title(seat.task), numbers[:_PASSAGES], asking)
        return _research(unit, title_of(seat.task), numbers[:_PASSAGES], asking)
    if paths := unit.paths(folder):
        return Step(asking("sum-up", topics=[Path(one).stem.replace("-", " ") for one in paths]))
    if not given.reports:
        return _survey(unit, asking)
    if tasks := dict(_findings(unit, given)):
        return _assign(unit, list(tasks.values()), asking)
    if failed := next((one for one in given.reports if one.reason), None):
        return _over(f"no topic was written, as {failed.id} failed: {failed.reason}")
    return _over(f"{UNCOVERED}: no part that was read teaches it")


Asking = Callable[..., Callable[[str], str]]


def _survey(unit: Unit, asking: Asking) -> Step:
    parts = {f"s{n}": one for n, one in enumerate(unit.book.parts(unit.subject, _PARTS), 1)}
    most = min(unit.most + _SPARE, len(parts))

    def act(answer: Any) -> list[Call]:
        chosen = (one for name, one in parts.items() if name in answer["sections"])
        return [_call("research", question=f"{one.heading}\nRead {one.span}.") for one in chosen]

    listed = [(name, one.heading) for name, one in parts.items()]
    shape = having(sections=several(min(unit.most, most), most, one_of(*parts)))
    return Step(asking("survey", sections=listed, most=most), shape, act)


def _research(unit: Unit, heading: str, numbers: list[int], asking: Asking) -> Step:
    passages = [(f"p{number}", unit.book.passage(number).text) for number in numbers]
    if not passages:
        return _over("the book has no passage on the question")
    return Step(asking("research", heading=heading, passages=passages), _finding(numbers))


def _finding(numbers: Sequence[int]) -> Shape:
    ids = several(min(3, len(numbers)), 5, one_of(*(f"p{number}" for number in numbers)))
    return having(title=string(NAME), passages=ids, belongs={"type": "boolean"})


def _findings(unit: Unit, given: Handover) -> Iterator[tuple[str, str]]:
    """A task for each part in which a researcher found a topic, by the path of its notes."""
    taken = set()
    for report in given.reports:
        if (report.role, report.state) != ("researcher", "completed"):
            continue
        numbers, heading = unit.book.named(report.task), title_of(report.task)
        found = {"belongs": True, "title": "", "passages": []}  # One with tools answers freely.
        with suppress(UnreadableError):
            found = _read(report.said, _finding(numbers))
        own = one_line(str(found["title"])).rpartition(" › ")[2]
        named = unit.book.named(str(found["passages"]))
        best = named if len(named) >= min(3, len(numbers)) else numbers
        use = f"Use {', '.join(f'p{one}' for one in best)}."
        titles = (unit.title(f"{one}\n{use}") for one in (own, *reversed(heading.split(" › "))))
        title = next((one for one in titles if one and unit.path(one) not in taken), "")
        if found["belongs"] and title:
            taken.add(unit.path(title))
            yield unit.path(title), f"{title}\n{use}"


def _assign(unit: Unit, tasks: list[str], asking: Asking) -> Step:
    named = {f"t{number}": task for number, task in enumerate(tasks, 1)}
    most = min(unit.most, len(tasks))

    def act(answer: Any) -> list[Call]:
        return [_call("delegate", task=task) for n, task in named.items() if n in answer["topics"]]

    def opening(task: str) -> str:
        return shorten(unit.book.passage(unit.book.named(task)[0]).text, 120)

    topics = [(name, title_of(task), opening(task)) for name, task in named.items()]
    shape = having(topics=several(most, most, one_of(*named)))
    return Step(asking("assign", topics=topics, most=most), shape, act)


def _write(unit: Unit, title: str, numbers: list[int], asking: Asking) -> Step:
    """A section is sentences of the book, and after the hardest of them the same in plain words."""
    said = {
        f"p{number}.{n}": one
        for number in numbers
        for n, one in enumerate(unit.book.passage(number).sentences, 1)
    }
    if not said:
        return _over("the book has no passage on the topic")

    def points(section: Any) -> Iterator[dict[str, object]]:
        for name in (one for one in said if one in (*section["sentences"], section["hardest"])):
            yield {"cite": [name]}
            if name == section["hardest"]:
                yield {"cite": [name], "text": section["plainly"]}

    def act(answer: Any) -> list[Call]:
        parts = [{"heading": s["heading"], "points": list(points(s))} for s in answer["sections"]]
        return [_call("hand_in", **answer | {"sections": parts})]

    alone = [name for name, one in said.items() if not one.leans]
    section = having(
        heading=string(NAME),
        sentences=several(3, 7, one_of(*said)),
        hardest={"enum": list(said)},
        plainly=string(POINT),
    )
    shape = having(
        sections=several(2, 3, section),
        objectives=several(2, 3, string(POINT)),
        summary=several(2, 4, one_of(*(alone or said))),
    )
    return Step(asking("write", title=title, passages=unit.book.shown(numbers)), shape, act)


def _over(reason: str) -> Step:
    def end(told: str) -> str:
        raise OverError("aborted", reason)

    return Step(end)


def _read(reply: str, shape: Shape) -> Any:
    try:
        answer = json.loads(braced(reply))
    except (ValueError, RecursionError):
        raise UnreadableError("The reply was not JSON.") from None
    if error := next(Draft202012Validator(shape).iter_errors(answer), None):
        raise UnreadableError(f"{error.json_path}: {shorten(error.message, 200)}")
    return answer


def _call(name: str, /, **arguments: object) -> Call:
    return Call(id="", name=name, arguments=json.dumps(arguments))
