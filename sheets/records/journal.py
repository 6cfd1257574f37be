"""The one write path: lock the campaign, change rows, append a numbered event, then wake the screens."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import Signal
from django.http import Http404

from sheets import matching
from sheets.models import Audience, Campaign, Change, Character, Event, ListRow, Row, Seat
from sheets.models.base import Number
from sheets.models.campaign import OUT_OF_REACH
from sheets.models.intents import FOLLOW, SEE, SET
from sheets.prepared import any_matching, prepared
from sheets.records import log_index, stock, text_changes
from sheets.records.search import search_text

written = Signal()  # Wakes this process's screens, from the thread that wrote.
# Sent with `pen` and `changes`, once an event's changes to hidden characters are saved. What follows joins that event.
hidden_changed = Signal()


class Repeated(Exception):
    """This request has already been carried out."""


class Gone(Http404, Campaign.DoesNotExist):
    """The campaign was deleted while this write waited for its lock."""


def wake(campaign_id: int, event: Event | None = None) -> None:
    """Tell this process's hub to read the journal. A command line has none, and servers find its events unasked."""
    written.send_robust(None, campaign_id=campaign_id, event=event)


class Pen:
    """Collects changes to rows. Each event saves those made since the one before, in a fixed number of queries."""

    def __init__(self, campaign: Campaign, seat: Seat, key: str | None) -> None:
        self.campaign, self.seat, self._key = campaign, seat, key
        self.handed: Event | None = None  # An event that changed no row, and may be drawn without reading it back.
        self._session = campaign.session
        self._tier: str | None = None
        self._clear()

    def _clear(self) -> None:
        self._unsaved: dict[int, tuple[Row, set[str]]] = {}  # By identity: two copies of a row compare equal.
        self._changes: list[Change] = []
        self._moves: list[dict[str, Any]] = []
        self._open_moves: list[dict[str, Any]] = []  # Those that others than GMs may read.
        self._topics: set[str] = set()

    @property
    def has_changes(self) -> bool:
        return bool(self._unsaved or self._topics) or not all(each.idle for each in self._changes)

    @property
    def has_open_moves(self) -> bool:
        """Whether a counter has moved that the log may show to everyone."""
        return bool(self._open_moves)

    def touch(self, *topics: str) -> None:
        self._topics.update(topics)

    def store(self, row: Row, **values: Any) -> None:
        """Change a row for good, with no undo."""
        self._note_tier(row, values)
        for field, value in values.items():
            if getattr(row, field) != value:
                setattr(row, field, value)
                self._unsaved.setdefault(id(row), (row, set()))[1].add(field)

    def set(self, row: Row, **values: Any) -> None:
        for field, value in values.items():
            self.change(row, field, value, show=field in row.logged)

    def step(self, row: Row, field: str, by: int, *, show: bool = False) -> None:
        """Move a number, stopping at its bounds."""
        self.do(row, "step", field, by, show=show)

    def do(self, row: Row, intent: str, field: str, *numbers: int, show: bool = False) -> None:
        """Carry out one of a row's `Intents`. The caller has checked that it can be done."""
        values = {field: getattr(row, field)} | getattr(row, f"to_{intent}")(field, *numbers)
        for name, value in values.items():
            meant: tuple[Any, ...] = (intent, *numbers) if name == field else (FOLLOW,)
            self.change(row, name, value, *meant, show=(show and name == field) or name in row.logged)

    def judge(self, seen: list[tuple[Row, str]]) -> int:
        """Give the first row's verdict on the rest, to end the next `do`. An undo that changes them asks again."""
        for row, field in seen:
            self.do(row, SEE, field)
        return seen[0][0].judge([row for row, _field in seen[1:]]) if seen else 0

    def let_pass(self, rows: Iterable[Row], moment: str, **data: Any) -> None:
        """Change rows by their `passing`. The caller's event has this kind and data."""
        for row in rows:
            for field, value in row.passing(moment, data).items():
                self.change(row, field, value, FOLLOW)

    def change(self, row: Row, field: str, value: Any, intent: str = SET, *numbers: int, show: bool = False) -> None:
        old = getattr(row, field)
        if old != value or intent != FOLLOW:
            self._record(row, field, old, value, [intent, *numbers])
        if old != value:
            self.store(row, **{field: value})
            if show:
                who, what = row.move(field)
                self._moves.append({"who": who, "what": what, "old": old, "new": value})
                self._open_moves += [] if row.hides_numbers else self._moves[-1:]

    def add(self, *rows: ListRow, undoable: bool = True) -> None:
        """Save new rows of one kind."""
        if rows:
            self._note_tier(rows[0], {"deleted"})
            for row in rows:
                row.make_way({"deleted"})
            type(rows[0]).everything.bulk_create(rows)
        for row in rows:
            self.touch(*row.topics({"deleted"}))
            if undoable:
                self._record(row, "deleted", True, False, [SET])

    def added(self, row: ListRow, foundry_id: str = "") -> None:
        """Note a new row that the caller has saved, and the document that it came from."""
        self._record(row, "deleted", True, False, [SET])
        self._changes[-1].foundry_id = foundry_id or None

    def _record(self, row: Row, field: str, old: Any, new: Any, intent: list[Any]) -> None:
        label = str(row) if isinstance(row, ListRow) else ""
        place = {"character": row.sheet_of, "model": row.kind_name(), "row": row.pk, "label": label}
        step = intent[0] != SET and isinstance(row._meta.get_field(field), Number)
        self._changes.append(Change(**place, field=field, old=old, new=new, step=step, intent=intent, idle=old == new))
        text_changes.shorten(self._changes[-1])

    def _note_tier(self, row: Row, changed: Collection[str]) -> None:
        if row.moves_tier(changed) and self._tier is None:
            self._tier = self.campaign.settings.read_tier()[0]

    def draft(
        self,
        kind: str,
        character: Character | None = None,
        /,
        *,
        logged: bool = True,
        audience: str = Audience.PUBLIC,
        reader_id: int | None = None,
        **data: Any,
    ) -> Event:
        """The next event, not yet appended."""
        if character and character.hidden:  # So that offering it later tells nothing of this.
            audience, reader_id = Audience.BLIND, None
        return Event(
            campaign=self.campaign,
            seq=self.campaign.seq + 1,
            kind=kind,
            session=self.campaign.session or self._session,
            seat=self.seat,
            author=self.seat.name,
            character=character,
            subject=character.name if character else "",
            logged=logged,
            audience=audience,
            reader_id=reader_id,
            data={key: value for key, value in data.items() if value is not None and value != ""},
        )

    def event(self, kind: str, character: Character | None = None, /, **details: Any) -> Event:
        return self.append(self.draft(kind, character, **details))

    def append(self, event: Event) -> Event:
        self._save_rows()
        self._follow_hidden()
        if self._moves:
            event.logged = True
            if told := self._moves if event.audience == Audience.BLIND else self._open_moves:
                event.data["moves"] = told
            if told != self._moves:
                event.data["gm"] = {"moves": self._moves, **event.data.get("gm", {})}
        tier = self._record_tier(event)
        if tier and event.logged and event.is_public:
            event.data["tier"], tier = tier, ""
        event.topics = sorted(self._topics)
        stock.count(self.campaign, self._topics)
        event.undoable = bool(self._changes or event.flips)
        event.search = matching.key(search_text(event))
        event.key, self._key = self._key, None
        event.save(force_insert=True)
        for change in self._changes:
            change.event = event
        Change.everything.bulk_create(self._changes)
        self.campaign.seq = event.seq
        if event.seq % log_index.SIZE == 0:
            log_index.catch_up(self.campaign, event.seq)
        self._clear()
        if tier:
            self.event("tier", tier=tier)
        return event

    def _follow_hidden(self) -> None:
        made = [each for each in self._changes if each.character and not each.idle]
        if changes := [each for each in made if each.field == "hidden" or (each.character and each.character.hidden)]:
            self._unsaved = {}
            hidden_changed.send(None, pen=self, changes=changes)
            self._save_rows()

    def _save_rows(self) -> None:
        # Rows are saved together only when the same fields changed, so no stale value is written back.
        batches = defaultdict(list)
        for row, fields in self._unsaved.values():
            row.make_way(fields)
            self.touch(*row.topics(fields))
            batches[type(row), tuple(sorted(fields | row.derive(fields)))].append(row)
        for (model, names), rows in batches.items():
            values = [{name: getattr(row, name) for name in names} for row in rows]
            if len(rows) == 1:
                rows[0].save(update_fields=names)
            elif all(each == values[0] for each in values):  # Far quicker for thousands of rows.
                model._base_manager.filter(pk__in=[row.pk for row in rows]).update(**values[0])
            else:
                model._base_manager.bulk_update(rows, names)
        for (model, names), rows in batches.items():
            self.touch(*model.retract_all(rows, names))

    def _record_tier(self, event: Event) -> str:
        """An event that could move the tier keeps the numbers behind it. Returns the tier if it is a new one."""
        before, self._tier = self._tier, None
        if not before:
            return ""
        now, numbers = self.campaign.settings.read_tier()
        event.data.update(numbers)
        return str(now) if now != before else ""


@prepared
def _lock(pk: int) -> QuerySet[Campaign]:
    return Campaign._base_manager.filter(pk=pk).select_for_update(no_key=True)


@contextmanager
def writing(seat: Seat, key: str | None = None) -> Iterator[Pen]:
    """One transaction under the campaign's lock. Load the rows that you change inside it."""
    with transaction.atomic():
        campaign = next(iter(_lock(pk=seat.campaign_id)), None)
        if campaign is None or campaign.join_code.startswith(OUT_OF_REACH):
            raise Gone
        if key and any_matching(Event, campaign=campaign.pk, key=key):
            raise Repeated
        first = campaign.seq
        pen = Pen(campaign, seat, key)
        yield pen
        if pen.has_changes:
            raise RuntimeError("Rows were changed with no event.")
        if campaign.seq != first:
            Campaign._base_manager.filter(pk=campaign.pk).update(seq=campaign.seq)
            transaction.on_commit(lambda: wake(seat.campaign_id, pen.handed if campaign.seq == first + 1 else None))
