"""Powers: their costs, rolls and saves; an artifact's Essence; Divine Fury; and Secret."""

import json
import re

import pytest

from rules import godbound as rules
from sheets.models import Character
from sheets.records.journal import writing
from table.models import Target
from table.transfer import characters
from table.undo.commands import take_back
from tests import dice
from tests.cast import BORIS, words_of
from tests.table.tabs import Tab, element
from tests.table.test_foes import give
from tests.table.test_teaching import sentence
from tests.transfer.support import exported, import_campaign


@pytest.fixture
def anna(godbound):
    godbound.anna.edit(godbound.anna.stats, level=3)
    return godbound.anna


@pytest.fixture
def foes(godbound):
    return [
        godbound.add_opponent("Wight", hit_dice=20, ac=3, save_target=13),
        godbound.add_opponent("Ghoul", hit_dice=20, ac=9, save_target=17),
    ]


def use(person, power, *shown, at=(), **form):
    dice.script(*shown)
    person.do("use_gift", person.pk, power.pk, target=[foe.pk for foe in at], **form)
    dice.script()
    return person.last_event


def left(godbound):
    return [foe.hit_dice_left for foe in godbound.campaign.foes.all()]


def test_the_rules():
    assert [rules.half_level(level) for level in (1, 2, 5)] == [1, 1, 3]
    assert [rules.fury_hp(most) for most in (1, 8, 9)] == [1, 4, 5]
    assert [rules.harm_after_save(7, *case) for case in ((False, True), (True, True), (True, False))] == [7, 3, 0]


def test_a_choice_of_costs_and_several_points(anna):
    power = anna.add("gift", "Tide", cost="", or_day=True, points=3)
    use(anna, power)
    assert anna.sheet.free_essence == 4
    assert "no such cost" in anna.refused("use_gift", anna.pk, power.pk, cost="scene")
    use(anna, power, cost="day")
    assert anna.sheet.free_essence == 1 and "for the day ×3" in anna.log()[0]
    assert "takes 3, and the free points are 1" in anna.refused("use_gift", anna.pk, power.pk, cost="day")
    anna.do("commit", anna.pk, duration="day")
    anna.do("release", anna.pk, anna.character.commitments.first().pk)
    assert anna.sheet.free_essence == 3 and "Essence +3" in anna.log()[0]


@pytest.mark.parametrize("secret", ["", "on"])
def test_several_points_are_kept_in_use_once(anna, secret):
    power = anna.add("gift", "Ward", cost="in_use", points=2)
    use(anna, power, secret=secret)
    anna.edit(power, name="Aegis")
    assert "already in use" in anna.refused("use_gift", anna.pk, power.pk)
    anna.do("release", anna.pk, anna.character.commitments.first().pk)
    released = anna.last_event
    use(anna, power)
    assert "In the way" in anna.refused("undo", released.seq)
    anna.undo(), anna.undo(released)
    assert anna.sheet.free_essence == 2


def test_a_constant_power_has_no_button_and_no_cost(anna):
    power = anna.add("gift", "Gills", timing="constant")
    assert anna.url("use_gift", anna.pk, power.pk) not in anna.get("sheet", anna.pk).text
    use(anna, power)
    assert anna.sheet.free_essence == 4


def test_an_area_power_from_the_tap_to_the_undo(godbound, anna, foes):
    gm, boris = godbound.gm, godbound.boris
    terms = {"dice_times": "level", "straight": True, "several": True, "resisted_by": "evasion", "halves": True}
    before = len(boris.log())
    event = use(anna, anna.add("gift", "Storm", roll="damage", **terms), 1, 2, 4, at=foes)
    assert anna.sheet.free_essence == 3 and "Gift: Storm → Wight, Ghoul" in boris.log()[0]
    assert "waiting for saves" in boris.log()[0] and "Roll their saves: Evasion" in gm.log()[0]
    gm.refused("apply", event.seq)
    dice.script(14, 14)
    gm.do("defend", event.seq), gm.refused("defend", event.seq)
    assert "Wight: saves → Damage: 3" in boris.log()[0] and "Ghoul: fails the save → Damage: 7" in boris.log()[0]
    assert "needs" not in anna.log()[0] and "needs 13" in gm.log()[0] and "Apply damage: 3, 7" in gm.log()[0]
    gm.do("apply", event.seq), gm.refused("apply", event.seq)
    assert left(godbound) == [17, 13] and len(boris.log()) == before + 1
    gm.undo()
    assert left(godbound) == [20, 20]
    gm.do("apply", event.seq)
    assert "Ask the GM" in anna.refused("undo", event.seq)
    gm.do("void", event.seq)
    assert (left(godbound), anna.sheet.free_essence) == ([20, 20], 4)
    gm.refused("apply", event.seq)
    gm.do("void", event.seq, restore="1"), gm.do("apply", event.seq)
    assert (left(godbound), anna.sheet.free_essence) == ([17, 13], 3)

    text = exported(godbound.campaign)
    copy = import_campaign(text).seat.campaign
    assert exported(copy) == text
    assert [each.due for each in copy.events.get(seq=event.seq).roll.aimed_at] == [3, 7]


