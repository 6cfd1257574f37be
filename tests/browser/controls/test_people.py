"""Steps: coming in, seats, accounts, and the campaign as a whole."""

import re
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from sheets.records.spare_pictures import WORTH_CLEARING
from tests.browser.controls.claims import works
from tests.browser.screens import HOST


@works("new_campaign new_campaign:game solo archive delete_campaign")
def test_a_campaign_is_started_archived_and_deleted(hand):
    gm = hand(path="/")
    gm.leave_by("Godbound sheet")
    gm.reads("New character")
    gm.open("/").type("Campaign name", "Barrow")
    gm.find("radio", "Polymorph").check()
    gm.choose("Game", "Mazes")
    gm.leave_by("Create the campaign")
    gm.open(gm.page.url.replace("dashboard", "settings"))
    expect(gm.field("Game")).to_have_value("mazes")
    gm.send("Archive the campaign")
    gm.reads("This campaign is archived")
    gm.send("Reopen the campaign")
    gm.reads(but=["This campaign is archived"])
    gm.unfold("Delete the campaign")
    with gm.leaving():
        gm.enter("To confirm", "Barrow")
    expect(gm.find("link", "Barrow")).to_have_count(0)


@works("join_by_code join knock answer_knock seat add_seat set_gm reset_seat_link remove_seat reset_link")
def test_seats_are_taken_and_managed(polymorph, hand):
    gm, phone = hand(polymorph.gm, "people"), hand(path="/")
    with phone.leaving():
        phone.enter("Code", gm.at(".code").first.inner_text())
    with phone.leaving():
        phone.enter("Your name", "Vera")
    gm.reads("Link and options: Vera")

    gm.enter("Add a seat", "Tom")
    tom = gm.unfold("Link and options: Tom")
    link = gm.box("Seat link", tom).input_value()
    gm.send("Reset the link", tom)
    expect(gm.box("Seat link", tom)).not_to_have_value(link)
    phone.open(gm.box("Seat link", tom).input_value()).leave_by("Take this seat")
    gm.send("Make a GM", tom)
    expect(phone.find("link", "Dashboard").first).to_be_attached()
    gm.send("Make a player", tom)
    expect(phone.find("link", "Dashboard")).to_have_count(0)

    phone.page.goto("about:blank")
    phone.context.clear_cookies()
    phone.open(f"{polymorph.join}return/").leave_by("Boris")
    gm.send("Let in Boris")
    expect(phone.page).to_have_url(re.compile(f"{polymorph.boris.home}$"))

    gm.send("Remove", gm.unfold("Link and options: Vera"))
    gm.reads(but=["Link and options: Vera"])
    for button, label in [("Reset the invitation", "Invitation link"), ("Reset the display link", "Display link")]:
        link = gm.box(label).input_value()
        gm.send(button)
        expect(gm.box(label)).not_to_have_value(link)


@works("ask_for_seat")
def test_a_player_with_a_spare_seat_asks_for_their_own(polymorph, hand):
    gm, phone = hand(polymorph.gm, "people"), hand(polymorph.add_player("Boris K"))
    with phone.leaving():
        phone.button("I have played here").press("Enter")
    phone.leave_by("Boris")
    gm.reads("Now seated as “Boris K”. That seat will go")
    phone.leave_by("Cancel the request")
    gm.reads(but=["Now seated as"])
    phone.leave_by("Boris")
    gm.send("Let in Boris")
    expect(phone.page).to_have_url(re.compile(f"{polymorph.boris.home}$"))
    gm.reads(but=["Link and options: Boris K"])


@works("choose_origin")
def test_the_invitation_names_the_chosen_address(polymorph, hand):
    gm = hand(polymorph.gm, path="/")
    gm.context.add_cookies([{"name": "two-networks", "value": "on", "domain": HOST, "path": "/"}])
    gm.go("people")
    for origin in ("http://wifi.test", "http://wire.test"):
        with gm.writing():
            gm.choose("This computer's address", origin)
        gm.reload().holds("Invitation link", re.compile(f"^{origin}/"))


@works("register sign_out sign_in change_password sign_out_everywhere delete_account delete_account:own_campaigns")
def test_an_account_is_made_used_and_deleted(polymorph, hand):
    def sign_in(password):
        gm.open("/account/sign-in/").type("User name", name)
        gm.type("Password", password)
        gm.leave_by("Sign in")
        gm.reads("The Salt Barrow")

    def new_password(password, button):
        gm.type("New password", password)
        gm.type("The same password again", password)
        gm.leave_by(button)

    lonely = polymorph.gm.post("/campaigns/new/", name="Lonely", system="polymorph")
    gm, name = hand(polymorph.gm, path="/account/new/"), f"gm{polymorph.gm.campaign}"
    gm.type("User name", name)
    new_password("dusk over water", "Create the account")
    gm.open("/account/").leave_by(gm.page.get_by_role("button", name="Sign out", exact=True))
    gm.reads(but=["The Salt Barrow"])
    sign_in("dusk over water")
    gm.open("/account/password/").type("Current password", "dusk over water")
    new_password("dawn over hills", "Change the password")
    gm.open("/account/").leave_by("Sign out everywhere")
    gm.reads(but=["The Salt Barrow"])
    sign_in("dawn over hills")
    link = gm.open(lonely.replace("dashboard", "people")).at("[aria-label='Seat link']").input_value()
    gm.open("/account/delete/").tick("Also delete the campaigns")
    gm.type("Current password", "dawn over hills")
    gm.leave_by("Delete my account")
    with pytest.raises(HTTPError, match="404"):
        polymorph.anna.read(urlsplit(link).path)


@works("set_language set_language:language set_theme :theme :sound")
def test_a_device_keeps_its_preferences(polymorph, hand):
    display = hand(path=polymorph.display)

    for theme in ("dark", "light", ""):
        display.unfold("Menu")
        display.send(display.moved(display.at(button := f"[name=theme][value='{theme}']")))
        expect(display.reload().at(button)).to_have_attribute("aria-pressed", "true")
    for pressed in ("true", "false"):  # It is not kept, as a browser allows sound only after a tap.
        display.press(display.moved(display.at("[data-sound]")))
        expect(display.at("[data-sound]")).to_have_attribute("aria-pressed", pressed)
    for language in ("ru", "en"):
        display.at("#menu > summary").press("Enter")
        display.leave_by(display.moved(display.at(f"[name=language][value={language}]")))
        expect(display.at("html")).to_have_attribute("lang", language)


@works("clear_pictures")
def test_old_pictures_are_cleared(polymorph, hand):
    spare = f"Portrait.objects.create(campaign_id={polymorph.gm.campaign}, image=bytes({WORTH_CLEARING}))"
    polymorph.server.manage("shell", "-c", f"from sheets.models import Portrait; {spare}")
    gm = hand(polymorph.gm, "settings")
    gm.send("Clear old pictures", gm.unfold("Old pictures: 10 MB"))
    gm.reads(but=["Old pictures"])


@works("pause go_on")
def test_a_player_stops_the_table_and_the_gm_goes_on(polymorph, hand):
    gm, anna = hand(polymorph.gm), hand(polymorph.anna, "import_character")  # That page has no feed.
    anna.send("Pause")
    for screen in (gm, anna):
        screen.reads("asks the table to stop")
    gm.send("Go on")
    for screen in (gm, anna):
        screen.reads(but=["asks the table to stop"])
