"""The choice of theme. The server sets its cookie, because Safari keeps one that a script set for only a week."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

COOKIE = "gloaming_theme"


@require_POST
def set_theme(request: HttpRequest) -> HttpResponse:
    """With no theme, pages follow the device's setting."""
    theme = request.POST.get("theme", "")
    if theme not in ("", "dark", "light"):
        return HttpResponseBadRequest(_("There is no such theme."), content_type="text/plain; charset=utf-8")
    response = HttpResponse(status=204)
    age = settings.LANGUAGE_COOKIE_AGE if theme else 0
    response.set_cookie(COOKIE, theme, max_age=age, secure=settings.LANGUAGE_COOKIE_SECURE, samesite="Lax")
    return response
