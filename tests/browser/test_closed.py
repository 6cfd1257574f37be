"""An open sheet outlives the server."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.screens import OUTAGES, PHONE, REFUSALS
from tests.browser.test_edits import expect_saved

CLOSED = "The table is closed"
OUT_OF_SIGHT = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
  return location.href;
}"""


def holds(screen, text):
    """Wait around an action until the page has fetched this text into its reserve."""
    return screen.page.expect_response(lambda answer: "/reserve/" in answer.url and text in answer.text())


def test_a_sheet_is_read_with_no_server_and_wakes_when_it_is_back(godbound, device, wifi):
    person = godbound.anna
    for number in range(13):
        person.do("add_to_sheet", person.character, "gift", name=f"Tide {number}")
    gifts = re.findall(r"gift-(\d+)", re.search(r'data-lines="(gift[^"]*)"', person.read(person.home))[1])
    for field, value in {"text": "Вода отступает от берега.", "price": "7"}.items():
        person.do("edit", "gift", gifts[5], field, value=value)
    person.do("pin", "gift", gifts[5], pinned="on")
    anna = device(person, "/", size=PHONE, port=wifi.port).allow(OUTAGES)
    with holds(anna, "отступает"):
        anna.open(person.home)
    with holds(anna, "Written later"):  # In a group that was never opened.
        godbound.gm.do("edit", "gift", gifts[7], "text", value="Written later")
    with holds(anna, "Fifty feet"):
        person.do("add_to_sheet", person.character, "item", name="Fifty feet of rope")
    expect(anna.page.get_by_text(CLOSED)).to_be_hidden()

    wifi.go_down()
    expect(anna.page.locator(".closed p")).to_contain_text(re.compile(rf"{CLOSED}.*as of \d.*\(just now\)", re.S))
    anna.page.evaluate("""() => {
      const now = Date.now;
      Date.now = () => now() + 3.5 * 86400_000;
      document.dispatchEvent(new Event("visibilitychange"));
    }""")
    expect(anna.page.locator("#age")).to_contain_text("(3 days ago)")
    anna.tap(anna.fold("Tide 5", anna.page.locator("#pinned")))
    expect(anna.page.locator("#pinned")).to_contain_text("Вода отступает")

    anna.field("Find on this sheet").fill("ВОДОЙ")
    expect(anna.page.locator(".lasting .listed:visible .name")).to_have_text(["Tide 5"])
    anna.part("Powers").tap(anna.fold("The whole list", anna.page.locator("#gifts")))
    anna.tap(anna.fold("Tide 7"))
    expect(anna.line("Tide 7").get_by_text("Written later")).to_be_visible()
    gift = anna.page.locator(f"#gift-{gifts[5]}")
    anna.tap(anna.fold("Tide 5", gift))
    anna.tap(anna.fold("Edit", gift))
    expect(gift.locator(".stand-in .value", has_text="7")).to_be_visible()
    expect(gift.get_by_text("Вода отступает")).to_be_visible()

    anna.part("Gear").tap(anna.fold("Fifty feet of rope"))
    expect(anna.line("Fifty feet of rope").locator(".reading")).to_be_visible()

    anna.part("Hero").tap(anna.fold("Level up"))
    rise, history = anna.button("Rise to level 2"), anna.find("link", "History")
    anna.page.locator("#new-fact").fill("Crossed the marsh")
    for resting in (rise, anna.page.locator("#new-fact"), history):
        resting.press("Enter")
        expect(anna.page.locator(".toast")).to_contain_text("Nothing was sent")
        anna.page.locator(".toast").click()
    for resting in (rise, history):
        expect(resting).to_have_attribute("aria-disabled", "true")
    notes = anna.part("Notes").field("Notes")
    notes.fill("Ask about the ferry")
    expect(notes).to_have_accessible_description(re.compile("This device keeps your text"))

    wifi.is_down = False
    expect_saved(notes)
    expect(anna.page.get_by_text(CLOSED)).to_be_hidden()
    expect(anna.page.locator("[aria-disabled=true]")).to_have_count(0)
    expect(anna.part("Powers").field("Name", gift)).to_have_value("Tide 5")
    expect(gift.locator(".stand-in")).to_have_count(0)
    anna.part("Hero").tap(rise)
    expect(anna.line("Crossed the marsh")).to_have_count(1)
    expect(anna.field("Level")).to_have_value("2")


def test_all_that_is_unsaved_is_copied_on_plain_http_even_after_the_tab_is_dropped(godbound, device, wifi):
    person = godbound.anna
    anna = device(person, "/", size=PHONE, port=wifi.port).allow(OUTAGES)
    with anna.page.expect_request_finished(lambda request: request.url.endswith("/unsaved/")):
        anna.open(person.home)
    wifi.go_down()
    expect(anna.page.locator(".closed p")).to_contain_text("its address may have changed")
    anna.field("Roll or say").fill("See you on Friday")
    anna.part("Gear").page.locator("#add-item [name=name]").fill("A lantern")
    anna.part("Notes").field("Notes").fill("Ask about the ferry")
    anna.tap(anna.fold("All that is not saved"))
    everything = re.compile("A lantern.*Notes\nAsk about the ferry.*See you on Friday", re.S)
    expect(anna.field("All that is not saved")).to_have_value(everything)
    anna.tap("Copy", anna.page.locator("#all-unsaved"))
    expect(anna.page.locator(".toast")).to_have_text("Copied")

    dropped_at = anna.page.evaluate(OUT_OF_SIGHT)
    anna.page.close()
    anna.page = anna.context.new_page()
    anna.page.goto(dropped_at)
    anna.tap("Copy")
    expect(anna.button("Copied")).to_be_visible()
    copied = anna.page.evaluate("getSelection().toString()")
    assert all(each in copied for each in ("A lantern", "Ask about the ferry", "See you on Friday"))

    wifi.is_down = False
    anna.page.evaluate("dispatchEvent(new Event('online'))")
    expect(anna.page.locator("#add-item [name=name]")).to_have_value("A lantern")
    assert anna.until(lambda: "Ask about the ferry" in person.read(person.url("export_character", person.character)))


@pytest.mark.parametrize("status", [200, 404])
def test_a_tunnels_own_page_is_no_save_no_success_and_no_lost_seat(polymorph, device, wifi, status):
    def own_page(route):
        route.fulfill(status=status, body="<p>No tunnel here</p>", content_type="text/html")

    wifi.blocks_sockets = True
    anna = device(polymorph.anna, size=PHONE, port=wifi.port).allow(OUTAGES, REFUSALS, "(status of|Error Code) 404")
    anna.page.evaluate("window.neverReloaded = true")
    anna.page.route(lambda url: "/feed/" not in url, own_page)
    anna.tap("Raise Danger")
    expect(anna.page.locator(".toast")).to_contain_text("it is not known")
    anna.page.route("**/feed/**", own_page)
    notes = anna.part("Notes").field("Notes")
    notes.fill("Ask about the ferry")
    expect(notes).to_have_accessible_description(re.compile("This device keeps your text"))
    expect(anna.page.get_by_text(CLOSED)).to_be_visible()
    expect(anna.page.locator(".toast")).to_contain_text("it is not known")
    anna.page.unroute_all()
    expect_saved(notes)
    assert "Ask about the ferry" in polymorph.anna.read(polymorph.anna.home)
    assert anna.page.evaluate("window.neverReloaded")
