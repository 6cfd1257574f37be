from dataclasses import replace
from pathlib import Path

from django.apps import AppConfig


class PolymorphTable(AppConfig):
    name = "table.polymorph"
    label = "polymorph_table"

    def ready(self) -> None:
        from sheets.polymorph.system import POLYMORPH
        from sheets.systems import register
        from table.packs.unpacking import offer_all
        from table.polymorph.foundry import Hazards
        from table.polymorph.play import PolymorphPlay
        from table.world.foundry import Journal

        importer = replace(POLYMORPH.importer, readers=(*POLYMORPH.importer.readers, Hazards(), Journal()))
        register(
            replace(POLYMORPH, play=PolymorphPlay(), importer=importer, urls=(*POLYMORPH.urls, "table.polymorph.urls"))
        )
        offer_all(Path(self.path, "packs"))
