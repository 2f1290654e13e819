"""A model's draft, laid under the teacher's overlay."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from rapidfuzz import fuzz, process

from coursemake.core.contract import Contract
from coursemake.core.typed import Loaded
from coursemake.lessons import quotes
from coursemake.lessons.drafting.draft import Draft, Dropped
from coursemake.lessons.entries import author, wording
from coursemake.lessons.overlay import Overlay

_LISTS = ("claims", "relations", "misconceptions", "questions", "situations", "suggestions")
_SCENES = ("timeline", "case_diagram", "mind_map", "concept_card")
"""The grammars that are made of claims. No source can bear out the data of the others."""
_EDITED = 70
"""How alike, out of 100, an entry and her edit of it are."""


def laid(overlay: Loaded[Overlay], draft: Draft) -> Loaded[Overlay]:
    """Her overlay, with the draft's entries after her own. These have no lines in her file."""
    hers, drafted = overlay.value, _marked(draft.overlay, draft.model)
    material = (one.text for entries in hers.material.values() for one in entries)
    prompts = (*hers.intuition, *hers.analogies, *material)
    changes: dict[str, Any] = {
        name: _under(getattr(hers, name), getattr(drafted, name), prompts * (name == "suggestions"))
        for name in _LISTS
    }
    changes["material"] = hers.material | {
        key: _under(hers.material.get(key, ()), entries)
        for key, entries in drafted.material.items()
    }
    if not any(value for name, value in hers.scene if name != "use"):
        data = {name: value for name, value in drafted.scene if name in _SCENES and author(value)}
        changes["scene"] = hers.scene.replace(**data)
    return overlay._replace(value=hers.replace(**changes))


def unlaid(draft: Draft) -> Iterator[Dropped]:
    """The parts of a draft that `laid` leaves out, as repeats or as they can't be checked."""
    for name in _LISTS:
        firsts: dict[str, Contract] = {}
        for entry in getattr(draft.overlay, name):
            if firsts.setdefault(_key(words := wording(entry)), entry) is not entry:
                reason = "an earlier draft has the same words"
                yield Dropped(kind=name[:-1], where=draft.topic, text=words, reason=reason)
    given = draft.overlay.model_dump(exclude_defaults=True)
    names = [name for name in given if name not in (*_LISTS, "material", "scene")]
    scene = _marked(draft.overlay.scene, draft.model)
    names += [f"scene.{k}" for k, value in scene if value and not (k in _SCENES and author(value))]
    for name in names:
        yield Dropped(kind=name, where=draft.topic, reason=f"a draft's `{name}` can't be checked")


def _marked(value: Any, model: str) -> Any:
    """A value in which all that can name its author does."""
    if isinstance(value, tuple):
        return tuple(_marked(part, model) for part in value)
    if isinstance(value, dict):
        return {key: _marked(part, model) for key, part in value.items()}
    if not isinstance(value, Contract):
        return value
    marked = {k: part or model if k == "drafted" else _marked(part, model) for k, part in value}
    return value.replace(**{k: part for k, part in marked.items() if part != getattr(value, k)})


def _under(
    hers: Sequence[Contract], drafted: Sequence[Contract], others: Iterable[str] = ()
) -> tuple[Contract, ...]:
    """Her entries, and then the drafted ones that she has not adopted, as they were or edited."""
    fresh: dict[str, Contract] = {}
    for entry in drafted:
        fresh.setdefault(_key(wording(entry)), entry)
    edited = [key for one in hers if author(one) and (key := _key(wording(one))) not in fresh]
    for words in (*map(wording, hers), *others):
        fresh.pop(_key(words), None)
    for key in edited:
        if near := process.extractOne(key, list(fresh), scorer=fuzz.ratio, score_cutoff=_EDITED):
            del fresh[near[0]]
    return (*hers, *fresh.values())


def _key(words: str) -> str:
    return quotes.plain(words).casefold()
