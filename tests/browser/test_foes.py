"""A foe's whole turn in a few taps, and twelve foes in view."""

from playwright.sync_api import expect

from tests.browser.controls.furnishing import add_line
from tests.browser.screens import PHONE


def test_a_foes_whole_turn_takes_at_most_four_taps(godbound, device, faces):
    add_line(godbound.anna, "gift", "Ward", protects="any")
    godbound.gm.do("add_opponents", name="Tyrant", hit_dice=30, actions=3, attacks_each=2)
    godbound.gm.do("reveal_opponents")
    godbound.gm.do("set_round", round=1)
    gm, anna = device(godbound.gm), device(godbound.anna, size=PHONE)
    fight, turn = gm.page.locator("#fight"), gm.entries.filter(has_text="Hits:")
    for name in ("Ильза", "Brann"):
        gm.tap(gm.chip(name, fight))
    faces(20, 6, 20, 6, 20, 6, 1, 1, 1)
    gm.tap("Attack", fight)
    anna.tap("Ward", anna.page.locator("#prompts"))
    expect(turn).to_contain_text("Ильза: protected")
    gm.tap("Apply damage", turn)
    expect(gm.latest).to_contain_text("HP 9 → 7")
    expect(gm.field("Has acted", fight)).to_be_checked()
    assert gm.taps == 4

    gm.tap("Undo", turn)
    expect(gm.field("Has acted", fight)).not_to_be_checked()
    expect(gm.field("Hit points", gm.member("Brann"))).to_have_value("9")

    for name in "BCDEFGHIJKL":
        godbound.gm.do("add_opponents", name=name)
    expect(fight.locator(".foe")).to_have_count(12)
    fight.evaluate("panel => panel.style.width = '560px'")
    assert fight.bounding_box()["height"] <= 600
