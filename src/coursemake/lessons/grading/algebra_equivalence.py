"""Whether an answer has the key's value wherever the key has one."""

from collections.abc import Mapping
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Literal

from coursemake.core.errors import InputError
from coursemake.lessons.algebra.compare import compare
from coursemake.lessons.algebra.expression import Node
from coursemake.lessons.grading.algebra_points import Sample, rounds
from coursemake.lessons.grading.algebra_trees import OPERATIONS, free, heads, rebuilt, written
from coursemake.lessons.grading.algebra_values import (
    PRECISIONS,
    Evaluation,
    RangeError,
    UndefinedError,
)

Outcome = Literal["same", "different", "narrower", "vast", "unknown"]
"""A `narrower` answer is right only where it has a value. A `vast` one can't be worked out."""

ENOUGH = 6
SECONDS = 5
SMOOTH = {"number", "variable", "constant", "+", "-", "*", "/", "neg", "sin", "cos", "tan", "^"}
SYMBOLIC = {*OPERATIONS, "Matrix", "row"}


def equivalent(key: Node, answer: Node, assume: Mapping[str, str]) -> Outcome:
    """Compare by value. SymPy is asked only about a key that holds calculus or matrices."""
    if key.head == answer.head == "Matrix":
        if [len(row.args) for row in key.args] != [len(row.args) for row in answer.args]:
            return "different"
        entries = [[entry for row in each.args for entry in row.args] for each in (key, answer)]
        outcomes = (equivalent(a, b, assume) for a, b in zip(*entries, strict=True))
        return next((outcome for outcome in outcomes if outcome != "same"), "same")
    if (heads(key) | heads(answer)) & SYMBOLIC:
        return symbolic(key, answer, assume)
    real = is_real(key, assume)
    outcome = _sampled(key, answer, assume, real)
    return _sampled(key, answer, assume, False) if outcome == "unknown" and real else outcome


def is_real(key: Node, assume: Mapping[str, str]) -> bool:
    """Whether a key is about real numbers, so that it has no value where it would leave them."""
    return Node("constant", text="I") not in key.walk() and "complex" not in assume.values()


def _sampled(key: Node, answer: Node, assume: Mapping[str, str], real: bool) -> Outcome:
    constant = not free(key) | free(answer)
    quick = _smooth(key) and _smooth(answer) and not {"integer", "natural"} & {*assume.values()}
    seen: list[Outcome | None] = []
    for samples in rounds([key, answer], assume):
        for sample in samples:
            outcome = _at(key, answer, sample, real)
            if constant:
                return "different" if outcome == "narrower" else outcome or "unknown"
            if outcome == "different" or (outcome == "vast" and sample.moderate):
                return outcome
            excused = outcome == "vast" or (outcome == "narrower" and not sample.generic)
            seen.append("unknown" if excused else outcome)
            if quick and seen.count("same") == len(seen) == ENOUGH:
                return "same"
        if "narrower" in seen:
            return "narrower" if "same" in seen else "different"
        if seen.count("same") >= ENOUGH:
            return "same"
        if not any(seen) and is_vast(key, assume):  # More points would fail as slowly.
            break
    return "different" if "unknown" in seen and "same" not in seen else "unknown"


def _smooth(tree: Node) -> bool:
    """Whether a tree has no branches, so that a few points speak for all."""
    powers = (node.args for node in tree.walk() if node.head == "^")
    return heads(tree) <= SMOOTH and all(
        exponent.text.isdigit() or base.head in ("number", "constant") for base, exponent in powers
    )


def _at(key: Node, answer: Node, sample: Sample, real: bool) -> Outcome | None:
    """None where the key has no value. A difference must stay when the precision grows."""
    outcome: Outcome | None = None
    needs, gap = 0.0, None
    for bits in PRECISIONS if sample.moderate else PRECISIONS[:2]:
        if bits < needs:
            continue
        work, outcome = Evaluation(sample.point, bits, real), None
        try:
            wanted = work.value(key)
            work.real, outcome = False, "vast"
            found = work.value(answer)
        except UndefinedError:
            return outcome and "narrower"
        except RangeError as error:
            needs = error.needs
            continue
        if wanted == found or not (difference := work.difference(wanted, found)):
            return "same"
        plain = not abs(difference) < abs(wanted) / 2**64
        if plain or bits == PRECISIONS[-1] or (gap and abs(difference - gap) < abs(gap) / 2):
            return "narrower" if real and found.imag else "different"
        gap = difference
    return "different" if gap and sample.moderate else outcome


def is_vast(tree: Node, assume: Mapping[str, str]) -> bool:
    """Whether a tree holds a value that is too large or too small to work out."""
    if heads(tree) & SYMBOLIC:
        return any(is_vast(arg, assume) for arg in tree.args)
    point = next(next(rounds([tree], assume))).point
    for bits in PRECISIONS:
        with suppress(RangeError):
            with suppress(UndefinedError):
                Evaluation(point, bits).value(tree)
            return False
    return True


def symbolic(key: Node, answer: Node, assume: Mapping[str, str]) -> Outcome:
    """What SymPy says, in its own process."""
    if is_vast(answer, assume):
        return "vast"
    try:
        status = compare(written(answer), written(key), assume=assume, seconds=SECONDS).status
    except InputError:
        return "unknown"
    return "same" if status == "verified" else "different" if status == "refuted" else "unknown"


def rounded(key: Node, answer: Node, assume: Mapping[str, str]) -> bool:
    """Whether the key is within reach of the last digits of an answer's decimals."""
    decimals = {node for node in answer.walk() if node.head == "number" and "." in node.text}
    moved = [
        [_moved(answer, node, step) for step in ("0.95", "-0.95")]
        for node in sorted(decimals)[:8]
        if len(node.text.partition("e")[0].replace(".", "").lstrip("0")) > 1
    ]
    if not moved or (heads(key) | heads(answer)) & SYMBOLIC:
        return False
    within = []
    for sample in islice(next(rounds([key, answer], assume)), 16):
        work = Evaluation(sample.point, PRECISIONS[1], is_real(key, assume))
        with suppress(UndefinedError, RangeError):
            found = work.value(answer)
            gap = work.difference(work.value(key), found)
            shifts = [[work.value(tree) - found for tree in pair] for pair in moved]
            reach = sum(max(abs(s) * ((s * gap.conjugate()).real > 0) for s in p) for p in shifts)
            within.append(abs(gap) <= reach)
            if not within[-1]:
                return False
    return bool(within)


def _moved(tree: Node, number: Node, step: str) -> Node:
    """A tree with a decimal moved by a share of its last digit."""
    digits, _, power = number.text.partition("e")
    shift = Decimal(step).scaleb(int(power[:6] or 0) - len(digits.partition(".")[2]))
    other = Node("-" if shift < 0 else "+", (number, Node("number", text=f"{abs(shift):e}")))
    return rebuilt(tree, lambda node: other if node == number else node)
