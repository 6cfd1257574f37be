"""What can still be done about a roll of this scene and this evening: turning a failure, or stopping its harm."""

from datetime import timedelta

from django.db.models import Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.utils import timezone

from sheets.models import Audience, Campaign, Event
from sheets.records.journal import Pen
from table.models import Roll, Target
from table.play import play_of

LAST_FOR = timedelta(hours=12)  # For groups that never end a scene or a game session.
MAX_EVENTS_SINCE = 1000


def _since(campaign: Campaign, *endings: str) -> QuerySet[Event]:
    """Newest first."""
    recent = campaign.events.filter(seq__gt=campaign.seq - MAX_EVENTS_SINCE).order_by("-seq")
    ending = recent.filter(kind__in=("session_start", "session_end", *endings), undone=False).values("seq")[:1]
    return recent.filter(seq__gt=Coalesce(Subquery(ending), 0), created__gt=timezone.now() - LAST_FOR)


def still_open(campaign: Campaign) -> list[Roll]:
    """Whether or not their characters have anything left to pay with."""
    play = play_of(campaign.system)
    events = _since(campaign, *play.scene_endings).filter(roll__outcome="failure")
    events = events.select_related("roll__ask__request", "roll__ask__character", "character")
    rolls = [event.roll for event in events if event.character]
    return [roll for roll in rolls if play.may_rescue(roll, campaign.settings)]


def _this_round(campaign: Campaign) -> QuerySet[Event]:
    return _since(campaign, *play_of(campaign.system).milestones)


def threats(campaign: Campaign) -> list[Target]:
    """Harm that is on its way to characters in the open, and that they may still answer or have saved against."""
    events = _this_round(campaign).filter(audience=Audience.PUBLIC).values("pk")
    targets = Target.objects.filter(roll__event__in=events, roll__voided=False, roll__applied=False, power="")
    targets = targets.filter(Q(due__gt=0) | Q(defence=Target.Defence.SUCCESS), character__deleted=False)
    return list(targets.select_related("roll__event", "character"))


def with_leftover(campaign: Campaign) -> Roll | None:
    """The latest roll that dealt more than its target could take."""
    event = _this_round(campaign).filter(roll__leftover__gt=0).select_related("roll").first()
    return event.roll if event else None


def withdraw(pen: Pen) -> None:
    """Before an event that ends them, so that screens lose the buttons."""
    for roll in still_open(pen.campaign):
        pen.touch(*roll.topics(()))
    end_round(pen)


def end_round(pen: Pen) -> None:
    """Likewise, for what lasts only until the next of a system's milestones."""
    for each in filter(None, [*threats(pen.campaign), with_leftover(pen.campaign)]):
        pen.touch(*each.topics(()))
