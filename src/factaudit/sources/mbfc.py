"""Media Bias/Fact Check's ratings of sites, for those who have a key. Only factual reporting counts, not leaning."""

import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import BaseModel, Field, RootModel

from factaudit.errors import LimitError, ServiceError, StorageError
from factaudit.files import write_atomically
from factaudit.net import Http, Service, is_loopback
from factaudit.run import Run

KEY = "MBFC_API_KEY"
SERVICE = Service("Media Bias/Fact Check", calls=1, key_name=KEY, spent=(402, 429))
URL = "https://media-bias-fact-check-ratings-api2.p.rapidapi.com"
KEPT_SECONDS = 30 * 24 * 3600
"""The service sends its whole table at once, and its free plan allows three calls a month."""

_CREDIBILITY = {"very high": 0.9, "high": 0.8, "mostly factual": 0.65, "mixed": 0.4, "low": 0.2, "very low": 0.1}
_Grades = RootModel[dict[str, str]]
_DOWNLOADING = threading.Lock()


class _Row(BaseModel):
    url: str | None = Field(None, alias="Source URL")
    factual: str | None = Field(None, alias="Factual Reporting")


class _Wrapped(BaseModel):
    data: list[_Row]


class _Table(RootModel[list[_Row] | _Wrapped]):
    pass


class _Grade(BaseModel):
    factual: str | None


class MediaRatings:
    def __init__(self, run: Run, http: Http) -> None:
        self._run, self._http, settings = run, http, run.settings
        self._url, self._key = settings.url("mbfc", URL), settings.key(KEY)
        self.available = bool(self._key) and (not settings.offline or is_loopback(self._url))
        self._grades: dict[str, str] | ServiceError | None = None
        self._asked: dict[str, str | None] = {}

    def rate(self, site: str) -> tuple[float, str] | None:
        """The site's credibility and the reason. None where it is not rated, or the service failed."""
        if self.available and site not in self._asked:
            try:
                grade = self._run.recall({"mbfc": site}, _Grade, lambda: _Grade(factual=self._table().get(site)))
                self._asked[site] = grade.factual
            except ServiceError as error:
                self._run.warn(f"Sources were weighed without Media Bias/Fact Check's ratings. {error}")
        if factual := self._asked.get(site):
            return _CREDIBILITY[factual], f"Media Bias/Fact Check rates its factual reporting as {factual}."
        return None

    def _table(self) -> dict[str, str]:
        with _DOWNLOADING:
            if self._grades is None:
                try:
                    self._grades = self._kept() or self._download()
                except (ServiceError, LimitError) as error:
                    self._grades = ServiceError(str(error))
        if isinstance(self._grades, ServiceError):
            raise self._grades
        return self._grades

    def _kept(self) -> dict[str, str] | None:
        with suppress(OSError, ValueError):
            if self._run.settings.cache and time.time() - self._path.stat().st_mtime < KEPT_SECONDS:
                return _Grades.model_validate_json(self._path.read_bytes()).root
        return None

    def _download(self) -> dict[str, str]:
        self._run.admit("lookup")
        headers = {"X-RapidAPI-Key": self._key or "", "X-RapidAPI-Host": urlsplit(URL).netloc}
        table = self._http.call(SERVICE, "GET", f"{self._url}/fetch-data", headers=headers).parse(_Table).root
        grades = {}
        for row in table if isinstance(table, list) else table.data:
            host, _, path = (row.url or "").lower().rpartition("://")[2].removeprefix("www.").partition("/")
            # A rating of one page or channel says nothing of the site that hosts it.
            if not path and (factual := (row.factual or "").lower().strip()) in _CREDIBILITY:
                grades[host] = factual
        if self._run.settings.cache:
            try:
                self._path.parent.mkdir(parents=True, exist_ok=True)
                write_atomically(self._path, _Grades(grades).model_dump_json().encode())
            except (OSError, StorageError):
                self._run.warn(f"Cannot keep the ratings in {self._path}, so each run will spend a call on them.")
        return grades

    @property
    def _path(self) -> Path:
        return self._run.settings.home / "cache" / "mbfc.json"
