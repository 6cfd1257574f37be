"""Edits that meet someone else's, or that wait for the server."""

import json
import re

from playwright.sync_api import expect

from tests.browser.controls.furnishing import add_opponent
from tests.browser.screens import OUTAGES, PHONE, REFUSALS, UNDER_THE_NOTE
from tests.browser.test_edits import expect_saved


def enter(field, text):
    field.fill(text)
    field.press("Enter")


def change(person, field, value):
    person.post(field.get_attribute("data-save"), value=value)


def cut_off(screen):
    screen.context.route("**/edit/**", lambda route: route.abort())


def stored(person, field):
    """The tag of a field, as the server draws it now."""
    return person.read(person.home).split(f'id="{field.get_attribute("id")}"')[1].split("</span>")[0]


def test_a_number_and_a_choice_made_offline_overwrite_nothing(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES, REFUSALS)
    anna.part("Gear").tap(anna.fold("Armour"))
    xp, armour = anna.field("XP"), anna.page.locator("select[id$=-armour]")
    cut_off(anna)
    armour.select_option("light")
    anna.part("Hero")
    enter(xp, "7")
    expect(xp).to_have_accessible_description(anna.page.locator("#phrases").get_attribute("data-unsaved"))
    change(godbound.gm, xp, 9), change(godbound.gm, armour, "heavy")
    anna.context.unroute("**/edit/**")
    on_xp, on_armour = (anna.page.locator(".field", has=field) for field in (xp, armour))
    expect(on_xp.locator(".theirs")).to_have_text("9")
    assert 'value="9"' in stored(godbound.anna, xp)
    anna.tap("Keep mine", on_xp)
    expect_saved(xp)
    anna.part("Gear").tap("Take theirs", on_armour)
    expect(armour).to_have_value("heavy")
    assert 'value="7"' in stored(godbound.anna, xp)
    assert anna.page.evaluate("localStorage.length") == 0


def test_a_step_and_then_a_number_typed_offline_are_no_clash(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES)
    hp = anna.field("Hit points")
    anna.context.route(re.compile("/(step|edit)/"), lambda route: route.abort())
    enter(hp, "-2"), enter(hp, "5")
    expect(hp).to_have_accessible_description(anna.page.locator("#phrases").get_attribute("data-unsaved"))
    anna.context.unroute_all()
    expect(anna.latest).to_contain_text("7 → 5")
    expect(hp).to_have_value("5")
    assert anna.until(lambda: anna.page.evaluate("localStorage.length") == 0)

    assert not anna.complaints
    cut_off(anna.allow(REFUSALS))  # Another's number does clash, and that is told in a room of its own.
    enter(hp, "3")
    expect(hp).to_have_accessible_description(anna.page.locator("#phrases").get_attribute("data-unsaved"))
    change(godbound.gm, hp, 6)
    anna.context.unroute_all()
    expect(anna.page.locator(".theirs")).to_have_text("6")
    assert hp.evaluate(UNDER_THE_NOTE) == []


def test_different_lines_merge_and_a_clash_out_of_sight_is_announced(godbound, device):
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES, REFUSALS)
    notes = anna.part("Notes").field("Notes")
    notes.fill("Ferry\nDebt")
    expect_saved(notes)
    change(godbound.gm, notes, "Ferry at dawn\nDebt")
    anna.page.keyboard.type(": 3")
    expect(notes).to_have_value("Ferry at dawn\nDebt: 3")
    cut_off(anna)
    anna.page.keyboard.type("0")
    change(godbound.gm, notes, "Ferry at dusk\nDebt: paid")
    anna.context.unroute("**/edit/**")
    anna.reload()
    anna.part("Play").field("Hit points").click()
    expect(anna.page.locator(".theirs")).to_have_text("Debt: paid")
    expect(anna.button("Not saved")).to_be_in_viewport()
    anna.tap("Not saved")
    expect(anna.button("Keep both")).to_be_in_viewport()
    anna.tap("Keep both")
    expect(notes).to_have_value("Ferry at dusk\nDebt: paid\nDebt: 30")
    expect(anna.button("Not saved")).to_have_count(0)


def test_a_refused_number_is_forgotten(godbound, device):
    anna = device(godbound.anna).allow(REFUSALS)
    score = anna.field("Strength score")
    enter(score, "19")
    expect(anna.alert).to_contain_text("from 3 to 18")
    settings = godbound.gm.read(godbound.gm.url("settings"))
    godbound.gm.post(re.search(r'data-save="([^"]+/full_rules/)"', settings)[1], value="on")
    score.blur()
    anna.reload()
    expect(score).to_have_value("16")
    assert anna.page.evaluate("localStorage.length") == 0 and 'value="16"' in stored(godbound.anna, score)


