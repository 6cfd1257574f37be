"""Loading and authorising in one call. Strangers get 404, members without the right 403."""

import re
import time
import uuid
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY, login
from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404, render
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRedirect

from sheets.games.pieces import refuse_what_is_off
from sheets.inputs import Refusal
from sheets.models import Character, Event, Holder, OnSheet, Record, Row, Seat
from sheets.models.campaign import OUT_OF_REACH
from sheets.people import addresses, limits
from sheets.people.campaigns import MAX_CAMPAIGNS
from sheets.people.guests import GUEST, is_account
from sheets.prepared import all_matching, one_to_one, prepared
from sheets.records import rows
from sheets.records.journal import Pen, Repeated, writing
from sheets.records.viewer import Viewer
from sheets.systems import SYSTEMS
from sheets.terms import own_words, phrase

View = Callable[..., HttpResponseBase]


def person(request: HttpRequest) -> User:
    """The signed-in user, or a new guest: someone with no password, known only by a cookie."""
    if isinstance(request.user, User):
        # A guest with no seat may be about to get one, and must not be cleared away meanwhile.
        User.objects.filter(pk=request.user.pk).update(last_login=timezone.now())
        return request.user
    limits.NEW_GUESTS.take(limits.address(request))
    guest = User.objects.create_user(f"{GUEST}{uuid.uuid4().hex}")
    login(request, guest)
    return guest


def creation_bar(request: HttpRequest) -> str:
    """Why this person may not make a campaign, or nothing if they may."""
    user = request.user
    if addresses.from_afar(request):
        return _("Campaigns are started and imported only on the host's own network. From here, join one by its link.")
    if settings.GLOAMING_CREATORS == "accounts" and not is_account(user):
        return _("On this server, starting a campaign or a sheet of your own needs an account. Joining one does not.")
    if settings.GLOAMING_CREATORS == "approved" and not user.has_perm("sheets.add_campaign"):
        return _(
            "On this server, only approved accounts may start a campaign or a sheet of their own. "
            "Give your user name to whoever runs it. Joining a campaign needs no account."
        )
    if isinstance(user, User) and user.holdings.filter(seat__is_gm=True).count() >= MAX_CAMPAIGNS:
        return _("You run too many campaigns: the limit is %(limit)s. Delete one first.") % {"limit": MAX_CAMPAIGNS}
    return ""


def creator(request: HttpRequest) -> User:
    """`person`, for someone about to make a campaign: a new one, a sheet alone, or an import."""
    if bar := creation_bar(request):
        raise PermissionDenied(bar)
    limits.NEW_CAMPAIGNS.take(limits.address(request))
    return person(request)


