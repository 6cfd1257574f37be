"""Undo where actions rest on each other. Both heroes have 9 HP, 2 Essence and 2 Influence."""

import pytest

from sheets.godbound.models import Project
from sheets.models import Tracker
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary
from table.entries import describe
from tests.table.tabs import Tab
from tests.table.test_downtime import give
from tests.table.test_foes import give as give_foe
from tests.table.test_foes import now


@pytest.fixture
def gm(godbound):
    return godbound.gm


@pytest.fixture
def anna(godbound):
    return godbound.anna


@pytest.fixture
def foe(godbound, gm):
    gm.do("set_round", round=1)
    return godbound.add_opponent("Wight", hit_dice=4, actions=2, essence=1)


def attack(gm, foe, victim, **form):
    gm.do("roll_for_foe", foe.pk, what="attack", victim=victim.pk, **form)
    return gm.last_event


def strike(person, foe, amount):
    """A hit that is applied. Returns its roll."""
    weapon = person.character.weapons.first()
    if weapon is None:
        person.do("add_weapon", person.pk, pattern="light")
        weapon = person.character.weapons.get()
    person.edit(weapon, dice="1d6", straight=True, attribute="")
    return person.roll("attack", 20, amount, weapon=weapon.pk, target=foe.pk)


def test_a_foes_power_comes_back_whole_in_a_later_round(gm, anna, foe, faces):
    power = give_foe(gm, foe, "foepower", "Wail", cost="scene", roll="damage", dice="1d6", straight=True)
    attack(gm, foe, anna, actions=1), faces(3)
    gm.do("use_foe_power", power.pk, victim=anna.pk)
    seq = gm.last_event.seq
    gm.do("apply", seq), gm.do("set_round", round=2)
    assert (anna.stats.hp, now(foe).free_essence) == (6, 0)
    before = len(gm.log())
    gm.do("void", seq)
    assert (anna.stats.hp, now(foe).free_essence, foe.actions_left) == (9, 1, 2)
    assert len(gm.log()) == before + 1 and "Undone" in anna.log()[0] and "Wail" not in anna.log()[0]


def test_undoing_the_first_of_two_actions_leaves_one(gm, anna, foe):
    first, _second = attack(gm, foe, anna, actions=1), attack(gm, foe, anna, actions=1)
    gm.do("void", first.seq)
    assert now(foe).actions_left == 1


def test_undoing_last_rounds_attack_gives_no_new_turn(gm, anna, foe):
    first = attack(gm, foe, anna)
    gm.do("set_round", round=2), attack(gm, foe, anna), gm.do("void", first.seq)
    assert now(foe).acted


@pytest.mark.parametrize("route", ["undo", "void"])
@pytest.mark.parametrize("what", ["attack", "power", "fray"])
def test_a_heros_turn_comes_back(gm, anna, foe, what, route):
    if what == "power":
        anna.do("use_gift", anna.pk, anna.add("gift", "Bolt", roll="damage", dice="1d6").pk, target=foe.pk)
    else:
        strike(anna, foe, 1) if what == "attack" else anna.roll("fray", 1)
    seq, mark = gm.last_event.seq, "frayed" if what == "fray" else "acted"
    assert getattr(anna.stats, mark)
    (anna if route == "undo" else gm).do(route, seq)
    assert not getattr(anna.stats, mark)
    assert anna.post("undo", gm.last_event.seq).status_code == (204 if route == "undo" else 403)


def test_a_fray_die_counts_again_only_in_place_of_the_second(gm, anna, foe):
    first = anna.roll("fray", 1).event
    gm.do("void", first.seq)
    second = anna.roll("fray", 8)
    assert "In the way: Fray die" in gm.undo_together(first, "void", restore="1")
    assert now(second).voided and anna.stats.frayed


def test_a_later_blow_lands_in_full_and_has_nothing_left_over(gm, anna, foe):
    two, four = strike(anna, foe, 2), strike(anna, foe, 4)
    gm.do("apply", two.event.seq), gm.do("apply", four.event.seq)
    assert now(four).leftover == 2
    gm.do("void", two.event.seq)
    assert (now(foe).hit_dice_left, now(four).leftover) == (0, 0)


