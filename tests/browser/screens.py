"""A page as its user knows it: things have a role and a name, in the user's language."""

import re
import time
from contextlib import contextmanager

from django.utils import translation
from playwright.sync_api import expect

from sheets.terms import phrase

HOST = "gm.test"
PATIENCE = 20_000  # Milliseconds. Only a failing test waits this long.
PHONE = {"width": 390, "height": 844}
LAPTOP = {"width": 1366, "height": 768}
FOLLOWING = 4  # The DOM's Node.DOCUMENT_POSITION_FOLLOWING.

# What Chromium and htmx print by themselves when a request is refused, and when the network fails.
REFUSALS = r"status of 4(09|22)|Status Error Code 4(09|22)"
OUTAGES = r"net::ERR_|WebSocket connection to|htmx:(sendError|afterRequest|timeout|sendAbort)"

# The page, a line for each element and text, without what belongs to this one visit.
OUTLINE = """() => {
  const own = /^(open|style|tabindex|data-(online|pinned|cursor|now|csrf)|aria-(expanded|describedby|live)|class)$/;
  const lines = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data.trim() ? [node.data.trim()] : [];
    if (node.matches("[data-keep], [name=csrfmiddlewaretoken], #log-more, #log > :nth-child(n+31)")) return [];
    if (node.matches(".sheet-screen #log > :nth-child(n+11)")) return [];
    const attributes = [...node.attributes].filter(({ name }) => !own.test(name)).map((a) => `${a.name}=${a.value}`);
    const classes = [...node.classList].filter((name) => name !== "new" && !name.startsWith("htmx-"));
    const head = [node.nodeName, ...classes, ...attributes.sort(), node.value, node.checked].join(" ");
    return [head, ...[...node.childNodes].flatMap(lines)];
  };
  return lines(document.body);
}"""

# The words and controls that a field's note lies over, and whether it is off the screen or far from its field.
UNDER_THE_NOTE = """(control) => {
  const note = document.getElementById(control.getAttribute("aria-describedby"));
  const own = note.getBoundingClientRect();
  const meets = (b) => own.left < b.right && b.left < own.right && own.top < b.bottom - 1 && b.top < own.bottom - 1;
  const parts = [...document.querySelectorAll("main :is(input, button, label, summary, .caption):not(.sr, .note *)")];
  const under = parts.filter((it) => it !== control && it.checkVisibility() && meets(it.getBoundingClientRect()));
  const astray = own.left < 0 || own.right > innerWidth || own.top - control.getBoundingClientRect().bottom > 100;
  return [...under.map((each) => each.outerHTML), ...(astray ? ["astray"] : [])];
}"""

LOAD_FOLDS = """async () => {
  const folds = [...document.querySelectorAll("details:not([open]):has([data-lazy])")];
  for (const fold of folds) fold.open = true;
  while (document.querySelector("[data-lazy]")) await new Promise((wake) => setTimeout(wake, 50));
  for (const fold of folds) fold.open = false;
}"""


