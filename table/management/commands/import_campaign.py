import time
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandParser

from sheets.transfer import shell
from table.transfer.importing import Arrival, Progress

REPORT_EVERY = 2  # Seconds.


class Command(BaseCommand):
    help = "Makes a new campaign from an exported one, and prints the link to its GM's seat."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", metavar="FILE", type=Path)

    def handle(self, *args: Any, **options: Any) -> None:
        with shell.importing(options["file"]) as file:
            arrival = Arrival(file, bounded=False)
            with closing(arrival.steps()) as steps:
                self._follow(steps)
        seat = arrival.seat
        self.stdout.write(f"Imported {seat.campaign.name} as campaign {seat.campaign.pk}.")
        for warning in arrival.warnings:
            self.stdout.write(f"Warning: {warning}")
        self.stdout.write(f"The GM's seat: {settings.GLOAMING_USUAL_URL}{seat.link}")

    def _follow(self, steps: Iterable[Progress]) -> None:
        reported = time.monotonic()
        for progress in steps:
            if time.monotonic() - reported >= REPORT_EVERY:
                self.stderr.write(str(progress), style_func=str)
                reported = time.monotonic()
