"""Undoing an entry, alone or together with those in its way."""

from collections import defaultdict
from copy import copy
from hashlib import sha256
from typing import Any

from django.core.exceptions import PermissionDenied
from django.utils.translation import gettext as _

from sheets.characters import keeping_asides
from sheets.characters.party import Party
from sheets.inputs import Refusal
from sheets.models import PAGE, Audience, Change, Event
from sheets.records import history, rows, spare_pictures
from sheets.records.journal import Pen
from sheets.records.replay import key_of
from sheets.records.undo import may_undo, written_by_players
from sheets.records.viewer import Viewer
from sheets.terms import phrase
from table.entries import in_log
from table.models import Ask
from table.play import play_of
from table.undo.plan import Contradiction, Plan, counts

NAMED = 4  # In a refusal. The rest are counted.


class InTheWay(Refusal):
    """Other entries must go too. `together` is a digest of them, so that agreeing undoes no others."""

    def __init__(self, message: str, together: str) -> None:
        super().__init__(message)
        self.together = together


def take_back(pen: Pen, entry: Event, *, again: bool = False, together: str = "", page: Viewer | None = None) -> None:
    """Undo an entry or void a roll or, with `again`, count a voided one. A refusal names only what `page` may show."""
    seat = Viewer(pen.campaign, pen.seat)
    viewer = page or seat
    if counts(entry) == again:
        raise Refusal(_("This has already been undone."))
    plan = Plan(pen.campaign, [entry])
    if not _may_undo(seat, [each for each in plan.undone if each not in plan.sequels]):
        raise PermissionDenied
    if plan.rolls and not seat.is_gm and entry.seat_id != seat.seat_id:  # What a GM has voided stays so.
        raise PermissionDenied
    try:
        while more := plan.in_the_way():
            plan = Plan(pen.campaign, [*plan.entries, *more])
    except Contradiction as found:
        advice = _("These undos contradict each other, so set it right by hand.")
        raise Refusal(f"{_naming(viewer, found.undos)} {advice}") from found
    others, ask = plan.entries[1:], phrase(_("Ask the [gm] to undo it."))
    if not _may_undo(seat, list(plan.undone)):
        raise Refusal(f"{_naming(viewer, [*others, *plan.sequels])} {ask}")
    if not all(map(viewer.sees, others)):
        advice = _("Undo it on the dashboard.") if all(map(seat.sees, others)) else ask
        raise Refusal(f"{_naming(viewer, others)} {advice}")
    if others and together != (digest := sha256(str(sorted(each.seq for each in others)).encode()).hexdigest()[:16]):
        raise InTheWay(_naming(viewer, others), digest)
    _carry_out(pen, plan)


def _may_undo(viewer: Viewer, events: list[Event]) -> bool:
    if viewer.is_gm:  # No other entry is about a player's own record, or a text from before the party edited it.
        events = [each for each in events if each.audience == Audience.WHISPER or each.kind in ("edit", "undo")]
    elif any(each.kind == "roll" and each.seat_id != viewer.seat_id for each in events):
        return False
    every, changes = Change.everything.filter(event__in=events).select_related("character"), defaultdict(list)
    for change in every:
        changes[change.event_id].append(change)
    written = written_by_players(every)
    return all(may_undo(viewer, each, changes[each.pk], written) for each in events)


def _naming(viewer: Viewer, events: list[Event]) -> str:
    seen, party = sorted(filter(viewer.sees, events), key=lambda each: each.seq), Party(viewer.campaign)
    names = [_name(viewer, each, party) for each in seen[:NAMED]]
    if not names:
        return _("Nothing was changed: something later rests on this.")
    names += [_("and %(count)s more") % {"count": len(seen) - NAMED}] if len(seen) > NAMED else []
    return _("Nothing was changed. In the way: %(entries)s.") % {"entries": "; ".join(names)}


def _name(viewer: Viewer, event: Event, party: Party) -> str:
    """Name an entry as the log does or, if it is not there, as a sheet's history does."""
    entry = in_log(event, party, gm=viewer.is_gm)
    if entry.brief or not (change := event.changes.first()):
        return entry.brief_for("")
    told = history.describe(change, party.words)
    what = _("%(row)s: changed") % {"row": told.what} if told.has_values else told.what
    return f"{what} ({entry.who})"


