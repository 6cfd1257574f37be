"""A kind of thing that a drop of files can bring. A game lists its readers in its Importer."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from django.db.models import Model
from django.utils.translation import gettext as _

from sheets.inputs import MAX_ROWS, Refusal
from sheets.models import Campaign, Change, LibraryEntry
from sheets.records import rows
from sheets.transfer import lenient, values
from sheets.transfer.foundry import described, paragraphs
from sheets.transfer.foundry.block import Block
from sheets.transfer.foundry.ownership import Copy

MAX_LIBRARY = 5000


@dataclass
class Source:
    """One document of a drop, and what reading it has turned up."""

    raw: dict[str, Any]
    type: str  # Foundry's `type`, JournalEntry, RollTable, or "gloaming " and the kind of one of our own files.
    group: str = ""  # Its folder, after those that hold it.
    others: Mapping[str, Copy] = field(default_factory=dict)  # Every document of the drop, by its `_id`.
    shown: bool = False  # Whether Foundry showed it to every player.
    warnings: list[str] = field(default_factory=list)
    secrets: list[str] = field(default_factory=list)  # Those still here after reading go to the GM's notes.

    @property
    def top(self) -> Block:
        return Block(self.raw, self.warnings, secrets=self.secrets)

    @property
    def name(self) -> str:
        return self.top.line("name") or self.top.line("actor.name")

    def with_secrets(self, text: str) -> str:
        """For a field that only GMs read, once all else has been read. The secrets then go nowhere else."""
        text = paragraphs(text, *dict.fromkeys(self.secrets))
        self.secrets.clear()
        return text


class Reader:
    key: ClassVar[str]  # Public: the preview's form and `--without` use it.
    label: ClassVar[Any]
    hint: ClassVar[Any] = ""  # What the preview says of who will see these.
    model: ClassVar[Any]  # Of the first row that a document gives.
    types: ClassVar[tuple[str, ...]] = ()
    same: ClassVar[tuple[str, ...]] = ("name",)  # Where there is no id to go by, these tell what is already there.
    limit: ClassVar[int] = MAX_ROWS

    def takes(self, source: Source) -> bool:
        return source.type.lower() in map(str.lower, self.types)

    def fields(self, source: Source) -> dict[str, Any]:
        """Values out of range may pass: each becomes the nearest good one, with a warning."""
        return {"text": described(source.top.body())}

    def rows(self, source: Source, campaign: Campaign) -> list[Model]:
        """Unsaved. Rows after the first may point to it and to each other. A Refusal leaves out this document only."""
        return [self.row(source, campaign, self.fields(source))]

    def row(self, source: Source, campaign: Campaign, fields: dict[str, Any]) -> Any:
        """With the document's name, its folder as a group, and shown if Foundry showed it."""
        given = {"name": source.name, "group": source.group, self.model.shown_when: source.shown}
        given = {name: value for name, value in given.items() if name in values.fields(self.model)}
        row = lenient.row(self.model, given | fields, source.warnings)
        row.campaign = campaign
        return row

    def identity(self, row: Model) -> tuple[Any, ...]:
        return tuple(getattr(row, name) for name in self.same)

    def existing(self, campaign: Campaign) -> Any:
        """The campaign's rows of this kind."""
        return self.model.objects.filter(campaign=campaign)

    def comparable(self, campaign: Campaign) -> Any:
        """Give those of them that a document may turn out to be."""
        return self.existing(campaign)

    def present(self, campaign: Campaign) -> list[tuple[str, tuple[Any, ...]]]:
        """Give each one's id in Foundry, if it has one, and its `identity`."""
        rows = self.comparable(campaign)
        added = Change.objects.filter(model=self.model.kind_name(), row__in=rows.values("pk"), field="deleted")
        ids = dict(added.exclude(foundry_id=None).values_list("row", "foundry_id"))
        return [(ids.get(pk) or "", tuple(same)) for pk, *same in rows.values_list("pk", *self.same)]

    def count(self, campaign: Campaign) -> int:
        return int(self.existing(campaign).count())

    def check_room(self, campaign: Campaign) -> None:
        """Once its rows are in, while they can still be taken back."""
        if (count := self.count(campaign)) > self.limit:
            message = _("Nothing was imported. %(kind)s: that would make %(count)s, and the limit is %(limit)s.")
            raise Refusal(message % {"kind": self.label, "count": count, "limit": self.limit})


class LibraryReader(Reader):
    limit = MAX_LIBRARY

    def count(self, campaign: Campaign) -> int:
        kinds = [model for model in rows.records(campaign.system) if issubclass(model, LibraryEntry)]
        return sum(model.objects.filter(campaign=campaign).count() for model in kinds)
