"""A character of the GM's in a fight, as a foe or an ally."""

import json
import re

import pytest

from sheets.godbound.models import Gift, Word
from sheets.models import Character
from table.godbound.models import Foe
from table.models import Target
from tests.cast import BORIS, Person, words_of
from tests.table.routes import picture, stock_up
from tests.table.tabs import Tab, element
from tests.table.test_hidden_characters import read_by_others
from tests.table.test_secrets import MARKER, body
from tests.transfer.support import case, exported, import_campaign
from tests.transfer.test_drops import run
from tests.transfer.test_foundry_hidden import write


@pytest.fixture
def gm(godbound):
    return godbound.gm


@pytest.fixture
def villain(godbound, gm):
    """Level 3, with Strength +2 and Dexterity +1: 19 hit points, AC 4, 4 Essence, and +5 with a d10 + 2."""
    gm.do("create_character", **{**BORIS, "name": "Morwen"}, seat="hidden")
    character = Character.objects.latest("pk")
    gm.edit(character.stats, level=3, armour="medium")
    gm.do("add_weapon", character.pk, pattern="heavy")
    gm.edit(character.weapons.get(), name=f"{MARKER}-blade")
    gm.do("set_round", round=1)
    return character


def enter(gm, character, *, revealed=True, **side):
    gm.do("bring_character", character=character.pk, **side)
    gm.edit(foe := character.foes.get(), revealed=revealed)
    return foe


def give(godbound, character, **values):
    return godbound.add_row(Gift, character=character, name=f"{MARKER}-gift", text=f"{MARKER}-text", **values)


def hero(character):
    return Character.everything.get(pk=character.pk).stats


def scene(person):
    return words_of(element(person.get("table").text, "revealed"))


def test_it_strikes_and_is_struck_with_its_sheets_numbers(godbound, gm, villain, faces):
    anna, foe = godbound.anna, enter(gm, villain)
    faces(7, 8)
    gm.do("roll_for_foe", foe.pk, what="attack", victim=anna.pk)
    turn = gm.last_event.seq
    assert "7 + 5 = 12, needs 12 → Hit → Damage: 4" in gm.log()[0] and hero(villain).acted
    assert anna.log()[0].startswith("Morwen Attack → Ильза") and "needs" not in anna.log()[0]
    gm.do("apply", turn)
    assert anna.stats.hp == 5
    gm.do("void", turn)
    assert (anna.stats.hp, hero(villain).acted) == (9, False)

    anna.do("add_weapon", anna.pk, pattern="heavy")
    blow = {"weapon": anna.character.weapons.get().pk, "target": foe.pk}
    assert anna.roll("attack", 12, 8, **blow).failed
    gm.do("apply", anna.roll("attack", 13, 8, **blow).event.seq)
    assert hero(villain).hp == 15 and "Morwen: HP 19 → 15" in gm.log()[0] and "19" not in " ".join(anna.log())
    gm.undo()
    gm.edit(hero(villain), armour="none")
    assert hero(villain).hp == 19 and anna.roll("attack", 9, 8, **blow).succeeded
    assert "cannot harm" in anna.refused("roll", anna.pk, what="fray", target=foe.pk)


def test_its_defences_and_spare_hit_points_count(godbound, gm, villain, faces):
    anna, foe = godbound.anna, enter(gm, villain)
    gm.edit(hero(villain), spare_hp=2, reduction=1)
    godbound.add_row(Word, character=villain, resists="fire")
    flame = anna.add("gift", "Flame", cost="", roll="damage", dice="1d20", straight=True, damage_kind="fire")
    anna.do("use_gift", anna.pk, flame.pk, target=foe.pk, faces="13")
    assert "resisted" in gm.log()[0] and "resisted" not in anna.log()[0]
    gm.do("apply", gm.last_event.seq)
    assert (hero(villain).spare_hp, hero(villain).hp) == (0, 16) and "16" not in " ".join(anna.log())


def test_a_villain_from_foundry_fights_as_its_file_says(godbound, gm, faces, tmp_path):
    anna, file = godbound.anna, case("villain")
    file["items"].append({"name": "Cloak", "type": "item", "system": {"passive": {"reduction": 2, "immune": "magic"}}})
    run(gm.seat, write(tmp_path, {"regent.json": file}))
    foe = enter(gm, regent := Character.objects.latest("pk"))
    blast = anna.add("gift", "Blast", cost="", roll="damage", dice="1d20", straight=True)
    left = []
    for kind, face in [("Fire", 13), ("магический", 13), ("lightning", 13), ("cold", 6), ("", 4)]:
        anna.edit(blast, damage_kind=kind)
        anna.do("use_gift", anna.pk, blast.pk, target=foe.pk, faces=face)
        gm.do("apply", gm.last_event.seq)
        left.append((hero(regent).spare_hp, hero(regent).hp))
    assert left == [(10, 12), (10, 12), (7, 12), (0, 10), (0, 9)]
    assert not re.search(
        "immune to: fire|Cloak|Cinder|Embers", " ".join(anna.log()) + body(anna.get("keep_copy", anna.pk))
    )
    faces(8, 2)
    gm.do("roll_for_foe", foe.pk, what="attack", victim=anna.pk)
    assert "Attack: Unarmed" in gm.log()[0] and "8 + 4 = 12, needs 12 → Hit → Damage: 1" in gm.log()[0]


