"""What Safari, older browsers and cameras need of what we send."""

import re

import pytest
import segno
from django.conf import settings
from django.urls import reverse

from sheets.drawing import qr_code

pytestmark = pytest.mark.django_db


def test_the_server_keeps_the_theme(client, settings):
    settings.LANGUAGE_COOKIE_SECURE = True
    cookie = client.post(reverse("set_theme"), {"theme": "light"}).cookies["gloaming_theme"]
    assert (cookie.value, cookie["path"], cookie["samesite"], cookie["secure"]) == ("light", "/", "Lax", True)
    assert cookie["max-age"] >= 400 * 86400
    assert 'data-theme="light"' in client.get("/").text

    assert client.post(reverse("set_theme"), {"theme": ""}).cookies["gloaming_theme"]["max-age"] == 0
    assert 'data-theme=""' in client.get("/").text


def test_a_theme_that_a_script_chose_stays_until_a_real_one_replaces_it(client):
    client.cookies["gloaming_theme"] = "dark"
    refusal = client.post(reverse("set_theme"), {"theme": "mauve"})
    assert (refusal.status_code, refusal.text) == (400, "There is no such theme.")
    assert client.get(reverse("set_theme")).status_code == 405
    assert 'data-theme="dark"' in client.get("/").text


def test_a_qr_code_has_a_quiet_zone_of_four_modules():
    url = "http://gm.test:8000/join/token/"
    side = len(segno.make(url, error="m").matrix) + 2 * 4
    assert f'viewBox="0 0 {side} {side}"' in qr_code(url)


def nested_selectors(css):
    around = []
    for text, mark in re.findall(r"([^{};]*)([{};])", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL)):
        if mark == "{":
            if any(not outer.startswith("@") for outer in around):
                yield text.strip()
            around.append(text.strip())
        elif mark == "}":
            around.pop()


def test_no_nested_selector_starts_with_a_letter():
    """Before 17.2, Safari drops `p {}` inside another rule. It needs `& p {}`."""
    assert list(nested_selectors("@media print { a { top: 0; b { top: 0 } & i {} } }")) == ["b", "& i"]
    for file in (settings.BASE_DIR / "static").rglob("*.css"):
        selectors = nested_selectors(file.read_text(encoding="utf-8"))
        assert [selector for selector in selectors if selector[0].isalpha()] == [], file.name
