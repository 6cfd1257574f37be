"""A pack holds an adventure only when it is asked to, and the adventure arrives hidden."""

import json
import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from django.urls import reverse

from sheets.models import Campaign, Portrait
from table.godbound.downtime.models import Faction, FactionProblem, Patron
from table.models import Clock, Encounter, Handout, Note
from table.models.encounters import Squad
from table.play import play_of
from tests.cast import Cast
from tests.games.test_pack_choices import command, packed, ticks
from tests.games.test_packs import start, whole
from tests.table.test_secrets import MARKER, markers
from tests.transfer.playing import portrait


def write(cast):
    """An adventure that has been played: its page is shared, and its clock has run."""
    campaign, opponents = cast.campaign, play_of(cast.system).opponent
    picture = Portrait.objects.create(campaign=campaign, image=portrait())
    page = cast.add_row(
        Note, name=f"{MARKER}-page", gm_text=f"{MARKER}-part", picture=picture, shared=True, pinned=True
    )
    Handout.objects.create(note=page, seat=cast.anna.seat)
    cast.add_row(Note, name=f"{MARKER}-diary", author=cast.anna.seat, shared=True)
    cast.add_row(Clock, name=f"{MARKER}-clock", size=8, filled=5, shown=True)
    encounter = cast.add_row(Encounter, name=f"{MARKER}-ambush")
    cast.add_row(opponents, name=f"{MARKER}-unused", saved=True)
    for name, copies in (("wolf", 3), ("witch", 1)):
        opponent = cast.add_row(opponents, name=f"{MARKER}-{name}", text=f"{MARKER}-tactics", saved=True)
        Squad.of(cast.system).objects.create(encounter=encounter, opponent=opponent, copies=copies)
    return page


def squads(campaign):
    found = Squad.of(campaign.system).objects.filter(encounter__campaign=campaign, opponent__campaign=campaign)
    return [(each.opponent.name.removeprefix(f"{MARKER}-"), each.copies) for each in found]


def test_it_goes_in_only_when_asked_for(cast):
    write(cast)
    assert packed(cast, ticks(cast)) == markers([("pack", command(cast)[0])]) == set()
    assert markers([("pack", command(cast, "--with-hidden")[0])]) == {"unused", "wolf", "witch", "tactics"}
    text, said = command(cast, "--adventure")
    assert markers([("pack", text)]) == {"page", "part", "clock", "ambush", "wolf", "witch", "tactics"}
    assert "cannot see them: 1." in said
    every = ticks(cast, everything=True)
    assert packed(cast, every) == markers([("pack", text)]) | {"unused"}
    assert packed(cast, {"encounters": every["encounters"]}) == {"ambush"}


def test_it_arrives_whole_and_hidden(cast):
    write(cast)
    assert start(text := command(cast, "--adventure")[0]).status_code == 302
    new = Campaign.objects.get(name="New")
    page, clock = new.notes.get(), new.clocks.get()
    assert (page.shared, page.pinned, page.gm_text, page.handouts.count()) == (False, True, f"{MARKER}-part", 0)
    assert (bytes(page.picture.image), page.picture.campaign) == (portrait(), new)
    assert (clock.shown, clock.filled, clock.size) == (False, 0, 8)
    assert squads(new) == [("wolf", 3), ("witch", 1)]
    assert whole(new) == text


def test_the_pictures_in_a_page_arrive_whole_and_the_gms_stay_the_gms(cast, tmp_path):
    images = {"map.webp": portrait("red"), "trap.webp": portrait("blue")}
    page = cast.add_row(Note, name="Gate", text="![[map.webp|The way]]", gm_text="![[trap.webp]]")
    for name, image in images.items():
        page.illustrations.create(name=name, picture=Portrait.objects.create(campaign=cast.campaign, image=image))
    (file := tmp_path / "pack.json").write_text(text := command(cast, "--adventure")[0], "utf-8")
    start(text)
    other = Cast(cast.system)
    call_command("import_files", other.campaign.pk, file, stdout=StringIO())
    for campaign in (Campaign.objects.get(name="New"), other.campaign):
        arrived = (page := campaign.notes.get()).illustrations.filter(picture__campaign=campaign)
        assert {each.name: bytes(each.picture.image) for each in arrived} == images
    other.gm.do("share", page.pk, shared="on")
    for person, seen in ((other.gm, ["map.webp", "trap.webp"]), (other.anna, ["map.webp"])):
        addresses = re.findall(r'<img [^>]*src="(/campaigns/[^"]+)"', person.get("page", page.pk).text)
        assert [person.client.get(each).content for each in addresses] == [images[name] for name in seen]


def test_a_faction_keeps_its_numbers_but_not_its_patron(godbound):
    page = godbound.add_row(Note, name="Guild", kind="faction")
    faction = Faction.objects.create(campaign=godbound.campaign, note=page, power=3, revealed=True, actions=2)
    FactionProblem.objects.create(faction=faction, name="Debts", points=4)
    Patron.objects.create(faction=faction, character=godbound.anna.character)
    start(command(godbound, "--adventure")[0])
    new = Campaign.objects.get(name="New").factions.get()
    assert (new.name, new.power, new.revealed, new.actions, new.patrons.count()) == ("Guild", 3, False, 0, 0)
    assert list(new.problems.values_list("name", "points")) == [("Debts", 4)]


@pytest.mark.parametrize("flags", [(), ("--without", "hazards")])
def test_an_encounter_uses_the_opponent_that_is_there_and_brings_the_other(polymorph, tmp_path, flags):
    write(polymorph)
    (file := tmp_path / "pack.json").write_text(command(polymorph, "--adventure")[0], "utf-8")
    start(
        json.dumps({"gloaming": "pack", "version": 2, "system": "polymorph", "hazards": [{"name": f"{MARKER}-wolf"}]})
    )
    new = Campaign.objects.get(name="New")
    for _time in range(2):
        call_command("import_files", new.pk, file, *flags, stdout=StringIO())
    assert squads(new) == [("wolf", 3), ("witch", 1)]
    assert (new.hazards.count(), new.notes.count(), new.clocks.count()) == (2, 1, 1)


def test_undo_takes_the_adventure_back(polymorph, tmp_path):
    document = {"gloaming": "pack", "version": 2, "system": "polymorph", "hazards": [{"name": "Wolf"}]}
    document |= {"notes": [{"name": "Gate"}], "clocks": [{"name": "Tide"}]}
    (file := tmp_path / "pack.json").write_text(
        json.dumps(document | {"encounters": [{"name": "Den", "squads": [{}]}]})
    )
    with pytest.raises(CommandError, match="encounters 1: squads 1: opponent"):
        call_command("import_files", polymorph.campaign.pk, file, stdout=StringIO())
    file.write_text(json.dumps(document | {"encounters": [{"name": "Den", "squads": [{"opponent": 1}]}]}))
    call_command("import_files", polymorph.campaign.pk, file, stdout=StringIO())
    assert "Clocks: 1" in polymorph.gm.log()[0] and "Tide" not in " ".join(polymorph.anna.log())
    polymorph.gm.undo()
    assert not (Note.objects.exists() or Clock.objects.exists() or Encounter.objects.exists())


def test_starting_empty_keeps_only_the_game(db):
    Client().post(reverse("new_campaign"), {"name": "Ours", "system": "polymorph", "game": "courtroom", "empty": "on"})
    held = json.loads(whole(Campaign.objects.get()))
    assert {key for key, rows in held.items() if isinstance(rows, list) and rows} == {"trackers", "conditions"}
    assert held["game"]["name"]["en"] == "Reasonable Doubt"
