"""What real Godbound worlds hold, and what the GM decides about them."""

import json

import pytest
from django.core.management import CommandError

from sheets.godbound.models import Hero, LibraryArtifact, LibraryPower, LibraryWeapon, LibraryWord
from sheets.models import Campaign, Character, LibraryItem, LibraryTable
from sheets.people import campaigns
from table.godbound.downtime.models import Faction
from table.godbound.importing.facts import sorted_out
from table.godbound.models import Foe
from table.models import Illustration, Note
from table.transfer.drop import Drop
from table.transfer.files import on_disk
from tests.transfer.support import case, everything, exported, import_campaign
from tests.transfer.test_drops import gift, run, zipped  # noqa: F401
from tests.transfer.test_foundry import arrive, old
from tests.transfer.test_foundry_hidden import HIDDEN, write
from tests.transfer.test_foundry_texts import MISREAD
from tests.transfer.test_pictures import painted


def item(name, kind, **system):
    return {"_id": name, "name": name, "type": kind, "system": system}


def test_the_villain(host):
    run(host, HIDDEN / "villain.json")
    hero, villain = Hero.objects.get(), Character.objects.get()
    assert (hero.hp, hero.max_hp, hero.spare_hp, hero.other_income, villain.notes) == (12, 20, 10, -2, "")
    assert villain.words.get().immune_to == "fire, poison"
    skin = villain.gifts.values_list("resists", "weak_to", "reduction", "text").get()
    assert skin == ("lightning", "cold", 1, "Blades dull on it.\n\nonly at night")
    assert list(villain.facts.values_list("kind", "name")) == [
        ("origin", "Пепельный берег"),
        ("profession", "Сборщик податей"),
        ("affiliation", "Гильдия угольщиков"),
        ("learned", "Afraid of deep water"),
    ]


@pytest.mark.parametrize(
    ("listed", "notes", "facts", "left"),
    [
        ([], "Owes.\nOrigin: Fen\nWet.\nPast — Smith\n\nLame.", "origin Fen, profession Smith", "Owes.\n\nLame."),
        (["Guild", "Coast"], "Связи:\nGuild\nРодина: Hills", "origin Hills, affiliation Guild, learned Coast", ""),
        (["Coast"], "Связи: the mayor", "origin Coast", "Связи: the mayor"),
        (["Связи: Guild", "Coast"], "", "origin Coast, affiliation Guild", ""),
        ([], "Of unknown origin: nobody asks.", "", "Of unknown origin: nobody asks."),
    ],
    ids=range(5),
)  # fmt: skip
def test_labelled_facts(listed, notes, facts, left):
    found, rest = sorted_out([{"name": name, "text": ""} for name in listed], notes)
    assert (", ".join(f"{each['kind']} {each['name']}" for each in found), rest) == (facts, left)


def test_any_items_defences_count_and_an_attack_keeps_its_kind(host, tmp_path):
    ward = {"immune": ["fire"], "reduction": 2}
    items = [item("Sun", "boundWord", passive=ward), item("Ring", "artifact", passive=ward)]
    items += [
        item("Arm", "prosthetic", passive=ward),
        item("Bite", "attack", damageType="cold", magic=True, damageBonus=3),
    ]
    wolf = {"name": "Wolf", "type": "npc", "system": {"hd": {"max": 2}, "goal": "Eat"}, "items": items}
    run(host, write(tmp_path, {"a.json": wolf, "b.json": case("spare-hp") | {"items": items}, "c.json": items[0]}))
    foe, hero = Foe.objects.get(), Character.objects.get()
    assert list(foe.foepowers.values_list("immune_to", "reduction", "timing")) == [("fire", 2, "constant")] * 3
    assert [each.reduction for each in (*hero.words.all(), *hero.gifts.all(), LibraryWord.objects.get())] == [2] * 4
    for attack in (foe, foe.foeattacks.get()):
        assert (attack.dice, attack.damage_kind, attack.magic) == ("3", "cold", True)
    assert (hero.weapons.get().damage_kind, foe.text) == ("cold", "Goal: Eat\n\nSun\n\nRing\n\nArm")


