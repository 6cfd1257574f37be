"""A bundled ready-made character comes in its taker's language."""

import pytest
from django.test import Client
from django.urls import reverse

from sheets.models import Campaign, Seat
from tests.cast import Person


@pytest.fixture
def people(db):
    form = {"name": "Ours", "system": "godbound", "game": "godbound"}
    Client().post(reverse("new_campaign"), form, headers={"Accept-Language": "ru"})
    campaign = Campaign.objects.get()
    return Person(campaign.seats.get()), Person(Seat.objects.create(campaign=campaign, name="Bob"))


def written(hero):
    hero.refresh_from_db()
    lists = (hero.facts, hero.words, hero.gifts, hero.weapons, hero.items)
    return [hero.name, hero.description, *(list(rows.order_by("pk").values()) for rows in lists)]


def test_only_untouched_texts_change_and_undo_brings_them_back(people):
    gm, bob = people
    hero = gm.seat.campaign.characters.get(name="Прохор Кряж")
    gm.edit(hero.facts.get(kind="origin"), name="Вырос на барже")
    before = written(hero)
    bob.do("take_character", hero.pk)
    taken, after = bob.last_event, written(hero)
    assert hero.name == "Прохор Кряж" and hero.description.startswith("A dock porter") and "Агла" in hero.description
    assert [each.name for each in hero.facts.order_by("pk")][:2] == ["Вырос на барже", "Dock porter"]
    gift = hero.gifts.get(name="Подержи-ка")  # As in the library.
    assert gift.word == "Ноша" and gift.text.startswith("Hand one foe")

    bob.client.cookies["gloaming_language"] = "ru"
    bob.do("take_character", hero.pk)
    assert written(hero) == after
    gm.undo(taken)
    assert written(hero) == before and hero.is_ready_made
