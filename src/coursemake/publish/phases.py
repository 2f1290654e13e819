"""The moves of each phase of a lesson, chosen from its material by the teaching policy."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import TypeVar

from coursemake.core import text
from coursemake.lessons.items import Item, Quiz
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.sentences import length, split
from coursemake.publish.diagram_phase import diagram
from coursemake.publish.graph import Graph
from coursemake.publish.manifest import Manifest
from coursemake.publish.moves import Drafted, importance, is_own, pointed, some, told
from coursemake.publish.plan import Move
from coursemake.publish.policy import Policy
from coursemake.publish.stock import Stock
from coursemake.publish.units import Unit, own_first
from coursemake.sources.document import line

T = TypeVar("T")
_CUES = {"definition": "Define", "formula": "Write up", "event": "Place in time", "code": "Run"}


class Phases:
    """Drafts the steps of one plan. No question is asked in two of them."""

    def __init__(
        self, lesson: Lesson, quiz: Quiz, graph: Graph, manifest: Manifest, stock: Stock,
        policy: Policy, minutes: int,
    ) -> None:  # fmt: skip
        self.manifest, self.stock = manifest, stock
        self.lesson, self.prompts, self.graph, self.policy = lesson, lesson.prompts, graph, policy
        self.room = minutes / 50
        self.terms, self.claims = stock.terms, lesson.by_id()
        askable = (item for item in quiz.items if item.kind != "code")
        self.unasked = [item for item in askable if not item.id.startswith("repair-")]
        self.situations = [item for item in self.unasked if self._is_situation(item)]
        self.units = stock.units
        self.taught: list[Claim] = []

    def all(self) -> list[Drafted]:
        """Every step, in teaching order. Practice has the first pick of the questions."""
        practice = self._practice()
        orientation, intuition = self._orientation(), self._intuition()
        core = [self._core(unit, index) for index, unit in enumerate(self.units)]
        shown = diagram(self.lesson, self.graph, self.manifest, self.policy.diagram_bias, self.room)
        middle = [self._misconceptions(), shown, self._examples(), practice]
        closing = [self._reconstruction(), self._transfer(), self._reflection()]
        return [orientation, intuition, *core, *middle, *closing]

    def _is_situation(self, item: Item) -> bool:
        """Whether a model wrote it to make learners apply what they know."""
        claim = self.claims[item.claims[0]]
        posed = (item.kind, claim.kind, claim.origin) == ("choice", "answer", "overlay")
        return posed and bool(item.drafted)

    def _own_first(self, prompts: Sequence[str]) -> list[str]:
        return sorted(prompts, key=lambda prompt: prompt in self.lesson.drafted)

    def _some(self, material: Sequence[T], share: float, most: float) -> Sequence[T]:
        return some(material, share, most * self.room)

    def _ask(self, item: Item, cue: str) -> Move:
        self.unasked.remove(item)
        shown = item.steps or [option.text for option in item.options]
        lettered = (f"{chr(65 + n % 26)}. {one}" for n, one in enumerate(shown))
        asked = "\n\n".join([item.prompt, *(one.replace(" ```", "\n\n```", 1) for one in lettered)])
        move = Move(kind="ask", cue=cue, text=asked, expect=item.key, claims=item.claims)
        return move.replace(item=item.id, drafted=item.drafted)

    def _orientation(self) -> Drafted:
        moves = [
            Move(kind="ask", cue="Ask what they remember of", text=link.title)
            for link in self.lesson.prerequisites[:3]
        ]
        cue = "Diagnose: take first answers, and don't correct them yet"
        moves += [Move(kind="ask", cue=cue, text=one) for one in self.prompts.openers[:1]]
        quick = sorted(
            (item for item in self.unasked if item not in self.situations),
            key=lambda one: (
                one.kind == "explain",
                len(one.prompt + one.key) > 300,
                not one.options,
            ),
        )
        if quick and not self.prompts.openers:
            moves.append(self._ask(quick[0], cue))
        route = [unit.subject for unit in self.units if unit.subject]
        if len(route) > 1:
            moves.append(Move(kind="tell", cue="Give the route", text=" → ".join(route)))
        return Drafted("orientation", moves, 2 + 0.6 * len(moves))

    def _intuition(self) -> Drafted:
        ideas = [Move(kind="tell", cue="Build the idea", text=i) for i in self.prompts.intuition]
        moves = [idea for idea in ideas if idea.text not in self.lesson.drafted]
        for block in () if moves else self.lesson.notes[:6]:
            opening = line(block.spans) if block.kind == "paragraph" else ""
            said = " ".join(s for s in split(opening, self.terms.language)[:3] if s[-1] != ":")
            if length(said) >= 15 and not any(said[:40] in one for one in self.prompts.analogies):
                where = block.place.within(self.lesson.source)
                moves.append(Move(kind="tell", cue="Open as the notes do", text=said, where=where))
                break
        moves += [idea for idea in ideas if idea.text in self.lesson.drafted]
        analogies = self._own_first(self.prompts.analogies)
        for analogy in self._some(analogies, self.policy.analogy_density, 4):
            moves.append(Move(kind="tell", cue="Give them a picture", text=analogy))
        return Drafted("intuition", moves, len(moves) * (2.2 - 1.4 * self.policy.formalism))

    def _core(self, unit: Unit, index: int) -> Drafted:
        room = max(3, round(20 * self.room * unit.share))
        formulas = [claim for claim in unit.claims if claim.kind == "formula"]
        most = math.ceil(self.policy.formalism * (12 * unit.share + 2) * self.room)
        shown = {claim.id for claim in formulas[:most]}
        ranked = sorted((c for c in unit.claims if c.kind != "formula"), key=importance)
        terms = [claim for claim in ranked if claim.kind == "definition"]
        others = [c for c in ranked if c.kind != "definition" and c.id not in self.stock.restating]
        glossary = min(sum(claim.central for claim in terms), room + 1)
        kept = terms[: max(room - len(others), round(room * 0.6), glossary)]
        shown |= {claim.id for claim in (*kept, *others[: max(1, room - len(kept))])}
        moves: list[Move] = []
        asked, section = 0.0, unit.subject
        for claim in (claim for claim in unit.claims if claim.id in shown):
            self.taught.append(claim)
            if any(claim.text in (move.text, move.expect) for move in moves):
                continue
            question = self.stock.question(claim)
            if claim.section not in ("", section):
                section = claim.section
                claim = claim.replace(where=f"{section}, {claim.where}")
            asked += self.policy.socratic_ratio if question else 0
            if question and asked > 0.5:
                asked -= 1
                cue = "Draw it out before you say it"
                moves.append(told(claim, cue).replace(kind="ask", text=question, expect=claim.text))
            else:
                moves.append(told(claim, _CUES.get(claim.kind, "Explain")))
        if rest := [claim.term for claim in terms if claim.id not in shown]:
            moves.append(Move(kind="set", cue="Leave to the reading", text=", ".join(rest[:40])))
        rate = self.policy.retrieval_practice
        just_said = {claim for move in moves[-2:] for claim in move.claims}
        check = [item for item in self.unasked if item.claims[0] in shown]
        check.sort(key=lambda item: item.claims[0] in just_said)
        if check and math.ceil((index + 1) * rate) > math.ceil(index * rate):
            moves.append(self._ask(check[0], "Check, with notes closed"))
        pace = (0.8 + 0.4 * self.policy.formalism) * len(moves)
        return Drafted(
            "core", moves, pace + 0.4 * sum(m.kind == "ask" for m in moves), unit.subject
        )

    def _misconceptions(self) -> Drafted:
        moves = [
            told(self.claims[pair.correction], "Ask what is wrong with this belief").replace(
                kind="ask", text=pair.belief, expect=self.claims[pair.correction].shown()
            )
            for pair in self._some(own_first(self.lesson), 1, 4)
        ]
        if all(self.claims[move.claims[0]].drafted for move in moves):
            cautions = self._some(self.prompts.cautions, 1, 2)
            moves[:0] = [pointed(caution, "Pass on the notes' warning") for caution in cautions]
        pairs = [(one, twin) for one in self.taught if (twin := self.stock.twin(one))]
        nearest = max(pairs, key=lambda pair: self.terms.nearness(*pair), default=None)
        if len(moves) < 2 and nearest:
            moves.append(
                Move(
                    kind="ask",
                    cue="Ask how these two differ; they are easy to mix up",
                    text=" / ".join(claim.term for claim in nearest),
                    expect="\n\n".join(claim.text for claim in nearest),
                    claims=tuple(claim.id for claim in nearest),
                )
            )
        return Drafted("misconception", moves, 1.8 * len(moves))

    def _examples(self) -> Drafted:
        moves = []
        for example in self._some(self.lesson.examples, 1, 2):
            moves.append(Move(kind="show", cue="Pose the problem", text=example.problem))
            steps = enumerate(example.steps, 1)
            moves += [told(self.claims[step], f"Step {number}") for number, step in steps]
        in_quiz = {item.claims[0] for item in self.unasked}
        code = [c for c in self.lesson.claims if c.kind == "code" and c.origin == "notes"]
        short = [claim for claim in code if claim.text.count("\n") < 16]
        short.sort(
            key=lambda claim: (not claim.standalone, claim.id in in_quiz, len(claim.code) < 30)
        )
        for claim in () if moves else self._some(short, 1, 3):
            move = told(claim, "Demonstrate").replace(kind="show")
            if claim.standalone:
                move = move.replace(
                    kind="ask",
                    cue="Have them predict the output, then run it",
                    text=text.fenced(claim.code, claim.language),
                    expect=text.output(claim.output),
                )
            moves.append(move)
        for illustration in () if moves else self._some(self.prompts.illustrations, 1, 2):
            moves.append(pointed(illustration, "Walk through the notes' example"))
        return Drafted("example", moves, 1.7 * len(moves))

    def _practice(self) -> Drafted:
        count = self.policy.exercise_count
        hard: list[Item | str] = [item for item in self.unasked if item.kind == "explain"]
        hard.sort(key=lambda item: isinstance(item, Item) and not is_own(item))
        own = sum(isinstance(item, Item) and is_own(item) for item in hard)
        hard[own:own] = self.prompts.exercises
        easy = [item for item in self.unasked if item.kind != "explain"]
        if self.situations:
            # They follow the teacher's questions. The last of several is kept for transfer.
            posed = (self.situations[:-1] or self.situations)[: math.ceil(count / 2)]
            others = [item for item in easy if item not in self.situations]
            easy = [*filter(is_own, others), *posed, *(i for i in others if not is_own(i))]
        wanted = max(round(count * self.policy.challenge_rate), count - len(easy))
        chosen = [*easy[: count - len(hard[:wanted])], *hard[:wanted]]
        moves = [
            Move(kind="set", cue="Work in pairs (the notes give no solution)", text=one)
            if isinstance(one, str)
            else self._ask(one, "Work in pairs" if one.kind == "explain" else "Alone, then compare")
            for one in chosen
        ]
        return Drafted("practice", moves, 1.2 * len(moves) + 1.8 * len(hard[:wanted]))

    def _reconstruction(self) -> Drafted:
        rate = self.policy.retrieval_practice
        terms = [claim for claim in self.taught if claim.kind == "definition"]
        moves = []
        if len(chosen := self._some(terms, rate, 8)) > 1:
            cue = "Notes closed: each writes what these mean and how they connect, then checks"
            listed = ", ".join(claim.term for claim in chosen)
            moves.append(Move(kind="set", cue=cue, text=listed, claims=tuple(c.id for c in chosen)))
        points = [c for c in self.lesson.claims if c.central and c.kind == "statement"]
        points = [claim for claim in points if claim.origin == "notes"]
        others = [c for c in self.taught if c.kind != "definition" and c not in points]
        if chosen := self._some([*points, *sorted(others, key=importance)], rate, 8):
            moves.append(
                Move(
                    kind="ask",
                    cue="Notes closed: ask for the main points of",
                    text=self.lesson.title,
                    expect="\n\n".join(claim.shown() for claim in chosen),
                    claims=tuple(claim.id for claim in chosen),
                )
            )
        return Drafted("reconstruction", moves, 2 + 4 * rate)

    def _transfer(self) -> Drafted:
        tasks = self._own_first(self.prompts.transfer)
        found: list[Move | Item] = [Move(kind="set", cue="Take it further", text=t) for t in tasks]
        found += [item for item in self.situations if item in self.unasked]
        found += [
            Move(
                kind="ask",
                cue="The notes link to this topic; ask what carries over",
                text=one.title,
            )
            for one in islice(self.lesson.related, 2)
            if not self.terms.language.role(one.title)
        ]
        moves = [
            self._ask(one, "Apply it to a new case") if isinstance(one, Item) else one
            for one in self._some(found, self.policy.interdisciplinary_bias, 4)
        ]
        return Drafted(
            "transfer", moves, (1.5 + 2 * self.policy.interdisciplinary_bias) * len(moves)
        )

    def _reflection(self) -> Drafted:
        moves = [
            Move(kind="set", cue="Write for a minute", text=q) for q in self.prompts.reflections
        ]
        cue = "Return to the opening question: what has changed?"
        moves += [Move(kind="ask", cue=cue, text=one) for one in self.prompts.openers[:1]]
        cue = "Each rates how well they can now do this, and notes what is unclear"
        bias = self.policy.reflection_bias
        moves = list(self._some(moves, bias, 4))
        if rated := self._some(self.prompts.objectives, min(1, 2 * bias), 5):
            moves.append(Move(kind="set", cue=cue, text="\n\n".join(rated)))
        return Drafted("reflection", moves, (0.7 + 2 * bias) * len(moves))
