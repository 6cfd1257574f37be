"""A campaign's people and characters, read once and only when asked for."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, Self

from django.utils.functional import cached_property

from sheets.characters import colours
from sheets.characters.labels import told_apart
from sheets.characters.sheet import Sheet, load_sheets
from sheets.matching import name_key
from sheets.models import Campaign, Character, Event, LibraryTable, Seat
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS, vocabulary


class Party:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.system = SYSTEMS[campaign.system]
        self._sheets: dict[int, Sheet] = {}

    def load(self) -> Self:
        """Read the seats and the characters now, so that a template can ask for names, labels and colours."""
        self.seats, self.characters  # noqa: B018
        return self

    def find(self, character_id: int) -> Character | None:
        return next((each for each in self._all if each.pk == character_id), None)

    @cached_property
    def words(self) -> dict[str, Any]:
        return vocabulary(self.campaign)

    @cached_property
    def seats(self) -> list[Seat]:
        return list(self.campaign.seats.all())

    @cached_property
    def _all(self) -> list[Character]:
        characters = self.campaign.characters.select_related(self.campaign.system, "seat")
        return list(characters.defer("notes", "gm_notes", "description", "search").annotate(joined=colours.JOINED))

    @cached_property
    def characters(self) -> list[Character]:
        """Those that everyone may know of."""
        return [each for each in self._all if not each.hidden]

    @cached_property
    def hidden(self) -> list[Character]:
        """Those that are the GM's alone."""
        return [each for each in self._all if each.hidden]

    @cached_property
    def members(self) -> list[Character]:
        """The characters in play: players' own, then their companions, then the whole party's."""
        played = (each for each in self.characters if each.is_shared or (each.seat and not each.seat.deleted))
        return sorted((each for each in played if not each.retired), key=lambda each: (each.companion, each.is_shared))

    @property
    def own_characters(self) -> list[Character]:
        return [each for each in self.members if not each.companion]

    @cached_property
    def sheets(self) -> list[Sheet]:
        return load_sheets([self.sheet_of(character) for character in self.members])

    @cached_property
    def ready_made(self) -> list[Sheet]:
        """With what a newcomer chooses by."""
        ids = [each.pk for each in self.characters if each.is_ready_made]
        characters = self.campaign.characters.filter(pk__in=ids).select_related(self.campaign.system)
        return load_sheets(
            [self.sheet(each) for each in characters.prefetch_related(*self.system.creation.pitch_lists)]
        )

    @property
    def benched(self) -> list[Character]:
        """Retired, or left behind by a removed player."""
        return [each for each in self.characters if each.retired or (each.seat and each.seat.deleted)]

    @property
    def empty_seats(self) -> list[Seat]:
        playing = {character.seat_id for character in self.own_characters}
        return [seat for seat in self.seats if not seat.is_gm and seat.pk not in playing]

    @cached_property
    def _character_labels(self) -> dict[Character, str]:
        known = told_apart(self.characters, lambda character: character.seat.name if character.seat else "")
        return told_apart(self.hidden) | known  # Apart, or a label would tell of a hidden namesake.

    @cached_property
    def _seat_labels(self) -> dict[Seat, str]:
        names = {each.seat_id: each.name for each in reversed(self.own_characters)}
        return told_apart(self.seats, lambda seat: names.get(seat.pk, ""))

    def label(self, row: Character | Seat) -> str:
        """Its name. Namesakes are told apart: a character by its player, and a seat by its character."""
        if isinstance(row, Seat):
            return self._seat_labels.get(row, row.name)
        return self._character_labels.get(row, row.name)

    def rollers(self, viewer: Viewer, rows: Iterable[Any]) -> list[tuple[int, str]]:
        """List the characters whose die this viewer may roll, if any of these rows is a table that asks for one."""
        asks = any(isinstance(row, LibraryTable) and row.table.by_own_die for row in rows)
        return [(each.pk, self.label(each)) for each in self.members if viewer.rolls_for(each)] if asks else []

    @cached_property
    def _in_play(self) -> list[Character]:
        """A roll's entry needs no more of the party than this, so it does not read the characters."""
        return self.members if "_all" in vars(self) else list(colours.in_play(campaign=self.campaign.pk))

    @cached_property
    def _unmistakable(self) -> set[int]:
        bearers = Counter(name_key(each.name) for each in self._in_play)
        return {each.pk for each in self._in_play if bearers[name_key(each.name)] == 1}

    def subject(self, event: Event) -> str:
        """Name an entry's character. Namesakes are those of today, as one of that day may since have been hidden."""
        if not event.character_id or event.character_id in self._unmistakable:
            return event.subject
        character = self.find(event.character_id)
        return self.label(character) if character and character.name == event.subject else event.subject

    @cached_property
    def _colours(self) -> dict[int, int]:
        return colours.dealt_to(self._in_play)

    def colour(self, character: Character) -> int:
        return self._colours.get(character.pk) or colours.favourite(character.pk or 0)

    def sheet(self, character: Character) -> Sheet:
        return self.system.sheet(character, self.words)

    def sheet_of(self, character: Character) -> Sheet:
        """Return the one sheet that all screens share for a character of this party."""
        if character.pk not in self._sheets:
            self._sheets[character.pk] = self.sheet(character)
        return self._sheets[character.pk]
