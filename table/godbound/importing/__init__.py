"""Godbound's adapter for files: what its events may hold, a hero's warnings, and its readers for Foundry VTT."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.godbound.models import Hero
from sheets.godbound.words import ATTRIBUTES
from sheets.schema import flag, many, name, number, record
from sheets.terms import phrase
from table.godbound.importing import factions, foes, library, pages, questions
from table.godbound.importing.hero import SYSTEM, is_hero, translate
from table.transfer.campaigns.shapes import DICE
from table.transfer.foundry.pages import Journal
from table.transfer.importer import Importer
from table.transfer.remarks import Remark

_DAMAGE = record("total", dice=DICE, modifier=number, straight=flag, total=number)
_STRIKE = record(
    "count", "hits", "total",
    **dict.fromkeys(("count", "hits", "total", "target"), number), dice=DICE, damage_dice=DICE, bonuses=many(number),
    parts=many(partial(number, low=0)), misses=many(number),
)  # fmt: skip
_SHAPES = {
    "data": {
        **dict.fromkeys(("best_ac", "level", "count", "reach"), number),
        **dict.fromkeys(("source", "save", "damage_kind"), name),
        **dict.fromkeys(("halves", "by_power", "magic"), flag),
        "strikes": many(_STRIKE, least=1),
        "hits": many(flag),
        "needs": many(number),
        **dict.fromkeys(("damage", "damage_dice"), _DAMAGE),
        "mods": many(record("value", value=number, why=name, name=name)),
    }
}


def _remarks(hero: Hero, given: dict[str, Any]) -> Iterator[str]:
    if missing := [str(label) for key, label in ATTRIBUTES.items() if given.get(key) in (None, "")]:
        said = _("The file has no score for these, so they are 10: %(names)s.") % {"names": ", ".join(missing)}
        yield Remark(said, _("Some scores are missing, so they are 10."), ", ".join(missing))
    if given.get("level") in (None, ""):
        yield phrase(_("The file has no [level], so it is 1."))
    highest = godbound.max_score(hero.character.campaign.settings.full_rules)
    for key, label in ATTRIBUTES.items():
        if getattr(hero, key) > highest:
            message = _("%(name)s %(score)s was kept, though it needs the campaign setting “full rules”, which is off.")
            said = message % {"name": label, "score": getattr(hero, key)}
            yield Remark(said, str(questions.SCORES_NEED_FULL_RULES))


IMPORTER = Importer(
    trackers=("hp",),
    remarks=_remarks,
    shapes=_SHAPES,
    foundry=translate,
    foundry_id=SYSTEM,
    plays=is_hero,
    # Factions come first, as some are kept as `npc`s.
    readers=(
        factions.Factions, library.Words, library.Powers, library.Artifacts, library.ArtifactPowers, library.Weapons,
        library.Gear, library.Languages, library.Projects, foes.Foes, pages.People, pages.Lore, Journal,
    ),
    questions=questions.questions,
    question_keys=("full_rules", "effort"),
)  # fmt: skip
