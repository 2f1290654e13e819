"""The server's process. It reads its orders from standard input, and prints its address."""

import json
import mmap
import os
import re
import signal
import struct
import sys
from pathlib import Path

TEMPLATE_KEY = b"tokenizer.chat_template"
HEADER_BYTES = 64 << 20


def undated_template(path: Path) -> str:
    """A GGUF file's chat template, without the clock: the same request must give the same prompt.

    `gguf.GGUFReader` would take seconds, since it reads the whole vocabulary.
    """
    entry = struct.pack("<Q", len(TEMPLATE_KEY)) + TEMPLATE_KEY + struct.pack("<I", 8)
    with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        found = data.find(entry, 0, HEADER_BYTES)
        if found < 0:
            return ""
        data.seek(found + len(entry))
        template = data.read(int.from_bytes(data.read(8), "little")).decode()
    return re.sub(r"strftime_now\([^()]*\)", "'unknown'", template)


def main() -> None:
    """Serve until killed."""
    parent = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)  # Nobody reads the pipe after its first line.
    import xllamacpp

    orders = json.loads(sys.stdin.readline())
    params = xllamacpp.CommonParams()
    params.model.path = orders["path"]
    params.hostnames, params.port, params.api_keys = ["127.0.0.1"], 0, [orders["key"]]
    params.ui = params.endpoint_slots = params.warmup = params.fit_params = False
    params.chat_template = undated_template(Path(orders["path"]))
    # Or else a schema lets Granite think first, and spend the whole reply on it.
    params.reasoning_format = xllamacpp.common_reasoning_format.COMMON_REASONING_FORMAT_NONE
    params.n_ctx, params.n_parallel = orders["window"], 1
    # A caller's leaving is noticed only between batches.
    params.n_batch = params.n_ubatch = 128
    params.cache_ram_mib = 512
    # Weights are repacked for the processor, so a mapped file would be a second copy in memory.
    params.load_mode = xllamacpp.llama_load_mode.LLAMA_LOAD_MODE_NONE
    # Replies often repeat code from the prompt. Guess so, and check the guess in one step.
    guess = params.speculative
    guess.types = [xllamacpp.common_speculative_type.COMMON_SPECULATIVE_TYPE_NGRAM_SIMPLE]
    guess.ngram_simple.size_n = guess.ngram_simple.size_m = 3
    params.verbosity = 1
    server = xllamacpp.Server(params)
    print(server.listening_address, file=parent, flush=True)
    signal.pause()


if __name__ == "__main__":
    main()