def test_damage_that_was_passed_on_rests_on_the_blow_before(godbound, gm, anna, foe):
    other = godbound.add_opponent("Ghoul", hit_dice=5)
    two, four = strike(anna, foe, 2).event, strike(anna, foe, 4).event
    gm.do("apply", two.seq), gm.do("apply", four.seq), gm.do("overflow", four.seq, foe=other.pk)
    assert "2 damage to Ghoul" in gm.undo_together(two, "void")
    assert (now(foe).hit_dice_left, now(other).hit_dice_left) == (0, 5)


def test_what_a_void_gives_back_to_a_foe_is_for_the_gm(gm, anna, foe):
    seq, tab = strike(anna, foe, 3).event.seq, Tab.of(anna, "table")
    gm.do("apply", seq), gm.do("void", seq)
    tab.assert_follows()
    assert "1 → 4" in gm.log()[0] and "Undone" in anna.log()[0] and "Hit dice" not in anna.log()[0]


def test_a_fury_rests_on_the_blow(gm, anna):
    gm.step(anna.stats, "hp", -6)
    blow = gm.step(anna.stats, "hp", -3)
    anna.do("begin_fury", anna.pk)
    tab, entries = Tab.of(anna, "table"), len(anna.log())
    assert gm.undo_together(blow) == "Nothing was changed. In the way: Divine Fury (Ильза)."
    assert "undone with it: Divine Fury" in gm.log()[0]
    tab.assert_follows()
    assert (anna.stats.hp, anna.stats.fury_rounds, anna.stats.fury_level) == (3, 0, 0)
    assert len(anna.log()) == entries + 1 and "Undone: 3 damage to Ильза" in anna.log()[0]
    gm.undo()
    assert (anna.stats.hp, anna.stats.fury_rounds) == (5, 1)


def test_an_offer_takes_only_what_it_named(gm, anna):
    blow = gm.step(anna.stats, "hp", -9)
    anna.do("begin_fury", anna.pk)
    offer = gm.post("undo", blow.seq)["Gloaming-Offer"]
    for _point in range(3):  # The third is the Fury's.
        anna.do("commit", anna.pk, duration="day")
    again = gm.client.post(offer, headers={"HX-Request": "true"})
    assert again.status_code == 422 and "Essence −1" in again.text and anna.stats.fury_rounds
    taps = [gm.client.post(again["Gloaming-Offer"], headers={"HX-Request": "true"}) for _tap in range(2)]
    assert [each.status_code for each in taps] == [204, 422] and len(anna.sheet.commitments) == 2


def test_a_month_goes_back_whole_with_its_spending(godbound, gm, anna):
    for person in (anna, godbound.boris):
        gm.edit(person.stats, other_income=4)
    project = anna.add("project", "Bridge", scope=4)
    gm.do("new_month", month=1)
    month = gm.last_event
    give(anna, project, "dominion", 4)
    assert "Bridge" in gm.undo_together(month)
    assert (anna.stats.dominion, anna.stats.dominion_spent, godbound.boris.stats.dominion) == (0, 0, 0)
    assert (now(project).dominion, godbound.campaign.settings.month) == (0, 0)


def test_a_project_does_not_come_back_with_influence_that_is_elsewhere(anna):
    bridge, road = anna.add("project", "Bridge", scope=2), anna.add("project", "Road", scope=2)
    give(anna, bridge, "influence", 2), anna.do("remove", "project", bridge.pk)
    removal = anna.last_event
    give(anna, road, "influence", 2)
    assert "more Influence would be given than there is" in anna.refused("restore", "project", bridge.pk)
    assert "Road" in anna.undo_together(removal) and anna.sheet.free_influence == 0


