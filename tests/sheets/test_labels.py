"""Namesakes are told apart, and an initial is whole."""

import pytest

from tests.table.tabs import Tab, element


def test_namesakes_are_told_apart_wherever_they_are_listed(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    godbound.ask("spirit", anna, boris)
    godbound.add_opponent("Wight")
    dashboard, display = Tab.of(gm, "dashboard"), Tab.display(godbound)
    anna.edit(anna.character, name="brann")
    dashboard.assert_follows(), display.assert_follows()
    gm.edit(boris.seat, name="Bo")
    dashboard.assert_follows(), display.assert_follows()
    places = [(dashboard.rest, name) for name in ("party", "requests", "victims", "log-choices")]
    places += [(display.rest, "party"), (display.rest, "waiting"), (anna.get("roster").text, "in-play")]
    for page, name in places:
        assert "brann (Анна)" in element(page, name) and "Brann (Bo)" in element(page, name), name
    assert "Brann (Bo)" in element(dashboard.rest, f"ask-whom-{boris.pk}")
    anna.edit(anna.character, name="Ilse")
    assert "Brann (" not in gm.get("dashboard").text


def test_one_players_namesakes_are_numbered(polymorph):
    anna = polymorph.anna
    anna.do("create_character", name="Ильза", surprise="1")
    roster, home = anna.get("roster").text, anna.client.get("/").text
    assert "Ильза (Анна, 1)" in roster and "Ильза (Анна, 2)" in roster
    assert "Ильза (1)" in home and "Ильза (2)" in home


@pytest.mark.parametrize("first", ["🇺🇦", "👩‍👩‍👧", "👍🏽", "и\u0306", "Я"])
def test_an_initial_is_a_whole_grapheme(polymorph, first):
    polymorph.anna.edit(polymorph.anna.character, name=f"{first}🇵🇱 Ilse")
    polymorph.gm.do("add_seat", name=f"{first}a")
    assert polymorph.gm.get("dashboard").text.count(f'data-initial="{first}"') == 2
