"""The record keeps what it has acknowledged, through crashes and upgrades."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from coursemake.core.errors import InputError
from coursemake.tutor import database
from coursemake.tutor.database import RecordError
from coursemake.tutor.record import FILE, Record

HERE = Path(__file__).parent
NEXT = ("ALTER TABLE learners ADD COLUMN colour TEXT", "UPDATE learners SET colour = 'red'")


def old_record(root):
    (root / "state").mkdir()
    shutil.copy(HERE.parent / "formats/v1" / FILE, root / FILE)
    return root


def selected(root, query):
    with closing(sqlite3.connect(root / FILE)) as link:
        return link.execute(query).fetchall()


def test_processes_that_race_and_are_killed_lose_nothing_that_they_acknowledged(tmp_path):
    command = [sys.executable, HERE / "record_writers.py", tmp_path, "4", "8"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert b"x" * 1000 in (tmp_path / f"{FILE}-wal").read_bytes()
    record, acknowledged = Record(tmp_path), sorted(done.stdout.split())
    (learner,) = record.learners()
    assert len(acknowledged) == 4 * 8 + 8
    assert sorted(one.entry for one in record.responses(learner)) == acknowledged
    assert sorted(one.entry for one in record.schedule(learner)) == acknowledged
    record.database.close()
    assert [path.name for path in (tmp_path / "state").iterdir()] == ["learners.sqlite"]


def test_an_old_record_ends_with_the_tables_of_a_new_one(tmp_path):
    roots = (old_record(tmp_path), tmp_path / "new ?#% é")
    for root in roots:
        Record(root).database.close()
    old, new = (selected(root, "SELECT sql FROM sqlite_master ORDER BY name") for root in roots)
    assert old == new
    assert (roots[1] / FILE).stat().st_mode & 0o077 == 0


def test_a_migration_runs_once(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, NEXT))
    old_record(tmp_path)
    for _ in range(2):
        Record(tmp_path).database.close()
    assert selected(tmp_path, "SELECT colour FROM learners") == [("red",)] * 2
    monkeypatch.undo()
    with pytest.raises(RecordError, match="a newer Coursemake"):
        Record(tmp_path)


def test_migrations_that_fail_at_the_end_change_nothing(tmp_path, monkeypatch):
    failing = ("DELETE FROM responses", "DROP TABLE missing")
    monkeypatch.setattr(database, "MIGRATIONS", (*database.MIGRATIONS, NEXT, failing))
    before = (old_record(tmp_path) / FILE).read_bytes()
    with pytest.raises(RecordError, match="no such table"):
        Record(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before
    monkeypatch.undo()
    record = Record(tmp_path)
    assert len(record.responses(record.learners()[0])) == 4


def test_a_record_that_stays_locked_is_reported_and_then_works(tmp_path, monkeypatch):
    monkeypatch.setattr(database, "PATIENCE", 0.01)
    first, second = Record(tmp_path), Record(tmp_path)
    with first.database.writing(), pytest.raises(RecordError, match="locked"):
        second.learner("learner one")
    assert second.learner("learner one") == first.learner(" Learner  ONE")


@pytest.mark.parametrize("name", ["", "x" * 101, "a\x1b[2Jb", "\udcff"])
def test_a_name_that_is_not_printable_is_refused(tmp_path, name):
    record = Record(tmp_path)
    with pytest.raises(InputError, match="printable"):
        record.learner(name)
    assert (record.named(name), record.learners()) == (None, [])
