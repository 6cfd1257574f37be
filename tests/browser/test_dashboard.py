"""The dashboard in a fight."""

from playwright.sync_api import expect


def test_a_fight_takes_the_room_and_an_effect_runs_out(godbound, device):
    for name in ("Orrin", "Wren", "Тихон", "Kestrel of the Long Marsh"):
        godbound.add_player(name, name=name)
    gm = device(godbound.gm)
    expect(gm.field("Add a clock")).to_be_visible()
    godbound.gm.do("set_round", round=1)
    expect(gm.button("Next round")).to_be_visible()
    fight = gm.page.locator("#fight").bounding_box()
    assert fight["width"] >= 540 and fight["y"] + 600 <= 768

    brann = gm.member("Brann")
    gm.tap(gm.fold("Brann", brann))
    expect(gm.roll_button("Charisma", brann)).to_be_visible()
    godbound.gm.do("add_opponents", name="Wight")
    godbound.gm.do("reveal_opponents")
    expect(gm.chip("Wight", brann)).to_be_visible()
    gm.field("Add an effect", brann).fill("Blinded")
    gm.field("Add an effect", brann).press("Enter")
    expect(gm.button("End the effect: Blinded", brann)).to_be_visible()
    expect(gm.member("Kestrel")).to_be_in_viewport(ratio=1)
    wight = gm.page.locator(".foe")
    gm.tap(gm.fold("Details", wight))
    gm.field("Add an effect", wight).fill("Burning")
    gm.field("Add an effect", wight).press("Enter")
    expect(gm.button("End the effect: Burning", wight)).to_be_visible()
    gm.tap("Next round")
    expect(brann).not_to_contain_text("Blinded")
    expect(gm.button("End the effect", wight)).to_have_count(0)
    expect(gm.field("Add a clock")).to_be_in_viewport()
