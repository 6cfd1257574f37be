"""Hiding, through the pages' own controls."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE, REFUSALS


def test_characters_are_hidden_and_offered_singly_and_several_at_once(godbound, device):
    godbound.gm.do("deal_party", count=3)
    gm = device(godbound.gm, godbound.gm.url("roster"))
    boris = device(godbound.boris, godbound.boris.url("roster"), size=PHONE, language="ru")
    offered, hidden = boris.page.locator("#ready-made .person"), gm.page.locator("#hidden-characters")

    gm.tap("All or none", gm.page.locator("#ready-made"))
    gm.tap("Apply to the selected")
    expect(offered).to_have_count(0)
    hidden.get_by_role("combobox").first.select_option(label="Anyone may take it")
    expect(offered).to_have_count(1)
    expect(hidden.get_by_role("checkbox")).to_have_count(2)
    for box in hidden.get_by_role("checkbox").all():
        gm.reach(box).press("Space")
    gm.reach(gm.field("Who plays the selected")).select_option(label="Anyone may take it")
    gm.reach(gm.button("Apply to the selected")).press("Enter")
    expect(offered).to_have_count(3)
    expect(hidden).to_have_count(0)
    gm.page.locator("#ready-made").get_by_role("combobox").first.select_option(label="The GM's alone")
    expect(offered).to_have_count(2)


def test_private_notes_stay_with_the_gm(polymorph, device):
    anna = polymorph.anna
    anna.do("edit", "character", anna.character, "notes", value="I am the heir")
    gm, boris = device(polymorph.gm, anna.url("manage_character", anna.character)), device(polymorph.boris, anna.home)
    gm.find("combobox", "Who plays: %(name)s", name="Ильза").select_option(label="The whole party")
    expect(boris.field("Notes")).to_have_value("")
    expect(gm.open(anna.home).field("The GM's notes")).to_have_value("I am the heir")
    assert "heir" not in boris.page.content()


def test_a_whisper_makes_roll_buttons_secret_until_it_is_unchosen(godbound, device):
    anna, boris = device(godbound.anna).allow(REFUSALS), device(godbound.boris)
    anna.field("Whisper to").select_option(label="Whisper: Boris")
    expect(anna.page.get_by_text("Roll buttons are secret meanwhile")).to_be_visible()
    anna.tap(anna.roll_button("Wisdom"))
    expect(anna.latest).to_contain_text("secret")
    anna.field("Whisper to").select_option(label="To everyone")
    anna.say("\\w gm psst")
    expect(anna.alert).to_contain_text("looks like a private command")
    expect(anna.field("Roll or say")).to_have_value("\\w gm psst")
    anna.tap(anna.roll_button("Strength"))
    expect(boris.latest).to_contain_text("Strength")
    expect(boris.entries.filter(has_text="Wisdom")).to_have_count(0)


def test_the_gms_table_page_takes_nothing_secret_from_the_dashboard(polymorph, device, faces):
    gm = device(polymorph.gm)
    gm.chip("Secret").check()
    gm.say("The butler did it")
    expect(gm.latest).to_contain_text("butler")
    gm.field("Roll or say").fill("And the cook")
    table = gm.another_tab(polymorph.gm.url("table"))
    expect(table.chip("Secret")).to_have_count(0)
    expect(table.field("Roll or say")).to_have_value("")
    polymorph.anna.do("say", text="The butler is my father", secret="on")
    faces(1)
    table.tap(table.roll_button("Mental", table.member("Ильза")))
    table.tap("Yes, it does")
    expect(table.latest).to_contain_text("Success")
    expect(table.latest).not_to_contain_text("secret")
    expect(table.page.locator("body")).not_to_contain_text("butler")
    table.fold("Search and filter").click()
    table.field("Search the log").fill("butler")
    expect(table.entries).to_have_count(0)
    polymorph.anna.do("say", text="A butler comes in")
    expect(table.entries).to_have_count(1)
