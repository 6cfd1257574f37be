"""A long sheet on a phone."""

import re

from playwright.sync_api import expect

from tests.browser.screens import PHONE, REFUSALS

SMALL_PHONE = {"width": 360, "height": 740}


def expect_on_the_first_screen(screen, buttons):
    assert screen.page.evaluate("scrollY") == 0
    dock = screen.page.get_by_role("complementary").bounding_box()
    for box in (button.bounding_box() for button in buttons):
        assert box["y"] + box["height"] <= dock["y"]


def test_a_veteran_rolls_finds_reads_pins_and_moves(godbound, device, faces):
    person = godbound.anna
    for number in range(13):
        person.do("add_to_sheet", person.character, "fact", name=f"Sailed the {number} seas of the south")
        person.do("add_to_sheet", person.character, "gift", name=f"Tide {number}")
    gifts = re.findall(r"gift-(\d+)", re.search(r'data-lines="(gift[^"]*)"', person.read(person.home))[1])
    for field, value in {"text": "The water steps back.", "timing": "smite"}.items():
        person.do("edit", "gift", gifts[5], field, value=value)
    anna = device(person, size=PHONE)
    anna.tap(anna.fold("+4"))
    anna.chip("Sailed the 12 seas").click()
    faces(12)
    anna.tap(anna.roll_button("Wisdom"))
    expect(anna.latest).to_contain_text("12 + 4 (Sailed the 12 seas of the south)")
    expect_on_the_first_screen(anna, [anna.roll_button("Charisma"), anna.roll_button("Spirit")])

    shown = anna.page.locator(".lasting .listed:visible .name")
    anna.field("Find on this sheet").fill("WAT")
    expect(shown).to_have_text(["Tide 5"])
    anna.field("Find on this sheet").fill("spare")
    expect(anna.field("Spare hit points")).to_be_visible()
    person.do("add_to_sheet", person.character, "item", name="Waterskin")
    anna.field("Find on this sheet").fill("water")
    expect(shown).to_have_text(["Waterskin"])
    anna.tap("Also in texts: 1")
    expect(shown).to_have_text(["Tide 5", "Waterskin"])
    anna.part("Powers").reload()
    expect(anna.find("tab", "Powers")).to_have_attribute("aria-selected", "true")
    anna.chip("Smite").check()
    expect(shown).to_have_text(["Tide 5"])
    anna.chip("Smite").uncheck()
    expect(shown).to_have_count(0)
    anna.tap(anna.fold("The whole list", anna.page.locator("#gifts")))
    anna.tap(anna.fold("Tide 5"))
    expect(anna.line("Tide 5")).to_contain_text("The water steps back.")
    expect(anna.line("Tide 5").get_by_role("textbox")).to_have_count(0)

    anna.button("Move down").focus()
    for place in (6, 7):
        anna.page.keyboard.press("Enter")
        expect(shown.nth(place)).to_have_text("Tide 5")
    anna.tap("Pin")
    expect(anna.button("Unpin")).to_be_visible()

    # Its editor goes with it to its new group.
    line = anna.page.locator(f"#gift-{gifts[5]}")
    anna.tap(anna.fold("Edit", line))
    line.locator("[id$=-word]").fill("Sea")
    anna.page.keyboard.press("Tab")
    expect(anna.page.locator(".group", has=anna.fold("Sea")).locator(".listed")).to_have_id(f"gift-{gifts[5]}")
    expect(line.locator(":focus")).to_be_visible()

    # A refusal stays on the screen, and the mark of a save does not stay.
    dominion = anna.allow(REFUSALS).part("Hero").page.locator("#growth .field", has=anna.field("Dominion"))
    anna.field("Dominion").fill("9999999")
    anna.page.keyboard.press("Enter")
    expect(dominion.locator(".error")).to_be_in_viewport(ratio=1)
    anna.field("Dominion").fill("3")
    anna.page.keyboard.press("Enter")
    dominion.locator(".saved").evaluate("(mark) => mark.getAnimations().forEach((each) => each.finish())")
    expect(dominion.locator(".saved")).to_have_css("opacity", "0")

    godbound.gm.do("set_round", round=1)
    pinned = anna.part("Play").page.locator("#pinned")
    expect(pinned).to_contain_text("Tide 5")
    assert anna.until(lambda: pinned.bounding_box()["y"] < anna.roll_button("Strength").bounding_box()["y"])


def test_no_condition_pushes_an_action_off_a_small_phone(polymorph, device, faces):
    person, gm = polymorph.anna, polymorph.gm
    for name in ("Огненная магия", "Древние языки", "Призыв духов"):
        person.do("add_to_sheet", person.character, "feature", name=name)
    gm.post(re.search(r'data-save="([^"]*/game/)"', gm.read(gm.url("settings")))[1], value="mazes")
    for address in re.findall(r'data-save="([^"]*/(?:stressed|tired|hurt|marked)/)"', person.read(person.home)):
        person.post(address, value="on")
    anna = device(person, size=SMALL_PHONE, language="ru")
    expect(anna.page.locator(".hindrances .chip")).to_have_count(5)
    actions = anna.page.locator(".actions").get_by_role("button").all()
    faces(2, 2)
    anna.tap(actions[0])
    expect(anna.latest).to_contain_text(anna.t("Success"))
    expect_on_the_first_screen(anna, actions)