def test_values_that_a_formula_would_replace(host):
    actor = old(("Gull", "divineGift", {"giftCost": 0}), ("Sect", "cult", {"income": 2}), armor__penalizeSpirit=True)
    actor["items"].append(item("Bell", "artifact", effort={"total": 3, "day": 2}))
    sheet, plain = arrive(host, actor)[0], arrive(host, old())[0]
    assert (sheet.character.artifacts.get().free_essence, sheet.free_essence) == (1, plain.free_essence)
    assert sheet.saves["spirit"].target == plain.saves["spirit"].target + 4
    assert (sheet.gifts[0].free, sheet.stats.cult_income) == (True, 2)


def test_a_factions_problems_and_cohesion(host):
    run(host, MISREAD / "faction-problems.json")
    faction = import_campaign(exported(host.campaign)).seat.campaign.factions.get()
    assert (faction.cohesion, faction.max_cohesion, faction.die, faction.note.gm_text) == (1, 1, 10, "")
    assert list(faction.problems.values_list("name", "points", "text")) == [
        ("Масло на исходе", 3, ""),
        ("Смотрители", 1, "Не говорят друг с другом"),
    ]


@pytest.mark.parametrize(
    ("problem", "trouble", "read"),
    [
        ("Debt\nRot", 3, [("Debt", 2, ""), ("Rot", 1, "")]),
        ("Debt\nTo the bank.\n\nRot", 2, [("Debt", 1, "To the bank."), ("Rot", 1, "")]),
        ("Debt (2 points)\nTo the bank.\nRot [1]", 3, [("Debt", 2, "To the bank."), ("Rot", 1, "")]),
        ("Debt (2)\nRot", 5, [("Debt", 2, ""), ("Rot", 3, "")]),
        ("Debt (Trouble: 2)", 3, [("Debt", 2, ""), ("Trouble", 1, "")]),
        ("Debt. " + "Much. " * 40, 1, [("Debt.", 1, ("Much. " * 40).strip())]),
    ],
    ids=range(6),
)
def test_problems_as_people_write_them(host, tmp_path, problem, trouble, read):
    numbers = {"problem": problem, "trouble": {"current": trouble}, "actionDie": "1d12", "dominion": {"total": 5}}
    guild = item("Guild", "faction", faction=numbers) | {"items": [item("Dam", "project", committedDominion=2)]}
    run(host, write(tmp_path, {"a.json": guild}))
    faction = Faction.objects.get()
    assert (list(faction.problems.values_list("name", "points", "text")), faction.die, faction.dominion) == (
        read,
        12,
        3,
    )


def test_the_forks_arts_and_a_note_on_straight_damage(host):
    assert "Warning" not in run(host, MISREAD / "fork-arts.db", MISREAD / "fork-straight.db")
    assert list(LibraryPower.objects.values_list("name", "source", "word")) == [
        ("Call the Reed", "art", "Theurgy of the Gate"),
        ("Low Tide Step", "art", "Grey Heron"),
        ("Grey Heron", "art", "Grey Heron"),
    ]
    assert LibraryWord.objects.get().text == "The Word of marshes.\n\nBook: CORE\nPage in the book: 9"
    note = "Only against Mobs is this damage read straight."
    assert LibraryWeapon.objects.values_list("straight", "text").get() == (False, note)


def test_an_adventure_a_pack_named_settings_and_another_systems_npc(host):
    assert "Imported gear: 1\nImported people: 1\nImported journal: 1\n" in run(host, MISREAD / "adventure.zip")
    said = run(host, MISREAD / "world-extras.zip")
    assert said.endswith("left out.\n  Playlist: 1\nImported journal: 2\n") and said.count("Warning") == 1
    assert "another system's numbers, which were left out" in run(host, MISREAD / "other-system-npc.db")
    assert Note.objects.values_list("text", "gm_text").get(name="Bog Hound") == ("Hunts at dusk.", "")
    assert not Note.objects.filter(shared=True).exists()


