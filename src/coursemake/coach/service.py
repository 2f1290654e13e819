"""The coach of one person, for the command line and the host."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from functools import cached_property
from pathlib import Path

from coursemake.coach import modes, patterns
from coursemake.coach.board import STATUS, Board, board, current_mode, usual_mode
from coursemake.coach.brief import Briefing, brief
from coursemake.coach.deciding import Adviser
from coursemake.coach.desk import Desk, typed
from coursemake.coach.focus.period import latest, period
from coursemake.coach.frame import Frame, configured
from coursemake.coach.ledger import Ledger
from coursemake.coach.notes import ActionFailed, CoachLine, FeedbackGiven, ModeStarted
from coursemake.coach.privacy import keyless, scrubbed
from coursemake.coach.proposals import WAITING, Proposal, resting
from coursemake.coach.rules.evidence import ticking
from coursemake.coach.rules.verdict import MOST, Verdict, decide, explain
from coursemake.coach.settings import Coaching, ModeName
from coursemake.coach.situation import MOST_SIGNALS, Situation, gather
from coursemake.core import files
from coursemake.core.coaching import Collector, Effector, Memory, ServiceError
from coursemake.core.contract import Contract
from coursemake.core.errors import GateError, InputError
from coursemake.core.model import ProviderError
from coursemake.core.prompts import Prompts

_MIRRORED = timedelta(days=7)
"""How far back the buckets catch up by themselves."""
_TAKEN_OUT = "What looked like a password or a key was taken out of your words, and is not kept."


class Advice(Contract):
    """What one run came to."""

    mode: ModeName
    status: str
    by: str
    """`rules`, or the name of the model that ran."""
    proposals: tuple[Proposal, ...]
    notices: tuple[str, ...] = ()
    pattern: str = ""
    has_failed: bool = False
    """Whether an action failed in this run."""


@dataclass
class Coach:
    """It holds no state of its own, so it is cheap to make one for each use."""

    root: Path
    settings: Coaching
    ledger: Ledger
    collectors: Mapping[str, Collector]
    effector: Callable[[str], Effector]
    clock: Callable[[], datetime]
    """The time in the person's own zone."""
    memory: Memory | None = None
    adviser: Callable[[], Adviser | None] = lambda: None
    unmirrored: str = field(default="", init=False)
    """Why the buckets are behind, if the last try failed."""

    @cached_property
    def desk(self) -> Desk:
        """The proposals."""
        return Desk(self.ledger, self.settings, self.effector, self.clock, self.frame)

    def frame(self) -> Frame:
        """The frame as it is now, without the lines that were dismissed for ever."""
        read = configured(self.root, self.settings, self.clock().date())
        barred = set(self.ledger.past().barred())
        return read._replace(entries=tuple(one for one in read.entries if one.about not in barred))

    def _board(self) -> Board:
        return board(self.ledger.past(), self.desk.standing(), self.settings, self.clock())

    def board(self) -> Board:
        """How things stand. It asks no tool and writes nothing."""
        now = self._board()
        return now.replace(proposals=tuple(map(self.desk.described, now.proposals)))

    def situation(self, mode: ModeName | None = None) -> Situation:
        """Read a mode's sources and its part of the frame. It writes nothing."""
        now, past = self.clock(), self.ledger.past()
        mode = mode or usual_mode(past, now)
        wanted = modes.mode(self.settings, mode)
        names = {
            *wanted.collectors,
            *(self.settings.collectors.logs if "logs" in wanted.collectors else ()),
        }
        sources = {name: one for name, one in self.collectors.items() if name in names}
        given, down = gather(sources, now)
        signals, counts = [o for o in given if o.kind != "notice"], Counter(o.source for o in given)
        told = (one.text for one in given if one.kind == "notice")
        read, every = self.frame(), list(self.desk.every().values())
        return Situation(
            now=now, mode=mode, effectors=modes.usable(self.settings, mode), signals=signals,
            frame=[one for part in wanted.frame for one in read.entries if one.part == part],
            proposals=every, resting=resting(every, now),
            pattern=patterns.pattern(signals, past, now), down=tuple(down),
            whole=[name for name in sources if name not in down and counts[name] < MOST_SIGNALS],
            omitted=modes.omitted(self.settings, mode),
            notices=(*down.values(), *told, *read.notices), periods=latest(past, now),
        )  # fmt: skip

    def brief(
        self, situation: Situation, about: Proposal | None = None, said: str = ""
    ) -> Briefing:
        """What a model is sent."""
        return brief(situation, Prompts(self.root), self.settings.brief_tokens, about, said)

    def propose(self, mode: ModeName | None = None, *, cause: str = "request") -> Advice:
        """Decide what is worth doing, in a mode or the usual one, and put it to the gate."""
        mode = mode or usual_mode(self.ledger.past(), self.clock())
        if mode == "capture":
            raise InputError("the capture mode needs a thought: `coach capture TEXT`")
        with self.changing():
            self.desk.recover()
            self.enter(mode, cause)
            situation = self.situation(mode)
            with self.ledger.held():
                self.ledger.add(
                    *patterns.noted(situation.signals, self.ledger.past(), situation.now)
                )
            advice = self._advise(situation, cause, MOST if mode == "study" else 1)
        return advice.replace(notices=(*advice.notices, *filter(None, [self.unmirrored])))

    def capture(self, thought: str, key: str = "") -> Advice:
        """Route a thought. The mode stays as it is, so a focus period goes on.

        One that comes again with its `key` is the same one, however much later.
        """
        if not (thought := typed(thought)):
            raise InputError("there is no thought to capture")
        with self.changing():
            about = f"thought:{files.digest(keyless(thought))[:12]}"
            about += f"/{files.digest(key)[:8]}" * bool(key)
            situation = replace(self.situation("capture"), thought=thought)
            advice = self._advise(situation, "request", 1, about)
        if not advice.proposals:
            cure = " ".join(advice.notices) or "Open the gate of capture in course.yaml."
            raise GateError(f"the thought has nowhere to go, and was not kept. {cure}")
        is_cut = keyless(thought) != thought
        return advice.replace(notices=(*[_TAKEN_OUT] * is_cut, *advice.notices))

    def enter(self, mode: ModeName, cause: str = "request") -> None:
        """Change the mode, unless a focus period holds it."""
        with self.ledger.held():
            past, now = self.ledger.past(), self.clock()
            if mode != "focus" and period(past, now).phase != "locked":
                raise GateError("a focus period is under way; end it first with `coach focus end`")
            started, current = past.of(ModeStarted), current_mode(past, self.desk.every(), now)
            if not started or mode != started[-1].mode or mode != current:
                self.ledger.add(ModeStarted(at=now, mode=mode, cause=cause))

    def confirm(self, id: str, text: str = "") -> Proposal:
        """Act on a proposal, once. If its tool fails, its state says so."""
        with self.changing():
            return self.desk.confirm(id, text).replace(hint=_TAKEN_OUT * (keyless(text) != text))

    def dismiss(self, id: str, reason: str = "", *, forever: bool = False) -> Proposal:
        """Turn a proposal down. `forever` says that its line of the frame is not a goal."""
        with self.changing():
            one = self.desk.dismiss(id, reason, forever=forever)
        return one.replace(hint=self._if_done(one))

    def _if_done(self, one: Proposal) -> str:
        """How to say that a proposal's goal is met."""
        goals = (entry for entry in self.frame().entries if entry.part == "goals")
        if not (goal := next((entry for entry in goals if entry.about == one.about), None)):
            return ""
        if "frame" in modes.usable(self.settings, "capture"):
            return keyless(f"If it is done, capture “done: {goal.text}” to tick it off.")
        return f"If it is done, {ticking(goal)}."

    def discuss(self, id: str, said: str) -> Proposal:
        """Talk a proposal over. The result is the same one, or the one that takes its place."""
        one, said = self.desk.get(id), typed(said)
        if one.state not in WAITING:
            raise GateError(f"the proposal {one.id} is {one.state}")
        if not said:
            raise InputError("there is nothing to discuss: the message is empty")
        situation = self.situation(one.mode)
        if one.mode == "capture":
            situation = replace(situation, thought=one.text)
        verdict, by, _, failure = self._decide(
            situation, lambda: explain(one, situation), one, said
        )
        with self.changing(), self.ledger.held():
            reply = " ".join((*failure, verdict.status, self._if_done(one))).strip()
            self.ledger.add(
                FeedbackGiven(
                    at=self.clock(), proposal=one.id, verdict="discussed", words=said, reply=reply
                )
            )
            drafts = [draft for draft in verdict.drafts if draft.action != one.action]
            is_open = self.desk.get(one.id).state == "open"
            ids, _ = self.desk.offer(drafts * is_open, one.mode, by, replaces=one.id)
            return self.desk.get((*ids, one.id)[0])

    def _advise(self, situation: Situation, cause: str, most: int, about: str = "") -> Advice:
        def offer(verdict: Verdict, by: str) -> tuple[list[str], list[str]]:
            drafts = [one._replace(about=about or one.about) for one in verdict.drafts]
            return self.desk.offer(drafts, situation.mode, by, most=most)

        self.desk.withdraw(situation.whole, {one.about for one in situation.signals})
        verdict, by, trace, notices = self._decide(situation, lambda: decide(situation))
        with self.ledger.held():
            failures = self._failures()
            ids, dropped = offer(verdict, by)
            if by != "rules" and not ids and (verdict.drafts or situation.thought):
                notices.append(f"{by} proposed nothing new that could be done, so the rules ran.")
                verdict, by = decide(situation), "rules"
                ids, more = offer(verdict, by)
                dropped += more
            has_failed = self._failures() > failures
            told = (*situation.notices, *notices, *dict.fromkeys(dropped))
            if not situation.thought:
                self.ledger.add(
                    CoachLine(
                        at=self.clock(), text=verdict.status, mode=situation.mode, by=by,
                        cause=cause, proposals=tuple(ids), notices=told, trace=trace,
                    )
                )  # fmt: skip
        return Advice(
            mode=situation.mode, status=verdict.status, by=by, notices=told,
            proposals=tuple(map(self.desk.get, ids)), has_failed=has_failed,
            pattern=situation.pattern.text if situation.pattern else "",
        )  # fmt: skip

    def _failures(self) -> int:
        return len(self.ledger.past().of(ActionFailed))

    def _decide(
        self, situation: Situation, plainly: Callable[[], Verdict], about: Proposal | None = None,
        said: str = "",
    ) -> tuple[Verdict, str, str, list[str]]:  # fmt: skip
        """The verdict, who gave it, the trace's name, and why a model did not."""
        if not (adviser := self.adviser()):
            return plainly(), "rules", "", []
        try:
            verdict, trace = adviser.decide(self.brief(situation, about, said), situation)
        except ProviderError as error:
            cause = scrubbed(str(error))[:400].rstrip(".")
            told = f"{adviser.model.name} gave no usable answer, so the rules ran: {cause}."
            return plainly(), "rules", "", [told]
        return verdict, adviser.model.name, trace, []

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Around whatever writes notes: the status file and the buckets then follow them."""
        try:
            yield
        finally:
            if self.ledger.folder.is_dir():
                self.show()
                self.mirror()

    def show(self) -> None:
        """Bring the status file up to date."""
        path = self.root / STATUS
        with self.ledger.held():
            line = f"{self._board().line}\n".encode()
            if not path.is_file() or path.read_bytes() != line:
                files.write(path, line)

    def mirror(self) -> None:
        """Have the buckets catch up, if they can."""
        try:
            self.unmirrored = ""
            if self.memory:
                self.remember(self.memory, self.clock() - _MIRRORED)
        except ServiceError as error:
            self.unmirrored = f"The buckets will catch up later: {scrubbed(str(error))}"

    def remember(self, memory: Memory, since: datetime | None = None) -> int:
        """Add to the buckets what they lack of the ledger, and say how many events that was."""
        with self.ledger.held():
            past = self.ledger.past() if since else self.ledger.past(None)
            return memory.keep(past.mirrored(since))
