"""A spare seat: one that a player took on joining again, when they had a seat already."""

from django.db.models import ForeignObjectRel, Value
from django.db.models.functions import Concat, Substr
from django.http import HttpRequest

from sheets.models import Answer, Change, Character, Draft, Holder, Knock, Seat
from sheets.models.campaign import new_token
from sheets.records.journal import Pen

ASKED = "asked_for_seat"  # In the browser's session: the ids of the seat that asked, and of the one asked for.


def merge(pen: Pen, spare: Seat, seat: Seat) -> None:
    """Remove the spare seat, and make all that it had or did the other's, as if its player had always sat there.

    It has no undo: each side can at once read the other's secrets, and what they then write has only one author.
    """
    pen.store(seat, away=seat.away and spare.away, present_at_start=max(seat.present_at_start, spare.present_at_start))
    pen.store(spare, deleted=True, token=new_token(), present_at_start=0)
    own = pen.campaign.characters.filter(retired=False, companion=False)
    extra = list(own.filter(seat=spare).values_list("pk", flat=True)) if own.filter(seat=seat).exists() else []
    _move_history(spare, seat)
    if Draft.objects.filter(seat=spare).exists():
        Draft.objects.filter(seat=seat).delete()  # A seat has one, and theirs is the newer.
    for relation in Seat._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and relation.field.model not in (Holder, Knock):
            model, name = relation.field.model, relation.field.name
            model._base_manager.filter(**{name: spare}).update(**{name: seat})
    pen.event("merge", name=seat.name, was=spare.name)
    # "My sheet" must open the character that they came back for. The seat is set again for the sake of a replay,
    # in which a companion with no seat would be the whole party's.
    for character in own.filter(pk__in=extra):
        pen.set(character, seat_id=seat.pk, companion=True, hidden=False)
        pen.event("give", character, name=seat.name)


def merged(request: HttpRequest) -> dict[str, str] | None:
    """Name the spare seat that this browser asked from, once it is merged, so that its drafts can follow it."""
    if ASKED not in request.session:
        return None
    spare, seat = request.session[ASKED]
    knock = Knock.objects.filter(user=request.user.pk or 0, seat=seat, answer=Answer.LET_IN).first()
    if knock is None or Seat.objects.filter(pk=spare).exists():
        return None
    return {"campaign": str(knock.campaign_id), "spare": str(spare), "seat": str(seat)}


def _move_history(spare: Seat, seat: Seat) -> None:
    """See that no undo gives a character to the seat that is gone, and that a tap sent again still acts once."""
    given = Change.everything.filter(character__campaign=seat.campaign_id, model=Character.kind_name(), field="seat_id")
    for side in ("old", "new"):
        given.filter(**{side: spare.pk}).update(**{side: seat.pk})
    prefix = f"{spare.pk}:"
    taps = seat.campaign.events.filter(seat=spare, key__startswith=prefix)
    taps.update(key=Concat(Value(f"{seat.pk}:"), Substr("key", len(prefix) + 1)))
