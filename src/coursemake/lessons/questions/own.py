"""The author's own questions, from the notes and from the overlay, as items."""

import re
from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from coursemake.core import text
from coursemake.lessons.items import BLANK, Item, Option, Variant
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.posed import marking, stated
from coursemake.lessons.posed.version import Version
from coursemake.lessons.questions.forms import item, placed
from coursemake.lessons.questions.terms import Terms
from coursemake.lessons.results import is_situation
from coursemake.lessons.sentences import length, masked, split
from coursemake.lessons.topic import contains


def authored(claim: Claim, support: Claim | None, lesson: Lesson, terms: Terms) -> Item:
    """`support` is a sentence of the notes that bears out a key."""
    cited = [claim.id]
    versions: list[dict[str, Any]] = []
    for number, version in enumerate(claim.versions or [_exercise(claim, terms)]):
        options = _corrected(version.options, lesson, cited)
        if options:
            seed = f"{claim.id} {number}" if number else claim.id
            options = placed(seed, options[0], options[1:], claim.place)
        fields = dict(
            version.replace(options=options, traps=_corrected(version.traps, lesson, cited))
        )
        working = fields.pop("working") or claim.formula
        versions.append(fields | {"feedback": f"$${working}$$" if working else claim.key})
    first, *others = versions
    variants = tuple(Variant(**{key: one[key] for key in Variant.model_fields}) for one in others)
    made = item("own", claim, **first, variants=variants, origin="author")
    made = made.replace(claims=tuple(dict.fromkeys(cited)))
    if claim.formula or made.kind == "explain":
        return made
    if length(claim.explanation) > (0 if is_situation(claim) else 5):
        return made.replace(feedback=claim.explanation)
    if support:
        cited = [*made.claims, support.id]
        return made.replace(feedback=support.text, source=support.where, claims=tuple(cited))
    prompt = stated.with_blanks(claim.question)
    if prompt.count(BLANK) == 1 and not prompt.endswith(f"\n\n{BLANK}"):
        return made.replace(feedback=prompt.replace(BLANK, claim.key))
    if made.kind != "choice" and claim.versions:
        return made.replace(feedback=made.key)
    return made.replace(feedback=f"{prompt}\n\n{claim.key}" if made.options else claim.key)


def _exercise(claim: Claim, terms: Terms) -> Version:
    """An exercise of the notes, or a question whose key a person has replaced."""
    prompt = stated.with_blanks(claim.question)
    if claim.wrong:
        options = (Option(text=one, correct=one == claim.key) for one in (claim.key, *claim.wrong))
        return Version(kind="choice", prompt=prompt, options=tuple(options))
    cue = terms.language.cue
    # The answer may go on to give its reason, as in `24 litres, the change in volume.`
    head = cue(r"[.,] (?=[^\W\d])(?!<joining>)").split(claim.key)[0]
    head = re.sub(r"(?<![\d ])\\[dt]?frac\{(\d+)\}\{(\d+)\}", r"\1/\2", head)
    head = stated.ungrouped(head.replace("$", ""), terms.language)
    found = None if "`" in head or "\n" in claim.key else stated.amount(head)
    if re.match(r"\d+\. ", claim.key) and f"\n{head}. " not in prompt:  # The first of a list.
        found = None
    asks = split(masked(prompt), terms.language)[-1]
    single = prompt.count("?") + prompt.count(BLANK) == 1 and not cue("<joining>").search(asks)
    if found and single:
        number, unit = found
        version = Version(kind="numeric", prompt=prompt, answer=number, unit=unit)
        version = version.replace(language=terms.language.code)
        if marking.is_gradable(version):
            version = version.replace(prompt=marking.instructed(version, terms.language))
            # A decimal in an answer key has most likely been rounded.
            place = int(Decimal(number).as_tuple().exponent) if "." in number else None
            return version.replace(tolerance=place and float(Decimal(5).scaleb(place - 1)))
    return Version(kind="explain", prompt=prompt, answer=claim.key)


def _corrected(options: Sequence[Option], lesson: Lesson, cited: list[str]) -> tuple[Option, ...]:
    """A misconception that the lesson lists brings its correction, whose id joins `cited`."""
    done = []
    for option in options:
        named = option.misconception.rstrip(".")
        pairs = [pair for pair in lesson.misconceptions if contains(pair.belief, named)]
        if len(pairs) == 1 and len(text.words(named)) > 2:
            cited.append(pairs[0].correction)
            correction = lesson.by_id()[pairs[0].correction].shown()
            option = option.replace(misconception=pairs[0].belief, feedback=correction)
        done.append(option)
    return tuple(done)
