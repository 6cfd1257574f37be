"""What is undone, hidden or deleted leaves the stage, and its name leaves everything that players read."""

import json
from importlib import import_module

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from sheets.models import LibraryTable
from table.models import Handout, Note, Opponent, Stage
from tests.cast import Person
from tests.table.routes import picture
from tests.table.tabs import Tab
from tests.table.test_downtime import faction
from tests.table.test_secrets import body
from tests.table.test_stage import on_stage, pay
from tests.transfer.support import exported, import_campaign


def read_by_players(cast):
    pages = [cast.boris.get(name) for name in ("table", "log", "export_log", "recap")]
    return " ".join([*map(body, pages), Tab.display(cast).html])


def picture_is_served(cast, row):
    row.refresh_from_db()
    addresses = [cast.boris.url("portrait", row.picture_id)]
    addresses.append(reverse("display_portrait", args=[cast.campaign.display_token, row.picture_id]))
    [status] = {cast.boris.client.get(address).status_code for address in addresses}
    return status == 200


def pictured(cast, row):
    cast.gm.do("upload_picture", row.kind_name(), row.pk, picture=picture())
    return row


@pytest.mark.parametrize("how", ["undo", "untick", "hide all", "delete"])
def test_a_page_leaves_the_stage_and_the_log(godbound, how):
    gm, page = godbound.gm, pictured(godbound, godbound.gm.add("note", "The traitor"))
    gm.do("start_session")
    gm.do("share_pages", shared="on")
    gm.do("stage_picture", "note", page.pk)
    staging, tabs = gm.last_event, [Tab.of(godbound.boris, "table"), Tab.display(godbound), Tab.of(gm, "dashboard")]
    gm.edit(page, name="A friend")
    assert "On the stage: The traitor" in godbound.boris.log()[0]
    if how == "undo":
        gm.undo(staging)
    else:
        gm.do(*{"untick": ("share", page.pk), "hide all": ("share_pages",), "delete": ("remove", "note", page.pk)}[how])
    for tab in tabs:
        tab.assert_follows(how)
    assert "traitor" not in read_by_players(godbound) and godbound.boris.log(q="traitor") == []
    assert on_stage(godbound) == "" and picture_is_served(godbound, page) == (how == "undo")
    assert "Take off" not in tabs[2].rest and "On the stage: The traitor" in " ".join(gm.log())


def test_no_undo_brings_back_what_was_taken_back_but_a_tap_does(godbound):
    gm, page = godbound.gm, pictured(godbound, godbound.gm.add("note", "Letter"))
    gm.do("stage_picture", "note", page.pk)
    gm.do("stage_title", name="Night")
    night = gm.last_event
    gm.do("remove", "note", page.pk)
    assert on_stage(godbound) == "Night"
    gm.undo(night)
    assert on_stage(godbound) == "" and not picture_is_served(godbound, page)
    copy = import_campaign(exported(godbound.campaign)).seat.campaign
    assert not copy.stages.get().is_shown
    gm.do("restore", "note", page.pk)
    assert not picture_is_served(godbound, page)
    gm.do("stage_picture", "note", page.pk)
    assert picture_is_served(godbound, page)


def test_a_page_for_one_seat_leaves_the_stage_with_its_last_reader(godbound):
    gm, page = godbound.gm, godbound.gm.add("note", "Letter")
    seats = [godbound.anna.seat.pk, godbound.boris.seat.pk]
    for seat in seats:
        gm.do("share", page.pk, shared="on", seat=seat)
    gm.do("stage_text", "note", page.pk)
    for seat, left in zip(seats, ["Letter", ""], strict=True):
        gm.do("share", page.pk, seat=seat)
        assert on_stage(godbound) == left
    gm.do("stage_text", "note", page.pk)
    again = gm.last_event
    gm.edit(godbound.campaign.stages.get(), shown=False)
    gm.undo(again)
    assert "Letter" not in read_by_players(godbound)


