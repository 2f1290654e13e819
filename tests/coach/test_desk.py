from concurrent.futures import ThreadPoolExecutor

import pytest
from coaching import Clock, course, opened

from coursemake.coach import ledger
from coursemake.coach.notes import ActionTaken
from coursemake.coach.proposals import Draft
from coursemake.core.coaching import Action, Done, ServiceError
from coursemake.core.errors import GateError, InputError

CAPTURE = {"effectors": {"capture": {"path": "inbox.md", "gate": "confirm"}}}


def draft(text, effector="capture", about=""):
    return Draft(Action(effector=effector, text=text), "A reason.", about or f"test:{text}")


def offered(coach, *drafts, by="rules", most=3):
    return coach.desk.offer(drafts, "study", by, most=most)[0]


def inbox(root):
    return (root / "inbox.md").read_text() if (root / "inbox.md").exists() else ""


def test_nothing_is_done_until_it_is_confirmed_and_then_once(tmp_path):
    course(tmp_path, **CAPTURE)
    [id] = offered(opened(tmp_path), draft("Read chapter 3"))
    assert inbox(tmp_path) == ""
    with ThreadPoolExecutor(6) as pool:
        taps = list(pool.map(lambda _: opened(tmp_path).confirm(id), range(6)))
    assert {one.state for one in taps} == {"taken"}
    assert inbox(tmp_path).count("Read chapter 3") == 1
    assert len(opened(tmp_path).ledger.past().of(ActionTaken)) == 1


@pytest.mark.parametrize("gate", ["confirm", "auto"])
@pytest.mark.parametrize("writes", [0, 1])
@pytest.mark.parametrize("is_written", [False, True])
def test_a_crash_around_any_write_leaves_one_action(
    tmp_path, monkeypatch, gate, writes, is_written
):
    coach = opened(course(tmp_path, effectors={"capture": gate}))
    ids = offered(coach, draft("Ring the library")) if gate == "confirm" else []
    add, left = ledger.Ledger.add, iter(range(writes, -1, -1))

    def crashing(self, *notes):
        is_last = next(left) == 0
        if is_written or not is_last:
            add(self, *notes)
        if is_last:
            raise SystemExit

    def attempt(coach):
        return coach.confirm(ids[0]) if ids else offered(coach, draft("Ring the library"))

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(ledger.Ledger, "add", crashing)
        attempt(coach)
    coach = opened(tmp_path)
    coach.desk.recover()
    attempt(coach)
    assert inbox(tmp_path).count("Ring the library") == 1
    assert [one.state for one in coach.desk.every().values()] == ["taken"]


def test_a_failed_action_waits_and_is_tried_again_with_its_key_and_words(tmp_path):
    tries = []

    class Flaky:
        def describe(self, action):
            return "Files it."

        def perform(self, action, key, *, again):
            tries.append((action.text, key, again))
            if len(tries) == 1:
                raise ServiceError("no answer")
            return Done("Filed.")

    coach = opened(course(tmp_path, effectors=["marvin"]))
    coach.effector = lambda _: Flaky()
    [id] = offered(coach, draft("Buy ink", "marvin"))
    failed = coach.confirm(id, "Buy blue ink")
    assert (failed.state, failed.result) == ("failed", "no answer")
    assert [one.id for one in coach.board().proposals] == [id]
    assert coach.confirm(id, "Buy red ink").state == "taken"
    assert tries == [("Buy blue ink", tries[0][1], False), ("Buy blue ink", tries[0][1], True)]


def test_auto_acts_on_the_best_alone(tmp_path):
    coach = opened(course(tmp_path, effectors={"capture": "auto"}))
    assert len(offered(coach, draft("First"), draft("Second"))) == 1
    assert "First" in inbox(tmp_path) and "Second" not in inbox(tmp_path)


def test_the_gate_is_asked_again_at_the_moment_of_acting(tmp_path):
    [id] = offered(opened(course(tmp_path, **CAPTURE)), draft("First"))
    coach = opened(course(tmp_path, effectors={"capture": "off"}))
    assert coach.board().proposals == ()
    with pytest.raises(GateError, match="gate of capture is off"):
        coach.confirm(id)
    assert offered(coach, draft("Second"), draft("Third", "shell")) == []
    assert inbox(tmp_path) == ""


def test_a_mode_allows_only_its_own_effectors(tmp_path):
    coach = opened(course(tmp_path, effectors={"focus": "auto"}))
    ids, told = coach.desk.offer([draft("Work", "focus")], "off_screen", "rules")
    assert ids == [] and "off-screen mode does not use focus" in told[0]


def test_what_waits_keeps_its_id_until_its_action_changes(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE))
    [first] = offered(coach, draft("Review 3 cards", about="a"))
    assert offered(coach, draft("Review 3 cards", about="a")) == [first]
    assert offered(coach, draft("Review 3 cards", about="a")._replace(why="Newer.")) == [first]
    assert coach.desk.get(first).why == "Newer."
    [second] = offered(coach, draft("Review 5 cards", about="a"))
    assert [one.id for one in coach.board().proposals] == [second]
    with pytest.raises(GateError, match="replaced"):
        coach.confirm(first)


def test_a_dismissal_is_remembered_for_longer_each_time(tmp_path):
    clock = Clock()
    coach = opened(course(tmp_path, **CAPTURE), clock)
    for days in (7, 14, 28):
        [id] = offered(coach, draft("Read chapter 3"))
        coach.dismiss(id)
        clock.pass_(days=days, minutes=-1)
        assert offered(coach, draft("Read chapter 3")) == []
        clock.pass_(minutes=2)
    with pytest.raises(GateError, match="dismissed"):
        coach.confirm(id)
    assert inbox(tmp_path) == ""


def test_a_model_can_not_bring_it_back_in_other_words(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE))
    coach.dismiss(offered(coach, draft("Read chapter 3 of the biology book"))[0])
    again = draft("Read the biology book, chapter 3.")
    other = draft("Read chapter 4 of the biology book")
    [id] = offered(coach, again, other, by="a model")
    assert coach.desk.get(id).text == other.action.text


def test_a_proposal_lapses_in_a_day_and_a_thought_does_not(tmp_path):
    clock = Clock()
    coach = opened(course(tmp_path, **CAPTURE), clock)
    [id] = offered(coach, draft("First"))
    [thought] = coach.capture("An idea on entropy").proposals
    clock.pass_(days=30)
    with pytest.raises(GateError, match="lapsed"):
        coach.confirm(id)
    assert coach.confirm(thought.id).state == "taken"


def test_a_thought_sent_twice_at_once_is_one_and_later_is_another(tmp_path):
    clock = Clock()
    coach = opened(course(tmp_path, effectors={"capture": "auto"}), clock)
    for hours in (0, 0, 5):
        clock.pass_(hours=hours)
        coach.capture("Entropy again")
    assert inbox(tmp_path).count("Entropy again") == 2
    for key in ("a", "a", "b"):
        clock.pass_(hours=1)
        coach.capture("Resent", key)
    assert inbox(tmp_path).count("Resent") == 2


def test_bad_input_is_refused(tmp_path):
    coach = opened(course(tmp_path, **CAPTURE))
    with pytest.raises(InputError, match="no proposal"):
        coach.confirm("nothing")
    with pytest.raises(InputError, match="2,000"):
        coach.capture("x " * 2000)
