"""The controls that keep something back: a recap's draft, a pack's ticks, and a password on plain HTTP."""

import json
import re
from pathlib import Path

from django.urls import reverse
from playwright.sync_api import expect

from tests.browser.games import Game
from tests.browser.screens import HOST, PHONE
from tests.servers import Server


def test_a_recaps_words_are_shared_and_taken_back(polymorph, device):
    polymorph.gm.do("start_session")
    gm, anna = (device(each, each.url("recap"), size=PHONE) for each in (polymorph.gm, polymorph.anna))
    share, copied, recap = (
        gm.chip("Share with the players"),
        gm.page.locator("#recap-text"),
        anna.page.locator("#recap"),
    )
    gm.field("In your own words").fill("We crossed.")
    gm.reach(share)
    assert gm.until(lambda: "We crossed." in polymorph.gm.read(polymorph.gm.url("recap")))
    assert "We crossed." not in anna.reload().page.content() + copied.input_value()

    polymorph.gm.do("end_session")
    offer = anna.open(polymorph.anna.home).page.locator(".keep-offer")
    anna.tap("Close", offer)
    expect(offer).to_have_count(0)

    gm.page.keyboard.press("Space")
    expect(offer).to_be_in_viewport(ratio=1)  # She has answered the last offer, but not this one.
    anna.tap(anna.find("link", "The recap is ready.", offer))
    expect(recap).to_contain_text("We crossed.")
    anna.ready()
    expect(copied).to_have_value(re.compile("We crossed"))
    gm.reload()
    expect(share).to_be_checked()

    share.uncheck()
    expect(recap).not_to_contain_text("We crossed.")
    expect(copied).not_to_have_value(re.compile("We crossed"))
    gm.reload()
    expect(share).not_to_be_checked()
    expect(gm.page.get_by_text("A draft: players cannot read it")).to_be_visible()
    expect(gm.field("In your own words")).to_have_value("We crossed.")


def test_a_pack_holds_what_is_ticked(polymorph, device):
    gm = polymorph.gm
    pack = {
        "gloaming": "pack",
        "system": "polymorph",
        "version": 1,
        "trackers": [{"name": "Jurors", "on": True}, {"name": "Doom"}],
        "characters": [{"name": "Traitor", "hidden": True, "stats": {"die": 4}}],
        "hazards": [{"name": "Judge", "text": "Bribed"}],
    }
    (file := polymorph.server.data.with_name("court.json")).write_text(json.dumps(pack))
    polymorph.server.manage("import_files", gm.campaign, file)
    screen = device(gm, gm.url("make_pack"), size=PHONE)

    def packed():
        with screen.page.expect_download() as download:
            screen.tap("Download the pack")
        return set(re.findall("Jurors|Doom|Judge|Bribed|Traitor", Path(download.value.path()).read_text("utf-8")))

    assert packed() == {"Jurors"}
    screen.fold("Trackers").click()
    screen.chip("Doom").check()
    screen.chip("Jurors").uncheck()
    screen.fold("Characters").click()
    screen.chip("Traitor").check()
    screen.reach(notes := screen.chip("Opponents' notes")).press("Space")
    assert packed() == {"Doom", "Judge", "Bribed", "Traitor"}
    notes.uncheck()
    screen.chip("Doom").uncheck()
    screen.chip("Traitor").uncheck()
    assert packed() == {"Judge"}
    notes.check()
    screen.page.locator("#kind-hazards > [type=checkbox]").uncheck()
    expect(notes).not_to_be_checked()
    assert packed() == set()


def test_a_phone_gets_its_seat_with_no_password(device, tmp_path):
    with Server(tmp_path / "data", settings="config.settings", env={"GLOAMING_HOSTS": HOST}) as server:
        game = Game(server, "polymorph")
        game.anna.post(reverse("register"), username="anna", new_password="dusk over water", again="dusk over water")
        phone = device(game.anna, reverse("account"), size=PHONE, port=server.port)
        expect(phone.find("link", "Change the password")).to_have_count(0)
        phone.tap(phone.page.get_by_role("button", name="Sign out", exact=True))
        expect(phone.alert).to_contain_text("You are signed out")
        phone.fold("Menu").click()
        phone.tap(phone.find("link", "Get your seat on any device"))
        expect(phone.page.get_by_text("Tap “I have played here”")).to_be_visible()
        expect(phone.page.locator("[type=password]")).to_have_count(0)
        phone.open(game.join).tap("I have played here")
        expect(phone.page.get_by_text("Анна")).to_be_visible()
        phone.page.close()