def test_an_attack_rolls_for_each_target_and_only_those_hit_save(godbound, anna, foes):
    terms = {"dice": "1d8", "dice_times": "half_level", "attribute": "strength", "resisted_by": "spirit"}
    power = anna.add("gift", "Lash", roll="attack", **terms)
    assert "one target" in anna.refused("use_gift", anna.pk, power.pk, target=[foe.pk for foe in foes])
    anna.edit(power, several=True)
    event = use(anna, power, 11, 6, 8, 5, at=foes)
    assert [(each.due, each.defence) for each in Target.objects.all()] == [(0, ""), (5, "awaited")]
    assert "= 16 → Miss" in anna.log()[0] and "= 11 → Hit" in anna.log()[0] and "needs" not in anna.log()[0]
    assert "= 16, needs 17 → Miss" in godbound.gm.log()[0]
    dice.script(17)
    godbound.gm.do("defend", event.seq), godbound.gm.refused("apply", event.seq)


@pytest.mark.parametrize("cost", ["", "scene"])
def test_its_roller_undoes_the_cost_and_the_roll_at_once(godbound, anna, foes, cost):
    event = use(anna, anna.add("gift", "Bolt", roll="damage", cost=cost), 6, at=foes[:1])
    assert anna.url("undo", event.seq) in anna.get("log").text
    assert anna.url("undo", event.seq) not in godbound.boris.get("log").text
    anna.undo(event)
    assert anna.sheet.free_essence == 4
    godbound.gm.refused("apply", event.seq)


def test_a_roll_is_voided_after_its_cost_has_come_back(godbound, anna, foes):
    gm, event = godbound.gm, use(anna, anna.add("gift", "Bolt", roll="damage"), 6, at=foes[:1])
    gm.do("apply", event.seq), gm.do("end_scene"), gm.do("void", event.seq)
    assert left(godbound) == [20, 20] and any("voided" in entry for entry in gm.log())
    gm.do("void", event.seq, restore="1")
    assert anna.sheet.free_essence == 4


def test_real_dice_and_refusals_cost_nothing(godbound, anna, foes):
    power = anna.add("gift", "Bolt", roll="attack", cost="in_use")
    for faces, cause in [("19", "needed: 2 (1d20 + 1d6). Typed: 1"), ("19 7", "no face"), ("19 6 6", "More faces")]:
        assert cause in anna.refused("use_gift", anna.pk, power.pk, faces=faces, target=foes[0].pk)
    smite = anna.add("gift", "Smite", roll="damage", dice="10d8")
    assert "needed: 10 (10d8). Typed: 3" in anna.refused(
        "use_gift", anna.pk, smite.pk, faces="8 1 2", target=foes[0].pk
    )
    godbound.gm.edit(foes[1], revealed=False)
    assert "left the fight" in anna.refused("use_gift", anna.pk, power.pk, target=foes[1].pk)
    assert anna.sheet.free_essence == 4
    use(anna, power, faces="2", at=foes[:1]), use(anna, power, faces="19 6", at=foes[:1])
    assert "real dice" in anna.log()[0] and "Damage: 2" in anna.log()[0] and anna.sheet.free_essence == 3
    godbound.gm.edit(foes[0], revealed=False)
    use(anna, power, 12, 3)
    assert "Hits AC 5 or worse" in anna.log()[0]


