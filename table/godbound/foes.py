"""A foe's Essence, and its rolls that harm nobody: saves, Morale and tactics."""

from django.utils.translation import gettext as _

from rules import godbound
from sheets.dice import Dice
from sheets.inputs import Refusal
from sheets.models import Audience
from sheets.records.journal import Pen
from sheets.systems import vocabulary
from table import rolls
from table.godbound import dice
from table.godbound.bands import Band
from table.godbound.models import Foe
from table.models import Roll, Target
from table.play import Result, die


def ensure_essence(pen: Pen, foe: Foe, points: int) -> None:
    if (free := foe.free_essence) < points:
        short = _("%(essence)s: this takes %(points)s, and the free points are %(free)s.")
        whose = f"{foe.name} · {vocabulary(pen.campaign)['essence']}"
        raise Refusal(short % {"essence": whose, "points": points, "free": free})


def record(pen: Pen, band: Band, foes: list[Foe], what: str, result: Result, audience: str) -> Roll:
    """A hidden foe's roll is blind."""
    result.data["foe"] = band.name_for(foes)
    return rolls.record(pen, None, what, result, audience if foes[0].is_shown else Audience.BLIND)


def save(pen: Pen, band: Band, audience: str) -> Roll:
    """Each is a target of the roll, so that it can pay to succeed."""
    result = Result({})
    for foe in band.present:
        data, outcome = dice.d20(Dice(), [], foe.save_target)
        result.targets.append(
            Target(opponent=foe, name=foe.name, defence=outcome, face=data["total"], needed=data["target"])
        )
        if len(band.present) == 1:
            result.data, result.outcome = dice.for_the_gm(data, "mods", "target"), outcome
    return record(pen, band, band.present, "save", result, audience)


def morale(pen: Pen, band: Band, audience: str) -> Roll:
    """A band holds or breaks as one."""
    faces, most = [Dice()(6), Dice()(6)], max(foe.morale for foe in band.present)
    data = {"dice": [die(6, face) for face in faces], "total": sum(faces), "gm": {"target": most}}
    result = Result(data, "success" if godbound.morale_holds(faces, most) else "failure")
    return record(pen, band, band.present, "morale", result, audience)


def tactics(pen: Pen, band: Band, audience: str) -> Roll:
    """For the GMs alone, even if the entry is revealed."""
    listed = band.foes[0].tactic_list
    if not listed:
        raise Refusal(_("This foe has no tactics. Write them one a line."))
    face = Dice()(len(listed))
    result = Result({"gm": {"dice": [die(len(listed), face)], "text": listed[face - 1]}})
    return record(pen, band, band.present, "tactics", result, Audience.BLIND)
