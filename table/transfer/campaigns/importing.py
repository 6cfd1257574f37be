"""Import a whole campaign: check all of the file, then save it in many short transactions.

SQLite has one writer, so one long transaction would stop every table's rolls. Instead the campaign has no way in until
it is whole: its code marks it as out of reach.
"""

import pickle
import secrets
from base64 import b64decode
from collections.abc import Generator, Iterable, Iterator
from itertools import islice
from tempfile import TemporaryFile
from typing import IO, Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.decoding import MB, stream, too_large
from sheets.inputs import Refusal
from sheets.models import Campaign, Change, Event, Holder, Portrait, Seat
from sheets.models.campaign import OUT_OF_REACH
from sheets.people import campaigns, clearing
from sheets.records import log_index, stock
from sheets.records.long_jobs import BATCH, giving_way, taking_turns
from sheets.schema import at, shown
from table.models import Roll
from table.transfer import jsonfile
from table.transfer.campaigns.log import Log, UnsavedEvent, searchable
from table.transfer.campaigns.reading import Rows
from table.transfer.campaigns.retracting import retract
from table.transfer.jsonfile import JsonReader
from table.transfer.progress import Step, step
from table.transfer.remarks import summed_up
from table.transfer.rows import picture

MAX_CAMPAIGN = 2048 * MB  # A campaign's pictures, as base64, leave a third of this to the rest.
MAX_ENTRIES = 500_000
MAX_BESIDES_LOG = 100 * MB  # Nor do pictures count: only this much is held in memory.


class _Spool:
    """A list that waits in a scratch file. Several may share one, if each is filled and read in its turn."""

    def __init__(self, scratch: IO[bytes]) -> None:
        self._scratch, self._start, self._count = scratch, 0, 0

    def add(self, value: Any) -> None:
        if not self._count:
            self._start = self._scratch.tell()
        self._count += 1
        pickle.dump(value, self._scratch)

    def __len__(self) -> int:
        return self._count

    def __iter__(self) -> Iterator[Any]:
        self._scratch.seek(self._start)
        return (pickle.load(self._scratch) for _each in range(self._count))


