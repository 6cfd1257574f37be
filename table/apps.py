from django.apps import AppConfig
from django.core import checks


class Table(AppConfig):
    name = "table"

    def ready(self) -> None:
        from sheets.transfer.drop import BUNDLES
        from table.checks import check_kinds
        from table.packs.unpacking import unbundle

        checks.register(check_kinds, checks.Tags.models)
        BUNDLES["gloaming pack"] = unbundle
