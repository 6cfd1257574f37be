"""Addresses at which other people's devices can reach this server."""

import time
from ipaddress import IPv4Address, IPv4Network
from typing import Any

import ifaddr
from django.conf import settings
from django.dispatch import Signal
from django.http import HttpRequest
from django.http.request import split_domain_port

# Parts of the names of adapters that lead to containers, virtual machines and VPNs.
_VIRTUAL = (
    *("docker", "podman", "lxc", "lxd", "br-", "veth"),
    *("bridge", "virbr", "virtual", "vbox", "vmnet", "vmenet", "vnic", "parallels"),
    *("vpn", "tun", "tap", "wg", "wireguard", "tailscale", "zerotier", "zt", "hamachi"),
)
_MOBILE_HOTSPOT = IPv4Address("192.168.137.1")  # Windows' own, which is turned on for the phones.
_USUAL = (IPv4Network("172.20.10.0/28"), IPv4Network("192.168.0.0/16"))  # An iPhone's hotspot, then a home's router.
_OVERLAY = IPv4Network("100.64.0.0/10")  # Tailscale and its like, whatever the adapter is called.
LATELY = 6 * 3600  # Seconds: an evening.

loopback_only = False  # The server sets this when it starts to listen.
tunnel_port = 0  # Of the second listener, which only a tunnel is told of. 0 until Play from afar is first started.
tunnel_origin = ""  # The https address that far players use, while there is one.
tunnel_news = ""  # What GMs should know of it: that it is "down", has "moved", or went "off" at a restart.
STARTED = str(int(time.time()))  # Tells one restart's news from the next.
tunnel_changed = Signal()
_arrivals: dict[str, float] = {}  # When another device last came to each of this machine's addresses.


def from_afar(request: HttpRequest) -> bool:
    """Tell whether a request came through the tunnel. It goes by the listener, which no header can change."""
    return bool(tunnel_port) and request.META.get("SERVER_PORT") == str(tunnel_port)


def is_tunnels(scope: Any) -> bool:
    """`from_afar`, for an ASGI connection."""
    return bool(tunnel_port) and (scope.get("server") or ("", 0))[1] == tunnel_port


def set_tunnel(origin: str, news: str) -> None:
    global tunnel_origin, tunnel_news
    tunnel_origin, tunnel_news = origin, news
    tunnel_changed.send(None)


def tunnel_stamp() -> str:
    """A GM's page that was drawn with another stamp is out of date."""
    return f"{tunnel_origin} {tunnel_news}".strip()


def note_arrival(request: HttpRequest) -> None:
    """By the two ends of the connection. The Host header is whatever the sender likes."""
    ours, theirs = (request.META.get(end, "").removeprefix("::ffff:") for end in ("SERVER_NAME", "REMOTE_ADDR"))
    if ours != theirs:
        _arrivals[ours] = time.time()


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to work from a phone first."""
    adapters = ifaddr.get_adapters()
    found = [(IPv4Address(ip.ip), each.nice_name) for each in adapters for ip in each.ips if isinstance(ip.ip, str)]
    return [str(address) for address, _name in sorted(found, key=lambda pair: _rank(*pair)) if not address.is_loopback]


def _rank(address: IPv4Address, adapter: str) -> tuple[bool | IPv4Address, ...]:
    """Not by the latest arrival: with players on two networks, the QR code would keep changing."""
    return (
        time.time() - _arrivals.get(str(address), 0) > LATELY,
        address.is_link_local,
        address != _MOBILE_HOTSPOT,
        address in _OVERLAY or any(word in adapter.lower() for word in _VIRTUAL),
        *(address not in network for network in _USUAL),
        address,
    )


def on_this_machine(request: HttpRequest) -> bool:
    domain, _port = split_domain_port(request.get_host())
    return not from_afar(request) and (domain in ("localhost", "[::1]", "0.0.0.0") or domain.startswith("127."))


def shuts_out_phones(request: HttpRequest) -> bool:
    """A request under another name has come through a proxy, which phones can use too."""
    return loopback_only and not settings.GLOAMING_PUBLIC_URL and on_this_machine(request)


def origins(request: HttpRequest) -> list[str]:
    """Origins for invitations, the chosen one first. A phone cannot open the laptop's "localhost"."""
    if settings.GLOAMING_PUBLIC_URL:
        return [settings.GLOAMING_PUBLIC_URL]
    here = f"{request.scheme}://{request.get_host()}"
    if loopback_only or not on_this_machine(request):
        return [here]
    _domain, port = split_domain_port(request.get_host())
    suffix = f":{port}" if port else ""
    return [f"{request.scheme}://{address}{suffix}" for address in lan_addresses()] or [here]


def preferred(choices: list[str], chosen: str) -> str:
    return chosen if chosen in choices else choices[0]
