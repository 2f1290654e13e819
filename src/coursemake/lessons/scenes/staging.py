"""What each grammar could show of a lesson that has passed the gate."""

from collections.abc import Callable, Mapping

from coursemake.core.text import counted
from coursemake.core.typed import Loaded, Path
from coursemake.lessons.checks import Checks
from coursemake.lessons.drafting.draft import Dropped
from coursemake.lessons.entries import author
from coursemake.lessons.lesson import Claim, Lesson
from coursemake.lessons.overlay import Overlay
from coursemake.lessons.scenes import arranged, chances, derived, given, plots, traces
from coursemake.lessons.scenes.given import GRAMMARS, Grammar, MisfitError
from coursemake.lessons.scenes.staged import Data, Scene
from coursemake.lessons.topic import Topic, unmarked


def scenes(
    lesson: Lesson,
    topic: Topic,
    overlay: Loaded[Overlay],
    verified: Mapping[Path, Claim | None],
    checks: Checks,
) -> tuple[list[Scene], list[str], list[Dropped]]:
    """A scene for each grammar, and warnings. `verified` has the overlay's statements by path.

    Raises InputError for data that can't be right, unless a model drafted it: that gets a note.
    """
    claims = lesson.by_id()
    computed = [
        (claims[claim.id], evidence)
        for claim, evidence in topic.claims
        if evidence and evidence.equal and claim.id in claims
    ]
    unaided: dict[Grammar, Callable[[], Scene]] = {
        "function-graph": lambda: derived.function_graph(
            [pair for pair in computed if (pair[0].kind, pair[0].method) == ("formula", "algebra")]
        ),
        "code-trace": lambda: derived.code_trace(lesson, checks),
        "timeline": lambda: derived.timeline(lesson),
        "concept-card": lambda: derived.concept_card(lesson),
    }
    found, warnings, dropped, staged = [], [], [], overlay.value.scene
    has_data = any(getattr(staged, grammar.replace("-", "_")) for grammar in GRAMMARS)
    conclusion = verified.get(("scene", "conclusion"))
    for grammar in GRAMMARS:
        key = grammar.replace("-", "_")
        scene = Scene(grammar=grammar, basis=f"The overlay has no `scene.{key}`.")
        if told := getattr(staged, key):
            own = {
                path[2:]: claim for path, claim in verified.items() if path[:2] == ("scene", key)
            }
            try:
                scene = _given(grammar, told, own, lesson, checks)
            except MisfitError as error:
                if not author(told):
                    raise overlay.error(("scene", key, *error.path), str(error)) from None
                where = next((claim.where for claim in own.values() if claim), lesson.source)
                dropped.append(Dropped(kind=grammar, where=where, reason=str(error)))
            unverified = [path for path, claim in own.items() if not claim]
            if unverified and not author(told):
                where = overlay.where("scene", key, *unverified[0])
                warnings.append(f"{where}: this is not verified. {scene.basis} See the checklist.")
        if grammar in unaided and not scene.data:
            plain = unaided[grammar]()
            scene = plain.replace(basis=f"{scene.basis} {plain.basis}") if told else plain
        # Her words about one picture would mislead beside another that stands in for it.
        if scene.standing == "given" or not has_data:
            scene = scene.replace(
                setup=unmarked(staged.setup or ""),
                predict=unmarked(staged.predict or ""),
                conclusion=arranged.said(conclusion) if conclusion else scene.conclusion,
                drafted=scene.drafted or (conclusion.drafted if conclusion else ""),
            )
        found.append(scene)
    return found, warnings, dropped


def _given(
    grammar: Grammar,
    told: object,
    own: Mapping[Path, Claim | None],
    lesson: Lesson,
    checks: Checks,
) -> Scene:
    def verified(*path: str | int) -> Claim | None:
        return own.get(path)

    data: Data | None = None
    match told:
        case given.FunctionGraph():
            data = plots.plot(told)
        case given.DistributionBars():
            data = chances.bars(told)
        case given.BeliefUpdate():
            data = chances.beliefs(told)
        case given.CodeTrace():
            data = traces.trace(told, checks.runner, checks.seconds)
        case given.Timeline():
            data = arranged.timeline(told, verified)
        case given.CaseDiagram():
            data = arranged.case(told, verified)
        case given.MindMap():
            data = arranged.mind_map(told, verified)
        case given.ConceptCard():
            data = arranged.card(told, verified, lesson.claims)
    drafted = next((claim.drafted for claim in own.values() if claim and claim.drafted), "")
    giver = f"A draft by {drafted}" if drafted else "The overlay"
    basis = f"{giver} gives `scene.{grammar.replace('-', '_')}`"
    if missing := sum(claim is None for claim in own.values()):
        basis += ", less" if data else ", but it is withheld for"
        basis += f" {counted(missing, 'unverified claim')}"
    return Scene(grammar=grammar, data=data, basis=f"{basis}.", standing="given", drafted=drafted)
