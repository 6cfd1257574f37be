"""Pages and commands take as many queries for a large campaign as for a small one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.systems import SYSTEMS
from tests import dice
from tests.cast import Cast


@pytest.fixture(autouse=True)
def _no_presence(monkeypatch):
    monkeypatch.setattr("table.live.listeners.mark_seen", lambda *args: None)  # It is due by the clock, not by size.


def queries(action, /, *args, **form):
    with CaptureQueriesContext(connection) as captured:
        assert action(*args, **form).status_code in (200, 204)
    return len(captured)


def test_a_sheet_with_120_rows_against_three(cast):
    anna, lists = cast.anna, SYSTEMS[cast.system].lists

    def counts(rows):
        for model in lists:
            extra = {"duration": "day"} if hasattr(model, "duration") else {}
            model.objects.bulk_create(model(character=anna.character, name="Row", **extra) for _each in range(rows))
        for _each in range(min(rows, 5)):
            anna.add("item", "Rope")
        cursor = cast.campaign.seq
        anna.step(anna.stats, "hp" if cast.system == "godbound" else "danger", 1 if rows == 1 else -1)
        anna.do("add_to_sheet", anna.pk, "item", name="Lamp")
        return [
            *(queries(anna.get, name, anna.pk) for name in ("sheet", "history", "print", "export_character")),
            queries(cast.boris.get, "sheet", anna.pk),
            queries(anna.get, "feed", screen="sheet", character=anna.pk, cursor=cursor),
        ]

    anna.edit(anna.stats, **({"hp": 5} if cast.system == "godbound" else {}))
    anna.get("feed"), cast.boris.get("table")  # A first visit writes to the session.
    assert counts(1) == counts(120 // len(lists))


def dashboard_counts(system, extra):
    cast, counts = Cast(system), {}
    gm, what = cast.gm, "spirit" if system == "godbound" else "mental"
    party = [cast.anna, cast.boris, *(cast.add_player(f"Player {number}") for number in range(extra))]  # Namesakes.
    everyone = [person.pk for person in party]

    def count(name, /, *args, undo=False, **form):
        cursor = cast.campaign.seq
        counts[len(counts), name] = queries(gm.post, name, *args, **form)
        event = gm.last_event
        counts[len(counts), f"frame after {name}"] = queries(gm.get, "feed", screen="dashboard", cursor=cursor)
        if undo:
            counts[len(counts), f"undo of {name}"] = queries(gm.post, "undo", event.seq)
            gm.undo()

    gm.do("add_opponents", name="Wight", copies=len(party))
    foe = gm.last_event.changes.first().row
    for person in party:
        gm.do("share", gm.add("note", "Letter").pk, shared="on", seat=person.seat.pk)
        gm.add("clock", "Tide", shown=True)
    gm.get("feed")
    count("start_session", undo=True)
    count("reveal_opponents", undo=True)
    count("add_opponents", name="Ghoul", copies=len(party))
    count("keep_opponent", foe)
    count("ask", what=what, characters=everyone, harm=2)
    request = cast.campaign.requests.get()
    for person in party[1:]:
        gm.roll(what, 1, of=person)
    dice.script(1)
    count("roll", cast.anna.pk, what=what)
    for name in ("dashboard", "table", "log", "people", "roster", "world", "recap"):
        counts[name] = queries(gm.get, name)
    counts["display"] = queries(gm.client.get, cast.campaign.display_link)
    counts["a player's table"] = queries(cast.anna.get, "table")
    if system == "godbound":
        count("harm", request.pk, undo=True)
        for person in party:
            gm.do("commit", person.pk, duration="scene"), gm.do("commit", person.pk, duration="day")
            gm.edit(person.stats, acted=True)
        count("step_several", step="-hp", amount=1, characters=everyone, undo=True)
        count("set_round", round=1, undo=True)
        count("roll_for_foe", foe, what="save")
        count("end_scene", undo=True)
        count("new_day", undo=True)
    else:
        cast.configure(game="mazes")
        count("close_request", request.pk)
        count("step", "polymorphsettings", cast.campaign.settings.pk, "darkness", by=1, undo=True)
        count("step_several", step="-hearts", amount=1, characters=everyone, undo=True)
        count("rest", undo=True)
    count("clear_opponents", undo=True)
    count("end_session")
    return counts


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_dashboard_and_its_commands_with_a_small_and_a_large_party(db, system):
    assert dashboard_counts(system, 1) == dashboard_counts(system, 4)


def test_entries_that_name_namesakes_cost_one_query_together(polymorph):
    gm, twins = polymorph.gm, [polymorph.boris.pk, polymorph.add_player("Twin").pk]

    def counts(more):
        cursor = polymorph.campaign.seq
        for step in ("danger", "-danger") * more:
            gm.do("step_several", step=step, amount=1, characters=twins)
        assert "(Twin): Danger" in gm.log()[0]
        with CaptureQueriesContext(connection) as exporting:
            assert b"(Twin): Danger" in gm.get("export_log").getvalue()
        pages = [queries(gm.get, name) for name in ("dashboard", "log")]
        found = queries(gm.get, "search", q="Danger")
        return len(exporting), pages, found, queries(gm.get, "feed", screen="dashboard", cursor=cursor)

    gm.get("feed")
    assert counts(1) == counts(3)


@pytest.mark.parametrize("system", SYSTEMS)
def test_the_lines_that_may_be_on_play_have_an_index_of_their_own(system):
    """Every page asks whether there are any, and would otherwise read all the lines of a long campaign."""
    for model in SYSTEMS[system].lists:
        if model.editable:
            assert model.at_hand in [index.condition for index in model._meta.indexes], model