def test_a_project_is_never_paid_twice(godbound, gm, anna):
    project = anna.add("project", "Bridge", scope=2)
    give(anna, project, "influence", 2), anna.undo()
    undone = anna.last_event
    give(godbound.boris, project, "influence", 2)
    refusal = anna.post("undo", undone.seq)
    assert "Brann" in refusal.text and "Ask the GM" in refusal.text and "Gloaming-Offer" not in refusal
    gm.undo_together(undone)
    assert Project.objects.get().paid == 2 and godbound.boris.sheet.free_influence == 2


def test_a_refusal_names_nothing_that_its_page_may_not_show(gm, anna):
    anna.do("commit", anna.pk, duration="day"), anna.do("commit", anna.pk, duration="scene"), gm.do("end_scene")
    ending = gm.last_event
    anna.do("commit", anna.pk, name="Betrayal", duration="day", secret="on")
    refusal = gm.post("undo", ending.seq, screen="table")
    assert "on the dashboard" in refusal.text and "Betrayal" not in refusal.text and "Gloaming-Offer" not in refusal
    assert gm.url("undo", ending.seq) + "?screen=table" in gm.get("table").text
    assert "Betrayal" in gm.undo_together(ending) and "Betrayal" not in gm.get("table").text


@pytest.mark.parametrize("spending", ["spend", "step"])
def test_treasure_is_never_more_than_there_was(polymorph, spending):
    gm = polymorph.gm
    polymorph.configure(game="mazes")
    gain = gm.step(polymorph.campaign.settings, "treasure", 2)
    if spending == "spend":
        gm.do("spend", what="treasure", amount=2, purpose="Bribe")
        gm.undo_together(gain)
    else:
        spent = gm.step(polymorph.campaign.settings, "treasure", -2)
        gm.undo(gain), gm.undo(spent)
    assert polymorph.campaign.settings.treasure == 0


def test_a_deleted_line_returns_beside_a_newer_one(gm, anna):
    gm.edit(anna.character, notes="Rope\nLamp\nSalt")
    cut = anna.edit(anna.character, notes="Rope\nSalt")
    gm.edit(anna.character, notes="Rope\nSalt\nKey")
    anna.undo(cut)
    assert anna.character.notes == "Rope\nLamp\nSalt\nKey"


def test_a_line_that_was_rewritten_since_is_in_the_way(gm, anna):
    first = gm.edit(anna.character, notes="We owe three silver")
    anna.edit(anna.character, notes="We owe nothing")
    assert "In the way: Notes: changed (Ильза)" in anna.undo_together(first) and anna.character.notes == ""


def test_what_was_released_stays_so_after_the_scene(gm, anna):
    anna.do("commit", anna.pk, duration="scene")
    anna.do("release", anna.pk, anna.sheet.commitments[0].pk)
    release = anna.last_event
    gm.do("end_scene")
    ending = gm.last_event
    anna.undo(release)
    assert anna.sheet.free_essence == 2
    gm.undo(ending)
    assert anna.sheet.free_essence == 1


def test_a_line_is_not_taken_away_with_what_was_written_in_it(anna):
    item = anna.add("item", "Rope")
    added = anna.last_event
    anna.edit(item, text="Elven, fifty feet")
    assert "Item “Rope” · Text" in anna.undo_together(added) and not anna.character.items.exists()


def test_two_trackers_never_share_a_name(godbound, gm):
    first = godbound.add_row(Tracker, name="Luck")
    gm.do("remove", "tracker", first.pk)
    removal = gm.last_event
    godbound.add_row(Tracker, name="Luck")
    assert "already has one named “Luck”" in gm.refused("restore", "tracker", first.pk)
    gm.undo_together(removal)
    assert list(godbound.campaign.trackers.filter(name="Luck")) == [first]


def test_the_sheet_pays_into_a_project_as_downtime_does(gm, anna):
    project = anna.add("project", "Bridge", scope=4)
    gm.edit(anna.stats, dominion=3)
    assert "more than this project still needs" in anna.refused("edit", "project", project.pk, "dominion", value=50)
    assert "not enough Dominion" in anna.refused("step", "project", project.pk, "dominion", by=4)
    assert "not enough Influence" in anna.refused("edit", "project", project.pk, "influence", value=3)
    anna.edit(project, dominion=3)
    assert (anna.stats.dominion, anna.stats.dominion_spent) == (0, 3)


