"""What a Mazes sheet asks of one who has fallen, and what follows a death."""

import re

import pytest

from sheets.models import Character
from tests.cast import words_of
from tests.pages.support import markdown, start
from tests.table.tabs import Tab, element


@pytest.fixture
def anna(polymorph):
    polymorph.configure(game="mazes", darkness=3)
    return polymorph.anna


def banner(html):
    found = re.search(r'<p class="notice fallen".*?</p>', html, re.S)
    return words_of(found[0]) if found else ""


def asked_of(person, of=None):
    return banner(person.get("sheet", (of or person).pk).text)


def test_the_sheet_follows_the_last_roll_since_the_fall(polymorph, anna):
    anna.roll("door", 2)
    anna.edit(anna.stats, hearts=0)
    assert "Tap “Death's Door”" in asked_of(anna)
    seq = anna.roll("door", 2).event.seq
    assert asked_of(anna) == "Death's Door: 2. Apply: Marked"
    anna.do("take_result", seq)
    assert "Tap “Healing”" in asked_of(anna)
    back = anna.roll("healing", 1).event.seq
    assert "Tap “Death's Door”" in asked_of(anna)
    polymorph.gm.do("void", back)
    seq = anna.roll("healing", 3).event.seq
    assert asked_of(anna) == "Healing: 3. Get back up (Wounded)"
    anna.do("take_result", seq)
    assert asked_of(anna) == ""
    polymorph.gm.do("void", seq)
    assert "Tap “Healing”" in asked_of(anna)


def test_a_blind_roll_moves_only_the_gms_banner(polymorph, anna):
    anna.edit(anna.stats, hearts=0)
    roll = anna.roll("door", 4, blind="on")
    assert "Tap “Death's Door”" in asked_of(anna) and "Get back up" in asked_of(polymorph.gm, anna)
    assert [each for each in roll.event.topics if "fallen" in each] == [f"fallen:{anna.pk}:gm"]


def test_a_death_with_hearts_left_waits_and_is_in_no_recap(polymorph, anna):
    polymorph.gm.do("start_session", present=[anna.seat.pk, polymorph.boris.seat.pk])
    seq = anna.roll("door", 1).event.seq
    assert not anna.stats.dead and "Apply: Death" in anna.log()[0] and "story ends" not in anna.log()[0]
    assert "Death" not in words_of(anna.get("recap", session=1).text)
    anna.do("take_result", seq)
    assert anna.stats.dead and "Death" in words_of(anna.get("recap", session=1).text)


def test_after_a_death_the_seat_goes_on_with_the_living(polymorph, anna):
    older = polymorph.add_player("Vera", name="Edwy")
    polymorph.gm.do("give_character", anna.pk, seat=older.seat.pk)
    older.edit(older.stats, dead=True)
    assert asked_of(older) == "The story ends here. Take another character" and asked_of(polymorph.boris, older) == ""
    assert Character.own(older.seat).pk == anna.pk
    boxes = re.findall(r'name="characters" value="(\d+)"\s+checked', polymorph.gm.get("dashboard").text)
    assert str(anna.pk) in boxes and str(older.pk) not in boxes


def replaced(cast, person):
    """Kill this player's character, and have them take a ready-made one."""
    stats = person.stats
    heir = Character.objects.create(campaign=cast.campaign, name="Frol")
    type(stats).objects.create(character=heir, die=6, hearts=6)
    person.edit(stats, hearts=0)
    person.roll("door", 1)
    person.do("take_character", heir.pk)
    return stats.character, heir


def test_the_dead_come_last_and_their_card_retires_them(polymorph, anna):
    gm = polymorph.gm
    start(polymorph)
    dead, heir = replaced(polymorph, anna)
    assert not any("applied" in entry for entry in anna.log())
    gm.do("end_session")
    for page in (("sheet", heir.pk), ("table",)):
        offer = anna.get(*page).text.partition("keep-offer-")[2]
        assert re.findall(r"Keep a copy: (\w+)", offer) == ["Frol", dead.name]
    tab = Tab.of(gm, "dashboard")
    assert re.findall(r'id="member-(\d+)"', tab.shown()) == [str(pk) for pk in (polymorph.boris.pk, heir.pk, dead.pk)]
    card = element(gm.get("dashboard").text, f"member-{dead.pk}")
    assert gm.url("edit", "character", dead.pk, "retired") in card and gm.url("roll", dead.pk) not in card
    gm.edit(dead.stats, dead=False), tab.assert_follows()
    assert "retire-" not in tab.shown()


def test_the_recap_tells_who_got_up_and_who_came(polymorph, anna):
    boris = polymorph.boris
    start(polymorph)
    boris.edit(boris.stats, hearts=0)
    boris.do("take_result", boris.roll("healing", 5).event.seq)
    dead, _heir = replaced(polymorph, anna)
    told = re.findall(
        r"- \*\*(.*)\*\*: (.*)", markdown(polymorph.gm, 1).partition("What happened")[2].partition("#")[0]
    )
    name = boris.stats.character.name
    assert told == [
        (name, "Down"), (name, "Back up"), (dead.name, "Down"), (dead.name, "Death"), ("Frol", "Enters the story"),
    ]  # fmt: skip
