"""An Effect roll that is aimed at a hazard, and what it takes off that hazard's Hearts."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.records.journal import Pen
from table.models import Roll
from table.play import Result
from table.polymorph.models import Hazard


def aimed(pen: Pen, result: Result, target: int) -> Result:
    if not target:
        return result
    hazard = Hazard.seen_from(pen.campaign, None).filter(pk=target).first()
    if hazard is None:
        raise Refusal(_("That hazard has left the scene. Choose another."))
    return replace(result, data={**result.data, "against": hazard.name}, opponent=hazard)


def is_aimed(roll: Roll) -> bool:
    return bool(roll.foe_id) and roll.event.data["what"] == "effect"


def offer(roll: Roll, words: dict[str, Any]) -> str:
    if roll.applied or roll.voided:
        return ""
    data = roll.event.data
    blow = ", ".join(filter(None, [data.get("against"), f"{words['hearts']} −{data['total']}"]))
    return _("Apply: %(what)s") % {"what": blow}


def apply(pen: Pen, roll: Roll) -> None:
    """Only GMs may read what is left of its Hearts."""
    hazard = Hazard.objects.get(campaign=pen.campaign, pk=roll.foe_id)
    pen.set(roll, applied=True)
    pen.step(hazard, "hearts", -roll.event.data["total"])
    pen.event("step", audience=Audience.BLIND)
