"""A game's own trackers and conditions. Anna has a d4 and Boris a d8; in Godbound, Strength 16 and Spirit 14."""

import pytest

from sheets.transfer import characters
from tests.cast import words_of
from tests.table.tabs import element
from tests.transfer.support import import_character


def make(cast, kind, name, **values):
    cast.gm.do("add_to_game", kind, name=name)
    row = getattr(cast.campaign, f"{kind}s").last()
    cast.gm.edit(row, **values)
    return row


def shown(person):
    return words_of(element(person.get("sheet", person.pk).text, "gauges"))


def test_a_personal_tracker_keeps_to_its_range_and_its_roles(polymorph):
    anna, boris = polymorph.anna, polymorph.boris
    legend = make(polymorph, "tracker", "Legend", start=2, by_role="3, 4, 7, 9")
    assert (shown(anna), shown(boris)) == ("Legend 2 /3", "Legend 2 /7")
    anna.do("step_tracker", anna.pk, legend.pk, by=5)
    assert (shown(anna), shown(boris)) == ("Legend 3 /3", "Legend 2 /7") and "Legend 2 → 3" in boris.log()[0]
    first = anna.last_event
    anna.do("step_tracker", anna.pk, legend.pk, by=-9), anna.undo(first)
    assert shown(anna) == "Legend 0 /3"


def test_a_tracker_survives_a_rename_being_off_and_a_file(godbound):
    gm, anna, legend = godbound.gm, godbound.anna, make(godbound, "tracker", "Legend")
    anna.do("step_tracker", anna.pk, legend.pk, by=4)
    gm.edit(legend, name="Renown", on=False)
    assert shown(anna) == "" and anna.post("step_tracker", anna.pk, legend.pk, by=1).status_code == 404
    gm.edit(legend, on=True)
    copy, _warnings = import_character(gm.seat, characters.export(anna.character))
    assert shown(anna) == "Renown 4 /5" and copy.gauges.get().value == 4


def test_bad_shapes_are_refused(polymorph):
    gm, legend = polymorph.gm, make(polymorph, "tracker", "Legend")
    assert "already has one" in gm.refused("add_to_game", "tracker", name="Legend")
    assert "for each role" in gm.refused("edit", "tracker", legend.pk, "by_role", value="many")
    assert "to 5" in gm.refused("edit", "tracker", legend.pk, "low", value=6)


def test_trackers_refill_with_their_moment_in_one_undo(godbound):
    gm, anna = godbound.gm, godbound.anna
    make(godbound, "tracker", "Legend", refills="day")
    strain = make(godbound, "tracker", "Strain", refills="scene", resets=True)
    favour = make(godbound, "tracker", "Favour", shared=True, start=3, refills="session")
    anna.do("step_tracker", anna.pk, strain.pk, by=2), gm.step(favour, "value", -1)
    assert anna.log()[0] == "GM Favour 3 → 2"
    gm.do("end_scene")
    assert shown(anna) == "Legend 0 /5 Strain 0 /5 Favour 2 /5"
    gm.undo(), gm.do("start_session")
    assert shown(anna) == "Legend 0 /5 Strain 2 /5 Favour 5 /5"
    gm.do("new_day")
    assert shown(anna) == "Legend 5 /5 Strain 0 /5 Favour 5 /5"


def afflicted(cast, *rolls):
    shaken = make(cast, "condition", "Shaken")
    for roll in rolls:
        cast.gm.do("hinder", shaken.pk, roll=roll, hinders="on")
    cast.anna.do("afflict", cast.anna.pk, shaken.pk, held="on")
    return shaken


def test_a_condition_preselects_disadvantage_on_its_rolls(polymorph):
    anna, shaken = polymorph.anna, afflicted(polymorph, "physical")
    rolls = [anna.roll("physical"), anna.roll("conflict"), anna.roll("physical", option="")]
    assert [roll.event.data["vantage"] for roll in rolls] == ["disadvantage", "none", "none"]
    assert anna.sheet.actions["physical"].odds.now == "25%"
    polymorph.gm.edit(shaken, on=False)
    assert anna.sheet.actions["physical"].odds.now == "50%"


def test_a_condition_makes_a_check_or_a_save_very_hard_once(godbound):
    anna, shaken = godbound.anna, afflicted(godbound, "strength", "spirit")
    assert (anna.sheet.attributes["strength"].odds.now, anna.sheet.saves["spirit"].odds.now) == ("60%", "15%")
    assert anna.roll("spirit", 17).failed and "17 − 4 (Shaken) = 13" in anna.log()[0]
    assert anna.roll("strength", 9, option=["hindered-strength", "hard"]).event.data["total"] == 5
    anna.do("afflict", anna.pk, shaken.pk)
    assert anna.roll("spirit", 17).succeeded and "No longer: Shaken" in anna.log()[1]


@pytest.mark.parametrize(("field", "narrow", "wide", "pushed"), [("high", 3, 12, 3), ("low", 10, 0, 10)])
def test_a_shared_value_outlasts_a_narrow_range_unless_it_is_moved(polymorph, field, narrow, wide, pushed):
    gm, jurors = polymorph.gm, make(polymorph, "tracker", "Jurors", shared=True, high=12)
    gm.step(jurors, "value", 1)
    first = gm.last_event
    gm.step(jurors, "value", 7), gm.edit(jurors, **{field: narrow}, text="Those who doubt")
    assert jurors.value == pushed
    gm.edit(jurors, **{field: wide})
    assert jurors.value == 8
    gm.undo(first), jurors.refresh_from_db()
    assert jurors.value == 7
    gm.edit(jurors, high=3), gm.step(jurors, "value", -1), gm.edit(jurors, high=12)
    assert jurors.value == 2
