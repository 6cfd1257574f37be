"""A player who was marked away, and comes after all."""

import pytest

from sheets.models import LibraryTable
from table import sessions
from tests.table.test_mazes import edition


def start_without_anna(cast):
    cast.gm.do("start_session", present=[cast.boris.seat.pk])


def attendance(cast):
    return sessions.attendance(cast.campaign.sessions.get())


def test_a_public_roll_counts_its_roller_first(polymorph):
    anna = polymorph.anna
    polymorph.configure(darkness=2)
    start_without_anna(polymorph)
    roll = anna.roll("mental", 4)
    assert (roll.event.data["players"], roll.event.data["world"], roll.outcome) == (2, "bright", "success")
    anna.do("say", text="Sorry")
    [arrival] = [each for each in polymorph.boris.log() if "Now at the table" in each]
    assert "Анна" in arrival and "Bright" in arrival
    polymorph.gm.do("end_session")
    assert polymorph.campaign.sessions.get().attendance == ["Анна", "Boris"]


@pytest.mark.parametrize("how", ["message", "formula", "table", "power", "scores"])
def test_every_public_roll_or_message_makes_present(godbound, how):
    anna, table = godbound.anna, godbound.add_row(LibraryTable, text="Rain\nFog", shown=True)
    power = anna.add("gift", "Bolt", cost="", roll="damage")
    start_without_anna(godbound)
    {
        "message": lambda: anna.do("say", text="Hello"),
        "formula": lambda: anna.do("say", text="2d6"),
        "table": lambda: anna.do("roll_table", table.pk),
        "power": lambda: anna.do("use_gift", anna.pk, power.pk),
        "scores": lambda: anna.do("roll_scores"),
    }[how]()
    assert attendance(godbound) == ["Анна", "Boris"] and "Now at the table" in godbound.boris.log()[1]


def test_secrets_refusals_and_the_gms_rolls_bring_nobody(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    polymorph.configure(game="mazes")
    edition(polymorph, "door", shown=False)
    start_without_anna(polymorph)
    before = polymorph.boris.log()
    anna.roll("mental", 2, secret="on"), anna.roll("mental", 2, blind="on"), anna.roll("door", 4, 4)
    anna.do("say", text="/w gm Late"), anna.do("say", text="Psst", to=gm.seat.pk)
    anna.refused("roll", anna.pk, what="juggle")
    assert polymorph.boris.log() == before
    gm.roll("mental", 2, of=anna)
    assert attendance(polymorph) == ["Boris"]


def test_between_game_sessions_a_message_brings_nobody(polymorph):
    polymorph.gm.edit(polymorph.anna.seat, away=True)
    polymorph.anna.do("say", text="See you next month")
    assert polymorph.campaign.settings.players == 1
