"""What is done at a Polymorph table besides rolling."""

from django.utils.translation import gettext as _

from sheets import outcomes
from sheets.characters import trackers
from sheets.inputs import Refusal
from sheets.models import PAGE, Audience, Character, LibraryTable
from sheets.polymorph.game_tables import game_table
from sheets.polymorph.models import Persona
from sheets.polymorph.sheet import PersonaSheet
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.systems import vocabulary
from table import effects, offers


def rest(pen: Pen) -> None:
    personas = Persona.objects.filter(character__in=Character.in_play(pen.campaign))
    for persona in personas.select_related("character"):
        for tracker in filter(pen.campaign.pieces.get, ("hearts", "stars", "star")):
            pen.do(persona, "rest", tracker)
    offers.withdraw(pen)
    trackers.refill(pen, "rest")
    pen.event("rest", over=effects.let_pass(pen, "rest"))


def spend(pen: Pen, character: Character | None, what: str, amount: int, purpose: str, secret: bool = False) -> None:
    """A character's Stars or, with none, the party's Treasure."""
    words = vocabulary(pen.campaign)
    row, name = character.stats if character else pen.campaign.settings, words[what]
    kept = [key for key, *_rest in PersonaSheet(character, words).trackers] if character else []
    if not (what in kept if character else pen.campaign.pieces["treasure"]):
        raise Refusal(_("This game does not have that: %(what)s.") % {"what": name})
    if (left := getattr(row, what)) < amount:
        raise Refusal(_("There is not enough to spend. %(what)s: %(left)s.") % {"what": name, "left": left})
    pen.do(row, "spend", what, amount)
    audience, reader = (Audience.SECRET, character and character.seat_id) if secret else (Audience.PUBLIC, None)
    pen.event("spend", character, audience=audience, reader_id=reader, what=what, reason=purpose)


def edition_of(pen: Pen, key: str) -> LibraryTable:
    """The library's copy of one of the game's tables, made when the GM first wants to change it."""
    words = vocabulary(pen.campaign)
    table = game_table(pen.campaign.settings, key, words)
    if table.edition:
        return table.edition
    text = "\n".join(f"{each.line.numbers} {each.line.text}" for each in table.results)
    entry = LibraryTable(campaign=pen.campaign, name=str(words[key]), shown=True, dice="own", text=text, replaces=key)
    entry.outcomes = outcomes.write([outcomes.Outcome.of(each.line, each.effects) for each in table.results])
    pen.touch(PAGE)  # It may be the first entry, which puts the Library in the bar.
    rows.add(pen, entry)
    return entry


def set_outcome(pen: Pen, edition: LibraryTable, place: int, numbers: str, effect: str, on: bool) -> None:
    """Tick or untick one thing that a result does. It is known by its place, from 0, and its numbers as shown."""
    found = edition.read_outcomes()
    if place >= len(edition.table.lines) or found[place].numbers != numbers:
        raise Refusal(_("This result has just changed. Look at the table again."))
    if (effect in found[place].keys) != on:
        found[place].keys = [key for key in found[place].keys if key != effect] + [effect] * on
        pen.set(edition, outcomes=outcomes.write(found))
        pen.event("edit", logged=False, audience=Audience.BLIND)


def add_ship(pen: Pen, name: str, die: int) -> Character:
    rows.ensure_room(pen.campaign.characters.all())
    ship = Character(campaign=pen.campaign, name=name, companion=True)
    pen.add(ship)
    Persona.objects.create(character=ship, die=die, ship=True, star=0)
    pen.event("create", ship)
    return ship
