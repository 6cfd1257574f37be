from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_an_encounter_is_prepared_brought_in_and_struck(polymorph, device, faces):
    device(polymorph.gm, polymorph.gm.url("settings")).field("Game").select_option("mazes")
    polymorph.gm.do("add_list", kind="hazard", text="Name;Hearts;Features\nSalt wight;6;Brine\nGhoul;3;")
    polymorph.gm.do("add_to_library", kind="encounter", name="Ambush")
    gm = device(polymorph.gm, polymorph.gm.url("library"))
    gm.page.get_by_text("Details: Ambush").locator("..").click()
    gm.field("Add from the bestiary").fill("sal")
    gm.page.locator(".found button").click()
    gm.tap("Raise Salt wight")
    expect(gm.page.locator(".tags.squads")).to_have_text("Salt wight ×2")

    gm.open(polymorph.gm.url("dashboard"))
    gm.tap(gm.fold("Encounters"))
    gm.page.locator("#encounters-at-hand button").click()
    expect(gm.page.locator("#opponents .opponent")).to_have_count(2)
    gm.page.get_by_text("Add hazards").click()
    gm.page.locator("#new-opponent").fill("gho")
    gm.page.locator("#new-copies").fill("2")
    gm.page.locator(".found button").click()
    expect(gm.page.locator("#opponents .opponent")).to_have_count(4)
    for box in ("#new-opponent", "#new-copies"):
        expect(gm.page.locator(box)).to_have_value("")

    anna = device(polymorph.anna, size=PHONE)
    gm.tap("Reveal all to players")
    anna.page.locator(".chip", has_text="Salt wight 2").click()
    faces(3)
    anna.tap(anna.roll_button("Effect"))
    gm.tap("Apply: Salt wight 2, Hearts −3")
    expect(gm.page.get_by_text("Salt wight 2: Hearts 6 → 3")).to_be_visible()
