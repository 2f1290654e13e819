import json
import os
import shutil

import cascading
import pytest

from coursemake.cascade.ledger import ORDER
from coursemake.cascade.order import Order
from coursemake.core.events import Noted
from coursemake.core.trace import Trace, read
from coursemake.workflow.release.traces import traces

SCRIPT = {
    "root": [[cascading.delegate("Look about.")], "I asked."],
    "worker-1.1": [[cascading.research("What is there?")], "So did I."],
}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    folder = cascading.made(tmp_path_factory.mktemp("cascade"))
    model = cascading.Played(lambda name: SCRIPT.get(name, ["Done."]), cost=0.1)
    assert cascading.finished(folder, model).state == "completed"
    return folder


@pytest.fixture
def cascade(finished, tmp_path):
    return shutil.copytree(finished, tmp_path / "state/traces/cascades" / finished.name)


@pytest.fixture
def run(finished, tmp_path):
    (tmp_path / "state/traces").mkdir(parents=True)
    return shutil.copy(finished / "root.jsonl", tmp_path / "state/traces/run.jsonl")


def faults(root):
    return "\n".join(fault for case in traces(root) for fault in case.faults)


def test_an_edit_is_found_though_the_size_and_the_date_stay(run, tmp_path):
    assert not faults(tmp_path)
    before = run.stat()
    run.write_bytes(run.read_bytes().replace(b"I asked.", b"I asker."))
    os.utime(run, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert "the chain breaks" in faults(tmp_path) and "Restore it" in faults(tmp_path)


def test_a_run_with_no_end_fails_until_it_is_moved_away(run, tmp_path):
    run.write_bytes(b"".join(run.read_bytes().splitlines(keepends=True)[:-1]))
    assert "If it was killed, read it" in faults(tmp_path)
    run.with_suffix(".result.json").write_text('{"head": "x"}')
    assert "killed" not in faults(tmp_path) and "Restore it" in faults(tmp_path)
    run.rename(tmp_path / "state/run.jsonl")
    assert not faults(tmp_path)


def test_a_whole_chain_that_passed_its_budget_fails(run, tmp_path):
    first, *rest = (line.event for line in read(run))
    policy = first.policy.model_copy(
        update={"budget": first.policy.budget.model_copy(update={"turns": 1})}
    )
    run.unlink()
    Trace.at(run).add(first.replace(policy=policy), *rest)
    assert "2 turns, over its budget of 1" in faults(tmp_path)


def test_the_coachs_ledger_needs_no_end_but_its_chain_must_hold(tmp_path):
    path = tmp_path / "state/traces/coach/2030-01.jsonl"
    Trace.at(path).add(*(Noted(kind="note", data={"n": number}) for number in (1, 2)))
    assert not faults(tmp_path)
    path.write_bytes(path.read_bytes().splitlines(keepends=True)[1])
    assert "coach/2030-01.jsonl fails its audit" in faults(tmp_path)


@pytest.mark.parametrize(
    ("budget", "told"),
    [
        ({"children": 2, "generations": 2, "depth": 2, "cost": 0.65}, ""),
        ({"cost": 0.55}, "did not stop at its budget of $0.55"),
        ({"generations": 1}, "generations came to 2"),
        ({"children": 1}, "children came to 2"),
        ({"depth": 1}, "depth came to 2"),
    ],
)
def test_a_cascade_is_held_to_the_budget_of_its_order(cascade, tmp_path, budget, told):
    order = json.loads((cascade / ORDER).read_bytes())
    order["budget"] |= budget
    (cascade / ORDER).write_text(json.dumps(order))
    assert told in faults(tmp_path) if told else not faults(tmp_path)


@pytest.mark.parametrize("name", ["successor-2.jsonl", ORDER, "ask-1.jsonl"])
def test_each_file_of_a_cascade_counts(cascade, tmp_path, name):
    (cascade / name).write_text("{}\n")
    assert name in faults(tmp_path)


def test_a_cascade_that_lacks_a_trace_fails_unless_it_is_only_a_proposal(cascade, tmp_path):
    (cascade / "successor-2.jsonl").unlink()
    assert "cascade resume" in faults(tmp_path)
    for path in cascade.glob("*.jsonl"):
        path.unlink()
    assert faults(tmp_path)
    Order.load(cascade / ORDER).replace(proposed=True).save(cascade / ORDER)
    assert not faults(tmp_path)
