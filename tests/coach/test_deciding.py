import json

import pytest
from coaching import Clock, Source, course, opened

from coursemake.coach.notes import SpiralFlagged
from coursemake.core.audit import audit
from coursemake.core.coaching import Done, Signal
from coursemake.core.errors import GateError
from coursemake.core.model import ProviderError

CAPTURE = {"effectors": ["capture"]}
SPIKE = Signal(kind="switching", text="90 switches.", ref="s", concern="rapid window switching")
LATE = Signal(kind="task", text="Essay is overdue.", ref="7", name="Essay", concern="overdue tasks")


def said(text="Do problem 1", **more):
    one = {"about": "f1", "effector": "capture", "text": text, "why": "It is next."} | more
    return {"status": "All is calm.", "proposals": [one]}


def sent(coach, number=0):
    return "\n\n".join(one.text for one in coach.model.requests[number].messages)


def test_a_model_is_sent_the_brief_and_its_run_is_traced(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE), replies=[said()])
    shown = coach.brief(coach.situation()).messages
    assert not (tmp_path / "state").exists()
    advice = coach.propose()
    assert coach.model.requests[0].messages == shown
    assert (advice.by, advice.status) == ("scripted", "All is calm.")
    assert [(one.text, one.why) for one in advice.proposals] == [("Do problem 1", "It is next.")]
    traces = list((tmp_path / "state/traces").rglob("*.jsonl"))
    assert len(traces) == 2 and all(audit(path).passed for path in traces)


@pytest.mark.parametrize("reply", ["Sure!", "{}", '{"proposals": 3}', ProviderError("it is down")])
def test_the_rules_run_if_the_model_fails_and_that_is_said(tmp_path, reply):
    advice = opened(course(tmp_path, **CAPTURE), replies=[reply, reply]).propose()
    assert advice.by == "rules" and "limits" in advice.proposals[0].text
    assert any("scripted gave no usable answer" in told for told in advice.notices)
    assert "JSON" not in " ".join(advice.notices)


def test_a_model_is_told_its_slip_and_may_mend_it(tmp_path):
    replies = [said(effector="frame", about="s99"), f"```json\n{json.dumps(said())}\n```"]
    coach = opened(course(tmp_path, effectors=["capture", "frame"]), replies=replies)
    assert coach.propose().proposals[0].text == "Do problem 1"
    assert "`about` must be" in sent(coach, 1)


def test_one_proposal_with_a_slip_does_not_cost_the_others(tmp_path):
    reply = {"status": "", "proposals": said(effector="lesson")["proposals"] + said()["proposals"]}
    advice = opened(course(tmp_path), replies=[reply]).propose()
    assert (advice.by, [one.effector for one in advice.proposals]) == ("scripted", ["capture"])


def test_the_task_to_complete_is_the_one_that_the_card_names(tmp_path):
    class Tasks:
        def describe(self, action):
            return "Completes it."

        def perform(self, action, key, *, again):
            return Done(f"Completed {action.target}.")

    reply = said("Water the plants", about="s1", effector="taskwarrior", change="complete")
    root = course(tmp_path, effectors=["taskwarrior"])
    coach = opened(root, replies=[reply], course=Source(), taskwarrior=Source([LATE]))
    coach.effector = lambda _: Tasks()
    [one] = coach.propose().proposals
    assert (one.text, coach.confirm(one.id).result) == ("Essay", "Completed 7.")


def test_a_model_ticks_off_the_line_that_it_names(tmp_path):
    reply = said(about="f2", effector="frame", change="complete")
    coach = opened(course(tmp_path, effectors=["frame"]), replies=[reply])
    coach.confirm(coach.capture("I got through the third one").proposals[0].id)
    assert "- [x] Read chapter 3\n- Read" in (tmp_path / "frame/goals.md").read_text()


def test_a_model_routes_a_thought_and_never_rewords_it(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE), replies=[said("Something else")])
    [one] = coach.capture("ask help@example.org about limits").proposals
    assert one.text == "ask help@example.org about limits"
    assert "example.org" not in sent(coach)


def test_a_discussion_can_replace_a_proposal_which_then_waits(tmp_path):
    replies = [said(), {"status": "It is the first.", "proposals": []}, said("Do half of it")]
    first = opened(course(tmp_path, **CAPTURE), replies=replies[:1]).propose().proposals[0]
    coach = opened(course(tmp_path, effectors={"capture": "auto"}), replies=replies[1:])
    assert coach.discuss(first.id, "Why that?").id == first.id
    second = coach.discuss(first.id, "I have ten minutes")
    assert "Why that?" in sent(coach, 1) and "It is the first." in sent(coach, 1)
    assert (second.text, second.state, len(second.discussion)) == ("Do half of it", "open", 2)
    assert [one.id for one in coach.board().proposals] == [second.id]


