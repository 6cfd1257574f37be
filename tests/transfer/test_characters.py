"""Gloaming's own character files, edited by hand."""

import pytest

from sheets.godbound.words import ATTRIBUTES
from sheets.inputs import Refusal
from sheets.people import campaigns
from tests.transfer.support import import_character

STATS = dict.fromkeys(ATTRIBUTES, 12) | {"level": 1}
HERO = {"gloaming": "character", "version": 1, "system": "godbound", "name": "Finch", "stats": STATS}


def test_a_missing_score_or_level_is_named(host):
    character, warnings = import_character(host, HERO | {"stats": STATS | {"wisdom": None, "level": ""}})
    assert (character.stats.wisdom, character.stats.level) == (10, 1)
    assert warnings == [
        "The file has no score for these, so they are 10: Wisdom.",
        "The file has no level, so it is 1.",
    ]


def test_a_long_line_in_place_of_dice_is_not_cut_and_kept(host):
    character, warnings = import_character(host, HERO | {"stats": STATS | {"fray_dice": "я" * 300}})
    assert (character.stats.fray_dice, len(warnings)) == ("1d8", 1)


def test_the_formats_words_may_be_typed_any_way(host):
    file = HERO | {"gloaming": " Character", "system": "ＧＯＤＢＯＵＮＤ", "stats": STATS | {"armour": "Heavy "}}
    character, warnings = import_character(host, file)
    assert (character.stats.armour, warnings) == ("heavy", [])


def test_trackers_that_are_left_out_start_full(host):
    assert import_character(host, HERO | {"stats": {"level": "2"}})[0].stats.hp == 12
    maze = campaigns.found("Maze", "polymorph", "GM")
    persona = import_character(maze, HERO | {"system": "polymorph", "stats": {"die": "8"}})[0].stats
    assert (persona.die, persona.hearts, persona.stars) == (8, 8, 2)


def test_a_role_cannot_be_guessed(db):
    with pytest.raises(Refusal, match="Role: “12” is not one of: 4, 6, 8, 10"):
        import_character(
            campaigns.found("Maze", "polymorph", "GM"), HERO | {"system": "polymorph", "stats": {"die": 12}}
        )


def test_what_cannot_be_used_is_named(host):
    file = HERO | {"name": "", "colour": "red", "portrait": "AAAA", "items": ["Rope", {"name": "Oil", "quantity": -2}]}
    character, warnings = import_character(host, file)
    assert (character.name, character.portrait) == ("Unnamed", None)
    assert list(character.items.values_list("name", "quantity")) == [("Rope", 1), ("Oil", 0)]
    assert warnings == [
        "“colour” means nothing to Gloaming and was left out.",
        "Name: This cannot be empty. Now: “Unnamed”.",
        "Oil · Quantity: “-2” is not a whole number from 0 to 999999999. Now: “0”.",
        "The portrait was left out. This is not a still WebP picture in base64, at most 512 pixels a side.",
    ]


def test_text_that_a_database_would_choke_on(host):
    assert import_character(host, HERO | {"notes": "a\0b\ud800\r\nc"})[0].notes == "ab\ufffd\nc"


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ({"notes": "x" * 100_001}, "the limit is 100000"),
        ({"items": ["Coin"] * 2001}, "too many items"),
        ({"gifts": 3}, "“gifts” must be a list"),
        ({"stats": None}, "no “stats”"),
    ],
)
def test_refusals(host, more, cause):
    with pytest.raises(Refusal, match=cause):
        import_character(host, HERO | more)
