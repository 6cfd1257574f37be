"""Loads the GM's requests and the open questions: for whoever must answer, for the GM, and for those who wait."""

from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Any

from django.db.models import Q
from django.utils import timezone

from sheets.characters.sheet import Odds
from sheets.models import Audience, Change
from sheets.records.viewer import Viewer
from table.live.sight import Sight
from table.models import Ask, GameSession
from table.reckonings import Reckoning
from table.regions import Context
from table.requests import at_worst, is_awaited, reckon

OFFERED_FOR = timedelta(hours=12)  # So that a copy is not offered as the next evening begins.


@dataclass(frozen=True)
class Prompt:
    """A request, as one player's button."""

    ask: Ask
    options: list[str]
    odds: Odds
    powers: list[Any] | None
    harm: Reckoning | None  # What a failure would deal.


def prompts(sight: Sight) -> Context:
    """Load what this viewer is asked. A failed roll that harms keeps its rescue at hand, as the log moves on."""
    board, viewer, play = sight.board, sight.viewer, sight.board.play
    asks = [ask for each in board.requests for ask in each.asks.all() if viewer.owns(ask.character)]
    pending = [ask for ask in asks if ask.is_pending]
    sheets = {sheet.character.pk: sheet for sheet in board.party.sheets} if pending else {}
    harmful = [ask.roll for ask in asks if ask.roll and ask.request.harm and viewer.sees(ask.roll.event)]
    questions = [each for each in board.questions if viewer.rolls_for(each.event.character) and viewer.sees(each.event)]
    if asks or questions:
        board.party.load()
    return {
        "questions": questions,
        "prompts": [
            Prompt(
                ask,
                sorted(play.options(ask.request)),
                play.odds(sheet, ask.request.what).under(partial(play.imposed, ask.request)),
                play.powers(sheet, ask.request.what),
                at_worst(board.reckoner, ask) if ask.request.harm else None,
            )
            for ask in pending
            if (sheet := sheets.get(ask.character_id))
        ],
        "rescues": [(roll, offer) for roll in harmful if (offer := board.rescue_offer(roll))],
    }


def copies(sight: Sight) -> Context:
    """Load the characters of which this player is offered a copy, as a game session has ended or a recap has come."""
    if sight.viewer.role != "player" or sight.campaign.session or not sight.board.has(GameSession):
        return {}
    sharings = Change.objects.filter(model=GameSession.kind_name(), field="recap_shared", new=True)
    occasions = Q(kind="session_end", undone=False) | Q(pk__in=sharings.values("event"))
    occasion = sight.campaign.events.filter(occasions).order_by("seq").last()
    if not occasion or occasion.created < timezone.now() - OFFERED_FOR:
        return {}
    own = [each for each in sight.party.load().members if sight.viewer.owns(each)]
    shared = sight.campaign.sessions.filter(pk__in=sharings.filter(event=occasion).values("row"), recap_shared=True)
    return {
        "occasion": occasion,
        "retold": None if occasion.kind == "session_end" else shared.first(),
        "to_keep": sorted(own, key=lambda each: (each.stats.dead, each != sight.character)),
    }


def waiting(sight: Sight) -> Context:
    board, everyone = sight.board, Viewer(sight.campaign)
    public = [request for request in board.requests if request.audience == Audience.PUBLIC]
    asked = [ask.character for request in public for ask in request.asks.all() if is_awaited(board.reckoner, ask)]
    rolled = [roll.event.character for roll in board.questions if everyone.sees(roll.event)]
    return {"waiting_for": [sight.party.label(each) for each in dict.fromkeys([*asked, *rolled]) if each]}


def requests(sight: Sight) -> Context:
    viewer, play, reckoner = sight.viewer, sight.board.play, sight.board.reckoner

    def answer(ask: Ask) -> tuple[Ask, bool, Reckoning | None]:
        """Give an ask, whether this viewer may know its result, and the harm that is due or that it is spared."""
        if ask.is_pending:
            return ask, False, None if is_awaited(reckoner, ask) else at_worst(reckoner, ask)
        known = viewer.is_gm or bool(ask.roll and viewer.sees(ask.roll.event))
        return ask, known, reckon(play, reckoner, ask) if known else None

    return {
        "requests": [
            {
                "request": request,
                "options": sorted(play.options(request)),
                "asks": [answer(ask) for ask in request.asks.all()],
                "pending": any(is_awaited(reckoner, ask) for ask in request.asks.all()),
                "due": request.harm and any(not ask.is_pending and not ask.harmed for ask in request.asks.all()),
            }
            for request in sight.board.requests
            if viewer.is_gm or (viewer.runs and request.audience == Audience.PUBLIC)
        ]
    }


def askable(sight: Sight) -> Context:
    return {"askable": sight.board.play.askable, "harmful": sight.board.play.harmful}
