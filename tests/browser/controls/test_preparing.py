"""Steps: the game, the library, the World, and files."""

import json
import re

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.controls.furnishing import add_line, switch_on
from tests.library.test_workbooks import book, saved
from tests.transfer.support import CASES, case
from tests.transfer.test_drops import gift
from tests.transfer.test_foundry_hidden import write
from tests.transfer.test_pictures import painted


@works("name_game rename explain suggest switch_piece add_to_game hinder afflict step_tracker :option=hindered")
def test_a_game_is_shaped_and_played(polymorph, hand, faces):
    gm = hand(polymorph.gm, "game")
    typed = {"What you call this game": "Objection", "GM": "Judge", "Explanation": "Wits", "Suggestions": "Portia"}
    for label, text in typed.items():
        gm.save(label, text)
    with gm.writing():
        gm.tick("Chaos")
    gm.enter("Add a tracker", "Favour")
    gm.enter("Add a condition", "Dazed")
    with gm.writing():
        gm.tick("Mental", gm.unfold("Details: Dazed"))
    gm.reload()
    for label, text in typed.items():
        gm.holds(label, text)

    gm.open(polymorph.anna.home).send("Raise Favour")
    gm.reads("1/", within=gm.at(".gauge"))
    with gm.writing():
        gm.tick("Dazed")
    expect(gm.find("checkbox", "Mental: disadvantage")).to_be_checked()
    faces(2, 2, 2)
    gm.send("Roll Mental")
    gm.logs("Disadvantage")
    gm.untick("Mental: disadvantage")
    gm.reads(but=["Disadvantage"], within=gm.logged("Roll Mental"))


@works("decline")
def test_a_russian_word_has_its_forms_corrected(godbound, hand):
    gm, anna = hand(godbound.gm, "game"), hand(godbound.anna, "new_character", language="ru")
    gm.save("Hero", "Сирота")
    forms = gm.unfold("Russian forms")
    gm.holds("Accusative", "Сироту", forms)
    gm.save("Accusative", "сиротку", forms)
    with gm.writing():
        gm.choose("Gender or number", "feminine", forms)
    anna.reload()
    anna.reads("Новая Сирота", "Создать сиротку")
    gm.save("Accusative", "", forms)
    gm.holds("Accusative", "Сироту", forms)
    with gm.writing():
        gm.choose("Gender or number", "masculine", forms)
    anna.reload()
    anna.reads("Новый Сирота", "Создать Сироту")
    gm.save("Hero", "")
    gm.reads(but=["Russian forms"])


@works("preview_list preview_list:sheet preview_list:encoding preview_list:ungrouped")
def test_the_way_to_read_a_list_is_chosen(polymorph, hand):
    def bring(name, content):
        with gm.writing():
            gm.at("#list-file").set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})

    gm = hand(polymorph.gm, "import_list")
    bring("gear.csv", "Name\nшлем".encode("cp866"))
    for encoding, name in [("DOS 866", "шлем"), ("Windows-1251", "и«Ґ¬")]:
        gm.choose("Encoding", encoding)
        gm.reads(name)
    gm.go("import_list")
    bring("gear.xlsx", saved(book(Old=[["Name"], ["Oil"]], New=[["Group", "Name"], ["Tools", "Rope"], [None, "Lamp"]])))
    gm.reads("Oil")
    gm.choose("Sheet of the workbook", "New")
    for ungrouped in (True, False, True):
        gm.tick("Leave empty groups empty", on=ungrouped)
        expect(gm.page.get_by_text("Group: Tools")).to_have_count(1 if ungrouped else 2)
    gm.leave_by("Add to the library: 2")
    gm.reads("Rope", "No group", but=["Oil"])


@works(
    "preview_list preview_list:kind preview_list:shown add_list show_in_library add_to_library add_to_library:kind",
    "roll_table roll_table:character edit_game_table set_outcome",
)
def test_the_library_is_stocked(polymorph, hand, faces):
    def seen():
        return re.findall("Rope|Smuggler", polymorph.anna.read(polymorph.anna.url("library")))

    switch_on(polymorph, "door")
    gm = hand(polymorph.gm, "import_list")
    for kind, name in [("Gear", "Rope"), ("Classes", "Smuggler")]:
        gm.go("import_list").choose("Kind", kind)
        if name == "Rope":
            gm.tick("Shown to players")
        gm.type("Paste the cells", name)
        gm.send("Preview")
        gm.leave_by("Add to the library: 1")
    assert set(seen()) == {"Rope"}
    gm.send("Show to players: Classes")
    assert set(seen()) == {"Rope", "Smuggler"}
    gm.send("Hide from players: Classes")
    assert set(seen()) == {"Rope"}

    gm.unfold("Add an entry")
    gm.choose("Kind", "Tables", gm.at("#library-adding"))
    with gm.leaving():
        gm.enter("Name", "Weather", gm.at("#library-adding"))
    gm.reads("Weather", within=gm.at("#new-entry"))
    gm.unfold("The game's tables")
    gm.leave_by("Edit the table: Death's Door")
    deadly = gm.at(".outcomes input").first
    for on in (not deadly.is_checked(), deadly.is_checked()):
        with gm.writing():
            deadly.press("Space")
        gm.reload()
        expect(deadly).to_be_checked(checked=on)
    gm.choose("Who rolls", "Brann")
    gm.send("Roll Death's Door")
    assert "Brann" in polymorph.gm.read(polymorph.gm.url("log"))


