from playwright.sync_api import expect

from table import search
from tests.browser.screens import PHONE

CHATTER = """
from sheets.records.journal import writing
from sheets.models import Seat
with writing(Seat.objects.get(campaign={campaign}, name="Boris")) as pen:
    for _ in range({count}):
        pen.event("say", text="Nothing")
"""


def test_a_search_goes_on_by_itself_through_a_long_log(godbound, server, device):
    godbound.boris.do("say", text="Room 77")
    server.manage("shell", "-c", CHATTER.format(campaign=godbound.gm.campaign, count=2 * sum(search.BATCHES)))
    anna = device(godbound.anna, size=PHONE)
    anna.tap("Open the log and the dice")
    anna.tap(anna.fold("Search and filter"))
    anna.field("Search the log").fill("77")
    expect(anna.entries.locator(".quote")).to_have_text(["Room 77"])
    expect(anna.page.locator("#log-more")).to_have_count(0)
