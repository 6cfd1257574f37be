from django.urls import path

from sheets.characters.party import Party
from sheets.people.access import command


@command(gm=True, system="toy")
def mend(request, pen):
    for character in Party(pen.campaign).members:
        pen.step(character.stats, "stuffing", 1)
    pen.event("mend")


urlpatterns = [path("mend/", mend, name="mend")]
