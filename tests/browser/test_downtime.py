from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_player_gives_to_a_project_and_a_faction_attacks(godbound, device, faces):
    gm, anna, boris = godbound.gm, godbound.anna, godbound.boris
    anna.do("add_to_sheet", anna.character, "project", name="Dam")
    gm.do("add_faction", name="Town")
    phone, laptop = device(boris, boris.url("downtime"), size=PHONE), device(gm, gm.url("downtime"))
    phone.tap("Influence: Dam")
    expect(laptop.page.locator(".project")).to_contain_text("paid in full")
    phone.page.get_by_role("button", name="Take back 1").click()
    expect(laptop.page.locator(".project .figure")).to_have_text("0/1")

    laptop.field("Add a faction").fill("Guild")
    laptop.page.keyboard.press("Enter")
    laptop.page.locator("#yet-to-act a", has_text="Guild").click()
    expect(laptop.page.get_by_role("button", name="Build strength")).to_be_focused()
    laptop.page.locator("summary", has_text="Attack a rival").click()
    attack = laptop.button("Attack: Town")
    expect(attack).to_contain_text("42%")
    laptop.page.get_by_label("The attacker wins a tie").check()
    expect(attack).to_contain_text("58%")
    faces(3, 3)
    attack.click()
    expect(laptop.page.locator(".faction").first).to_contain_text("Cohesion 0/1")
    expect(laptop.page.locator("#yet-to-act a")).to_have_text(["Town"])
    expect(phone.page.locator("#factions")).to_be_hidden()
