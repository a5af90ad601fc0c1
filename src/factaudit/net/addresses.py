"""Which addresses a request may reach. A name is resolved once, and only an address that passed is connected to."""

import ipaddress
import socket
import threading
from concurrent.futures import Future
from contextlib import suppress
from typing import Literal
from urllib.parse import urlsplit

from factaudit.net.failures import BadAddress, NoNameService, NoSuchHost, Refused, TimedOut, Unreachable
from factaudit.settings import Settings

Zone = Literal["public", "private", "loopback", "special"]
"""`special` is never allowed: link-local addresses (where clouds keep credentials), multicast and reserved ones."""

_NAT64 = ipaddress.IPv6Network("64:ff9b::/96")
_KNOWN_NAME = "iana.org"
_NO_SUCH_NAME = {socket.EAI_NONAME, getattr(socket, "EAI_NODATA", socket.EAI_NONAME)}


def zone_of(address: str) -> Zone:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        translated = ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else None
        ip = ip.ipv4_mapped or ip.sixtofour or translated or ip
    if ip.is_loopback:
        return "loopback"
    if ip.is_link_local or ip.is_multicast or ip.is_unspecified or ip.is_reserved:
        return "special"
    return "public" if ip.is_global and not getattr(ip, "is_site_local", False) else "private"


def allowed_zones(settings: Settings, *, configured: bool) -> frozenset[Zone]:
    """Where a request may go. A service's address is `configured` by the user, so it may be a private one."""
    zones: set[Zone] = {"public"}
    if configured or settings.allow_private:
        zones |= {"private", "loopback"}
    return frozenset(zones & {"loopback"} if settings.offline else zones)


def is_loopback(url: str) -> bool:
    """Whether `url` plainly names this machine. Nothing is resolved."""
    with suppress(ValueError):
        return any(zone_of(address) == "loopback" for address in _plain_addresses(urlsplit(url).hostname or ""))
    return False


def permitted_addresses(host: str, zones: frozenset[Zone], seconds: float) -> list[str]:
    """The addresses of `host` that lie in `zones`. Where those leave out the internet, no name is looked up."""
    online = "public" in zones
    addresses = _plain_addresses(host) or (_resolve(host, seconds) if online else [])
    if permitted := [address for address in addresses if zone_of(address) in zones]:
        return permitted
    zone = zone_of(addresses[0]) if addresses else "public"
    if zone == "special":
        raise Refused(f"{host} is a link-local or reserved address, which is never contacted.")
    if zone == "loopback" or online:
        raise Refused(f"{host} is a private address. Pass --allow-private to contact it.")
    raise Refused(f"{host} is outside this machine. Leave out --offline to contact it.")


def _plain_addresses(host: str) -> list[str]:
    if host.rstrip(".").rpartition(".")[2] == "localhost":
        return ["127.0.0.1", "::1"]
    with suppress(ValueError):
        return [str(ipaddress.ip_address(host))]
    return []


def _resolve(host: str, seconds: float) -> list[str]:
    try:
        return _look_up(host, seconds)
    except TimeoutError:
        raise TimedOut(f"Looking up {host} took too long. Check the network.") from None
    except UnicodeError:
        raise BadAddress(f"{host} is not a valid host name. Check the address.") from None
    except OSError as error:
        if not _names_resolve(seconds):  # with the network down, every name seems not to exist
            raise NoNameService("No host name can be looked up. Check the network, or pass --offline.") from None
        if error.errno in _NO_SUCH_NAME:
            raise NoSuchHost(f"There is no host named {host}. Check the address.") from None
        raise Unreachable(f"The name servers of {host} do not answer. Try again later.") from None


def _names_resolve(seconds: float) -> bool:
    try:
        return bool(_look_up(_KNOWN_NAME, seconds))
    except OSError:
        return False


def _look_up(host: str, seconds: float) -> list[str]:
    """The system's resolver takes no time-out, so it runs on a thread that can be left behind."""
    answer: Future[list[str]] = Future()

    def ask() -> None:
        try:
            found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
            answer.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in found)))
        except (OSError, UnicodeError) as error:
            answer.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    return answer.result(seconds)
