"""Safetensors to one quantised GGUF file, a tensor at a time."""

import math
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import gguf
import numpy as np
from gguf.utility import LocalTensor, SafetensorsLocal
from numpy.typing import NDArray

from coursemake.adapters.local.architecture import Architecture
from coursemake.adapters.local.quantise import kind_for, mixture, quantise
from coursemake.adapters.local.vocabulary import Vocabulary
from coursemake.core.errors import InputError

NUMBERS = {"BF16": "<u2", "F16": "<f2", "F32": "<f4"}
ROWS = 256
"""Rows that one thread quantises at once."""


def converted_size(model: Architecture) -> int:
    """The bytes of the converted weights."""
    return sum(
        _size(shape, kind_for(name, shape, model.num_hidden_layers))
        for name, (_, shape) in model.tensors().items()
    )


def convert(
    model: Architecture,
    vocabulary: Vocabulary,
    shards: Iterable[Path],
    target: Path,
    advance: Callable[[int], object],
) -> None:
    """Write `target`. `advance` is told the bytes of each tensor written."""
    stored: dict[str, LocalTensor] = {}
    for shard in shards:
        stored |= SafetensorsLocal(shard).tensors
    heads = {"attn_q": model.num_attention_heads, "attn_k": model.key_heads}
    with (
        closing(gguf.GGUFWriter(target, model.model_type)) as writer,
        ThreadPoolExecutor(os.cpu_count()) as pool,
    ):
        model.describe(writer)
        vocabulary.describe(writer)
        writer.add_file_type(mixture(model.hidden_size))
        writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
        plan = []
        for name, (theirs, shape) in model.tensors().items():
            tensor = stored.get(theirs)
            if tensor is None or tensor.shape != shape or tensor.dtype not in NUMBERS:
                raise InputError(f"its tensor {theirs} is missing, or not as config.json says")
            kind = kind_for(name, shape, model.num_hidden_layers)
            writer.add_tensor_info(name, shape, np.dtype(np.float32), _size(shape, kind), kind)
            plan.append((tensor, kind, heads.get(name.split(".")[-2])))
        writer.write_header_to_file()
        writer.write_kv_data_to_file()
        writer.write_ti_data_to_file()
        for tensor, kind, rotated in plan:
            rows = tensor.mmap_bytes().view(NUMBERS[tensor.dtype]).reshape(-1, tensor.shape[-1])
            if rotated:
                rows = _paired(rows, rotated)
            parts = (rows[start : start + ROWS] for start in range(0, len(rows), ROWS))
            packed = np.concatenate(list(pool.map(partial(_packed, kind=kind), parts)))
            writer.write_tensor_data(packed)
            advance(packed.nbytes)


def _size(shape: tuple[int, ...], kind: gguf.GGMLQuantizationType) -> int:
    return math.prod(gguf.quant_shape_to_byte_shape(shape, kind))


def _paired(rows: NDArray[np.generic], heads: int) -> NDArray[np.generic]:
    """Transformers rotates a row with the one half a head on, and llama.cpp with its neighbour."""
    return rows.reshape(heads, 2, -1, rows.shape[-1]).swapaxes(1, 2).reshape(rows.shape)


def _packed(rows: NDArray[np.generic], kind: gguf.GGMLQuantizationType) -> NDArray[np.uint8]:
    if rows.dtype == np.uint16:  # A bfloat16 is the upper half of a float32.
        rows = (rows.astype(np.uint32) << 16).view(np.float32)
    return quantise(rows.astype(np.float32, copy=False), kind)
