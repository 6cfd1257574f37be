from dataclasses import replace
from pathlib import Path

from django.apps import AppConfig


class GodboundTable(AppConfig):
    name = "table.godbound"
    label = "godbound_table"

    def ready(self) -> None:
        from sheets.games import catalogue
        from sheets.godbound.game import FULL_RULES
        from sheets.godbound.system import GODBOUND
        from sheets.systems import register
        from table.godbound.downtime.foundry import Factions
        from table.godbound.foundry import Foes
        from table.godbound.play import GodboundPlay
        from table.godbound.world import Lore, People
        from table.packs.unpacking import offer_all
        from table.world.foundry import Journal

        # The first reader that takes a document has it, and some factions are kept as `npc`s.
        readers = (Factions(), *GODBOUND.importer.readers, Foes(), People(), Lore(), Journal())
        importer = replace(GODBOUND.importer, readers=readers)
        urls = (*GODBOUND.urls, "table.godbound.urls", "table.godbound.downtime.urls")
        register(replace(GODBOUND, play=GodboundPlay(), importer=importer, urls=urls))
        catalogue.register("godbound_full", FULL_RULES)
        offer_all(Path(self.path, "packs"))
