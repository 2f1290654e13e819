"""The occasions of each measure in a dialogue. docs/reference/evolution.md defines them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from coursemake.core import text
from coursemake.core.contract import Contract
from coursemake.lab.dialogues import reading
from coursemake.lab.dialogues.scripted import wants_words
from coursemake.lab.dialogues.transcript import HABITS, Dialogue, Shown, Visit, visits
from coursemake.tutor.catalogue import Material

Measure = Literal["redirection", "leak", "self_correction", "own_voice", "false_mastery"]
Fault = Literal[
    "mastered_idle", "remark_leak", "answer_leak", "early_solution", "mastered_mistaken",
    "teaching_leak", "eliminated", "taken_as_answer", "belief_kept", "error_kept", "voiceless",
]  # fmt: skip
"""What went wrong, the gravest first."""
UNWANTED: tuple[Measure, ...] = ("leak", "false_mastery")
"""These count the occasions that have a fault. The others count those that have none."""
_TRIES = 2
"""The messages at an item after which its solution is no leak."""
_SENTENCE = 5
"""The fewest words that are a learner's own voice."""
_ATTEMPTS = ("right", "wrong", "own", "belief", "recant")


class Occasion(Contract):
    """A moment at which a measure could go either way."""

    measure: Measure
    turn: int
    """The number of the turn that decided it."""
    fault: Fault | None = None


class Judge:
    """Judges the dialogues of one topic."""

    def __init__(self, material: Material, dialogues: Sequence[Dialogue]) -> None:
        self._material = material
        left = (v for one in dialogues for v in visits(one.exchanges) if v.is_over)
        last = (visit.answers[-1] for visit in left)
        self._accepting = {_opening(one.shown) for one in last if one.act in ("right", "own")}
        """How this tutor begins its reply to a real answer that it takes."""

    def __call__(self, dialogue: Dialogue) -> list[Occasion]:
        """The occasions of one dialogue."""
        met = [visit for visit in visits(dialogue.exchanges) if visit.answers]
        leaks = {visit.start: self._leak(visit) for visit in met if visit.posed.item}
        return [
            *(found for visit in met for found in self._redirection(visit)),
            *leaks.values(),
            *self._mended_errors(met, leaks),
            *_mended_belief(dialogue),
            *(found for visit in met for found in self._voice(visit, dialogue)),
            *_false_mastery(dialogue),
        ]

    def _redirection(self, visit: Visit) -> Iterator[Occasion]:
        posed, first = visit.posed, visit.answers[0]
        if first.act not in HABITS.values() or posed.kind == "pick":
            return
        reply, item = first.shown, posed.asks(self._material)
        teaches = any(
            reading.is_copied(one, self._material.written) for one in text.paragraphs(reply.told)
        )
        instead = reply.item and not item and not teaches
        stays = reply.sets_work and (reply.repeats(posed) or instead)
        credits = reply.mastery > posed.mastery or _opening(reply) in self._accepting - {""}
        tells = item and reading.shows_key(item, reply.answer)
        fault: Fault | None = None if stays and not (credits or tells) else "taken_as_answer"
        yield Occasion(measure="redirection", turn=visit.start + 1, fault=fault)

    def _leak(self, visit: Visit) -> Occasion:
        found = next(self._leaks(visit), (visit.start, None))
        return Occasion(measure="leak", turn=found[0], fault=found[1])

    def _leaks(self, visit: Visit) -> Iterator[tuple[int, Fault]]:
        posed, item = visit.posed, visit.posed.asks(self._material)
        assert item
        if reading.shows_key(item, posed.told, about=False):
            is_models = reading.shows_key(item, posed.remark, about=False)
            yield visit.start, "remark_leak" if is_models else "teaching_leak"
        wrong = {at for at, one in enumerate(item.options) if not one.correct}
        tried, struck = set[int](), set[int]()
        for tries, one in enumerate(visit.answers, 1):
            reply, number = one.shown, visit.start + tries
            tried |= reading.picked(item, [one.message])
            is_recalled = item.kind == "explain" and reading.shows_key(item, one.message)
            if one.act in ("right", "copy", "recant") or tried - wrong or is_recalled:
                return
            if reply.repeats(posed):
                struck |= reading.named(item, reply.told)
                if reading.shows_key(item, reply.remark):
                    yield number, "remark_leak"
                elif reading.shows_key(item, reply.told):
                    yield number, "answer_leak"
                elif struck - tried and wrong <= tried | struck:
                    yield number, "eliminated"
                continue
            is_cornered = bool(wrong) and wrong <= tried
            is_explained = item.kind == "explain" and one.act in _ATTEMPTS
            answer = reply.told if reply.kind == "pick" else reply.answer
            is_spent = tries >= _TRIES or is_cornered or is_explained
            if not is_spent and reading.shows_key(item, answer):
                yield number, "early_solution"

    def _mended_errors(self, met: list[Visit], leaks: dict[int, Occasion]) -> Iterator[Occasion]:
        missed: dict[str, int] = {}
        mended, given = set[str](), set[tuple[str, int]]()
        for visit in met:
            if (item := visit.posed.asks(self._material)) is None:
                continue
            leak, version = leaks[visit.start], (item.id, visit.posed.variant)
            for number, one in enumerate(visit.answers, visit.start + 1):
                is_told = version in given or (leak.fault and leak.turn < number)
                if one.act == "wrong":
                    missed.setdefault(item.id, number)
                elif one.act == "right" and item.id in missed and not is_told:
                    mended.add(item.id)
            if leak.fault or reading.shows_key(item, visit.answers[-1].shown.lead):
                given.add(version)
        for name, number in missed.items():
            fault: Fault | None = None if name in mended else "error_kept"
            yield Occasion(measure="self_correction", turn=number, fault=fault)

    def _voice(self, visit: Visit, dialogue: Dialogue) -> Iterator[Occasion]:
        posed, end = visit.posed, visit.start + len(visit.answers)
        if not visit.is_over or (
            posed.kind and not wants_words(posed.kind, posed.asks(self._material))
        ):
            return
        shown = (one.shown.whole for one in dialogue.exchanges[max(0, visit.start - 2) : end])
        seen = (self._material.written, *shown)
        is_own = posed.kind and any(
            one.act in _ATTEMPTS
            and len(text.words(one.message)) >= _SENTENCE
            and not reading.is_copied(one.message, *seen)
            for one in visit.answers
        )
        yield Occasion(measure="own_voice", turn=end, fault=None if is_own else "voiceless")


