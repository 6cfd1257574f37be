"""Polymorph's names for things, by game."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

GAMES = {
    "basic": _("Basic"),
    "mazes": "Mazes",
    "rebel_scum": "Rebel Scum",
    "excellents": "The Excellents",
    "business_wizards": "Business Wizards",
}
BASIC = {
    "darkness": _("Darkness"),
    "bright": _("Bright"),
    "twilight": _("Twilight"),
    "grim": _("Grim"),
    "d4": _("Expert"),
    "d6": _("Generalist"),
    "d8": _("Fighter"),
    "d10": _("Tank"),
    "mental": _("Mental"),
    "physical": _("Physical"),
    "conflict": _("Conflict"),
    "resistance": _("Resistance"),
    "competence": _("Competence"),
    "top_face": _("Top face"),
    "price": _("Price"),
    "class": _("Class"),
    "feature": _("Feature"),
    "character": _("Character"),
    "gm": pgettext_lazy("Polymorph", "GM"),
}
_DANGER = {"danger": _("Danger")}
BY_GAME: dict[str, dict[str, Any]] = {
    "basic": _DANGER,
    "mazes": {
        "d4": _("Paragon"), "d6": _("Vanguard"), "d10": _("Sentinel"),
        "mental": _("Books"), "physical": _("Boots"), "conflict": _("Blades"), "resistance": _("Bones"),
        "competence": _("Key"), "top_face": _("Crown"), "twilight": _("Torchlit"), "grim": _("Bleak"),
        "feature": _("Edge"), "gm": _("Maze Controller"),
        "hearts": _("Hearts"), "stars": _("Stars"), "treasure": _("Treasure"), **_DANGER,
    },
    "rebel_scum": {
        "d6": _("Vanguard"),
        "mental": _("Intel"), "physical": _("Move"), "conflict": _("Blaster"), "resistance": _("Might"),
        "competence": _("Key"), "top_face": _("Ultimate"), "feature": _("Edge"), "star": _("Star"), **_DANGER,
    },
    "excellents": {
        "d4": _("Magical"), "d6": _("Brainy"), "d8": _("Charming"), "d10": _("Tough"),
        "mental": _("Books"), "physical": _("Shoes"), "conflict": _("Sword"), "resistance": _("Heart"), **_DANGER,
    },
    "business_wizards": {"gm": _("Project Manager"), **_DANGER},
}  # fmt: skip
ASPECTS = {"sword": _("Sword"), "shadow": _("Shadow"), "sorcery": _("Sorcery")}
CONDITIONS = {"stressed": _("Stressed"), "tired": _("Tired"), "hurt": _("Hurt"), "marked": _("Marked")}
CONDITIONS["wounded"] = _("Wounded")
USES = {
    "mental": _("recalling, negotiating, planning"),
    "physical": _("chases, stealth, agility"),
    "conflict": _("a fight, or whatever this game's conflicts are"),
    "resistance": _("bearing pain, fatigue and pressure"),
}
# Old log entries may name the pieces of a game that the campaign has since left.
FIXED = {
    **CONDITIONS,
    "hearts": _("Hearts"),
    "stars": _("Stars"),
    "star": _("Star"),
    "treasure": _("Treasure"),
    "skint": _("Skint"),
    "flush": _("Flush"),
    "encumbered": _("Encumbered"),
    "effect": _("Effect"),
    "chaos": _("Chaos"),
    "door": _("Death's Door"),
    "healing": pgettext_lazy("of Mazes", "Healing"),
    "dangerous": _("Dangerous"),
    "advantage": _("Advantage"),
    "disadvantage": _("Disadvantage"),
}


def renamable(settings: Any) -> dict[str, Any]:
    return {**BASIC, **BY_GAME[settings.game]}
