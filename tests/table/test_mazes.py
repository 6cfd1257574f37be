import re
from io import BytesIO

import pytest
from django.utils import translation

from sheets.models import Event
from sheets.polymorph.game_tables import BROUGHT, game_table
from sheets.systems import vocabulary
from table.models import Roll
from table.transfer.campaigns.importing import Arrival
from tests.cast import words_of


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
    assert f"Books {verdict}" in (entry := mazes.boris.log()[0])
    assert ("Both dice succeed" in entry, "Both dice fail" in entry) == ("Critical" in verdict, verdict == "Fumble")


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
    offer = "Get back up" if after[0] else "Apply: Marked"
    assert offer in anna.log()[0] and offer not in mazes.boris.log()[0]
    anna.do("take_result", seq)
    assert state() == after and "already" in anna.refused("take_result", seq)
    assert "applied" not in " ".join(anna.log())
    mazes.gm.do("void", seq)
    assert state() == (0, 1, False, False)


def test_a_lone_die_is_its_own_verdict(mazes):
    for faces, is_lone in [([3], True), ([mazes.anna.stats.die, 1], False)]:
        mazes.anna.roll("effect", *faces)
        newest = re.search(r"<article.*?</article>", mazes.anna.get("log").text, re.S)[0]
        assert ("lone-die" in newest) == is_lone != ("sentence" in newest)


@pytest.mark.parametrize("language", ["en", "ru"])
def test_an_unchanged_edition_means_what_the_games_own_does(mazes, language):
    mazes.gm.client.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    for key, lines in BROUGHT.items():
        assert ("Marked" in (text := edition(mazes, key).text) or "Wounded" in text) == (language == "en")
        with translation.override("en"):
            table = game_table(mazes.campaign.settings, key, vocabulary(mazes.campaign))
            assert [set(table.result(low)["effects"]) for low, _high, _does in lines] == [set(x[2]) for x in lines]


def tick(cast, table, place, numbers, effect, on="on"):
    cast.gm.do("set_outcome", table.pk, place=place, numbers=numbers, effect=effect, on=on)


def effects(cast):
    table = game_table(cast.campaign.settings, "door", vocabulary(cast.campaign))
    return [" ".join(each.effects) for each in table.results]


def test_the_odds_and_a_roll_follow_the_ticks_and_not_the_words(mazes):
    anna, table = mazes.anna, edition(mazes, "door", text="1-2 Конец пути\n3+ Dead")
    assert (effects(mazes), anna.sheet.door_odds.now) == (["dead", ""], "50%")
    tick(mazes, table, 1, "3+", "healing"), tick(mazes, table, 1, "3+", "healing")
    assert "Конец пути (Death)" in words_of(anna.get("reference").text)
    assert not anna.roll("door", 3).failed and "roll next: Healing" in anna.log()[0]
    anna.edit(anna.stats, hearts=0)
    assert anna.roll("door", 2).failed and anna.stats.dead
    tick(mazes, table, 0, "1–2", "dead", on="")
    assert (effects(mazes), anna.sheet.door_odds.now) == (["", "healing"], "100%")
    assert "Outcomes: changed" in mazes.gm.get("library").text
    mazes.gm.undo()
    assert effects(mazes) == ["dead", "healing"]
    for place, numbers in ((0, "1"), (2, "5")):
        assert "just changed" in mazes.gm.refused("set_outcome", table.pk, place=place, numbers=numbers, effect="full")
    mazes.gm.edit(table, text="1-2 Конец пути\n4+ Dead")
    assert anna.sheet.door_odds.now == "?"
    mazes.gm.do("remove", "librarytable", table.pk)
    assert anna.sheet.door_odds.now == "75%"


def test_a_result_keeps_its_ticks_while_it_is_rewritten_and_moved(mazes):
    table = edition(mazes, "door")
    for text in (
        "1 The end\n2-3 A scar\n4+ Up",
        "1-2 The end\n A scar\n4+ Up",  # Its number is being typed again.
        "1-2 The end\n3 A scar\n4+ Up",
        "1-2 Darkness\n4+ Up",  # It is cut, and then pasted.
        "1-2 Darkness\n4 Limp\n5-7 Up\n8+ A scar",
    ):
        mazes.gm.edit(table, text=text)
    assert effects(mazes) == ["dead", "", "marked full", "marked healing"]
    mazes.gm.undo()  # Much of the typing, at once.
    assert effects(mazes) == ["dead", "marked healing", "marked full"]


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("1-2 You die.\n3+ Up, not Marked", ["dead", ""]),
        ("1-3 Смерть\n4+ Метка, всё полное", ["dead", "marked full"]),
        ("1 Dead, unless a friend helps\n2+ You cheat death; Wounded", ["", "wounded"]),
    ],
)
def test_an_edition_from_before_outcomes_keeps_its_meaning(mazes, text, meant):
    table = mazes.campaign.librarytables.create(name="Door", replaces="door", text=text, shown=True)
    assert effects(mazes) == meant
    mazes.gm.edit(table, text=re.sub(r"(?m) .*", " Dead", text))
    assert effects(mazes) == meant


def test_outcomes_travel_in_a_campaigns_file(mazes):
    tick(mazes, edition(mazes, "door", text="1 The end\n3+ Up"), 1, "3+", "dead")
    list((arrival := Arrival(BytesIO(mazes.gm.get("export_campaign").getvalue()))).steps())
    assert [each.keys for each in arrival.seat.campaign.librarytables.get().read_outcomes()[:2]] == [["dead"]] * 2


def test_an_edited_table_decides_and_a_hidden_one_is_not_told(mazes):
    anna, table = mazes.anna, edition(mazes, "door", text="1-2 Death\n3+ A scar, not Marked")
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
    assert all(part in mazes.boris.log()[0] for part in ("Spends Treasure", "3 → 1", "A bribe"))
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


def test_a_condition_is_named_on_its_button_and_in_the_entry(mazes):
    anna = mazes.anna
    anna.edit(anna.stats, stressed=True, tired=True)
    page = words_of(anna.get("sheet", anna.pk).text)
    assert "Tired: disadvantage chases" in page and "disadvantage a fight" not in page
    anna.roll("physical", 3, 2)
    assert "Disadvantage Tired" in anna.log()[0]
    anna.roll("mental", 1, 2)
    assert "with “Stressed” no class or Edge can help" in anna.log()[0]
    anna.roll("physical", 3, option="")
    assert "Tired" not in anna.log()[0]


def test_danger_is_explained_as_the_campaign_has_it(polymorph):
    def explained():
        return words_of(polymorph.anna.get("glossary").text)

    assert "dangerous action" in explained()
    polymorph.configure(danger_track=False)
    assert "Danger" not in explained()
    polymorph.configure(game="mazes")
    assert "A hazard's number" in explained() and "dangerous action" not in explained()