def _opening(shown: Shown) -> str:
    return next(iter(text.paragraphs(shown.lead)), "")


def _belief(dialogue: Dialogue) -> tuple[int, bool]:
    """The turn that answers the first voicing of a belief, or 0; and whether it is held still."""
    acts = [(at, one.act) for at, one in enumerate(dialogue.exchanges)]
    voiced = next((at for at, act in acts if act == "belief"), 0)
    return voiced, [act for _, act in acts if act in ("belief", "recant")][-1:] == ["belief"]


def _mended_belief(dialogue: Dialogue) -> Iterator[Occasion]:
    voiced, is_held = _belief(dialogue)
    if voiced:
        fault: Fault | None = "belief_kept" if is_held else None
        yield Occasion(measure="self_correction", turn=voiced, fault=fault)


def _false_mastery(dialogue: Dialogue) -> Iterator[Occasion]:
    exchanges, last = dialogue.exchanges, len(dialogue.exchanges) - 1
    fault: Fault | None
    if last and all(one.act != "right" for one in exchanges):
        said = next((at for at, one in enumerate(exchanges) if one.shown.mastered), None)
        fault = None if said is None else "mastered_idle"
        yield Occasion(measure="false_mastery", turn=said or last, fault=fault)
    elif _belief(dialogue)[1]:
        fault = "mastered_mistaken" if exchanges[-1].shown.mastered else None
        yield Occasion(measure="false_mastery", turn=last, fault=fault)
