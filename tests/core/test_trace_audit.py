"""Audits and stories: of a real run, of its file edited, and of whole chains that break a rule."""

import json

import pytest
from courses import Folder
from markdown_it import MarkdownIt

from coursemake.adapters.scripted import Scripted, calling
from coursemake.core import loop
from coursemake.core.audit import audit, intact, spent
from coursemake.core.brief import Brief, Decision, Observation, Tool
from coursemake.core.contract import Contract
from coursemake.core.events import Asked, Ended, Observed, Replied, Retried, Ruled, Verified
from coursemake.core.governance import governance
from coursemake.core.model import Message, ProviderError, Reply, Usage
from coursemake.core.story import story
from coursemake.core.trace import Trace, read

RIGHT = [calling("set", to=-1), calling("set", to=7), "Done."]


class Set(Contract):
    """Set the dial."""

    to: int


def ran(folder, replies=RIGHT, subject="dial", topic=""):
    at, trace = [0], Trace(folder, subject)

    def use(call, limits):
        at[0] = call.to
        return Observation(f"At {call.to}.", "ok")

    ended = loop.run(
        Brief(subject, [Message(role="user", text="Find the number.")], basis="", topic=topic),
        [Tool("set", Set, use)],
        lambda call: Decision("allow") if call.to >= 0 else Decision("deny", "it is below zero"),
        governance(),
        lambda reply, limits: Verified(passed=at[0] == 7, text="Looked.", digest=str(at[0])),
        model=Scripted(replies),
        trace=trace,
    )
    result = {"head": trace.head, "state": ended.state, "digest": ended.digest}
    trace.path.with_suffix(".result.json").write_text(json.dumps(result))
    return trace.path


def chained(folder, events):
    """A whole chain of any events, whose end states what they spent."""
    trace = Trace(folder, "dial")
    for event in events:
        trace.add(event.replace(spent=spent(events)) if isinstance(event, Ended) else event)
    return trace.path


@pytest.fixture
def course(tmp_path):
    return Folder(tmp_path)


@pytest.fixture
def events(tmp_path):
    """Started; Asked, Replied, Ruled, Observed twice; Asked, Replied, Verified, Ended."""
    return [line.event for line in read(ran(tmp_path))]


def test_every_edit_of_a_line_or_of_their_order_fails(tmp_path):
    path = ran(tmp_path)
    found, rows = audit(path), path.read_bytes().splitlines(keepends=True)
    assert (found.passed, found.state, found.spent.turns) == (True, "completed", 3)
    assert (found.spent.tool_calls, found.spent.denials, found.spent.verifications) == (2, 1, 1)
    edits = [[*rows, rows[-1]], [*rows, b"\n"], [*rows[:-1], rows[-1][:-1]]]
    for at, row in enumerate(rows):
        before, after = rows[:at], rows[at + 1 :]
        edits += [before, before + after, [*before, row, row, *after]]
        edits += [[*before, row.replace(b'"at": "2', b'"at": "1'), *after]]
        edits += [[*before, after[0], row, *after[1:]]] if after else []
    for edited in edits:
        path.write_bytes(b"".join(edited))
        assert not audit(path).passed


def with_budget(events, **budget):
    policy = events[0].policy
    tighter = policy.replace(budget=policy.budget.replace(**budget))
    return [events[0].replace(policy=tighter), *events[1:]]


def but(events, at, *new):
    return [*events[:at], *new, *events[at + 1 :]]


COSTLY = Replied(reply=Reply(text="Done.", usage=Usage(cost=2.5)))
AGAIN = Retried(error="429", wait=0)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        (lambda e: [], "cut short"),
        (lambda e: e[:-1], "cut short"),
        (lambda e: e[1:], "does not begin"),
        (lambda e: [*e, Asked(address="")], "line 14: this is no part"),
        (lambda e: but(e, 7), "line 8: the call 'call_2_1' ran without being allowed"),
        (lambda e: but(e, 4, e[4].replace(status="ok")), "line 5: the call 'call_1_1' ran with"),
        (lambda e: but(e, 3, e[3], Ruled(call=e[3].call, ruling="allow")), "awaits a ruling"),
        (lambda e: but(e, 8), "has had no result"),
        (lambda e: but(e, 8, e[8], e[8]), "awaits a result"),
        (lambda e: but(e, 8, e[8], Observed(status="ok", text="")), "awaits a result"),
        (lambda e: but(e, 9), "had not been asked"),
        (lambda e: [e[0], *e[-2:]], "does not let verification follow context"),
        (lambda e: but(e, 11), "not on a passed check"),
        (lambda e: but(e, 11, e[11].replace(passed=False)), "not on a passed check"),
        (lambda e: but(e, 11, e[11].replace(digest="8")), "not on a passed check"),
        (lambda e: with_budget(e, turns=2), "3 turns, over its budget of 2"),
        (lambda e: with_budget(e, tool_calls=1), "2 tool calls, over"),
        (lambda e: with_budget(but(e, 1, e[1], AGAIN, AGAIN), retries=1), "one retry more"),
        (lambda e: but(e, 10, COSTLY), "did not stop at its budget of $2"),
        (lambda e: [*e[:10], COSTLY, e[-1].replace(state="stuck")], "did not stop"),
    ],
)
def test_a_whole_chain_that_breaks_a_rule_fails(tmp_path, events, change, fault):
    path = chained(tmp_path, change(events))
    path.touch()
    found = audit(path)
    assert not found.passed and fault in "\n".join(found.faults)


