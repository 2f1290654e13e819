"""A model's tokenizer and chat template, from the files that its publisher ships."""

from typing import Any, NamedTuple

import gguf
from gguf import TokenType

from coursemake.core.errors import InputError

SPLITTERS = {("ByteLevel",): "gpt-2", ("Digits", "ByteLevel"): "smollm"}
"""llama.cpp's name for each way to split text before merging. A wrong one fails silently."""


class Vocabulary(NamedTuple):
    """A byte-level BPE tokenizer."""

    tokens: list[str]
    kinds: list[TokenType]
    merges: list[str]
    splitter: str
    begin: int
    end: int
    adds_begin: bool
    template: str

    def describe(self, writer: gguf.GGUFWriter) -> None:
        """Put the tokenizer into a GGUF file's header."""
        writer.add_tokenizer_model("gpt2")
        writer.add_tokenizer_pre(self.splitter)
        writer.add_token_list(self.tokens)
        writer.add_token_types(self.kinds)
        writer.add_token_merges(self.merges)
        writer.add_bos_token_id(self.begin)
        writer.add_eos_token_id(self.end)
        writer.add_add_bos_token(self.adds_begin)
        writer.add_chat_template(self.template)


def read_vocabulary(tokenizer: dict[str, Any], settings: dict[str, Any], size: int) -> Vocabulary:
    """From `tokenizer.json` and `tokenizer_config.json`, padded to the model's `size` tokens."""
    splitter = _splitter(tokenizer)
    if splitter is None:
        raise InputError("its tokenizer is of a kind that is not converted")
    template = settings.get("chat_template")
    if not template or not isinstance(template, str):
        raise InputError("it has no chat template, so it is no chat model")
    tokens, kinds = [f"[PAD{number}]" for number in range(size)], [TokenType.UNUSED] * size
    for text, number in tokenizer["model"]["vocab"].items():
        tokens[number], kinds[number] = text, TokenType.NORMAL
    for added in tokenizer["added_tokens"]:
        tokens[added["id"]] = added["content"]
        kinds[added["id"]] = TokenType.CONTROL if added["special"] else TokenType.USER_DEFINED
    merges = [m if isinstance(m, str) else " ".join(m) for m in tokenizer["model"]["merges"]]
    end = settings["eos_token"]
    begin, end = (
        tokens.index(token if isinstance(token, str) else token["content"])
        for token in (settings.get("bos_token") or end, end)
    )
    adds_begin = bool(settings.get("add_bos_token"))
    return Vocabulary(tokens, kinds, merges, splitter, begin, end, adds_begin, template)


def _splitter(tokenizer: dict[str, Any]) -> str | None:
    model, first = tokenizer["model"], tokenizer.get("pre_tokenizer") or {}
    steps = first.get("pretokenizers", [first])
    unusual = (
        model["type"] != "BPE"
        or model.get("ignore_merges")
        or tokenizer.get("normalizer")
        or any(
            step.get("add_prefix_space")
            or not step.get("use_regex", True)
            or not step.get("individual_digits", True)
            for step in steps
        )
    )
    return None if unusual else SPLITTERS.get(tuple(step.get("type") for step in steps))
