"""A recap says what happened, whoever came or went and whatever was undone or changed later."""

import pytest

from sheets.models import Change, Event
from tests.cast import Person
from tests.pages.support import darken, html, markdown, start, text
from tests.transfer.support import exported, import_campaign


def recap(cast, number=1):
    return cast.anna.get("recap", session=number).context["recap"]


def facts(cast, number=1):
    return {fact.lead: fact.text for fact in recap(cast, number).facts}


def story(cast, number=1):
    sections = {section.heading: section.bullets for section in recap(cast, number).sections}
    return [bullet.text for bullet in sections.get("What happened", ())]


def award(cast, amount):
    cast.gm.do("step_several", step="+xp", amount=amount, characters=[cast.anna.pk])
    return cast.gm.last_event


def as_the_first_release_stored_it():
    for event in Event.objects.exclude(kind="roll"):
        event.data.pop("players", None)
        event.save()
    Change.objects.filter(field="present_at_start").delete()


@pytest.fixture(params=["today", "0.1.0"])
def stored(request):
    return as_the_first_release_stored_it if request.param == "0.1.0" else lambda: None


def test_darkness_has_the_tier_of_its_moment_when_a_player_comes_late(polymorph, stored):
    start(polymorph)
    darken(polymorph, 5, "the door closes")
    polymorph.add_player("Latecomer")
    polymorph.gm.do("end_session")
    stored()
    assert facts(polymorph)["Darkness"] == "0 (Bright) at first, 5 (Grim) at the highest, 5 (Twilight) at the end"
    assert story(polymorph)[:3] == [
        "Darkness 5: Grim · the door closes",
        "Enters the story",
        "Darkness 5: Twilight · players: 3",
    ]


def test_the_worst_tier_is_named_when_the_highest_darkness_was_not_in_it(polymorph, stored):
    start(polymorph)
    darken(polymorph, 5)
    polymorph.add_player("Latecomer")
    darken(polymorph, 1)
    stored()
    assert "6 (Twilight) at the highest, 5 (Grim) at the worst" in facts(polymorph)["Darkness"]


def test_the_journal_keeps_n_even_when_the_tier_stays(polymorph):
    start(polymorph)
    assert polymorph.gm.last_event.data["players"] == 2
    assert polymorph.configure(fixed_players=4).data == {"players": 4}
    polymorph.gm.do("end_session")
    assert [each.players for each in recap(polymorph).highlights.chart.turns] == [2, 4]
    assert facts(polymorph)["Darkness"] == "0 (Bright) all the time"


@pytest.mark.parametrize(("fixed", "tier"), [(0, "Twilight"), (1, "Grim"), (3, "Bright")])
def test_nothing_later_rewrites_a_finished_game_session(polymorph, stored, fixed, tier):
    gm = polymorph.gm
    polymorph.configure(fixed_players=fixed, darkness=3)
    start(polymorph)
    gm.do("end_session")
    stored()
    before = markdown(gm)
    assert f"3 ({tier}) all the time" in before
    polymorph.configure(fixed_players=9, darkness=40)
    gm.edit(polymorph.boris.seat, name="Bob", away=True)
    polymorph.add_player("Newcomer")
    assert markdown(gm) == before


def test_an_undone_first_step_of_darkness_is_not_where_the_evening_began(polymorph, stored):
    start(polymorph)
    slip = polymorph.gm.step(polymorph.campaign.settings, "darkness", 5)
    polymorph.anna.roll("mental", 2)
    darken(polymorph, 1)
    polymorph.gm.undo(slip)
    stored()
    assert facts(polymorph)["Darkness"] == "0 (Bright) at first, 1 (Bright) at the highest, 1 (Bright) at the end"
    assert story(polymorph) == []
    polymorph.gm.undo()
    assert facts(polymorph)["Darkness"] == "0 (Bright) at first, 6 (Grim) at the highest, 6 (Grim) at the end"
    assert story(polymorph) == ["Darkness 5: Grim"]


def test_a_step_undone_at_the_next_game_session_belongs_to_both(polymorph):
    start(polymorph)
    step = polymorph.gm.step(polymorph.campaign.settings, "darkness", 3)
    polymorph.gm.do("end_session")
    start(polymorph)
    polymorph.gm.undo(step)
    assert [[each.value for each in recap(polymorph, n).highlights.chart.turns] for n in (1, 2)] == [[0, 3], [3, 0]]


def test_attendance_goes_by_seat(cast):
    gm, boris = cast.gm, cast.boris
    absent, removed = cast.add_player("Absent"), cast.add_player("Removed")
    gm.do("start_session", present=[cast.anna.seat.pk, boris.seat.pk, removed.seat.pk])
    gm.edit(boris.seat, name="Bob")
    gm.edit(cast.add_player("Brief").seat, away=True)
    gm.undo(gm.edit(absent.seat, away=False))
    guest = cast.add_player("Guest")
    guest.do("say", text="Goodbye")
    for person in (removed, guest, cast.add_player("Mistake")):
        gm.do("remove_seat", person.seat.pk)
    cast.add_player("Анна")
    expected = "Анна, Bob, Removed, Brief, Guest, Анна"
    assert facts(cast)["At the table"] == expected

    copy = Person(import_campaign(exported(cast.campaign)).seat)
    for each in (gm, copy):
        each.do("end_session")
        assert f"**At the table**: {expected}\n" in markdown(each)


