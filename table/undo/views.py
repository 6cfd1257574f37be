"""The Undo and Void buttons."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.shortcuts import get_object_or_404

from sheets.inputs import is_on
from sheets.models import Event
from sheets.people.access import as_asked, command
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table.undo.commands import InTheWay, take_back
from table.undo.plan import counts


def _load(pen: Pen, **which: object) -> Event:
    return get_object_or_404(Viewer(pen.campaign, pen.seat).events().select_related("roll", "character"), **which)


def _take_back(request: HttpRequest, pen: Pen, entry: Event, again: bool = False) -> None:
    page = as_asked(request, Viewer(pen.campaign, pen.seat))
    try:
        take_back(pen, entry, again=again, together=request.GET.get("together", ""), page=page)
    except InTheWay as refusal:
        terms = {"screen": page.role, "restore": again, "together": refusal.together}
        refusal.offer = f"{request.path}?{urlencode(terms)}"
        raise


@command()
def undo(request: HttpRequest, pen: Pen, seq: int) -> None:
    _take_back(request, pen, _load(pen, seq=seq, undoable=True))


@command(gm=True)
def void(request: HttpRequest, pen: Pen, seq: int) -> None:
    """Strike a roll out with what it dealt or cost. Counting it again pays its cost, and leaves its harm to apply."""
    entry = _load(pen, seq=seq, roll__isnull=False)
    again = is_on(request.POST, "restore") or is_on(request.GET, "restore")
    if counts(entry) != again:
        _take_back(request, pen, entry, again)
