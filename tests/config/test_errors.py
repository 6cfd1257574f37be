import pytest
from django.test import Client
from django.utils import translation

from config.server import errors

pytestmark = [pytest.mark.django_db, pytest.mark.urls("tests.config.probe")]


@pytest.fixture(params=["400", "403", "404", "405", "500", "expired", "no cookies"])
def failure(request, godbound):
    """A way to fail, its status, and words that must explain it."""
    player, strict = godbound.anna.client, Client(enforce_csrf_checks=True)
    player.raise_request_exception = False
    if request.param == "expired":
        strict.get("/")
    broken = {"content_type": "multipart/form-data; boundary=", "data": "x"}
    return {
        "400": (lambda **h: player.generic("POST", "/campaigns/new/", **broken, **h), 400, "could not read"),
        "403": (lambda **h: player.get(godbound.gm.url("people"), **h), 403, "for the GM"),
        "404": (lambda **h: player.get("/seat/gone/", **h), 404, "open the invitation again"),
        "405": (lambda **h: player.get("/campaigns/new/", **h), 405, "its own button"),
        "500": (lambda **h: player.get("/seat/a/fail/", **h), 500, "its log has the cause"),
        "expired": (lambda **h: strict.post("/campaigns/new/", **h), 403, "out of date"),
        "no cookies": (lambda **h: Client(enforce_csrf_checks=True).post("/i18n/", **h), 403, "needs cookies"),
    }[request.param]


def test_a_page_explains_and_htmx_gets_the_same_as_text(failure):
    fail, status, words = failure
    page, text = fail(), fail(headers={"HX-Request": "true"})
    assert page.status_code == text.status_code == status
    assert words in page.text and "Go to the home page" in page.text
    assert "Content-Security-Policy" in page
    assert words in text.text and "<" not in text.text
    assert text["Content-Type"] == "text/plain; charset=utf-8"


def test_it_is_in_the_readers_language(failure, monkeypatch):
    monkeypatch.setattr(errors, "_", lambda message: f"[in {translation.get_language()}]")
    with translation.override("en"):
        page = failure[0](headers={"Accept-Language": "ru"}).text
    assert "[in ru]" in page and '<html lang="ru"' in page


def test_a_stranger_cannot_tell_a_campaign_from_none(godbound, client):
    htmx = {"HX-Request": "true"}
    there, missing = (client.get(f"/campaigns/{pk}/", headers=htmx) for pk in (godbound.campaign.pk, 0))
    assert (there.status_code, there.text) == (404, missing.text)
