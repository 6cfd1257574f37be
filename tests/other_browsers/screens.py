"""A window of either engine, as its user knows it: things have a role and a name."""

import json
import time
from pathlib import Path
from urllib.parse import urlsplit

from tests.browser.screens import PATIENCE
from tests.other_browsers.drivers import DriverError

FIND = Path(__file__).with_name("find.js").read_text(encoding="utf-8")
# Pages are ready once their scripts have run and, if they follow the table, have heard from it.
READY = """() => document.readyState === "complete"
  && (!document.body.dataset.feed || document.documentElement.dataset.connection === "live")
  && !document.querySelector("[data-lazy]:not(details:not([open]) *)")"""
DRAWN = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
ENTER = "\ue007"


class Screen:
    def __init__(self, window, origin):
        self.window, self.origin = window, origin

    def run(self, function, argument=None):
        return self.window.run(f"({function})({json.dumps(argument)})")

    def click(self, x, y):
        presses = [{"type": step, "button": 0} for step in ("pointerDown", "pointerUp")]
        self.window.act(
            {"type": "pointer", "id": "mouse", "actions": [{"type": "pointerMove", "x": x, "y": y}, *presses]}
        )

    def type(self, text):
        presses = [{"type": step, "value": key} for key in text.replace("\n", ENTER) for step in ("keyDown", "keyUp")]
        self.window.act({"type": "key", "id": "keyboard", "actions": presses})

    def until(self, condition, what):
        deadline, trouble = time.monotonic() + PATIENCE / 1000, ""
        while time.monotonic() < deadline:
            try:
                if met := condition():
                    return met
            except DriverError as error:  # The page may have been on its way out.
                trouble = error
            time.sleep(0.1)
        raise AssertionError(f"Waited in vain for {what}. {trouble}\nThe page says:\n{' '.join(self.text.split())}")

    def open(self, address):
        """Only the path is followed: an invitation names the machine's address on its network."""
        self.window.go(self.origin + urlsplit(address).path)
        return self.ready()

    def ready(self):
        self.until(lambda: self.run(READY), "the page to be live")
        return self

    def look(self, role, name, **how):
        return self.run(FIND, {"role": role, "name": name, **how})

    def find(self, role, name, **how):
        return self.until(lambda: self.look(role, name, **how), f"the {role} {name}")

    def tap(self, name, role="button", within=None):
        self.find(role, name, within=within)
        self.ready().find(role, name, within=within, reach=True)
        # Firefox aims a click at what it last painted, which may be from before that scroll.
        place = self.drawn().find(role, name, within=within, reach=True)
        self.click(place["x"], place["y"])

    def write(self, label, text):
        self.tap(label, "field")
        self.type(text)

    def turn_to(self, tab):
        """For a page that shows its parts one at a time at this width."""
        if self.look("tab", tab):
            self.tap(tab, "tab")

    def shows(self, label, value):
        self.until(lambda: self.find("field", label)["value"] == value, f"{label} to be {value!r}")

    def logs(self, *texts):
        self.until(lambda: all(text in self.log for text in texts), f"{texts} in the log")

    def says(self, text):
        self.until(lambda: text in self.text, repr(text))

    def drawn(self):
        self.run(DRAWN)
        return self

    @property
    def log(self):
        return " ".join(self.find("log", "Log")["text"].split())

    @property
    def text(self):
        return self.run("() => document.body.innerText")
