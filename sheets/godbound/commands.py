"""What a hero does on the sheet: spend and release Essence, take up a weapon, gain a level."""

from django.utils.translation import gettext as _

from rules import godbound
from sheets.godbound.creation import usual_weapon
from sheets.godbound.models import Commitment, Fact, Gift
from sheets.godbound.sheet import HeroSheet
from sheets.inputs import Refusal
from sheets.models import Character
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import vocabulary


def take_essence(pen: Pen, character: Character, name: str, purpose: str, duration: str) -> None:
    """Commit one point. The caller's event says what for."""
    words = vocabulary(pen.campaign)
    if not HeroSheet(character, words).free_essence:
        raise Refusal(_("%(essence)s: no point is free.") % {"essence": words["essence"]})
    pen.add(Commitment(character=character, name=name, purpose=purpose, duration=duration))


def commit(pen: Pen, character: Character, name: str, duration: str) -> None:
    take_essence(pen, character, name, "other", duration)
    pen.event("commit", character, name=name, duration=duration)


def use_gift(pen: Pen, gift: Gift) -> None:
    character = gift.character
    if gift.cost == "in_use" and gift.is_in_use:
        raise Refusal(_("“%(name)s” is already in use.") % {"name": gift.name})
    if gift.cost:
        take_essence(pen, character, gift.name, "gift", gift.cost)
    pen.event("gift", character, name=gift.name, word=gift.word, duration=gift.cost, text=gift.text)


def work_miracle(pen: Pen, character: Character, word: str, text: str) -> None:
    take_essence(pen, character, word, "miracle", "day")
    pen.event("miracle", character, word=word, duration="day", text=text)


def release(pen: Pen, commitment: Commitment) -> None:
    pen.set(commitment, deleted=True)
    pen.event("release", commitment.character, name=commitment.name, duration=commitment.duration)


def add_weapon(pen: Pen, character: Character, pattern: str) -> None:
    rows.add(pen, usual_weapon(character, pattern))


def level_up(pen: Pen, character: Character, level: int, fact: str) -> None:
    """`level` is the one that the player was shown, so a stale page cannot add a second."""
    hero = character.stats
    if level != hero.level + 1 or level > godbound.MAX_LEVEL:
        raise Refusal(_("The level is already %(level)s.") % {"level": hero.level})
    before = hero.max_hp
    pen.set(hero, level=level)
    pen.change(hero, "hp", min(9999, hero.hp + hero.max_hp - before), step=True)
    if fact:
        rows.ensure_room(character.facts.all())
        pen.add(Fact(character=character, name=fact))
    pen.event("level", character, level=level, text=fact)
