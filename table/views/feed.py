"""Reading the journal over HTTP: the feed by polling, and pages of the log."""

import re
import threading
import time
from datetime import timedelta

from django.conf import settings
from django.core.exceptions import PermissionDenied
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.views.decorators.http import require_safe

from sheets.access import load_viewer, page
from sheets.marks import History
from sheets.models import Campaign, Seat
from sheets.systems import vocabulary
from sheets.viewer import Viewer
from table import listeners, log, search
from table.board import Board, Sight
from table.feed import Reading
from table.screens import REGIONS, Screen

SEEN_EVERY = timedelta(seconds=10)

_marking = threading.Lock()


def _number(request: HttpRequest, name: str) -> int | None:
    text = request.GET.get(name, "")
    return int(text) if re.fullmatch(r"[0-9]{1,15}", text) else None


def load_following(request: HttpRequest, campaign_id: int = 0, token: str = "") -> tuple[Screen, str, int]:
    """The screen, language and cursor that a socket or a poll asks for. A display's link ignores who is signed in."""
    language = request.GET.get("language", "")
    language = language if language in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE
    cursor = _number(request, "cursor") or 0
    if token:
        return Screen("display", Viewer(get_object_or_404(Campaign, display_token=token))), language, cursor
    viewer, name = load_viewer(request, campaign_id), request.GET.get("screen", "table")
    character_id = _number(request, "character") if name == "sheet" else None
    if name not in REGIONS or name == "display" or (name == "sheet" and not character_id):
        raise Http404
    if name == "dashboard" and not viewer.is_gm:
        raise PermissionDenied
    return Screen(name, viewer, character_id), language, cursor


def _mark_seen(seat: Seat) -> None:
    """One poll at a time, or a long write would hold up every request thread. The others can do it next time."""
    if _marking.acquire(blocking=False):
        try:
            listeners.mark_seen([seat.pk])
        finally:
            _marking.release()


@require_safe
def poll(request: HttpRequest, campaign_id: int = 0, token: str = "") -> JsonResponse:
    screen, language, cursor = load_following(request, campaign_id, token)
    campaign, seat = screen.viewer.campaign, screen.viewer.seat
    mark = request.GET.get("mark", "")
    reading, history = Reading(campaign, [cursor]), History(campaign, [mark])
    owed = reading.other_history if history.disowns(mark) else reading.frame(screen, language, cursor)
    frame = {"cursor": campaign.seq, "mark": history.latest, **(owed or {})}
    if seat and (seat.seen is None or timezone.now() - seat.seen > SEEN_EVERY):
        _mark_seen(seat)
    if screen.viewer.is_gm:
        frame["online"] = listeners.online([campaign.pk])[campaign.pk]
    return JsonResponse(
        {"after": cursor, "now": int(time.time() * 1000), **frame}, json_dumps_params={"ensure_ascii": False}
    )


@page()
def entries(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    words, filters = vocabulary(viewer.campaign), []
    for name, lookup in {"before": "seq__lt", "character": "character", "session": "session"}.items():
        if (number := _number(request, name)) is not None:
            filters.append(Q(**{lookup: min(number, 2**31 - 1)}))
    if (kind := request.GET.get("kind", "")) in log.KINDS:
        filters.append(log.of_kind(kind, viewer.campaign.system))
    text = request.GET.get("q", "").strip()[:200]
    context = {"viewer": viewer, "campaign": viewer.campaign, "words": words, "filtered": bool(filters or text)}
    context["sight"] = Sight(Board(viewer.campaign), viewer)
    return render(request, "table/_entries.html", {**context, "page": search.page(viewer, text, words, *filters)})
