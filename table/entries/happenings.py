"""An event that is no roll, in words."""

from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from sheets.models import Event
from sheets.numbers import signed
from sheets.records import arrivals
from sheets.terms import phrase
from table.entries.rolls import formula_text
from table.entries.titles import BACKED, TITLES
from table.models.effects import SPANS
from table.play import DiceLine, Wording, play_of

BRIEF_MOVES = 3


def cost_notes(data: dict[str, Any], words: dict[str, Any]) -> list[str]:
    times = f" ×{data['count']}" if "count" in data else ""
    return [f"{words.get(key, key)}{times}"] if (key := data.get("duration")) else []


def _effect_notes(data: dict[str, Any]) -> list[str]:
    if over := data.get("over"):
        return [_("No longer in effect: %(name)s") % {"name": ", ".join(over)}]
    if data.get("span") == "rounds":
        number = data.get("number", 1)
        return [ngettext("for %(number)s round", "for %(number)s rounds", number) % {"number": number}]
    return [str(SPANS[data["span"]])] if data.get("span") in SPANS else []


def _handing(data: dict[str, Any]) -> Wording:
    """Such as "Handed over: Rope ×2", and "Maren → The stash"."""
    stash, names = _("The stash"), data["names"]
    way = {"in": [*names, stash], "out": [stash, *names]}.get(data.get("stash", ""), names)
    times = f" ×{data['number']}" if data.get("number", 1) != 1 else ""
    return Wording(TITLES["hand"] % {"name": data["name"] + times}, [DiceLine([], " → ".join(way))])


def tell_happening(event: Event, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    play = play_of(event.campaign.system)
    if event.kind == "hand":
        return _handing(data)
    if teller := play.tellers.get(event.kind):
        return teller(data)
    what = words.get(data.get("what", "")) or data.get("name") or _("Dice")
    slots = {**words, "name": "", "number": "", **data, "what": what}
    title = _("Done again") if data.get("redo") else TITLES.get(event.kind) or play.titles.get(event.kind, "")
    title = BACKED.get(event.kind, title) if data.get("names") else title
    told = Wording(phrase(title, **slots), [], wordy=event.kind in play.wordy_events)
    told.quote = data.get("text") or data.get("reason", "")
    if event.kind == "request" and "dice" in data:
        harm = _("Harm")
        told.lines.append(DiceLine(data["dice"], f"{formula_text(data['formula'])} → {harm} {data['total']}"))
    elif "dice" in data and "what" in data:  # Of a roll that it recalls.
        told.lines.append(DiceLine(data["dice"], str(what)))
    if event.kind in ("power", *play.counter_events) and data.get("name"):
        told.notes.append(data["name"])
    told.notes += filter(None, [data.get("word"), ", ".join(data.get("names", ()))])
    told.notes += [str(words.get(key, key)) for key in data.get("options", ()) if key]
    told.notes += arrivals.notes(data, words) if event.kind == arrivals.KIND else ()
    told.notes += cost_notes(data, words)
    told.notes += _effect_notes(data)
    return told


def _whole_wounds(moves: list[dict[str, Any]], health: tuple[str, ...]) -> list[dict[str, Any]]:
    """Join the moves of a wound that came off two of someone's counters."""
    joined: list[dict[str, Any]] = []
    for move in moves:
        last = joined[-1] if joined else move
        if last["who"] == move["who"] and len({last["what"], move["what"]}.intersection(health)) == 2:
            joined[-1] = {**move, "old": last["old"] + move["old"], "new": last["new"] + move["new"]}
        else:
            joined.append(move)
    return joined


def damage_to(name: str, amount: int) -> str:
    said = ngettext("%(amount)s damage to %(name)s", "%(amount)s damage to %(name)s", amount)
    return said % {"amount": amount, "name": name}


def tell_moves(event: Event, moves: list[dict[str, Any]], words: dict[str, Any]) -> str:
    """Such as "3 damage to Maren" or "XP +1"."""
    health, said = play_of(event.campaign.system).health, []
    if event.kind != "edit":
        moves = _whole_wounds(moves, health)
    for move in moves[:BRIEF_MOVES]:
        by, who = move["new"] - move["old"], move["who"]
        if move["what"] in health and by < 0 and event.kind != "edit":
            said.append(damage_to(who, -by))
        else:
            said.append(f"{words.get(move['what'], move['what'])} {signed(by)}" + (f" ({who})" if who else ""))
    return ", ".join(said + ["…"] * (len(moves) > BRIEF_MOVES))
