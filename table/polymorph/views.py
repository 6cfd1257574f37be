from django.http import HttpRequest

from sheets.access import command
from sheets.journal import Pen
from table.polymorph import commands


@command(gm=True, system="polymorph")
def rest(request: HttpRequest, pen: Pen) -> None:
    commands.rest(pen)
