"""People and lore from the Godbound systems for Foundry VTT."""

from django.utils.translation import gettext_lazy as _

from sheets.transfer import values
from sheets.transfer.foundry import paragraphs
from sheets.transfer.readers import Source
from table.world.foundry import PageReader, linked_text


class People(PageReader):
    """An `npc` with no hit dice is not meant to be fought. With a filled `faction` block, it is a faction."""

    key, label, types, kind = "people", _("Persons"), ("npc",), "person"

    def takes(self, source: Source) -> bool:
        body = source.top.body()
        fights = any(values.whole(body.peek(path)) for path in ("hd", "hd.max", "hd.current", "hd.value"))
        rules = body.peek("faction.features") or body.peek("faction.problem")
        return super().takes(source) and not (fights or rules or (values.whole(body.peek("faction.power")) or 0) > 1)

    def parts(self, source: Source) -> tuple[str, str]:
        body = source.top.body()
        tactics = body.peek("tactics")
        private = [linked_text(source, body, path) for path in ("notes", "combatNotes", "faction.notes")]
        private += [f"- {each}" for each in (tactics if isinstance(tactics, list) else ()) if each]
        private += [
            paragraphs(f"**{each.line('name')}**", each.body().text("description")) for each in source.top.items()
        ]
        return linked_text(source, body, "description"), paragraphs(*private)


class Lore(PageReader):
    """A Fact that no hero owns."""

    key, label, types = "lore", _("Lore"), ("fact",)

    def parts(self, source: Source) -> tuple[str, str]:
        body = source.top.body()
        return linked_text(source, body, "description"), body.rest()
