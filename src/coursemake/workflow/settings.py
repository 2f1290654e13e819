"""The contract of `course.yaml`, and reading the small files that a teacher types."""

import re
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from coursemake.coach.settings import Coaching
from coursemake.core import files, typed
from coursemake.core.errors import InputError
from coursemake.core.redaction import redact
from coursemake.core.typed import (
    Folded,
    LanguageCode,
    Text,
    Texts,
    Typed,
    TypedFile,
    listed,
    shorthand,
)

FILE = "course.yaml"
Effort = Literal["low", "medium", "high"]
_ELSEWHERE = "keys and addresses go in the environment, as in OPENAI_API_KEY and OPENAI_API_BASE"


class Terms(Typed):
    """Whose a work is, and what others may do with it."""

    attribution: Texts = ()
    """Its authors, its copyright and where it came from, a line each."""
    licence: Text | None = None
    """The licence's name, such as `CC BY 4.0`."""
    license: Text | None = None
    """The other spelling of `licence`."""

    @model_validator(mode="after")
    def _is_spelt_one_way(self) -> Self:
        if self.licence and self.license:
            raise ValueError("give `licence` or `license`, not both")
        return self

    @property
    def terms(self) -> str:
        """The licence's name on one line, however the key was spelt."""
        return " ".join((self.licence or self.license or "").split())


class Source(Terms):
    """A work that the course draws on."""

    source: Text
    """Its title."""


def model_name(name: str) -> str:
    """A model's name, checked. Some providers would send the key to an address in it."""
    if "://" in name or redact(name) != name:
        raise ValueError(f"give a model's name; {_ELSEWHERE}")
    provider, slash, rest = name.partition("/")
    if provider.lower() == "nli":
        raise ValueError("`nli` can only be the judge; give a chat model's name")
    if name.lower() == "none":
        raise ValueError("only the judge can be `none`; for no model, leave this out")
    if slash or name.lower() in ("local", "claude-cli", "codex-cli"):
        name = provider.lower() + slash + rest
    form = r"local/[^\x00-\x1f]{1,300}|(?!.*/-)\w[\w./:@+-]{0,200}(?<![/.:])"
    if not re.fullmatch(form, name, re.ASCII):
        raise ValueError("give just a model's name, such as local or openai/gpt-5.6")
    return name


def judge_model(name: str) -> str:
    """A judge's name, checked: `nli`, `nli/NAME`, `none` or a chat model's."""
    kind, _, source = name.partition("/")
    if name.lower() in ("nli", "none"):
        return name.lower()
    if kind.lower() != "nli":
        return model_name(name)
    source = source.rstrip("/")
    if "://" in name or redact(name) != name or not re.fullmatch(r"[^\x00-\x1f]{1,300}", source):
        raise ValueError("after nli/ give a Hugging Face name, such as OWNER/MODEL, or a folder")
    return f"nli/{source}"


def is_nli(name: str) -> bool:
    """Whether a judge's name is that of a local classifier."""
    return name.partition("/")[0] == "nli"


class Role(Typed):
    """The model that plays a role."""

    model: Annotated[Text, AfterValidator(model_name)]
    """A litellm name, `local`, `claude-cli` or `codex-cli`."""
    effort: Annotated[Effort, Folded] | None = None
    """How long it thinks. The default is the model's own."""
    tools: bool | None = None
    """Whether it calls tools. If not, the program guides it."""
    window: int | None = Field(default=None, ge=1024, le=100_000_000)
    """The tokens of prompt and reply that it can hold."""

    @model_validator(mode="before")
    @classmethod
    def _names_no_access(cls, data: object) -> object:
        keys = map(typed.fold, data) if isinstance(data, dict) else ()
        if any(re.search(r"(?:^|_)(?:key|url|base|endpoint)$", key) for key in keys):
            raise ValueError(_ELSEWHERE)
        return data


class JudgeRole(Role):
    """The model that checks claims against passages."""

    model: Annotated[Text, AfterValidator(judge_model)] = "nli"
    """`nli`, `nli/` and a Hugging Face name or a folder, `none`, or a chat model's name."""
    threshold: float | None = Field(default=None, ge=0.5, le=1)
    """The score from which a local judge's word is taken."""

    @model_validator(mode="after")
    def _has_scores(self) -> Self:
        if self.threshold and self.model != "none" and not is_nli(self.model):
            raise ValueError("a chat model gives no scores, so `threshold` is only for `nli`")
        return self


