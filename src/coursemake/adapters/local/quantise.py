"""Rounding weights to llama.cpp's block formats, with its own routine.

The `gguf` library can't write K-quants. xllamacpp has no Python name for the routine that can, but
its library exports it.
"""

import ctypes
from collections.abc import Callable
from functools import cache

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind
from numpy.typing import NDArray


def mixture(width: int) -> gguf.LlamaFileType:
    """The usual name for what `kind_for` makes of a model this wide."""
    return gguf.LlamaFileType["MOSTLY_Q8_0" if width % 256 else "MOSTLY_Q4_K_M"]


def kind_for(name: str, shape: tuple[int, ...], layers: int) -> Kind:
    """A tensor's format: four bits, and more for those where rounding hurts most."""
    if len(shape) == 1 or shape[-1] % 32:
        return Kind.F32
    if not name.startswith("blk.") or shape[-1] % 256:
        return Kind.Q8_0
    _, number, part, _ = name.split(".")
    layer, edge = int(number), layers // 8
    touchy = layer < edge or layer >= layers - edge or (layer - edge) % 3 == 2
    return Kind.Q6_K if touchy and part in ("attn_v", "ffn_down") else Kind.Q4_K


def quantise(rows: NDArray[np.float32], kind: Kind) -> NDArray[np.uint8]:
    """The bytes of some rows in a format. Other threads run meanwhile."""
    rows = np.ascontiguousarray(rows, np.float32)
    packed = np.empty(gguf.quant_shape_to_byte_shape(rows.shape, kind), np.uint8)
    count, width = rows.shape
    _routine()(kind, rows.ctypes.data, packed.ctypes.data, 0, count, width, None)
    return packed


@cache
def _routine() -> Callable[..., int]:
    from xllamacpp import xllamacpp

    routine = ctypes.CDLL(xllamacpp.__file__).ggml_quantize_chunk
    address, number = ctypes.c_void_p, ctypes.c_int64
    routine.argtypes = [ctypes.c_int, address, address, number, number, number, address]
    routine.restype = ctypes.c_size_t
    return routine
