from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_page_is_found_by_keyboard_and_follows_its_writer(godbound, device):
    gm, anna = device(godbound.gm, godbound.gm.url("world")), device(godbound.anna, size=PHONE)
    gm.field("Title of a new page").fill("The ford")
    gm.page.keyboard.press("Enter")
    gm.chip("Everyone").check()
    expect(anna.fold("The ford")).to_be_attached()
    anna.page.keyboard.press("Control+k")
    anna.page.keyboard.type("ford")
    expect(anna.find("link", "The ford", anna.page.get_by_role("dialog"))).to_be_visible()
    expect(anna.page.locator("#finder-found")).to_have_attribute("data-for", "ford")
    anna.page.keyboard.press("Enter")
    expect(anna.page.get_by_role("heading", name="The ford", level=1)).to_be_visible()
    gm.field("Text").fill("Ask [[Brann]].")
    expect(anna.page.get_by_role("article").get_by_role("link", name="Brann")).to_be_visible()
    gm.find("link", "World").first.click()
    gm.field("Search the pages").fill("weir")
    expect(gm.page.locator("#pages")).to_contain_text("Nothing was found")
