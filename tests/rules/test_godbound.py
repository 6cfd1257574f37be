from itertools import product

import pytest

from rules import RuleError, godbound
from tests.rules.support import GODBOUND

D20 = range(1, 21)
MODIFIERS = {-3: [3], -2: [4, 5], -1: [6, 7, 8], 0: [9, 10, 11, 12], 1: [13, 14, 15], 2: [16, 17], 3: [18], 4: [19]}
CHART = {1: 0, 2: 1, 3: 1, 4: 1, 5: 1, 6: 2, 7: 2, 8: 2, 9: 2, 10: 4, 11: 4, 12: 4}


@pytest.mark.parametrize("hero", GODBOUND["heroes"], ids=lambda hero: hero["note"])
def test_worked_heroes_have_their_checks_saves_and_hit_points(hero):
    scores, level = hero["scores"], hero["level"]
    pairs = [[scores[attribute] for attribute in godbound.SAVE_ATTRIBUTES[save]] for save in godbound.Save]
    assert [godbound.check_target(scores[attribute]) for attribute in godbound.Attribute] == hero["checks"]
    assert [godbound.save_target(*pair) for pair in pairs] == hero["saves_short_rules"]
    assert [godbound.save_target(*pair, level=level) for pair in pairs] == hero["saves_full_rules"]
    assert godbound.max_hp(level, scores["constitution"]) == hero["hit_points"]


@pytest.mark.parametrize(("modifier", "scores"), MODIFIERS.items())
def test_every_score_has_its_modifier(modifier, scores):
    assert {godbound.modifier(score) for score in scores} == {modifier}


def test_only_full_rules_allow_a_score_of_19_whose_check_is_2():
    assert (godbound.max_score(False), godbound.max_score(True), godbound.check_target(19)) == (18, 19, 2)


def test_scores_come_from_the_array_or_4d6_without_the_lowest_die():
    assert godbound.ARRAY == (16, 14, 13, 13, 10, 8)
    for faces in product(range(1, 7), repeat=4):
        assert godbound.rolled_score(faces) == sum(sorted(faces)[1:])


def test_a_check_succeeds_on_21_minus_the_score_or_more_without_the_modifier():
    assert [face for face in D20 if godbound.succeeds(face, godbound.check_target(16))] == list(range(5, 21))


def test_a_natural_20_always_succeeds():
    assert [face for face in D20 if godbound.succeeds(face, 18, bonus=-8)] == [20]


def test_a_natural_1_always_fails():
    assert [face for face in D20 if not godbound.succeeds(face, 3, bonus=4)] == [1]


def test_a_fact_adds_4_once_however_many_fit():
    assert [godbound.check_bonus(fact=facts) for facts in (False, True, 3)] == [0, 4, 4]


def test_a_save_takes_the_better_modifier_even_when_both_are_negative():
    assert godbound.save_target(8, 3) == godbound.save_target(3, 8) == 16


def test_halved_harm_rounds_down():
    assert [godbound.halved(harm) for harm in (0, 1, 4, 5)] == [0, 0, 2, 2]


def test_each_level_adds_4_hit_points_and_half_the_modifier_rounded_up():
    gains = [godbound.max_hp(2, scores[0]) - godbound.max_hp(1, scores[0]) for scores in MODIFIERS.values()]
    assert gains == [3, 3, 4, 4, 5, 5, 6, 6]


@pytest.mark.parametrize(
    ("armour", "bare", "shielded", "hindered"),
    [("none", 9, 8, 0), ("light", 7, 6, 0), ("medium", 5, 4, 1), ("heavy", 3, 2, 2), ("divine", 3, 3, 0)],
)
def test_armour_sets_the_class_and_a_shield_helps_all_but_divine(armour, bare, shielded, hindered):
    assert godbound.armour_class(armour, 10) == bare
    assert godbound.armour_class(armour, 10, shield=True) == shielded
    assert godbound.hindered_saves(armour) == hindered


def test_dexterity_and_a_bonus_lower_armour_class_and_it_is_never_worse_than_9():
    assert godbound.armour_class("heavy", 18, shield=True, bonus=1) == -2
    assert godbound.armour_class("light", 8) == 8
    assert godbound.armour_class("none", 3) == 9


