"""The log, the dice box, and the GM's screens."""

import re

from playwright.sync_api import expect

from tests.browser.screens import OUTAGES, PHONE, REFUSALS


def quotes(screen):
    return screen.entries.locator(".quote")


def test_older_entries_page_in_while_new_ones_arrive(godbound, device):
    lines = [f"Line {number}" for number in range(40)]
    for line in lines:
        godbound.boris.do("say", text=line)
    anna = device(godbound.anna, godbound.anna.url("table"))
    expect(anna.entries).to_have_count(30)
    held = []
    anna.page.route("**/log/**", lambda route: held.append(route), times=1)
    anna.tap("Older entries")
    godbound.boris.do("say", text="News")
    expect(anna.latest).to_contain_text("News")
    held[0].continue_()
    expect(quotes(anna)).to_have_text(["News", *reversed(lines)])
    expect(anna.button("Older entries")).to_have_count(0)
    expect(anna.page.get_by_role("log")).to_be_focused()
    expect(anna.entries.last.locator("time")).not_to_be_empty()

    anna.entries.last.scroll_into_view_if_needed()
    godbound.boris.do("say", text="More")
    anna.tap("New entries")
    expect(anna.latest).to_be_in_viewport()
    expect(anna.button("New entries")).to_be_hidden()
    godbound.boris.do("say", text="Last")
    expect(anna.latest).to_contain_text("Last")
    expect(anna.button("New entries")).to_be_hidden()

    anna.entries.last.scroll_into_view_if_needed()
    anna.say("d6")
    expect(anna.latest).to_contain_text("d6")
    expect(anna.latest).to_be_in_viewport()
    expect(anna.button("New entries")).to_be_hidden()


def test_a_filter_holds_while_entries_arrive(godbound, device):
    boris, anna = godbound.boris, device(godbound.anna, size=PHONE)
    for text in ("Где ПАРОМ?", "No idea"):
        boris.do("say", text=text, character=boris.character)
    anna.tap("Open the log and the dice")
    anna.tap(anna.fold("Search and filter"))
    anna.field("Search the log").fill("паром")
    expect(quotes(anna)).to_have_text(["Где ПАРОМ?"])
    for text in ("Still none", "Вот паром"):
        boris.do("say", text=text, character=boris.character)
    expect(quotes(anna)).to_have_text(["Вот паром", "Где ПАРОМ?"])

    anna.field("Search the log").fill("")
    anna.field("Filter by character").select_option(label="Ильза")
    anna.field("Filter by kind").select_option(label="Rolls")
    expect(anna.entries).to_have_count(0)
    boris.do("roll", boris.character, what="wisdom")
    godbound.anna.do("roll", godbound.anna.character, what="strength")
    expect(anna.entries).to_have_text([re.compile("Strength")])

    anna.tap("Open the log and the dice")  # Closing it drops the filter, or new rolls would not show by the thumb.
    expect(quotes(anna)).to_have_count(4)
    anna.expect_a_fresh_load()


def test_an_entry_that_overtakes_a_page_of_the_log_is_not_lost(godbound, device):
    anna = device(godbound.anna)
    anna.tap(anna.fold("Search and filter"))
    anna.field("Filter by kind").select_option(label="Rolls")
    expect(anna.entries).to_have_count(0)
    held, stale = [], godbound.anna.read(godbound.anna.url("log"))
    anna.page.route("**/log/**", lambda route: held.append(route), times=1)
    anna.field("Filter by kind").select_option(label="All kinds")
    assert anna.until(lambda: held)
    godbound.boris.do("say", text="News")
    expect(anna.latest).to_contain_text("News")
    held[0].fulfill(body=stale, content_type="text/html; charset=utf-8", headers={"Gloaming": "1"})
    expect(anna.entries).to_have_count(stale.count("<article") + 1)
    expect(anna.latest).to_contain_text("News")


def test_the_box_rolls_talks_and_keeps_a_bad_formula(godbound, device, faces):
    anna = device(godbound.anna, size=PHONE).allow(REFUSALS)
    box = anna.field("Roll or say")
    for formula in ("2d6+", "9999999d999999999"):
        anna.say(formula)
        expect(anna.alert).to_be_in_viewport()
        expect(box).to_have_value(formula)
    faces(3, 4, 17)
    anna.say("2d6+1")
    expect(anna.latest.locator(".verdict")).to_have_text("8")
    expect(anna.alert).to_have_count(0)
    expect(box).to_have_value("")
    anna.say("<b>bold</b> & co")
    expect(anna.latest).to_contain_text("<b>bold</b> & co")
    anna.tap("Open the log and the dice")
    anna.tap("d20")
    expect(anna.latest.locator(".verdict")).to_have_text("17")


def test_one_laptop_rolls_for_anyone_in_two_taps(game, device):
    if game.system == "polymorph":
        game.gm.do("step_several", step="+danger", amount=1, characters=game.boris.character)
    gm = device(game.gm, game.gm.url("table"))
    brann, what = gm.member("Brann"), {"godbound": "Charisma", "polymorph": "Danger"}[game.system]
    gm.tap(gm.fold("Brann", brann))
    gm.tap(gm.roll_button(what, brann))
    expect(gm.latest).to_contain_text(f"Brann {what}")


