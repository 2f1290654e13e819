"""What a topic lacks, and the passage that each piece is to rest on."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.passages import Passage
from coursemake.lessons.lesson import Claim
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.sentences import mentions, names
from coursemake.lessons.topic import Topic

MISCONCEPTIONS = 2
SITUATIONS = 3
EVENTS = 3
"""A topic that has this many of each is not given more."""
_YEAR = re.compile(r"\b\d{3,4}\b")


class Need(NamedTuple):
    """A piece to ask for."""

    kind: str
    passage: Passage
    about: str = ""
    spare: bool = False

    def is_wanted(self, gained: Iterable[Overlay]) -> bool:
        """A spare is wanted only if the pieces before it gave too few of its kind."""
        if not self.spare:
            return True
        if self.kind == "misconception":
            beliefs = {entry.belief for one in gained for entry in one.misconceptions}
            return len(beliefs) < MISCONCEPTIONS
        return len({entry.situation for one in gained for entry in one.situations}) < SITUATIONS


def needs(
    read: Topic, overlay: Overlay, domain: Domain, ranked: Sequence[Passage],
    rules: Sequence[Passage], most: int,
) -> Iterator[Need]:  # fmt: skip
    """A kind that the teacher has adopted from a draft is hers now, and is not asked for again."""
    chosen = ranked[:most]
    best = chosen[: -(-len(chosen) * 2 // 3)]
    adopted = any(one.correction.drafted for one in overlay.misconceptions)
    if len(read.misconceptions) + len(overlay.misconceptions) < MISCONCEPTIONS and not adopted:
        yield from (Need("misconception", one) for one in best)
    if len(overlay.situations) < SITUATIONS and not any(one.drafted for one in overlay.situations):
        for at, rule in enumerate(rules[: -(-most * 2 // 3)], 1):
            yield Need("application" if at % 3 else "transfer", rule)
    suggested = {one.use for one in overlay.suggestions}
    own = overlay.intuition or overlay.analogies or suggested & {"intuition", "analogy"}
    if not (own or read.prompts.intuition or read.prompts.analogies):
        yield from (Need("intuition", one) for one in best[:1])
    if not overlay.relations:
        yield from (Need("relations", one) for one in chosen[: -(-most // 6)])
    for key, wanted in domain.material.items():
        if key in overlay.material or key in suggested or wanted.takes:
            continue
        if not wanted.checked:
            yield from (Need("prompt", one, key) for one in best[:1])
        elif marked := next((one for one in ranked if wanted.marks(one.text)), None):
            yield Need("material", marked, key)
    if not overlay.scene.model_fields_set:
        yield from _scene([pending.claim for pending in read.claims], domain, ranked, most)


def spares(
    first: Sequence[Need], ranked: Sequence[Passage], rules: Sequence[Passage], most: int
) -> Iterator[Need]:
    """Further tries for misconceptions and questions, on the next best passages."""
    for kinds, pool in ((("misconception",), ranked), (("application", "transfer"), rules)):
        if tried := sum(one.kind in kinds for one in first):
            yield from (Need(kinds[0], one, spare=True) for one in pool[tried : tried + most])


def _scene(
    claims: Sequence[Claim], domain: Domain, ranked: Sequence[Passage], most: int
) -> Iterator[Need]:
    """Drafted data would displace a timeline or a trace that the notes make, so those get none."""
    dated = [one for one in ranked if _YEAR.search(one.text)]
    if "case-diagram" in domain.scenes:
        yield from (Need("case", one) for one in ranked[:1])
    elif sum(claim.kind == "event" for claim in claims) >= EVENTS or "code-trace" in domain.scenes:
        return
    elif "timeline" in domain.scenes and dated:
        yield from (Need("timeline", one) for one in dated[:2])
    else:
        terms = [names(claim.term)[0] for claim in claims if claim.kind == "definition"]
        cards = (
            Need("card", passage, term)
            for passage in ranked[:most]
            for words, _ in (mark for one in passage.sentences for mark in one.marked)
            for term in terms
            if mentions(term, words)
        )
        yield from filter(None, [next(cards, None)])
