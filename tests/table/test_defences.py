"""Spare hit points and defences, on every path that deals damage."""

import re

import pytest

from rules import RuleError
from rules import godbound as rules
from sheets.godbound.models import LibraryWord, Weapon
from table.godbound.models import Foe
from tests.cast import words_of
from tests.games.test_packs import start, whole
from tests.table.tabs import Tab, element
from tests.table.test_foes import give, now
from tests.table.test_teaching import sentence
from tests.transfer.support import exported, import_campaign


@pytest.fixture
def gm(godbound):
    return godbound.gm


@pytest.fixture
def anna(godbound):
    return godbound.anna


@pytest.fixture
def regent(godbound, gm):
    foe = godbound.add_opponent("Regent", hit_dice=30)
    gm.edit(foe, resists="Fire; acid", immune_to="venom", reduction=1)
    return foe


def strike(godbound, foe, amount, kind="", **more):
    """Anna deals this much straight damage, which waits to be applied."""
    terms = {"dice": "1d20", "attribute": "", "straight": True, "damage_kind": kind, **more}
    weapon = godbound.add_row(Weapon, character=godbound.anna.character, **terms)
    return godbound.anna.roll("damage", amount, weapon=weapon.pk, target=foe.pk).event


def health(person):
    return person.stats.hp, person.stats.spare_hp


@pytest.mark.parametrize(
    ("defences", "steps"),
    [
        ({}, []),
        ({"immune": True, "weak": True, "reduction": 2}, [0]),
        ({"weak": True, "resists": True}, [26, 13]),
        ({"resists": True, "reduction": 1}, [6, 5]),
        ({"weak": True, "reduction": 30}, [26, 0]),
    ],
)
def test_defences_apply_in_order(defences, steps):
    assert list(rules.defence_steps(13, **defences).values()) == steps


def test_damage_takes_spare_hit_points_first():
    assert [rules.after_damage(8, 6, damage) for damage in (4, 9, 20)] == [(8, 2), (5, 0), (0, 0)]
    with pytest.raises(RuleError):
        rules.after_damage(8, 6, -1)


def test_spare_hit_points_go_first_and_nothing_restores_them(gm, anna):
    given = anna.edit(anna.stats, spare_hp=6)
    assert anna.stats.max_hp == 9
    anna.step(anna.stats, "hp", -1, amount=4)
    assert health(anna) == (9, 2)
    gm.do("step_several", characters=[anna.pk], step="-hp", amount=5)
    assert health(anna) == (6, 0)
    gm.undo()
    assert "Undone: 5 damage to Ильза" in anna.log()[0] and health(anna) == (9, 2)
    gm.undo()
    anna.undo(given)
    assert health(anna) == (0, 0)
    anna.undo()
    anna.edit(anna.stats, spare_hp=3)
    anna.step(anna.stats, "hp", 1)
    gm.do("new_day")
    assert health(anna) == (9, 3)


def test_undoing_an_earlier_wound_gives_a_later_one_to_the_spare(anna):
    anna.edit(anna.stats, spare_hp=6)
    first = anna.step(anna.stats, "hp", -5)
    anna.step(anna.stats, "hp", -4)
    anna.undo(first)
    assert health(anna) == (9, 2)


def test_players_learn_of_a_foes_defences_only_what_a_hit_shows(godbound, gm, anna, regent):
    gm.edit(regent, spare_hp=3)
    hit = strike(godbound, regent, 13, "fire")
    assert "13 fire, resisted → 6, −1 → 5" in gm.log()[0] and "Apply damage : 5" in gm.log()[0]
    for page in (anna.get("table"), gm.get("table")):
        assert "resisted" not in page.text and "waive" not in page.text
    gm.do("apply", hit.seq)
    assert (now(regent).hit_dice_left, regent.spare_hp) == (28, 0)
    assert "Regent: 13 fire, resisted → 6, −1 → 5" in anna.log()[0]
    seen = anna.get("table").text + anna.get("sheet", anna.pk).text
    assert not any(secret in seen for secret in ("venom", "acid", "Hit dice"))
    gm.do("void", hit.seq)
    assert (now(regent).hit_dice_left, regent.spare_hp) == (30, 3) and "resisted" not in anna.log()[0]


