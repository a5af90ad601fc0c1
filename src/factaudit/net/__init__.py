"""All HTTP requests go through here: the address guard, limits, retries and politeness."""

from factaudit.net.addresses import is_loopback
from factaudit.net.failures import (
    BadAddress,
    NoNameService,
    NoSuchHost,
    NoTurn,
    RateLimited,
    RedirectLoop,
    Refused,
    ServiceStopped,
    TimedOut,
    TlsFailure,
    TooLarge,
    Unreachable,
)
from factaudit.net.http import Http
from factaudit.net.identity import is_wikimedia
from factaudit.net.rates import LocalRates, Rates, Service
from factaudit.net.response import Response

__all__ = [
    "BadAddress",
    "Http",
    "LocalRates",
    "NoNameService",
    "NoSuchHost",
    "NoTurn",
    "RateLimited",
    "Rates",
    "RedirectLoop",
    "Refused",
    "Response",
    "Service",
    "ServiceStopped",
    "TimedOut",
    "TlsFailure",
    "TooLarge",
    "Unreachable",
    "is_loopback",
    "is_wikimedia",
]
