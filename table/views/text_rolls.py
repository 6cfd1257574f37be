"""Rolling dice that stand in a text."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from sheets.inputs import Text, is_on, read
from sheets.people.access import command, refused
from sheets.records import rows
from sheets.records.journal import Pen
from sheets.records.viewer import Viewer
from table import audience, text_rolls
from table.views.rolls import MAX_MESSAGE, result_of


@command()
def roll(request: HttpRequest, pen: Pen, kind: str, pk: int, field: str) -> HttpResponse | None:
    """A row that is hidden gets the same refusal as one that does not exist."""
    model, written = rows.kinds().get(kind), read(Text(MAX_MESSAGE, as_is=True), request.POST.get("roll"))
    row = rows.in_campaign(model, pen.campaign).filter(pk=pk).first() if model else None
    found = text_rolls.found_in(Viewer(pen.campaign, pen.seat), row, field, written) if row else None
    if not row or not found:
        return refused(request, _("These dice are no longer in that text, so nothing was rolled."), 404)
    chosen = audience.ticked(request.POST)
    rolled = text_rolls.roll_in(pen, row, field, found, chosen, in_aside=is_on(request.GET, "aside"))
    return result_of(request, pen, rolled.event)
