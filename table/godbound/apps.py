from dataclasses import replace

from django.apps import AppConfig


class GodboundTable(AppConfig):
    name = "table.godbound"
    label = "godbound_table"

    def ready(self) -> None:
        from sheets.godbound.system import GODBOUND
        from sheets.systems import register
        from table.godbound.foundry import Foes
        from table.godbound.play import GodboundPlay

        importer = replace(GODBOUND.importer, readers=(*GODBOUND.importer.readers, Foes()))
        register(
            replace(GODBOUND, importer=importer, play=GodboundPlay(), urls=(*GODBOUND.urls, "table.godbound.urls"))
        )
