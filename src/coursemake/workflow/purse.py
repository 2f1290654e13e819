"""What one build may spend on models, over all its runs and threads.

A call reserves the most that it can cost, and settles when it is answered. So calls that are under
way together can't pass the cap.
"""

import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from coursemake.adapters.providers import provider_of
from coursemake.core.judge import Judge, Pair, Score
from coursemake.core.loop import Clock
from coursemake.core.model import Model, ProviderError, Reply, Request, Traits, dearest
from coursemake.core.stopping import unless_stopped
from coursemake.core.text import counted
from coursemake.workflow.settings import Drafting

_PATIENCE = 5
"""Failures in a row, for each call that may be under way, after which a provider is given up."""


def is_local(name: str) -> bool:
    """Whether it is the model that Coursemake serves, which answers one call at a time."""
    provider = provider_of(name)
    return bool(provider and provider.name == "local")


def is_free(name: str) -> bool:
    """Whether it runs on the user's own machine."""
    provider = provider_of(name)
    return bool(provider and provider.name in ("local", "ollama"))


def dollars(amount: float) -> str:
    """An amount, with enough decimals that a small one is not shown as nothing."""
    return f"${amount:,.2f}" if amount >= 0.1 or amount == round(amount, 2) else f"${amount:.4f}"


@dataclass
class Bill:
    """What was asked of models."""

    calls: int = 0
    """Those that were answered."""
    failed: int = 0
    cost: float = 0
    """US dollars, over the replies whose price is known."""
    unpriced: int = 0


