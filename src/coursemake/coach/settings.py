"""The contract of `coach:` in `course.yaml`."""

from pathlib import PurePath
from typing import Annotated, Any, Literal, get_args

from pydantic import AfterValidator, BeforeValidator, Field

from coursemake.coach.focus.settings import Focusing
from coursemake.coach.log_settings import Logs
from coursemake.coach.trigger_settings import Triggering
from coursemake.core.typed import Folded, Keyed, Text, Texts, Typed, listed, shorthand

Setting = Literal["off", "confirm", "auto"]
ModeName = Literal["study", "focus", "off_screen", "capture"]
Part = Literal["goals", "values", "habits", "off_screen", "notes"]
EffectorName = Literal[
    "capture", "taskwarrior", "marvin", "beeminder", "frame", "focus", "review", "lesson",
    "minimise",
]  # fmt: skip
EFFECTORS: tuple[str, ...] = get_args(EffectorName)
_AT_FIRST = ("capture", "focus", "review", "lesson")


def _named(data: Any) -> Any:
    """A list of names stands for those tools, with no settings."""
    names = [data] if isinstance(data, str) else data
    is_list = isinstance(names, list) and all(isinstance(name, str) for name in names)
    return {name: {} for name in names} if is_list else data


def _switched(data: Any) -> Any:
    word = data.lower() if isinstance(data, str) else ""
    return {} if word in ("on", "yes", "true") else None if word in ("off", "no", "false") else data


def _address(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")) or "@" in url or "?" in url:
        raise ValueError("give an address such as http://127.0.0.1:5600")
    return url.rstrip("/")


def _plain_text(path: str) -> str:
    if PurePath(path).suffix.lower() not in (".md", ".markdown", ".txt", ".org"):
        raise ValueError("give a file that ends in .md, .txt or .org")
    return path


_Switch = BeforeValidator(_switched)


class ActivityWatch(Typed):
    """Window and away time. The coach's own events are kept there too."""

    url: Annotated[Text, AfterValidator(_address)] = "http://127.0.0.1:5600"
    titles: bool = False
    """Whether window titles may be in the brief."""


class Taskwarrior(Typed):
    """Open tasks."""

    filter: Texts = ()
    """Words of a Taskwarrior filter, such as `project:study`."""


class Marvin(Typed):
    """Today's tasks in Amazing Marvin."""


class Beeminder(Typed):
    """Goals and their deadlines."""

    goals: Texts = ()
    """Only these."""


class Collectors(Typed):
    """The sources besides the course."""

    activitywatch: Annotated[ActivityWatch | None, _Switch] = None
    taskwarrior: Annotated[Taskwarrior | None, _Switch] = None
    marvin: Annotated[Marvin | None, _Switch] = None
    beeminder: Annotated[Beeminder | None, _Switch] = None
    logs: Logs = Field(default_factory=dict)
    """The person's own logs, by name."""


class Gated(Typed):
    """An effector."""

    gate: Annotated[Setting, Folded] = "confirm"


class Capture(Gated):
    """Adds a line to a file."""

    path: Annotated[Text, AfterValidator(_plain_text)] = "inbox.md"


class Filing(Gated):
    """Creates and completes tasks in Taskwarrior."""

    project: Text | None = None


_Gated = Annotated[Gated, shorthand(Gated, "gate")]


class Effectors(Typed):
    """One that is not named is off."""

    capture: Annotated[Capture, shorthand(Capture, "gate")] | None = None
    taskwarrior: Annotated[Filing, shorthand(Filing, "gate")] | None = None
    marvin: _Gated | None = None
    beeminder: _Gated | None = None
    frame: _Gated | None = None
    focus: _Gated | None = None
    review: _Gated | None = None
    lesson: _Gated | None = None
    minimise: _Gated | None = None


class Mode(Typed):
    """What a mode reads, and how it may act. What is left out stays as it is."""

    collectors: Annotated[tuple[Annotated[Text, Folded], ...], listed(str)] = ()
    """`course`, a tool, a log's name, or `logs` for all of those."""
    frame: Annotated[tuple[Annotated[Part, Folded], ...], listed(Part)] = ()
    effectors: Annotated[tuple[Annotated[EffectorName, Folded], ...], listed(EffectorName)] = ()


class Coaching(Typed):
    """The coach's settings. Every one is optional."""

    frame: Text | None = None
    """A folder or a file of Markdown. The default is `frame/`, or else `goals.md`."""
    learner: Text | None = None
    """Whose record is read. The default is the only learner, or else the login name."""
    brief_tokens: int = Field(default=1500, ge=300, le=20_000)
    """The most that the signals, the frame and the memory take in a brief."""
    collectors: Annotated[
        Collectors, BeforeValidator(_named, json_schema_input_type=list[str] | Collectors)
    ] = Field(default_factory=Collectors)
    effectors: Annotated[
        Effectors, BeforeValidator(_named, json_schema_input_type=list[str] | Effectors)
    ] = Field(default_factory=lambda: Effectors.model_validate({one: {} for one in _AT_FIRST}))
    modes: Annotated[dict[ModeName, Mode], Keyed] = Field(default_factory=dict)
    focus: Focusing = Field(default_factory=Focusing)
    triggers: Triggering = Field(default_factory=Triggering)

    def gates(self) -> dict[str, Setting]:
        """Each effector's gate."""
        return {name: one.gate if one else "off" for name, one in self.effectors}
