"""Whom a copy is drawn for."""

from dataclasses import dataclass

from sheets.models import Character, Record, Row, Seat
from sheets.records.viewer import Viewer

NOBODY = 0  # The id of no seat.


@dataclass(frozen=True)
class Reader(Viewer):
    """A viewer who edits nothing, and who has a GM's rights only on a sheet that is played alone."""

    character_id: int = 0
    private: bool = False  # Whether they read the character's notes.
    sender: Seat | None = None  # The GM who downloads it for its player.

    @classmethod
    def of(cls, viewer: Viewer, character: Character) -> "Reader":
        """A player reads as themselves. A GM gets what both they and the character's player may read."""
        if not viewer.is_gm or viewer.campaign.solo:
            return cls(viewer.campaign, viewer.seat, character_id=character.pk, private=viewer.plays(character))
        player = viewer.campaign.seats.filter(pk=character.seat_id or NOBODY).first()
        seat = Seat(pk=player.pk if player else NOBODY, campaign=viewer.campaign)
        return cls(viewer.campaign, seat, character_id=character.pk, private=True, sender=viewer.seat)

    def knows(self, character: Character | None) -> bool:
        return super().knows(character) or self._is_kept(character)

    def owns(self, character: Character | None) -> bool:
        return self.private and self._is_kept(character)

    def wrote(self, row: Row) -> bool:
        """What a player has written and not shared is kept from the sender."""
        return super().wrote(row) and (not self.sender or (isinstance(row, Record) and row.is_shown))

    def edits(self, row: Row, field: str = "") -> bool:
        return False

    def reads_asides(self, row: Row) -> bool:
        """Those on a sheet that has no player yet are the GM's."""
        return self.seat_id != NOBODY and super().reads_asides(row)

    def _is_kept(self, character: Character | None) -> bool:
        return character is not None and character.pk == self.character_id
