"""What the Word, PowerPoint and PDF readers share: limits, failures and warnings."""

import copy
import io
import logging
import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import groupby

from coursemake.core.errors import InputError
from coursemake.sources import markup

MAX_PAGES = 3000
MAX_UNPACKED = 200_000_000
MAX_XML = 100_000_000
PICTURES = ("png", "jpg", "jpeg", "gif", "webp", "bmp", "svg")
"""The picture formats that browsers show."""
UNSHOWN = "a picture was left out: it is only linked, or in a format that browsers can't show"
EMBEDDED = "an embedded object, such as an old-style equation, was left out"

_XML = re.compile(rb"[\0\s\xef\xbb\xbf\xfe\xff]*+<")
_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"

logging.getLogger("pdfminer").addHandler(logging.NullHandler())
logging.getLogger("pdfminer").propagate = False


@contextmanager
def opened(data: bytes, name: str, kind: str) -> Iterator[None]:
    """Silence a parser's warnings, and turn whatever it raises into an `InputError`."""
    if not data:
        raise InputError(f"{name}: the file is empty")
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except InputError:
        raise
    except Exception as error:  # On a damaged file, the parsers raise almost anything.
        raise InputError(f"{name}: the file is damaged, or is not a {kind} file") from error


def archive(data: bytes, name: str) -> zipfile.ZipFile:
    """The parts of an Office file, if it is safe to unpack them."""
    if data.startswith(_COMPOUND_FILE):
        raise InputError(
            f"{name}: the file is encrypted or in the old Office format;"
            " save a copy in the current format, without a password"
        )
    parts = zipfile.ZipFile(io.BytesIO(data))
    total = sum(part.file_size for part in parts.infolist())
    xml = sum(one.file_size for one in parts.infolist() if one.filename.endswith((".xml", ".rels")))
    if total > MAX_UNPACKED or xml > MAX_XML:
        raise InputError(f"{name}: the file is too large: it unpacks to {total // 10**6} MB")
    markup.check_elements(sum(_elements(parts, part, name) for part in parts.infolist()), name)
    return parts


def _elements(parts: zipfile.ZipFile, part: zipfile.ZipInfo, name: str) -> int:
    """How many a part has. The parsers unpack all that it holds, whatever size it states."""
    longer = copy.copy(part)
    longer.file_size += 1
    if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise zipfile.BadZipFile("Office uses no other method, and no other can be bounded")
    with parts.open(longer) as stream:
        data = stream.read(longer.file_size)
    if len(data) > part.file_size:
        raise zipfile.BadZipFile("a part is longer than it says")
    if not _XML.match(data):
        return 0
    if not part.filename.lower().endswith(".svg") and b"<!ENTITY" in data.replace(b"\0", b""):
        raise InputError(f"{name}: the file declares XML entities, which Office never does")
    return markup.elements(data)


def check_length(count: int, name: str, unit: str) -> None:
    """Refuse a file with too many pages or slides."""
    if count > MAX_PAGES:
        raise InputError(f"{name}: the file has more than {MAX_PAGES} {unit}s; split it")


class Losses:
    """What could not be read, gathered into one warning for each cause."""

    def __init__(self, name: str, unit: str) -> None:
        self._name, self._unit = name, unit
        self._places: defaultdict[str, set[int]] = defaultdict(set)

    def add(self, number: int, cause: str) -> None:
        """Record a loss on a page, slide or paragraph."""
        self._places[cause].add(number)

    def warnings(self) -> tuple[str, ...]:
        """Such as `deck.pptx, slides 2, 5–7: a drawing was left out`."""
        return tuple(
            f"{self._name}, {self._unit}{'s' * (len(numbers) > 1)} {_ranges(numbers)}: {cause}"
            for cause, numbers in self._places.items()
        )


def _ranges(numbers: set[int]) -> str:
    stretches = groupby(enumerate(sorted(numbers)), lambda pair: pair[1] - pair[0])
    runs = [[number for _, number in stretch] for _, stretch in stretches]
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
