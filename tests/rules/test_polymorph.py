from fractions import Fraction
from itertools import product

import pytest

from rules import RuleError, polymorph
from tests.rules.support import POLYMORPH, falls, top_face

# One letter a face, from 1 up: competence, success, failure, or the top face's answer to Darkness.
FACES = {
    4: {"mental": "cSST", "physical": "c.SS", "conflict": "c..S", "resistance": "c..T"},
    6: {"mental": "cSS..T", "physical": "c.SSST", "conflict": "c..SSS", "resistance": "c...SS"},
    8: {"mental": "cSS....T", "physical": "c.SSS..T", "conflict": "c..SSSST", "resistance": "c...SSSS"},
    10: {"mental": "cSS......T", "physical": "c.SSS....T", "conflict": "c..SSSS..T", "resistance": "c...SSSSST"},
}
TOP = {"bright": "success", "twilight": "price", "grim": "failure"}


@pytest.mark.parametrize("tier", TOP)
@pytest.mark.parametrize("die", FACES)
def test_every_face_resolves_by_range_then_competence_then_darkness(die, tier):
    meaning = {"c": "competence", "S": "success", ".": "failure", "T": TOP[tier]}
    for action, letters in FACES[die].items():
        outcomes = [polymorph.outcome(die, action, face, tier) for face in range(1, die + 1)]
        assert outcomes == [meaning[letter] for letter in letters]


def test_a_campaign_can_make_the_top_face_answer_to_darkness_even_in_range():
    for die, action, tier in product(FACES, polymorph.Action, TOP):
        assert polymorph.outcome(die, action, die, tier, top_face_first=True) == TOP[tier]


@pytest.mark.parametrize("row", POLYMORPH, ids=lambda row: f"d{row['die']} {row['action']}")
def test_worked_chances(row):
    def chance(tier, **options):
        return polymorph.chance(int(row["die"]), row["action"], tier, **options)

    assert chance("grim") == chance("grim", pays=True) == chance("twilight") == Fraction(row["grim"])
    assert chance("bright") == chance("twilight", pays=True) == Fraction(row["bright"])
    assert chance("bright", competent=True) == Fraction(row["bright_and_competent"])
    assert chance("bright", vantage="advantage") == Fraction(row["bright_with_advantage"])
    assert chance("bright", vantage="disadvantage") == Fraction(row["bright_with_disadvantage"])


def test_an_unanswered_question_adds_nothing_to_the_chance():
    assert polymorph.chance(4, "mental", "twilight", competent=None, pays=None) == Fraction(1, 2)


@pytest.mark.parametrize("players", range(1, 7))
def test_the_world_is_bright_to_n_twilight_to_2n_and_then_grim(players):
    tiers = [polymorph.tier(darkness, players) for darkness in range(2 * players + 3)]
    assert tiers == ["bright"] * (players + 1) + ["twilight"] * players + ["grim"] * 2


def test_an_empty_table_counts_as_one_player():
    assert [polymorph.tier(darkness, 0) for darkness in (1, 2, 3)] == ["bright", "twilight", "grim"]


@pytest.mark.parametrize(
    ("advantage", "disadvantage", "net"),
    [
        (False, False, "none"),
        (True, False, "advantage"),
        (False, True, "disadvantage"),
        (True, True, "none"),
        (2, 1, "none"),
        (None, False, "none"),
    ],
)
def test_advantage_and_disadvantage_do_not_stack_and_together_cancel(advantage, disadvantage, net):
    assert polymorph.net_vantage(advantage, disadvantage) == net


def test_advantage_is_either_die_and_not_the_highest():
    assert polymorph.resolve(8, "mental", [2, 7], "grim", vantage="advantage") == "success"
    assert polymorph.resolve(8, "mental", [2, 7], "grim", vantage="disadvantage") == "failure"


