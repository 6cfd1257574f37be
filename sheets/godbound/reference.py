"""Godbound's numbers, for the reference and the printed sheet."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

from django.http import QueryDict

from rules import godbound
from sheets.godbound.models import Project
from sheets.godbound.sheet import DIFFICULTIES
from sheets.godbound.words import ARMOURS, ATTRIBUTES, MEANINGS, SAVES, WEAPONS
from sheets.numbers import percent, span

AVERAGE = 10  # A score with no modifier, which shows each formula's own constants.


def _bands(values: range, rule: Callable[[int], int]) -> list[tuple[int, int, int]]:
    """The first and last value of each run that the rule treats alike, and what it gives them."""
    runs = ((list(run), result) for result, run in groupby(values, rule))
    return [(run[0], run[-1], result) for run, result in runs]


def _scores(full_rules: bool) -> list[dict[str, Any]]:
    rows = []
    for low, high, modifier in _bands(range(3, godbound.max_score(full_rules) + 1), godbound.modifier):
        worst, best = (percent(godbound.chance(godbound.check_target(score))) for score in (low, high))
        chance = best if worst == best else f"{worst[:-1]}–{best}"
        rows.append({"scores": span(low, high), "modifier": modifier, "meaning": MEANINGS[modifier], "chance": chance})
    return rows


def _chart() -> list[tuple[str, int]]:
    least, *middle, most = _bands(range(1, 21), lambda face: godbound.damage([face]))
    between = [(span(low, high), damage) for low, high, damage in middle]
    return [(f"≤ {least[1]}", least[2]), *between, (f"{most[0]}+", most[2])]


def numbers(settings: Any, asked: QueryDict) -> dict[str, Any]:
    about = settings.campaign.about
    levels = ((level, godbound.level_needs(level)) for level in range(1, godbound.MAX_LEVEL + 1))
    return {
        "attributes": [{"key": key, "use": about[key]} for key in ATTRIBUTES],
        "scores": _scores(settings.full_rules),
        "array": godbound.ARRAY,
        "check_base": godbound.check_target(AVERAGE) + AVERAGE,
        "fact_bonus": godbound.FACT_BONUS,
        "difficulties": DIFFICULTIES,
        "saves": [
            {"key": key, "use": about[key], "of": [ATTRIBUTES[each] for each in godbound.SAVE_ATTRIBUTES[save]]}
            for key, save in zip(SAVES, godbound.Save, strict=True)
        ],
        "save_base": godbound.save_target(AVERAGE, AVERAGE) + settings.full_rules,
        "armour_penalty": godbound.ARMOUR_PENALTY,
        "armours": [
            {"name": name, "ac": godbound.armour_class(key, AVERAGE), "hinders": godbound.hindered_saves(key)}
            for key, name in ARMOURS.items()
        ],
        "worst_ac": godbound.WORST_AC,
        "to_hit": godbound.attack_target(0),
        "weapons": [(name, dice, [ATTRIBUTES[each] for each in keys]) for name, dice, keys in WEAPONS.values()],
        "chart": _chart(),
        "fray_die": godbound.FRAY_DIE,
        "first_hp": godbound.max_hp(1, AVERAGE),
        "hp_a_level": godbound.max_hp(2, AVERAGE) - godbound.max_hp(1, AVERAGE),
        "first_essence": godbound.max_essence(1),
        "first_influence": godbound.max_influence(1),
        "first_points": godbound.gift_points(1),
        "points_a_level": godbound.gift_points(2) - godbound.gift_points(1),
        "costs": {
            "lesser": godbound.gift_cost(),
            "greater": godbound.gift_cost(greater=True),
            "unbound": godbound.gift_cost(bound=False),
            "word": godbound.words_cost(4),
        },
        "scopes": Project.SCOPES.values(),
        "project_difficulties": Project.DIFFICULTIES.values(),
        "levels": [(level, *needs) for level, needs in levels if needs],
    }
