"""What a Godbound roll comes to, in a sentence that needs no knowledge of the rules.

A player's view of a foe's roll lacks some parts, so a sentence names no number that the arithmetic does not show.
"""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.godbound.words import ATTRIBUTES
from sheets.numbers import signed
from sheets.terms import phrase
from table.models import Roll, Target


def _test(roll: Roll, data: dict[str, Any]) -> str:
    """A check or a save."""
    if roll.bought:
        return phrase(_("The die failed, but [essence] puts that right."))
    if data["what"] in ATTRIBUTES:
        result = _("It works") if roll.succeeded else _("It does not work")
    else:
        result = _("The worst is avoided") if roll.succeeded else _("There is no escape")
    if (face := data["dice"][0]["face"]) in (1, 20):
        why = _("a natural 20 never fails") if face == 20 else _("a natural 1 always fails")
    elif "target" not in data:
        return f"{result}."
    else:
        why = _("%(total)s is enough") if roll.succeeded else _("%(total)s is too little")
        why %= {"total": signed(data["total"], plus=False)}
    return f"{result}: {why}."


def _dealt_to_a_foe(roll: Roll, data: dict[str, Any], total: int) -> int | None:
    """Give what got through, once it is applied. Only then does the roll tell of a foe's defences."""
    foes = [each.name for each in roll.aimed_at if each.opponent_id] or ([data.get("against")] if roll.foe_id else [])
    if not roll.applied or not foes or len(roll.aimed_at) > 1:
        return None
    # Later ones are of what was left over for others.
    met = (each for each in roll.reckonings[:1] if each["who"] == foes[0] and sum(each["parts"]) == total)
    return [total, *(step["total"] for each in met for step in each["steps"])][-1]


def _harm(roll: Roll, data: dict[str, Any], total: int) -> str:
    """Until its number is final, it is worded alike whether or not there is a defence."""
    if roll.aimed_at and all(each.power for each in roll.aimed_at):
        return _("A power wards it off.")
    dealt = _dealt_to_a_foe(roll, data, total)
    if not total or dealt == 0:
        return _("It does no harm this time.")
    if dealt is None:
        return _("That is %(amount)s damage, before any defence.") % {"amount": total}
    return _("It deals %(amount)s damage.") % {"amount": dealt}


def settled(roll: Roll, data: dict[str, Any]) -> Target | None:
    """Give a power's only target, once it has rolled its save."""
    return roll.aimed_at[0] if "save" in data and len(roll.aimed_at) == 1 and roll.aimed_at[0].face else None


def suffered(roll: Roll, data: dict[str, Any], target: Target) -> int:
    dealt = 0 if target.power else _dealt_to_a_foe(roll, data, target.due)
    return target.due if dealt is None else dealt


def spread(roll: Roll, data: dict[str, Any]) -> str:
    """Give the least and the most that the targets suffer, such as "2–5". Foes' defences count once it lands."""
    amounts, met = set(), list(roll.reckonings if roll.applied else ())
    for target in roll.aimed_at:
        if target.power or not target.due or ("save" in data and _is_spared(target)):
            amounts.add(0)
        elif target.applied if roll.applied else target.defence != Target.Defence.AWAITED:  # Otherwise it was gone.
            own = next((each for each in met if (each["who"], sum(each["parts"])) == (target.name, target.due)), None)
            if own:
                met.remove(own)  # A namesake has its own.
            amounts.add(own["steps"][-1]["total"] if own and own["steps"] else target.due)
    return "–".join(map(str, sorted({min(amounts), max(amounts)}))) if amounts else "0"


def _after_a_save(roll: Roll, data: dict[str, Any], target: Target) -> str:
    if target.bought:
        save = phrase(_("The die failed, but [essence] puts that right."))
    else:
        save = _("The save succeeds.") if target.defence == Target.Defence.SUCCESS else _("The save fails.")
    return f"{save} {_harm(roll, data, target.due)}"


def _attack(roll: Roll, data: dict[str, Any]) -> str:
    if not roll.outcome:
        return phrase(_("No target was chosen, so the [gm] says whether it hits."))
    if not roll.succeeded:
        return _("The attack misses.")
    harm = [_harm(roll, data, data["damage"]["total"])] if "damage" in data else []
    return " ".join([_("The attack lands."), *harm])


def _is_spared(target: Target) -> bool:
    """Say whether a power that allows a save asks for none, as this target has nothing to fear."""
    return not target.defence


def _at_several(roll: Roll, data: dict[str, Any]) -> str:
    """Sum up, as the roll's lines say what became of each."""
    count = len(data["names"])
    are_saves_in = any(each.face for each in roll.aimed_at) and not any(each.is_awaited for each in roll.aimed_at)
    if data["what"] == "save" or are_saves_in:
        saved = sum(each.defence in (Target.Defence.SUCCESS, "") or bool(each.power) for each in roll.aimed_at)
        if saved in (0, count):
            return _("They all avoid the worst.") if saved else _("None of them escapes.")
        some = ngettext("%(saved)s of %(count)s avoids the worst.", "%(saved)s of %(count)s avoid the worst.", saved)
        return some % {"saved": saved, "count": count}
    hits = [each["hits"] for each in data["strikes"]] if "strikes" in data else data.get("hits", [True] * count)
    if not any(hits):
        return _("The attack misses them all.")
    hit = sum(map(bool, hits))
    if hit == count:
        told = [_("It reaches every target.")]
    else:
        told = [_("It reaches %(hit)s of the %(count)s targets.") % {"hit": hit, "count": count}]
    if "save" in data and roll.aimed_at and all(map(_is_spared, roll.aimed_at)):
        told.append(_("It does no harm this time."))
    elif "save" in data:
        told.append(_("Each one's save decides what it suffers."))
    elif "damage" in data and "strikes" not in data:  # A foe's damage differs from one victim to the next.
        told.append(_harm(roll, data, data["damage"]["total"]))
    return " ".join(told)


def tell(roll: Roll, data: dict[str, Any]) -> str:
    what = data["what"]
    if what in ("scores", "tactics"):
        return ""
    if what == "morale":
        return _("They fight on.") if roll.succeeded else _("They flee or give up.")
    if len(data.get("names", ())) > 1:
        return _at_several(roll, data)
    if "save" in data and "names" in data and (roll.succeeded or not roll.outcome):
        if target := settled(roll, data):
            return _after_a_save(roll, data, target)
        if any(each.power for each in roll.aimed_at):
            return _("A power wards it off.")
        if not any(map(_is_spared, roll.aimed_at)):
            return _("The target's save decides what it suffers.")
        return _("It does no harm this time.")
    if "strikes" in data:
        return _attack(roll, data) if data["strikes"] else ""
    if "dice" not in data:
        return _harm(roll, data, data["damage"]["total"]) if "damage" in data else ""
    return _attack(roll, data) if what == "attack" else _test(roll, data)
