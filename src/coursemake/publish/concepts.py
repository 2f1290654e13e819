"""What goes on a topic's map: its sections and concepts, what is said of them, and its hooks."""

from collections import Counter
from collections.abc import Sequence

from coursemake.core import text
from coursemake.core.files import digest
from coursemake.lessons.language import Language, language
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.sentences import ENDS, mentions, names, split
from coursemake.lessons.vocabulary import Vocabulary
from coursemake.publish import pages
from coursemake.publish.graph import STAR, Edge, Graph, Node
from coursemake.publish.relations import Relation, about, between_terms, fewest
from coursemake.publish.units import own_first, teachable

MOST_CONCEPTS = 14
MOST_SECTIONS = 7
_MORE_FOR_DRAFTS = 4
"""The concepts that a model's relations may add to a full map."""
ENOUGH_BOXES = 22
"""Meanings and statements are added until a map has this many boxes."""
_FEW_BOXES = 11
_LABEL_WIDTH = 140


def concept_map(lesson: Lesson) -> Graph:
    """A map of at most about thirty boxes."""
    spoken = language(lesson.language)
    defined = {claim.term for claim in lesson.claims if claim.kind == "definition"}
    listed = {claim.term for claim in lesson.claims if claim.central and not _added(claim)}
    headings = _headings(lesson)
    home = {c.term: headings.get(c.section, "") for c in lesson.claims if c.kind == "definition"}
    titles = {_same(title) for title in (lesson.title, *(one.title for one in lesson.sections))}
    for claim in lesson.claims:
        for term in (claim.term, claim.target) if claim.kind == "relation" else claim.marked:
            opens = claim.text.casefold().startswith(term.casefold())
            # Code or a lone word that the notes never define is a concept only if they stress it.
            stressed = (
                claim.kind == "relation" or (opens and claim.central) or _same(term) in titles
            )
            named = stressed or ("`" not in term and len(text.words(term)) > 1)
            if named and term not in home:
                own = opens or mentions(term, claim.section)
                home[term] = headings.get(claim.section, "") if own else ""
    terms = Vocabulary(home)
    relations = list(between_terms(lesson, terms, spoken))
    kept = _central(lesson, terms, defined, relations)
    drawing = _Drawing(lesson.title, spoken, kept)
    titular = {term for term in kept if _same(term) == _same(lesson.title)}
    arrows = fewest(
        one
        for one in relations
        if {one.subject, one.target} <= set(kept) - (set() if one.worded else titular)
    )
    joined = {frozenset(map(drawing.concept, (one.subject, one.target))) for one in arrows}
    for term in (term for term in home if term in kept):
        above, node = drawing.section(home[term]), drawing.concept(term)
        if node != drawing.root and frozenset((above, node)) not in joined:
            plain = drawing.nodes[above].kind != "concept" and term in defined - listed
            drawing.join(above, "defines" if plain else "involves", node)
    for one in arrows:
        drawing.state(one, drawing.concept(one.target))
    _add_meanings(drawing, lesson, terms, kept)
    _add_statements(drawing, lesson, headings)
    _add_hooks(drawing, lesson)
    return _with_drafts_marked(drawing.graph(), lesson)


def _with_drafts_marked(graph: Graph, lesson: Lesson) -> Graph:
    claims = lesson.by_id()
    edges = tuple(
        edge.replace(drafted=claims[edge.claim].drafted) if edge.claim else edge
        for edge in graph.edges
    )
    if not any(edge.drafted for edge in edges):
        return graph
    footnote = f"{STAR} {pages.words(lesson.language)['drafted']['mark']}"
    return graph.replace(edges=edges, footnote=footnote)


def _headings(lesson: Lesson) -> dict[str, str]:
    """The box for each section: its own, or its parent's if there are many, or else none."""
    sizes = {one.title: one.words for one in lesson.sections if one.title}
    parents = {section.title: section.parent for section in lesson.sections}
    boxes = {title: title for title in sizes}
    grouped = {title: parents.get(title) or title for title in sizes}
    if len(boxes) > MOST_SECTIONS and len(set(grouped.values())) > 2:
        boxes = grouped
    weight: Counter[str] = Counter()
    for title, box in boxes.items():
        weight[box] += sizes[title]
    shown = dict(weight.most_common(MOST_SECTIONS)) if len(weight) > 1 else {}
    return {title: box for title, box in boxes.items() if box in shown}


