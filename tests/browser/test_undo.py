"""Undo that is refused and offers more, and what can now be brought back whole."""

import json
import re

from playwright.sync_api import expect

from tests.browser.controls.furnishing import add_line, configure
from tests.browser.screens import PHONE, REFUSALS


def test_entries_are_undone_together_and_done_again(godbound, device):
    anna = godbound.anna
    godbound.gm.do("step_several", step="-hp", amount=20, characters=anna.character)
    anna.do("begin_fury", anna.character)
    gm = device(godbound.gm).allow(REFUSALS)
    blow, offer = gm.entries.filter(has_text="→ 0"), gm.page.locator(".toast.offer")

    gm.reach(gm.button("Undo", blow)).press("Enter")
    expect(offer).to_contain_text("In the way: Divine Fury (Ильза)")
    gm.page.keyboard.press("Enter")
    gm.page.keyboard.press("Tab")
    expect(gm.button("Undo them together")).to_be_focused()
    gm.page.keyboard.press("Escape")
    expect(offer).to_have_count(0)
    expect(gm.button("Undo", blow)).to_be_focused()
    gm.page.keyboard.press("Enter")
    gm.tap("Leave it")
    expect(offer).to_have_count(0)
    expect(gm.latest).to_contain_text("Divine Fury")

    phone = device(godbound.gm, godbound.gm.url("table"), size=PHONE, language="ru").allow(REFUSALS)
    phone.tap("Undo", phone.entries.filter(has_text="→ 0"))
    phone.tap("Undo them together")
    expect(gm.latest).to_contain_text("Undone: 9 damage to Ильза")
    expect(gm.latest).to_contain_text("5 → 9")
    expect(phone.page.locator(".toast")).to_have_count(0)
    gm.tap("Undo", gm.latest)
    expect(gm.latest).to_contain_text("Done again: 9 damage to Ильза")
    expect(gm.latest).to_contain_text("9 → 5")
    expect(gm.button("Undo", blow.last)).to_be_enabled()
    gm.button("Undo", blow.last).press("Enter")
    gm.reach(gm.button("Undo them together")).press("Enter")
    expect(gm.latest).to_contain_text("5 → 9")


def test_a_hazards_maximum_moves_both_ways_and_a_saved_one_is_whole(polymorph, device):
    configure(polymorph, game="mazes")
    polymorph.gm.do("add_opponents", name="Maw", hearts=4)
    gm = device(polymorph.gm)
    line = gm.page.locator("li[id^=opponent-]")
    hearts = line.locator(".figure input").first
    hearts.fill("1"), hearts.press("Enter")
    expect(gm.latest).to_contain_text("4 → 1")
    line.locator("summary").first.click()
    for most, left in (("6", "3"), ("3", "0")):
        gm.field("Hearts when unhurt").fill(most), gm.field("Hearts when unhurt").press("Enter")
        expect(line).to_contain_text(f"/{most}")
        expect(hearts).to_have_value(left)
    with gm.page.expect_response("**/keep/"):
        gm.tap("Save for later")
    [saved] = json.loads(polymorph.server.manage("export_pack", polymorph.gm.campaign, "--with-hidden"))["hazards"]
    assert (saved["hearts"], saved["max_hearts"]) == (3, 3)


def test_a_giver_reads_that_a_project_is_deleted_and_its_owner_brings_it_back(godbound, device):
    owner, giver = godbound.anna, godbound.boris
    project = add_line(owner, "project", "Bridge", scope=4)
    giver.do("contribute", project, character=giver.character, what="influence", amount=1)
    owner.do("remove", "project", project)
    anna, boris = device(owner, owner.url("table")), device(giver, giver.url("table"), size=PHONE)
    expect(boris.latest).to_contain_text(re.compile("Bridge.*Brann", re.S))
    anna.tap("Undo", anna.latest)
    expect(boris.latest).to_contain_text("Undone")
    assert "Bridge" in giver.read(giver.url("downtime"))
