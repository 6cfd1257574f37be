"""Namesakes are told apart, and an initial is whole."""

import re

import pytest

from sheets.records.viewer import Viewer
from table.transfer import log_csv
from tests.table.tabs import Tab, element
from tests.table.test_effects import put_on
from tests.transfer.support import exported, import_campaign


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
    gm.edit(anna.seat, name="Bo")
    dashboard.assert_follows()
    assert "Bo (Ilse)" in element(dashboard.rest, f"present-{anna.seat.pk}")


def test_the_log_tells_namesakes_apart_for_as_long_as_both_are_known(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris

    def named():
        display.assert_follows(), dashboard.assert_follows()
        return set(re.findall(r'<b class="who"[^>]*>(Brann[^<]*)', Tab.display(godbound).html))

    boris.step(boris.stats, "hp", -1)
    dashboard, display = Tab.of(gm, "dashboard"), Tab.display(godbound)
    anna.edit(anna.character, name="Brann")
    assert named() == {"Brann (Boris)"}
    anna.step(anna.stats, "hp", -1)
    assert named() == {"Brann (Анна)", "Brann (Boris)"}
    gm.edit(boris.seat, name="Bo")
    assert named() == {"Brann (Анна)", "Brann (Bo)"}
    assert "Brann (Bo)" in "".join(log_csv.export(Viewer(godbound.campaign, gm.seat), "en"))
    anna.edit(anna.character, name="Ilse")
    assert named() == {"Brann"}
    anna.undo()
    assert named() == {"Brann (Анна)", "Brann (Bo)"}
    gm.do("give_character", boris.pk, seat="hidden")
    assert named() == {"Brann"}


def test_an_entry_about_several_and_a_recap_tell_namesakes_apart(godbound, faces):
    gm, anna, boris, foe = godbound.gm, godbound.anna, godbound.boris, godbound.add_opponent("Wight")
    anna.edit(anna.character, name="Brann"), boris.edit(boris.stats, reduction=1)
    gm.do("start_session", present=[anna.seat.pk, boris.seat.pk])
    display = Tab.display(godbound)

    gm.do("step_several", characters=[anna.pk, boris.pk], step="-hp", amount=3)
    for said in ("Brann (Анна): HP 9 → 6", "Brann (Boris): HP 9 → 7", "Brann (Boris): 3, −1 → 2"):
        assert said in anna.log()[0]
    gm.undo()
    assert "Undone: 3 damage to Brann (Анна), 2 damage to Brann (Boris)" in anna.log()[0]
    godbound.ask("spirit", boris)
    assert anna.log()[0].endswith("Brann (Boris)")
    boris.do("hand", "item", boris.add("item", "Rope").pk, recipient=anna.pk)
    assert "Brann (Boris) → Brann (Анна)" in anna.log()[0]
    faces(1)
    gm.do("roll_for_foe", foe.pk, what="attack", victim=boris.pk)
    assert "→ Brann (Boris)" in anna.log()[0] and "Brann (Boris): Miss" in anna.log()[0]
    put_on(gm, boris.character, "Blind", "scene"), gm.do("end_scene")
    assert "Blind (Brann (Boris))" in anna.log()[0]

    anna.roll("wisdom", 20)
    gm.do("step_several", characters=[boris.pk], step="-hp", amount=99)
    gm.do("step_several", characters=[boris.pk], step="+xp", amount=1)
    recap = anna.get("recap").context["recap"].text
    for said in ("Brann (Boris): Down", "Brann (Анна): Wisdom", "Brann (Анна): successful", "Brann (Boris): XP +1"):
        assert said in recap
    display.assert_follows()
    gm.do("give_character", boris.pk, seat="hidden")
    assert "(Boris)" not in " ".join(anna.log()) and "(Анна)" not in " ".join(anna.log())


def test_the_home_page_tells_an_imported_copy_from_its_original(godbound):
    gm, name = godbound.gm, godbound.campaign.name
    copy = import_campaign(exported(godbound.campaign), gm.seat.holders.get().user).seat.campaign
    home = gm.client.get("/").text
    assert f'{godbound.campaign.get_absolute_url()}"><b>{name}</b>' in home
    assert f'{copy.get_absolute_url()}"><b>{name} (copy)</b>' in home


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
