"""A plain form acts once, however often it is sent.

A command has its tap's key and a seat. Someone who joins has no seat, and may have no session yet, so their sending
is known by the cookies and fields that it came with. A repeat gets the first one's redirect, and its session.
"""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.csrf import CSRF_TOKEN_LENGTH, rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from sheets.models import Receipt

View = Callable[..., HttpResponse]
_TOKEN = "csrfmiddlewaretoken"


def _digest(request: HttpRequest, *marks: str) -> str:
    fields = sorted(field for field in request.POST.lists() if field[0] != _TOKEN)
    return salted_hmac(__name__, json.dumps([request.path, fields, marks]), algorithm="sha256").hexdigest()


def _form(request: HttpRequest) -> str:
    """Each drawing of a page masks its token anew, which tells a second tap from a second visit."""
    token = request.POST.get(_TOKEN, "")
    return _digest(request, token) if len(token) == CSRF_TOKEN_LENGTH else ""


def _session_sent(request: HttpRequest) -> str:
    return request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")


def _repeats(request: HttpRequest, receipt: Receipt) -> bool:
    if receipt.session_key == _session_sent(request):
        return bool(receipt.form) and receipt.form == _form(request)
    # The first answer began a session, and this device has not heard of it.
    if not request.session.exists(receipt.session_key):
        return False
    request.session = SessionStore(receipt.session_key)
    request.session.modified = True
    rotate_token(request)
    return True


def _act_once(view: View, request: HttpRequest, **kwargs: Any) -> HttpResponse:
    device = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    if request.method != "POST" or not device:
        return view(request, **kwargs)
    Receipt.objects.filter(created__lt=timezone.now() - Receipt.LASTS).delete()
    with transaction.atomic():
        # Of two that arrive together, in any processes, the second waits here.
        sending = _digest(request, device, _session_sent(request))
        receipt, first = Receipt.objects.select_for_update().get_or_create(sending=sending)
        if not first and _repeats(request, receipt):
            return HttpResponseRedirect(receipt.location)
        response = view(request, **kwargs)
        if isinstance(response, HttpResponseRedirect) and request.session.session_key:
            request.session.save()
            Receipt(sending, _form(request), request.session.session_key, response.url).save()
        else:
            receipt.delete()
        return response


def once(view: View) -> View:
    """For a view that redirects when it has acted. It runs in one transaction."""
    protected = csrf_protect(lambda request, **kwargs: _act_once(view, request, **kwargs))

    @csrf_exempt
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        # A new session brings a new CSRF cookie, which a second tap on the old page would fail. This only redirects.
        if request.method == "POST" and (form := _form(request)):
            recent = Receipt.objects.filter(created__gte=timezone.now() - Receipt.LASTS)
            if receipt := recent.filter(form=form, session_key=_session_sent(request)).first():
                return HttpResponseRedirect(receipt.location)
        return protected(request, **kwargs)

    return checked
