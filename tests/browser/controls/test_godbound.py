"""Steps: Godbound's heroes, fights and downtime."""

import re

from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.controls.furnishing import add_line, add_opponent, edit_newest
from tests.cast import BORIS


@works(
    ":option=hard :option=extreme :named :timing add_weapon add_weapon:pattern",
    "level_up level_up:picked begin_fury end_fury",
)
def test_a_hero_rolls_and_grows(godbound, hand, faces):
    for number in range(6):
        add_line(godbound.anna, "gift", f"Gift {number}", timing="instant" if number else "action")
    godbound.gm.do("add_to_library", kind="librarypower", name="Undertow")
    godbound.gm.do("show_in_library", "librarypower", shown="true")
    anna = hand(godbound.anna)
    faces(10, 10, 10, 10)
    for chip, sum_ in [("−4", "10 − 4"), ("−8", "10 − 8"), ("+4 Pilot", "10 + 4")]:
        anna.tick(chip)
        anna.reads(sum_, within=anna.logged("Roll Strength"))
    anna.reads("10, needs 5", within=anna.logged("Roll Strength"))
    anna.tick("Instant", anna.at("#timings"))
    expect(anna.line("Gift 0")).to_be_hidden()
    anna.untick("Instant", anna.at("#timings"))
    expect(anna.line("Gift 0")).to_be_visible()

    anna.choose("Add a weapon", "Heavy")
    anna.send("Add", anna.at("#add-weapon"))
    anna.reads("Heavy", within=anna.at(f"#attacks-{godbound.anna.character}"))
    level_up = anna.unfold("Level up")
    anna.reads("points to spend: 2", within=level_up)
    anna.tick("Undertow")
    anna.reads("points to spend: 1", within=level_up)
    anna.type("A gift of your own", "Riptide", level_up)
    anna.reads("points to spend: 0", within=level_up)
    anna.enter("A new Fact", "Wreck diver", level_up)
    expect(anna.line("Undertow")).to_be_attached()
    anna.holds("Level", "2")
    anna.save("Hit points", "0")
    anna.send("Divine Fury")
    anna.holds("Hit points", "7")
    anna.send("End the Fury")
    expect(anna.at("#fury")).to_be_hidden()


@works("commit release miracle miracle:word use_gift :target :several defend overflow end_scene new_day")
def test_a_hero_spends_essence(godbound, hand, faces):
    for word in ("Sea", "Night"):
        add_line(godbound.anna, "word", word)
    add_line(godbound.anna, "gift", "Toll", cost="scene", roll="damage", several="on", resisted_by="evasion")
    for name in ("Wight", "Ghoul", "Rat"):
        add_opponent(godbound, name)
    godbound.gm.do("reveal_opponents")
    anna, gm = hand(godbound.anna), hand(godbound.gm)
    held = anna.at("#commitments")
    anna.type("Commit a point to", "Ward", anna.unfold("Essence"))
    anna.send("Commit")
    anna.send("Release Ward")
    anna.reads(but=["Ward"], within=held)
    anna.choose("Word", "Night", anna.unfold("Essence"))
    anna.enter("What the miracle does", "Dusk falls")
    anna.logs("Night", "Dusk falls")

    for chip in ("Several", "Wight", "Ghoul", "Rat"):
        anna.tick(chip)
    anna.untick("Rat")
    faces(1, 1, 20)
    anna.send("Use Toll")
    gm.logs("Wight", "Ghoul", but=["Rat"])
    gm.send("Roll their saves")
    gm.logs("Ghoul: saves")
    anna.reads("Toll", within=held)
    gm.send("End scene")
    anna.reads("Night", but=["Toll"], within=held)
    gm.send("New day")
    expect(held).to_be_hidden()

    anna.untick("Several")
    faces(8)
    anna.send("Roll Fray")
    gm.logs("Fray")
    gm.send("Apply", gm.latest)
    gm.send("Rat", gm.at("#leftover"))
    gm.reads("Fallen: 2")