def test_loose_items_and_artifacts_powers(host, tmp_path):
    carried = [item("Bell", "artifact", effort={"total": 2}), item("Toll", "artifactPower", artifactId="Bell")]
    documents = [
        item("Arm", "prosthetic", description="It ticks.", slotKind="fire"),
        item("Horn", "artifact", effectType="damage", damageRoll="2d6", saveType="spirit"),
        {"name": "Roll", "type": "script", "command": "x()"},
        {"name": "Titan", "type": "godwalker", "system": {}, "items": []},
        *({"name": name, "type": "npc", "system": {}, "items": carried, "effects": ["e"]} for name in ("Ann", "Bo")),
    ]
    said = run(host, write(tmp_path, {"a.db": documents}))
    assert "  Macro: 1\n  godwalker: 1\n" in said and "Arm · prosthetic" in said and "active effects" in said
    assert LibraryItem.objects.values_list("name", "text").get() == ("Arm", "It ticks.\n\nSlot kind: fire")
    assert list(LibraryArtifact.objects.values_list("name", "essence", "text")) == [("Horn", 0, ""), ("Bell", 2, "")]
    assert list(LibraryPower.objects.values_list("name", "source", "word", "roll", "halves")) == [
        ("Horn", "artifact", "Horn", "damage", True),
        ("Toll", "artifact", "Bell", "", False),
    ]
    assert "artifact_powers: 0 (2 already there)" in run(host, tmp_path)


def test_a_world_of_another_system(db, tmp_path):
    maze = campaigns.found("Maze", "polymorph", "GM")
    files = {"w/data/items.db": gift("Tide"), "w/data/journal.db": {"name": "Ford", "content": "Wet."}}
    write(tmp_path, files | {"w/world.json": {"system": "godbound"}})
    with pytest.raises(CommandError, match="These files are for Godbound, but this campaign plays Polymorph"):
        run(maze, tmp_path)
    assert run(maze, tmp_path / "w/data/journal.db", "--preview") == "Found journal: 1\n"
    write(tmp_path, {"w/world.json": {"system": "dnd5e"}})
    assert run(maze, tmp_path).startswith("Warning: These files are from the Foundry system “dnd5e”")


def previewed(gm, path):
    """The questions' keys and the characters' names, each with whether it is ticked."""
    with Drop(Campaign.objects.get(pk=gm.campaign_id)) as drop:
        list(drop.read(on_disk(path)))
    ticks = {each.key: each.ticked for each in drop.questions}
    return ticks | {each.character.name: each.ticked for each in drop.candidates}


def world(player="OBSERVER"):
    def hero(name, **levels):
        return case("migrated") | {"name": name, "items": [], "ownership": {"default": 0, "gm": 3, **levels}}

    wolf = {"name": "Wolf", "type": "npc", "system": {"hd": {"max": 1}}, "items": [], "ownership": {"gm": 3}}
    heroes = [hero("Played", anna=3), hero("Villain"), hero("Spy", anna=3, boris=0), hero("Guide", default=2)]
    pack = [gift("Tide") | {"system": {"description": "Вложите Усилие."}}, item("Plan", "tactic", entries=["Bite"])]
    packs = [{"path": "packs/gifts.db", "ownership": {"PLAYER": player}}]
    return {"w/data/actors.db": [wolf, *heroes], "w/packs/gifts.db": pack, "w/world.json": {"packs": packs}}


def test_the_right_answers_are_ticked(host, tmp_path):
    heroes = {"Guide": True, "Played": True, "Spy": False, "Villain": False}
    assert previewed(host, write(tmp_path, world())) == {"full_rules": True, "effort": True, "library": True} | heroes
    arrive(host, case("wrapped"))  # Of level 2, so that her saves would change.
    ticks = previewed(host, write(tmp_path, world("NONE")))
    assert ticks == {"full_rules": False, "effort": True, "library": False} | heroes
    assert "Foundry improves saves with level" in run(host, tmp_path, "--without", "effort")
    campaign = Campaign.objects.get()
    assert (campaign.settings.full_rules, campaign.own_game) == (False, {})


