"""Builds that are cut short, and courses that are copied or linked."""

import errno
import os
import signal

import pytest
from courses import TIDES, Folder, tree

from coursemake.workflow import ledger, run, steps

GIFT = "build/exports/course.gift"


def no_room(*_):
    raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


@pytest.mark.parametrize(
    ("owner", "name", "stop", "told"),
    [
        (ledger.Ledger, "seal", lambda _: signal.raise_signal(signal.SIGTERM), "was stopped"),
        (steps, "lesson", no_room, "Make room"),
    ],
)
def test_no_later_batch_starts(owner, name, stop, told, tmp_path, monkeypatch):
    monkeypatch.setattr(run, "BATCH", 1)
    monkeypatch.setattr(owner, name, stop)
    course = Folder(tmp_path)
    error = course.build(code=1).json["error"]
    assert told in error and "failed" not in error
    assert {topic for _, topic in course.ran()} == {"tides"}


def test_nothing_is_stale_with_new_dates_a_linked_site_or_an_export_cut_short(tmp_path):
    course = Folder(tmp_path, {"topics/tides.md": TIDES})
    course.build("all", GIFT)
    (course / "build/site").rename(tmp_path / "www")
    (course / "build/site").symlink_to(tmp_path / "www")
    course.write("build/site/lessons/gone.html", "A topic that is no more.")
    course.write("topics/tides.md", TIDES + "\nAn **ebb** is the fall of the sea after high water.")
    course.build("tides")
    for name in ("summary.json", "site/search-index.js"):  # As a copy of the course may date them.
        (course / "build" / name).touch()
    (course / GIFT).unlink()  # Snakemake does so before the job, and a kill may follow.
    course.build()
    assert {("gate", ""), ("search", "")} <= course.ran() and "ebb" in course.read(GIFT)
    assert list(tree(tmp_path / "www/lessons")) == ["tides.html"]
