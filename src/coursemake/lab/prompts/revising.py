"""A revision of one line, proposed by the model from written feedback on that line's failures."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from coursemake.core import text
from coursemake.core.brief import Brief, no_tools
from coursemake.core.errors import GateError
from coursemake.core.events import Verified
from coursemake.core.files import digest
from coursemake.core.governance import Budget
from coursemake.core.loop import run
from coursemake.core.model import Message, Reply
from coursemake.lab.prompts.branches import Branch, line_of
from coursemake.lab.prompts.objectives import OBJECTIVES, recites
from coursemake.lab.prompts.result import Answer, Candidate
from coursemake.lab.prompts.scoring import particular
from coursemake.lab.prompts.situations import Situation
from coursemake.lab.prompts.trials import Trials
from coursemake.tutor.catalogue import runs
from coursemake.tutor.sieve import tidied

TRIES = 2
_SHOWN = 2
"""The failing exchanges that the model sees."""
_LONGEST = 400
"""Characters."""


class Weakness(NamedTuple):
    """An objective on which a line of a template does badly."""

    branch: Branch
    aim: str
    failures: list[tuple[Situation, Answer]]
    """The worst first."""

    @property
    def lost(self) -> float:
        """The points that it costs."""
        return sum(1 - answer.scores[self.aim] for _, answer in self.failures)


class Proposal(NamedTuple):
    """The model's words, and the line that they make or why they can't be used."""

    change: str
    line: str
    refusal: str = ""


def weaknesses(
    parent: Candidate, branches: Sequence[Branch], situations: Sequence[Situation]
) -> list[Weakness]:
    """The costliest first, but every line's worst before any line's second."""
    ranked: list[tuple[int, Weakness]] = []
    for branch in branches:
        met = [(situations[at], parent.answers[at]) for at in branch.used]
        found = []
        for aim in OBJECTIVES:
            failed = [
                pair for score in (0, 0.5) for pair in met if pair[1].scores.get(aim) == score
            ]
            found += [Weakness(branch, aim, failed)] if failed else []
        ranked += enumerate(sorted(found, key=lambda one: -one.lost))
    return [one for _, one in sorted(ranked, key=lambda pair: (pair[0], -pair[1].lost))]


def propose(trials: Trials, template: str, weakness: Weakness) -> Proposal:
    """Ask for a revision. One that is refused goes back once, with the reason."""
    branch, aim, failures = weakness
    old, shown = line_of(template, branch.line), failures[:_SHOWN]
    task = trials.prompts.trying(trials.name, template).render(trials.name, **shown[0][0].values)
    values = {
        "task": task,
        "rewrites": branch.plain and bool(old),
        "line": old,
        "goal": OBJECTIVES[aim].goal,
        "failed": len(failures),
        "of": len(branch.used),
        "lack": Counter(answer.lacks[aim] for _, answer in failures).most_common(1)[0][0],
        "may_ask": all(one.values["may_ask"] for one, _ in failures),
        "exchanges": [one.values | {"reply": _quoted(answer.written)} for one, answer in shown],
    }
    messages = (
        Message(role="system", text=trials.prompts.render("evolve-system")),
        Message(role="user", text=trials.prompts.render("evolve-revise", **values)),
    )
    frame = trials.prompts.render("evolve-revise", **values | {"exchanges": []})
    given, last = f"{messages[0].text} {frame}", Proposal("", "", "its reply was cut off")

    def accept(reply: Reply, _: object) -> Verified:
        nonlocal last
        change = _instruction(reply.text)
        line = change if values["rewrites"] else f"{old} {change}".strip()
        last = Proposal(change, line, refusal(change, old, [one for one, _ in shown], given))
        told = f"Refused: {last.refusal}. Write the instruction again."
        return Verified(passed=not last.refusal, text=told if last.refusal else change)

    model, trace = trials.line(trials.subject)
    policy = trials.policy.replace(budget=trials.policy.budget.tightened(Budget(turns=TRIES)))
    basis = digest([one.text for one in messages])
    ended = run(
        Brief(trials.subject, messages, basis, facts={"aim": aim}, temperature=0), (),
        no_tools, policy, accept, model=model, trace=trace,
    )  # fmt: skip
    if ended.state in ("provider_error", "aborted") or not ended.spent.turns:
        raise GateError(ended.reason)
    return last


def _quoted(written: str) -> str:
    return json.dumps(text.shorten(tidied(written), 200), ensure_ascii=False)


def _instruction(written: str) -> str:
    said = tidied(written.rpartition("</think>")[2])
    said = re.sub(r"^(?:\w+ ){0,2}(?:instruction|sentence|add) ?: ?", "", said, flags=re.IGNORECASE)
    return said[1:-1] if re.fullmatch(r'"[^"]*"|“[^“”]*”', said) else said


def refusal(change: str, old: str, seen: Sequence[Situation], given: str = "") -> str:
    """Why a model's words can't go into a template. Words that are in `given` copy nothing."""
    if re.search("[{}]", change):
        return "it holds braces, and an instruction is plain text"
    if len(text.words(change)) < 4 or len(change) > _LONGEST:
        return "it is not one or two short sentences"
    if recites(change):
        return "it lists objectives, and does not say what to do"
    if " ".join(text.words(change)) in " ".join(text.words(old)):
        return "it says nothing new"
    if any(_copies(change, one, given) for one in seen):
        return "it has words of one example, and it must fit every lesson"
    return ""


def _copies(change: str, situation: Situation, given: str) -> bool:
    """Whether it has a situation's key, a term of its lesson, or several of its words."""
    scene, material = situation.scene, situation.material
    fresh = particular(change, scene.language) - particular(given, scene.language)
    items = filter(None, (situation.item, situation.reply.hidden))
    names = (material.title, *material.defined, *(one.key for one in items), scene.said)
    if any(set() < particular(name, scene.language) <= fresh for name in names):
        return True
    content = f"{scene.asked} {scene.said} {scene.ideas}"
    shared = fresh & particular(content, scene.language)
    return len(shared) >= 3 or bool(shared and set(runs(change)) & set(runs(content)))