class Screen:
    """Names are given in English and looked up in the catalogue. `page` is Playwright's."""

    def __init__(self, context, language):
        self.context, self.language = context, language
        self.console, self.allowed, self.taps = [], [], 0
        context.on("console", lambda message: self.console.append(f"{message.text} ({message.location['url']})"))
        context.on("weberror", lambda error: self.console.append(f"Uncaught: {error.error.stack}"))
        self.page = context.new_page()

    def allow(self, *patterns):
        """Lets the console hold these."""
        self.allowed += patterns
        return self

    @property
    def complaints(self):
        return [line for line in self.console if not any(re.search(pattern, line) for pattern in self.allowed)]

    def open(self, path):
        self.page.goto(path)
        return self.ready()

    def reload(self):
        self.page.reload()
        return self.ready()

    def ready(self):
        """Waits until a page that follows the table has heard from it."""
        self.page.wait_for_load_state()
        self.page.wait_for_selector("[data-connection=live], [data-connection=polling], body:not([data-feed])")
        self.page.wait_for_selector("[data-lazy]:not(details:not([open]) *)", state="detached")
        return self

    def until(self, condition):
        """For what `expect` cannot see. Returns whether it came true, for the caller to assert."""
        deadline = time.monotonic() + PATIENCE / 1000
        while not (met := condition()) and time.monotonic() < deadline:
            self.page.wait_for_timeout(50)
        return met

    def another_tab(self, path):
        return Screen(self.context, self.language).open(path)

    def expect_a_fresh_load(self):
        """It comes to equal the same page loaded anew."""
        tab = self.another_tab(self.page.url)
        for screen in (self, tab):
            screen.page.evaluate(LOAD_FOLDS)
        fresh = tab.page.evaluate(OUTLINE)
        tab.page.close()
        self.until(lambda: self.page.evaluate(OUTLINE) == fresh)
        assert self.page.evaluate(OUTLINE) == fresh

    @contextmanager
    def asleep(self):
        """No script runs, and on waking the page is told that it is in sight again."""
        tools = self.context.new_cdp_session(self.page)
        tools.send("Debugger.enable")
        tools.send("Debugger.pause")
        yield
        tools.detach()
        self.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")

    def take_seat(self, link):
        self.open(link).tap("Take this seat")
        expect(self.button("Take this seat")).to_have_count(0)
        return self.ready()

    def t(self, english, /, **slots):
        with translation.override(self.language):
            said = translation.gettext(english)
            return phrase(said, **slots) if "[" in said else said % slots if slots else said

    def find(self, role, name, within=None, /, **slots):
        """By the start of its accessible name."""
        start = re.escape(self.t(name, **slots)).replace("/", r"\/").replace(":", r"\s*:")
        return (within or self.page).get_by_role(role, name=re.compile(rf"^\s*{start}(?![a-zа-яё])"))

    def button(self, name, within=None, /, **slots):
        return self.find("button", name, within, **slots)

    def field(self, label, within=None, /, **slots):
        return (within or self.page).get_by_label(self.t(label, **slots), exact=True)

    def roll_button(self, what, within=None):
        return self.button("Roll %(name)s", within, name=self.t(what))

    def fold(self, name, within=None):
        """The summary of a <details>, which has no role of its own."""
        return (within or self.page).locator("summary", has_text=self.t(name))

    def part(self, name):
        """Opens a part of the sheet. A wide screen has no tabs, and shows them all."""
        if (tab := self.find("tab", name)).count():
            tab.click()
        return self

    def line(self, name):
        return self.page.locator(".lasting .listed").filter(has=self.page.get_by_text(name, exact=True))

    def open_editor(self, name):
        """Of the sheet's line with this name. Returns the line, by its id, as the name may change."""
        line = self.page.locator("#" + self.line(name).get_attribute("id"))
        line.locator("summary").first.click()
        self.fold("Edit", line).click()
        expect(line.locator("[data-loaded]")).to_be_visible()
        return line

    def tap(self, target, within=None):
        """A locator, or the name of a button."""
        self.taps += 1
        (self.button(target, within) if isinstance(target, str) else target).click()

    def reach(self, target):
        """Moves the focus to it with Tab alone."""
        element = target.element_handle()
        for _press in range(200):
            place = element.evaluate("it => document.activeElement.compareDocumentPosition(it)")
            if place == 0:
                return target
            self.page.keyboard.press("Tab" if place & FOLLOWING else "Shift+Tab")
        raise AssertionError(f"Tab never gets to {target}")

    def chip(self, name, within=None):
        return (within or self.page).get_by_role("checkbox", name=self.t(name))

    def say(self, text):
        self.field("Roll or say").fill(text)
        self.field("Roll or say").press("Enter")

    def member(self, name):
        """A character's card in the party."""
        return self.page.locator("#party").get_by_role("listitem").filter(has_text=name)

    @property
    def entries(self):
        """Newest first. A phone shows only that one until its log is opened."""
        return self.page.get_by_role("log", include_hidden=True).get_by_role("article", include_hidden=True)

    @property
    def latest(self):
        return self.entries.first

    @property
    def connection(self):
        return self.page.locator(".connection > :visible")

    @property
    def alert(self):
        return self.page.get_by_role("alert")
