"""A topic's flashcards: every term, and the formulas, lists and statements that were set apart."""

from collections.abc import Iterator

from coursemake.lessons import dates
from coursemake.lessons.items import BLANK, Card, Cards, Item, rest_on
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.posed.stated import with_blanks
from coursemake.lessons.questions import forms
from coursemake.lessons.questions.drafted import marked, parted
from coursemake.lessons.questions.identity import asking, card_id, told_apart
from coursemake.lessons.questions.pictures import Pictures
from coursemake.lessons.questions.terms import Terms
from coursemake.lessons.sentences import length

FEW = 3
"""Only a deck with fewer than this draws on claims that the author did not set apart."""


def make_cards(lesson: Lesson) -> Cards:
    """The deck. Cards with one front, such as a term with two meanings, become one card."""
    own, drafted = parted(lesson)
    terms = Terms(own)
    deck: dict[str, Card] = {}
    for card in _cards(own, terms):
        if earlier := deck.get(card.front):
            back, claims = f"{earlier.back}\n\n{card.back}", (*earlier.claims, *card.claims)
            card = earlier.replace(back=back, claims=claims)
        deck[card.front] = card
    for claim in own.claims:
        if len(deck) < FEW and (item := forms.output(claim, terms) or forms.gap(claim, terms)):
            card = _from_item(item, claim)
            deck.setdefault(card.front, card)
    added = {card.front: card for card in _beliefs(drafted, terms) if card.front not in deck}
    rest_on(lesson, (*deck.values(), *added.values()))
    pictures, by_id = Pictures(own, terms), lesson.by_id()
    cards = told_apart([c.replace(pictures=pictures.of(by_id[c.claims[0]])) for c in deck.values()])
    cards += told_apart([*deck.values(), *added.values()])[len(deck) :]
    return Cards(topic=lesson.id, cards=tuple(marked(card, by_id) for card in cards))


def _cards(lesson: Lesson, terms: Terms) -> Iterator[Card]:
    steps = {step for example in lesson.examples for step in example.steps}
    corrections = {pair.correction for pair in lesson.misconceptions}
    for claim in lesson.claims:
        if claim.kind == "definition":
            meant = terms.referred(claim)
            back = meant.text if meant else claim.meaning or claim.text
            yield _card(claim.term, back, claim, *filter(None, [meant]))
        elif claim.kind == "event" and claim.meaning:
            yield _card(f"{BLANK}: {claim.meaning}", dates.in_full(claim.term, claim.text), claim)
        elif claim.kind == "answer":
            brief = (
                "\n" not in claim.question + claim.key and length(claim.question + claim.key) < 45
            )
            yield from (
                [_card(with_blanks(claim.question), claim.key, claim)]
                if brief and not claim.wrong
                else ()
            )
        elif claim.id in steps:
            continue
        elif claim.question or (claim.kind == "formula" and claim.term):
            front = terms.in_context(claim, claim.question) if claim.question else claim.term
            yield _card(front, claim.key, claim)
        elif claim.kind == "formula" and claim.origin == "overlay":
            if claim.id not in corrections:
                yield _card(claim.text, f"$${claim.formula}$$", claim)
        elif claim.central:
            item = forms.output(claim, terms) or forms.gap(claim, terms) or forms.why(claim, terms)
            yield from [_from_item(item, claim)] if item else ()
    yield from _beliefs(lesson, terms)


def _beliefs(lesson: Lesson, terms: Terms) -> Iterator[Card]:
    claims = lesson.by_id()
    for pair in dict.fromkeys(lesson.misconceptions):
        item = forms.repair(pair, claims[pair.correction], terms)
        identity = f"{asking(pair.belief)}-belief"
        yield Card(id=identity, front=item.prompt, back=item.key, claims=item.claims)


def _card(front: str, back: str, *claims: Claim) -> Card:
    cited = tuple(claim.id for claim in claims)
    return Card(id=card_id(claims[0], front, back), front=front, back=back, claims=cited)


def _from_item(item: Item, claim: Claim) -> Card:
    return _card(item.prompt.removesuffix(f"\n\n{BLANK}"), item.key, claim)
