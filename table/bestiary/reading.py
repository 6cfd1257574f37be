"""What every system's reader of opponents has in common."""

from collections.abc import Iterable
from typing import Any

from django.utils.translation import gettext_lazy as _

from sheets.models import Campaign
from sheets.transfer import lenient
from sheets.transfer.foundry import paragraphs
from sheets.transfer.readers import Reader, Source
from table.models import Opponent


class BestiaryReader(Reader):
    hint = _("They go to the bestiary, which only GMs see.")
    limit = Opponent.most

    def entry(self, source: Source, campaign: Campaign, fields: dict[str, Any]) -> Any:
        """Only GMs ever read its notes, so its secret sections stay with it."""
        text = paragraphs(fields["text"], *dict.fromkeys(source.secrets))
        source.secrets.clear()
        given = {"name": source.name, "group": source.group, **fields, "text": text, "saved": True}
        row = lenient.row(self.model, given, source.warnings)
        row.campaign = campaign
        row.refresh()
        return row

    def rows(self, source: Source, campaign: Campaign) -> list[Any]:
        return [self.entry(source, campaign, self.fields(source))]

    def _shelved(self, campaign: Campaign) -> Any:
        return self.model.objects.filter(campaign=campaign, saved=True)

    def present(self, campaign: Campaign) -> Iterable[tuple[Any, ...]]:
        return list(self._shelved(campaign).values_list(*self.same))

    def count(self, campaign: Campaign) -> int:
        return int(self._shelved(campaign).count())
