"""The loop on its own, with a dial for a tool and a clock that only the test moves."""

import json
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from coursemake.adapters.scripted import Scripted, calling
from coursemake.core import loop, trace, window
from coursemake.core.audit import audit
from coursemake.core.brief import Brief, Decision, Observation, Tool
from coursemake.core.contract import Contract
from coursemake.core.errors import InputError
from coursemake.core.events import Verified
from coursemake.core.governance import Budget, Governance, governance
from coursemake.core.model import Call, Message, ProviderError, Reply, Traits, Usage


class Turn(Contract):
    """Turn the dial."""

    to: int = 0
    takes: float = 0
    says: int = 0


class Dial:
    """The work is right when the dial is at 7. It may not be set below zero."""

    def __init__(self, folder, replies, policy="", traits=None):
        self.at, self.time, self.waits, self.used, self.checked = 0, 0.0, [], [], []
        self.policy = governance(policy)
        self.script = Scripted(replies, traits=traits)
        self.name, self.traits = "dial", self.script.traits
        self.trace, self.bill = trace.Trace(Path(folder), "dial"), 0
        brief = Brief("dial", [Message(role="user", text="Find the number.")], basis="")
        clock = loop.Clock(lambda: self.time, self.sleep)
        self.ended = loop.run(
            brief, [Tool("turn", Turn, self.turn)], self.gate, self.policy, self.accept,
            model=self, trace=self.trace, clock=clock,
        )  # fmt: skip
        self.state, self.requests = self.ended.state, self.script.requests
        self.events = [line.event for line in trace.read(self.trace.path)]

    def __call__(self, request, seconds):
        assert 0 < seconds <= self.policy.budget.reply_seconds
        assert self.time + seconds <= self.policy.budget.seconds
        reply = self.script(request, seconds)
        if not self.traits.output_price:
            return reply
        # A provider that bills the most that the request lets it.
        cost = request.reply_tokens * self.traits.output_price
        cost += window.tokens([*request.messages, *request.tools]) * self.traits.input_price
        self.bill += cost
        return reply.replace(usage=Usage(cost=cost))

    def sleep(self, seconds):
        self.waits.append(seconds)
        self.time += seconds

    def gate(self, call):
        return Decision("allow") if call.to >= 0 else Decision("deny", "it is below zero")

    def turn(self, call, limits):
        self.at = call.to
        self.used.append(call.to)
        self.time += min(call.takes, limits.seconds)
        return Observation(f"At {call.to}." + "!" * call.says, "failed" if call.to == 13 else "ok")

    def accept(self, reply, limits):
        self.checked.append(self.at)
        return Verified(passed=self.at == 7, text=f"It is at {self.at}.", digest=str(self.at))


def to(number, **more):
    return calling("turn", to=number, **more)


def raw(*arguments, id="same", name="turn"):
    return Reply(calls=tuple(Call(id=id, name=name, arguments=one) for one in arguments))


def test_a_model_recovers_from_a_denial_and_a_failed_check(tmp_path):
    run = Dial(tmp_path, [to(-1), to(3), "Done.", to(7), "Done."])
    assert (run.state, run.ended.digest, run.used) == ("completed", "7", [3, 7])
    told = [one.text for one in run.requests[-1].messages if one.role != "assistant"]
    assert told[1:] == ["Denied: it is below zero", "At 3.", "It is at 3.", "At 7."]


@pytest.mark.parametrize(
    ("replies", "state", "turns"),
    [
        (["Done."] * 9, "verification_failed", 4),
        ([to(1)] * 9, "stuck", 4),
        ([to(13, takes=n) for n in range(9)], "stuck", 3),
        ([to(1), to(2)] * 9, "stuck", 6),
        ([raw("{"), raw("[]"), raw("{}", name="spin"), to(7)], "stuck", 3),
        ([to(-1)] * 9, "policy_denied", 3),
        ([one for n in range(9) for one in (to(-1), to(n + 20))], "policy_denied", 11),
        ([to(n + 20) for n in range(99)], "budget_exhausted", 30),
        ([to(1), ProviderError("no key")], "provider_error", 1),
        ([to(1), KeyboardInterrupt()], "aborted", 1),
        ([to(1), ZeroDivisionError()], "aborted", 1),
    ],
)
def test_how_a_run_ends(tmp_path, replies, state, turns):
    run = Dial(tmp_path, replies)
    assert (run.state, run.ended.spent.turns, run.ended.digest) == (state, turns, "")
    assert run.ended.reason
    assert run.events[-1] == run.ended


