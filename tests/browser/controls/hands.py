"""A screen that notes what its user has worked: the routes that their taps reached, and the choices that they made."""

import re
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.screens import PATIENCE, Screen
from tests.table.routes import picture

ASK = "\n" + Path(__file__).with_name("controls.js").read_text(encoding="utf-8").strip().removesuffix(";")


def route_of(address):
    return resolve(urlsplit(address).path).url_name


@dataclass
class Control:
    """A checkbox, select or switch, as it was when the page was asked."""

    selector: str
    kind: str  # The same for the same control of another row.
    label: str
    stores: bool  # It posts by itself. Any other is a choice, which feeds a form, a roll or the page.
    name: str
    form: str | None
    value: bool | str
    options: list | None
    usable: bool

    @property
    def choice(self):
        """What a step calls it: `ROUTE:NAME` in a form, and otherwise `:NAME`."""
        return f"{route_of(self.form) if self.form else ''}:{self.name}"

    @property
    def other_value(self):
        """A select's empty option comes first, as that is the one that gets mistaken for no answer."""
        if self.options is None:
            return not self.value
        return min((each for each in self.options if each != self.value), key=bool, default=None)


class Hand(Screen):
    """`send`, `enter`, `save` and `upload` wait for a write to succeed. `press` is for what only changes the page.

    It uses keys: after a click, whatever the feed moves under the pointer rests, and would lose the next one.
    """

    person = None

    def __init__(self, context, language):
        super().__init__(context, language)
        self.worked, self.met = set(), set()
        self.page.on("dialog", lambda dialog: dialog.accept())

    def go(self, route, *args):
        return self.open(self.person.url(route, *args))

    def at(self, selector):
        return self.page.locator(selector)

    def controls(self):
        found = [Control(**each) for each in self.page.evaluate(f"() => ({ASK}).all()")]
        self.met |= {each.choice for each in found if not each.stores}
        return found

    def unfold_all(self):
        self.page.evaluate(f"patience => ({ASK}).unfold(patience)", PATIENCE)

    def reveal(self, selector):
        """The control as it is now, with everything unfolded, or None if it is gone."""
        found = self.page.evaluate(f"given => ({ASK}).reveal(...given)", [selector, PATIENCE])
        return found and Control(**found)

    def unfold(self, name, within=None):
        """Opens a fold or an editor, unless it is open, and returns it."""
        summary = self.fold(name, within).filter(visible=True).first
        fold = summary.locator("..").element_handle()
        if fold.get_attribute("open") is None:
            summary.press("Enter")
        return self.at(f"#{key}") if (key := fold.get_attribute("id")) else summary.locator("..")

    def press(self, button, within=None):
        button = (self.button(button, within) if isinstance(button, str) else button).first
        expect(button).to_be_enabled()
        button.press("Enter")

    @contextmanager
    def writing(self, *, look=True):
        """What is done within must post, and the server must take it."""
        if look:
            self.controls()
        with self.page.expect_request(lambda request: request.method == "POST") as sent:
            yield
        route, answer = route_of(sent.value.url), sent.value.response()
        assert answer.status < 400, f"{route} answered {answer.status}: {answer.text()[:300]}"
        self.worked.add(route)
        if route == "edit":
            self.worked.add("edit:{kind}.{field}".format(**resolve(urlsplit(sent.value.url).path).kwargs))

    @contextmanager
    def leaving(self):
        """What is done within leads to another page."""
        with self.page.expect_event("load"):
            yield
        self.ready()

    def send(self, button, within=None):
        with self.writing():
            self.press(button, within)

    def leave_by(self, button, within=None):
        with self.leaving():
            self.send(button, within)

    def download(self, button):
        with self.page.expect_download() as download:
            self.send(button)
        return download.value.path().read_bytes()

    def box(self, label, within=None):
        """By the start of its label."""
        start = re.compile(rf"^\s*{re.escape(label)}(?![a-z])")
        return (within or self.page).get_by_label(start).and_(self.at("input:visible, textarea:visible")).first

    def type(self, label, text, within=None):
        self.box(label, within).fill(text)

    def enter(self, label, text, within=None):
        self.type(label, text, within)
        with self.writing():
            self.page.keyboard.press("Enter")

    def save(self, label, text, within=None):
        """For a field that saves itself when it is left."""
        with self.writing():
            self.type(label, text, within)
            self.box(label, within).blur()

    def upload(self, label, file=None):
        """A path, or bytes. With neither, a picture."""
        if not isinstance(file, Path):
            file = {"name": "file", "mimeType": "application/octet-stream", "buffer": file or picture().read()}
        self.box(label).set_input_files(file)

    def moved(self, control):
        """Notes a choice as made, and returns it."""
        self.worked.add(Control(**control.evaluate(f"control => ({ASK}).describe(control)")).choice)
        return control

    def tick(self, name, within=None, *, on=True):
        box = self.moved(self.find("checkbox", name, within).first if isinstance(name, str) else name)
        expect(box).to_be_checked(checked=not on)
        box.press("Space")
        expect(box).to_be_checked(checked=on)

    def untick(self, name, within=None):
        self.tick(name, within, on=False)

    def choose(self, name, option, within=None):
        """By the start of the option's text."""
        select = self.moved(self.find("combobox", name, within).first)
        wanted = select.locator("option", has_text=re.compile(rf"^\s*{re.escape(option)}")).first
        select.select_option(element=wanted.element_handle())

    def reads(self, *texts, within=None, but=()):
        """The page comes to hold these, and not those."""
        for text in texts:
            expect(within or self.at("body")).to_contain_text(text)
        for text in but:
            expect(within or self.at("body")).not_to_contain_text(text)

    def logs(self, *texts, but=()):
        self.reads(*texts, within=self.latest, but=but)

    def holds(self, label, value, within=None):
        expect(self.box(label, within)).to_have_value(value)
