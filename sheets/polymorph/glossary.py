"""How each of Polymorph's words works."""

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.glossary import Glossary
from sheets.models import Campaign
from sheets.polymorph.reference import tier_ranges
from sheets.polymorph.sheet import HINDERED_BY, range_label
from sheets.systems import vocabulary
from sheets.terms import phrase

ACTIONS = tuple(map(str, polymorph.Action))
TIERS = tuple(map(str, polymorph.Tier))
RELATED = {
    **dict.fromkeys(ACTIONS, ("competence", "top_face")),
    **dict.fromkeys(TIERS, ("darkness", "top_face")),
    "darkness": (*TIERS, "top_face"),
    "top_face": (*TIERS, "price"),
    "competence": ("class", "feature"),
}


def _core(campaign: Campaign) -> dict[str, str]:
    values = tier_ranges(campaign.settings.players)
    top_face = phrase(_("[Darkness] decides what it brings."))
    if not campaign.settings.top_face_first:
        top_face += " " + _("Where it is one of the action's own faces, it simply succeeds.")
    return {
        **{key: _("Your die succeeds on %(faces)s.") % {"faces": range_label(key)} for key in ACTIONS},
        "competence": phrase(_("For that, your [class] or a [feature] must fit. Tick it, or answer when asked.")),
        "top_face": top_face,
        "darkness": phrase(_("The [gm] raises it as things get worse, and luck grows dearer.")),
        "bright": phrase(_("[Darkness] %(values)s: the [top_face] succeeds."), values=values["bright"]),
        "twilight": phrase(_("[Darkness] %(values)s: the [top_face] has a [price]."), values=values["twilight"]),
        "grim": phrase(_("[Darkness] %(values)s: the [top_face] fails."), values=values["grim"]),
        "price": phrase(_("Agree on it with the [gm] and succeed, or refuse and fail.")),
        "advantage": _("Roll two dice. It is enough that one succeeds."),
        "disadvantage": _("Roll two dice. Both must succeed."),
        "class": "",
        "feature": "",
    }


def _pieces(campaign: Campaign) -> dict[str, str]:
    words, on = vocabulary(campaign), campaign.pieces
    hindered = {key: f"{words[roll]}: {words['disadvantage'].lower()}." for roll, key in HINDERED_BY.items()}
    hindered["stressed"] += " " + _("%(what)s: off") % {"what": words["competence"]} + "."
    door = _("Roll your die on its table. %(bright)s: keep the higher of two dice. %(grim)s: keep the lower.")
    return {
        "hearts": _("At 0 you are down. A rest refills them."),
        "stars": _("Spent for a purpose that you state. A rest refills them."),
        "star": _("You have one. Spend it after a failed action, and the action succeeds."),
        "treasure": _("Anyone may spend it, saying what for."),
        "effect": _("Roll your die for an amount. On its highest face, roll again and add."),
        "chaos": _("Roll your die. An even face succeeds."),
        "door": door % words,
        "healing": _("Roll your die on its table."),
        **{key: rule for key, rule in hindered.items() if key != "marked" or on["door"]},
        "wounded": phrase(_("Only shown. The [gm] says what it does.")),
    }


def of(campaign: Campaign) -> Glossary:
    roles = {f"d{die}": _("This role always rolls a d%(sides)s.") % {"sides": die} for die in polymorph.DICE}
    on = campaign.pieces
    # With no track, Danger is only a hazard's number, if there are hazards.
    of_hazards = phrase(_("a hazard's number: how many [hearts] it takes when it strikes")) if on["hearts"] else ""
    about = {} if on["danger"] else {"danger": of_hazards}
    return Glossary(_core(campaign) | _pieces(campaign) | roles, about=about, related=RELATED)
