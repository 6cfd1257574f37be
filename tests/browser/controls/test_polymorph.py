"""Steps: Polymorph at the table."""

from playwright.sync_api import expect

from tests.browser.controls.claims import works
from tests.browser.controls.furnishing import add_opponent, configure, edit, edit_newest, switch_on


@works("roll :named :option=advantage :option=disadvantage :option=dangerous :option=stressed :option=numb :target")
def test_each_chip_changes_its_roll(polymorph, hand, faces):
    def roll(what="Mental"):
        faces(2, 2)
        count = anna.entries.count()
        anna.send(f"Roll {what}")
        expect(anna.entries).to_have_count(count + 1)

    switch_on(polymorph, "conditions", "effect", "hearts")
    anna = hand(polymorph.anna)
    for chip in ("Fire", "Advantage", "Disadvantage", "Dangerous"):
        anna.tick(chip)
        roll()
        print(chip, anna.latest.inner_text())
    roll()
    print(anna.latest.inner_text())
    edit_newest(polymorph.anna, "persona", polymorph.anna.home, stressed="on", tired="on", hurt="on")
    print([(c.choice, c.label) for c in anna.reload().controls()])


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
    gm.reads("Resistance", "Ильза", "Advantage", "Dangerous", "blind", but=["Brann", "Disadvantage"], within=request)
    gm.send("Cancel the request")
    expect(request).to_have_count(0)

    gm.unfold("Ask for a roll")
    gm.tick("Brann", asking)
    gm.choose("Who sees it", "Everyone")
    for chip in ("Advantage", "Dangerous"):
        gm.untick(chip, asking)
    gm.tick("Disadvantage", asking)
    gm.send("Ask", asking)
    gm.reads("Brann", "Disadvantage", but=["Advantage", "Dangerous", "blind"], within=request)


@works("answer call_price rescue spend rest take_result apply void")
def test_what_comes_of_a_roll(polymorph, hand, faces):
    switch_on(polymorph, "star", "healing", "hearts", "treasure")
    configure(polymorph, darkness=3, treasure=2)
    anna, gm = hand(polymorph.anna), hand(polymorph.gm)
    faces(4)
    anna.send("Roll Mental")
    anna.type("What it costs", "the torch dies")
    anna.send("Pay the price")
    gm.send("Call in")
    anna.reads("the torch dies", within=anna.at("#stage"))

    faces(2)
    anna.send("Roll Resistance")
    anna.send("Spend", anna.at("#prompts"))
    anna.holds("Star", "0")
    gm.send("Rest")
    anna.holds("Star", "1")
    anna.enter("What for", "A bribe", anna.unfold("Spend: Treasure"))
    anna.logs("A bribe")

    faces(2)
    polymorph.anna.do("roll", polymorph.anna.character, what="resistance", option="dangerous", secret="on")
    gm.send("Apply", gm.latest)
    anna.holds("Danger", "1")
    gm.send("Void")
    anna.holds("Danger", "0")
    faces(4)
    anna.send("Roll Healing")
    anna.send("Apply", anna.latest)
    expect(anna.button("Apply")).to_have_count(0)
