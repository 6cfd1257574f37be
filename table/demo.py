"""One lived-in campaign of each system, played out through the same commands as a real one."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.db import transaction
from django.urls import reverse

from sheets import campaigns, rows
from sheets.godbound import commands as hero
from sheets.godbound.models import Gift, Project, Word
from sheets.godbound.words import ATTRIBUTES
from sheets.journal import Pen, writing
from sheets.models import Audience, Campaign, Character, Draft, Item, Seat
from sheets.systems import SYSTEMS
from table import rolls, sessions, story
from table.godbound import commands as godbound
from table.models import Clock, Foe, Hazard, Note
from table.play import Attempt

KEEPER = "(demo)"  # Holds each demo's GM seat, which is how they are found again. No account can have this name.
PLAYERS = ("Anna", "Boris", "Вера", "Глеб")

# Name, places in the array, three Facts, weapon, Word, and a gift with its text and cost.
HEROES = [
    ("Maren", "021345", "Raised in a drowned city; Harbour pilot; Sworn to the Lantern Company", "medium",
     "Sea", "Call the tide", "The nearest water rises to where I point.", "scene"),
    ("Oswin", "451023", "Born on a pilgrim road; Temple healer; Last priest of a small god", "light",
     "Dawn", "First light", "Nothing that I look at can stay hidden.", "in_use"),
    ("Веснянка", "504231", "Дочь паромщика; Проводница караванов; Братство колодцев", "light",
     "Река", "Брод", "Любая река мне по колено.", "scene"),
    ("Ратибор", "130452", "Сирота пограничной войны; Странствующий кузнец; Гильдия солеваров", "heavy",
     "Огонь", "Горн в груди", "Железо гнётся в моих руках.", "scene"),
    ("Sable", "345102", "Child of the high pastures; Court astronomer; Agent of the river guilds", "light",
     "Night", "Step between stars", "I leave one shadow and come out of another.", "scene"),
]  # fmt: skip
PERSONAS = [
    ("Ilsa", "4", "Mage", "Fire", "Summoning"),
    ("Brann", "8", "Sellsword", "Shield wall", "Old scars"),
    ("Лада", "6", "Следопыт", "Зоркий глаз", "Верный пёс"),
    ("Тихон", "10", "Страж", "Крепкая спина", "Знахарство"),
    ("Wren", "6", "Smuggler", "Light fingers", "Old maps"),
]


def _seat_party(pen: Pen, answers: list[dict[str, str]]) -> list[Character]:
    """One character for each player. The last is left ready-made."""
    seats = [*(campaigns.add_seat(pen, name) for name in PLAYERS), None]
    creation = SYSTEMS[pen.campaign.system].creation
    return [
        creation(pen.campaign, Draft(answers=each)).finish(pen, seat) for each, seat in zip(answers, seats, strict=True)
    ]


@contextmanager
def _as_player(pen: Pen, character: Character) -> Iterator[None]:
    gm, pen.seat = pen.seat, character.seat or pen.seat
    yield
    pen.seat = gm


def _play(pen: Pen, character: Character, what: str, says: str = "") -> None:
    with _as_player(pen, character):
        if says:
            rolls.say(pen, character, says, Audience.PUBLIC)
        roll = rolls.roll_for(pen, character, Attempt(what))
        while roll.is_open:
            rolls.answer(pen, roll, roll.outcome, True)


def _start_session(pen: Pen) -> None:
    sessions.start_session(pen, [seat.pk for seat in pen.campaign.seats.all()])


def _prepare(pen: Pen, clock: str, handout: tuple[str, str], secret: tuple[str, str]) -> None:
    rows.add(pen, Clock(campaign=pen.campaign, name=clock, size=6, filled=2, shown=True))
    rows.add(pen, Note(campaign=pen.campaign, name=secret[0], text=secret[1]))
    rows.add(pen, note := Note(campaign=pen.campaign, name=handout[0], text=handout[1]))
    story.share(pen, note, None, True)


def _godbound(pen: Pen) -> None:
    kinds = ("origin", "profession", "affiliation")
    answers = [
        {"name": name, **dict(zip((*ATTRIBUTES, *kinds), (*places, *facts.split("; ")), strict=True))}
        for name, places, facts, *_rest in HEROES
    ]
    party = _seat_party(pen, answers)
    for character, (*_answers, weapon, word, gift, text, cost) in zip(party, HEROES, strict=True):
        hero.add_weapon(pen, character, weapon)
        rows.add(pen, Word(character=character, name=word))
        rows.add(pen, Gift(character=character, name=gift, word=word, text=text, cost=cost))
    maren, oswin, vesnyanka, ratibor, _spare = party
    rows.add(pen, Gift(character=maren, name="Skin of the seal", word="Sea", protects="hardiness"))
    rows.add(pen, Item(character=maren, name="Brass sounding line"))
    rows.add(pen, Project(character=maren, name="Raise the drowned quarter", scope=2, difficulty=2, influence=1))
    rows.edit(pen, maren, "description", "Salt in her hair, and a debt in every port.")
    rows.edit(pen, ratibor.stats, "armour", "medium")

    _start_session(pen)
    _prepare(
        pen,
        "The bells wake",
        ("The harbourmaster's letter", "Come at **low tide**. Bring no iron, and *do not answer the bells*."),
        ("Who rings the bells", "The harbourmaster's drowned brother. He wants a funeral, not a war."),
    )
    story.bring_in(pen, Foe(campaign=pen.campaign, name="Bell warden", hit_dice=4, ac=5, attack_bonus=4), 2)
    story.keep_for_later(pen, pen.campaign.foes.all()[0])
    _play(pen, maren, "wisdom", "I sound the channel before we go in.")
    _play(pen, ratibor, "strength", "Я подниму решётку.")
    story.step_several(pen, party[:4], "xp", 3)
    godbound.new_day(pen)
    sessions.end_session(pen)

    _start_session(pen)
    story.step_several(pen, [ratibor], "hp", -3)
    with _as_player(pen, vesnyanka):
        hero.use_gift(pen, vesnyanka.gifts.get())
    _play(pen, vesnyanka, "dexterity")
    _play(pen, oswin, "charisma", "We come to bury him, not to fight.")


def _polymorph(pen: Pen) -> None:
    questions = ("name", "die", "class_name", "feature1", "feature2")
    ilsa, brann, lada, tikhon, _spare = _seat_party(pen, [dict(zip(questions, each, strict=True)) for each in PERSONAS])
    rows.add(pen, Item(character=ilsa, name="Tallow candles", quantity=5))
    rows.edit(pen, ilsa, "description", "Talks to the lamp, and it answers.")

    _start_session(pen)
    _prepare(
        pen,
        "The tide",
        ("Carved over the door", "*Take what you carried in.*\n\n- three keys\n- one of them is a lie"),
        ("The third key", "It opens the sea gate, and floods the lower hall."),
    )
    story.bring_in(pen, Hazard(campaign=pen.campaign, name="Salt wight"), 1)
    _play(pen, lada, "physical", "Я спущусь первой.")
    rows.step(pen, pen.campaign.settings, "darkness", 5, "the barrow door closes")
    _play(pen, brann, "conflict")
    _play(pen, tikhon, "resistance")
    rows.step(pen, pen.campaign.settings, "darkness", -5, "daylight at last")
    sessions.end_session(pen)

    _start_session(pen)
    rows.step(pen, tikhon.stats, "danger", 1)
    _play(pen, brann, "physical")
    _play(pen, ilsa, "mental", "What do the carvings say?")


STORIES = {"godbound": ("The Drowned Bells", _godbound), "polymorph": ("The Salt Barrow", _polymorph)}


@transaction.atomic
def make() -> dict[str, Seat]:
    """Each demo's GM seat. One that is there already is left as it is."""
    keeper = User.objects.select_for_update().get_or_create(username=KEEPER, defaults={"is_active": False})[0]
    seats = {holder.campaign.system: holder.seat for holder in keeper.holdings.all()}
    for system, (name, play) in STORIES.items():
        if system not in seats:
            seats[system] = campaigns.found(name, system, "GM")
            campaigns.sit(keeper, seats[system])
            with writing(seats[system]) as pen:
                play(pen)
    return {system: seats[system] for system in STORIES}


def links(gm: Seat) -> dict[str, Any]:
    campaign: Campaign = gm.campaign
    players = []
    for seat in campaign.seats.filter(is_gm=False):
        sheet = seat.characters.first() or campaign
        players.append({"name": seat.name, "link": seat.link, "sheet": sheet.get_absolute_url()})
    return {
        "id": campaign.pk,
        "gm": gm.link,
        "dashboard": reverse("dashboard", args=[campaign.pk]),
        "display": campaign.display_link,
        "join": campaign.join_link,
        "players": players,
    }
