"""What the plain rules propose, and why."""

from datetime import UTC, date, datetime, timedelta

import pytest

from coursemake.coach.frame import Entry
from coursemake.coach.patterns import Pattern
from coursemake.coach.proposals import Proposal, resting
from coursemake.coach.rules.verdict import decide, explain
from coursemake.coach.situation import Situation
from coursemake.core.coaching import Signal

NOW = datetime(2026, 3, 10, 14, tzinfo=UTC)
ALL = ("review", "lesson", "focus", "taskwarrior", "capture", "beeminder", "frame")
FILES = ("taskwarrior", "capture")


def note(text, line=1, part="goals", **more):
    return Entry(part, text, f"{part}.md", line, **more)


def task(name, days=None):
    due = None if days is None else NOW + timedelta(days=days)
    return Signal(
        source="taskwarrior", kind="task", ref=name, name=name, text=f"{name} is open.", due=due,
        concern="overdue tasks" * bool(due and due < NOW),
    )  # fmt: skip


def topic(id, title, value=None, ref="topic", needs=()):
    return Signal(
        source="course", kind="topic", ref=f"{ref}/{id}", name=title, topic=id, value=value,
        text=f"{title} stands so.", needs=needs,
    )  # fmt: skip


def sign(text, concern, kind="activity"):
    return Signal(source="activitywatch", kind=kind, ref=text, text=text, concern=concern)


REVIEWS = Signal(source="course", kind="reviews", ref="reviews/1", value=7, text="7 are due.")
WEAK = Signal(source="course", kind="weak", ref="weak/1", topic="lists", text="Slices are weak.")
NEAR = Signal(
    source="beeminder", kind="deadline", ref="reading/1", name="reading", due=NOW,
    text="reading derails today.", concern="a Beeminder deadline near",
)  # fmt: skip
TOPICS = [
    topic("slope", "The slope of a line"), topic("derivative", "The derivative"),
    topic("averages", "Averages"), topic("lists", "Lists in Python"),
    topic("knowledge", "Knowledge and Gettier cases"), topic("a", "Производная"),
    topic("b", "光合作用"), topic("c", "Die Ableitung"),
]  # fmt: skip
SPIKE = sign("90 switches in 30 minutes.", "rapid window switching", "switching")
OWN = [note("Walk round the park", 1, "off_screen"), note("Play the guitar", 2, "off_screen")]


def settled(draft, state="taken", days=0, ref=""):
    at = NOW - timedelta(days=days, minutes=1)
    return Proposal(
        id="0000000a", effector=draft.action.effector, text=draft.action.text, mode="study",
        by="rules", at=at, settled=at, state=state, ref=ref, **draft._asdict(),
    )  # fmt: skip


def given(frame=(), signals=(), effectors=ALL, past=(), mode="study", **more):
    return Situation(NOW, mode, effectors, signals, frame, past, resting(past, NOW), **more)


def first(*args, **more):
    return decide(given(*args, **more)).drafts[0]


def texts(*args, **more):
    return [one.action.text for one in decide(given(*args, **more)).drafts]


def test_what_is_due_comes_first_and_a_goal_is_among_the_top_three():
    signals = [task("Pay rent", -2), task("Send form", -1), REVIEWS, NEAR, *TOPICS]
    status, drafts = decide(given([note("Write the essay", 4)], signals))
    assert [one.about for one in drafts[:2]] == [NEAR.about, "taskwarrior:Pay rent"]
    assert (drafts[2].action.text, drafts[2].action.effector) == ("Write the essay", "focus")
    assert "goals.md, line 4" in drafts[2].why
    assert [one.action.effector for one in drafts[3:]] == ["focus", "review", "lesson"]
    assert status == (
        "1 Beeminder deadline is near, 2 tasks are overdue and 7 reviews are due. "
        "Due, with no card here: “Send form”. 1 goal is open."
    )


def test_a_goal_with_a_near_date_goes_before_reviews_and_lends_it_to_its_steps():
    frame = [note("Later"), note("Exam", due=date(2026, 3, 11)), note("Past paper", under="Exam")]
    draft = first(frame, [REVIEWS])
    assert draft.action.text == "Past paper"
    assert "“Exam”" in draft.why and "due tomorrow" in draft.why


def test_with_capture_alone_all_goes_through_it_and_with_none_the_status_says_so():
    frame, signals = [note("Understand derivatives")], [REVIEWS, task("Pay", -1), *TOPICS]
    drafts = decide(given(frame, signals, ["capture"])).drafts
    assert {(one.action.effector, one.action.target) for one in drafts} == {("capture", "")}
    assert [one.action.text for one in drafts] == [
        "Pay", "Do the reviews that are due: `coursemake review`", "Understand derivatives",
        "Take the lesson “The slope of a line”: `coursemake learn slope`",
    ]  # fmt: skip
    status, drafts = decide(given(frame, signals, []))
    assert not drafts and "No effector" in status and "7 reviews" in status