def test_the_brief_remembers_a_dismissal_and_its_reason(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE), replies=[said(), said("Try one", about="f3")])
    coach.dismiss(coach.propose().proposals[0].id, "the set was cancelled")
    advice = coach.propose()
    assert "the set was cancelled" in sent(coach, 1) and "1 dismissed" in sent(coach, 1)
    assert advice.by == "rules" and all("limits" not in one.text for one in advice.proposals)


def test_a_source_that_is_down_is_named_and_the_rest_go_on(tmp_path):
    sources = {"marvin": Source(down="status 503"), "taskwarrior": Source([LATE])}
    coach = opened(course(tmp_path, **CAPTURE), replies=[said()], course=Source(), **sources)
    assert coach.propose().notices == ("marvin is left out: status 503",)
    assert "Essay is overdue." in sent(coach) and "marvin could not be read" in sent(coach)
    assert (tmp_path / "state/coach-status.txt").read_text() == "Next: Do problem 1 (!)\n"


def test_the_budget_holds_and_no_source_crowds_out_another(tmp_path):
    tasks = [LATE.replace(text=f"Task {n} of a long list.", ref=str(n)) for n in range(400)]
    goals = "".join(f"- Goal number {n} of many\n" for n in range(200)) + "- Hand in the Essay\n"
    root = course(tmp_path, goals, brief_tokens=400)
    coach = opened(root, taskwarrior=Source(tasks), activitywatch=Source([SPIKE]))
    briefing = coach.brief(coach.situation())
    text = briefing.messages[1].text
    assert len(text.encode()) < 400 * 3 + 200 and briefing.left_out > 500
    assert all(one in text for one in ("90 switches", "Task 0 ", "Hand in the Essay", "left out"))


def test_a_mode_reads_only_its_own_sources_and_part_of_the_frame(tmp_path):
    course(tmp_path, modes={"Off-screen": {"collectors": "activitywatch", "frame": "values"}})
    (tmp_path / "frame/values.md").write_text("- Time with friends\n")
    coach = opened(tmp_path, taskwarrior=Source([LATE]), activitywatch=Source([SPIKE]))
    text = coach.brief(coach.situation("off_screen")).messages[1].text
    assert "90 switches" in text and "friends" in text
    assert "Essay" not in text and "chapter" not in text


def test_signs_from_two_sources_are_flagged_when_they_come_again(tmp_path):
    clock, tasks = Clock(), Source([LATE])
    coach = opened(course(tmp_path), clock, taskwarrior=tasks, activitywatch=Source([SPIKE]))
    flags = []
    for hours, signals in ((0, [LATE]), (1, [LATE]), (48, []), (48, [LATE]), (1, [LATE])):
        clock.pass_(hours=hours)
        tasks.signals = signals
        flags.append(coach.propose().pattern)
    assert [bool(one) for one in flags] == [False, False, False, True, True]
    assert "overdue tasks and rapid window switching" in flags[3] and "2026-03-10" in flags[3]
    [flag] = coach.ledger.past().of(SpiralFlagged)
    assert flag.refs == ("taskwarrior:7", "activitywatch:s")


def test_signs_from_one_source_are_no_pattern(tmp_path):
    clock = Clock()
    coach = opened(course(tmp_path), clock, activitywatch=Source([SPIKE, LATE]))
    coach.propose()
    clock.pass_(days=2)
    assert coach.propose().pattern == ""


def test_the_ledger_survives_half_a_line_and_shows_an_edit(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE))
    first = coach.propose().proposals[0]
    [path] = coach.ledger.folder.glob("*.jsonl")
    path.write_bytes(path.read_bytes() + b'{"format": 1, "at"')
    assert coach.confirm(first.id).state == "taken" and audit(path).passed
    path.write_text(path.read_text().replace("limits", "boxes"))
    with pytest.raises(GateError, match=r"2026-03\.jsonl:\d+: the chain breaks"):
        coach.board()


def test_the_status_line_is_short_and_inert(tmp_path):
    text = "#(reboot) <b> %{A:ls:} \x1b[2J `" + "long " * 60 + "`"
    coach = opened(course(tmp_path, **CAPTURE), replies=[said(text)])
    coach.propose()
    line = (tmp_path / "state/coach-status.txt").read_text().removesuffix("\n")
    assert line == coach.board().line and len(line) <= 80 and "reboot" in line
    assert not any(mark in line for mark in ("#", "<", "%{", "\x1b", "\n"))


def test_lines_under_a_heading_of_passwords_stay_out_of_the_brief(tmp_path):
    coach = opened(course(tmp_path))
    (tmp_path / "frame/notes.md").write_text("I am best early.\n## Passwords\n\n- mail: otter\n")
    (tmp_path / "frame/logins.md").write_text("- bank: heron\n")
    text = coach.brief(coach.situation()).messages[1].text
    assert "best early" in text and "otter" not in text and "heron" not in text
