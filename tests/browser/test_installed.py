"""Behind TLS, a device keeps its sheets, and opens on them when the server is out of reach."""

import pytest
from playwright.sync_api import Error, expect

from tests.afar.service import Service, wait_for
from tests.browser.games import Game
from tests.browser.screens import OUTAGES, PHONE
from tests.programs import need
from tests.servers import Server

KEPT = "This is the copy that your device keeps"
COPIES = """async () => {
  if (!(await caches.has("gloaming-copies"))) return [];
  const answers = await (await caches.open("gloaming-copies")).matchAll();
  return Promise.all(answers.filter((each) => each.headers.has("ETag")).map((each) => each.text()));
}"""


@pytest.fixture
def service(tmp_path):
    with Service(tmp_path, need("nginx"), need("openssl")) as service:
        service.say(service.output("tailscale", "home"))
        yield service


@pytest.fixture
def laptop(service, tmp_path):
    with Server(tmp_path / "data", "tests.afar.settings", env=service.env, args=["--share", "tailscale"]) as server:
        wait_for(lambda: service.origin("home") in server.log)
        yield server
    assert "Traceback" not in server.log


def copies(screen):
    return screen.page.evaluate(COPIES)


def seated(device, origin, person):
    screen = device(size=PHONE).allow(OUTAGES, "status of (404|502)|blocked by CORS|Content Security Policy")
    screen.context.add_cookies([{"name": each.name, "value": each.value, "url": origin} for each in person.jar])
    return screen


def test_a_device_opens_on_its_latest_copy_until_the_seat_is_lost(laptop, service, device):
    origin, first, second = service.origin("home"), Game(laptop, "godbound"), Game(laptop, "polymorph")
    person = first.anna
    person.post(second.join, name="Anna again")
    other = person.post(second.gm.url("create_character"), name="Wren", die="6", feature1="Maps")
    anna = seated(device, origin, person).open(origin + person.home)
    page, notice = anna.page, anna.page.get_by_text(KEPT)
    anna.part("Notes").field("Notes").fill("Ask about the ferry")
    assert anna.until(lambda: len(kept := copies(anna)) == 2 and "Ask about the ferry" in "".join(kept))
    assert anna.context.new_cdp_session(page).send("Page.getAppManifest")["errors"] == []

    for status, path in {404: person.home, 200: "/start/", 302: person.url("table")}.items():
        with service.answering(status):
            page.goto(origin + path)
            expect(notice).to_be_visible()
            expect(page.locator("#notes")).to_contain_text("Ask about the ferry")
    with service.answering(404):
        page.goto(origin + "/")
        anna.tap(anna.find("link", "Wren"))
        expect(page.get_by_role("heading", name="Wren").first).to_be_attached()
        anna.tap(anna.find("link", "See what this address says"))
        expect(page.locator("body")).to_have_text("No such tunnel")
        assert page.goto(origin + first.display).status == 404

    with service.answering("nothing"):
        page.goto(origin + person.home)
        expect(notice).to_be_visible()
        first.gm.do("edit", "character", person.character, "name", value="Renamed")
    page.evaluate("dispatchEvent(new Event('online'))")
    expect(anna.field("Name")).to_have_value("Renamed")

    seats = first.gm.read(first.gm.url("people"))
    first.gm.post(next(part for part in seats[seats.index("Анна") :].split('"') if part.endswith("/remove/")))
    expect(page.get_by_text("Nothing is here")).to_be_visible()
    assert anna.until(lambda: len(copies(anna)) == 1)
    assert "Ask about the ferry" not in copies(anna)[0]

    anna.open(origin + other)
    laptop.kill()
    anna.part("Notes").field("Notes").fill("Written on the bus")
    page.goto(origin + person.home)
    anna.tap(anna.fold("Not sent yet"))
    expect(page.get_by_text("Written on the bus")).to_be_visible()
    anna.tap("Copy")
    assert "Written on the bus" in page.evaluate("getSelection().toString()")
    expect(page.locator("body")).not_to_contain_text("Ask about the ferry")


def test_a_dashboard_that_cannot_be_reloaded_shows_what_is_unsaved_but_a_table_page_does_not(polymorph, device, wifi):
    origin = f"http://127.0.0.1:{wifi.port}"
    gm = seated(device, origin, polymorph.gm)
    with gm.page.expect_request_finished(lambda request: request.url.endswith("/unsaved/")):
        gm.open(origin + polymorph.gm.home)
    gm.page.wait_for_function("() => navigator.serviceWorker.controller")
    gm.page.get_by_label("Add a clock").fill("Secret tide")
    wifi.go_down()
    gm.page.reload()
    expect(gm.page.get_by_text("Secret tide")).to_be_visible()
    with pytest.raises(Error, match="net::ERR_"):
        gm.context.new_page().goto(origin + polymorph.gm.url("table"))
    gm.page.evaluate("void setInterval(() => dispatchEvent(new Event('online')), 100)")
    wifi.is_down = False
    expect(gm.page.get_by_label("Add a clock")).to_have_value("Secret tide")
