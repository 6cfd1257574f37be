"""A hero's sheet in a fight: the round, the order of attacks, and an artifact's Essence."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.godbound.models import Gift, Weapon
from tests.cast import words_of
from tests.table.tabs import Tab, element


def shown(person, element_id, of=None):
    return words_of(element(person.get("sheet", (of or person).pk).text, element_id))


def test_the_sheet_tells_the_round_and_whether_its_hero_has_acted(godbound):
    gm, anna = godbound.gm, godbound.anna
    assert shown(anna, "own-turn") == ""
    gm.do("set_round", round=1)
    assert shown(anna, "own-turn").startswith("Round 1 Your turn")
    anna.roll("attack", weapon=godbound.add_row(Weapon, character=anna.character).pk)
    assert shown(godbound.boris, "own-turn", of=anna) == "Round 1 Has acted"
    gm.do("set_round", round=2)
    assert shown(anna, "own-turn").startswith("Round 2 Your turn")


def test_a_veterans_pinned_and_last_used_attacks_come_first(godbound):
    anna = godbound.anna
    anna.character.weapons.all().delete()
    arms = [godbound.add_row(Weapon, character=anna.character, name=f"W{number}") for number in range(8)]
    tab = Tab.of(anna, "sheet", anna.pk)

    def first():
        tab.assert_follows()
        before, _fold, folded = shown(anna, f"attacks-{anna.pk}").partition("Other attacks")
        assert len(re.findall("Roll Attack", before + folded)) == 8 and "%" not in folded
        return re.findall(r"Roll Attack: (\w+)", before)

    assert first() == ["W0", "W1"]
    anna.do("pin", "weapon", arms[6].pk, pinned="on")
    assert first() == ["W6"]
    for place in (1, 5, 3, 6):
        anna.roll("attack", weapon=arms[place].pk)
    anna.roll("attack", weapon=arms[7].pk, secret="on")
    assert first() == ["W6", "W3", "W5"]


def test_a_veterans_last_used_powers_stay_on_play(godbound):
    anna, own = godbound.anna, {"character": godbound.anna.character, "cost": ""}
    anna.character.gifts.all().delete()
    powers = [godbound.add_row(Gift, **own, name=f"P{n}", roll="damage" * (n == 3)) for n in range(12)]
    anna.do("use_gift", anna.pk, powers[0].pk)
    assert shown(anna, "pinned") == ""  # A short list is at hand as it is.
    last = anna.add("gift", "P12", cost="")
    tab = Tab.of(anna, "sheet", anna.pk)

    def after(*places, **form):
        for place in places:
            anna.do("use_gift", anna.pk, powers[place].pk, **form)
        tab.assert_follows()
        return list(dict.fromkeys(re.findall(r"P\d+", shown(anna, "pinned"))))

    assert after(5, 3, 5, 1) == ["P1", "P5"]
    anna.do("pin", "gift", last.pk, pinned="on")
    assert after(3, 7, secret="on") == ["P1", "P5", "P12"]
    assert after(3) == ["P1", "P3", "P12"]
    anna.edit(powers[1], name="P99")
    assert after() == ["P99", "P3", "P12"]
    anna.do("remove", "gift", powers[0].pk)  # The list is short again, and the two must not stay for ever.
    assert after(6, 7) == ["P6", "P7", "P12"]


def test_a_powers_last_use_costs_one_query_and_tells_nothing_of_a_hidden_sheet(godbound):
    gm, anna, own = godbound.gm, godbound.anna, {"character": godbound.anna.character}
    powers = [godbound.add_row(Gift, **own, name=f"P{n}", cost="", pinned=not n) for n in range(13)]
    weapons = [godbound.add_row(Weapon, **own, name=f"W{n}") for n in range(4)]

    def cost(place):
        with CaptureQueriesContext(connection) as queries:
            anna.do("use_gift", anna.pk, powers[place].pk)
        return len(queries)

    *_first, pinned, new, same = map(cost, (1, 2, 0, 3, 3))
    assert (new, same) == (pinned + 1, pinned)
    gm.do("give_character", anna.pk, seat="hidden")
    gm.do("use_gift", anna.pk, powers[4].pk), gm.do("roll", anna.pk, what="damage", weapon=weapons[3].pk)
    assert {each.name for kind in (Gift, Weapon) for each in kind.objects.exclude(last_use=0)} == {"P2", "P3"}


def test_like_foes_are_named_once_among_the_targets(godbound):
    for name in ("Rat 1", "Boss", "Rat 2"):
        godbound.add_opponent(name)
    anna = godbound.anna
    assert shown(anna, f"targets-{anna.pk}") == "Target Boss Rat Rat 1 1 Rat 2 2"  # Each number has its name read out.


def test_an_artifacts_essence_stands_beside_its_powers(godbound):
    anna, boris = godbound.anna, godbound.boris
    horn = anna.add("artifact", "Horn", essence=3)
    blare = anna.add("gift", "Blare", source="artifact", word="Horn")
    anna.do("pin", "gift", blare.pk, pinned="on")
    tabs = [Tab.of(person, "sheet", anna.pk) for person in (anna, boris)]
    anna.do("use_gift", anna.pk, blare.pk)
    anna.do("use_gift", anna.pk, blare.pk, secret="on")
    for place in ("gifts", "pinned"):
        assert "Essence 1 /3" in shown(anna, place) and "Essence 2 /3" in shown(boris, place, of=anna)
    for tab in tabs:
        tab.assert_follows()
    anna.edit(horn, essence=0)
    for tab in tabs:
        tab.assert_follows()
