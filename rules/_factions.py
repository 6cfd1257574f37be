"""Godbound's factions. `rules.godbound` offers these under its own name."""

from collections.abc import Sequence
from fractions import Fraction

from rules._base import whole

__all__ = [
    "action_die",
    "cohesion_cost",
    "contest_chance",
    "eases_problem",
    "max_cohesion",
    "passes_trouble",
    "problem_points",
    "strength_gain",
    "trouble_chance",
]

_DICE = (6, 8, 10, 12, 20)


def _power(power: int) -> int:
    return whole("power", power, 1, len(_DICE))


def action_die(power: int) -> int:
    return _DICE[_power(power) - 1]


def max_cohesion(power: int) -> int:
    return _power(power)


def passes_trouble(face: int, trouble: int) -> bool:
    return whole("face", face, 1, max(_DICE)) > whole("trouble", trouble, 0)


def eases_problem(face: int, trouble: int) -> bool:
    return not passes_trouble(face, trouble)


def trouble_chance(power: int, trouble: int) -> Fraction:
    sides = action_die(power)
    return Fraction(sum(passes_trouble(face, trouble) for face in range(1, sides + 1)), sides)


def strength_gain(power: int) -> int:
    return (_power(power) + 1) // 2


def cohesion_cost(power: int) -> int:
    return 1 << _power(power)


def problem_points(attacker: int, defender: int) -> int:
    return 1 + max(0, _power(attacker) - _power(defender))


def _ways(power: int, barely: bool) -> Sequence[int]:
    """In how many ways each face is kept, from 1 up."""
    sides = action_die(power)
    return range(2 * sides - 1, 0, -2) if barely else [1] * sides


def contest_chance(
    power: int, rival: int, barely: bool = False, rival_barely: bool = False, wins_ties: bool = False
) -> Fraction:
    """A side whose Feature barely fits rolls twice and keeps the lower."""
    ours, theirs = _ways(power, barely), _ways(rival, rival_barely)
    won = sum(ways * sum(theirs[: lower + bool(wins_ties)]) for lower, ways in enumerate(ours))
    return Fraction(won, sum(ours) * sum(theirs))
