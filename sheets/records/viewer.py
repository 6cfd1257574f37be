"""Who is looking, and what they may see and change."""

from dataclasses import dataclass

from django.db.models import Q, QuerySet

from sheets import asides
from sheets.models import Audience, Campaign, Character, Event, Record, Row, Seat


@dataclass(frozen=True)
class Viewer:
    """A seat at a campaign or, with no seat, a screen that everyone reads: the display, or a GM's Table page."""

    campaign: Campaign
    seat: Seat | None = None
    run_by: Seat | None = None  # The GM whose Table page it is. It gives their controls, and none of their secrets.

    def at_the_table(self) -> "Viewer":
        """Give the viewer of this person's Table page. A GM's is for everyone's eyes."""
        return Viewer(self.campaign, run_by=self.seat) if self.is_gm and not self.campaign.solo else self

    @property
    def signed_in(self) -> Seat | None:
        """The seat whose browser it is. Never use it to decide what is shown."""
        return self.seat or self.run_by

    @property
    def runs(self) -> bool:
        """Whether it has a GM's controls."""
        return self.is_gm or self.run_by is not None

    @property
    def seat_id(self) -> int | None:
        return self.seat.pk if self.seat else None

    @property
    def is_gm(self) -> bool:
        return self.seat is not None and self.seat.is_gm

    @property
    def role(self) -> str:
        return "gm" if self.is_gm else "player" if self.seat else "table" if self.run_by else "display"

    def knows(self, character: Character | None) -> bool:
        return self.is_gm or character is None or not character.hidden

    def owns(self, character: Character | None) -> bool:
        """It is at this seat, or this is a player and it is the whole party's."""
        if self.seat is None or character is None or character.hidden:
            return False
        return character.seat_id == self.seat.pk or (character.is_shared and not self.is_gm)

    def plays(self, character: Character | None) -> bool:
        """May edit this character, roll for it and read its private notes."""
        return self.is_gm or self.owns(character)

    def rolls_for(self, character: Character | None) -> bool:
        return self.runs or self.owns(character)

    def wrote(self, row: Row) -> bool:
        return self.seat is not None and isinstance(row, Record) and row.writer_id == self.seat.pk

    def edits(self, row: Row, field: str = "") -> bool:
        if self.runs or (self.seat and isinstance(row, Record) and row.party_may_edit(field)):
            return True
        return field not in row.gm_only and (self.owns(row.sheet_of) or self.wrote(row))

    def reads(self, row: Row, field: str = "text") -> str:
        """Give a text with its asides if this person may edit it, and else without. A glimpse has none."""
        text: str = getattr(row, field)
        return text if asides.MARK not in text or self.reads_asides(row) else asides.without_asides(text)

    def reads_asides(self, row: Row) -> bool:
        return self.is_gm or (isinstance(row, Row) and (self.owns(row.sheet_of) or self.wrote(row)))

    def sees(self, event: Event) -> bool:
        if not self.is_gm and not self.knows(event.character):
            return False
        if event.is_public:
            return True
        if self.is_gm and event.audience != Audience.WHISPER:
            return True
        involved = self.seat is not None and self.seat.pk in (event.seat_id, event.reader_id)
        return involved and event.audience != Audience.BLIND

    def events(self) -> QuerySet[Event]:
        """The same rule as `sees`, for the database."""
        visible = Q(audience=Audience.PUBLIC)
        if self.is_gm:
            visible = ~Q(audience=Audience.WHISPER)
        if self.seat:
            visible |= (Q(seat=self.seat) | Q(reader=self.seat)) & ~Q(audience=Audience.BLIND)
        if not self.is_gm:
            visible &= ~Q(character__in=Character.everything.filter(campaign=self.campaign, hidden=True))
        return Event.objects.filter(visible, campaign=self.campaign)