def test_an_undone_start_leaves_nothing_in_the_game_session_that_gets_its_number(cast):
    gm = cast.gm
    start(cast)
    mistake = gm.last_event
    cast.boris.do("say", text="1d12")
    cast.boris.do("say", text="Too early")
    gm.undo(mistake)
    gm.do("start_session", present=cast.anna.seat.pk)
    assert facts(cast)["At the table"] == "Анна" and recap(cast).sections == []
    assert gm.get("recap", dice="session").context["luck"].tallies == []


def test_awards_follow_their_game_session_past_an_undone_start_or_end(godbound):
    gm = godbound.gm
    start(godbound)
    gm.do("end_session")
    end = gm.last_event
    award(godbound, 1)
    gm.undo(end)
    gm.do("end_session")
    start(godbound), gm.undo()
    award(godbound, 2)
    assert "XP +3" in markdown(gm)


def test_a_redone_award_counts_once(godbound):
    start(godbound)
    award(godbound, 3)
    for told in (False, True, False):
        godbound.gm.undo()
        assert ("**Ильза**: XP +3\n" in markdown(godbound.gm)) == told


def test_revealed_opponents_are_told_as_the_display_last_had_them(cast):
    gm, health = cast.gm, "hit_dice_left" if cast.system == "godbound" else "hearts"
    gm.edit(cast.add_opponent("Old bones"), **{health: 0})
    lurker = cast.add_opponent("MARKER", revealed=False)
    start(cast)
    wight = cast.add_opponent("MARKER", revealed=False)
    gm.edit(wight, name="Wight", revealed=True, **{health: 0})
    gm.do("remove", wight.kind_name(), wight.pk)
    rockfall = cast.add_opponent("MARKER at first", revealed=False)
    gm.edit(rockfall, name="Rockfall", revealed=True)
    cast.add_opponent("MARKER undone"), gm.undo()
    gm.edit(cast.add_opponent("MARKER hidden again"), revealed=False)
    assert facts(cast)["Against"] == "Wight (down), Rockfall"

    gm.do("end_session")
    gm.edit(rockfall, revealed=False, name="MARKER")
    gm.edit(lurker, revealed=True)
    cast.add_opponent("MARKER of the next evening")
    gm.do("clear_opponents")
    assert facts(cast)["Against"] == "Wight (down), Rockfall"
    assert "MARKER" not in html(cast.anna.get("recap")) + markdown(gm)


def test_a_foe_attacked_in_the_open_is_told_once_under_a_name_that_players_saw(godbound):
    start(godbound)
    fled, renamed = godbound.add_opponent("Thief"), godbound.add_opponent("Shape")
    godbound.anna.do("add_weapon", godbound.anna.pk, pattern="light")
    weapon = godbound.anna.character.weapons.last()
    for foe in (fled, renamed):
        godbound.anna.roll("attack", 2, 1, weapon=weapon.pk, target=foe.pk)
    godbound.gm.edit(fled, revealed=False, name="MARKER")
    godbound.gm.edit(renamed, name="Wight")
    assert facts(godbound)["Against"] == "Thief, Wight"


def test_shown_clocks_are_told_as_the_evening_left_them(cast):
    gm = cast.gm
    tide, plot = gm.add("clock", "The tide", shown=True), gm.add("clock", "MARKER")
    start(cast)
    gm.step(tide, "filled", 4), gm.step(plot, "filled", 1)
    gm.do("end_session")
    gm.edit(tide, shown=False, name="MARKER", filled=6)
    start(cast)
    assert facts(cast)["Clocks"] == "The tide 4/6" and "Clocks" not in facts(cast, 2)
    assert "Clocks The tide 4/6" in text(cast.anna.get("recap", session=1))
    assert "MARKER" not in html(cast.anna.get("recap", session=1)) + markdown(gm, 1) + markdown(gm, 2)


def test_a_players_open_recap_hears_of_what_is_on_show_and_of_nothing_hidden(cast):
    def refreshes(row, **values):
        cursor = cast.campaign.seq
        cast.gm.edit(row, **values)
        return b'"refresh"' in cast.anna.get("feed", screen="page", cursor=cursor).content

    clock, opponent = cast.gm.add("clock", "The tide"), cast.add_opponent("Wight", revealed=False)
    assert not refreshes(clock, filled=1) and not refreshes(opponent, name="Ghoul")
    assert refreshes(clock, shown=True) and refreshes(clock, filled=2) and refreshes(opponent, revealed=True)


def test_what_players_changed_has_no_commitment_that_the_gm_has_since_released(godbound):
    def listed():
        sheets = godbound.gm.get("recap").context["changes"].sheets
        return [difference.what for each in sheets for difference in each.differences]

    for name, duration in (("Leap", "scene"), ("Ward", "day")):
        godbound.anna.do("commit", godbound.anna.pk, name=name, duration=duration)
    godbound.gm.do("end_scene")
    assert listed() == ["Essence “Ward”: committed"]
    godbound.gm.do("new_day")
    assert listed() == []
    godbound.gm.undo()
    assert listed() == ["Essence “Ward”: committed"]
