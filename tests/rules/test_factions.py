from fractions import Fraction
from itertools import product

import pytest

from rules import RuleError, godbound

POWERS = range(1, 6)


def test_power_gives_the_die_the_cohesion_the_gain_and_the_price():
    assert [godbound.action_die(power) for power in POWERS] == [6, 8, 10, 12, 20]
    assert [godbound.max_cohesion(power) for power in POWERS] == [1, 2, 3, 4, 5]
    assert [godbound.strength_gain(power) for power in POWERS] == [1, 1, 2, 2, 3]
    assert [godbound.cohesion_cost(power) for power in POWERS] == [2, 4, 8, 16, 32]


def test_the_die_must_exceed_trouble_and_a_problem_eases_at_or_under_it():
    assert [godbound.passes_trouble(face, 4) for face in (3, 4, 5)] == [False, False, True]
    assert [godbound.eases_problem(face, 4) for face in (3, 4, 5)] == [True, True, False]
    assert [godbound.trouble_chance(3, trouble) for trouble in (0, 4, 10, 11)] == [1, Fraction(3, 5), 0, 0]


def test_a_beaten_defender_takes_one_point_and_the_attackers_lead():
    assert [godbound.problem_points(3, defender) for defender in POWERS] == [3, 2, 1, 1, 1]


@pytest.mark.parametrize(("barely", "rival_barely", "wins_ties"), list(product((False, True), repeat=3)))
def test_a_contests_odds_are_those_of_every_fall_of_the_dice(barely, rival_barely, wins_ties):
    ours = [min(faces) for faces in product(range(1, 7), repeat=1 + barely)]
    theirs = [min(faces) for faces in product(range(1, 11), repeat=1 + rival_barely)]
    won = sum(a > b or (a == b and wins_ties) for a, b in product(ours, theirs))
    assert godbound.contest_chance(1, 3, barely, rival_barely, wins_ties) == Fraction(won, len(ours) * len(theirs))


@pytest.mark.parametrize("power", [0, 6, "3", True])
def test_other_powers_are_refused(power):
    with pytest.raises(RuleError):
        godbound.action_die(power)
