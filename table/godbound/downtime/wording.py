"""Downtime's events in words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.numbers import signed
from sheets.terms import phrase, phrase_lazy
from table.play import DiceLine, Wording

ACTIONS = {
    "trouble": phrase_lazy(gettext_lazy("[Trouble] check")),
    "build": gettext_lazy("Build strength"),
    "restore": phrase_lazy(gettext_lazy("Restore [cohesion]")),
    "ease": phrase_lazy(gettext_lazy("Ease a [problem]")),
    "feature": phrase_lazy(gettext_lazy("A new [faction_feature]")),
    "attack": gettext_lazy("Attack a rival"),
    "contest": gettext_lazy("Contest"),
}
_POINTS = {
    "influence": phrase_lazy("[Influence]"),
    "dominion": phrase_lazy("[Dominion]"),
    "cohesion": phrase_lazy("[Cohesion]"),
    "points": phrase_lazy(gettext_lazy("[Problem] points")),
}


def _effect(effect: dict[str, Any], rival: str) -> str:
    """Whatever an attack does, it does to the `rival`."""
    whose = f"{rival} · " if rival and effect["what"] != "cohesion" else ""
    if effect["what"] == "gained":
        return phrase(_("[Faction_feature] gained: %(name)s"), **effect)
    if effect["what"] == "lost":
        return whose + phrase(_("[Faction_feature] lost: %(name)s"), **effect)
    change = f"{_POINTS[effect['what']]} {effect['old']} → {effect['new']}"
    if effect["what"] == "cohesion" and not effect["new"]:
        change += ", " + _("falling apart")
    return f"{whose}{effect['name'].rstrip('.')}: {change}" if effect["name"] else change


def _dice(data: dict[str, Any]) -> list[DiceLine]:
    if "runs" in data:
        ours, theirs = data["dice"][: data["runs"][0]], data["dice"][data["runs"][0] :]
        tie = _("a tie") if ours[0]["face"] == theirs[0]["face"] else ""
        return [DiceLine(ours, tie), DiceLine(theirs, data["against"])]
    needs = _("at most [trouble]: %(target)s") if data["what"] == "ease" else _("must exceed [trouble]: %(target)s")
    return [DiceLine(data["dice"], phrase(needs, **data))]


def _faction(data: dict[str, Any]) -> Wording:
    title = " → ".join(filter(None, [str(ACTIONS[data["what"]]), data.get("against")]))
    verdict, tone = (_("Success"), "success") if data["succeeded"] else (_("Failure"), "failure")
    lines = _dice(data) if "dice" in data else []
    effects = [_effect(each, data.get("against", "")) for each in data.get("effects", ())]
    return Wording(title, lines, verdict, tone, effects)


def _contribution(data: dict[str, Any]) -> Wording:
    notes = [f"{_POINTS[data['what']]} {signed(data['number'])}", f"{data['total']} / {data['target']}"]
    if data["total"] >= data["target"]:
        notes.append(_("paid in full"))
    return Wording(phrase("[Project]: %(name)s", **data), [], notes=notes)


def _month(data: dict[str, Any]) -> Wording:
    return Wording(_("Month %(number)s") % data, [])


TELLERS = {"faction": _faction, "contribute": _contribution, "month": _month}
