"""Terms and their definitions: from glossaries, labelled lines, tables and defining sentences."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from coursemake.core import text
from coursemake.lessons.extract.notes import (
    TEACHING,
    Notes,
    Sentence,
    Stretch,
    lines,
    marks,
    trimmed,
)
from coursemake.lessons.language import Language, stem
from coursemake.lessons.lesson import Claim
from coursemake.lessons.sentences import (
    capital,
    length,
    masked,
    mentions,
    names,
    split,
    stands_alone,
)
from coursemake.sources.document import Block, Span, line, passage

_LABELLED = re.compile(
    r"(?P<term>.{1,90}?)(?:\s*：|\s?:\s|\s[-–—]+\s|——|(?<=[^\W\d_]{3}) = )\s*(?P<meaning>.+)"
)
_NAMING = r"([^,;:]{15,}?) <is> <called>(?: as)? (?:<article> )?[“\"]?"
_ASIDE = r"(?:\s*[(（][^()]{1,60}[)）]|, <alias> [^,]{1,40},)?"


def definitions(notes: Notes) -> list[Claim]:
    """One definition a term: the glossary's if there is one, else the first and plainest."""
    listed = [
        claim
        for stretch in notes.having(*TEACHING)
        for claim in _listed(notes, stretch, stretch.blocks)
    ]
    repeats = Counter(claim.id for claim in listed if not claim.central)
    found: dict[tuple[str, ...], Claim] = {}
    for claim in listed:
        if claim.central:
            key = _identity(claim.term)
            earlier = found.get(key)
            if earlier and earlier.text != claim.text:
                key = (*key, claim.text)
                if earlier.id == claim.id:
                    claim = claim.replace(id=f"{claim.id}-{len(found)}")
            found[key] = claim
    stated = [claim for sentence in notes.sentences for claim in _stated(notes, sentence)]
    stated.sort(key=lambda claim: not claim.meaning)
    known = {_identity(name) for claim in found.values() for name in names(claim.term)}
    for claim in (*(one for one in listed if repeats[one.id] == 1), *stated):
        if _identity(claim.term) not in known:
            known.update(map(_identity, names(claim.term)))
            found[_identity(claim.term)] = claim
    return list(found.values())


def is_term(phrase: str, language: Language) -> bool:
    """Whether a phrase could name something, and is not a clause, a label or a stressed word."""
    if re.fullmatch(r"`[^`]{1,40}`", phrase):
        return True
    words = text.words(phrase)
    if not words or length(names(phrase)[0]) > 5 or re.search(r"[?!,;=$]|^\d|^\W", phrase):
        return False
    if phrase.count("(") != phrase.count(")") or len(phrase) < 2:
        return False
    clause = language.cue(
        r"^<label>$|^(?=\S+\s)<verb>|\s<is>\s"
        r"|<pointing>|<speaker>|<pronoun>"
    ).search(phrase)
    edges = language.code != "zh" and {words[0], words[-1]} & language.stop
    return not clause and not edges


def _identity(term: str) -> tuple[str, ...]:
    name = names(term)[0]
    if "`" in name or "$" in name:
        return (name,)
    return tuple(re.sub(r"(?:ies|y|e?s|e)$", "", word) for word in text.words(name))


def _listed(notes: Notes, at: Stretch, blocks: Sequence[Block]) -> Iterator[Claim]:
    rows = [line(spans) for block in blocks if block.kind == "paragraph" for spans in lines(block)]
    alike = sum(
        bool(_LABELLED.match(masked(row))) and len(split(row, notes.language)) == 1 for row in rows
    )
    lined = alike >= 3 and alike * 3 >= len(rows) * 2
    for block in blocks:
        if notes.doubts(block):
            continue
        if block.kind == "definition" and line(block.spans) and passage(block.children):
            meaning = _without_see_also(passage(block.children), notes.language)
            fields = {"term": line(block.spans), "meaning": meaning, "central": True}
            yield notes.claim("definition", passage([block]), block, at, **fields)
        elif block.kind == "table":
            yield from _tabled(notes, at, block)
        elif block.kind == "paragraph":
            for spans in lines(block):
                yield from _labelled(notes, at, block, spans, listed=lined)
        elif block.kind == "list":
            heads = [item.children[0] for item in block.children if item.children]
            alike = sum(bool(_LABELLED.match(masked(line(head.spans)))) for head in heads)
            listed = alike >= 2 and alike * 3 >= len(heads) * 2
            for item in block.children:
                for head in item.children[:1]:
                    yield from _labelled(notes, at, head, head.spans, listed=listed)
                yield from _nested(notes, at, item)
                yield from _listed(notes, at, item.children[1:])


