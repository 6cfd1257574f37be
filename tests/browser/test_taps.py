"""An intention acts once, the page knows whether it did, and what is private stays so."""

import re

from playwright.sync_api import expect

from tests.browser.games import Game
from tests.browser.screens import OUTAGES, PHONE, REFUSALS
from tests.servers import Server


def middle(target):
    target.hover()
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(screen, target):
    screen.page.mouse.dblclick(*middle(target))


def test_a_lost_answer_is_found_out_and_the_damage_is_dealt_once(godbound, device, wifi):
    anna = device(godbound.anna, size=PHONE, port=wifi.port).allow(OUTAGES)
    before = int(anna.field("Hit points").input_value())
    anna.field("Amount of damage or healing").fill("3")
    wifi.drops_after_a_post = True
    anna.tap("Take damage")
    expect(anna.alert).to_contain_text("it is not known whether that went through")
    wifi.is_down = False
    expect(anna.alert).to_contain_text("That went through")
    expect(anna.field("Hit points")).to_have_value(str(before - 3))
    expect(anna.field("Amount of damage or healing")).to_have_value("")


def test_a_double_tap_rolls_once_and_pays_no_price_but_steps_twice(polymorph, device, wifi, faces):
    anna = device(polymorph.anna, size=PHONE, port=wifi.port)
    settings = re.search(r"polymorphsettings/(\d+)/", polymorph.gm.read(polymorph.gm.home))[1]
    polymorph.gm.do("step", "polymorphsettings", settings, "darkness", by=3)
    wifi.delay = 0.2
    faces(1, 4)
    anna.chip("Disadvantage").check()
    tap_twice(anna, anna.roll_button("Mental"))
    x, y = middle(anna.button("Yes, it does"))
    assert wifi.posts == 1
    # Another tap lands as the next question appears.
    anna.page.evaluate(
        """([x, y]) => document.addEventListener("gloaming:shifted", () => {
          const button = document.elementFromPoint(x, y).closest("button");
          if (!window.struck && button?.closest("[id$=price]")) (window.struck = button.textContent), button.click();
        })""",
        [x, y],
    )
    tap_twice(anna, anna.button("Yes, it does"))
    assert anna.until(lambda: anna.page.evaluate("window.struck")) == "Pay the price"
    expect(anna.button("Pay the price")).to_be_enabled()
    assert wifi.posts == 2

    tap_twice(anna, anna.button("Raise Danger"))
    expect(anna.latest).to_contain_text("Danger 1 → 2")


def test_a_plain_form_is_sent_once(godbound, device, wifi):
    guest = device(path=godbound.join, size=PHONE, port=wifi.port)
    guest.field("Your name").fill("Wren")
    wifi.delay = 0.2
    guest.button("Join").evaluate("button => { button.click(); setTimeout(() => button.click(), 100); }")
    guest.page.wait_for_url("**/campaigns/**")
    assert wifi.posts == 1


def test_a_clock_that_is_set_back_stops_nothing(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES)
    anna.context.set_offline(True)
    expect(anna.connection).to_have_text("Offline")
    anna.page.evaluate("""() => {
      const now = Date.now;
      Date.now = () => now() - 3600_000;
      addEventListener("online", (event) => event.stopImmediatePropagation(), true);
    }""")
    anna.context.set_offline(False)
    expect(anna.connection).to_have_text("Live")
    anna.say("An hour ago")
    expect(anna.latest).to_contain_text("An hour ago")


def test_a_phone_that_slept_through_a_restore_shows_the_new_history(device, tmp_path):
    with Server(tmp_path / "data") as server:
        game = Game(server, "godbound")
        server.manage("backup", str(tmp_path / "saved.zip"))
        game.gm.do("say", text="Never happened")
        anna = device(game.anna, size=PHONE, port=server.port).allow(OUTAGES)
        expect(anna.latest).to_contain_text("Never happened")
        with anna.asleep():
            server.stop()
            server.manage("restore", str(tmp_path / "saved.zip"))
            server.start()
            for text in ("Instead", "And then"):
                game.gm.do("say", text=text)
        expect(anna.entries.filter(has_text="Instead")).to_have_count(1)
        expect(anna.entries.filter(has_text="Never happened")).to_have_count(0)


def test_secret_stays_on_across_pages_tabs_and_redraws(godbound, device):
    anna = device(godbound.anna, size=PHONE)
    tab = anna.another_tab(godbound.anna.url("table"))
    anna.chip("Secret").check()
    expect(tab.chip("Secret")).to_be_checked()
    tab.field("Roll or say").fill("I pocket the idol")
    anna.chip("Secret").uncheck()
    expect(anna.reload().chip("Secret")).to_be_checked()  # The unsent message comes with its audience.
    expect(tab.chip("Secret")).to_be_checked()
    tab.field("Roll or say").fill("")
    tab.page.close()
    anna.chip("Secret").uncheck()
    expect(anna.reload().chip("Secret")).not_to_be_checked()

    anna.chip("Secret").check()
    expect(anna.open(godbound.anna.url("table")).chip("Secret")).to_be_checked()
    anna.page.go_back()
    anna.ready()
    godbound.gm.do("rename", "gm", value="Keeper")  # Every page is drawn again.
    anna.tap(anna.roll_button("Strength"))
    expect(anna.entries.filter(has_text="Strength")).to_have_class(re.compile("hushed"))
    assert "Strength" not in godbound.boris.read(godbound.boris.url("log"))


def test_a_whisper_outlives_back_a_reload_and_its_reader(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(REFUSALS)
    opener, box, to = anna.button("Open the log and the dice"), anna.field("Roll or say"), anna.field("Whisper to")
    anna.tap(opener)
    anna.chip("Blind").check()
    expect(to).to_be_disabled()
    anna.chip("Blind").uncheck()
    (seat,) = to.select_option(label="Whisper: Boris")
    expect(anna.chip("Blind")).to_be_disabled()
    box.fill("I pocket the idol")
    anna.page.go_back()
    expect(opener).to_have_attribute("aria-expanded", "false")
    assert anna.page.url.endswith(godbound.anna.home)
    expect(box).to_have_value("I pocket the idol")

    godbound.gm.do("remove_seat", seat)
    for path in (None, godbound.anna.url("table")):
        if path:
            anna.open(path)
        expect(to.locator(":checked")).to_have_text("Left the table · Whisper: Boris")
        box.press("Enter")
        expect(anna.alert).to_contain_text("nothing was sent")
        expect(box).to_have_value("I pocket the idol")
    assert "idol" not in godbound.gm.read(godbound.gm.url("log"))

    to.select_option(label="To everyone")
    box.press("Enter")
    expect(anna.latest).to_contain_text("I pocket the idol")
    anna.reload()
    expect(box).to_have_value("")
