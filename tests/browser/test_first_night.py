"""A new campaign, with its adventure and its hints, puts few controls before anyone."""

import re

import pytest
from django.urls import resolve, reverse
from playwright.sync_api import expect

from tests.browser.games import Person
from tests.browser.screens import PHONE
from tests.cast import BORIS

# Those whose middle is on the screen and under nothing else. A chip's box is seen as its label.
IN_VIEW = """() => [...document.querySelectorAll("a[href], button, input, select, textarea, summary")]
  .map((control) => (control.closest(".chip") ?? control))
  .filter((control) => {
    const box = control.getBoundingClientRect();
    const top = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.width > 2 && control.checkVisibility({ visibilityProperty: true }) && control.contains(top);
  })
  .map((control) => control.ariaLabel ?? control.innerText)"""


@pytest.mark.parametrize(
    ("system", "key", "most"), [("godbound", "godbound", (65, 43)), ("polymorph", "basic", (77, 29))]
)
def test_a_first_night_is_no_heavier_than_in_the_release_before(server, device, system, key, most):
    """The limits are what the same count gives in 0.2.0, for the dashboard with four players and for a sheet."""
    gm = Person(server)
    gm.home = gm.post(reverse("new_campaign"), name="First night", system=system, game=key)
    gm.campaign = resolve(gm.home).kwargs["campaign_id"]
    join = re.search(r"/join/[\w-]+/", gm.read(gm.home))[0]
    for name in ("Ann", "Ben", "Cy", "Di"):
        player = Person(server)
        player.post(join, name=name)
        player.campaign = gm.campaign
        player.home = player.do("create_character", **BORIS | {"name": name})
    laptop, phone = device(gm), device(player, size=PHONE)
    for screen, limit in zip((laptop, phone), most, strict=True):
        assert 20 < len(controls := screen.ready().page.evaluate(IN_VIEW)) <= limit, controls

    laptop.page.keyboard.press("Alt+R")
    expect(laptop.field("Whisper to")).to_be_visible()
    laptop.tap("d20")
    expect(phone.latest).to_contain_text("d20")