def _without_see_also(meaning: str, language: Language) -> str:
    found = language.cue(r"(?<=[.。])\s+<see>[: ][^.]*\.?$").search(meaning)
    return meaning[: found.start()] if found else meaning


def _labelled(
    notes: Notes, at: Stretch, block: Block, spans: Sequence[Span], *, listed: bool
) -> Iterator[Claim]:
    """`**Term:** meaning`, or the same with no bold in a glossary or in a list of such lines."""
    whole = line(spans)
    match = _LABELLED.match(masked(whole))
    if not match or notes.doubts(block):
        return
    term, glossary = trimmed(whole[: match.end("term")]), at.role in ("glossary", "definition")
    bold = any(style != "emphasis" and term.startswith(words) for words, style in marks(spans))
    if notes.language.cue("<admin>").fullmatch(term):
        return
    if not (glossary or ((bold or listed) and is_term(term, notes.language))):
        return
    rest = re.sub(r"^\([^()]*\)\s*:\s*", "", whole[match.start("meaning") :])
    meaning = rest if glossary else split(rest, notes.language)[0]
    leaning = notes.language.cue(r"^(?!<article>)<opener>|<pointing>|[:：?]$").search(
        masked(meaning)
    )
    if glossary or (length(meaning) >= (1 if listed else 3) and not leaning):
        words = whole.removesuffix(rest) + meaning
        yield notes.claim("definition", words, block, at, term=term, meaning=meaning)


def _nested(notes: Notes, at: Stretch, item: Block) -> Iterator[Claim]:
    """A term as a bullet, with one bullet under it that starts with an article."""
    if [child.kind for child in item.children] != ["paragraph", "list"]:
        return
    term, under = line(item.children[0].spans), item.children[1].children
    meaning = passage(under[0].children) if len(under) == 1 else ""
    if is_term(term, notes.language) and notes.language.cue("^<article>").match(meaning):
        yield notes.claim("definition", f"{term} {meaning}", item, at, term=term, meaning=meaning)


def _tabled(notes: Notes, at: Stretch, table: Block) -> Iterator[Claim]:
    """The rows of a table that has a column of meanings."""
    if not table.children:
        return
    header = [line(cell.spans) for cell in table.children[0].children]
    named = (n for n, name in enumerate(header) if notes.language.cue("<meaning>").fullmatch(name))
    column = next(named, 1 if at.role == "glossary" and len(header) == 2 else 0)
    for row in table.children[1:] if column else ():
        cells = [line(cell.spans) for cell in row.children]
        if len(cells) > column and cells[0] and length(cells[column]) >= 2 and length(cells[0]) < 7:
            fields = {"term": cells[0], "meaning": cells[column]}
            yield notes.claim("definition", passage([row]), row, at, **fields)


