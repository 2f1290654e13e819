"""An export holds all of one learner, and an erasure leaves none of their bytes."""

import io
import json
import sqlite3
import subprocess
from contextlib import closing

import jsonschema
import pytest
from courses import CHECKOUT, tree
from tutoring import Talk

from coursemake.core.trace import Trace
from coursemake.core.traces import beside
from coursemake.tutor import database, feedback, privacy
from coursemake.tutor.database import RecordError
from coursemake.tutor.record import FILE, Record, UnknownError

ONE = ("--learner", "learner one")


def busy(course, tutor, name, word):
    """A learner whose word is in every place that can hold one."""
    talk = Talk(tutor, "quiz", "slope", name=name).play(most=3)
    talk.say(f"{word} " * 900)
    tutor.record.add(talk.learner, talk.responses[0].replace(text=f"{word} answer"), word)
    Talk(tutor, "bridge", "slope", f"{word} farming", name=name)
    feedback.give(tutor, talk.learner, "confused", note=f"{word} note")
    trace = Trace(course / "state/traces", f"tutor-{talk.id}").path
    course.write(trace, f"{word} trace")
    course.write(beside(trace), f"{word} result")
    course.write(f"state/history/{talk.learner.id}", f"{word} typed")
    return talk


@pytest.fixture
def talks(course, tutor):
    return busy(course, tutor, "learner one", "quokka"), busy(
        course, tutor, "learner two", "wombat"
    )


def test_an_export_holds_all_of_one_learner_and_fits_its_schema(course, tutor, talks):
    talk, path = talks[0], course / "mine.json"
    assert [course.run("progress", "--export", path, *ONE).code for _ in range(2)] == [0, 0]
    written = path.read_text("utf-8")
    held = json.loads(written)
    schema = json.loads((CHECKOUT / "schemas/learner.schema.json").read_bytes())
    jsonschema.Draft202012Validator(schema).validate(held)
    assert (held["format"], path.stat().st_mode & 0o077) == (1, 0)
    assert all(f"quokka {place}" in written for place in ("answer", "farming", "note", "typed"))
    assert not any(word in written for word in ("wombat", "learner two", talks[1].learner.id))
    quiz = next(one for one in held["conversations"] if one["id"] == talk.id)
    assert [one["turn"]["say"] for one in quiz["exchanges"]] == [one.say for one in talk.turns]
    assert (quiz["exchanges"][-1]["message"].count("quokka"), quiz["traces"]) == (
        900,
        ["quokka trace"],
    )
    loaded = privacy.Export.load(path)
    assert list(loaded.responses) == talk.responses
    assert len(loaded.schedule) == len(tutor.record.schedule(talk.learner)) > 0


@pytest.mark.parametrize("target", [FILE, "state/copy.json", "topics/slope.md", "topics"])
def test_an_export_replaces_nothing_else(course, tutor, target):
    tutor.record.learner("learner one")
    before = tree(course / "topics")
    assert course.run("progress", "--export", course / target, *ONE).code == 2
    assert (tree(course / "topics"), len(Record(course.root).learners())) == (before, 1)
    assert not (course / "state/copy.json").exists()


def test_an_erasure_leaves_no_byte_while_a_host_runs_and_spares_the_others(course, tutor, talks):
    gone, spared = (talk.learner for talk in talks)
    theirs = [b"quokka", b"learner one", gone.id.encode(), talks[0].id.encode()]
    before = privacy.export(tutor, spared)

    def left():
        # Another process reads, since closing a file here would drop the connection's locks.
        found = subprocess.run(
            ["tar", "c", "state"], cwd=course.root, capture_output=True, check=True
        )
        return [word for word in theirs if word in found.stdout]

    assert left() == theirs
    assert course.run("progress", "--erase", "--yes", *ONE, "--json").json["erased"]
    assert left() == []
    assert privacy.export(tutor, spared) == before
    assert talks[1].say("hint").number == 4
    for use in (
        lambda: talks[0].say("hello"),
        lambda: tutor.start(gone, "quiz", "slope"),
        lambda: tutor.record.add(gone, before.responses[0]),
        lambda: feedback.give(tutor, gone, "up"),
        lambda: privacy.export(tutor, gone),
    ):
        with pytest.raises(UnknownError):
            use()
    assert left() == []


def test_bytes_that_a_reader_keeps_alive_are_reported(tutor, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    record = Record(tutor.root)
    learner = record.learner("learner one")
    with closing(sqlite3.connect(tutor.root / FILE)) as reader:
        reader.execute("BEGIN").execute("SELECT * FROM learners").fetchall()
        with pytest.raises(RecordError, match="the old bytes remain"):
            record.erase(learner)
    record.database.close()
    tutor.record.database.close()
    assert not any(b"learner one" in data for data in tree(tutor.root / "state").values())


@pytest.mark.parametrize(
    ("terminal", "typed", "code"), [(False, "y\n", 2), (True, "\n", 1), (True, "Yes\n", 0)]
)
def test_an_erasure_needs_a_persons_yes(course, tutor, monkeypatch, terminal, typed, code):
    class Stream(io.StringIO):
        def isatty(self):
            return terminal

    tutor.record.learner("learner one")
    monkeypatch.setattr(io, "StringIO", Stream)
    assert course.run("progress", "--erase", *ONE, typed=typed).code == code
    assert len(tutor.record.learners()) == bool(code)
