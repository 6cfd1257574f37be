"""A hero's rolls and fights. Anna has Strength 16 (+2, check 5), Charisma 8 (check 13), Spirit 14, AC 8 and 9 HP."""

import pytest

from tests.table.tabs import element


@pytest.fixture
def anna(godbound):
    return godbound.anna


@pytest.fixture
def sword(anna):
    anna.do("add_weapon", anna.pk, pattern="medium")
    return anna.character.weapons.get()


@pytest.fixture
def wight(godbound):
    return godbound.add_opponent("Wight", ac=5, hit_dice=3, attack_bonus=4, dice="1d8+1", save_target=13, morale=7)


def test_a_check_needs_21_less_the_score_and_adds_no_modifier(anna):
    assert anna.roll("strength", 4).failed
    assert anna.roll("strength", 5).succeeded
    assert "5, needs 5" in anna.log()[0] and "Success" in anna.log()[0]


def test_a_fact_and_a_difficulty_show_in_the_arithmetic(anna):
    pilot = anna.character.facts.get(name="Pilot")
    assert anna.roll("charisma", 17, named=pilot.pk, option=["hard", "extreme"]).succeeded
    assert "17 + 4 (Pilot) − 8 (barely possible) = 13, needs 13" in anna.log()[0]


def test_natural_one_and_twenty_decide_and_are_marked(anna):
    assert anna.roll("strength", 1, named=anna.character.facts.first().pk).failed
    assert anna.roll("charisma", 20, option="extreme").succeeded
    assert "natural 20" in anna.log()[0] and "natural 1" in anna.log()[1]
    assert [entry.count("natural") for entry in anna.log()[:2]] == [1, 1]


def test_another_heros_fact_or_weapon_is_no_use(godbound, anna, sword):
    boris = godbound.boris
    assert "gives no bonus" in boris.refused("roll", boris.pk, what="wisdom", named=anna.character.facts.first().pk)
    assert "no such roll" in boris.refused("roll", boris.pk, what="attack", weapon=sword.pk)
    assert "no such roll" in boris.refused("roll", boris.pk, what="mental")


def test_facts_and_chips_never_bear_on_saves_or_attacks(anna, sword):
    ticked = {"named": anna.character.facts.first().pk, "option": ["hard", "asked"]}
    assert anna.roll("spirit", 13, **ticked).event.data["total"] == 13
    assert anna.roll("attack", 10, 3, weapon=sword.pk, **ticked).event.data["total"] == 13


def test_a_failed_save_is_bought_with_a_point_for_the_day(anna):
    seq = anna.roll("spirit", 13).event.seq
    assert "Commit Essence and succeed" in anna.log()[0]
    anna.do("rescue", seq)
    assert anna.character.commitments.get().duration == "day"
    assert "Success" in anna.log()[1] and "paid with: Essence" in anna.log()[1]
    assert "no longer" in anna.refused("rescue", seq)
    anna.undo()
    assert anna.sheet.free_essence == 2 and "Failure" in anna.log()[2]


def test_only_a_failed_save_can_be_bought_and_only_with_a_free_point(anna):
    for roll in (anna.roll("spirit", 14), anna.roll("strength", 2)):
        assert "no longer" in anna.refused("rescue", roll.event.seq)
    anna.edit(anna.stats, essence_bonus=-2)
    assert "no point is free" in anna.refused("rescue", anna.roll("spirit", 2).event.seq)


def test_with_no_target_an_attack_shows_the_best_ac_hit(anna, sword):
    anna.roll("attack", 12, 4, weapon=sword.pk)
    assert "12 + 1 (level) + 2 (Strength) = 15" in anna.log()[0] and "Hits AC 5" in anna.log()[0]
    assert "+ 2 by the chart → Damage: 2" in anna.log()[0]
    anna.roll("attack", 7, 4, weapon=sword.pk)
    assert "Miss" in anna.log()[0] and "Damage" not in anna.log()[0]


@pytest.mark.parametrize(
    ("values", "faces", "total"),
    [
        ({}, [8], 4),
        ({"dice": "2d8", "damage_bonus": -1}, [8, 5], 4),
        ({"dice": "2к6 + 1", "straight": True}, [3, 4], 10),
        ({"attribute": "", "straight": True, "damage_bonus": -5}, [2], 0),
    ],
)
def test_damage(anna, sword, values, faces, total):
    anna.edit(sword, **values)
    assert anna.roll("damage", *faces, weapon=sword.pk).event.data["damage"]["total"] == total


def test_a_hit_on_a_foe_is_decided_and_applied_once(godbound, anna, sword, wight):
    gm, aimed = godbound.gm, {"weapon": sword.pk, "target": wight.pk}
    miss, hit = anna.roll("attack", 11, 8, **aimed), anna.roll("attack", 12, 4, **aimed)
    assert miss.failed and hit.succeeded
    gm.refused("apply", miss.event.seq)
    gm.do("apply", hit.event.seq)
    assert "already been applied" in gm.refused("apply", hit.event.seq)
    assert godbound.campaign.foes.get().hit_dice_left == 1
    gm.undo()
    assert godbound.campaign.foes.get().hit_dice_left == 3 and "Apply damage: 2" in " ".join(gm.log())