def test_its_powers_and_saves_spend_its_own_essence(godbound, gm, villain, faces):
    anna, foe = godbound.anna, enter(gm, villain)
    wave = give(godbound, villain, roll="damage", dice_times="level", attribute="strength", straight=True, points=3)
    faces(1, 2, 3)
    gm.do("use_sheet_power", wave.pk, victim=anna.pk)
    turn = gm.last_event.seq
    assert Target.objects.last().due == 8 and villain.commitments.count() == 3 and hero(villain).acted
    assert "free points are 1" in gm.refused("use_sheet_power", wave.pk, victim=anna.pk)

    blast = anna.add("gift", "Blast", cost="", roll="damage", straight=True, resisted_by="hardiness")
    anna.do("use_gift", anna.pk, blast.pk, target=foe.pk, faces="6")
    faces(12)
    gm.do("defend", gm.last_event.seq)
    assert "fails the save, needs 13" in gm.log()[0] and "needs" not in anna.log()[0]
    gm.do("rescue_target", Target.objects.last().pk)
    assert (Target.objects.last().due, villain.commitments.count()) == (0, 4)
    gm.do("void", turn)
    assert villain.commitments.count() == 1
    faces(14)
    gm.do("roll_for_foe", foe.pk, what="save", save="evasion")
    assert "Save: Evasion" in gm.log()[0] and "needs 14" in gm.log()[0] and "Success" in anna.log()[0]


def test_its_protective_power_stops_a_blow(godbound, gm, villain, faces):
    anna, foe = godbound.anna, enter(gm, villain)
    blast = anna.add("gift", "Blast", cost="", roll="damage", straight=True)
    anna.do("use_gift", anna.pk, blast.pk, target=foe.pk, faces="6")
    assert "Protect: Morwen" in gm.log()[0] and "Protect" not in gm.get("table").text
    assert anna.post("protect_target", Target.objects.last().pk).status_code == 403
    gm.do("protect_target", Target.objects.last().pk)
    assert "Morwen: protected → Damage: 0" in anna.log()[0] and "Apply" not in " ".join(gm.log())

    anna.do("use_gift", anna.pk, blast.pk, target=foe.pk, faces="6")
    tab, target = Tab.of(gm, "dashboard"), Target.objects.last().pk
    ward = give(godbound, villain, protects="any", cost="day")
    tab.assert_follows()
    assert f"Morwen: {ward.name}" in gm.log()[0] and MARKER not in gm.get("table").text
    assert "does not protect" in gm.refused("protect_target", target, power=blast.pk)
    gm.do("protect_target", target, power=ward.pk, cost="day")
    assert "too late" in gm.refused("protect_target", target, power=ward.pk, cost="day")
    assert villain.commitments.count() == 1 and MARKER not in " ".join(anna.log())
    gm.undo()
    assert not villain.commitments.exists()


def test_its_turn_its_fray_die_and_its_fury_follow_the_rounds(godbound, gm, villain, faces):
    anna, foe = godbound.anna, enter(gm, villain)
    faces(6)
    gm.do("roll_for_foe", foe.pk, what="fray", victim=anna.pk)
    assert Target.objects.last().due == 2 and not hero(villain).acted
    assert "used this round" in gm.refused("roll_for_foe", foe.pk, what="fray", victim=anna.pk)
    gm.do("roll", villain.pk, what="attack", weapon=villain.weapons.get().pk)
    assert "Foes yet to act: 0" in gm.get("dashboard").text
    gm.edit(hero(villain), hp=0)
    assert "Morwen : Down" in scene(anna)
    gm.do("begin_fury", villain.pk)
    gm.do("set_round", round=5)
    assert (hero(villain).acted, hero(villain).frayed, hero(villain).fury_rounds) == (False, False, 0)
    assert "Down" not in scene(anna) and "Fury" not in " ".join(anna.log())
    gm.edit(anna.stats, hp=1)
    gm.do("new_day")
    assert hero(villain).hp == 19 and "Morwen: HP 10 → 19" in gm.log()[0]
    gm.undo()
    assert hero(villain).hp == 10 and not re.search("19|Someone", " ".join(anna.log()[:2]))


