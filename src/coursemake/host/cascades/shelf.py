"""The course's cascades, to be read. All of it blocks."""

import threading
from contextlib import suppress
from pathlib import Path
from weakref import WeakValueDictionary

from fastapi import HTTPException

from coursemake.cascade.ledger import ORDER
from coursemake.cascade.order import Order
from coursemake.cascade.view import ConversationView
from coursemake.core.errors import GateError, InputError
from coursemake.core.text import encodable
from coursemake.host import limits
from coursemake.host.cascades.forms import Diff, Row, Transcript
from coursemake.host.cascades.keeper import Keeper
from coursemake.host.cascades.reading import Reader, Sight, Stamp, stamp
from coursemake.workflow import cascades


class Shelf:
    """Of a cascade that nobody watches, only its row of the list stays in memory."""

    def __init__(self, root: Path, keeper: Keeper) -> None:
        self._home, self._keeper, self._lock = cascades.home(root), keeper, threading.Lock()
        self._readers: WeakValueDictionary[Path, Reader] = WeakValueDictionary()
        self._rows: dict[Path, tuple[Stamp, Row]] = {}

    def orders(self) -> dict[Path, Order]:
        """Those that can be read, the newest first."""
        found = {}
        for folder in self._newest():
            with suppress(OSError, ValueError):
                found[folder] = Order.load(folder / ORDER)
        return found

    def find(self, id: str, *, automated: bool = False) -> Path:
        """A cascade's folder. An automated client is not told whether another's exists."""
        with suppress(InputError, OSError, ValueError):
            folder = cascades.find(self._home, id)
            if not automated or Order.load(folder / ORDER).automated:
                return folder
        raise HTTPException(404, "There is no such cascade.")

    def reader(self, folder: Path) -> Reader:
        """It lasts while anyone holds it."""
        with self._lock:
            return self._readers.setdefault(folder, Reader(self._keeper, folder))

    def look(self, folder: Path, name: str | None = None) -> Sight:
        """A cascade as it is now. It must have the conversation, if one is named."""
        try:
            sight = self.reader(folder).look()
        except InputError as error:
            raise GateError(str(error)) from None
        if name is not None:
            conversation(sight, name)
        return sight

    def rows(self, *, automated: bool) -> list[Row]:
        """The list, or an automated client's part of it."""
        found = self._newest()
        if automated:
            found = [folder for folder, order in self.orders().items() if order.automated]
        return [self.row(folder) for folder in found]

    def row(self, folder: Path) -> Row:
        """A cascade's row. Whatever is wrong with its files is told there."""
        try:
            now = stamp(self._keeper, folder)
            if (kept := self._rows.get(folder)) and kept[0] == now:
                return kept[1]
            now, seen, _ = self.look(folder)
        except Exception as error:
            return Row(id=folder.name, state="damaged", reason=str(error))
        row = Row(
            id=seen.id, method=seen.method, goal=seen.goal, repo=seen.repo, state=seen.state,
            reason=seen.reason, cost=seen.spent.cost, unpriced=seen.spent.unpriced,
            conversations=len(seen.conversations),
        )  # fmt: skip
        self._rows[folder] = now, row
        return row

    def patch(self, folder: Path) -> bytes:
        """The result of a cascade that has completed, now or before its last message."""
        sight = self.look(folder)
        seen = sight.view
        if seen.state != "completed" and not seen.earlier:
            raise HTTPException(409, f"There is no patch, since its state is {seen.state}.")
        tree = conversation(sight, seen.earlier).tree if seen.earlier else seen.digest
        return cascades.repository(sight.ledger).patch(tree)

    def transcript(self, folder: Path, name: str) -> Transcript:
        """A conversation and its entries."""
        sight = self.look(folder)
        return Transcript(conversation=conversation(sight, name), entries=sight.entries(name))

    def diff(self, folder: Path, name: str) -> Diff:
        """From the files that a conversation began with to those that it has now."""
        sight = self.look(folder)
        one = conversation(sight, name)
        if one.tree == one.began_with:
            return Diff(changed=[], patch="", cut=False)
        trees = cascades.repository(sight.ledger)
        patch, changed = (
            trees.patch(one.tree, one.began_with),
            trees.changed(one.began_with, one.tree),
        )
        return Diff(
            changed=[encodable(path) for path in changed],
            patch=patch[: limits.DIFF_BYTES].decode(errors="replace"),
            cut=len(patch) > limits.DIFF_BYTES,
        )

    def _newest(self) -> list[Path]:
        return cascades.known(self._home)[::-1]


def conversation(sight: Sight, name: str) -> ConversationView:
    """The conversation with this id."""
    for one in sight.view.conversations:
        if one.id == name:
            return one
    raise HTTPException(404, "There is no such conversation.")
