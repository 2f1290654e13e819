"""`draft`: what a model drafts for one topic, as an overlay to read or to adopt."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, ModelName, Topic, answer, from_here, tell
from coursemake.core.errors import GateError, InputError

if TYPE_CHECKING:
    from coursemake.lessons.checklist import Checklist
    from coursemake.workflow.course import Course
    from coursemake.workflow.drafts import Drafter

_NAME = "the draft"


def draft(
    topic: Topic,
    model: ModelName = "",
    adopt: Annotated[
        bool, typer.Option("--adopt", help="Add the entries to the topic's overlay.")
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Only count the calls that it would take.")
    ] = False,
    json: Json = False,
) -> None:
    """Have a model draft what a topic lacks, and print that as an overlay."""
    from coursemake.cli.builder import opened
    from coursemake.core.stopping import sigterm_as_control_c
    from coursemake.workflow.authoring import obstacle
    from coursemake.workflow.drafts import Drafter

    if adopt and dry_run:
        raise InputError("give only one of --adopt and --dry-run")
    with opened() as course, sigterm_as_control_c(course.tasks.stopping):
        named = course.references.topic(topic)
        if reason := obstacle(course.topics[named.id], named.part):
            raise InputError(reason)
        course.tasks.tell = tell
        drafter = Drafter(course, model)
        if dry_run:
            ahead = drafter.forecast([named.id])
            answer({"topic": named.id} | ahead.model_dump(), "\n".join(ahead.lines()))
        else:
            _draft(course, drafter, named.id, adopting=adopt)
    raise typer.Exit(drafter.exit_code())


def _draft(course: "Course", drafter: "Drafter", topic: str, *, adopting: bool) -> None:
    from coursemake.core.stopping import GRACE_SECONDS
    from coursemake.workflow import draft_text
    from coursemake.workflow.account import Account
    from coursemake.workflow.adopt import adopt

    try:
        made = drafter.draft(topic)
    except KeyboardInterrupt:
        drafter.wait(GRACE_SECONDS)
        raise
    if drafter.errors:
        raise InputError(drafter.errors[0])
    entries = draft_text.entries(made.overlay)
    text = draft_text.written(entries) if entries else ""
    checklist = _checked(course, drafter, topic, text).replace(dropped=made.dropped)
    account = Account.of(drafter, [checklist], drafts=True)
    for line in (account.ran(), *account.troubles()):
        tell(line)
    heading = f"Drafted for {topic} by {drafter.author}, and judged by {drafter.judge_name}."
    if not made.asked:
        heading = f"Nothing to draft: {topic} lacks nothing that its notes could support."
    body = draft_text.annotated(text, checklist.claims, made.dropped)
    shown = f"{draft_text.comment(heading)}\n{body}".rstrip() + "\n"
    path, added = None, 0
    if adopting and account.unfinished:
        tell("Nothing was adopted, as the draft is not whole.")
    elif adopting:
        path, added = adopt(course, topic, made.overlay)
        gained = f"Added {added:,} {'entry' if added == 1 else 'entries'}"
        tell(
            f"{gained} to {from_here(path)}."
            if path and added
            else "There is nothing new to adopt."
        )
    if advice := entries and _advice(course, topic, drafter.author, adopting=adopting):
        tell(advice)
    data = made.model_dump(mode="json", include={"topic", "asked", "dropped"}) | {
        "ok": not drafter.exit_code(),
        "overlay": entries,
        "yaml": shown,
        "claims": [claim.model_dump(mode="json") for claim in checklist.claims],
        "models": account.model_dump(mode="json"),
        "adopted": added,
        "path": path and str(path),
    }
    answer(data, shown)


def _checked(course: "Course", drafter: "Drafter", topic: str, text: str) -> "Checklist":
    """The gate's word on a text as the topic's overlay, which is what adopting it would give."""
    from coursemake.lessons.checklist import Checklist

    inputs, notes = course.topics[topic], course.references.topic(topic).document
    if not text:
        return Checklist(topic=topic, title=inputs.title, claims=())
    assert notes
    source = course.library.document(inputs.document).source
    sources = {source: course.references.source(source, notes, notes)}
    checklist, _ = drafter.lesson(replace(inputs, overlay=(_NAME, text), sources=sources), (), None)
    if checklist.errors:
        raise GateError("\n".join(checklist.errors))
    own = (claim for claim in checklist.claims if claim.where.startswith(f"{_NAME}:"))
    return checklist.replace(claims=tuple(own))


def _advice(course: "Course", topic: str, author: str, *, adopting: bool) -> str:
    inputs, given = course.topics[topic], course.settings.models.author
    if adopting:
        needs = "They wait unverified until course.yaml has `judge: nli` under `models:`."
        return "" if inputs.judge or course.settings.models.judge else needs
    model = f" --model {author}" * (not given or given.model != author)
    adopt = f"run `coursemake draft {topic}{model} --adopt`"
    if inputs.draft and not model:
        return f"Builds use this draft. To edit it as your own, {adopt}."
    change = f"write `author: {author}` under `models:` in course.yaml"
    change = change if model else "take `draft: false` out of the topic's overlay"
    return f"Builds don't use this draft. To have it in the lesson, {change}, or {adopt}."
