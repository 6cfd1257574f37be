"""A character at 0 Hearts: what the tables of Mazes do to the sheet, and what its player is to do next."""

from typing import Any

from django.db.models import Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from sheets.models import Audience, Character
from sheets.polymorph import game_tables
from sheets.records.journal import Pen
from table.live.sight import Sight
from table.models import Roll
from table.regions import Context

TOPIC = "fallen:{c}:{s}"


def changes(roll: Roll) -> list[str]:
    """List what a table's result would do to the sheet."""
    return [key for key in roll.event.data.get("effects", ()) if key in ("dead", "full", *game_tables.CONDITIONS)]


def offer(roll: Roll, words: dict[str, Any]) -> str:
    """Give the label of the button that applies a table's result, if it waits."""
    if not (due := changes(roll)) or roll.applied or roll.voided:
        return ""
    if "dead" in due or "full" not in due:
        return _("Apply: %(what)s") % {"what": game_tables.in_words(due, words)}
    left = ", ".join(str(words[key]) for key in due if key != "full")
    return _("Get back up") + (f" ({left})" if left else "")


def touch(pen: Pen, character: Character, audience: str, roller_id: int | None) -> None:
    """Have the next step drawn again, but only for those who see the roll on a table."""
    players = character.player_ids if audience == Audience.PUBLIC else [roller_id] * (audience == Audience.SECRET)
    pen.touch(*(TOPIC.format(c=character.pk, s=reader) for reader in ("gm", *players)))


def follow(pen: Pen, roll: Roll) -> None:
    """Do the same for a roll that has changed, if it is one on a table."""
    if "effects" in roll.event.data and roll.event.character:
        touch(pen, roll.event.character, roll.event.audience, roll.event.seat_id)


def take_result(pen: Pen, roll: Roll, persona: Any) -> None:
    due = changes(roll)
    pen.set(persona, **{key: True for key in game_tables.CONDITIONS if key in due})
    if "dead" in due:
        pen.set(persona, dead=True)
    elif "full" in due:
        pen.set(persona, dead=False)
        for tracker in ("hearts", "stars"):
            pen.do(persona, "fill", tracker)
    pen.set(roll, applied=True)
    follow(pen, roll)
    pen.event("step", persona.character, logged=False)


def _latest(sight: Sight, character: Character) -> Roll | None:
    """Find the last roll on a table since the character fell, of those that this viewer may see."""
    falls = character.changes.filter(model="persona", field="hearts", new=0, event__undone=False)
    fell = falls.exclude(event__kind="undo").order_by("-event__seq").values("event__seq")[:1]
    rolls = sight.viewer.events().filter(character=character, roll__voided=False, data__has_key="effects")
    event = rolls.filter(seq__gt=Coalesce(Subquery(fell), 0)).select_related("roll").order_by("seq").last()
    return event.roll if event else None


def next_step(sight: Sight) -> Context:
    """Load what a fallen character's own sheet asks for: a result to apply, a roll, or else the GM's word."""
    pieces = sight.campaign.pieces
    if not (sight.mine and pieces["door"] and sight.sheet.is_down) or sight.screen.name == "dashboard":
        return {}
    roll = _latest(sight, sight.sheet.character)
    if roll and (label := offer(roll, sight.party.words)):
        return {"fallen": {"offer": label, "roll": roll}}
    if roll is None or {"dead", "full"}.intersection(changes(roll)):
        return {"fallen": {"next": "door"}}
    named = [key for key in game_tables.NEXT_ROLLS if key in roll.event.data["effects"] and pieces[key]]
    return {"fallen": {"next": named[0] if named else ""}}
