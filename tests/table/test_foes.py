"""Foes: their turns, powers, Essence and mobs, and what heroes do about them."""

import json

import pytest

from rules import RuleError
from rules import godbound as rules
from table.models import Target
from tests.cast import words_of
from tests.table.tabs import Tab, element
from tests.transfer.support import exported, import_campaign


def give(gm, foe, kind, name, **values):
    gm.do("add_to_foe", foe.pk, kind, name=name)
    row = getattr(foe, f"{kind}s").last()
    gm.edit(row, **values)
    return row


def now(row):
    row.refresh_from_db()
    return row


def target_of(person):
    return Target.objects.filter(character=person.pk).last()


def prompts(person):
    return words_of(element(person.get("table").text, "prompts"))


@pytest.fixture
def gm(godbound):
    return godbound.gm


@pytest.fixture
def boss(godbound, gm):
    gm.do("set_round", round=1)
    return godbound.add_opponent("Tyrant", hit_dice=30, attack_bonus=4, actions=3, attacks_each=2, essence=2)


def test_the_rules():
    assert [rules.mob_hit_dice(3, size) for size in rules.Mob] == [16, 32, 48]
    assert [rules.mob_attacks(2, size) for size in ("small", "vast")] == [2, 6]
    assert [rules.overflow_reaches(5, ac) for ac in (4, 5, 6)] == [False, True, True]
    with pytest.raises(RuleError):
        rules.mob_hit_dice(3, "huge")


def test_a_mob_is_made_from_a_member_and_the_fray_die_reaches_it(godbound, gm):
    mob = godbound.add_opponent("Rabble", hit_dice=1, mob="large")
    assert (mob.hit_dice, mob.hit_dice_left, mob.attacks_each) == (24, 24, 2)
    assert godbound.anna.roll("fray", 8, target=mob.pk).event.data["damage"]["total"] == 2
    gm.step(mob, "hit_dice_left", -4)
    gm.edit(mob, mob="vast", member_hit_dice=3)
    assert (mob.hit_dice, mob.hit_dice_left, mob.attacks_each) == (48, 44, 3)
    assert "cannot harm" in godbound.anna.refused("roll", godbound.anna.pk, what="fray", target=mob.pk)
    gm.edit(mob, hit_dice=50)
    assert mob.hit_dice_left == 46
    guard = godbound.add_opponent("Guard", hit_dice=3)
    gm.edit(guard, mob="small")
    assert (guard.member_hit_dice, guard.hit_dice) == (3, 16)
    gm.edit(guard, mob="")
    assert (guard.hit_dice, guard.hit_dice_left) == (3, 3)


def test_a_whole_turn_is_one_entry_and_goes_back_whole(godbound, gm, boss, faces):
    anna, boris, entries = godbound.anna, godbound.boris, len(godbound.anna.log())
    faces(20, 6, 20, 2, 20, 6, 1, 1, 1)
    gm.do("roll_for_foe", boss.pk, what="attack", everyone="on")
    turn = gm.last_event.seq
    assert len(anna.log()) == entries + 1 and now(boss).acted
    assert "Ильза: Hits: 2 of 3 → Damage: 4" in anna.log()[0] and "Brann: Hits: 1 of 3 → Damage: 1" in anna.log()[0]
    assert "+4, needs 12" in gm.log()[0] and "needs" not in anna.log()[0]
    gm.do("apply", turn)
    assert (anna.stats.hp, boris.stats.hp) == (5, 8)
    gm.do("void", turn)
    assert (anna.stats.hp, boris.stats.hp, now(boss).actions_left) == (9, 9, 3)


def test_a_foe_has_acted_when_its_actions_are_spent(godbound, gm, boss, faces):
    bolt = give(gm, boss, "foeattack", "Bolt", always_hits=True, straight=True, dice="1d4")
    left = []
    for _action in range(3):
        faces(3, 4)
        gm.do("roll_for_foe", boss.pk, what="attack", victim=godbound.anna.pk, attack=bolt.pk, actions=1)
        left.append((now(boss).actions_left, boss.acted))
    assert left == [(2, False), (1, False), (0, True)] and target_of(godbound.anna).due == 7
    gm.do("set_round", round=2)
    assert now(boss).actions_left == 3
    assert "no such attack" in gm.refused("roll_for_foe", boss.pk, what="attack", everyone="on", attack=bolt.pk + 1)
    gm.do("roll_for_foe", boss.pk, what="attack", everyone="on", at_each="on")
    assert [each["count"] for each in gm.last_event.data["strikes"]] == [6, 6]


