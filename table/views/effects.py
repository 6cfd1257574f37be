"""Effects: the form for one, which loads when it is opened, and its commands."""

from typing import Any

from django import forms
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from sheets.inputs import Refusal, Text, Whole, cleaned, is_secret
from sheets.people.access import command, load_character, load_kind, page
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table import effects


class EffectForm(forms.Form):
    name = Text(label=_("Name"))
    span = forms.CharField(required=False)
    rounds = Whole(1, 99, empty=1, label=_("Rounds"))


def _bearer(who: Viewer | Pen, kind: str, pk: int) -> Any:
    if kind == "character":
        return load_character(who, pk)
    model = load_kind(who, kind)
    if model not in map(effects.bearer_kind, effects.kinds(who.campaign.system)):
        raise Http404
    return get_object_or_404(rows.in_campaign(model, who.campaign), pk=pk, deleted=False)


def _span(pen: Pen, span: str) -> str:
    if span not in effects.spans(pen.campaign.system):
        raise Refusal(_("Choose how long it lasts."))
    return span


@page()
def form(request: HttpRequest, viewer: Viewer, kind: str, pk: int) -> HttpResponse:
    return render(request, "table/_new_effect.html", {"campaign": viewer.campaign, "row": _bearer(viewer, kind, pk)})


@command()
def add(request: HttpRequest, pen: Pen, kind: str, pk: int) -> None:
    bearer, typed = _bearer(pen, kind, pk), cleaned(EffectForm(request.POST))
    if is_secret(request.POST) and (not bearer.hidden if kind == "character" else bearer.is_shown):
        raise Refusal(_("Nothing was added: everyone would see this effect. Turn off Secret, Blind or the whisper."))
    effects.put_on(pen, bearer, typed["name"], _span(pen, typed["span"] or "scene"), typed["rounds"])


@command()
def remove(request: HttpRequest, pen: Pen, kind: str, pk: int, effect_id: int) -> None:
    bearer = _bearer(pen, kind, pk)
    theirs = bearer.effects.model.everything.filter(**{bearer.effects.model.borne_by: bearer})
    effects.take_off(pen, get_object_or_404(theirs, pk=effect_id))


@command(gm=True)
def end(request: HttpRequest, pen: Pen) -> None:
    """For a system in which nothing else ends with a scene or a day."""
    span = _span(pen, request.POST.get("span", ""))
    over = effects.let_pass(pen, "time_passes", ends=span)
    if pen.has_changes:
        pen.event("time_passes", over=over, ends=span)
