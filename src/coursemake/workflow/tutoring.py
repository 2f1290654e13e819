"""The model that adds remarks to the tutor's turns, with its limits for a whole class."""

import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from coursemake.adapters.local import server
from coursemake.adapters.local.process import LOAD_SECONDS
from coursemake.core.errors import InputError, fault
from coursemake.core.governance import POLICY, Budget, Governance, governance
from coursemake.core.model import Message, ProviderError, Request
from coursemake.core.prompts import Prompts
from coursemake.core.redaction import redact
from coursemake.core.streaming import POLL_SECONDS
from coursemake.tutor import briefing, remarks
from coursemake.tutor.remarks import Remark
from coursemake.tutor.service import Reply, Tutor
from coursemake.tutor.turn import Turn
from coursemake.workflow import models
from coursemake.workflow.purse import Purse, is_free, is_local
from coursemake.workflow.settings import course_settings, typed_text

THINKING = {
    "off": Budget(seconds=60, reply_tokens=800),
    "low": Budget(seconds=60, reply_tokens=2000),
    "medium": Budget(seconds=90, reply_tokens=4000),
    "high": Budget(seconds=120, reply_tokens=8000),
}
"""What one remark may use. Thinking is paid from the reply's tokens, and some models always do."""
QUEUE_SECONDS = 2.0
"""How long a remark waits for others to end, before it is skipped."""


class Remarks:
    """The tutor's model: the one named, or else one that is set up. It starts loading at once."""

    def __init__(self, tutor: Tutor, model: str = "") -> None:
        self._tutor, self._closed, self._ready = tutor, threading.Event(), threading.Event()
        self.name, self._choice = "", models.Choice()
        if model.strip().lower() == "none":
            return
        root = tutor.root
        choice = models.named(root, "tutor", model) if model else models.chosen(root, "tutor")
        if not (model or choice.configured):
            return
        self.name, self._choice, limits = choice.model, choice, course_settings(root).drafting
        self.thinking = choice.effort or "off"
        limits = limits.replace(calls=sys.maxsize) if is_free(self.name) else limits
        self._purse = Purse(limits, stopping=self._closed, gives_up=False)
        self._slots = threading.Semaphore(1 if is_local(self.name) else limits.at_once)
        threading.Thread(target=self._load, daemon=True).start()

    @property
    def thinking(self) -> str:
        """How long the model thinks first. With the local model, which doesn't, it stays `off`."""
        return self._choice.effort or "off"

    @thinking.setter
    def thinking(self, level: str) -> None:
        if level not in THINKING:
            raise InputError(f"thinking is one of {', '.join(THINKING)}")
        thinks = level != "off" and not is_local(self.name)
        self._choice = self._choice._replace(effort=level if thinks else "")
        if self.name:
            self._model = models.adapter(self._choice)

    def wanted(self, reply: Reply) -> bool:
        """Whether `add` has anything to do."""
        return bool(self.name and reply.occasion and not briefing.spoils(reply, reply.occasion))

    def add(
        self, reply: Reply, emit: Callable[[str], None], stop: threading.Event | None = None
    ) -> Turn:
        """Call `emit` with each sentence that passes the guard, and keep the amended turn.

        It never raises: what goes wrong becomes the turn's notice.
        """
        if not self.wanted(reply):
            return reply.turn
        made = Remark()
        try:
            made = self._remark(reply, emit, lambda: (stop or self._closed).is_set())
            turn = _amended(reply, made)
            if not self._tutor.transcripts.amend(reply.conversation, turn) and made.trace:
                made.trace.unlink(missing_ok=True)  # The learner was erased meanwhile.
        except Exception as error:
            detail = str(error) if isinstance(error, InputError) else fault(error)
            turn = _amended(reply, made._replace(why="unusable", detail=redact(detail)))
            with suppress(InputError):
                self._tutor.transcripts.amend(reply.conversation, turn)
        return turn

    def close(self) -> None:
        """End the remarks that are under way, and let go of the model."""
        self._closed.set()
        if is_local(self.name):
            with suppress(ProviderError):
                server.release(server.weights(self.name))

    def _remark(
        self, reply: Reply, emit: Callable[[str], None], interrupted: Callable[[], bool]
    ) -> Remark:
        def stopped() -> bool:
            return interrupted() or self._closed.is_set()

        if lack := models.lack(self.name):
            return Remark(why="unusable", detail=f"{lack}.")
        while not (stopped() or self._ready.wait(POLL_SECONDS)):
            pass
        if self._purse.stopped:
            return Remark(why="spent")
        deadline = time.monotonic() + QUEUE_SECONDS
        while not stopped():
            if self._slots.acquire(timeout=POLL_SECONDS):
                try:
                    model = self._purse.paying(self._model)
                    made = remarks.make(self._tutor, reply, model, self._policy(), emit, stopped)
                finally:
                    self._slots.release()
                is_refused = made.why == "failed" and self._purse.stopped
                return made._replace(why="spent") if is_refused else made
            if time.monotonic() >= deadline:
                return Remark(why="busy")
        return Remark(why="stopped")

    def _policy(self) -> Governance:
        policy = governance(typed_text(self._tutor.root / POLICY, POLICY))
        budget = policy.budget.tightened(Budget(turns=1, retries=1))
        return policy.replace(
            budget=budget.tightened(THINKING[self.thinking]),
            stuck=policy.stuck.replace(malformed=1),
        )

    def _load(self) -> None:
        """Import litellm, or have the local model load and read the start of every prompt.

        Whatever fails here fails again in the first remark, which tells of it.
        """
        try:
            _ = self._model.traits
        finally:
            self._ready.set()
        with suppress(InputError, ProviderError):
            if is_local(self.name) and not self._closed.is_set():
                opening = briefing.system(Prompts(self._tutor.root), self._tutor.catalogue.policy)
                messages = (opening, Message(role="user", text="."))
                self._model(Request(messages=messages, reply_tokens=1, address=""), LOAD_SECONDS)


def _amended(reply: Reply, made: Remark) -> Turn:
    return reply.turn.replace(remark=made.text, notice=remarks.notice(made, reply.language))
