"""Fetching and loading a classifier. No code and no pickle of the model's own is ever run."""

import os
import re
import sys
from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

from coursemake.adapters.nli_inputs import Reader, Row
from coursemake.core.model import ProviderError
from coursemake.core.redaction import redact

_LONGEST_WINDOW = 2048
"""The cost of a row grows with the square of its length."""
_FILES = ["model*.safetensors", "*.json", "*.model", "vocab.txt", "merges.txt"]
NO_FOLDER = "there is no such folder with a config.json"
_NO_WEIGHTS = "it has no weights in safetensors, and other formats can run code"


class Classifier(NamedTuple):
    """A model that is loaded."""

    reader: Reader
    labels: Sequence[str]
    shares: Callable[[Sequence[Row]], list[list[float]]]
    """For each row, the probability of each label."""


def place(source: str, root: Path) -> Path | str:
    """The folder that a name stands for, or else the hub's name."""
    folder = root / os.path.expanduser(source)  # noqa: PTH111 (which can raise)
    is_name = re.fullmatch(r"(\w[\w.-]*/)?\w[\w.-]*", source, re.ASCII)
    return source if is_name and not os.path.isdir(folder) else folder  # noqa: PTH112


def at_hand(source: Path | str) -> Path | None:
    """The model's folder, if it needs no download. It asks no server."""
    if isinstance(source, str):
        from huggingface_hub import try_to_load_from_cache

        try:
            config = try_to_load_from_cache(source, "config.json")
        except ValueError:
            return None
        if not isinstance(config, str):
            return None
        folder = Path(config).parent
        return folder if _has_weights(folder) and any(folder.glob("tokenizer*.json")) else None
    return source if os.path.isfile(source / "config.json") else None  # noqa: PTH113


def load(source: Path | str) -> Classifier:
    """The model in a folder or on the hub. Raises ProviderError."""
    try:
        if folder := at_hand(source):
            try:
                return _read(folder)
            except Exception:
                if isinstance(source, Path):
                    raise
                # A download may have been cut short.
        if isinstance(source, Path):
            raise ProviderError(NO_FOLDER)
        return _read(_fetch(source, folder))
    except ProviderError:
        raise
    except Exception as error:  # The libraries raise errors of every kind for a wrong file.
        raise ProviderError(f"it can't be loaded: {_gist(error)}") from None


def _has_weights(folder: Path) -> bool:
    return any(folder.glob("model*.safetensors"))


def _gist(error: Exception) -> str:
    return redact(str(error).strip().partition("\n")[0][:300]) or type(error).__name__


def _fetch(name: str, begun: Path | None) -> Path:
    from huggingface_hub import snapshot_download

    if not begun:
        print(f"Fetching the judge {name} from Hugging Face, once.", file=sys.stderr, flush=True)
    try:
        return Path(snapshot_download(name, allow_patterns=_FILES, ignore_patterns=["*/*"]))
    except Exception as error:
        if begun:
            return begun
        cure = "Check its name and the connection"
        raise ProviderError(f"it can't be fetched ({_gist(error)}). {cure}") from None


def _read(folder: Path) -> Classifier:
    if not _has_weights(folder):
        raise ProviderError(_NO_WEIGHTS)
    # By name, so that the type checker does not spend minutes reading them.
    torch, transformers = import_module("torch"), import_module("transformers")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    safely = {"trust_remote_code": False, "local_files_only": True}
    model, report = transformers.AutoModelForSequenceClassification.from_pretrained(
        folder,
        use_safetensors=True,
        dtype=torch.float32,
        attn_implementation="eager",  # A config may name one to be fetched and run.
        output_loading_info=True,
        **safely,
    )
    if report["missing_keys"]:
        raise ProviderError("it was not trained to classify: some of its weights are missing")
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, **safely)
    if len(tokenizer) <= len(tokenizer.added_tokens_decoder) + 2:
        raise ProviderError("its tokenizer's files are missing")
    config = model.eval().config
    window = _window(tokenizer.model_max_length, model)

    def shares(rows: Sequence[Row]) -> list[list[float]]:
        longest = max(len(row.ids) for row in rows)

        def padded(lists: list[list[int]], filler: int) -> Any:
            return torch.tensor([one + [filler] * (longest - len(one)) for one in lists])

        given = {
            "input_ids": padded([row.ids for row in rows], config.pad_token_id or 0),
            "attention_mask": padded([[1] * len(row.ids) for row in rows], 0),
        }
        if "token_type_ids" in tokenizer.model_input_names:
            given["token_type_ids"] = padded([row.types for row in rows], 0)
        try:
            with torch.inference_mode():
                found: list[list[float]] = model(**given).logits.softmax(-1).tolist()
        except (RuntimeError, ValueError, IndexError, TypeError) as error:
            raise ProviderError(f"the judge failed: {_gist(error)}") from None
        return found

    labels = [str(config.id2label[at]) for at in range(config.num_labels)]
    reader = Reader(tokenizer.backend_tokenizer, window, tokenizer.unk_token_id)
    return Classifier(reader, labels, shares)


def _window(declared: int, model: Any) -> int:
    """The tokens that a model can read. RoBERTa and its kin keep two of their positions."""
    positions: int = getattr(model.config, "max_position_embeddings", 512)
    return min(declared, positions - positions % 8, _LONGEST_WINDOW)
