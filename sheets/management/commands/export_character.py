from typing import Any

from django.core.management import BaseCommand, CommandParser

from sheets.models import Character
from sheets.transfer import characters, shell


class Command(BaseCommand):
    help = "Writes a character, private notes included, to standard output as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="the number after /characters/ in the sheet's address")

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(characters.export(shell.find(Character.objects.all(), options["id"])), ending="")
