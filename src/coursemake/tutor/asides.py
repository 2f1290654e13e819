"""A learner's question: answered from checked claims, or said to lie outside them."""

from coursemake.core import text
from coursemake.lessons.language import stem
from coursemake.lessons.lesson import Claim
from coursemake.tutor import listening, posing
from coursemake.tutor.catalogue import Material
from coursemake.tutor.sitting import Occasion, Sitting

_NEIGHBOURS = 12
"""The most other lessons whose terms are looked through."""


def answer(sitting: Sitting, message: str) -> None:
    """Answer a question. It is no attempt, and the question that waits stays."""
    material = sitting.material(sitting.asked.topic)
    waiting = posing.question(sitting).replace(instruction="").shown()
    named = listening.subject(message, sitting.language)
    words = [one for one in text.words(named) if one not in material.language.stop]
    wanted = {stem(word) for word in words}
    found = _claims(material, message, wanted)
    safe = [claim for claim in found if not _spoils(sitting, material, claim)]
    if safe:
        sitting.lead += [sitting.words("from_lesson"), *map(sitting.shown, safe)]
        told = tuple(claim.shown() for claim in safe)
        sitting.occasion = Occasion("question", material.id, waiting, told)
    elif found:
        sitting.tell("withheld")
    elif _elsewhere(sitting, material, message):
        pass
    elif not wanted:
        sitting.tell("not_counted")
        sitting.tell("ways_out")
    elif wanted <= material.language.content(waiting) and len(wanted) <= 3:
        sitting.tell("undefined", word=text.joined(*words))
    elif len(wanted & material.stems) > len(wanted) * 0.7:
        sitting.tell("unanswered")
    else:
        sitting.moves("outside")
        sitting.tell("outside")
    sitting.moves("clarify")
    sitting.body.append(sitting.words("back"))


def _claims(material: Material, message: str, wanted: set[str]) -> list[Claim]:
    """The definitions that a question asks for, or the statement that has most of its words."""
    content = material.language.content
    terms = material.vocabulary.within(message)[:2]
    if terms and wanted <= content(" ".join(terms)):
        return [material.defined[term] for term in terms]
    telling = (c for c in material.lesson.claims if c.kind in ("definition", "statement", "event"))
    scored = [(len(wanted & content(c.text)), -len(c.text), n, c) for n, c in enumerate(telling)]
    shared, _, _, best = max(scored, default=(0, 0, 0, None))
    if best and shared >= max(2, len(wanted) * 0.6):
        return [best]
    return [material.defined[term] for term in terms] if wanted <= material.stems else []


def _spoils(sitting: Sitting, material: Material, claim: Claim) -> bool:
    asked = sitting.asked
    own = sitting.material(asked.topic)
    if asked.what == "card":
        return material is own and claim.id in own.cards[asked.entry].claims
    if asked.what != "item":
        return False
    rests = material is own and claim.id in sitting.item.claims
    return rests or own.gives_away(asked.entry, asked.variant, claim.shown())


def _elsewhere(sitting: Sitting, material: Material, message: str) -> bool:
    """Answer from a lesson that this one links to, or name the lesson that the question names."""
    links = (*material.lesson.prerequisites, *material.lesson.related)[:_NEIGHBOURS]
    for other in filter(None, (sitting.catalogue.ready(link.id) for link in links)):
        for term in other.vocabulary.within(message):
            if not _spoils(sitting, other, other.defined[term]):
                sitting.tell("from_other", title=other.title)
                sitting.lead.append(sitting.shown(other.defined[term]))
                return True
    content = material.language.content
    said = content(message)
    for entry in sitting.catalogue.outline.topics:
        if entry.id != material.id and set() < content(entry.title) <= said - material.stems:
            sitting.tell("other_lesson", title=entry.title)
            return True
    return False
