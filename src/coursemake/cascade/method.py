"""How conversations are briefed, equipped and checked. The default is work on code."""

import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import indent
from typing import Any

from pydantic import BaseModel

from coursemake.cascade.calls import Delegate, Research, SearchFiles
from coursemake.cascade.handover import Handover, unresolved
from coursemake.cascade.order import Order
from coursemake.cascade.past import Intent
from coursemake.cascade.seats import Seat
from coursemake.coding import context
from coursemake.coding.completion import Completion
from coursemake.coding.guided import Guided
from coursemake.coding.tools import Bench
from coursemake.core import window
from coursemake.core.brief import Decision, Guide, Observation, Tool
from coursemake.core.events import Verified
from coursemake.core.model import Message, Reply, Traits
from coursemake.core.ports import Limits
from coursemake.core.prompts import Prompts
from coursemake.core.text import few

_MOST_LISTED = 3000
"""Bytes of file names in a first prompt."""
_MOST_FOUND = 100


@dataclass
class Method:
    """One conversation's. A kind of work that differs overrides what it needs."""

    order: Order
    seat: Seat
    handover: Handover
    bench: Bench
    prompts: Prompts
    traits: Traits
    limits: Limits
    offered: tuple[str, ...]
    """Which of `delegate`, `research` and `ask` it has."""
    hands_on: Callable[[], bool]
    """Whether it has asked for a child."""

    @cached_property
    def room(self) -> int:
        """The bytes that a prompt may have."""
        return window.room(self.order.policy.budget, self.traits)[0] * window.BYTES_A_TOKEN

    def tools(self) -> list[Tool[Any]]:
        """What it can call, besides the tools of the cascade."""
        reads = self.seat.part == "researcher"
        kept = {"read_file": True, "run_command": not reads and self.commands}
        own = [tool for tool in self.bench.tools() if kept.get(tool.name, not reads)]
        return [*own, Tool("search_files", SearchFiles, self._search)]

    def gate(self, call: BaseModel) -> Decision:
        """Whether a call of one of those is allowed."""
        return self.bench.gate(call)

    def admit(self, call: Delegate | Research, earlier: Sequence[Intent]) -> Decision:
        """Whether it may have this child, besides those that it has asked for."""
        return Decision("allow")

    def shape(self) -> dict[str, Any] | None:
        """A JSON Schema for its replies, if they have one."""
        return None

    @cached_property
    def guide(self) -> Guide | None:
        """What drives a model that can't call tools. Such a model can start no children."""
        if self.traits.calls_tools or self.seat.part == "researcher":
            return None
        goal = self._goal(files=[], check="")
        first = Verified(passed=False, text=self.order.before, digest=self.handover.tree)
        return Guided(self.order.task(goal), self.bench, self.prompts, self.room, first)

    def opening(self) -> list[Message]:
        """The first prompt of a fresh conversation that has no guide."""
        seat, order, files = self.seat, self.order, []
        if not self.traits.calls_tools:
            found = context.ranked(self.bench, self._names, seat.task)
            files = context.within(found, seat.task, self.room // 2, 5)
        check = "" if seat.source else order.before
        if seat.children and not seat.depth and order.verify:
            check = self.completion(self.handover.tree, self.limits).text
        if self.limits.stopping and self.limits.stopping.is_set():  # It was not run to its end.
            check = ""
        rules = self.prompts.render(
            "cascade-system", part=seat.part, offered=self.offered, write=order.write,
            commands=self.commands, verify="" if seat.depth else shlex.join(order.verify),
            turns=order.policy.budget.turns,
            generations=max(0, order.budget.generations - seat.generation),
            # Below the lead, the count would depend on which sibling came first.
            children=None if seat.depth else max(0, order.budget.children - self.handover.children),
        )  # fmt: skip
        return [
            Message(role="system", text=rules),
            Message(role="user", text=self._goal(files, check)),
        ]

    def accept(self, reply: Reply, limits: Limits) -> Verified:
        """Only the lead's last conversation meets the completion gate: a part can't pass it."""
        tree = self.bench.workspace.snapshot()
        if self.hands_on():
            return Verified.unchecked("The work is handed on, unchecked.", tree)
        left = set(unresolved(self.bench.workspace, tree))
        if self.seat.depth and not self.seat.children:  # Those that it was given are not its own.
            left &= set(self.bench.workspace.changed(self.handover.tree, tree))
        if left and self.seat.part != "researcher":
            told = f"Conflict markers are left in {few(sorted(left))}. Resolve them."
            return Verified(passed=False, text=told, digest=tree)
        if self.seat.depth or self.seat.part == "researcher":
            return Verified.unchecked("The result is handed in, unchecked.", tree)
        return self.completion(tree, limits)

    def completion(self, tree: str, limits: Limits) -> Verified:
        """The completion gate."""
        if not self.order.verify:
            return Verified.unchecked("No check is declared.", tree)
        return self._completion.check(tree, limits)

    @cached_property
    def commands(self) -> list[str]:
        """How the commands that it may run begin."""
        return [shlex.join(argv) for argv in (*self.order.commands, self.order.verify) if argv]

    @cached_property
    def _completion(self) -> Completion:
        bench, task = self.bench, self.order.task(self.order.goal)
        return Completion(task, bench.permissions, bench.workspace, bench.shell, self.limits)

    @cached_property
    def _names(self) -> list[str]:
        return self.bench.workspace.names(self.handover.tree)

    def _goal(self, files: list[context.Shown], check: str) -> str:
        """Each part has a fixed share of the window, so a later prompt is no longer for it."""
        seat, given, share = self.seat, self.handover, self.room // 12
        each = max(200, 3 * share // max(1, len(given.reports)))
        reports = [
            one._replace(
                task=window.capped(one.task, min(400, each // 2)),
                reason=window.capped(one.reason, 300),
                said=_quoted(one.said, each),
                changed=[window.capped(", ".join(one.changed), each // 2)] if one.changed else [],
            )
            for one in given.reports
        ]
        last = given.source.last if given.source and seat.children else ""
        return self.prompts.render(
            "cascade-goal", id=seat.id, part=seat.part, files=files, reports=reports,
            goal=window.capped(self.order.goal, share if seat.depth else 4 * share),
            task=seat.task if seat.task != self.order.goal else "",
            notes=window.capped("\n\n".join(given.notes), share),
            source=seat.source, last=_quoted(last, share),
            conflicts=window.capped("\n".join(f"- {one}" for one in given.conflicts), share),
            listing=context.listing(self._names, min(share, _MOST_LISTED)),
            check=window.capped(check, min(share, _MOST_LISTED)),
        )  # fmt: skip

    def _search(self, call: SearchFiles, limits: Limits) -> Observation:
        wanted, found, space = call.text.casefold(), [], self.bench.workspace
        for path in space.names(space.snapshot()):
            lines = enumerate((context.text_of(self.bench, path) or "").splitlines(), 1)
            found += [f"{path}:{n}: {line[:200]}" for n, line in lines if wanted in line.casefold()]
            if len(found) > _MOST_FOUND:
                found[_MOST_FOUND:] = ["There are more. Search for a longer text."]
                break
        return Observation("\n".join(found) or "No file holds that.")


def _quoted(said: str, most: int) -> str:
    """Marked as another's words, so that its headings don't pass for the prompt's own."""
    cut = "\n\nThis is cut short. Use `ask` for the rest." * (len(said) > most)
    return indent(window.capped(said, most), "> ", lambda _: True) + cut