class Purse:
    """The calls and dollars of one build."""

    def __init__(
        self, limits: Drafting, tell: Callable[[str], None] = lambda _: None,
        stopping: threading.Event | None = None, *, gives_up: bool = True,
    ) -> None:  # fmt: skip
        self.limits, self.bill = limits, Bill()
        self.gives_up = gives_up
        """Whether a provider that keeps failing is called no more."""
        self.stopped = ""
        """Why no more calls are made, and the cure."""
        self.closed = ""
        """Why it stops at the first call. Until one is wanted, nothing has failed."""
        self.announced: set[str] = set()
        """The models of whose calls the user has been told."""
        self.clock = Clock(self._now, self._sleep)
        """For a run: it stands still while the run's thread waits its turn."""
        self._tell, self._stopping = tell, stopping or threading.Event()
        self._changed, self._thread = threading.Condition(), threading.local()
        self._under_way: list[tuple[str, float]] = []
        self._unanswered: dict[tuple[str, str], str] = {}
        self._highest: dict[str, float] = {}
        self._charged, self._in_a_row, self._only_money = 0.0, 0, False

    def paying(self, model: Model, starting: Callable[[], None] = lambda: None) -> Model:
        """The model, held to the limits. Wrap this in `Recorded`, so that a replay is free.

        `starting` is called before each call that is let through.
        """
        return _Paying(model, self, starting)

    @property
    def failure(self) -> str:
        """Why some call was never answered, if one was not."""
        with self._changed:
            return self.stopped or min(self._unanswered.values(), default="")

    def stop(self, reason: str, *, only_money: bool = False) -> None:
        """Refuse every further call, or only those that cost money. The first reason stands."""
        with self._changed:
            if not self.stopped or (self._only_money and not only_money):
                self.stopped, self._only_money = reason, only_money
            self._changed.notify_all()

    def guarding(self, judge: Judge) -> Judge:
        """A chat judge that starts no run, and so leaves no trace, once its calls are refused."""
        return _Guarded(judge, self)

    def refuse_if_stopped(self, name: str) -> None:
        """Raise ProviderError if this model is called no more."""
        if self.closed:
            self.stop(self.closed)
        if self.stopped and not (self._only_money and is_free(name)):
            raise ProviderError(self.stopped)

    def ask(
        self, model: Model, request: Request, seconds: float, starting: Callable[[], None]
    ) -> Reply:
        """Make one call, when there is a turn and money for it. The wait is not in `seconds`."""
        held = self._reserve(model.name, dearest(request, model.traits))
        began, key = time.monotonic(), (model.name, request.address)
        try:
            starting()
            reply = unless_stopped(lambda: model(request, seconds), self._stopping)
        except BaseException as error:
            with self._changed:
                self._release(held)
                self.bill.failed += 1
                if time.monotonic() - began >= seconds:  # The provider may charge for it still.
                    self._charged += held[1]
                if isinstance(error, ProviderError) and self.gives_up:
                    self._failed(key, error)
            raise
        with self._changed:
            self._release(held)
            self._unanswered.pop(key, None)
            self._settle(held, reply.usage.cost)
        return reply

    def _reserve(self, name: str, most: float) -> tuple[str, float]:
        began = time.monotonic()
        with self._changed:
            while not self._admits(name, amount := most or self._highest.get(name, 0)):
                self._changed.wait(0.1)
            self._under_way.append((name, amount))
            if name not in self.announced:
                self.announced.add(name)
                self._tell(f"Asking {name}, as replies/ has no answer. {self._bound(name, most)}")
        self._thread.waited = self._waited() + time.monotonic() - began
        return name, amount

    def _bound(self, name: str, most: float) -> str:
        """What limits the spending on a model whose calls can cost this much."""
        if is_free(name):
            return "It runs on this machine, and costs nothing."
        if most:
            return f"The cap is {dollars(self.limits.cap)}."
        calls = counted(self.limits.calls, "call")
        return f"Its price is not known, so the cap may not hold; the limit is {calls}."

    def _admits(self, name: str, amount: float) -> bool:
        """Whether a call may start now. Raises if it never may."""
        limits, free, under_way = self.limits, is_free(name), self._under_way
        if self._stopping.is_set():
            raise KeyboardInterrupt
        if self.bill.calls + self.bill.failed + len(under_way) >= limits.calls:
            reached = f"the limit of {counted(limits.calls, 'call')} was reached"
            self.stop(f"{reached}. Build again to go on, or raise `drafting.calls` in course.yaml.")
        elif not free and (self._charged + amount > limits.cap or self._charged >= limits.cap):
            cure = "Build again to go on, or raise" if self._charged else "Raise"
            reached = f"another call could pass the cap of {dollars(limits.cap)}"
            self.stop(f"{reached}. {cure} `drafting.cap` in course.yaml.", only_money=True)
        self.refuse_if_stopped(name)
        if is_local(name) and any(is_local(other) for other, _ in under_way):
            return False
        reserved = sum(held for _, held in under_way)
        has_money = free or self._charged + reserved + amount <= limits.cap
        return has_money and len(under_way) < limits.at_once

    def _release(self, held: tuple[str, float]) -> None:
        self._under_way.remove(held)
        self._changed.notify_all()

    def _settle(self, held: tuple[str, float], cost: float | None) -> None:
        name, reserved = held
        self._in_a_row = 0
        self.bill.calls += 1
        self.bill.cost += cost or 0
        self.bill.unpriced += cost is None and not is_free(name)
        self._charged += reserved if cost is None else cost
        self._highest[name] = max(self._highest.get(name, 0), cost or 0)

    def _failed(self, key: tuple[str, str], error: ProviderError) -> None:
        self._unanswered[key] = str(error)
        self._in_a_row += 1
        is_down = self._in_a_row >= _PATIENCE * max(self.limits.at_once, 3)
        if is_down or not (error.passing or error.particular):
            self.stop(str(error))

    def _waited(self) -> float:
        return float(getattr(self._thread, "waited", 0))

    def _now(self) -> float:
        return time.monotonic() - self._waited()

    def _sleep(self, seconds: float) -> None:
        if not self.stopped and self._stopping.wait(seconds):
            raise KeyboardInterrupt


class _Paying:
    def __init__(self, model: Model, purse: Purse, starting: Callable[[], None]) -> None:
        self.name: str = model.name
        self.effort: str = getattr(model, "effort", "")
        self.clock = purse.clock
        self._model, self._purse, self._starting = model, purse, starting

    @property
    def traits(self) -> Traits:
        return self._model.traits

    def __call__(self, request: Request, seconds: float) -> Reply:
        return self._purse.ask(self._model, request, seconds, self._starting)


class _Guarded:
    def __init__(self, judge: Judge, purse: Purse) -> None:
        self.name: str = judge.name
        self.threshold: float = judge.threshold
        self._judge, self._purse = judge, purse

    def __call__(self, pairs: Sequence[Pair]) -> list[Score]:
        self._purse.refuse_if_stopped(self.name)
        return self._judge(pairs)
