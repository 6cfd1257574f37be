"""How each of Godbound's words works."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.glossary import Glossary
from sheets.godbound.words import ATTRIBUTES, SAVES
from sheets.models import Campaign
from sheets.terms import phrase

NAMES = {"check": gettext_lazy("Check"), "modifier": gettext_lazy("Modifier"), "ac": gettext_lazy("AC")}
RELATED = {
    **dict.fromkeys(ATTRIBUTES, ("check",)),
    **dict.fromkeys(SAVES, ("save",)),
    "check": ("facts", "hard", "extreme"),
    "attack": ("ac", "damage"),
    "fray": ("damage",),
    "essence": ("miracle",),
    "words": ("gifts", "miracle"),
}


def _fights() -> dict[str, str]:
    return {
        "hp": phrase(_("[Hp]: how much harm you can take. At 0 you are down. A new day restores them all.")),
        "ac": _("Armour class: how easy you are to hit. Lower is better."),
        "attack": _("Roll a d20, and add the weapon's bonus and the target's AC. 20 or more hits."),
        "damage": _("Each die is read by a chart: 1 deals nothing, 2–5 deal 1, 6–9 deal 2, and 10 or more deal 4."),
        "fray": phrase(
            _(
                "Roll it once a round, besides your action. "
                "It always hits a foe with no more hit dice than your [level]."
            )
        ),
        "morale": _("Whether foes keep fighting when it goes badly for them."),
    }


def of(campaign: Campaign) -> Glossary:
    save = _("A d20 roll to escape harm: reach the number on its button.")
    if campaign.pieces["essence"]:
        save += " " + phrase(_("[Essence] can turn a failed save into a success: commit one point for the day."))
    rules = {
        "check": _(
            "A d20 roll for something risky: reach the number on its button. A 20 always succeeds, and a 1 fails."
        ),
        **dict.fromkeys(ATTRIBUTES, ""),
        "modifier": _("It follows from the score, and counts in saves and fights. A check does not add it."),
        "facts": _("Pieces of your past. Tick one before you roll."),
        "hard": phrase(_("−4 to the roll. Tick it when the [gm] says so.")),
        "extreme": phrase(_("−8 to the roll. Tick it when the [gm] says so.")),
        "save": save,
        **dict.fromkeys(SAVES, ""),
        **(_fights() if campaign.pieces["combat"] else {}),
        "essence": _("Your powers draw on it. The figure is how many points are free."),
        "miracle": _("It takes one point for the day."),
        "words": "",
        "gifts": "",
    }
    return Glossary(rules, NAMES, related=RELATED)
