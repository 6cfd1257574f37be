"""Named effects: who may put them on, who learns of them, and when they end."""

import pytest
from django.utils.html import strip_tags

from sheets.models import Character
from table import effects
from tests.cast import BORIS, words_of
from tests.table.tabs import Tab, element
from tests.table.test_foes import give
from tests.transfer.support import exported, import_campaign


def carried(campaign):
    return {effect.name: effect.rounds or effect.span for effect in effects.carried(campaign)}


def put_on(person, row, name, span="scene", **form):
    person.do("add_effect", row.kind_name(), row.pk, name=name, span=span, **form)


def screens(cast):
    anna = cast.anna
    return [Tab.of(cast.gm, "dashboard"), Tab.of(anna, "sheet", anna.pk), Tab.of(anna, "table"), Tab.display(cast)]


def test_rounds_run_out_on_every_screen_and_one_undo_brings_them_back(godbound):
    gm, anna, foe, tabs = godbound.gm, godbound.anna, godbound.add_opponent("Wight"), screens(godbound)
    put_on(anna, anna.character, "<Blind>", "rounds", rounds=2)
    put_on(gm, foe, "Burning", "rounds")
    last = {"<Blind>": "rounds"}
    for number, left in [(1, {"<Blind>": 1, "Burning": "rounds"}), (2, last), (2, last), (3, {})]:
        gm.do("set_round", round=number)
        assert carried(godbound.campaign) == left
        for tab in tabs:
            tab.assert_follows(f"round {number}")
            assert ("&lt;Blind&gt;" in tab.rest, "Burning" in tab.rest) == ("<Blind>" in left, "Burning" in left)
    assert "No longer in effect: <Blind> (Ильза)" in anna.log()[0]
    gm.undo()
    assert carried(godbound.campaign) == last


@pytest.mark.parametrize("acted", ["hero", "foe"])
def test_an_effect_of_one_round_covers_its_bearers_next_turn(godbound, acted):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Wight")
    gm.do("set_round", round=1)
    put_on(gm, anna.character, "Swift", "rounds"), put_on(gm, foe, "Slow", "rounds")
    assert "for 1 round" in gm.log()[0]
    gm.edit(anna.stats if acted == "hero" else foe, acted=True)
    put_on(gm, foe, "Burning", "rounds"), put_on(gm, anna.character, "Dazed", "rounds")
    gm.do("set_round", round=2)
    assert set(carried(godbound.campaign)) == {"hero": {"Dazed"}, "foe": {"Dazed", "Burning"}}[acted]
    assert "last round" in anna.get("sheet", anna.pk).text
    gm.do("set_round", round=3)
    assert not carried(godbound.campaign)


@pytest.mark.parametrize("has_a_sheet", [False, True])
def test_a_foes_rounds_are_counted_again_when_its_act_is_undone_late(godbound, faces, has_a_sheet):
    gm, foe = godbound.gm, godbound.add_opponent("Wight")
    if has_a_sheet:
        gm.do("create_character", **{**BORIS, "name": "Morwen"}, seat="hidden")
        gm.do("bring_character", character=(villain := Character.objects.latest("pk")).pk)
        gm.do("add_weapon", villain.pk, pattern="light"), gm.edit(foe := villain.foes.get(), revealed=True)
    gm.do("set_round", round=1), faces(1), gm.do("roll_for_foe", foe.pk, what="attack", victim=[godbound.anna.pk])
    attack, tab = gm.last_event, Tab.display(godbound)
    put_on(gm, foe, "Blind", "rounds"), gm.do("set_round", round=2)
    for entry, left in [(attack, {}), (None, {"Blind": "rounds"})]:
        gm.undo(entry or gm.last_event), tab.assert_follows()
        assert carried(godbound.campaign) == left


@pytest.mark.parametrize("act", ["attack", "power"])
@pytest.mark.parametrize("how", ["openly", "secret", "blind", "hidden"])
def test_no_count_of_rounds_tells_of_a_secret_act_or_a_hidden_foe(godbound, faces, act, how):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Wight", revealed=how != "hidden")
    power, chips = give(gm, foe, "foepower", "Wail", cost=""), {how: "on"}
    gm.do("set_round", round=1), gm.edit(anna.stats, hp=0)
    if act == "power":
        gm.do("use_foe_power", power.pk, **chips)
    else:
        faces(1), gm.do("roll_for_foe", foe.pk, what="attack", victim=[godbound.boris.pk], **chips)
    put_on(gm, foe, "Blind", "rounds", rounds=2), put_on(anna, anna.character, "Swift", "rounds", rounds=2)
    anna.do("begin_fury", anna.pk)
    told = how == "openly"
    assert carried(godbound.campaign) == {"Blind": 1 + (told or how == "hidden"), "Swift": 1 + told}
    assert (anna.stats.fury_rounds, anna.stats.acted) == (1 + told, told)