def test_the_best_ac_hit_is_the_lowest_that_the_attack_reaches():
    for face, bonus in product(range(2, 20), (-2, 0, 7)):
        hit = [ac for ac in range(-20, 30) if godbound.succeeds(face, godbound.attack_target(ac), bonus)]
        assert godbound.best_ac_hit(face, bonus) == min(hit)


@pytest.mark.parametrize("case", GODBOUND["damage"], ids=str)
def test_worked_damage(case):
    assert godbound.damage(case["faces"], case["modifier"]) == case["damage"]


def test_each_die_goes_through_the_chart_on_its_own():
    assert {face: godbound.damage([face]) for face in CHART} == CHART


@pytest.mark.parametrize("modifier", range(-3, 5))
def test_the_modifier_goes_on_the_die_that_gives_the_best_total(modifier):
    for a, b in product(CHART, repeat=2):
        totals = [CHART[min(12, max(1, chosen + modifier))] + CHART[other] for chosen, other in ((a, b), (b, a))]
        assert godbound.damage([a, b], modifier) == max(totals)


def test_straight_damage_is_the_plain_sum_and_never_below_0():
    assert godbound.damage([8, 5], 1, straight=True) == 14
    assert godbound.damage([1], -3, straight=True) == 0


def test_the_fray_die_reaches_foes_whose_hit_dice_do_not_exceed_the_level():
    assert [godbound.fray_reaches(3, hit_dice) for hit_dice in (2, 3, 4)] == [True, True, False]


def test_essence_and_influence_are_level_plus_1():
    assert [(godbound.max_essence(level), godbound.max_influence(level)) for level in (1, 20)] == [(2, 2), (21, 21)]


def test_a_hero_has_6_gift_points_and_2_more_a_level():
    assert [godbound.gift_points(level) for level in (1, 2, 10)] == [6, 8, 24]


def test_a_lesser_gift_of_a_bound_word_costs_1_and_any_other_2():
    assert [godbound.gift_cost(greater, bound) for greater in (False, True) for bound in (True, False)] == [1, 2, 2, 2]


def test_each_word_after_the_third_costs_3():
    assert [godbound.words_cost(words) for words in range(6)] == [0, 0, 0, 0, 3, 6]


def test_a_project_costs_scope_plus_resistance_times_difficulty():
    assert [godbound.project_cost(*project) for project in ((1, 0, 1), (4, 3, 2), (16, 8, 4))] == [1, 14, 96]


def test_levels_2_to_10_ask_for_experience_and_spent_dominion():
    experience, dominion = zip(*(godbound.level_needs(level) for level in range(2, 11)), strict=True)
    assert experience == (3, 6, 12, 24, 48, 72, 96, 130, 170)
    assert dominion == (2, 4, 10, 22, 38, 57, 76, 95, 124)
    assert godbound.level_needs(1) is godbound.level_needs(11) is None


@pytest.mark.parametrize(
    ("name", "calls"),
    {
        "modifier": [(2,), (20,), ("16",), (16.0,), (None,)],
        "check_target": [(2,), (20,)],
        "rolled_score": [([6, 6, 6],), ([1, 2, 3, 7],)],
        "check_bonus": [(False, -12), (False, 4), (False, -4.0)],
        "save_target": [(2, 10), (10, 20), (10, 10, 0), (10, 10, 21), (10, 10, True)],
        "succeeds": [(0, 10), (21, 10), (20, "10"), (20, 10, None)],
        "max_hp": [(0, 10), (1, 2)],
        "armour_class": [("plate", 10), ("none", 0), ("none", 10, False, 0.5)],
        "hindered_saves": [("plate",)],
        "attack_target": [("9",)],
        "best_ac_hit": [(21, 0)],
        "damage": [([],), ([0],), ([4], 0.5)],
        "halved": [(-1,)],
        "fray_reaches": [(1, -1)],
        "morale_holds": [([6], 7), ([6, 7], 7)],
        "words_cost": [(-1,)],
        "project_cost": [(3, 0, 1), (1, -1, 1), (1, 0, 3), (2.0, 0, 1)],
        "level_needs": [(0,)],
    }.items(),
)
def test_bad_values_are_refused(name, calls):
    for arguments in calls:
        with pytest.raises(RuleError):
            getattr(godbound, name)(*arguments)
