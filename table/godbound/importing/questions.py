"""The settings that a Godbound campaign from Foundry VTT was played with."""

import json
import re
from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import godbound
from sheets.godbound.game import FULL_RULES
from sheets.godbound.models import Hero
from sheets.godbound.words import ATTRIBUTES
from sheets.models import Campaign
from sheets.models.intents import PATCH
from sheets.records.journal import Pen
from sheets.records.long_jobs import giving_way
from sheets.terms import phrase
from table.transfer.foundry.readers import Source
from table.transfer.questions import Question

NAMES_SHOWN = 5
SAVES_NEED_FULL_RULES = gettext_lazy(
    "Foundry improves saves with level. Here that needs the campaign setting “full rules”, which is off."
)
ARMOUR_NEEDS_FULL_RULES = gettext_lazy(
    "Armour hinders saves only with the campaign setting “full rules”, which is off."
)
SCORES_NEED_FULL_RULES = gettext_lazy(
    "Some scores need the campaign setting “full rules”, which is off. They were kept."
)

# As a term, and not as the everyday word. A key of the file is in lower case.
_EFFORT = re.compile(r"\bEffort\b|\bУсили[еяюий]|(?i:commit\w* effort|(?:вл|прил)[оа][жг]\w+ усили)")
_ESSENCE = re.compile(r"\bEssence\b|\bЭссенци")


def _saves_differ(hero: Hero) -> bool:
    hindered = godbound.hindered_saves(hero.armour) and any(getattr(hero, f"{save}_hindered") for save in godbound.Save)
    return hero.level > 1 or bool(hindered)


def _full_rules(campaign: Campaign, sources: list[Source]) -> Iterator[Question]:
    read = [each.entry.rows[0].stats for each in sources if each.type.lower() == "pc" and each.entry]
    if campaign.settings.full_rules or not read:
        return
    using = sum(_saves_differ(hero) or any(getattr(hero, key) > 18 for key in ATTRIBUTES) for hero in read)
    here = Hero.objects.filter(character__campaign=campaign, character__deleted=False).select_related("character")
    changing = [hero.character.name for hero in here.order_by("pk") if _saves_differ(hero)]
    hints = [phrase(_("Saves improve with [level], armour may hinder them, and a score may be 19, as in Foundry."))]
    if using:
        hints.append(_("Sheets in these files that need them: %(count)s.") % {"count": using})
    if changing:
        names = ", ".join(changing[:NAMES_SHOWN] + ["…"] * (len(changing) > NAMES_SHOWN))
        hints.append(_("Saves would change here for: %(names)s.") % {"names": names})
    yield Question(
        "full_rules",
        _("Play by the full rules"),
        " ".join(hints),
        ticked=bool(using) and not changing,
        apply=lambda pen: pen.set(pen.campaign.settings, full_rules=True),
        about="characters",
        settles=tuple(map(str, (SAVES_NEED_FULL_RULES, ARMOUR_NEEDS_FULL_RULES, SCORES_NEED_FULL_RULES))),
    )


def _call_it_effort(pen: Pen) -> None:
    own, usual = pen.campaign.own_game, dict[str, Any](FULL_RULES)
    terms = own.get("terms", {})
    terms = terms | {"essence": terms.get("essence", {}) | usual["terms"]["essence"]}
    pen.change(pen.campaign, "own_game", own | {"terms": terms, "forms": usual["forms"] | own.get("forms", {})}, PATCH)


def _effort(campaign: Campaign, sources: list[Source]) -> Iterator[Question]:
    if campaign.own_names.get("essence"):
        return
    effort = essence = 0
    for source in giving_way(each for each in sources if "gloaming" not in each.raw):
        text = json.dumps(source.raw, ensure_ascii=False).replace("\\n", " ")
        effort, essence = effort + len(_EFFORT.findall(text)), essence + len(_ESSENCE.findall(text))
    if effort:
        label = phrase(_("Say “Effort” in place of “[Essence]”"))
        hint = _("Times that these texts say it: %(count)s.") % {"count": effort}
        yield Question("effort", label, hint, effort > essence, _call_it_effort)


def questions(campaign: Campaign, sources: list[Source]) -> list[Question]:
    return [*_full_rules(campaign, sources), *_effort(campaign, sources)]
