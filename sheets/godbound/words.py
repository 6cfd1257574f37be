"""Godbound's names for things."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from sheets.terms import phrase_lazy


def _terms(keys: str) -> dict[str, Any]:
    return {key: phrase_lazy(f"[{key.title()}]") for key in keys.split()}


ATTRIBUTES = _terms("strength dexterity constitution wisdom intelligence charisma")
SAVES = _terms("hardiness evasion spirit")
MEANINGS = {
    -3: _("barely able"),
    -2: _("weak"),
    -1: _("ordinary"),
    0: _("keen amateur"),
    1: _("seasoned professional"),
    2: _("among the best"),
    3: _("the human limit"),
    4: _("beyond human"),
}
ARMOURS = {
    "none": _("no armour"),
    "light": _("light armour"),
    "medium": _("medium armour"),
    "heavy": _("heavy armour"),
    "divine": _("divine armour"),
}
DURATIONS = {"in_use": _("while in use"), "scene": _("for the scene"), "day": _("for the day")}
FREE = "free"
COSTS = {FREE: _("for nothing"), **DURATIONS}
FACT_KINDS = {**_terms("origin profession affiliation"), "learned": _("Learned")}
# Name, dice and the attributes that may wield it.
WEAPONS = {
    "unarmed": (_("Unarmed"), "1d2", ("strength", "dexterity")),
    "light": (_("Light weapon"), "1d6", ("strength", "dexterity")),
    "medium": (_("Medium weapon"), "1d8", ("strength",)),
    "heavy": (_("Heavy weapon"), "1d10", ("strength",)),
    "ranged": (_("Ranged weapon"), "1d6", ("dexterity",)),
    "heavy_ranged": (_("Two-handed ranged weapon"), "1d8", ("dexterity",)),
}

FIXED = {
    "hit_dice_left": _("Hit dice"),
    "attack": _("Attack"),
    "damage": _("Damage"),
    "save": _("Save"),
    "ally": _("ally"),
    "scores": _("Attribute scores"),
    "hard": _("very hard"),
    "extreme": _("barely possible"),
    "armour": _("armour"),
    "bonus": _("bonus"),
    "fury_ends": phrase_lazy(_("[Fury] is over")),
    "fury_over": phrase_lazy(_("[Fury] is over: five helpless rounds follow")),
    **DURATIONS,
}
