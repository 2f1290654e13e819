"""The author's exercises, and the keys that her solutions give."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from coursemake.core import text
from coursemake.lessons.extract.notes import Notes, Stretch, lines
from coursemake.lessons.items import has_twins
from coursemake.lessons.language import Language
from coursemake.lessons.lesson import Claim
from coursemake.lessons.sentences import masked
from coursemake.sources.document import Block, line, passage, walk

_LETTERED = re.compile(r"\(?([a-hA-H])[.)]\s+(.+)")


class Exercise(NamedTuple):
    """A problem, and its solution if the author gave one."""

    problem: Sequence[Block]
    solution: Sequence[Block]
    at: Stretch


def exercises(notes: Notes) -> list[Exercise]:
    """Exercise boxes, the entries under a heading such as Exercises, and `Q: … A: …` pairs."""
    found: list[Exercise] = []
    for stretch in notes.stretches:
        if stretch.role == "solution":
            found = _answered(found, stretch)
        elif stretch.role in ("exercise", "transfer", "reflection"):
            groups = [stretch.blocks] if stretch.boxed else _entries(stretch.blocks, notes.language)
            found += [one for group in groups for one in _parted(group, stretch, notes.language)]
        elif not stretch.role:
            found += _pairs(stretch, notes.language)
    return [exercise for exercise in found if passage(exercise.problem)]


def needs_figure(exercise: Exercise, language: Language) -> bool:
    """Whether the problem can't be done without a picture, or something else outside it."""
    spans = [span for block in walk(exercise.problem) for span in block.spans]
    if any(span.kind == "image" or span.href == "#" for span in spans):
        return True
    own = any(block.kind != "paragraph" for block in exercise.problem)
    cue = language.cue("<figure>" if own else "<figure>|<elsewhere>")
    return bool(cue.search(masked(passage(exercise.problem))))


def answer(notes: Notes, exercise: Exercise) -> Claim | None:
    """The claim that a solved exercise makes. It is a choice only if the key is beyond doubt."""
    problem, solution = passage(exercise.problem), passage(exercise.solution)
    if not solution or needs_figure(exercise, notes.language):
        return None
    words = f"{problem}\n\n{solution}"
    claim = notes.claim("answer", words, exercise.problem[0], exercise.at, question=problem)
    key = notes.language.cue(r"^(?:<answer>|A)\s*[:：]\s*").sub("", solution)
    stem, options = _options(exercise.problem)
    asked = notes.language.cue(r"^(?:Q|Question)\s*\d*[:：.]\s*").sub("", stem)
    picked = _picked(exercise.solution, key, options, notes.language) if options else None
    if picked is None or has_twins(options):
        if options and len(text.words(key)) < 2 and len(key) < 4:
            return None
        return claim.replace(key=key, question=problem if options else asked)
    index, reason = picked
    wrong = tuple(option for number, option in enumerate(options) if number != index)
    if any(notes.language.cue("<options>").search(masked(option)) for option in options):
        return claim.replace(question=asked, key=options[index], wrong=wrong, place=index + 1)
    return claim.replace(question=asked, key=options[index], wrong=wrong, explanation=reason)


def _entries(blocks: Sequence[Block], language: Language) -> list[list[Block]]:
    """Under one heading, each item of a list is an exercise, unless the list is of options."""
    groups: list[list[Block]] = []
    listed = False
    for block in blocks:
        asked = bool(groups) and not listed and "?" in passage(groups[-1][-1:])
        if block.kind == "list" and not (groups and (block.ordered == "a" or asked)):
            if groups and not listed and len(groups) == 1 and passage(groups[0]).endswith(":"):
                groups.pop()
            groups += [list(item.children) for item in block.children]
            listed = True
        elif not groups or (_solved(groups[-1], language) and block.kind == "paragraph"):
            groups.append([block])
            listed = False
        else:
            groups[-1].append(block)
    return groups


def _is_answer(block: Block, language: Language) -> bool:
    labelled = language.cue(r"(?:<answer>|A)\s*[:：]").match(line(block.spans))
    return block.role == "solution" or (block.kind == "paragraph" and bool(labelled))


def _solved(group: Sequence[Block], language: Language) -> bool:
    return _is_answer(group[-1], language)


def _parted(blocks: Sequence[Block], at: Stretch, language: Language) -> Iterator[Exercise]:
    """The problem with its solution. Later parts lean on the first, and are left out."""
    problem: list[Block] = []
    solved = False
    for block in (part for whole in blocks for part in _answer_apart(whole, language)):
        if not _is_answer(block, language):
            problem.append(block)
        elif not solved:
            yield Exercise(list(problem), block.children or [block], at)
            solved = True
    if not solved:
        yield Exercise(problem, (), at)


