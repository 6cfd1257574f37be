import pytest

from rules.godbound import ARRAY, Attribute
from sheets.characters.party import Party
from sheets.godbound.models import LibraryPower, LibraryWord
from sheets.models import Draft
from sheets.polymorph.models import LibraryClass, LibraryFeature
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
    assert "18, 3, 12, 15, 13, 10" in entry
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


def shelve(cast, model, *names, shown=True, **fields):
    return [
        model.objects.create(campaign=cast.campaign, name=name, text=f"Of {name}.", shown=shown, **fields)
        for name in names
    ]


def shelve_words(cast, *names, shown=True):
    shelve(cast, LibraryWord, *names, shown=shown)
    for word in names:
        shelve(cast, LibraryPower, *(f"{word} {number}" for number in range(6)), word=word.lower(), shown=shown)
        shelve(cast, LibraryPower, f"Great {word}", word=word, greater=True, shown=shown)


def spent(character):
    return Party(character.campaign).sheet(character).gift_points_spent


THREE = {"word1": "Fire", "word2": "Море", "word3": "Luck"}


@pytest.mark.parametrize(
    ("answers", "points"),
    [
        ({"gift1": "Spark", "gift1_word": "МОРЕ"}, 1),
        ({"gift1": "Spark", "gift1_word": "Fire", "gift1_rank": "greater"}, 2),
        ({"gift1": "Spark", "gift1_word": "Night"}, 2),
        ({"word4": "fire"}, 0),
        ({"word4": "Night", "word5": "Sun", "gift2": "Shade", "gift2_word": "Night"}, 7),
    ],
)
def test_points_are_counted_as_on_the_sheet_and_never_block(godbound, answers, points):
    steps = words_of(godbound.anna.do("draft", **THREE, **answers).text)
    assert f"points: {points} of 6" in steps and ("too many" in steps) == (points > 6)
    godbound.anna.do("create_character", name="Wren")
    assert spent(newest(godbound)) == points


def test_picked_gifts_are_copied_whole_and_hidden_ones_never(godbound):
    anna = godbound.anna
    shelve(godbound, LibraryWord, "Море")
    [tide] = shelve(godbound, LibraryPower, "Tide", word="море", cost="day", roll="damage")
    [shade] = shelve(godbound, LibraryPower, "Shade", word="Night")
    [hidden] = shelve(godbound, LibraryPower, "Shame", word="Море", shown=False)
    shelve(godbound, LibraryWord, "Fire", shown=False)
    assert "Shade" not in anna.do("draft", **THREE).text
    steps = anna.do("draft", find="sha", picked=["", "x", hidden.pk]).text
    assert "Tide" in steps and "Shade" in steps and "Shame" not in steps
    anna.do("create_character", name="Wren", picked=[tide.pk, shade.pk, hidden.pk])
    hero = newest(godbound)
    assert [(word.name, word.text) for word in hero.words.all()] == [("Fire", ""), ("Море", "Of Море."), ("Luck", "")]
    assert [(gift.name, gift.cost, gift.roll) for gift in hero.gifts.all()] == [
        ("Tide", "day", "damage"),
        ("Shade", "scene", ""),
    ]
    assert [gift.name for gift in hero.gifts.filter(pinned=True)] == ["Tide"]
    assert spent(hero) == 3


def test_the_examples_of_words_are_those_with_gifts_to_pick(godbound):
    assert "such as Sea, Fire" in words_of(godbound.anna.do("draft").text)
    for word in ("Salt", "salt", "Bees", "Ink", "Doors", ""):
        shelve(godbound, LibraryPower, f"Gift of {word}", word=word)
    shelve(godbound, LibraryPower, "Shame", word="Doom", shown=False)
    assert "such as Bees, Doors, Ink, Salt Three are free" in words_of(godbound.anna.do("draft").text)


def test_a_long_gift_is_named_and_makes_nothing(godbound):
    assert godbound.anna.refused("create_character", name="Wren", gift1="x" * 201).startswith("Gift: Too long")


