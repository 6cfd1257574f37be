import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_table_is_typed_corrected_and_rolled_and_the_games_own_is_edited(polymorph, device, faces):
    settings = re.search(r'data-save="([^"]+)/game/"', polymorph.gm.read(polymorph.gm.url("settings")))[1]
    for name, value in {"game": "mazes", "darkness": 3, "treasure": 3}.items():
        polymorph.gm.post(f"{settings}/{name}/", value=value)
    anna = device(polymorph.anna, size=PHONE)
    gm = device(polymorph.gm, polymorph.gm.url("library"))
    gm.tap(gm.fold("Add an entry"))
    gm.field("Kind").select_option("librarytable")
    gm.field("Name").fill("Weather")
    gm.field("Name").press("Enter")
    expect(gm.page.locator("#new-entry")).to_be_visible()
    gm.ready()
    gm.field("Text").fill("1-2 Rain\n4: Fog")
    expect(gm.page.get_by_text("Before line 2, there is no result for 3.")).to_be_visible()
    gm.field("Text").fill("1-2 Rain\n3+ Fog")
    gm.field("Shown to players").check()
    expect(gm.page.get_by_text("Before line 2")).to_be_hidden()
    gm.chip("Secret").click()
    faces(1)
    gm.tap("Roll Weather")
    expect(gm.page.get_by_text("1 · Rain")).to_be_visible()
    assert "Rain" not in polymorph.anna.read(polymorph.anna.url("log"))

    anna.page.locator("#tables summary").click()
    faces(3)
    anna.tap("Roll Weather")
    expect(anna.latest).to_contain_text("Fog")
    anna.page.locator("#spend-treasure summary").click()
    anna.page.locator("#spend-treasure-purpose").fill("A bribe")
    amount, refusal = anna.page.locator("#spend-treasure-amount"), anna.page.locator("#spend-treasure .error")
    anna.allow("422")
    amount.fill("99")
    amount.press("Enter")
    expect(refusal).to_contain_text("not enough")
    polymorph.gm.post(f"{settings}/treasure/", value=4)
    expect(refusal).to_have_count(0)
    amount.fill("1")
    anna.page.keyboard.press("Enter")
    expect(anna.latest).to_contain_text("A bribe")

    gm.page.locator("#game-tables summary").click()
    gm.page.locator("#game-tables [value=door]").click()
    expect(gm.page.locator("#new-entry")).to_contain_text("Delete this table")
    gm.ready().field("Text").fill("2 or less: Dead\n3+ Marked, full")
    door, death = anna.roll_button("Death's Door"), gm.chip("Death", gm.find("group", "≤2 Dead")).first
    expect(door).to_contain_text("100%")
    for ticked, odds in ((True, "50%"), (False, "100%"), (True, "50%")):
        death.press("Space")
        expect(death).to_have_js_property("defaultChecked", ticked)
        expect(door).to_contain_text(odds)
    gm.chip("Marked", gm.find("group", "3+")).check()
    assert anna.until(lambda: "(Marked)" in polymorph.anna.read(polymorph.anna.url("reference")))
    faces(3)
    anna.tap(anna.roll_button("Death's Door"))
    anna.tap(anna.latest.get_by_role("button", name="Apply"))
    expect(anna.page.locator(".conditions").get_by_label("Marked")).to_be_checked()

    anna.chip("Marked", anna.page.locator(".conditions")).uncheck()
    expect(door).to_contain_text("50%")
    faces(1)
    anna.tap(door)
    anna.tap("Apply: Death")
    expect(anna.field("Dead")).to_be_checked()
    anna.field("Dead").uncheck()
    expect(anna.page.locator("#vitals")).not_to_contain_text("Dead")