def _answer_apart(block: Block, language: Language) -> list[Block]:
    """A paragraph whose last line is `Answer: …`, as two paragraphs."""
    if block.kind != "paragraph":
        return [block]
    label = language.cue(r"(?:^|(?<=[?.？。] ))(?:<answer>|A)\s*[:：]")
    for index, span in enumerate(block.spans):
        found = label.search(span.text) if span.kind == "text" else None
        if found and (index or found.start()):
            head = (*block.spans[:index], span.replace(text=span.text[: found.start()]))
            tail = (span.replace(text=span.text[found.start() :]), *block.spans[index + 1 :])
            return [block.replace(spans=head), block.replace(spans=tail)]
    return [block]


def _pairs(at: Stretch, language: Language) -> list[Exercise]:
    blocks = [part for whole in at.blocks for part in _answer_apart(whole, language)]
    return [
        Exercise([block], [following], at)
        for block, following in pairwise(blocks)
        if block.kind == "paragraph"
        and re.match(r"(?:Q|Question)\s*\d*[:：.]", line(block.spans))
        and _is_answer(following, language)
    ]


def _answered(found: list[Exercise], answers: Stretch) -> list[Exercise]:
    """An Answers section solves the exercises just before it, if their numbers agree."""
    if not found or found[-1].solution:
        return found
    waiting = [exercise for exercise in found if exercise.at is found[-1].at]
    items = [item for block in answers.blocks if block.kind == "list" for item in block.children]
    solutions = [answers.blocks] if len(waiting) == 1 else [item.children for item in items]
    if len(solutions) != len(waiting):
        return found
    solved = [one._replace(solution=given) for one, given in zip(waiting, solutions, strict=True)]
    return found[: -len(waiting)] + solved


def _options(problem: Sequence[Block]) -> tuple[str, list[str]]:
    """A problem's stem, and the options that its one counted list or its lettered lines give."""
    counted = [block for block in problem if block.kind == "list" and block.ordered]
    if len(counted) == 1 and problem[0] is not counted[0] and 2 <= len(counted[0].children) <= 8:
        stem = passage(block for block in problem if block is not counted[0])
        return stem, [passage(item.children) for item in counted[0].children]
    rows = [line(spans) for block in problem for spans in lines(block)]
    lettered = [match for row in rows if (match := _LETTERED.fullmatch(row))]
    letters = "".join(match[1].lower() for match in lettered)
    typed = all(block.kind == "paragraph" for block in problem) and len(rows) > len(letters) >= 2
    if typed and "abcdefgh".startswith(letters) and _LETTERED.fullmatch(rows[-1]):
        return "\n\n".join(rows[: -len(letters)]), [match[2] for match in lettered]
    return passage(problem), []


def _picked(
    solution: Sequence[Block], key: str, options: list[str], language: Language
) -> tuple[int, str] | None:
    """Which option the solution names, and the reasons that it gives for that one."""
    mark = r"[(`]?(?P<mark>[a-h1-8])[.)]?[`)]?"
    first = key.split("\n\n")[0]
    forms = (
        rf"{mark}$",
        rf"(?:<article> )?<answer> <is>:? (?:<answer> )?{mark}(?:[.:]|$)",
        rf"(?:<answer> )?{mark} (?:<is> )?(?:<article> )?<correct>(?: <answer>)?(?:[.:]|$)",
    )
    for form in forms:
        if named := language.cue(form).match(first):
            others = language.cue(r"<answer>s? \d[^.]* <is> also|also <correct>").search(key)
            index = "abcdefgh12345678".index(named["mark"].lower()) % 8
            rest = key[named.end() :].strip()
            reason = "" if re.search(r"(?<![\w-])[1-8]\b", rest) else rest
            return (index, reason) if index < len(options) and not others else None
    levels = [text.level(option).casefold().rstrip(".") for option in options]
    whole = text.level(key).casefold().rstrip(".")
    if whole in levels:
        return levels.index(whole), ""
    if (own := _LETTERED.fullmatch(whole)) and levels[ord(own[1]) - 97 :][:1] == [own[2]]:
        return ord(own[1]) - 97, ""
    verdicts = [passage(item.children) for block in solution[:1] for item in block.children]
    right = [n for n, one in enumerate(verdicts) if language.cue("<correct>").match(one)]
    if len(verdicts) == len(options) and len(right) == 1 and solution[0].kind == "list":
        return right[0], verdicts[right[0]]
    return None
