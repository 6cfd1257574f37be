"""Foundry's factions: a page, its numbers, and its Features and Problems, which Foundry keeps as texts."""

import re
from collections.abc import Hashable

from django.db.models import Model
from django.utils.translation import gettext as _

from rules import godbound
from sheets import schema
from sheets.inputs import MAX_ROWS, Refusal
from sheets.terms import phrase, phrase_lazy
from table.godbound.downtime.models import KIND, Faction, FactionFeature, FactionProblem
from table.godbound.importing.foes import fights
from table.godbound.importing.labels import ACTOR_DEFAULTS
from table.godbound.importing.lines import Fields
from table.godbound.importing.pages import gm_notes
from table.transfer.foundry import titled
from table.transfer.foundry.block import Block
from table.transfer.foundry.pages import PageReader, formatted
from table.transfer.foundry.readers import Source
from table.transfer.kinds import Entry, Limit
from table.transfer.rows import nearest_row

_WORD = r"(?:неприятност\w*|проблем\w*|очк\w*|trouble|problem|points?|pts?\.?)"
_POINTS = re.compile(rf"[(\[] ?(?:{_WORD} ?:? ?)?([0-9]{{1,2}})(?: {_WORD}){{0,2}} ?[)\]]", re.IGNORECASE)
_BULLET = r"(?:[-•*]|[0-9]{1,2}[.)]) "


def _parts(text: str) -> list[str]:
    """Split a text into its paragraphs or, if it is only one, into its lines. A line with a bullet starts a part."""
    found = re.split(rf"\n\s*\n|\n(?={_BULLET})" if re.search(r"\n\s*\n", text) else "\n", text)
    if len(found := [re.sub(f"^{_BULLET}", "", each.strip()) for each in found if each.strip()]) > MAX_ROWS:
        raise Refusal(phrase(_("Too many [faction_features] or [problems]: the limit is %(limit)s."), limit=MAX_ROWS))
    return found


def _problem(text: str) -> Fields:
    """Read one Problem. Its points, if it names them, stand after its name."""
    if not (points := _POINTS.search(text)):
        return titled(text) | {"points": None}
    before, after = text[: points.start()].strip(), text[points.end() :].lstrip(" \n.:—–-")
    return titled("\n".join(filter(None, [before, after]))) | {"points": int(points[1])}


def _problems(body: Block) -> list[Fields]:
    trouble, parts = max(0, body.number("faction.trouble.current")), _parts(body.text("faction.problem"))
    parts = [line for part in parts for line in (part.split("\n") if len(_POINTS.findall(part)) > 1 else [part])]
    found = [each for each in map(_problem, parts) if each["name"] or each["points"]]
    left = trouble - sum(each["points"] or 0 for each in found)
    if left <= 0 and any(each["points"] for each in found):
        found = _joined(found)
    if left > 0 and all(each["points"] is not None for each in found):
        found.append({"name": "", "points": None})
    sharing = [each for each in found if each["points"] is None]
    if left > 0 and len(sharing) > 1:
        body.warnings.append(
            phrase(_("A [faction]'s [trouble] was one number, and is shared out among its [problems]."))
        )
    elif left < 0 and trouble:
        body.warnings.append(
            phrase(_("A [faction]'s [problems] name more points than its [trouble] had. Their points were kept."))
        )
    for place, each in enumerate(sharing):
        each["points"] = max(0, left) // len(sharing) + (place < max(0, left) % len(sharing))
    return [each | {"name": each["name"] or phrase("[Trouble]")} for each in found]


def _joined(problems: list[Fields]) -> list[Fields]:
    """Make each part that has no points the text of the Problem before it, as all Trouble is accounted for."""
    kept: list[Fields] = []
    for each in problems:
        if kept and each["points"] is None:
            kept[-1]["text"] = "\n".join(filter(None, [kept[-1]["text"], each["name"], each["text"]]))
        else:
            kept.append(each)
    return kept


def _numbers(source: Source, body: Block) -> Fields:
    """Read its numbers. A die or a most Cohesion that its Power would not give is kept as the file has it."""
    power = body.number("faction.power", 1)
    nearest = min(max(power, 1), 5)
    usual, die = godbound.max_cohesion(nearest), godbound.action_die(nearest)
    most = body.number("faction.cohesion.max", usual)
    typed = re.fullmatch(r"1?[dк]?([0-9]{1,3})", body.line("faction.actionDie").lower() or f"d{die}")
    if not typed:
        body.unreadable("faction.actionDie")
    own_die = int(typed[1]) if typed and int(typed[1]) != die else 0
    if own_die or most != usual:
        message = _("Some [factions] have a die or most [cohesion] that [faction_power] does not give. That was kept.")
        body.warnings.append(phrase(message))
    projects = (item.body() for item in source.top.items() if schema.keyword(item.peek("type")) == "project")
    spent = sum(each.number("committedDominion") for each in projects)
    return {
        "power": power,
        "own_die": own_die,
        "cohesion": body.number("faction.cohesion.current", most),
        "cohesion_bonus": most - usual,
        "dominion": body.number("faction.dominion.total") - spent,
        "goal": body.text("goal"),
    }


class Factions(PageReader):
    key, label, types, kind = "factions", phrase_lazy("[Factions]"), ("faction",), KIND

    def takes(self, source: Source) -> bool:
        if source.type.lower() != "npc":
            return super().takes(source)
        block = Block({"faction": source.top.body().peek("faction")}, [])
        block.take("faction.notes")  # A person may have those too.
        return not fights(source) and bool(block.rest(ACTOR_DEFAULTS))

    def claims(self, entries: list[Entry]) -> list[tuple[Limit, Hashable]]:
        own = Limit(str(self.label), self.campaign.notes.filter(kind=KIND).count(), MAX_ROWS)
        return [*super().claims(entries), *((own, id(each)) for each in entries)]

    def rows(self, source: Source) -> list[Model]:
        body, warnings = source.top.body(), source.warnings
        faction = nearest_row(Faction, _numbers(source, body), warnings)
        lines = [nearest_row(FactionFeature, titled(each), warnings) for each in _parts(body.text("faction.features"))]
        lines += [nearest_row(FactionProblem, each, warnings) for each in _problems(body)]
        body.take("faction.trouble.max")  # It is the die's.
        text = formatted(source, body, "description")
        page = self.row(source, self.page(source, text, gm_notes(source, body)))
        faction.campaign, faction.note = self.campaign, page
        for line in lines:
            line.faction = faction
        return [page, faction, *lines]
