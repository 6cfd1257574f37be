from typing import Any

from django import forms
from django.core.exceptions import PermissionDenied
from django.db.models import prefetch_related_objects
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.dice import Dice
from sheets.godbound.models import Gift
from sheets.godbound.words import COSTS, SAVES
from sheets.inputs import Id, OneOf, Refusal, Whole, cleaned, is_on, read
from sheets.models import Audience
from sheets.people.access import command, load_character
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.characters import load_creation, render_steps
from table import audience
from table.godbound import bands, commands, fighters, foe_turns, foes, powers, targets
from table.godbound.models import Foe, FoeAttack, FoePower
from table.models import Target
from table.views.requests import PowerForm
from table.views.rolls import result_of


class Ids(forms.Field):
    widget = forms.MultipleHiddenInput

    def clean(self, value: Any) -> list[int]:
        return list(dict.fromkeys(filter(None, map(Id().clean, value or ()))))


class UseForm(forms.Form):
    cost = forms.ChoiceField(choices=COSTS, required=False)
    faces = forms.CharField(max_length=10_000, required=False)
    target = Ids()


class VictimsForm(forms.Form):
    victim = Ids()
    opponent = Ids()  # Of the other side.
    everyone = forms.BooleanField(required=False)


class FoeRollForm(forms.Form):
    what = OneOf("attack", "save", "morale", "tactics", "fray")
    save = OneOf(*SAVES, required=False)  # A character has three.
    together = forms.BooleanField(required=False)  # With the like foes that share its row.
    attack = Id()
    actions = Whole(1, 20, empty=0)  # Otherwise all that it has left.
    at_each = forms.BooleanField(required=False)


@command(system="godbound")
def use_gift(request: HttpRequest, pen: Pen, character_id: int, pk: int) -> HttpResponse | None:
    character = load_character(pen, character_id)
    prefetch_related_objects([character], "gifts")  # Its use may move another off Play.
    if not (power := next((each for each in character.gifts.all() if each.pk == pk), None)):
        raise Http404
    form, readers = cleaned(UseForm(request.POST)), audience.ticked(request.POST)
    if not power.roll or not pen.campaign.pieces["combat"]:
        powers.use(pen, power, form["cost"], secret=readers != Audience.PUBLIC)
        return None
    roll = powers.roll(pen, power, form["cost"], form["target"], Dice(form["faces"]), readers)
    return result_of(request, pen, roll.event)


@command(system="godbound")
def roll_scores(request: HttpRequest, pen: Pen) -> HttpResponse:
    creation = load_creation(pen)
    creation.answer(request.POST)
    commands.roll_scores(pen, creation.draft)
    creation.answers["method"] = "rolled"
    return render_steps(request, pen, creation)


@command(gm=True, system="godbound")
def set_round(request: HttpRequest, pen: Pen) -> None:
    commands.set_round(pen, read(Whole(0, 9999), request.POST.get("round")))


@command(gm=True, system="godbound")
def end_scene(request: HttpRequest, pen: Pen) -> None:
    commands.end_scene(pen)


@command(gm=True, system="godbound")
def new_day(request: HttpRequest, pen: Pen) -> None:
    commands.new_day(pen)


def _victims(request: HttpRequest, pen: Pen, attacker: Foe) -> list[foe_turns.Victim]:
    """Read whom an attacker strikes. "Everyone" leaves out the hidden, as it does those who are down or away."""
    form = cleaned(VictimsForm(request.POST))
    others = attacker.siblings().exclude(ally=attacker.ally) if form["everyone"] or form["opponent"] else ()
    standing = [each for each in others if not each.is_down]
    if form["everyone"]:
        heroes = () if attacker.ally else filter(foe_turns.is_in_the_fight, Party(pen.campaign).members)
        return [*heroes, *(each for each in standing if each.revealed)]
    chosen = [each for each in standing if each.pk in form["opponent"]]
    if len(chosen) < len(form["opponent"]):
        raise Refusal(_("That foe has left the fight. Choose another."))
    return [*(load_character(pen, pk) for pk in form["victim"]), *chosen]


