"""Downloads, and the two pages that take a file."""

import json
import threading
from collections.abc import Generator, Iterator
from contextlib import closing
from typing import IO, Any

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from sheets.inputs import Refusal, is_on
from sheets.people.access import command, creation_bar, creator, go, load_character, load_viewer, page, person
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.transfer import characters
from sheets.transfer.documents import attachment
from sheets.transfer.jsonfile import MAX_FILE, MAX_PIECE, too_large
from sheets.views.pages import render_page
from table.transfer import exporting, spreadsheet
from table.transfer.importing import Arrival

JSON = "application/json; charset=utf-8"

# An import holds one of the few threads for streams for as long as it takes.
_one_at_a_time = threading.Lock()


@page()
def export_character(request: HttpRequest, viewer: Viewer, character_id: int) -> HttpResponse:
    character = load_character(viewer, character_id, play=False)
    text = characters.export(character, private=viewer.plays(character), gm=viewer.is_gm)
    return HttpResponse(text, JSON, headers=attachment(character.name, "json"))


@page(gm=True)
def export_campaign(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    pieces = exporting.export(viewer.campaign, viewer.seat)
    return StreamingHttpResponse(pieces, JSON, headers=attachment(viewer.campaign.name, "json"))


@page()
def export_log(request: HttpRequest, viewer: Viewer) -> HttpResponseBase:
    rows = spreadsheet.export(viewer, request.LANGUAGE_CODE)
    return StreamingHttpResponse(rows, "text/csv; charset=utf-8", headers=attachment(viewer.campaign.name, "csv"))


def size_limit(size: int) -> dict[str, Any]:
    """So that the page can refuse a file without sending it."""
    return {"limit": str(size), "too_large": too_large(size)}


def _upload(request: HttpRequest) -> IO[bytes]:
    if "file" not in request.FILES:
        raise Refusal(_("Choose a file first."))
    upload: Any = request.FILES["file"]
    return upload


@require_http_methods(["GET", "HEAD", "POST"])
def import_character(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    """The file is sent twice, for the preview and with `confirm`, so nothing is kept in between."""
    viewer = load_viewer(request, campaign_id)
    if request.method != "POST":
        return render_page(request, viewer, "transfer/import_character.html", **size_limit(MAX_PIECE))
    try:
        newcomer = characters.read(_upload(request), viewer.campaign, viewer.seat)
    except Refusal as refusal:
        return render(request, "transfer/_refusal.html", {"refusal": refusal}, status=422)
    if is_on(request.POST, "confirm"):
        return _add_character(request, campaign_id, newcomer=newcomer)
    return render_page(request, viewer, "transfer/_preview.html", newcomer=newcomer)


@command()
def _add_character(request: HttpRequest, pen: Pen, newcomer: characters.Newcomer) -> HttpResponse:
    character = characters.add(pen, newcomer)
    messages.info(request, _("Imported: %(name)s") % {"name": character.name})
    return go(request, character.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def import_campaign(request: HttpRequest) -> HttpResponseBase:
    """The answer is a stream of JSON lines: progress, and at last the outcome as HTML."""
    if bar := creation_bar(request):
        raise PermissionDenied(bar)
    if request.method != "POST":
        return render(request, "transfer/import_campaign.html", size_limit(MAX_FILE))
    creator(request)  # A new guest's cookie has to leave with the headers, and so does their new CSRF token.
    headers = {"X-Accel-Buffering": "no", "Gloaming-CSRF": get_token(request)}
    lines = _report(request, request.LANGUAGE_CODE)
    return StreamingHttpResponse(lines, "application/x-ndjson", headers=headers)


def _report(request: HttpRequest, language: str) -> Iterator[str]:
    with translation.override(language), closing(_import(request)) as news:
        for each in news:
            yield f"{json.dumps(each)}\n"
            yield ""  # Sends it now.


def _import(request: HttpRequest) -> Generator[dict[str, Any], None, None]:
    locked = _one_at_a_time.acquire(blocking=False)
    try:
        if not locked:
            raise Refusal(_("Another campaign is being imported just now. Try again in a minute."))
        arrival = Arrival(_upload(request), person(request))
        with closing(arrival.steps()) as steps:
            for progress in steps:
                yield {"percent": progress.percent, "text": str(progress)}
        yield {"arrived": render_to_string("transfer/_arrived.html", {"arrival": arrival})}
    except Refusal as refusal:
        yield {"refusal": render_to_string("transfer/_refusal.html", {"refusal": refusal})}
    finally:
        if locked:
            _one_at_a_time.release()
