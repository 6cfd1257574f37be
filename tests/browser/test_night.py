"""One game night in each system, through the interface alone: a GM, four phones and a display."""

import json
import re
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.screens import OUTAGES, PHONE

pytestmark = pytest.mark.sweep


class Night:
    """The steps that the two systems share. Vera and Gleb read Russian, and so does Lada."""

    def __init__(self, device, faces, server):
        self.device, self.faces, self.server = device, faces, server

    @property
    def screens(self):
        return [self.gm, self.display, self.anna, self.vera, self.gleb, self.lada]

    def everyone_reads(self, *texts):
        for screen in self.screens:
            for text in texts:
                expect(screen.latest).to_contain_text(screen.t(text))
            expect(screen.latest).to_be_in_viewport()

    def begin(self, system):
        self.gm = gm = self.device(path="/")
        gm.field("Campaign name").fill("The Salt Barrow")
        gm.find("radio", system).check()
        gm.tap("Create the campaign")
        self.invitation = urlsplit(gm.field("Invitation link").input_value()).path
        self.display = self.device(path=gm.find("link", "Open the display").get_attribute("href"))
        expect(self.display.find("img", "QR code of the invitation")).to_be_in_viewport()

        gm.tap(gm.find("link", "Prepare a character"))
        gm.field("Name").fill("Wren")
        gm.tap("Surprise me")
        expect(gm.find("heading", "Wren")).to_be_attached()
        gm.tap(gm.find("link", "Dashboard"))

    def join(self, name, language="ru"):
        phone = self.device(path=self.invitation, size=PHONE, language=language, has_touch=True, is_mobile=True)
        phone.tap(phone.field("Your name"))
        phone.page.keyboard.insert_text(name)
        phone.tap("Join")
        expect(phone.find("heading", "New [character]")).to_be_visible()
        expect(self.display.member(name)).to_be_visible()
        return phone.ready()

    def seat_everyone(self, make_a_character, what):
        self.anna, self.vera = self.join("Anna", "en"), self.join("Вера")
        self.gleb, self.lada = self.join("Глеб"), self.join("Лада")
        self.vera.field("Name").fill("Ильза")
        make_a_character(self.vera)
        self.vera.tap("Create the [character]")
        for phone, name in [(self.gleb, "Ратибор"), (self.lada, "Веснянка")]:
            phone.field("Name").fill(name)
            phone.tap("Surprise me")

        self.anna.tap("Take Wren")
        expect(self.anna.roll_button(what)).to_be_visible()
        self.faces(2)
        self.anna.ready().tap(self.anna.roll_button(what))
        expect(self.display.entries.filter(has_text=f"Wren {what}")).to_have_count(1)
        assert self.anna.taps <= 5, "From the invitation to a first roll"

        gm = self.gm
        gm.tap(gm.find("link", "People"))
        gm.ready().find("textbox", "Add a seat").fill("Tom")
        gm.tap("Add")
        expect(gm.fold("Link and options: Tom")).to_be_visible()
        gm.tap(gm.find("link", "Dashboard"))
        gm.tap(gm.find("link", "Make one"))
        gm.field("Name").fill("Brann")
        gm.tap("Surprise me")
        expect(gm.find("heading", "Brann")).to_be_attached()
        gm.tap(gm.find("link", "Dashboard"))
        expect(gm.member("Brann")).to_contain_text("Tom")
        gm.ready().tap(gm.fold("Start a session"))
        gm.tap("Begin")
        expect(self.vera.latest).to_contain_text(self.vera.t("Game session %(number)s begins", number=1))

    def one_tap_rolls(self, what, face):
        self.faces(face)
        expect(self.vera.roll_button(what)).to_be_in_viewport(ratio=1)
        self.vera.tap(self.vera.roll_button(what))
        self.everyone_reads("Ильза", what, str(face), "Success")

    def ask(self, what, whom=None, audience="Everyone"):
        """Fills in the request, and leaves it to the caller to send."""
        gm = self.gm
        gm.tap(gm.fold("Ask for a roll"))
        if whom:
            gm.tap("All or none", gm.page.locator("#ask"))
            gm.chip(whom, gm.find("group", "Whom to ask")).check()
        gm.field("Roll").select_option(label=what)
        gm.field("Who sees it").select_option(label=audience)

    def answer_the_request(self, phone, what, face):
        self.faces(face)
        prompts = phone.page.locator("#prompts")
        expect(phone.roll_button(what, prompts)).to_be_in_viewport()
        phone.tap(phone.roll_button(what, prompts))
        expect(phone.roll_button(what, prompts)).to_have_count(0)

    def everyone_answers(self, what, faces):
        gm, waiting = self.gm, self.display.page.get_by_text("Waiting for:")
        gm.tap("Ask")
        expect(gm.button("Roll for them")).to_have_count(5)
        self.gleb.reload()
        for phone, face in zip([self.anna, self.vera, self.gleb, self.lada], faces, strict=False):
            self.answer_the_request(phone, what, face)
        expect(waiting).to_have_text("Waiting for: Brann")
        self.faces(faces[-1])
        gm.tap("Roll for them: Brann")
        expect(waiting).to_have_count(0)

    def real_dice_and_a_blind_roll(self, typed_what, typed_face, blind_what):
        self.vera.field("Real dice: type the faces, then tap the roll").fill(typed_face)
        self.vera.tap(self.vera.roll_button(typed_what))
        self.everyone_reads(typed_what, typed_face, "real dice")

        self.ask(blind_what, "Ратибор", "Only the GM (blind)")
        self.gm.tap("Ask")
        self.answer_the_request(self.gleb, blind_what, 3)
        expect(self.gleb.alert).to_contain_text("Результат видит только")
        expect(self.gm.latest).to_contain_text(f"Ратибор {blind_what}")
        self.gm.say("Nothing to see")
        self.everyone_reads("Nothing to see")
        for screen in (self.display, self.anna):
            expect(screen.entries.nth(1)).to_contain_text("real dice")
        expect(self.gleb.entries.filter(has_text=f"Ратибор {self.gleb.t(blind_what)}")).to_have_count(0)

    def harm_the_wrong_hero(self, button, counter):
        gm, field = self.gm, self.anna.field(counter)
        before = field.input_value()
        gm.chip("Select: Wren").check()
        gm.tap(button, gm.page.locator("#several"))
        expect(field).not_to_have_value(before)
        self.everyone_reads("Wren", f"{before} → ")
        expect(self.anna.latest).to_contain_text("GM")
        gm.tap("Undo", gm.latest)
        expect(field).to_have_value(before)
        gm.chip("Select: Wren").uncheck()

    def pizza(self, what):
        for screen in self.screens:
            screen.allow(OUTAGES).page.evaluate("window.neverReloaded = true")
        with ExitStack() as sleeping:
            for phone in self.screens[2:]:
                sleeping.enter_context(phone.asleep())
            self.server.kill()
            try:
                expect(self.display.connection).to_have_text("Offline")
            finally:
                self.server.start()
            self.faces(3)
            self.gm.tap(self.gm.roll_button(what, self.gm.member("Brann")))
            expect(self.display.latest).to_contain_text(f"Brann {what}")
        self.everyone_reads("Brann", what)
        for screen in (self.display, self.anna, self.vera):
            screen.expect_a_fresh_load()
        assert all(screen.page.evaluate("window.neverReloaded") for screen in self.screens)

    def lose_the_cookies(self):
        gm, lada = self.gm, self.lada
        lada.page.goto("about:blank")
        lada.context.clear_cookies()
        gm.tap(gm.page.locator("#seats").get_by_role("link", name="Лада"))
        expect(gm.find("img", "QR code of this seat")).to_be_in_viewport()
        lada.take_seat(gm.find("textbox", "Seat link").input_value())
        expect(lada.field("Name").first).to_have_value("Веснянка")
        gm.tap(gm.find("link", "Dashboard"))
        expect(gm.member("Веснянка")).to_be_visible()
        gm.ready()

    def end(self):
        gm = self.gm
        gm.chip("Secret").check()
        gm.say("The bells are a lie")
        expect(gm.latest).to_contain_text("The bells are a lie")
        gm.tap("End the session")
        with gm.page.expect_download() as download:
            gm.tap(gm.find("link", "Download the campaign"))
        assert "Веснянка" in json.dumps(json.loads(download.value.path().read_bytes()), ensure_ascii=False)

        gm.tap(gm.find("link", "Recap"))
        gm.ready().tap("Copy for a chat")
        expect(gm.alert).to_have_text("Copied")
        chat = gm.context.new_page()
        chat.set_content("<textarea></textarea>")
        chat.get_by_role("textbox").press("ControlOrMeta+V")
        expect(chat.get_by_role("textbox")).to_have_value(re.compile("Ильза"))
        assert "The bells are a lie" not in chat.get_by_role("textbox").input_value()


