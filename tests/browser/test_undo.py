"""A refused undo, and its offer."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, REFUSALS


def test_entries_are_undone_together_and_done_again(godbound, device):
    anna = godbound.anna
    godbound.gm.do("step_several", step="-hp", amount=20, characters=anna.character)
    anna.do("begin_fury", anna.character)
    gm = device(godbound.gm).allow(REFUSALS)
    blow, offer = gm.entries.filter(has_text="→ 0"), gm.page.locator(".toast.offer")

    gm.reach(gm.button("Undo", blow)).press("Enter")
    expect(offer).to_contain_text("In the way: Divine Fury (Ильза)")
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.press("Tab")
    expect(gm.button("Undo them together")).to_be_focused()
    gm.page.keyboard.press("Escape")
    expect(offer).to_have_count(0)
    expect(gm.button("Undo", blow)).to_be_focused()
    gm.page.keyboard.press("Enter")
    gm.tap("Leave it")
    expect(offer).to_have_count(0)
    expect(gm.latest).to_contain_text("Divine Fury")

    phone = device(godbound.gm, godbound.gm.url("table"), size=PHONE, language="ru").allow(REFUSALS)
    phone.tap("Undo", phone.entries.filter(has_text="→ 0"))
    phone.tap("Undo them together")
    expect(gm.latest).to_contain_text("Undone: 9 damage to Ильза")
    expect(gm.latest).to_contain_text("5 → 9")
    expect(phone.page.locator(".toast")).to_have_count(0)
    gm.tap("Undo", gm.latest)
    expect(gm.latest).to_contain_text("Done again: 9 damage to Ильза")
    expect(gm.latest).to_contain_text("9 → 5")
    expect(gm.button("Undo", blow.last)).to_be_enabled()
    gm.button("Undo", blow.last).press("Enter")
    gm.reach(gm.button("Undo them together")).press("Enter")
    expect(gm.latest).to_contain_text("5 → 9")
