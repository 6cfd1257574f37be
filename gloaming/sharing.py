"""Play from afar at the start: `--share`, `--share-command`, and what the terminal says of the tunnel."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import translation
from django.utils.translation import gettext as _

from config import environment
from config.sharing import providers, switch
from config.sharing.providers import PROVIDERS, Provider
from config.sharing.tunnel import Tunnel
from gloaming.language import host_language


def chosen(name: str | None, command: str | None) -> Provider | None:
    """Give the provider to start with, and refuse one that cannot work."""
    if command is None:
        command = environment.variable("GLOAMING_SHARE_COMMAND") or None
    if name is None and command is None:
        return None
    if settings.GLOAMING_PUBLIC_URL:
        raise ImproperlyConfigured(
            _("A server with GLOAMING_PUBLIC_URL has its address already. Unset that, or start without sharing.")
        )
    switch.own = None if command is None else providers.own(command)
    provider = switch.own if name is None else PROVIDERS.get(name.lower())
    if provider is None:
        message = _("There is no service called “%(name)s”. Choose from %(names)s, or use --share-command.")
        raise ImproperlyConfigured(message % {"name": name, "names": ", ".join(PROVIDERS)})
    if not provider.is_installed:
        message = _(
            "Sharing needs the program %(program)s, which was not found. Install it, or choose another service."
        )
        raise ImproperlyConfigured(message % {"program": provider.program})
    return provider


def start(provider: Provider | None) -> None:
    if provider:
        with translation.override(host_language()):
            print(_("Play from afar") + f": {provider.title}. {provider.about}", flush=True)
        switch.start(provider)


@contextmanager
def possible(listen: Callable[[], int]) -> Iterator[None]:
    """Let a tunnel be started while the server runs, print its changes, and then end it."""
    switch.connect(listen)
    switch.changed.connect(_tell)
    try:
        yield
    finally:
        switch.stop(by_host=False)


def _tell(sender: Tunnel, **kwargs: Any) -> None:
    status = sender.status
    with translation.override(host_language()):
        if status.is_down:
            lines = [f"{status.explanation} {sender.provider.advice}", *(f"  > {line}" for line in status.said)]
        else:
            lines = [_("Far players connect at %(address)s") % {"address": status.origin}, status.explanation]
            lines.append(_("The address has changed: send them the new invitation.") if switch.moved else "")
            lines.append(_("The invitation to send is on the host's page."))
    print("\n".join(filter(None, lines)), flush=True)
