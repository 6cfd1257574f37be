import time
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, CommandParser

from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.records.journal import writing
from sheets.transfer import members, shell
from sheets.transfer.drop import Drop, Step, readers_of
from sheets.transfer.jsonfile import shown
from table.packs.layout import pack_keys
from table.transfer import bringing

REPORT_EVERY = 2  # Seconds.
NAMES_SHOWN = 10


class Command(BaseCommand):
    help = "Brings in a pack, or Foundry VTT's files: JSON, .db packs, LevelDB folders, or a zip or folder of them."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("campaign", metavar="CAMPAIGN_ID", type=int, help="the number in the campaign's address")
        parser.add_argument("paths", metavar="PATH", type=Path, nargs="+")
        parser.add_argument("--preview", action="store_true", help="only say what would come in")
        parser.add_argument("--without", metavar="KIND", action="append", default=[], help="leave out this kind")
        parser.add_argument("--duplicates", action="store_true", help="also bring in what is already there")

    def handle(self, *args: Any, **options: Any) -> None:
        campaign = shell.find(Campaign.objects.all(), options["campaign"])
        keys = list(dict.fromkeys([*(reader.key for reader in readers_of(campaign)), *pack_keys(campaign.system)]))
        if unknown := [key for key in options["without"] if key not in keys]:
            raise CommandError(f"There is no kind “{shown(unknown[0])}”. Choose from: {', '.join(keys)}.")
        drop = Drop(campaign)
        try:
            self._follow(drop.read(member for path in options["paths"] for member in members.on_disk(path)))
            self._warn(drop, None if options["verbosity"] > 1 else NAMES_SHOWN)
            if not drop.kinds:
                raise CommandError("Nothing in these files can come into this campaign.")
            chosen = set(keys) - set(options["without"])
            if options["preview"]:
                counts = [each for each in bringing.counts(drop) if each[0].key in chosen]
            else:
                with writing(campaign.seats.filter(is_gm=True)[0]) as pen:
                    counts = bringing.save(pen, drop, chosen, skip=not options["duplicates"])
        except OSError as error:
            raise CommandError(f"Cannot read {shown(Path(error.filename or '').name)}: {error.strerror}.") from error
        except Refusal as refusal:
            raise CommandError(" ".join(str(refusal).split())) from refusal
        for reader, count, there in counts:
            already = f" ({there} already there)" if there else ""
            self.stdout.write(f"{'Found' if options['preview'] else 'Imported'} {reader.key}: {count}{already}")

    def _follow(self, steps: Iterable[Step]) -> None:
        reported = time.monotonic()
        for _percent, doing in steps:
            if time.monotonic() - reported >= REPORT_EVERY:
                self.stderr.write(doing, style_func=str)
                reported = time.monotonic()

    def _warn(self, drop: Drop, most: int | None) -> None:
        for cause in drop.causes:
            self.stdout.write(f"Warning: {cause.text}")
            for name in cause.names[:most]:
                self.stdout.write(f"  {name}")
            if most and len(cause.names) > most:
                self.stdout.write(f"  and {len(cause.names) - most} more (-v 2 lists them)")