def _is_signed_in(request: HttpRequest, user: User) -> bool:
    """Check the session as `request.user` would, against a user who came with another query."""
    current = constant_time_compare(request.session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    return current or request.user.is_authenticated  # Django then ends a session from before a change of password.


def held_seat(request: HttpRequest, campaign_id: int) -> Seat | None:
    """Find the caller's seat, with its campaign, that one's settings and the user, in one query."""
    user = request.session.get(SESSION_KEY, 0)
    holders = Holder.objects.filter(user=user, user__is_active=True, campaign__pk=campaign_id)
    for holder in holders.select_related("user", "seat", *(f"campaign__{system}" for system in SYSTEMS)):
        if _is_signed_in(request, holder.user) and not holder.campaign.join_code.startswith(OUT_OF_REACH):
            request.user, holder.seat.campaign = holder.user, holder.campaign
            return holder.seat
    return None


@prepared
def _seats(user: int, campaign: int) -> QuerySet[Any]:
    seats = Seat.everything.filter(holders__user=user, holders__user__is_active=True, campaign=campaign)
    return seats.annotate(password=F("holders__user__password"))


def _writing_seat(request: HttpRequest, campaign_id: int) -> Seat:
    """Find the caller's seat alone, as a command reads its campaign under the lock."""
    seats: list[Seat] = _seats(user=int(request.session.get(SESSION_KEY, 0)), campaign=campaign_id)
    if not seats or not _is_signed_in(request, User(password=vars(seats[0]).pop("password"))):
        raise Http404
    return seats[0]


def load_viewer(request: HttpRequest, campaign_id: int, *, gm: bool = False, system: str = "") -> Viewer:
    return _admitted(held_seat(request, campaign_id), gm, system)


def _admitted(seat: Seat | None, gm: bool, system: str) -> Viewer:
    if seat is None or system not in ("", seat.campaign.system):
        raise Http404
    if gm and not seat.is_gm:
        raise PermissionDenied
    return Viewer(seat.campaign, seat)


def as_asked(request: HttpRequest, viewer: Viewer) -> Viewer:
    """Give the viewer of the page that made this request. A Table page names itself with `screen`."""
    return viewer.at_the_table() if "table" in (request.GET.get("screen"), request.POST.get("screen")) else viewer


def load_character(who: Viewer | Pen, character_id: int, *, play: bool = True) -> Character:
    viewer, found = Viewer(who.campaign, who.seat), all_matching(Character, campaign=who.campaign.pk, pk=character_id)
    if not found or not viewer.knows(found[0]):
        raise Http404
    character: Character = found[0]
    if play and not viewer.plays(character):
        raise PermissionDenied
    character.campaign = who.campaign
    one_to_one(character, who.campaign.system)
    return character


def load_kind(who: Viewer | Pen, kind: str, pk: int | None = None) -> type[Row]:
    """With `pk`, also a kind of record of which this player wrote that row, or all players may."""
    model = rows.kinds().get(kind)
    if model is None or model.only_in not in ("", who.campaign.system):
        raise Http404
    refusal = ""
    if pk and who.seat and issubclass(model, Record) and model.written_by:
        is_open = model.open_to_the_party() & Q(deleted=False, **{model.shown_when: True})
        theirs = Q(**{model.written_by: who.seat}) | is_open
        if rows.in_campaign(model, who.campaign).filter(theirs, pk=pk).exists():
            return model
        refusal = str(model.closed_to_player)
    if not Viewer(who.campaign, who.seat).is_gm and not issubclass(model, OnSheet | Character):
        raise PermissionDenied(refusal)  # Before looking, so that guessing numbers finds no hidden record.
    return model


def load_row(who: Viewer | Pen, kind: str, pk: int, field: str = "") -> Any:
    """A row that this seat may edit."""
    found = rows.in_campaign(model := load_kind(who, kind, pk), who.campaign)
    row = get_object_or_404(found.exclude(model.kept_from(who.seat)) if issubclass(model, Record) else found, pk=pk)
    viewer = Viewer(who.campaign, who.seat)
    if not viewer.knows(row.sheet_of):
        raise Http404
    if not viewer.edits(row, field):
        raise PermissionDenied
    if not row.editable or (field and field not in row.editable):
        raise Http404
    return row


def load_user(request: HttpRequest) -> None:
    """Read now who is signed in, whom the bar names. A request that failed early has nobody."""
    bool(getattr(request, "user", None))


def by_htmx(request: HttpRequest) -> bool:
    return bool(request.htmx)  # type: ignore[attr-defined]  # HtmxMiddleware adds it.


def refused(request: HttpRequest, message: str, status: int = 422) -> HttpResponse:
    """htmx gets the bare message, which the page shows beside whatever was tapped."""
    if by_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    load_user(request)
    return render(request, "sheets/refused.html", {"message": message}, status=status)


def told(message: str) -> HttpResponse:
    """For a command whose result shows nowhere on its sender's page."""
    return HttpResponse(message, content_type="text/plain; charset=utf-8")


def page(*, gm: bool = False, system: str = "") -> Callable[[View], View]:
    """For a view that only reads. It is called with the Viewer in place of the campaign's id."""

    def decorate(view: View) -> View:
        @require_safe
        @wraps(view)
        def authorised(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            viewer = load_viewer(request, campaign_id, gm=gm, system=system)
            with own_words(viewer.campaign):
                return view(request, viewer, **kwargs)

        return authorised

    return decorate


def key_of(request: HttpRequest, seat: Seat | None) -> str | None:
    """What a tap's event is stored under, so that the same request acts once."""
    sent = request.headers.get("Gloaming-Key", "")[:40]
    return f"{seat.pk if seat else ''}:{sent}" if sent else None


def _refuse_late(request: HttpRequest) -> None:
    # From this time on, a page that asks is told that the tap failed, so it must not fire after all.
    until = request.headers.get("Gloaming-Until", "")
    if re.fullmatch(r"[0-9]{1,15}", until) and time.time() * 1000 > int(until):
        raise Refusal(_("That took too long to reach the server, so nothing was done. Try again."))


def _already_done(seat: Seat, key: str | None) -> HttpResponse:
    """The first answer was lost. Whoever made or took a character is still led to its sheet."""
    event = get_object_or_404(Event, campaign=seat.campaign_id, key=key)
    response, character = HttpResponse(status=204), event.character
    if character and (event.kind in ("create", "import") or (event.kind == "give" and character.seat_id == seat.pk)):
        response = HttpResponseClientRedirect(character.get_absolute_url(), status=204)
    response["Gloaming-Event"] = event.seq
    return response


def command(
    *,
    gm: bool = False,
    system: str = "",
    archived: bool = False,
    anonymous: bool = False,
    prepare: Callable[..., Any] | None = None,
) -> Callable[[Callable[..., HttpResponseBase | None]], View]:
    """For a view that writes. It runs under the campaign's lock with a Pen, and a Refusal undoes all of it.

    Slow reading goes in `prepare`, which gets the request and its Viewer before the lock is taken. The view gets its
    result as `prepared`. An `anonymous` one's key does not name the seat.

    With `Gloaming-Asking`, nothing is done, and the answer says what came of the request with this key:
    204 if it acted, 422 if it never will, and 202 if it still may.
    """

    def decorate(view: Callable[..., HttpResponseBase | None]) -> View:
        @require_POST
        @wraps(view)
        def authorised(request: HttpRequest, campaign_id: int, **kwargs: Any) -> HttpResponseBase:
            seat = _writing_seat(request, campaign_id)
            limits.COMMANDS.take(seat.token)
            key = key_of(request, None if anonymous else seat)
            try:
                if prepare and "Gloaming-Asking" not in request.headers:
                    viewer = load_viewer(request, campaign_id, gm=gm, system=system)
                    with own_words(viewer.campaign):
                        kwargs["prepared"] = prepare(request, viewer)
                with writing(seat, key) as pen, own_words(pen.campaign):
                    seat.campaign = pen.campaign  # Read once, under the lock.
                    _admitted(seat, gm, system)
                    _refuse_late(request)
                    if "Gloaming-Asking" in request.headers:
                        return HttpResponse(status=202)
                    if pen.campaign.archived and not archived:
                        raise Refusal(phrase(_("This campaign is archived. The [gm] can reopen it in the settings.")))
                    route = getattr(request.resolver_match, "url_name", "")
                    refuse_what_is_off(pen.campaign, route, {**request.POST.dict(), **kwargs})
                    response = view(request, pen, **kwargs) or HttpResponse(status=204)
            except Repeated:
                return _already_done(seat, key)
            except Refusal as refusal:
                response = refused(request, str(refusal))
                if refusal.offer:
                    response["Gloaming-Offer"] = refusal.offer
                return response
            response["Gloaming-Event"] = pen.campaign.seq
            return response

        return authorised

    return decorate


def go(request: HttpRequest, url: str) -> HttpResponse:
    """Send the browser to another page, whether or not htmx made the request."""
    if by_htmx(request):
        return HttpResponseClientRedirect(url, status=204)
    return HttpResponse(status=303, headers={"Location": url})
