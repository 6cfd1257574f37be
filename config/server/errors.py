"""What went wrong and what to do about it: a page, or for htmx the bare message, which the page then shows."""

import logging

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.csrf import REASON_NO_CSRF_COOKIE
from django.shortcuts import render
from django.utils import translation
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from sheets.people.access import by_htmx, load_user
from sheets.people.limits import TooOften
from sheets.terms import phrase

logger = logging.getLogger(__name__)


def explain(request: HttpRequest, status: int, heading: str, message: str) -> HttpResponse:
    if by_htmx(request):
        return HttpResponse(message, status=status, content_type="text/plain; charset=utf-8")
    if status < 500:  # Otherwise the page has no bar, as the database may be away.
        load_user(request)
    context = {"status": status, "heading": heading, "message": message}
    return render(request, "errors/page.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    # This and a server error can come before the middleware has chosen the language.
    with translation.override(translation.get_language_from_request(request)):
        message = _("The server could not read that request. Reload the page and try again.")
        return explain(request, 400, _("That did not arrive whole"), message)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = str(exception) or phrase(
        _("Your seat may not do that: it is for the [gm], or for the [character]'s own player.")
    )
    return explain(request, 403, _("That is not allowed"), message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """The same words whether it is missing or someone else's, so that a stranger learns nothing."""
    message = _(
        "This device may have no seat in the campaign: open the invitation again and tap “I have played here”. "
        "Otherwise, this has been deleted or its link has been reset."
    )
    if by_htmx(request):
        message = _("Not found.") + " " + message
    return explain(request, 404, _("Nothing is here"), message)


def server_error(request: HttpRequest) -> HttpResponse:
    with translation.override(translation.get_language_from_request(request)):
        message = _(
            "The server could not finish that. What was saved before is safe. "
            "Try again, and if it keeps failing, tell whoever runs this server: its log has the cause."
        )
        return explain(request, 500, _("Something broke on the server"), message)


def expired_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("This page was out of date, so nothing was changed. Reload the page with the form and send it again.")
    if reason == REASON_NO_CSRF_COOKIE:
        message = _(
            "Gloaming needs cookies to know your seat. Allow them, reload the page with the form and try again."
        )
    return explain(request, 403, _("The form has expired"), message)


class Explaining(MiddlewareMixin):
    """Django has no handler for too many requests, a database that fails, or the wrong method."""

    def process_exception(self, request: HttpRequest, exception: Exception) -> HttpResponse | None:
        if isinstance(exception, OperationalError):
            logger.error("The database failed: %s", exception)
            message = _(
                "The server could not do that: its disk may be full, or its database away. Tell whoever runs it."
            )
            return explain(request, 503, _("Something broke on the server"), message)
        if not isinstance(exception, TooOften):
            return None
        response = explain(request, 429, _("Wait a moment"), str(exception))
        response["Retry-After"] = exception.seconds
        return response

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if response.status_code != 405:
            return response
        message = _("This address works only from its own button or link, so nothing was changed.")
        explained = explain(request, 405, _("Nothing is here"), message)
        explained["Allow"] = response["Allow"]
        return explained
