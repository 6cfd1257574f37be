from typing import Any

from django import forms
from django.db.models import Q
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.godbound.models import Project
from sheets.inputs import Id, OneOf, Refusal, Text, Whole, cleaned, read
from sheets.models import Audience
from sheets.people.access import command, load_character, page
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.terms import phrase, phrase_lazy
from table import audience
from table.godbound.downtime import factions, projects
from table.godbound.downtime.actions import TERMS, FactionAction
from table.godbound.downtime.models import KIND, Faction, FactionFeature, FactionProblem
from table.live.screens import show, sight_for
from table.models import Note

gm_command = command(gm=True, system="godbound")


class WithdrawalForm(forms.Form):
    character = Id()
    amount = Whole(1, 9999, empty=1, label=gettext_lazy("Amount"))


class ContributionForm(WithdrawalForm):
    what = OneOf("influence", "dominion")


class ActionForm(forms.Form):
    what = OneOf("trouble", "build", "restore")


class ChangeForm(forms.Form):
    what = OneOf("ease", "feature")
    cost = Whole(0, 99_999, label=phrase_lazy(gettext_lazy("Price in [dominion]")))
    problem = Id()
    name = Text(required=False, label=phrase_lazy("[Faction_feature]"))
    new_problem = Text(required=False, label=phrase_lazy(gettext_lazy("A new [problem]")))


class AttackForm(forms.Form):
    rival = Id()
    loss = forms.RegexField(r"^(nothing|cohesion|problem|(feature|problem):[0-9]{1,12})\Z")
    option = forms.MultipleChoiceField(choices=[(each, each) for each in TERMS], required=False)
    new_problem = Text(required=False, label=phrase_lazy(gettext_lazy("A new [problem]")))


def _readers(request: HttpRequest) -> str:
    """Blind would hide nothing from someone who chose the result."""
    return Audience.PUBLIC if audience.ticked(request.POST) == Audience.PUBLIC else Audience.SECRET


def _still(found: Any, pk: int | str) -> Any:
    if row := found.filter(pk=pk).first():
        return row
    raise Refusal(_("What you chose has just been removed, so nothing was done."))


def _faction(pen: Pen, pk: int) -> Faction:
    get_object_or_404(Faction.everything, campaign=pen.campaign, pk=pk)
    faction: Faction = _still(Faction.seen_from(pen.campaign, pen.seat), pk)
    return faction


def _project(pen: Pen, pk: int, *, or_backed: bool = False) -> Project:
    """With `or_backed`, a player also reaches a hidden hero's project that their own hero has given to."""
    known = Q(character__hidden=False) | (Q(contributions__character__seat=pen.seat) if or_backed else Q())
    found = Project.everything.filter(character__campaign=pen.campaign, pk=pk)
    if not (found if pen.seat.is_gm else found.filter(known)).exists():
        raise Http404
    project: Project = _still(Project.objects.filter(character__deleted=False).select_related("character"), pk)
    return project


@page(system="godbound")
def downtime(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    return show(request, "table/godbound/downtime/page.html", sight_for(request, "downtime", viewer))


@command(system="godbound")
def contribute(request: HttpRequest, pen: Pen, pk: int) -> None:
    project, form = _project(pen, pk), cleaned(ContributionForm(request.POST))
    giver = load_character(pen, form["character"])
    projects.contribute(pen, giver, project, form["what"], form["amount"], _readers(request))


@command(system="godbound")
def withdraw(request: HttpRequest, pen: Pen, pk: int) -> None:
    project, form = _project(pen, pk, or_backed=True), cleaned(WithdrawalForm(request.POST))
    projects.withdraw(pen, load_character(pen, form["character"]), project, form["amount"], _readers(request))


@gm_command
def new_month(request: HttpRequest, pen: Pen) -> None:
    projects.new_month(pen, read(Whole(1, 9999), request.POST.get("month")), _readers(request))


@gm_command
def add_faction(request: HttpRequest, pen: Pen) -> None:
    """A new one by its `name`, or numbers for a `page` that has none."""
    if pk := read(Id(), request.POST.get("page")):
        factions.give_numbers(pen, _still(Note.seen_from(pen.campaign, pen.seat).filter(kind=KIND), pk))
    else:
        factions.found(pen, read(Text(), request.POST.get("name")))


@gm_command
def add_to_faction(request: HttpRequest, pen: Pen, pk: int, kind: str) -> None:
    if kind not in ("feature", "problem"):
        raise Http404
    row = (FactionFeature if kind == "feature" else FactionProblem)(faction=_faction(pen, pk))
    rows.fill(row, ("name",), request.POST)
    rows.add(pen, row)


@gm_command
def set_patron(request: HttpRequest, pen: Pen, pk: int) -> None:
    faction, hero = _faction(pen, pk), read(Id(), request.POST.get("character"))
    factions.set_patron(pen, faction, _still(pen.campaign.characters, hero) if hero else None)


@gm_command
def act(request: HttpRequest, pen: Pen, pk: int) -> None:
    action = FactionAction(pen, _faction(pen, pk), _readers(request))
    simple = {"trouble": action.trouble_check, "build": action.build_strength, "restore": action.restore_cohesion}
    simple[cleaned(ActionForm(request.POST))["what"]]()


@gm_command
def change(request: HttpRequest, pen: Pen, pk: int) -> None:
    faction, form = _faction(pen, pk), cleaned(ChangeForm(request.POST))
    problem = _still(faction.problems, form["problem"]) if form["problem"] else None
    action = FactionAction(pen, faction, _readers(request))
    if form["what"] == "feature" and not form["name"]:
        raise Refusal(phrase(_("Name the new [faction_feature].")))
    if form["what"] == "feature":
        action.new_feature(form["name"], problem or form["new_problem"], form["cost"])
    elif problem:
        action.ease(problem, form["cost"])
    else:
        raise Refusal(phrase(_("Choose the [problem] to ease.")))


@gm_command
def attack(request: HttpRequest, pen: Pen, pk: int) -> None:
    faction, form = _faction(pen, pk), cleaned(AttackForm(request.POST))
    if form["rival"] == faction.pk:
        raise Refusal(phrase(_("A [faction] cannot be its own rival.")))
    rival, action = _faction(pen, form["rival"]), FactionAction(pen, faction, _readers(request))
    loss, _colon, line = form["loss"].partition(":")
    if loss == "nothing":
        action.contest(rival, form["option"])
    elif line:
        action.attack(rival, form["option"], _still(rival.features if loss == "feature" else rival.problems, line))
    else:
        action.attack(rival, form["option"], rival if loss == "cohesion" else form["new_problem"])
