"""Saving a drop. All the reading is done first, so one short transaction does: it comes in whole or not at all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from graphlib import TopologicalSorter
from typing import Any

from django.db.models import Model
from django.utils.translation import gettext as _

from sheets.characters import portraits
from sheets.inputs import MAX_TEXT
from sheets.models import Campaign, Portrait
from sheets.records import arrivals
from sheets.records.journal import Pen
from sheets.records.rows import load_readers
from sheets.transfer import characters
from sheets.transfer.drop import Arrived, Drop
from sheets.transfer.readers import Reader
from sheets.transfer.values import storable
from table.models import Note


def counts(drop: Drop) -> list[tuple[Reader, int, int]]:
    """Of each kind: how many were found, and how many of those are already there."""
    return [(kind.reader, len(kind.found), len(kind.found) - len(kind.new(drop.campaign))) for kind in drop.kinds]


def save(
    pen: Pen, drop: Drop, keys: Collection[str], *, skip: bool, founding: bool = False
) -> list[tuple[Reader, int, int]]:
    """Save the chosen kinds as one entry, which a campaign's founding leaves out of the log.

    Give for each how many came in, and how many were skipped as already there.
    """
    campaign = pen.campaign
    characters.ensure_open(campaign)
    chosen = [(kind, kind.new(campaign) if skip else kind.found) for kind in drop.kinds if kind.reader.key in keys]
    arrived = [each for _kind, new in chosen for each in new]
    notes = list(_secret_notes(arrived, campaign))
    for kind, new in chosen:
        if new:
            kind.begin(pen)
    if pictures := sum(len(row.image) for each in arrived for row in each.rows if isinstance(row, Portrait)):
        portraits.ensure_room(campaign, pictures)
    _insert([*(row for each in arrived for row in each.rows), *notes])
    # The other rows belong to these, and so come and go with them.
    tops: list[tuple[Any, str]] = [(row, each.foundry_id) for each in arrived for row in each.rows[:1]]
    tops += [(note, "") for note in notes]
    load_readers(row for row, _id in tops)
    for row, foundry_id in tops:
        pen.touch(*row.topics({"deleted"}))
        if not founding:
            pen.added(row, foundry_id)
    told = {key: value for kind, new in chosen if new for key, value in kind.finish(pen).items()}
    if arrived:
        arrivals.announce(pen, (row for row, _id in tops), logged=not founding, **told)
    return [(kind.reader, len(new), len(kind.found) - len(new)) for kind, new in chosen]


def _secret_notes(arrived: list[Arrived], campaign: Campaign) -> Iterator[Note]:
    """The secrets of what has no private field. They are in the GM's part, as the page may be shared with all lore."""
    told = (f"{each.rows[0]}\n{secret}" for each in arrived for secret in dict.fromkeys(each.secrets))
    text = storable("\n\n".join(told))
    for start in range(0, len(text), MAX_TEXT):
        yield Note(campaign=campaign, name=_("Secrets from Foundry"), gm_text=text[start : start + MAX_TEXT])


def _insert(rows: Iterable[Model]) -> None:
    """Each model's rows at once, after those that they point to."""
    by_model: dict[Any, list[Model]] = defaultdict(list)
    for row in rows:
        by_model[type(row)].append(row)
    needs = {model: {field.related_model for field in model._meta.concrete_fields} - {model} for model in by_model}
    for model in TopologicalSorter(needs).static_order():
        if model in by_model:
            model._base_manager.bulk_create(by_model[model], batch_size=500)
