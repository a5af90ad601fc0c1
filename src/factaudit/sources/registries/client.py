"""What the registries share: the journal, the caps, and giving up on a service that keeps failing."""

from collections.abc import Callable, Mapping
from typing import ClassVar

from factaudit.errors import ServiceError
from factaudit.net import Http, NoTurn, Refused, Response, Service, TooLarge
from factaudit.run import Reply, Run

PATIENCE = 3
"""Failures in a row after which a run asks a registry no more."""


class Registry:
    setting: ClassVar[str]
    default_url: ClassVar[str]
    service: Service

    def __init__(self, run: Run, http: Http) -> None:
        self.run, self.http = run, http
        self._failures: list[str] = []

    def credentials(self) -> dict[str, str]:
        """Parameters that are sent with each request, and are no part of what is journalled."""
        return {}

    def ask(
        self,
        path: str,
        params: Mapping[str, str | int],
        reply: type[Reply],
        read: Callable[[Response], Reply],
        service: Service | None = None,
        headers: Mapping[str, str] | None = None,
    ) -> Reply:
        """`service` is for a request that has a rate of its own."""
        url = self.run.settings.url(self.setting, self.default_url) + path

        def call() -> Reply:
            if len(self._failures) >= PATIENCE:
                raise ServiceError(self._failures[-1])
            self.run.admit("lookup")
            try:
                query = {**params, **self.credentials()}
                answer = read(self.http.call(service or self.service, "GET", url, params=query, headers=headers))
            except (NoTurn, Refused):
                raise
            except (ServiceError, TooLarge) as error:
                self.run.disclose(self.service.name)
                self._failures.append(str(error))
                raise ServiceError(str(error)) from error
            self._failures = []
            self.run.disclose(self.service.name)
            return answer

        return self.run.recall({"lookup": url, "params": params}, reply, call)
