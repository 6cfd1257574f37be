"""Shared projects, months and factions."""

from io import StringIO

import pytest
from django.core.management import call_command

from sheets.godbound.models import Project
from table.godbound.downtime.models import Faction
from tests.cast import words_of
from tests.table.tabs import Tab, element
from tests.transfer.support import CASES, exported, import_campaign


def faction(cast, name, *, power=1, problem=0, shared=False, **numbers):
    cast.gm.do("add_faction", name=name)
    made = cast.campaign.factions.last()
    cast.gm.edit(made, power=power, **numbers)
    if problem:
        cast.gm.do("add_to_faction", made.pk, "problem", name="Debt")
        cast.gm.edit(made.problems.get(), points=problem)
    if shared:
        cast.gm.do("share", made.note_id, shared="on")
    return made


def numbers(row):
    now = Faction.objects.get(pk=row.pk)
    return now.cohesion, now.dominion, now.trouble, [each.name for each in now.features.all()]


def part(person, element_id):
    return words_of(element(person.get("downtime").content.decode(), element_id))


def give(person, project, what, amount=1, **form):
    return person.do("contribute", project.pk, character=person.pk, what=what, amount=amount, **form)


def paid(project):
    read_along = Project.objects.get(pk=project.pk).paid
    assert Project.everything.get(pk=project.pk).paid == read_along
    return read_along


@pytest.fixture
def dam(godbound):
    godbound.gm.edit(godbound.boris.stats, dominion=5)
    return godbound.anna.add("project", "Dam", scope=4)


def test_any_hero_gives_and_takes_back_only_their_own_influence(godbound, dam):
    anna, boris = godbound.anna, godbound.boris
    give(anna, dam, "influence")
    give(boris, dam, "influence", 2)
    give(boris, dam, "dominion")
    dam.refresh_from_db()
    assert (dam.influence, dam.dominion, paid(dam)) == (1, 0, 4)
    assert (boris.sheet.free_influence, boris.stats.dominion, boris.stats.dominion_spent) == (0, 4, 1)
    assert "Project: Dam" in anna.log()[0] and "Dominion +1 4 / 4 paid in full" in anna.log()[0]
    boris.undo()
    assert (paid(dam), boris.stats.dominion, boris.stats.dominion_spent) == (3, 5, 0)
    assert anna.post("withdraw_influence", dam.pk, character=boris.pk).status_code == 403
    assert "in this project: 1" in anna.refused("withdraw_influence", dam.pk, character=anna.pk, amount=2)
    boris.do("withdraw_influence", dam.pk, character=boris.pk)
    assert (paid(dam), boris.sheet.free_influence) == (2, 1)
    anna.do("remove", "project", dam.pk)
    assert boris.sheet.free_influence == 2
    assert "just been removed" in boris.refused("contribute", dam.pk, character=boris.pk, what="influence")


def test_nobody_gives_more_than_they_have_or_than_is_needed(godbound, dam):
    def refused(person, what, amount):
        return person.refused("contribute", dam.pk, character=person.pk, what=what, amount=amount)

    assert refused(godbound.boris, "influence", 3) == "Brann: not enough Influence. Free: 2."
    assert refused(godbound.anna, "dominion", 1) == "Ильза: no Dominion is left."
    assert refused(godbound.boris, "dominion", 5) == "That is more than this project still needs: 4."
    godbound.anna.edit(dam, done=True)
    assert refused(godbound.boris, "dominion", 1) == "This project needs nothing more."


