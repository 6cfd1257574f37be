import json
from typing import Any

from django.conf import settings
from django.core.management.base import BaseCommand, CommandParser
from django.utils.translation import gettext as _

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
            self.stdout.write(_("%(name)s, a %(system)s demo") % {"name": gm.campaign.name, "system": system.title()})
            players = [(_("Player") + f" {number}", each["link"]) for number, each in enumerate(links["players"], 1)]
            for label, path in [(_("GM"), links["gm"]), (_("Display"), links["display"]), *players]:
                self.stdout.write(f"  {label + ':':<14}{url}{path}")
