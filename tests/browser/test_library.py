from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_list_comes_in_is_found_as_it_is_shown_and_reaches_a_sheet(polymorph, device):
    polymorph.gm.do("add_list", kind="libraryclass", text="Smuggler", shown="on")
    anna = device(polymorph.anna, polymorph.anna.url("library"), size=PHONE)
    anna.field("Search the library").fill("ROP")
    expect(anna.page.get_by_text("Nothing in the library has those words")).to_be_visible()

    gm = device(polymorph.gm, polymorph.gm.url("import_list") + "?kind=libraryitem")
    gm.field("Or choose an Excel or CSV file").set_input_files(
        {"name": "gear.csv", "mimeType": "text/csv", "buffer": b"Name;Text\nRope;Hemp\nLamp;Brass"}
    )
    gm.tap("Add to the library: 2")
    gm.ready().tap("Show to players: Gear")
    expect(anna.page.locator("#shelves .line b")).to_have_text(["Rope"])
    expect(gm.page.locator(".toast")).to_contain_text("Shown to players: 2")
    gm.tap("Undo", gm.page.locator(".toast"))
    expect(anna.page.locator("#shelves .line b")).to_have_text([])
    expect(gm.button("Show to players: Gear")).to_be_focused()
    gm.tap("Show to players: Gear")
    expect(gm.page.locator(".toast")).to_be_focused()
    expect(gm.button("Hide from players: Gear")).to_be_visible()
    gm.reach(gm.button("Leave it")).press("Enter")
    expect(gm.page.locator(".toast")).to_have_count(0)
    expect(gm.button("Hide from players: Gear")).to_be_focused()

    anna.open(polymorph.anna.home)
    anna.field("Class").fill("smu")
    anna.tap("Smuggler")
    expect(anna.page.locator("#vitals .saved")).to_be_visible()
    expect(anna.reload().field("Class")).to_have_value("Smuggler")

    sheet = gm.open(polymorph.anna.home)
    box = sheet.field("Add an item")
    box.fill("lam")
    expect(sheet.button("Lamp")).to_be_visible()
    box.press("ArrowDown")
    sheet.page.keyboard.press("Enter")
    expect(anna.page.locator("#items .listed")).to_contain_text(["Lamp"])
    expect(box).to_have_value("")
    expect(box).to_be_focused()
