from dataclasses import replace

from django.apps import AppConfig


class GodboundTable(AppConfig):
    name = "table.godbound"
    label = "godbound_table"

    def ready(self) -> None:
        from sheets.games import catalogue
        from sheets.godbound.game import FULL_RULES
        from sheets.godbound.system import GODBOUND
        from sheets.systems import register
        from table.godbound.play import GodboundPlay

        register(replace(GODBOUND, play=GodboundPlay(), urls=(*GODBOUND.urls, "table.godbound.urls")))
        catalogue.register("godbound_full", FULL_RULES)