def test_an_artifact_spends_its_own_essence_through_a_rename(godbound, anna):
    bell, word = anna.add("artifact", "Bell", essence=2), anna.add("word", "Bell")
    power = anna.add("gift", "Toll", source="artifact", word="bell", cost="day", points=2)
    use(anna, power)
    assert "Power: Toll" in anna.log()[0] and anna.sheet.gift_points_spent == 0
    anna.edit(word, name="Sea"), anna.edit(bell, name="Gong")
    assert (bell.free_essence, anna.sheet.free_essence, anna.sheet.gifts[0].word) == (0, 4, "Gong")
    assert "Gong · Essence: no point is free" in anna.refused("use_gift", anna.pk, power.pk)
    godbound.gm.do("new_day")
    day = anna.last_event
    anna.edit(bell, name="Chime")
    assert bell.free_essence == 2
    again = use(anna, power)
    assert "In the way" in godbound.gm.refused("undo", day.seq)
    anna.undo(again), godbound.gm.undo(day)
    assert bell.free_essence == 0


def test_divine_fury(godbound, anna):
    gm = godbound.gm
    anna.refused("begin_fury", anna.pk)
    gm.do("set_round", round=1)
    anna.edit(anna.stats, hp=0, acted=True)
    anna.do("begin_fury", anna.pk)
    assert (anna.stats.hp, anna.stats.max_hp, anna.sheet.free_essence) == (10, 19, 7)
    anna.undo()
    assert (anna.stats.hp, anna.sheet.free_essence) == (0, 4)
    anna.do("begin_fury", anna.pk), gm.do("set_round", round=2), gm.do("set_round", round=4)
    assert anna.sheet.free_essence == 7
    gm.do("set_round", round=5)
    assert anna.sheet.free_essence == 4 and "five helpless rounds" in gm.log()[0] and "Ильза" in gm.log()[0]
    anna.edit(anna.stats, hp=0)
    assert "once a level" in anna.refused("begin_fury", anna.pk)
    anna.edit(anna.stats, level=4)
    anna.do("begin_fury", anna.pk), gm.do("end_scene")
    assert (anna.stats.fury_rounds, anna.stats.helpless_rounds) == (0, 0)


@pytest.mark.parametrize("ends_early", [False, True])
@pytest.mark.parametrize("when", ["before the fight", "before acting", "after acting", "after a foe"])
def test_a_fury_gives_a_turn_a_level_and_five_are_missed(godbound, when, ends_early):
    gm, anna, seen = godbound.gm, godbound.anna, ""
    gm.edit(anna.stats, level=2)
    gm.do("set_round", round=(first := int(when != "before the fight")))
    gm.edit(anna.stats, hp=0, acted=when == "after acting")
    gm.edit(godbound.add_opponent("Wight"), acted=when == "after a foe")
    anna.do("begin_fury", anna.pk)
    if ends_early:
        anna.do("end_fury", anna.pk)
    for number in range(first, 10):
        gm.do("set_round", round=number)
        if number and not anna.stats.acted and not (ends_early and when == "after a foe" and number == 1):
            seen += "F" if anna.stats.fury_rounds else "H" if anna.stats.helpless_rounds else "-"
            if len(seen) == 1 and first:
                card = gm.get("dashboard").text.split(f'id="state-{anna.pk}"')[1].split('class="states"')[0]
                assert {"F": "Fury 2", "H": "Helpless 5"}[seen] in card
    assert seen.rstrip("-") == "FF" * (not ends_early) + "HHHHH" * (first or not ends_early)


def test_a_fury_counts_this_round_once_the_act_before_it_is_undone(godbound):
    gm, anna = godbound.gm, godbound.anna
    gm.do("set_round", round=1)
    act = gm.edit(anna.stats, acted=True)
    gm.edit(anna.stats, hp=0), anna.do("begin_fury", anna.pk)
    assert anna.stats.fury_rounds == 2
    gm.undo(act)
    assert (anna.stats.fury_rounds, anna.stats.acted) == (1, False)