def _stated(notes: Notes, sentence: Sentence) -> Iterator[Claim]:
    """`A term is …`, `… is called a term`, and a sentence about a term that is marked as one."""
    language, words = notes.language, sentence.text
    plain = masked(words)
    candidates = [(t, style) for t, style in sentence.marked if is_term(t, language)]
    for term, style in candidates or _subjects(notes, sentence):
        found = mentions(term, words)
        if not found:
            continue
        start, end = found[0].span()
        lead, rest = plain[:start], plain[end:]
        first = language.cue(r"(?:[^,]{1,60}, )?(?:<article>\s*)?[“\"]?").fullmatch(lead)
        verb = language.cue(rf"[”\"]?{_ASIDE}\s*<is>\s*(?=\S)").match(rest)
        naming = language.cue(r"<called>\s*(?:(?:\S+ ){0,4}?(?:an?|as) )?(?:<article>\s*)?[“\"]?$")
        named = naming.search(lead)
        acts = not verb and not language.cue(r"\s*(?::|<relative>|after\b|back\b)").match(rest)
        shown, meaning = words, ""
        if named and sentence.meant and not sentence.alone:
            if not _follows_on(sentence, lead, language):
                continue
            shown = f"{sentence.before} {words}"
        elif not sentence.alone:
            continue
        elif first and verb and _defines(verb[0], rest[verb.end() :], language, style):
            meaning = words[end + verb.end() :].rstrip(".。")
        elif named and (plainly := language.cue(_NAMING).fullmatch(lead)) and len(rest) < 3:
            meaning = words[: plainly.end(1)]
        elif not (named or style == "term" or (first and style == "strong" and acts)):
            continue
        term = _uncapitalised(term, notes) if not lead else term
        fields = {"term": term, "meaning": meaning}
        yield notes.claim("definition", shown, sentence.block, sentence.stretch, **fields)


def _follows_on(sentence: Sentence, lead: str, language: Language) -> bool:
    pointing = language.cue(r"^(?:\S+ ){0,2}<that>").match(lead)
    whole = sentence.text.rstrip('”"').endswith((".", "。")) and length(sentence.text) < 35
    before = capital(language.cue(r"^(?:but|and|so|then),? ").sub("", sentence.before))
    return bool(pointing and whole and sentence.before) and stands_alone(before, language)


def _defines(verb: str, rest: str, language: Language, style: str) -> bool:
    """Whether what follows `is` says what the thing is, and not only something about it."""
    if language.cue(r", <joining> (?:<article> )?\w+ <is>").search(rest):
        return False
    noun = language.cue(r"<article>|one\b|any\b|some\b|when\b").match(rest)
    passive = re.match(r"(?:\w+ly |also |not |often )?\w+ed\b|not\b|also\b", rest)
    quality = verb.split()[-1:] == ["is"] and not re.match(r"\w+ing\b|how\b|what\b|\w+ of", rest)
    return length(rest) >= 4 and bool(noun or (style != "emphasis" and not (passive or quality)))


def _subjects(notes: Notes, sentence: Sentence) -> list[tuple[str, str]]:
    """Unmarked terms: `An X is a …` and `… is called X`, where the notes go on to use X."""
    language = notes.language
    if language.code == "zh":
        patterns = [
            r"^(?P<term>\w{2,8}?)(?:是指|指的是|是一种)",
            r"<called>(?P<term>\w{2,8})[。，]",
        ]
    else:
        patterns = [
            r"^(?:[^,]{1,60}, )?(?:<article>\s*)?(?P<term>[\w-]+(?: [\w-]+){0,2}?)"
            rf"{_ASIDE} <is> (?!<article> (?:\w+est|most|only|best|same|very|good|key|main)\b)"
            r"(?:<article>|one|some)\s",
            r"<called> (?:<article> )?[“\"]?(?P<term>[\w-]+(?: [\w-]+){0,2})[”\"]?\s*(?:[.,;(]|$)",
        ]
    found = []
    for pattern in patterns:
        match = language.cue(pattern).search(masked(sentence.text))
        term = sentence.text[slice(*match.span("term"))] if match else ""
        vague = language.cue("<vague>").fullmatch(term) and pattern is patterns[0]
        if term and is_term(term, language) and "`" not in term and not vague:
            own = set(map(stem, text.words(term)))
            titled = own <= language.content(f"{sentence.stretch.title} {notes.document.title}")
            called = pattern is patterns[1]
            rest = sentence.text[match.end() :] if match else ""
            general = language.cue("<indefinite> ").match(sentence.text)
            classed = general and language.cue(r"(?:[\w-]+,? ){0,4}<that_which>").match(rest)
            if titled or called or classed or notes.count(term) >= (2 if " " in term else 3):
                found.append((term, "emphasis"))
    return found[:1]


def _uncapitalised(term: str, notes: Notes) -> str:
    """A term that opens its sentence, as the notes spell it elsewhere."""
    lower = term[0].lower() + term[1:]
    return lower if notes.count(lower, exact=True) else term