def test_a_numbers_problem_ends_with_its_value_or_its_row(godbound, device):
    foe = add_opponent(godbound, "Wight", hit_dice=20)
    gm = device(godbound.gm).allow(OUTAGES, REFUSALS)
    left = gm.field("Hit dice left")
    enter(left, "25")
    expect(left).to_have_accessible_description(re.compile("from 0 to 20"))
    change(godbound.gm, left, 17)
    expect(left).to_have_value("17")
    expect(left).to_have_accessible_description("")
    cut_off(gm)
    enter(left, "12")
    expect(left).not_to_have_accessible_description("")
    change(godbound.gm, left, 9)
    gm.context.unroute("**/edit/**")
    expect(gm.page.locator(".theirs")).to_have_text("9")
    assert left.evaluate(UNDER_THE_NOTE) == []
    godbound.gm.do("remove", "foe", foe)
    expect(left).to_have_count(0)
    expect(gm.page.locator(".theirs")).to_have_count(0)
    assert gm.page.evaluate("localStorage.length") == 0


def test_a_refused_number_goes_when_only_its_maximum_changes(godbound, device):
    foe = add_opponent(godbound, "Wight", hit_dice=20)
    godbound.gm.do("edit", "foe", foe, "hit_dice_left", value="0", seen="20")
    gm = device(godbound.gm).allow(REFUSALS)
    left = gm.field("Hit dice left")
    gm.page.locator("details", has=left).locator("> summary").first.click()  # The fallen are folded away.
    enter(left, "25")
    expect(left).to_have_accessible_description(re.compile("from 0 to 20"))
    godbound.gm.do("edit", "foe", foe, "hit_dice", value="10", seen="20")
    expect(left).to_have_value("0")
    expect(left).to_have_accessible_description("")


def test_text_typed_in_a_row_that_is_deleted_is_shown_and_kept(godbound, device):
    godbound.anna.do("add_to_sheet", godbound.anna.character, "item", name="Rope")
    anna = device(godbound.anna, size=PHONE).allow(OUTAGES)
    anna.part("Gear").open_editor("Rope")
    text = anna.page.locator("[id^=item-][id$=-text]")
    pk = text.get_attribute("id").split("-")[1]
    for typed, is_saved in [("Fifty feet", True), ("Fifty feet of silk", False)]:
        if not is_saved:
            cut_off(anna)
        text.fill(typed)
        if is_saved:
            expect_saved(text)
        godbound.gm.do("remove", "item", pk)
        expect(anna.field("What you typed")).to_have_value(typed)
        if not is_saved:
            anna.tap("Dismiss")
            expect(anna.button("Not saved")).to_contain_text("Rope")
        anna.context.unroute("**/edit/**")
        anna.reload()
        expect(anna.alert).to_contain_text("“Rope” was deleted")
        expect(anna.field("What you typed")).to_be_in_viewport()
        anna.tap("Bring back")
        anna.open_editor("Rope")
        expect(text).to_have_value(typed)
        expect(anna.field("What you typed")).to_have_count(0)


def test_a_long_text_typed_in_an_outage_is_sent_from_a_page_without_its_field(godbound, device):
    anna, text = device(godbound.anna).allow(OUTAGES), "ж" * 19_800
    notes, description = anna.field("Notes"), anna.field("Description").get_attribute("data-save")
    cut_off(anna)
    for letter in "абвгдежзик":
        notes.fill(text + letter)
        notes.blur()
    old_draft = json.dumps({"value": "Kept by 0.1.0", "bases": ["", *[text] * 8]})
    anna.page.evaluate("pair => localStorage.setItem(...pair)", [f"gloaming-draft:{description}", old_draft])
    anna.open(godbound.anna.url("table"))
    anna.context.unroute("**/edit/**")
    assert anna.until(lambda: anna.page.evaluate("localStorage.length") == 0)
    sheet = godbound.anna.read(godbound.anna.home)
    assert f"{text}к<" in sheet and "Kept by 0.1.0" in sheet


def test_a_draft_that_0_2_0_kept_is_merged_and_saved(godbound, device):
    anna, gm = device(godbound.anna), device(godbound.gm, godbound.anna.home)
    address = anna.field("Description").get_attribute("data-save")
    gm.field("Description").fill("Tall\nand grey")
    expect_saved(gm.field("Description"))
    value = "Very tall\nand fair"
    draft = {"address": address, "label": "Description", "editors": [], "isLong": True, "isWords": True, "key": None}
    draft |= {"value": value, "seen": "Tall\nand fair", "seenAt": None}
    draft["queue"] = [{"key": "20261225", "value": value, "isStep": False}]
    anna.page.evaluate("pair => localStorage.setItem(...pair)", [f"gloaming-draft:{address}", json.dumps(draft)])
    assert re.fullmatch(r"/campaigns/\d+/edit/character/\d+/description/", address)  # As devices have it stored.
    anna.reload()
    expect(gm.another_tab(godbound.anna.home).field("Description")).to_have_value("Very tall\nand grey")


