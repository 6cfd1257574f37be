import pytest
from django.utils import translation

from sheets.models import Event
from sheets.polymorph.tables import BROUGHT, game_table
from sheets.systems import vocabulary
from table.models import Roll


@pytest.fixture
def mazes(polymorph):
    polymorph.configure(game="mazes", darkness=3, treasure=3)
    return polymorph


def edition(cast, key, **values):
    cast.gm.do("edit_game_table", table=key)
    table = cast.campaign.librarytables.get(replaces=key)
    cast.gm.edit(table, **values)
    return table


@pytest.mark.parametrize(
    ("option", "shown", "verdict"),
    [
        ("advantage", (2, 3), "Critical success"),
        ("advantage", (2, 6), "Success"),
        ("advantage", (5, 6), "Failure"),
        ("disadvantage", (5, 6), "Fumble"),
        ("disadvantage", (2, 6), "Failure"),
        ("disadvantage", (2, 3), "Success"),
    ],
)
def test_critical_and_fumble(mazes, option, shown, verdict):
    mazes.boris.roll("mental", *shown, option=option)
    assert f"Books {verdict}" in mazes.boris.log()[0]


def test_other_games_have_no_criticals(polymorph):
    polymorph.boris.roll("mental", 2, 3, option="advantage")
    assert "Mental Success" in polymorph.boris.log()[0]


@pytest.mark.parametrize(
    ("what", "face", "after"),
    [
        ("door", 2, (0, 1, True, False)),
        ("door", 4, (4, 4, True, False)),
        ("healing", 3, (4, 4, False, True)),
        ("healing", 4, (4, 4, False, False)),
    ],
)
def test_a_result_is_offered_applied_once_and_voided(mazes, what, face, after):
    def state():
        return anna.stats.hearts, anna.stats.stars, anna.stats.marked, anna.stats.wounded

    anna = mazes.anna
    anna.edit(anna.stats, hearts=0, stars=1)
    seq = anna.roll(what, face).event.seq
    assert state() == (0, 1, False, False)
    assert "Apply:" in anna.log()[0] and "Apply:" not in mazes.boris.log()[0]
    anna.do("take_result", seq)
    assert state() == after and "already" in anna.refused("take_result", seq)
    mazes.gm.do("void", seq)
    assert state() == (0, 1, False, False)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_unchanged_edition_means_what_the_games_own_does(mazes, language):
    mazes.gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for key, lines in BROUGHT.items():
        assert ("Marked" in (text := edition(mazes, key).text) or "Wounded" in text) == (language == "en")
        with translation.override("en"):
            table = game_table(mazes.campaign.settings, key, vocabulary(mazes.campaign))
            assert [set(table.result(low)["effects"]) for low, _high, _does in lines] == [set(x[2]) for x in lines]


@pytest.mark.parametrize(
    ("text", "odds"),
    [
        ("1-2 You die.\n3+ Up, not Marked", "50%"),
        ("1-3 Смерть\n4+ Метка", "25%"),
        ("1 Dead\n2+ You cheat death", "?"),
        ("1 Dead, unless a friend helps\n2+ Fine", "?"),
        ("1 Dead\n3+ Fine", "?"),
        ("1 The end\n2+ Fine", "?"),
    ],
)
def test_the_odds_follow_an_edited_table(mazes, text, odds):
    table = edition(mazes, "door", text=text)
    assert mazes.anna.sheet.door_odds.now == odds
    mazes.gm.do("remove", "librarytable", table.pk)
    assert mazes.anna.sheet.door_odds.now == "75%"


def test_an_edited_table_decides_and_a_hidden_one_is_not_told(mazes):
    anna, table = mazes.anna, edition(mazes, "door", text="1-2 Dead\n3+ A scar, not Marked")
    assert anna.roll("door", 2).failed and anna.roll("door", 3).event.data["effects"] == []
    mazes.gm.edit(table, shown=False)
    assert anna.roll("door", 3).event.audience == "blind" and anna.sheet.door_odds.now == "?"
    assert b"A scar" not in anna.get("reference").content and b"A scar" in mazes.gm.get("reference").content


def test_the_first_releases_entries_read_as_before(mazes):
    event = mazes.anna.roll("door", 2).event
    del event.data["effects"]
    Event.objects.filter(pk=event.pk).update(data=event.data)
    assert "your book has the other faces" in mazes.gm.log()[0] and "Apply" not in mazes.gm.log()[0]


def test_spending_takes_a_purpose_and_no_more_than_there_is(mazes):
    anna = mazes.anna
    anna.do("spend", what="treasure", amount=2, purpose="A bribe")
    assert all(part in mazes.boris.log()[0] for part in ("Spent: Treasure", "3 → 1", "A bribe"))
    assert "Treasure: 1" in anna.refused("spend", what="treasure", amount=2, purpose="More")
    assert "What for" in anna.refused("spend", what="stars", character=anna.pk, purpose=" ")
    assert mazes.boris.post("spend", what="stars", character=anna.pk, purpose="Mine").status_code == 403
    anna.do("spend", what="stars", character=anna.pk, purpose="A spell")
    assert anna.stats.stars == 3
    anna.undo()
    assert anna.stats.stars == 4


def test_a_ship_is_everyones_and_has_no_danger_or_star(polymorph, faces):
    polymorph.configure(game="rebel_scum")
    gm, anna = polymorph.gm, polymorph.anna
    gm.do("add_ship", name="Heron", die=8)
    ship = polymorph.campaign.characters.get(name="Heron")
    gm.do("rest")
    faces(2)
    anna.do("roll", ship.pk, what="conflict", option="dangerous")
    assert Roll.objects.get().failed and "to succeed" not in anna.log()[0]
    ship.stats.refresh_from_db()
    assert (ship.stats.die, ship.stats.danger, ship.stats.star) == (8, 0, 0)
    assert anna.get("sheet", ship.pk).context["sheet"].trackers == []
