"""What goes on a topic's map: its concepts, the relations that its claims state, and its hooks."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from coursemake.core import text
from coursemake.core.files import digest
from coursemake.lessons.language import Language, language
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.sentences import length, masked, names
from coursemake.lessons.vocabulary import Vocabulary
from coursemake.publish.graph import Edge, Graph, Node
from coursemake.publish.units import teachable

MOST_CONCEPTS = 14
MOST_SECTIONS = 6
MOST_RELATIONS = 14
_LABEL_WIDTH = 110


class Relation(NamedTuple):
    """An arrow between two terms. `worded` if the label is the claim's own wording."""

    subject: str
    label: str
    target: str
    claim: str
    worded: bool


def concept_map(lesson: Lesson) -> Graph:
    """A map of at most about two dozen boxes."""
    spoken, sections = language(lesson.language), teachable(lesson)
    home = {c.term: c.section for c in lesson.claims if c.kind == "definition"}
    defined = set(home)
    for claim in lesson.claims:
        for term in (claim.term, claim.target) if claim.kind == "relation" else claim.marked:
            home.setdefault(term, claim.section)
    terms = Vocabulary(home)
    uses = Counter(term for c in lesson.claims if c.kind != "code" for term in terms.within(c.text))
    relations = list(_relations(lesson, terms, defined, spoken))
    weight = Counter({term: min(uses[term], 6) + 6 * (term in defined) for term in uses})
    for relation in relations:
        own = relation.claim.startswith("relation")
        weight.update(
            dict.fromkeys((relation.subject, relation.target), 50 if own else 1 + relation.worded)
        )
    kept = [term for term, score in weight.most_common(MOST_CONCEPTS) if score > 2]
    drawing = _Drawing(lesson.title, spoken)
    arrows = _arrows([one for one in relations if {one.subject, one.target} <= set(kept)])
    ranked = sorted(
        filter(None, sections), key=lambda s: (-sum(home[t] == s for t in kept), -len(sections[s]))
    )
    shown = [title for title in sections if title in ranked[:MOST_SECTIONS]]
    shown = shown if len(shown) > 1 else []
    concepts = {_same(term): term for term in kept}
    for title in shown:
        if _same(title) not in concepts:
            drawing.join(drawing.root, "covers", drawing.node("section", title))
    for term in (term for term in home if term in kept):
        heading = home[term] if home[term] in shown and _same(home[term]) != _same(term) else ""
        if _same(heading) in concepts:
            above = drawing.node("concept", concepts[_same(heading)])
        else:
            above = drawing.node("section", heading) if heading else drawing.root
        node = drawing.node("concept", term)
        if not any(
            {one.subject, one.target} == {term, concepts.get(_same(heading))} for one in arrows
        ):
            drawing.join(above, "defines" if term in defined else "involves", node)
    for one in arrows:
        ends = (drawing.node("concept", one.subject), drawing.node("concept", one.target))
        drawing.edges.append(Edge(source=ends[0], target=ends[1], label=one.label, claim=one.claim))
    _add_facts(drawing, sections, shown, {home[term] for term in kept}, MOST_CONCEPTS - len(kept))
    _add_hooks(drawing, lesson)
    return drawing.graph()


class _Drawing:
    """A graph under construction."""

    def __init__(self, title: str, spoken: Language) -> None:
        self.title, self.spoken = title, spoken
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.root = self.node("topic", title)

    def node(self, kind: str, label: str, topic: str = "") -> str:
        identity = f"n{digest(kind, label, topic)[:8]}"
        fields = {"id": identity, "kind": kind, "topic": topic}
        self.nodes[identity] = Node.model_validate(
            fields | {"label": text.shorten(label, _LABEL_WIDTH)}
        )
        return identity

    def join(self, source: str, label: str, target: str, claim: str = "") -> None:
        if source != target:
            said = self.spoken.say(label)
            self.edges.append(Edge(source=source, target=target, label=said, claim=claim))

    def graph(self) -> Graph:
        edges = tuple(dict.fromkeys(self.edges))
        return Graph(title=self.title, nodes=tuple(self.nodes.values()), edges=edges)


def _same(label: str) -> str:
    words = text.words(names(label)[0]) if label else []
    return " ".join(word.removesuffix("s") for word in words if word != "the") or label


