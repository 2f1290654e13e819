"""A learner's question: answered from checked claims, or said to lie outside them."""

from coursemake.core import text
from coursemake.lessons.language import stem
from coursemake.lessons.lesson import Claim
from coursemake.tutor import listening, marking, posing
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
    if _names_option(sitting, material, wanted):
        sitting.tell("withheld")
    elif safe:
        sitting.lead += [sitting.words("from_lesson"), *map(sitting.shown, safe)]
        told = tuple(claim.shown() for claim in safe)
        sitting.occasion = Occasion("question", material.id, waiting, told)
    elif found:
        sitting.tell("withheld")
        if sitting.asked.what == "item":  # The refusal tells that the question was near the key.
            marking.helped(sitting)
    elif _elsewhere(sitting, material, message):
        pass
    elif not wanted:
        sitting.tell("not_counted")
        sitting.tell("ways_out")
    elif wanted <= material.language.content(waiting) and len(wanted) <= 3:
        sitting.tell("undefined", word=text.joined(*words))
    else:
        sitting.moves("outside")
        near = len(wanted & material.stems) >= len(wanted) / 2
        sitting.tell("unanswered" if near else "outside")
    sitting.moves("clarify")
    sitting.body.append(sitting.words("back"))


def _names_option(sitting: Sitting, material: Material, wanted: set[str]) -> bool:
    """Whether it asks what an option is. All get the same answer, so that none stands out."""
    if sitting.asked.what != "item":
        return False
    content, item = material.language.content, sitting.item
    named = (content(one.text) for one in item.options if len(text.words(one.text)) <= 4)
    return not wanted <= content(item.prompt) and any(
        wanted <= one or set() < one <= wanted for one in named
    )


def _claims(material: Material, message: str, wanted: set[str]) -> list[Claim]:
    """The definitions that a question asks for, or the statement that has most of its words."""
    content = material.language.content
    terms = material.vocabulary.within(message)[:2]
    if terms and wanted <= content(" ".join(terms)):
        return [material.defined[term] for term in terms]
    telling = (c for c in material.lesson.claims if c.kind in ("definition", "statement", "event"))

    def fit(claim: Claim) -> tuple[int, bool, int]:
        opening = content(" ".join(text.words(claim.text)[: len(wanted) + 2]))
        return len(wanted & content(claim.text)), wanted <= opening, -len(claim.text)

    if best := max(telling, key=fit, default=None):
        shared, is_subject, _ = fit(best)
        if shared >= max(2, len(wanted) * 0.6) or (shared and is_subject):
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
