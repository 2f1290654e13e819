"""`learn`, `diagnose`, `bridge`, `review` and the live quiz: the tutor, with no host."""

import getpass
import json as jsonlib
import sys
from collections.abc import Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, Topic, options, tell
from coursemake.core.errors import GateError

if TYPE_CHECKING:
    from coursemake.tutor.service import Reply
    from coursemake.tutor.turn import Turn, Workflow
    from coursemake.workflow.tutoring import Remarks

LearnerName = Annotated[
    str, typer.Option("--learner", metavar="NAME", help="Whose record. The default is your login.")
]
TutorModel = Annotated[
    str,
    typer.Option(
        "--model", metavar="NAME", help="A litellm name, local, claude-cli, codex-cli or none."
    ),
]
Fresh = Annotated[bool, typer.Option("--fresh", help="Start anew, and don't resume.")]


def learner_name(given: str) -> str:
    """The name that was given, or else the login name."""
    return given or getpass.getuser()


def learn(
    topic: Topic, learner: LearnerName = "", model: TutorModel = "", fresh: Fresh = False,
    json: Json = False,
) -> None:  # fmt: skip
    """Take a lesson with the tutor: a message a line in, and a turn out."""
    converse("learn", topic, "", learner, model, fresh)


def diagnose(
    topic: Topic, learner: LearnerName = "", model: TutorModel = "", fresh: Fresh = False,
    json: Json = False,
) -> None:  # fmt: skip
    """Find where the gap lies: in an earlier topic, in the idea, or in the working."""
    converse("diagnose", topic, "", learner, model, fresh)


def bridge(
    topic: Topic,
    other: Annotated[str, typer.Argument(help="Another topic, or a field of your own.")],
    learner: LearnerName = "", model: TutorModel = "", fresh: Fresh = False, json: Json = False,
) -> None:  # fmt: skip
    """Carry a topic's idea into another topic, or into your own field."""
    converse("bridge", topic, other, learner, model, fresh)


def review(
    topic: Annotated[str, typer.Argument(help="Only this topic.")] = "",
    learner: LearnerName = "", model: TutorModel = "", fresh: Fresh = False, json: Json = False,
) -> None:  # fmt: skip
    """Go through the questions and cards that are due."""
    converse("review", topic, "", learner, model, fresh)


def converse(
    workflow: "Workflow", topic: str, other: str, name: str, model: str, fresh: bool
) -> None:
    """Bring the lessons up to date, and talk until the input or the conversation ends."""
    from coursemake.tutor.service import TooLongError, Tutor
    from coursemake.workflow.tutoring import Remarks

    topic = _built(topic, other)
    tutor = Tutor(options.root)
    with closing(tutor.record.database), closing(Remarks(tutor, model)) as remarks:
        learner = tutor.record.learner(learner_name(name))
        conversation = tutor.start(learner, workflow, topic, other, fresh=fresh)
        tell(f"Remarks by {remarks.name}." if remarks.name else "The tutor runs with no model.")
        if conversation.turns > 1:
            tell("Resuming where you were. --fresh starts anew.")
        turn = tutor.last(conversation)
        _show(turn)
        for message in _messages() if options.json or not turn.done else ():
            try:
                turn = _answered(tutor.reply(learner, conversation.id, message), remarks)
            except TooLongError as error:
                _show(turn.replace(move="retry", verdict=None, lead=str(error), remark="", body=""))
            if turn.done and not options.json:
                break


def _built(topic: str, other: str) -> str:
    """Make the lessons that a conversation can reach, and return the topic's id."""
    from coursemake.cli.builder import make, opened
    from coursemake.tutor.catalogue import NEEDED, OUTLINE, named
    from coursemake.workflow.summary import summarise

    with opened() as course:
        topic = topic and course.inputs(topic).id
        entries = {entry.id: entry for entry in course.outline.topics}
        wanted = [topic, *entries[topic].related] if topic else list(entries)
        wanted += [found.id] if other and (found := named(course.outline, other)) else []
        for one in wanted:
            wanted += [id for id in entries[one].prerequisites if id not in wanted]
        make(
            course,
            [
                OUTLINE,
                *(f"build/lessons/{id}/{one}" for id in dict.fromkeys(wanted) for one in NEEDED),
            ],
        )
        if failures := summarise(course.root, [topic], ()).failures() if topic else None:
            raise GateError("\n".join((*failures, "A lesson that fails its checks is not taught.")))
    return topic


def _messages() -> Iterator[str]:
    """The lines of standard input. A person's empty line is no message."""
    from coursemake.cli.lines import lines

    prompts = sys.stdin.isatty() and not options.json
    source = lines()
    while True:
        if prompts:
            print("> ", end="", flush=True)
        line = next(source, None)
        if line is None:
            return
        if line.strip() or options.json:
            yield line


def _answered(reply: "Reply", remarks: "Remarks") -> "Turn":
    if not remarks.wanted(reply):
        _show(reply.turn)
        return reply.turn
    if options.json:
        _show(turn := remarks.add(reply, lambda _: None))
        return turn
    _print(reply.turn.lead)
    turn = remarks.add(reply, lambda sentence: _print(f"[AI] {sentence}"))
    _show(turn.replace(lead="", remark=""))
    return turn


def _show(turn: "Turn") -> None:
    if options.json:
        print(jsonlib.dumps(turn.model_dump(mode="json"), ensure_ascii=False), flush=True)
    else:
        _print(turn.say)
    if turn.notice:
        tell(turn.notice)


def _print(text: str) -> None:
    from coursemake.cli.terminal import shown

    if text:
        print(f"\n{shown(text)}", flush=True)
