"""No edit is ever lost."""

import re

from playwright.sync_api import expect

from tests.browser.screens import OUTAGES, PHONE, REFUSALS, UNDER_THE_NOTE

# The room between a number's caption and the one focus ring, whichever element draws that.
ABOVE_THE_RING = """(control) => {
  const rings = [control, control.parentElement].filter((each) => parseFloat(getComputedStyle(each).outlineWidth)
    && getComputedStyle(each).outlineStyle !== "none");
  const { outlineWidth, outlineOffset } = getComputedStyle(rings[0]);
  const top = rings[0].getBoundingClientRect().top - parseFloat(outlineWidth) - parseFloat(outlineOffset);
  return top - control.closest(".vital").querySelector(".caption").getBoundingClientRect().bottom;
}"""


def expect_saved(field):
    expect(field).to_have_accessible_description("Saved")


def test_typing_is_undisturbed_on_a_slow_connection(godbound, device, wifi):
    anna, gm = device(godbound.anna, size=PHONE, port=wifi.port), device(godbound.gm, godbound.anna.home)
    notes, keyboard = anna.part("Notes").field("Notes"), anna.page.keyboard
    notes.fill("The ferry at dawn.")
    expect_saved(notes)
    wifi.delay = 0.4
    notes.evaluate("area => area.setSelectionRange(10, 10)")

    keyboard.type("le")
    assert anna.until(lambda: wifi.posts == 2)
    keyboard.type("aves ")  # While the first part is on its way.
    godbound.boris.do("roll", godbound.boris.character, what="strength")
    gm.field("Hit points").fill("3")
    gm.field("Hit points").press("Enter")
    keyboard.type("the quay ", delay=60)
    expect(anna.field("Hit points")).to_have_value("3")
    expect(gm.field("Notes")).to_have_value("The ferry leaves the quay at dawn.")
    expect_saved(notes)

    expect(notes).to_be_focused()
    expect(notes).to_have_value("The ferry leaves the quay at dawn.")
    assert notes.evaluate("area => area.selectionStart") == len("The ferry leaves the quay ")


def test_typing_survives_a_whole_new_page(godbound, device):
    anna = device(godbound.anna)
    anna.fold("Pilot").first.click()
    anna.chip("very hard").check()
    anna.field("Add an item").fill("Rope")
    anna.field("Roll or say").fill("half a thought")
    godbound.gm.do("rename", "essence", value="Effort")
    expect(anna.fold("Effort")).to_be_visible()
    expect(anna.field("Roll or say")).to_be_focused()
    expect(anna.field("Roll or say")).to_have_value("half a thought")
    expect(anna.field("Add an item")).to_have_value("Rope")
    expect(anna.chip("very hard")).to_be_checked()
    expect(anna.page.locator("details[open]")).to_have_count(1)


def test_two_people_edit_one_sheet(godbound, device):
    anna, gm = device(godbound.anna).allow(REFUSALS), device(godbound.gm, godbound.anna.home)
    anna.field("Strength score").fill("18")
    gm.field("Wisdom score").fill("9")
    gm.field("Wisdom score").press("Enter")
    expect(anna.field("Wisdom score")).to_have_value("9")
    anna.field("Strength score").press("Enter")
    expect(gm.field("Strength score")).to_have_value("18")
    expect(gm.roll_button("Strength")).to_contain_text("90%")

    stored = ""
    for choice, outcome in {
        "Keep mine": "{mine}",
        "Take theirs": "{theirs}",
        "Keep both": "{theirs}\n{mine}",
    }.items():
        mine, theirs = f"Anna on {choice}", f"The GM on {choice}"
        anna.field("Notes").focus()
        gm.field("Notes").fill(theirs)
        gm.field("Roll or say").focus()
        expect(anna.field("Notes")).to_have_js_property("defaultValue", theirs)
        expect(anna.field("Notes")).to_have_value(stored)  # Held back, as she is in the field.
        anna.field("Notes").fill(mine)
        expect(anna.alert).to_contain_text(theirs)
        expect(anna.field("Notes")).to_have_value(mine)
        anna.tap(choice)
        stored = outcome.format(mine=mine, theirs=theirs)
        expect_saved(anna.field("Notes"))
        expect(anna.field("Notes")).to_have_value(stored)
        expect(gm.field("Notes")).to_have_value(stored)

    anna.field("Notes").blur()
    anna.expect_a_fresh_load()


