import errno
import os
from datetime import date

import pytest

from coursemake.coach import frame
from coursemake.coach.editing import FrameEditor
from coursemake.core.coaching import Action, ServiceError

PARTS = "# Values\n- Honesty\n\n# Goals\n- Run\n{}\n# Habits\n* Phone\n{}"


def action(text="Swim", target="", old=""):
    return Action(effector="frame", text=text, target=target, old=old)


def perform(place, *given, again=False, **named):
    return FrameEditor(place).perform(action(*given, **named), "key", again=again)


def old(place, text):
    return next(one.old for one in frame.read(place, date(2027, 1, 1)).entries if one.text == text)


@pytest.mark.parametrize(
    "note",
    [
        "* [x] Run\n  - shoes\n«* [ ] Swim\n»\n## Done\n* [x] Row\n",
        "\ufeff9) Run\r\n«10) Swim\r\n»",
        "- Run«\n- Swim»",
        "• Run\n«• Swim\n»",
        "Run\nRow\n«Swim\n»",
        "I want to run.\n«\nSwim\n»",
        "# Goals\n## Run\n- shoes\n«\n## Swim\n»",
        "# Goals\n«\n- Swim\n»\n# Values\n- Honesty\n",
        "# Goals\n## This term\n- Run\n«- Swim\n»## Next year\n- Row\n",
        "| # | Goal | Due |\n|-|-|-|\n| 1 | Run | 3 May |\n«|  | Swim |  |\n»",
        "# Values\n- Honesty\n«\n## Goals\n\n- Swim\n»",
        "- Run\n«- Swim\n»<!--\nhidden\n-->\n",
        "«# Goals\n\n- Swim\n»",
        PARTS.format("«- Swim\n»", ""),
    ],
)
def test_a_goal_is_added_once_in_the_notes_own_style(tmp_path, note):
    start, added, end = note.replace("»", "«").split("«")
    (file := tmp_path / "me.md").write_bytes((start + end).encode())
    for again in (False, True):
        perform(file, again=again)
        assert file.read_bytes().decode() == start + added + end


def test_a_target_may_name_the_part(tmp_path):
    (tmp_path / "me.md").write_text(PARTS.format("", ""))
    perform(tmp_path, "Snacks", "me.md#habits")
    assert (tmp_path / "me.md").read_text() == PARTS.format("", "* Snacks\n")


def test_the_goals_note_is_found_or_made(tmp_path):
    perform(place := tmp_path / "frame")
    assert (place / "goals.md").read_text() == "# Goals\n\n- Swim\n"
    (place / "goals.md").rename(place / "Ziele.md")
    (place / "values.md").write_text("- Honesty\n")
    assert perform(place, "Row").ref == "Ziele.md:4"
    assert perform(place, "Thrift", "values.md").ref == "values.md:2"


def test_a_replacement_is_its_diff_and_keeps_all_else(tmp_path):
    real, link = tmp_path / "real.md", tmp_path / "goals.md"
    real.write_bytes("\ufeff- Run\r\n  1. [ ] shoes\n- Row".encode())
    real.chmod(0o640)
    link.symlink_to(real)
    change = action("- new\nshoes", "goals.md", old(link, "shoes"))
    real.write_bytes(real.read_bytes().replace(b"- Run", b"- Ski\r\n- Run"))
    assert FrameEditor(link).describe(change).split("\n") == [
        "Replace line 3 of goals.md.", "--- goals.md", "+++ goals.md", "@@ -1,4 +1,4 @@",
        " - Ski", " - Run", "-  1. [ ] shoes", "+  1. [ ] new shoes", " - Row",
    ]  # fmt: skip
    for again in (False, True):
        FrameEditor(link).perform(change, "key", again=again)
        assert real.read_bytes().decode() == "\ufeff- Ski\r\n- Run\r\n  1. [ ] new shoes\n- Row"
    assert link.is_symlink() and real.stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("now", ["- [x] Run\n", "- [ ] Run far\n", ""])
def test_a_line_that_changed_is_not_replaced(tmp_path, now):
    (file := tmp_path / "goals.md").write_text("- [ ] Run\n")
    digest = old(file, "Run")
    file.write_text(now)
    with pytest.raises(ServiceError, match="changed or removed"):
        perform(file, target="goals.md", old=digest, again=True)
    assert file.read_text() == now


@pytest.mark.parametrize(
    "target",
    ["../out.md", "{}/out.md", ".h/a.md", "a.yaml", "out.md", "h.md", "y.md", "new.md", "\0"],
)
def test_only_a_note_of_the_frame_is_edited(tmp_path, target):
    (tmp_path / "frame/.h").mkdir(parents=True)
    files = [tmp_path / name for name in ("out.md", "frame/.h/a.md", "frame/a.yaml")]
    for file, link in zip(files, ("out.md", "h.md", "y.md"), strict=True):
        file.write_text("- Run\n")
        (tmp_path / "frame" / link).symlink_to(file)
    with pytest.raises(ServiceError):
        perform(tmp_path / "frame", target=target.format(tmp_path))
    assert {file.read_text() for file in files} == {"- Run\n"}


def test_words_that_would_hide_other_lines_are_refused(tmp_path):
    (file := tmp_path / "goals.md").write_text("- Run\n- Row\n\n# Values\n- Honesty -->\n")
    with pytest.raises(ServiceError, match="rest of"):
        perform(file, "Swim <!--", "goals.md", old(file, "Run"))


def test_a_note_that_cannot_be_read_or_written_stays_whole(tmp_path, monkeypatch):
    (file := tmp_path / "goals.md").write_bytes(b"- caf\xe9\n")
    with pytest.raises(ServiceError, match="not UTF-8"):
        perform(tmp_path)
    file.write_text("- Run\n")

    def full(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ServiceError, match="No space"):
        perform(tmp_path)
    assert [one.read_text() for one in tmp_path.iterdir()] == ["- Run\n"]