@works(
    "add_page add_page:kind share share_pages share_own_page upload_picture stage_picture stage_text stage_title",
)
def test_pages_are_written_shared_and_staged(polymorph, hand):
    def shown(text):
        return text in polymorph.boris.read(polymorph.boris.url("world"))

    def staged():
        return polymorph.boris.read(polymorph.display)

    gm = hand(polymorph.gm, "world")
    gm.choose("Kind of page", "Place")
    with gm.leaving():
        gm.enter("Title of a new page", "The ford")
    expect(gm.field("Kind")).to_have_value("place")
    gm.save("Text", "Cold water")
    with gm.writing():
        gm.upload("Choose a picture")
    gm.send("Put the picture on the display")
    assert "/portraits/" in staged()
    gm.send("Put the text on the display")
    assert "Cold water" in staged()
    with gm.writing():
        gm.tick("Everyone")
    assert shown("The ford")
    gm.open(polymorph.gm.url("world") + "?kind=place").send("Hide from players")
    assert not shown("The ford")
    gm.send("Share with the players")
    assert shown("The ford")
    gm.go("dashboard").enter("Put a title on the stage", "Nightfall")
    assert "Nightfall" in staged()

    anna = hand(polymorph.anna, path=polymorph.anna.do("add_page", name="Diary"))
    with anna.writing():
        anna.tick("Share with the party")
    assert shown("Diary")


@works(
    "export_pack export_pack:id export_pack:checkbox export_pack:asides",
    "import_pack import_pack:kinds import_pack:skip start_from_pack import_campaign",
)
def test_packs_and_campaigns_go_out_and_come_in(polymorph, hand):
    for kind, names in [("libraryitem", "name,text\nRope,%%Frayed%%\nLamp,"), ("libraryclass", "Smuggler")]:
        polymorph.gm.do("add_list", kind=kind, text=names, shown="on")
    gm = hand(polymorph.gm, "make_pack")
    gm.page.clock.install()
    gm.untick("Gear")
    assert b"Rope" not in gm.download("Download the pack")
    gm.page.clock.run_for(1000)
    assert gm.button("Download the pack").is_enabled(), "It waits for a page, though a file came"
    gm.tick("Gear")
    gm.unfold("Gear")
    gm.untick("Lamp")
    pack = gm.download("Download the pack")
    assert b"Rope" in pack and b"Lamp" not in pack and b"Frayed" not in pack
    gm.page.clock.run_for(1000)
    gm.tick("Asides in what players can see")
    assert b"%%Frayed%%" in gm.download("Download the pack")

    gm.open("/campaigns/pack/import/").type("Campaign name", "Second")
    gm.upload("The pack's file", pack)
    gm.leave_by("Create the campaign")
    gm.reads("Second")
    with gm.go("import_pack").writing():
        gm.upload("The pack's file", pack)
    gm.untick("Classes")
    gm.untick("Skip what is already there")
    gm.send("Import what is ticked")
    gm.reads("The import is done")
    after = polymorph.gm.read(polymorph.gm.url("export_pack"))
    assert [after.count(name) for name in ("Rope", "Smuggler")] == [2, 1]

    file = polymorph.gm.read(polymorph.gm.url("export_campaign")).encode()
    gm.open("/campaigns/import/").upload("The campaign's file", file)
    gm.send("Import the campaign")
    gm.reads("Open the campaign")


