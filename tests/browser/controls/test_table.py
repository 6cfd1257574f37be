"""Steps: what both systems have at the table."""

from playwright.sync_api import expect

from tests.browser.controls.claims import works


@works("say say:secret say:blind say:to reveal log:character log:kind log:session")
def test_talk_reaches_its_audience_and_is_filtered(polymorph, hand):
    def heard(text):
        return [text in each.read(each.url("log")) for each in (polymorph.gm, polymorph.anna, polymorph.boris)]

    anna = hand(polymorph.anna)
    anna.tick("Secret")
    anna.enter("Roll or say", "d6 hush")
    assert heard("hush") == [True, True, False]
    anna.untick("Secret")
    anna.tick("Blind")
    anna.enter("Roll or say", "d6 blindly")
    assert heard("blindly") == [True, False, False]
    anna.untick("Blind")
    anna.choose("Whisper to", "Whisper: Boris")
    anna.enter("Roll or say", "psst")
    assert heard("psst") == [False, True, True]
    anna.choose("Whisper to", "To everyone")
    anna.enter("Roll or say", "aloud")
    assert heard("aloud") == [True, True, True]

    polymorph.gm.do("start_session")
    polymorph.boris.do("say", text="d6 later", character=polymorph.boris.character)
    gm = hand(polymorph.gm)
    gm.send("Reveal to all", gm.entries.filter(has_text="hush"))
    assert heard("hush") == [True, True, True]
    gm.unfold("Search and filter")
    for name, narrow, wide in [
        ("character", "Brann", "Everyone"),
        ("kind", "Rolls", "All"),
        ("game", "Session", "All"),
    ]:
        gm.choose(f"Filter by {name}", narrow)
        gm.reads("later", but=["aloud"], within=gm.at("#log"))
        gm.choose(f"Filter by {name}", wide)
        gm.reads("aloud", within=gm.at("#log"))


@works(":secret :blind :to")
def test_a_page_with_no_log_has_the_same_audiences(polymorph, hand, faces):
    def answer(what):
        polymorph.gm.do("ask", what=what.lower(), characters=polymorph.anna.character)
        faces(3)
        anna.send(f"Roll {what}")
        return [each.read(each.url("log")).count("needs") for each in (polymorph.anna, polymorph.boris)]

    anna = hand(polymorph.anna)
    anna.choose("Whisper to", "Whisper: Boris")  # The other page only lets it be unchosen.
    anna.go("reference")
    polymorph.gm.do("ask", what="resistance", characters=polymorph.anna.character)  # It keeps the chips in sight.
    assert answer("Mental") == [1, 0]
    anna.choose("Whisper to", "To everyone")
    anna.tick("Secret")
    assert answer("Physical") == [2, 0]
    anna.untick("Secret")
    anna.tick("Blind")
    assert answer("Conflict") == [2, 0]
    anna.untick("Blind")
    assert answer("Mental") == [3, 1]


@works(
    "start_session start_session:present end_session add add:size step_several step_several:characters",
    "add_effect add_effect:span remove_effect end_effects",
)
def test_an_evening_passes(polymorph, hand):
    gm = hand(polymorph.gm)
    ilsa, brann = gm.member("Ильза"), gm.member("Brann")
    gm.untick("Boris", gm.unfold("Start a session"))
    gm.send("Begin")
    gm.reads("away", within=brann)
    gm.reads(but=["away"], within=ilsa)
    gm.field("Add a clock").focus()
    gm.choose("Segments", "8")
    gm.enter("Add a clock", "Tide")
    gm.reads("0/8", within=gm.at("#clocks"))
    gm.tick("Select: Brann")
    gm.tick("Select: Ильза")
    gm.untick("Select: Brann")
    gm.send("+ Danger")
    gm.logs("Ильза", "Danger 0 → 1", but=["Brann"])

    for name, span, ending in [("Dazed", "the scene", "End the effect: Dazed"), ("Blessed", "the day", "New day")]:
        card = gm.unfold("Other rolls and effects: Ильза")
        gm.choose("How long it lasts", span, card)
        gm.enter("Add an effect", name, card)
        gm.reads(name, span, within=ilsa.locator(".effects").first)
        gm.send(ending)
        gm.reads(but=[name], within=ilsa)
    gm.send("End the session")
    expect(gm.fold("Start a session")).to_be_visible()


@works(
    "add_opponents reveal_opponents keep_opponent clear_opponents bring_from_bestiary add_to_encounter bring_encounter"
)
def test_opponents_are_kept_and_brought_back(polymorph, hand):
    polymorph.gm.do("add_to_library", kind="encounter", name="Ambush")
    gm = hand(polymorph.gm)
    field = gm.at("#opponents .opponent")
    adding = gm.unfold("Add hazards")
    gm.type("How many", "2", adding)
    gm.enter("Name", "Wight", adding)
    expect(field).to_have_count(2)
    gm.send("Reveal all to players")
    assert "Wight" in polymorph.anna.read(polymorph.anna.home)
    gm.send("Save for later", gm.unfold("Details: Wight 1"))
    gm.send("Clear the field")
    expect(field).to_have_count(0)

    gm.go("library").send("Bring in: Wight")
    gm.type("Add from the bestiary", "wig", gm.unfold("Details: Ambush"))
    gm.send("Wight", gm.at(".found"))
    gm.send("Bring in: Ambush")
    gm.go("dashboard")
    expect(field).to_have_count(2)