@works(
    "set_round add_opponents:mob add_to_foe roll_for_foe :victim :everyone :at_each use_foe_power",
    "defend_target rescue_target protect_target waive_target edit:foepower.is_in_use",
)
def test_a_foe_takes_its_turn(godbound, hand, faces):
    anna, gm = hand(godbound.anna), hand(godbound.gm)
    fight = gm.at("#fight")
    gm.send("Start a fight")
    adding = gm.unfold("Add foes")
    gm.choose("A mob of these", "Small", adding)
    gm.enter("Name", "Rats", adding)
    gm.reads("small mob", within=gm.at("#opponents"))
    foe = add_opponent(godbound, "Tyrant", attacks_each=2, actions=9, essence=2)
    godbound.gm.do("reveal_opponents")
    editor = gm.unfold("Details: Tyrant")
    gm.enter("Add a power", "Blast", editor)
    terms = {"cost": "in_use", "roll": "damage", "straight": "on", "resisted_by": "evasion", "damage_kind": "fire"}
    edit_newest(godbound.gm, "foepower", godbound.gm.url("editor", "foe", foe), **terms)
    edit_newest(godbound.anna, "hero", godbound.anna.home, immune_to="fire")

    for chips, told in [
        (["Brann"], "Attack → Brann"),
        (["Everyone"], "Ильза: 1 + 1"),
        (["Everyone", "All attacks at each"], "Hits: 0 of 2"),
    ]:
        for chip in chips:
            gm.tick(chip, fight)
        faces(1, 1, 1, 1)
        gm.reads(told, within=gm.logged("One action", editor))

    gm.tick("Ильза", fight)
    faces(2, 1)
    gm.send("Use Blast", editor)
    gm.send("Ильза: Waive defences", gm.latest)
    anna.send("Roll Evasion", anna.at("#prompts"))
    anna.send("Commit Essence and succeed", anna.at("#prompts"))
    anna.reads("1/2", within=anna.fold("Essence").first)
    with gm.writing():
        gm.find("checkbox", "In use", editor).press("Space")
    expect(gm.find("checkbox", "In use", editor)).to_have_count(0)
    gm.tick("Ильза", fight)
    gm.send("Use Blast", editor)
    gm.send("Ильза: Waive defences", gm.latest)
    gm.send("Protect: Ильза", gm.latest)
    anna.logs("a protective power instead")


@works("ask:difficulty ask:halves ask:straight use_power harm")
def test_a_save_is_asked_for(godbound, hand, faces):
    anna, gm = hand(godbound.anna), hand(godbound.gm)
    request = gm.at(".request")
    asking = gm.unfold("Ask for a roll")
    harm, halves, straight = (asking.locator(f"[name={name}]") for name in ("harm", "halves", "straight"))
    expect(harm).to_be_hidden(), expect(straight).to_be_hidden()
    gm.choose("Roll", "Evasion", asking)
    gm.choose("Difficulty", "−4", asking)
    expect(harm).to_be_visible(), expect(halves).to_be_hidden()
    gm.type("Harm", "4", asking)
    expect(halves).to_be_visible(), expect(straight).to_be_hidden()
    gm.type("Harm", "1d6", asking)
    for chip in ("A success only halves", "Its dice are straight"):
        gm.tick(chip, asking)
    faces(6, 20)
    gm.send("Ask", asking)
    anna.enter("Which power?", "Sea-skin", anna.unfold("A power protects me"))
    gm.logs("Sea-skin")
    gm.send("Roll for them: Brann")
    gm.reads("−4", "protected", "−3", within=request)
    gm.send("Apply the harm")
    gm.holds("Hit points", "6", gm.member("Brann"))