def test_a_new_level_leaves_a_hero_down(anna):
    anna.step(anna.stats, "hp", -9), anna.do("level_up", anna.pk, level=2)
    assert (anna.stats.level, anna.stats.hp) == (2, 0)


@pytest.mark.parametrize("route, form", [("edit", {"value": 3}), ("step", {"by": -5})])
def test_dominion_typed_into_a_project_is_never_got_for_nothing(gm, anna, route, form):
    project = anna.add("project", "Bridge", scope=4)
    gm.edit(anna.stats, dominion=3, dominion_spent=10)
    first = anna.edit(project, dominion=2)
    anna.do(route, "project", project.pk, "dominion", **form)
    anna.undo_together(first)
    assert (now(project).dominion, anna.stats.dominion, anna.stats.dominion_spent) == (0, 3, 10)


def test_a_request_stays_closed_after_its_game_session(godbound, gm, anna):
    gm.do("start_session")
    request, _ask = godbound.ask("spirit", anna, harm=3)
    anna.roll("spirit", 2), gm.do("harm", request.pk)
    harm = gm.last_event
    gm.do("end_session"), gm.undo(harm)
    assert anna.stats.hp == 9 and now(request).closed


def _undos_at_odds(anna):
    """One undo swaps the second text for the first. Returns it, the item, and the entry that made the item."""
    item = anna.add("item", "Lamp")
    made = anna.last_event
    anna.undo(anna.edit(item, text="Brass"))
    undo = anna.last_event
    anna.edit(item, text="Tin"), anna.undo_together(undo)
    return anna.last_event, item, made


def test_of_two_undos_that_disagree_the_one_asked_for_decides(anna):
    swap, item, made = _undos_at_odds(anna)
    anna.undo_together(made), anna.undo_together(swap)
    assert (now(item).deleted, now(item).text) == (False, "Tin")


def test_an_undo_that_a_later_one_contradicts_names_it(anna):
    swap, item, made = _undos_at_odds(anna)
    anna.edit(item, text="Copper"), anna.undo_together(made)
    said = anna.refused("undo", swap.seq)
    assert "In the way: Undone: " in said and "contradict each other" in said


def test_an_undone_edit_names_its_field_and_never_its_text(godbound, gm, anna):
    def told(edit, by, **reader):
        by.undo(edit)
        return describe(by.last_event, vocabulary(godbound.campaign), **reader).text

    rope = anna.add("item", "Rope")
    assert told(anna.edit(rope, name="Chain"), anna) == "Undone: the edit of Item “Rope” · Name"
    assert told(anna.last_event, anna) == "Done again: the edit of Item “Rope” · Name"
    assert told(anna.edit(anna.character, notes="I am the heir"), anna) == "Undone: the edit of Notes"
    assert not Viewer(godbound.campaign, godbound.boris.seat).sees(anna.last_event)

    # Even an undo that everyone reads would not name what only GMs may.
    secret = gm.edit(anna.character, gm_notes="She is not")
    gm.undo(secret)
    (undo := gm.last_event).audience = "public"
    assert describe(undo, vocabulary(godbound.campaign)).text == "Undone"

    clock = gm.add("clock", "Coup", shown=True)
    assert "Coup" in told(gm.edit(clock, name="Feast"), gm, gm=True)
    assert "Coup" not in describe(gm.last_event, vocabulary(godbound.campaign)).text


def test_an_undone_level_is_not_taken_off_hit_points_by_a_later_edit(anna):
    anna.do("level_up", anna.pk, level=2)
    level = anna.last_event
    anna.edit(anna.stats, hp=6), anna.undo(level)
    anna.edit(anna.stats, hp_bonus=1)
    assert (anna.stats.level, anna.stats.hp) == (1, 7)