@pytest.mark.parametrize("actor", ["foe", "foe with a sheet", "hero"])
def test_rounds_are_counted_again_when_an_act_before_them_is_undone(godbound, actor):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Wight")
    if actor == "foe with a sheet":
        gm.do("create_character", **{**BORIS, "name": "Morwen"}, seat="hidden")
        gm.do("bring_character", character=(villain := Character.objects.latest("pk")).pk)
        gm.edit(villain.foes.get(), revealed=True)
        foe = villain.stats
    gm.do("set_round", round=1), gm.edit(anna.stats, hp=0)
    act = gm.edit(anna.stats if actor == "hero" else foe, acted=True)
    anna.do("add_effect", "character", anna.pk, name="Haste", span="rounds", rounds=2)
    anna.do("begin_fury", anna.pk)
    fury, tab = anna.last_event, Tab.of(anna, "sheet", anna.pk)

    def left():
        tab.assert_follows()
        return anna.stats.fury_rounds, anna.stats.helpless_rounds, anna.character.effects.get().rounds

    assert left() == (2, 0, 2)
    gm.undo(act)
    assert left() == (1, 0, 1) and not anna.stats.acted
    gm.undo()
    assert left() == (2, 0, 2) and anna.stats.acted
    undone = gm.last_event
    gm.do("set_round", round=2), gm.undo(undone)
    assert left() == (0, 5, 0)
    anna.undo(fury)  # What it saw of the foes does not make it the GM's.
    assert left() == (0, 0, 0)


def test_helpless_rounds_are_counted_again_when_a_foe_that_had_acted_comes_back(godbound):
    gm, anna, foe = godbound.gm, godbound.anna, godbound.add_opponent("Wight")
    gm.do("set_round", round=1), gm.edit(anna.stats, hp=0), anna.do("begin_fury", anna.pk)
    gm.edit(foe, acted=True), gm.do("remove", "foe", foe.pk)
    gone = gm.last_event
    anna.do("end_fury", anna.pk)
    assert anna.stats.helpless_rounds == 5
    seat = import_campaign(exported(godbound.campaign)).seat
    gm.undo(gone)
    with writing(seat) as pen:  # A file keeps what the entry rests on.
        take_back(pen, pen.campaign.events.get(seq=gone.seq))
    assert anna.stats.helpless_rounds == seat.campaign.characters.order_by("pk")[0].stats.helpless_rounds == 6


@pytest.mark.parametrize("ending", ["the fight", "the scene", "by hand, outside a fight"])
def test_no_helpless_rounds_are_promised_where_none_are_counted(godbound, ending):
    gm, anna = godbound.gm, godbound.anna
    gm.do("set_round", round=int("outside" not in ending)), gm.edit(anna.stats, hp=0), anna.do("begin_fury", anna.pk)
    if "outside" in ending:
        anna.do("end_fury", anna.pk)
    else:
        gm.do("set_round" if ending == "the fight" else "end_scene", round=0)
    assert "Divine Fury is over" in gm.log()[0] and "helpless" not in gm.log()[0]


def test_an_action_without_a_roll_spends_the_turn_unless_it_is_secret(godbound):
    gm, anna = godbound.gm, godbound.anna
    gifts = {each: anna.add("gift", f"A {each}", cost="", timing=each) for each in ("action", "smite", "on_turn", "")}
    use(anna, gifts["action"]), gm.do("set_round", round=1)
    use(anna, gifts["on_turn"]), use(anna, gifts[""]), use(anna, gifts["action"], secret="on")
    tabs = [Tab.of(anna, "sheet", anna.pk), Tab.display(godbound)]
    for timing in ("action", "smite"):
        assert not anna.stats.acted
        use(anna, gifts[timing]), [tab.assert_follows() for tab in tabs]
        assert anna.stats.acted
        anna.undo()


def test_a_power_is_not_spent_on_nobody(godbound, anna, foes):
    power = anna.add("gift", "Swarm", cost="scene", roll="damage")
    assert "“Swarm” needs a target" in anna.refused("use_gift", anna.pk, power.pk)
    assert anna.sheet.free_essence == 4
    for foe in foes:
        godbound.gm.edit(foe, hit_dice_left=0)
    use(anna, power, 5)
    assert anna.sheet.free_essence == 3


