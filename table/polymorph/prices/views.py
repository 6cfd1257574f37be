from django.http import HttpRequest

from sheets.people.access import command, load_row
from sheets.records.journal import Pen
from table.polymorph.prices import commands


@command(gm=True, system="polymorph")
def call_in(request: HttpRequest, pen: Pen, pk: int) -> None:
    commands.call_in(pen, load_row(pen, "price", pk))