def test_a_hero_answers_with_a_protective_power_at_a_chosen_cost(godbound, gm, boss, faces):
    anna, boris = godbound.anna, godbound.boris
    ward = anna.add("gift", "Ward", protects="any", or_day=True)
    charm = boris.add("gift", "Charm", protects="spirit")
    faces(20, 6, 20, 6)
    gm.do("roll_for_foe", boss.pk, what="attack", everyone="on", actions=1)
    assert prompts(boris).endswith("Damage: 2 The GM will apply the damage.")
    assert "does not protect" in boris.refused("protect_target", target_of(boris).pk, power=charm.pk)
    turn, hers = gm.last_event.seq, target_of(anna).pk
    assert "Ward: for the scene Ward: for the day" in prompts(anna)
    assert boris.post("protect_target", hers).status_code == 403
    anna.do("protect_target", hers, power=ward.pk, cost="day")
    assert [each.duration for each in anna.sheet.commitments] == ["day"] and not prompts(anna)
    assert "too late" in anna.refused("protect_target", hers, power=ward.pk)
    anna.undo()
    anna.do("protect_target", hers, power=ward.pk)
    gm.do("apply", turn)
    assert (anna.stats.hp, boris.stats.hp) == (9, 7)
    assert "too late" in boris.refused("protect_target", target_of(boris).pk)
    gm.do("void", turn)
    assert (anna.sheet.free_essence, boris.stats.hp) == (2, 9)


def test_heroes_save_against_a_foes_power(godbound, gm, boss, faces):
    anna, boris = godbound.anna, godbound.boris
    terms = {"roll": "damage", "straight": True, "several": True, "resisted_by": "evasion", "halves": True}
    wave = give(gm, boss, "foepower", "Wave", points=2, **terms)
    faces(6, 2)
    gm.do("use_foe_power", wave.pk, everyone="on")
    used = gm.last_event.seq
    assert (now(boss).free_essence, boss.actions_left) == (0, 2) and "Roll Evasion" in prompts(anna)
    assert "free points are 0" in gm.refused("use_foe_power", wave.pk, everyone="on")
    anna.do("defend_target", target_of(anna).pk, faces="3")
    assert "3 Evasion 14+: Failure" in prompts(anna)
    anna.do("rescue_target", target_of(anna).pk)
    assert anna.log()[1].count("Ильза:") == 1 and "paid with: Essence, saves" in anna.log()[1]
    assert "Brann: Damage: 6, yet to save Protect: Brann" in gm.log()[1]
    gm.refused("apply", used)
    gm.do("defend", used), gm.do("apply", used)
    assert (anna.stats.hp, boris.stats.hp, anna.sheet.free_essence) == (6, 3, 1)
    gm.do("void", used)
    assert (anna.stats.hp, anna.sheet.free_essence, now(boss).free_essence) == (9, 2, 2)


def test_a_save_that_leaves_no_damage_is_still_shown(godbound, gm, boss, faces):
    anna, gaze = godbound.anna, give(gm, boss, "foepower", "Gaze", roll="damage", resisted_by="evasion")
    faces(6)
    gm.do("use_foe_power", gaze.pk, victim=anna.pk)
    anna.do("defend_target", target_of(anna).pk, faces="20")
    assert prompts(anna).endswith("20 Evasion 14+: Success")
    gm.do("set_round", round=2)
    assert not prompts(anna)


def test_saves_against_a_foes_power_are_the_heroes_rolls_in_the_recap(godbound, gm, boss, faces):
    gm.do("start_session", present=[godbound.anna.seat.pk, godbound.boris.seat.pk])
    wave = give(gm, boss, "foepower", "Wave", roll="damage", several=True, resisted_by="evasion")
    faces(6)
    gm.do("use_foe_power", wave.pk, everyone="on")
    for person, face in ((godbound.anna, "20"), (godbound.boris, "2")):
        person.do("defend_target", target_of(person).pk, faces=face)
    assert gm.get("recap").context["recap"].text.splitlines()[-6:] == [
        "Rolls to remember", "• Ильза: Evasion · Success · natural 20", "",
        "The party", "• Ильза: successful rolls 1 of 1", "• Brann: successful rolls 0 of 1",
    ]  # fmt: skip


