"""Godbound's two ways to read dice, as the data of an event."""

from typing import Any

from rules import godbound
from rules.dice import Formula
from sheets.dice import Dice
from sheets.godbound.models.shared_fields import Harmful
from sheets.inputs import damage_dice
from table.godbound.sheet_attacks import SheetAttack
from table.models import Opponent
from table.play import die


def d20(dice: Dice, mods: list[dict[str, Any]], target: int | None) -> tuple[dict[str, Any], str]:
    """The data and the outcome. With no target, only a natural 1 or 20 decides, or a miss of every AC."""
    face, mods = dice(20), [mod for mod in mods if mod["value"]]
    bonus = sum(mod["value"] for mod in mods)
    data: dict[str, Any] = {"dice": [die(20, face)], "mods": mods, "total": face + bonus}
    if target is None:
        best_ac = godbound.best_ac_hit(face, bonus)
        outcome = "success" if face == 20 else "failure" if face == 1 or best_ac > godbound.WORST_AC else ""
        return {**data, "best_ac": best_ac}, outcome
    return {**data, "target": target}, "success" if godbound.succeeds(face, target, bonus) else "failure"


def damage(dice: Dice, text: str, modifier: int = 0, straight: bool = False, times: int = 1) -> dict[str, Any]:
    formula = damage_dice(text)
    dice.expect(formula.sides * times)
    rolled = [die(sides, dice(sides)) for sides in formula.sides * times]
    modifier += formula.constant
    if not rolled:  # A plain number is damage already, and does not go through the chart.
        return {"total": max(0, modifier + formula.constant * (times - 1))}
    total = godbound.damage([each["face"] for each in rolled], modifier, straight)
    return {"dice": rolled, "modifier": modifier, "straight": straight, "total": total}


def charted(row: Any, formula: Formula, faces: list[int]) -> int | None:
    """Read by the chart dice from the text of an attack or a power, if they are the kind that it deals damage with."""
    if not isinstance(row, Harmful) or isinstance(row, Opponent) or not getattr(row, "roll", True):
        return None
    own: Any = row
    is_own = formula.is_plain and not own.straight and set(damage_dice(own.dice).sides) == set(formula.sides)
    return godbound.damage(faces, formula.constant) if is_own else None


def harm(source: Harmful | SheetAttack) -> dict[str, Any]:
    """What defences need to know of an attack or a power. Magic matters only to a kind."""
    return {"damage_kind": source.damage_kind, "magic": source.magic or None} if source.damage_kind else {}


def for_the_gm(data: dict[str, Any], *keys: str) -> dict[str, Any]:
    """Moves a foe's numbers to where players never look."""
    hidden = {key: data[key] for key in keys if key in data}
    return {**{key: value for key, value in data.items() if key not in keys}, "gm": {**data.get("gm", {}), **hidden}}
