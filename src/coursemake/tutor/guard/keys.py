"""Chooses how an item's key is watched."""

from coursemake.lessons.grading import numeric_key
from coursemake.lessons.items import Item
from coursemake.tutor.guard.cues import plain
from coursemake.tutor.guard.quantities import Quantity
from coursemake.tutor.guard.secret import Watch, watch_for


def watch(item: Item, known: str, language: str) -> Watch:
    """A fresh watch for one reply."""
    if item.kind == "numeric":
        key = numeric_key.prepare(item, [(one, "right") for one in (item.answer, *item.accept)])
        return watch_for([Quantity(key, item.prompt, known, language)])
    return lambda said: "leak" if plain(item.key).lower() in plain(said).lower() else None
