"""Portraits and the pictures of records: uploading them, and serving each only to those who may see it."""

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import conditional_page, require_POST, require_safe

from sheets.characters import commands as characters
from sheets.characters import portraits
from sheets.inputs import Refusal, is_on
from sheets.models import Campaign, Portrait, Record
from sheets.people.access import View, command, load_character, load_row, load_viewer, page, refused
from sheets.records import rows, spare_pictures
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer


def _upload(request: HttpRequest, side: int, store: View, campaign_id: int, **target: object) -> HttpResponseBase:
    """The picture is shrunk before the campaign is locked, so that nobody's roll waits for it."""
    upload = request.FILES.get("picture")
    try:
        image = portraits.prepare(upload, upload.size or 0, side) if upload else None
    except Refusal as refusal:
        return refused(request, str(refusal))
    return store(request, campaign_id, image=image, **target)


def _vet(request: HttpRequest, pen: Pen, image: bytes | None) -> None:
    if image:
        portraits.ensure_room(pen.campaign, len(image))
    elif not is_on(request.POST, "remove"):
        raise Refusal(_("Choose a picture first."))


@require_POST
def upload_portrait(request: HttpRequest, campaign_id: int, character_id: int) -> HttpResponseBase:
    load_character(load_viewer(request, campaign_id), character_id)
    return _upload(request, portraits.SIDE, _set_portrait, campaign_id, character_id=character_id)


@command()
def _set_portrait(request: HttpRequest, pen: Pen, character_id: int, image: bytes | None) -> None:
    _vet(request, pen, image)
    characters.set_portrait(pen, load_character(pen, character_id), image)


def _load_pictured(who: Viewer | Pen, kind: str, pk: int) -> Record:
    row: Record = load_row(who, kind, pk)
    if not hasattr(row, "picture_id") or row.writer_id:  # A GM sees every picture, but not every player's page.
        raise Http404
    return row


@require_POST
def upload_picture(request: HttpRequest, campaign_id: int, kind: str, pk: int) -> HttpResponseBase:
    _load_pictured(load_viewer(request, campaign_id), kind, pk)
    return _upload(request, portraits.DISPLAY_SIDE, _set_picture, campaign_id, kind=kind, pk=pk)


@command()
def _set_picture(request: HttpRequest, pen: Pen, kind: str, pk: int, image: bytes | None) -> None:
    _vet(request, pen, image)
    row = _load_pictured(pen, kind, pk)
    picture = Portrait.objects.create(campaign=pen.campaign, image=image) if image else None
    rows.edit(pen, row, "picture_id", picture.pk if picture else None)


@command(gm=True)
def clear_spare(request: HttpRequest, pen: Pen) -> None:
    spare_pictures.clear(pen)


def _may_see(viewer: Viewer, pk: int) -> bool:
    """It is a character's portrait, or the public picture of a record that this viewer may know of."""
    campaign = viewer.campaign
    if viewer.is_gm or campaign.characters(manager="everything").filter(portrait=pk, hidden=False).exists():
        return True
    return any(model.shows_picture(campaign, viewer.seat, pk) for model in rows.records(campaign.system))


def _serve(viewer: Viewer, pk: int) -> HttpResponse:
    """A restore frees ids to be used again, so a browser must ask whether its copy is still the picture."""
    if not _may_see(viewer, pk):
        raise Http404
    image = get_object_or_404(Portrait, campaign=viewer.campaign, pk=pk).image
    return HttpResponse(bytes(image), content_type="image/webp", headers={"Cache-Control": "private, no-cache"})


@conditional_page
@page()
def portrait(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    return _serve(viewer, pk)


@conditional_page
@require_safe
def display_portrait(request: HttpRequest, token: str, pk: int) -> HttpResponse:
    return _serve(Viewer(get_object_or_404(Campaign, display_token=token)), pk)
