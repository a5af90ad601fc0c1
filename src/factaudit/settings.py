"""Every setting and limit. Strongest first: option, `FACTAUDIT_*` variable, `.env`, `factaudit.toml`, default."""

import datetime as dt
import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar

import platformdirs
from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeFloat,
    NonNegativeInt,
    PositiveFloat,
    PositiveInt,
    SecretStr,
    ValidationError,
)
from pydantic_settings import BaseSettings, NoDecode, PydanticBaseSettingsSource, SettingsConfigDict

from factaudit.errors import SettingsError, describe_invalid
from factaudit.report import Severity, Share, Waiver
from factaudit.report.kinds import PolicyKey

CONFIG_FILE = Path("factaudit.toml")
ENV_FILE = Path(".env")

# A file that merely lies in the working folder may have come with somebody else's documents.
# It must not decide where keys and texts are sent, or which code is run.
NOT_FROM_A_FOUND_FILE = ("urls", "keys", "database_url", "token", "sentry_dsn", "parsers")

Thoroughness = Literal["basic", "medium", "thorough"]
Layer = Literal["consistency", "links", "claims", "quality"]
Strategy = Literal[
    "default",
    "simple_prompt",
    "function_calling",
    "simple_plus_function",
    "basic_cot",
    "cot",
    "fcot",
    "complex_prompt",
]

T = TypeVar("T")


def _split_commas(value: object) -> object:
    if isinstance(value, str):
        return [part.strip() for part in value.split(",") if part.strip()]
    return [value] if isinstance(value, Path) else value


Listed = Annotated[list[T], NoDecode, BeforeValidator(_split_commas)]
UserPath = Annotated[Path, AfterValidator(Path.expanduser)]


