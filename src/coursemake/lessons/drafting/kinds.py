"""Each kind of piece: the shape of a reply, and the entries that it makes if they pass."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from coursemake.core import text
from coursemake.core.shapes import having, one_of, several
from coursemake.lessons.drafting import wording
from coursemake.lessons.drafting.passages import Passage
from coursemake.lessons.drafting.problems import WRONG, problem
from coursemake.lessons.drafting.work import Json, RejectedError, Work, refuse
from coursemake.lessons.sentences import length, mentions

CITES: Json = {}
"""In a shape, it stands for the ids of the passage's sentences."""
_TEXT = {"type": "string"}


class Kind(NamedTuple):
    """A kind of piece. Its instructions are `prompts/draft-<prompt>.md`."""

    prompt: str
    fields: Json
    made: Callable[[Json, Work], Json]
    """Overlay entries, from a reply. Raises RejectedError."""
    tokens: int = 300


def entries(kind: Kind, said: Json, work: Work) -> Json:
    """A reply's entries. Models cite loosely, so what fails is tried on the whole passage too."""
    try:
        return kind.made(said, work)
    except RejectedError:
        if "cites" in said:
            with suppress(RejectedError):
                return kind.made(said, replace(work, whole=True))
        raise


def _misconception(said: Json, work: Work) -> Json:
    """If the model's correction fails, a sentence that it cited may serve as it stands."""
    belief = said["false_belief"]
    work.fit(belief, said["fact"])
    if work.language.cue("^<hearsay>").search(belief) or wording.is_question(belief):
        raise RejectedError("state the belief itself, as a student who holds it would")
    content = work.language.content
    heading = content(work.passage.section)
    if heading <= content(belief) and not heading <= content(work.passage.text):
        # Said of the heading's wider subject, what the passage denies may be true.
        raise RejectedError("the belief must be about the passage's own subject, not the heading's")

    def pair(correction: str, cites: Json) -> Json:
        entry = {"belief": belief, "correction": {"text": correction, **work.cited(cites)}}
        return {"misconceptions": [entry]}

    reasons = work.against(own := pair(said["fact"], said))
    for name, sentence in work.passage.named(said["cites"]).items():
        if reasons and sentence.alone:
            quoted = pair(sentence.text, {"cites": [name]})
            if not work.against(quoted):
                return quoted
    refuse(reasons)
    return own


def _intuition(said: Json, work: Work) -> Json:
    work.fit(said["intuition"], said["analogy"])
    content = work.language.content
    if len(content(said["analogy"]) - content(work.passage.text)) < 2:
        raise RejectedError("the analogy compares the idea to nothing new")
    uses = ("intuition", "analogy")
    return {"suggestions": [{"use": use, "text": said[use], **work.cited(said)} for use in uses]}


def _arrows(said: Json, work: Work) -> list[Json]:
    def arrow(one: Json) -> Json:
        parts = {key: one[key].rstrip(".") for key in ("from", "label", "to")}
        work.fit(*parts.values())
        refuse(_against_arrow(parts, work))
        entry = parts | work.cited(one)
        work.passed({"relations": [entry]})
        return entry

    return work.each(said["relations"], arrow)


def _against_arrow(parts: Json, work: Work) -> Iterator[str]:
    yield from (f"“{one}” has over five words" for one in parts.values() if length(one) > 5)
    ends = parts["from"], parts["to"]
    yield from (
        f"“{end}” is not in the passage" for end in ends if not mentions(end, work.passage.text)
    )
    if ends[0].casefold() == ends[1].casefold():
        yield "an arrow joins two different things"


def _case(said: Json, work: Work) -> Json:
    arrows = _arrows(said, work)
    parties = {one[end].casefold(): one[end] for one in arrows for end in ("from", "to")}
    facts = [one | {"text": text.joined(one["from"], one["label"], one["to"])} for one in arrows]
    if len(facts) < 2:
        raise RejectedError("a diagram needs two arrows that the passage supports")
    return {"scene": {"case_diagram": {"parties": list(parties.values()), "facts": facts}}}


def _stated(words: str, said: Json, work: Work) -> Json:
    work.fit(words)
    entry = {"text": words, **work.cited(said)}
    work.passed({"claims": [entry]})
    return entry


def _card(said: Json, work: Work) -> Json:
    texts = said["example"], said["counter_example"]
    refuse(f"“{one}” does not name {work.about}" for one in texts if not mentions(work.about, one))
    denies = [bool(work.language.cue("<reversing>").search(one)) for one in texts]
    if denies != [False, True]:
        raise RejectedError("only the counter-example may deny anything, and it must")
    example, counter = ([_stated(one, said, work)] for one in texts)
    card = {"term": work.about, "examples": example, "counter_examples": counter}
    return {"scene": {"concept_card": card}}


def _timeline(said: Json, work: Work) -> Json:
    def event(one: Json) -> Json:
        work.fit(one["date"], one["text"])
        entry = {"date": one["date"], "text": one["text"], **work.cited(one)}
        work.passed({"scene": {"timeline": {"events": [entry]}}})
        return entry

    return {"scene": {"timeline": {"events": work.each(said["events"], event)}}}


def _material(said: Json, work: Work) -> Json:
    """An empty text says that the passage has none, which is a fair answer."""
    if not said["text"]:
        return {}
    return {"material": {work.about: [_stated(said["text"], said, work)]}}


def _prompt(said: Json, work: Work) -> Json:
    work.fit(said["text"])
    return {"suggestions": [{"use": work.about, "text": said["text"], **work.cited(said)}]}


def _texts(*names: str) -> Json:
    return {"cites": CITES} | dict.fromkeys(names, _TEXT)


def shape(kind: Kind, passage: Passage) -> Json:
    """The JSON Schema of a reply. It admits only the ids of this passage."""

    def filled(part: Any) -> Any:
        if part is CITES:
            return several(1, 3, one_of(*passage.ids))
        return {key: filled(one) for key, one in part.items()} if isinstance(part, dict) else part

    return having(**filled(kind.fields))


_PROBLEM = dict.fromkeys(("if", "then", *WRONG, "story", "hint"), _TEXT)
_ARROW = having(**_texts("from", "label", "to"))
KINDS = {
    "misconception": Kind("misconception", _texts("fact", "false_belief"), _misconception),
    "application": Kind("application", _PROBLEM, problem, 400),
    "transfer": Kind("application", _PROBLEM, problem, 400),
    "intuition": Kind("intuition", _texts("intuition", "analogy"), _intuition),
    "relations": Kind(
        "relations",
        {"relations": several(1, 3, _ARROW)},
        lambda said, work: {"relations": _arrows(said, work)},
    ),
    "case": Kind("case", {"relations": several(1, 4, _ARROW)}, _case),
    "card": Kind("card", _texts("example", "counter_example"), _card),
    "timeline": Kind(
        "timeline", {"events": several(1, 3, having(**_texts("date", "text")))}, _timeline
    ),
    "material": Kind("material", _texts("text"), _material),
    "prompt": Kind("material", _texts("text"), _prompt),
}
