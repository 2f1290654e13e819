"""`coursemake model pull`."""

import shlex
from typing import Annotated

import typer

from coursemake.cli.context import Json, answer, tell
from coursemake.core.errors import InputError

HOW = {
    "downloaded": "the GGUF build of {}",
    "converted": "converted from the safetensors of {}",
    "file": "your file {}, which is used where it lies",
}


def pull(
    name: Annotated[
        str, typer.Argument(help="A Hugging Face name (owner/model), or a .gguf file.")
    ] = "local",
    json: Json = False,
) -> None:
    """Fetch a model to run on this machine. The default is Granite 3.3 2B."""
    from coursemake.adapters.local import store

    if cure := store.missing_extra():
        raise InputError(cure)
    from coursemake.adapters.local.pull import pull as make_ready

    model, new = make_ready(name, tell)
    lines = [
        f"{'Ready' if new else 'Already here'}: {HOW[model.how].format(model.source)} "
        f"({model.quantisation}, {model.size / 1e9:.2f} GB).",
        f"Use it with --model {shlex.quote(model.name)}",
    ]
    if new and model.how == "converted":
        lines.append(
            "The safetensors are no longer needed. To free the hub's cache of them, run: "
            f"hf cache rm model/{model.source}"
        )
    answer(model.model_dump() | {"path": str(model.path), "new": new}, "\n".join(lines))