def test_the_gm_waives_defences_and_players_learn_nothing(godbound, gm, anna, regent):
    hit = strike(godbound, regent, 13, "venom")
    gm.do("apply", hit.seq)
    stopped = gm.last_event
    assert now(regent).hit_dice_left == 30 and "13 venom, immune → 0" in anna.log()[0] and "−1" not in anna.log()[0]
    gm.undo(stopped)
    undo = gm.last_event
    gm.do("apply", hit.seq, waive=f"foe-{regent.pk}")
    assert now(regent).hit_dice_left == 17 and "13 venom, defences waived → 13" in gm.log()[0]
    assert "immune" not in anna.log()[0] and "waived" not in anna.log()[0]
    gm.undo()
    gm.undo(undo)
    assert now(regent).hit_dice_left == 30 and "immune" in anna.log()[0]


@pytest.mark.parametrize(
    ("kind", "magic", "dealt"),
    [("physical", False, 0), ("Физический", False, 0), ("physical", True, 9), ("FIRE", True, 4), ("", False, 9)],
)
def test_magic_passes_only_defences_against_physical(godbound, gm, regent, kind, magic, dealt):
    give(gm, regent, "foepower", "Mist", immune_to="Physical")
    gm.do("apply", strike(godbound, regent, 10, kind, magic=magic).seq)
    assert now(regent).hit_dice_left == 30 - dealt and "magic" not in godbound.anna.log()[0]


def test_a_heros_defences_add_up_and_meet_each_of_a_foes_hits(godbound, gm, anna, faces):
    anna.edit(anna.stats, reduction=1, resists="cold")
    anna.add("word", "Winter", resists="cold")
    skin = anna.add("gift", "Skin", reduction=1)
    assert words_of(element(godbound.boris.get("sheet", anna.pk).text, "guard")) == "resists: cold damage reduction 2"
    wolf = godbound.add_opponent("Wolf", attacks_each=2)
    give(gm, wolf, "foeattack", "Frost", always_hits=True, straight=True, dice="1d12", damage_kind="cold")
    faces(11, 3, 4, 4)
    gm.do("roll_for_foe", wolf.pk, what="attack", everyone="on", at_each="on")
    turn, tabs = gm.last_event, [Tab.of(gm, "dashboard"), Tab.of(anna, "sheet", anna.pk)]
    assert "11 + 3 cold, resisted → 6, −2 from each → 3" in anna.get("table").text
    anna.do("remove", "gift", skin.pk)
    for tab in tabs:
        tab.assert_follows()
    gm.do("apply", turn.seq)
    assert (anna.stats.hp, godbound.boris.stats.hp) == (5, 1)
    assert "Ильза: 11 + 3 cold, resisted → 6, −1 from each → 4" in anna.log()[0]


def test_a_power_meets_each_targets_defences_after_its_save(godbound, gm, anna, regent, faces):
    imp = godbound.add_opponent("Imp", hit_dice=30)
    gm.edit(imp, weak_to="fire")
    terms = {"roll": "damage", "dice": "1d20", "straight": True, "several": True, "damage_kind": "fire"}
    blast = anna.add("gift", "Blast", resisted_by="evasion", halves=True, **terms)
    faces(13, 20, 1)
    anna.do("use_gift", anna.pk, blast.pk, target=[regent.pk, imp.pk])
    roll = gm.last_event
    gm.do("defend", roll.seq)
    gm.do("apply", roll.seq, waive=f"foe-{regent.pk}")
    assert (now(regent).hit_dice_left, now(imp).hit_dice_left) == (24, 4)


def test_what_is_left_over_counts_spare_hit_points_and_the_next_foes_defences(godbound, gm, regent):
    imp = godbound.add_opponent("Imp", hit_dice=2)
    gm.edit(imp, spare_hp=3)
    scratch = gm.step(imp, "hit_dice_left", -1)
    hit = strike(godbound, imp, 13, "fire")
    gm.do("apply", hit.seq)
    assert now(hit.roll).leftover == 9
    gm.undo(scratch)
    assert now(hit.roll).leftover == 8
    gm.do("overflow", hit.seq, foe=regent.pk)
    assert now(regent).hit_dice_left == 27
    gm.undo()
    gm.do("overflow", hit.seq, foe=regent.pk, waive="on")
    assert now(regent).hit_dice_left == 22
    gm.do("keep_opponent", imp.pk)
    assert (now(imp).spare_hp, Foe.objects.get(saved=True).spare_hp) == (0, 3)


