"""What a Polymorph roll comes to, in a sentence that needs no knowledge of the rules."""

from typing import Any

from django.utils.translation import gettext as _

from rules import polymorph
from sheets.polymorph.game_tables import NEXT_ROLLS
from sheets.polymorph.sheet import face_kinds
from sheets.terms import phrase
from table.entries.happenings import damage_to
from table.models import Roll

# Of two dice that came to the same, the sentence tells of the one that has more to explain.
_TELLING = ("loses", "wins", "top", "one")


def _kind(data: dict[str, Any], face: int) -> str:
    return face_kinds(data["dice"][0]["sides"], data["what"], data["top_face_first"])[face]


def _deciding(roll: Roll, data: dict[str, Any]) -> int:
    """Find the face that gave the roll its outcome."""

    def alone(face: int) -> str:
        return polymorph.resolve(
            data["dice"][0]["sides"], data["what"], [face], data["world"],
            competent=roll.answers.get("competence"), pays=roll.answers.get("price"),
            top_face_first=data["top_face_first"],
        )  # fmt: skip

    faces: list[int] = [each["face"] for each in data["dice"]]
    agreeing = [face for face in faces if alone(face) == roll.outcome] or faces
    if roll.outcome == "success" and roll.answers.get("price"):
        return max(agreeing)
    return max(agreeing, key=lambda face: _TELLING.index(_kind(data, face)))


def _of_a_one(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> str:
    if roll.outcome == "competence":
        return phrase(_("Rolled a 1. It works only if the [class] or a [feature] fits."))
    if roll.outcome == "failure" and "numb" in data.get("hindered", ()):
        sentence = _("Rolled a 1, and with “%(condition)s” no [class] or [feature] can help. It does not work.")
        return phrase(sentence, condition=words["stressed"])
    if roll.outcome == "failure":
        return phrase(_("Rolled a 1, and no [class] or [feature] helps. It does not work."))
    if name := data.get("competence"):
        return _("Rolled a 1, but “%(name)s” saves the day. It works.") % {"name": name}
    return phrase(_("Rolled a 1, but the [class] or a [feature] saves the day. It works."))


def _of_the_top_face(roll: Roll, data: dict[str, Any], face: str) -> str:
    if data["world"] == "bright":
        return phrase(_("Rolled %(face)s, the die's best face. With so little [darkness], it works."), face=face)
    if data["world"] == "grim":
        return phrase(_("Rolled %(face)s, the die's best face. With so much [darkness], even that fails."), face=face)
    return {
        "price": _("Rolled %(face)s, the die's best face. It will work, but at a cost."),
        "success": _("Rolled %(face)s, the die's best face. It works, and there is a cost."),
        "failure": _("Rolled %(face)s, the die's best face, but the cost was too high. It does not work."),
    }[roll.outcome] % {"face": face}


def action(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> str:
    if roll.bought:
        return phrase(_("The die failed, but a [star] puts that right. It works."))
    face = _deciding(roll, data)
    named = _("a 1; a 2; a 3; a 4; a 5; a 6; a 7; an 8; a 9; a 10").split("; ")[face - 1]
    if (kind := _kind(data, face)) == "one":
        said = _of_a_one(roll, data, words)
    elif kind == "top":
        said = _of_the_top_face(roll, data, named)
    elif roll.succeeded:
        said = _("Rolled %(face)s, a winning face. It works.") % {"face": named}
    else:
        said = _("Rolled %(face)s, not a winning face. It does not work.") % {"face": named}
    two = {"advantage": _("One good die of two is enough."), "disadvantage": _("Both dice must be good.")}
    return f"{two.get(data['vantage'], '')} {said}".strip()


def critical(succeeded: bool) -> str:
    if succeeded:
        return _("Both dice succeed. It works better than you hoped.")
    return _("Both dice fail. It goes worse than you feared.")


def danger(holds: bool) -> str:
    return _("A narrow escape.") if holds else phrase(_("Trouble follows: the [gm] says what."))


def chaos(roll: Roll) -> str:
    return _("An even face: luck is on your side.") if roll.succeeded else _("An odd face: no luck.")


def effect(data: dict[str, Any]) -> str:
    said = damage_to(data["against"], data["total"]) + "." if "against" in data else ""
    if sum(not each.get("dropped") for each in data["dice"]) > 1:
        return " ".join([_("The best face rolls again and adds."), said]).strip()
    return said


def is_stray(roll: Roll) -> bool:
    """Say whether this is a death that was rolled with Hearts left, and that nobody has applied."""
    return "standing" in roll.event.data and not roll.applied


def on_table(roll: Roll, effects: list[str]) -> str:
    """Of Death's Door or Healing. A result that is only the GM's own words speaks for itself."""
    if is_stray(roll):
        return phrase(_("Rolled with [hearts] left, so it counts only if it is applied."))
    if "dead" in effects:
        return _("The story ends here.")
    if "full" in effects:
        return _("Back on your feet.")
    return _("Still alive, but it is not over yet.") if set(effects) & set(NEXT_ROLLS) else ""
