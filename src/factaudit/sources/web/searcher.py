"""One source as one run uses it: cached, counted, disclosed, and given up on once it keeps failing."""

import uuid
from dataclasses import asdict, dataclass

from pydantic import Field

from factaudit.errors import LimitError, ServiceError
from factaudit.net import Http, NoTurn, ServiceStopped
from factaudit.report import Model
from factaudit.run import Run
from factaudit.sources.web.protocol import Access, Hit, Query, Terms, WebSource

FAILURES_IN_A_ROW = 3


class _Hits(Model):
    hits: list[Hit]


class _UnrecordedHits(_Hits):
    hits: list[Hit] = Field(exclude=True)


@dataclass
class Searcher:
    source: WebSource
    run: Run
    http: Http
    _failures: int = 0
    _stopped: str | None = None

    @property
    def terms(self) -> Terms:
        return self.source.TERMS

    def search(self, query: Query) -> list[Hit]:
        settings, terms = self.run.settings, self.terms
        key = settings.key(terms.service.key_name or "") or ""
        access = Access(self.http, settings, settings.url(terms.name, terms.url or ""), key)
        if not terms.storable:
            # It still goes by way of the journal, so that a replay refuses it. No request ever has this key again.
            return self.run.recall(
                {"once": uuid.uuid4()}, _UnrecordedHits, lambda: _UnrecordedHits(hits=self._ask(query, access))
            ).hits
        request = {"search": terms.name, "at": access.url, "depth": settings.search_depth, "as_of": settings.as_of}
        return self.run.recall(request | asdict(query), _Hits, lambda: _Hits(hits=self._ask(query, access))).hits

    def _ask(self, query: Query, access: Access) -> list[Hit]:
        if self._stopped:
            raise ServiceStopped(self._stopped)
        price = self.terms.price(access.settings)
        self.run.admit("search", price)
        self.run.disclose(self.terms.service.name)
        try:
            hits = self.source.search(query, access)
        except NoTurn:
            self.run.refund_search(price)
            raise
        except (ServiceError, LimitError) as error:
            name, message = self.terms.service.name, access.settings.redact(str(error))
            message = message if name in message else f"{name} failed: {message}"
            self._failures += 1
            if isinstance(error, ServiceStopped) or self._failures >= FAILURES_IN_A_ROW:
                self._stopped = message
            raise ServiceError(message) from None
        self._failures = 0
        return [hit for hit in hits if hit.url.lower().startswith(("http://", "https://"))]
