"""A game's plain form, the choice of one, and the GM's page."""

import pytest
from django.test import Client
from django.urls import reverse

from sheets.games import catalogue, serializing
from sheets.inputs import Refusal
from sheets.models import Campaign
from sheets.terms import declined
from tests.games.test_terms import adopt
from tests.games.walking import read

COURT = {
    "system": "polymorph",
    "base": "basic",
    "rules": {"top_face_first": True},
    "name": {"en": "Objection", "ru": "Протестую"},
    "terms": {
        "gm": {"name": {"en": "Judge", "ru": "Судья"}},
        "physical": {"name": {"en": "Legwork", "ru": "Беготня"}, "about": {"en": "finding witnesses", "ru": "розыск"}},
    },
    "pieces": {"danger": False, "star": True},
    "suggestions": {"names": ["Portia"], "class": [{"en": "Barrister", "ru": "Адвокат"}], "feature": ["Wig", "Latin"]},
    "forms": {"Судья": declined("m", "судья, судьи, судье, судью, судьёй, судье")},
}


def in_russian(person, name):
    return read(person.client.get(person.url(name), headers={"Accept-Language": "ru"}))


def test_a_game_comes_out_as_it_went_in_with_the_gms_words(polymorph):
    adopt(polymorph, **COURT)
    assert serializing.dump(polymorph.campaign) == COURT
    polymorph.gm.do("rename", "d4", value="Clerk")
    dumped = serializing.dump(polymorph.campaign)
    assert dumped["terms"] == {**COURT["terms"], "d4": {"name": "Clerk"}}
    assert serializing.load(dumped) == dumped


def test_a_mixed_table_reads_it_in_both_languages(polymorph):
    adopt(polymorph, **COURT)
    english, russian = read(polymorph.anna.get("new_character")), in_russian(polymorph.anna, "new_character")
    assert "Legwork finding witnesses" in english
    assert "such as Barrister" in english
    assert "Беготня розыск" in russian
    assert "Адвокат" in russian


def test_a_surprise_is_dealt_from_the_game(polymorph):
    adopt(polymorph, **COURT)
    polymorph.gm.do("deal_party", count=2)
    dealt = polymorph.campaign.characters.last()
    assert (dealt.name, dealt.stats.class_name) == ("Portia", "Barrister")
    assert {each.name for each in dealt.features.all()} == {"Wig", "Latin"}


def test_a_heros_facts_and_words_are_dealt_from_the_game(godbound):
    for key, lines in {"origin": "Ohio", "profession": "Nurse", "affiliation": "Olympus", "word": "A\n\nB\nC"}.items():
        godbound.gm.do("suggest", key, value=lines)
    godbound.gm.do("deal_party", count=2)
    dealt = godbound.campaign.characters.last()
    assert [each.name for each in dealt.facts.all()] == ["Ohio", "Nurse", "Olympus"]
    assert {each.name for each in dealt.words.all()} == {"A", "B", "C"}


def test_editing_in_one_language_keeps_the_other(polymorph):
    adopt(polymorph, **COURT)
    polymorph.gm.do("explain", "physical", value="door to door")
    polymorph.gm.do("suggest", "class", value="Barrister\nClerk")
    game = serializing.dump(polymorph.campaign)
    assert game["terms"]["physical"]["about"] == {"en": "door to door", "ru": "розыск"}
    assert game["suggestions"]["class"] == [{"en": "Barrister", "ru": "Адвокат"}, "Clerk"]
    polymorph.gm.do("explain", "physical", value="")
    assert "Legwork chases, stealth, agility" in read(polymorph.gm.get("game"))


@pytest.mark.parametrize(
    ("change", "place"),
    [
        ({"system": "chess"}, "system: “chess” is not one of"),
        ({"base": ["mazes"]}, "base: .* is not one of"),
        ({"colour": 1}, "“colour” is not one of"),
        ({"rules": {"darkness": True}}, "rules: “darkness” is not one of"),
        ({"terms": []}, "terms: .* is not an object"),
        ({"terms": {"essence": {"name": "Effort"}}}, "terms: “essence” is not one of"),
        ({"terms": {"gm": {"name": "x" * 41}}}, "terms: gm: name: Too long"),
        ({"terms": {"gm": {"name": {"fr": "Juge"}}}}, "terms: gm: name: “fr” is not one of"),
        ({"terms": {"gm": {"name": {"en": None}}}}, "terms: gm: name: .* is not text"),
        ({"terms": {"gm": {"name": " \0"}}}, "terms: gm: name: This cannot be empty"),
        ({"pieces": {"star": "maybe"}}, "pieces: star: “maybe” is neither"),
        ({"suggestions": {"class": []}}, "suggestions: class: .* is not a list with a length from 1 to 100"),
        ({"suggestions": {"class": ["Clerk", True]}}, "suggestions: class: 2: “True” is not text"),
        ({"forms": {"Судья": {"gender": "x"}}}, "forms: Судья: gender: “x” is not one of"),
        ({"forms": {str(number): {} for number in range(201)}}, "forms: This has too many keys"),
    ],
)
def test_a_bad_game_is_refused_with_the_place(change, place):
    with pytest.raises(Refusal, match=f"^{place}"):
        serializing.load(COURT | change)


def test_another_systems_game_is_refused(godbound):
    with pytest.raises(Refusal, match="This game is for Polymorph, but this campaign plays Godbound"):
        adopt(godbound, **COURT)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("form", "game", "gm"),
    [({}, "basic", "GM"), ({"game": ["godbound", "mazes"]}, "mazes", "Maze Controller")],
)
def test_a_campaign_starts_with_the_chosen_game(form, game, gm):
    Client().post(reverse("new_campaign"), {"name": "Crypt", "system": "polymorph", **form})
    campaign = Campaign.objects.get()
    assert (campaign.settings.game, campaign.seats.get().name) == (game, gm)


@pytest.mark.django_db
def test_a_game_that_the_system_lacks_makes_nothing():
    response = Client().post(reverse("new_campaign"), {"name": "Crypt", "system": "godbound", "game": "mazes"})
    assert "That system has no such game" in read(response)
    assert Client().post(reverse("solo"), {"system": "godbound", "game": "chess"}).status_code == 422
    assert not Campaign.objects.exists()


@pytest.mark.django_db
def test_a_registered_game_is_offered_and_furnishes_a_sheet_made_alone(monkeypatch):
    monkeypatch.setattr(catalogue, "_JOINED", {})
    furnished, client = [], Client()
    catalogue.register("court", COURT, lambda pen, empty: furnished.append(pen.campaign.pk))
    assert "Objection" in read(client.get("/"))
    for form in ({"game": "court"}, {"system": "polymorph"}, {"game": "court"}):
        client.post(reverse("solo"), form)
    court, basic = Campaign.objects.order_by("pk")
    assert (serializing.dump(court), basic.own_game, furnished) == (COURT, {}, [court.pk])


@pytest.mark.django_db
def test_the_full_rules_may_say_effort():
    client = Client()
    client.post(reverse("new_campaign"), {"name": "Arcem", "system": "godbound", "game": "godbound_full"})
    campaign = Campaign.objects.get()
    page = read(client.get(reverse("reference", args=[campaign.pk])))
    assert campaign.settings.full_rules
    assert "Effort comes in points" in page and page.count("full rules") == 1
    assert "Essence" not in page
