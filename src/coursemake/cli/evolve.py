"""`evolve`: search for a better teaching policy."""

import shlex
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.bench import Scope, Seed, experiment
from coursemake.cli.context import Json, Profile, answer, from_here

if TYPE_CHECKING:
    from coursemake.lab.evolution.records import Evolution


def evolve(
    topic: Scope = "",
    seed: Seed = 0,
    generations: Annotated[int, typer.Option(min=1, max=40)] = 10,
    population: Annotated[int, typer.Option(min=1, max=99, help="Candidates in each.")] = 20,
    profile: Profile = "",
    json: Json = False,
) -> None:
    """Search for a better teaching policy, and test it. The policy in force stays as it is."""
    from coursemake.lab.evolution.records import Evolution
    from coursemake.publish.policy import changes

    request: dict[str, object] = {
        "seed": seed,
        "generations": generations,
        "population": population,
    }
    paths = {"policy": "winner.yaml", "trace": "evolution.json", "report": "evolution.html"}
    names = (*paths.values(), "evolution.md")
    folder, code = experiment(topic, request, names, lambda lab, _: lab.scope(""))
    found = Evolution.load(folder / "evolution.json")
    changed = changes(found.incumbent, found.policy)
    data = {
        "accepted": found.accepted, "gain": found.gain.mean,
        "interval": [found.gain.low, found.gain.high], "changes": changed, "ok": not code,
        **{key: str(folder / name) for key, name in paths.items()},
        **found.model_dump(mode="json", include={"winner", "reason", "topic", "seed", "caveat"}),
    }  # fmt: skip
    lines = [_verdict(found, generations * population)]
    lines += [f"  {knob}: {old:g} → {new:g}" for knob, (old, new) in changed.items()]
    lines += ["", found.caveat, f"The report is {from_here(folder / 'evolution.html')}"]
    if found.accepted:
        which = f" {shlex.quote(from_here(folder / 'winner.yaml'))}" if found.topic else ""
        lines.append(f"To put the winner in force, run `coursemake policy adopt{which}`.")
    answer(data, "\n".join(lines))
    raise typer.Exit(code)


def _verdict(found: "Evolution", tried: int) -> str:
    if not found.accepted:
        return f"The policy in force stays the best of {tried:,} tried. {found.reason}"
    return (
        f"Of {tried:,} tried, {found.winner} wins. It gains {found.gain} points "
        f"on {found.topic or 'the course'}, with {found.learners['claim']:,} new learners."
    )
