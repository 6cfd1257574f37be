"""A fight, as the screens show it."""

import json
from functools import partial
from typing import Any

from django import template
from django.template import Context
from django.utils.html import format_html

from rules import godbound
from sheets.godbound.sheet import Attack, HeroSheet
from table.godbound.models import MOBS, Foe
from table.godbound.sheet_attacks import SheetAttack, attacks_of, fray_of
from table.models.opponents import stem

register = template.Library()
register.filter("save_needs", Foe.save_needs)

FEW_POWERS = 20  # More are folded by Word, but for the pinned.


@register.filter
def attacks_and_fray(foe: Foe) -> list[SheetAttack]:
    return [*attacks_of(foe.sheet), fray_of(foe.sheet)] if foe.sheet else []


@register.filter
def powers_at_hand(sheet: HeroSheet) -> dict[str, Any]:
    """Split a character's powers into those listed `first` and the `folded` groups. Constant ones end each list."""
    ordered = partial(sorted, key=lambda gift: (not gift.pinned, gift.is_constant))
    if len(sheet.gifts) <= FEW_POWERS:
        return {"first": ordered(sheet.gifts)}
    folded = ((group, ordered(gift for gift in group.rows if not gift.pinned)) for group in sheet.powers)
    return {"first": [gift for gift in sheet.gifts if gift.pinned], "folded": [each for each in folded if each[1]]}


@register.filter
def by_stem(foes: list[Any]) -> list[tuple[str, list[Any]]]:
    """Group the foes whose names differ only in their numbers. Those that are alone come first."""
    alike: dict[str, list[Any]] = {}
    for foe in foes:
        alike.setdefault(stem(foe.name), []).append(foe)
    return sorted(alike.items(), key=lambda group: len(group[1]) > 1)


@register.filter
def yet_to_act(foes: list[Foe]) -> int:
    return sum(not (foe.is_down or foe.ally or foe.stats.acted) for foe in foes)


@register.simple_tag
def mob_sizes() -> dict[str, Any]:
    return MOBS


@register.simple_tag(takes_context=True)
def chance_to_hit(context: Context, attack: Attack) -> str:
    """One chance would give a foe's AC away, so only a GM gets it, for whichever target is ticked."""
    standing = {each.pk for each in context["standing"]}
    foes = [foe for foe in context["opponents"] if foe.pk in standing]
    if not foes:
        return attack.odds
    chances = {foe.pk: godbound.chance(godbound.attack_target(foe.armour_class), attack.bonus) for foe in foes}
    labels = {str(pk): f"{chance * 100}%" for pk, chance in chances.items()}
    table = json.dumps({"options": list(labels), "labels": {"": attack.odds, **labels}}, separators=(",", ":"))
    now = labels[str(foes[0].pk)] if len(foes) == 1 else attack.odds
    html = '<span data-options="targets-{}"><span data-odds="{}">{}</span></span>'
    return format_html(html, attack.weapon.character_id, table, now)
