"""Making a character, and the odds on its buttons."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def drafted(screen, person, text):
    return screen.until(lambda: text in person.read(person.home))


def test_a_hero_in_the_making_survives_a_reload(godbound, device, faces):
    person = godbound.add_player("Вера")
    vera = device(person, size=PHONE)
    wisdom, strength = vera.find("combobox", "Wisdom"), vera.find("combobox", "Strength")
    vera.field("Name").fill("Веснянка")
    wisdom.select_option(label="16")
    expect(strength.locator(":checked")).to_have_text("13")

    faces(6, 6, 6, 1, *[3] * 20)
    vera.tap("Roll 4d6 instead")
    expect(wisdom.locator(":checked")).to_have_text("18")
    vera.find("textbox", "Origin").press_sequentially("Дочь паромщика")
    godbound.add_player("Глеб")  # The page is drawn again under her hands.
    assert drafted(vera, person, "Дочь паромщика")

    vera.reload()
    expect(vera.field("Name")).to_have_value("Веснянка")
    expect(vera.find("textbox", "Origin")).to_have_value("Дочь паромщика")
    vera.find("textbox", "Profession").fill("Pilot")
    vera.page.keyboard.press("Enter")
    expect(vera.field("Wisdom score")).to_have_value("18")
    expect(vera.chip("Pilot")).to_be_visible()
    assert "Pilot" not in person.read(person.home), "The draft is used up"


def test_a_polymorph_character_in_the_making_survives_a_refusal_and_a_reload(polymorph, device):
    person = polymorph.add_player("Вера")
    vera = device(person, size=PHONE)
    vera.field("Name").fill("Лада")
    vera.tap("Create the character")
    expect(vera.find("radio", "Expert")).to_be_focused()
    expect(vera.find("radio", "Expert")).to_be_in_viewport()
    vera.find("radio", "Tank").check()
    vera.find("textbox", "Class").fill("Следопыт")
    assert drafted(vera, person, "Следопыт")
    vera.reload()
    expect(vera.find("radio", "Tank")).to_be_checked()
    vera.tap("Surprise me")
    expect(vera.page.locator(".chip", has_text="Следопыт")).to_be_attached()  # Long features may fold it away.
    expect(vera.field("Name").first).to_have_value("Лада")


def test_godbound_odds_follow_the_chips_which_last_one_roll(godbound, device, faces):
    anna = device(godbound.anna, size=PHONE)
    wisdom = anna.roll_button("Wisdom")
    expect(wisdom).to_contain_text("65%")
    for chip, odds in [("very hard", "45%"), ("barely possible", "25%"), ("Pilot", "45%"), ("River guild", "45%")]:
        anna.chip(chip).check()
        expect(wisdom).to_contain_text(odds)
    expect(anna.page.get_by_role("checkbox", checked=True)).to_have_count(2)

    anna.chip("Secret").check()
    faces(12)
    anna.tap(wisdom)
    expect(anna.latest).to_contain_text("12 + 4 (River guild) − 8 (barely possible) = 8, needs 8")
    expect(wisdom).to_contain_text("65%")
    expect(anna.page.get_by_role("checkbox", checked=True)).to_have_accessible_name("Secret")


def test_polymorph_odds_follow_the_chips_and_the_darkness(polymorph, device):
    boris, gm = device(polymorph.boris, size=PHONE), device(polymorph.gm)
    mental = boris.roll_button("Mental").locator(".odds")
    expect(mental).to_have_text("38%")  # 2, 3 and, while it is Bright, 8.
    boris.chip("Knight").check()
    expect(mental).to_have_text("50%")
    boris.chip("Disadvantage").check()
    expect(mental).to_have_text("25%")
    gm.button("Raise Darkness").click(click_count=5)
    expect(boris.find("status", "Darkness")).to_contain_text("Grim")
    expect(mental).to_have_text("14%")
