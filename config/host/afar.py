"""The Play from afar panel of the host's page."""

import hashlib
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from config.host import listed
from config.host.access import host_only
from config.sharing import switch
from config.sharing.providers import PROVIDERS
from sheets.models import Campaign
from sheets.people import knocks


def _invitations() -> list[tuple[Campaign, str, list[str]]]:
    """List the groups' campaigns, each with its label and the names of the seats that are asked for."""
    every = list(listed.campaigns().defer("own_game"))
    labels, waiting = listed.labels(every), list(knocks.waiting_anywhere())
    return [
        (each, labels[each.pk], [knock.seat.name for knock in waiting if knock.campaign_id == each.pk])
        for each in every
        if not each.archived and not each.solo
    ]


def panel() -> dict[str, Any]:
    """Load the panel. Its `version` changes with what it shows, so that it is drawn again only then."""
    if tunnel := switch.tunnel:
        status = tunnel.status
        campaigns = _invitations() if status.origin and not status.is_down else []
        shown = {"provider": tunnel.provider, "status": status, "campaigns": campaigns, "moved": switch.moved}
        version = [
            tunnel.provider.name,
            status,
            [(each.join_token, each.joining_open, *rest) for each, *rest in campaigns],
        ]
    else:
        offered = switch.offered()
        shown = {"offered": list(offered.values()), "absent": [p for p in PROVIDERS.values() if p.name not in offered]}
        version = [*offered]
    return {"afar": {**shown, "version": hashlib.sha256(repr((version, switch.moved)).encode()).hexdigest()[:12]}}


@require_safe
@host_only
def show(request: HttpRequest) -> HttpResponse:
    context = panel()
    if request.GET.get("version") == context["afar"]["version"]:
        return HttpResponse(status=204)
    return render(request, "host/_afar.html", context)


@require_POST
@host_only
def start(request: HttpRequest) -> HttpResponse:
    if not (provider := switch.offered().get(request.POST.get("provider", ""))):
        message = _("This computer does not have that service's program. Install it, or choose another.")
        return HttpResponse(message, status=422, content_type="text/plain; charset=utf-8")
    switch.start(provider)
    return render(request, "host/_afar.html", panel())


@require_POST
@host_only
def stop(request: HttpRequest) -> HttpResponse:
    switch.stop()
    return render(request, "host/_afar.html", panel())