def _relations(
    lesson: Lesson, terms: Vocabulary, defined: set[str], spoken: Language
) -> Iterator[Relation]:
    for claim in lesson.claims:
        if claim.kind == "relation":
            subject, target = (
                (terms.within(one) or [one])[0] for one in (claim.term, claim.target)
            )
            yield Relation(subject, claim.meaning, target, claim.id, True)
        elif claim.kind in ("definition", "statement") and not claim.question:
            yield from _stated(claim, terms, spoken)
        if claim.kind == "definition":
            meaning = claim.meaning or claim.text
            for start, end, term in terms.places(meaning):
                kind = spoken.cue(r"(?:<article> )?(?:<kind_of> )?(?:<article> )?").fullmatch(
                    meaning[:start]
                )
                ends = spoken.cue(r"\s*(?:[,;.]|<relative>)").match(meaning[end:])
                if claim.meaning and kind and ends:
                    yield Relation(claim.term, spoken.say("kind_of"), term, claim.id, True)
                elif term in defined:
                    yield Relation(claim.term, spoken.say("uses"), term, claim.id, False)


def _stated(claim: Claim, terms: Vocabulary, spoken: Language) -> Iterator[Relation]:
    """`Term, a few words, term`, opening a sentence: the words between are the label."""
    places, plain = terms.places(claim.text), masked(claim.text)
    if len(places) < 2:
        return
    (start, after, subject), (before, end, target) = places[:2]
    between = (
        spoken.cue(r"^\s*\([^()]*\)|\s<article>\s*$").sub("", claim.text[after:before]).strip()
    )
    opens = spoken.cue(r"(?:<article>\s*)?").fullmatch(plain[:start])
    closes = spoken.cue(r"\s*(?:[,;.(。，]|$|<relative>)").match(plain[end:])
    odd = spoken.cue(r"[,;:|()$`“”\"]|^<joining>|<joining>$|^<relative>|^['’-]|<pronoun>").search(
        between
    )
    if opens and closes and not odd and 1 <= length(between) <= 7:
        yield Relation(subject, between, target, claim.id, True)


def _arrows(relations: list[Relation]) -> list[Relation]:
    """One arrow a pair, the worded ones first, and few of the others from any one term."""
    chosen: dict[frozenset[str], Relation] = {}
    leaving: Counter[str] = Counter()
    for one in sorted(
        relations, key=lambda one: (not one.claim.startswith("relation"), not one.worded)
    ):
        pair = frozenset((one.subject, one.target))
        if len(pair) == 2 and pair not in chosen and (one.worded or leaving[one.subject] < 1):
            chosen[pair] = one
            leaving[one.subject] += 1
    return list(chosen.values())[:MOST_RELATIONS]


def _add_facts(
    drawing: _Drawing, sections: dict[str, list[Claim]], shown: list[str], full: set[str], room: int
) -> None:
    """A section without concepts shows its shortest whole statement; so does a bare topic."""
    for title, claims in sections.items():
        facts = [c for c in claims if c.kind in ("statement", "event") and not c.question]
        facts = sorted(
            (c for c in facts if len(c.text) <= _LABEL_WIDTH), key=lambda c: not c.marked
        )
        section = f"n{digest('section', title, '')[:8]}"
        if section in drawing.nodes and title not in full:
            facts, above = facts[:1], section
        else:
            facts, above = (facts[:3] if room > 9 and not shown else []), drawing.root
        for claim in facts:
            drawing.join(above, "states", drawing.node("fact", claim.text), claim.id)
            room -= 1


def _add_hooks(drawing: _Drawing, lesson: Lesson) -> None:
    for link in lesson.prerequisites:
        drawing.join(drawing.node("prerequisite", link.title, link.id), "leads_to", drawing.root)
    for pair in lesson.misconceptions[:3]:
        drawing.join(
            drawing.root, "refutes", drawing.node("misconception", pair.belief), pair.correction
        )
    own = [claim.question for claim in lesson.claims if claim.kind == "answer" and not claim.wrong]
    tasks = [*(example.problem for example in lesson.examples), *own, *lesson.prompts.exercises]
    whole = [task for task in tasks if "\n" not in task]
    for task in sorted(whole, key=lambda task: len(task) > _LABEL_WIDTH)[:1]:
        drawing.join(drawing.root, "practise", drawing.node("practice", task))
    for prompt in sorted(lesson.prompts.transfer, key=lambda one: len(one) > _LABEL_WIDTH)[:1]:
        drawing.join(drawing.root, "transfer", drawing.node("transfer", prompt))
    earlier = {link.id for link in lesson.prerequisites}
    for link in [link for link in lesson.related if link.id not in earlier][:2]:
        drawing.join(drawing.root, "links_to", drawing.node("transfer", link.title, link.id))
