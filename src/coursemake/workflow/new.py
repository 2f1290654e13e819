"""Has a model write the notes of a new topic, on the governed loop."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from slugify import slugify

from coursemake.adapters.providers import offer
from coursemake.adapters.replies import Recorded
from coursemake.core import files, loop
from coursemake.core.brief import Brief, UnreadableError, no_tools
from coursemake.core.errors import GateError, InputError
from coursemake.core.events import Ended, Event, Verified
from coursemake.core.governance import POLICY, Governance, governance
from coursemake.core.model import Message, Reply
from coursemake.core.ports import Limits
from coursemake.core.prompts import Prompts
from coursemake.core.text import primary
from coursemake.core.trace import Trace
from coursemake.lessons.composing import reply, substance
from coursemake.lessons.composing.markdown import markdown
from coursemake.sources.notices import is_notice
from coursemake.sources.shape import INDEXES
from coursemake.workflow import models
from coursemake.workflow.coding import traces_folder
from coursemake.workflow.discovery import discover
from coursemake.workflow.library import Library
from coursemake.workflow.naming import name_topics
from coursemake.workflow.settings import Drafting, Settings, course_settings, typed_text

_LONGEST_ID = 60
_TEMPERATURE = 0.2
_DEVICES = {
    "con",
    "prn",
    "aux",
    "nul",
    *(f"{port}{n}" for port in ("com", "lpt") for n in range(10)),
}
"""What Windows does not allow as a file's name."""
_LANGUAGES = {
    "en": "English", "de": "German", "es": "Spanish", "fr": "French", "pt": "Portuguese",
    "ru": "Russian", "zh": "Chinese",
}  # fmt: skip


class Wish(NamedTuple):
    """What the teacher asked for. All but the subject may be empty."""

    subject: str
    model: str = ""
    level: str = ""
    language: str = ""
    name: str = ""


class Written(NamedTuple):
    """The new topic."""

    id: str
    path: Path
    model: str
    trace: Path
    ended: Ended


def write_notes(root: Path, wish: Wish, watch: Callable[[Event], None]) -> Written:
    """Ask the model afresh. Unless its notes pass, nothing is written but the trace."""
    settings = course_settings(root)
    model = Recorded(models.choose(root, "author", wish.model), root / "replies", replay=False)
    if lack := models.lack(model.name):
        raise InputError(_no_model(model.name, lack))
    identity = topic_id(wish.name or wish.subject)
    path = root / "topics" / f"{identity}.md"
    _refuse_clash(root, settings, path, wish)
    policy, asked = _policy(root, settings.drafting), wish.language or settings.language or ""
    passed: list[str] = []

    def accept(said: Reply, _: Limits) -> Verified:
        try:
            notes = reply.read(said.text)
            faults = list(substance.faults(notes, wish.subject, asked))
        except UnreadableError as error:
            faults = [str(error)]
        if faults:
            return Verified(passed=False, text=" ".join(faults))
        spoken = substance.spoken(notes, asked)
        notes = substance.tidied(notes, spoken)
        passed.append(markdown(notes, wish.subject, model.name, spoken.code, declare=bool(asked)))
        return Verified(passed=True, text="The notes are whole.", digest=files.digest(passed[0]))

    brief = _brief(Prompts(root), wish, identity, asked)
    trace = Trace(traces_folder(root), brief.subject, watch)
    ended = loop.run(brief, (), no_tools, policy, accept, model=model, trace=trace)
    if ended.state != "completed":
        raise GateError(
            f"{model.name} wrote no usable notes ({ended.state}): {ended.reason}\n"
            f"No topic was made. Try again, or name another model with --model. Trace: {trace.path}"
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    path.touch(exist_ok=False)  # One may have been made while the model wrote.
    try:
        files.keep(path, passed[0])
    except OSError:
        path.unlink()
        raise
    model.keep()
    return Written(identity, path, model.name, trace.path, ended)


def topic_id(subject: str) -> str:
    """A name that is safe for a file, and that a course reads as a topic with this id."""
    signs = [["++", " plus plus "], ["# ", " sharp "]]
    slug = slugify(f"{subject} ", max_length=_LONGEST_ID, word_boundary=True, save_order=True,
                   replacements=signs)  # fmt: skip
    if slug in (*INDEXES, *_DEVICES) or is_notice(f"{slug}.md"):
        return f"on-{slug}"
    return slug or f"topic-{files.digest(subject)[:6]}"


def _no_model(name: str, lack: str) -> str:
    return (
        f"`new` needs a model, and {name} can't be used: {lack}.{offer()}\n"
        "Nothing was written. Do one of these:\n"
        "  coursemake model pull                get a small local model, which needs no key\n"
        "  coursemake setup                     choose another model\n"
        "  coursemake init DIR --from NOTES     use notes that you have, or put some in topics/"
    )


def _refuse_clash(root: Path, settings: Settings, path: Path, wish: Wish) -> None:
    cure = "Nothing was written. For a second topic, give it another id with --name."
    if os.path.lexists(path):
        raise InputError(f"topics/{path.name} is already there. {cure}")
    folder = next(one for one in path.parents if os.path.lexists(one))
    if not folder.is_dir() or not os.access(folder, os.W_OK):
        raise InputError(f"{folder} is not a folder that can be written to")
    if not (settings.topics or path.parent.is_dir()):
        return
    found = discover(root, settings)
    for topic in name_topics(found, Library(root), lambda *_: None):
        is_same = not wish.name and topic.title.casefold() == wish.subject.casefold()
        if is_same or path.stem in (topic.id, slugify(str(topic.stem))):
            file = topic.document or topic.overlay
            raise InputError(f"{file and file.name} is already the topic {topic.id}. {cure}")


def _policy(root: Path, limits: Drafting) -> Governance:
    """The governance policy, tightened to what the course lets its author spend."""
    if not limits.calls:
        raise InputError("course.yaml: drafting: calls is 0, so no model may be asked")
    policy = governance(typed_text(root / POLICY, POLICY))
    turns = min(policy.budget.turns, limits.repairs + 1, limits.calls)
    budget = policy.budget.replace(turns=turns, cost=min(policy.budget.cost, limits.cap))
    return policy.replace(budget=budget)


def _brief(prompts: Prompts, wish: Wish, identity: str, code: str) -> Brief:
    named = _LANGUAGES.get(primary(code), "the language")
    language = code and (named if code in _LANGUAGES else f"{named} with the code {code}")
    values = {"subject": wish.subject, "level": wish.level, "language": language}
    system, user = (prompts.render(name, **values) for name in ("notes-system", "notes"))
    return Brief(
        subject=f"new-{identity}",
        messages=(Message(role="system", text=system), Message(role="user", text=user)),
        basis=files.digest(system, user),
        topic=identity,
        shape=reply.shape(),
        temperature=_TEMPERATURE,
    )
