"""What works on this machine, and how to mend the rest. Each service is sent one request with fixed words."""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Literal
from urllib.parse import urlsplit

from pydantic import BaseModel

from factaudit.errors import FactauditError
from factaudit.llm import LanguageModel
from factaudit.llm.providers import resolve
from factaudit.models import ModelStatus, load_models
from factaudit.net import Http, Refused, is_loopback
from factaudit.research.credibility import read_ratings
from factaudit.run import Run
from factaudit.settings import Settings
from factaudit.sources import mbfc
from factaudit.sources.library.named import list_libraries
from factaudit.sources.registries.arxiv import Arxiv
from factaudit.sources.registries.client import Registry
from factaudit.sources.registries.crossref import Crossref
from factaudit.sources.registries.doi import Handles
from factaudit.sources.registries.openalex import OpenAlex
from factaudit.sources.registries.wayback import Wayback
from factaudit.sources.web import Query, WebSource, is_in_reach, known_sources, lacks
from factaudit.sources.web.searcher import Searcher
from factaudit.sources.wikidata import Wikidata
from factaudit.store import Store

State = Literal["ok", "off", "failed"]
"""`off` is no fault: the thing is not set up, or not needed yet."""
Result = tuple[State, str]
Probe = tuple[str, str, Callable[[], Result]]

_OFFLINE: Result = ("off", "Not tried, because of --offline.")
_ANSWERS: Result = ("ok", "It answers.")
_A_DOI = "10.1038/171737a0"


@dataclass(frozen=True)
class Diagnosis:
    group: str
    name: str
    state: State
    detail: str


class Ready(BaseModel):
    ready: bool


def diagnose(settings: Settings) -> Iterator[Diagnosis]:
    def attempt(probe: Probe) -> Diagnosis:
        group, name, test = probe
        try:
            state, detail = test()
        except FactauditError as error:
            state, detail = _OFFLINE if isinstance(error, Refused) and settings.offline else ("failed", str(error))
        return Diagnosis(group, name, state, settings.redact(detail))

    with Http(settings) as http, ThreadPoolExecutor(16) as pool:
        yield from pool.map(attempt, _probes(settings, http))


def _probes(settings: Settings, http: Http) -> Iterator[Probe]:
    run = Run(settings)
    for model in load_models(settings).status():
        yield "Local models", model.role, partial(_local_model, model)
    for name, source in known_sources().items():
        yield "Web search", name, partial(_web_source, source, run, http)
    yield "Reference services", "wikidata", partial(_wikidata, Run(settings), http)
    registries: dict[type[Registry], Callable[[], object]] = {
        Crossref: lambda: Crossref(run, http).by_doi(_A_DOI),
        Handles: lambda: Handles(run, http).by_doi(_A_DOI),
        OpenAlex: lambda: OpenAlex(run, http).by_doi(_A_DOI),
        Arxiv: lambda: Arxiv(run, http).by_ids(["1706.03762"]),
        Wayback: lambda: Wayback(run, http).copy_of("https://example.com/"),
    }
    for registry, ask in registries.items():
        yield "Reference services", registry.setting, partial(_answers, ask)
    yield "Reference services", "mbfc", partial(_media_ratings, settings)
    names = dict.fromkeys(filter(None, [settings.llm, *settings.llm_steps.values(), settings.llm_fallback]))
    for name in names or ["none"]:
        yield "Language models", name, partial(_language_model, name, settings)
    yield "Your data", "store", partial(_store, settings)
    yield "Your data", "libraries", partial(_libraries, settings)
    if ratings := settings.ratings:
        yield "Your data", "ratings", lambda: ("ok", f"{len(read_ratings(ratings))} domains are rated in {ratings}.")


def _local_model(model: ModelStatus) -> Result:
    if model.present:
        return "ok", f"{model.name} {model.purpose}."
    return "off", f"{model.name} is fetched on first use. Run `factaudit models` to fetch it now."


def _web_source(source: WebSource, run: Run, http: Http) -> Result:
    settings, name = run.settings, source.TERMS.name
    named = settings.sources is not None and name in map(str.lower, settings.sources)
    if missing := lacks(source, settings):
        return "failed" if named else "off", f"Set `{missing}` to use it."
    if settings.sources is not None and not named:
        return "off", "It is not among `sources`."
    if not is_in_reach(source, settings):
        return _OFFLINE
    Searcher(source, run, http).search(Query("weather"))
    if source.TERMS.role == "reference" and not settings.contact:
        return "ok", "It answers. Set `FACTAUDIT_CONTACT` to your e-mail address, and it allows more requests."
    return _ANSWERS


def _wikidata(run: Run, http: Http) -> Result:
    wikidata = Wikidata(run, http)
    if not wikidata.available:
        return _OFFLINE if run.settings.offline else ("off", "It is not among `sources`.")
    wikidata.link("Earth", "", "en")
    return ("failed", wikidata.failure) if wikidata.failure else _ANSWERS


def _answers(ask: Callable[[], object]) -> Result:
    ask()
    return _ANSWERS


def _media_ratings(settings: Settings) -> Result:
    if not settings.key(mbfc.KEY):
        return "off", f"Set `{mbfc.KEY}` to use it."
    return "off", "Its key is set. It was not tried, since the free plan allows three calls a month."


def _language_model(name: str, settings: Settings) -> Result:
    if name == "none":
        return "off", "None is needed. Pass --llm PROVIDER:MODEL to use one."
    target = resolve(name, settings)
    if settings.offline and not target.on_this_machine:
        return _OFFLINE
    if obstacle := target.obstacle(settings):
        return "failed", f"It cannot be used: {obstacle}."
    alone = settings.replace(llm=name, llm_steps={}, llm_fallback=None)
    LanguageModel(Run(alone)).ask("doctor", "doctor", Ready)
    return _ANSWERS


def _store(settings: Settings) -> Result:
    url = settings.database_url.get_secret_value() if settings.database_url else None
    if url and settings.offline and urlsplit(url).hostname and not is_loopback(url):
        return _OFFLINE
    with Store(settings) as store:
        store.ping()
    return "ok", f"Runs are kept in {'the database of `database_url`' if url else settings.home}."


def _libraries(settings: Settings) -> Result:
    faults: list[str] = []
    records = list_libraries(settings, faults.append)
    if faults:
        return "failed", " ".join(faults)
    if not records:
        return "off", "There is none. `factaudit index` builds one."
    return "ok", ", ".join(f"{record.name} ({record.pages} pages)" for record in records) + "."
