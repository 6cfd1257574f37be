"""What fits on an upright tablet, whose two columns are each as narrow as a phone."""

from playwright.sync_api import expect

TABLET = {"width": 768, "height": 1024}
CUT = "(names) => names.filter((name) => name.scrollWidth > name.clientWidth).map((name) => name.textContent)"
LINES = """(element) => {
  const text = document.createRange();
  text.selectNodeContents(element);
  return text.getClientRects().length;
}"""


def test_the_actions_are_named_in_full(polymorph, device):
    names = device(polymorph.anna, size=TABLET, language="ru").page.locator(".play .actions .roll-name")
    assert "Сопротивление" in names.all_inner_texts()
    assert names.evaluate_all(CUT) == []


def test_play_stays_in_view_beside_a_long_sheet(godbound, device):
    page = device(godbound.anna, size=TABLET).page
    page.locator("#lasting").evaluate("(column) => (column.lastElementChild.style.paddingTop = '200rem')")
    page.locator(".sheet-tools > .keep").scroll_into_view_if_needed()
    expect(page.locator("#vitals")).to_be_in_viewport()


def test_the_displays_address_is_on_one_line(polymorph, device):
    display = device(path=polymorph.display, size=TABLET)
    assert display.page.locator("#invitation .address").evaluate(LINES) == 1
