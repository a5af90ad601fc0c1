"""Prometheus metrics. Those of runs are read from the database, so one server reports for all workers."""

from collections.abc import Iterator

from prometheus_client import CONTENT_TYPE_LATEST, CollectorRegistry, Histogram, Metric, generate_latest
from prometheus_client.core import GaugeMetricFamily

from factaudit.errors import StorageError
from factaudit.store import Store
from factaudit.store.schema import now

_METHODS = frozenset({"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"})


class Metrics:
    media_type = CONTENT_TYPE_LATEST

    def __init__(self, store: Store) -> None:
        self._store = store
        self._registry = CollectorRegistry()
        self._requests = Histogram(
            "factaudit_request_seconds",
            "Time that this server took to answer.",
            ["method", "route", "status"],
            registry=self._registry,
        )
        self._registry.register(self)

    def observe_request(self, method: str, route: str, status: int, seconds: float) -> None:
        """`route` is the template, not the path: each distinct value makes a time series."""
        self._requests.labels(method if method in _METHODS else "other", route, status).observe(seconds)

    def render(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        try:
            stored, up = self._stored(), 1
        except StorageError:
            stored, up = [], 0
        yield GaugeMetricFamily("factaudit_database_up", "Whether the database answers.", up)
        yield from stored

    def _stored(self) -> list[GaugeMetricFamily]:
        totals, labels = self._store.history.totals(), ["command", "status"]
        runs = GaugeMetricFamily("factaudit_runs", "Stored runs.", labels=labels)
        seconds = GaugeMetricFamily("factaudit_run_seconds", "Time that the stored runs took.", labels=labels)
        dollars = GaugeMetricFamily("factaudit_run_dollars", "What the stored runs cost.", labels=labels)
        for total in totals:
            for gauge, value in ((runs, total.runs), (seconds, total.seconds), (dollars, total.dollars)):
                gauge.add_metric([total.command, total.status], value)
        waits = [(now() - total.oldest).total_seconds() for total in totals if total.status == "queued"]
        wait = GaugeMetricFamily(
            "factaudit_queue_wait_seconds", "Age of the oldest waiting job.", max(waits, default=0)
        )
        workers = GaugeMetricFamily("factaudit_workers", "Live workers.", len(self._store.workers.alive()))
        return [runs, seconds, dollars, wait, workers]