def test_a_foe_pays_to_save_and_its_essence_returns(godbound, gm, boss, faces):
    anna, imp = godbound.anna, godbound.add_opponent("Imp", hit_dice=9)
    blast = anna.add("gift", "Blast", cost="", roll="damage", straight=True, several=True, resisted_by="spirit")
    faces(5, 2, 2)
    anna.do("use_gift", anna.pk, blast.pk, target=[boss.pk, imp.pk])
    used = anna.last_event.seq
    gm.do("defend", used)
    assert "Tyrant: Commit Essence" in gm.log()[0] and "Imp: Commit" not in gm.log()[0]
    assert anna.post("rescue_target", Target.objects.get(opponent=boss).pk).status_code == 403
    gm.do("rescue_target", Target.objects.get(opponent=boss).pk), gm.do("apply", used)
    assert (now(boss).hit_dice_left, now(imp).hit_dice_left) == (30, 4)
    gm.do("use_foe_power", give(gm, boss, "foepower", "Veil").pk)
    free = [now(boss).free_essence]
    for ending in ("end_scene", "new_day"):
        gm.do(ending)
        free.append(now(boss).free_essence)
    assert free == [0, 1, 2]


def test_leftover_damage_is_offered_to_a_foe_with_no_better_ac(godbound, gm, faces):
    anna = godbound.anna
    rat, bat, knight = (godbound.add_opponent(name, ac=ac) for name, ac in (("Rat", 7), ("Bat", 8), ("Knight", 3)))
    hit = anna.roll("fray", 8, target=rat.pk).event.seq
    gm.do("apply", hit)
    assert words_of(element(gm.get("dashboard").text, "leftover")) == "Damage left over: 1 Bat"
    assert "out of reach" in gm.refused("overflow", hit, foe=knight.pk)
    gm.do("overflow", hit, foe=bat.pk)
    assert now(bat).is_down and "No damage" in gm.refused("overflow", hit, foe=bat.pk)
    gm.do("void", hit)
    assert (now(rat).hit_dice_left, now(bat).hit_dice_left) == (1, 1)


@pytest.mark.parametrize(("straight", "harm"), [("", 3), ("on", 12)])
def test_a_requested_saves_harm_may_be_dice(godbound, faces, straight, harm):
    faces(6, 5, 1)
    assert godbound.ask("evasion", godbound.anna, harm="3к6", straight=straight)[0].harm == harm
    assert f"3d6 → Harm {harm}" in godbound.anna.log()[0]
    assert "Harm" in godbound.gm.refused("ask", what="evasion", characters=godbound.anna.pk, harm="much")


def test_like_foes_share_a_row_and_roll_together(godbound, gm, boss):
    gm.do("add_opponents", name="Wight", copies=4), gm.do("reveal_opponents")
    first, *others = godbound.campaign.foes.exclude(pk=boss.pk)
    gm.step(first, "hit_dice_left", -1)
    page = gm.get("dashboard").text
    assert element(page, "opponents").count('class="band-head"') == 1 and "Wight 1" in element(page, "fallen")
    gm.do("roll_for_foe", others[0].pk, what="attack", together="1", victim=godbound.anna.pk)
    assert [now(foe).acted for foe in (first, *others)] == [False, True, True, True]
    assert "Wight ×3" in gm.log()[0] and "of 3" in gm.log()[0]
    gm.do("roll_for_foe", others[0].pk, what="save", together="1")
    assert godbound.anna.log()[0].count("save") >= 3 and "needs" not in godbound.anna.log()[0]


def test_a_wound_redraws_one_number_and_only_for_the_gm(godbound, gm):
    gm.do("add_opponents", name="Wight", copies=12, hit_dice=2), gm.do("reveal_opponents")
    foe = godbound.campaign.foes.last()
    dashboard, sheet = Tab.of(gm, "dashboard"), Tab.of(godbound.anna, "sheet", godbound.anna.pk)
    gm.step(foe, "hit_dice_left", -1)
    assert len(json.dumps(dashboard.poll())) < 4000 and not sheet.poll().get("html")
    for by in (-1, 2):
        dashboard.assert_follows(), sheet.assert_follows()
        gm.step(foe, "hit_dice_left", by)
    dashboard.assert_follows(), sheet.assert_follows()


