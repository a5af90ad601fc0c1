"""Logs for servers and workers: a JSON object a line, with run ids and without anything that a user wrote."""

import datetime as dt
import json
import logging
import traceback

from factaudit.errors import SettingsError
from factaudit.net import is_loopback
from factaudit.settings import Settings

FIELDS = ("run_id", "command", "status", "verdict", "seconds", "dollars", "worker", "method", "route")
"""What `extra` may add to a line."""

# Any other library may quote a page, a query or a text in its message, so only its place in the code is logged.
_DISCREET = ("factaudit", "uvicorn.error", "dbos")


class JsonFormatter(logging.Formatter):
    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings = settings

    def format(self, record: logging.LogRecord) -> str:
        return json.dumps(self.fields(record), default=str)

    def fields(self, record: logging.LogRecord) -> dict[str, object]:
        discreet = record.name.startswith(_DISCREET)
        line: dict[str, object] = {
            "time": dt.datetime.fromtimestamp(record.created, dt.UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "message": self._settings.redact(record.getMessage()) if discreet else f"{record.module}:{record.lineno}",
        }
        line |= {name: vars(record)[name] for name in FIELDS if discreet and name in vars(record)}
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message often holds the value that caused it.
            frames = traceback.extract_tb(error.__traceback__)
            line["error"] = type(error).__name__
            line["stack"] = [f"{frame.filename}:{frame.lineno} {frame.name}" for frame in frames]
        return line


class SentryHandler(logging.Handler):
    """Sends Sentry the same fields as the log gets. Its integrations and stack traces would collect more."""

    def __init__(self, dsn: str, formatter: JsonFormatter) -> None:
        super().__init__(logging.ERROR)
        try:
            import sentry_sdk
        except ImportError:
            raise SettingsError("`sentry_dsn` needs an extra. Run: pip install 'factaudit[sentry]'") from None
        try:
            self._client = sentry_sdk.Client(
                dsn=dsn, default_integrations=False, auto_enabling_integrations=False, attach_stacktrace=False
            )
        except ValueError:
            raise SettingsError("`sentry_dsn` is not a Sentry DSN. Copy it from the project's client keys.") from None
        self._fields = formatter.fields

    def emit(self, record: logging.LogRecord) -> None:
        fields = self._fields(record)
        title = ": ".join(str(fields[name]) for name in ("message", "error") if name in fields)
        self._client.capture_event({"level": "error", "logger": record.name, "message": title, "extra": fields})

    def flush(self) -> None:
        self._client.flush()


def start_logging(settings: Settings) -> None:
    """Send this process's logs to standard error, and its errors to Sentry if that is set."""
    formatter = JsonFormatter(settings)
    handlers: list[logging.Handler] = [logging.StreamHandler()]
    handlers[0].setFormatter(formatter)
    if (dsn := settings.sentry_dsn and settings.sentry_dsn.get_secret_value()) and (
        not settings.offline or is_loopback(dsn)
    ):
        handlers.append(SentryHandler(dsn, formatter))
    logging.basicConfig(handlers=handlers, level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    for name in ("factaudit", "uvicorn.error"):
        logging.getLogger(name).setLevel(logging.INFO)
    # Finding no handler, DBOS would add its own, which writes plain text.
    dbos = logging.getLogger("dbos")
    dbos.handlers, dbos.propagate = [logging.NullHandler()], True
