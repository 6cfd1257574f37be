import re

from django.conf import settings

from sheets.models import LibraryTable
from table.transfer.foundry.readers import Source, Tables
from tests import dice
from tests.cast import words_of
from tests.transfer.support import exported, import_campaign


def table_of(cast, **values):
    return cast.add_row(LibraryTable, **{"name": "Weather", "text": "1-2 Rain\n3-4 Fog", "shown": True, **values})


def test_an_entry_keeps_its_result_and_obeys_secret(cast, faces):
    table = table_of(cast)
    faces(3)
    cast.anna.do("roll_table", table.pk, secret="on")
    cast.gm.edit(table, text="Snow")
    assert "Fog" in cast.anna.log()[0] and "Weather" in cast.anna.log()[0]
    assert "Fog" not in str(cast.boris.log())


def test_a_hidden_table_is_the_gms_until_its_roll_is_revealed(polymorph):
    gm, anna, table = polymorph.gm, polymorph.anna, table_of(polymorph, shown=False, dice="своя")
    assert anna.post("roll_table", table.pk, character=anna.pk).status_code == 404
    assert "Choose who rolls" in gm.refused("roll_table", table.pk)
    dice.script(1)
    gm.do("roll_table", table.pk, character=anna.pk)
    event = gm.last_event
    assert event.data["formula"] == "1d4" and "Weather" not in str(anna.log())
    gm.do("reveal", event.seq)
    assert "Rain" in anna.log()[0]
    gm.do("void", event.seq)
    assert "voided" in anna.log()[0]


def test_a_table_that_cannot_be_rolled_says_why(godbound):
    anna = godbound.anna
    assert "is empty" in anna.refused("roll_table", table_of(godbound, text="").pk)
    assert "no die of their own" in anna.refused("roll_table", table_of(godbound, dice="own").pk, character=anna.pk)
    anna.do("roll_table", table_of(godbound, dice="d6").pk, faces="6")
    assert "no result for this number" in anna.log()[0]


def test_foundrys_tables():
    results = [{"range": [1, 3], "text": "<p>Rain</p><p>2 days</p>"}, {"range": [4, 4], "name": "Fog"}]
    fields = Tables(None).fields(Source({"formula": "1d4", "description": "1 a day", "results": results}, "RollTable"))
    assert fields == {"dice": "1d4", "text": "# 1 a day\n1-3: Rain 2 days\n4: Fog"}
    fields = Tables(None).fields(Source({"system": {"entries": ["Flee", "3 blows"]}}, "tactic"))
    assert fields == {"dice": "", "text": "1: Flee\n2: 3 blows"}


def rolled(person, table, *faces, **form):
    dice.script(*faces)
    person.do("roll_table", table.pk, **form)
    return person.last_event.data


def test_dice_in_a_result_are_rolled_and_logged(godbound):
    anna = godbound.anna
    table = table_of(godbound, text="d4\tFoes\tLoot\n1-3\t[[1d4]] goblins\t\n4\t1к6 wolves\t[[2d6*10|gold]] and a d20")
    assert rolled(anna, table, 1, 3)["text"] == "Foes: 3 goblins" and "1d4 = 3" in anna.log()[0]
    assert rolled(anna, table, 5, 1, 2, faces="4")["text"] == "Foes: 5 wolves; Loot: 30 gold and a d20"
    assert "gold: 2d6*10 = 30" in anna.log()[0]


def test_a_d66_table_takes_two_dice_and_older_rolls_read_as_they_did(godbound):
    anna, table = godbound.anna, table_of(godbound, text="11-36 Rain\n41-66 Fog")
    assert rolled(anna, table, faces="4 2").items() >= {"formula": "d66", "total": 42, "text": "Fog"}.items()
    dice.script(3, 5, 47)
    for text, total in (("к66", 35), ("1d66", 47)):
        anna.do("say", text=text)
        assert anna.last_event.data["total"] == total and text.replace("к", "d") in anna.log()[0]


