"""Goals and cards as they are dismissed, finished and outlived."""

import pytest
from coaching import Clock, Source, course, opened

from coursemake.core.coaching import Done, ServiceError, Signal
from coursemake.core.errors import GateError, InputError
from coursemake.workflow.coach_gates import set_gate

TASK = Signal(kind="task", text="Rent is open.", ref="7", name="Pay rent")
DATED = ["Mark mocks by 10 March", "Reports by 11 March", "Book the minibus by 9 March"]


class Tool:
    error = ""

    def describe(self, action):
        return "Does it."

    def perform(self, action, key, *, again):
        if self.error:
            raise ServiceError(self.error)
        return Done("Did it.")


def cards(coach):
    return {one.text: one.id for one in coach.propose().proposals}


def waiting(coach):
    return [one.text for one in coach.board().proposals]


@pytest.mark.parametrize("heading", ["Teaching", "Finish the term"])
def test_each_dated_line_competes_and_what_is_due_is_named(tmp_path, heading):
    coach = opened(course(tmp_path, f"# {heading}\n" + "".join(f"- {one}\n" for one in DATED)))
    made = cards(coach)
    assert [*made] == [DATED[2], DATED[0], DATED[1]]
    coach.dismiss(made[DATED[0]])
    advice = coach.propose()
    assert [one.text for one in advice.proposals] == [DATED[2], DATED[1]]
    assert f"1 goal is due today. Due, with no card here: “{DATED[0]}”." in advice.status


@pytest.mark.parametrize(
    ("goals", "before", "after"),
    [
        ("# Home\n- Fix a tap\n- Buy ink", ["Fix a tap", "Buy ink"], ["Buy ink"]),
        ("# Home\n1. Fix a tap\n2. Buy ink", ["Fix a tap"], ["Buy ink"]),
        ("# Home\n- Sink\n  - Fix a tap\n  - Buy ink", ["Fix a tap"], []),
        ("# Mend the sink\n- Fix a tap\n- Buy ink", ["Fix a tap"], []),
        ("# Home\n- Fix a tap\n# Teaching\n- [x] Buy ink", ["Fix a tap"], []),
    ],
)
def test_only_steps_wait_on_a_dismissed_line(tmp_path, goals, before, after):
    coach = opened(course(tmp_path, goals))
    made = cards(coach)
    assert [*made] == before
    coach.dismiss(made["Fix a tap"])
    assert [*cards(coach)] == after


def test_a_dismissal_for_ever_outlasts_the_months_that_are_read(tmp_path):
    clock = Clock()
    coach = opened(course(tmp_path, "- Run far\n- Row far"), clock)
    id = cards(coach)["Run far"]
    coach.dismiss(id, forever=True)
    for _ in range(6):
        clock.pass_(days=40)
        assert [*cards(coach)] == ["Row far"]
    assert id not in coach.desk.every() and "Run far" not in str(coach.brief(coach.situation()))
    with pytest.raises(InputError, match="only a line of your frame"):
        coach.dismiss(coach.capture("An idea").proposals[0].id, forever=True)


def test_a_card_goes_with_its_line_but_not_with_a_note_that_cannot_be_read(tmp_path):
    coach = opened(course(tmp_path, "- Run far\n- Row far"))
    made = cards(coach)
    (tmp_path / "frame/goals.md").write_bytes(b"\xff")
    assert not cards(coach) and len(waiting(coach)) == 2
    course(tmp_path, "- [x] Run far\n- Row far")
    assert waiting(coach) == ["Row far"]
    with pytest.raises(GateError, match="withdrawn"):
        coach.confirm(made["Run far"])


def test_a_card_goes_with_its_task_but_not_with_a_tool_that_is_down(tmp_path):
    tasks = Source([TASK, TASK.replace(ref="8", name="Buy ink")])
    coach = opened(course(tmp_path, "", effectors=["focus", "taskwarrior"]), taskwarrior=tasks)
    coach.effector = lambda _: Tool()
    assert len(cards(coach)) == 2
    coach.confirm(coach.capture("done: paid the rent").proposals[0].id)
    tasks.signals, tasks.down = [], "it is away"
    assert not cards(coach) and waiting(coach) == ["Buy ink"]
    tasks.down = ""
    assert not cards(coach) and not waiting(coach)


