"""Polymorph's rolls. Anna has a d4 and Boris a d8; with two players, Darkness 3 is Twilight and 5 is Grim."""

import pytest

from tests.table.tabs import element


@pytest.fixture
def anna(polymorph):
    return polymorph.anna


def answer(person, roll, reply, **form):
    person.do("answer", roll.event.seq, question=roll.outcome, answer=reply, **form)
    roll.refresh_from_db()
    return roll.outcome


@pytest.mark.parametrize(("darkness", "top"), [(2, "success"), (3, "price"), (4, "price"), (5, "failure")])
def test_every_face_of_a_d8(polymorph, darkness, top):
    polymorph.configure(darkness=darkness)
    outcomes = [polymorph.boris.roll("physical", face).outcome for face in range(1, 9)]
    assert outcomes == ["competence", "failure", "success", "success", "success", "failure", "failure", top]


def test_a_top_face_in_range_is_a_plain_success_unless_the_setting_says_otherwise(polymorph, anna):
    polymorph.configure(darkness=5)
    assert anna.roll("physical", 4).succeeded
    polymorph.configure(top_face_first=True)
    assert anna.roll("physical", 4).failed and "Top face (Grim)" in anna.log()[0]


@pytest.mark.parametrize(("reply", "outcome"), [("yes", "success"), ("no", "failure")])
def test_a_one_asks_the_owner_and_the_gm_and_one_answer_holds(polymorph, anna, reply, outcome):
    roll = anna.roll("mental", 1)
    asked = [
        "Does any class or feature fit" in person.get("table").text for person in (anna, polymorph.gm, polymorph.boris)
    ]
    assert asked == [True, True, False] and "Ильза" in element(polymorph.boris.get("table").text, "waiting")
    anna.refused("answer", roll.event.seq, question="competence")
    assert answer(anna, roll, reply) == outcome
    assert "already been" in polymorph.gm.refused("answer", roll.event.seq, question="competence", answer="yes")


def test_competence_named_beforehand_asks_nothing(anna):
    assert anna.roll("mental", 1, named="Fire").succeeded and "Competence: Fire" in anna.log()[0]
    assert "no longer on this sheet" in anna.refused("roll", anna.pk, what="mental", named="Knight")


def test_a_price_is_paid_under_the_darkness_of_the_rolls_own_moment(polymorph, anna):
    polymorph.configure(darkness=3)
    roll = anna.roll("mental", 4)
    polymorph.configure(darkness=9)
    assert answer(polymorph.gm, roll, "yes", note="Моя лампа") == "success"
    [entry] = anna.log(q="ЛАМПА")
    assert "Top face (Twilight)" in entry and "Success at a price" in entry
    assert (roll.event.data["darkness"], roll.event.data["players"]) == (3, 2)


@pytest.mark.parametrize(
    ("options", "faces", "outcome"),
    [
        (["advantage"], [2, 7], "success"),  # It is not keep-highest.
        (["advantage"], [1, 3], "success"),
        (["advantage"], [6, 7], "failure"),
        (["disadvantage"], [2, 3], "success"),
        (["disadvantage"], [1, 7], "failure"),
        (["advantage", "disadvantage"], [2], "success"),
    ],
)
def test_vantage(polymorph, options, faces, outcome):
    roll = polymorph.boris.roll("mental", *faces, option=options)
    assert (roll.outcome, len(roll.event.data["dice"])) == (outcome, len(faces))


def test_two_dice_ask_competence_first_and_only_what_still_matters(polymorph, anna):
    polymorph.configure(darkness=3)
    for option, replies, outcomes in [
        ("advantage", ["yes"], ["success"]),
        ("advantage", ["no", "yes"], ["price", "success"]),
        ("disadvantage", ["no"], ["failure"]),
        ("disadvantage", ["yes", "no"], ["price", "failure"]),
    ]:
        roll = anna.roll("mental", 4, 1, option=option)
        assert roll.outcome == "competence" and [answer(anna, roll, reply) for reply in replies] == outcomes


def test_a_stale_answer_is_not_taken_for_the_next_question(polymorph, anna):
    polymorph.configure(darkness=3)
    roll = anna.roll("mental", 4, 1, option="advantage")
    answer(anna, roll, "no")
    polymorph.gm.refused("answer", roll.event.seq, question="competence", answer="no")


def test_failing_a_dangerous_action_adds_danger_and_rolls_against_it(anna):
    anna.roll("mental", 2, option="dangerous"), anna.roll("conflict", 2)
    assert anna.stats.danger == 0
    anna.roll("conflict", 2, 2, option="dangerous")
    assert anna.stats.danger == 1 and "No consequences" in anna.log()[1]
    anna.roll("conflict", 2, 2, option="dangerous")
    assert anna.stats.danger == 2 and "Danger: needs 3+ · Consequences" in anna.log()[1]
    assert "Failure, with consequences" in anna.log()[1]
    anna.undo()
    assert anna.stats.danger == 1


