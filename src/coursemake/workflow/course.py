"""The survey of a course: its topics, and for each one everything that its lesson depends on."""

import time
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rapidfuzz.distance import DamerauLevenshtein

from coursemake.core.errors import InputError, LimitError
from coursemake.core.files import digest, shipped
from coursemake.core.typed import load
from coursemake.lessons.signoffs import Signoffs
from coursemake.publish.outline import Entry, Navigation, Outline, navigation
from coursemake.publish.policy import Policy
from coursemake.workflow.authoring import author_key, draft_key, obstacle
from coursemake.workflow.credits import gather
from coursemake.workflow.discovery import discover
from coursemake.workflow.domains import Domains
from coursemake.workflow.inputs import Inputs
from coursemake.workflow.judges import judge_key
from coursemake.workflow.library import Library, Overlaid
from coursemake.workflow.naming import Named, arrange, name_topics, readable
from coursemake.workflow.references import References
from coursemake.workflow.settings import Settings, typed_text
from coursemake.workflow.shelf import Shelf
from coursemake.workflow.tasks import Tasks

if TYPE_CHECKING:
    from coursemake.lessons.entailment.excerpts import Excerpts
    from coursemake.workflow.drafts import Drafter

SETTINGS = "course.yaml"
POLICY = "policies/teaching.yaml"


