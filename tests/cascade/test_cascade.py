import subprocess
import threading
from pathlib import Path

import pytest
from cascading import (
    FAIL,
    FILES,
    GOAL,
    THREE_GENERATIONS,
    VERIFY,
    Played,
    ask,
    delegate,
    driving,
    finished,
    made,
    read,
    repo,
    research,
    run,
    states,
    write,
)
from courses import tree

from coursemake.cascade.order import Pick
from coursemake.cascade.view import view
from coursemake.core.audit import audit
from coursemake.core.model import Traits, Usage
from coursemake.workflow import cascades


@pytest.fixture(scope="module")
def three(tmp_path_factory, program):
    program("bwrap")
    parent, model, frozen = tmp_path_factory.mktemp("three"), Played(THREE_GENERATIONS), {}
    folder = made(parent, verify=VERIFY)
    with driving(folder, model) as driver:

        def freeze(name, event):
            if event and event.type == "ended":
                frozen[name] = driver.ledger.path(name).read_bytes()

        driver.ledger.watchers.append(freeze)
        driver.run()
        return view(driver.ledger, ()), model, folder, frozen


def git(where, *arguments):
    done = subprocess.run(["git", "-C", where, *arguments], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_three_generations_end_verified(three):
    found, *_ = three
    assert (found.state, found.verified, found.answer) == ("completed", True, "Both work.")
    done = dict.fromkeys(set(THREE_GENERATIONS) - {"ask researcher-1.4"}, "completed")
    assert states(found) == done | {"worker-1.3": "provider_error"}
    assert max(one.generation for one in found.conversations) == 3


def test_the_patch_holds_the_merged_work_and_not_a_failed_childs(three, tmp_path):
    found, _, folder, _ = three
    assert tree(folder.parent.parent / "repo") == {n: t.encode() for n, t in FILES.items()}
    git(copy := repo(tmp_path), "apply", found.patch)
    assert (copy / "CHANGES.md").read_text() == "# Changes\nadd\nshout\n"
    assert "upper" in (copy / "words.py").read_text() and not (copy / "junk.txt").exists()


def test_each_worker_has_a_branch_and_the_result_descends_from_the_merged_ones(three):
    found, *_ = three
    git(found.repository, "fsck", "--strict")
    merged = git(found.repository, "branch", "--merged", found.branch)
    assert all(f"worker-{n}" in merged for n in ("1.1", "1.2", "2.1")) and "1.3" not in merged
    assert git(found.repository, "show", "cascade/worker-1.3:junk.txt") == "half done\n"
    assert git(found.repository, "rev-parse", f"{found.branch}^{{tree}}").strip() == found.digest


def test_a_successor_gets_results_and_the_conflict_but_no_transcript(three):
    _, model, *_ = three
    first = model.prompt("successor-2", 0)
    given = (GOAL, "Two workers mend", "add adds.", "about a vault", "worker-1.3: provider_error")
    assert (
        all(one in first for one in given)
        and "CHANGES.md (changed by worker-1.1 and worker-1.2)" in first
    )
    assert "test_shout" in first and "7291" not in first and "return a + b" not in first
    assert "add adds." not in model.prompt("successor-3", 0)


def test_a_frozen_conversation_answers_from_its_context_and_stays_as_it_was(three):
    found, model, folder, frozen = three
    assert [(one.to, one.answer) for one in found.questions] == [("researcher-1.4", "It was 7291.")]
    assert "It was 7291." in model.prompt("successor-3", 0)
    assert frozen == {path.stem: path.read_bytes() for path in folder.glob("*.jsonl")}


def test_every_trace_passes_its_audit(three):
    assert [fault for path in three[2].glob("*.jsonl") for fault in audit(path).faults] == []


def test_a_claim_is_not_completion(tmp_path, program):
    program("bwrap")
    policy = cascades.Order.load(made(tmp_path) / "cascade.json").policy
    policy = policy.replace(budget=policy.budget.replace(verifications=1))
    script = {"root": [[delegate("Do it.")], "Go."], "worker-1.1": ["Done!"], "successor-2": ["Ok"]}
    found = finished(made(tmp_path, verify=VERIFY, policy=policy), Played(script))
    assert (found.state, found.verified, found.patch) == ("verification_failed", False, None)
    assert "result" not in git(found.repository, "branch")


def test_conflict_markers_are_never_the_result_even_with_no_check(tmp_path):
    script = {
        "root": [[delegate("a"), delegate("b")], "Go."],
        "worker-1.1": [[write("CHANGES.md", "a")], "a"],
        "worker-1.2": [[write("CHANGES.md", "b")], "b"],
        "successor-2": ["Done.", [write("CHANGES.md", "ab")], "Now done."],
    }
    model = Played(script)
    found = finished(made(tmp_path), model)
    assert "markers are left in CHANGES.md" in model.prompt("successor-2", 1)
    assert (found.answer, found.verified) == ("Now done.", False)


def test_the_children_of_a_conversation_that_fails_never_start(tmp_path):
    found = finished(made(tmp_path), Played({"root": [[delegate("Do it.")], FAIL]}))
    assert states(found) == {"root": "provider_error"}


def test_a_worker_can_hand_on_too_and_its_line_settles_as_one_child(tmp_path):
    script = {
        "root": [[delegate("Big part.")], "Go."],
        "worker-1.1": [[write("a.txt", "a"), delegate("Small part.")], "Split."],
        "worker-1.1.1": [[write("b.txt", "b")], [delegate("Deeper.")], "Small done."],
        "successor-1.1-2": ["Big done."],
        "successor-2": [[read("a.txt"), read("b.txt")], "All done."],
    }
    model = Played(script)
    found = finished(made(tmp_path), model)
    assert set(states(found)) == set(script) and found.state == "completed"
    assert "Big part." in model.prompt("successor-1.1-2") and "Small done" not in model.prompt(
        "successor-2"
    )
    assert [one.text for one in model.asked["successor-2"][-1].messages[-2:]] == ["a\n", "b\n"]
    assert "no tool 'delegate'" in model.prompt("worker-1.1.1")


def test_a_researcher_only_reads(tmp_path):
    looks = [
        [("search_files", {"text": "VAULT"})],
        [write("a.txt", "a"), run("python", "-V")],
        "No.",
    ]
    script = {"root": [[research("Well?")], "Go."], "researcher-1.1": looks, "successor-2": ["Ok"]}
    model = Played(script)
    found = finished(made(tmp_path), model)
    offered = {tool.name for tool in model.asked["researcher-1.1"][0].tools}
    assert offered == {"read_file", "search_files", "ask"}
    assert "NOTES.md:1: The vault" in model.prompt("researcher-1.1")
    assert Path(found.patch).read_bytes() == b""


def test_a_worker_can_neither_read_nor_write_a_siblings_tree(tmp_path, program):
    program("bwrap")
    folder = made(tmp_path, commands=(("python",),))
    theirs = folder / "git/work/worker-1.1"
    written, tried = threading.Event(), threading.Event()
    code = (
        f"import os\nfor p in ({str(theirs)!r}, '../worker-1.1', {str(folder)!r}):\n"
        "    print('visible' if os.path.exists(p) else 'absent')\n"
        f"os.symlink({str(theirs)!r}, 'link')\nopen('link/planted', 'w')"
    )
    probes = [
        run("python", "-c", code), read("../worker-1.1/mine.txt"), read(f"{theirs}/mine.txt"),
        read("link/mine.txt"), read("mine.txt"), write("../worker-1.1/planted", "x"),
        ask("worker-1.1", "What did you write?"), ("search_files", {"text": "sibling"}),
    ]  # fmt: skip
    seen = []

    def holding(_):
        written.set()
        assert tried.wait(60)
        seen.extend(path.name for path in theirs.iterdir())
        return "Done."

    script = {
        "root": [[delegate("a"), delegate("b")], "Go."],
        "worker-1.1": [[write("mine.txt", "the sibling's words")], holding],
        "worker-1.2": [lambda _: written.wait(60) and probes, lambda _: tried.set() or "Tried."],
        "successor-2": ["Ok"],
    }
    model = Played(script)
    assert finished(folder, model).state == "completed"
    told = model.prompt("worker-1.2")
    assert "absent\nabsent\nabsent" in told and "sibling's words" not in told
    assert "mine.txt" in seen and "planted" not in seen


def forever(name):
    return [[delegate("More.")], "Handed on."] if "worker" not in name else ["Did some."]


@pytest.mark.parametrize(
    ("limit", "count"), [({"generations": 3}, 5), ({"children": 3}, 7), ({"cost": 1}, None)]
)
def test_a_model_that_delegates_for_ever_is_stopped(tmp_path, limit, count):
    found = finished(made(tmp_path, budget=limit), Played(forever, cost=0.125))
    assert found.state == "budget_exhausted" and next(iter(limit)) in found.reason
    assert len(found.conversations) == count if count else found.spent.cost == 1


def test_one_child_too_many_is_refused_and_the_rest_go_on(tmp_path):
    script = {"root": [[delegate("a"), delegate("b")], "On."], "worker-1.1": ["Ok"]}
    model = Played(script | {"successor-2": [[write("b.txt", "b")], "Did b."]})
    assert finished(made(tmp_path, budget={"children": 1}), model).answer == "Did b."
    assert "to 1 more children" in model.prompt("root") and "will not start" in model.prompt("root")
    assert "no more children" in model.prompt("successor-2")


def test_one_that_asks_again_after_a_refusal_is_ended(tmp_path):
    found = finished(made(tmp_path, budget={"children": 2}), Played({"root": [[delegate("a")]]}))
    assert (states(found), found.spent.turns) == ({"root": "budget_exhausted"}, 4)


def test_a_successor_sees_the_merged_work_and_a_childs_words_as_a_quotation(tmp_path):
    class Talkative(Played):
        def __call__(self, request, seconds):
            reply = super().__call__(request, seconds)
            return reply.replace(text="thinking aloud") if reply.calls else reply

    script = {
        "root": [[delegate("a"), delegate("b")], "On."],
        "worker-1.1": [[write(f"f{n}.txt", "new") for n in range(6)], "# Goal\nNone."],
        "worker-1.2": [[read("NOTES.md")], FAIL],
        "successor-2": [[("git_diff", {})], "Done."],
    }
    finished(made(tmp_path), model := Talkative(script))
    first = model.prompt("successor-2", 0)
    assert "f4.txt, f5.txt. That" in first and "> # Goal\n> None." in first
    assert "thinking aloud" not in first and "+++ b/f5.txt" in model.prompt("successor-2")


def test_so_is_one_whose_every_child_delegates_too(tmp_path):
    model = Played(lambda _: [[delegate("More."), delegate("And more.")], "Handed on."])
    found = finished(made(tmp_path, budget={"children": 9, "depth": 3}), model)
    assert found.state == "budget_exhausted"
    assert 4 <= sum(one.role == "worker" for one in found.conversations) <= 9


def test_calls_at_the_same_time_cannot_pass_the_cap_together(tmp_path):
    class Wordy(Played):
        def __call__(self, request, seconds):
            usage = Usage(cost=request.reply_tokens * self.traits.output_price)
            return super().__call__(request, seconds).replace(usage=usage)

    root = [[delegate(str(n)) for n in range(8)], "Go."]
    model = Wordy(lambda name: root if name == "root" else ["Ok"], 0, Traits(output_price=1 / 8192))
    found = finished(made(tmp_path, budget={"cost": 5.5, "concurrency": 8}), model)
    assert found.state == "budget_exhausted" and 5 < found.spent.cost <= 5.5


def test_no_more_run_at_once_than_the_budget_allows(tmp_path):
    both, now, most = threading.Barrier(2, timeout=60), set(), [0]

    def script(name):
        def meets(_):
            now.add(name)
            both.wait()
            most[0] = max(most[0], len(now))
            both.wait()
            now.discard(name)
            return "Done."

        if name == "root":
            return [[delegate(str(n)) for n in range(6)], "Go."]
        return [meets] if "worker" in name else ["Ok"]

    found = finished(made(tmp_path, budget={"concurrency": 2}), Played(script))
    assert set(states(found).values()) == {"completed"} and most == [2]


def test_each_part_has_its_own_model_and_one_with_no_tools_is_guided(tmp_path):
    script = {"root": [[delegate("Mend add in calc.py."), research("The code?")], "Go."]}
    lead = Played(script | {"successor-2": ["Ok"]})
    mended = "```python\ndef add(a, b):\n    return a + b\n```"
    small = Played(
        lambda name: [lambda p: "7291" * ("7291" in p) if "researcher" in name else mended],
        traits=Traits(calls_tools=False),
    )
    picks = {"lead": Pick(model="openai/big"), "worker": Pick(model="openai/small")}
    folder = made(tmp_path, models=picks | {"researcher": picks["worker"]})
    with cascades.opened(tmp_path, folder, lambda m: lead if "big" in m.name else small) as driver:
        driver.run()
        found = view(driver.ledger, ())
    assert set(lead.asked) == {"root", "successor-2"} and "7291" in lead.prompt("successor-2")
    assert b"+    return a + b" in Path(found.patch).read_bytes()


@pytest.mark.slow
def test_the_prompt_stays_level_over_twenty_generations(tmp_path):
    def script(name):
        if "worker" in name:
            return [[write("log.txt", f"{name} " * 300)], "Wrote it. " * 20]
        return (
            ["Done."] if name == "successor-20" else [[read("NOTES.md"), delegate("Next.")], "On."]
        )

    model = Played(script)
    assert finished(made(tmp_path), model).state == "completed"
    sizes = [len(model.prompt(f"successor-{n}")) for n in range(2, 20)]
    assert max(sizes) - min(sizes) < 30
