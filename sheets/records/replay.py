"""Some rows as they would stand, had other events counted: their changes are wound back, and done again."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from copy import copy
from dataclasses import dataclass, field
from typing import Any

from django.db.models import Q, TextField

from sheets.models import Campaign, Change, Event, Row
from sheets.models.intents import FOLLOW, PATCH, SEE, SET, SPILL, Values
from sheets.records import knock_on, text_changes
from sheets.records.merging import Merge, patched
from sheets.records.rows import in_campaign, kinds

Key = tuple[str, int]  # A row's kind and id.


def key_of(change: Change) -> Key:
    return change.model, change.row


def touching(keys: Iterable[Key]) -> Q:
    """Pick the changes of these rows."""
    ids = defaultdict(list)
    for model, pk in keys:
        ids[model].append(pk)
    return Q(*(Q(model=model, row__in=pks) for model, pks in ids.items()), _connector=Q.OR) if ids else Q(pk=None)


@dataclass
class Beat:
    """One event, as these rows met it."""

    event: Event
    changes: list[Change] = field(default_factory=list)
    found: dict[Key, Row] = field(default_factory=dict)  # The rows as they really stood before it.
    for_good: list[tuple[Key, Values]] = field(default_factory=list)  # Written after it, with no change noted.


@dataclass
class Outcome:
    rows: dict[Key, Row]
    since: int  # The number of the first event.
    strayed: set[Key] = field(default_factory=set)  # The rows that have stood otherwise than they really did.
    stuck: list[tuple[Event, Key]] = field(default_factory=list)  # What could not be done, and to which row.
    trails: dict[Key, knock_on.Trail] = field(default_factory=lambda: defaultdict(list))


class Replay:
    """Of the rows that some events changed. It takes a fixed number of queries, and writes nothing."""

    def __init__(self, campaign: Campaign, events: Collection[Event]) -> None:
        turned = _turned_since(campaign, events)
        self._later = campaign.events.filter(seq__gte=min(turned)).defer("search", "topics")
        self.own = list(Change.everything.filter(event__in=[each.pk for each in events]).exclude(field="voided"))
        # Time may have passed for a row only since an undo brought it back, with no change to tell of that.
        timed = [kind for kind, model in kinds().items() if {each.kind for each in events} & set(model.moments)]
        revived = Change.objects.filter(model__in=timed, event__in=self._later.filter(seq__in=turned).values("pk"))
        changes = self._changes({*map(key_of, self.own), *revived.values_list("model", "row")})
        ids = defaultdict(set)
        for change in changes:
            ids[change.model].add(change.row)
        found = {model: in_campaign(kinds()[model], campaign).in_bulk(pks) for model, pks in ids.items()}
        self.rows: dict[Key, Any] = {  # In the journal's order, as a database keeps none.
            (model, pk): campaign if model == campaign.kind_name() else found[model][pk]
            for model, pk in map(key_of, changes)
            if pk in found[model]
        }
        moments = {moment for row in self.rows.values() for moment in row.moments}
        beats = {each.pk: Beat(each) for each in self._later.filter(kind__in=moments)}
        for change in changes:
            beats.setdefault(change.event_id, Beat(change.event)).changes.append(change)
        self.beats = sorted(beats.values(), key=lambda beat: beat.event.seq)
        self._first = self._wind_back()

    def _changes(self, keys: set[Key]) -> list[Change]:
        """Load their changes, and those of the rows that share with them an event that spilled or judged."""
        later = Change.everything.filter(event__in=self._later.values("pk")).exclude(field="voided")
        while True:
            met = later.filter(touching(keys)).values("event")
            ties = later.filter(Q(intent__0=SPILL) | Q(intent__0=SEE), event__in=met)
            tied = set(later.filter(event__in=ties.values("event")).values_list("model", "row"))
            if tied <= keys:
                return list(later.filter(touching(keys)).select_related("event").defer("event__search"))
            keys |= tied

    def _wind_back(self) -> dict[Key, Row]:
        held = dict(self.rows)
        for beat in reversed(self.beats):
            for change in reversed(beat.changes):
                now = getattr(held[key := key_of(change)], change.field)
                if change.at is not None:
                    change.at, change.old, change.new = None, text_changes.before(change, now), now
                if now != change.new:
                    beat.for_good.append((key, {change.field: now}))
                held[key] = _with(held[key], {change.field: change.old})
            passing = (key for key, row in self.rows.items() if beat.event.kind in row.moments)
            beat.found = {key: held[key] for key in (*map(key_of, beat.changes), *passing)}
        return held

    def run(self, counts: Callable[[Event], bool]) -> Outcome:
        """Do again each event that counts. One that cannot be done is left out whole."""
        outcome = Outcome(dict(self._first), self.beats[0].event.seq if self.beats else 0)
        for beat in self.beats:
            if not beat.event.flips and counts(beat.event):
                _again(beat, outcome)
            for key, values in beat.for_good:
                outcome.rows[key] = _with(outcome.rows[key], values)
        return outcome


def _turned_since(campaign: Campaign, events: Collection[Event]) -> set[int]:
    """Give the numbers of these events, and of all that undos have turned since the earliest of them."""
    turned, start = {each.seq for each in events}, 0
    while start != (start := min(turned)):
        undos = campaign.events.filter(seq__gt=start, kind="undo").only("campaign", "kind", "data")
        turned.update(seq for each in undos for seq in each.flips)
    return turned


def _with(row: Row, values: Values) -> Any:
    twin = copy(row)
    vars(twin).update(values)
    return twin


def differences(row: Row, other: Row) -> set[str]:
    names = (each.attname for each in row._meta.concrete_fields)
    return {name for name in names if getattr(row, name) != getattr(other, name)}


def is_gone(row: Row) -> bool:
    return bool(getattr(row, "deleted", False))


def _again(beat: Beat, outcome: Outcome) -> None:
    event, before = beat.event, outcome.rows
    after = {key: copy(before[key]) for key in beat.found}
    moved = {key: names for key, found in beat.found.items() if (names := differences(before[key], found))}
    outcome.strayed.update(moved)
    if follows := event.kind in knock_on.EDITS and all(each.intent for each in beat.changes):
        moved = {key: set() for key in outcome.strayed & beat.found.keys()} | moved  # What follows looks back.
    passing = {key for key in moved if event.kind in before[key].moments}
    spare, direct, seen = 0, defaultdict[Key, set[str]](set), list[Row]()
    for change in beat.changes:
        key, (name, *numbers) = key_of(change), change.intent or [""]
        row = after[key]
        if name == SEE:
            seen.append(row)
            continue
        if seen and numbers and (verdict := seen[0].judge(seen[1:])) != numbers[-1]:
            numbers[-1] = verdict
            moved.setdefault(key, set())
        if key in passing or (name == FOLLOW and key in moved):
            continue
        if name == SPILL:
            values: Values | None = {change.field: spare}
        else:
            values = _values(change, row, name, numbers) if key in moved else {change.field: change.new}
        ordered = change.field in row.in_order and (name in (SET, SPILL, "") or event.kind in knock_on.EDITS)
        if values is None or (ordered and moved.get(key, set()) & set(row.in_order)):
            outcome.stuck.append((event, key))
            return
        if name == "step":
            spare = row.beyond(change.field, numbers[0])
        vars(row).update(values)
        if name != FOLLOW:
            direct[key].update(values)
    for key in passing:
        vars(after[key]).update({} if is_gone(after[key]) else after[key].passing(event.kind, event.data))
    for key in moved.keys() & direct.keys():
        if is_gone(after[key]) and not is_gone(beat.found[key]) and "deleted" not in direct[key]:
            outcome.stuck.append((event, key))  # It was done to a row that would not be there.
            return
        if follows:
            knock_on.follow_again(after[key], before[key], outcome.trails[key], outcome.since)
    for key, row in after.items():
        outcome.trails[key].append((before[key], direct[key]))
        before[key] = row


def _values(change: Change, row: Row, name: str, numbers: list[int]) -> Values | None:
    """Work out what a change does to a row that stands otherwise than it found it."""
    now, stored = getattr(row, change.field), row._meta.get_field(change.field)
    if isinstance(stored, TextField) and now != change.old:
        merge = Merge(change.old, change.new, now)
        fits = not merge.clashes and len(merge.text()) <= (stored.max_length or 0)
        return {change.field: merge.text()} if fits else None
    if name == PATCH:
        return None if (whole := patched(change.old, change.new, now)) is None else {change.field: whole}
    if name == SET:
        return {change.field: change.new}
    values: Values | None = getattr(row, f"to_{name}")(change.field, *numbers) if name else _inferred(change, row)
    return values


def _inferred(change: Change, row: Row) -> Values | None:
    """Releases before 0.3.0 stored no intent. That of a plain step is known, unless it may have stopped at a bound."""
    now = getattr(row, change.field)
    if not change.step:
        return {change.field: change.new} if now in (change.old, change.new) else None
    low, high = row.bounds(change.field)
    if now == change.old and low <= change.new <= high:
        return {change.field: change.new}
    by = change.new - change.old
    is_known = low < change.new < high or (change.new in (low, high) and (now - change.old) * by > 0)
    return row.to_step(change.field, by) if is_known and change.event.kind in ("step", "harm") else None