def test_a_requests_harm_meets_defences(godbound, gm, anna):
    boris = godbound.boris
    anna.edit(anna.stats, resists="fire", spare_hp=1)
    boris.edit(boris.stats, immune_to="fire")
    request, *_asks = godbound.ask("evasion", anna, boris, harm=13, halves="on", damage_kind="fire")
    anna.roll("evasion", 20), boris.roll("evasion", 1)
    assert "6 fire, resisted → 3" in element(gm.get("dashboard").text, "requests")
    gm.do("harm", request.pk, waive=f"character-{boris.pk}")
    assert (health(anna), health(boris)) == ((7, 0), (0, 0))
    assert "Ильза: 6 fire, resisted → 3" in boris.log()[0] and "Brann: 13 fire, defences waived" in boris.log()[0]
    gm.undo()
    assert (health(anna), health(boris)) == ((9, 1), (9, 0))


def test_a_list_is_refused_as_a_kind(gm, anna):
    power = anna.add("gift", "Blast")
    assert "one kind" in anna.refused("edit", "gift", power.pk, "damage_kind", value="fire, cold")
    assert "one kind" in gm.refused("ask", what="spirit", characters=[anna.pk], harm=1, damage_kind="fire, cold")


def test_the_arithmetic_of_a_secret_request_is_the_gms(godbound, gm, anna):
    anna.edit(anna.stats, reduction=1)
    request, _ask = godbound.ask("spirit", anna, harm=4, damage_kind="dread", audience="blind")
    anna.roll("spirit", 1)
    gm.do("harm", request.pk)
    assert "4 dread, −1 → 3" in gm.log()[0] and "9 → 6" in godbound.boris.log()[0]
    assert "dread" not in godbound.boris.get("table").text


def test_damage_to_the_party_meets_defences(gm, anna):
    assert 'name="damage_kind"' not in gm.get("dashboard").text
    anna.edit(anna.stats, immune_to="fire", reduction=1)
    left = []
    for kind in ("fire", "", ","):
        gm.do("step_several", characters=[anna.pk], step="-hp", amount=3, damage_kind=kind)
        left.append(anna.stats.hp)
    assert left == [9, 7, 4] and "3 fire, immune → 0" in anna.log()[2]
    gm.do("give_character", anna.pk, seat="hidden")
    assert "Ильза" not in " ".join(anna.log())


def test_the_library_print_and_an_export_carry_them(godbound, gm, anna, regent):
    word = anna.add("word", "Embers", immune_to="fire", reduction=2)
    gm.do("put_in_library", anna.pk, "word", word.pk)
    assert (LibraryWord.objects.get().immune_to, LibraryWord.objects.get().reduction) == ("fire", 2)
    anna.edit(anna.stats, spare_hp=4)
    gm.do("apply", strike(godbound, regent, 13, "fire").seq)
    paper = words_of(anna.get("print", anna.pk).text)
    assert "Spare HP 4" in paper and "Defences immune to: fire damage reduction 2" in paper
    assert "1d20, straight · fire" in paper
    first = exported(godbound.campaign)
    assert exported(import_campaign(first).seat.campaign) == first


def test_a_pack_and_the_bestiary_carry_them(godbound, gm, regent):
    give(gm, regent, "foeattack", "Brand", damage_kind="fire", magic=True)
    give(gm, regent, "foepower", "Mist", weak_to="wind")
    gm.edit(regent, spare_hp=5)
    gm.do("keep_opponent", regent.pk)
    assert start(whole(godbound.campaign)).status_code == 302
    saved = Foe.objects.get(campaign__name="New", saved=True)
    assert (saved.spare_hp, saved.attacks[0].damage_kind, saved.attacks[0].magic) == (5, "fire", True)
    assert saved.defences == now(regent).defences and saved.defences.weak_to


@pytest.mark.parametrize(
    ("kind", "waive", "said"),
    [("fire", False, "It deals 5 damage."), ("fire", True, "It deals 13 damage."), ("venom", False, "It does no harm")],
)
def test_a_sentence_gives_what_got_through_only_once_it_has(godbound, gm, anna, regent, kind, waive, said):
    seq = strike(godbound, regent, 13, kind).seq
    assert sentence(anna) == sentence(gm) == "That is 13 damage, before any defence."
    gm.do("apply", seq, waive=[f"foe-{regent.pk}"] * waive)
    assert sentence(anna).startswith(said)


def test_a_roll_at_several_is_summed_up_in_a_sentence(godbound, gm, anna, regent, faces):
    targets = [regent.pk, godbound.add_opponent("Imp", hit_dice=9).pk]
    for terms, dice, said in [
        ({"roll": "damage"}, [5], "It reaches every target. That is 5 damage, before any defence."),
        ({"roll": "attack"}, [20, 1, 4], "It reaches 1 of the 2 targets. That is 4 damage, before any defence."),
        ({"roll": "attack"}, [1, 1, 4], "The attack misses them all."),
        ({"roll": "damage", "resisted_by": "spirit"}, [5], "It reaches every target. Each one"),
    ]:
        blast = anna.add("gift", "Blast", cost="", straight=True, several=True, **terms)
        faces(*dice), anna.do("use_gift", anna.pk, blast.pk, target=targets)
        assert sentence(godbound.boris).startswith(said)
    faces(20, 3, 1), gm.do("roll_for_foe", regent.pk, what="attack", everyone="on", at_each="on")
    assert sentence(anna) == "It reaches 1 of the 2 targets."


