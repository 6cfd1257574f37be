from playwright.sync_api import expect

from sheets.journal import writing
from table import search
from tests.browser.screens import PHONE


def test_a_search_goes_on_by_itself_through_a_long_log(godbound, device):
    godbound.boris.do("say", text="Room 77")
    with writing(godbound.boris.seat) as pen:
        for _ in range(sum(search.BATCHES) + 1):
            pen.event("say", text="Nothing")
    anna = device(godbound.anna, size=PHONE)
    anna.tap("Open the log and the dice")
    anna.page.get_by_text("Search and filter").click()
    anna.page.get_by_label("Search the log").fill("77")
    expect(anna.entries.locator(".quote")).to_have_text(["Room 77"])
    expect(anna.page.locator("#log-more")).to_have_count(0)
