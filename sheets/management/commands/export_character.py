from typing import Any

from django.core.management import BaseCommand, CommandParser

from sheets.models import Character
from sheets.transfer import characters, output, shell


class Command(BaseCommand):
    help = "Writes a character, private notes included, as JSON."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("id", metavar="ID", type=int, help="the number after /characters/ in the sheet's address")
        output.add_file_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        character = shell.find(Character.objects.all(), options["id"])
        output.write([characters.export(character)], options["file"], self.stdout)
