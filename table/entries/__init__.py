"""An event in words, in the active language. The log, the recap and the CSV all read it from here."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from django.utils.translation import gettext as _

from sheets.characters.party import Party
from sheets.models import Audience, Event
from sheets.numbers import signed
from sheets.records import history
from sheets.terms import phrase
from table.entries.entry import Entry
from table.entries.happenings import cost_notes, damage_to, tell_happening, tell_moves
from table.entries.namesakes import labelled, load_namesakes
from table.entries.rolls import formula_text, revealed_by, roll_of, tell_roll
from table.entries.titles import TITLES
from table.models import Roll
from table.play import DiceLine, play_of
from table.reckonings import arithmetic

__all__ = [
    "Entry",
    "cost_notes",
    "describe",
    "formula_text",
    "in_log",
    "labelled",
    "load_namesakes",
    "roll_of",
    "spectacles",
]

MILESTONES = ("session_start", "session_end", "tier", "time_passes")


def spectacles(system: str) -> tuple[str, ...]:
    """List the kinds of event that the display shows as large as a roll, unless they are undone."""
    return ("request", "session_start", "session_end", *play_of(system).spectacles)


def _change_undone(first: Event, words: dict[str, Any], *, gm: bool, again: bool) -> str:
    """Name the change of an event that has no words, as a history does but with no values."""
    change = first.changes.first()
    if change is None:
        return ""
    if not gm and not (change.character_id and change.character_id == first.character_id):
        if first.kind != "edit":  # Such as an opponent's numbers.
            return ""
        change.label = ""  # A record may have been hidden since.
    told = history.describe(change, words)
    if not told.has_values:
        return _undone(told.what, again)
    sentence = _("Done again: the edit of %(what)s") if again else _("Undone: the edit of %(what)s")
    return sentence % {"what": told.what}


def _undone(what: str, again: bool) -> str:
    return (_("Done again: %(what)s") if again else _("Undone: %(what)s")) % {"what": what}


def _undone_with(event: Event, words: dict[str, Any], gm: bool) -> list[str]:
    """Say what kinds of entry went with the first. It quotes no name, as one may be withdrawn later."""
    readable = (Audience.PUBLIC, *((Audience.SECRET, Audience.BLIND) if gm else ()))
    others = event.campaign.events.filter(seq__in=event.data.get("undone", ()), logged=True, audience__in=readable)
    titles, names = {**TITLES, **play_of(event.campaign.system).titles}, []
    for kind, data in others.order_by("seq").values_list("kind", "data"):
        title = str(words.get(data.get("what"), "") if kind == "roll" else titles.get(kind, "")).partition(":")[0]
        names.append("" if "%(" in title else title if kind == "roll" else phrase(title))
    named = list(dict.fromkeys(filter(None, names)))
    return [*named, "…"] if named and not all(names) else named


def _name_undone(entry: Entry, event: Event, words: dict[str, Any], gm: bool, party: Party | None) -> None:
    """The first entry is read as it is now, so a name that has been withdrawn since is not told again."""
    first = event.campaign.events.select_related("roll").filter(seq=event.data["of"], seq__lt=event.seq).first()
    readable = (Audience.PUBLIC, event.audience, *((Audience.SECRET, Audience.BLIND) if gm else ()))
    if first and first.kind != "undo" and first.audience in readable:
        told, again = describe(first, words, gm=gm, party=party), bool(event.data.get("redo"))
        if told.brief:
            entry.title = _undone(told.brief_for(entry.who), again)
        else:
            entry.title = _change_undone(first, words, gm=gm, again=again) or entry.title
    if along := event.data.get("along"):
        if names := _undone_with(event, words, gm):
            entry.notes.append(_("undone with it: %(what)s") % {"what": ", ".join(names)})
        else:
            entry.notes.append(_("other entries with it: %(count)s") % {"count": along})


def _secrecy(event: Event, roll: Roll | None) -> str:
    if event.audience == Audience.BLIND and (event.kind == "handout" or event.data.get("withdrawn")):
        return _("withdrawn")
    if to := event.data.get("to"):
        return _("only for: %(name)s") % {"name": to}
    if roll and roll.revealed:
        return _("revealed")
    if event.audience == Audience.BLIND:
        return phrase(_("only the [gm] sees this"))
    return _("secret") if event.audience == Audience.SECRET else ""


def describe(event: Event, words: dict[str, Any], *, gm: bool = False, party: Party | None = None) -> Entry:
    """Put into words an event that the reader may see. With a `party`, namesakes are told apart."""
    if revealed := revealed_by(event):
        return describe(revealed, words, gm=gm, party=party)
    event = labelled(event, party) if party else event
    data = {**event.data, **(event.data.get("gm", {}) if gm else {}), "for_gm": gm}
    roll = roll_of(event)
    entry = Entry(**vars(tell_roll(event, roll, data, words) if roll else tell_happening(event, data, words)))
    entry.who = data.get("foe") or data.get("bearer") or event.subject or event.author
    entry.rolled = roll is not None
    entry.large = entry.rolled or (event.kind in spectacles(event.campaign.system) and not event.undone)
    entry.by = event.author if event.author != entry.who else ""
    if event.kind in ("join", "leave", "merge"):  # Written in a GM's name, but about someone else.
        entry.who = data.get("was") or data.get("name", "")
    elif event.kind in (*MILESTONES, *play_of(event.campaign.system).milestones):
        entry.who, entry.milestone = "", True
    for move in data.get("moves", ()):
        old, new = (signed(move[key], plus=False) for key in ("old", "new"))
        change = f"{words.get(move['what'], move['what'])} {old} → {new}"
        entry.moves.append(f"{move['who']}: {change}" if move["who"] not in ("", event.subject) else change)
    reckoned = roll.reckonings if roll else data.get("reckonings", ())
    for each in reckoned:
        whose = "" if each["who"] == event.subject and not roll else f"{each['who']}: "
        entry.lines.append(DiceLine([], whose + arithmetic(each)))
    if event.flips and event.pk:
        _name_undone(entry, event, words, gm, party)
    entry.brief, entry.names_who = entry.title or tell_moves(event, data.get("moves", []), words), not entry.title
    if reckoned and not entry.brief:
        entry.brief = damage_to(reckoned[0]["who"], 0)
    if event.kind in play_of(event.campaign.system).counter_events and data.get("name"):
        entry.brief += f", {data['name']}"
    if tier := data.get("tier"):
        entry.tier = str(words[tier])
    if data.get("typed"):
        entry.notes.append(_("real dice"))
    if roll and roll.voided and (event.character_id or not event.undone):
        entry.notes.append(_("voided"))
    elif event.undone:
        entry.notes.append(_("undone"))
    entry.secrecy, entry.struck = _secrecy(event, roll), event.undone or bool(roll and roll.voided)
    if not gm and (names := data.get("withheld")):
        _withhold(entry, names)
    return entry


def in_log(event: Event, party: Party, *, gm: bool = False) -> Entry:
    """Describe an event for a list of entries, where namesakes must be told apart."""
    return describe(event, party.words, gm=gm, party=party)


def _withhold(entry: Entry, names: list[str]) -> None:
    """Replace the names of characters that the GM has hidden since."""
    found = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, sorted(names, key=len, reverse=True)))})(?!\w)")
    unnamed = partial(found.sub, _("Someone"))
    entry.title, entry.brief = unnamed(entry.title), unnamed(entry.brief)
    entry.lines = [replace(line, text=unnamed(line.text)) for line in entry.lines]
    entry.moves, entry.notes = list(map(unnamed, entry.moves)), list(map(unnamed, entry.notes))
