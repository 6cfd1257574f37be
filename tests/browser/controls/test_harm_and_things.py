"""Steps: defences where damage is dealt, and handing things over."""

from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.controls.furnishing import add_line, add_opponent, edit, edit_newest


@works(":waive ask:magic step_several:damage_kind")
def test_defences_count_unless_the_gm_waives_them(godbound, hand, faces):
    anna, gm = hand(godbound.anna), hand(godbound.gm)
    fields = anna.unfold("Armour, spare hit points and defences")
    anna.save("Spare hit points", "2", fields)
    anna.save("Immune to", "fire, physical", fields)
    anna.save("Damage reduction", "1", fields)
    anna.reads("immune to: fire, physical", within=anna.at("#guard"))

    for kind, hp in [("fire", "9"), ("defences waived", "8")]:
        gm.tick("Select: Ильза")
        gm.type("Amount for the selected", "3")
        gm.choose("Kind of damage", kind)
        gm.reads(kind, within=gm.logged("Damage", gm.at("#several")))
        anna.holds("Hit points", hp)
    expect(gm.at("#several-kind select")).to_have_value("")

    form = gm.unfold("Ask for a roll")
    gm.choose("Roll", "Spirit", form)
    gm.type("Harm", "4", form)
    gm.type("Kind of damage", "physical", form)
    gm.tick("Magic", form)
    gm.send("Ask", form)
    faces(1, 10)
    anna.send("Roll Spirit", anna.at("#prompts"))
    gm.reads("4 physical, magic passes the defence → 4, −1 → 3", within=gm.at("#requests"))

    edit(godbound.gm, "foe", add_opponent(godbound, "Wight", hit_dice=9), revealed="on", reduction=1)
    edit_newest(godbound.anna, "hero", godbound.anna.home, fray_dice="1d10", level=9)
    anna.reads("Wight", "1d10", within=anna.at("#rolls"))
    anna.send("Roll Fray")
    gm.logs("4, −1 → 3", "Apply damage: 3")
    gm.tick("Waive defences", gm.latest)
    gm.reads("defences waived → 4", "9 → 5", within=gm.logged("Apply damage", gm.latest))


@works("hand take_from_stash")
def test_a_thing_is_handed_over_stashed_and_taken(polymorph, hand):
    add_line(polymorph.anna, "item", "Coins", quantity=10)
    anna, boris = hand(polymorph.anna), hand(polymorph.boris)
    line = anna.unfold("Coins")
    anna.type("How many", "4", line)
    anna.send("Hand to Brann", line)
    boris.holds("Quantity", "4", boris.at("#items"))
    anna.logs("Coins ×4", "Ильза → Brann")
    anna.send("Undo", anna.latest)
    anna.holds("Quantity", "10", anna.at("#items"))
    expect(anna.box("How many", line)).to_have_attribute("placeholder", "10")
    anna.send("Hand to The stash", line)
    boris.send("Take Coins")
    boris.holds("Quantity", "10", boris.at("#items"))
    expect(anna.at("#stash")).to_be_hidden()
