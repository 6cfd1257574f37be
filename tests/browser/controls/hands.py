"""A screen that notes what its user has worked: the routes that their taps reached, and the choices that they made."""

import re
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from urllib.parse import urlsplit

from django.urls import resolve
from playwright.sync_api import expect

from tests.browser.screens import Screen
from tests.table.routes import picture

ASK = "\n" + Path(__file__).with_name("controls.js").read_text(encoding="utf-8").strip().removesuffix(";")
SPACED_COLON = r"\s*:"


def route_of(address):
    return resolve(urlsplit(address).path).url_name


def starting(words):
    """In either case, as CSS gives some labels their capital."""
    return re.compile(rf"^\s*{re.escape(words).replace(':', SPACED_COLON)}(?![a-z])", re.IGNORECASE)


@dataclass(frozen=True)
class Control:
    """A checkbox, select or switch, as it was when the page was asked."""

    selector: str
    folds: list = field(compare=False)  # Those that load it.
    kind: str | None  # Shared by the same control of other rows. A choice, which stores nothing itself, has none.
    label: str
    name: str
    form: str | None
    value: bool | str
    options: list | None = field(compare=False)

    def showing(self, value):
        return replace(self, value=value)

    @property
    def choice(self):
        """What a step calls it: `ROUTE:NAME` in a form, and otherwise `:NAME`."""
        return f"{route_of(self.form) if self.form else ''}:{self.name}"

    @property
    def other_value(self):
        """A select's empty option, which gets mistaken for no answer. Otherwise its neighbour."""
        if self.options is None:
            return not self.value
        if len(self.options) < 2:
            return None
        if self.value and "" in self.options:
            return ""
        return self.options[self.options.index(self.value) - 1]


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

    def find(self, role, name, within=None):
        return (within or self.page).get_by_role(role, name=starting(name))

    def at(self, selector):
        return self.page.locator(selector)

    def ask(self, function, *args):
        """Calls one of controls.js."""
        return self.page.evaluate(f"args => ({ASK}).{function}(...args)", list(args))

    def meet(self, described):
        controls = [Control(**each) for each in described]
        self.met |= {each.choice for each in controls if not each.kind}
        return controls

    def controls(self):
        return self.meet(self.ask("all"))

    def survey(self, address):
        """Where an address leads, that page's controls with those of its editors, and its links."""
        found = self.ask("survey", address)
        return found["path"], self.meet(found["controls"]), found["links"]

    def reached(self, address):
        match = resolve(urlsplit(address).path)
        self.worked.add(match.url_name)
        if match.url_name == "edit":
            self.worked.add("edit:{kind}.{field}".format(**match.kwargs))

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
        self.controls()
        button.press("Enter")

    @contextmanager
    def writing(self):
        """What is done within must post, and the server must take it."""
        with self.page.expect_request(lambda request: request.method == "POST") as sent:
            yield
        answer = sent.value.response()
        assert answer.status < 400, f"{route_of(answer.url)} answered {answer.status}: {answer.text()[:300]}"
        self.reached(answer.url)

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
        return (
            (within or self.page).get_by_label(starting(label)).and_(self.at("input:visible, textarea:visible")).first
        )

    def type(self, label, text, within=None):
        self.box(label, within).fill(text)

    def enter(self, label, text, within=None):
        self.type(label, text, within)
        self.controls()
        with self.writing():
            self.box(label, within).press("Enter")

    def save(self, label, text, within=None):
        """For a field that saves itself when it is left."""
        with self.writing():
            self.type(label, text, within)
            self.box(label, within).blur()

    def upload(self, label, *files):
        """Paths, or one file's bytes. With neither, a picture."""
        [first, *_others] = files or [picture().read()]
        made = {"name": "file", "mimeType": "application/octet-stream", "buffer": first}
        self.box(label).set_input_files(files if isinstance(first, Path) else made)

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
        wanted = select.locator("option", has_text=starting(option)).first
        select.select_option(element=wanted.element_handle())

    def reads(self, *texts, within=None, but=()):
        """The page comes to hold these, and not those."""
        for text in texts:
            expect(within or self.at("body")).to_contain_text(text)
        for text in but:
            expect(within or self.at("body")).not_to_contain_text(text)

    def logs(self, *texts, but=()):
        self.reads(*texts, within=self.latest, but=but)

    def logged(self, button, within=None):
        """Sends, and returns the entry that this makes."""
        with self.writing():
            before = self.latest.get_attribute("id")
            self.press(button, within)
        expect(self.latest).not_to_have_id(before)
        return self.latest

    def holds(self, label, value, within=None):
        expect(self.box(label, within)).to_have_value(value)