def test_copies_have_lists_of_their_own(godbound, gm, boss):
    give(gm, boss, "foeattack", "Claw", dice="2d8")
    gm.do("use_foe_power", give(gm, boss, "foepower", "Veil", cost="in_use").pk)
    gm.do("keep_opponent", boss.pk)
    gm.do("add_opponents", saved=godbound.campaign.foes.get(saved=True).pk, copies=2)
    copies = godbound.campaign.foes.exclude(pk=boss.pk)
    seen = [(each.foeattacks.get().dice, each.foepowers.get().name, each.free_essence) for each in copies]
    assert seen == [("2d8", "Veil", 2)] * 3 and now(boss).free_essence == 1


def test_only_a_gm_gets_one_chance_to_hit(godbound, gm, boss):
    anna = godbound.anna
    anna.do("add_weapon", anna.pk, pattern="medium")
    gm.edit(boss, ac=2)
    assert "30%" in element(gm.get("sheet", anna.pk).text, f"attacks-{anna.pk}")
    assert "30%" not in element(anna.get("sheet", anna.pk).text, f"attacks-{anna.pk}")


def test_players_get_no_powers_or_tactics_and_a_file_keeps_them(godbound, gm, boss):
    anna = godbound.anna
    tabs = [Tab.of(anna, "sheet", anna.pk), Tab.of(anna, "table"), Tab.display(godbound)]
    gm.edit(boss, tactics="Hush one\n\nHush two", text="Hush")
    give(gm, boss, "foeattack", "Hush claw", text="Hush", hit_bonus=73)
    for roll in ("", "attack"):
        gm.do("use_foe_power", give(gm, boss, "foepower", "Hush", text="Hush", roll=roll).pk, victim=anna.pk)
    gm.do("roll_for_foe", boss.pk, what="attack", victim=anna.pk)
    assert "+77" in gm.log()[0]
    gm.do("roll_for_foe", boss.pk, what="tactics")
    assert "Hush" in gm.log()[0]
    gm.do("reveal", gm.last_event.seq)
    pages = [anna.get(name) for name in ("table", "log", "recap", "export_log")]
    texts = [page.getvalue().decode() for page in pages] + [json.dumps(tab.poll()) for tab in tabs]
    assert not [text for text in texts if "Hush" in text or "+77" in text]
    assert anna.get("editor", "foepower", boss.foepowers.first().pk).status_code == 403
    document = json.loads(exported(godbound.campaign))
    again = json.loads(exported(import_campaign(document).seat.campaign))
    assert [again[key] for key in ("foes", "targets", "log")] == [document[key] for key in ("foes", "targets", "log")]


@pytest.mark.parametrize("by_power", [False, True])
def test_apply_is_offered_only_while_the_foe_stands(godbound, gm, by_power):
    anna, rat = godbound.anna, godbound.add_opponent("Rat")
    if by_power:
        blast = anna.add("gift", "Blast", cost="", roll="damage", straight=True)
        anna.do("use_gift", anna.pk, blast.pk, target=rat.pk)
    else:
        anna.roll("fray", 8, target=rat.pk)
    hit, tab = gm.last_event.seq, Tab.of(gm, "dashboard")

    def is_offered():
        tab.assert_follows()
        return "Apply damage" in tab.entries[hit]

    gm.step(rat, "hit_dice_left", -1)
    assert not is_offered() and "“Rat” is already down" in gm.refused("apply", hit)
    gm.undo()
    assert is_offered()
    gm.do("remove", "foe", rat.pk)
    assert not is_offered() and "“Rat” has been removed" in gm.refused("apply", hit)


@pytest.mark.parametrize(("claw", "shown"), [({"hit_bonus": 3}, "+7 ×6"), ({"always_hits": True}, "auto ×6")])
def test_the_bestiary_and_the_fight_show_the_same_attack(gm, boss, claw, shown):
    give(gm, boss, "foeattack", "Claw", **claw)
    gm.do("keep_opponent", boss.pk)
    for page in (gm.get("dashboard"), gm.get("library", kind="foe"), gm.get("bestiary_matches", q="tyr")):
        assert f"Attack {shown}" in words_of(page.text)
