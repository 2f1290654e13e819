"""The steps that tell something. All that they assert comes from the gated lesson."""

import re
from collections.abc import Sequence

from coursemake.core import text
from coursemake.lessons import sentences
from coursemake.lessons.lesson import Claim
from coursemake.sources.document import passage
from coursemake.tutor import posing, syllabus
from coursemake.tutor.catalogue import Material
from coursemake.tutor.retelling import has_equation, used
from coursemake.tutor.sitting import Sitting
from coursemake.tutor.state import Step
from coursemake.tutor.syllabus import share
from coursemake.tutor.wording import worded

_OPENING = 1500
"""So many characters of the notes count as their start, however short they are."""


def _prompt(sitting: Sitting, material: Material, prompt: str) -> str:
    return sitting.marked(prompt, material.lesson.drafted.get(prompt, ""))


def _whole(material: Material, passages: Sequence[str]) -> list[str]:
    """Those written to stand alone, or that come early in the notes and lean on nothing."""
    notes, spoken = passage(material.lesson.notes), material.language

    def opens(one: str) -> bool:
        at, first = notes.find(one[:60]), sentences.split(one, spoken)[0]
        names = re.findall(r"(?<=\w )[A-Z][a-z]{2,}", first) if spoken.code != "de" else []
        known = any(name in notes[:at] and name not in material.title for name in names)
        early = at <= max(_OPENING, len(notes) / 4)
        return at < 0 or (early and not known and sentences.stands_alone(first, spoken))

    return list(filter(opens, passages))


def _told(
    sitting: Sitting, material: Material, claims: list[Claim], earlier: list[Claim]
) -> list[str]:
    """A step of a method brings the whole method, and a definition the formula that follows it."""

    def method(claim: Claim) -> str:
        return next((one for one in material.methods if claim.text in one), "")

    told, given = [], set(map(method, earlier)) - {""}
    for claim in claims:
        told.append(method(claim) or sitting.shown(claim))
        if (
            claim.kind == "definition"
            and claim.text in material.sentences
            and sitting.policy.formalism
        ):
            after = material.sentences[material.sentences.index(claim.text) + 1 :][:1]
            told += filter(has_equation, after)
    return [one for one in dict.fromkeys(told) if one not in given]


def intuition(sitting: Sitting, material: Material, step: Step) -> None:
    """Say what the probes showed, give the picture, and ask the lesson's opening question."""
    policy, prompts, probes = sitting.policy, material.lesson.prompts, sitting.state.outcomes
    if probes:
        knew = any(one.right for one in probes)
        sitting.body.append(sitting.words("knew_some" if knew else "knew_none"))
        earlier = (sitting.catalogue.ready(link.id) for link in material.lesson.prerequisites)
        shaky = [
            one for one in earlier if one and not knew and not sitting.standing(one.id).mastered
        ]
        sitting.body += [sitting.words("builds_on", title=one.title) for one in shaky[:1]]
    ideas, analogies = _whole(material, prompts.intuition), _whole(material, prompts.analogies)
    analogies = analogies[: share(min(2, len(analogies)), policy.analogy_density)]
    told = [_prompt(sitting, material, one) for one in (*ideas[:1], *analogies)]
    cases = _whole(material, [one.text for one in prompts.illustrations])
    if told:
        sitting.moves("explain")
        sitting.body += [sitting.words("intuition"), *told]
        used(sitting, told)
    elif cases and policy.analogy_density:
        sitting.moves("explain")
        sitting.body += [sitting.words("illustration"), cases[0]]
    if prompts.openers and policy.socratic_ratio:
        sitting.moves("ask")
        sitting.body.append(sitting.words("opener"))
        posing.ask_open(
            sitting, material.id, "opener", _prompt(sitting, material, prompts.openers[0])
        )


def part(sitting: Sitting, material: Material, step: Step) -> None:
    """Teach one part of the core, and have the learner do something with it."""
    claims = [material.claims[one] for one in step.claims if one in material.claims]
    if not claims:
        return
    at, policy = int(step.entry), sitting.policy
    earlier = [claim for one in syllabus.parts(material, policy)[:at] for claim in one]
    named = (claim.section for claim in claims if not material.language.role(claim.section))
    sections = [one for one in dict.fromkeys(named) if one and one != material.title]
    new = [one for one in sections if all(one != claim.section for claim in earlier)]
    heading = "section" if new and new == sections else "more"
    sitting.moves("explain")
    title = " · ".join(one.rstrip(".:") for one in new[:2])
    sitting.body.append(worded(sitting.language, "say", heading, at, title=title))
    sitting.body += _told(sitting, material, claims, earlier)
    figures = [one for one in material.lesson.prompts.figures if one.section in new and one.text]
    if figures and syllabus.falls_on(at, policy.diagram_bias):
        caption = sentences.split(figures[0].text, material.language)[0]
        sitting.body.append(sitting.words("figure", caption=text.shorten(caption, 160)))
    if syllabus.falls_on(at, policy.socratic_ratio) or not _apply(
        sitting, material, claims, earlier
    ):
        prompt = _own_words(sitting, material, claims, at)
        posing.ask_open(sitting, material.id, "own_words", prompt, step.claims)


