"""The party's cards: what a step sends, whose turn is left, and each character's colour."""

import re
from types import SimpleNamespace

from sheets.characters import colours
from sheets.characters.party import Party
from tests.cast import words_of
from tests.table.tabs import Tab, element


def test_one_step_sends_the_gm_under_4_kb_however_large_the_party(cast):
    gm, anna, field = cast.gm, cast.anna, {"godbound": "hp", "polymorph": "hearts"}[cast.system]
    gm.do("set_round", round=1) if cast.system == "godbound" else cast.configure(game="mazes")
    for number in range(38):
        cast.add_player(f"Player {number}")
    tab = Tab.of(gm, "dashboard")
    anna.step(anna.stats, field, -1)
    frame = gm.client.get(f"{tab.feed}&language=ru&cursor={tab.cursor}&mark={tab.mark}")
    assert f'id="state-{anna.pk}"' in frame.json()["html"]
    assert len(frame.content) < 4000
    tab.assert_follows()


def test_a_cards_fold_loads_when_it_is_opened(godbound):
    gm = godbound.gm
    assert "Roll Charisma" not in gm.get("dashboard").text
    assert "Roll Charisma" in gm.get("card", godbound.anna.pk).text


def test_the_display_says_who_has_yet_to_act(godbound):
    gm, tab = godbound.gm, Tab.display(godbound)

    def left():
        tab.assert_follows()
        return re.findall(r"<b[^>]*>(.*?)</b>", element(tab.rest, "turns"))

    assert left() == []
    gm.do("set_round", round=1)
    assert left() == ["Ильза", "Brann"] and "Round 1" in words_of(tab.rest)
    gm.edit(godbound.anna.stats, acted=True)
    assert left() == ["Brann"]
    gm.edit(godbound.boris.seat, away=True)
    assert left() == []
    gm.do("set_round", round=2)
    assert left() == ["Ильза"]
    gm.edit(godbound.anna.stats, hp=0)
    assert left() == []


def test_a_hero_who_is_down_misses_the_turn_and_the_card_offers_fury(godbound):
    gm, anna = godbound.gm, godbound.anna
    gm.do("set_round", round=1)
    tab, button = Tab.of(gm, "dashboard"), f'id="fury-{anna.pk}"'
    assert button not in tab.rest
    gm.edit(anna.stats, hp=0)
    tab.assert_follows()
    assert button in tab.rest and button not in Tab.display(godbound).rest + godbound.boris.get("table").text
    assert "Misses the turn" in element(anna.get("sheet", anna.pk).text, "own-turn")
    gm.do("begin_fury", anna.pk)
    assert "Your turn" in element(anna.get("sheet", anna.pk).text, "own-turn")
    gm.edit(anna.stats, hp=0)
    tab.assert_follows()
    assert button not in tab.rest


def test_a_new_character_on_an_early_seat_takes_nobodys_colour():
    party = [SimpleNamespace(pk=pk, joined=None) for pk in (1, 2, 3)]  # The journal may have no word of their coming.
    assert colours.dealt_to([SimpleNamespace(pk=12, joined=7), *party]) == {1: 2, 2: 3, 3: 4, 12: 5}


def test_an_older_character_that_comes_into_play_late_takes_nobodys_colour(cast, monkeypatch):
    def dealt():
        """Read them as a roll does, which must be as a page does."""
        found = colours.dealt_to(colours.in_play(campaign=cast.campaign.pk))
        party = Party(cast.campaign).load()
        assert found == {each.pk: party.colour(each) for each in party.members}
        return found

    cast.gm.do("deal_party", count=2)
    old = Party(cast.campaign).ready_made[0].character
    gleb, vera = cast.add_player("Gleb"), cast.add_player("Vera")
    monkeypatch.setattr(colours, "favourite", lambda pk: (old.pk if pk == gleb.pk else pk) % colours.COLOURS + 1)
    before = dealt()
    assert before[gleb.pk] == colours.favourite(old.pk)
    vera.do("take_character", old.pk)
    after = dealt()
    assert before.items() < after.items() and len(set(after.values())) == len(after)
    cast.gm.do("give_character", gleb.pk, seat=vera.seat.pk)
    assert dealt() == after
    cast.gm.edit(gleb.character, retired=True)
    without = dealt()
    cast.gm.edit(gleb.character, retired=False)
    assert without.items() < dealt().items()


def test_colours_differ_within_a_party_and_a_newcomer_changes_none(polymorph):
    gm, anna = polymorph.gm, polymorph.anna
    before = colours.dealt_to(colours.in_play(campaign=polymorph.campaign.pk))
    gm.do("deal_party", count=8)  # So that the next players' favourites are taken.
    for number in range(8):
        polymorph.add_player(f"Player {number}")
    after = colours.dealt_to(colours.in_play(campaign=polymorph.campaign.pk))
    assert sorted(after.values()) == list(range(1, 11)) and before.items() <= after.items()
    anna.roll("conflict", 4)
    own = f'data-colour="{after[anna.pk]}"'
    display = Tab.display(polymorph)
    assert own in element(display.rest, f"member-{anna.pk}") and own in display.entries[anna.last_event.seq]
    assert own in element(anna.get("sheet", anna.pk).text, "identity")
