"""A Polymorph sheet, Darkness and the games' settings."""

import pytest

from tests.cast import Person, words_of
from tests.table.tabs import element


def tier(cast):
    return cast.campaign.settings.tier


def test_tiers_for_two_players_and_their_announcements(polymorph):
    settings, seen = polymorph.campaign.settings, []
    for _each in range(5):
        event = polymorph.gm.step(settings, "darkness", 1)
        seen.append((tier(polymorph), event.data.get("tier")))
    assert seen == [("bright", None), ("bright", None), ("twilight", "twilight"), ("twilight", None), ("grim", "grim")]
    assert "Darkness 4 → 5 Grim" in polymorph.anna.log()[0]


def test_darkness_never_goes_below_zero(polymorph):
    settings, before = polymorph.campaign.settings, polymorph.gm.last_event
    assert polymorph.gm.step(settings, "darkness", -1) == before
    assert "from 0" in polymorph.gm.refused("edit", "polymorphsettings", settings.pk, "darkness", value=-1)


def test_a_step_has_its_reason_and_an_undo_that_keeps_later_steps(polymorph):
    gm, settings = polymorph.gm, polymorph.campaign.settings
    first = gm.step(settings, "darkness", 3, reason="The door closes")
    assert "The door closes" in polymorph.anna.log()[0]
    gm.step(settings, "darkness", 1)
    gm.undo(first)
    assert "Darkness 4 → 1 Bright" in polymorph.anna.log()[0]


def test_n_counts_present_players_and_never_falls_below_one(polymorph):
    gm = polymorph.gm
    polymorph.configure(darkness=2)
    Person(polymorph.anna.seat)  # A second device.
    gm.do("add_seat", name="Second GM", gm="1")
    gm.do("duplicate_character", polymorph.anna.pk)
    assert (polymorph.campaign.settings.players, tier(polymorph)) == (2, "bright")
    gm.edit(polymorph.anna.seat, away=True)
    assert "Twilight" in polymorph.boris.log()[0]
    gm.do("remove_seat", polymorph.boris.seat.pk)
    assert (polymorph.campaign.settings.players, tier(polymorph)) == (1, "twilight")


def test_a_newcomer_can_change_the_tier(polymorph):
    polymorph.configure(darkness=3)
    polymorph.gm.do("add_seat", name="Guest")
    guest = Person(polymorph.campaign.seats.last())
    assert polymorph.campaign.settings.players == 2
    guest.do("create_character", surprise="1")
    assert "Bright" in polymorph.anna.log()[0]
    polymorph.gm.undo()
    assert "Twilight" in polymorph.anna.log()[0]


def test_a_seat_that_has_had_a_character_still_counts(polymorph):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    gm.do("remove", "character", anna.pk), gm.do("give_character", boris.pk, seat="hidden")
    gm.do("add_seat", name="Guest")
    assert polymorph.campaign.settings.players == 2
    gm.do("give_character", boris.pk, seat=polymorph.campaign.seats.last().pk)
    assert polymorph.campaign.settings.players == 3
    gm.undo()
    assert polymorph.campaign.settings.players == 2


def test_the_gm_can_fix_n(polymorph):
    polymorph.configure(darkness=6, fixed_players=3)
    assert tier(polymorph) == "twilight"
    counters = words_of(element(polymorph.anna.get("table").text, "counters"))
    assert "Bright: up to 3. Twilight: up to 6." in counters


def test_treasure(polymorph):
    polymorph.configure(game="mazes")
    for treasure, wealth in [(1, "Skint"), (2, "Flush"), (4, "Flush"), (5, "Encumbered")]:
        polymorph.configure(treasure=treasure)
        assert wealth in element(polymorph.anna.get("table").text, "treasure")


@pytest.mark.parametrize(
    ("game", "trackers", "names"),
    [
        ("basic", ["danger"], "Expert Mental Physical Conflict Resistance Twilight"),
        ("mazes", ["hearts", "stars"], "Paragon Books Boots Blades Bones Key Crown Torchlit Bleak Stressed Effect"),
        ("rebel_scum", ["star", "danger"], "Expert Intel Move Blaster Might Key Ultimate"),
        ("excellents", ["danger"], "Magical Books Shoes Sword Heart"),
        ("business_wizards", ["danger"], "Expert Mental"),
    ],
)
def test_a_sheet_shows_what_its_game_uses(polymorph, game, trackers, names):
    polymorph.configure(game=game)
    page = words_of(polymorph.anna.get("sheet", polymorph.anna.pk).text)
    assert [key for key, *_rest in polymorph.anna.sheet.trackers] == trackers
    assert [name for name in names.split() if name not in page] == []
    assert ("Stressed" in page, "Treasure" in page, "Dangerous" in page) == (*[game == "mazes"] * 2, game != "mazes")


def test_only_the_gm_corrects_the_role_and_wounds_stay(polymorph):
    anna = polymorph.anna
    polymorph.configure(game="mazes")
    anna.step(anna.stats, "hearts", -1)
    assert anna.post("edit", "persona", anna.stats.pk, "die", value=10).status_code == 403
    assert "valid choice" in polymorph.gm.refused("edit", "persona", anna.stats.pk, "die", value=12)
    polymorph.gm.edit(anna.stats, die=10)
    assert (anna.stats.hearts, anna.stats.stars) == (9, 1)


def test_no_hearts_is_down_and_a_rest_refills_in_one_step(polymorph):
    anna = polymorph.anna
    polymorph.configure(game="mazes")
    anna.edit(anna.stats, hearts_bonus=2, hearts=0, stars=1)
    assert anna.sheet.is_down
    polymorph.gm.do("rest")
    assert (anna.stats.hearts, anna.stats.stars) == (6, 4)
    polymorph.gm.undo()
    assert (anna.stats.hearts, anna.stats.stars) == (0, 1)
