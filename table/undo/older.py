"""Entries of releases before 0.3.0, which kept what they changed but not what they meant."""

from django.db.models import Q
from django.utils.translation import gettext as _

from sheets.inputs import Refusal
from sheets.models import Campaign, Change, Event
from sheets.records.replay import Replay, key_of
from table.entries import roll_of
from table.play import play_of


def too_little() -> Refusal:
    return Refusal(_("The log holds too little to undo this exactly, so nothing was changed. Set it right by hand."))


def ensure_enough(campaign: Campaign, events: dict[Event, bool], replay: Replay) -> None:
    """Refuse where such an entry may have done something that it did not note."""
    play = play_of(campaign.system)
    if any(undone and (roll := roll_of(event)) and play.left_a_mark(roll) for event, undone in events.items()):
        raise too_little()
    for change in replay.own:
        if change.intent or not change.step or change.new not in replay.rows[key_of(change)].bounds(change.field):
            continue
        # A later blow or rest that found this number at its bound left no trace on it.
        same = Q(model=change.model, row=change.row, field=change.field)
        noted = Change.everything.filter(same | Q(intent__isnull=False), event__gt=change.event_id)
        dealing = Change.objects.filter(field="applied", event__gt=change.event_id).values("event")
        wide = Q(kind__in=("harm", *play.scene_endings)) | Q(kind="step", character=None) | Q(pk__in=dealing)
        later = campaign.events.filter(wide, pk__gt=change.event_id, undone=False)
        following = noted.order_by("event").values_list("event", flat=True).first()
        if (later.filter(pk__lt=following) if following else later).exclude(pk__in=[each.pk for each in events]):
            raise too_little()
