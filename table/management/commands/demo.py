import json
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser

from table import demo


class Command(BaseCommand):
    help = "Makes a demo campaign of each system, once, and prints their links."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--json", action="store_true", help="print only JSON, with every address as a path")
        parser.add_argument("--url", default=settings.GLOAMING_USUAL_URL, help="the server's address, for the links")

    def handle(self, *args: Any, **options: Any) -> None:
        seats, url = demo.make(), options["url"].rstrip("/")
        if options["json"]:
            self.stdout.write(json.dumps({system: demo.links(gm) for system, gm in seats.items()}))
            return
        for system, gm in seats.items():
            links = demo.links(gm)
            self.stdout.write(f"{gm.campaign.name}, a {system.title()} demo")
            players = [(f"Player {number}", each["link"]) for number, each in enumerate(links["players"], 1)]
            for label, path in [("GM", links["gm"]), ("Display", links["display"]), *players]:
                self.stdout.write(f"  {label + ':':<14}{url}{path}")