@pytest.mark.parametrize("vantage", polymorph.Vantage)
@pytest.mark.parametrize("die", FACES)
def test_a_roll_asks_only_what_can_still_change_the_result_and_competence_first(die, vantage):
    def possible(answer):
        return (False, True) if answer is None else (answer,)

    def resolve(faces, competent, pays):
        return polymorph.resolve(die, "mental", faces, "twilight", vantage=vantage, competent=competent, pays=pays)

    rolls = product(range(1, die + 1), repeat=polymorph.dice_count(vantage))
    for faces, competent, pays in product(rolls, (None, False, True), (None, False, True)):
        endings = [{resolve(faces, c, p) for c in possible(competent)} for p in possible(pays)]
        verdicts = set.union(*endings)
        if any(len(ending) > 1 for ending in endings):
            assert resolve(faces, competent, pays) == "competence"
        else:
            assert resolve(faces, competent, pays) == ("price" if len(verdicts) > 1 else verdicts.pop())


def test_a_character_must_roll_more_than_their_danger():
    assert [face for face in range(1, 7) if polymorph.withstands_danger(face, 4)] == [5, 6]


def test_hearts_rise_and_stars_fall_with_the_die():
    assert [polymorph.max_hearts(die) for die in FACES] == [4, 6, 8, 10]
    assert [polymorph.max_stars(die) for die in FACES] == [4, 3, 2, 1]


def test_a_party_is_skint_under_n_and_encumbered_over_2n():
    assert [polymorph.wealth(treasure, 3) for treasure in range(8)] == ["skint"] * 3 + ["flush"] * 4 + ["encumbered"]


def test_an_effect_die_is_rolled_again_on_its_top_face_at_most_100_times():
    assert polymorph.effect_faces(6, falls(5)) == [5]
    assert polymorph.effect_faces(6, falls(6, 6, 2)) == [6, 6, 2]
    assert polymorph.effect_faces(4, top_face) == [4] * 101


def test_effect_keeps_the_higher_total_with_advantage_and_the_lower_with_disadvantage():
    assert polymorph.effect([5]) == 5
    assert polymorph.effect([5, 14], "advantage") == 14
    assert polymorph.effect([5, 14], "disadvantage") == 5


def test_chaos_succeeds_on_even_faces():
    assert [face for face in range(1, 11) if polymorph.chaos_succeeds(face)] == [2, 4, 6, 8, 10]


def test_deaths_door_keeps_the_higher_die_in_bright_and_the_lower_in_grim():
    assert polymorph.deaths_door([1, 4], polymorph.deaths_door_vantage("bright")) == 4
    assert polymorph.deaths_door([3], polymorph.deaths_door_vantage("twilight")) == 3
    assert polymorph.deaths_door([1, 4], polymorph.deaths_door_vantage("grim")) == 1


def test_deaths_door_vantage_cancels_like_any_other():
    hindered = [polymorph.deaths_door_vantage(tier, disadvantage=True) for tier in TOP]
    helped = [polymorph.deaths_door_vantage(tier, advantage=True) for tier in TOP]
    assert hindered == ["none", "disadvantage", "disadvantage"]
    assert helped == ["advantage", "advantage", "none"]


@pytest.mark.parametrize(
    ("name", "calls"),
    {
        "tier": [(-1, 4), (1, -1), (1.5, 4), ("1", 4)],
        "outcome": [
            (12, "mental", 1, "grim"),
            (4, "social", 1, "grim"),
            (4, "mental", 0, "grim"),
            (4, "mental", 5, "grim"),
            (4, "mental", 2, "dusk"),
        ],
        "resolve": [(4, "mental", [], "grim"), (4, "mental", [2, 2], "grim")],
        "chance": [(0, "mental", "grim"), (4, None, "grim"), (4, "mental", "grim", False, False, "luck")],
        "withstands_danger": [(0, 1), (1, -1)],
        "max_hearts": [(5,)],
        "max_stars": [(5,)],
        "wealth": [(-1, 3)],
        "effect_faces": [(20, top_face)],
        "effect": [([3], "advantage"), ([0],), (["3"],)],
        "chaos_succeeds": [(0,)],
        "deaths_door": [([1, 2],), ([0],)],
        "deaths_door_vantage": [("dusk",)],
        "survival_chance": [(5,), (4, "luck")],
    }.items(),
)
def test_bad_values_are_refused(name, calls):
    for arguments in calls:
        with pytest.raises(RuleError):
            getattr(polymorph, name)(*arguments)
