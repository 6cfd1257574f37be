"""Aiming an Effect roll at a hazard, and applying it."""

import json
from importlib import import_module

import pytest
from django.apps import apps

from table.polymorph.models import Hazard
from table.transfer.packs.reading import Pack
from tests.games.test_packs import HEAD
from tests.table.tabs import Tab
from tests.transfer.support import exported, import_campaign


@pytest.fixture
def wight(polymorph):
    polymorph.configure(game="mazes")
    return polymorph.add_opponent("Salt wight", hearts=737)


def hearts(hazard):
    hazard.refresh_from_db()
    return hazard.hearts


def test_an_effect_is_applied_once_and_undo_and_void_take_it_back(polymorph, wight):
    gm, anna = polymorph.gm, polymorph.anna
    seq = anna.roll("effect", 3, target=wight.pk).event.seq
    assert "3 damage to Salt wight." in anna.log()[0] and "Apply" not in anna.log()[0]
    assert "Apply: Salt wight, Hearts −3" in gm.log()[0]
    gm.do("apply", seq)
    assert "already" in gm.refused("apply", seq) and hearts(wight) == 734
    gm.undo()
    assert hearts(wight) == 737
    gm.do("apply", seq), gm.do("void", seq)
    assert gm.refused("apply", seq) and hearts(wight) == 737
    gm.do("void", seq, restore=1), gm.do("apply", seq)
    assert hearts(wight) == 734
    copy = import_campaign(exported(polymorph.campaign)).seat.campaign
    assert copy.rolls.get().foe_id == copy.hazards.get().pk


def test_players_follow_the_targets_and_get_only_names(polymorph, wight):
    gm, anna = polymorph.gm, polymorph.anna
    tab = Tab.of(anna, "sheet", anna.pk)
    assert f"target-{anna.pk}-{wight.pk}" in tab.html
    gm.edit(wight, features="Brine: it stings", text="Drowned long ago")
    assert "Brine" in gm.get("dashboard").text and "Drowned" in gm.get("editor", "hazard", wight.pk).text
    gm.do("apply", anna.roll("effect", 3, target=wight.pk).event.seq)
    read = " ".join([*anna.log(), anna.get("sheet", anna.pk).text, str(tab.poll())])
    assert not [secret for secret in ("Brine", "Drowned", "737 →", "→ 734") if secret in read]
    gm.edit(wight, revealed=False)
    tab.assert_follows("hidden")
    assert "left the scene" in anna.refused("roll", anna.pk, what="effect", target=wight.pk)


def test_nothing_is_applied_with_no_target_or_to_one_that_is_down_or_gone(polymorph, wight):
    gm, anna = polymorph.gm, polymorph.anna
    assert gm.refused("apply", anna.roll("effect", 3).event.seq)
    seq = anna.roll("effect", 3, target=wight.pk).event.seq
    tab = Tab.of(gm, "dashboard")
    assert "Apply" in tab.entries[seq]
    gm.edit(wight, hearts=0)
    tab.assert_follows()
    assert "already down" in gm.refused("apply", seq) and "Apply" not in tab.entries[seq]
    gm.do("clear_opponents")
    assert "removed" in gm.refused("apply", seq)


def health(hazards):
    return list(hazards.values_list("hearts", "max_hearts"))


def test_a_hazard_has_a_maximum_that_keeps_its_wounds(polymorph, wight):
    gm, found = polymorph.gm, Hazard.objects.all()
    gm.step(wight, "hearts", -7), gm.step(wight, "hearts", 9), gm.step(wight, "hearts", -7)
    assert health(found) == [(730, 737)]
    gm.edit(wight, max_hearts=1), gm.edit(wight, max_hearts=10)
    assert health(found) == [(3, 10)] and "from 1" in gm.refused("edit", "hazard", wight.pk, "max_hearts", value=0)
    gm.edit(wight, hearts=12)
    assert health(found) == [(12, 12)]
    gm.undo()
    assert health(found) == [(3, 10)]


def test_a_hazard_saved_after_a_fight_is_whole_and_so_are_its_copies(polymorph, wight):
    gm = polymorph.gm
    gm.step(wight, "hearts", -999), gm.do("keep_opponent", wight.pk)
    saved = Hazard.objects.get(saved=True)
    gm.do("add_opponents", saved=saved.pk), gm.edit(saved, hearts=5), gm.do("add_opponents", saved=saved.pk)
    assert health(Hazard.objects) == [(0, 737), (5, 5), (737, 737), (5, 5)]
    assert "from 1" in gm.refused("edit", "hazard", saved.pk, "hearts", value=0)
    assert health(import_campaign(exported(polymorph.campaign)).seat.campaign.hazards) == health(Hazard.objects)[:4]


def test_a_hazard_from_a_pasted_list_has_its_maximum(polymorph):
    polymorph.gm.do("add_list", kind="hazard", text="Name,Hearts\nWolf,6\nRat,")
    polymorph.gm.edit(Hazard.objects.get(name="Wolf"), max_hearts=7)
    assert health(Hazard.objects.order_by("pk")) == [(7, 7), (4, 4)]


def test_older_files_and_databases_bring_no_dead_hazard_to_the_bestiary(polymorph, wight):
    polymorph.gm.step(wight, "hearts", -999)
    for name, left in (("Salt wight", 0), ("Mist", 0), ("Eel", 2)):
        Hazard.objects.create(campaign=polymorph.campaign, name=name, hearts=left, saved=True)
    document = json.loads(exported(polymorph.campaign))
    for each in document["hazards"]:
        del each["max_hearts"]

    Hazard.objects.update(max_hearts=0)
    import_module("table.migrations.0006_whole_hazards").find_maximums(apps, None)
    assert health(Hazard.objects) == [(0, 737), (737, 737), (4, 4), (2, 2)]
    assert health(import_campaign(document).seat.campaign.hazards) == [(0, 4), (4, 4), (4, 4), (2, 2)]
    pack = Pack({**HEAD, "hazards": [{"name": "Mist", "hearts": 0}, {"name": "Eel", "hearts": 2}]})
    rows = [entry.rows[0] for _part, entries in pack.contents for entry in entries]
    assert [(each.hearts, each.max_hearts) for each in rows] == [(4, 4), (2, 2)]
