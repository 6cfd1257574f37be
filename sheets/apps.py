from django.apps import AppConfig


class Sheets(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.games import wording

        wording.install()