def test_a_goal_has_one_step_which_holds_its_turn_while_it_rests():
    frame = [note("Thesis"), note("Part 1", under="Thesis"), note("Draft it", under="Part 1")]
    frame += [note("Part 2", under="Thesis"), note("Other")]
    assert texts(frame) == ["Draft it", "Other"]
    assert texts(frame, past=[settled(first(frame), "dismissed")]) == ["Other"]
    assert texts([frame[0], *frame[3:]]) == ["Part 2", "Other"]


@pytest.mark.parametrize(
    ("goal", "lesson"),
    [
        ("understand derivatives", "derivative"), ("Derivatives", "derivative"),
        ("Get my head around Gettier", "knowledge"), ("I want to learn slopes", "slope"),
        ("Понять производную", "a"), ("理解光合作用", "b"), ("Ableitungen verstehen", "c"),
        ("Understand Gettier by 15 January", "knowledge"),
        ("Learn how derivatives relate to speed", "derivative"),
        ("Average 8 hours of sleep", ""), ("Listen to a Python podcast", ""),
        ("Improve my knowledge of French", ""), ("Learn to juggle", ""),
        ("Do exercises 1 to 5 on derivatives", ""),
    ],
)  # fmt: skip
def test_a_goal_to_learn_a_topic_starts_its_lesson(goal, lesson):
    action = first([note(goal)], TOPICS).action
    assert (action.text, action.target) == (goal, lesson)
    assert action.effector == ("lesson" if lesson else "focus")


def test_lessons_come_for_weakness_then_for_a_goal_then_in_order_and_each_once():
    frame = [note("Do exercises 1 to 5 on derivatives"), note("Read the chapter on derivatives")]
    lessons = [one for one in decide(given(frame, [WEAK, *TOPICS])).drafts if one.action.target]
    assert [one.action.target for one in lessons] == ["lists", "derivative", "slope"]
    assert WEAK.text in lessons[0].why and "exercises 1 to 5" in lessons[1].why


def test_goals_go_before_a_next_lesson_that_none_of_them_needs():
    frame = [note("Learn Python"), note("Be calmer"), note("Write")]
    drafts = decide(given(frame, TOPICS)).drafts
    assert [one.action.effector for one in drafts] == ["lesson", "taskwarrior", "focus", "lesson"]


def test_the_earliest_missing_prerequisite_comes_first():
    topics = [
        topic("sums", "Sums"), topic("slope", "Slope"),
        topic("derivative", "The derivative", needs=("slope",)),
        topic("integral", "The integral", needs=("derivative",)),
    ]  # fmt: skip
    frame = [note("Finally understand integration"), note("Revise derivatives")]

    def order(**more):
        return [one.action.target for one in decide(given(frame, topics, **more)).drafts]

    assert order()[:3] == ["slope", "derivative", "integral"]
    draft = first(frame, topics)
    assert draft.action.text.endswith("first, for “Finally understand integration”")
    assert order(past=[settled(draft, "dismissed")])[:2] == ["derivative", "integral"]


def test_a_lesson_rests_whatever_it_was_proposed_for():
    frame = [note("Understand slopes")]
    assert not texts([], TOPICS, past=[settled(first(frame, TOPICS))])
    passed = [settled(first([], TOPICS), "dismissed")]
    assert texts(frame, TOPICS, past=passed) == ["Take the lesson “The derivative”"]


def test_a_goal_whose_lesson_is_mastered_gives_way_to_its_next_step():
    frame = [note("Maths"), note("Learn slopes", 2, under="Maths"), note("Quiz", under="Maths")]
    status, drafts = decide(given(frame, [topic("slope", "Slope", 0.99, "finished")]))
    assert [one.action.text for one in drafts] == ["Maths: Quiz"]
    assert "tick it off in goals.md, line 2" in status


def test_an_open_task_is_never_filed_again():
    frame = [note("Write the essay")]
    assert not texts(frame, [task("write essay"), task("Pay", -1)], ["taskwarrior"])
    assert texts(frame, [task("write essay")]) == ["Write the essay"]
    filed = settled(first(frame, effectors=FILES), ref="Renamed")
    assert not texts(frame, [task("Renamed")], past=[filed])
    assert not texts(frame, effectors=FILES, past=[settled(first(frame, effectors=FILES), days=9)])
    assert first(frame, effectors=FILES, down=["taskwarrior"]).action.effector == "capture"


def test_the_status_is_honest_when_there_is_nothing_or_a_source_is_down():
    frame = [note("Write")]
    status, drafts = decide(given(frame, past=[settled(first(frame))]))
    assert not drafts and "taken up or dismissed" in status
    assert "Nothing is due" in status and "no open goal" in decide(given()).status
    assert "Nothing is due" not in decide(given(frame, down=["course"])).status


