"""The registry of game systems. Shared code asks it, and never branches on a system's name."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext_lazy as _

from sheets.creation import Creation
from sheets.godbound import words as godbound_words
from sheets.godbound.creation import HeroCreation
from sheets.godbound.models import Commitment, Fact, Gift, GodboundSettings, Project, Weapon, Word
from sheets.godbound.sheet import HeroSheet
from sheets.models import Campaign, Item, Settings, SheetRow
from sheets.polymorph import words as polymorph_words
from sheets.polymorph.creation import PersonaCreation
from sheets.polymorph.models import Feature, PolymorphSettings
from sheets.polymorph.sheet import PersonaSheet
from sheets.sheet import Sheet


@dataclass(frozen=True)
class System:
    name: str
    blurb: Any
    settings: type[Settings]
    sheet: type[Sheet]
    creation: type[Creation]
    lists: tuple[type[SheetRow], ...]
    party_lists: tuple[str, ...]  # Loaded for everyone at once when the whole party is shown.
    renamable: Callable[[Any], Mapping[str, Any]]
    fixed_words: Mapping[str, Any]


SYSTEMS = {
    "godbound": System(
        name="Godbound",
        blurb=_("Demigods who reshape the world. Six attributes, a d20, Facts and Essence."),
        settings=GodboundSettings,
        sheet=HeroSheet,
        creation=HeroCreation,
        lists=(Fact, Weapon, Word, Gift, Commitment, Project, Item),
        party_lists=("facts", "commitments", "weapons"),
        renamable=godbound_words.renamable,
        fixed_words=godbound_words.FIXED,
    ),
    "polymorph": System(
        name="Polymorph",
        blurb=_("Mazes, Rebel Scum and their kin. One die each, four actions and a rising Darkness."),
        settings=PolymorphSettings,
        sheet=PersonaSheet,
        creation=PersonaCreation,
        lists=(Feature, Item),
        party_lists=("features",),
        renamable=polymorph_words.renamable,
        fixed_words=polymorph_words.FIXED,
    ),
}


def vocabulary(campaign: Campaign) -> dict[str, Any]:
    """This campaign's name for everything. Its values follow the active language when they are shown."""
    system = SYSTEMS[campaign.system]
    return {**system.fixed_words, **system.renamable(campaign.settings), **campaign.renamed}
