from dataclasses import replace

from django.apps import AppConfig


class PolymorphTable(AppConfig):
    name = "table.polymorph"
    label = "polymorph_table"

    def ready(self) -> None:
        from sheets.polymorph.system import POLYMORPH
        from sheets.systems import register
        from table.polymorph.play import PolymorphPlay

        register(replace(POLYMORPH, play=PolymorphPlay(), urls=(*POLYMORPH.urls, "table.polymorph.urls")))
