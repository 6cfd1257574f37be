"""Bringing in a whole campaign: check all of the file, then save it in many short transactions.

SQLite has one writer, so one long transaction would stop every table's rolls. Instead the campaign has no way in until
it is whole: its code marks it as out of reach.
"""

import pickle
import secrets
from collections.abc import Generator, Iterator
from dataclasses import dataclass
from tempfile import TemporaryFile
from typing import IO, Any, Literal

from django.contrib.auth.models import User
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Campaign, Change, Holder, Seat
from sheets.models.campaign import OUT_OF_REACH
from sheets.people import campaigns, clearing
from sheets.records.turns import BATCH, giving_way, taking_turns
from sheets.transfer import decoding, documents, jsonfile
from sheets.transfer.jsonfile import MB, shown
from sheets.transfer.values import BadValue
from table.models import Ask, Roll, Target
from table.transfer.background import append, batches
from table.transfer.journal import Log, UnsavedEvent, searchable
from table.transfer.reading import Rows
from table.transfer.streaming import JsonStream

MAX_ENTRIES = 500_000
MAX_BESIDES_LOG = 100 * MB


@dataclass(frozen=True)
class Progress:
    stage: Literal["reading", "checking", "saving"]
    done: int
    total: int

    def __str__(self) -> str:
        message = {
            "reading": _("Reading the file: %(done)s of %(total)s kB"),
            "checking": _("Checking the log: %(done)s of %(total)s"),
            "saving": _("Saving the log: %(done)s of %(total)s"),
        }[self.stage]
        return message % {"done": self.done, "total": self.total}

    @property
    def percent(self) -> int:
        """Checking takes about two fifths of the time that is left once the file is read."""
        start, share = {"reading": (0, 0), "checking": (0, 40), "saving": (40, 60)}[self.stage]
        return start + share * self.done // max(self.total, 1)


class Arrival:
    """Go through `steps()`, and then read `seat` and `warnings`. Stopping early leaves nothing behind."""

    seat: Seat
    warnings: list[str]

    def __init__(self, file: IO[bytes], user: User | None = None) -> None:
        self._file, self._user = file, user

    def steps(self) -> Generator[Progress, None, None]:
        with giving_way(), TemporaryFile() as scratch:
            rows = yield from self.check(scratch)
            self.warnings = documents.summed_up([*self._seen_before(rows.campaign), *rows.warnings])
            try:
                yield from self._save(rows)
            except BaseException:
                if rows.campaign.pk:
                    clearing.discard(rows.campaign.pk)
                raise
        self.seat = rows.gm

    def _raw_log(self) -> Iterator[Any]:
        self._scratch.seek(0)
        return (pickle.load(self._scratch) for _entry in range(self._total))

    def check(self, scratch: IO[bytes]) -> Generator[Progress, None, Rows]:
        """Reads all of the file and saves nothing. The log, which is gone through twice, waits in `scratch`."""
        self._scratch, self._total = scratch, 0
        try:
            return (yield from self._rehearse())
        except BadValue as error:
            message = _("Nothing was imported. A mistake in the file, at %(problem)s")
            raise Refusal(message % {"problem": error}) from None

    def _read(self, source: JsonStream, size: int) -> Generator[Progress, None, dict[str, Any]]:
        """Everything but the log's entries."""
        document: dict[str, Any] = {}

        def held(value: Any) -> Any:
            if source.length > MAX_BESIDES_LOG:
                raise jsonfile.too_large(MAX_BESIDES_LOG)
            if source.parts > jsonfile.MAX_PARTS:
                raise jsonfile.too_many_parts()
            return value

        for key, value in source.members():
            if not isinstance(value, Iterator):
                document[key] = held(value)
            elif key != "log":
                document[key] = list(map(held, value))
            else:
                before = source.length, source.parts
                for entry in value:
                    self._set_aside(entry)
                    if self._total % BATCH == 0:
                        yield Progress("reading", self._file.tell() // 1024, size // 1024)
                source.length, source.parts = before
            documents.check_header(document, "campaign")
        return document

    def _set_aside(self, entry: Any) -> None:
        self._total += 1
        if self._total > MAX_ENTRIES:
            raise Refusal(_("This campaign's log is too long: the limit is %(limit)s.") % {"limit": MAX_ENTRIES})
        pickle.dump(entry, self._scratch)

    def _rehearse(self) -> Generator[Progress, None, Rows]:
        size = jsonfile.checked_size(self._file)
        with decoding.as_text(self._file) as (text, warnings):
            document = yield from self._read(JsonStream(text), size)
        if "gloaming" not in document:
            raise Refusal(
                _("This is not a campaign exported from Gloaming. Import a single character inside a campaign.")
            )
        if document.get("log"):
            raise Refusal(_("“%(key)s” must be a list.") % {"key": "log"})
        rows = Rows(document, warnings)
        for done, _entry in enumerate(Log(rows).read(self._raw_log(), rehearse=True)):
            if done % BATCH == 0:
                yield Progress("checking", done, self._total)
        return rows

    def _seen_before(self, campaign: Campaign) -> Iterator[str]:
        if Campaign.objects.filter(system=campaign.system, created=campaign.created).exists():
            message = _("“%(name)s” was already on this server. This is a second copy; the first is unchanged.")
            yield message % {"name": shown(campaign.name)}

    def _save(self, rows: Rows) -> Iterator[Progress]:
        campaign, created = rows.campaign, rows.campaign.created
        campaign.join_code, campaign.created = OUT_OF_REACH + secrets.token_hex(5), timezone.now()
        for top in rows.layout:
            for part in top.walk():
                for batch in batches(rows.by_id[part.model].values()):
                    with taking_turns():
                        part.model._base_manager.bulk_create(batch)
        log, done = Log(rows), 0
        roll_ids: dict[int, int] = {}
        for batch in batches(log.read(self._raw_log(), rehearse=False)):
            _save_entries(campaign, batch, roll_ids)
            done += len(batch)
            yield Progress("saving", done, self._total)
        for seq, ask in rows.answered.items():
            ask.roll_id = roll_ids[seq]
        for asks in batches(rows.answered.values()):
            with taking_turns():
                Ask.objects.bulk_update(asks, ["roll"])
        for seq, aimed in rows.aimed.items():
            for target in aimed:
                target.roll_id = roll_ids[seq]
        for targets in batches(rows.by_id[Target].values()):
            with taking_turns():
                Target.objects.bulk_update(targets, ["roll"])
        with transaction.atomic():
            campaign.seq, campaign.created, campaign.join_code = log.last, created, campaigns.free_code()
            campaign.save()
            if self._user:
                Holder.objects.create(user=self._user, campaign=campaign, seat=rows.gm)


def _save_entries(campaign: Campaign, entries: list[UnsavedEvent], roll_ids: dict[int, int]) -> None:
    for entry in entries:
        entry.event.search = searchable(entry)
    append([entry.event for entry in entries])
    event_ids = dict(campaign.events.filter(seq__gte=entries[0].event.seq).values_list("seq", "pk"))
    rolls = [entry.roll for entry in entries if entry.roll]
    changes = [change for entry in entries for change in entry.changes]
    owned: list[Roll | Change] = [*rolls, *changes]
    for row in owned:
        row.event_id = event_ids[row.event.seq]
    append(rolls)
    roll_ids.update(Roll.objects.filter(event__in=event_ids.values()).values_list("event__seq", "pk"))
    for change in changes:
        if change.model == Roll.kind_name():
            change.row = roll_ids[change.row]
    append(changes)
