"""The entries that tell of a record, and how they are withdrawn when it is taken back."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from django.db.models import Q, QuerySet

from sheets.models.base import PAGE, Audience
from sheets.models.journal import Change, Event

_until: ContextVar[int | None] = ContextVar("until", default=None)


@contextmanager
def as_of(event_id: int) -> Iterator[None]:
    """Trace only the entries before this event: what was shown after it was meant to be."""
    token = _until.set(event_id)
    try:
        yield
    finally:
        _until.reset(token)


class Traces:
    """Every name and picture that some records of one kind have had. An event holds those, and no ids."""

    def __init__(self, rows: Sequence[Any]) -> None:
        self.campaign_id: int = rows[0].campaign_id
        self.in_time = Q(pk__lt=until) if (until := _until.get()) else Q()
        self.pictures = {getattr(row, "picture_id", None) for row in rows}
        names, made = [(row.pk, row.name) for row in rows], dict[int, int]()
        changes = Change.objects.filter(model=rows[0].kind_name(), row__in=[row.pk for row in rows])
        changes = changes.filter(field__in=("name", "picture_id", "deleted"))
        for pk, field, old, event in changes.values_list("row", "field", "old", "event"):
            if field == "name":
                names.append((pk, old))
            elif field == "picture_id":
                self.pictures.add(old)
            else:
                made.setdefault(pk, event if old else 0)
        self.pictures.discard(None)
        self.since: dict[str, int] = {}  # By name, the event that made its bearer. Earlier ones tell of a namesake.
        for pk, name in names:
            self.since[name] = min(made.get(pk, 0), self.since.get(name, made.get(pk, 0)))

    def events(self, **filters: Any) -> QuerySet[Event]:
        """Give those that are late enough to tell of any."""
        events = Event.objects.filter(campaign=self.campaign_id, pk__gte=min(self.since.values()), **filters)
        return events.filter(self.in_time).defer("search", "topics")

    def named(self, event: Event, *names: Any) -> bool:
        """Say whether one of these names, which the event gives, is theirs."""
        return any(self.since[name] <= event.pk for name in names if name in self.since)


def rolled_in(rows: Sequence[Any]) -> list[Event]:
    """Give the rolls of dice in these records' texts, which name them."""
    if not rows or "text" not in rows[0].public_fields:
        return []
    traces, kind = Traces(rows), rows[0].kind_name()
    found = traces.events(kind="roll").filter(Q(data__source_kind=kind) | Q(data__private__source_kind=kind))
    return [each for each in found if traces.named(each, source_of(each))]


def source_of(roll: Event) -> str:
    return str(roll.data.get("private", roll.data).get("source", ""))


def _screens(event: Event) -> set[str]:
    """Give the topics of the screens whose logs hold it."""
    readers = ("gm", event.seat_id, event.reader_id)
    return {PAGE} if event.is_public else {f"{PAGE}:{reader}" for reader in readers if reader}


def withdraw(events: Iterable[Event], *, marked: bool = True) -> set[str]:
    """Leave these entries to the GMs, and give the topics that follow. The mark keeps the audience that each had."""
    told = [event for event in events if event.audience in (Audience.PUBLIC, Audience.SECRET)]
    topics = {topic for event in told for topic in _screens(event)}
    for event in told:
        event.data |= {"withdrawn": event.audience} if marked else {}
        event.audience = Audience.BLIND
    Event.objects.bulk_update(told, ["audience", "data"], batch_size=200)
    return topics


def give_back(events: Iterable[Event]) -> set[str]:
    """Return those that were withdrawn to their audiences, and give the topics that follow."""
    told = [event for event in events if event.audience == Audience.BLIND and "withdrawn" in event.data]
    for event in told:
        event.audience = event.data.pop("withdrawn")
    Event.objects.bulk_update(told, ["audience", "data"], batch_size=200)
    return {topic for event in told for topic in _screens(event)}
