"""The words for what Foundry's Godbound systems keep and Gloaming has no field for, and their templates' defaults."""

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from sheets.terms import phrase_lazy

ARTS = {
    "lowMagic": _("Low magic"),
    "martialStrife": _("Martial Strifes"),
    "trueStrifeTechnique": _("True Strife"),
    **dict.fromkeys(("invocationGate", "Gate"), _("Theurgy of the Gate")),
    **dict.fromkeys(("invocationPath", "Way", "Path"), _("Theurgy of the Way")),
    **dict.fromkeys(("invocationThrone", "Throne"), _("Theurgy of the Throne")),
}
THEURGY = _("Theurgy")

ITEM_DEFAULTS = {
    "range": "Melee / 30ft", "area": "Single Target", "damageType": "physical", "saveType": "none", "pdfPage": 1,
    "commitType": "day", "effectType": "none", "shape": "circle", "enabled": True, "level": 1, "effortCost": 1,
    "usable": True,
}  # fmt: skip
MAGICAL_DEFAULTS = ITEM_DEFAULTS | {"damageType": "magic", "magic": True}
ACTOR_DEFAULTS = {
    "move": "30' run", "faction.power": 1, "faction.actionDie": "1d6", "faction.cohesion.current": 1,
    "faction.cohesion.max": 1, "faction.trouble.max": 6, "save": 15, "morale": 9, "ac": 10, "numActions": 1,
    "numAttacks": 1,
}  # fmt: skip

# By a path, or by its last key. A value whose label is empty is plain words.
LABELS = {
    "combatTag": "",
    "attack.name": _("Attack"),
    "range": _("Range"),
    "area": _("Area"),
    "shape": _("Area"),
    "radius": _("Radius"),
    "width": _("Width"),
    "perLevel": phrase_lazy(_("The area grows with [level]")),
    "damageType": _("Type of damage"),
    "damageRoll": _("Damage"),
    "damageBonus": _("Damage bonus"),
    "guaranteedMinDamage": _("Least damage"),
    **dict.fromkeys(("hitBonus", "toHitBonus"), _("Attack bonus")),
    "magic": _("Magical"),
    "maxDamage": _("Always deals its maximum"),
    "areaAttack": _("Hits an area"),
    **dict.fromkeys(("save", "saveType"), _("Save")),
    "pdfCode": _("Book"),
    "pdfPage": _("Page in the book"),
    "level": phrase_lazy("[Level]"),
    "commitType": _("Committed for"),
    "effort.atWill": _("Committed while in use"),
    "effort.scene": _("Committed for the scene"),
    "effort.day": _("Committed for the day"),
    "effort.total": phrase_lazy("[Essence]"),
    "passive.immune": _("Immune to"),
    "passive.resistant": _("Resists"),
    "passive.vulnerable": _("Weak to"),
    "passive.reduction": _("Damage reduction"),
    "committedDominion": phrase_lazy(_("[Dominion] spent")),
    "dominionCost": phrase_lazy(_("Cost in [dominion]")),
    "contributedDominion": phrase_lazy(_("[Dominion] from others")),
    "contributedInfluence": phrase_lazy(_("[Influence] from others")),
    "giftPoints.contributed": phrase_lazy(_("[Gift] points spent on other things")),
    "completed": pgettext_lazy("of an artifact", "Finished"),
    "bound": _("Bound to its bearer"),
    "active": _("Under way"),
    "mortalEffect": _("For a mortal"),
    "deeds": _("Deeds"),
    **dict.fromkeys(("value", "cost"), pgettext_lazy("of a thing", "Worth")),
    "move": _("Movement"),
    "goal": _("Goal"),
    "ac": _("AC"),
    "morale": phrase_lazy("[Morale]"),
    "numActions": _("Actions"),
    "numAttacks": _("Attacks in an action"),
    "power": phrase_lazy("[Faction_power]"),
    "actionDie": _("Action die"),
    **dict.fromkeys(("cohesion", "faction.cohesion.current"), phrase_lazy("[Cohesion]")),
    "faction.cohesion.max": phrase_lazy(_("Most [cohesion]")),
    **dict.fromkeys(("trouble", "faction.trouble.current"), phrase_lazy("[Trouble]")),
    "faction.dominion.total": phrase_lazy("[Dominion]"),
    "income": phrase_lazy(_("[Dominion] a month from the [cult]")),
    "tenets": _("Tenets"),
    "features": phrase_lazy("[Faction_features]"),
    **dict.fromkeys(("problem", "problems"), phrase_lazy("[Problems]")),
    "interests": _("Interests"),
    "involvement": _("Involvement"),
    "notes": "",
}
