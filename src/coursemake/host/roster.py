"""The names in a class list: one to a line, or a spreadsheet's export with a column of names."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from coursemake.core.errors import InputError
from coursemake.core.files import decode
from coursemake.host import limits
from coursemake.tutor.record import LONGEST_NAME

LARGEST_BYTES = 1_000_000
_WHO = "(?:student|learner|pupil|participant)"
_WHOLE = re.compile(rf"{_WHO}?s?(?:full|display)?names?|nameof{_WHO}")
_ALONE = re.compile(rf"{_WHO}s?")
_GIVEN = re.compile(rf"{_WHO}?(?:(?:first|given|fore)names?|first)")
_FAMILY = re.compile(rf"{_WHO}?(?:(?:last|family|sur)names?|last)")
Row = tuple[int, list[str]]


def names(path: Path) -> list[str]:
    """The names, in order. Two learners with one name would share a record, so that is an error."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_BYTES + 1)
    except OSError as error:
        raise InputError(f"--roster {path}: {error.strerror}") from None
    if len(data) > LARGEST_BYTES:
        raise InputError(f"{path}: a roster may have {LARGEST_BYTES:,} bytes at most")
    if data.startswith(b"PK\3\4"):
        raise InputError(f"{path}: save the sheet as CSV, in UTF-8")
    text = decode(data, str(path))
    seen: dict[str, tuple[int, str]] = {}
    for line, name in _column(text, path) or _lines(text, path):
        if len(name) > LONGEST_NAME or any(unicodedata.category(c) == "Cc" for c in name):
            raise InputError(f"{path}:{line}: a name has up to {LONGEST_NAME} printable characters")
        first = seen.setdefault(unicodedata.normalize("NFKC", name).casefold(), (line, name))[0]
        if first != line:
            raise InputError(
                f"{path}:{line}: {name} is on line {first} too. "
                "If these are two people, tell them apart, as with an initial"
            )
    if not 0 < len(seen) <= limits.LEARNERS:
        raise InputError(f"{path}: a roster has from 1 to {limits.LEARNERS:,} names")
    return [name for _, name in seen.values()]


def _tidy(cell: str) -> str:
    return " ".join(re.sub("[\u200b\ufeff\x1a]", "", cell).split())


def _rows(text: str, delimiter: str, path: Path) -> list[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    try:
        rows = [(reader.line_num, [_tidy(cell) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise InputError(f"{path}:{reader.line_num}: {error}") from None
    return [(line, cells) for line, cells in rows if any(cells) and not cells[0].startswith("# ")]


def _named(cells: list[str]) -> list[int]:
    """The columns that make up a name, if this row is the header."""
    heads = [re.sub(r"[\W_]", "", cell.casefold()) for cell in cells]
    whole, given, family, alone = (
        [at for at, head in enumerate(heads) if kind.fullmatch(head)][:1]
        for kind in (_WHOLE, _GIVEN, _FAMILY, _ALONE)
    )
    if given and family:
        return given + family
    # Beside a column of first or of last names, "Name" holds the other part.
    return (given + whole + family) or alone


def _column(text: str, path: Path) -> list[tuple[int, str]]:
    """The names under the header, which may stand below a title. Empty if there is no header."""
    headed = [
        (len(cells), rows[at + 1 :], cells)
        for rows in (_rows(text, delimiter, path) for delimiter in ",;\t|")
        for at, (_, cells) in enumerate(rows[:20])
        if _named(cells)
    ]
    if not headed:
        return []
    width, rows, header = max(headed, key=lambda one: one[0])
    found = []
    for line, cells in rows:
        if width == 1:  # "Noether, Emmy" needs no quotes here.
            cells = [", ".join(filter(None, cells))]
        elif any(cells[width:]):
            raise InputError(f"{path}:{line}: this row has more cells than the header")
        name = _tidy(" ".join(cells[at] for at in _named(header) if at < len(cells)))
        if not name:
            raise InputError(f"{path}:{line}: this row has no name")
        if cells != header:
            found.append((line, name))
    if not found:
        raise InputError(f"{path}: there are no names under the header")
    return found


def _lines(text: str, path: Path) -> list[tuple[int, str]]:
    found = [(line, ", ".join(filter(None, cells))) for line, cells in _rows(text, ",", path)]
    for line, name in found:
        is_row = name.count(",") > 2 or re.search(r"[;|]|, .*[@\d]|^\d+,", name)
        if is_row or "\t" in text.split("\n")[line - 1].strip():
            raise InputError(
                f"{path}:{line}: this looks like a table. Head its column of names with `Name`"
            )
    return found
