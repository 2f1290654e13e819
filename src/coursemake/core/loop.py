"""The governed loop, which every use of a model runs on."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import count, pairwise
from typing import Any, NamedTuple, NoReturn

from pydantic import BaseModel, ValidationError

from coursemake.core import faults, window
from coursemake.core.brief import Accept, Brief, Gate, Observation, OverError, Tool, UnreadableError
from coursemake.core.conversation import Conversation
from coursemake.core.errors import GateError, InputError, fault
from coursemake.core.events import (
    Asked,
    Ended,
    Event,
    Observed,
    Replied,
    Retried,
    Ruled,
    Started,
    Verified,
)
from coursemake.core.files import digest
from coursemake.core.governance import Governance, Phase
from coursemake.core.model import Call, Model, ProviderError, Reply, Request
from coursemake.core.phases import phases
from coursemake.core.ports import Limits
from coursemake.core.redaction import HIDDEN, hide_own, redact
from coursemake.core.stopping import unless_stopped
from coursemake.core.stuck import stuck
from coursemake.core.trace import Trace

_SHORTEST_REPLY = 16
_CHARACTERS_A_TOKEN = 40
"""No tokenizer gives more, so a longer reply has broken its limit."""
_SECOND_TRY = 0.8
"""The temperature after a first reply that had one set, lest the next be the same."""


class Clock(NamedTuple):
    """Time, as the loop meets it."""

    now: Callable[[], float] = time.monotonic
    sleep: Callable[[float], None] = time.sleep


def run(
    brief: Brief, tools: Sequence[Tool[Any]], gate: Gate, policy: Governance, accept: Accept, *,
    model: Model, trace: Trace, clock: Clock | None = None,
) -> Ended:  # fmt: skip
    """Let a model work until `accept` passes or the policy ends the run. Every step is traced.

    A trace that holds part of a run is gone on with. Its files must be as it last recorded them.
    A model that has to wait its turn brings a `clock` that leaves the wait out.
    """
    clock = clock or getattr(model, "clock", None) or Clock()
    by_name = {tool.name: tool for tool in tools}
    return _Run(brief, by_name, gate, policy, accept, model, trace, clock).to_its_end()


@dataclass
class _Run:
    brief: Brief
    tools: dict[str, Tool[Any]]
    gate: Gate
    policy: Governance
    accept: Accept
    model: Model
    trace: Trace
    clock: Clock

    def __post_init__(self) -> None:
        self.budget = self.policy.budget
        self.deadline = self.clock.now() + self.budget.seconds
        self.offered = () if self.brief.guide else tuple(t.signature() for t in self.tools.values())
        # Not their wording, nor pydantic's way with a schema: an upgrade would lose the replies.
        tools = {one.name: sorted(one.parameters["properties"]) for one in self.offered}
        self.past = Conversation(digest(self.brief.basis, tools))

    def to_its_end(self) -> Ended:
        earlier = self.trace.earlier
        if earlier and isinstance(earlier[-1], Ended):
            return earlier[-1]
        try:
            self.resume(earlier) if earlier else self.start()
            while True:
                self.listen()
                self.turn(self.request())
        except OverError as stop:
            over = stop
        except KeyboardInterrupt:
            over = OverError("aborted", "it was interrupted")
        except (InputError, GateError, OSError) as error:
            over = OverError("aborted", str(error))
        except Exception as error:
            over = OverError("aborted", fault(error))
        unrun = "The run ended first."
        skipped = [Observed(call=call, status="skipped", text=unrun) for call in self.past.waiting]
        reason = redact(over.reason)
        ended = Ended(state=over.state, reason=reason, digest=over.digest, spent=self.past.spent)
        self.record(*skipped, ended)
        return ended

    def start(self) -> None:
        brief = self.brief
        self.record(
            Started(
                subject=brief.subject, topic=brief.topic, model=self.model.name,
                guided=bool(brief.guide), policy=self.policy, facts=dict(brief.facts),
                messages=tuple(brief.messages), tools=self.offered,
            )
        )  # fmt: skip

    def resume(self, earlier: Sequence[Event]) -> None:
        """Finish the turn that was under way. A call with no result is made again."""
        for event in earlier:
            self.past.fold(event)
        match last := earlier[-1]:
            case Asked() | Retried():
                self.turn(self.request(again=True))
            case Replied() | Ruled() | Observed():
                reply = next(one.reply for one in reversed(earlier) if isinstance(one, Replied))
                self.carry_out(reply, last if isinstance(last, Ruled) else None, resumed=True)
            case Verified():
                self.judge(last)
                self.take_stock()

    def listen(self) -> None:
        for said in self.brief.listen():
            self.record(said.replace(text=hide_own(said.text)))

    def turn(self, request: Request) -> None:
        reply, unusable = self.read(self.reply(request))
        if unusable and self.past.spent.cost + (reply.usage.cost or 0) <= self.budget.cost:
            self.record(Replied(reply=reply), Observed(status="malformed", text=unusable))
        else:
            self.record(Replied(reply=reply))
        self.carry_out(reply)

    def carry_out(self, reply: Reply, ruled: Ruled | None = None, *, resumed: bool = False) -> None:
        if self.past.spent.cost > self.budget.cost:
            self.exhausted("cost")
        for call in list(self.past.waiting.values()):
            self.answer(call, ruled if ruled and ruled.call == call.id else None, resumed=resumed)
        statuses = set(self.past.turns[-1].statuses)
        if not statuses or (self.brief.guide and statuses == {"ok"}):
            self.verify(reply)
        self.take_stock()

    def take_stock(self) -> None:
        if self.past.spent.denials >= self.budget.denials:
            raise OverError("policy_denied", f"{self.budget.denials} replies had a call denied")
        if reason := stuck(self.past.turns, self.policy.stuck):
            denied = f"{reason}: {window.capped(self.past.turns[-1].results[0], 300)}"
            refused = set(self.past.turns[-1].statuses) == {"denied"}
            raise OverError("policy_denied" if refused else "stuck", denied)

    def request(self, *, again: bool = False) -> Request:
        past, guide, traits = self.past, self.brief.guide, self.model.traits
        if past.spent.turns >= self.budget.turns:
            self.exhausted("turns")
        self.left()
        most, reply_tokens = window.room(self.budget, traits)
        tools = window.tokens(self.offered)
        if guide:
            told = past.turns[-1].results[-1] if past.turns else ""
            asking = [one.replace(text=hide_own(one.text)) for one in guide.prompt(told)]
            fitted = window.fit(asking, (), most)
        else:
            opening = [one.replace(text=hide_own(one.text)) for one in past.opening]
            fitted = window.fit(opening, past.exchanges, most - tools)
        if fitted.tokens + tools > most:
            raise OverError("budget_exhausted", f"the prompt does not fit in {most:,} tokens")
        spare = self.budget.cost - past.spent.cost - (fitted.tokens + tools) * traits.input_price
        if spare < _SHORTEST_REPLY * traits.output_price:
            self.exhausted("cost")
        if traits.output_price:
            reply_tokens = min(reply_tokens, int(spare / traits.output_price))
        shown = fitted.messages if guide else ()
        if not again:
            self.record(Asked(address=past.address, trimmed=fitted.trimmed, messages=shown))
        first = 0 if guide else self.brief.temperature
        return Request(
            messages=fitted.messages,
            tools=self.offered,
            reply_tokens=reply_tokens,
            address=past.address,
            shape=self.brief.shape,
            temperature=_SECOND_TRY if past.turns and first is not None else first,
        )

    def reply(self, request: Request) -> Reply:
        stopping = self.brief.stopping
        for tried in count():
            ask = partial(self.model, request, min(self.budget.reply_seconds, self.left()))
            try:
                return unless_stopped(ask, stopping) if stopping else ask()
            except ProviderError as error:
                left = self.left()
                if not error.passing or tried == self.budget.retries:
                    raise OverError("provider_error", str(error)) from None
                wait = min(2.0**tried / 2, 30) if error.wait is None else max(error.wait, 0)
                if wait >= left:
                    late = f"a wait of {wait:g} s would pass the budget of seconds: {error}"
                    raise OverError("budget_exhausted", late) from None
                self.record(Retried(error=str(error), wait=wait))
                (stopping.wait if stopping else self.clock.sleep)(wait)
        raise AssertionError

    def read(self, reply: Reply) -> tuple[Reply, str]:
        """The reply with calls whose ids are distinct, and why it can't be used, if it can't."""
        size = len(reply.text) + sum(len(one.id + one.name + one.arguments) for one in reply.calls)
        too_long = "Your reply was cut off at its limit of length. Do less in one reply."
        if size > self.budget.reply_tokens * _CHARACTERS_A_TOKEN:
            return reply.replace(text=window.capped(reply.text, 1000), calls=(), cut=True), too_long
        try:
            calls = self.brief.guide.calls(reply) if self.brief.guide else reply.calls
        except UnreadableError as error:
            return reply.replace(calls=()), self.shown(str(error))
        distinct: dict[str, Call] = {}
        spare = (f"call_{self.past.spent.turns + 1}_{number}" for number in count(1))
        for call in calls:
            name = call.id
            while not name or name in distinct or name in self.past.ids or redact(name) != name:
                name = next(spare)
            distinct[name] = call.replace(id=name)
        unusable = too_long if reply.cut and not calls else ""
        return reply.replace(calls=tuple(distinct.values())), unusable

    def answer(self, call: Call, ruled: Ruled | None, *, resumed: bool) -> None:
        if self.past.spent.tool_calls >= self.budget.tool_calls:
            self.exhausted("tool_calls")
        limits = self.limits()
        try:
            arguments = self.arguments(call)
        except UnreadableError as error:
            self.record(Observed(call=call.id, status="malformed", text=self.shown(str(error))))
            return
        if ruled is None:
            ruling, reason = self.gate(arguments)
            self.record(ruled := Ruled(call=call.id, ruling=ruling, reason=self.shown(reason)))
        if ruled.ruling != "allow":
            seen = Observation(f"Denied: {ruled.reason}", "denied")
        elif resumed and HIDDEN in call.arguments:  # The trace does not have it as it was written.
            seen = Observation("The call was cut off by a restart. Make it again.", "failed")
        else:
            seen = self.tools[call.name].use(arguments, limits)
        told = Observed(call=call.id, status=seen.status, text=self.shown(seen.text))
        self.record(told.replace(gist=seen.gist, tree=self.brief.tree()))

    def arguments(self, call: Call) -> BaseModel:
        if call.name not in self.tools:
            raise UnreadableError(f"There is no tool {call.name!r}. Use {', '.join(self.tools)}.")
        refuse = self.policy.contracts.unknown_arguments == "refuse"
        kind: type[BaseModel] = self.tools[call.name].arguments
        try:
            written = call.arguments.strip() or "{}"
            return kind.model_validate_json(written, extra="forbid" if refuse else "ignore")
        except ValidationError as error:
            told = faults.for_model(error, 5)
            raise UnreadableError(f"The arguments of {call.name} are wrong. {told}") from None

    def verify(self, reply: Reply) -> None:
        self.may_enter("verification")
        found = self.accept(reply, self.limits())
        self.record(found.replace(text=self.shown(found.text)))
        self.judge(found)

    def judge(self, found: Verified) -> None:
        if found.passed:
            raise OverError("completed", digest=found.digest)
        self.left()
        spent = self.past.spent
        if spent.verifications >= self.budget.verifications or spent.turns >= self.budget.turns:
            raise OverError("verification_failed", window.capped(found.text, 600))

    def record(self, *events: Event) -> None:
        """Events that make sense only together are written together."""
        folded = []
        try:
            for event in events:
                if not isinstance(event, Started):
                    self.may_enter(*phases(event))
                self.past.fold(event)
                folded.append(event)
        finally:
            if folded:
                self.trace.add(*folded)

    def may_enter(self, *following: Phase) -> None:
        for old, new in pairwise((self.past.phase, *following)):
            if new not in self.policy.contracts.transitions[old]:
                raise OverError("policy_denied", f"the policy does not let {new} follow {old}")

    def shown(self, text: str) -> str:
        return window.capped(hide_own(text), self.budget.output_characters)

    def limits(self) -> Limits:
        seconds = min(self.budget.command_seconds, self.left())
        return self.budget.limits._replace(seconds=seconds, stopping=self.brief.stopping)

    def left(self) -> float:
        if self.brief.stopping and self.brief.stopping.is_set():
            raise KeyboardInterrupt
        left = self.deadline - self.clock.now()
        if left <= 0:
            self.exhausted("seconds")
        return left

    def exhausted(self, name: str) -> NoReturn:
        reason = f"it reached the budget of {name}: {getattr(self.budget, name):g}"
        raise OverError("budget_exhausted", reason)
