"""`check`: the entailment check as a filter."""

from typing import Annotated

import typer

from coursemake.cli.context import Json, ModelName, options
from coursemake.cli.lines import answer_each
from coursemake.core.errors import InputError


def check(
    judge: Annotated[
        str,
        typer.Option(
            metavar="NAME", help="nli, nli/NAME or a chat model. Without it, the course's or nli."
        ),
    ] = "",
    model: ModelName = "",
    json: Json = False,
) -> None:
    """Check claims: a line of JSON with `claim` and `evidence` in, and one with `status` out."""
    from coursemake.core.model import ProviderError
    from coursemake.lessons.entailment import lines
    from coursemake.workflow.judges import checked_judge, choose_judge
    from coursemake.workflow.settings import course_settings

    if judge and model:
        raise InputError("give --judge or --model, not both")
    if not options.root.is_dir():
        raise InputError(f"{options.root}: there is no such folder")
    chosen = choose_judge(options.root, checked_judge(model, "--model") if model else judge)
    usual = course_settings(options.root).language
    answer_each(
        lambda line: lines.answer(lines.read(line, usual), chosen), fatal=(ProviderError, OSError)
    )
