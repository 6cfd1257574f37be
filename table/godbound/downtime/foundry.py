"""Factions from Foundry VTT: actors of that type, and `npc`s that are used as one."""

import re
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import godbound
from sheets.inputs import MAX_ROWS, Refusal
from sheets.models import Campaign
from sheets.transfer import lenient
from sheets.transfer.foundry import one_line, paragraphs
from sheets.transfer.foundry.block import Block
from sheets.transfer.readers import Source
from table.godbound.downtime.models import KIND, Faction, FactionFeature, FactionProblem
from table.godbound.foundry import DEFAULTS, NUMBERS, fights
from table.godbound.world import gm_notes
from table.world.foundry import PageReader, linked_text

# Every `npc` carries a faction's block, and every faction that was one has an `npc`'s numbers.
_FOR_A_FIGHT = ("cardinality", "move", "hd", "mobHd", "effort", *NUMBERS.values())


def _paragraphs(text: str) -> list[str]:
    found = [one_line(each) for each in re.split(r"\n\s*\n|\n(?=- )", text) if each.strip()]
    if len(found) > MAX_ROWS:
        raise Refusal(_("Too many Features or Problems: the limit is %(limit)s.") % {"limit": MAX_ROWS})
    return [each.removeprefix("- ") for each in found]


def _problems(body: Block) -> list[dict[str, Any]]:
    names, trouble = _paragraphs(body.text("faction.problem")), max(0, body.number("faction.trouble.current"))
    if trouble and not names:
        names = [_("Trouble")]
    if trouble and len(names) > 1:
        body.warnings.append(_("A faction's Trouble was one number, and is shared out among its Problems."))
    each, left = divmod(trouble, len(names) or 1)
    return [{"name": name, "points": each + (place < left)} for place, name in enumerate(names)]


class Factions(PageReader):
    key, label, types, kind = "factions", gettext_lazy("Factions"), ("faction",), KIND
    limit = MAX_ROWS

    def takes(self, source: Source) -> bool:
        if source.type.lower() != "npc":
            return super().takes(source)
        block = Block({"faction": source.top.body().peek("faction")}, [])
        block.take("faction.notes")  # A person may have those too.
        return not fights(source) and bool(block.rest(DEFAULTS))

    def existing(self, campaign: Campaign) -> Any:
        return campaign.notes.filter(kind=KIND)

    def rows(self, source: Source, campaign: Campaign) -> list[Model]:
        body, warnings = source.top.body(), source.warnings
        numbers = {"power": body.number("faction.power", 1), "dominion": body.number("faction.dominion.total")}
        numbers |= {"cohesion": body.number("faction.cohesion.current", numbers["power"]), "goal": body.text("goal")}
        faction = lenient.row(Faction, numbers, warnings)
        features = [{"name": name} for name in _paragraphs(body.text("faction.features"))]
        lines = [lenient.row(FactionFeature, each, warnings) for each in features]
        lines += [lenient.row(FactionProblem, each, warnings) for each in _problems(body)]
        text = linked_text(source, body, "description")
        page = self.row(source, campaign, self.page(source, text, _for_the_gm(source, body, faction)))
        faction.campaign, faction.note = campaign, page
        for line in lines:
            line.faction = faction
        return [page, faction, *lines]


def _for_the_gm(source: Source, body: Block, faction: Faction) -> str:
    """Its notes, and whatever else somebody set."""
    body.taken.update(("faction.trouble.max", *_FOR_A_FIGHT))
    usual = {"faction.actionDie": f"1d{faction.die}", "faction.cohesion.max": godbound.max_cohesion(faction.power)}
    labels = {"interests": _("Interests"), "involvement": _("Involvement")}
    return paragraphs(gm_notes(source, body), body.rest(usual, labels))