@command(gm=True, system="godbound")
def bring_character(request: HttpRequest, pen: Pen) -> None:
    if not (pk := read(Id(), request.POST.get("character"))):
        raise Refusal(_("Choose who joins the fight."))
    fighters.bring_in(pen, load_character(pen, pk), ally=is_on(request.POST, "ally"))


@command(gm=True, system="godbound")
def roll_for_foe(request: HttpRequest, pen: Pen, pk: int) -> None:
    foe, readers = get_object_or_404(pen.campaign.foes, pk=pk), audience.ticked(request.POST)
    form = cleaned(FoeRollForm(request.POST))
    band = bands.band_of(foe) if form["together"] else bands.Band(foe.name, [foe])
    if form["what"] == "attack":
        plan = foe_turns.Plan(_victims(request, pen, foe), form["attack"], form["actions"], form["at_each"])
        foe_turns.attack(pen, band, plan, readers)
    elif form["what"] == "fray":
        foe_turns.fray(pen, foe, _victims(request, pen, foe), readers)
    elif form["what"] == "save":
        foes.save(pen, band, readers, form["save"] or "spirit")
    else:
        {"morale": foes.morale, "tactics": foes.tactics}[form["what"]](pen, band, readers)


@command(gm=True, system="godbound")
def use_foe_power(request: HttpRequest, pen: Pen, pk: int) -> None:
    power = get_object_or_404(FoePower.objects, pk=pk, foe__campaign=pen.campaign, foe__deleted=False)
    cost = cleaned(UseForm(request.POST))["cost"]
    foe_turns.use_power(pen, power, cost, _victims(request, pen, power.foe), audience.ticked(request.POST))


@command(gm=True, system="godbound")
def use_sheet_power(request: HttpRequest, pen: Pen, pk: int) -> None:
    power = get_object_or_404(Gift.objects, pk=pk, character__campaign=pen.campaign)
    if (foe := power.character.foes.first()) is None:
        raise Refusal(_("“%(name)s” is not in the fight.") % {"name": power.character.name})
    cost = cleaned(UseForm(request.POST))["cost"]
    foe_turns.use_power(pen, power, cost, _victims(request, pen, foe), audience.ticked(request.POST))


@command(gm=True, system="godbound")
def add_to_foe(request: HttpRequest, pen: Pen, pk: int, kind: str) -> None:
    foe = get_object_or_404(pen.campaign.foes, pk=pk, character=None)
    lines = {"foeattack": FoeAttack(foe=foe, **foe.plain_attack), "foepower": FoePower(foe=foe)}
    if kind not in lines:
        raise Http404
    rows.fill(lines[kind], ("name",), request.POST)
    rows.add(pen, lines[kind])


@command(gm=True, system="godbound")
def overflow(request: HttpRequest, pen: Pen, seq: int) -> None:
    roll = get_object_or_404(pen.campaign.rolls, event__seq=seq)
    foe = get_object_or_404(pen.campaign.foes, pk=read(Id(), request.POST.get("foe")))
    targets.overflow(pen, roll, foe, is_on(request.POST, "waive"))


def _target(pen: Pen, pk: int) -> Target:
    viewer = Viewer(pen.campaign, pen.seat)
    target = get_object_or_404(Target.objects.select_related("roll__event"), pk=pk, campaign=pen.campaign)
    if target.roll is None or not viewer.sees(target.roll.event):
        raise Http404
    if not viewer.plays(target.character):
        raise PermissionDenied
    return target


@command(system="godbound")
def defend_target(request: HttpRequest, pen: Pen, pk: int) -> None:
    targets.defend(pen, _target(pen, pk), Dice(cleaned(UseForm(request.POST))["faces"]))


@command(gm=True, system="godbound")
def waive_target(request: HttpRequest, pen: Pen, pk: int) -> None:
    targets.waive(pen, _target(pen, pk))


@command(system="godbound")
def rescue_target(request: HttpRequest, pen: Pen, pk: int) -> None:
    targets.rescue(pen, _target(pen, pk))


@command(system="godbound")
def protect_target(request: HttpRequest, pen: Pen, pk: int) -> None:
    form, secret = cleaned(PowerForm(request.POST)), audience.ticked(request.POST) != Audience.PUBLIC
    targets.protect(pen, _target(pen, pk), form["power"], form["cost"], secret)
