import secrets
from collections import Counter
from functools import cache, partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from rjsmin import jsmin

from config.sharing import switch
from sheets.models import Character, Seat
from sheets.models.campaign import OUT_OF_REACH
from sheets.people import addresses, spare_seats
from sheets.records.viewer import Viewer

GROUND = "#13110e"  # The dark theme's.
MOST_IN_A_CAMPAIGN = 8  # Each copy may take 5 MB.
TEN_YEARS = 10 * 365 * 86400


def is_lasting(request: HttpRequest) -> bool:
    """Say whether an icon on a Home Screen would still lead here next week, and could open with no server."""
    if addresses.from_afar(request):
        return bool((tunnel := switch.tunnel) and tunnel.provider.lasts)
    return request.is_secure() or addresses.on_this_machine(request)


def address_is(request: HttpRequest) -> str:
    """Say whether this address will change ("fleeting") or may ("unsure"). Drafts are kept for one address."""
    if addresses.from_afar(request):
        return "unsure" if is_lasting(request) else "fleeting"
    return "" if settings.GLOAMING_PUBLIC_URL or is_lasting(request) else "unsure"


def context(request: HttpRequest) -> dict[str, Any]:
    """Give templates `installs` and `address_is`."""
    return {"installs": partial(is_lasting, request), "address_is": partial(address_is, request)}


@cache
def _script(name: str) -> str:
    return str(jsmin(Path(settings.BASE_DIR, "static/installed", name).read_text(encoding="utf-8")))


@require_safe
def worker(request: HttpRequest) -> HttpResponse:
    """Serve the service worker. It cannot be a static file, whose address changes with each version."""
    return HttpResponse(_script("worker.js"), content_type="text/javascript; charset=utf-8")


@require_safe
def unsaved(request: HttpRequest) -> HttpResponse:
    """Serve the page that lists a device's drafts. It is nobody's, so a browser may keep it for an outage."""
    nonce, theme = secrets.token_urlsafe(), request.COOKIES.get("gloaming_theme", "")[:5]
    html = render_to_string("installed/unsaved.html", {"nonce": nonce, "theme": theme, "script": _script("notice.js")})
    policy = f"default-src 'self'; img-src 'self' data:; script-src 'nonce-{nonce}'; base-uri 'none'"
    return HttpResponse(
        html, headers={"Content-Security-Policy": policy, "Cache-Control": f"private, max-age={TEN_YEARS}"}
    )


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"installed/icon-{side}.png"), "sizes": f"{side}x{side}", "type": "image/png", "purpose": use}
        for side in (192, 512)
        for use in ("any", "maskable")
    ]
    content = {
        "id": "/",
        "name": "Gloaming",
        "short_name": "Gloaming",
        "description": _("Character sheets and a live table"),
        "lang": get_language(),
        "start_url": reverse("start"),
        "scope": "/",
        "display": "standalone",
        "background_color": GROUND,
        "theme_color": GROUND,
        "icons": icons,
    }
    return JsonResponse(content, content_type="application/manifest+json")


def _seats(request: HttpRequest) -> list[Seat]:
    if not request.user.is_authenticated:
        return []
    held = Seat.objects.filter(holders__user=request.user.pk).exclude(campaign__join_code__startswith=OUT_OF_REACH)
    return list(held.select_related("campaign"))


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """Open the app: on the page that its owner plays from, or on the home page if there is a choice."""
    playing = [seat.campaign for seat in _seats(request) if not seat.campaign.archived]
    return redirect(playing[0] if len(playing) == 1 else "home")


def _own(seats: dict[int, Seat]) -> list[Character]:
    """List the characters that these seats play, those in play first. Seats are given by their campaigns' ids."""
    as_player = [pk for pk, seat in seats.items() if seat.campaign.solo or not seat.is_gm]
    found = Character.objects.filter(Q(seat__in=seats.values()) | Q(campaign__in=as_player))
    own, counts = [], Counter[int]()
    for each in found.defer("notes", "description").order_by("campaign__archived", "retired", "companion", "-pk"):
        seat = seats[each.campaign_id]
        each.campaign = seat.campaign
        if seat.campaign.solo or Viewer(seat.campaign, seat).owns(each):
            counts[each.campaign_id] += 1
            own += [each] * (counts[each.campaign_id] <= MOST_IN_A_CAMPAIGN)
    return own


@require_safe
def sheets(request: HttpRequest) -> JsonResponse:
    """List the sheets of which this device should hold a copy. Its worker deletes every other.

    `owners` are those whose drafts it may show, and `merged` says whose have a new owner (static/js/owners.js).
    """
    seats = {seat.campaign_id: seat for seat in _seats(request)}
    characters = _own(seats)
    listed = [
        {
            "path": each.get_absolute_url(),
            "copy": reverse("keep_copy", args=[each.campaign_id, each.pk]),
            "campaign": each.campaign.get_absolute_url(),
            "seat": seats[each.campaign_id].pk,
        }
        for each in characters
    ]
    several = len({each.campaign_id for each in characters}) > 1
    notice = render_to_string("installed/_notice.html", {"characters": characters, "several_campaigns": several})
    public = [reverse("table", args=[pk]) for pk, seat in seats.items() if seat.is_gm]  # Everyone may be looking.
    owners = [f"{pk}:{viewer}" for pk, seat in seats.items() for viewer in (seat.pk, "", *["table"] * seat.is_gm)]
    drafts = {"owners": owners, "merged": spare_seats.merged(request)}
    return JsonResponse(
        {"sheets": listed, "public": public, **drafts, "notice": notice, "script": _script("notice.js")}
    )
