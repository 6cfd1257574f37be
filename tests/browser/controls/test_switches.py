"""Each checkbox, select and switch that stores something is moved both ways, and read back after a reload.

They are found on the pages, and the pages by their links, so a new one needs no line here.
"""

import re

import pytest
from django.db.models import BooleanField

from sheets.records import rows
from tests.browser.controls.claims import claimed
from tests.browser.controls.furnishing import furnish, pages
from tests.browser.screens import REFUSALS

pytestmark = pytest.mark.sweep

# Only a reload counts here, and redrawing every open editor after each move would cost five times as much.
NO_FEED = "document.addEventListener('readystatechange', () => delete document.body.dataset.feed)"


class Sweep:
    """Works one page. Its controls move together, to save reloads. One that fails so is tried again alone."""

    def __init__(self, screen, done, seen):
        self.screen, self.done, self.seen = screen, done, seen
        self.look()

    def look(self):
        self.screen.unfold_all()
        self.now = {each.selector: each for each in self.screen.controls() if each.stores}
        self.seen |= {each.kind: each for each in self.now.values()}

    def work_what_is_new(self):
        """Yields a line for each fault."""
        batch = []
        for control in self.now.values():
            if control.usable and control.other_value is not None and control.kind not in self.done:
                self.done.add(control.kind)
                batch.append(control)
        if not batch:
            return
        batch.sort(key=lambda control: control.options is not None)  # A select may take checkboxes away.
        faults = self.put([(control, control.other_value) for control in batch])
        yield from self.work_what_is_new()
        faults |= self.put([(control, control.value) for control in reversed(batch)])
        for selector, fault in faults.items():
            if control := self.now.get(selector):
                alone = self.put([(control, control.other_value)]) or self.put([(control, control.value)])
                yield from alone.values()
            else:
                yield fault

    def put(self, moves):
        """Makes the moves and reloads. Returns what went wrong, by selector."""
        faults = {control.selector: fault for control, value in moves if (fault := self.move(control, value))}
        self.screen.reload()
        self.look()
        for control, value in moves:
            found = self.now[control.selector].value if control.selector in self.now else "gone"
            if found != value:
                faults.setdefault(control.selector, f"{control.label}: set to {value!r}, but {found!r} after a reload")
        return faults

    def move(self, control, value):
        now = self.screen.reveal(control.selector)
        if not now or not now.usable or now.value == value:
            return f"{control.label}: cannot be set to {value!r}"
        element = self.screen.at(control.selector).first
        try:
            with self.screen.writing(look=False):
                element.press("Space") if now.options is None else element.select_option(value)
        except AssertionError as refusal:
            return f"{control.label}: {refusal}"


def has_controls(html):
    """Beyond those of the bar, which every page has."""
    return re.search(r'type="checkbox"|<select|aria-pressed|role="switch"|data-(editor|load)=', html.partition("<main")[2])


def switches_of_rows():
    for kind, model in rows.kinds().items():
        for field in map(model._meta.get_field, model.editable):
            if field.choices or isinstance(field, BooleanField):
                yield f"edit:{kind}.{field.name}"


def test_what_stores_is_moved_both_ways_and_read_back(godbound, polymorph, hand):
    faults, done, seen = [], set(), {}
    for game in (godbound, polymorph):
        furnish(game)
        for person in (game.anna, game.gm):
            screen = hand(person, path="/healthz").allow(REFUSALS)
            screen.page.add_init_script(NO_FEED)
            for path, html in pages(person).items():
                if has_controls(html):
                    import time;t=time.time();n=len(done)
                    faults += Sweep(screen.open(path), done, seen).work_what_is_new()
                    print(path,len(done)-n,round(time.time()-t,1))
    faults += [f"{seen[kind].label}: never in sight" for kind in seen.keys() - done]
    worked = claimed().union(*(screen.worked for screen in hand.screens))
    faults += [f"{name}: no page showed it. Add its row to `furnish`" for name in set(switches_of_rows()) - worked]
    assert not faults, "\n".join(faults)
