"""A topic's quiz: the author's own questions, a mix made from its claims, and coding exercises."""

import re
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from coursemake.core import text
from coursemake.lessons import dates
from coursemake.lessons.items import BLANK, Item, Quiz, rest_on
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.questions import forms, sequences
from coursemake.lessons.questions.coding import coded
from coursemake.lessons.questions.drafted import marked, parted
from coursemake.lessons.questions.hints import hinted
from coursemake.lessons.questions.own import authored
from coursemake.lessons.questions.terms import Terms
from coursemake.lessons.questions.traps import trapped

ENOUGH = 10
"""Questions are added until a quiz has this many, or the lesson gives no more good ones."""
FEWEST_ADDED = 5
"""An author's long quiz still gets this many."""
FEW = 6
"""Only a quiz with fewer than this draws on statements that the author did not set apart."""


def make_quiz(lesson: Lesson) -> Quiz:
    """The quiz. A model's questions come after the others, which are the same without them."""
    own, drafted = parted(lesson)
    terms, claims = Terms(own), lesson.by_id()
    items = _items(own, terms)
    for item in _authored(drafted, terms):
        if not any(map(item.rewords, items)):
            items.append(item)
    items = [hinted(trapped(item, terms), claims, terms) for item in items]
    items += map(coded, lesson.exercises)
    rest_on(lesson, items)
    items = [marked(item, claims).replace(language=lesson.language) for item in items]
    return Quiz(topic=lesson.id, items=tuple(items))


def _items(lesson: Lesson, terms: Terms) -> list[Item]:
    """Only a short quiz comes back to a claim or a key."""
    items: list[Item] = []
    for item in _authored(lesson, terms):
        if not any(item.rewords(other) for other in items[-200:]):
            items.append(item)
    wanted = max(ENOUGH, len(items) + FEWEST_ADDED)
    asked = {item.claims[0] for item in items}
    keys = Counter(_key(item, terms) for item in items)
    feedback: set[str] = set()

    def add(streams: Sequence[Iterator[Item]], until: int, *, repeats: int = 0) -> None:
        def fresh(item: Item) -> bool:
            unseen = item.claims[0] not in asked and item.feedback not in feedback
            new_key = keys[_key(item, terms)] <= repeats
            return unseen and new_key and not any(map(item.rewords, items))

        turns = deque(filter(fresh, stream) for stream in streams)
        while turns and len(items) < until:
            stream = turns.popleft()
            if item := next(stream, None):
                items.append(item)
                asked.add(item.claims[0])
                keys[_key(item, terms)] += 1
                feedback.add(item.feedback)
                turns.append(stream)

    def made(form: Callable[[Claim, Terms], Item | None], claims: list[Claim]) -> Iterator[Item]:
        return filter(None, (form(claim, terms) for claim in _spread(claims)))

    central = [claim for claim in lesson.claims if claim.central]
    every = list(lesson.claims)
    programs = sorted(every, key=lambda claim: -min(claim.code.count("\n"), 2))
    dated = _dated(lesson, terms)
    best = [
        made(forms.which, terms.defined),
        made(forms.recall, terms.defined),
        islice(made(forms.output, programs), 4),
        islice(made(sequences.procedure, every), 2),
        sequences.chronology(lesson, terms) if _is_history(lesson, terms) else iter(()),
        islice(made(forms.why, every), 2),
        islice(dated, 2),
        islice(made(forms.contrast, terms.defined), 1),
        islice(made(forms.finish, central), 2),
        made(forms.gap, central),
        islice(filter(_blanks_its_subject, made(forms.gap, every)), 3),
        islice(made(forms.define, terms.defined), 2),
        islice(made(forms.complete, every), 2),
    ]
    add(best, wanted)
    rest = [made(forms.define, terms.defined), made(forms.why, every), made(forms.complete, every)]
    add([*rest, dated, made(forms.output, programs), made(forms.finish, every)], FEW)
    add([made(forms.gap, every)], FEW - 1)
    asked.clear()
    add([made(forms.contrast, terms.defined)], FEW - 1)
    add([made(forms.gap, every)], FEW - 1, repeats=1)
    return items


def _authored(lesson: Lesson, terms: Terms) -> Iterator[Item]:
    content = terms.language.content
    telling = [
        claim for claim in lesson.claims if claim.kind in ("definition", "statement", "event")
    ]
    holding: dict[str, list[tuple[Claim, set[str]]]] = {}
    for claim in telling:
        words = content(claim.text)
        for word in words:
            holding.setdefault(word, []).append((claim, words))
    for claim in lesson.claims:
        if claim.kind == "answer":
            key, asked = content(claim.key), content(claim.question)
            rarest = min((holding.get(word, []) for word in sorted(key)), key=len, default=[])
            fits = [(len(asked & words - key), one) for one, words in rarest[:50] if key <= words]
            shared, support = max(fits, key=lambda fit: fit[0], default=(0, None))
            bears_out = shared >= max(2, len(asked) / 2) and claim.method == "quote"
            yield authored(claim, support if bears_out else None, lesson, terms)
    claims = lesson.by_id()
    for pair in dict.fromkeys(lesson.misconceptions):
        yield forms.repair(pair, claims[pair.correction], terms)


def _dated(lesson: Lesson, terms: Terms) -> Iterator[Item]:
    """Years are worth asking for if the author listed them, or the lesson is about events."""
    events = [claim for claim in lesson.claims if claim.kind == "event"]
    years = {one.term: one for one in events if len(re.findall(r"\d+", one.term)) == 1}
    years = {year: one for year, one in years.items() if len(set(dates.read(year))) == 1}
    history = _is_history(lesson, terms)
    asked = (event for event in _spread(events) if history or event.meaning)
    return filter(None, (forms.when(event, years, terms) for event in asked))


def _is_history(lesson: Lesson, terms: Terms) -> bool:
    events = sum(claim.kind == "event" for claim in lesson.claims)
    return lesson.domain == "history" or events > len(terms.defined)


def _blanks_its_subject(item: Item) -> bool:
    return len(item.prompt.partition(BLANK)[0].split()) <= 1


def _spread(claims: Sequence[Claim]) -> list[Claim]:
    """The claims that the author set apart first, and one from each section before any second."""
    seen: dict[tuple[bool, str], int] = {}
    ranked = []
    for claim in claims:
        group = (not claim.central, claim.section)
        seen[group] = seen.get(group, 0) + 1
        ranked.append(((group[0], seen[group]), claim))
    return [claim for _, claim in sorted(ranked, key=lambda entry: entry[0])]


def _key(item: Item, terms: Terms) -> frozenset[str]:
    words = set(text.words(item.key)) - terms.language.stop
    return frozenset(word.removesuffix("s") for word in words or {item.key})