def test_a_power_is_at_hand_on_the_dashboard_and_released_among_the_powers(godbound, anna):
    power = anna.add("gift", "Stitch", cost="in_use")
    assert "Stitch" not in godbound.gm.get("card", anna.pk).text
    anna.do("pin", "gift", power.pk, pinned="on")
    assert f"/{power.pk}/use/" in godbound.gm.get("card", anna.pk).text
    other, tab = anna.add("gift", "Hem", cost="scene", or_in_use=True), Tab.of(anna, "sheet", anna.pk)

    def released_at():
        tab.assert_follows()
        page = anna.get("sheet", anna.pk).text
        places = (f"pinned-gift-{power.pk}", f"gift-{power.pk}", f"gift-{other.pk}", "free-essence")
        return ["Release" in element(page, place) for place in places]

    use(anna, power), use(anna, other)
    assert released_at() == [True, True, False, False]
    assert "<b>2</b>/4" in element(anna.get("sheet", anna.pk).text, "free-essence")
    use(anna, other, cost="in_use", secret="on"), anna.do("release", anna.pk, anna.sheet.commitments[0].pk)
    assert released_at() == [False, False, True, False]


def test_a_card_releases_a_running_power_but_a_table_page_tells_of_no_secret_one(godbound, anna):
    gm, power = godbound.gm, anna.add("gift", "Stitch", cost="in_use")
    anna.do("pin", "gift", power.pk, pinned="on")

    def row(**query):
        return element(gm.get("card", anna.pk, **query).text, f"card-gift-{power.pk}")

    at_the_table = row(screen="table")
    use(anna, power, secret="on")
    assert "/release/" in row() and "/use/" not in row()
    assert row(screen="table") == at_the_table != ""


def big_number(person):
    return words_of(re.search(r'<p class="verdict">.*?</p>', element(person.get("table").text, "log"), re.S)[0])


def test_the_big_number_for_several_targets_is_what_they_suffer(godbound, anna, foes):
    gm, terms = godbound.gm, {"roll": "damage", "straight": True, "several": True, "damage_kind": "fire"}
    power = anna.add("gift", "Blaze", cost="", dice="1d8", resisted_by="evasion", halves=True, **terms)
    gm.edit(foes[1], weak_to="fire")
    seq = use(anna, power, 7, at=foes).seq
    assert big_number(anna) == "Evasion"
    dice.script(20, 1), gm.do("defend", seq)
    assert big_number(anna) == "3–7"
    gm.do("apply", seq)
    assert big_number(anna) == "3–14" and left(godbound) == [17, 6]
    gm.edit(power, resisted_by=""), use(anna, power, 2, at=foes)
    assert big_number(anna) == "2"


@pytest.mark.parametrize(("first", "big"), [("protected", "0–3"), ("gone", "3")])
def test_the_big_number_gives_no_foe_its_namesakes_defence(godbound, anna, foes, first, big):
    gm, terms = godbound.gm, {"roll": "damage", "straight": True, "several": True, "damage_kind": "fire"}
    gm.edit(foes[1], resists="fire")
    event = use(anna, anna.add("gift", "Blaze", cost="", dice="1d8", **terms), 7, at=foes)
    targets = Target.objects.filter(roll__event=event)
    targets.update(name="Wight")
    if first == "protected":
        targets.filter(opponent=foes[0]).update(power="Ward")
    else:
        gm.do("remove", "foe", foes[0].pk)
    gm.do("apply", event.seq)
    assert left(godbound)[-1] == 17 and big_number(anna) == big


@pytest.mark.parametrize(
    ("saves", "immune", "big", "said"),
    [
        ((20, 1), "", "3–6", "1 of 2 avoids the worst."),
        ((1, 1), "", "6", "None of them escapes."),
        ((20,), "fire", "0–3", "They all avoid the worst."),
    ],
)
def test_a_foes_power_has_a_big_number_once_the_saves_are_in(godbound, anna, foes, saves, immune, big, said):
    gm, terms = godbound.gm, {"roll": "damage", "resisted_by": "evasion", "halves": True, "damage_kind": "fire"}
    power = give(gm, foes[0], "foepower", "Flare", cost="", dice="6", straight=True, several=True, **terms)
    anna.edit(anna.stats, immune_to=immune)
    gm.do("use_foe_power", power.pk, victim=[anna.pk, godbound.boris.pk])
    assert big_number(anna) == "Evasion"
    dice.script(*saves), gm.do("defend", gm.last_event.seq)
    assert (big_number(anna), sentence(anna)) == (big, said)


def test_many_damage_dice_are_not_repeated_as_figures(anna):
    use(anna, anna.add("gift", "Smite", cost="", roll="damage", dice="4d8"), 8, 7, 2, 1)
    assert "<span>by the chart → Damage: 5</span>" in anna.get("table").text