def test_a_hidden_foe_cannot_be_targeted(godbound, anna, sword):
    lurker = godbound.add_opponent("Lurker", revealed=False)
    messages = {anna.refused("roll", anna.pk, what="fray", target=pk) for pk in (lurker.pk, lurker.pk + 1)}
    assert messages == {"That foe has left the fight. Choose another."}


def test_the_fray_die_respects_hit_dice(anna, wight):
    anna.edit(anna.stats, level=2)
    assert "cannot harm" in anna.refused("roll", anna.pk, what="fray", target=wight.pk)
    anna.edit(anna.stats, level=3)
    assert anna.roll("fray", 5, target=wight.pk).event.data["damage"]["total"] == 1


def test_the_fray_die_is_free_once_a_round_unless_voided(godbound, anna):
    gm = godbound.gm
    anna.roll("fray"), gm.do("set_round", round=1)
    first = anna.roll("fray")
    assert "used this round" in anna.refused("roll", anna.pk, what="fray")
    gm.do("void", first.event.seq)
    second = anna.roll("fray")
    gm.do("set_round", round=2)
    anna.roll("fray")
    gm.do("void", second.event.seq)
    assert "used this round" in anna.refused("roll", anna.pk, what="fray")


def test_a_round_keeps_who_has_acted(godbound, anna, sword, wight):
    gm = godbound.gm

    def acted():
        return anna.stats.acted, godbound.boris.stats.acted, godbound.campaign.foes.get().acted

    gm.do("set_round", round=1)
    anna.roll("attack", weapon=sword.pk)
    gm.do("roll_for_foe", wight.pk, what="attack", victim=anna.pk)
    gm.do("set_round", round=1)  # A second tap.
    assert acted() == (True, False, True)
    gm.do("set_round", round=2)
    assert acted() == (False, False, False)
    gm.undo()
    assert acted() == (True, False, True) and godbound.campaign.settings.round == 1


def test_a_foe_attacks_a_heros_ac(godbound, anna, wight, faces):
    gm = godbound.gm
    assert "Choose whom" in gm.refused("roll_for_foe", wight.pk, what="attack")
    faces(7, 8, 5)
    for _each in range(2):
        gm.do("roll_for_foe", wight.pk, what="attack", victim=anna.pk)
    assert "8 + 4 = 12, needs 12" in gm.log()[0] and "Miss" in gm.log()[1]
    gm.do("apply", gm.last_event.seq)
    assert anna.stats.hp == 7


@pytest.mark.parametrize(
    ("what", "shown", "verdict"),
    [("save", [13], "Success"), ("save", [12], "Failure"), ("morale", [3, 4], "holds"), ("morale", [4, 4], "breaks")],
)
def test_a_foe_saves_and_checks_morale(godbound, wight, faces, what, shown, verdict):
    faces(*shown)
    godbound.gm.do("roll_for_foe", wight.pk, what=what)
    assert verdict in godbound.anna.log()[0] and "needs" not in godbound.anna.log()[0]
    assert "needs" in godbound.gm.log()[0]


def test_players_see_that_a_foe_is_down(godbound, anna, wight):
    godbound.gm.step(wight, "hit_dice_left", -9)
    assert wight.hit_dice_left == 0 and "Down" in element(anna.get("table").text, "revealed")


@pytest.mark.parametrize(("command", "left", "hp"), [("end_scene", ["in_use", "day"], 4), ("new_day", ["in_use"], 9)])
def test_time_releases_the_right_essence_in_one_step(godbound, command, left, hp):
    party = [godbound.anna, godbound.boris]

    def state():
        return [([each.duration for each in person.sheet.commitments], person.stats.hp) for person in party]

    for person in party:
        person.edit(person.stats, essence_bonus=1, hp=4)
        for duration in ("in_use", "scene", "day"):
            person.do("commit", person.pk, duration=duration)
    before = state()
    godbound.gm.do(command)
    assert state() == [(left, hp)] * 2
    godbound.gm.undo()
    assert state() == before


def test_real_dice_follow_the_same_rules_and_are_marked(godbound, anna, sword):
    assert anna.roll("strength", faces=" 4 ").failed and "real dice" in godbound.boris.log()[0]
    assert anna.roll("attack", weapon=sword.pk, faces="15, 8").event.data["damage"]["total"] == 4
    assert "damage" not in anna.roll("attack", weapon=sword.pk, faces="15").event.data
    for typed, cause in [
        ("21", "no face “21”"),
        ("0", "no face"),
        ("x", "no face"),
        ("4 5", "More faces"),
        (",", "needed: 1"),
    ]:
        assert cause in anna.refused("roll", anna.pk, what="strength", faces=typed)
    assert "needed: 1" in anna.refused("roll", anna.pk, what="damage", weapon=sword.pk, faces=",")
    godbound.gm.edit(godbound.campaign, real_dice=False)
    assert "switched off" in anna.refused("roll", anna.pk, what="strength", faces="4")