def _carry_out(pen: Pen, plan: Plan) -> None:
    named = next(iter(plan.entries[0].flips), plan.entries[0].seq)
    first = min(plan.undone, key=lambda each: (each.seq != named, each.seq))
    scope = _scope(pen, first, [each for each in plan.undone if each not in plan.sequels and each.undoable])
    _ensure_room(plan)
    spare_pictures.refuse_cleared(plan.values.values())
    keeping_asides.vet_undo(plan.undone, ((plan.replay.rows[key], values) for key, values in plan.values.items()))
    moves = _write(pen, plan, scope)
    _turn(pen, plan)
    others = {each.seq: undone for each, undone in plan.undone.items() if each != first}
    pen.event(
        "undo",
        first.character,
        **scope,
        logged=any(each.logged and each.undoable for each in plan.undone),
        whose=first.author,
        of=first.seq,
        redo=not plan.undone[first] or None,
        undone=sorted(seq for seq in others if others[seq]) or None,
        redone=sorted(seq for seq in others if not others[seq]) or None,
        along=len(plan.entries) - 1 or None,
        gm={"moves": moves} if moves else None,
    )


def _scope(pen: Pen, first: Event, events: list[Event]) -> dict[str, Any]:
    """Give the audience of the first entry, unless the others have another."""
    changing = [each for each in events if each.kind != "roll"]  # What a roll changes is on a sheet for all to see.
    if any(not each.is_public and _audience(each) != _audience(first) for each in changing):
        return {"audience": Audience.SECRET, "reader_id": None}
    return _audience(first)


def _audience(event: Event) -> dict[str, Any]:
    return event.roll.scope if event.kind == "roll" else {"audience": event.audience, "reader_id": event.reader_id}


def _ensure_room(plan: Plan) -> None:
    """One entry deletes from one list of a kind at most, but for rows that only commands make, which have no limit."""
    lists = defaultdict(list)
    for row in plan.rows_coming_back():
        lists[type(row), getattr(row, f"{row.campaign_path.split('__')[0]}_id")].append(row)
    for back in lists.values():
        if back[0].editable:
            rows.ensure_room(back[0].siblings(), len(back))


def _write(pen: Pen, plan: Plan, scope: dict[str, Any]) -> list[dict[str, Any]]:
    """Change the rows. If GMs may read more moves than the entry's other readers, give all of them."""
    moves, withheld = [], False
    changing = ((plan.replay.rows[key], values) for key, values in plan.values.items())
    # Showing or hiding concerns everyone, whoever its readers are.
    rows.load_readers(row for row, values in changing if getattr(row, "shown_when", "") not in values)
    for key, values in plan.values.items():
        row = plan.replay.rows[key]
        before = copy(row)
        for name, value in values.items():
            telling = plan.told_by(key, name)
            is_open = any(each.is_public or _audience(each) == scope for each in telling)
            pen.change(row, name, value, show=is_open)
            if telling:
                who, what = row.move(name)
                moves.append({"who": who, "what": what, "old": getattr(before, name), "new": value})
                withheld |= not is_open
        # Rows that have come to point at it by name since.
        for other, named in row.knock_on(before) if "name" in values else ():
            if (other.kind_name(), other.pk) not in plan.replay.rows:
                pen.set(other, **named)
    return moves if withheld else []


def _turn(pen: Pen, plan: Plan) -> None:
    """Mark the entries, and the earlier undos that no longer hold."""
    events, turned = pen.campaign.events, {each.seq: undone for each, undone in plan.undone.items()}
    spent = _spent(pen, turned)
    off = [each.pk for each, undone in plan.undone.items() if undone and each.undoable]
    events.filter(pk__in=[*off, *(each.pk for each in spent)]).update(undone=True)
    events.filter(pk__in=[each.pk for each, undone in plan.undone.items() if not undone]).update(undone=False)
    pen.touch(*(each.topic for each in (*plan.undone, *spent) if each.logged))
    pen.touch(*(topic for each in plan.undone for topic in each.topics if not topic.startswith(PAGE)))
    for row in {plan.replay.rows[key_of(each)] for each in plan.replay.own}:  # Even if it stands as it did.
        pen.touch(*row.retract(()))
    for roll, voided in plan.rolls.items():
        pen.store(roll, voided=voided)
        if roll.request_id and not voided:
            Ask.objects.filter(request=roll.request_id, character=roll.event.character).update(roll=roll)
        play_of(pen.campaign.system).void(pen, roll)


def _spent(pen: Pen, turned: dict[int, bool]) -> list[Event]:
    """Find the undos of which nothing holds, once these entries are undone or not."""
    undos = pen.campaign.events.filter(seq__gt=min(turned), kind="undo", undone=False)
    concerned = [each for each in undos if each.flips.keys() & turned.keys()]
    named = pen.campaign.events.filter(seq__in={seq for each in concerned for seq in each.flips})
    undone = {each.seq: not counts(each) for each in named.select_related("roll")} | turned
    return [each for each in concerned if all(undone.get(seq) != left for seq, left in each.flips.items())]
