"""Bounds on what a PDF unpacks to and draws.

pdfminer has none, and no hook for one, so its decoders are replaced here by some that count.
"""

import io
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from types import SimpleNamespace

from pdfminer import pdftypes
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfinterp import PDFPageInterpreter
from pdfminer.pdfpage import PDFPage
from pdfminer.runlength import rldecode

from coursemake.core.errors import InputError

LEAST, RATIO, MOST = 5_000_000, 100, 200_000_000
"""A file may unpack and draw `LEAST` bytes and `RATIO` times its size, up to `MOST`."""
MOST_A_PAGE = 20_000_000
_A_CALL = 200
"""Starting on a form takes about as long as this many bytes of drawing."""


@dataclass
class _Allowance:
    name: str
    left: int
    on_page: int = 0

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0 or self.on_page > MOST_A_PAGE:
            raise InputError(
                f"{self.name}: the file is too large once unpacked and drawn; "
                "split it, or save its drawings as pictures"
            )


_allowance: ContextVar[_Allowance | None] = ContextVar("allowance", default=None)


@contextmanager
def bounded(size: int, name: str) -> Iterator[None]:
    """Meanwhile pdfminer works within the allowance of a file of this size."""
    token = _allowance.set(_Allowance(name, min(LEAST + RATIO * size, MOST)))
    try:
        yield
    finally:
        _allowance.reset(token)


class Interpreter(PDFPageInterpreter):
    """Counts a form each time that it is drawn, since forms can draw each other."""

    def process_page(self, page: PDFPage) -> None:
        _now().on_page = 0
        super().process_page(page)

    def execute(self, streams: Sequence[object]) -> None:
        size = sum(_A_CALL + len(pdftypes.stream_value(one).get_data()) for one in streams)
        _now().on_page += size
        _now().spend(size)
        super().execute(streams)


def _now() -> _Allowance:
    return _allowance.get() or _Allowance("PDF", MOST)


def _inflated(data: bytes) -> bytes:
    allowance = _now()
    unpacked = zlib.decompressobj().decompress(data, max(allowance.left, 0) // 2 + 1)
    # zlib holds it twice as it ends, so a stream may have half of what is left.
    allowance.spend(len(unpacked) * (2 if len(unpacked) > allowance.left // 2 else 1))
    return unpacked


def _from_lzw(data: bytes) -> bytes:
    allowance, unpacked = _now(), bytearray()
    for piece in LZWDecoder(io.BytesIO(data)).run():
        allowance.spend(len(piece))
        unpacked += piece
    return bytes(unpacked)


def _from_runs(data: bytes) -> bytes:
    _now().spend(len(data) * 64 * 8)  # Two bytes stand for up to 128, held as a list.
    return rldecode(data)


vars(pdftypes).update(
    zlib=SimpleNamespace(**vars(zlib) | {"decompress": _inflated}),
    lzwdecode=_from_lzw,
    rldecode=_from_runs,
    ccittfaxdecode=lambda *_: b"",  # It holds only pictures, and none is read.
)
