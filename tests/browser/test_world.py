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
    anna.allowed.append("status of 404")
    for shared, title in ((False, "This page is not here"), (True, "The ford")):
        gm.chip("Everyone").set_checked(shared)
        expect(anna.page.get_by_role("heading", name=title, level=1)).to_be_visible()
    gm.find("link", "World").first.click()
    gm.field("Search the pages").fill("weir")
    expect(gm.page.locator("#pages")).to_contain_text("Nothing was found")


def test_a_player_gets_back_a_page_that_was_typed_over(godbound, device):
    journal = "We crossed the ford at dusk, and lost the mule."
    anna = device(godbound.anna, godbound.anna.do("add_page", name="Journal"), size=PHONE)
    for text in (journal, "x"):
        with anna.page.expect_response("**/text/"):
            anna.field("Text").fill(text)
    anna.find("link", "History").click()
    wipe = anna.ready().page.locator("#" + anna.page.locator("#changes .person").first.get_attribute("id"))
    expect(wipe).to_contain_text(f"{journal} → x")
    anna.reach(anna.button("Undo", wipe)).press("Enter")
    expect(wipe).to_contain_text("undone")
    anna.find("link", "Back to the page").click()
    expect(anna.page.get_by_role("article")).to_contain_text(journal)


def test_the_search_finds_a_declined_name_and_leads_to_a_clock(godbound, device):
    godbound.gm.do("add_page", name="Патрия")
    godbound.gm.do("add", "clock", name="Осада «Патрии»", size=6)
    gm = device(godbound.gm, godbound.gm.url("world"))
    gm.page.keyboard.press("Control+k")
    gm.page.keyboard.insert_text("пaтрию")  # With a Latin a.
    found = gm.page.locator("#finder-found a")
    expect(found).to_contain_text(["Патрия", "Осада «Патрии»"])
    found.last.click()
    expect(gm.page.locator("#clocks")).to_contain_text("Осада «Патрии»")