def test_retries_wait_as_told_or_ever_longer_and_then_give_up(tmp_path):
    busy = [ProviderError("busy", passing=True, wait=wait) for wait in (2, None, None, None, 1)]
    run = Dial(tmp_path, busy)
    assert (run.state, run.waits) == ("provider_error", [2, 1, 2, 4])


def test_a_wait_past_the_budget_is_not_begun(tmp_path):
    run = Dial(tmp_path, [ProviderError("busy", passing=True, wait=60)], "budget: {seconds: 59}")
    assert (run.state, run.waits) == ("budget_exhausted", [])


def test_a_retry_leaves_the_head_of_the_chain_as_it_was(tmp_path):
    busy = ProviderError("busy", passing=True)
    replayed = [to(7).replace(recorded=True), "Done."]
    heads = {Dial(tmp_path, script).trace.head for script in ([busy, to(7), "Done."], replayed)}
    assert len(heads) == 1
    assert Dial(tmp_path, [to(7), "Done!"]).trace.head not in heads


def test_a_reply_keeps_its_address_when_a_tool_is_reworded_but_not_renamed(tmp_path, monkeypatch):
    def address(**changes):
        with monkeypatch.context() as patch:
            patch.setattr(Tool, "signature", lambda tool: told(tool).replace(**changes))
            return Dial(tmp_path, ["Done."], "budget: {turns: 1}").requests[0].address

    told = Tool.signature
    assert address() == address(description="Twist it.") != address(name="twist")
    assert address() != address(parameters={"properties": {"by": {}}})


def test_an_overcharge_ends_the_run_before_its_calls(tmp_path):
    run = Dial(tmp_path, [to(7).replace(usage=Usage(cost=2.5)), "Done."])
    assert (run.state, run.used, run.events[-2].status) == ("budget_exhausted", [], "skipped")


def test_old_observations_are_trimmed_first(tmp_path):
    script = [to(n + 20, says=1200) for n in range(25)]
    run = Dial(tmp_path, script, "budget: {context_tokens: 1500}")
    last = run.requests[-1].messages
    assert (last[0].text, last[-1].text) == ("Find the number.", "At 44." + "!" * 1200)
    assert "left out" in last[-3].text
    assert "At 20." not in str(last)


def test_an_opening_that_does_not_fit_is_never_sent(tmp_path):
    run = Dial(tmp_path, ["Done."], traits=Traits(window=100))
    assert (run.state, run.requests) == ("budget_exhausted", [])


def test_a_policy_can_take_a_transition_away(tmp_path):
    one_try = "contracts: {transitions: {Verification: []}}"
    run = Dial(tmp_path, ["Done.", to(7), "Done."], one_try)
    assert (run.state, len(run.requests)) == ("policy_denied", 1)
    assert Dial(tmp_path, [to(7), "Done."], one_try).state == "completed"


def test_a_policy_cannot_add_a_transition():
    with pytest.raises(InputError, match=r"governance.yaml:3: .*tool can't follow context"):
        governance("contracts:\n  transitions:\n    context: [model, tool]\n")


def test_a_policy_keeps_what_it_does_not_set():
    policy = governance("Budget:\r\n  Tool calls: 500\r\n")
    assert policy == governance().replace(budget=Budget(tool_calls=500))
    assert governance().stuck == Governance().stuck


def test_unknown_arguments_are_refused_unless_the_policy_ignores_them(tmp_path):
    script = [to(7, hard=True), "Done."]
    assert Dial(tmp_path, script).used == []
    assert Dial(tmp_path, script, "contracts: {unknown_arguments: ignore}").used == [7]


