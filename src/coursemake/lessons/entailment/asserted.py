"""What a document asserts in its own voice, sentence by sentence."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from coursemake.lessons.entailment.addressed import addressed
from coursemake.lessons.extract.doubts import FACT, FALSE_MARK, MYTH, denied, doubted
from coursemake.lessons.extract.exercises import exercises
from coursemake.lessons.extract.notes import TEACHING, Notes, Stretch, lines
from coursemake.lessons.language import Language
from coursemake.lessons.sentences import ENDS, masked, split
from coursemake.sources.document import Block, Document, line, passage, walk

LONGEST = 1500
"""The characters in a sentence. A judge would read only the start of a longer one."""

_LEANS = (
    r"^(?:\S+ ){0,2}<pronoun>|^[^,(]{1,60}, <pronoun>|^<that>|^(?:\S+ ){0,8}(?=<pointing>)<that>"
)
_UNSAID = rf"^<hearsay>|^{MYTH}|{FALSE_MARK}|[?？؟][\"”')]*$|___"
_OPTION = r"\(?[a-h][.)](?: |$)"


class Said(NamedTuple):
    """A sentence, a glossary's entry, a table's row or a displayed formula."""

    text: str
    source: str
    where: str
    heading: str
    group: int
    """Which paragraph, list or table of its document it is in."""
    meant: bool
    """False for a myth, a question, an option or an order to a model."""
    lead: str = ""
    """What it can't be read without: a list's lead-in, a table's caption, or a term."""
    leans: bool = False
    """Whether it needs the one before it."""
    listed: bool = False
    written: str = ""
    """How a quote would have it, if not as `text`."""


def asserted(document: Document, language: Language) -> list[Said]:
    """The teaching and the examples of a document, in order. A model's notes assert nothing."""
    if document.drafted:
        return []
    reader = _Reader(Notes(document, language))
    return [one for at in reader.notes.having(*TEACHING, "example") for one in reader.stretch(at)]


class _Reader:
    def __init__(self, notes: Notes) -> None:
        self.notes, self._language, self._groups = notes, notes.language, count()
        self._doubted = {id(block) for one in exercises(notes) for block in walk(one.problem)}
        self._heading = ""

    def stretch(self, at: Stretch) -> Iterator[Said]:
        language, title = self._language, self.notes.document.title
        self._heading = at.section or title
        lists = [block for block in at.blocks if block.kind == "list"]
        if at.role not in ("summary", "glossary"):
            self._doubted.update(map(id, doubted(at.blocks, [at.parent], language)))
            self._doubted.update(map(id, doubted(lists, [title], language)))
        # A heading under `Common mistakes` names one of them.
        if at.role != "warning" or at.boxed or language.role(at.title):
            yield from self._blocks(at.blocks, None)

    def _blocks(self, blocks: Sequence[Block], within: Said | None) -> Iterator[Said]:
        """`within` has the group and the lead of the list or the entry that holds the blocks."""
        last: Said | None = None
        for block, following in zip(blocks, [*blocks[1:], None], strict=False):
            base = self._base(block, within)
            found: list[Said] = []
            if block.kind == "paragraph":
                found = self._paragraph(block, following, base, last)
            elif block.kind == "list":
                yield from self._list(block, base, last)
            elif block.kind == "table":
                yield from self._table(block, base)
            elif block.kind == "figure":
                yield from self._blocks(block.children, within)
            elif block.kind == "definition":
                yield from self._entry(block, base)
            elif block.kind == "math" and last:
                formula = passage([block])
                meant = last.meant and base.meant and len(formula) <= LONGEST
                found = [last._replace(text=formula, meant=meant, leans=True, written="")]
            yield from found
            last = found[-1] if found else None

    def _base(self, block: Block, within: Said | None) -> Said:
        where, source = self.notes.where(block), self.notes.document.source
        meant = not (self.notes.doubts(block) or id(block) in self._doubted)
        if within:
            return within._replace(where=where, meant=meant and within.meant)
        return Said("", source, where, self._heading, next(self._groups), meant)

    def _paragraph(
        self, block: Block, following: Block | None, base: Said, last: Said | None
    ) -> list[Said]:
        cue = self._language.cue
        rows = [line(spans) for spans in lines(block)]
        said = [(row, one) for row in rows for one in split(row, self._language)]
        after = line(following.spans) if following else ""
        denials = denied([one for _, one in said], after, self._language)
        found: list[Said] = []
        asked, ordered = bool(last and not last.meant), False
        for (row, words), denial in zip(said, denials, strict=True):
            plain = masked(words)
            # An order to a model takes the rest of its paragraph with it.
            ordered = ordered or addressed(words, self._language)
            labelled = cue(FACT).match(plain)  # The next myth's label does not take it back.
            fact = labelled and cue(MYTH).match(rows[0])
            option = asked and cue(_OPTION).match(row)
            unsaid = (denial and not labelled) or ordered or option or len(words) > LONGEST
            meant = bool(base.meant or fact) and not (unsaid or cue(_UNSAID).search(plain))
            leans = bool(found and cue(_LEANS).search(plain))
            found.append(base._replace(text=words, meant=meant, leans=leans))
            asked = asked or not meant
        return found

    def _list(self, block: Block, base: Said, last: Said | None) -> Iterator[Said]:
        """After a question, the items may be its options."""
        base = base._replace(meant=base.meant and (not last or last.meant), listed=True)
        for item in block.children:
            head = line(item.children[0].spans) if item.children else ""
            whole = head.rstrip("\"”')").endswith(tuple(ENDS)) and not head[:1].islower()
            lead = base.lead
            if last and (not whole or not last.text.endswith(tuple(ENDS))):
                lead = f"{last.lead} {_led(last.text)}".strip()
            elif not (whole or lead):
                lead = _led(self._heading)
            yield from self._blocks(item.children, self._under(base, lead))

    def _entry(self, block: Block, base: Said) -> Iterator[Said]:
        term = line(block.spans)
        found = list(self._blocks(block.children, self._under(base, _led(term))))
        yield from (one._replace(written=f"{term} {one.text}") for one in found[:1])
        yield from found[1:]

    def _table(self, block: Block, base: Said) -> Iterator[Said]:
        """Each cell goes with its column's name. A column of myths is left out."""
        cue = self._language.cue
        rows = [[line(cell.spans) for cell in row.children] for row in block.children]
        base = self._under(base, _led(line(block.spans)))
        names = rows[0] if rows else []
        for row, cells in zip(block.children[1:], rows[1:], strict=True):
            named = zip([*names, *[""] * len(cells)], cells, strict=False)
            kept = [(name, cell) for name, cell in named if not cue("<falsehood>").search(name)]
            words = "; ".join(f"{_led(name)} {cell}".strip() for name, cell in kept if cell)
            judged = rf"{_UNSAID}|^<false>\.?$" if len(cells) == 2 else _UNSAID
            unsaid = len(words) > LONGEST or any(
                cue(judged).search(masked(cell)) or addressed(cell, self._language)
                for cell in (*(cell for _, cell in kept), *names[:1])
            )
            yield base._replace(
                text=words,
                written=" ".join(cell for _, cell in kept),
                where=self.notes.where(row),
                meant=base.meant and not (unsaid or addressed(words, self._language)),
            )

    def _under(self, base: Said, lead: str) -> Said:
        fit = len(lead) <= LONGEST and not addressed(lead, self._language)
        return base._replace(lead=lead, meant=base.meant and fit)


def _led(words: str) -> str:
    return words if not words or words.endswith((*ENDS, ":", "：")) else f"{words}:"
