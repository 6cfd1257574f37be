"""What fits on an upright tablet, whose two columns are each as narrow as a phone."""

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


def test_the_displays_address_is_on_one_line(polymorph, device):
    display = device(path=polymorph.display, size=TABLET)
    assert display.page.locator("#invitation .address").evaluate(LINES) == 1
