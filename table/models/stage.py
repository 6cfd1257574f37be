"""What the GM has put before the whole table."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from sheets import veils
from sheets.models import Portrait, Record
from sheets.models.base import line, text
from sheets.models.record import Glimpse


class Stage(Record):
    """One row a campaign, from its first use. It holds a copy of what was put on it, and so nothing more."""

    file_key = "stage"
    shown_when = "shown"
    public_fields = in_order = ("name", "text", "picture_id", "entry")
    searched = ()
    panels = {
        "dashboard": "table/stage/_control.html",
        **dict.fromkeys(("sheet", "table"), "table/stage/_panel.html"),
        "display": "table/stage/_display.html",
    }
    editable = ("shown",)

    name = line(_("title"))
    text = text(_("text"))
    picture = models.ForeignKey(
        Portrait, models.SET_NULL, null=True, blank=True, related_name="+", verbose_name=_("picture")
    )
    entry = models.PositiveIntegerField(_("roll"), default=0, help_text="The number of a roll that it recalls, or 0.")
    shown = models.BooleanField(_("shown to players"), default=False)

    class Meta(Record.Meta):
        verbose_name = _("stage")

    def glimpse(self) -> Glimpse:
        return Glimpse(**vars(super().glimpse()) | {"text": veils.without_asides(self.text)})
