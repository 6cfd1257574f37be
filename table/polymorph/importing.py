"""Polymorph's adapter for files: what its events may hold, and its readers for Foundry's Mazes system."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from rules import polymorph
from sheets import schema
from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.polymorph.game_tables import EFFECTS
from sheets.polymorph.models import LibraryClass, LibraryFeature
from sheets.polymorph.words import ASPECTS, CONDITIONS
from sheets.schema import flag, many, number, one_of, record, shown
from sheets.terms import phrase, phrase_lazy
from table.polymorph.models import Hazard
from table.transfer import foundry
from table.transfer.campaigns.shapes import DICE
from table.transfer.foundry import described, one_line, paragraphs
from table.transfer.foundry.block import Block
from table.transfer.foundry.pages import Journal
from table.transfer.foundry.readers import BestiaryReader, Gear, Reader, Source
from table.transfer.importer import Importer

SYSTEM = "mazes"
DEFAULTS = {"companyDie": "d6"}


def is_character(actor: Block) -> bool:
    return schema.keyword(actor.peek("type")) == "character" and actor.body().peek("hearts") is not None


def translate(document: dict[str, Any], warnings: list[str], campaign: Campaign) -> dict[str, Any]:
    actor = foundry.actor_of(document, warnings)
    if not is_character(actor) or schema.keyword(foundry.system_of(document)) not in (SYSTEM, ""):
        message = _("“%(name)s” is not a character from Foundry's Mazes system.")
        raise Refusal(message % {"name": shown(actor.line("name"))})
    body, (stats, lists) = actor.body(), _items(actor)
    if "die" not in stats:
        stats["die"] = body.number("hearts.max", None)
        if stats["die"] not in polymorph.DICE:
            raise Refusal(_("“%(name)s” has no role. Give it one in Foundry.") % {"name": shown(actor.line("name"))})
        warnings.append(phrase(_("The file has no role, so it was chosen by the number of [hearts].")))
    if (die := stats["die"]) in polymorph.DICE:
        for name, usual in (("hearts", polymorph.max_hearts(die)), ("stars", polymorph.max_stars(die))):
            stats[name] = body.number(f"{name}.value", None)
            stats[f"{name}_bonus"] = body.number(f"{name}.max", usual) - usual
    stats |= {name: body.flag(f"conditions.{name}") for name in CONDITIONS}
    if campaign.system == "polymorph" and not campaign.pieces["hearts"]:
        message = _("[Hearts] and [stars] show only when the campaign's game is Mazes. Choose it in the settings.")
        warnings.append(phrase(message))
    description, notes = body.text("description"), body.text("notes")
    if rest := body.rest(DEFAULTS):
        warnings.append(_("Some values have no place on this sheet and were added to the notes."))
    return {"system": "polymorph", **foundry.character_texts(actor, description, notes, rest), "stats": stats, **lists}


def _items(actor: Block) -> tuple[dict[str, Any], dict[str, list[dict[str, Any]]]]:
    """A role, an aspect and a class are fields here. What is written about one becomes a Feature."""
    stats: dict[str, Any] = {}
    lists: dict[str, list[dict[str, Any]]] = {"features": [], "items": []}
    for item in actor.items():
        name, kind = item.line("name"), schema.keyword(item.line("type"))
        body, placed = item.body(shown(name)), True
        if kind == "role" and "die" not in stats:
            typed = body.line("die") or "d6"
            stats["die"] = schema.whole(typed.lower().rpartition("d")[2]) or typed
        elif kind == "aspect" and "aspect" not in stats and schema.keyword(name) in ASPECTS:
            stats["aspect"] = name
        elif kind == "class" and "class_name" not in stats:
            stats["class_name"] = name
        else:
            placed = False
        if (text := described(body)) or not placed:
            key = "features" if kind in ("role", "aspect", "class", "edge") else "items"
            lists[key].append({"name": name, "text": text})
    return stats, lists


class Edges(Reader):
    key, label, model, types = "features", gettext_lazy("Edges"), LibraryFeature, ("edge",)


class Classes(Reader):
    key, label, model, types = "classes", phrase_lazy("[Classes]"), LibraryClass, ("class",)


def _number(body: Block, key: str, *parts: str) -> Any:
    """Read a plain number, or the first of these parts of a tracker that is filled in."""
    if not isinstance(body.peek(key), dict):
        return body.number(key, None)
    found = [body.number(f"{key}.{part}", None) for part in parts]
    return next((number for number in found if number), found[0])


def _feature(item: Block) -> str:
    name = item.line("name")
    return ": ".join(filter(None, [name, one_line(described(item.body(shown(name))))]))


class Hazards(BestiaryReader):
    key, label, model, types = "hazards", gettext_lazy("Hazards"), Hazard, ("hazard",)

    def fields(self, source: Source) -> dict[str, Any]:
        body = source.top.body()
        return {
            "danger": _number(body, "danger", "value"),
            "hearts": _number(body, "hearts", "max", "value"),
            "features": "\n".join(filter(None, map(_feature, source.top.items()))),
            "text": paragraphs(body.text("description"), body.text("notes"), body.rest()),
        }


_SHAPES: dict[str, dict[str, schema.Shape]] = {
    "data": {
        **dict.fromkeys(("darkness", "players", "danger"), number),
        **dict.fromkeys(("dangerous", "top_face_first", "holds", "criticals", "standing"), flag),
        **dict.fromkeys(("tier", "world"), one_of(*polymorph.Tier)),
        "competence": schema.name,
        "hindered": many(schema.name),
        "effects": many(one_of(*EFFECTS)),
        "vantage": one_of(*polymorph.Vantage),
    },
    "answers": {
        **dict.fromkeys(("competence", "price"), flag),
        "secret_note": schema.text,
        "danger": record("dice", "danger", "holds", dice=DICE, danger=number, holds=flag),
    },
}

IMPORTER = Importer(
    trackers=("hearts", "stars", "star"),
    shapes=_SHAPES,
    foundry=translate,
    foundry_id=SYSTEM,
    plays=is_character,
    readers=(Classes, Edges, Gear, Hazards, Journal),
)