def _apply(sitting: Sitting, material: Material, claims: list[Claim], earlier: list[Claim]) -> bool:
    """Ask an author's question on these claims, or else one that recalls an earlier part."""
    terms = {claim.term for claim in (*claims, *earlier) if claim.kind == "definition"}
    content = material.language.content
    told = content(" ".join(claim.shown() for claim in (*claims, *earlier)))
    untaught = content(" ".join(material.defined)) - told
    uses = [
        item for item in material.closed
        if item.origin == "author" and set() < set(material.vocabulary.within(item.prompt)) <= terms
        and not content(f"{item.prompt} {item.key}") & untaught
    ]  # fmt: skip
    taught = {claim.id for claim in earlier}
    recalls = [item for item in material.closed if item.claims[0] in taught]
    safe = posing.unspoilt(sitting, material, posing.candidates(sitting, material, uses + recalls))
    if safe:
        here = {claim.term for claim in claims} & set(material.vocabulary.within(safe.item.prompt))
        sitting.body.append(sitting.words("use" if safe.item in uses and here else "look_back"))
        posing.ask_item(sitting, material, [safe])
    return safe is not None


def _own_words(sitting: Sitting, material: Material, claims: list[Claim], at: int) -> str:
    defined = (claim for claim in claims if claim.kind == "definition")
    terms = [
        claim.term for claim in sorted(defined, key=lambda one: syllabus.weight(material, one))
    ]
    if len(terms) >= 2 and at % 2:
        return sitting.words("own_words_pair", term=terms[0], other=terms[1])
    if terms:
        is_name = terms[0][1:] != terms[0][1:].lower()  # Nobody has an example of their own for it.
        return worded(
            sitting.language, "say", "own_words", 0 if is_name else at // 2, term=terms[0]
        )
    return worded(sitting.language, "say", "own_words_plain", at)


def example(sitting: Sitting, material: Material, step: Step) -> None:
    """Show a worked example. The practice that follows shares its turn."""
    for one in material.lesson.examples[:1]:
        sitting.moves("explain")
        steps = (f"{n}. {sitting.shown(material.claims[id])}" for n, id in enumerate(one.steps, 1))
        sitting.body += [sitting.words("example"), one.problem, *steps]


def open_question(sitting: Sitting, material: Material, step: Step) -> None:
    """Ask for a reconstruction, a reflection, a transfer or a bridge."""
    prompts, title = material.lesson.prompts, material.title
    sitting.moves("reconstruct" if step.phase == "reconstruction" else "transfer")
    if step.purpose == "reconstruct":
        sitting.extra, prompt = "", sitting.words("reconstruct", title=title)
    elif step.purpose in ("map", "limit"):
        prompt = _bridge(sitting, material, step)
    elif step.purpose == "reflect" and not prompts.reflections:
        if not prompts.openers:
            return
        sitting.body.append(sitting.words("opener_again"))
        prompt = _prompt(sitting, material, prompts.openers[0])
    else:
        sitting.body.append(sitting.words(step.purpose))
        own = prompts.reflections if step.purpose == "reflect" else prompts.transfer
        prompt = (
            _prompt(sitting, material, own[0])
            if own
            else sitting.words("transfer_plain", title=title)
        )
    posing.ask_open(sitting, material.id, step.purpose, prompt, step.claims)


def _bridge(sitting: Sitting, material: Material, step: Step) -> str:
    claims = [material.claims[one] for one in step.claims if one in material.claims]
    term = next((claim.term for claim in claims if claim.kind == "definition"), material.title)
    other = sitting.catalogue.ready(sitting.state.other) if sitting.state.other else None
    if step.purpose == "map":
        sitting.body += [sitting.words("carry"), *map(sitting.shown, claims[:2])]
    if step.purpose == "map" and other:
        points = syllabus.key_points(other, sitting.policy, 2)
        sitting.body += [
            sitting.words("destination", title=other.title),
            *map(sitting.shown, points),
        ]
        shared = material.vocabulary.within(other.written) + other.vocabulary.within(
            material.written
        )
        if shared:
            sitting.body.append(
                sitting.words("shared", terms=", ".join([*dict.fromkeys(shared)][:5]))
            )
    return sitting.words(
        step.purpose,
        term=term,
        other=other.title if other else sitting.state.field or sitting.state.other,
    )
