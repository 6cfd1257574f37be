"""Godbound's people and lore, as pages."""

from django.utils.translation import gettext_lazy as _

from sheets.transfer.foundry import paragraphs
from sheets.transfer.foundry.block import Block
from sheets.transfer.readers import Source
from table.godbound.foundry import item_text, tactics
from table.world.foundry import PageReader, linked_text


def gm_notes(source: Source, body: Block) -> str:
    """An actor's notes, tactics and items."""
    notes = [linked_text(source, body, path) for path in ("notes", "combatNotes", "faction.notes")]
    return paragraphs(*notes, tactics(body), *map(item_text, source.top.items()))


class People(PageReader):
    """An `npc` with no hit dice is not meant to be fought. Foes and factions are taken before these."""

    key, label, types, kind = "people", _("Persons"), ("npc",), "person"

    def parts(self, source: Source) -> tuple[str, str]:
        body = source.top.body()
        return linked_text(source, body, "description"), gm_notes(source, body)


class Lore(PageReader):
    """A Fact that no hero owns."""

    key, label, types = "lore", _("Lore"), ("fact",)

    def parts(self, source: Source) -> tuple[str, str]:
        body = source.top.body()
        return linked_text(source, body, "description"), body.rest()