def test_influence_comes_back_from_a_hidden_heros_project_which_stays_unknown(godbound, dam):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    give(boris, dam, "influence", 2)
    gm.do("give_character", anna.pk, seat="hidden")
    gm.edit(dam, name="MARKER")
    assert "A project that is out of play Brann Influence 2 Take back 1" in part(boris, "party-projects")
    assert boris.url("downtime") in element(boris.get("sheet", boris.pk).text, "growth")
    assert boris.post("contribute", dam.pk, character=boris.pk, what="dominion").status_code == 404
    assert anna.post("withdraw_influence", dam.pk, character=boris.pk).status_code == 404
    boris.do("withdraw_influence", dam.pk, character=boris.pk)
    gm.do("contribute", dam.pk, character=boris.pk, what="dominion")
    assert boris.sheet.free_influence == 1 and "MARKER" in gm.log()[0]
    pages = boris.get("downtime"), boris.get("log"), boris.get("history", boris.pk)
    assert not any("MARKER" in each.text for each in pages)


def test_what_is_paid_on_the_sheet_is_in_the_log(godbound):
    boris = godbound.boris
    boris.edit(boris.stats, dominion=5)
    wall = boris.add("project", "Wall", scope=8)
    assert boris.url("contribute", wall.pk) in boris.get("sheet_line", boris.pk, "project", wall.pk).text
    boris.edit(wall, dominion=3)
    assert "Wall: Dominion 0 → 3" in godbound.gm.log()[0]
    give(boris, wall, "dominion")
    assert "→" not in godbound.gm.log()[0]


def test_a_debt_has_a_true_minus(godbound):
    godbound.anna.edit(godbound.anna.stats, other_income=-2)
    godbound.gm.do("new_month", month=1)
    assert "Dominion 0\u00a0→\u00a0−2" in godbound.gm.get("log").text


def test_an_attack_says_whose_loss_it_is(godbound, faces):
    gm, guild, town = godbound.gm, faction(godbound, "Guild"), faction(godbound, "Town", problem=1)
    gm.edit(debt := town.problems.get(), name="It owes.")
    for loss, said in (
        (f"problem:{debt.pk}", "Town · It owes: Problem points 1 → 2"),
        ("cohesion", "Town: Cohesion 1 → 0, falling apart"),
    ):
        faces(6, 1)
        gm.do("faction_attack", guild.pk, rival=town.pk, loss=loss)
        assert said in gm.log()[0]
    assert "0/1 , falling apart" in part(gm, "factions")


def test_a_secret_gift_is_not_in_the_others_log(godbound, dam):
    give(godbound.boris, dam, "influence", secret="on")
    assert ["Dam" in each.log()[0] for each in (godbound.boris, godbound.gm, godbound.anna)] == [True, True, False]


