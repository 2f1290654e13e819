"""A numeric item with its key read."""

from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from coursemake.core.errors import InputError
from coursemake.lessons.grading import numbers, numeric_prompt, units
from coursemake.lessons.grading.key import Gradable, Notation
from coursemake.lessons.grading.numbers import Number, UnreadableError
from coursemake.lessons.grading.reading import Outcome, rewrite, settle, tidy
from coursemake.lessons.grading.units import Unit

ERAS = ("BC", "AD")
_PROMPT_END = 2000


class Target(NamedTuple):
    """The key or a trap, in the question's unit."""

    value: Fraction
    margin: Fraction
    outcome: Outcome


class NumericKey(NamedTuple):
    """All that grading a number needs."""

    targets: list[Target]
    figures: int | None
    decimals: int | None
    notation: Notation | None
    unit: str
    scale: Unit | None
    """The unit's size, if it converts. No unit at all has the size one."""
    aliases: list[str]
    cents: list[str]
    needs_unit: bool
    conversion: bool
    """Whether giving the unit is the task, so that no other will do."""
    rates: list[Unit]
    """Units that may follow a key that has none."""
    trends: list[str]
    era: str
    """`BC` or `AD`, if the key is a year of one or may be."""
    share: bool
    """Whether a bare 0.25 may stand for the key 25%."""
    change: bool
    """Whether a temperature may be a difference, to which a scale's zero doesn't apply."""
    spellings: list[str]
    """The key and the traps as the author wrote them."""
    doubts: list[str]
    prompt: str


def prepare(item: Gradable, answers: Sequence[tuple[str, Outcome]]) -> NumericKey:
    """Read an item's right and wrong answers. The first is its key."""
    prompt = tidy(rewrite("even", item.prompt[-_PROMPT_END:]))
    unit = rewrite("era", tidy(rewrite("even", item.unit)))
    texts = [tidy(settle("hedge", rewrite("even", answer))) for answer, _ in answers]
    doubts: list[str] = []
    targets, written = [], ""
    for at, (text, (answer, outcome)) in enumerate(zip(texts, answers, strict=True)):
        try:
            number = numbers.read_with(text, unit, item.language)
            if not at:
                written = number.rest
                unit = unit or written or numeric_prompt.asked(prompt)
            value = number.value
            if number.rest not in ("", unit):
                value = _in_unit(number, unit)
        except UnreadableError:
            raise InputError(f"the answer {answer[:60]!r} is not a number with one unit") from None
        absolute, share = (Fraction(repr(one or 0)) for one in (item.tolerance, item.relative))
        targets.append(Target(value, max(absolute, share * abs(value)), outcome))
        doubts += filter(None, [number.doubt])
    key, scale = targets[0].value, units.exact(unit) if unit else Unit()
    is_year = not unit and key > 0 and key.denominator == 1 and "BC" not in prompt.replace(".", "")
    return NumericKey(
        targets,
        item.figures,
        item.decimals,
        item.notation,
        unit,
        scale,
        units.aliases(unit) if unit else [],
        units.cents(unit) if unit else [],
        needs_unit=(bool(item.unit and written) and unit != "%") or written == "BC",
        conversion=bool(unit) and numeric_prompt.is_conversion(prompt, key, scale, item.language),
        rates=[] if unit else numeric_prompt.rates(prompt, item.language),
        trends=numeric_prompt.trends(prompt) if key > 0 else [],
        era=unit if unit in ERAS else "AD" if is_year else "",
        share=unit == "%" and not item.unit and bool(written),
        change=numeric_prompt.is_change(prompt),
        spellings=[rewrite("compact", text) for text in texts],
        doubts=doubts,
        prompt=prompt,
    )


def _in_unit(number: Number, unit: str) -> Fraction:
    if units.as_word(number.rest) in units.aliases(unit):
        return number.value
    own, wanted = units.exact(number.rest), units.exact(unit) if unit else Unit()
    if not own or not wanted or own.powers != wanted.powers:
        raise UnreadableError("unit")
    return units.converted(number.value, own, wanted)
