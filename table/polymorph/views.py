from django.http import HttpRequest

from sheets.people.access import command
from sheets.records.journal import Pen
from table.polymorph import commands


@command(gm=True, system="polymorph")
def rest(request: HttpRequest, pen: Pen) -> None:
    commands.rest(pen)