class Settings(BaseSettings):
    """How to check. `Settings()` reads the environment and the working folder; arguments override both."""

    model_config = SettingsConfigDict(
        env_prefix="FACTAUDIT_",
        env_file=ENV_FILE,
        env_ignore_empty=True,
        extra="ignore",
        frozen=True,
        use_attribute_docstrings=True,
    )

    config: UserPath | None = None
    """A settings file to read in place of `factaudit.toml`. Named outright, it may also set URLs and keys."""

    # Evidence and research
    evidence: Listed[UserPath] = []
    """Files, folders or JSON Lines to check against."""
    libraries: Listed[str] = []
    """Named libraries, built with `factaudit index`, to check against."""
    sources: Annotated[list[str] | None, NoDecode, BeforeValidator(_split_commas)] = None
    """Web sources to search, or `none`. Default: those with a key, and the keyless ones."""
    offline: bool = False
    """Contact nothing outside this machine, the first download of a model aside."""
    allow_private: bool = False
    """Let links, and a URL as input, lead to loopback or private addresses."""
    thoroughness: Thoroughness | None = None
    """How much to search the web. Default: `thorough` for `check`, else `medium`."""
    test_mode: bool = False
    """Search for the top pillar only, with one confirming and one adversarial query."""
    as_of: dt.date | None = None
    """Leave out sources dated later."""
    search_depth: Literal["basic", "advanced"] = "basic"
    """Tavily's depth; `advanced` costs twice as much."""
    contact: str | None = None
    """Your e-mail address or URL, sent to Wikimedia and Crossref, who then allow more requests."""
    trusted: Listed[str] = []
    """Domains to treat as highly credible."""
    blocked: Listed[str] = []
    """Domains never to use as evidence."""
    ratings: UserPath | None = None
    """A CSV file of domains and their credibility."""

    # Caps on one run. At a cap, the rest is `not_checked`.
    max_searches: NonNegativeInt = 120
    """Web searches in one run."""
    max_pages: NonNegativeInt = 200
    """Result pages fetched in one run."""
    max_dollars: NonNegativeFloat = 0.50
    """Dollars spent on searches and language models in one run."""
    max_tokens: NonNegativeInt = 500_000
    """Language-model tokens, in and out, in one run."""
    max_seconds: PositiveFloat = 1800
    """Seconds after which a run starts no new search, fetch or claim."""

    # Limits. Past one comes a refusal that names it.
    max_characters: PositiveInt = 500_000
    """Characters of text."""
    max_megabytes: PositiveFloat = 25
    """Megabytes of a file or a fetched page, after decompression."""
    max_links: PositiveInt = 2_000
    """Links in a text."""
    max_redirects: NonNegativeInt = 10
    """Redirects of one request."""
    timeout: PositiveFloat = 15
    """Seconds that one page fetch or search may take."""

    # Local models
    profile: Literal["standard", "accurate"] = "standard"
    """`accurate` has the large model read every claim, and up to eight pages for each, not three to five."""
    models: dict[str, str] = {}
    """By role, another hub model or a folder to use in place of the default."""
    parsers: dict[str, str] = {}
    """By language, another installed spaCy pipeline or a folder."""
    model_cache: UserPath = Field(default_factory=lambda: platformdirs.user_cache_path("factaudit") / "models")
    """Where prepared models are kept. Default: the user's cache folder."""
    threads: PositiveInt | None = None
    """Cores for inference. Default: all, up to 8."""

    # Language models
    llm: str | None = None
    """`PROVIDER:MODEL`, or a provider alone for its default model. Default: none."""
    llm_steps: dict[str, str] = {}
    """By step or panel member, another language model."""
    llm_fallback: str | None = None
    """The language model to try when the first one fails."""
    llm_timeout: PositiveFloat = 120
    """Seconds that one language-model call may take."""
    llm_reply_tokens: PositiveInt = 8_192
    """Tokens that one reply may take, thinking included."""
    llm_context: PositiveInt | None = None
    """Tokens of a prompt and its reply. Default: 16,384 for Ollama, 32,768 for a compatible server, else 128,000."""
    llm_timeouts: dict[str, PositiveFloat] = {}
    """By step, another time-out."""
    llm_temperatures: dict[str, NonNegativeFloat] = {}
    """By step, another temperature, where the provider takes one."""
    embeddings: Literal["local", "gemini"] = "local"
    """Whose vectors a named library uses."""
    prompts: UserPath | None = None
    """A folder of Markdown prompts that override the built-in ones of the same name."""
    panel_members: Listed[str] = ["auditor", "contextualist", "skeptic"]
    """The panel's members, each the name of a prompt. `none` leaves the verdict to the rules."""
    panel_agreement: Share = 0.8
    """The share of all members that a panel verdict needs."""
    panel_confidence: Share = 0.7
    """The mean confidence that a panel verdict needs."""
    panel_rounds: NonNegativeInt = 2
    """Rounds of debate, at most."""
    strategy: Strategy | None = None
    """How a language model scores the six factors."""
    pipeline: Literal["staged", "agent"] = "staged"
    """`agent` lets one tool-calling model plan the research of `verify`."""
    agent_share: Share = 0.0
    """The share of `verify` runs that go to the agent pipeline."""
    native_search: bool = False
    """Let the language model's own search suggest pages."""

    # House policy
    skip: Listed[Layer] = []
    """Layers of `check` to switch off."""
    severity: dict[PolicyKey, Literal[Severity, "off"]] = {}
    """By kind of finding, another severity, or `off`. Also for `unverifiable_claim` and `disputed_claim`."""
    fail_on: Severity = "error"
    """The lightest severity that fails `check`."""
    require_primary: bool = False
    """Make `secondary_source` an error."""
    only_evidence_links: bool = False
    """Make it an error to link to a page that is not among the supplied evidence."""
    rounding_tolerance: Share = 0.0
    """The relative difference at which figures still agree, beyond what their rounding and hedges allow."""
    glossary: dict[str, str] = {}
    """English names and their Chinese forms."""
    exempt_terms: Listed[str] = []
    """Terms that a Chinese draft may leave in English."""
    waivers: list[Waiver] = []
    """Sentences that a named person vouches for."""

    # Publishing
    claimreview_url: Annotated[str, Field(pattern=r"^https?://\S+$")] | None = None
    """The page on which you publish a ClaimReview. `{id}` in it stands for the report's `id`."""
    claimreview_author: str | None = None
    """The organisation that a ClaimReview names as its author. Default: factaudit."""

    # Storage
    home: UserPath = Field(default_factory=lambda: platformdirs.user_data_path("factaudit"))
    """Where runs, libraries and result caches are kept. Default: the user's data folder."""
    cache: bool = True
    """Read and write cached results and indexes."""
    cache_hours: NonNegativeFloat = 24
    """How long a search result or a fetched page is reused."""
    save: bool = True
    """Store each run."""
    database_url: SecretStr | None = None
    """A PostgreSQL database for runs and jobs. Default: SQLite in `home`."""

    # The server
    token: SecretStr | None = None
    """The bearer token that the server asks for. Without one it listens on loopback only."""
    allowed_hosts: Listed[str] = []
    """Further host names that the server answers to."""
    max_queue: PositiveInt = 1_000
    """Jobs that may wait."""
    takeover_seconds: PositiveFloat = 30
    """Seconds of silence after which a worker's jobs go to the others."""
    sentry_dsn: SecretStr | None = None
    """Where the server and workers report their errors."""

    # Services
    urls: dict[str, str] = {}
    """By service, its base URL. As variables: `FACTAUDIT_<SERVICE>_URL`."""
    keys: dict[str, SecretStr] = {}
    """API keys by their usual names. As variables: `TAVILY_API_KEY` and so on."""

    def __init__(self, **options: Any) -> None:
        _refuse_unknown(options, "the arguments")
        try:
            super().__init__(**options)
        except ValidationError as error:
            raise SettingsError(f"Invalid setting {describe_invalid(error)}.") from None
        except (ValueError, OSError) as error:
            raise SettingsError(f"Cannot read the settings: {error}. Check `.env` and `FACTAUDIT_*`.") from None

    def replace(self, **options: Any) -> Self:
        """A copy with some settings changed."""
        return type(self)(**{**vars(self), **options}) if options else self

    def key(self, name: str) -> str | None:
        return secret.get_secret_value() if (secret := self.keys.get(name)) else None

    def url(self, service: str, default: str) -> str:
        return self.urls.get(service, default).rstrip("/")

    def redact(self, text: str) -> str:
        """`text` without any key, for messages that quote what a service answered."""
        for secret in (*self.keys.values(), self.token, self.database_url, self.sentry_dsn):
            if secret and len(value := secret.get_secret_value()) >= 8:
                text = text.replace(value, "[key]")
        return text

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, dotenv_settings, _ServicesAndFile(settings_cls)


