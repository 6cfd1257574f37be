"""Words that wait in a form never act twice, unseen, under other choices or for other readers."""

import re

from playwright.sync_api import expect

from tests.browser.controls.furnishing import configure, switch_on
from tests.browser.screens import OUTAGES


def test_a_reason_rides_on_a_step_only_while_it_is_in_sight(polymorph, device):
    gm = device(polymorph.gm).allow(OUTAGES, "status of 422|Error Code 422")
    pencil, reason = gm.fold("Set, or give a reason"), gm.page.locator("#reason")
    for count, abandon in enumerate((lambda: reason.press("Escape"), lambda: gm.tap(pencil), gm.reload), 1):
        gm.tap(pencil)
        reason.fill("The widow watches")
        abandon()
        expect(reason).to_be_hidden()
        gm.tap("Raise Darkness")
        expect(gm.entries.filter(has_text="→")).to_have_count(count)
    assert "widow" not in polymorph.gm.read(polymorph.gm.url("log"))

    gm.tap(pencil)
    reason.fill("The traitor wakes")
    gm.chip("Secret").check()
    refusal = {"status": 422, "body": "Not now", "content_type": "text/plain", "headers": {"Gloaming": "1"}}
    gm.page.route("**/step/**", lambda route: route.fulfill(**refusal), times=1)
    gm.tap("Raise Darkness")
    expect(gm.alert).to_contain_text("Not now")
    expect(reason).to_be_visible()
    gm.tap("Raise Darkness")
    expect(gm.latest).to_contain_text("The traitor wakes")
    expect(reason).to_be_hidden()
    assert "traitor" not in polymorph.anna.read(polymorph.anna.url("log"))


def test_words_that_may_have_been_sent_come_back_on_a_card_and_not_in_their_form(polymorph, device):
    gm = device(polymorph.gm).allow(OUTAGES)
    fields, cards = (gm.page.get_by_label("Add a clock"), gm.field("Roll or say")), gm.page.locator(".unsaved .card")
    gm.page.route(
        "**/campaigns/**", lambda route: route.abort() if route.request.method == "POST" else route.fallback()
    )
    for field in fields:
        field.fill("The tide")
        field.press("Enter")
        expect(field).to_have_value("")
    expect(gm.alert).to_contain_text("this page is finding out")
    expect(cards).to_have_count(0)
    gm.reload()
    expect(cards).to_contain_text(["may have gone through"] * 2)
    for field in fields:
        expect(field).to_have_value("")
        expect(gm.field("What you typed").first).to_have_value("The tide")
        gm.tap(gm.button("Discard my change").first)
    assert "The tide" not in gm.page.evaluate("Object.values(localStorage).join()")


def test_words_go_back_only_under_the_choices_that_they_were_typed_with(polymorph, device):
    switch_on(polymorph, "stars")
    gm = device(polymorph.gm, polymorph.gm.url("import_list"))
    kind, text = gm.page.locator("#library-kind"), gm.field("Paste the cells")
    text.fill("Name\nGhoul")
    (chosen,) = kind.select_option(index=1)
    expect(gm.reload().field("What you typed")).to_have_value("Name\nGhoul")
    expect(text).to_have_value("")
    kind.select_option(chosen)
    expect(text).to_have_value("Name\nGhoul")
    expect(gm.field("What you typed")).to_have_count(0)

    gm.open(polymorph.anna.home).chip("Secret").check()
    gm.page.locator("#spend-stars-purpose").evaluate("(field) => (field.closest('details').open = true)")
    gm.page.locator("#spend-stars-purpose").fill("A bribe")
    gm.open(polymorph.boris.home).chip("Secret").uncheck()
    expect(gm.page.locator("#spend-stars-purpose")).to_have_value("")
    expect(gm.open(polymorph.anna.home).field("What you typed")).to_have_value("A bribe")
    expect(gm.page.locator("#spend-stars-purpose")).to_have_value("")


def test_a_half_typed_price_saves_itself_only_if_it_is_no_secret(polymorph, device, faces):
    configure(polymorph, darkness=3)
    gm, anna = device(polymorph.gm), polymorph.anna
    for words, secret in (("the torch", False), ("the traitor", True)):
        faces(4)
        anna.do("roll", anna.character, what="mental")
        gm.field("What it costs").fill(words)
        gm.chip("Secret").set_checked(secret)
        anna.post(gm.page.locator("form.prompt").get_attribute("hx-post"), question="price", answer="yes")
        expect(gm.field("What you typed" if secret else "What it will cost")).to_have_value(words)
    expect(gm.field("What it will cost")).to_have_count(2)
    assert sorted(each.input_value() for each in gm.field("What it will cost").all()) == ["", "the torch"]
    assert "traitor" not in anna.read(anna.url("log"))


def test_words_follow_a_merged_seat_and_are_offered_once_to_a_removed_one(polymorph, device):
    gm, spare = polymorph.gm, polymorph.add_player("Anya")
    phone = device(spare, spare.url("table")).allow(OUTAGES, "status of 404")
    own = phone.page.locator("#phrases").get_attribute("data-viewer")
    phone.chip("Secret").check()
    phone.field("Roll or say").fill("Half a secr")
    phone.open(spare.url("other_seats")).tap("Анна")
    expect(phone.page.locator(".door-code")).to_be_visible()
    gm.post(re.search(r'hx-post="([^"]*knock[^"]*)"', gm.read(gm.home))[1], answer="yes", merging=own)
    expect(phone.field("Roll or say")).to_have_value("Half a secr")
    expect(phone.ready().chip("Secret")).to_be_checked()
    expect(phone.latest).to_contain_text(re.compile("Anya.*Back in their old seat: Анна", re.S))

    phone.field("Roll or say").fill("")
    phone.page.route("**/edit/**", lambda route: route.abort())
    phone.field("Description").fill("Tall and grim")
    gm.do("remove_seat", phone.page.locator("#phrases").get_attribute("data-viewer"))
    expect(phone.page.get_by_text("This was not saved")).to_be_visible()
    expect(phone.field("What you typed")).to_have_value("Tall and grim")
    expect(phone.reload().field("What you typed")).to_have_count(0)
