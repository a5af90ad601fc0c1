"""Wikidata: which entity a name stands for, its name in another language, and its key dates."""

import re
from collections.abc import Mapping
from typing import Any, TypeVar

from pydantic import BaseModel

from factaudit.errors import LimitError, ServiceError
from factaudit.net import Http, NoTurn, is_loopback
from factaudit.run import Run
from factaudit.sources.wikimedia import ask_wiki
from factaudit.text.grammar import pattern
from factaudit.text.words import terms, words

Reply = TypeVar("Reply", bound=BaseModel)

_PROPERTIES = {
    "born": "P569",
    "died": "P570",
    "founded": "P571",
    "dissolved": "P576",
    "started": "P580",
    "ended": "P582",
    "happened": "P585",
    "published": "P577",
}
_PARTS_BY_PRECISION = {9: 1, 10: 2, 11: 3}
_TIME = re.compile(r"\+(\d{4})-(\d\d)-(\d\d)T")


class _Match(BaseModel):
    text: str = ""


class _Candidate(BaseModel):
    id: str
    label: str = ""
    description: str = ""
    match: _Match = _Match()


class _Candidates(BaseModel):
    search: list[_Candidate]


class _Value(BaseModel):
    value: Any = None


class _Snak(BaseModel):
    datavalue: _Value = _Value()


class _Statement(BaseModel):
    rank: str = "normal"
    mainsnak: _Snak


class _Entity(BaseModel):
    labels: dict[str, _Value] = {}
    claims: dict[str, list[_Statement]] = {}


class _Entities(BaseModel):
    entities: dict[str, _Entity] = {}


class Wikidata:
    """One run's look-ups. They only add detail, so a failure gives a warning and an empty answer, and ends them."""

    def __init__(self, run: Run, http: Http) -> None:
        self._run, self._http, settings = run, http, run.settings
        self._url = settings.url("wikidata", "https://www.wikidata.org")
        wanted = settings.sources is None or "wikidata" in (*settings.sources, *settings.urls)
        self.available = wanted and (not settings.offline or is_loopback(self._url))
        self.failure: str | None = None

    def link(self, name: str, context: str, language: str) -> str | None:
        """The id of the entity called `name` whose description fits `context`. None where that is not clear."""
        params = {"action": "wbsearchentities", "search": name[:250], "language": language, "uselang": language}
        found = self._ask(params, _Candidates)
        around = set(terms(context, language)) - set(terms(name, language))
        fits = sorted(
            (len(around.intersection(terms(candidate.description, language))), candidate.id)
            for candidate in (found.search if found else ())
            if words(name) in (words(candidate.label), words(candidate.match.text))
            and not pattern(language, "research", "not_entities").search(candidate.description)
        )
        # Even a sole candidate must fit the context: for most people in the news, Wikidata has only namesakes.
        if fits and fits[-1][0] > (fits[-2][0] if len(fits) > 1 else 0):
            return fits[-1][1]
        return None

    def label(self, entity: str, language: str) -> str | None:
        """Its name in `language`, where it has one of its own. Chinese is given in simplified characters."""
        codes = ("zh-cn", "zh-hans", "zh") if language == "zh" else (language, "mul")
        labels = self._entity(entity, {"props": "labels", "languages": "|".join(codes)}).labels
        return next((str(labels[code].value) for code in codes if code in labels), None)

    def dates(self, entity: str) -> dict[str, str]:
        """In ISO 8601, as precise as they are known. A date on which Wikidata's own statements differ is left out."""
        claims = self._entity(entity, {"props": "claims"}).claims
        return {name: date for name, code in _PROPERTIES.items() if (date := _one_date(claims.get(code, [])))}

    def _entity(self, entity: str, params: Mapping[str, str]) -> _Entity:
        found = self._ask({"action": "wbgetentities", "ids": entity, **params}, _Entities)
        return next(iter(found.entities.values() if found else ()), _Entity())

    def _ask(self, params: Mapping[str, str], reply: type[Reply]) -> Reply | None:
        def call() -> Reply:
            if self.failure:
                raise ServiceError(self.failure)
            self._run.admit("lookup")
            self._run.disclose("Wikidata")
            try:
                return ask_wiki(self._http, "Wikidata", self._url, params, reply)
            except NoTurn:
                raise
            except (ServiceError, LimitError) as error:
                self.failure = str(error)
                raise ServiceError(self.failure) from None

        try:
            return self._run.recall({"wikidata": self._url, **params}, reply, call) if self.available else None
        except ServiceError as error:
            self._run.warn(f"Some names were not looked up in Wikidata. {error}")
            return None


def _one_date(statements: list[_Statement]) -> str | None:
    best = [s for s in statements if s.rank == "preferred"] or [s for s in statements if s.rank == "normal"]
    dates = set()
    for value in (statement.mainsnak.datavalue.value for statement in best):
        if isinstance(value, dict) and (time := _TIME.match(str(value.get("time")))):
            dates.add("-".join(time.groups()[: _PARTS_BY_PRECISION.get(value.get("precision", 0), 0)]))
    return dates.pop() if len(dates) == 1 else None
