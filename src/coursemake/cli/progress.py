"""`progress` and `feedback`: the learner record, with no build and no host."""

import json as jsonlib
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, answer, from_here, options, tell
from coursemake.cli.learn import LearnerName, learner_name
from coursemake.core.errors import GateError, InputError

if TYPE_CHECKING:
    from coursemake.tutor.record import Learner
    from coursemake.tutor.service import Tutor

_NO_RECORD = "There is no learner record here yet. `coursemake learn TOPIC` begins one."


def progress(
    topic: Annotated[str, typer.Argument(help="Only this topic.")] = "",
    learner: LearnerName = "",
    whole_class: Annotated[bool, typer.Option("--class", help="Show all the learners.")] = False,
    export: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Write all that is held on the learner; - prints it."),
    ] = None,
    erase: Annotated[bool, typer.Option("--erase", help="Erase the learner for good.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Erase without asking.")] = False,
    json: Json = False,
) -> None:
    """Show a learner's mastery, misconceptions and reviews; or export or erase their record."""
    if sum((bool(topic), whole_class, export is not None, erase)) > 1:
        raise InputError("progress takes only one of a topic, --class, --export and --erase")
    if whole_class and learner:
        raise InputError("--class shows every learner, so it takes no --learner")
    if yes and not erase:
        raise InputError("--yes goes with --erase")
    if whole_class:
        _class()
    elif export is not None:
        _export(learner_name(learner), export)
    elif erase:
        _erase(learner_name(learner), yes)
    else:
        _show(learner_name(learner), topic)


def feedback(
    signal: Annotated[str, typer.Argument(metavar="up|down|confused")],
    note: Annotated[str, typer.Argument(help="A few words for the teacher.")] = "",
    topic: Annotated[
        str, typer.Option("--topic", metavar="TOPIC", help="The default is your latest question.")
    ] = "",
    learner: LearnerName = "",
    json: Json = False,
) -> None:
    """Tell the teacher what you think of the teaching."""
    from coursemake.tutor.feedback import give

    with _opened() as tutor:
        one = give(tutor, _known(tutor, learner_name(learner)), signal, topic=topic, note=note)
    about = (one.topic or "the course") + (f", question {one.item}" if one.item else "")
    answer(one._asdict() | {"at": one.at.isoformat()}, f"Noted: {one.signal}, on {about}.")


def _show(name: str, topic: str) -> None:
    from coursemake.cli.standings import of_learner
    from coursemake.tutor.feedback import named_topic
    from coursemake.tutor.progress import Progress, progress

    if not _has_record():
        answer(Progress(learner=name).model_dump(mode="json"), _NO_RECORD)
        return
    with _opened() as tutor:
        learner = _known(tutor, name)
        found = progress(tutor, learner, topic and named_topic(tutor, learner, topic))
    answer(found.model_dump(mode="json"), of_learner(found))


def _class() -> None:
    from coursemake.cli.standings import of_class
    from coursemake.tutor.classroom import Overview, overview

    if not _has_record():
        answer(Overview().model_dump(mode="json"), _NO_RECORD)
        return
    with _opened() as tutor:
        found = overview(tutor)
    answer(found.model_dump(mode="json"), of_class(found))


def _export(name: str, target: str) -> None:
    from coursemake.core import files
    from coursemake.tutor.privacy import export

    with _opened() as tutor:
        held = export(tutor, _known(tutor, name))
    written = jsonlib.dumps(held.model_dump(mode="json"), ensure_ascii=False, indent=1)
    if target == "-":
        print(written)
        return
    path = Path(target).resolve()
    if path.is_relative_to((options.root / "state").resolve()):
        raise InputError(f"{target}: an export may not be written into state/")
    if path.exists() and not _replaceable(path):
        raise InputError(f"{target}: this exists and is not an export; give a new file's name")
    files.write(path, written + "\n")
    path.chmod(0o600)
    answer({"learner": held.learner, "path": str(path)}, f"Wrote {from_here(path)}.")


def _replaceable(path: Path) -> bool:
    from coursemake.tutor.privacy import Export

    try:
        return path.is_file() and bool(not path.stat().st_size or Export.load(path))
    except ValueError:
        return False


def _erase(name: str, confirmed: bool) -> None:
    from coursemake.tutor.privacy import erase

    with _opened() as tutor:
        learner = _known(tutor, name)
        if not confirmed:
            if not sys.stdin.isatty():
                raise InputError(f"add --yes to erase the record of {learner.name} for good")
            tell(f"Erase the record of {learner.name} for good? [y/N] ", end="")
            if sys.stdin.readline().strip().lower() not in ("y", "yes"):
                raise GateError("Nothing was erased.")
        erase(tutor, learner)
    answer({"learner": learner.name, "erased": True}, f"Erased the record of {learner.name}.")


def _has_record() -> bool:
    from coursemake.tutor.database import exists
    from coursemake.tutor.record import FILE

    if not options.root.is_dir():
        raise InputError(f"{options.root}: there is no such folder")
    return exists(options.root / FILE)


@contextmanager
def _opened() -> Iterator["Tutor"]:
    from coursemake.tutor.service import Tutor

    if not _has_record():
        raise InputError(_NO_RECORD)
    tutor = Tutor(options.root)
    with closing(tutor.record.database):
        yield tutor


def _known(tutor: "Tutor", name: str) -> "Learner":
    from coursemake.core.faults import suggest

    if found := tutor.record.named(name):
        return found
    names = (one.name for one in tutor.record.learners())
    hint = suggest(name[:100], names) or " `coursemake progress --class` lists the learners."
    raise InputError(f"there is no learner {name[:100]!r}.{hint}")