def test_danger_waits_for_the_answer(anna):
    roll = anna.roll("mental", 1, option="dangerous")
    assert anna.stats.danger == 0
    answer(anna, roll, "no")
    assert anna.stats.danger == 1


def test_a_late_answer_adds_no_danger_once_the_track_is_gone(polymorph, anna):
    roll = anna.roll("mental", 1, option="dangerous")
    polymorph.configure(game="mazes")
    answer(anna, roll, "no")
    assert anna.stats.danger == 0


def test_with_real_dice_the_roll_against_danger_is_typed_too(anna):
    assert anna.roll("conflict", option="dangerous", faces="2 1").answers["danger"]["holds"] is False
    assert "danger" not in anna.roll("conflict", option="dangerous", faces="2").answers
    assert "roll next: Danger" in anna.log()[1]
    assert anna.roll("danger", faces="2").failed and anna.roll("danger", faces="3").succeeded
    assert "needed: 2" in anna.refused("roll", anna.pk, what="mental", option="advantage", faces="2")


@pytest.mark.parametrize("setting", [{"danger_track": False}, {"game": "mazes"}])
def test_danger_can_be_off(polymorph, anna, setting):
    polymorph.configure(**setting)
    anna.roll("conflict", 2, option="dangerous")
    assert anna.stats.danger == 0 and "no such roll" in anna.refused("roll", anna.pk, what="danger")


def test_the_rolls_of_mazes_belong_to_it_alone(anna):
    for what in ("effect", "chaos", "door"):
        assert "no such roll" in anna.refused("roll", anna.pk, what=what)


def test_effect_and_chaos(polymorph, anna):
    polymorph.configure(game="mazes")
    for option, total in [("", 11), ("advantage", 11), ("disadvantage", 2)]:
        assert anna.roll("effect", 4, 4, 3, 2, option=option).event.data["total"] == total
    assert [anna.roll("chaos", face).succeeded for face in (1, 2, 3, 4)] == [False, True, False, True]


@pytest.mark.parametrize(
    ("darkness", "marked", "faces", "kept"),
    [(0, False, [1, 3], 3), (3, False, [3], 3), (5, False, [3, 1], 1), (0, True, [1], 1), (3, True, [3, 2], 2)],
)
def test_deaths_door(polymorph, anna, darkness, marked, faces, kept):
    polymorph.configure(game="mazes", darkness=darkness)
    anna.edit(anna.stats, marked=marked)
    roll = anna.roll("door", *faces)
    assert (len(roll.event.data["dice"]), roll.event.data["total"], roll.failed) == (len(faces), kept, kept == 1)


def test_a_condition_preselects_disadvantage_on_its_own_action(polymorph, anna):
    polymorph.configure(game="mazes")
    anna.edit(anna.stats, tired=True)
    rolls = [anna.roll("physical"), anna.roll("conflict"), anna.roll("physical", option="")]
    assert [roll.event.data["vantage"] for roll in rolls] == ["disadvantage", "none", "none"]
    polymorph.configure(game="basic")
    assert anna.roll("physical").event.data["vantage"] == "none"


def test_stressed_switches_competence_off_unless_unticked(polymorph, anna):
    polymorph.configure(game="mazes")
    anna.edit(anna.stats, stressed=True)
    assert anna.roll("physical", 1, named="Fire").failed
    assert anna.roll("physical", 1, named="Fire", option="stressed").succeeded


def test_a_star_buys_a_success_in_rebel_scum(polymorph, anna):
    first = anna.roll("conflict", 2, 3, option="dangerous")
    assert "no longer" in anna.refused("rescue", first.event.seq)
    polymorph.configure(game="rebel_scum")
    anna.do("rescue", first.event.seq)
    first.refresh_from_db()
    assert (first.succeeded, anna.stats.star, anna.stats.danger) == (True, 0, 0)
    assert "nothing left" in anna.refused("rescue", anna.roll("conflict", 2).event.seq)
    polymorph.gm.do("rest")
    assert anna.stats.star == 1


def test_the_gm_rolls_a_characters_die_on_their_behalf(polymorph, anna):
    roll = polymorph.gm.roll("mental", 1, of=anna)
    assert (roll.event.subject, roll.event.author, roll.event.data["dice"][0]["sides"]) == ("Ильза", "GM", 4)
    assert answer(anna, roll, "yes") == "success"
