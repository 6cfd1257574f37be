"""Undo and Void take a consequence back too, or refuse and name it. Both heroes have 9 HP and 2 Essence."""

from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.models import Event
from tests.table.tabs import Tab

OFFER = "Commit Essence and succeed"


def harmed_save(cast, *people):
    request, *_asks = cast.ask("spirit", *people, harm=3)
    seqs = [person.roll("spirit", 2).event.seq for person in people]
    cast.gm.do("harm", request.pk)
    return request, seqs[0], cast.gm.last_event


def test_voiding_a_save_takes_its_harm_back_and_the_next_roll_decides(godbound):
    gm, anna = godbound.gm, godbound.anna
    request, seq, _harm = harmed_save(godbound, anna)
    gm.do("void", seq)
    assert anna.stats.hp == 9
    anna.roll("spirit", 19), gm.do("harm", request.pk)
    assert anna.stats.hp == 9 and "In the way: Spirit" in gm.refused("void", seq, restore="1")
    gm.undo_together(Event.objects.get(seq=seq), "void", restore="1"), gm.do("harm", request.pk)
    assert anna.stats.hp == 6


def test_harm_that_others_share_is_named_instead(godbound):
    _request, seq, harm = harmed_save(godbound, godbound.anna, godbound.boris)
    assert "In the way: Harm after the roll" in godbound.gm.refused("void", seq)
    godbound.gm.undo(harm), godbound.gm.do("void", seq)
    assert godbound.anna.stats.hp == 9


def test_voiding_an_applied_attack_takes_its_damage_back(godbound):
    gm, foe = godbound.gm, godbound.add_opponent("Rat", hit_dice=1)
    seq = godbound.anna.roll("fray", 8, target=foe.pk).event.seq
    gm.do("apply", seq), gm.do("void", seq)
    assert godbound.campaign.foes.get().hit_dice_left == 1
    gm.do("void", seq, restore="1"), gm.do("apply", seq)
    assert godbound.campaign.foes.get().hit_dice_left == 0


def test_voiding_gives_back_what_a_roll_cost(polymorph):
    anna = polymorph.anna
    polymorph.configure(game="rebel_scum")
    seq = anna.roll("conflict", 2, 3, option="dangerous").event.seq
    danger = anna.last_event
    anna.do("rescue", seq)
    assert "turns into a success" in anna.refused("undo", danger.seq)
    polymorph.gm.do("void", seq)
    assert (anna.stats.danger, anna.stats.star) == (0, 1)


def test_a_rescue_or_a_power_cannot_be_undone_after_the_harm(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    request, _hers, his = godbound.ask("spirit", anna, boris, harm=3)
    anna.do("rescue", anna.roll("spirit", 2).event.seq)
    rescue = anna.last_event
    boris.do("use_power", his.pk)
    power = boris.last_event
    gm.do("harm", request.pk)
    assert "Harm after the roll" in anna.refused("undo", rescue.seq)
    assert "Harm after the roll" in boris.refused("undo", power.seq)
    gm.undo()
    no_harm = gm.last_event
    anna.undo(rescue)
    assert anna.sheet.free_essence == 2 and "Undone: Spirit: a failure turns into a success" in gm.refused(
        "undo", no_harm.seq
    )


@pytest.mark.parametrize("ending", ["end_scene", "new_day", "start_session"])
def test_the_offer_to_rescue_ends_with_the_scene(godbound, ending):
    gm, anna = godbound.gm, godbound.anna
    anna.do("commit", anna.pk, duration="scene")
    godbound.ask("spirit", anna, harm=1)
    seq, tab = anna.roll("spirit", 2).event.seq, Tab.of(anna, "sheet", anna.pk)
    gm.do(ending)
    tab.assert_follows()
    assert OFFER not in tab.shown() and "no longer" in anna.refused("rescue", seq)
    gm.undo()
    tab.assert_follows()
    assert OFFER in tab.shown()


def test_the_offer_to_rescue_ends_overnight(godbound):
    seq = godbound.anna.roll("spirit", 2).event.seq
    Event.objects.update(created=timezone.now() - timedelta(hours=13))
    assert OFFER not in godbound.anna.log()[0] and "no longer" in godbound.anna.refused("rescue", seq)


def test_the_offer_to_rescue_needs_a_free_point(godbound):
    anna = godbound.anna
    godbound.ask("spirit", anna, harm=1), anna.roll("spirit", 2)
    tab = Tab.of(anna, "sheet", anna.pk)
    for offered in (True, False):
        anna.do("commit", anna.pk, duration="day")
        tab.assert_follows()
        assert (OFFER in tab.shown()) == offered
    anna.undo()
    tab.assert_follows()
    assert OFFER in tab.shown()


def test_harm_is_never_dealt_twice(godbound):
    gm, anna = godbound.gm, godbound.anna
    request, _seq, _harm = harmed_save(godbound, anna)
    gm.undo()
    first_undo = gm.last_event
    gm.do("harm", request.pk)
    assert "Harm after the roll" in gm.refused("undo", first_undo.seq)
    gm.undo()
    second_undo = gm.last_event
    gm.undo(first_undo)
    assert "Done again: Harm after the roll" in gm.refused("undo", second_undo.seq) and anna.stats.hp == 6


def test_what_is_done_again_counts_again_and_goes_back_once(godbound):
    gm, anna = godbound.gm, godbound.anna
    wound, tab = gm.step(anna.stats, "hp", -3), Tab.of(anna, "table")
    gm.step(anna.stats, "hp", -4), gm.undo(wound), gm.undo()
    again = gm.last_event
    tab.assert_follows()
    assert "Done again" in anna.log()[0] and "undone" not in anna.log()[3] and anna.stats.hp == 2
    gm.undo(wound)
    tab.assert_follows()
    assert "already been undone" in gm.refused("undo", again.seq) and anna.stats.hp == 5


def test_a_level_is_never_gained_twice(godbound):
    anna = godbound.anna
    anna.do("level_up", anna.pk, level=2), anna.undo()
    undone = anna.last_event
    anna.do("level_up", anna.pk, level=2)
    assert "In the way: Level 2" in anna.refused("undo", undone.seq)


def test_undoing_the_end_of_a_scene_never_commits_more_than_there_is(godbound):
    gm, anna = godbound.gm, godbound.anna
    for name in ("Wall", "Fog"):
        anna.do("commit", anna.pk, name=name, duration="scene")
    gm.do("end_scene")
    ending = gm.last_event
    anna.do("commit", anna.pk, name="Storm", duration="day")
    assert "In the way: Essence −1, Storm (Ильза)" in gm.refused("undo", ending.seq)
    anna.undo(), gm.undo(ending)
    assert [each.name for each in anna.sheet.commitments] == ["Wall", "Fog"]


def test_an_opponents_steps_have_an_entry_and_an_undo_for_the_gm_alone(cast):
    gm, field = cast.gm, "hit_dice_left" if cast.system == "godbound" else "hearts"
    foe, before = cast.add_opponent("Wight", hit_dice=3, hearts=3), cast.anna.log()
    step = gm.step(foe, field, -1)
    assert "Wight" in gm.log()[0] and "3 → 2" in gm.log()[0] and gm.url("undo", step.seq) in gm.get("log").text
    gm.undo()
    assert getattr(type(foe).objects.get(), field) == 3 and cast.anna.log() == before