_Role = Annotated[Role, shorthand(Role, "model")]


class Models(Typed):
    """The model of each role."""

    default: _Role | None = None
    """For every role that is not given."""
    coder: _Role | None = None
    """Solves code tasks and exercises."""
    author: _Role | None = None
    tutor: _Role | None = None
    judge: Annotated[JudgeRole, shorthand(JudgeRole, "model")] | None = None
    """Only a course's own file chooses it, and `default` never does."""
    coach: _Role | None = None


class Drafting(Typed):
    """How much the author model is asked for."""

    passages: int = Field(default=6, ge=1, le=200)
    """How many of a topic's best passages it works on."""
    spares: int = Field(default=6, ge=0, le=200)
    """How many more it may try, while a topic has gained too few misconceptions or questions."""
    repairs: int = Field(default=1, ge=0, le=5)
    """How often a draft that fails its check goes back to the model."""
    cap: float = Field(default=2, ge=0, le=1_000_000)
    """The US dollars that one build may spend on the author and the judge."""
    calls: int = Field(default=1000, ge=0, le=1_000_000)
    """The calls that one build may make to them, which bounds a model whose price is not known."""
    at_once: int = Field(default=4, ge=1, le=64)
    """How many calls may be under way together. The local model takes one."""


class Personal(TypedFile):
    """A user's own settings, for every course."""

    models: Annotated[Models, shorthand(Models, "default")] = Field(default_factory=Models)
    """A model's name, or one for each role."""


class Settings(Terms, TypedFile):
    """A course's settings. Every one is optional."""

    id: Text | None = None
    """A name that stays when the title changes."""
    title: Text | None = None
    language: LanguageCode | None = None
    """A language code, such as `es`. The default is told from each document's words."""
    domain: Text = "general"
    """The subject of the topics whose overlays name none."""
    minutes: int = Field(default=50, ge=10, le=600)
    """The length of a lesson."""
    topics: Texts = ()
    """Folders of notes besides `topics/`. They are read and never written to."""
    references: Texts = ()
    """Folders or files, such as a textbook, that the notes and claims are checked against."""
    drafting: Drafting = Field(default_factory=Drafting)
    exclude: Texts = ()
    """Patterns of files and folders to leave out, such as `drafts` or `*-old.md`."""
    run_code: bool = False
    """Whether to run the Python in the notes and compare the output that they give."""
    check_seconds: float = Field(default=10, gt=0, le=600)
    """The time limit of one algebra or run check."""
    credits: Annotated[
        tuple[Annotated[Source, shorthand(Source, "source")], ...], listed(str | Source)
    ] = ()
    """Sources to credit, besides those whose files declare their own terms."""
    models: Annotated[Models, shorthand(Models, "default")] = Field(default_factory=Models)
    """A model's name, or one for each role."""
    coach: Coaching = Field(default_factory=Coaching, exclude=True)
    """No target depends on it."""


def is_course(root: Path) -> bool:
    """Whether a folder is meant as a course. Nothing is written to one that is not."""
    return (root / "topics").is_dir() or any(root.glob("course.y*ml"))


def course_settings(root: Path) -> Settings:
    """What `course.yaml` says, without a survey of the course."""
    return typed.load(Settings, typed_text(root / FILE, FILE), FILE).value


def typed_text(path: Path, name: str) -> str:
    """The text of a YAML file, which is empty if there is none."""
    try:
        if path.stat().st_size > typed.MAX_BYTES:
            raise InputError(f"{name}: larger than the limit of {typed.MAX_BYTES:,} bytes")
        return files.decode(path.read_bytes(), name)
    except FileNotFoundError:
        if path.with_suffix(".yml").is_file():
            raise InputError(f"{name.removesuffix('aml')}ml: rename it to {path.name}") from None
        return ""
    except OSError as error:
        raise InputError(f"{name}: can't be read: {error.strerror}") from None
