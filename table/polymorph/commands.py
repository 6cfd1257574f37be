"""What a Polymorph GM does for the whole party."""

from sheets.characters import trackers
from sheets.polymorph.models import Persona
from sheets.records.journal import Pen
from table import effects, offers


def rest(pen: Pen) -> None:
    personas = Persona.objects.filter(
        character__campaign=pen.campaign, character__deleted=False, character__retired=False
    )
    for persona in personas.select_related("character"):
        for tracker in ("hearts", "stars") if pen.campaign.settings.is_mazes else ("star",):
            pen.step(persona, tracker, persona.maximums[tracker])
    offers.withdraw(pen)
    trackers.refill(pen, "rest")
    pen.event("rest", over=effects.end(pen, "scene"))
