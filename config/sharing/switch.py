"""Turns this process's one tunnel on and off, and tells the rest of Gloaming where it leads."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.dispatch import Signal

from config.sharing.providers import PROVIDERS, Provider
from config.sharing.tunnel import Tunnel
from config.storage.folders import FAR_ADDRESS_FILE
from sheets.people import addresses

changed = Signal()  # Its sender is the tunnel, whose `status` is new.

tunnel: Tunnel | None = None
own: Provider | None = None  # From --share-command. No page can set it.
moved = False  # Whether an earlier address of this evening's has been replaced.
_listen: Callable[[], int]
_last_origin = ""
_lock = threading.Lock()


def connect(listen: Callable[[], int]) -> None:
    """Take the server's way to open the tunnel's listener, and tell GMs if a restart has cut far players off."""
    global _listen, _last_origin
    _listen = listen
    with suppress(OSError, ValueError):
        if time.time() - _note().stat().st_mtime < 2 * addresses.LATELY:
            _last_origin = _note().read_text(encoding="utf-8")
            addresses.set_tunnel("", "off")


def _note() -> Path:
    """Give the file that holds the tunnel's address until the host turns it off."""
    return Path(settings.GLOAMING_DATA, FAR_ADDRESS_FILE)


def offered() -> dict[str, Provider]:
    """List the providers that this computer has, the likeliest first."""
    return {each.name: each for each in (own, *PROVIDERS.values()) if each and each.is_installed}


def start(provider: Provider) -> None:
    """Do nothing if it is on already, so that a second tap changes no address."""
    global tunnel
    with _lock:
        if tunnel is None:
            addresses.set_tunnel("", "")
            tunnel = Tunnel(provider, _listen, _publish)
            tunnel.start()


def stop(*, by_host: bool = True) -> None:
    global tunnel
    with _lock:
        stopping, tunnel = tunnel, None
        addresses.set_tunnel("", "")
        if by_host:
            with suppress(OSError):
                _note().unlink()
    if stopping:
        stopping.stop()


def _publish(source: Tunnel) -> None:
    global moved, _last_origin
    with _lock:
        if source is not tunnel:
            return
        status, news = source.status, ""
        if status.origin:
            moved, _last_origin = moved or _last_origin not in ("", status.origin), status.origin
            news = "down" if status.is_down else "moved" if moved else ""
            with suppress(OSError):
                _note().write_text(status.origin, encoding="utf-8")
        addresses.set_tunnel(status.origin, news)
    changed.send_robust(source)  # A terminal that has gone must not end the tunnel's thread.
