"""Play from afar, with a GM on the laptop, a phone on the Wi-Fi and a far player behind TLS."""

import re

import pytest
from playwright.sync_api import expect

from tests.afar.service import Service
from tests.browser.controls.claims import works
from tests.browser.games import Game
from tests.browser.screens import OUTAGES, PHONE
from tests.browser.test_access import audit
from tests.programs import need
from tests.servers import Server

AWAY = r"status of 50[23]"
ASKS_BEFORE_LEAVING = "!dispatchEvent(new Event('beforeunload', {cancelable: true}))"
A_MINUTE_LATER = """() => {
  const now = Date.now;
  Date.now = () => now() + 60_000;
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path, need("nginx"), need("openssl")) as service:
        yield service


@pytest.fixture
def laptop(service, tmp_path):
    with Server(tmp_path / "data", "tests.afar.settings", env=service.env) as server:
        yield server
    assert "Traceback" not in server.log


@works("start_afar start_afar:provider stop_afar")
def test_near_and_far_players_play_at_once(laptop, service, hand, device):
    game = Game(laptop, "godbound")
    host, gm = hand(path=laptop.host_link), device(game.gm, port=laptop.port)
    anna = device(game.anna, port=laptop.port, size=PHONE)
    service.say(service.output("cloudflared", "one"))
    host.moved(host.find("radio", "Cloudflare")).press("Space")
    host.send("Play from afar")
    invitation = host.find("textbox", "Invitation for far players: The Salt Barrow")
    expect(invitation).to_have_value(service.origin("one") + game.join)
    host.press("Copy: Invitation for far players")
    expect(host.at(".toast")).to_have_text("Copied")
    audit(device(path=laptop.host_link), [laptop.url + "/host/"], "dark light")

    gm.tap(gm.fold("Invite players"))
    expect(gm.field("Invitation for far players")).to_have_value(service.origin("one") + game.join)
    dana = device(path=invitation.input_value(), ignore_https_errors=True).allow(OUTAGES, AWAY)
    dana.field("Your name").fill("Dana")
    with dana.page.expect_navigation():
        dana.field("Your name").press("Enter")
    dana.open(service.origin("one") + game.gm.url("table"))
    expect(dana.page.locator("html")).to_have_attribute("data-connection", "live")
    expect(dana.page.locator(".closed p")).to_be_hidden()
    dana.say("Hello from afar")
    expect(anna.latest).to_contain_text("Hello from afar")
    anna.tap(anna.roll_button("Strength"))
    expect(dana.latest).to_contain_text("Strength")

    sheet = device(ignore_https_errors=True, size=PHONE).allow(OUTAGES, AWAY, "status of 403")
    sheet.context.add_cookies([{"name": c.name, "value": c.value, "url": service.origin("one")} for c in game.anna.jar])
    notes = sheet.open(service.origin("one") + game.anna.home).part("Notes").field("Notes")

    gm.field("Roll or say").fill("Half a thought")
    invitation.focus()
    service.say("The line is cut\nexit\n")
    news = gm.page.locator("#tunnel-news")
    expect(news).to_contain_text("Far players cannot connect")
    expect(host.at("#afar")).to_contain_text("The line is cut")
    notes.fill("Ask about the ferry")
    expect(notes).to_have_accessible_description(re.compile("this will not follow it.*Copy$"))
    expect(sheet.page.get_by_text("The table is closed")).to_be_visible()
    assert sheet.page.evaluate(ASKS_BEFORE_LEAVING) and not dana.page.evaluate(ASKS_BEFORE_LEAVING)
    sheet.page.evaluate(A_MINUTE_LATER)
    expect(sheet.page.get_by_text("It is for reading now")).to_be_visible()
    expect(notes).to_be_editable()
    expect(sheet.part("Play").field("Hit points")).not_to_be_editable()
    expect(sheet.field("What you typed")).to_have_value("Ask about the ferry")
    sheet.tap("Copy", sheet.page.locator(".unsaved"))
    expect(sheet.page.locator(".toast")).to_have_text("Copied")
    service.will_say(service.output("cloudflared", "two"))
    expect(gm.field("New invitation")).to_have_value(service.origin("two") + game.join)
    expect(invitation).to_have_value(service.origin("two") + game.join)
    expect(gm.field("Roll or say")).to_have_value("Half a thought")
    expect(sheet.field("Hit points")).to_be_editable()  # The stand-in still leads here from its old address, to read.
    sheet.page.close()
    audit(device(game.gm, port=laptop.port, size=PHONE), [game.gm.url("people")], "light dark")
    gm.tap("Got it")
    expect(news).to_have_text("")
    expect(gm.reload().page.locator("#tunnel-news")).to_have_text("")

    dana.open(invitation.input_value()).tap("I have played here")
    dana.tap("Dana")
    expect(host.at("#afar")).to_contain_text("Waiting to be let in: Dana")
    gm.tap("Let in")
    expect(host.at("#afar")).not_to_contain_text("Waiting to be let in")
    expect(dana.page.locator(".campaign-name")).to_have_text("The Salt Barrow")

    gm.tap(gm.fold("Invite players"))
    expect(gm.field("Invitation for far players")).to_be_visible()
    host.send("Stop playing from afar")
    expect(host.button("Play from afar")).to_be_visible()
    expect(gm.field("Invitation for far players")).to_have_count(0)
    expect(dana.page.get_by_text("ask for a new invitation").locator("visible=true")).to_have_count(1)
    anna.say("Still here")
    expect(gm.latest).to_contain_text("Still here")
