import pytest

from rules.godbound import ARRAY, Attribute
from sheets.models import Draft
from tests.cast import words_of


def newest(cast):
    return cast.campaign.characters.last()


def scores(character):
    return [getattr(character.stats, attribute) for attribute in Attribute]


def test_a_hero_from_the_array_with_three_facts(godbound):
    places = dict(zip(Attribute, "543210", strict=True))
    facts = {"origin": "Marsh", "profession": "Smith", "affiliation": "Guild"}
    response = godbound.anna.do("create_character", name=" Wren ", **places, **facts)
    hero = newest(godbound)
    assert response["HX-Redirect"] == hero.get_absolute_url()
    assert (hero.name, hero.seat, scores(hero)) == ("Wren", godbound.anna.seat, [8, 10, 13, 13, 14, 16])
    assert (hero.stats.level, hero.stats.hp) == (1, 9)
    assert {fact.kind: fact.name for fact in hero.facts.all()} == facts


@pytest.mark.parametrize(
    ("taken", "result"),
    [({"charisma": "0"}, [8, 14, 13, 13, 10, 16]), ({"charisma": "9"}, list(ARRAY)), ({"wisdom": "abc"}, list(ARRAY))],
)
def test_taking_a_score_swaps_it_so_none_is_used_twice(godbound, taken, result):
    godbound.anna.do("draft", **taken)
    godbound.anna.do("create_character", name="Wren")
    assert scores(newest(godbound)) == result


def test_scores_are_rolled_once_and_logged(godbound, faces):
    anna = godbound.anna
    faces(6, 6, 6, 1, 1, 1, 1, 1, 2, 3, 4, 5, 5, 5, 5, 5, 1, 6, 1, 6, 4, 4, 2, 2)
    anna.do("roll_scores")
    anna.do("draft", method="array")
    anna.do("roll_scores")
    [entry] = godbound.boris.log(kind="rolls")
    assert all(f"= {score}" in entry for score in (18, 3, 12, 15, 13, 10))
    anna.do("create_character", name="Wren")
    assert scores(newest(godbound)) == [18, 15, 13, 12, 10, 3]
    assert not Draft.objects.exists()


def test_a_reload_keeps_the_answers_for_their_writer_alone(cast):
    cast.anna.do("draft", name="Веснянка", origin="Паромщица", class_name="Паромщица")
    page = cast.anna.get("new_character").text
    assert "Веснянка" in page and "Паромщица" in page
    assert "Веснянка" not in cast.boris.get("new_character").text


def test_surprise_makes_a_legal_hero(godbound):
    godbound.anna.do("create_character", surprise="1", origin="Marsh")
    hero = newest(godbound)
    assert hero.name and sorted(scores(hero), reverse=True) == list(ARRAY)
    assert hero.facts.count() == 3 and hero.facts.get(kind="origin").name == "Marsh"
    assert hero.weapons.get().dice == "1d6"


@pytest.mark.parametrize(
    ("order", "expected"), [("012345", [8, 10, 13, 13, 14, 16]), ("102345", [14, 16, 13, 13, 10, 8])]
)
def test_surprise_shuffles_the_scores_unless_the_player_has_moved_one(godbound, monkeypatch, order, expected):
    monkeypatch.setattr("sheets.godbound.creation.shuffled", reversed)
    godbound.anna.do("create_character", surprise="1", **dict(zip(map(str, Attribute), order, strict=True)))
    assert list(scores(newest(godbound))) == expected


def test_a_new_hero_holds_the_chosen_weapon_by_the_better_attribute(godbound):
    godbound.anna.do("create_character", name="Wren", weapon="light", strength="1", dexterity="0")
    assert newest(godbound).weapons.get().attribute == "dexterity"


@pytest.mark.parametrize(("game", "features"), [("basic", 2), ("mazes", 3)])
def test_surprise_makes_a_legal_persona(polymorph, game, features):
    polymorph.configure(game=game)
    polymorph.anna.do("create_character", surprise="1")
    character = newest(polymorph)
    assert character.name and character.stats.class_name and bool(character.stats.aspect) == (game == "mazes")
    assert len({feature.name for feature in character.features.all()}) == features


def test_hearts_and_stars_follow_the_die(polymorph):
    for die, stars in [(4, 4), (6, 3), (8, 2), (10, 1)]:
        polymorph.anna.do("create_character", name="Wren", die=die, class_name="Sorcerer")
        stats = newest(polymorph).stats
        assert (stats.die, stats.hearts, stats.stars, stats.star, stats.danger) == (die, die, stars, 1, 0)


def test_each_role_shows_what_it_is_good_at(polymorph):
    page = words_of(polymorph.anna.get("new_character").text)
    assert all(word in page for word in ("Expert", "Generalist", "Fighter", "Tank", "75%", "60%"))


def test_a_missing_answer_is_named_and_makes_nothing(polymorph):
    anna = polymorph.anna
    assert anna.refused("create_character", name=" ", die=4) == "Name: This cannot be empty."
    assert anna.refused("create_character", name="Wren", die=12) == "Choose a role."
    assert anna.refused("create_character", name="Wren", die=4, feature2="x" * 201).startswith("Feature: Too long")
    assert polymorph.campaign.characters.count() == 2


def test_only_a_gm_chooses_the_seat(cast):
    for maker, wanted, seat in [
        (cast.gm, "", None),
        (cast.gm, cast.boris.seat.pk, cast.boris.seat),
        (cast.anna, cast.boris.seat.pk, cast.anna.seat),
    ]:
        maker.do("create_character", name="Wren", die=6, seat=wanted)
        assert newest(cast).seat == seat


def test_surprise_uses_every_name_before_it_repeats_one(polymorph):
    for _each in range(16):
        polymorph.gm.do("create_character", surprise="1")
    assert len({character.name for character in polymorph.campaign.characters.all()}) == 18
