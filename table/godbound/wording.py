"""Godbound's rolls in words."""

from collections.abc import Iterator
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from sheets.godbound.words import ATTRIBUTES, SAVES
from sheets.numbers import signed
from sheets.plain_links import as_words
from sheets.terms import phrase
from table.entries import cost_notes
from table.godbound import sentences
from table.models import Roll, Target
from table.play import DiceLine, Wording, die
from table.reckonings import of_kind

TITLES = {
    "commit": gettext_lazy("%(essence)s −1"),
    "release": gettext_lazy("%(essence)s +1"),
    "gift": gettext_lazy("%(gift)s: %(name)s"),
    "release_several": gettext_lazy("%(essence)s +%(number)s"),
    "use": gettext_lazy("Power: %(name)s"),
    "foe_power": gettext_lazy("Power: %(name)s"),
    "enters": gettext_lazy("Joins the fight"),
    "fury": "[Fury]",
    "fury_ends": gettext_lazy("[Fury] is over"),
    "fury_over": gettext_lazy("[Fury] is over: five helpless rounds follow"),
    "miracle": "[Miracle]",
    "level": "[Level] %(level)s",
    "round": gettext_lazy("Round %(number)s"),
    "fight_over": gettext_lazy("The fight is over"),
    "scene": gettext_lazy("The scene ends"),
    "day": gettext_lazy("A new day"),
}
EXPLAINED = (*ATTRIBUTES, *SAVES, "attack", "damage", "fray", "morale")
MAX_NAMED = 3  # In the title of a foe's turn. Its lines name every victim.
MAX_REPEATED = 3  # More faces than this are read from the dice alone.
# As in table/entries/titles.py.
LOG_WORDS = """
    ac applied attack breaks build chart check cohesion contest ease exceed fails feature full gained halves hits holds
    less lost miss month morale most must natural needs negates or paid points problem project protected restore rival
    saves straight strength tactics tie trouble waiting worse yet
    атаковать без восстановить ждём защитой или кд крепок меньше месяц накопить нанесён напрямую натуральная
    неприятностей ничья новая нужно оплачено ослабить особенность очки под полностью половина получена попадает
    попаданий потеряна применяет проблему проблемы провален проверка проект промах силы сломлен соперника состязание
    спасбросков спасбросок сплочённость тактика удался урона хуже выбросить apart falling распад попадание
    новый новое новые получен получено получены потерян потеряно потеряны
    крепка крепко крепки сломлена сломлено сломлены
"""


def _term(value: int) -> str:
    return f" {'+' if value > 0 else '−'} {abs(value)}" if value else ""


def _sum(data: dict[str, Any], words: dict[str, Any]) -> str:
    """Such as "14 + 4 (Caravan guard) = 18, needs 11". A player's view of a foe's roll lacks some parts."""
    if not data.get("mods") and "target" not in data:
        return ""  # The die says it all.
    text = str(data["dice"][0]["face"])
    for mod in data.get("mods", ()):
        why = mod.get("name") or (phrase("[level]") if mod.get("why") == "level" else words.get(mod.get("why")))
        text += _term(mod["value"]) + (f" ({why})" if why else "")
    if data.get("mods"):
        text += f" = {signed(data['total'], plus=False)}"
    return _("%(sum)s, needs %(target)s") % {"sum": text, "target": data["target"]} if "target" in data else text


def _dealt(amount: int, data: dict[str, Any]) -> str:
    return _("Damage: %(amount)s") % {"amount": of_kind(amount, data.get("damage_kind", ""))}


def _damage(damage: dict[str, Any], data: dict[str, Any]) -> DiceLine:
    """Such as "5 + 1 by the chart → Damage: 2". Players get only the total of a foe's."""
    text = _dealt(damage["total"], data)
    if "dice" not in damage:
        return DiceLine([], text)
    repeated = damage["dice"] if len(damage["dice"]) <= MAX_REPEATED else ()
    faces = (" + " if damage["straight"] else ", ").join(str(each["face"]) for each in repeated)
    how = _("straight") if damage["straight"] else _("by the chart")
    return DiceLine(damage["dice"], f"{faces}{_term(damage.get('modifier', 0))} {how} → {text}".lstrip())


def _scores(data: dict[str, Any], words: dict[str, Any]) -> Wording:
    sets = [data["dice"][start : start + 4] for start in range(0, len(data["dice"]), 4)]
    scores = [str(sum(one["face"] for one in each if not one.get("dropped"))) for each in sets]
    lines = [DiceLine(each, f"= {score}") for each, score in zip(sets, scores, strict=True)]
    return Wording(str(words["scores"]), lines, sentence=", ".join(scores), wordy=True)


