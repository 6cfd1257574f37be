"""A roll in words. Free dice and tables are told here, and a system tells its own."""

from dataclasses import replace
from itertools import islice
from typing import Any

from django.utils.translation import gettext as _

from sheets.models import Audience, Event
from sheets.terms import phrase
from table.models import Roll
from table.play import DiceLine, Wording, play_of


def roll_of(event: Event) -> Roll | None:
    return getattr(event, "roll", None) if event.kind == "roll" else None


def formula_text(formula: str) -> str:
    """A formula with the reader's die letter."""
    letter = _("d%(sides)s") % {"sides": ""}
    return formula.replace("dh", "\0h").replace("dl", "\0l").replace("d", letter).replace("\0", "d")


def _free_roll(data: dict[str, Any]) -> Wording:
    formula, label, dice = formula_text(data["formula"]), data.get("name"), iter(data["dice"])
    if "runs" not in data:
        return Wording(label or formula, [DiceLine(data["dice"], formula if label else "")], str(data["total"]))
    runs = zip(data["runs"], data["totals"], strict=True)
    lines = [DiceLine(list(islice(dice, count)), f"= {total}") for count, total in runs]
    return Wording(label or formula, lines, ", ".join(map(str, data["totals"])), notes=[formula] if label else [])


def _table_roll(event: Event, data: dict[str, Any]) -> Wording:
    told = replace(_free_roll(data), quote=data.get("text") or _("The table has no result for this number."))
    for each in data.get("also", ()):
        total = ", ".join(map(str, each.get("totals", [each["total"]])))
        parts = (each.get("name"), f"{formula_text(each['formula'])} = {total}")
        told.further.append(DiceLine(each["dice"], ": ".join(filter(None, parts))))
    told.notes += [_("the rest is not rolled: too many rolls")] if data.get("cut") else []
    if data["for_gm"] and "text" in event.data.get("gm", ()) and event.audience != Audience.BLIND:
        told.notes.append(phrase(_("only the [gm] sees what the hidden table gave")))
        told.notes += [_("players read: “%(text)s”") % event.data] if event.is_public and "text" in event.data else []
    return told


def _text_roll(event: Event, data: dict[str, Any]) -> Wording:
    """What a hidden passage is called stays unsaid when its roll is revealed."""
    data = data | (data.get("private", {}) if data["for_gm"] or not event.is_public else {})
    told = _free_roll(data)
    told.notes += [data["source"]] if data.get("source") else []
    told.notes += [_("damage by the chart: %(number)s") % {"number": data["chart"]}] if "chart" in data else []
    return told


def tell_roll(event: Event, roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    if data["what"] == "table":
        return _table_roll(event, data)
    return _text_roll(event, data) if data["what"] == "free" else play_of(event.campaign.system).tell(roll, data, words)


def revealed_by(event: Event) -> Event | None:
    """The roll that a reveal carries. Those of the first release only name theirs."""
    if event.kind != "reveal" or "of" not in event.data or not event.pk:
        return None
    rolls = event.campaign.events.filter(audience=Audience.PUBLIC, roll__revealed=True)
    return rolls.select_related("roll").filter(seq=event.data["of"]).first()
