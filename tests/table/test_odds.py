"""The odds on a button are what its real roll gives, over every face."""

import json
import re
from fractions import Fraction
from html import unescape
from itertools import product
from unittest.mock import Mock

import pytest
from icepool import d

from sheets.characters.party import Party
from sheets.dice import Dice
from sheets.inputs import Refusal
from sheets.numbers import percent
from sheets.records.journal import writing
from table.models import Request
from table.play import Attempt, play_of
from tests.table.tabs import element


def printed(html):
    """For each roll button on a page: the tables of its odds, from ticked options to what is shown."""
    buttons = re.findall(r'<button[^>]*name="what" value="(\w+)"(.*?)</button>', html, re.S)
    tables = {what: re.findall(r'data-odds="([^"]*)"', body) for what, body in buttons}
    return {what: [json.loads(unescape(each))["labels"] for each in found] for what, found in tables.items() if found}


def labels(odds):
    return json.loads(odds.table)["labels"]


def chance(sheet, what, sides, options=(), *, pays=False, pen=None, **attempt):
    """Rolls every face, or every pair, and says no to each question but the price."""
    play = play_of(sheet.character.campaign.system)

    def works(faces):
        dice = Dice(" ".join(map(str, faces)))
        result = play.roll(pen, sheet, Attempt(what, dice, options=frozenset(options), **attempt))
        roll = Unsaved(result, what)
        while roll.outcome in ("competence", "price"):
            roll.outcome, roll.answers = play.answer(roll, pays and roll.outcome == "price")
        return roll.outcome != "failure"

    try:
        return Fraction(sum(works([face]) for face in range(1, sides + 1)), sides)
    except Refusal:  # It needs two dice.
        return Fraction(sum(map(works, product(range(1, sides + 1), repeat=2))), sides**2)


class Unsaved:
    """A roll that is its own event."""

    def __init__(self, result, what):
        self.event, self.data = self, {**result.data, "what": what}
        self.outcome, self.answers = result.outcome, result.answers


def test_half_a_percent_rounds_up():
    assert [percent(Fraction(*each)) for each in [(1, 8), (3, 8), (1, 3), (2, 3)]] == ["13%", "38%", "33%", "67%"]


def test_checks_and_saves_on_the_sheet_and_the_dashboard(godbound):
    anna = godbound.anna
    godbound.configure(full_rules=True)
    anna.edit(anna.stats, strength=19, charisma=3, level=4, armour="heavy", evasion_hindered=True, spirit_bonus=20)
    sheet, buttons = anna.sheet, printed(anna.get("sheet", anna.pk).text)
    card = element(godbound.gm.get("dashboard").text, f"member-{anna.pk}") + godbound.gm.get("card", anna.pk).text
    assert len(buttons) == 9 and buttons == printed(card)
    for what, [table] in buttons.items():
        for ticked, label in table.items():
            named = str(sheet.facts[0].pk) if "fact" in ticked else ""
            assert label == percent(chance(sheet, what, 20, ticked.split(), named=named)), (what, ticked)
    assert buttons["wisdom"][0]["fact hard"] == percent((d(20) + 13 + 4 - 4).probability(">=", 21))
    assert buttons["evasion"][0][""] == percent((d(20) + 4 + 1 - 4).probability(">=", 16))


def test_attacks(godbound):
    anna = godbound.anna
    anna.do("add_weapon", anna.pk, pattern="medium")
    foes = [godbound.add_opponent("Wight", ac=ac) for ac in (9, 7, 5, 3)]
    sheet = anna.sheet
    with writing(anna.seat) as pen:
        rolled = [chance(sheet, "attack", 20, pen=pen, weapon=sheet.weapons[0].pk, target=foe.pk) for foe in foes]
    assert rolled == [(d(20) + 3 + foe.ac).probability(">=", 20) for foe in foes]
    shown = " · ".join(f"{foe.ac}:\N{NO-BREAK SPACE}{percent(each)}" for foe, each in zip(foes, rolled, strict=True))
    assert shown in anna.get("sheet", anna.pk).text


@pytest.mark.parametrize(("darkness", "top_face_first"), [(0, False), (3, False), (3, True), (5, False), (5, True)])
def test_every_action_of_every_die(polymorph, darkness, top_face_first):
    polymorph.configure(darkness=darkness, top_face_first=top_face_first)
    character = polymorph.anna.character
    for die in (4, 6, 8, 10):
        character.stats.die = die
        sheet = Party(character.campaign).sheet(character)
        for what, action in sheet.actions.items():
            paid_labels = labels(action.paid_odds)
            for ticked, label in labels(action.odds).items():
                plain, paid = (chance(sheet, what, die, ticked.split(), pays=pays) for pays in (False, True))
                assert label == percent(plain), (die, what, ticked)
                assert paid_labels[ticked] == (f"{percent(paid)} if paid" if paid != plain else "")


@pytest.mark.parametrize("darkness", [0, 3, 5])
def test_the_buttons_of_mazes_under_every_condition(polymorph, darkness):
    anna = polymorph.anna
    polymorph.configure(game="mazes", darkness=darkness)
    anna.edit(anna.stats, stressed=True, tired=True, hurt=True, marked=True)
    sheet, buttons = anna.sheet, printed(anna.get("sheet", anna.pk).text)
    assert list(buttons) == ["mental", "physical", "conflict", "resistance", "door"]
    for what, tables in buttons.items():
        for ticked, label in tables[0].items():
            assert label == percent(chance(sheet, what, 4, ticked.split(), pen=Mock())), (what, ticked)
    assert sheet.actions["physical"].odds.now == percent(chance(sheet, "physical", 4, sheet.preset)) == "25%"
    assert sheet.chaos_odds == percent(chance(sheet, "chaos", 4))


def test_advantage_is_either_of_two_dice(polymorph):
    good = d(8).map(lambda face: int(face in (2, 3, 8)))
    table = labels(polymorph.boris.sheet.actions["mental"].odds)
    assert table["advantage"] == percent((2 @ good).probability(">=", 1))
    assert table["disadvantage"] == percent((2 @ good).probability(2))


def test_the_roll_against_danger(polymorph):
    sheet = polymorph.boris.sheet
    for danger in range(10):
        sheet.stats.danger = danger
        assert sheet.danger_odds == percent(chance(sheet, "danger", 8)) == percent(d(8).probability(">", danger))


@pytest.mark.parametrize(
    ("system", "what", "sides", "terms"),
    [
        ("godbound", "wisdom", 20, {"difficulty": -4}),
        ("godbound", "spirit", 20, {"difficulty": -4}),
        ("polymorph", "mental", 4, {"disadvantage": "on"}),
    ],
)
def test_a_requests_button(request, system, what, sides, terms):
    cast = request.getfixturevalue(system)
    cast.ask(what, cast.anna, **terms)
    sheet, asked = cast.anna.sheet, Request.objects.get()
    [table] = printed(cast.anna.get("table").text)[what]
    for ticked, label in table.items():
        named = str(sheet.facts[0].pk) if "fact" in ticked else ""
        options = play_of(system).imposed(asked, frozenset(ticked.split()))
        assert label == percent(chance(sheet, what, sides, options, named=named))
    assert table[""] != play_of(system).odds(sheet, what).now