def test_a_second_gms_villain_is_not_taken_for_a_players(host, tmp_path):
    def owned(name, *users):
        return case("spare-hp") | {"name": name, "ownership": {"default": 0} | dict.fromkeys(users, 3)}

    wolf = {"name": "Wolf", "type": "npc", "system": {"hd": {"max": 1}}, "items": [], "ownership": {"gm": 3}}
    others = [*[wolf] * 11, wolf | {"ownership": {"vera": 3}}, wolf | {"_stats": {"lastModifiedBy": "olga"}}]
    villains = [owned("Own", "ivan"), owned("Shared", "gm", "vera"), owned("Copied", "gm", "olga")]
    ticks = previewed(host, write(tmp_path, {"w/data/actors.db": [*others, *villains, owned("Played", "gm", "anna")]}))
    assert [name for name in ("Own", "Shared", "Copied", "Played") if ticks[name]] == ["Played"]


def test_the_full_rules_are_offered_however_a_heros_type_is_spelt(host, tmp_path):
    hero = case("migrated") | {"type": "ＰＣ"}
    assert previewed(host, write(tmp_path, {"w/data/actors.db": [hero]}))["full_rules"]


BY_VERA = {"_stats": {"lastModifiedBy": "vera"}}
TRACES = {
    "a folder": {"name": "Villains", "type": "Actor", "sorting": "a"} | BY_VERA,
    "a table": {"name": "Omens", "results": [], "ownership": {"vera": 3}},
    "a scene": {"name": "Crypt", "walls": [], "ownership": {"vera": 3}},
    "an item": {"name": "Wolf", "type": "npc", "system": {}, "items": [gift("Bite") | BY_VERA], "ownership": {"gm": 3}},
}


@pytest.mark.parametrize("trace", TRACES.values(), ids=TRACES)
def test_a_second_gm_is_known_by_any_trace(host, tmp_path, trace):
    def owned(name, user, **more):
        return case("spare-hp") | {"name": name, "ownership": {"default": 0, "gm": 3, user: 3}, **more}

    played = owned("Played", "anna", items=[gift("Tide") | {"_stats": {"lastModifiedBy": "anna"}}])
    diary = {"name": "Diary", "pages": [], "ownership": {"anna": 3}}
    documents = [owned("Own", "gm"), owned("Villain", "vera"), played, diary, trace]
    ticks = previewed(host, write(tmp_path, {"w/data/actors.db": documents}))
    assert [name for name in ("Own", "Villain", "Played") if ticks[name]] == ["Played"]


def test_an_entry_longer_than_a_page_goes_on(host, tmp_path):
    text = "".join(f"<p>Глава {number}. {'а' * 2000}</p>" for number in range(150))
    text += '<img src="w/a.png"><section class="secret">A spy.</section>'
    entry = {"_id": "j1", "name": "Saga", "content": text, "ownership": {"default": 2}}
    write(tmp_path, {"w/data/journal.db": entry})
    (tmp_path / "w/a.png").write_bytes(painted("red"))
    assert "go on over more pages" in run(host, tmp_path)
    first, second = Note.objects.order_by("name")
    assert (first.text + second.text).count("Глава") == 150 and first.text.endswith("[[Saga (2)]]")
    assert (second.shared, first.gm_text, Illustration.objects.get().note) == (True, "A spy.", second)
    assert "journal: 0 (2 already there)" in run(host, tmp_path)


def test_the_command_takes_the_answers_and_shows_no_more_than_foundry_did(host, tmp_path):
    said = run(host, write(tmp_path, world()))
    campaign = Campaign.objects.get()
    assert "full rules”" not in said and campaign.settings.full_rules
    assert campaign.own_names["essence"] == {"en": "Effort", "ru": "Усилие"}
    assert campaign.terms["essence"].forms["gen"] == "Усилия"
    assert [each.name for each in campaign.characters.filter(hidden=False)] == ["Guide"]
    assert not LibraryPower.objects.get().shown and "effort" not in previewed(host, tmp_path)