@pytest.mark.parametrize("chip", ["secret", "blind"])
def test_secret_keeps_what_essence_was_spent_on(godbound, anna, chip):
    boris, hidden = godbound.boris, {chip: "on"}
    anna.edit(anna.stats, essence_bonus=5), anna.add("artifact", "Bell", essence=2)
    powers = [
        anna.add("gift", "Veil", protects="any"),
        anna.add("gift", "Bolt", roll="damage"),
        anna.add("gift", "Toll", source="artifact", word="Bell"),
    ]
    _request, ask = godbound.ask("spirit", anna)
    log = boris.log()
    for power in powers:
        use(anna, power, **hidden)
    anna.do("miracle", anna.pk, word="Murk", text="Fog", **hidden)
    anna.do("commit", anna.pk, name="Plot", duration="day", **hidden)
    anna.do("use_power", ask.pk, power=powers[0].pk, **hidden)

    def listed(person):
        return words_of(person.get("sheet", anna.pk).text.split('id="commitments"')[1].split("</ul>")[0])

    names = ("Veil", "Bolt", "Toll", "Murk", "Plot", "Bell")
    assert all(name in listed(anna) and name in listed(godbound.gm) for name in names)
    assert not any(name in listed(boris) for name in (*names, "Miracle")) and listed(boris).count("Essence") == 5
    assert "Essence 2 /2" in words_of(boris.get("sheet", anna.pk).text)
    assert "Essence 1 /2" in words_of(anna.get("sheet", anna.pk).text)
    assert json.loads(characters.export(anna.character, private=False))["commitments"] == []
    anna.do("release", anna.pk, anna.character.commitments.first().pk)
    assert boris.log() == log


def test_the_log_folds_a_long_power_but_no_message(godbound, anna):
    long = "The sea steps back. " * 5
    for values in ({}, {"roll": "damage"}):
        use(anna, anna.add("gift", "Tide", text=long, **values), *[3] * len(values))
    anna.do("say", text=long)
    html = anna.get("log").text
    assert (html.count("<summary>The sea"), html.count('"quote">The sea')) == (2, 1)


def test_a_new_day_tells_of_the_party_and_folds_the_rest(godbound):
    gm = godbound.gm
    for number in range(7):
        gm.do("create_character", name=f"Shelved {number}")
    godbound.campaign.characters.filter(seat=None).update(hidden=True)
    late = godbound.add_player("Late", name="Wren")
    type(late.stats).objects.update(hp=1)
    gm.do("new_day")
    shown, _fold, folded = gm.log()[0].partition("and 5 more")
    assert "Wren: HP 1" in shown and "Shelved 6" in folded


def test_a_settled_save_gives_the_outcome_and_the_final_number(godbound, anna, foes, faces):
    power = anna.add("gift", "Ash", roll="damage", straight=True, resisted_by="spirit", halves=True)
    event = use(anna, power, 5, at=foes[:1])
    assert "save decides" in sentence(anna)
    faces(20), godbound.gm.do("defend", event.seq), godbound.gm.do("apply", event.seq)
    assert sentence(anna) == "The save succeeds. It deals 2 damage."
    assert re.search(r'class="verdict">\s*2\s*<', anna.get("table").text)


def test_a_running_power_is_released_from_its_row_and_from_the_panel(anna):
    power = anna.add("gift", "Ward", cost="in_use")
    type(power).objects.filter(pk=power.pk).update(pinned=True)
    places = (f"pinned-gift-{power.pk}", "essence")
    assert "/release/" not in anna.get("sheet", anna.pk).text
    use(anna, power, secret="on")
    page = anna.get("sheet", anna.pk).text
    assert all("/release/" in element(page, each) for each in places)
    assert "/use/" not in element(page, places[0])


@pytest.mark.parametrize(("terms", "uses"), [({"roll": "damage"}, 1), ({"or_scene": True}, 1), ({}, 0)])
def test_a_running_power_offers_only_the_uses_that_would_work(anna, terms, uses):
    power, tab = anna.add("gift", "Ward", cost="in_use", **terms), Tab.of(anna, "sheet", anna.pk)
    use(anna, power, *[3] * ("roll" in terms))
    tab.assert_follows()
    row = element(anna.get("sheet", anna.pk).text, f"gift-{power.pk}")
    assert (row.count("/use/"), row.count("/release/")) == (uses, 1)
