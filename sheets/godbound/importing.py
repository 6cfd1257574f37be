"""Godbound's part in reading a hero's file."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.godbound import foundry
from sheets.godbound.foundry import library
from sheets.godbound.models import Hero
from sheets.godbound.words import ATTRIBUTES
from sheets.transfer.importer import Importer
from sheets.transfer.remarks import Remark


def _remarks(hero: Hero, given: dict[str, Any]) -> Iterator[str]:
    if missing := [str(name) for key, name in ATTRIBUTES.items() if given.get(key) in (None, "")]:
        said = _("The file has no score for these, so they are 10: %(names)s.") % {"names": ", ".join(missing)}
        yield Remark(said, _("Some scores are missing, so they are 10."), ", ".join(missing))
    if given.get("level") in (None, ""):
        yield _("The file has no level, so it is 1.")
    highest = godbound.max_score(hero.character.campaign.settings.full_rules)
    for key, name in ATTRIBUTES.items():
        if getattr(hero, key) > highest:
            message = _("%(name)s %(score)s was kept, though it needs the campaign setting “full rules”, which is off.")
            said = message % {"name": name, "score": getattr(hero, key)}
            yield Remark(said, _("Some scores need the campaign setting “full rules”, which is off. They were kept."))


IMPORTER = Importer(
    trackers=("hp",),
    remarks=_remarks,
    foundry=foundry.translate,
    foundry_id=foundry.SYSTEM,
    plays=foundry.is_hero,
    readers=(library.Words(), library.Powers(), library.Artifacts(), library.Weapons(), library.Gear()),
)
