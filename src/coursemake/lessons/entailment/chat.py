"""A chat model as the judge: one governed run of one turn for each pair."""

import json
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from coursemake.core import window
from coursemake.core.brief import Brief, no_tools
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.governance import Budget, Governance
from coursemake.core.judge import Pair, Score
from coursemake.core.loop import Clock, run
from coursemake.core.model import Message, Model, ProviderError, Reply
from coursemake.core.shapes import having, one_of
from coursemake.core.trace import Trace

_DOUBT = Score(supports=0, contradicts=0)
_SCORES = {
    "supported": Score(supports=1, contradicts=0),
    "contradicted": Score(supports=0, contradicts=1),
    "unsure": _DOUBT,
}
_SHAPE = having(reason={"type": "string"}, verdict=one_of(*_SCORES))
_ONE_TURN = Budget(turns=1, reply_tokens=4000)
"""A model that thinks spends its reply's tokens on that."""


@dataclass(frozen=True)
class ChatJudge:
    """Its scores are 0 or 1. An answer that can't be read is doubt."""

    model: Model
    prompt: str
    policy: Governance
    traces: Path | None = None
    """Without a folder, no trace is kept."""
    clock: Clock | None = None
    threshold: float = 0.5

    @property
    def name(self) -> str:
        """The model's."""
        return self.model.name

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        """A score for each pair."""
        if self.traces:
            return [self._score(pair, self.traces) for pair in pairs]
        with TemporaryDirectory() as folder:
            return [self._score(pair, Path(folder)) for pair in pairs]

    def _score(self, pair: Pair, traces: Path) -> Score:
        # As JSON strings, which no text can close. Without `<`, none spells a chat's own marks.
        data = json.dumps(pair._asdict(), ensure_ascii=False)
        data = re.sub(r"<(?=[|｜/]?[^\W\d])", r"\\u003c", data)
        messages = (Message(role="system", text=self.prompt), Message(role="user", text=data))
        policy = self.policy.replace(
            budget=self.policy.budget.tightened(_ONE_TURN),
            stuck=self.policy.stuck.replace(malformed=1),
        )
        if window.tokens(messages) > window.room(policy.budget, self.model.traits)[0]:
            return _DOUBT
        found = [_DOUBT]

        def accept(reply: Reply, _: object) -> Verified:
            if verdict := _verdict(reply.text):
                found.append(_SCORES[verdict])
            return Verified(passed=bool(verdict), text=verdict or "The reply holds no verdict.")

        brief = Brief("judge", messages, digest(self.prompt, data), shape=_SHAPE, temperature=0)
        ended = run(
            brief, (), no_tools, policy, accept,
            model=self.model, trace=Trace(traces, "judge"), clock=self.clock,
        )  # fmt: skip
        if (ended.state, ended.reason) == ("aborted", "it was interrupted"):
            raise KeyboardInterrupt
        if ended.state not in ("completed", "verification_failed", "stuck"):
            raise ProviderError(ended.reason)
        return found[-1]


def _verdict(text: str) -> str:
    """The verdict of a reply that is one object. One that is only quoted in it does not count."""
    text = text.strip()
    if text.startswith("<think>"):
        text = text.rpartition("</think>")[2].strip()
    try:
        said = json.loads(text.strip("`").removeprefix("json"))
    except (ValueError, RecursionError):
        return ""
    verdict = str(said.get("verdict")).strip().lower() if isinstance(said, dict) else ""
    return verdict if verdict in _SCORES else ""
