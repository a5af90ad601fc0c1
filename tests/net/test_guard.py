import socket

import pytest

from factaudit.net import NoNameService, NoSuchHost, Refused, is_loopback
from factaudit.net.addresses import allowed_zones, permitted_addresses, zone_of
from factaudit.settings import Settings

PUBLIC = frozenset({"public"})


@pytest.fixture
def names(monkeypatch):
    """The only names that exist. No real resolver is asked, and nothing here connects."""
    known = {}

    def getaddrinfo(host, *_, **__):
        if host not in known:
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        return [(0, 0, 0, "", (address, 0)) for address in known[host]]

    monkeypatch.setattr(socket, "getaddrinfo", getaddrinfo)
    return known


@pytest.mark.parametrize(
    ("zone", "addresses"),
    [
        ("loopback", "127.0.0.1 127.9.9.9 ::1 ::ffff:127.0.0.1 64:ff9b::7f00:1 2002:7f00:1::"),
        ("private", "10.1.2.3 172.16.0.9 192.168.1.1 100.64.0.7 fd12::1 ::ffff:10.0.0.1"),
        ("special", "169.254.7.7 fe80::1 0.0.0.0 :: 224.0.0.1 240.0.0.1 ::ffff:169.254.7.7"),
        ("public", "93.184.215.14 2606:4700::1111 64:ff9b::5db8:d70e"),
    ],
)
def test_zones(zone, addresses):
    assert {address: zone_of(address) for address in addresses.split()} == dict.fromkeys(addresses.split(), zone)


@pytest.mark.parametrize(
    ("offline", "allow_private", "configured", "zones"),
    [
        (False, False, False, {"public"}),
        (False, True, False, {"public", "private", "loopback"}),
        (False, False, True, {"public", "private", "loopback"}),
        (True, False, False, set()),
        (True, True, False, {"loopback"}),
        (True, False, True, {"loopback"}),
    ],
)
def test_what_the_options_allow(offline, allow_private, configured, zones):
    assert allowed_zones(Settings(offline=offline, allow_private=allow_private), configured=configured) == zones


def test_loopback_is_told_from_the_url_alone():
    assert all(map(is_loopback, ["http://localhost:8", "http://[::1]/", "https://app.localhost", "http://127.0.0.2"]))
    assert not any(map(is_loopback, ["http://localhost.example", "http://127.0.0.1@host.example", "http://[", ""]))


def test_offline_resolves_no_name(monkeypatch):
    asked = []
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: asked.append(host))
    with pytest.raises(Refused, match="--offline"):
        permitted_addresses("paper.example", frozenset({"loopback"}), 1)
    assert not asked


def test_a_name_is_judged_by_its_addresses(names):
    names.update({"inside.example": ["10.0.0.5"], "both.example": ["10.0.0.5", "93.184.215.14"]})
    assert permitted_addresses("both.example", PUBLIC, 1) == ["93.184.215.14"]
    with pytest.raises(Refused, match="--allow-private"):
        permitted_addresses("inside.example", PUBLIC, 1)


def test_a_host_is_missing_only_while_other_names_resolve(names):
    with pytest.raises(NoNameService):
        permitted_addresses("gone.example", PUBLIC, 1)
    names["iana.org"] = ["93.184.215.14"]
    with pytest.raises(NoSuchHost):
        permitted_addresses("gone.example", PUBLIC, 1)
