from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse

from sheets.inputs import asked
from sheets.people.access import command, load_row, page
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from sheets.views.pages import render_page
from table.polymorph.prices import commands, waiting

PAGE_SIZE = 50


@page(gm=True, system="polymorph")
def show(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    leaf = Paginator(waiting.seen_by(viewer), PAGE_SIZE).get_page(asked(request, "page"))
    prices = waiting.with_events(viewer, leaf)
    return render_page(request, viewer, "table/polymorph/prices.html", leaf=leaf, prices=prices)


@command(gm=True, system="polymorph")
def call_in(request: HttpRequest, pen: Pen, pk: int) -> None:
    commands.call_in(pen, load_row(pen, "price", pk))