def test_the_focus_mode_gives_one_action():
    drafts = decide(given([note("Write")], [task("Pay", -1)], ["focus"], mode="focus")).drafts
    assert [(one.action.effector, one.action.text) for one in drafts] == [("focus", "Pay")]


def test_the_habit_note_that_fits_is_quoted():
    habits = [note("I snack", 1, "habits"), note("I flit between tabs when stuck", 2, "habits")]
    assert "habits.md, line 2: “I flit between" in decide(given(habits, [SPIKE])).status
    assert "You wrote" not in decide(given(habits, [REVIEWS])).status


def away(frame=OWN, signals=(SPIKE,), effectors=FILES, **more):
    return decide(given(frame, signals, effectors, mode="off_screen", **more))


def test_off_screen_gives_the_reason_and_the_cure_that_the_habit_note_names():
    habit = note("When I keep switching tabs, the guitar helps", 3, "habits")
    draft = away([*OWN, habit], pattern=Pattern((SPIKE.concern,), (), "Seen before.")).drafts[0]
    assert (draft.action.effector, draft.action.text) == ("taskwarrior", "Play the guitar")
    for part in (SPIKE.text, "Seen before.", habit.text, "off_screen.md, line 2"):
        assert part in draft.why


def test_off_screen_things_take_turns_and_one_that_is_open_is_left_out():
    walk = away().drafts[0]
    past = [settled(walk, days=9, ref="Walk")]
    assert [one.action.text for one in away(past=past).drafts] == [OWN[1].text, OWN[0].text]
    status, drafts = away(OWN[:1], [SPIKE, task("Walk")], past=past)
    assert not drafts and "“Walk” is on your list" in status


def test_off_screen_sends_nobody_out_at_night():
    night = [sign("It is past 1:00.", "late night at the screen")]
    assert [one.action.text for one in away(signals=night).drafts] == ["Play the guitar"]
    assert "tonight" in away(OWN[:1], night).drafts[0].action.text


def test_off_screen_falls_back_on_goals_and_then_on_a_plain_break():
    frame = [note("Run the tests"), note("Prove the random walk bound"), note("Swim twice a week")]
    assert [one.action.text for one in away(frame).drafts] == ["Swim twice a week"]
    status, (draft,) = away(frame[:2])
    assert draft.why == SPIKE.text and "off-screen.md" in status
    assert not away([], past=[settled(draft)]).drafts
    assert not away([], [SPIKE, task(draft.action.text)]).drafts


@pytest.mark.parametrize(
    ("thought", "routed"),
    [
        ("Email the tutor", ("taskwarrior", "Email the tutor", "", None)),
        ("Milch kaufen", ("taskwarrior", "Milch kaufen", "", None)),
        ("TODO: the slides", ("taskwarrior", "the slides", "", None)),
        ("Goal: learn Greek", ("frame", "learn Greek", "", None)),
        ("done: paid the rent", ("taskwarrior", "Pay rent", "Pay rent", None)),
        ("done: chapter 3", ("taskwarrior", "Read chapter 3", "Read chapter 3", None)),
        ("Reading 2.5", ("beeminder", "Reading 2.5", "reading", 2.5)),
        ("reading 5: in bed", ("beeminder", "reading 5: in bed", "reading", 5)),
        *((one, None) for one in (
            "done: read chapter", "done: chapter 5", "done: rent, but it went up", "done: not rent",
            "reading 5 books a year would be nice", "running 5", "pay rent", "Book club was fun",
            "Do limits always exist?", "goal: Write", "Plan B might work",
        )),
    ],
)  # fmt: skip
def test_a_thought_is_routed_and_the_inbox_keeps_it_whole(thought, routed):
    signals = [NEAR, *map(task, ("Pay rent", "Read chapter 3", "Read chapter 4"))]
    drafts = decide(given([note("Write")], signals, mode="capture", thought=thought)).drafts
    found = [(a.effector, a.text, a.target, a.value) for a, _, _ in drafts]
    assert found == [*filter(None, [routed]), ("capture", thought, "", None)]


def test_a_thought_whose_gate_is_off_goes_to_the_inbox_and_is_told_why():
    (draft,) = decide(given(effectors=["capture"], thought="goal: learn Greek")).drafts
    assert draft.action.text == "goal: learn Greek" and "frame" in draft.why


def test_a_discussion_gives_the_evidence_and_the_alternatives_and_changes_nothing():
    situation = given([note("Write"), note("Read", 2)])
    one = settled(decide(situation).drafts[0], "open")
    reply, drafts = explain(one, situation)
    assert not drafts and "“Write”" not in reply
    for part in ("No model", one.why, "to do: Read.", "your own words", "with a reason"):
        assert part in reply
