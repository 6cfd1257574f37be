"""What players have changed on their sheets since the last game session ended."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from django.db.models import Q

from sheets.models import Change, Character
from sheets.records import history
from sheets.records.viewer import Viewer
from sheets.systems import vocabulary

MAX_CHANGES = 300


@dataclass(frozen=True)
class Edited:
    character: Character
    differences: list[history.Difference]
    last: Change


def _net(changes: list[Change]) -> list[Change]:
    """Steps that follow on from each other become one, and what came back to its start is dropped."""
    runs: list[Change] = []
    latest: dict[tuple[Any, ...], Change] = {}
    players = {each.event.seq for each in changes if each.event.seat and not each.event.seat.is_gm}
    for change in changes:
        key, flips = (change.model, change.row, change.field), change.event.flips
        if flips and players.isdisjoint([change.event.seq, *flips]) and change.field != "deleted":
            continue  # A GM took back what no player had done.
        if (run := latest.get(key)) and (run.at, run.new) == (change.at, change.old):
            run.new, run.label, run.event = change.new, change.label, change.event
        elif change.event.seq in players:  # A GM's change only ever takes a player's back.
            runs.append(change)
            latest[key] = change
    gone = {(run.model, run.row) for run in runs if run.field == "deleted" and run.old and run.new}
    return [run for run in runs if run.old != run.new and (run.model, run.row) not in gone]


class Changes:
    """For a GM. `since` is the number of the last game session that ended, if any has."""

    def __init__(self, viewer: Viewer, bookkeeping: tuple[str, ...]) -> None:
        campaign, words = viewer.campaign, vocabulary(viewer.campaign)
        ended = campaign.sessions.exclude(number=campaign.session).order_by("number")
        self.since = ended.values_list("number", flat=True).last()
        events = campaign.events.filter(session=self.since or -1).order_by("seq")
        after = events.values_list("seq", flat=True).last() or 0
        # Whoever removes a row, as the end of a scene may, it is no longer something that a player has added.
        telling = Q(event__seat__is_gm=False) | Q(event__kind="undo") | Q(field="deleted")
        changes = Change.objects.filter(telling, character__campaign=campaign, event__seq__gt=after)
        changes = changes.exclude(field__in=bookkeeping)
        changes = changes.select_related("character", "event__seat")
        changes = changes.defer("character__notes", "character__description", "event__search")
        found = list(changes.order_by("-id")[: MAX_CHANGES + 1])
        self.is_cut = len(found) > MAX_CHANGES
        by_sheet = defaultdict(list)
        for change in _net([change for change in found[:MAX_CHANGES][::-1] if viewer.sees(change.event)]):
            by_sheet[change.character].append(change)
        self.sheets = [
            Edited(character, [history.describe(each, words) for each in own], max(own, key=lambda c: c.event.seq))
            for character, own in by_sheet.items()
            if character
        ]
