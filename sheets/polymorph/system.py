from django.utils.translation import gettext_lazy as _

from sheets.models import Item
from sheets.polymorph import importing, reference, words
from sheets.polymorph.creation import PersonaCreation
from sheets.polymorph.models import Feature, PolymorphSettings
from sheets.polymorph.sheet import PersonaSheet
from sheets.systems import System

POLYMORPH = System(
    key="polymorph",
    name="Polymorph",
    blurb=_("Mazes, Rebel Scum and their kin. One die each, four actions and a rising Darkness."),
    settings=PolymorphSettings,
    sheet=PersonaSheet,
    creation=PersonaCreation,
    lists=(Feature, Item),
    party_lists=("features",),
    fixed_words=words.FIXED,
    reference=reference.numbers,
    importer=importing.IMPORTER,
)
