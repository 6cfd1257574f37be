"""Game sessions, awards, opponents, clocks, notes and the demo."""

import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.test import Client

from sheets.models import Campaign
from sheets.templatetags.gloaming import markdown
from tests.table.tabs import Tab, element


def test_sessions_are_numbered_and_take_attendance(polymorph):
    gm, anna, boris = polymorph.gm, polymorph.anna, polymorph.boris
    assert "No game session" in gm.refused("end_session")
    gm.do("start_session", present=anna.seat.pk)
    assert polymorph.campaign.settings.players == 1 and "already under way" in gm.refused("start_session")
    gm.edit(boris.seat, away=False)
    gm.do("end_session")
    assert gm.last_event.session == 1 and polymorph.campaign.sessions.get().attendance == ["Анна", "Boris"]
    gm.do("start_session")
    assert polymorph.campaign.session == 2


def test_undoing_a_start_gives_back_its_number_and_the_seats(polymorph):
    gm = polymorph.gm
    gm.do("start_session"), gm.undo()
    assert (polymorph.campaign.session, polymorph.campaign.settings.players) == (0, 2)
    gm.do("start_session")
    assert polymorph.campaign.session == 1


def test_a_session_that_has_ended_cannot_lose_its_start(godbound):
    gm = godbound.gm
    gm.do("start_session")
    start = gm.last_event
    gm.do("end_session")
    end = gm.last_event
    assert "In the way: Game session 1 ends" in gm.refused("undo", start.seq)
    gm.do("start_session"), gm.do("end_session")
    assert "In the way: Game session 2 begins" in gm.refused("undo", end.seq)


def test_several_characters_are_changed_in_one_step(godbound):
    gm, party = godbound.gm, [godbound.anna, godbound.boris]
    chosen = [person.pk for person in party]
    for step, amount in [("+xp", 3), ("+dominion", 2), ("-hp", 4)]:
        gm.do("step_several", step=step, amount=amount, characters=chosen)
    assert [(each.stats.xp, each.stats.dominion, each.stats.hp) for each in party] == [(3, 2, 5)] * 2
    assert "Ильза: HP 9 → 5 Brann: HP 9 → 5" in party[0].log()[0]
    gm.undo()
    assert [each.stats.hp for each in party] == [9, 9]
    assert "from 1" in gm.refused("step_several", step="-hp", amount=-1, characters=chosen)
    assert "what to change" in gm.refused("step_several", step="+level", amount=1, characters=chosen)
    assert "at least one" in gm.refused("step_several", step="+xp", amount=1)


def fighting(cast):
    return [foe.name for foe in cast.campaign.foes.filter(saved=False)]


def test_copies_are_numbered_on_and_start_hidden(godbound):
    gm = godbound.gm
    gm.do("add_opponents", name="Wight", copies=2, hit_dice=4, attack_bonus="+3", ac="−1")
    gm.do("add_opponents", name="Wight"), gm.do("add_opponents", name="Ghoul")
    assert fighting(godbound) == ["Wight 1", "Wight 2", "Wight 3", "Ghoul"]
    first = godbound.campaign.foes.first()
    assert (first.hit_dice_left, first.attack_bonus, first.ac, first.morale, first.revealed) == (4, 3, -1, 8, False)
    assert gm.refused("add_opponents", name="Wight", morale=13).startswith("Morale:")
    assert "to 20" in gm.refused("add_opponents", name="Wight", copies=21)


def test_a_saved_foe_outlasts_the_fight_and_comes_back_whole(godbound):
    gm = godbound.gm
    gm.do("add_opponents", name="Wight", copies=2, hit_dice=4), gm.do("reveal_opponents")
    wounded = godbound.campaign.foes.first()
    gm.step(wounded, "hit_dice_left", -3)
    gm.do("keep_opponent", wounded.pk), gm.do("clear_opponents")
    gm.do("add_opponents", saved=godbound.campaign.foes.get().pk, copies=2)
    fresh = godbound.campaign.foes.last()
    assert (fighting(godbound), fresh.hit_dice_left, fresh.revealed) == (["Wight 1", "Wight 2"], 4, False)


