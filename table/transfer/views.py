"""Downloads, and the two pages that take a file."""

import threading
from contextlib import AbstractContextManager, closing, nullcontext
from typing import IO, Any

from django.contrib import messages
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, StreamingHttpResponse
from django.http.response import HttpResponseBase
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from sheets.inputs import Refusal, is_on
from sheets.people.access import command, creation_bar, creator, go, load_character, load_viewer, page, person
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.transfer import characters
from sheets.transfer.documents import attachment
from sheets.transfer.jsonfile import MAX_FILE, MAX_PIECE, too_large
from sheets.transfer.values import whole
from sheets.views.pages import render_page
from table.transfer import exporting, reporting, spreadsheet, uploads
from table.transfer.importing import MAX_CAMPAIGN, Arrival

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
    """Take a whole file or, with `size` and `start`, one piece of it."""
    if bar := creation_bar(request):
        raise PermissionDenied(bar)
    if request.method != "POST":
        sizes = {"whole": str(MAX_FILE), "piece": str(uploads.PIECE), **size_limit(MAX_CAMPAIGN)}
        return render(request, "transfer/import_campaign.html", sizes)
    size, start = (max(0, whole(request.POST.get(name)) or 0) for name in ("size", "start"))
    # A new guest's cookie has to leave with the headers, and so does their new CSRF token.
    if not (user := request.user if start else creator(request)).pk:
        raise PermissionDenied
    headers = {"Gloaming-CSRF": get_token(request)}
    try:
        file: AbstractContextManager[IO[bytes]] = nullcontext(piece := _upload(request))
        if size or start:
            upload = uploads.Upload(user.pk, request.headers.get("Gloaming-Key", ""), size)
            if not upload.add(piece, start):
                return HttpResponse(status=202, headers=headers)
            file = upload.taken()
    except Refusal as refusal:
        return HttpResponse(reporting.refused(refusal)["refusal"], status=422, headers=headers)
    return reporting.answer(request, _import(file, person(request)), saves=True, **headers)


def _import(file: AbstractContextManager[IO[bytes]], user: User) -> reporting.News:
    locked = _one_at_a_time.acquire(blocking=False)
    try:
        with file as opened:
            if not locked:
                raise Refusal(_("Another campaign is being imported just now. Try again in a minute."))
            with closing((arrival := Arrival(opened, user)).steps()) as steps:
                for progress in steps:
                    yield {"percent": progress.percent, "text": str(progress)}
        summary = " · ".join([_("Imported: %(name)s") % {"name": arrival.seat.campaign.name}, *arrival.warnings[:5]])
        yield {"arrived": render_to_string("transfer/_arrived.html", {"arrival": arrival}), "summary": summary}
    except Refusal as refusal:
        yield reporting.refused(refusal)
    finally:
        if locked:
            _one_at_a_time.release()
