"""Whom a rest, a new day and a tracker's refill reach."""

import pytest

from sheets.models import Gauge


@pytest.fixture
def dying(polymorph):
    polymorph.configure(game="mazes", darkness=3)
    polymorph.anna.edit(polymorph.anna.stats, hearts=0)
    return polymorph.anna


def test_a_rest_passes_the_dead_by_until_their_roll_is_voided(polymorph, dying):
    polymorph.campaign.trackers.create(name="Breath", high=6, start=2, on=True, refills="rest")
    death = dying.roll("door", 1).event
    polymorph.gm.do("rest")
    assert (dying.stats.dead, dying.stats.hearts) == (True, 0) and "Ильза" not in dying.log()[0]
    assert list(Gauge.objects.values_list("character", "value")) == [(polymorph.boris.pk, 6)]
    polymorph.gm.do("void", death.seq)
    assert (dying.stats.dead, dying.stats.hearts) == (False, 4)


def test_a_secret_death_waits_for_apply_and_getting_up_ends_it(polymorph, dying):
    death = dying.roll("door", 1, secret="on").event
    assert not dying.stats.dead and "Apply: Death" in polymorph.gm.log()[0]
    polymorph.gm.do("apply", death.seq)
    assert dying.stats.dead
    dying.do("take_result", dying.roll("healing", 4).event.seq)
    assert (dying.stats.dead, dying.stats.hearts) == (False, 4)


@pytest.mark.parametrize(("how", "reached"), [("", False), ("removed", False), ("party", True)])
def test_time_passes_only_for_those_whom_someone_plays(cast, how, reached):
    gm, anna = cast.gm, cast.anna
    field, moment, route = {"godbound": ("hp", "day", "new_day"), "polymorph": ("hearts", "rest", "rest")}[cast.system]
    if cast.system == "polymorph":
        cast.configure(game="mazes")
    else:
        anna.do("commit", anna.pk, duration="day")
    cast.campaign.trackers.create(name="Breath", high=6, start=2, on=True, refills=moment)
    anna.edit(anna.stats, **{field: 1})
    if how == "removed":
        gm.do("remove_seat", anna.seat.pk)
    else:
        gm.do("give_character", anna.pk, seat=how)
    gm.do(route)
    assert (getattr(anna.stats, field) > 1, "Ильза" in gm.log()[0], anna.character.gauges.exists()) == (reached,) * 3
    assert gm.last_event.changes.filter(character=anna.pk).exists() == reached