def test_each_ending_takes_its_own_span_and_the_shorter_ones(godbound):
    gm = godbound.gm
    gm.do("set_round", round=1)
    for span in ("rounds", "scene", "day"):
        put_on(gm, godbound.anna.character, span, span, rounds=9)
    for route, form, left in [
        ("set_round", {"round": 0}, {"scene", "day"}),
        ("end_scene", {}, {"day"}),
        ("new_day", {}, set()),
    ]:
        gm.do(route, **form)
        assert set(carried(godbound.campaign)) == left
        gm.undo()
        assert len(carried(godbound.campaign)) == 3


def test_polymorph_offers_an_ending_only_while_something_waits_for_it(polymorph):
    gm, anna, tab = polymorph.gm, polymorph.anna, Tab.of(polymorph.gm, "dashboard")
    assert words_of(element(tab.rest, "time-passes") + "</div>") == ""
    assert anna.refused("add_effect", "character", anna.pk, name="Wet", span="rounds") == "Choose how long it lasts."
    put_on(gm, polymorph.add_opponent("Tide"), "Dammed")
    put_on(anna, anna.character, "Wet", "day")
    tab.assert_follows()
    assert words_of(element(tab.rest, "time-passes") + "</div>") == "End scene New day"
    gm.do("end_effects", span="scene")
    assert carried(polymorph.campaign) == {"Wet": "day"}


def test_a_hidden_opponents_effects_stay_hidden(godbound):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Wight", revealed=False)
    tabs = screens(godbound)[1:]
    put_on(gm, foe, "Veiled")
    put_on(gm, foe, "Hasted", "day")
    assert [tab.poll().keys() & {"html", "refresh"} for tab in tabs] == [set()] * 3
    assert anna.post("add_effect", "foe", foe.pk, name="Slow").status_code == 403
    gm.do("end_scene")
    read = str([tab.poll() for tab in tabs]) + "".join(Tab(tab.client, tab.url).html for tab in tabs)
    assert [word for word in ("Veiled", "Hasted", "Wight") if word in read] == []
    gm.edit(foe, revealed=True)
    assert all("Hasted" in tab.poll()["html"] for tab in tabs)


def test_a_second_tap_adds_and_removes_nothing_more(godbound):
    anna = godbound.anna
    put_on(anna, anna.character, "Dazed", "rounds", rounds=3)
    added = anna.last_event
    put_on(anna, anna.character, "dazed", "rounds", rounds=3)
    assert anna.last_event == added and "Ильза Effect: Dazed" in anna.log()[0]
    effect = anna.character.effects.get()
    for _tap in range(2):
        anna.do("remove_effect", "character", anna.pk, effect.pk)
    assert carried(godbound.campaign) == {}
    anna.undo()
    assert carried(godbound.campaign) == {"Dazed": 3}
    assert "Dazed" in anna.get("history", anna.pk).text
    assert anna.refused("add_effect", "character", anna.pk, name=" ") == "Name: This cannot be empty."


def test_effects_come_back_from_an_export(cast):
    put_on(cast.gm, cast.add_opponent("Wight"), "Burning")
    put_on(cast.gm, cast.boris.character, "Blessed", "day")
    copy = import_campaign(exported(cast.campaign)).seat.campaign
    found = {(each.bearer.name, each.name, each.span) for each in effects.carried(copy)}
    assert found == {("Wight", "Burning", "scene"), ("Brann", "Blessed", "day")}


def test_a_crowd_of_copies_is_named_once_unless_they_differ(godbound):
    gm = godbound.gm
    gm.do("add_opponents", name="Wight", copies=7)
    first, second, *_rest, last = godbound.campaign.foes.all()
    gm.do("reveal_opponents")
    gm.edit(first, hit_dice_left=0)
    gm.edit(last, revealed=False)
    gm.do("add_effect", "foe", second.pk, name="Burning")
    told = strip_tags(element(Tab.display(godbound).rest, "revealed"))
    assert " ".join(told.replace("&nbsp;", " ").split()) == "Wight 2 Burning Wight ×4 Wight 1 : Down"
