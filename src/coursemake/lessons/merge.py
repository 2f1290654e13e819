"""Apply an overlay to what was read from the notes."""

from coursemake.core import text
from coursemake.core.errors import InputError
from coursemake.core.typed import Loaded, suggest
from coursemake.lessons.items import has_twins
from coursemake.lessons.lesson import Claim, Example, Kind, Misconception, Pointer
from coursemake.lessons.overlay import Backed, Overlay, Question, Statement
from coursemake.lessons.topic import Pending, Topic, claim_id, contains, matcher, reworded, unmarked

_PROMPTS = (
    "objectives", "openers", "intuition", "analogies", "exercises", "reflections", "transfer",
)  # fmt: skip


def merge(topic: Topic, overlay: Loaded[Overlay]) -> None:
    """Drop, correct and then add."""
    given = overlay.value
    for index, wanted in enumerate(given.drop):
        _drop(topic, wanted, overlay.where("drop", index))
    for index, fix in enumerate(given.correct):
        where = overlay.where("correct", index)
        at = _only(topic, fix.claim, where)
        claim = reworded(topic.claims[at].claim, unmarked(fix.text)).replace(where=where)
        topic.claims[at] = Pending(claim, Backed(cite=fix.cite))
    own = {name: tuple(map(unmarked, getattr(given, name))) for name in _PROMPTS}
    topic.prompts = topic.prompts.replace(
        **{name: (*added, *getattr(topic.prompts, name)) for name, added in own.items()}
    )
    _Adder(topic, overlay).add_all()


def _drop(topic: Topic, wanted: str, where: str) -> None:
    named = matcher(wanted)
    before = (len(topic.claims), topic.prompts)
    topic.claims = [pending for pending in topic.claims if not named(pending.claim)]
    if len(text.words(wanted)) > 2:
        kept = {
            name: tuple(
                entry
                for entry in entries
                if not contains(entry.text if isinstance(entry, Pointer) else entry, wanted)
            )
            for name, entries in topic.prompts
        }
        topic.prompts = topic.prompts.replace(**kept)
    if before == (len(topic.claims), topic.prompts):
        hint = suggest(wanted, _handles(topic))
        topic.warnings.append(f"{where}: nothing in the notes matches drop {wanted!r}.{hint}")


def _only(topic: Topic, wanted: str, where: str) -> int:
    named = matcher(wanted)
    found = [index for index, pending in enumerate(topic.claims) if named(pending.claim)]
    if not found:
        raise InputError(f"{where}: no claim matches {wanted!r}.{suggest(wanted, _handles(topic))}")
    if len(found) > 1:
        ids = ", ".join(topic.claims[index].claim.id for index in found)
        raise InputError(f"{where}: {wanted!r} matches several claims; name one of {ids}")
    return found[0]


def _handles(topic: Topic) -> list[str]:
    return [pending.claim.term or pending.claim.id for pending in topic.claims]


class _Adder:
    """Turns the overlay's entries into pending claims."""

    def __init__(self, topic: Topic, overlay: Loaded[Overlay]) -> None:
        self.topic, self.overlay = topic, overlay
        self.added: dict[str, Pending] = {}

    def add_all(self) -> None:
        given, where = self.overlay.value, self.overlay.where
        for index, entry in enumerate(given.terms):
            term = unmarked(entry.term)
            blank = self._claim("definition", term, where("terms", index)).replace(term=term)
            self._add(reworded(blank, unmarked(entry.definition)), Backed(cite=entry.cite))
        for index, statement in enumerate(given.claims):
            self._statement(statement, where("claims", index))
        for index, link in enumerate(given.relations):
            words = f"{link.subject} {link.label} {link.target}"
            claim = self._claim("relation", words, where("relations", index))
            claim = claim.replace(term=link.subject, meaning=link.label, target=link.target)
            self._add(claim, Backed(cite=link.cite))
        for index, mistake in enumerate(given.misconceptions):
            fix = self._statement(mistake.correction, where("misconceptions", index, "correction"))
            pair = Misconception(belief=unmarked(mistake.belief), correction=fix)
            self.topic.misconceptions.append(pair)
        for index, worked in enumerate(given.examples):
            steps = tuple(
                self._statement(step, where("examples", index, "steps", number))
                for number, step in enumerate(worked.steps)
            )
            self.topic.examples.append(Example(problem=unmarked(worked.problem), steps=steps))
        for index, question in enumerate(given.questions):
            self._question(question, where("questions", index))
        read = [pending for pending in self.topic.claims if pending.claim.id not in self.added]
        self.topic.claims = [*read, *self.added.values()]

    def _claim(self, kind: Kind, words: str, where: str) -> Claim:
        identity = claim_id(kind, words)
        return Claim(
            id=identity, kind=kind, text=words, origin="overlay", where=where, central=True
        )

    def _statement(self, entry: Statement, where: str) -> str:
        kind: Kind = "formula" if entry.equal else "code" if entry.run else "statement"
        return self._add(self._claim(kind, unmarked(entry.text), where), entry)

    def _question(self, entry: Question, where: str) -> None:
        prompt, key = unmarked(entry.prompt), unmarked(entry.answer or "")
        wrong = entry.wrong if entry.answer is None else tuple(map(unmarked, entry.wrong))
        if entry.answer and has_twins((key, *wrong)):
            raise InputError(f"{where}: two options of this question are the same")
        claim = self._claim("answer", prompt, where).replace(question=prompt, key=key, wrong=wrong)
        self._add(claim.replace(text=f"{prompt}\n\n{key}".strip()), entry)

    def _add(self, claim: Claim, evidence: Backed) -> str:
        pending = Pending(claim.replace(id=evidence.id or claim.id), evidence)
        earlier = self.added.get(pending.claim.id)
        if earlier and (earlier.hash(), earlier[1] and earlier[1].cite) != (
            pending.hash(),
            evidence.cite,
        ):
            if evidence.id or claim.kind == "definition":
                raise InputError(
                    f"{claim.where}: {claim.term or evidence.id!r} is already given at "
                    f"{earlier.claim.where}"
                )
            distinct = claim_id(claim.kind, pending.hash() + repr(evidence.cite))
            pending = Pending(claim.replace(id=distinct), evidence)
        self.added.setdefault(pending.claim.id, pending)
        return pending.claim.id
