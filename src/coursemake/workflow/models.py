"""Which model plays a role, and the adapter that calls it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from coursemake.adapters.providers import provider_of
from coursemake.core.errors import InputError
from coursemake.core.model import Model, Reply, Request, Traits
from coursemake.core.typed import load
from coursemake.workflow.settings import Models, Personal, Role, Settings, model_name, typed_text

ROLES = tuple(name for name in Models.model_fields if name != "default")
IN_USE = ("coder",)
"""The roles that some command calls."""


class Choice(NamedTuple):
    """A model as the settings give it."""

    model: str = "local"
    effort: str = ""
    tools: bool | None = None
    window: int | None = None
    source: str = ""
    """The file that names it."""

    @property
    def configured(self) -> bool:
        """Whether someone chose it."""
        return bool(self.source)


def personal_settings() -> Path:
    """The user's own settings, which hold wherever a course's say nothing."""
    return user_config_path("coursemake") / "settings.yaml"


def chosen(root: Path, role: str) -> Choice:
    """The course's model for a role, or its default; then the user's own; else `local`."""
    return next(iter(_choices(root, role)), Choice())


def choose(root: Path, role: str, name: str = "") -> Model:
    """The role's model, or the one named. It needs no key, extra or download until it is called.

    A named model takes the effort, tools and window that the settings give it for this role.
    """
    if not name:
        return _adapter(chosen(root, role))
    try:
        name = model_name(name.strip())
    except ValueError as error:
        raise InputError(f"--model: {error}") from None
    return _adapter(next((one for one in _choices(root, role) if one.model == name), Choice(name)))


def _choices(root: Path, role: str) -> list[Choice]:
    course, own = "course.yaml", personal_settings()
    found = {
        course: load(Settings, typed_text(root / course, course), course).value.models,
        str(own): load(Personal, typed_text(own, str(own)), str(own)).value.models,
    }
    given: list[tuple[str, Role | None]] = [
        (source, getattr(models, key))
        for source, models in found.items()
        for key in (role, "default")
    ]
    return [
        Choice(one.model, one.effort or "", one.tools, one.window, source)
        for source, one in given
        if one
    ]


def _adapter(choice: Choice) -> Model:
    from coursemake.adapters.cli_models import Claude, Codex
    from coursemake.adapters.litellm_model import LiteLLM

    name, effort, tools, window, _ = choice
    provider = provider_of(name)
    model: Model
    match provider and provider.name:
        case "local":
            from coursemake.adapters.local.server import Local

            model = Local(
                name, connect=lambda url, key: LiteLLM("openai/local", base_url=url, key=key)
            )
        case "claude-cli":
            model = Claude(name, effort=effort)
        case "codex-cli":
            model = Codex(name, effort=effort)
        case _:
            return LiteLLM(name, effort=effort, tools=tools, window=window)
    return model if tools is None and window is None else _Adjusted(model, choice)


@dataclass(frozen=True)
class _Adjusted:
    """A model with the traits that the settings give it."""

    model: Model
    choice: Choice

    @property
    def name(self) -> str:
        return self.model.name

    @property
    def effort(self) -> str:
        return self.choice.effort

    @property
    def traits(self) -> Traits:
        own, given = self.model.traits, self.choice
        calls_tools = own.calls_tools if given.tools is None else given.tools
        return own._replace(calls_tools=calls_tools, window=given.window or own.window)

    def __call__(self, request: Request, seconds: float) -> Reply:
        return self.model(request, seconds)
