"""A topic's handout: what its page on the site says, in the same order, without solutions."""

from collections.abc import Iterable, Iterator, Sequence

from coursemake.lessons.lesson import Claim, Lesson
from coursemake.publish import site_content
from coursemake.publish.exports.typst_blocks import Notes
from coursemake.publish.exports.typst_code import Code, call, joined, stacked
from coursemake.publish.exports.typst_text import Setter, breakable


def handout(lesson: Lesson, notes: Notes) -> Code:
    """The body of a handout. Its solutions are left in `notes`."""
    setter, say = notes.setter, notes.setter.say
    aims, parts = site_content.opening(lesson)
    prompts, claims = site_content.added_prompts(lesson), lesson.by_id()
    before = breakable(" · ".join(link.title for link in lesson.prerequisites))

    def prompt(entry: str) -> str:
        shown = setter.phrase(entry)
        return (
            stacked((shown, mark(setter, lesson.drafted[entry])))
            if entry in lesson.drafted
            else shown
        )

    def listed(title: str, entries: Sequence[str]) -> str:
        shown = [("•", prompt(entry)) for entry in entries]
        if not shown:
            return ""
        return call("aside", "note", title, call("items", shown) if shown[1:] else shown[0][1])

    ideas = [prompt(entry) for entry in prompts.intuition]
    ideas += [call("tagged", say["analogy"], prompt(entry)) for entry in prompts.analogies]
    opening = [
        call("remark", say["drafted"]["notes"]) if lesson.notes_drafted else "",
        call("tagged", say["before"], before) if before else "",
        *_written(aims, notes),
        listed(say["roles"]["objectives"], prompts.objectives),
        listed(say["roles"]["questions"], prompts.openers),
        call("aside", "note", say["intuition"], stacked(ideas)) if ideas else "",
        *_written(parts, notes),
    ]
    added: dict[str, Iterable[str]] = {
        "points": [
            call("point", _statement(claim, notes)) for claim in site_content.added_claims(lesson)
        ],
        "material": _material(lesson, notes),
        "mistakes": [
            call(
                "mistake",
                (say["kinds"]["misconception"], setter.phrase(entry.belief)),
                (say["correction"], _statement(claims[entry.correction], notes)),
            )
            for entry in lesson.misconceptions
        ],
        "examples": [
            call(
                "aside",
                "example",
                setter.phrase(example.problem),
                numbered(_statement(claims[step], notes) for step in example.steps),
            )
            for example in lesson.examples
        ],
        "further": [
            listed(say["kinds"]["practice"], prompts.exercises),
            listed(say["reflect"], prompts.reflections),
            listed(say["kinds"]["transfer"], prompts.transfer),
        ],
    }
    for name, entries in added.items():
        if found := list(filter(None, entries)):
            opening += [call("section", 2, say[name]), *found]
    return stacked(opening)


def mark(setter: Setter, drafted: str) -> str:
    """The line under what a model drafted, if one is named."""
    return call("remark", setter.say["drafted"]["mark"]) if drafted else ""


def numbered(entries: Iterable[str]) -> Code:
    """A list that counts from 1."""
    return call("items", [(f"{number}.", entry) for number, entry in enumerate(entries, 1)])


def _written(parts: Iterable[site_content.Part], notes: Notes) -> Iterator[Code]:
    for part in parts:
        if part.heading:
            yield call("section", part.level, notes.setter.spans(part.heading))
        yield notes.blocks(part.blocks)


def _material(lesson: Lesson, notes: Notes) -> Iterator[Code]:
    phrase = notes.setter.phrase
    for kind in lesson.material:
        yield call("section", 3, breakable(kind.label))
        for entry in kind.entries:
            if not entry.claim:
                asked = [phrase(words) for words in (entry.text, entry.ask) if words]
                by = mark(notes.setter, lesson.drafted.get(entry.text, ""))
                yield call("aside", "exercise", None, stacked((*asked, by)))
            elif entry.ask:
                by = mark(notes.setter, entry.claim.drafted)
                solution = notes.withheld(_statement(entry.claim, notes))
                yield stacked((phrase(entry.ask), by, solution))
            else:
                yield call("point", _statement(entry.claim, notes))


def _statement(claim: Claim, notes: Notes) -> Code:
    setter, parts = notes.setter, []
    if claim.kind == "definition" and claim.term and claim.term.lower() not in claim.text.lower():
        term = call("bold", setter.phrase(claim.term))
        parts.append(joined((term, ": ", setter.phrase(claim.text))))
    elif claim.text and claim.text.strip("$ ") != claim.formula:
        parts.append(setter.phrase(claim.text))
    if claim.formula:
        parts.append(setter.formula(claim.formula, display=True))
    if claim.code:
        parts.append(notes.code(claim.code, claim.output))
    judged = claim.method == "entailment"
    cited = claim.method not in ("algebra", "run") and claim.origin != "notes"
    if claim.support and (judged or cited):
        support = setter.say["evidence"]["entailment" if judged else "support"]
        parts.append(call("remark", breakable(support.format(claim.support))))
    return stacked((*parts, mark(setter, claim.drafted)))
