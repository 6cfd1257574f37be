"""What a Godbound GM does: rounds, awards and the passing of time."""

from typing import Any

from django.db.models import QuerySet

from rules import godbound
from sheets.characters import trackers
from sheets.dice import Dice
from sheets.godbound.models import Commitment, Hero, StashedPoint
from sheets.models import Audience, Character, Draft
from sheets.records.journal import Pen
from table import effects, offers, rolls, sessions
from table.play import Result, die


def roll_scores(pen: Pen, draft: Draft) -> None:
    """Once for each new hero, and in the log for all to see."""
    if draft.rolled:
        return
    roller, shown = Dice(), []
    for _score in godbound.Attribute:
        faces = [roller(6) for _die in range(4)]
        draft.rolled.append(godbound.rolled_score(faces))
        shown += [die(6, face, dropped=place == faces.index(min(faces))) for place, face in enumerate(faces)]
    sessions.arrive(pen, Audience.PUBLIC)
    rolls.record(pen, None, "scores", Result({"dice": shown}))


def _heroes(pen: Pen) -> list[Hero]:
    heroes = Hero.objects.filter(character__campaign=pen.campaign, character__deleted=False, character__retired=False)
    return list(heroes.select_related("character"))


def _spend_fury(pen: Pen, heroes: list[Hero], rounds: int = 999) -> dict[str, Any]:
    """Some rounds of each Divine Fury and its aftermath, or all. Returns what the entry says of Furies that end."""
    raging = [hero for hero in heroes if hero.fury_rounds]
    for hero in heroes:
        pen.do(hero, "count_down", "fury_rounds", rounds)
    names = [hero.character.name for hero in raging if not (hero.fury_rounds or hero.character.hidden)]
    ending = "fury_over" if any(hero.helpless_rounds for hero in raging if not hero.character.hidden) else "fury_ends"
    return {"names": names, "options": [ending]} if names else {}


def in_a_fight(pen: Pen) -> bool:
    """Whether turns are marked. If so, the caller's event rests on the fight's start."""
    if fighting := bool(pen.campaign.settings.round):
        pen.do(pen.campaign.settings, "need", "round")
    return fighting


def set_round(pen: Pen, number: int) -> None:
    """`number` is the round that the GM was offered, so a second tap skips none. 0 ends the fight."""
    if number == (before := pen.campaign.settings.round):
        return
    heroes, passed = _heroes(pen), max(0, number - max(1, before))
    moment = "round" if number else "fight_over"
    for hero in () if before else heroes:
        pen.do(hero, "join_fight", "fury_rounds")
    ended = _spend_fury(pen, heroes, passed) if number else _spend_fury(pen, heroes)
    ended["over"] = effects.let_pass(pen, moment, number=number, rounds=passed)
    pen.set(pen.campaign.settings, round=number)
    for hero in heroes:
        pen.set(hero, acted=False, frayed=False)
    pen.let_pass(pen.campaign.foes.filter(saved=False), moment)
    if number:
        offers.end_round(pen)
    else:
        offers.withdraw(pen)
    pen.event(moment, number=number or None, rounds=passed or None, **ended)


def _played(pen: Pen) -> QuerySet[Character]:
    """Give those for whom time passes: the party, and the hidden characters, whom the GM plays."""
    return Character.in_play(pen.campaign) | pen.campaign.characters.filter(hidden=True)


def _release(pen: Pen, moment: str) -> None:
    pen.let_pass(Commitment.objects.filter(character__in=_played(pen)).select_related("character"), moment)
    pen.let_pass(StashedPoint.objects.filter(whole__campaign=pen.campaign), moment)
    pen.let_pass(pen.campaign.foes.filter(saved=False), moment)


def end_scene(pen: Pen) -> None:
    _release(pen, "scene")
    offers.withdraw(pen)
    trackers.refill(pen, "scene")
    pen.event("scene", over=effects.let_pass(pen, "scene"), **_spend_fury(pen, _heroes(pen)))


def new_day(pen: Pen) -> None:
    _release(pen, "day")
    played = Hero.objects.filter(character__in=_played(pen)).select_related("character")
    heroes = list(played.order_by("character__hidden", "pk"))  # The entry tells of the party first.
    _spend_fury(pen, heroes)
    for hero in heroes:
        pen.do(hero, "fill", "hp")
    offers.withdraw(pen)
    trackers.refill(pen, "scene", "day")
    pen.event("day", over=effects.let_pass(pen, "day"))