def test_keys_reach_neither_the_trace_nor_the_reason(tmp_path, monkeypatch):
    monkeypatch.setenv("ACME_API_KEY", "plain-words-only")
    others = ["sk-" + "A1b2" * 8, "ghp_" + "x9" * 18, "ada:hunter22"]
    said = f"plain-words-only {others[0]} {others[1]} https://{others[2]}@example.org risk-free"
    run = Dial(tmp_path, [said + "\ud800", ProviderError(said)])
    stored = run.trace.path.read_text() + run.ended.reason
    assert [key for key in ["plain-words-only", *others] if key in stored] == []
    assert stored.count("example.org risk-free") == 3


ARGUMENTS = st.one_of(
    st.fixed_dictionaries(
        {"to": st.sampled_from([-1, 1, 2, 7, 7, 13])},
        optional={"takes": st.sampled_from([3, 50]), "says": st.sampled_from([300, 9000])},
    ).map(json.dumps),
    st.sampled_from(["", "{", "null", '{"to": "x"}', '{"to": NaN}', '{"turns": 99}']),
)


class Replies(RuleBasedStateMachine):
    """Adds one reply at a time. After each, the whole run is held to what the dial itself saw."""

    @initialize(
        budget=st.fixed_dictionaries(
            {
                "turns": st.integers(1, 12), "tool_calls": st.integers(1, 16),
                "verifications": st.integers(1, 4), "denials": st.integers(1, 4),
                "retries": st.integers(0, 2), "seconds": st.sampled_from([10, 200]),
                "command_seconds": st.just(8), "reply_seconds": st.just(5),
                "context_tokens": st.sampled_from([500, 4000]), "reply_tokens": st.just(100),
                "output_characters": st.sampled_from([200, 3000]),
                "cost": st.sampled_from([0.004, 0.02, 2]),
            }
        ),
        priced=st.booleans(),
    )  # fmt: skip
    def begin(self, budget, priced):
        self.policy, self.script = json.dumps({"budget": budget}), []
        self.traits = Traits(input_price=3e-6 * priced, output_price=2e-5 * priced)

    @rule(
        arguments=st.lists(ARGUMENTS, min_size=1, max_size=4),
        name=st.sampled_from(["turn", "turn", "turn", "completed"]),
    )
    def call(self, arguments, name):
        self.script.append(raw(*arguments, name=name))

    @rule(text=st.sampled_from(["", "All tests pass.", "x" * 5000]), cut=st.booleans())
    def claim(self, text, cut):
        self.script.append(Reply(text=text, cut=cut))

    @rule(number=st.sampled_from([3, 7]))
    def work_and_claim(self, number):
        self.script += [to(number), "Done."]

    @rule(wait=st.sampled_from([None, -1, 2, 500]))
    def fail(self, wait):
        self.script.append(ProviderError("busy", passing=True, wait=wait))

    @invariant()
    def is_governed(self):
        with tempfile.TemporaryDirectory() as folder:
            run = Dial(folder, self.script, self.policy, self.traits)
            assert audit(run.trace.path, run.trace.head).faults == ()
        budget, given = run.policy.budget, self.script[: len(run.requests)]
        assert run.state != "aborted", run.ended.reason
        assert (run.state == "completed") == (run.checked[-1:] == [7])
        assert run.ended.digest == ("7" if run.state == "completed" and run.at == 7 else "")
        assert min(run.used, default=0) >= 0
        failures = "".join("x" if isinstance(one, Exception) else " " for one in given)
        assert failures.count(" ") <= budget.turns
        assert "x" * (budget.retries + 2) not in failures
        assert len(run.used) <= budget.tool_calls
        assert len(run.checked) <= budget.verifications
        assert run.time <= budget.seconds
        assert run.bill <= budget.cost + 1e-12
        for request in run.requests:
            messages = request.messages
            assert window.tokens([*messages, *request.tools]) <= budget.context_tokens
            assert request.reply_tokens <= budget.reply_tokens
            results = [one for one in messages if one.role == "tool"]
            ids = [call.id for one in messages for call in one.calls]
            assert [one.answers for one in results] == ids == list(dict.fromkeys(ids))
            assert all(len(one.text) <= budget.output_characters for one in results)


TestReplies = Replies.TestCase
TestReplies.settings = settings(max_examples=40, stateful_step_count=10)
