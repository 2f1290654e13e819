"""A question as a worksheet asks it, and as the key answers it."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_CEILING, ROUND_FLOOR, Decimal, DecimalException
from fractions import Fraction

from coursemake.core import text
from coursemake.lessons.items import BLANK, Item, Option
from coursemake.lessons.posed.digits import rounded
from coursemake.publish import site_content
from coursemake.publish.exports.pdf_handout import mark, numbered
from coursemake.publish.exports.typst_blocks import letter
from coursemake.publish.exports.typst_code import Code, call, joined, stacked
from coursemake.publish.exports.typst_text import Setter, breakable

_BLANK_LETTERS = 22
_OUTPUT_LINES = 4
"""The least room for a program's output, so that the room doesn't give its length away."""


def papers(items: Sequence[Item]) -> dict[str, list[Item]]:
    """A topic's worksheets by version: one with no name, or A and B if a question has variants."""
    if not any(item.variants for item in items):
        return {"": list(items)} if items else {}
    versions = [item.versions() for item in items]
    return {"A": [each[0] for each in versions], "B": [_other(each) for each in versions]}


def _other(versions: Sequence[Item]) -> Item:
    """A variant whose answer can't be copied from version A, if there is one."""
    return next((version for version in versions if version.key != versions[0].key), versions[-1])


def question(item: Item, number: int, setter: Setter) -> Code:
    """A question with room to answer it."""
    offered = [option.text for option in item.options] or item.steps
    lettered = [(f"{letter(n)}.", setter.phrase(words)) for n, words in enumerate(offered)]
    parts = (
        setter.phrase(site_content.asked(item)),
        mark(setter, item.drafted),
        call("options", lettered) if lettered else "",
        _room(item, setter),
    )
    return call("question", f"{number}.", stacked(parts))


def _room(item: Item, setter: Setter) -> str:
    match item.kind:
        case "order":
            return call("slots", setter.say["by_letters"], len(item.steps))
        case "numeric" | "algebra":
            return call("working", setter.say["answer"])
        case "explain":
            return call("ruled", max(4, min(len(item.answer) // 50, 8)))
        case "cloze" if BLANK not in site_content.asked(item):
            lines = item.answer.count("\n") - 1
            return call("ruled", max(_OUTPUT_LINES, lines + lines % 2) if lines > 1 else 1)
        case "cloze" if not _fits_its_blank(item):
            return call("ruled", 1)
    return ""


def _fits_its_blank(item: Item) -> bool:
    """A blank in code or in a formula only marks the place."""
    in_prose = any(p.kind == "text" and BLANK in p.text for p in text.pieces(item.prompt))
    return in_prose and len(text.bare(item.answer)) <= _BLANK_LETTERS


def answer(item: Item, number: int, setter: Setter, brief: bool = False) -> Code:
    """A question's key, and unless it is `brief`, all that helps to mark and to teach it."""
    parts = [_key(item, setter)]
    if not brief:
        parts.append(call("reasons", stacked(_reasons(item, setter))))
    return call("answer", f"{number}.", stacked(parts))


def _key(item: Item, setter: Setter) -> Code:
    if item.kind == "explain":
        return setter.phrase(item.key)
    if item.kind == "order":
        steps = zip(item.answer.split(", "), item.in_order, strict=True)
        listed = call("items", [(f"{name}.", setter.phrase(step)) for name, step in steps])
        return stacked((call("bold", item.answer), listed))
    shown: list[str] = [call("bold", setter.phrase(item.key))]
    if item.kind == "choice":
        right = [option.correct for option in item.options].index(True)
        shown = [call("bold", f"{letter(right)}. "), setter.phrase(item.key)]
    if item.kind == "numeric" and (margin := _margin(item)):
        shown = [call("ltr", joined((*shown, " ", setter.phrase(margin))))]
    for other in item.accept:
        shown += ["  /  ", setter.phrase(other)]
    return joined(shown)


def _margin(item: Item) -> str:
    """What else is right: a tolerance and its range, as in `± 2% (98 … 102)`, or a decimal."""
    above, _, below = item.number.partition("/")
    fixed, share = Decimal(str(item.tolerance or 0)), Decimal(str(item.relative or 0))
    amount, percent = f"± {item.shown(_plain(fixed))}", f"± {_plain(share * 100)}%"
    try:
        key = Decimal(above) / Decimal(below or 1)
        margin = max(fixed, abs(key) * share)
        if not margin:
            near = rounded(Fraction(key), item.figures or 3)
            counts = below and near != key and item.notation != "fraction"
            return f"≈ {item.shown(f'{near:f}')}" if counts else ""
        low, high = key - margin, key + margin
        if below:  # Such a range may have no end to its digits.
            places = Decimal(1).scaleb(margin.adjusted() - 2)
            low, high = low.quantize(places, ROUND_CEILING), high.quantize(places, ROUND_FLOOR)
    except DecimalException:
        return " / ".join([amount] * bool(fixed) + [percent] * bool(share))
    ends = f"{item.shown(_plain(low))} … {item.shown(_plain(high))}"
    return f"{amount if margin == fixed else percent} ({ends})"


def _plain(number: Decimal) -> str:
    number = number.normalize()
    return format(number, "f" if -5 <= number.adjusted() < 9 else "e")


def _reasons(item: Item, setter: Setter) -> Iterator[str]:
    say = setter.say
    if item.solution:
        steps = [setter.phrase(step) for step in item.solution]
        yield call("labelled", say["solution"], numbered(steps) if steps[1:] else steps[0])
    settles = text.level(item.feedback).removesuffix(".")
    if not any(settles in text.level(said) for said in (item.key, *item.solution)):
        yield setter.phrase(item.feedback)
    yield from hinted(item.hints, setter)
    for index, option in enumerate(item.options):
        if not option.correct and (option.misconception or option.feedback):
            yield _mistaken(letter(index), option, setter)
    for trap in item.traps:
        yield _mistaken(setter.phrase(item.shown(trap.text)), trap, setter)
    if item.source:
        yield call("remark", breakable(item.source))


def hinted(hints: Sequence[str], setter: Setter) -> Iterator[Code]:
    """Each hint after its name."""
    for number, hint in enumerate(hints, 1):
        name = f"{setter.say['hint']} {number}" if hints[1:] else setter.say["hint"]
        yield call("items", [(call("tag", name), setter.phrase(hint))])


def _mistaken(given: str, option: Option, setter: Setter) -> Code:
    parts: list[str] = []
    if option.misconception:
        parts += [setter.say["belief"], " ", call("emph", setter.phrase(option.misconception)), " "]
    return call("wrong", given, joined((*parts, setter.phrase(option.feedback))))