def test_a_link_rolls_on_its_table_to_a_bounded_depth(godbound):
    anna, loot = godbound.anna, table_of(godbound, name="Loot", group="Hills", text="[[gems|Cut]] near [[Salt Ford]]")
    table_of(godbound, name="Gems", group="Marsh", text="Peat")
    table_of(godbound, name="Gems", group="Hills", text="Opal\n1d4 rubies")
    assert rolled(anna, loot, 1, 2, 3)["text"] == "Cut: 3 rubies near Salt Ford" and "Gems: 1d2 = 2" in anna.log()[0]
    assert rolled(anna, table_of(godbound, name="Echo", text="a [[Echo]]"))["text"] == "a a a a a a Echo"
    assert len(rolled(anna, table_of(godbound, name="Hydra", text="[[Hydra]] " * 50))["also"]) == 30
    assert "too many rolls" in anna.log()[0]


def test_a_hidden_table_under_a_shown_one_is_rolled_for_the_gm_alone(godbound):
    gm, anna = godbound.gm, godbound.anna
    road = table_of(godbound, name="Road", text="[[Assassins|Someone]] and 1d4 crows")
    hidden = table_of(godbound, name="Assassins", text="The duke with 1d12 men", shown=False)
    for person in (anna, gm):
        rolled(person, road, 1, 1, 11, 2)
        assert "Someone: The duke with 11 men and 2 crows" in gm.log()[0] and "Someone and 2 crows" in anna.log()[0]
        assert "players read: “Someone and 2 crows”" in gm.log()[0] and "hidden table" not in anna.log()[0]
    found = anna.get("library", q="assassins").text.count("Road")
    assert not found and not re.search("Assassins|duke|1d12", f"{anna.log()} {anna.get('library').text}")
    gm.edit(hidden, shown=True)
    rolled(anna, road)
    assert "duke" in anna.log()[0]
    gm.edit(hidden, shown=False)
    for shown in (False, True):
        gm.edit(road, shown=shown)
        assert "duke" not in str(anna.log())
    gm.edit(hidden, shown=True)
    assert "duke" in str(anna.log())


def test_an_own_die_is_each_rollers(polymorph):
    table = table_of(polymorph, dice="own", text="1 Ouch\n2+ Fine")
    assert [rolled(each, table, character=each.pk)["formula"] for each in (polymorph.anna, polymorph.boris)] == [
        "1d4",
        "1d8",
    ]


def test_the_rows_are_shown_as_they_are_read_in_the_readers_language(godbound):
    gm, table = godbound.gm, table_of(godbound, text="Sky\n2, 12 <Snow>\n3-6 Rain\n127\n7-11 Fog")
    rows = "Heading: Sky 2d6 Result Chance 2, 12 <Snow> 5.6% 3–6 Rain 38.9% 7–11 Fog 55.6%"
    assert rows in words_of(godbound.anna.get("library").text)
    editor = words_of(gm.get("editor", "librarytable", table.pk).text)
    assert rows in editor and "Line 4 is left out" in editor
    gm.client.cookies[settings.LANGUAGE_COOKIE_NAME] = "ru"
    editor = words_of(gm.get("editor", "librarytable", table.pk).text)
    assert "2к6" in editor and "5,6%" in editor and "Строка 4" in editor


def test_an_export_keeps_what_rolls_led_to_and_where_they_stood(godbound):
    gm, road = godbound.gm, table_of(godbound, name="Road", text="[[Spies]], [[Road]] [[2x1d4|crows]]")
    table_of(godbound, name="Spies", text="1d6 men", shown=False)
    rolled(godbound.anna, road)
    gm.do("roll_in_text", "note", gm.add("note", "Lair", text="[[d66|fire]]").pk, "text", roll="d66|fire")
    twin = import_campaign(exported(godbound.campaign)).seat.campaign
    rolls = [list(each.events.filter(kind="roll").order_by("seq").values("data")) for each in (godbound.campaign, twin)]
    assert rolls[0] == rolls[1] and len(rolls[0]) == 2


def test_the_editor_names_a_link_that_leads_to_no_table(godbound):
    table_of(godbound, name="Gems", shown=False)
    table = table_of(godbound, text="1 [[gems#rare|A gem]]\n2 [[Gmes]]\n3 [[2d6|coins]]")
    editor = godbound.gm.get("editor", "librarytable", table.pk).text
    assert re.findall("No table is named “(.*?)”", editor) == ["Gmes"]


def test_a_players_roll_in_the_library_is_their_characters(cast):
    cast.anna.do("roll_table", table_of(cast).pk)
    assert cast.anna.last_event.character == cast.anna.character