def test_an_undone_title_can_be_done_again_and_a_later_namesake_takes_nothing_off(godbound):
    gm = godbound.gm
    gm.do("stage_title", name="Night")
    gm.undo(), gm.undo()
    gm.do("remove", "note", gm.add("note", "Night").pk)
    assert on_stage(godbound) == "Night"


def test_a_namesake_with_another_picture_or_in_a_players_diary_takes_nothing_off(godbound):
    gm, anna = godbound.gm, godbound.anna
    anna.do("add_page", name="Oswin")
    own, double, page = Note.objects.get(), gm.add("note", "Oswin"), pictured(godbound, gm.add("note", "Oswin"))
    gm.do("share", page.pk, shared="on")
    gm.do("stage_picture", "note", page.pk)
    gm.do("remove", "note", double.pk)
    assert on_stage(godbound) == "Oswin"
    gm.do("stage_text", "note", page.pk)
    anna.do("remove", "note", own.pk)
    assert on_stage(godbound) == "Oswin"


def test_a_foe_that_is_hidden_again_leaves_the_stage_with_its_name(godbound):
    foe = pictured(godbound, godbound.add_opponent("Regent"))
    godbound.gm.do("stage_picture", "foe", foe.pk)
    tab = Tab.of(godbound.boris, "table")
    godbound.gm.edit(foe, revealed=False)
    tab.assert_follows()
    assert "Regent" not in read_by_players(godbound) and not picture_is_served(godbound, foe)


def test_a_foe_that_leaves_the_field_leaves_the_stage_but_not_the_story(godbound):
    foe = pictured(godbound, godbound.add_opponent("Regent"))
    godbound.gm.do("stage_picture", "foe", foe.pk)
    tab = Tab.display(godbound)
    godbound.gm.do("clear_opponents")
    tab.assert_follows()
    assert on_stage(godbound) == "" and "On the stage: Regent" in godbound.boris.log()[0]


def test_a_faction_takes_its_numbers_and_then_its_actions_with_it(godbound):
    gm, boris = godbound.gm, godbound.boris
    gm.do("start_session")
    guild, cult = (faction(godbound, name, shared=True, revealed=True) for name in ("Guild", "Cabal"))
    gm.do("faction_act", guild.pk, what="trouble")
    gm.do("faction_act", cult.pk, what="trouble")
    gm.do("faction_attack", guild.pk, rival=cult.pk, loss="nothing")
    gm.edit(cult, revealed=False)
    assert [["must exceed" in each for each in person.log()[1:3]] for person in (boris, gm)] == [
        [False, True],
        [True, True],
    ]
    gm.do("share", cult.note_id)
    assert "Cabal" not in read_by_players(godbound) and "Guild Trouble check" in boris.log()[0]
    assert "withdrawn" in gm.log()[0]
    gm.do("share", guild.note_id), gm.do("share", cult.note_id, shared="on")
    assert "Guild" not in read_by_players(godbound) and len(boris.log(q="Cabal Trouble")) == 1
    gm.do("share", guild.note_id, shared="on")
    assert len(boris.log(q="Guild Cabal")) == 1


def test_a_hidden_table_takes_its_rolls_with_it(godbound):
    gm = godbound.gm
    gm.do("start_session")
    table = godbound.add_row(LibraryTable, name="Omens", text="Crows")
    gm.do("roll_table", table.pk)
    gm.do("reveal", gm.last_event.seq)
    gm.edit(table, shown=True)
    gm.do("roll_table", table.pk)
    gm.do("end_session")
    assert len(godbound.boris.log(q="Omens")) >= 2
    gm.edit(table, shown=False)
    assert [word for word in ("Omens", "Crows") if word in read_by_players(godbound)] == []
    gm.edit(table, shown=True)
    assert len(godbound.boris.log(q="Omens")) >= 2


def test_a_price_leaves_with_its_character_and_with_an_undo(polymorph):
    gm, price = polymorph.gm, pay(polymorph)
    gm.edit(price, name="The dark follows")
    gm.do("call_price", price.pk)
    gm.undo()
    assert "dark follows" not in read_by_players(polymorph)
    gm.do("call_price", price.pk)
    tab = Tab.display(polymorph)
    assert "dark follows" in tab.html
    gm.do("give_character", polymorph.anna.pk, seat="hidden")
    tab.assert_follows()
    assert "dark follows" not in read_by_players(polymorph)


