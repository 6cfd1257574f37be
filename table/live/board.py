"""What is on the table now: open questions and requests, and the records."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from django.db.models import Prefetch

from sheets.characters.party import Party
from sheets.characters.sheet import Odds
from sheets.games.pieces import switched_off
from sheets.models import Audience, Campaign, Event, Record
from sheets.models.record import Glimpse
from sheets.records.rows import kinds
from sheets.records.viewer import Viewer
from table import effects, log, offers
from table.entries import describe, roll_of
from table.models import Ask, Opponent, Request, Roll, Target
from table.models.effects import Effect
from table.play import play_of
from table.requests import harm_due

MAX_QUESTIONS = 30  # Older ones come up as these are answered.


class Board:
    """Read once for all of a campaign's screens. It holds secrets: templates get a Sight."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign, self.party, self.play = campaign, Party(campaign), play_of(campaign.system)
        self._records: dict[type[Record], list[Any]] = {}

    @cached_property
    def questions(self) -> list[Roll]:
        rolls = self.campaign.rolls.filter(
            outcome__in=self.play.questions, voided=False, event__character__deleted=False
        )
        return list(rolls.select_related("event__character").order_by("-id")[:MAX_QUESTIONS])[::-1]

    @cached_property
    def requests(self) -> list[Request]:
        asks = Ask.standing().select_related("roll__event__character", "character")
        return list(self.campaign.requests.filter(closed=False).prefetch_related(Prefetch("asks", asks)))

    @cached_property
    def effects(self) -> list[Effect]:
        return effects.carried(self.campaign)

    @cached_property
    def rescuable(self) -> list[Roll]:
        return offers.still_open(self.campaign)

    @cached_property
    def threats(self) -> list[Target]:
        fighting = self.play.threatens and not switched_off(self.campaign, self.play.opponent.kind_name())
        return offers.threats(self.campaign) if fighting else []

    @cached_property
    def opponents(self) -> list[Opponent]:
        """Those in the fight. There may be hundreds of saved ones."""
        return list(self.play.opponent.objects.filter(campaign=self.campaign, saved=False))

    def rescue_offer(self, roll: Roll) -> str:
        if not self.play.may_rescue(roll, self.campaign.settings) or roll not in self.rescuable:
            return ""
        sheet = next((each for each in self.party.sheets if each.character.pk == roll.event.character_id), None)
        return self.play.rescue_offer(sheet) if sheet else ""

    @cached_property
    def session_numbers(self) -> list[int]:
        return list(self.campaign.sessions.order_by("-number").values_list("number", flat=True))

    def records(self, model: type[Record]) -> list[Any]:
        if model not in self._records:
            rows = model.objects.filter(campaign=self.campaign).exclude(**getattr(model, "shelved_when", {}))
            self._records[model] = list(rows.prefetch_related(*filter(None, [model.shown_through])))
        return self._records[model]


class ByKind:
    """Lets a template write `sight.shown.clock`, and reads only the kinds that it names."""

    def __init__(self, rows_of: Callable[[Any], list[Any]]) -> None:
        self._rows_of = rows_of

    def __getitem__(self, kind: str) -> list[Any]:
        return self._rows_of(kinds()[kind])


@dataclass(frozen=True)
class Prompt:
    """A request, as one player's button."""

    ask: Ask
    options: list[str]
    odds: Odds
    powers: list[Any] | None


