"""Both games again in icepool, a dice probability library. The models share no code or table with `rules`."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from rules import godbound, polymorph

BOTH = (False, True)
VANTAGES = ("none", "advantage", "disadvantage")
RANGES = {"mental": (2, 3), "physical": (3, 5), "conflict": (4, 7), "resistance": (5, 9)}
D20 = d(20).map({1: -1000, 20: 1000})  # No bonus outweighs a natural 1 or 20.


@pytest.mark.parametrize("difficulty", [0, -4, -8])
@pytest.mark.parametrize("fact", BOTH)
def test_checks(fact, difficulty):
    for score in range(3, 20):
        model = D20 + score + (4 if fact else 0) + difficulty
        chance = godbound.chance(godbound.check_target(score), godbound.check_bonus(fact, difficulty))
        assert chance == model.probability(">=", 21)


@pytest.mark.parametrize(("score", "modifier"), [(3, -3), (10, 0), (16, 2), (19, 4)])
def test_saves(score, modifier):
    for level, penalty in product(range(1, 21), (0, -4)):
        model = D20 + level + modifier + penalty
        assert godbound.chance(godbound.save_target(score, 3, level), penalty) == model.probability(">=", 16)


def test_attacks():
    for bonus, ac in product(range(-2, 25), range(-3, 10)):
        assert godbound.chance(godbound.attack_target(ac), bonus) == (D20 + bonus + ac).probability(">=", 20)


def test_morale():
    for morale in range(1, 14):
        holds = sum(godbound.morale_holds(faces, morale) for faces in product(range(1, 7), repeat=2))
        assert Fraction(holds, 36) == (2 @ d(6)).probability("<=", morale)


def action_model(die, action, tier, competent, pays, top_face_first):
    """A die that shows 1 for a success."""
    low, high = RANGES[action]
    good = set(range(low, high + 1)) | ({1} if competent else set())
    if top_face_first:
        good.discard(die)
    if tier == "bright" or (tier == "twilight" and pays):
        good.add(die)
    return d(die).map(lambda face: int(face in good))


def with_vantage(die, vantage):
    return {"none": die, "advantage": die.highest(2), "disadvantage": die.lowest(2)}[vantage]


@pytest.mark.parametrize("action", RANGES)
@pytest.mark.parametrize("die", [4, 6, 8, 10])
def test_actions(die, action):
    for tier, competent, pays, first, vantage in product(("bright", "twilight", "grim"), BOTH, BOTH, BOTH, VANTAGES):
        expected = with_vantage(action_model(die, action, tier, competent, pays, first), vantage).probability(1)
        options = {"competent": competent, "pays": pays, "vantage": vantage, "top_face_first": first}
        rolls = product(range(1, die + 1), repeat=1 if vantage == "none" else 2)
        verdicts = [polymorph.resolve(die, action, faces, tier, **options) for faces in rolls]
        assert set(verdicts) <= {"success", "failure"}
        assert Fraction(verdicts.count("success"), len(verdicts)) == expected, (tier, options)
        assert polymorph.chance(die, action, tier, **options) == expected, (tier, options)


@pytest.mark.parametrize("vantage", VANTAGES)
@pytest.mark.parametrize("die", [4, 6, 8, 10])
def test_deaths_door(die, vantage):
    assert polymorph.survival_chance(die, vantage) == with_vantage(d(die), vantage).probability(">", 1)
