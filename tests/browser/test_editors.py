"""A row's editor, which is loaded when it is opened."""

from playwright.sync_api import expect

from tests.browser.screens import OUTAGES, REFUSALS
from tests.browser.test_drafts import change, cut_off, enter
from tests.browser.test_edits import expect_saved


def with_a_clock(game, device):
    game.gm.do("add", "clock", name="The tide", size=6)
    gm = device(game.gm).allow(OUTAGES, REFUSALS)
    line = gm.page.locator("#clocks .line").first
    return gm, line, line.locator("[id$=-size]")


def test_an_editor_loads_when_it_can_and_stays_live_under_typing(godbound, device):
    gm, line, size = with_a_clock(godbound, device)
    shown = line.get_by_role("checkbox")
    expect(size).to_have_count(0)
    gm.context.route("**/editor/**", lambda route: route.abort())
    gm.tap(gm.fold("Details: The tide"))
    expect(line.get_by_role("alert")).to_contain_text("could not be loaded")
    gm.context.unroute("**/editor/**")
    expect(size).to_have_value("6")
    expect(gm.alert).to_have_count(0)

    size.fill("1")
    change(godbound.gm, shown, "on")
    expect(shown).to_be_checked()
    godbound.gm.do("edit", "character", godbound.boris.character, "retired", value="on")  # Redraws the whole page.
    change(godbound.gm, shown, "")
    expect(shown).not_to_be_checked()
    gm.page.keyboard.type("2\n")
    expect_saved(size)
    expect(line.locator(".figure")).to_have_text("0/12")

    gm.tap(gm.fold("Details: The tide"))
    change(godbound.gm, size, 4)
    expect(line.locator(".figure")).to_have_text("0/4")
    gm.tap(gm.fold("Details: The tide"))
    expect(size).to_have_value("4")
    gm.expect_a_fresh_load()


def test_a_draft_is_sent_while_its_editor_is_closed_and_show_opens_it(godbound, device):
    gm, line, size = with_a_clock(godbound, device)
    gm.tap(gm.fold("Details: The tide"))
    cut_off(gm)
    enter(size, "8")
    gm.reload()
    gm.tap("Not saved")
    expect(size).to_be_focused()
    expect(size).to_have_value("8")
    gm.reload()
    gm.context.unroute("**/edit/**")
    expect(line.locator(".figure")).to_have_text("0/8")
    expect(gm.button("Not saved")).to_have_count(0)
    expect(size).to_have_count(0)