def test_an_immune_hero_is_told_so_and_is_offered_no_essence(godbound, gm, anna):
    anna.edit(anna.stats, immune_to="fire")
    godbound.ask("evasion", anna, harm=13, halves="on", damage_kind="fire")
    asked = words_of(element(anna.get("sheet", anna.pk).text, "prompts"))
    assert "No roll is needed: 13 fire, immune → 0" in asked and "Roll" not in asked and "protects me" not in asked
    anna.roll("evasion", 1)
    assert "and succeed" not in anna.get("sheet", anna.pk).text
    anna.edit(anna.stats, immune_to="", resists="fire")
    assert "and succeed" in element(anna.get("sheet", anna.pk).text, "prompts")


def test_nobody_waits_for_an_immune_heros_save(godbound, gm, anna):
    request, *_asks = godbound.ask("evasion", anna, godbound.boris, harm=3, damage_kind="fire")
    tabs = [Tab.of(gm, "dashboard"), Tab.of(gm, "table"), Tab.of(godbound.boris, "table"), Tab.of(anna, "table")]
    anna.edit(anna.stats, immune_to="fire")
    for tab in tabs:
        tab.assert_follows()
    assert words_of(element(anna.get("table").text, "waiting")) == "Waiting for: Brann"
    assert "No roll is needed: 3 fire, immune → 0" in words_of(element(gm.get("dashboard").text, "requests"))
    godbound.boris.roll("evasion", 1), gm.do("harm", request.pk)
    assert now(request).closed and anna.stats.hp == anna.stats.max_hp


@pytest.fixture
def flare(godbound, gm, anna):
    """The entry of a foe's power at a hero who is immune to it."""
    terms = {"roll": "damage", "dice": "6", "resisted_by": "evasion", "halves": True, "damage_kind": "fire"}
    power = give(gm, godbound.add_opponent("Imp"), "foepower", "Flare", cost="", **terms)
    anna.edit(anna.stats, immune_to="fire"), gm.do("use_foe_power", power.pk, victim=[anna.pk])
    return gm.last_event


def prompts(person):
    return words_of(element(person.get("sheet", person.pk).text, "prompts"))


def test_a_foes_power_asks_no_save_of_an_immune_hero(gm, anna, flare):
    assert "Roll Evasion" not in prompts(anna) and 'name="waive"' not in gm.get("dashboard").text
    assert "protected → Damage: 0" in anna.log()[0] and sentence(anna) == "It does no harm this time."
    gm.do("apply", flare.seq)
    assert anna.stats.hp == anna.stats.max_hp


@pytest.mark.parametrize("how", ["waived", "waived on a stale page", "gone"])
def test_a_hero_who_loses_an_immunity_rolls_their_own_save_and_may_buy_it(gm, anna, flare, how):
    target, key = flare.roll.targets.get().pk, f"character-{anna.pk}"
    tabs = [Tab.of(gm, "dashboard"), Tab.of(anna, "sheet", anna.pk)]
    if how == "waived":
        gm.do("waive_target", target), gm.do("waive_target", target)
    elif how == "gone":
        anna.edit(anna.stats, immune_to=""), gm.do("apply", flare.seq)
    else:
        gm.do("apply", flare.seq, waive=key)
    assert gm.refused("apply", flare.seq, waive=key) == "A save has yet to be rolled."
    assert "Damage: 6" in prompts(anna) and "Roll Evasion" in prompts(anna) and anna.stats.hp == anna.stats.max_hp
    anna.do("defend_target", target, faces="1")
    assert "Commit Essence and succeed" in prompts(anna)
    anna.do("rescue_target", target)
    for tab in tabs:
        tab.assert_follows()
    assert (f'value="{key}" checked' in gm.get("dashboard").text) == (how != "gone")
    gm.do("apply", flare.seq, waive=key)
    assert anna.stats.max_hp - anna.stats.hp == 3


def test_a_second_waiver_undoes_no_save(gm, anna, flare):
    target = flare.roll.targets.get().pk
    assert anna.post("waive_target", target).status_code == 403
    gm.do("waive_target", target), anna.do("defend_target", target, faces="20")
    saved = gm.last_event
    gm.do("waive_target", target)
    assert gm.last_event == saved and "Roll Evasion" not in prompts(anna)


