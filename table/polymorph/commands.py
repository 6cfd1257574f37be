"""What a Polymorph GM does for the whole party."""

from sheets.polymorph.models import Persona
from sheets.records.journal import Pen
from table import offers


def rest(pen: Pen) -> None:
    personas = Persona.objects.filter(
        character__campaign=pen.campaign, character__deleted=False, character__retired=False
    )
    for persona in personas.select_related("character"):
        for tracker in filter(pen.campaign.pieces.get, ("hearts", "stars", "star")):
            pen.step(persona, tracker, persona.maximums[tracker])
    offers.withdraw(pen)
    pen.event("rest")
