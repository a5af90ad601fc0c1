"""The providers, their default models, and what `PROVIDER:MODEL` comes to under the settings."""

from dataclasses import dataclass, field

from factaudit.errors import SettingsError
from factaudit.net import is_loopback
from factaudit.settings import Settings


@dataclass(frozen=True)
class Provider:
    default_model: str | None
    service: str = ""
    """Its name in `FACTAUDIT_<SERVICE>_URL`."""
    url: str = ""
    keys: tuple[str, ...] = ()
    needs_key: bool = True
    window: int = 128_000
    """Tokens of context that all its current models have. For Ollama, those that it is asked to provide."""


_GEMINI_MODEL = "gemini-3.5-flash-lite"
PROVIDERS = {
    "gemini": Provider(
        _GEMINI_MODEL, "gemini", "https://generativelanguage.googleapis.com", ("GEMINI_API_KEY", "GOOGLE_API_KEY")
    ),
    "openai": Provider("gpt-6-luna", "llm", "https://api.openai.com/v1", ("OPENAI_API_KEY",)),
    "anthropic": Provider("claude-haiku-5-5", "anthropic", "https://api.anthropic.com", ("ANTHROPIC_API_KEY",)),
    "ollama": Provider(
        None, "ollama", "http://localhost:11434/v1", ("OLLAMA_API_KEY",), needs_key=False, window=16_384
    ),
    "gemini-cli": Provider(_GEMINI_MODEL, needs_key=False),
}


@dataclass(frozen=True)
class Target:
    """One model at one address."""

    provider: str
    model: str
    url: str
    key: str | None = field(repr=False)

    def __str__(self) -> str:
        return f"{self.provider}:{self.model}"

    @property
    def compatible(self) -> bool:
        """Whether it is some other server that speaks OpenAI's chat completions."""
        return self.provider == "openai" and self.url != PROVIDERS["openai"].url

    @property
    def on_this_machine(self) -> bool:
        return is_loopback(self.url)

    def obstacle(self, settings: Settings) -> str | None:
        """Why it cannot be called, with the remedy."""
        provider = PROVIDERS[self.provider]
        if settings.offline and not self.on_this_machine:
            return "it is outside this machine. Drop --offline, or use a model on loopback"
        if provider.needs_key and not self.key and not self.compatible:
            return f"it needs a key. Set {provider.keys[0]}"
        return None


def resolve(name: str, settings: Settings) -> Target:
    prefix, _, model = name.strip().partition(":")
    if (provider := PROVIDERS.get(prefix := prefix.lower())) is None:
        raise SettingsError(
            f"Unknown language-model provider `{prefix}`. Write PROVIDER:MODEL with one of {', '.join(PROVIDERS)}."
        )
    if not (model := model or provider.default_model or ""):
        raise SettingsError(f"`{prefix}` has no default model. Name one: {prefix}:MODEL.")
    url = settings.url(provider.service, provider.url)
    if provider.url and not url.startswith(("http://", "https://")):
        raise SettingsError(f"FACTAUDIT_{provider.service.upper()}_URL must begin with http:// or https://.")
    if prefix == "ollama":
        url = url.removesuffix("/v1") + "/v1"
    return Target(prefix, model, url, next(filter(None, map(settings.key, provider.keys)), None))