def test_a_night_of_godbound(device, faces, server):
    def make_a_hero(phone):
        phone.find("combobox", "Dexterity").select_option(label="16")
        for fact, text in {"Origin": "Дочь паромщика", "Profession": "Лоцман", "Affiliation": "Гильдия"}.items():
            phone.find("textbox", fact).fill(text)

    night = Night(device, faces, server)
    night.begin("Godbound")
    night.seat_everyone(make_a_hero, "Strength")
    gm, vera = night.gm, night.vera
    night.one_tap_rolls("Dexterity", 14)
    expect(night.display.latest).to_contain_text("14, needs 5")

    night.ask("Evasion")
    gm.field("Harm, for a save").fill("4")
    gm.chip("A success only halves the harm").check()
    night.everyone_answers("Evasion", [20, 2, 20, 20, 1])
    vera.tap(vera.button("Commit [essence] and succeed", vera.page.locator("#prompts")))
    expect(vera.fold("Essence")).to_contain_text("1/2")
    gm.tap("Apply the harm")
    expect(vera.field("Хиты")).to_have_value("7")

    night.real_dice_and_a_blind_roll("Charisma", "17", "Wisdom")
    night.harm_the_wrong_hero("Damage", "Hit points")
    night.pizza("Spirit")
    night.lose_the_cookies()
    gm.tap("All or none", gm.page.locator("#several"))
    gm.field("Amount for the selected").fill("3")
    gm.tap("+ XP")
    expect(vera.field("XP")).to_have_value("3")
    night.end()