def test_a_bad_number_is_explained_and_changes_nothing(godbound, device):
    godbound.anna.do("add_to_sheet", godbound.anna.character, "item", name="Rope")
    anna = device(godbound.anna, size=PHONE).allow(REFUSALS)
    score, table = anna.field("Strength score"), anna.page.locator(".attributes")
    height = table.bounding_box()["height"]
    dock = anna.page.locator("#dock")
    dock.evaluate("(it, low) => (it.style.height = `${innerHeight - low}px`)", score.bounding_box()["y"] + 50)
    for typed in ("99", "abc"):
        score.fill(typed)
        score.press("Enter")
        expect(score).to_have_accessible_description("Enter a whole number from 3 to 18.")
        expect(score).to_have_attribute("aria-invalid", "true")
        expect(score).to_have_value(typed)
        assert score.evaluate(UNDER_THE_NOTE) == []
        note = table.locator(".note:has(.error)").bounding_box()
        assert note["y"] + note["height"] <= dock.bounding_box()["y"]
        score.press("Escape")
        expect(score).to_have_value("16")
        assert table.bounding_box()["height"] == height
    dock.evaluate("it => (it.style.height = '')")
    score.fill(" +1 2")
    score.press("Tab")
    expect(score).to_have_value("12")
    expect(anna.roll_button("Strength")).to_contain_text("60%")

    def refuse(field):
        field.fill("x")
        field.press("Enter")
        expect(field).to_have_accessible_description(re.compile("whole number"))
        assert field.evaluate(UNDER_THE_NOTE) == []

    refuse(anna.field("Hit points"))
    anna.part("Hero")
    for name in ("xp", "dominion"):  # Side by side, and both are refused at once.
        refuse(anna.page.locator(f"input[id$='-{name}']"))
    notes = [each.bounding_box() for each in anna.page.locator(".figures .note").all()]
    assert notes[0]["y"] + notes[0]["height"] <= notes[1]["y"]
    refuse(anna.part("Gear").open_editor("Rope").locator(".times input"))


def test_every_tap_counts_as_it_was_made(godbound, device, wifi):
    anna = device(godbound.anna, size=PHONE, port=wifi.port).allow(REFUSALS)
    gm = device(godbound.gm, godbound.anna.home)
    amount, hp = anna.field("Amount of damage or healing"), anna.field("Hit points")
    expect(hp).to_have_value("9")
    hp.focus()
    assert hp.evaluate(ABOVE_THE_RING) >= -0.5 and hp.bounding_box()["height"] >= 44
    wifi.delay = 0.2
    anna.tap("Take damage")
    gm.tap("Take damage")
    expect(hp).to_have_value("7")

    for typed, button in [("3", "Take damage"), ("2", "Take damage"), ("1", "Heal")]:  # Quicker than the answers.
        amount.fill(typed)
        anna.tap(button)
    expect(anna.entries.filter(has_text="HP")).to_have_count(5)
    expect(hp).to_have_value("3")

    amount.fill("-2")
    anna.tap("Take damage")
    expect(anna.page.locator(".amount > .error")).to_contain_text("from 1 to 9999")
    expect(amount).to_have_value("-2")
    amount.fill("2")
    expect(anna.alert).to_have_count(0)
    expect(gm.field("Hit points")).to_have_value("3")


def test_a_double_tap_or_enter_commits_essence_once(godbound, device, wifi):
    anna = device(godbound.anna, size=PHONE, port=wifi.port)
    anna.tap(anna.fold("Essence"))
    wifi.delay = 0.2
    anna.button("Commit for the scene").dblclick()
    expect(anna.fold("Essence")).to_contain_text("1/2")
    anna.field("Commit a point to…").fill("A wall of water")
    anna.page.keyboard.press("Enter")
    anna.page.keyboard.press("Enter")
    expect(anna.fold("Essence")).to_contain_text("0/2")
    assert wifi.posts == 2


def test_text_outlives_an_absent_server_and_a_reload(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES)
    notes = anna.part("Notes").field("Notes")
    anna.context.route("**/edit/**", lambda route: route.abort())
    notes.fill("Долг: 30 серебра")
    expect(anna.alert).to_contain_text("Not saved yet")
    anna.reload()
    expect(notes).to_have_value("Долг: 30 серебра")
    expect(anna.alert).to_contain_text("Not saved yet")
    anna.context.unroute("**/edit/**")
    expect_saved(notes)
    assert "Долг: 30 серебра" in godbound.gm.read(godbound.anna.home)
    assert anna.page.evaluate("localStorage.length") == 0


def test_a_save_whose_answer_is_lost_is_no_conflict_with_itself(godbound, device):
    anna = device(godbound.anna).allow(OUTAGES)
    notes = anna.field("Notes")

    def arrive_unanswered(route):
        godbound.anna.post(notes.get_attribute("data-save"), value="First")
        route.abort()

    anna.page.route("**/edit/**", arrive_unanswered, times=1)
    notes.fill("First")
    expect(anna.alert).to_contain_text("Not saved yet")
    notes.fill("First, and more")
    expect_saved(notes)
    assert "First, and more" in godbound.gm.read(godbound.anna.home)
