"""Addresses at which other people's devices can reach this server."""

from ipaddress import ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "virtual", "tun", "tap", "wg")

loopback_only = False  # The server sets this when it starts to listen.


def lan_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest for a home network first."""
    found = []
    for adapter in ifaddr.get_adapters():
        virtual = any(word in adapter.nice_name.lower() for word in _VIRTUAL)
        for ip in adapter.ips:
            if isinstance(ip.ip, str) and not (address := ip_address(ip.ip)).is_loopback:
                found.append((address.is_link_local, virtual, not ip.ip.startswith("192.168."), ip.ip))
    return [row[-1] for row in sorted(found)]


def _on_this_machine(request: HttpRequest) -> bool:
    domain, _port = split_domain_port(request.get_host())
    return domain in ("localhost", "[::1]", "0.0.0.0") or domain.startswith("127.")


def shuts_out_phones(request: HttpRequest) -> bool:
    """A request under another name has come through a proxy, which phones can use too."""
    return loopback_only and not settings.GLOAMING_PUBLIC_URL and _on_this_machine(request)


def origins(request: HttpRequest) -> list[str]:
    """Origins for invitations, the chosen one first. A phone cannot open the laptop's "localhost"."""
    if settings.GLOAMING_PUBLIC_URL:
        return [settings.GLOAMING_PUBLIC_URL]
    here = f"{request.scheme}://{request.get_host()}"
    if not _on_this_machine(request):
        return [here]
    _domain, port = split_domain_port(request.get_host())
    suffix = f":{port}" if port else ""
    return [f"{request.scheme}://{address}{suffix}" for address in lan_addresses()] or [here]


def preferred(choices: list[str], chosen: str) -> str:
    return chosen if chosen in choices else choices[0]