def test_a_signed_number_steps_a_counter_once(godbound, device):
    anna = device(godbound.anna).allow(OUTAGES)
    hp, dominion, keyboard = anna.field("Hit points"), anna.field("Dominion"), anna.page.keyboard
    hp.click()
    for typed, shown in [("6", "6"), ("+2", "8"), ("−3", "5")]:
        keyboard.type(typed)
        keyboard.press("Enter")
        expect_saved(hp)
        expect(hp).to_have_value(shown)

    def arrive_unanswered(route):
        route.fetch(url=route.request.url.replace("gm.test", "127.0.0.1"), headers=route.request.all_headers())
        route.abort()

    anna.page.route("**/step/**", arrive_unanswered, times=1)
    enter(hp, "+1")
    expect(anna.entries.first).to_contain_text("5 → 6")
    enter(hp, "+1")
    expect_saved(hp)
    expect(hp).to_have_value("7")
    enter(dominion, "=-2")
    expect(dominion).to_have_value("-2")
    enter(dominion, "=-3")
    expect(dominion).to_have_value("-3")
    anna.tap(anna.fold("Where the numbers come from"))
    for typed in ("+1", "+2"):
        enter(anna.field("AC bonus"), typed)
        expect(anna.field("AC bonus")).to_have_value(typed[1])


def test_a_name_is_sent_only_when_it_is_finished(godbound, device):
    anna = device(godbound.anna)
    name, sent = anna.page.locator(f"#character-{godbound.anna.character}-name"), []
    anna.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data_json["value"]))
    anna.page.clock.install()
    for typed in ("Il", "Ilsa", "Ilsa Vey"):
        name.fill(typed)
        anna.page.clock.run_for(1000)
    name.press("Enter")
    expect_saved(name)
    assert sent == ["Ilsa Vey"]


def test_what_is_unsaved_is_shown_only_while_the_browser_has_its_seat(polymorph, device):
    screen = device(polymorph.gm).allow(OUTAGES, REFUSALS)
    screen.page.get_by_label("Add a clock").fill("Secret tide")
    screen.field("Roll or say").fill("Secret whisper")
    screen.open(polymorph.anna.home).field("Description").fill("Tall %%Secret spy%%")
    expect(screen.alert).to_contain_text("would read the aside")
    cookies = screen.context.cookies()
    screen.context.route("**/healthz", lambda route: route.abort())

    def listed(jar, path, is_lost):
        screen.context.clear_cookies()
        screen.context.add_cookies(jar)
        screen.open(path)
        assert screen.until(lambda: screen.page.evaluate("'gloaming-lost' in localStorage") == is_lost)
        shown = screen.page.evaluate("[...document.querySelectorAll('input, textarea')].map((each) => each.value)")
        screen.page.goto("/unsaved/")
        return "".join(shown).count("Secret"), screen.page.locator("main").text_content().count("Secret")

    annas = [cookies[0] | {"name": each.name, "value": each.value} for each in polymorph.anna.jar]
    assert listed([], "/", is_lost=True) == (0, 0)
    assert listed(cookies, "/", is_lost=False) == (0, 3)
    assert listed(annas, polymorph.anna.home, is_lost=True) == (0, 0)
    assert "spy%%" not in polymorph.anna.read(polymorph.anna.home)


def test_a_forms_words_outlive_a_reload_until_they_are_sent_and_stay_off_the_table_page(polymorph, device):
    gm = device(polymorph.gm).allow(REFUSALS)
    clock = gm.page.get_by_label("Add a clock")
    clock.fill("Tide")
    gm.open(polymorph.anna.home).field("Description").fill("Tall %%a spy%%")
    expect(gm.alert).to_contain_text("would read the aside")

    gm.open(polymorph.gm.url("table"))
    gm.context.set_offline(True)
    expect(gm.allow(OUTAGES).page.get_by_text("The table is closed")).to_be_visible()
    expect(gm.page.locator("#all-unsaved")).to_be_hidden()
    gm.context.set_offline(False)

    gm.open(polymorph.gm.home)
    expect(gm.field("What you typed")).to_have_value("Tall %%a spy%%")
    gm.tap("Discard my change")
    expect(clock).to_have_value("Tide")
    clock.press("Enter")
    assert gm.until(lambda: "gloaming-draft" not in gm.page.evaluate("Object.keys(localStorage).join()"))
