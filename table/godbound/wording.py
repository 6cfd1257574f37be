"""Godbound's rolls in words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.numbers import signed
from table.models import Roll
from table.play import DiceLine, Wording

TITLES = {
    "commit": gettext_lazy("%(essence)s −1"),
    "release": gettext_lazy("%(essence)s +1"),
    "gift": gettext_lazy("%(gift)s: %(name)s"),
    "miracle": gettext_lazy("Miracle"),
    "level": gettext_lazy("Level %(level)s"),
    "round": gettext_lazy("Round %(number)s"),
    "fight_over": gettext_lazy("The fight is over"),
    "scene": gettext_lazy("The scene ends"),
    "day": gettext_lazy("A new day"),
}


def _term(value: int) -> str:
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def _sum(data: dict[str, Any], words: dict[str, Any]) -> str:
    """Such as "14 + 4 (Caravan guard) = 18, needs 11". A player's view of a foe's roll lacks some parts."""
    if not data.get("mods") and "target" not in data:
        return ""  # The die says it all.
    text = str(data["dice"][0]["face"])
    for mod in data.get("mods", ()):
        why = mod.get("name") or words.get(mod.get("why"))
        text += _term(mod["value"]) + (f" ({why})" if why else "")
    if data.get("mods"):
        text += f" = {signed(data['total'], plus=False)}"
    return _("%(sum)s, needs %(target)s") % {"sum": text, "target": data["target"]} if "target" in data else text


def _damage(damage: dict[str, Any]) -> DiceLine:
    """Such as "5 + 1 by the chart → Damage: 2". Players get only the total of a foe's."""
    text = _("Damage: %(amount)s") % {"amount": damage["total"]}
    if "dice" not in damage:
        return DiceLine([], text)
    faces = (" + " if damage["straight"] else ", ").join(str(die["face"]) for die in damage["dice"])
    how = _("straight") if damage["straight"] else _("by the chart")
    return DiceLine(damage["dice"], f"{faces}{_term(damage.get('modifier', 0))} {how} → {text}")


def _scores(data: dict[str, Any], words: dict[str, Any]) -> Wording:
    sets = [data["dice"][start : start + 4] for start in range(0, len(data["dice"]), 4)]
    lines = [DiceLine(each, f"= {sum(die['face'] for die in each if not die.get('dropped'))}") for each in sets]
    return Wording(str(words["scores"]), lines)


def _morale(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    text = str(data["total"])
    if "target" in data:
        text = _("%(sum)s, needs %(target)s or less") % {"sum": text, "target": data["target"]}
    verdict = _("Morale holds") if roll.succeeded else _("Morale breaks")
    return Wording(str(words["morale"]), [DiceLine(data["dice"], text)], verdict, roll.outcome)


def _verdict(roll: Roll, data: dict[str, Any]) -> str:
    if "dice" not in data:
        return str(data["damage"]["total"])
    if data["what"] != "attack":
        return _("Success") if roll.succeeded else _("Failure")
    if roll.outcome:
        return _("Hit") if roll.succeeded else _("Miss")
    return _("Hits AC %(ac)s or worse") % {"ac": signed(data["best_ac"], plus=False)}


def tell(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    what = data["what"]
    if what == "scores":
        return _scores(data, words)
    if what == "morale":
        return _morale(roll, data, words)
    title = f"{words[what]}: {data['name']}" if data.get("name") else str(words[what])
    told = Wording(f"{title} → {data['against']}" if data.get("against") else title, [], _verdict(roll, data))
    told.tone = "success" if roll.succeeded else roll.outcome or "plain"
    if what == "attack" and "foe" in data:
        told.tone = "plain"  # A green tick would read as good news.
    if "dice" in data:
        told.lines.append(DiceLine(data["dice"], _sum(data, words)))
        if (face := data["dice"][0]["face"]) in (1, 20):
            told.notes.append(_("natural %(face)s") % {"face": face})
    if "damage" in data:
        told.lines.append(_damage(data["damage"] | data.get("damage_dice", {})))
        if roll.applied:
            told.notes.append(_("damage applied"))
    if roll.bought:
        told.notes.append(_("paid with: %(what)s") % {"what": words["essence"]})
    return told
