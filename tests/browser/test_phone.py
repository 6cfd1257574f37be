"""What stays within reach on a phone."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.browser.controls.furnishing import add_line, switch_on
from tests.browser.screens import PHONE
from tests.servers import DIRECT

KEYBOARD_UP = {"width": 390, "height": 420}
ON_ITS_SIDE = {"width": 844, "height": 390}
SMALL_FIELDS = """() => [...document.querySelectorAll("textarea, select, input")]
  .filter((field) => !["hidden", "checkbox", "radio"].includes(field.type))
  .filter((field) => parseFloat(getComputedStyle(field).fontSize) < 16)
  .map((field) => field.outerHTML.slice(0, 120))"""


def test_a_players_own_roll_stays_in_the_dock_for_a_while(polymorph, device, faces):
    anna = device(size=PHONE, person=polymorph.anna)
    faces(2, 1)
    anna.chip("Dangerous").check()
    anna.tap(anna.roll_button("Conflict"))
    expect(anna.latest).to_contain_text("Danger 0 → 1")
    roll = anna.entries.filter(has_text="Failure, with consequences")
    assert min(roll.bounding_box()["height"], anna.latest.bounding_box()["height"]) > 40
    anna.tap("Lower Danger")
    expect(anna.latest).to_contain_text("Danger 1 → 0")
    assert roll.bounding_box()["height"] < 40 < anna.latest.bounding_box()["height"]

    faces(*[8] * 10)
    anna.say("10d8")
    expect(anna.latest.locator(".verdict")).to_have_text("80")
    head, time, dice = (anna.latest.locator(each).bounding_box() for each in (".entry-head", "time", ".entry-lines"))
    assert head["y"] <= time["y"] < head["y"] + head["height"] and dice["height"] < 40

    polymorph.gm.do("ask", what="mental", characters=[polymorph.anna.character])
    expect(anna.page.locator("#prompts")).to_contain_text("your roll")
    faces(4)
    anna.tap(anna.page.locator("#rolls [value=physical]"))
    expect(anna.latest).to_contain_text("Physical")
    assert anna.latest.bounding_box()["height"] > 40
    expect(anna.page.locator("#prompts button")).to_be_in_viewport(ratio=1)


def test_a_fight_puts_the_attack_on_the_first_screen_and_aims_at_a_lone_foe(godbound, device):
    godbound.anna.do("add_weapon", godbound.anna.character, pattern="medium")
    anna = device(godbound.anna, size=PHONE)
    godbound.gm.do("add_opponents", name="Bell warden")
    godbound.gm.do("reveal_opponents")
    expect(anna.chip("Bell warden")).to_be_checked()
    attack = anna.roll_button("Attack")
    assert attack.bounding_box()["y"] < anna.roll_button("Strength").bounding_box()["y"]
    anna.tap(attack)
    expect(anna.latest).to_contain_text("→ Bell warden")


def test_a_request_that_needs_no_roll_hides_no_entry(godbound, device):
    add_line(godbound.anna, "word", "Ice", immune_to="cold")
    godbound.gm.do("ask", what="hardiness", characters=[godbound.anna.character], harm=4, damage_kind="cold")
    godbound.boris.do("say", text="Brr")
    anna = device(godbound.anna, size=PHONE)
    expect(anna.page.locator("#prompts")).to_contain_text("No roll is needed")
    expect(anna.latest).to_contain_text("Brr")
    assert anna.latest.bounding_box()["height"] > 20


def test_a_handout_opens_from_its_entry(godbound, device):
    anna, gm = device(godbound.anna, size=PHONE), device(godbound.gm, godbound.gm.url("world"))
    gm.field("Title of a new page").fill("A letter")
    gm.page.keyboard.press("Enter")
    gm.chip("Everyone").check()
    anna.tap("Read")
    expect(anna.fold("A letter")).to_be_focused()
    expect(anna.page.locator("#handouts [open]")).to_be_in_viewport()


def test_no_field_is_so_small_that_an_iphone_zooms_in(game, device):
    gm = game.gm
    gm.do("add_opponents", name="Bell warden")
    gm.do("add", "clock", name="The tide", size=6)
    phone = device(gm, size=PHONE, has_touch=True, is_mobile=True)
    for path in ["/", game.anna.home, *map(gm.url, ["dashboard", "new_character", "people", "settings"])]:
        phone.page.goto(path)
        assert phone.page.evaluate(SMALL_FIELDS) == [], path


def test_nothing_lies_under_the_notch(polymorph, device):
    anna = device(polymorph.anna, size=ON_ITS_SIDE)
    tools = anna.context.new_cdp_session(anna.page)
    tools.send("Emulation.setSafeAreaInsetsOverride", {"insets": {"left": 47, "right": 47}})
    for role in ("banner", "main", "complementary"):
        box = anna.page.get_by_role(role).bounding_box()
        assert (box["x"], box["width"]) == (47, 844 - 2 * 47), role


def test_with_the_keyboard_up_the_dock_stays_and_a_search_has_room(godbound, device):
    for number in range(6):
        godbound.gm.do("say", text=f"Bell {number}")
    anna = device(godbound.anna, size=PHONE)
    anna.field("Roll or say").evaluate("(box) => box.focus({ preventScroll: true })")  # As a finger does.
    anna.page.set_viewport_size(KEYBOARD_UP)
    expect(anna.field("Roll or say")).to_be_in_viewport(ratio=1)
    expect(anna.latest).to_be_in_viewport(ratio=0.99)
    assert anna.page.evaluate("scrollY") == 0

    anna.page.set_viewport_size(PHONE)
    anna.tap("Open the log and the dice")
    anna.tap(anna.fold("Search and filter"))
    anna.field("Search the log").fill("Bell")
    anna.page.set_viewport_size(KEYBOARD_UP)
    expect(anna.entries).to_have_count(6)
    expect(anna.field("Search the log")).to_be_in_viewport(ratio=1)
    expect(anna.entries.nth(3)).to_be_in_viewport(ratio=0.99)
    anna.tap(anna.fold("Search and filter"))
    expect(anna.field("Roll or say")).to_be_in_viewport(ratio=1)


def test_an_old_browser_is_told_so_and_can_still_roll(godbound, device, server):
    def without_has(route):
        """A selector that no browser knows is dropped, as :has() is by an old one."""
        with DIRECT.open(server.url + urlsplit(route.request.url).path) as styles:
            route.fulfill(body=styles.read().replace(b":has(", b":unknown("), content_type="text/css")

    for number in range(20):
        godbound.gm.do("say", text=f"Bell {number}")
    anna = device(godbound.anna, size=PHONE)
    sentence = anna.page.get_by_text("This browser is too old")
    expect(sentence).to_be_hidden()

    anna.page.route("**/*.css", without_has)
    anna.page.goto("about:blank")  # A reload would keep the scroll, just below the sentence.
    anna.open(godbound.anna.home)
    expect(sentence).to_be_in_viewport(ratio=1)
    assert anna.page.get_by_role("complementary").bounding_box()["height"] < PHONE["height"] / 2
    anna.tap(anna.roll_button("Strength"))
    expect(anna.latest).to_contain_text("Strength")

    anna.page.route("**/*.js", lambda route: route.fulfill(body="", content_type="text/javascript"))
    anna.page.reload()
    expect(sentence).to_be_visible()


# What reaches out of its box, or lies under one of the box's buttons.
CROWDED = """(parts) => parts.filter((part) => {
  const box = part.closest(".tracker, button");
  const all = [part, box, ...box.querySelectorAll("button")];
  const [own, around, ...buttons] = all.map((each) => each.getBoundingClientRect());
  const meets = (b) => own.left < b.right && b.left < own.right && own.top < b.bottom - 1 && b.top < own.bottom - 1;
  return own.right > around.right - 3 || buttons.some(meets);
}).map((part) => part.outerHTML)"""


def test_three_trackers_and_a_requests_odds_fit_a_small_phone(polymorph, device):
    switch_on(polymorph, "hearts", "star")
    polymorph.gm.do("ask", what="resistance", characters=[polymorph.anna.character])
    anna = device(polymorph.anna, size={"width": 360, "height": 740}, language="ru")
    numbers = anna.page.locator(".tracker .figure :is(input[data-save], small)")
    assert numbers.count() == 5 and numbers.evaluate_all(CROWDED) == []
    anna.open(polymorph.anna.url("table"))
    odds = anna.page.locator(".prompt .odds")
    assert odds.evaluate_all(CROWDED) == [] and odds.bounding_box()["height"] < 30