class Arrival:
    """One import. Go through `steps()`, and then read `seat` and `warnings`. Stopping early leaves nothing behind.

    The limits keep strangers from filling a server. One that is not `bounded` is for whoever runs it.
    """

    seat: Seat
    warnings: list[str]

    def __init__(self, file: IO[bytes], user: User | None = None, *, bounded: bool = True) -> None:
        self._file, self._user, self._bounded = file, user, bounded

    def steps(self) -> Generator[Step, None, None]:
        with TemporaryFile(dir=settings.GLOAMING_DATA) as scratch:
            rows = yield from self.check(scratch)
            self.warnings = summed_up([*self._seen_before(rows.campaign), *rows.warnings])
            try:
                yield from self._save(rows)
            except BaseException:
                if rows.campaign.pk:
                    clearing.discard(rows.campaign.pk)
                raise
        self.seat = rows.gm

    def check(self, scratch: IO[bytes]) -> Generator[Step, None, Rows]:
        """Read all of the file and save nothing. The log and the pictures wait in `scratch`."""
        self._log, self._images, warnings = _Spool(scratch), _Spool(scratch), list[str]()
        if (size := self._file.seek(0, 2)) > MAX_CAMPAIGN and self._bounded:
            raise too_large(MAX_CAMPAIGN)
        self._file.seek(0)
        with stream(self._file, warnings) as text:
            document = yield from self._read(JsonReader(text, bounded=self._bounded), size)
        if "gloaming" not in document:
            message = _("This is not a campaign exported from Gloaming. Import a single character inside a campaign.")
            raise Refusal(message)
        if document.get("log"):
            raise Refusal(_("“%(key)s” must be a list.") % {"key": "log"})
        with jsonfile.refusing_mistakes():
            rows = Rows(document, warnings, bounded=self._bounded)
            for done, image in enumerate(self._images):
                yield step(_("Checking the pictures: %(done)s of %(total)s"), done, len(self._images), 0, 10)
                with at(f"portraits {done + 1}: image"):
                    picture(image)
            for done, _entry in enumerate(giving_way(Log(rows).read(self._log, rehearse=True))):
                if done % BATCH == 0:
                    yield step(_("Checking the log: %(done)s of %(total)s"), done, len(self._log), 10, 45)
        return rows

    def _read(self, source: JsonReader, size: int) -> Generator[Step, None, dict[str, Any]]:
        """Read everything but the log's entries and the pictures' bytes."""
        document: dict[str, Any] = {}
        reading = _("Reading the file: %(done)s of %(total)s kB")

        def held(value: Any) -> Any:
            if self._bounded and source.length > MAX_BESIDES_LOG:
                raise too_large(MAX_BESIDES_LOG)
            if self._bounded and source.parts > jsonfile.MAX_PARTS:
                raise jsonfile.too_many_parts()
            return value

        for key, value in source.members():
            if not isinstance(value, Iterator):
                document[key] = held(value)
            elif key == "portraits":
                document[key] = []
                for each in value:
                    self._images.add(image := each.pop("image", None) if isinstance(each, dict) else None)
                    source.length -= len(image) if isinstance(image, str) else 0
                    document[key].append(held(each))
                    yield step(reading, self._file.tell() // 1024, size // 1024)
            elif key != "log":
                document[key] = list(map(held, giving_way(value)))
            else:
                before = source.length, source.parts
                for entry in giving_way(value):
                    self._set_aside(entry)
                    if len(self._log) % BATCH == 0:
                        yield step(reading, self._file.tell() // 1024, size // 1024)
                source.length, source.parts = before
            jsonfile.check_header(document, "campaign")
        return document

    def _set_aside(self, entry: Any) -> None:
        if self._bounded and len(self._log) >= MAX_ENTRIES:
            raise Refusal(_("This campaign's log is too long: the limit is %(limit)s.") % {"limit": MAX_ENTRIES})
        self._log.add(entry)

    def _seen_before(self, campaign: Campaign) -> Iterator[str]:
        if Campaign.objects.filter(system=campaign.system, created=campaign.created).exists():
            message = _("“%(name)s” was already on this server. This is a second copy; the first is unchanged.")
            yield message % {"name": shown(campaign.name)}

    def _save(self, rows: Rows) -> Iterator[Step]:
        campaign, created = rows.campaign, rows.campaign.created
        campaign.join_code, campaign.created = OUT_OF_REACH + secrets.token_hex(5), timezone.now()
        for part in (part for top in rows.layout for part in top.walk()):
            if part.model is Portrait:
                yield from self._save_pictures(rows)
            else:
                _insert(part.model, rows.by_id[part.model].values())
        log, done = Log(rows), 0
        roll_ids: dict[int, int] = {}
        for batch in _batches(giving_way(log.read(self._log, rehearse=False))):
            _save_entries(batch, roll_ids)
            with taking_turns():
                log_index.catch_up(campaign, batch[-1].event.seq)
            done += len(batch)
            yield step(_("Saving the log: %(done)s of %(total)s"), done, len(self._log), 50, 100)
        for model, waiting in rows.awaiting_rolls.items():
            for batch in _batches(waiting):
                for seq, row in batch:
                    row.roll_id = roll_ids[seq]
                with taking_turns():
                    model.objects.bulk_update([row for _seq, row in batch], ["roll"])
        if rows.version < 3:
            retract(rows)
        with transaction.atomic():
            campaign.seq, campaign.created, campaign.join_code = log.last, created, campaigns.free_code()
            campaign.save()
            stock.count(campaign)
            if campaign.solo:  # Earlier releases let a sheet made alone be given to nobody.
                campaign.characters(manager="everything").filter(seat=None, companion=False).update(
                    seat=rows.gm, hidden=False
                )
            if self._user:
                Holder.objects.create(user=self._user, campaign=campaign, seat=rows.gm)

    def _save_pictures(self, rows: Rows) -> Iterator[Step]:
        for done, (row, image) in enumerate(zip(rows.by_id[Portrait].values(), self._images, strict=True)):
            yield step(_("Saving the pictures: %(done)s of %(total)s"), done, len(self._images), 45, 50)
            row.image = b64decode(image)
            with taking_turns():
                row.save()
            row.image = b""  # Other rows need only its id.


def _batches(items: Iterable[Any]) -> Iterator[list[Any]]:
    items = iter(items)
    while batch := list(islice(items, BATCH)):
        yield batch


def _insert(model: Any, rows: Iterable[Any]) -> None:
    for batch in _batches(rows):
        with taking_turns():
            model._base_manager.bulk_create(batch)


def _save_entries(entries: list[UnsavedEvent], roll_ids: dict[int, int]) -> None:
    """Save some of the log, and note each roll's id under the number of its event."""
    for entry in giving_way(entries):
        entry.event.search = searchable(entry)
    _insert(Event, [entry.event for entry in entries])
    _insert(Roll, rolls := [entry.roll for entry in entries if entry.roll])
    roll_ids.update((roll.event.seq, roll.pk) for roll in rolls)
    changes = [change for entry in entries for change in entry.changes]
    for change in changes:
        if change.model == Roll.kind_name():
            change.row = roll_ids[change.row]
    _insert(Change, changes)
