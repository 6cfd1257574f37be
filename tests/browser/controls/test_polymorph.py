"""Steps: Polymorph at the table."""

from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.controls.furnishing import configure, edit_newest, switch_on


@works(
    "roll :named :option=advantage :option=disadvantage :option=dangerous",
    ":option=stressed :option=tired :option=hurt :option=marked :option=numb",
)
def test_each_chip_changes_its_roll(polymorph, hand, faces):
    def roll(what="Mental", face=2):
        faces(face, face)
        return anna.logged(f"Roll {what}")

    switch_on(polymorph, "conditions", "door")
    anna = hand(polymorph.anna)
    for chip, note in [("Advantage", "Advantage"), ("Disadvantage", "Disadvantage"), ("Dangerous", "dangerous")]:
        anna.tick(chip)
        anna.reads(note, within=roll())
    anna.reads(but=["dvantage", "dangerous"], within=roll())
    anna.tick("Fire")
    anna.reads("Success", within=roll(face=1))

    hindered = {"Stressed": "Mental", "Tired": "Physical", "Hurt": "Conflict", "Marked": "Death's Door"}
    edit_newest(polymorph.anna, "persona", polymorph.anna.home, **{name.lower(): "on" for name in hindered})
    anna.untick("Competence: off")
    anna.tick("Fire")
    anna.reads("Success", "Disadvantage", within=roll(face=1))
    for condition, what in hindered.items():
        anna.untick(f"{condition}: disadvantage")
        anna.reads(but=["Disadvantage"], within=roll(what))


@works(
    "ask ask:characters ask:what ask:audience ask:advantage ask:disadvantage ask:dangerous close_request",
)
def test_a_roll_is_asked_for(polymorph, hand):
    gm = hand(polymorph.gm)
    request = gm.at(".request")
    asking = gm.unfold("Ask for a roll")
    gm.untick("Brann", asking)
    gm.choose("Roll", "Resistance", asking)
    gm.choose("Who sees it", "Only the GM")
    for chip in ("Advantage", "Dangerous"):
        gm.tick(chip, asking)
    gm.send("Ask", asking)
    gm.reads(
        "Resistance", "Ильза", "Advantage", "Dangerous", "only the GM", but=["Brann", "Disadvantage"], within=request
    )
    gm.send("Cancel the request")
    expect(request).to_have_count(0)

    gm.unfold("Ask for a roll")
    gm.tick("Brann", asking)
    gm.choose("Who sees it", "Everyone")
    for chip in ("Advantage", "Dangerous"):
        gm.untick(chip, asking)
    gm.tick("Disadvantage", asking)
    gm.send("Ask", asking)
    gm.reads("Brann", "Disadvantage", but=["Advantage", "Dangerous", "only the GM"], within=request)


@works("answer call_price rescue spend rest take_result apply void")
def test_what_comes_of_a_roll(polymorph, hand, faces):
    switch_on(polymorph, "star", "healing", "hearts", "treasure")
    configure(polymorph, darkness=3, treasure=2)
    anna, gm = hand(polymorph.anna), hand(polymorph.gm)
    faces(4)
    anna.send("Roll Mental")
    gm.enter("What it costs", "the torch")
    anna.reads("the torch", within=anna.at("#prompts"))
    gm.type("What it costs", "the torch dies")
    anna.send("Pay the price")
    expect(gm.field("What it will cost")).to_have_value("the torch dies")
    gm.send("Call in")
    anna.logs("A price comes due", "the torch dies")

    faces(2)
    anna.send("Roll Resistance")
    anna.send("Spend a Star to succeed")
    anna.holds("Star", "0")
    gm.send("Rest")
    anna.holds("Star", "1")
    anna.enter("What for", "A bribe", anna.unfold("Spend Treasure"))
    anna.logs("A bribe")

    faces(2)
    polymorph.anna.do("roll", polymorph.anna.character, what="resistance", option="dangerous", secret="on")
    gm.send("Apply", gm.latest)
    anna.holds("Danger", "1")
    gm.send("Void")
    anna.holds("Danger", "0")
    faces(4)
    anna.send("Roll Healing")
    anna.send("Get back up", anna.latest)
    expect(anna.button("Get back up")).to_have_count(0)


@works("edit:character.retired")
def test_a_dead_character_is_replaced_and_retired(polymorph, hand):
    switch_on(polymorph, "door")
    anna, gm = hand(polymorph.anna), hand(polymorph.gm)
    another, retire = anna.find("link", "Take another"), gm.button("Retire")
    anna.tick("Dead")
    expect(another).to_be_visible(), expect(retire).to_be_visible()
    anna.untick("Dead")
    expect(another).to_have_count(0), expect(retire).to_have_count(0)
    anna.tick("Dead")
    with anna.leaving():
        another.press("Enter")
    expect(anna.button("Surprise me")).to_be_visible()

    gm.send("Retire")
    expect(gm.member("Ильза")).to_have_count(0)
    with gm.go("manage_character", polymorph.anna.character).writing():
        gm.untick("Retired")
    expect(gm.go("dashboard").button("Retire")).to_be_visible()
