"""What leaves the screen: Chromium's own PDF, read back with pypdf, and the recap on the clipboard."""

import re
from io import BytesIO

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import PHONE


@pytest.fixture
def printed():
    """`printed(screen, "A4")` gives the number of pages and their text."""

    def read(screen, paper="A4"):
        pages = PdfReader(BytesIO(screen.page.pdf(format=paper))).pages
        return len(pages), " ".join(word for page in pages for word in page.extract_text().split())

    return read


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_new_character_and_a_blank_sheet_each_fit_one_page(game, device, printed, language):
    anna = game.anna
    if game.system == "polymorph":  # Mazes has the fullest sheet.
        field = re.search(r'data-save="([^"]*/game/)"', game.gm.read(game.gm.url("settings")))[1]
        game.gm.post(field, value="mazes")
    screen = device(anna, anna.url("print", anna.character), size=PHONE, language=language, color_scheme="dark")
    for paper in ("A4", "Letter"):
        pages, text = printed(screen, paper)
        assert pages == 1
        assert "Ильза" in text and "Анна" in text and screen.t("Notes") in text
        assert screen.t("Back to the sheet") not in text

    screen.tap(screen.find("link", "Blank sheet"))
    screen.page.wait_for_url("**" + anna.url("print_blank"))
    for paper in ("A4", "Letter"):
        pages, text = printed(screen, paper)
        assert pages == 1
        assert "Ильза" not in text and screen.t("Notes") in text


def test_a_long_sheet_flows_on_and_loses_no_word(game, device, printed):
    anna = game.anna
    items, words = [f"Вещь{place}ё" for place in range(15)], [f"слово{place}й" for place in range(1500)]
    for name in items:
        anna.do("add_to_sheet", anna.character, "item", name=name)
    anna.do("edit", "character", anna.character, "notes", value=" ".join(words))

    screen = device(anna, anna.url("print", anna.character))
    pages, text = printed(screen)
    assert pages > 2
    assert {*items, *words} - set(text.split()) == set()

    screen.chip("With private notes").uncheck()
    for reader in (screen, device(game.boris, anna.url("print", anna.character))):
        text = printed(reader)[1]
        assert items[-1] in text and "слово" not in text


def test_the_print_button_opens_the_browsers_dialog(godbound, device):
    screen = device(godbound.anna, godbound.anna.url("print_blank"))
    screen.page.evaluate("addEventListener('beforeprint', () => (document.title = 'printing'))")
    screen.tap("Print")
    expect(screen.page).to_have_title("printing")


def test_the_recap_stays_current_and_is_copied_on_plain_http(polymorph, device):
    gm, anna = polymorph.gm, polymorph.anna
    gm.do("start_session")
    screen = device(anna, anna.url("recap"), size=PHONE)
    assert screen.page.evaluate("navigator.clipboard") is None
    anna.do("say", text="Спускаемся <вниз>")
    expect(screen.page.get_by_role("listitem").filter(has_text="Спускаемся <вниз>")).to_be_visible()
    screen.tap("Copy for a chat")
    expect(screen.page.get_by_text("Copied")).to_be_visible()

    screen.open(anna.home).part("Notes").field("Notes").press("Control+V")
    expect(screen.field("Notes")).to_have_value(
        re.compile(r"^The Salt Barrow · Game session 1\n[^*]*: Спускаемся <вниз>")
    )
