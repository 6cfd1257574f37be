"""What stays within reach on a phone."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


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


def test_a_handout_opens_from_its_entry(godbound, device):
    anna, gm = device(godbound.anna, size=PHONE), device(godbound.gm, godbound.gm.url("notes"))
    gm.field("Title of a new note").fill("A letter")
    gm.page.keyboard.press("Enter")
    gm.chip("Everyone").check()
    anna.tap("Read")
    expect(anna.fold("A letter")).to_be_focused()
    expect(anna.page.locator("#handouts [open]")).to_be_in_viewport()