@works(
    "contribute withdraw_influence new_month add_faction add_to_faction set_patron faction_act",
    "faction_change faction_change:problem faction_attack faction_attack:loss",
    ":option=barely :option=rival_barely :option=wins_ties",
)
def test_a_month_of_downtime(godbound, hand, faces):
    add_line(godbound.anna, "project", "Dam")
    godbound.gm.do("add_faction", name="Town")
    gm = hand(godbound.gm, "downtime")
    gm.send("Influence: Dam")
    gm.reads("1/1", within=gm.at(".project"))
    gm.send("Take back 1")
    gm.reads("0/1", within=gm.at(".project"))
    gm.send("New month")
    gm.reads("Month 1")

    gm.enter("Add a faction", "Guild")
    guild = gm.unfold("Details: Guild")
    for name in ("Debt", "Feud"):
        gm.enter("Add a Problem", name, guild)
        gm.reads(f"Delete: {name}", within=guild)
    with gm.writing():
        gm.choose("Patron", "Brann", guild)
    gm.save("Dominion", "5", guild)
    faces(6)
    gm.send("Build strength")
    gm.holds("Dominion", "6", guild)
    easing = gm.unfold("Ease a Problem")
    gm.choose("Problem", "Feud", easing)
    gm.type("Price in Dominion", "1", easing)
    faces(1)
    gm.send("Pay and roll", easing)
    gm.logs("Feud")
    gm.unfold("Attack a rival")
    gm.choose("Town", "Nothing")
    for chip, dice, verdict in [
        ("Its Feature barely", (6, 1, 3), "Failure"),  # The worse of its two dice counts.
        ("The rival's Feature barely", (3, 6, 1), "Success"),
        ("The attacker wins a tie", (3, 3), "Success"),
    ]:
        gm.tick(chip)
        faces(*dice)
        gm.reads(verdict, but=["Cohesion"], within=gm.logged("Attack: Town"))
    faces(3, 3)
    gm.reads("Failure", within=gm.logged("Attack: Town"))
    naming = gm.at("form[id^=attack] .new-problem:visible input")
    expect(naming).to_have_count(0)
    gm.at("select[name=loss]:visible").select_option("problem")
    naming.fill("Burnt mills")
    faces(6, 1)
    gm.reads("Burnt mills", within=gm.logged("Attack: Town"))


@works("bring_character bring_character:character use_sheet_power :opponent edit:foe.ally")
def test_a_character_of_the_gms_fights(godbound, hand, faces):
    godbound.gm.do("add_opponents", name="Wight", hit_dice=9)
    godbound.gm.do("add_opponents", name="Rat")
    sheet = godbound.gm.do("create_character", **{**BORIS, "name": "Morwen"}, seat="hidden")
    godbound.gm.post(f"{sheet}add/gift/", name="Smite")
    edit_newest(godbound.gm, "gift", sheet, roll="damage", straight="on")
    gm = hand(godbound.gm)
    adding = gm.unfold("Add foes")
    gm.choose("Or someone with a sheet", "Morwen", adding)
    gm.send("As an ally", adding)
    expect(gm.field("Hit dice")).to_be_hidden()
    morwen = gm.unfold("Details: Morwen")
    gm.tick("Wight", gm.at("#quarry"))
    faces(5)
    gm.send("Use Smite", morwen)
    gm.reads("Essence: 1/2", within=morwen)
    gm.send("Apply damage", gm.latest)
    gm.logs("Wight: Hit dice 9 → 4")
    with gm.writing():
        gm.find("checkbox", "On the party's side").press("Space")
    expect(gm.at("#allies")).to_have_count(0)
    gm.tick("Brann", gm.at("#victims"))
    gm.reads("Attack: Fray die → Brann", within=gm.logged("Strike: Fray", gm.unfold("Details: Morwen")))
    gm.send("Take out of the fight")
    gm.open(sheet)
    gm.send("As a foe")
    gm.reads("In the fight as a foe")

    godbound.gm.post(f"{sheet}add/gift/", name="Ward")
    edit_newest(godbound.gm, "gift", sheet, protects="any", cost="day")
    godbound.gm.do("reveal_opponents")
    add_line(godbound.anna, "gift", "Blast", cost="", roll="damage", straight="on")
    anna = hand(godbound.anna)
    anna.tick("Morwen")
    anna.send("Use Blast")
    gm.send("Morwen: Ward")
    anna.logs("Morwen: protected", but=["Ward"])
    gm.reads("0/2", within=gm.fold("Essence").first)

    for number in range(20):
        godbound.gm.post(f"{sheet}add/gift/", name=f"Echo {number}")
    gm.open(sheet.split("characters/")[0] + "dashboard/")
    gm.unfold("Details: Morwen")
    gm.field("Find a power").fill("ECHO 17")
    expect(gm.page.locator("[data-power]:visible")).to_have_text([re.compile("Echo 17")])
