from django.http import Http404, HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sheets.inputs import Refusal, Text, read
from sheets.people.access import command, load_row, told
from sheets.records.journal import Pen
from table.models import Note, Opponent
from table.stage import commands


def _done() -> HttpResponse:
    return told(_("It is on the stage. You can take it off from the dashboard."))


def _load(pen: Pen, kind: str, pk: int) -> Note | Opponent:
    row = load_row(pen, kind, pk)
    if not isinstance(row, Note | Opponent):
        raise Http404
    if row.deleted:
        raise Refusal(_("This has just been deleted, so it was not shown."))
    return row


@command(gm=True)
def show_title(request: HttpRequest, pen: Pen) -> HttpResponse | None:
    commands.show_title(pen, read(Text(), request.POST.get("name")))
    return None if request.POST.get("screen") == "dashboard" else _done()


@command(gm=True)
def show_picture(request: HttpRequest, pen: Pen, kind: str, pk: int) -> HttpResponse:
    commands.show_picture(pen, _load(pen, kind, pk))
    return _done()


@command(gm=True)
def show_text(request: HttpRequest, pen: Pen, kind: str, pk: int) -> HttpResponse:
    page = _load(pen, kind, pk)
    if not isinstance(page, Note):  # An opponent's text is the GM's own.
        raise Http404
    commands.show_text(pen, page)
    return _done()
