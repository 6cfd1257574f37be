"""Failed rolls that can still be turned into a success: those of this scene, and of this evening."""

from datetime import timedelta

from django.utils import timezone

from sheets.models import Campaign
from sheets.records.journal import Pen
from table.models import Roll
from table.play import play_of

LAST_FOR = timedelta(hours=12)  # For groups that never end a scene or a game session.
MAX_EVENTS_SINCE = 1000


def still_open(campaign: Campaign) -> list[Roll]:
    """Whether or not their characters have anything left to pay with."""
    play = play_of(campaign.system)
    endings = ("session_start", "session_end", *play.scene_endings)
    recent = campaign.events.filter(seq__gt=campaign.seq - MAX_EVENTS_SINCE).order_by("-seq")
    ending = recent.filter(kind__in=endings, undone=False).values_list("seq", flat=True).first()
    events = recent.filter(seq__gt=ending or 0, created__gt=timezone.now() - LAST_FOR, roll__outcome="failure")
    rolls = [event.roll for event in events.select_related("roll", "character") if event.character]
    return [roll for roll in rolls if play.may_rescue(roll, campaign.settings)]


def withdraw(pen: Pen) -> None:
    """Before an event that ends them, so that screens lose the buttons."""
    for roll in still_open(pen.campaign):
        pen.touch(*roll.topics(()))