def _central(
    lesson: Lesson, terms: Vocabulary, defined: set[str], relations: Sequence[Relation]
) -> list[str]:
    """The terms that the lesson leans on most, all that the teacher relates, and a model's few."""
    telling = [claim for claim in lesson.claims if claim.kind != "code" and not _added(claim)]
    uses = Counter(term for claim in telling for term in terms.within(claim.text))
    summed = {term for claim in telling if claim.central for term in terms.within(claim.text)}
    weight = Counter(
        {term: min(uses[term], 6) + 6 * (term in defined) + 2 * (term in summed) for term in uses}
    )
    own: dict[str, None] = {}
    for one in (one for one in relations if not _added(one.claim)):
        weight.update(dict.fromkeys((one.subject, one.target), 1 + one.worded))
        if one.claim.kind == "relation":
            own |= dict.fromkeys((one.subject, one.target))
    others = [term for term, score in weight.most_common() if score > 2 and term not in own]
    kept = own | dict.fromkeys(others[: max(0, MOST_CONCEPTS - len(own))])
    for one in relations:
        wider = kept | dict.fromkeys((one.subject, one.target))
        if one.claim.kind == "relation" and len(wider) <= MOST_CONCEPTS + _MORE_FOR_DRAFTS:
            kept = wider
    return list(kept)


def _added(claim: Claim) -> bool:
    """Whether a model added it to the notes."""
    return bool(claim.drafted) and claim.origin == "overlay"


class _Drawing:
    """A graph under construction. A concept that a title or heading names shares its box."""

    def __init__(self, title: str, spoken: Language, concepts: Sequence[str]) -> None:
        self.title, self.spoken = title, spoken
        self.nodes: dict[str, Node] = {}
        self.edges: list[Edge] = []
        self.root = self.node("topic", title)
        self._concepts = {_same(term): term for term in concepts}

    def node(self, kind: str, label: str, topic: str = "") -> str:
        identity = f"n{digest(kind, label, topic)[:8]}"
        shown = text.shorten(label, _LABEL_WIDTH)
        fields = {"id": identity, "kind": kind, "topic": topic, "label": shown}
        self.nodes[identity] = Node.model_validate(fields)
        return identity

    def concept(self, term: str) -> str:
        return self.root if _same(term) == _same(self.title) else self.node("concept", term)

    def section(self, title: str) -> str:
        if not title or _same(title) == _same(self.title):
            return self.root
        term = self._concepts.get(_same(title))
        node = self.concept(term) if term else self.node("section", title)
        self.join(self.root, "covers", node)
        return node

    def join(self, source: str, label: str, target: str, claim: str = "", by: str = "") -> None:
        said = self.spoken.say(label)
        self._add(Edge(source=source, target=target, label=said, claim=claim, drafted=by))

    def state(self, said: Relation, target: str) -> None:
        source = self.concept(said.subject)
        self._add(Edge(source=source, target=target, label=said.label, claim=said.claim.id))

    def _add(self, edge: Edge) -> None:
        ends = (edge.source, edge.target)
        if len(set(ends)) == 2 and all(ends != (one.source, one.target) for one in self.edges):
            self.edges.append(edge)

    def claims(self) -> set[str]:
        return {edge.claim for edge in self.edges if edge.label != self.spoken.say("uses")}

    def graph(self) -> Graph:
        return Graph(title=self.title, nodes=tuple(self.nodes.values()), edges=tuple(self.edges))


def _same(label: str) -> str:
    if "`" in label or "$" in label:
        return label
    words = text.words(names(label)[0]) if label else []
    return " ".join(word.removesuffix("s") for word in words if word != "the") or label


def _add_meanings(drawing: _Drawing, lesson: Lesson, terms: Vocabulary, kept: list[str]) -> None:
    """What the lesson says of its main concepts, for as long as there is room."""
    claims = sorted(lesson.claims, key=lambda c: (_added(c), c.kind != "definition", not c.central))
    told: dict[str, Relation] = {}
    for said in filter(None, (about(claim, terms, drawing.spoken) for claim in claims)):
        if len(said.target) <= _LABEL_WIDTH and said.claim.id not in drawing.claims():
            told.setdefault(said.subject, said)
    for said in (told[term] for term in kept if term in told):
        if len(drawing.nodes) < ENOUGH_BOXES:
            drawing.state(said, drawing.node("fact", said.target))


