"""What the Godbound games bring is legal by the rules, and works when it is tapped."""

import pytest
from django.test import Client
from django.urls import reverse

from rules import godbound
from sheets.godbound.sheet import HeroSheet
from sheets.models import Campaign
from table.godbound.models import Foe
from tests.cast import Person


def started(game, language="en"):
    form = {"name": game, "system": "godbound", "game": game}
    Client().post(reverse("new_campaign"), form, headers={"Accept-Language": language})
    return Campaign.objects.get(name=game)


@pytest.mark.parametrize(("game", "language", "count"), [("godbound", "ru", 6), ("after_school", "en", 4)])
def test_ready_made_heroes_are_legal_and_made_from_the_library(db, game, language, count):
    campaign = started(game, language)
    sheets = [HeroSheet(each) for each in campaign.characters.all()]
    library = set(campaign.librarypowers.filter(shown=True).values_list("name", "word", "text"))
    assert len(sheets) == count
    for sheet in sheets:
        assert sorted(getattr(sheet.stats, key) for key in godbound.Attribute) == sorted(godbound.ARRAY)
        assert (len(sheet.bound_words), sheet.gift_points_spent) == (3, sheet.gift_points)
        assert sheet.stats.hp == sheet.stats.max_hp
        assert {(gift.name, gift.word, gift.text) for gift in sheet.gifts} <= library
        assert all(len(gift.costs) == 1 and not gift.is_constant for gift in sheet.gifts)


def test_the_full_rules_bring_the_same_and_armour_hinders_a_save(db):
    short, full = started("godbound"), started("godbound_full")
    for kind in ("notes", "characters", "foes", "clocks"):
        names = [sorted(getattr(each, kind).values_list("name", flat=True)) for each in (short, full)]
        assert names[0] == names[1] != []
    for sheet in map(HeroSheet, full.characters.all()):
        hindered = [save for save in sheet.saves.values() if save.penalty]
        assert len(hindered) == {"light": 0, "medium": 1}[sheet.stats.armour]


def test_the_adventures_encounters_come_in_whole(db):
    campaign = started("godbound")
    gm = Person(campaign.seats.get())
    for encounter in campaign.encounters.all():
        gm.do("bring_encounter", encounter.pk)
    foes = campaign.foes.filter(saved=False)
    assert sorted(foe.hit_dice_left for foe in foes) == [1] * 8 + [10, 12, godbound.mob_hit_dice(1, "small"), 20, 24]
    assert sorted(foe.name for foe in foes if foe.foepowers.exists() and foe.free_essence) == ["Interest", "The Flood"]


def test_a_lone_foe_is_revealed_and_cleared_as_the_adventure_says(db):
    campaign = started("godbound")
    gm = Person(campaign.seats.get())
    assert "Clear the field" not in gm.get("dashboard").text
    gm.do("bring_encounter", campaign.encounters.get(name="The rest of the flood").pk)
    dashboard = gm.get("dashboard").text
    assert "Reveal all to players" in dashboard and "Clear the field" in dashboard
    for revealed in (True, False):
        cursor = gm.last_event.seq
        gm.edit(Foe.objects.get(campaign=campaign, saved=False), revealed=revealed)
        frame = gm.get("feed", screen="dashboard", cursor=cursor).text
        assert ("Reveal all to players" not in frame) == revealed and "Clear the field" in frame


@pytest.mark.parametrize("game", ["godbound", "after_school"])
def test_each_gift_is_used_with_one_tap(db, game):
    campaign = started(game)
    gm = Person(campaign.seats.get())
    gifts = {gift.name: gift for hero in campaign.characters.order_by("pk") for gift in hero.gifts.all()}
    for gift in gifts.values():
        gm.do("use_gift", gift.character_id, gift.pk)
        assert gift.name in gm.last_event.data.values()
        gift.character.commitments.all().delete()
