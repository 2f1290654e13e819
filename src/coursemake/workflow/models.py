"""Which model plays a role, and the adapter that calls it."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_config_path

from coursemake.adapters import nli
from coursemake.adapters.providers import provider_of
from coursemake.core.errors import InputError
from coursemake.core.model import Model, ProviderError, Reply, Request, Traits
from coursemake.core.typed import load
from coursemake.workflow.settings import Models, Personal, Settings, is_nli, model_name, typed_text

ROLES = tuple(name for name in Models.model_fields if name != "default")


class Choice(NamedTuple):
    """A model as the settings give it."""

    model: str = "local"
    effort: str = ""
    tools: bool | None = None
    window: int | None = None
    source: str = ""
    """The file that names it."""

    def __str__(self) -> str:
        return f"{self.model} at {self.effort} effort" if self.effort else self.model

    @property
    def configured(self) -> bool:
        """Whether someone chose it."""
        return bool(self.source)


def personal_settings() -> Path:
    """The user's own settings, which hold wherever a course's say nothing."""
    return user_config_path("coursemake") / "settings.yaml"


def given(path: Path) -> Models:
    """The models that a `course.yaml`, or the user's own settings, name."""
    name = _shown(path)
    if path == personal_settings():
        return load(Personal, typed_text(path, name), name).value.models
    return load(Settings, typed_text(path, name), name).value.models


def checked(name: str) -> str:
    """A name as it was given to `--model`."""
    try:
        return model_name(name.strip())
    except ValueError as error:
        raise InputError(f"--model: {error}") from None


def chosen(root: Path, role: str) -> Choice:
    """The course's model for a role, or its default; then the user's own; else `local`."""
    return next(iter(_choices(root, role)), Choice())


def choose(root: Path, role: str, name: str = "") -> Model:
    """The role's model, or the one named. It needs no key, extra or download until it is called."""
    return adapter(named(root, role, name) if name else chosen(root, role))


def named(root: Path, role: str, name: str) -> Choice:
    """A model, with the effort, tools and window that the settings give it for this role."""
    name = checked(name)
    return next((one for one in _choices(root, role) if one.model == name), Choice(name))


def lack(name: str, root: Path = Path()) -> str:
    """Why a model can't be called from here, or nothing. It runs no program and asks no server."""
    if is_nli(name):
        return nli.named(name, root).lack
    provider = provider_of(name)
    if provider and provider.name == "local":
        from coursemake.adapters.local.server import weights

        try:
            weights(name)
        except ProviderError as error:
            return str(error)
    return provider.lack if provider else ""


def unusable(name: str) -> str:
    """The same, but it loads litellm to see whether a name of no listed provider has any."""
    if provider_of(name):
        return lack(name)
    from coursemake.adapters.litellm_runtime import library

    litellm = library()
    is_known = name.partition("/")[0] in litellm.provider_list or name in litellm.model_cost
    return "" if is_known else "no provider is known for it; write it as PROVIDER/MODEL"


def readiness(name: str, root: Path = Path()) -> str:
    """What is known, without calling it, of whether a model will answer."""
    if name == "none":
        return "no model is called for it"
    if is_nli(name):
        judge = nli.named(name, root)
        return judge.lack or ("it is here" if judge.is_here else "it is fetched at its first use")
    provider = provider_of(name)
    if not provider:
        return "not checked, since its key is known only to litellm"
    if told := lack(name):
        return told
    if found := provider.key or provider.base:
        return f"{found} is set"
    if provider.program:
        return f"`{provider.program}` is installed"
    return "it is pulled" if provider.name == "local" else "it needs no key, only a running server"


def _choices(root: Path, role: str) -> list[Choice]:
    found = []
    for path in (root / "course.yaml", personal_settings()):
        models = given(path)
        for one in filter(None, (getattr(models, role), models.default)):
            found.append(Choice(one.model, one.effort or "", one.tools, one.window, _shown(path)))
    return found


def _shown(path: Path) -> str:
    return str(path) if path == personal_settings() else path.name


def adapter(choice: Choice) -> Model:
    """The model that a choice names."""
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
