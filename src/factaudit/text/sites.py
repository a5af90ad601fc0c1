"""Which page and which site an address stands for."""

import ipaddress
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING
from urllib.parse import SplitResult, parse_qsl, unquote, urlsplit

if TYPE_CHECKING:
    from tldextract import TLDExtract

_ARCHIVED = re.compile(r"^https?://(?:web\.)?archive\.(?:org/web|ph|is|today)/\d[\w.*-]*/(?=.)")
_TRACKING = re.compile(r"utm_.*|fbclid|gclid|ref|amp")
_SECOND_LEVELS = {"ac", "co", "com", "edu", "gov", "org"}


def host_of(url: str) -> str:
    """The host without `www`, or that of the original where `url` is an archived copy. Empty where there is none."""
    return (_split(url).hostname or "").rstrip(".").removeprefix("www.")


def path_of(url: str) -> str:
    return unquote(_split(url).path)


def address_of(url: str) -> str:
    """Equal for the usual spellings of one page's address."""
    parts = _split(url)
    if not parts.hostname:
        return url
    query = sorted(pair for pair in parse_qsl(parts.query, True) if not _TRACKING.fullmatch(pair[0]))
    return f"{parts.netloc.lower().removeprefix('www.')}{path_of(url).rstrip('/')}?{query}"


@lru_cache(maxsize=4096)
def site_of(url: str) -> str:
    """What one publisher holds: a registered domain, a blog on a shared host, or a bare address with its port."""
    host = host_of(url)
    with suppress(ValueError):
        ipaddress.ip_address("::1" if host == "localhost" else host)
        return _split(url).netloc.rpartition("@")[2]
    if host.count(".") < 2:  # most hosts, which then do not pay for loading the list of suffixes
        return host
    if registered := _suffixes()(host).top_domain_under_public_suffix:
        return registered
    labels = host.split(".")
    return ".".join(labels[-3:] if _SECOND_LEVELS.intersection(labels[-2:-1]) else labels[-2:])


def domains_of(url: str) -> Iterator[str]:
    """The host and each domain above it, nearest first."""
    host = host_of(url)
    while host:
        yield host
        host = host.partition(".")[2]


def _split(url: str) -> SplitResult:
    url = _ARCHIVED.sub("", url.strip())
    try:
        return urlsplit(url if "//" in url[:10] else f"//{url}")
    except ValueError:
        return urlsplit("")


@cache
def _suffixes() -> "TLDExtract":
    from tldextract import TLDExtract

    return TLDExtract(cache_dir=None, suffix_list_urls=(), include_psl_private_domains=True)
