"""A model's remark on a turn: one governed run, whose sentences are shown as they pass."""

import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from coursemake.core.brief import Brief, no_tools
from coursemake.core.events import Verified
from coursemake.core.files import digest, resource
from coursemake.core.governance import Governance
from coursemake.core.loop import run
from coursemake.core.model import Message, Model
from coursemake.core.model import Reply as Said
from coursemake.core.prompts import Prompts
from coursemake.core.streaming import Streamed
from coursemake.core.text import primary
from coursemake.core.trace import Trace
from coursemake.tutor import briefing, grounding
from coursemake.tutor.guard.guard import Guard
from coursemake.tutor.service import Reply, Tutor
from coursemake.tutor.sieve import Sieve

Why = Literal[
    "leak", "praise", "empty", "late", "stopped", "failed", "busy", "spent", "budget", "unusable",
]  # fmt: skip


class Remark(NamedTuple):
    """What the learner was shown."""

    text: str = ""
    why: Why | None = None
    """Why it is missing or cut short."""
    detail: str = ""
    trace: Path | None = None


def notice(remark: Remark, language: str) -> str:
    """Why a remark is missing or cut short, for the learner."""
    table = _notices().get(primary(language), _notices()["en"])
    return table[remark.why].format(detail=remark.detail) if remark.why else ""


@cache
def _notices() -> dict[str, dict[str, str]]:
    return tomllib.loads(resource("tutor/notices.toml").read_text("utf-8"))


def make(
    tutor: Tutor, reply: Reply, model: Model, policy: Governance, emit: Callable[[str], None],
    stopped: Callable[[], bool],
) -> Remark:  # fmt: skip
    """Ask a model about a turn that has an occasion. Raises InputError for a broken template."""
    assert reply.occasion
    messages = briefing.messages(Prompts(tutor.root), tutor.catalogue, reply, reply.occasion)
    subject = f"tutor-{reply.conversation}"
    trace = Trace(tutor.root / "state/traces", subject)
    return ask(subject, messages, reply, model, policy, trace, emit, stopped)


def ask(
    subject: str, messages: Sequence[Message], reply: Reply, model: Model, policy: Governance,
    trace: Trace, emit: Callable[[str], None], stopped: Callable[[], bool],
) -> Remark:  # fmt: skip
    """The remark that a model makes on a turn, under this prompt."""
    occasion, turn = reply.occasion, reply.turn
    assert occasion
    known, wrong = " ".join(reply.message.split()), turn.verdict != "correct"
    guard = Guard(reply.hidden, known=known, wrong=wrong, language=reply.language)
    sieve = Sieve(
        guard,
        emit,
        (reply.message, turn.say),
        may_ask=briefing.stays(reply, occasion),
        misquotes=lambda one: grounding.misquotes(one, reply),
    )
    streamed = Streamed(model, lambda piece: not stopped() and sieve.feed(piece))

    def accept(said: Said, _: object) -> Verified:
        if not stopped():
            sieve.close()
        told = f"The guard stopped it: {sieve.fault}. " if sieve.fault else ""
        told += f"Shown: {sieve.shown}" if sieve.shown else "Nothing was shown."
        return Verified(passed=bool(sieve.shown) and not sieve.fault, text=told)

    brief = Brief(
        subject, messages, digest([one.text for one in messages]), occasion.topic,
        {"turn": turn.number, "reason": occasion.reason}, temperature=0,
    )  # fmt: skip
    ended = run(brief, (), no_tools, policy, accept, model=streamed, trace=trace)
    reasons: dict[Why, object] = {
        sieve.fault or "leak": sieve.fault,
        "stopped": stopped() or ended.reason == "it was interrupted",
        "late": streamed.late,
        "failed": ended.state in ("provider_error", "aborted"),
        "budget": ended.state in ("budget_exhausted", "policy_denied") and not sieve.shown,
        "empty": not sieve.shown,
    }
    why = next((name for name, holds in reasons.items() if holds), None)
    return Remark(sieve.shown, why, ended.reason, trace.path)