def test_a_hazard_has_numbers_only_in_mazes(polymorph):
    hazard = polymorph.add_opponent("Salt wight", danger=2, hearts=6)
    assert f"hazard-{hazard.pk}-hearts" not in polymorph.gm.get("dashboard").text
    polymorph.configure(game="mazes")
    assert f"hazard-{hazard.pk}-hearts" in polymorph.gm.get("dashboard").text


def test_a_clock_never_holds_more_than_its_size(godbound):
    gm, clock = godbound.gm, godbound.gm.add("clock", "The tide", shown=True)
    gm.step(clock, "filled", 9)
    assert "6/6" in element(Tab.display(godbound).html, "scene")
    assert "from 0 to 6" in gm.refused("edit", "clock", clock.pk, "filled", value=7)
    gm.edit(clock, size=4)
    assert clock.filled == 4
    gm.undo()
    assert "6/6" in element(Tab.display(godbound).html, "scene")


def test_a_note_is_shared_and_taken_back(godbound):
    gm, note = godbound.gm, godbound.gm.add("note", "Letter", text="Come at **dusk**")

    def readers():
        return ["<strong>dusk" in person.get("table").text for person in (godbound.anna, godbound.boris)]

    for form, wanted in [
        ({"shared": "on", "seat": godbound.anna.seat.pk}, [True, False]),
        ({"shared": "on"}, [True, True]),
        ({}, [True, False]),
        ({"seat": godbound.anna.seat.pk}, [False, False]),
    ]:
        gm.do("share", note.pk, **form)
        assert readers() == wanted


@pytest.mark.parametrize(
    ("text", "unsafe"),
    [
        ("<script>x</script><img src=x onerror=x>", "<s"),
        ("<b onclick=x>", "<b"),
        ("[a](javascript:x) [b](JAVASCRIPT&#58;x) <javascript:x> [c](data:text/html,x)", "href"),
        ("![a](http://elsewhere.test/a.png)", "<img"),
        ("a|b\n-:|:-:\n1|2", "style"),
        ('[a](/b "x\\" onclick=\\"x")', '" onclick'),
    ],
)
def test_markdown_is_safe(text, unsafe):
    assert markdown(text) and unsafe not in markdown(text)


def demo(**options):
    call_command("demo", stdout=(out := StringIO()), **options)
    return out.getvalue()


def test_the_demo_is_made_once_and_its_links_work(db):
    made = json.loads(demo(json=True))
    assert json.loads(demo(json=True)) == made and list(made) == ["godbound", "polymorph"]
    assert Campaign.objects.count() == 2 and f"http://gm.test{made['godbound']['gm']}" in demo(url="http://gm.test/")
    for links in made.values():
        assert set(links) == {"id", "gm", "dashboard", "display", "join", "players"} and len(links["players"]) == 4
        player = links["players"][3]
        for link, page in [(links["gm"], links["dashboard"]), (player["link"], player["sheet"])]:
            response = Client().post(link, follow=True)
            assert response.request["PATH_INFO"] == page and "<article" in response.text
        assert Client().get(links["display"]).status_code == Client().get(links["join"]).status_code == 200
    settings = Campaign.objects.get(system="polymorph").settings
    assert (settings.game, settings.darkness, settings.players) == ("basic", 0, 4)


def test_open_requests_end_with_the_session_and_come_back_with_it(godbound):
    gm = godbound.gm
    gm.do("start_session")
    gm.do("ask", what="evasion", characters=[godbound.anna.pk], audience="public")
    gm.do("end_session")
    assert "your roll" not in godbound.anna.get("table").text
    gm.undo()
    assert "your roll" in godbound.anna.get("table").text