@pytest.mark.parametrize("since", ["void", "apply"])
def test_a_settled_roll_takes_no_waiver(gm, anna, flare, since):
    gm.do(since, flare.seq)
    assert gm.refused("waive_target", flare.roll.targets.get().pk) == "It is too late to answer that roll."


def test_the_waiver_of_a_secret_roll_is_as_secret(godbound, gm, anna, flare):
    gm.do("void", flare.seq)
    gm.do("use_foe_power", Foe.objects.get().foepowers.get().pk, victim=[anna.pk], secret="on")
    roll, tabs = gm.last_event.roll, [Tab.of(anna, "sheet", anna.pk), Tab.display(godbound)]
    gm.do("waive_target", roll.targets.get().pk)
    assert [tab.poll().get("html", "") for tab in tabs] == ["", ""] and "Evasion" not in prompts(anna)


@pytest.mark.parametrize("how", ["deleted", "hidden"])
def test_a_waiver_for_a_hero_who_has_gone_leaves_no_roll_stuck(godbound, gm, anna, flare, faces, how):
    tabs = [Tab.of(gm, "dashboard"), Tab.display(godbound)]
    gm.do("remove", "character", anna.pk) if how == "deleted" else gm.do("give_character", anna.pk, seat="hidden")
    gm.do("waive_target", flare.roll.targets.get().pk)
    for tab in tabs:
        tab.assert_follows()
    faces(1), gm.do("defend", flare.seq), gm.do("apply", flare.seq)
    assert now(flare.roll).applied
    assert how == "deleted" or "Ильза" not in " ".join(godbound.boris.log())


def test_an_immunity_gained_after_the_roll_is_not_taken_as_waived(gm, anna, flare):
    gm.do("waive_target", flare.roll.targets.get().pk), gm.do("void", flare.seq), anna.edit(anna.stats, immune_to="")
    gm.do("use_foe_power", Foe.objects.get().foepowers.get().pk, victim=[anna.pk])
    anna.edit(anna.stats, immune_to="fire")
    assert "Damage: 0 6 fire, immune → 0" in prompts(anna)


def test_misses_are_dimmed_whatever_the_attackers_bonuses(godbound, gm, anna, faces):
    first, _second = (godbound.add_opponent(f"Imp {n}", attack_bonus=bonus) for n, bonus in ((1, 0), (2, 15)))
    faces(5, 6, 3), gm.do("roll_for_foe", first.pk, what="attack", together="on", victim=[anna.pk])
    log = element(gm.get("dashboard").text, "log")
    assert "+0/+15, needs" in log and re.findall(r"die missed.*?>(\d+)</text>", log, re.S) == ["5"]
    assert "die missed" not in anna.get("table").text  # That would tell of the bonuses.


def test_a_foes_notes_and_tactics_are_read_as_prose_in_a_fight(godbound, gm, regent):
    gm.edit(regent, text="Vain <b>", tactics="Calls [[1d4|guards]]\nFlees")
    editor = gm.get("editor", "foe", regent.pk).text
    read = element(editor, f"opponent-{regent.pk}-tactics")
    assert "Vain &lt;b&gt;" in read and "<button" in read and "[[" not in read and "<textarea" not in read
    fold = element(editor, f"opponent-{regent.pk}-texts")
    assert fold.count("<textarea") == 2 and " open" not in fold.split(">")[0]


def test_a_blow_leads_with_what_gets_through_and_dims_its_misses(godbound, gm, anna, faces):
    foe = godbound.add_opponent("Imp", hit_dice=9, attacks_each=3, attack_bonus=0, straight=True)
    anna.edit(anna.stats, reduction=1)
    faces(20, 3, 1, 20, 4), gm.do("roll_for_foe", foe.pk, what="attack", victim=[anna.pk])
    assert "<b>Damage: 5</b>" in element(anna.get("sheet", anna.pk).text, "prompts")
    log = element(gm.get("dashboard").text, "log")
    assert "+0, needs" in log and log.count("die missed") == log.count("die apart") == 1
    faces(20, 3, 20, 4, 1), gm.do("roll_for_foe", foe.pk, what="attack", everyone="on")
    assert "Apply damage : 2, 4" in gm.log()[0]
    anna.edit(anna.stats, reduction=0)
    assert "Apply damage: Ильза 3, Brann 4" in " ".join(gm.log()[1].split() + gm.log()[0].split())