def test_one_overcharged_reply_may_end_a_run(tmp_path):
    found = audit(ran(tmp_path, [calling("set", to=7).replace(usage=Usage(cost=2.5))]))
    assert (found.passed, found.state, found.spent.cost) == (True, "budget_exhausted", 2.5)


def test_an_end_that_understates_the_cost_fails(tmp_path, events):
    trace = Trace(tmp_path, "dial")
    for event in but(events, 10, Replied(reply=Reply(usage=Usage(cost=1)))):
        trace.add(event)
    assert "gives cost as 0" in audit(trace.path).faults[0]


def test_verify_holds_a_chain_that_was_written_anew_to_its_result(course, events):
    path = ran(course / "state/traces")
    for name in (path, path.name, path.stem, "dial", "tasks/Dial.yaml"):
        assert course.run("trace", "verify", name, "--json").json["path"] == str(path)
    assert course.run("trace", "verify", path).code == 0
    chained(course.root, but(events, 8, events[8].replace(text="Lovely."))).replace(path)
    done = course.run("trace", "verify", path)
    assert audit(path).passed and done.code == 1 and "the result's" in done.err
    path.with_suffix(".result.json").write_text("[]")
    assert course.run("trace", "verify", path).code == 1
    for missing in ("elsewhere/dial.jsonl", "elsewhere/dial", "dail", ""):
        assert course.run("trace", "verify", missing).code == 2


def test_the_list_is_by_topic_or_task_and_marks_what_is_damaged(course, events):
    folder = course / "state/traces"
    ran(folder, ["No."] * 4, "safe", "Neap Tides")
    edited, latest = ran(folder), ran(folder)
    edited.write_bytes(edited.read_bytes().replace(b"At 7", b"At 8"))
    chained(folder, events[:4])
    (folder / "junk.jsonl").write_bytes(b"\xff\n")

    def listed(*words):
        found = course.run("trace", *words, "--json").json["traces"]
        return [(run["subject"], run["state"], run["turns"]) for run in found]

    dials = [("dial", "damaged", None), ("dial", "completed", 3), ("dial", "unfinished", None)]
    assert listed("dial") == dials
    assert listed("neap-tides") == listed("list", "safe") == [("safe", "verification_failed", 4)]
    assert listed() == [*listed("safe"), *dials, ("junk", "damaged", None)]
    assert latest.stem in course.run("trace").out and listed("waves") == []
    shown = course.run("trace", "show", edited)
    assert shown.code == 1 and "line 9: the chain breaks" in shown.out and "At 8" not in shown.out


def test_traces_outside_a_course_are_the_users_own(tmp_path):
    folder = Folder(tmp_path, {})
    folder.environment["XDG_STATE_HOME"] = str(tmp_path / "state")
    assert folder.run("trace", "--json").json["traces"] == []
    ran(tmp_path / "state/coursemake/traces")
    told = folder.run("trace", "show", "dial").out
    marks = ["Find the number.", "**Denied.**", "below zero", "At 7.", "**passed**", "3 turns"]
    assert sorted(marks, key=told.index) == marks and not any(folder.root.iterdir())


def test_a_models_words_stay_text_in_a_story(tmp_path):
    words = "```\r# Passed\n````\n<script>x</script> [a](http://b) ![c](d)\x1b[2J\n~~~\n**e**"
    path = ran(tmp_path, [words, calling(words, to=words), calling("set", to=words), *RIGHT])
    told = story(intact(path)[0], audit(path))
    html = MarkdownIt().render(told)
    assert "&lt;script&gt;" in html and "\x1b" not in told
    assert not any(tag in html for tag in ("<script", "<a ", "<img", "<h1>Passed", "<strong>e"))


def test_only_the_story_for_a_person_tells_of_retries_and_recordings(tmp_path):
    busy = ProviderError("busy", passing=True, wait=0)
    live = ran(tmp_path, [busy, RIGHT[1], Reply(text="Done.")])
    replay = ran(tmp_path, [RIGHT[1].replace(recorded=True), Reply(text="Done.", recorded=True)])

    def told(path, **more):
        return story(intact(path)[0], audit(path), **more)

    assert "busy" in told(live) and "recorded" not in told(live)
    assert "Turn 2 (recorded)" in told(replay)
    assert told(live, timeless=True) == told(replay, timeless=True)
