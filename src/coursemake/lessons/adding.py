"""Turn an overlay's entries into pending claims."""

from collections.abc import Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from coursemake.core import faults
from coursemake.core.contract import Contract
from coursemake.core.errors import InputError
from coursemake.core.typed import Loaded, Path, fold, parts, suggest
from coursemake.lessons import dates
from coursemake.lessons.domain import Domain
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.entries import author, citation, wording
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim, Example, Kind, Misconception
from coursemake.lessons.overlay import Mistake, Overlay, Situation, Suggestion
from coursemake.lessons.posed.given import Question
from coursemake.lessons.results import Source
from coursemake.lessons.scenes.given import Event
from coursemake.lessons.statements import Asked, Backed, Relation, Statement
from coursemake.lessons.topic import DRAFTED, Pending, Topic, claim_id, reworded, unmarked


class Adder:
    """A fault in a teacher's entry is an error. One in a drafted entry only leaves it out."""

    def __init__(
        self, topic: Topic, overlay: Loaded[Overlay], language: Language, notes: Source | None
    ) -> None:
        self.topic, self.overlay, self.language, self.notes = topic, overlay, language, notes
        self.added: dict[str, Pending] = {}
        self.prefix = ""
        """What the ids begin with, if not with the claims' kinds."""

    def add_all(self, domain: Domain) -> list[Pending]:
        """The claims. What holds them together, such as an example, is put in the topic."""
        given = self.overlay.value
        for index, entry in enumerate(given.terms):
            term = unmarked(entry.term)
            blank = self._claim("definition", term, ("terms", index), entry).replace(term=term)
            self._add(reworded(blank, unmarked(entry.definition)), Backed(cite=entry.cite))
        for index, statement in enumerate(given.claims):
            self._statement(statement, ("claims", index))
        for index, link in enumerate(given.relations):
            self._relation(link, ("relations", index))
        for index, mistake in enumerate(given.misconceptions):
            self._mistake(mistake, ("misconceptions", index, "correction"))
        for index, worked in enumerate(given.examples):
            steps = tuple(
                self._statement(step, ("examples", index, "steps", number))
                for number, step in enumerate(worked.steps)
            )
            self.topic.examples.append(Example(problem=unmarked(worked.problem), steps=steps))
        asked = [self._question(one, ("questions", n)) for n, one in enumerate(given.questions)]
        for index, situation in enumerate(given.situations):
            with self._sparing(situation, "situation", ("situations", index)):
                self._situation(situation, ("situations", index))
        general = set(self.added)
        self._add_solutions(asked)
        for index, suggestion in enumerate(given.suggestions):
            with self._sparing(suggestion, suggestion.use, ("suggestions", index)):
                self._suggestion(suggestion, ("suggestions", index), domain)
        self.prefix = "material"
        for key, entries in given.material.items():
            for index, piece in enumerate(entries):
                with self._sparing(piece, key, ("material", key, index)):
                    self._material(piece, key, index, domain)
        self._add_scene()
        self.topic.apart = self.added.keys() - general
        return list(self.added.values())

    @contextmanager
    def _sparing(self, entry: Contract, kind: str, path: Path) -> Iterator[None]:
        try:
            yield
        except InputError as error:
            if not author(entry):
                raise
            where = self._place(entry, path)[0]
            reason = str(error).removeprefix(self.overlay.name).partition(": ")[2]
            note = Dropped(kind=kind, where=where, text=wording(entry), reason=reason)
            self.topic.dropped.append(note)

    def _place(self, entry: Contract, path: Path) -> tuple[str, str]:
        """Where an entry stands, and its section. One of a draft stands at its passage."""
        line = self.overlay.where(*path)
        if not author(entry):
            return line, ""
        cite = citation(entry)
        found = self.notes and self.notes.passages.place((cite and cite.quote) or wording(entry))
        where, section = found or (self.notes.name if self.notes else self.overlay.name, "")
        return line if path in self.overlay.lines else where, section

    def _material(self, entry: Asked, key: str, index: int, domain: Domain) -> None:
        path = ("material", key, index)
        if key not in domain.material:
            asked = ", ".join(domain.material) or "nothing"
            hint = suggest(key, domain.material) or f" It asks for {asked}. Is `domain` right?"
            raise self.overlay.error(path[:2], f"the topic's domain does not ask for this.{hint}")
        if domain.material[key].checked:
            self.topic.placed[path] = self._statement(entry, path)
        elif entry.drafted:
            prompt = Suggestion(use=key, text=entry.text, cite=entry.cite, drafted=entry.drafted)
            self._suggestion(prompt, path, domain)
        elif entry.cite or entry.equal or entry.run:
            raise self.overlay.error(path, "this is a prompt, so it takes no evidence")

    def _suggestion(self, entry: Suggestion, path: Path, domain: Domain) -> None:
        uses = ["intuition", "analogy", *(k for k, v in domain.material.items() if not v.checked)]
        if (use := fold(entry.use)) not in uses:
            raise self.overlay.error((*path, "use"), f"give one of {', '.join(uses)}")
        claim = self._claim("prompt", unmarked(entry.text), path, entry).replace(term=use)
        self._add(claim, Backed(cite=entry.cite))

    def _add_scene(self) -> None:
        self.prefix = "scene"
        for path, entry in parts(self.overlay.value.scene, ("scene",)):
            if isinstance(entry, Event):
                with self._sparing(entry, "event", path):
                    self.topic.placed[path] = self._event(entry, path)
            elif isinstance(entry, Statement):
                self.topic.placed[path] = self._statement(entry, path)
            elif isinstance(entry, Relation):
                self.topic.placed[path] = self._relation(entry, path)

    def _event(self, entry: Event, path: Path) -> str:
        try:
            dates.read(entry.date)
        except InputError as error:
            raise self.overlay.error((*path, "date"), str(error)) from None
        if entry.equal or entry.run:
            raise self.overlay.error(path, "a date can't be computed; quote it, or cite a source")
        words = unmarked(entry.text)
        claim = self._claim("event", f"{entry.date}: {words}", path, entry)
        return self._add(claim.replace(term=entry.date, meaning=words), entry)

    def _relation(self, link: Relation, path: Path) -> str:
        claim = self._claim("relation", wording(link), path, link)
        claim = claim.replace(term=link.subject, meaning=link.label, target=link.target)
        return self._add(claim, Backed(cite=link.cite))

    def _claim(self, kind: Kind, words: str, path: Path, entry: Contract) -> Claim:
        (where, section), drafted = self._place(entry, path), author(entry)
        identity = claim_id(self.prefix or kind, words)
        claim = Claim(id=identity, kind=kind, text=words, origin="overlay", where=where)
        return claim.replace(section=section, drafted=drafted, central=not drafted)

    def _statement(self, entry: Statement, path: Path, wrong: tuple[str, ...] = ()) -> str:
        kind: Kind = "formula" if entry.equal else "code" if entry.run else "statement"
        claim = self._claim(kind, unmarked(entry.text), path, entry)
        return self._add(claim.replace(wrong=wrong), entry)

    def _mistake(self, entry: Mistake, path: Path) -> None:
        belief = unmarked(entry.belief)
        fix = self._statement(entry.correction, path, (belief,) if author(entry) else ())
        self.topic.misconceptions.append(Misconception(belief=belief, correction=fix))

    def _situation(self, entry: Situation, path: Path) -> None:
        prompt = self.language.say("situation", situation=entry.situation)
        shared = {name: value for name, value in entry if name != "situation"}
        try:
            question = Question.model_validate(shared | {"prompt": prompt, "kind": "choice"})
        except ValidationError as error:
            message = faults.message(error.errors()[0])
            raise self.overlay.error(path, message) from None
        self._question(question, path, unmarked(entry.situation))

    def _question(self, entry: Question, path: Path, situation: str = "") -> str:
        prompt, key = unmarked(entry.prompt), unmarked(entry.answer or "")
        key = key or "\n\n".join(f"{n}. {unmarked(one)}" for n, one in enumerate(entry.order, 1))
        wrong = tuple(unmarked(one.answer) if key else one.answer for one in entry.wrong)
        claim = self._claim("answer", prompt, path, entry)
        claim = claim.replace(question=prompt, key=key, wrong=wrong, meaning=situation)
        return self._add(claim.replace(text=f"{prompt}\n\n{key}".strip()), entry)

    def _add_solutions(self, asked: list[str]) -> None:
        self.prefix = "solution"
        for index, question in enumerate(self.overlay.value.questions):
            self.topic.solutions[asked[index]] = [
                self._statement(
                    step.replace(drafted=step.drafted or question.drafted),
                    ("questions", index, "solution", number),
                )
                for number, step in enumerate(question.solution)
                if not step.computed
            ]

    def _add(self, claim: Claim, evidence: Backed) -> str:
        pending = Pending(claim.replace(id=evidence.id or claim.id), evidence)
        earlier = self.added.get(pending.claim.id)
        if claim.drafted:  # Its id is its own, so that it takes the place of no other claim.
            pending = Pending(claim.replace(id=claim_id(DRAFTED, pending.hash())), evidence)
        elif earlier and (earlier.hash(), earlier[1] and earlier[1].cite) != (
            pending.hash(),
            evidence.cite,
        ):
            if evidence.id or claim.kind == "definition":
                raise InputError(
                    f"{claim.where}: {claim.term or evidence.id!r} is already given at "
                    f"{earlier.claim.where}"
                )
            distinct = claim_id(self.prefix or claim.kind, pending.hash() + repr(evidence.cite))
            pending = Pending(claim.replace(id=distinct), evidence)
        self.added.setdefault(pending.claim.id, pending)
        return pending.claim.id
