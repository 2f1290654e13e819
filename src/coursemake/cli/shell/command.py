"""`shell`: talk to the tutor, and run the other commands, in one terminal."""

from typing import Annotated

import typer

from coursemake.cli.context import options
from coursemake.cli.learn import LearnerName, TutorModel, learner_name
from coursemake.core.errors import InputError


def shell(
    learner: LearnerName = "",
    model: TutorModel = "",
    link: Annotated[
        str,
        typer.Option(
            metavar="URL", envvar="COURSEMAKE_LINK", help="Join a class with a learner's link."
        ),
    ] = "",
) -> None:
    """Learn in a shell. It starts the course's host if there is none."""
    from coursemake.cli.shell import client, loop, owner
    from coursemake.cli.shell.screen import Screen

    if options.json:
        raise InputError("the shell has no JSON form; use `coursemake learn TOPIC --json`")
    if link and (learner or model):
        raise InputError("a link names its learner, and its host has chosen the model")
    screen = Screen()
    if link:
        loop.run(client.Client.by_link(link), screen)
    else:
        loop.run(owner.Owner(options.root, learner_name(learner), model, screen), screen)
