"""What is live in conversations: a model's remark while it is made, and who is listening."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from coursemake.host.views import TurnView, html
from coursemake.host.work import Work

Remark = Callable[[Callable[[str], None], threading.Event], TurnView]
"""Makes a remark, given where to put each sentence and when to stop. It blocks."""


class Event(NamedTuple):
    """An event of a conversation's stream."""

    name: str
    data: dict[str, object]
    final: int | None = None
    """The number of the turn that it completes. A client that reconnects goes on after that."""


def turned(message: str, turn: TurnView, *, running: bool) -> Event:
    """The event of a turn."""
    data = {"message": message, "turn": turn, "running": running}
    return Event("turn", data, None if running else turn.number)


class Listener(NamedTuple):
    """An open stream. None in its queue ends it."""

    learner: str
    queue: asyncio.Queue[Event | None]


@dataclass
class Run:
    """The making of one remark."""

    conversation: str
    turn: TurnView
    """As it was before the remark."""
    sentences: list[Event] = field(default_factory=list)
    stop: threading.Event = field(default_factory=threading.Event)
    task: asyncio.Task[None] = field(init=False)


class Runs:
    """A learner has one run at most. It is used from the event loop alone."""

    def __init__(self, work: Work) -> None:
        self._work = work
        self._runs: dict[str, Run] = {}
        self._listeners: dict[str, list[Listener]] = {}

    def of(self, learner: str, conversation: str) -> Run | None:
        """The run that is going on in a conversation."""
        run = self._runs.get(learner)
        return run if run and run.conversation == conversation else None

    def start(self, learner: str, conversation: str, turn: TurnView, remark: Remark) -> None:
        """Begin a run, which goes on whether or not anyone listens."""
        run, loop = Run(conversation, turn), asyncio.get_running_loop()

        def heard(event: Event) -> None:
            run.sentences.append(event)
            self.tell(conversation, event)

        def emit(text: str) -> None:
            event = Event("remark", {"number": turn.number, "text": text, "html": html(text)})
            with suppress(RuntimeError):  # The host has ended.
                loop.call_soon_threadsafe(heard, event)

        async def running() -> None:
            settled = turn
            try:
                settled = await self._work.apart(lambda: remark(emit, run.stop))
            finally:
                del self._runs[learner]
                self.tell(conversation, Event("settled", {"turn": settled}, turn.number))

        self._runs[learner], run.task = run, asyncio.create_task(running())

    async def end(self, learner: str | None = None) -> None:
        """Stop a learner's run, or every run, and wait until what was said is stored."""
        runs = [run for owner, run in self._runs.items() if learner in (None, owner)]
        for run in runs:
            run.stop.set()
        if runs:
            await asyncio.wait([run.task for run in runs])

    def tell(self, conversation: str, event: Event) -> None:
        """Pass an event to a conversation's listeners."""
        for listener in self._listeners.get(conversation, ()):
            listener.queue.put_nowait(event)

    @contextmanager
    def listening(self, learner: str, conversation: str) -> Iterator[asyncio.Queue[Event | None]]:
        """A queue of a conversation's events from now on."""
        listener = Listener(learner, asyncio.Queue())
        self._listeners.setdefault(conversation, []).append(listener)
        try:
            yield listener.queue
        finally:
            self._listeners[conversation].remove(listener)
            if not self._listeners[conversation]:
                del self._listeners[conversation]

    def hang_up(self, learner: str | None = None) -> None:
        """End the streams of a learner's conversations, or all."""
        for listeners in self._listeners.values():
            for listener in listeners:
                if learner in (None, listener.learner):
                    listener.queue.put_nowait(None)