def play_as_an_earlier_release(godbound, monkeypatch):
    """Give a foe that was staged, and then removed."""
    gm = godbound.gm
    for model in (Note, Opponent, Stage):
        monkeypatch.setattr(model, "retract_all", lambda rows, changed: set())
    monkeypatch.setattr(Stage, "retract", lambda row, changed: set())
    for name in ("Kept", "Hidden"):
        made = faction(godbound, f"{name} guild", shared=True)
        gm.do("faction_act", made.pk, what="trouble")
        gm.do("stage_text", "note", made.note_id)
    gm.do("share", made.note_id)
    gm.do("stage_title", name="Undone title")
    gm.undo()
    gm.do("stage_picture", "foe", (foe := pictured(godbound, godbound.add_opponent("Regent", revealed=False))).pk)
    gm.do("remove", "foe", foe.pk)
    return foe


def test_an_upgrade_withdraws_what_was_taken_back_before_it(godbound, monkeypatch):
    foe = play_as_an_earlier_release(godbound, monkeypatch)

    def told():
        entries = [each for each in godbound.boris.log() if "Handout" not in each]
        return [sum(name in each for each in entries) for name in ("Kept guild", "Hidden guild", "Undone title")]

    assert told() == [2, 2, 2] and picture_is_served(godbound, foe)
    then = MigrationLoader(connection).project_state(("table", "0004_withdrawn_showings")).apps
    import_module("table.migrations.0004_withdrawn_showings").withdraw(then, None)
    assert told() == [2, 0, 0] and not picture_is_served(godbound, foe)


def test_an_earlier_releases_export_loses_what_was_taken_back_in_it(godbound, monkeypatch):
    gm, names = godbound.gm, ("Kept guild", "Hidden guild", "Undone title", "Letter", "Map")
    with monkeypatch.context() as patches:
        patches.setattr(Handout, "retract", lambda row, changed: set())
        play_as_an_earlier_release(godbound, patches)
        letter, chart = gm.add("note", "Letter"), gm.add("note", "Map")
        gm.do("share", letter.pk, shared="on", seat=godbound.boris.seat.pk)
        gm.do("share", letter.pk, seat=godbound.boris.seat.pk)
        gm.do("share", chart.pk, shared="on")
        gm.do("stage_text", "note", chart.pk)
        gm.do("share", chart.pk)
        gm.do("stage_title", name="Dawn")
        gm.do("stage_text", "note", chart.pk)  # Hidden, and shown on purpose.
    file = json.loads(exported(godbound.campaign))

    def told(version):
        campaign = import_campaign(json.dumps(file | {"version": version})).seat.campaign
        entries = Person(campaign.seats.get(name="Boris")).log()
        assert campaign.stages.get().is_shown
        assert [each.data.get("withdrawn") for each in campaign.events.filter(kind="stage_picture")] == [
            "public" if version < 3 else None
        ]
        return [sum(name in each for each in entries) for name in names]

    assert told(3) == [3, 3, 2, 1, 3]
    assert told(1) == told(2) == [3, 0, 0, 0, 1]


def test_an_earlier_releases_export_loses_a_call_that_was_undone(polymorph, monkeypatch):
    gm, price = polymorph.gm, pay(polymorph)
    gm.edit(price, name="The dark follows")
    with monkeypatch.context() as patches:
        patches.setattr(type(price), "retract", lambda row, changed: set())
        gm.do("call_price", price.pk)
        gm.undo()
    assert "dark follows" in " ".join(polymorph.boris.log())
    file = json.loads(exported(polymorph.campaign)) | {"version": 2}
    campaign = import_campaign(json.dumps(file)).seat.campaign
    assert "dark follows" not in " ".join(Person(campaign.seats.get(name="Boris")).log())
