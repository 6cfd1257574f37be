from dataclasses import replace

from django.apps import AppConfig


class GodboundTable(AppConfig):
    name = "table.godbound"
    label = "godbound_table"

    def ready(self) -> None:
        from sheets.godbound.system import GODBOUND
        from sheets.systems import register
        from table.godbound.downtime.foundry import Factions
        from table.godbound.play import GodboundPlay

        # The first reader that takes a document has it, and some factions are kept as `npc`s.
        importer = replace(GODBOUND.importer, readers=(Factions(), *GODBOUND.importer.readers))
        urls = (*GODBOUND.urls, "table.godbound.urls", "table.godbound.downtime.urls")
        register(replace(GODBOUND, play=GodboundPlay(), importer=importer, urls=urls))
