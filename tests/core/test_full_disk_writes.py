"""A write that runs out of room leaves the file as it was."""

import resource
from contextlib import contextmanager

import pytest

from coursemake.adapters import folders
from coursemake.adapters.sandbox import run_python
from coursemake.core import files
from coursemake.core.events import Ended, Spent
from coursemake.core.trace import Trace, read


@contextmanager
def refused_past(size, path):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    with pytest.raises(OSError) as caught:
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
        try:
            yield
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert caught.value.filename == str(path)


def test_a_trace_is_left_with_no_half_line(tmp_path):
    trace, event = Trace(tmp_path, "a"), Ended(state="aborted", reason="", digest="", spent=Spent())
    with refused_past(10, trace.path):
        trace.add(event)
    assert not trace.path.exists()
    trace.add(event)
    with refused_past(trace.path.stat().st_size + 10, trace.path):
        trace.add(event)
    trace.add(event)
    assert len(list(read(trace.path))) == 2


def test_a_kept_file_keeps_its_words_its_link_and_its_mode(tmp_path):
    real, link = tmp_path.resolve() / "real", tmp_path / "link"
    real.write_text("old")
    real.chmod(0o600)
    link.symlink_to(real)
    with refused_past(2, real):
        files.keep(link, "new")
    assert real.read_text() == "old" and len(list(tmp_path.iterdir())) == 2
    files.keep(link, "new")
    assert link.is_symlink() and real.read_text() == "new" and real.stat().st_mode & 0o777 == 0o600


def test_code_that_ran_on_a_full_disk_gets_no_verdict(monkeypatch):
    monkeypatch.setattr(folders, "LEAST_ROOM", 10**30)
    with pytest.raises(OSError, match="No space left"):
        run_python(["print(1)"], echo=False, seconds=60)