@works("new_campaign:empty")
def test_an_adventure_is_ticked_into_a_pack_or_left_out_of_a_new_campaign(hand):
    gm = hand(path="/")

    def pack_of_a_new_arena(*ticked):
        gm.open("/").type("Campaign name", "Games")
        gm.find("radio", "Polymorph").check()
        gm.at("#game-polymorph").select_option("arena")
        for name in ticked:
            gm.tick(name)
        gm.leave_by("Create the campaign")
        gm.open(reverse("make_pack", args=re.findall(r"campaigns/(\d+)", gm.page.url)))
        return json.loads(gm.download("Download the pack"))

    assert pack_of_a_new_arena("Start empty")["characters"] == []
    usual = pack_of_a_new_arena()
    assert len(usual["characters"]) == 4 and usual["notes"] == usual["encounters"] == usual["hazards"] == []
    gm.page.reload()
    gm.tick("Pages")
    gm.tick("Encounters")
    adventure = json.loads(gm.download("Download the pack"))
    assert adventure["notes"][0]["gm_text"] and adventure["encounters"][0]["squads"] and adventure["hazards"]
    gm.find("checkbox", "Bestiary").check()
    gm.untick("Bestiary")
    expect(gm.find("checkbox", "Encounters")).not_to_be_checked()


@works("import_files import_files:kinds import_files:skip")
def test_a_drop_brings_what_is_ticked(godbound, hand):
    def drop(unticked=None):
        with gm.go("import_files").writing():
            gm.upload("Files, or a zip", CASES / "foundry-migrated.json", CASES / "foundry-pack.db")
        if unticked:
            gm.untick(unticked)
        gm.send("Import what is ticked")
        gm.reads("The import is done")
        return godbound.gm.read(godbound.gm.url("roster")).count("<b>Old Anvil")

    gm = hand(godbound.gm, path="/")
    assert [drop("Characters"), drop(), drop("Skip what is already there")] == [0, 1, 2]


@works("import_files:answers import_files:characters")
def test_the_gm_decides_in_the_preview_and_a_player_finds_their_own(godbound, hand, tmp_path):
    folder = {"_id": "f", "name": "Harbour", "type": "Actor"}
    heroes = [
        case("migrated") | {"name": f"Extra {n}", "folder": "f", "img": "w/a.png", "items": []} for n in range(10)
    ]
    write(tmp_path, {"w/data/actors.db": [folder, *heroes], "w/data/items.db": gift("Tide")})
    (tmp_path / "w/a.png").write_bytes(painted("red", (300, 300)))
    gm = hand(godbound.gm, "import_files")
    with gm.writing():
        gm.field("Or a folder").set_input_files(tmp_path / "w")
    gm.untick("Play by the full rules")
    gm.tick("Players may see the library")
    gm.press("Harbour")
    gm.untick("Extra 0")
    gm.send("Import what is ticked")
    gm.reads("The import is done")
    assert "Tide" in godbound.anna.read(godbound.anna.url("library"))
    anna = hand(godbound.anna, "roster")
    expect(anna.page.locator("#ready-made .person:has(img)")).to_have_count(9)
    anna.field("Find by name or group").fill("harb 7")
    expect(anna.page.locator(".person")).to_have_count(1)
    anna.leave_by("Take Extra 7")


@works(":with-notes :short-form")
def test_private_notes_are_printed_or_left_out(polymorph, hand):
    person = polymorph.anna
    person.do("edit", "character", person.character, "notes", value="I am the heir")
    add_line(person, "item", "Signet", text="It opens the vault")
    anna = hand(person, "print", person.character)
    anna.untick("With private notes")
    expect(anna.page.get_by_text("I am the heir")).to_be_hidden()
    anna.tick("With private notes")
    expect(anna.page.get_by_text("I am the heir")).to_be_visible()
    anna.tick("Short form")
    expect(anna.page.get_by_text("It opens the vault")).to_be_hidden()
    expect(anna.page.get_by_text("Signet")).to_be_visible()
    anna.untick("Short form")
    expect(anna.page.get_by_text("It opens the vault")).to_be_visible()


@works("roll_in_text")
def test_dice_in_a_page_are_rolled(godbound, hand, faces):
    def seen():
        return godbound.boris.read(godbound.boris.url("log"))

    page = int(godbound.gm.do("add_page", name="Crypt").rstrip("/").rpartition("/")[2])
    godbound.gm.do("edit", "note", page, "text", value="Take [[2к6|fire]]. %%Then [[1d4|mimics]].%%")
    godbound.gm.do("share", page, shared="on")
    gm = hand(godbound.gm, "page", page)
    gm.send("Roll 1d4 mimics")
    gm.tick("Secret")
    gm.send("Roll 2к6 fire")
    assert "fire" not in seen()
    gm.untick("Secret")
    faces(5, 6)
    anna = hand(godbound.anna, "page", page)
    anna.send("Roll 2к6 fire")
    anna.reads("fire · [5, 6] 2d6 · 11", but=["mimics"])
    assert "fire" in seen() and "mimics" not in seen()