def test_a_fight_from_the_dashboard(godbound, device, faces):
    godbound.anna.do("add_weapon", godbound.anna.character, pattern="medium")
    gm, anna, display = device(godbound.gm), device(godbound.anna, size=PHONE), device(path=godbound.display)
    fight = gm.page.locator("#fight")
    gm.tap(gm.fold("Add foes"))
    gm.find("textbox", "Name hidden").fill("Bell warden")
    gm.field("Hit dice", fight).fill("2")
    gm.tap("Add", fight)
    gm.tap("Start a fight")
    expect(display.page.get_by_role("main")).to_contain_text("Round 1")
    expect(display.page.get_by_role("main")).not_to_contain_text("Bell warden")

    gm.field("Revealed", fight).check()
    anna.chip("Bell warden").check()
    faces(15, 6)
    anna.tap(anna.page.locator("#rolls").get_by_role("button", name="Medium weapon").first)
    expect(display.latest).to_contain_text("Hit")

    gm.chip("Ильза", fight).check()
    faces(20, 6)
    gm.tap("Attack", fight)
    gm.tap("Apply damage", gm.entries.filter(has_text="→ Ильза"))
    expect(anna.field("Hit points")).to_have_value("7")
    gm.tap("Apply damage", gm.entries.filter(has_text="→ Bell warden"))
    expect(anna.chip("Bell warden")).to_have_count(0)
    gm.tap("Next round")
    expect(display.latest).to_contain_text("Round 2")
    gm.tap("End the fight")
    expect(anna.latest).to_contain_text("The fight is over")
    for screen in (anna, display):
        screen.expect_a_fresh_load()


def test_a_failed_request_is_always_shown(godbound, device):
    gm = device(godbound.gm).allow(OUTAGES, "status of [45]0|Status Error Code")
    for status, of_a_write in {403: "That failed", 502: "it is not known", None: "it is not known"}.items():
        gm.tap(gm.fold("Search and filter"))
        gm.page.route(
            lambda url: "/feed/" not in url,
            lambda route, _request, status=status: (
                route.fulfill(status=status, body="<h1>") if status else route.abort()
            ),
        )
        for act, notice in (
            (lambda: gm.field("Search the log").press("Enter"), "That failed"),
            (lambda: gm.say("Hello"), of_a_write),
            (lambda: gm.tap("New day"), of_a_write),
        ):
            gm.alert.evaluate_all("alerts => alerts.forEach((alert) => alert.remove())")
            act()
            expect(gm.alert).to_contain_text(notice)
            expect(gm.alert).to_be_in_viewport()
        gm.context.route("**/say/", lambda route: route.abort())  # Or the page may find out before it reloads.
        gm.page.unroute_all()
        box, card = gm.reload().field("Roll or say"), gm.page.locator(".unsaved textarea")
        gm.context.unroute_all()
        if status == 403:
            expect(box).to_have_value("Hello")
        else:
            expect(card).to_have_value("Hello")
            expect(box).to_be_empty()
            gm.tap("Discard my change")


def test_the_display_chimes_once_it_is_allowed_to(godbound, device):
    display = device(path=godbound.display)
    display.page.evaluate(
        "() => { window.chimes = 0; OscillatorNode.prototype.start = function () { chimes++; this.stop = () => {}; }; }"
    )
    godbound.anna.do("say", text="d6")
    expect(display.latest).to_contain_text("d6")
    display.tap("Sound")
    godbound.anna.do("say", text="d8", secret="on")
    godbound.anna.do("say", text="d10")
    expect(display.latest).to_contain_text("d10")
    assert display.page.evaluate("chimes") == 1
    display.tap("Full screen")
    expect(display.page.locator(":fullscreen")).to_have_count(1)


def test_damage_uses_up_the_selection(godbound, device):
    gm = device(godbound.gm)
    for name, amount in [("Ильза", "3"), ("Brann", "2")]:
        gm.chip(f"Select: {name}").check()
        gm.field("Amount for the selected").fill(amount)
        gm.tap("Damage", gm.page.locator("#several"))
        expect(gm.latest.locator(".move")).to_have_text([f"{name}: HP 9 → {9 - int(amount)}"])
        gm.page.wait_for_timeout(750)  # Any sooner is a double tap.


def test_the_display_enlarges_a_roll_when_it_is_settled(polymorph, device, faces):
    anna, boris, display = polymorph.anna, polymorph.boris, device(path=polymorph.display)
    faces(1, 4, 5)
    anna.do("roll", anna.character, what="mental")
    boris.do("roll", boris.character, what="conflict")
    expect(display.latest).to_contain_text("Brann")
    hers = display.entries.filter(has_text="Mental")
    anna.do("answer", hers.get_attribute("data-seq"), question="competence", answer="yes")
    expect(hers).to_contain_text("Success")
    assert hers.bounding_box()["height"] > 3 * display.latest.bounding_box()["height"]
    boris.do("roll", boris.character, what="physical")
    expect(display.latest).to_contain_text("Physical")
    assert display.latest.bounding_box()["height"] > 3 * hers.bounding_box()["height"]
    code, party = (display.page.locator(each).bounding_box() for each in (".invitation .code", ".party"))
    assert party["y"] - code["y"] - code["height"] > 28, "a badge on a card's edge needs this room"
