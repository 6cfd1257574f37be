from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from sheets.characters.party import Party
from sheets.inputs import asked
from sheets.people.access import command, load_row, page
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_page
from table.polymorph.prices import commands, waiting

PAGE_SIZE = 50


@page(gm=True, system="polymorph")
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    """With `at`, it opens at the page that has this price."""
    found, at = waiting.seen_by(viewer), asked(request, "at")[:9]
    number = asked(request, "page") or (at.isdecimal() and found.filter(pk__gt=int(at)).count() // PAGE_SIZE + 1)
    leaf = Paginator(found, PAGE_SIZE).get_page(number)
    party = Party(viewer.campaign)
    prices = waiting.with_events(viewer, party, leaf)
    return render_page(request, viewer, "table/polymorph/prices.html", party=party, leaf=leaf, prices=prices)


@command(gm=True, system="polymorph")
def call_in(request: HttpRequest, pen: Pen, pk: int) -> None:
    commands.call_in(pen, load_row(pen, "price", pk))
