"""The GM asks for a roll. Both heroes have Spirit 14 and 9 HP."""

import pytest

from table import requests
from tests.cast import words_of
from tests.table.tabs import element


def shown(person, region):
    return words_of(element(person.get("table").text, region))


def test_those_asked_get_one_button_and_the_table_sees_who_is_pending(godbound):
    anna, boris = godbound.anna, godbound.boris
    _request, ask = godbound.ask("wisdom", anna, difficulty=-4)
    assert "Roll Wisdom 45%" in shown(anna, "prompts") and shown(boris, "prompts") == ""
    assert "Ильза" in shown(boris, "waiting") and "Ильза waiting" in shown(godbound.gm, "requests")
    assert anna.roll("wisdom", 12, ask=ask.pk, option="extreme").succeeded
    assert shown(anna, "prompts") == shown(boris, "waiting") == ""
    assert "already been answered" in godbound.gm.refused("roll", anna.pk, what="wisdom", ask=ask.pk)


def test_the_sheets_own_button_answers_on_the_gms_terms_once(godbound):
    anna = godbound.anna
    request, _ask = godbound.ask("spirit", anna, difficulty=-4)
    other, answer, later = anna.roll("evasion", 17), anna.roll("spirit", 17), anna.roll("spirit", 17)
    assert [(each.request, each.succeeded) for each in (other, answer, later)] == [
        (None, True),
        (request, False),
        (None, True),
    ]


def test_a_request_brings_vantage_and_danger(polymorph):
    anna = polymorph.anna
    polymorph.ask("mental", anna, advantage="on")
    assert anna.roll("mental", 2, option="disadvantage").event.data["vantage"] == "none"
    polymorph.ask("conflict", anna, disadvantage="on", dangerous="on")
    assert anna.roll("conflict", 4, 2).failed and anna.stats.danger == 1


def test_a_cancelled_request_takes_no_answer(godbound):
    request, ask = godbound.ask("spirit", godbound.anna)
    godbound.gm.do("close_request", request.pk)
    assert "cancelled" in godbound.anna.refused("roll", godbound.anna.pk, what="spirit", ask=ask.pk)
    assert "cancelled" in godbound.anna.refused("use_power", ask.pk)


def test_a_bad_request_is_refused(godbound):
    gm, anna = godbound.gm, godbound.anna
    assert "at least one" in gm.refused("ask", what="spirit")
    assert gm.refused("ask", what="mental", characters=anna.pk).startswith("Roll:")
    assert gm.refused("ask", what="spirit", characters=anna.pk, harm=-1).startswith("Harm:")
    assert godbound.ask("wisdom", anna, harm=5)[0].harm == 0


@pytest.mark.parametrize(("halves", "left"), [("", 9), ("on", 7)])
def test_harm_is_negated_or_halved_rounding_down(godbound, halves, left):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    request, *_asks = godbound.ask("spirit", anna, boris, harm=5, halves=halves)
    assert "No harm" in gm.refused("harm", request.pk)
    anna.roll("spirit", 14), gm.roll("spirit", 13, of=boris)
    gm.do("harm", request.pk)
    assert (anna.stats.hp, boris.stats.hp, shown(gm, "requests")) == (left, 4, "")
    gm.refused("harm", request.pk)
    gm.undo()
    assert (anna.stats.hp, boris.stats.hp) == (9, 9) and "Apply the harm" in shown(gm, "requests")


def test_a_latecomer_is_harmed_later_and_nobody_twice(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    request, *_asks = godbound.ask("spirit", anna, boris, harm=3)
    for person in (anna, boris):
        person.roll("spirit", 2)
        gm.do("harm", request.pk)
    assert (anna.stats.hp, boris.stats.hp) == (6, 6)


def test_essence_saves_a_hero_until_the_harm_is_dealt(godbound):
    anna, boris = godbound.anna, godbound.boris
    request, *_asks = godbound.ask("spirit", anna, boris, harm=3)
    hers, his = anna.roll("spirit", 2), boris.roll("spirit", 2)
    assert "Commit Essence" in shown(anna, "prompts")
    anna.do("rescue", hers.event.seq)
    godbound.gm.do("harm", request.pk)
    assert (anna.stats.hp, boris.stats.hp) == (9, 6)
    assert "no longer" in boris.refused("rescue", his.event.seq)


def test_a_protective_power_makes_the_save_needless(godbound):
    anna = godbound.anna
    mind, skin = anna.add("gift", "Still mind", protects="spirit"), anna.add("gift", "Skin", protects="hardiness")
    request, ask = godbound.ask("spirit", anna, harm=6, halves="on")
    assert "does not protect" in anna.refused("use_power", ask.pk, power=skin.pk)
    anna.do("use_power", ask.pk, power=mind.pk)
    godbound.gm.do("harm", request.pk)
    assert (anna.stats.hp, anna.sheet.free_essence) == (9, 1)
    assert "does not protect" in anna.refused("use_power", godbound.ask("wisdom", anna)[1].pk)


def test_a_power_that_is_already_in_use_costs_nothing_more(godbound):
    anna = godbound.anna
    ward = anna.add("gift", "Ward", protects="any", cost="in_use")
    anna.do("use_gift", anna.pk, ward.pk)
    anna.do("use_power", godbound.ask("evasion", anna)[1].pk, power=ward.pk)
    assert anna.sheet.free_essence == 1


def test_a_player_can_take_back_a_power_that_cost_nothing(godbound):
    anna = godbound.anna
    anna.do("use_power", godbound.ask("spirit", anna)[1].pk)
    anna.undo()
    assert "Roll Spirit" in shown(anna, "prompts")


def test_voiding_the_answer_asks_again(godbound):
    anna = godbound.anna
    request, _ask = godbound.ask("spirit", anna, harm=3)
    godbound.gm.do("void", anna.roll("spirit", 2).event.seq)
    assert "Roll Spirit" in shown(anna, "prompts")
    anna.roll("spirit", 19)
    godbound.gm.do("harm", request.pk)
    assert anna.stats.hp == 9


def test_nobody_waits_for_a_deleted_character(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    request, *_asks = godbound.ask("spirit", anna, boris, harm=3)
    anna.roll("spirit", 2), gm.do("remove", "character", boris.pk), gm.do("harm", request.pk)
    assert shown(gm, "requests") == ""


def test_finished_requests_make_room_for_a_new_one(godbound, monkeypatch):
    monkeypatch.setattr(requests, "MAX_OPEN", 2)
    anna = godbound.anna
    godbound.ask("wisdom", anna), godbound.ask("spirit", anna)
    assert "Too many" in godbound.gm.refused("ask", what="evasion", characters=anna.pk)
    anna.roll("wisdom")
    godbound.ask("evasion", anna)
    assert [each.what for each in godbound.campaign.requests.filter(closed=False)] == ["spirit", "evasion"]
