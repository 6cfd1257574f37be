"""Making a pack, taking one in, and starting a campaign from one."""

import re
from functools import partial

from django import forms
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_http_methods

from sheets.games.catalogue import OfferedGame
from sheets.inputs import Refusal, Text
from sheets.people.access import creation_bar, load_viewer, page, refused
from sheets.people.receipts import once
from sheets.records.viewer import Viewer
from sheets.transfer import documents
from sheets.transfer.jsonfile import MAX_PIECE
from sheets.views.entry import found
from sheets.views.pages import render_page
from table.packs import choosing, unpacking, writing
from table.packs.reading import Pack, load
from table.transfer import dropping
from table.transfer.views import JSON, size_limit


@page(gm=True)
def make(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return render_page(request, viewer, "packs/make.html", kinds=list(choosing.branches(viewer.campaign)))


@require_http_methods(["GET", "HEAD", "POST"])
def export(request: HttpRequest, campaign_id: int) -> HttpResponse:
    """GET gives what players can see. A POST lists each kind's ids in one field, as one for each would be too many."""
    campaign = load_viewer(request, campaign_id, gm=True).campaign
    ticked = {key: set(map(int, re.findall(r"[0-9]{1,18}", " ".join(ids)))) for key, ids in request.POST.lists()}
    try:
        text = writing.export(campaign, ticked if request.method == "POST" else None)
    except Refusal as refusal:
        return refused(request, str(refusal))
    return HttpResponse(text, JSON, headers=documents.attachment(f"{campaign.game.name} pack", "json"))


@require_http_methods(["GET", "HEAD", "POST"])
def take_in(request: HttpRequest, campaign_id: int) -> HttpResponseBase:
    if request.method == "POST":
        return dropping.import_files(request, campaign_id)
    viewer = load_viewer(request, campaign_id, gm=True)
    return render_page(request, viewer, "packs/take_in.html", **size_limit(MAX_PIECE))


class StartForm(forms.Form):
    name = Text(label=gettext_lazy("Campaign name"))
    file = forms.FileField(allow_empty_file=True, error_messages={"required": gettext_lazy("Choose a file first.")})


@once
@require_http_methods(["GET", "HEAD", "POST"])
def start(request: HttpRequest) -> HttpResponse:
    if bar := creation_bar(request):
        raise PermissionDenied(bar)
    form = StartForm(request.POST, request.FILES) if request.method == "POST" else StartForm()
    if form.is_valid():
        try:
            pack = Pack(load(form.cleaned_data["file"]))
            offer = OfferedGame(pack.game, partial(unpacking.furnish, pack))
            seat = found(request, form.cleaned_data["name"], pack.system, offer)
        except Refusal as refusal:
            form.add_error("file", str(refusal))
        else:
            if pack.warnings:
                messages.info(request, " ".join(list(dict.fromkeys(pack.warnings))[:5]))
            return redirect("dashboard", seat.campaign_id)
    return render(request, "packs/start.html", {"form": form}, status=422 if form.errors else 200)
