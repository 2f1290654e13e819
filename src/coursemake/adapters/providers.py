"""The providers that Coursemake knows by name, and what each needs. Nothing here calls one."""

import os
import re
import shutil
from typing import NamedTuple


class Provider(NamedTuple):
    """A source of models. Any other that litellm knows works too, unchecked until it is called."""

    name: str
    """What stands before the slash in a model's name."""
    models: tuple[str, ...]
    """Names to suggest, as `--model` takes them."""
    keys: tuple[str, ...] = ()
    """The variables that may hold its key."""
    bases: tuple[str, ...] = ()
    """The variables that may hold the address of a server that needs no key."""
    program: str = ""

    @property
    def key(self) -> str:
        """The name of the key variable that is set, if any."""
        return _first_set(self.keys)

    @property
    def base(self) -> str:
        """The name of the address variable that is set, if any."""
        return _first_set(self.bases)

    @property
    def lack(self) -> str:
        """Why it can't be called, or nothing."""
        if self.program and not shutil.which(self.program):
            return f"the `{self.program}` program is not on PATH"
        if self.keys and not self.key and not self.base:
            return f"{self.keys[0]} is not set"
        return ""


def _hosted(name: str, *models: str, keys: str = "", bases: str = "") -> Provider:
    variables = (f"{name.upper()}_API_KEY", *keys.split())
    named = tuple(f"{name}/{model}" for model in models)
    return Provider(name, named, variables, tuple(bases.split()))


PROVIDERS = {
    provider.name: provider
    for provider in (
        Provider("local", ("local",)),
        _hosted(
            "anthropic",
            "claude-sonnet-5-5",
            "claude-haiku-5-5",
            "claude-opus-5-5",
            keys="ANTHROPIC_AUTH_TOKEN",
        ),
        _hosted("openai", "gpt-5.6", "gpt-5.4-mini", bases="OPENAI_BASE_URL OPENAI_API_BASE"),
        _hosted("gemini", "gemini-flash-latest", "gemini-pro-latest", keys="GOOGLE_API_KEY"),
        _hosted("mistral", "mistral-large-latest", "mistral-small-latest"),
        _hosted("deepseek", "deepseek-v4-flash", "deepseek-v4-pro"),
        _hosted("groq", "openai/gpt-oss-120b", "openai/gpt-oss-20b"),
        _hosted("xai", "grok-4.7"),
        _hosted("openrouter", "anthropic/claude-fable-5.2"),
        Provider("ollama", ("ollama/llama3.1",), bases=("OLLAMA_API_BASE",)),
        Provider(
            "claude-cli", ("claude-cli", "claude-cli/sonnet", "claude-cli/opus"), program="claude"
        ),
        Provider("codex-cli", ("codex-cli",), program="codex"),
    )
}
_FORMS = {
    "local": r"local(?:$|/)",
    "ollama": r"ollama(?:_chat)?/",
    "claude-cli": r"claude-cli$",
    "codex-cli": r"codex-cli$",
    "anthropic": r"claude-[^/]*$",
    "openai": r"(?:gpt-|o\d)[^/]*$",
}


def provider_of(model: str) -> Provider | None:
    """The provider of a model's name, if it is one of these."""
    formed = (name for name, form in _FORMS.items() if re.match(form, model))
    return PROVIDERS.get(next(formed, model.partition("/")[0] if "/" in model else ""))


def keyed() -> list[Provider]:
    """The providers whose key is set."""
    return [provider for provider in PROVIDERS.values() if provider.key]


def offer() -> str:
    """A sentence, after a space, that offers a provider whose key is set. Or nothing."""
    for other in keyed():
        return (
            f" {other.key} is set, so you could use `--model {other.models[0]}`, or keep that "
            f"choice with `coursemake setup --provider {other.name}`."
        )
    return ""


def _first_set(variables: tuple[str, ...]) -> str:
    return next((name for name in variables if os.environ.get(name, "").strip()), "")
