"""A request finds its player on any page, and every way to answer it obeys Secret."""

from playwright.sync_api import expect

from tests.browser.screens import PHONE


def test_a_request_reaches_any_page_and_takes_real_dice(godbound, device):
    anna, display = device(godbound.anna, size=PHONE), device(path=godbound.display)
    anna.chip("Secret").check()
    for page, face in [("reference", "17"), ("table", "18")]:
        anna.open(godbound.anna.url(page))
        godbound.gm.do("ask", what="spirit", characters=godbound.anna.character)
        anna.field("Real dice: type the faces, then tap the roll").fill(face)
        expect(anna.chip("Secret")).to_be_checked()
        anna.tap(anna.roll_button("Spirit"))
        expect(anna.page.get_by_text(f"{face}, needs 14")).to_be_visible()
        expect(anna.roll_button("Spirit")).to_have_count(0)
    godbound.gm.do("say", text="and that is all")
    expect(display.latest).to_contain_text("and that is all")
    expect(display.entries.filter(has_text="needs 14")).to_have_count(0)


def test_a_secret_roll_for_them_shows_once_it_is_revealed(godbound, device, faces):
    gm, display = device(godbound.gm), device(path=godbound.display)
    godbound.gm.do("ask", what="spirit", characters=godbound.anna.character)
    gm.chip("Secret").check()
    faces(17)
    gm.tap("Roll for them")
    expect(gm.latest).to_contain_text("17, needs 14")
    for number in range(13):
        godbound.gm.do("say", text=f"Line {number}")
    expect(display.latest).to_contain_text("Line 12")
    expect(display.page.get_by_text("17, needs 14")).to_have_count(0)
    gm.tap("Reveal to all")
    expect(display.latest).to_contain_text("17, needs 14")
    expect(display.page.get_by_text("17, needs 14")).to_be_in_viewport()
