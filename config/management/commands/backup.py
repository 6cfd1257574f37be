import zipfile
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError, CommandParser

from config.storage import backups, upgrades


class Command(BaseCommand):
    help = "Writes the whole server to one file, even while it runs. The file holds every link: keep it private."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", type=Path, help="the zip file to write; an earlier backup there is replaced")

    def handle(self, *args: Any, **options: Any) -> None:
        file: Path = options["file"]
        if file.is_dir():
            raise CommandError(f"{file} is a folder. Name a file, such as {file / 'gloaming.zip'}.")
        if file.exists() and file.stat().st_size and not is_backup(file):
            raise CommandError(f"{file} exists and is not a Gloaming backup. Choose another name.")
        # An existing database is copied as it is, whichever release made it.
        if not backups.migrations_in(backups.database_file()):
            self.stderr.write(f"There is no game data in {settings.GLOAMING_DATA} yet, so the backup is empty.")
            upgrades.migrate()
        backups.write(file)
        self.stdout.write(f"Backed up to {file}")


def is_backup(file: Path) -> bool:
    try:
        with zipfile.ZipFile(file) as archive:
            return backups.MANIFEST in archive.namelist()
    except zipfile.BadZipFile:
        return False