def test_the_page_takes_the_gms_answers_and_undo_takes_them_back(godbound, zipped):  # noqa: F811
    files = {
        name: "\n".join(map(json.dumps, each)) if isinstance(each, list) else each for name, each in world().items()
    }
    before = everything()
    with zipped(files).open("rb") as file:
        form = {"kinds": ["characters", "powers", "tables"], "answers": ["library", "full_rules", "effort"]}
        godbound.gm.post("import_files", file=file, confirm=1, decided=1, characters="1", **form).getvalue()
    assert [each.name for each in Character.objects.filter(seat=None, hidden=False)] == ["Villain"]
    assert (LibraryPower.objects.get().shown, LibraryTable.objects.get(name="Plan").shown) == (True, False)
    assert Campaign.objects.get().settings.full_rules
    godbound.gm.undo()
    assert everything()["GodboundSettings"] == before["GodboundSettings"] and not Campaign.objects.get().own_game


def test_nested_folders_do_not_become_a_group_for_each_page(host, tmp_path):
    tree = {"Land": None, "Town": "Land", "Inn": "Town", "Mill": "Town", "Forge": "Town", "Fen": "Land", "Sea": None}
    folders = [{"_id": name, "name": name, "type": "Item", "folder": parent} for name, parent in tree.items()]
    lore = [item(f"Of {name}", "fact") | {"folder": name} for name in ("Inn", "Mill", "Forge", "Fen", "Sea")]
    run(host, write(tmp_path, {"a.db": [*folders, *lore, case("spare-hp") | {"folder": "Fen"}]}))
    assert [each.group for each in Note.objects.order_by("pk")] == [*["Land / Town"] * 3, "Land", "Sea"]
    assert Note.objects.get(name="Of Inn").gm_text == "Its folder in Foundry: Land / Town / Inn"
    assert Character.objects.get().group == "Land / Fen"


@pytest.mark.parametrize("route", ["roster", "new_character"])
def test_a_player_finds_a_character_by_name_or_group(godbound, tmp_path, route):
    folders = [{"_id": name, "name": name, "type": "Actor"} for name in ("Маяки", "Plot")]
    shown = case("spare-hp") | {"ownership": {"default": 2}}
    heroes = [shown | {"name": f"Extra {number}"} for number in range(9)]
    heroes += [shown | {"name": "Ёлка", "folder": "Маяки"}, case("spare-hp") | {"name": "Regent", "folder": "Plot"}]
    assert "character-search" not in godbound.anna.get(route).text
    run(godbound.gm.seat, write(tmp_path, {"data/actors.db": [*folders, *heroes]}))

    def listed(text):
        page = godbound.anna.client.get(godbound.anna.url(route), {"q": text}).text
        assert "character-search" in page
        return [name for name in ("Extra 8", "Ёлка", "Маяки", "Regent", "Plot", "Nothing was found") if name in page]

    assert listed("") == ["Extra 8", "Ёлка", "Маяки"]
    assert listed("елк") == listed("маяков") == ["Ёлка", "Маяки"]
    assert listed("plot") == listed("rege") == ["Nothing was found"]


def test_plain_damage_is_dealt_as_it_is(godbound, tmp_path):
    bite = item("Bite", "attack", damageRoll="1", hitBonus=100)
    wolf = {"name": "Wolf", "type": "npc", "system": {"hd": {"max": 2}}, "items": [bite]}
    run(godbound.gm.seat, write(tmp_path, {"a.json": wolf}))
    Foe.objects.update(saved=False, revealed=True)
    godbound.gm.do("roll_for_foe", Foe.objects.get().pk, what="attack", victim=godbound.anna.pk)
    assert "Damage: 1" in godbound.anna.log()[0]
    godbound.anna.edit(godbound.anna.stats, fray_dice="3")
    godbound.anna.roll("fray")
    assert "Damage: 3" in godbound.anna.log()[0]
    assert exported(import_campaign(file := exported(godbound.campaign)).seat.campaign) == file