def test_a_month_pays_everyone_once_and_is_undone_whole(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    anna.edit(anna.stats, cult_income=3, other_income=1)
    boris.edit(boris.stats, other_income=2)
    guild, _idle = faction(godbound, "Guild"), faction(godbound, "Idlers")
    gm.do("faction_act", guild.pk, what="build")
    assert part(gm, "yet-to-act") == "Yet to act: Idlers"
    gm.do("new_month", month=1)
    assert "just changed" in gm.refused("new_month", month=1)
    assert (anna.stats.dominion, boris.stats.dominion) == (4, 2)
    assert part(gm, "yet-to-act") == "Yet to act: Guild Idlers"
    assert "Month 1" in anna.log()[0] and "Guild" not in anna.get("history", anna.pk).content.decode()
    gm.undo()
    assert (anna.stats.dominion, boris.stats.dominion, part(gm, "yet-to-act")) == (0, 0, "Yet to act: Idlers")


@pytest.mark.parametrize(
    ("route", "form", "face", "after"),
    [
        ("faction_act", {"what": "build"}, 5, (2, 12, 4, [])),
        ("faction_act", {"what": "build"}, 4, (2, 10, 4, [])),
        ("faction_act", {"what": "restore"}, 5, (3, 2, 4, [])),
        ("faction_act", {"what": "restore"}, 4, (2, 2, 4, [])),
        ("faction_change", {"what": "ease", "cost": 3}, 4, (2, 7, 3, [])),
        ("faction_change", {"what": "ease", "cost": 3}, 5, (2, 7, 4, [])),
        ("faction_change", {"what": "feature", "cost": 1, "name": "Ships"}, 5, (2, 9, 5, ["Ships"])),
        ("faction_change", {"what": "feature", "cost": 1, "name": "Ships"}, 4, (2, 9, 5, [])),
    ],
)
def test_an_action_applies_its_result_as_one_entry_with_one_undo(godbound, faces, route, form, face, after):
    gm, guild = godbound.gm, faction(godbound, "Guild", power=3, problem=4, cohesion=2, dominion=10)
    before = gm.last_event.seq
    faces(face)
    gm.do(route, guild.pk, problem=guild.problems.get().pk, **form)
    assert (numbers(guild), gm.last_event.seq) == (after, before + 1)
    gm.undo()
    assert numbers(guild) == (2, 10, 4, [])


def test_a_faction_cannot_spend_what_it_lacks_nor_get_back_what_it_spent(godbound, faces):
    gm, guild = godbound.gm, faction(godbound, "Guild", dominion=1)
    assert gm.refused("faction_act", guild.pk, what="restore") == "Its Cohesion is already full."
    gm.edit(guild, cohesion=0)
    assert "The price: 2; the faction has: 1" in gm.refused("faction_act", guild.pk, what="restore")
    gm.do("faction_act", guild.pk, what="build")
    built = gm.last_event
    gm.do("faction_act", guild.pk, what="restore")
    assert "In the way: Restore Cohesion" in gm.refused("undo", built.seq)


@pytest.mark.parametrize(
    ("loss", "option", "shown", "after"),
    [
        ("cohesion", [], (5, 4), (0, 0, 1, ["Walls"])),
        ("cohesion", [], (4, 4), (1, 0, 1, ["Walls"])),
        ("cohesion", ["wins_ties"], (4, 4), (0, 0, 1, ["Walls"])),
        ("cohesion", ["barely"], (9, 3, 4), (1, 0, 1, ["Walls"])),
        ("feature:{feature}", ["rival_barely"], (3, 6, 2), (1, 0, 1, [])),
        ("problem:{problem}", [], (5, 4), (1, 0, 4, ["Walls"])),
        ("problem", [], (5, 4), (1, 0, 4, ["Walls"])),
        ("nothing", [], (5, 4), (1, 0, 1, ["Walls"])),
    ],
)
def test_an_attack(godbound, faces, loss, option, shown, after):
    gm, guild, town = godbound.gm, faction(godbound, "Guild", power=3), faction(godbound, "Town", problem=1)
    gm.do("add_to_faction", town.pk, "feature", name="Walls")
    faces(*shown)
    loss = loss.format(feature=town.features.get().pk, problem=town.problems.get().pk)
    gm.do("faction_attack", guild.pk, rival=town.pk, loss=loss, option=option)
    assert numbers(town) == after
    if loss != "nothing":
        gm.undo()
        assert numbers(town) == (1, 0, 1, ["Walls"])


def test_each_action_shows_its_odds(godbound):
    guild, _town = faction(godbound, "Guild", power=3, problem=4), faction(godbound, "Town")
    shown = words_of(godbound.gm.get("editor", "faction", guild.pk).content.decode())
    for odds in ("Build strength Dominion +2 60%", "Dominion −8 60%", "Ease a Problem 40%", "Attack : Town 65%"):
        assert odds in shown


def test_half_a_percent_rounds_up_for_factions_as_on_sheets(godbound):
    five_in_eight = faction(godbound, "Guild", power=2, problem=3)
    assert "Trouble check 63%" in words_of(godbound.gm.get("editor", "faction", five_in_eight.pk).content.decode())


def on_its_page(person, row):
    return words_of(element(person.get("page", row.note_id).text, "faction-numbers"))


def test_players_learn_only_what_is_revealed(godbound, faces):
    gm, anna = godbound.gm, godbound.anna
    tabs = [Tab.of(anna, "downtime"), Tab.of(anna, "table"), Tab.display(godbound)]
    guild, town = faction(godbound, "Guild", problem=2, goal="Rule"), faction(godbound, "Town")
    gm.do("set_patron", guild.pk, character=anna.pk)
    gm.do("faction_act", guild.pk, what="build")
    assert [tab.poll().keys() & {"html", "refresh"} for tab in tabs] == [set()] * 3
    assert "Guild" not in anna.get("downtime").content.decode()

    gm.do("share", guild.note_id, shared="on")
    faces(5)
    gm.do("faction_act", guild.pk, what="build")
    assert (anna.log()[0], part(anna, "factions")) == ("Guild Build strength Success GM", "Factions Guild")
    assert on_its_page(anna, guild) == "" and "must exceed Trouble: 2" in gm.log()[0]

    gm.edit(guild, revealed=True)
    faces(2)
    gm.do("faction_act", guild.pk, what="build")
    seen = anna.log()
    assert "must exceed Trouble: 2" in seen[0]
    assert "Cult: Ильза Goal Rule Problems Debt · 2" in part(anna, "factions")
    assert "Trouble 2" in on_its_page(anna, guild)
    gm.do("faction_act", guild.pk, what="build", secret="on")
    gm.do("faction_attack", guild.pk, rival=town.pk, loss="problem")
    gm.do("faction_attack", town.pk, rival=guild.pk, loss="problem")
    assert anna.log() == seen and "Town" not in anna.get("downtime").content.decode()


def test_a_new_problem_is_named_where_it_is_made(godbound, faces):
    gm, guild, town = godbound.gm, faction(godbound, "Guild"), faction(godbound, "Town")
    faces(6, 1, 6, 1, 6)
    gm.do("faction_attack", guild.pk, rival=town.pk, loss="problem", new_problem="Burnt mills")
    gm.do("faction_attack", guild.pk, rival=town.pk, loss="problem")
    gm.do("faction_change", town.pk, what="feature", name="Ships", cost=0, new_problem="Pirates")
    assert [each.name for each in town.problems.order_by("pk")][-3:] == ["Burnt mills", "A new Problem", "Pirates"]


def an_interlude(cast):
    gm, anna, boris = cast.gm, cast.anna, cast.boris
    yield (dam := anna.add("project", "Dam", scope=2))
    yield boris.edit(boris.stats, cult_income=2)
    yield gm.do("new_month", month=1)
    yield give(boris, dam, "influence")
    yield give(boris, dam, "dominion")
    yield anna.edit(dam, done=True)
    yield (guild := faction(cast, "Guild", shared=True, revealed=True))
    yield (town := faction(cast, "Hidden town"))
    yield gm.do("set_patron", guild.pk, character=boris.pk)
    yield gm.do("faction_change", guild.pk, what="feature", name="Ships", cost=0)
    yield gm.do("faction_attack", town.pk, rival=guild.pk, loss="cohesion", option="barely")
    yield gm.do("remove", "note", guild.note_id)
    yield gm.undo()
    yield anna.do("remove", "project", dam.pk)
    yield anna.undo()


def test_open_pages_follow_and_an_export_holds_it_all(godbound):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    tabs = [Tab.of(gm, "downtime"), Tab.of(boris, "downtime"), *(Tab.of(boris, "sheet", e.pk) for e in (anna, boris))]
    assert " hidden>" in element(tabs[0].rest, "downtime-link")
    for step, _done in enumerate(an_interlude(godbound)):
        for tab in tabs:
            tab.assert_follows(step)
    assert " hidden>" not in element(tabs[0].rest, "downtime-link")
    copy = import_campaign(file := exported(godbound.campaign)).seat.campaign
    assert exported(copy) == file
    assert (copy.factions.first().patron.name, copy.contributions.get().points) == ("Brann", 2)


def test_the_recap_tells_what_was_built_and_what_known_factions_did(godbound):
    godbound.gm.do("start_session", present=godbound.anna.seat.pk)
    list(an_interlude(godbound))
    recap = godbound.gm.get("recap_file", 1).content.decode()
    for line in ("**Built**: Dam", "- Month 1", "**Guild**: A new Feature · Success", "Projects: Dam · Dominion +2"):
        assert line in recap
    assert "Hidden town" not in recap


def test_the_long_campaigns_factions_come_in_hidden_and_once(godbound):
    said = StringIO()
    for _twice in range(2):
        call_command("import_files", godbound.campaign.pk, CASES / "long-campaign-world.zip", stdout=said, stderr=said)
    found = {each.name: each for each in godbound.campaign.factions.all()}
    assert godbound.campaign.factions.count() == 10 and "shared out among its Problems" in said.getvalue()
    assert {(each.note.kind, each.note.is_shown, each.revealed) for each in found.values()} == {
        ("faction", False, False)
    }
    plains, shepherd = found["Братство соляных равнин"], found["Пастух тихой воды"]
    assert (plains.power, *numbers(plains)[:3], plains.features.count()) == (3, 3, 3, 3, 3)
    assert plains.goal and plains.note.text and not plains.note.gm_text
    assert [each.points for each in shepherd.problems.all()] == [1, 1]
    notes, numbers_set = shepherd.note.gm_text.split("\n\n")
    assert notes.startswith("Сказанное шёпотом") and numbers_set.startswith("Morale: 11\n")


def test_a_piece_that_is_off_leaves_the_page_and_the_ways_to_it(godbound):
    gm, anna = godbound.gm, godbound.anna
    town = faction(godbound, "Town")
    anna.add("project", "Dam")
    gm.do("switch_piece", "factions")
    assert "Town" not in gm.get("downtime").text and "Cohesion" not in gm.get("page", town.note_id).text
    assert "Dam" in part(gm, "party-projects") and "hidden" not in element(gm.get("table").text, "downtime-link")
    gm.do("switch_piece", "projects")
    assert "switched off" in gm.get("downtime").text and "hidden" in element(gm.get("table").text, "downtime-link")
    assert gm.get("world").text.count(gm.url("downtime")) == 1  # The menu's, which is hidden.


def test_those_who_gave_are_told_of_a_projects_deletion_which_can_be_undone(godbound, dam):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    anna.do("remove", "project", dam.pk), anna.do("restore", "project", dam.pk)
    assert not [entry for entry in boris.log() if "Dam" in entry]
    give(boris, dam, "dominion", 2)
    tab = Tab.of(boris, "sheet", boris.pk)
    anna.do("remove", "project", dam.pk)
    tab.assert_follows("deleted")
    assert boris.log()[0] == "Ильза Removed, with what others had put into it: Dam Анна Brann"
    assert all(each.url("undo", anna.last_event.seq) in each.get("log").text for each in (gm, anna))
    gm.undo()
    assert (paid(dam), boris.stats.dominion) == (2, 3)

    anna.do("remove", "project", dam.pk), anna.do("restore", "project", dam.pk)
    assert "Brought back, with what others" in boris.log()[0]
    anna.undo()
    assert "Undone: Brought back" in boris.log()[0]
    gm.do("give_character", boris.pk, seat="hidden")
    anna.do("restore", "project", dam.pk)
    assert "Brann" not in " ".join(anna.log()) and "Brann" in gm.log()[0]


def test_a_gm_is_told_of_a_faction_whose_page_is_of_another_kind(godbound):
    gm, guild = godbound.gm, faction(godbound, "Guild", power=3, shared=True)
    gm.edit(guild.note, kind="place")
    assert "Downtime leaves it out" in gm.get("page", guild.note_id).text
    assert part(gm, "former-factions").endswith("another kind: Guild")
    assert "leaves it out" not in godbound.anna.get("page", guild.note_id).text
    assert "Guild" not in part(godbound.anna, "factions")
    gm.edit(guild.note, kind="faction")
    assert "leaves it out" not in gm.get("page", guild.note_id).text and "another kind" not in part(gm, "factions")