def test_the_fallen_leave_when_the_fight_ends(godbound, gm, villain):
    enter(gm, villain)
    wight, _rat = godbound.add_opponent("Wight"), godbound.add_opponent("Rat")
    tabs = [Tab.of(gm, "dashboard"), Tab.of(godbound.anna, "table"), Tab.display(godbound)]

    def field():
        for tab in tabs:
            tab.assert_follows()
        return sorted(Foe.objects.values_list("name", flat=True))

    kill = gm.edit(wight, hit_dice_left=0)
    gm.edit(hero(villain), hp=0), gm.do("set_round", round=2)
    assert field() == ["Morwen", "Rat", "Wight"]
    gm.do("set_round", round=0)
    assert field() == ["Rat"] and Character.objects.filter(pk=villain.pk).exists()
    gm.undo()
    assert field() == ["Morwen", "Rat", "Wight"]
    gm.do("set_round", round=0), gm.undo(kill)
    assert field() == ["Rat", "Wight"]


def test_a_protected_heros_line_has_no_damage(godbound, gm, faces):
    faces(20, 6, 20, 6)
    wight = godbound.add_opponent("Wight", attacks_each=2)
    gm.edit(wight, damage_kind="физический")
    gm.do("roll_for_foe", wight.pk, what="attack", everyone="on")
    gm.do("protect_target", Target.objects.get(character=godbound.anna.pk).pk)
    told = godbound.boris.log()[1]
    assert "Ильза: protected → Damage: 0" in told and told.count("Damage: 2") == 1
    assert "Damage: 2 physical" in told
    assert "<small>(physical)</small>" in godbound.boris.get("sheet", godbound.boris.pk).text


def test_an_ally_strikes_foes_and_foes_strike_it(godbound, gm, villain, faces):
    anna, ally = godbound.anna, enter(gm, villain, ally="on")
    wight, rat = godbound.add_opponent("Wight", ac=5, attacks_each=3), godbound.add_opponent("Rat", hit_dice=9)
    assert "ally Morwen" in scene(anna) and "Morwen" not in element(anna.get("sheet", anna.pk).text, "rolls")
    assert "left the fight" in anna.refused("roll", anna.pk, what="fray", target=ally.pk)
    assert "left the fight" in gm.refused("roll_for_foe", wight.pk, what="attack", opponent=rat.pk)

    faces(20, 6, 1, 15, 6)
    gm.do("roll_for_foe", wight.pk, what="attack", everyone="on")
    gm.do("apply", gm.last_event.seq)
    assert (anna.stats.hp, hero(villain).hp) == (7, 17)
    assert "Morwen: HP 19 → 17" in gm.log()[0] and anna.log()[0] == "GM Ильза: HP 9 → 7"
    gm.undo()
    assert (anna.stats.hp, hero(villain).hp) == (9, 19) and "Morwen" not in anna.log()[0]

    faces(10, 8)
    gm.do("roll_for_foe", ally.pk, what="attack", opponent=wight.pk)
    gm.do("apply", kill := gm.last_event.seq)
    gm.do("overflow", kill, foe=rat.pk)
    assert [each.hit_dice_left for each in Foe.objects.filter(character=None)] == [0, 6]
    gm.edit(ally, revealed=False)
    gm.do("roll_for_foe", rat.pk, what="attack", opponent=ally.pk)
    assert gm.last_event.audience == "blind"


def at_war(godbound, villain, foe):
    gm, anna = godbound.gm, godbound.anna
    yield gm.edit(hero(villain), hp=17, shield=True, spare_hp=1)
    yield gm.do("roll_for_foe", foe.pk, what="attack", victim=anna.pk)
    yield (gift := give(godbound, villain, roll="attack", cost="in_use"))
    yield gm.do("use_sheet_power", gift.pk, victim=anna.pk)
    yield gm.do("void", gm.last_event.seq)
    yield gm.do("use_sheet_power", give(godbound, villain).pk)
    yield gm.do("roll_for_foe", foe.pk, what="save", save="spirit")
    yield gm.do("add_effect", "character", villain.pk, name=f"{MARKER}-effect")
    yield gm.edit(hero(villain), hp=0)
    yield gm.do("new_day")
    yield gm.undo()