class _ServicesAndFile(PydanticBaseSettingsSource):
    """The settings file, under the services' URLs and keys, whose variables have no fixed names."""

    def get_field_value(self, field: object, field_name: str) -> tuple[Any, str, bool]:
        return None, field_name, False

    def __call__(self) -> dict[str, Any]:
        values = _read_file(self.current_state.get("config"))
        from_file = dotenv_values(ENV_FILE) if ENV_FILE.is_file() else {}
        for name, value in {**from_file, **os.environ}.items():
            if value and name.endswith("_API_KEY"):
                values.setdefault("keys", {})[name] = value
            elif value and name.startswith("FACTAUDIT_") and (service := _service(name.removeprefix("FACTAUDIT_"))):
                values.setdefault("urls", {})[service] = value
        return values


def _read_file(named: str | Path | None) -> dict[str, Any]:
    path = Path(named).expanduser() if named else CONFIG_FILE
    if not named and not path.is_file():
        return {}
    try:
        table = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise SettingsError(f"Cannot read the settings in {path}: {error}. Mend the file.") from None
    values = {name.replace("-", "_"): value for name, value in table.items()}
    refused = [name for name in values if name in NOT_FROM_A_FOUND_FILE or _service(name)]
    if refused and not named:
        raise SettingsError(
            f"{path} sets `{refused[0]}`, which a file merely found in the working folder may not. "
            f"Use an environment variable, or trust the file with --config {path}."
        )
    for name in refused:
        if service := _service(name):
            values.setdefault("urls", {})[service] = values.pop(name)
    _refuse_unknown(values, str(path))
    return values


def _service(name: str) -> str | None:
    """`tavily` for `TAVILY_URL`. None for a setting of its own, such as `database_url`."""
    name = name.lower()
    return name.removesuffix("_url") if name.endswith("_url") and name not in Settings.model_fields else None


def _refuse_unknown(values: Mapping[str, object], place: str) -> None:
    for name in values.keys() - Settings.model_fields.keys():
        raise SettingsError(f"Unknown setting `{name}` in {place}. docs/settings.md lists them all.")
