"""One gate of `course.yaml` changes, and every other byte stays."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from coursemake.coach.settings import EFFECTORS
from coursemake.core.errors import InputError
from coursemake.workflow.coach_gates import set_gate
from coursemake.workflow.coach_settings import coaching

OTHERS = "    focus: confirm\n    review: confirm\n    lesson: confirm\n"
FOUR = f"  effectors:\n    capture: auto\n{OTHERS}"
FLOW = "{capture: auto, focus: confirm, review: confirm, lesson: confirm}"
UNDER = "# Мой курс 📚\ncoach:  # mine\n  Effectors:{}\n  frame: me/\ntitle: 'Año  1'\n"
SECTIONS = {
    "\n    capture: confirm  # ask": "\n    capture: auto  # ask",
    "\n    Capture:\n    review:": "\n    Capture: auto\n    review:",
    "\n    capture:  # ask": "\n    capture: auto  # ask",
    "\n    capture: ~": "\n    capture: auto",
    "\n    capture: {path: a.md, Gate: OFF}": "\n    capture: {path: a.md, Gate: auto}",
    "\n    capture: {path: a.md}": "\n    capture: {gate: auto, path: a.md}",
    "\n    capture:\n      path: a.md": "\n    capture:\n      path: a.md\n      gate: auto",
    "\n    capture:\n      gate:": "\n    capture:\n      gate: auto",
    "\n    review:  # a": "\n    review:  # a\n    capture: auto",
    " {capture, review}": " {capture: auto, review}",
    " { review, capture }": " { review, capture: auto }",
    " {capture: , review: auto}": " {capture: auto, review: auto}",
    " {}": " {capture: auto}",
    " []": " {capture: auto}",
    " [review, 'Capture']  # a": " {review: confirm, 'Capture': auto}  # a",
    "\n  - review  # a-b\n  - capture": "\n    review: confirm  # a-b\n    capture: auto",
    "\n    - review": "\n      review: confirm\n      capture: auto",
    " review": " {review: confirm, capture: auto}",
    "": f" {FLOW}",
}
FILES = {UNDER.format(old): UNDER.format(new) for old, new in SECTIONS.items()} | {
    "": f"coach:\n{FOUR}",
    "# Mine": f"# Mine\ncoach:\n{FOUR}",
    "title: A": f"title: A\ncoach:\n{FOUR}",
    "\ufeffcoach:\n  frame: me\n\nid: a": f"\ufeffcoach:\n  frame: me\n{FOUR}\nid: a",
    "coach:\nid: a\n": f"coach: {{effectors: {FLOW}}}\nid: a\n",
    '{"coach": {"frame": "me"}}': f'{{"coach": {{effectors: {FLOW}, "frame": "me"}}}}',
    "coach:\n  effectors:\n    capture:": "coach:\n  effectors:\n    capture: auto",
}


@pytest.fixture
def file(tmp_path):
    (tmp_path / "topics").mkdir()
    return tmp_path / "course.yaml"


def test_every_spelling_keeps_its_other_bytes(file):
    for old, new in FILES.items():
        for end in ("\n", "\r\n")[: 1 + ("\n" in old)]:
            file.write_bytes(old.replace("\n", end).encode())
            gates = coaching(file.parent).gates()
            assert set_gate(file.parent, "capture", "auto").gates() == gates | {"capture": "auto"}
            assert file.read_bytes().decode() == new.replace("\n", end)


def test_closing_a_gate_keeps_its_settings_and_one_that_is_so_already_is_not_written(file):
    set_gate(file.parent, "review", "confirm")
    set_gate(file.parent, "marvin", "off")
    assert not file.exists()
    file.write_text("coach: {effectors: {capture: {path: a.md}}}\n")
    file.chmod(0o600)
    capture = set_gate(file.parent, "Capture", "OFF").effectors.capture
    assert (capture.gate, capture.path, file.stat().st_mode & 0o777) == ("off", "a.md", 0o600)


@pytest.mark.parametrize(
    ("text", "effector", "gate", "told"),
    [
        ("", "captrue", "auto", "capture"),
        ("", "capture", "", "off, confirm or auto"),
        ("coach: [", "capture", "auto", "broken YAML"),
        ("coach: {effectors: {focus: &g off, review: *g}}", "focus", "auto", "`focus: auto`"),
        ("coach: {effectors: {focus: &g {}, review: *g}}", "review", "auto", "`review: auto`"),
    ],
)
def test_what_cannot_be_done_rightly_is_not_done(file, text, effector, gate, told):
    file.write_text(text)
    with pytest.raises(InputError, match=told):
        set_gate(file.parent, effector, gate)
    assert file.read_text() == text


def test_calls_at_once_lose_nothing(file):
    with ThreadPoolExecutor(len(EFFECTORS)) as pool:
        list(pool.map(lambda name: set_gate(file.parent, name, "auto"), EFFECTORS))
    assert {*coaching(file.parent).gates().values()} == {"auto"}
