"""What is on the table now: open questions and requests, opponents, clocks and handouts."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Prefetch

from sheets.models import Audience, Campaign
from sheets.party import Party
from sheets.sheet import Odds
from sheets.viewer import Viewer
from table import log
from table.models import QUESTIONS, Ask, Clock, Note, Opponent, Request, Roll
from table.requests import harm_due
from table.systems import PLAYS

MAX_QUESTIONS = 30  # Older ones come up as these are answered.


class Board:
    """Read once for all of a campaign's screens. It holds secrets: templates get a Sight."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.party, self.play = campaign, Party(campaign), PLAYS[campaign.system]

    @cached_property
    def questions(self) -> list[Roll]:
        rolls = self.campaign.rolls.filter(outcome__in=QUESTIONS, voided=False, event__character__deleted=False)
        return list(rolls.select_related("event__character").order_by("-id")[:MAX_QUESTIONS])[::-1]

    @cached_property
    def requests(self) -> list[Request]:
        asks = Ask.objects.filter(character__deleted=False).select_related("roll__event", "character")
        return list(self.campaign.requests.filter(closed=False).prefetch_related(Prefetch("asks", asks)))

    @cached_property
    def opponents(self) -> list[Opponent]:
        return list(self.play.opponent.objects.filter(campaign=self.campaign))

    @cached_property
    def session_numbers(self) -> list[int]:
        return list(self.campaign.sessions.order_by("-number").values_list("number", flat=True))

    @cached_property
    def clocks(self) -> list[Clock]:
        return list(self.campaign.clocks.all())

    @cached_property
    def notes(self) -> list[Note]:
        return list(self.campaign.notes.prefetch_related("handouts"))


@dataclass(frozen=True)
class Glimpse:
    """All that players learn of a revealed opponent."""

    pk: int
    name: str
    is_down: bool


@dataclass(frozen=True)
class Prompt:
    """A request, as one player's button."""

    ask: Ask
    odds: Odds
    powers: list[Any] | None


class Sight:
    """The board, less what this viewer may not see."""

    def __init__(self, board: Board, viewer: Viewer) -> None:
        self._board, self._viewer = board, viewer

    @cached_property
    def log(self) -> log.Page:
        return log.page(self._viewer, size=log.PAGE_SIZE if self._viewer.seat else 12)

    @property
    def session_numbers(self) -> list[int]:
        return self._board.session_numbers

    @property
    def askable(self) -> tuple[str, ...]:
        return self._board.play.askable

    @property
    def questions(self) -> list[Roll]:
        viewer = self._viewer
        return [
            roll for roll in self._board.questions if viewer.plays(roll.event.character) and viewer.sees(roll.event)
        ]

    def _own_asks(self) -> list[Ask]:
        return [ask for each in self._board.requests for ask in each.asks.all() if self._viewer.owns(ask.character)]

    @cached_property
    def prompts(self) -> list[Prompt]:
        play, pending = self._board.play, [ask for ask in self._own_asks() if ask.is_pending]
        sheets = {sheet.character.pk: sheet for sheet in self._board.party.sheets} if pending else {}
        return [
            Prompt(
                ask,
                play.odds(sheet, ask.request.what).under(ask.request.imposed_on),
                play.powers(sheet, ask.request.what),
            )
            for ask in pending
            if (sheet := sheets.get(ask.character_id))
        ]

    @property
    def rescues(self) -> list[tuple[Roll, str]]:
        """Requested rolls that failed: the offer stays at hand while other people's rolls push it down the log."""
        board = self._board
        rolls = [
            ask.roll for ask in self._own_asks() if ask.roll and ask.request.harm and self._viewer.sees(ask.roll.event)
        ]
        offers = [(roll, board.play.rescue_offer(roll, board.campaign.settings, board.party.words)) for roll in rolls]
        return [(roll, offer) for roll, offer in offers if offer]

    @cached_property
    def waiting(self) -> list[str]:
        public = [request for request in self._board.requests if request.audience == Audience.PUBLIC]
        asked = [ask.character for request in public for ask in request.asks.all() if ask.is_pending]
        rolled = [roll.event.character for roll in self._board.questions if roll.event.is_public]
        return [self._board.party.label(each) for each in dict.fromkeys([*asked, *rolled]) if each]

    @cached_property
    def requests(self) -> list[dict[str, Any]]:
        return [
            {
                "request": request,
                "asks": [(ask, harm_due(ask)) for ask in request.asks.all()],
                "pending": any(ask.is_pending for ask in request.asks.all()),
                "due": request.harm and any(not ask.is_pending and not ask.harmed for ask in request.asks.all()),
            }
            for request in self._board.requests
            if self._viewer.is_gm
        ]

    @cached_property
    def revealed(self) -> list[Glimpse]:
        return [
            Glimpse(each.pk, each.name, each.is_down)
            for each in self._board.opponents
            if each.revealed and not each.saved
        ]

    @property
    def standing(self) -> list[Glimpse]:
        return [each for each in self.revealed if not each.is_down]

    @property
    def opponents(self) -> list[Opponent]:
        return [each for each in self._board.opponents if self._viewer.is_gm and not each.saved]

    @property
    def saved(self) -> list[Opponent]:
        return [each for each in self._board.opponents if self._viewer.is_gm and each.saved]

    @property
    def shown_clocks(self) -> list[Clock]:
        return [clock for clock in self._board.clocks if clock.shown]

    @property
    def clocks(self) -> list[Clock]:
        return self._board.clocks if self._viewer.is_gm else self.shown_clocks

    @property
    def notes(self) -> list[Note]:
        return self._board.notes if self._viewer.is_gm else self.handouts

    @property
    def handouts(self) -> list[Note]:
        return [note for note in self._board.notes if note.shared or self._viewer.seat_id in note.readers]
