"""Putting things on the stage. Taking one off is an edit of `shown`."""

from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.records.journal import Pen
from table.models import Note, Opponent, Stage


def _show(pen: Pen, name: str, text: str = "", picture_id: int | None = None) -> None:
    """Put it in place of whatever is there."""
    stage = Stage.objects.filter(campaign=pen.campaign).last()
    if stage is None:
        pen.add(stage := Stage(campaign=pen.campaign), undoable=False)
    if not stage.is_shown:
        pen.store(stage, shown=False)  # It may only have been taken back.
    pen.set(stage, name=name, text=text, picture_id=picture_id, entry=0, shown=True)
    if pen.has_changes:
        pen.event("stage" if name else "stage_picture", name=name)


def show_title(pen: Pen, title: str) -> None:
    _show(pen, title)


def show_picture(pen: Pen, row: Note | Opponent) -> None:
    """The table may see a face before it knows whose it is, so only a name that everyone knows goes with it."""
    if not row.picture_id:
        raise Refusal(_("There is no picture to show. It may have just been removed."))
    _show(pen, row.name if row.is_shown else "", picture_id=row.picture_id)


def show_text(pen: Pen, page: Note) -> None:
    """The page itself stays as hidden as it was."""
    _show(pen, page.name, page.text)


def clear(pen: Pen) -> None:
    """Take off whatever is there. The caller writes the event."""
    for stage in Stage.objects.filter(campaign=pen.campaign, shown=True):
        pen.set(stage, shown=False)