def test_off_screen_shows_only_while_its_card_waits(tmp_path):
    coach = opened(course(tmp_path))
    [one] = coach.propose("off_screen").proposals
    assert (coach.board().mode, coach.situation().mode) == ("off_screen", "study")
    coach.dismiss(one.id)
    assert coach.board().mode == "study"
    coach.propose("off_screen")
    assert coach.propose().mode == coach.board().mode == "study"


def test_an_effector_that_is_off_by_omission_is_named_until_its_gate_is_set(tmp_path):
    course(tmp_path, effectors=["capture"])
    advice = opened(tmp_path, course=Source()).propose()
    assert "`coach gate focus confirm`" in advice.status and not advice.notices
    set_gate(tmp_path, "focus", "off")
    assert "coach gate" not in opened(tmp_path).propose().status


def test_a_sources_notice_is_told_and_its_signals_stay(tmp_path):
    source = Source([TASK, Signal(kind="notice", text="No such learner.", ref="learner")])
    situation = opened(course(tmp_path), course=source).situation()
    assert situation.notices == ("No such learner.",) and len(situation.signals) == 1


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("- Mark the Year 12 mock papers by 3 May\n  - a step\n- Row", "- [x] Mark the Year"),
        ("1. Row\r\n2. [ ] Mark mocks\r\n", "\r\n2. [x] Mark mocks\r\n"),
        ("- Exams\n  * TODO Mark mocks (ask@example.org)", "  * [x] Mark mocks (ask@example.org)"),
        ("## Row\n## Mark mocks", "## ~~Mark mocks~~"),
        ("Mark the mocks.\n\nRow far.", "~~Mark the mocks.~~\n"),
    ],
)
def test_done_ticks_a_goal_off_once(tmp_path, before, after):
    coach = opened(course(tmp_path, before, effectors=["frame", "capture"]))
    [one] = coach.capture("done: marked the mocks").proposals
    assert one.does.startswith("Tick off line") and coach.confirm(one.id).state == "taken"
    coach.effector("frame").perform(one.action, "key", again=True)
    assert (tmp_path / "frame/goals.md").read_bytes().decode().count(after) == 1
    assert not any("mock" in entry.text for entry in coach.frame().entries)


@pytest.mark.parametrize(
    ("goals", "effectors"),
    [("- Row\n\n- Mark mocks", []), ("|Goal|By|\n|-|-|\n|Mark mocks|May|", ["frame"])],
)
def test_a_line_that_the_coach_cannot_tick_is_named(tmp_path, goals, effectors):
    coach = opened(course(tmp_path, goals, effectors=["capture", *effectors]))
    [one] = coach.capture("done: mocks marked").proposals
    assert one.effector == "capture" and "tick off line 3 of goals.md" in one.why


@pytest.mark.parametrize(
    ("gate", "hint"),
    [("off", "tick off line 4 of goals.md"), ("confirm", "“done: Read chapter 3”")],
)
def test_a_discussion_and_a_dismissal_say_how_to_tick_a_goal_off(tmp_path, gate, hint):
    coach = opened(course(tmp_path, effectors={"capture": "confirm", "frame": gate}))
    id = cards(coach)["Read chapter 3"]
    assert hint in coach.discuss(id, "I did that").discussion[0].reply
    assert hint in coach.dismiss(id).hint
    assert "2 open tasks or goals" in coach.capture("done: read chapter").proposals[0].why


def test_a_failure_counts_in_its_own_run_and_its_card_lapses(tmp_path):
    clock, tool = Clock(), Tool()
    coach = opened(course(tmp_path, "- Run far", effectors={"capture": "auto"}), clock)
    coach.effector, tool.error = lambda _: tool, "the disk is full"
    assert [coach.propose().has_failed for _ in range(2)] == [True, False]
    coach.capture("An idea")
    clock.pass_(hours=25)
    assert waiting(coach) == ["An idea"]


def test_the_person_is_told_what_was_taken_out_of_a_thought(tmp_path):
    coach = opened(course(tmp_path))
    assert "taken out" in coach.capture("wifi pw: otter99").notices[0]
    assert not coach.capture("the password is case-sensitive").notices