def _add_statements(drawing: _Drawing, lesson: Lesson, headings: dict[str, str]) -> None:
    """A section with nothing under it shows what it says of its heading, and a small map more."""
    content = drawing.spoken.content
    taught = {c.id: title for title, claims in teachable(lesson).items() for c in claims}
    facts = [
        claim.replace(section=taught[claim.id])
        for claim in lesson.claims
        if claim.id in taught and claim.id not in drawing.claims() and _facts(claim, drawing.spoken)
    ]
    facts.sort(key=lambda one: (_added(one), not one.central, not one.key, not one.marked))

    def add(claim: Claim) -> None:
        above, label = drawing.section(headings.get(claim.section, "")), "states"
        if claim.kind == "statement" and claim.key:
            label, lead = "involves", claim.question.rstrip(":：")
            if _same(lead) != _same(drawing.nodes[above].label):
                listed = drawing.node("section", lead)
                drawing.join(above, "covers", listed)
                above = listed
        for fact in _facts(claim, drawing.spoken):
            drawing.join(above, label, drawing.node("fact", fact), claim.id)

    for box in dict.fromkeys(headings.values()):
        section, subject = drawing.section(box), content(box) | content(lesson.title)
        own = (claim for claim in facts if headings.get(claim.section) == box)
        best = max(
            own,
            key=lambda c: len(content(c.text) & subject) + bool(c.key) + c.central,
            default=None,
        )
        bare = all(edge.source != section for edge in drawing.edges)
        if bare and best and (best.key or best.marked or content(best.text) & subject):
            add(best)
    for claim in facts:
        weighty = claim.central or claim.key or claim.kind == "event" or not headings
        said = sum(node.kind != "section" for node in drawing.nodes.values())
        if said < _FEW_BOXES - 4 * (not weighty) and claim.id not in drawing.claims():
            add(claim)


def _facts(claim: Claim, spoken: Language) -> list[str]:
    """The boxes for a named formula, a short list, or a statement that is not chat."""
    boxes = []
    if claim.kind == "formula" and "\\begin" not in claim.formula:
        name = claim.text if claim.origin == "overlay" else claim.term or claim.question
        name = spoken.cue(r"(?: <is>)?(?: <follows>)?[:. ]*$").sub("", name)
        boxes = [f"{name}: ${claim.formula.rstrip(',. ')}$"] if name else []
    elif claim.kind == "statement" and claim.key.startswith(("•", "1.")):
        entries = [entry.partition(" ")[2] for entry in text.paragraphs(claim.key)]
        short = len(entries) <= 5 and not spoken.cue("<unfinished>:$").search(claim.question)
        boxes = [(split(entry, spoken) or [entry])[0] for entry in entries] if short else []
    elif claim.kind in ("statement", "event") and not claim.question:
        chatty = spoken.cue(r"<speaker>|^<verb> <article>|!$").search(claim.text)
        whole = claim.text[-1] in ENDS or claim.marked
        boxes = [claim.text] if claim.central or (whole and not chatty) else []
    return boxes if all(0 < len(box) <= _LABEL_WIDTH for box in boxes) else []


def _add_hooks(drawing: _Drawing, lesson: Lesson) -> None:
    for link in lesson.prerequisites:
        drawing.join(drawing.node("prerequisite", link.title, link.id), "leads_to", drawing.root)
    for pair in own_first(lesson)[:3]:
        drawing.join(
            drawing.root, "refutes", drawing.node("misconception", pair.belief), pair.correction
        )
    own = [claim for claim in lesson.claims if claim.kind == "answer" and not claim.wrong]
    by = lesson.drafted | {claim.question: claim.drafted for claim in own}
    tasks = [*(one.problem for one in lesson.examples), *(claim.question for claim in own)]
    tasks += lesson.prompts.exercises
    whole = [task for task in tasks if "\n" not in task]
    hooks = (("practise", "practice", whole), ("transfer", "transfer", lesson.prompts.transfer))
    for label, kind, prompts in hooks:
        for one in sorted(prompts, key=lambda one: (len(one) > _LABEL_WIDTH, bool(by.get(one))))[
            :1
        ]:
            drawing.join(drawing.root, label, drawing.node(kind, one), by=by.get(one, ""))
    earlier = {link.id for link in lesson.prerequisites}
    others = (link for link in lesson.related if not drawing.spoken.role(link.title))
    for link in [link for link in others if link.id not in earlier][:2]:
        drawing.join(drawing.root, "links_to", drawing.node("transfer", link.title, link.id))