def test_surprise_deals_shown_words_and_six_points_once_there_are_enough(godbound):
    shelve_words(godbound, "Doom", "Lies", "Rot", shown=False)
    shelve_words(godbound, "Fire", "Море")
    godbound.gm.do("create_character", surprise="1")
    assert not newest(godbound).words.exists()
    shelve_words(godbound, "Luck")
    for maker in (godbound.gm, godbound.anna):
        maker.do("create_character", surprise="1", word2="Fire")
        hero = newest(godbound)
        assert {word.name for word in hero.words.all()} == {"Fire", "Море", "Luck"}
        assert {gift.word.lower() for gift in hero.gifts.all()} == {"fire", "море", "luck"}
        assert spent(hero) == 6


def test_surprise_deals_shown_classes_and_features(polymorph):
    shelve(polymorph, LibraryClass, "Clerk", "Judge")
    shelve(polymorph, LibraryFeature, "Latin", "Wig")
    shelve(polymorph, LibraryClass, *"ABCDEFGH", shown=False)
    shelve(polymorph, LibraryFeature, *"ABCDEFGH", shown=False)
    polymorph.anna.do("create_character", surprise="1", feature2="wig")
    character = newest(polymorph)
    assert character.stats.class_name in ("Clerk", "Judge")
    assert [(each.name, each.text) for each in character.features.all()] == [("Latin", "Of Latin."), ("Wig", "Of Wig.")]


def ready_made(cast):
    return [sheet.character for sheet in Party(cast.campaign).ready_made]


def test_a_dealt_party_differs_and_goes_back_in_one_step(cast):
    cast.gm.do("deal_party")
    dealt = ready_made(cast)
    roles = {each.stats.die if cast.system == "polymorph" else scores(each).index(16) for each in dealt}
    assert len(dealt) == len(roles) == len({each.name for each in dealt}) == 4
    cast.gm.undo()
    assert ready_made(cast) == []
    cast.gm.undo()
    assert ready_made(cast) == dealt


def test_a_deal_stays_once_a_character_is_taken(cast):
    cast.gm.do("deal_party", count=2)
    deal, taken = cast.gm.last_event, newest(cast)
    cast.anna.do("take_character", taken.pk)
    assert cast.gm.refused("undo", deal.seq).endswith(f"In the way: Now played by: Анна ({taken.name}).")
    assert cast.gm.refused("deal_party", count=9) == "How many: Enter a whole number from 2 to 8."


def test_the_pick_list_shows_die_features_and_pitch(polymorph):
    shelve(polymorph, LibraryClass, "Clerk", "Judge")
    polymorph.gm.do("deal_party", count=2)
    page = words_of(polymorph.anna.get("new_character").text)
    for each in ready_made(polymorph):
        features = " ".join(feature.name for feature in each.features.all())
        assert f"d{each.stats.die} {features} Of {each.stats.class_name}." in page


def test_the_pick_list_leaves_what_follows_the_pitch_to_the_sheet(polymorph):
    polymorph.gm.do("deal_party", count=2)
    polymorph.gm.edit(ready_made(polymorph)[0], description="A sweep.\n\nHe stole her coin.")
    page = words_of(polymorph.anna.get("new_character").text)
    assert "A sweep." in page and "coin" not in page


def test_all_ready_made_characters_print_at_once_with_notes_for_the_gm_alone(cast):
    assert cast.gm.get("print_ready_made")["Location"] == cast.gm.url("roster")
    cast.gm.do("deal_party", count=3)
    cast.gm.edit(newest(cast), notes="The traitor")
    for person in (cast.gm, cast.anna):
        page = person.get("print_ready_made").text
        assert page.count('class="paper"') == 3 and all(f"<h1>{each.name}</h1>" in page for each in ready_made(cast))
        assert ("The traitor" in page) == (person is cast.gm)


def test_a_gm_takes_a_ready_made_character_for_a_seat_unless_someone_has_it(cast):
    gm, seat = cast.gm, cast.boris.seat
    gm.do("deal_party", count=3)
    first, second, third = cast.campaign.characters.filter(seat=None).order_by("pk")
    assert first.name not in gm.get("new_character").text
    assert f"""hx-vals='{{"seat":{seat.pk}}}'""" in gm.get("new_character", seat=seat.pk).text
    gm.do("take_character", first.pk, seat=seat.pk)
    cast.anna.do("take_character", second.pk, seat=seat.pk)
    assert "just taken" in gm.refused("take_character", second.pk, seat=seat.pk)
    assert [cast.campaign.characters.get(pk=each.pk).seat for each in (first, second, third)] == [
        seat, cast.anna.seat, None,
    ]  # fmt: skip