class Sight:
    """The board, less what this viewer may not see."""

    def __init__(self, board: Board, viewer: Viewer) -> None:
        self._board, self._viewer = board, viewer

    @cached_property
    def log(self) -> log.Page:
        return log.page(self._viewer, size=log.PAGE_SIZE if self._viewer.signed_in else 12)

    def entry(self, event: Event) -> dict[str, Any]:
        """What an entry's template is given: its words, and what this viewer may do with it."""
        viewer, board = self._viewer, self._board
        play, words, roll = board.play, board.party.words, roll_of(event)
        acts = viewer.runs or log.standing(viewer, event)[1]
        undoable = event.undoable and not event.undone
        undoable &= event.kind not in ("create", "give") or "imported" in event.data
        if roll:  # A GM has Void, which also takes back what followed.
            undoable &= not (viewer.runs or roll.applied or roll.voided) and event.seat_id == viewer.seat_id
        hidden = event.character and event.character.hidden
        context = {
            "event": event,
            "entry": describe(event, words, gm=viewer.is_gm),
            "colour": event.character and board.party.colour(event.character),
            "roll": roll,
            "rescue": roll and acts and board.rescue_offer(roll),
            "apply_route": (route := "apply" if viewer.runs else roll and acts and play.own_route(roll)),
            "consequence": roll and route and play.consequence_offer(roll, words),
            "defence": roll and viewer.runs and play.defence_offer(roll, words),
            "target_offers": roll and viewer.runs and self._target_offers(roll),
            "may_undo": acts and undoable,
            "on_table_page": viewer.run_by is not None,
            "may_read": event.kind == "handout" and viewer.role == "player",
            "may_void": roll and viewer.runs,
            "may_reveal": roll and viewer.is_gm and not hidden and event.audience in (Audience.SECRET, Audience.BLIND),
        }
        return {name: value or None for name, value in context.items()}  # So that equal entries are drawn once.

    def _target_offers(self, roll: Roll) -> list[Any]:
        """What an opponent can still do about a roll tells of its numbers, so only a GM's own screens get that."""
        offers = self._board.play.target_offers(roll, self._board.party.words)
        if self._viewer.is_gm or not offers:
            return offers
        ours = {each.pk for each in roll.aimed_at if each.character in self._board.party.members}
        return [each for each in offers if each.target in ours]

    @property
    def session_numbers(self) -> list[int]:
        return self._board.session_numbers

    @cached_property
    def effects(self) -> dict[tuple[str, int], list[Effect]]:
        return effects.by_bearer([each for each in self._board.effects if self._viewer.is_gm or each.is_shown])

    @property
    def askable(self) -> tuple[str, ...]:
        return self._board.play.askable

    @property
    def questions(self) -> list[Roll]:
        viewer = self._viewer
        return [
            roll for roll in self._board.questions if viewer.rolls_for(roll.event.character) and viewer.sees(roll.event)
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
                sorted(play.options(ask.request)),
                play.odds(sheet, ask.request.what).under(partial(play.imposed, ask.request)),
                play.powers(sheet, ask.request.what),
            )
            for ask in pending
            if (sheet := sheets.get(ask.character_id))
        ]

    @property
    def rescues(self) -> list[tuple[Roll, str]]:
        """Requested rolls that failed: the offer stays at hand while other people's rolls push it down the log."""
        rolls = [
            ask.roll for ask in self._own_asks() if ask.roll and ask.request.harm and self._viewer.sees(ask.roll.event)
        ]
        return [(roll, offer) for roll in rolls if (offer := self._board.rescue_offer(roll))]

    @property
    def threats(self) -> list[tuple[Target, Any]]:
        """Harm on its way to this viewer's characters, each with its sheet."""
        own = [target for target in self._board.threats if self._viewer.owns(target.character)]
        sheets = {sheet.character.pk: sheet for sheet in self._board.party.sheets} if own else {}
        return [(target, sheets[target.character_id]) for target in own if target.character_id in sheets]

    @cached_property
    def waiting(self) -> list[str]:
        everyone = Viewer(self._viewer.campaign)
        public = [request for request in self._board.requests if request.audience == Audience.PUBLIC]
        asked = [ask.character for request in public for ask in request.asks.all() if ask.is_pending]
        rolled = [roll.event.character for roll in self._board.questions if everyone.sees(roll.event)]
        return [self._board.party.label(each) for each in dict.fromkeys([*asked, *rolled]) if each]

    @cached_property
    def requests(self) -> list[dict[str, Any]]:
        viewer = self._viewer
        return [
            {
                "request": request,
                "options": sorted(self._board.play.options(request)),
                "asks": [self._answer(ask) for ask in request.asks.all()],
                "pending": any(ask.is_pending for ask in request.asks.all()),
                "due": request.harm and any(not ask.is_pending and not ask.harmed for ask in request.asks.all()),
            }
            for request in self._board.requests
            if viewer.is_gm or (viewer.runs and request.audience == Audience.PUBLIC)
        ]

    def _answer(self, ask: Ask) -> tuple[Ask, bool, int]:
        """Give an ask, whether this viewer may know its result, and the harm that is due."""
        known = self._viewer.is_gm or bool(ask.roll and self._viewer.sees(ask.roll.event))
        return ask, known, harm_due(self._board.play, ask) if known else 0

    def _shown(self, model: type[Record]) -> list[Glimpse]:
        seat = self._viewer.seat_id
        return [row.glimpse() for row in self._board.records(model) if row.is_shown or seat in row.readers]

    def _known(self, model: type[Record]) -> list[Any]:
        if not self._viewer.is_gm:
            return self._shown(model)
        return [row for row in self._board.records(model) if row.is_shown or not row.writer_id]

    @property
    def shown(self) -> ByKind:
        """The records that are shown to this viewer, as a player gets them."""
        return ByKind(self._shown)

    @property
    def known(self) -> ByKind:
        """Every record whole for a GM, and for others the same as `shown`."""
        return ByKind(self._known)

    @cached_property
    def revealed(self) -> list[Glimpse]:
        if switched_off(self._viewer.campaign, self._board.play.opponent.kind_name()):
            return []
        return [each.glimpse() for each in self._board.opponents if each.is_shown]

    @property
    def standing(self) -> list[Glimpse]:
        return [each for each in self.revealed if not each.is_down]

    @property
    def opponents(self) -> list[Opponent]:
        return self._board.opponents if self._viewer.is_gm else []
