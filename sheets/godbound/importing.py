"""Godbound's part in reading a hero's file."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _

from rules import godbound
from sheets.godbound import foundry
from sheets.godbound.models import Hero
from sheets.godbound.words import ATTRIBUTES
from sheets.transfer.importer import Importer


def _remarks(hero: Hero, given: dict[str, Any]) -> Iterator[str]:
    if missing := [str(name) for key, name in ATTRIBUTES.items() if given.get(key) in (None, "")]:
        yield _("The file has no score for these, so they are 10: %(names)s.") % {"names": ", ".join(missing)}
    if given.get("level") in (None, ""):
        yield _("The file has no level, so it is 1.")
    highest = godbound.max_score(hero.character.campaign.settings.full_rules)
    for key, name in ATTRIBUTES.items():
        if getattr(hero, key) > highest:
            message = _("%(name)s %(score)s was kept, though it needs the campaign setting “full rules”, which is off.")
            yield message % {"name": name, "score": getattr(hero, key)}


IMPORTER = Importer(trackers=("hp",), remarks=_remarks, foundry=foundry.translate)
