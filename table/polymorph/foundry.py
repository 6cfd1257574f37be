"""Hazards from Foundry's Mazes system, as entries of the bestiary."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from sheets.transfer.foundry import described, one_line, paragraphs
from sheets.transfer.foundry.block import Block
from sheets.transfer.jsonfile import shown
from sheets.transfer.readers import Source
from table.bestiary.foundry import BestiaryReader
from table.polymorph.models import Hazard


def _number(body: Block, key: str, *parts: str) -> Any:
    """A plain number, or the first of these parts of a tracker that is filled in."""
    if not isinstance(body.peek(key), dict):
        return body.number(key, None)
    found = [body.number(f"{key}.{part}", None) for part in parts]
    return next((number for number in found if number), found[0])


def _feature(item: Block) -> str:
    name = item.line("name")
    return ": ".join(filter(None, [name, one_line(described(item.body(shown(name))))]))


class Hazards(BestiaryReader):
    key, label, model, types = "hazards", _("Hazards"), Hazard, ("hazard",)

    def fields(self, source: Source) -> dict[str, Any]:
        body = source.top.body()
        return {
            "danger": _number(body, "danger", "value"),
            "hearts": _number(body, "hearts", "max", "value"),
            "features": "\n".join(filter(None, map(_feature, source.top.items()))),
            "text": paragraphs(body.text("description"), body.text("notes"), body.rest()),
        }
