"""The commands that make and print one artifact of one topic."""

import json as jsonlib
from collections.abc import Callable
from typing import Annotated, Any

import typer

from coursemake.cli.context import Json, Topic, answer, from_here, tell
from coursemake.cli.learn import Fresh, LearnerName, TutorModel, converse
from coursemake.core.errors import InputError


def plan(topic: Topic, json: Json = False) -> None:
    """Make and print a topic's lesson plan."""
    _show(topic, "plan.json", "plan.md")


def map_(topic: Topic, json: Json = False) -> None:
    """Make a topic's concept map, and print its Mermaid source."""
    _show(topic, "map.json", "map.mmd")


def animate(topic: Topic, json: Json = False) -> None:
    """Make a topic's animation, and print its storyboard."""
    _show(topic, "animation/manifest.json", "animation/storyboard.md")


def verify(topic: Topic, json: Json = False) -> None:
    """Check a topic's claims, and print each beside its evidence."""
    _show(topic, "checklist.json", "checklist.md", page="checklist.html")


def quiz(
    topic: Topic,
    live: Annotated[bool, typer.Option("--live", help="Take it with the tutor.")] = False,
    learner: LearnerName = "", model: TutorModel = "", fresh: Fresh = False, json: Json = False,
) -> None:  # fmt: skip
    """Make and print a topic's quiz, with its keys. With --live or --learner, take it."""
    if live or learner:
        converse("quiz", topic, "", learner, model, fresh)
    elif model or fresh:
        raise InputError("--model and --fresh go with --live")
    else:
        _show(topic, "quiz.json", _quiz)


def cards(topic: Topic, json: Json = False) -> None:
    """Make and print a topic's flashcards."""
    _show(topic, "cards.json", _cards)


def _show(topic: str, name: str, readable: str | Callable[[Any], str], page: str = "") -> None:
    from coursemake.cli.builder import exit_code, make, opened
    from coursemake.workflow.summary import summarise

    with opened() as course:
        identity = course.inputs(topic).id
        folder = course.root / "build/lessons" / identity
        names = {name, "checklist.json", name if callable(readable) else readable}
        make(course, [f"build/lessons/{identity}/{one}" for one in sorted(names)])
        summary = summarise(course.root, [identity], ())
        for failure in summary.failures():
            tell(failure)
        if summary.failures() and name != "checklist.json":
            answer({"error": "\n".join(summary.failures())}, "")
        else:
            data = jsonlib.loads((folder / name).read_bytes())
            shown = readable(data) if callable(readable) else (folder / readable).read_text("utf-8")
            if page:  # The rule that makes the text makes it too.
                shown += f"\nEach claim beside its passage: {from_here(folder / page)}"
            answer(data, shown)
    raise typer.Exit(exit_code(course, summary))


def _quiz(data: Any) -> str:
    shown = []
    for number, item in enumerate(data["items"], 1):
        options = (f"[{'x' if o['correct'] else ' '}] {o['text']}" for o in item.get("options", ()))
        key = "\n".join(options) or f"Answer: {item['answer']}"
        entry = f"{number}. {item['prompt']}\n{key}\n({item['source']}){_by(item)}"
        shown.append(entry.replace("\n", "\n   "))
    return "\n\n".join(shown) or "The notes give no questions. The plan says what they lack."


def _by(entry: Any) -> str:
    return f" (drafted by {entry['drafted']})" if "drafted" in entry else ""


def _cards(data: Any) -> str:
    shown = (f"{card['front']}\n    → {card['back']}{_by(card)}" for card in data["cards"])
    return "\n\n".join(shown) or "The notes give no cards. The plan says what they lack."
