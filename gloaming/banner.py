"""What the host reads when the server is ready."""

import ipaddress
import os
import sys
import threading
import webbrowser

from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from gloaming.language import host_language
from sheets.people.addresses import lan_addresses


def announce(host: str, port: int, *, browser: bool) -> None:
    with translation.override(host_language()):
        print("\n".join(lines(host, port)), flush=True)
    # With no desktop, Python would start a text browser in the server's own terminal.
    desktop = sys.platform in ("win32", "darwin") or {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & set(os.environ)
    if browser and desktop:
        threading.Thread(target=webbrowser.open, args=[own_url(host, port)], daemon=True).start()


def lines(host: str, port: int) -> list[str]:
    rows = [(pgettext("an address", "Open"), own_url(host, port))]
    if settings.GLOAMING_PUBLIC_URL:
        rows.append((_("Listening on"), url(host, port)))
    elif is_everywhere(host):
        phones = _(" or ").join(url(address, port) for address in lan_addresses())
        rows.append((_("Phones"), phones or _("no network found; join the players' Wi-Fi or start a hotspot")))
    elif is_loopback(host):
        rows.append((_("Phones"), _("cannot connect; start without --host to let them")))
    else:
        rows.append((_("Phones"), url(host, port)))
    rows.append((_("Data"), str(settings.GLOAMING_DATA)))
    return [_("Gloaming is ready. Ctrl+C stops it."), *(f"  {label + ':':<14}{value}" for label, value in rows)]


def own_url(host: str, port: int) -> str:
    if is_everywhere(host):
        host = "::1" if ":" in host else "127.0.0.1"
    return settings.GLOAMING_PUBLIC_URL or url(host, port)


def url(host: str, port: int) -> str:
    return f"http://[{host.strip('[]')}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def is_everywhere(host: str) -> bool:
    return host.strip("[]") in ("0.0.0.0", "::")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"
