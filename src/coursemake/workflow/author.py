"""Starts the cascade that writes a unit from a book, and says what came of it."""

import os
from collections.abc import Callable, Container
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from slugify import slugify

from coursemake.adapters import git
from coursemake.adapters.providers import offer
from coursemake.cascade.ledger import Ledger
from coursemake.cascade.method import Method
from coursemake.cascade.order import Order
from coursemake.cascade.view import ConversationView, view
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Verified
from coursemake.core.governance import POLICY, governance
from coursemake.core.ports import Limits
from coursemake.lessons.composing.book import subject_of
from coursemake.workflow import cascades, coding, models
from coursemake.workflow.author_book import read_book
from coursemake.workflow.author_build import build, with_reference
from coursemake.workflow.author_guide import UNCOVERED
from coursemake.workflow.author_method import Authoring
from coursemake.workflow.author_unit import STANDINGS, Standing, Unit, short_id, title_of
from coursemake.workflow.course import SETTINGS
from coursemake.workflow.discovery import discover
from coursemake.workflow.settings import course_settings, is_course, typed_text


class Wish(NamedTuple):
    """What the teacher asked for."""

    goal: str
    book: Path
    topics: int
    model: str = ""
    level: str = ""


class Review(NamedTuple):
    """What a finished cascade gives her."""

    unit: Unit
    topics: list[Standing]
    missing: dict[str, str]
    """Why each topic that was planned is not there."""


def start(root: Path, wish: Wish, warn: Callable[[str], None]) -> Path:
    """The new cascade's folder. All that can be refused without a model is refused here."""
    if not is_course(root):
        raise InputError(f"{root} is not a course. Make one with `coursemake init DIR`.")
    pick, subject = cascades.pick(root, wish.model, "author"), subject_of(wish.goal)
    if not any(map(str.isalnum, subject)):
        raise InputError('name a subject, as in `coursemake author "osmosis" --from BOOK`')
    if lack := models.unusable(pick.model):
        raise InputError(
            f"`author` needs a model, and {pick.model} can't be used: {lack}.{offer()}"
        )
    book = read_book(wish.book, root, warn)
    if not book.covers(subject):
        raise InputError(
            f"{UNCOVERED}: no passage of {book.name} is on “{subject}”. Nothing was written. "
            "Name the subject in the book's words, or give another book."
        )
    policy = governance(typed_text(root / POLICY, POLICY))
    settings = course_settings(root)
    has_folder = settings.topics or (root / "topics").is_dir()
    stems = discover(root, settings).groups if has_folder else {}
    name = _name(root, subject, [slugify(str(stem)) for stem in stems])
    unit = Unit(name=name, subject=subject, level=wish.level, most=wish.topics, book=book)
    unit = unit.replace(failing=_tried(root, unit, policy.budget.limits, builds=bool(stems)))
    for failure in unit.failing:
        warn(f"the course fails its build already, which the unit is not held to: {failure}")
    order = Order(
        method="author", goal=wish.goal, repo=str(root), verify=("coursemake", "build"),
        write=(f"topics/{name}/**", f"{unit.shelf}/**", SETTINGS), policy=policy,
        budget=policy.cascade.replace(depth=1), models={"lead": pick},
        details=unit.model_dump(mode="json", exclude_defaults=True),
    )  # fmt: skip
    return cascades.create(root, order)


def method(root: Path, order: Order) -> Callable[..., Method]:
    """What makes each conversation's method."""
    return partial(Authoring, unit=Unit.model_validate(order.details))


def review(ledger: Ledger) -> Review:
    """What the completion gate found, and what is not there."""
    unit, seats = Unit.model_validate(ledger.order.details), ledger.seats
    events = ledger.pasts[seats.last[seats.head].id].events
    topics = STANDINGS.validate_json([one for one in events if isinstance(one, Verified)][-1].gist)
    return Review(unit, topics, missing(ledger, {one.id for one in topics}))


def missing(ledger: Ledger, written: Container[str] = ()) -> dict[str, str]:
    """Why each child's topic is not among those with these ids, in words for the teacher."""
    unit = Unit.model_validate(ledger.order.details)
    return {
        title: _cause(one)
        for one in view(ledger).conversations
        if one.depth and (one.state != "completed" or (written and one.role == "worker"))
        if unit.id(unit.path(title := unit.title(one.task) or title_of(one.task))) not in written
    }


def _cause(child: ConversationView) -> str:
    """A refusal goes on to tell the model what to do, which is of no use to her."""
    if child.state == "completed":
        return "it had mostly the passages of another topic"
    if child.state in ("verification_failed", "stuck", "policy_denied"):
        return f"the model gave nothing that passed ({child.reason.partition('. ')[0]})"
    return f"{child.id} ended as {child.state}: {child.reason}"


def _name(root: Path, subject: str, ids: list[str]) -> str:
    """A folder that is new, and whose topics can take no id from another."""
    plain = short_id(subject)
    names = (f"{plain}-{number}".removesuffix("-1" * (number == 1)) for number in count(1))
    return next(
        name
        for name in names
        if not any(os.path.lexists(root / top / name) for top in ("topics", "references"))
        and not any(one.startswith(f"{name}-") for one in ids)
    )


def _tried(root: Path, unit: Unit, limits: Limits, *, builds: bool) -> tuple[str, ...]:
    """What fails the course's build as it is. An InputError if it can take no unit."""
    with git.workspace(root, coding.left_out(root, root)) as space:
        for path in (unit.path("topic"), f"{unit.shelf}/book.md", SETTINGS):
            top = space.folder / Path(path).parts[0]
            if top.is_symlink() or space.ignored(path) or (top.is_file() and path != SETTINGS):
                raise InputError(
                    f"{top.name} is a link, is in the way, or is ignored by Git, so a branch can't "
                    f"hold {path}"
                )
        with_reference(typed_text(root / SETTINGS, SETTINGS), unit.entry(space.folder))
        try:
            return tuple(build(space.folder, root, limits).failures) if builds else ()
        except GateError as error:
            raise InputError(
                f"the course does not build as it is. Mend it first:\n{error}"
            ) from None
