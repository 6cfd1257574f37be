from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandParser

from config import environment
from config.storage.restoring import restore


class Command(BaseCommand):
    help = "Checks a backup and puts it in place of everything on this server. What it replaces is kept."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="a file written by the backup command or by the server")

    def handle(self, *args: Any, **options: Any) -> None:
        restored = restore(options["file"])
        self.stdout.write(f"Restored {options['file']}")
        if restored.kept:
            self.stdout.write(f"What it replaced is kept in {restored.kept}")
        if restored.new_key and environment.variable("GLOAMING_SECRET_KEY"):
            self.stdout.write("The backup has another secret key. Unset GLOAMING_SECRET_KEY to keep players signed in.")
        elif restored.new_key and restored.kept:
            self.stdout.write("The backup has another secret key. If the server is running, restart it.")
