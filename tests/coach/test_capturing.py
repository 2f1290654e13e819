import resource
import signal
from contextlib import contextmanager

import pytest

from coursemake.coach import capturing
from coursemake.coach.capturing import TRIES, CaptureFile
from coursemake.core.coaching import Action, ServiceError


def capture(root, text="café", key="a", path="inbox.md", again=False):
    action = Action(effector="capture", text=text)
    return CaptureFile(root, path).perform(action, key, again=again)


@contextmanager
def room_for(size):
    """The system itself stops a write at this size, as a full disk does."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


@pytest.mark.parametrize(
    ("path", "before", "added"),
    [
        ("in.md", "# Inbox", "\n- a b\n"),
        ("in.MD", "\ufeff* [x] old\r\n", "* [ ] a b\r\n"),
        ("in.md", "\ufeff", "- a b\n"),
        ("in.txt", "old\n", "a b\n"),
        ("in.org", "#+title: In\n", "* a b\n"),
    ],
)
def test_one_line_is_added_in_the_files_own_style(tmp_path, path, before, added):
    (tmp_path / path).write_bytes(before.encode())
    capture(tmp_path, "a\nb", path=path)
    assert (tmp_path / path).read_bytes().decode() == before + added


def test_a_link_into_a_missing_folder_at_home_stays_a_link(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "in.md").symlink_to("new/real.md")
    capture(tmp_path / "course", "x", path="~/in.md")
    assert (tmp_path / "in.md").is_symlink()
    assert (tmp_path / "new/real.md").read_text() == "- x\n"


@pytest.mark.parametrize("target", ["course.yaml", "folder.md", "inbox.md", "wide.md"])
def test_what_is_no_text_file_is_refused(tmp_path, target):
    files = {"course.yaml": b"id: x\n", "wide.md": "- x\n".encode("utf-16")}
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "folder.md").mkdir()
    (tmp_path / "inbox.md").symlink_to(target)
    with pytest.raises(ServiceError, match=r"inbox\.md"):
        capture(tmp_path)
    assert {name: (tmp_path / name).read_bytes() for name in files} == files


def test_a_retry_adds_nothing_and_the_same_thought_another_time_does(tmp_path):
    for key, again in [("a", False), ("a", True), ("b", True), ("a", True), ("b", True)]:
        capture(tmp_path, "x", key, again=again)
    assert (tmp_path / "inbox.md").read_text() == "- x\n- x\n"
    (tmp_path / "inbox.md").write_text("# Sorted\n- [x] x\n- [ ] x\n")
    capture(tmp_path, "x", "b", again=True)
    assert (tmp_path / "inbox.md").read_text() == "# Sorted\n- [x] x\n- [ ] x\n"


def test_a_crash_after_any_byte_is_made_good(tmp_path):
    before, file = "- café".encode(), tmp_path / "inbox.md"
    file.write_bytes(before)
    capture(tmp_path)
    for size in range(len(before), len(whole := file.read_bytes()) + 1):
        file.write_bytes(whole[:size])
        capture(tmp_path, again=True)
        assert file.read_bytes().decode() == "- café\n- café\n"


def test_a_full_disk_leaves_the_file_as_it_was_and_the_thought_is_not_lost(tmp_path):
    before, file = "- old\n" * 200, tmp_path / "inbox.md"
    file.write_text(before)
    with pytest.raises(ServiceError, match="nothing was added"), room_for(len(before) + 3):
        capture(tmp_path, "milk")
    assert file.read_text() == before
    capture(tmp_path, "oat milk", "b")
    capture(tmp_path, "milk", "c")
    capture(tmp_path, "milk", again=True)
    assert file.read_text() == before + "- oat milk\n- milk\n- milk\n"
    assert "milk" not in (tmp_path / TRIES).read_text()


def test_limits_are_told(tmp_path, monkeypatch):
    with pytest.raises(ServiceError, match="no text"):
        capture(tmp_path, " \n")
    capture(tmp_path)
    (tmp_path / TRIES).write_text('{"format": 2}')
    with pytest.raises(ServiceError, match="newer version"):
        capture(tmp_path)
    monkeypatch.setattr(capturing, "LARGEST", 3)
    with pytest.raises(ServiceError, match="limit"):
        capture(tmp_path)
