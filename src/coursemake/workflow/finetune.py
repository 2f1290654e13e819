"""Gathers a build and its learner record, and writes the fine-tuning export."""

import shutil
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from pydantic import ValidationError

from coursemake.core import faults, files
from coursemake.core.errors import InputError
from coursemake.lab.finetune import dataset
from coursemake.lab.finetune.manifest import DataManifest, Request
from coursemake.lab.finetune.sessions import Talk
from coursemake.lessons.checklist import Checklist
from coursemake.publish.credits import Credits
from coursemake.tutor import database
from coursemake.tutor.catalogue import Catalogue, UnavailableError
from coursemake.tutor.privacy import FINETUNE
from coursemake.tutor.record import FILE, Learner, Record
from coursemake.tutor.transcripts import Transcripts

MANIFEST = "manifest.json"
MOST_TURNS = 200_000


def requested(given: object) -> Request:
    """The options under the workflow's `finetune` key."""
    try:
        return Request.model_validate(given)
    except ValidationError as error:
        raise InputError(faults.first(error, "finetune")) from None


@contextmanager
def _record(root: Path) -> Iterator[Record | None]:
    """An export makes no record where there is none."""
    if not database.exists(root / FILE):
        yield None
        return
    record = Record(root)
    with closing(record.database):
        yield record


def check(root: Path, request: Request) -> None:
    """Raise if the record is damaged or too large."""
    with _record(root) as record:
        if record and request.source != "artifacts":
            turns = record.database.rows(int, "SELECT count(*) FROM turns")[0]
            if turns > MOST_TURNS:
                raise InputError(
                    f"the record has {turns:,} turns, and an export takes {MOST_TURNS:,} at most; "
                    "choose the source `artifacts`"
                )


def _held(root: Path, request: Request) -> tuple[list[Learner], list[Talk]]:
    check(root, request)
    with _record(root) as record:
        if record is None:
            return [], []
        if request.source == "artifacts":
            return record.learners(), []
        transcripts, learners = Transcripts(record), record.learners()
        held = [one for learner in learners for one in transcripts.of(learner)]
        talks = (Talk(one.state, transcripts.exchanges(one)) for one in held)
        return learners, [talk for talk in talks if talk.exchanges]


def key(root: Path, given: object) -> str:
    """A digest of the options, and of all that the export reads from the learner record."""
    request = requested(given)
    learners, talks = _held(root, request)
    said = (files.digest([(e.message, e.turn.stored()) for e in one.exchanges]) for one in talks)
    return files.digest(request.model_dump(), learners, sorted(said))


def _inputs(root: Path, request: Request) -> dataset.Inputs:
    catalogue = Catalogue(root)
    outline = catalogue.outline
    materials, withheld = {}, {}
    try:
        credits = Credits.load(root / "build/credits.json")
        for topic in (one.id for one in outline.topics):
            claims = Checklist.load(root / "build/lessons" / topic / "checklist.json").claims
            if material := catalogue.ready(topic):
                materials[topic] = material
                withheld[topic] = [one.text for one in claims if one.status != "verified"]
    except (FileNotFoundError, ValidationError):
        raise UnavailableError("the course is not built; run `coursemake build`") from None
    revising = [one.id for one in outline.topics if one.id not in materials]
    held = _held(root, request)
    return dataset.Inputs(outline.title, credits, materials, revising, withheld, *held)


def write(root: Path, request: Request, folder: Path) -> DataManifest:
    """Replace a folder with the export of a built course."""
    while True:
        inputs = _inputs(root, request)
        written, manifest = dataset.make(inputs, request)
        shutil.rmtree(folder, ignore_errors=True)
        for name, content in written.items():
            files.write(folder / name, content)
        manifest.save(folder / MANIFEST)
        # An erasure removes the export, but one that came meanwhile found nothing to remove.
        with _record(root) as record:
            if record is None or {*inputs.learners} <= {*record.learners()}:
                return manifest


def export(root: Path, given: object) -> None:
    """The body of the rule."""
    write(root, requested(given), root / FINETUNE)
