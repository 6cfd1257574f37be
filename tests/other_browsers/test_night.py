"""A short night of Godbound: a GM, a phone and a display, all in one engine."""

import warnings

import pytest

from tests import dice
from tests.browser.screens import LAPTOP, PHONE
from tests.other_browsers.drivers import Crashed

# Pasted, as typing it would take minutes. It is about three screens tall.
NOTES = "".join(f"Долг номер {number}\n" for number in range(100))
PASTE = "(text) => document.execCommand('insertText', false, text)"
HAS_RESERVE = "() => performance.getEntriesByType('resource').some(({ name }) => name.includes('/reserve/'))"
WATCH_FOR_ERRORS = """() => {
  window.errors = [];
  addEventListener("error", (event) => errors.push(event.message));
  addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => errors.push(event.violatedDirective));
}"""


def test_a_short_night(device, server, network):
    try:
        gm, phone, display = begin(device)
    except Crashed:  # WebKitGTK 2.50 rarely dies just after Join, for no known reason. A second time fails the test.
        warnings.warn("WebKit crashed, and the night began again", stacklevel=1)
        device.start_afresh()
        gm, phone, display = begin(device)
    for screen in (gm, phone, display):
        screen.run(WATCH_FOR_ERRORS)

    dice.script(20, data=server.data)
    phone.tap("Roll Strength")
    for screen in (display, phone):
        screen.logs("Ilsa", "Strength", "20", "Success")

    phone.write("Hit points", "7\n")  # A click selects the number that is there, so this replaces it.
    assert phone.find("field", "Hit points")["value"] == "7"
    gm.shows("Hit points", "7")

    notes = write_long_notes(phone, gm)

    dice.script(1, data=server.data)
    answer_a_request(phone, gm, display)

    phone.until(lambda: phone.run(HAS_RESERVE), "the reserve")
    network.reachable.remove("phone.test")
    phone.says("The table is closed")
    phone.run("() => document.querySelector('#weapons .listed summary').click()")
    phone.until(lambda: phone.run("() => document.querySelector('#weapons .reading')?.id"), "a line from the reserve")
    gm.write("Roll or say", "Pizza is here\n")
    display.logs("Pizza is here")
    assert "Pizza is here" not in phone.log
    network.reachable.add("phone.test")
    phone.logs("Pizza is here")
    assert phone.ready().log.count("Pizza is here") == 1

    for screen in (gm, phone, display):
        assert screen.run("() => window.errors") == []  # A reload would have lost the list.
    phone.open(phone.run("() => location.href")).shows("Hit points", "5")
    phone.turn_to("Notes")
    phone.shows("Notes", notes)


def begin(device):
    gm, phone, display = device("gm.test", LAPTOP), device("phone.test", PHONE), device("display.test", LAPTOP)
    gm.open("/").write("Campaign name", "The Salt Barrow")
    gm.tap("Godbound", "radio")
    gm.tap("Create the campaign")
    display.open(gm.find("link", "Open the display")["href"]).find("img", "QR code of the invitation")
    phone.open(gm.find("field", "Invitation link")["value"]).write("Your name", "Anna")
    phone.tap("Join")
    phone.write("Name", "Ilsa")
    phone.tap("Create the character")
    phone.find("button", "Roll Strength")
    display.says("Ilsa")
    assert "too old" not in phone.ready().text
    return gm, phone, display


def write_long_notes(phone, gm):
    """Neither a keystroke nor a redraw moves the page, and the field grows to hold its text."""
    phone.turn_to("Notes")
    phone.tap("Notes", "field")
    phone.run(PASTE, NOTES)
    phone.type("The")  # The browser scrolls to the caret.
    before = phone.drawn().find("field", "Notes")
    assert before["top"] < -1000 < 0 < before["bottom"] < PHONE["height"]
    assert before["hidden"] == 0

    phone.type(" end")
    assert phone.drawn().find("field", "Notes")["top"] == pytest.approx(before["top"], abs=2)
    gm.write("Hit points", "5\n")
    phone.logs("7 → 5")
    assert phone.drawn().find("field", "Notes")["top"] == pytest.approx(before["top"], abs=2)
    phone.turn_to("Play")
    return f"{NOTES}The end"


def answer_a_request(phone, gm, display):
    gm.tap("Ask for a roll")
    gm.tap("Ask")
    display.says("Waiting for: Ilsa")
    phone.says("your roll")
    phone.tap("Roll Strength", within="At the table")
    display.logs("Failure")
    assert "Waiting for" not in display.text