class Course:
    """A course as its files are now."""

    def __init__(self, root: Path, tick: Callable[[int, int], None] = lambda *_: None) -> None:
        self.root = root
        settings = load(Settings, typed_text(root / SETTINGS, SETTINGS), SETTINGS)
        self.settings, self._domains = settings.value, Domains(root)
        self._domain = self._domain_data(self.settings.domain, settings.where("domain"))
        self.tasks = Tasks(root)
        self.found = discover(root, self.settings, self.tasks.repos, settings.where)
        policy = typed_text(root / POLICY, POLICY) or typed_text(shipped(POLICY), POLICY)
        self.policy = load(Policy, policy, POLICY).value
        self.library = Library(root)
        named = name_topics(self.found, self.library, tick)
        if not (named or self.tasks):
            raise InputError(
                f"{root}: there are no notes in {', '.join(map(str, self.found.folders))}"
            )
        overlays = {one.id: self.library.overlay(one.overlay) for one in named if one.overlay}
        weights = {
            one.id: w for one in named if (w := _weight(one, overlays.get(one.id))) is not None
        }
        listed_title, named = arrange(named, weights, self.found)
        for one in named:
            one.title = (one.id in overlays and overlays[one.id][1]["title"]) or one.title
        self._shelf = Shelf(self.found, self.library, tick)
        self.references = References(self.found, self.library, named, self._shelf.files)
        self._named = {one.id: one for one in named}
        self.tasks.settle(lambda wanted: self.references.topic(wanted).id)
        self.found.errors += dict.fromkeys(self.tasks.broken.values())
        self.found.warnings += self.tasks.warnings
        self._strays = self._stray_signoffs()
        self._judge = judge_key(root, self.settings)
        author = self.settings.models.author
        self._author = author_key(root, self.settings, self.tasks.policy) if author else ""
        self.topics = {one.id: self._inputs(one, overlays.get(one.id)) for one in named}
        languages = Counter(topic.language for topic in self.topics.values())
        self.outline = Outline(
            title=self.settings.title or listed_title or readable(root.name),
            language=self.settings.language
            or max(languages, key=languages.__getitem__, default="en"),
            topics=tuple(self._entry(identity) for identity in self._in_order()),
        )
        self.id = self.settings.id or self.outline.title
        """What scopes the ids of exported cards and questions."""
        self.credits = gather(self.found, self.settings, self.library, self.outline.title)
        self.library.prune()

    def inputs(self, topic: str) -> Inputs:
        """The inputs of the topic with this id, title or file name."""
        return self.topics[self.references.topic(topic).id]

    def key(self, topic: str) -> str:
        """A digest of a lesson's inputs."""
        return digest(vars(self.inputs(topic)))

    def excerpts(self, topic: str) -> "Excerpts | None":
        """What the references assert, less the topic's own notes. None if there is nothing."""
        named = self.references.topic(topic)
        return self._shelf.excerpts(named.document, self.topics[named.id].language)

    def files(self, topic: str) -> list[str]:
        """A topic's own files, less those that Snakemake can't take as an input.

        It reads a brace in a name as a wildcard, and fails a job on a file dated in the future.
        """
        named = self.references.topic(topic)
        paths = [file.path for file in (named.document, named.overlay) if file]
        shown = (self.shown(path) for path in paths if _is_past(path))
        return [name for name in shown if not set("{}") & set(name)]

    def shown(self, path: Path) -> str:
        """A path from the course's folder, if it is inside."""
        return str(path.relative_to(self.root) if path.is_relative_to(self.root) else path)

    @cached_property
    def drafter(self) -> "Drafter | None":
        """The author and the judge of this build, if the course has either."""
        if not (self._author or self._judge):
            return None
        from coursemake.workflow.drafts import Drafter

        return Drafter(self)

    @cached_property
    def own_rules(self) -> list[Path]:
        """The rule files that the course adds to the workflow's."""
        added = self.root != shipped("Snakefile").parent.resolve()
        return sorted(self.root.glob("rules/[!.]*.smk")) if added else []

    def navigation(self, topic: str) -> Navigation:
        """What a topic's page shows of the course."""
        return navigation(self.outline, self._positions[topic])

    @cached_property
    def _positions(self) -> dict[str, int]:
        return {entry.id: index for index, entry in enumerate(self.outline.topics)}

    def _inputs(self, named: Named, overlay: tuple[str, Overlaid] | None) -> Inputs:
        part, said = named.part, overlay[1] if overlay else None
        languages = (
            said and said["language"],
            part and part["declared"],
            self.settings.language,
            part and part["detected"],
            said and said["detected"],
        )
        inputs = Inputs(
            id=named.id,
            title=named.title,
            language=next((code for code in languages if isinstance(code, str) and code), "en"),
            run_code=self.settings.run_code,
            check_seconds=self.settings.check_seconds,
            domain=self._domain,
            errors=list(named.errors),
            strays=self._strays,
            references=self._shelf.key(named.document),
            judge=self._judge,
            exercises={job.id: job.key for job in self.tasks.exercises(named.id)},
        )
        if foreign := self._shelf.foreign(inputs.language):
            inputs.warnings.append(f"{named.id}: {foreign}")
        try:
            name = f"signoffs/{named.id}.yaml"
            inputs.signoffs = (name, typed_text(self.root / name, name))
        except InputError as error:
            inputs.errors.append(str(error))
        self._add_document(inputs, named)
        if overlay:
            self._add_overlay(inputs, named, *overlay)
        if self._author and (not said or said["draft"]) and not obstacle(inputs, part):
            inputs.draft = draft_key(self._author, inputs)
        return inputs

    def _domain_data(self, wanted: str, where: str) -> tuple[str, dict[str, Any]]:
        name, domain = self._domains.find(wanted, where)
        return name, domain.model_dump(mode="json", exclude_defaults=True, exclude={"aliases"})

    def _add_document(self, inputs: Inputs, named: Named) -> None:
        if not (named.part and named.document):
            return
        inputs.document = named.part["stored"]
        if named.part["drafted"]:
            from coursemake.workflow.withheld import is_withheld

            if is_withheld(self.library.document(inputs.document), inputs):
                return
        for href in named.part["links"]:
            target = self.references.link(href, named.document)
            inputs.hrefs[href] = "" if target == f"topic:{named.id}" else target
            if inputs.hrefs[href].startswith("topic:"):
                inputs.related[target[6:]] = self._named[target[6:]].title
        lost = defaultdict(list)
        for href in named.part["images"]:
            try:
                inputs.hrefs[f"!{href}"] = self.references.image(href, named, named.document)
            except LimitError as error:
                shown = href.removeprefix("wiki:")[:120]
                inputs.errors.append(f"{named.document.name}: image {shown}: {error}")
            except (InputError, OSError) as error:
                reason = error.strerror if isinstance(error, OSError) else str(error)
                lost[reason].append(href.removeprefix("wiki:")[:120])
        for reason, hrefs in lost.items():
            more = f" and {len(hrefs) - 1} more" if len(hrefs) > 1 else ""
            inputs.warnings.append(f"{named.document.name}: image {hrefs[0]}{more}: {reason}")

    def _add_overlay(self, inputs: Inputs, named: Named, content: str, said: Overlaid) -> None:
        assert named.overlay
        if said["error"]:
            inputs.errors.append(said["error"])
            return
        inputs.overlay = (named.overlay.name, content)
        if not named.document:
            bare = [one for one in self._named.values() if one.document and not one.overlay]
            near = {f"{one.stem}.yaml" for one in bare if _is_slip(one.id, named.id)}
            inputs.near = f" Should it be {' or '.join(sorted(near))}?" if near else ""
            if near:
                inputs.warnings.append(f"{named.overlay.name} has no notes.{inputs.near}")
        try:
            inputs.domain = self._domain_data(*said["domain"]) if said["domain"] else self._domain
        except InputError as error:
            inputs.errors.append(str(error))
        for source in said["sources"]:
            inputs.sources[source] = self.references.source(source, named.overlay, named.document)
        for wanted, where in said["prerequisites"]:
            try:
                earlier = self.references.topic(wanted)
                inputs.prerequisites[earlier.id] = earlier.title
            except InputError as error:
                inputs.errors.append(f"{where}: prerequisites: {error}")

    def _in_order(self) -> list[str]:
        """The arranged order, but with a topic after its prerequisites in the same unit."""
        needs = {identity: list(topic.prerequisites) for identity, topic in self.topics.items()}
        try:
            TopologicalSorter(needs).prepare()
        except CycleError as error:
            cycle = error.args[1][::-1]
            self.found.errors.append(
                f"{self.topics[cycle[0]].overlay[0]}: the prerequisites form a cycle: "
                + " → ".join(cycle)
            )
            return list(needs)
        placed: dict[str, None] = {}
        waiting = list(reversed(needs))
        while waiting:
            unit = self._named[waiting[-1]].unit
            first = [
                n for n in needs[waiting[-1]] if n not in placed and self._named[n].unit == unit
            ]
            if first:
                waiting += reversed(first)
            else:
                placed[waiting.pop()] = None
        return list(placed)

    def _entry(self, identity: str) -> Entry:
        topic = self.topics[identity]
        return Entry(
            id=identity,
            title=topic.title,
            unit=self._named[identity].unit,
            prerequisites=tuple(topic.prerequisites),
            related=tuple(topic.related),
        )

    def _stray_signoffs(self) -> list[str]:
        found = []
        for path in sorted(self.root.glob("signoffs/*.yaml")):
            name = f"signoffs/{path.name}"
            if path.stem in self._named:
                continue
            self.found.warnings.append(
                f"{name}: no topic has this id, so its verdicts apply to the same claims in any "
                "topic. If the topic was renamed, rename this file to its new id."
            )
            try:
                written = typed_text(path, name)
                load(Signoffs, written, name)
                found.append(written)
            except InputError as error:
                self.found.errors.append(str(error))
        return found


def _is_slip(one: str, other: str) -> bool:
    """Whether two ids differ by a slip of the hand, or only by a folder. Numbers are no slips."""
    digits = [[letter for letter in name if letter.isdigit()] for name in (one, other)]
    near = digits[0] == digits[1] and DamerauLevenshtein.distance(one, other) == 1
    return near or one.endswith(f"-{other}")


def _weight(named: Named, overlay: tuple[str, Overlaid] | None) -> float | None:
    given = overlay[1]["weight"] if overlay else None
    return named.part["weight"] if given is None and named.part else given


def _is_past(path: Path) -> bool:
    try:
        return max(path.stat().st_mtime, path.lstat().st_mtime) < time.time()
    except OSError:
        return False