def test_a_night_of_polymorph(device, faces, server):
    def make_an_expert(phone):
        phone.find("radio", "Expert").check()
        phone.find("combobox", "Class").fill("Маг")
        phone.find("combobox", "Feature").first.fill("Огонь")

    night = Night(device, faces, server)
    night.begin("Polymorph")
    night.seat_everyone(make_an_expert, "Conflict")
    gm, vera, display = night.gm, night.vera, night.display
    night.one_tap_rolls("Mental", 2)

    gm.button("Raise Darkness").click(click_count=6)  # Five players.
    expect(vera.find("status", "Darkness")).to_contain_text(vera.t("Twilight"))
    faces(4)
    vera.tap(vera.roll_button("Mental"))
    expect(display.latest).to_contain_text("Price?")
    vera.field("What it costs").fill("гаснет факел")
    vera.tap("Pay the [price]")
    night.everyone_reads("Success at a [price]", "гаснет факел")

    expect(vera.roll_button("Mental")).to_contain_text("75%")  # At a price.
    ground = "getComputedStyle(document.body).getPropertyValue('--accent')"
    twilight = display.page.evaluate(ground)
    gm.button("Raise Darkness").click(click_count=5)
    for screen in night.screens:
        expect(screen.find("status", "Darkness")).to_contain_text(screen.t("Grim"))
        expect(screen.find("status", "Darkness")).to_contain_text("11")
    expect(vera.roll_button("Mental")).not_to_contain_text("75%")
    assert display.page.evaluate(ground) != twilight

    night.ask("Physical")
    night.everyone_answers("Physical", [3, 2, 3, 3, 3])
    night.real_dice_and_a_blind_roll("Mental", "3", "Resistance")
    night.harm_the_wrong_hero("+ Danger", "Danger")
    night.pizza("Conflict")
    night.lose_the_cookies()
    night.end()
