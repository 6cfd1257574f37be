"""Comparing a newcomer's numbers with what the rules of its new campaign would give."""

from collections.abc import Iterator
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from rules import godbound
from sheets.godbound.models import Hero
from sheets.godbound.words import ATTRIBUTES
from sheets.polymorph.models import Persona


def _hero(hero: Hero, given: dict[str, Any]) -> Iterator[str]:
    if missing := [str(name) for key, name in ATTRIBUTES.items() if given.get(key) in (None, "")]:
        yield _("The file has no score for these, so they are 10: %(names)s.") % {"names": ", ".join(missing)}
    if given.get("level") in (None, ""):
        yield _("The file has no level, so it is 1.")
    highest = godbound.max_score(hero.character.campaign.settings.full_rules)
    for key, name in ATTRIBUTES.items():
        if getattr(hero, key) > highest:
            message = _("%(name)s %(score)s was kept, though it needs the campaign setting “full rules”, which is off.")
            yield message % {"name": name, "score": getattr(hero, key)}


_TRACKERS = {Hero: ("hp",), Persona: ("hearts", "stars", "star")}
_REMARKS = {Hero: _hero}


def complete(stats: Any, given: dict[str, Any]) -> Iterator[str]:
    """Fills the trackers that the file left out, and gives the warnings."""
    if remarks := _REMARKS.get(type(stats)):
        yield from remarks(stats, given)
    for name in _TRACKERS.get(type(stats), ()):
        highest = stats.bounds(name)[1]
        if given.get(name) in (None, ""):
            setattr(stats, name, highest)
        elif getattr(stats, name) > highest:
            label = capfirst(stats._meta.get_field(name).verbose_name)
            message = _("%(what)s: %(value)s was kept, though the maximum is %(highest)s.")
            yield message % {"what": label, "value": getattr(stats, name), "highest": highest}
