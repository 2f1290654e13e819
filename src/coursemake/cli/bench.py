"""`bench`: the course's plans, put to simulated learners."""

from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from coursemake.cli.context import Json, Profile, answer, from_here, options, tell
from coursemake.core.errors import InputError
from coursemake.core.text import bare, counted

if TYPE_CHECKING:
    from coursemake.lab.benchmark.results import Benchmark
    from coursemake.workflow.lab import Lab

Scope = Annotated[str, typer.Argument(help="One topic. The default is the whole course.")]
Seed = Annotated[int, typer.Option("--seed", help="The same seed gives the same result.")]
_UNTAUGHT = "(no teaching)"
_UNRECORDED = "No baseline was recorded, since the build failed."
_MOST_TOPICS = 30


def bench(
    topic: Scope = "",
    policy: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A policy to try, not the one in force.")
    ] = None,
    seed: Seed = 0,
    learners: Annotated[
        int | None, typer.Option(min=100, max=100_000, help="How many. The default is 1,000.")
    ] = None,
    dialogue: Annotated[
        bool, typer.Option("--dialogue", help="Run the tutor against difficult learners instead.")
    ] = False,
    model: Annotated[str, typer.Option(metavar="NAME", help="With --dialogue, the tutor's.")] = "",
    learner_model: Annotated[
        str, typer.Option(metavar="NAME", help="With --dialogue, one that plays the learners.")
    ] = "",
    record: Annotated[
        bool, typer.Option("--record", help="Keep the scores as the baseline of `release`.")
    ] = False,
    profile: Profile = "",
    json: Json = False,
) -> None:
    """Simulate learners on each plan, and say what to add to which lesson."""
    if record and (topic or policy or dialogue):
        raise InputError(
            "--record is for the whole course under the policy in force, "
            "so it takes no topic, --policy or --dialogue"
        )
    if dialogue:
        from coursemake.cli.dialogues import bench_dialogues

        if policy or learners:
            raise InputError("--policy and --learners don't go with --dialogue")
        return bench_dialogues(topic, seed, model, learner_model)
    if model or learner_model:
        raise InputError("--model and --learner-model go with --dialogue")
    from coursemake.lab.benchmark.results import Benchmark
    from coursemake.workflow.policies import read_policy

    request: dict[str, object] = {"seed": seed} | ({"learners": learners} if learners else {})
    if policy:
        request["policy"] = read_policy(policy).model_dump()
    names = ("bench.json", "bench.md", "bench.html")
    folder, code = experiment(topic, request, names, lambda lab, one: lab.scope(one))
    found = Benchmark.load(folder / "bench.json")
    data = found.model_dump(mode="json", exclude={"parameters"})
    lines = [_summary(found), f"The report is {from_here(folder / 'bench.html')}"]
    if record:
        data["baseline"], told = (None, _UNRECORDED) if code else _record(found)
        lines.append(told)
    answer(
        {"score": found.score, "ok": not code, "report": str(folder / "bench.html")} | data,
        "\n".join(lines),
    )
    raise typer.Exit(code)


def _record(found: "Benchmark") -> tuple[str, str]:
    """Write the baseline. Returns its path, and what to tell."""
    from coursemake.workflow.release import baseline, standing

    root, new = options.root, baseline.baseline_of(options.root, found)
    try:
        old = baseline.recorded(root)
    except InputError:
        old = None
    if new != old:
        standing.withdraw(root)
        new.save(root / baseline.FILE)
    before = f", in place of {old.score:.2f}" if old else ""
    told = f"Recorded {new.score:.2f}{before}. Commit {from_here(root / baseline.FILE)}."
    return str(root / baseline.FILE), told


def experiment(
    topic: str, request: dict[str, object], names: Sequence[str],
    using: Callable[["Lab", str], Sequence[str]],
) -> tuple[Path, int]:  # fmt: skip
    """Make files of the lab. Returns their folder, and the exit code of the topics used."""
    from coursemake.cli.builder import exit_code, make, opened
    from coursemake.workflow import targets
    from coursemake.workflow.lab import Lab
    from coursemake.workflow.summary import summarise

    with opened() as course:
        if not course.topics:
            raise InputError(f"{course.root}: there are no lessons to simulate")
        topic = course.inputs(topic).id if topic else ""
        lab = Lab(course, request)
        used, wanted = using(lab, topic), [targets.lab(topic) + name for name in names]
        make(course, [*lab.material(*used), *wanted], {"lab": request})
        summary = summarise(course.root, used, course.found.errors)
    if course.found.skipped and not topic:
        tell(f"Not lessons, so left out: {', '.join(course.found.skipped[:10])}")
    for failure in summary.failures():
        tell(failure)
    return course.root / targets.lab(topic), exit_code(course, summary)


def _summary(found: "Benchmark") -> str:
    whole = found.findings
    score = whole.taught.score
    width = max(len(_UNTAUGHT), *(len(one.topic) for one in found.topics))
    names = ("mastery", "retention", "transfer", "engagement", "confusion")
    lines = [
        f"Score {score.mean:.2f} ({score.low:.2f} to {score.high:.2f}), where no teaching is 0. "
        f"{counted(len(found.topics), 'topic')}, {found.learners:,} learners, seed {found.seed}.",
        "",
        f"{'score':>{width + 7}}" + "".join(f"{name:>11}" for name in names),
    ]
    weakest = sorted(found.topics, key=lambda one: one.findings.taught.score.mean)
    rows = [(one.topic, one.findings.taught) for one in weakest[:_MOST_TOPICS]]
    for name, row in (*rows, (_UNTAUGHT, whole.untaught)):
        shares = "".join(f"{getattr(row, one).mean:>10.0f}%" for one in names)
        lines.append(f"{name:<{width}}{row.score.mean:>7.1f}{shares}")
    lines += [f"… and {len(weakest) - len(rows)} that score higher"] * (len(weakest) > len(rows))
    lines.append("")
    for label, group in (("Strongest", whole.strongest), ("Weakest", whole.weakest)):
        lines.append(f"{label} tenth: {group.mastery.mean:.0f}% mastery; {group.name}.")
    return "\n".join([*lines, *_advice(found), "", found.caveat])


def _advice(found: "Benchmark") -> list[str]:
    """For a course, the largest gain of each kind."""
    advice = [(one.topic, said) for one in found.topics for said in one.advice]
    advice.sort(key=lambda pair: -pair[1].gain.mean if pair[1].gain else -100)
    kinds = Counter(said.kind for _, said in advice)
    lines = ["", "What would help most, in points:"] * bool(advice)
    for topic, said in advice:
        if count := kinds.pop(said.kind, 0):
            gain = f" ({said.gain.mean:+.1f})" if said.gain else ""
            more = f" [The like in {counted(count - 1, 'more lesson')}.]" * (count > 1)
            lines.append(f"  {topic}{gain}: {bare(said.why)} {bare(said.do)}{more}")
    return lines