@pytest.mark.parametrize("revealed", [False, True])
def test_nothing_of_its_sheet_reaches_players(godbound, gm, villain, revealed):
    gm.do("set_round", round=0)
    stock = {**stock_up(godbound), "#session": 2, "cursor": godbound.campaign.seq}
    gm.do("start_session"), gm.do("set_round", round=1)
    gm.edit(villain, name="Morwen" if revealed else f"{MARKER}-name", description=f"{MARKER}-looks")
    gm.do("upload_portrait", villain.pk, picture=picture())
    foe, boris = enter(gm, villain, revealed=revealed), godbound.boris
    list(at_war(godbound, villain, foe))
    assert read_by_others(godbound, stock) == [] and MARKER not in gm.get("table").text
    assert boris.get("sheet", villain.pk).status_code == 404
    assert boris.get("portrait", foe.picture_id).status_code == (200 if revealed else 404)
    assert ("Morwen" in body(boris.get("recap_file", 2))) == revealed
    assert gm.get("search", q="Morw").status_code == gm.get("editor", "foe", foe.pk).status_code == 200


def test_a_powers_former_name_is_not_in_its_history_once_it_is_given_away(godbound, gm, villain):
    anna, gift = godbound.anna, give(godbound, villain, roll="damage")
    enter(gm, villain)
    gm.do("use_sheet_power", gift.pk, victim=anna.pk)
    gm.do("new_day"), gm.edit(gift, name="Smite"), gm.do("give_character", villain.pk, seat=anna.seat.pk)
    assert f"{MARKER}-gift" not in body(anna.get("history", villain.pk))


def test_every_screen_follows_its_sheet(godbound, gm, villain):
    tabs = [Tab.of(gm, "dashboard"), Tab.of(gm, "sheet", villain.pk), Tab.display(godbound)]

    def steps():
        yield (foe := enter(gm, villain))
        yield from at_war(godbound, villain, foe)
        yield gm.edit(villain, name="The Widow")
        yield gm.edit(foe, ally=True)
        yield godbound.add_opponent("Wight")

    for number, _step in enumerate(steps()):
        for tab in tabs:
            tab.assert_follows(f"step {number}")
    assert "The Widow" in tabs[2].rest


def test_its_place_goes_and_comes_with_the_character(godbound, gm, villain):
    anna, foe = godbound.anna, enter(gm, villain)
    assert "already in the fight" in gm.refused("bring_character", character=villain.pk, ally="on")
    assert "cannot fight" in gm.refused("bring_character", character=anna.pk)
    assert "Choose who" in gm.refused("bring_character", character="")
    assert "cannot be copied" in gm.refused("keep_opponent", foe.pk)
    assert "Change that there" in gm.refused("edit", "foe", foe.pk, "name", value="Other")
    gm.undo(gm.edit(villain, name="The Widow"))
    assert "Morwen" in scene(anna)
    for route, args, form in [("remove", ["character"], {}), ("give_character", [], {"seat": anna.seat.pk})]:
        gm.do(route, *args, villain.pk, **form)
        assert "Morwen" not in scene(anna) and "cannot fight" in gm.refused("restore", "foe", foe.pk)
        gm.undo()
        assert "Morwen" in scene(anna)

    gm.do("clear_opponents")
    cleared = gm.last_event
    enter(gm, villain, ally="on")
    assert "already in the fight" in gm.refused("restore", "foe", foe.pk)
    assert "Joins the fight" in gm.undo_together(cleared)
    assert list(villain.foes.all()) == [foe]


def test_a_ready_made_one_is_hidden_as_it_comes_in(godbound, gm, villain):
    gm.do("give_character", villain.pk, seat="")
    assert "will be the GM's alone" in words_of(gm.get("bestiary_matches", q="morw").text)
    enter(gm, villain, revealed=False)
    assert "Morwen" not in godbound.anna.get("roster").text


def test_a_recap_tells_how_it_stood_that_evening(godbound, gm, villain):
    gm.do("start_session")
    enter(gm, villain)
    gm.edit(godbound.add_opponent("Hound"), ally=True)
    gm.edit(hero(villain), hp=0)
    gm.do("clear_opponents"), gm.do("new_day"), gm.do("end_session")
    told = body(godbound.anna.get("recap_file", 1))
    assert re.search(r"Against\W+Morwen \W?\(down\W?\)\n", told) and re.search(r"Allies\W+Hound\n", told)


def test_it_fights_on_in_an_imported_campaign(godbound, gm, villain, faces):
    foe = enter(gm, villain, ally="on")
    faces(20, 6)
    gm.do("roll_for_foe", godbound.add_opponent("Wight").pk, what="attack", opponent=foe.pk)
    hit, file = gm.last_event.seq, exported(godbound.campaign)
    copy = Person(import_campaign(file).seat)
    copy.do("apply", hit)
    twin = copy.seat.campaign.foes.get(ally=True).character
    assert (twin.name, twin.stats.hp, hero(villain).hp) == ("Morwen", 17, 19)

    edited = json.loads(file)
    edited["characters"][-1]["hidden"] = False
    assert not import_campaign(json.dumps(edited).encode()).seat.campaign.foes.filter(ally=True)
