import shutil

import pytest
from cascading import THREE_GENERATIONS, Played, driving, finished, made, outcome, states, write

from coursemake.cascade.ledger import Ledger
from coursemake.cascade.view import view
from coursemake.core.errors import GateError, InputError
from coursemake.core.governance import governance
from coursemake.workflow import cascades

TROUBLED = {
    "root": [
        [("no_such_tool", {}), write("../out", "x"), write("a.txt", "<<<<<<< cascade/merged")],
        "Done.",
        [write("a.txt", "a")],
        "Now done.",
    ]
}
"""A malformed call, a denial and a failed check."""


def cut_off(folder, model, after):
    """Run until a write of which `after` holds. Returns whether there was one."""
    with driving(folder, model) as driver:
        ledger = driver.ledger
        ledger.watchers.append(lambda name, event: after(name, event) and ledger.close())
        driver.run()
        return ledger.closed


@pytest.mark.parametrize("script", [THREE_GENERATIONS, TROUBLED], ids=["three", "troubled"])
@pytest.mark.slow
def test_being_cut_off_after_every_event_changes_nothing(tmp_path, script):
    whole, broken = made(tmp_path), made(tmp_path)
    assert finished(whole, Played(script)).state == "completed"
    lives = 0
    while cut_off(broken, Played(script), lambda *_: True):
        lives += 1
    assert outcome(broken) == outcome(whole)
    assert lives == sum(len(path.read_bytes().splitlines()) for path in whole.glob("*.jsonl"))


def test_a_reply_that_was_recorded_is_not_asked_for_again(tmp_path):
    folder, model = made(tmp_path), Played(TROUBLED)
    while cut_off(folder, model, lambda _, event: event.type == "replied"):
        pass
    assert len(model.asked["root"]) == len(TROUBLED["root"])


def test_children_and_successor_come_into_being_with_the_line_that_ends_their_parent(tmp_path):
    folder, model = made(tmp_path), Played(THREE_GENERATIONS)
    cut_off(folder, model, lambda _, event: event.type == "verified")
    assert states(view(Ledger(folder))) == {"root": "paused"}
    cut_off(folder, model, lambda _, event: event.type == "ended")
    found = states(view(Ledger(folder)))
    assert len(found) == 6 and found["successor-2"] == "waiting" and set(model.asked) == {"root"}


def test_half_a_line_is_dropped_but_an_edited_trace_is_refused(tmp_path):
    whole, torn = made(tmp_path), made(tmp_path)
    finished(whole, Played(TROUBLED))
    cut_off(torn, Played(TROUBLED), lambda _, event: event.type == "observed")
    trace = torn / "root.jsonl"
    trace.write_bytes(trace.read_bytes()[:-40])
    assert view(Ledger(torn)).state == "paused"
    finished(torn, Played(TROUBLED))
    assert outcome(torn) == outcome(whole)
    trace.write_bytes(trace.read_bytes().replace(b"Now done", b"Not done"))
    with pytest.raises(GateError, match="chain breaks"):
        Ledger(torn)


def test_it_goes_on_from_its_own_copy_and_with_the_money_that_is_left(tmp_path):
    folder = made(tmp_path, budget={"cost": 3})
    cut_off(folder, Played(TROUBLED, cost=1), lambda _, event: event.type == "verified")
    shutil.rmtree(tmp_path / "repo")
    found = finished(folder, Played(TROUBLED, cost=1))
    assert (found.state, found.spent.cost) == ("budget_exhausted", 3)


def test_a_call_that_the_trace_holds_redacted_is_not_made_from_it(tmp_path):
    key = "sk-" + "A1b2" * 8
    folder = made(tmp_path)
    model = Played({"root": [[write("example.txt", key)], "Done."]})
    cut_off(folder, model, lambda _, event: event.type == "replied")
    assert finished(folder, model).digest == Ledger(folder).order.start
    assert (
        "Make it again" in model.prompt("root") and key not in (folder / "root.jsonl").read_text()
    )


def test_one_process_drives_a_cascade(tmp_path):
    folder = made(tmp_path)
    with driving(folder, None), pytest.raises(cascades.BusyError), driving(folder, None):
        pass


def test_a_conversation_that_cannot_start_still_settles(tmp_path):
    (tmp_path / "prompts").mkdir()
    (tmp_path / "prompts/cascade-goal.md").write_text("{{ nothing }}")
    found = finished(made(tmp_path), Played(TROUBLED))
    assert found.state == "aborted" and "prompts/cascade-goal.md" in found.reason


def test_a_check_that_cannot_run_is_refused_and_leaves_nothing(tmp_path, program):
    program("bwrap")
    with pytest.raises(InputError, match="verify"):
        made(tmp_path, verify=("no-such-program",), policy=governance())
    assert not list((tmp_path / "cascades").iterdir())
