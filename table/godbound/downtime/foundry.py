"""Factions from Foundry VTT: actors of that type, and `npc`s that are used as one."""

import re
from collections.abc import Iterable
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import godbound
from sheets.inputs import MAX_ROWS, Refusal
from sheets.models import Campaign
from sheets.transfer import lenient, values
from sheets.transfer.foundry.block import Block
from sheets.transfer.readers import Reader, Source
from table.godbound.downtime.models import KIND, Faction, FactionFeature, FactionProblem
from table.models import Note

# Every `npc` carries a faction's block, and every faction that was one has an `npc`'s numbers.
_BLANK = {"power": 1, "actionDie": "1d6", "cohesion.current": 1, "cohesion.max": 1, "trouble.max": 6}
_FOR_A_FIGHT = ("move", "save", "morale", "ac", "hd", "mobHd", "numActions", "numAttacks", "toHitBonus", "effort")


def _paragraphs(text: str) -> list[str]:
    found = [" ".join(each.split()) for each in re.split(r"\n\s*\n|\n(?=- )", text) if each.strip()]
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


class Factions(Reader):
    key, label, model, types = "factions", gettext_lazy("Factions"), Note, ("faction",)
    hint = gettext_lazy("They stay hidden until you share their pages.")

    def takes(self, source: Source) -> bool:
        if source.type.lower() != "npc":
            return super().takes(source)
        body = Block(source.raw, []).body()
        fights = any(values.whole(body.peek(path)) for path in ("hd", "hd.max", "hd.current", "hd.value"))
        return not fights and bool(Block(body.peek("faction"), []).rest(_BLANK))

    def rows(self, source: Source, campaign: Campaign) -> list[Model]:
        body, warnings = source.top.body(), source.warnings
        numbers = {"power": body.number("faction.power", 1), "dominion": body.number("faction.dominion.total")}
        numbers |= {"cohesion": body.number("faction.cohesion.current", numbers["power"]), "goal": body.text("goal")}
        faction = lenient.row(Faction, numbers, warnings)
        features = [{"name": name} for name in _paragraphs(body.text("faction.features"))]
        lines = [lenient.row(FactionFeature, each, warnings) for each in features]
        lines += [lenient.row(FactionProblem, each, warnings) for each in _problems(body)]
        about = {"name": source.name, "group": source.group, "kind": KIND, "text": body.text("description")}
        page = lenient.row(Note, about | {"gm_text": self._for_the_gm(source, body, faction)}, warnings)
        page.campaign, faction.campaign, faction.note = campaign, campaign, page
        for line in lines:
            line.faction = faction
        return [page, faction, *lines]

    def _for_the_gm(self, source: Source, body: Block, faction: Faction) -> str:
        """Its notes, its secrets, and whatever else somebody set."""
        body.taken.update(("cardinality", "faction.trouble.max", *_FOR_A_FIGHT))
        usual = {"faction.actionDie": f"1d{faction.die}", "faction.cohesion.max": godbound.max_cohesion(faction.power)}
        labels = {"interests": _("Interests"), "involvement": _("Involvement")}
        texts = [body.text("notes"), body.text("faction.notes"), body.rest(usual, labels)]
        texts += [f"{item.line('name')}\n{item.body().text('description')}".strip() for item in source.top.items()]
        texts += source.secrets
        source.secrets.clear()
        return "\n\n".join(filter(None, texts))

    def present(self, campaign: Campaign) -> Iterable[tuple[Any, ...]]:
        found: Iterable[tuple[Any, ...]] = Note.objects.filter(campaign=campaign, kind=KIND).values_list(*self.same)
        return found

    def count(self, campaign: Campaign) -> int:
        return campaign.factions.filter(note__deleted=False).count()
