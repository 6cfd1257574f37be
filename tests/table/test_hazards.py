"""Aiming an Effect roll at a hazard, and applying it."""

import pytest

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
    assert "target: Salt wight" in anna.log()[0] and "Apply" not in anna.log()[0]
    assert "Apply: Hearts −3" in gm.log()[0]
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
    gm.edit(wight, hearts=0)
    assert "already down" in gm.refused("apply", seq)
    gm.do("clear_opponents")
    assert "removed" in gm.refused("apply", seq)