def _morale(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    text = str(data["total"])
    if "target" in data:
        text = _("%(sum)s, needs %(target)s or less") % {"sum": text, "target": data["target"]}
    verdict = phrase(_("[Morale] holds")) if roll.succeeded else phrase(_("[Morale] breaks"))
    return Wording(str(words["morale"]), [DiceLine(data["dice"], text)], verdict, roll.outcome)


def _verdict(roll: Roll, data: dict[str, Any]) -> str:
    if "dice" not in data:
        return str(data["damage"]["total"])
    if data["what"] != "attack":
        return _("Success") if roll.succeeded else _("Failure")
    if roll.outcome:
        return _("Hit") if roll.succeeded else _("Miss")
    return _("Hits AC %(ac)s or worse") % {"ac": signed(data["best_ac"], plus=False)}


def _save_terms(data: dict[str, Any], words: dict[str, Any]) -> str:
    terms = _("%(save)s halves") if data.get("halves") else _("%(save)s negates")
    return terms % {"save": words[data["save"]]}


def _attacks(data: dict[str, Any], words: dict[str, Any]) -> Iterator[DiceLine]:
    """A line for each target of a power."""
    if "hits" not in data:
        yield DiceLine(data["dice"], _sum(data, words))
    mods = data.get("mods", [])
    for place, hit in enumerate(data.get("hits", ())):
        d20 = data["dice"][place]
        own = {"dice": [d20], "mods": mods, "total": d20["face"] + sum(mod["value"] for mod in mods)}
        if "needs" in data:
            own["target"] = data["needs"][place]
        verdict = _("Hit") if hit else _("Miss")
        yield DiceLine([d20], f"{data['names'][place]}: {_sum(own, words)} → {verdict}")


def _save(target: Target, data: dict[str, Any], words: dict[str, Any]) -> DiceLine:
    """What a target did about the harm: a save, or a power or a defence which leaves none."""
    if target.power or not target.face:
        return DiceLine([], f"{target.name}: " + _("protected") + f" → {_dealt(0, {})}", target.pk)
    verdict = _("saves") if target.defence == Target.Defence.SUCCESS and not target.bought else _("fails the save")
    if data.get("for_gm") or target.character_id:
        verdict = _("%(sum)s, needs %(target)s") % {"sum": verdict, "target": target.needed}
    if target.bought:
        verdict += " → " + _("paid with: %(what)s") % {"what": words["essence"]} + ", " + _("saves")
    if data["what"] != "save":
        verdict += " → " + _dealt(target.due, data)
    return DiceLine([die(20, target.face)], f"{target.name}: {verdict}", target.pk)


def _toll(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> str:
    """Name a power's save while any is awaited, and then give what its targets suffer."""
    waits = "save" in data and any(target.is_awaited for target in roll.aimed_at)
    return str(words[data["save"]]) if waits else sentences.spread(roll, data)


def _progress(roll: Roll, data: dict[str, Any], told: Wording) -> Wording:
    """How far its harm has come."""
    if saver := sentences.settled(roll, data):
        told.verdict, told.tone = str(sentences.suffered(roll, data, saver)), "plain"
    if not roll.voided and any(target.is_awaited for target in roll.aimed_at):
        told.tone = "waiting"
        told.notes.append(_("waiting for saves"))
    if roll.applied:
        told.notes.append(_("damage applied"))
    return told


def _strikes(name: str, made: dict[str, Any], data: dict[str, Any], words: dict[str, Any]) -> DiceLine:
    """A foe's attacks on one hero. Only a GM's copy has the bonus, the target and the damage dice."""
    d20s, parts = made.get("dice", []), []
    if "target" in made and len(d20s) == 1:
        mods = [{"value": bonus} for bonus in made["bonuses"] if bonus]
        own = {"dice": d20s, "mods": mods, "total": d20s[0]["face"] + sum(made["bonuses"]), "target": made["target"]}
        parts.append(_sum(own, words))
    elif "target" in made:
        bonuses = "/".join(signed(bonus) if bonus else "+0" for bonus in made["bonuses"])
        parts.append(_("%(sum)s, needs %(target)s") % {"sum": bonuses, "target": made["target"]})
    if made["count"] > 1:
        parts.append(_("Hits: %(hits)s of %(count)s") % made)
    elif d20s:
        parts.append(_("Hit") if made["hits"] else _("Miss"))
    if made["hits"]:
        parts.append(_dealt(made["total"], data))
    d20s = [each | {"missed": place in made.get("misses", ())} for place, each in enumerate(d20s)]
    harm = [each | {"apart": bool(d20s) and not place} for place, each in enumerate(made.get("damage_dice", ()))]
    return DiceLine([*d20s, *harm], f"{name}: {' → '.join(parts)}")


def _victims(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Iterator[DiceLine]:
    """Give each victim of a foe a line. A save takes the place of one that told only of the damage."""
    lines = [_strikes(*each, data, words) for each in zip(data["names"], data["strikes"], strict=True)]
    if len(lines) != len(roll.aimed_at):  # An imported roll may have lost some of its targets.
        yield from (*lines, *(_save(target, data, words) for target in roll.aimed_at if target.face or target.power))
        return
    for target, line, made in zip(roll.aimed_at, lines, data["strikes"], strict=True):
        if target.power or ("save" in data and target.due and not target.defence):
            yield _save(target, data, words)
        elif not target.face:
            waits = target.is_awaited and not roll.voided
            yield DiceLine(line.dice, line.text + (", " + _("yet to save") if waits else ""), target.pk)
        elif "dice" in made:
            yield from (line, _save(target, data, words))
        else:
            save = _save(target, data, words)
            yield DiceLine([*line.dice, *save.dice], save.text, target.pk)


def _turn(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    """Only a GM is told which attack or power it was. Its tone is plain, as a green tick would read as good news."""
    title = _("A power") if data.get("by_power") else str(words["attack"])
    title += f": {data['name']}" if data.get("name") else ""
    title += f" → {', '.join(data['names'])}" if len(data["names"]) <= MAX_NAMED else ""
    told = Wording(title, [], _("Hit") if roll.succeeded else _("Miss"))
    if data.get("by_power") and "dice" not in data and roll.aimed_at:  # Nothing was rolled to hit.
        told.verdict = _toll(roll, data, words)
    told.lines += _victims(roll, data, words)
    told.notes += [*cost_notes(data, words), *([_save_terms(data, words)] if "save" in data else [])]
    told.quote = as_words(data.get("text", ""))
    return _progress(roll, data, told)


def _power(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    title = str(TITLES["gift" if data["source"] == "word" else "use"]) % {**words, "name": data["name"]}
    told = Wording(f"{title} → {', '.join(data['names'])}" if "names" in data else title, [], _verdict(roll, data))
    told.tone, told.quote = roll.outcome or "plain", as_words(data.get("text", ""))
    told.notes = [*filter(None, [data.get("word")]), *cost_notes(data, words)]
    if "dice" in data:
        told.lines += _attacks(data, words)
    if "damage" in data:
        told.lines.append(_damage(data["damage"], data))
        told.lines += [_save(target, data, words) for target in roll.aimed_at if target.face or target.power]
        told.notes += [_save_terms(data, words)] if "save" in data else []
    if len(roll.aimed_at) > 1 and "dice" not in data:  # The rolled damage may be what none of them suffers.
        told.verdict = _toll(roll, data, words)
    return _progress(roll, data, told)


def _roll(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    what = data["what"]
    if what == "scores":
        return _scores(data, words)
    if what == "morale":
        return _morale(roll, data, words)
    if what == "tactics":
        lines = [DiceLine(data["dice"])] if "dice" in data else []
        return Wording(_("Tactics"), lines, quote=data.get("text", ""), dice_of=roll.pk)
    if what == "save" and "dice" not in data:
        return Wording(str(words["save"]), [_save(target, data, words) for target in roll.aimed_at])
    if "strikes" in data:
        return _turn(roll, data, words)
    if "source" in data:
        return _power(roll, data, words)
    title = f"{words[what]}: {data['name']}" if data.get("name") else str(words[what])
    told = Wording(f"{title} → {data['against']}" if data.get("against") else title, [], _verdict(roll, data))
    told.tone = "success" if roll.succeeded else roll.outcome or "plain"
    if what == "attack" and "foe" in data:
        told.tone = "plain"  # A green tick would read as good news.
    if "dice" in data:
        told.lines.append(DiceLine(data["dice"], _sum(data, words)))
        if (face := data["dice"][0]["face"]) in (1, 20):
            natural = _("natural %(face)s") % {"face": face}
            if what == "attack" or roll.bought:  # Their sentences tell of other things.
                told.notes.append(natural)
            else:
                told.gist = natural
    if "damage" in data:
        told.lines.append(_damage(data["damage"] | data.get("damage_dice", {}), data))
        if roll.applied:
            told.notes.append(_("damage applied"))
    if roll.bought:
        told.notes.append(_("paid with: %(what)s") % {"what": words["essence"]})
    return told


def tell(roll: Roll, data: dict[str, Any], words: dict[str, Any]) -> Wording:
    told = _roll(roll, data, words)
    told.sentence = told.sentence or sentences.tell(roll, data)
    told.wordy |= "source" in data or "strikes" in data
    told.term = data["what"] if data["what"] in EXPLAINED and "source" not in data else ""
    return told
