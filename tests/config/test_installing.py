"""The manifest, and which sheets a device is told to keep. tests/browser/test_installed.py runs the worker."""

import pytest
from django.conf import settings
from django.test import Client
from django.urls import reverse
from PIL import Image

from config.sharing import switch
from config.sharing.providers import PROVIDERS
from sheets.people import addresses, campaigns
from tests.accounts.support import register
from tests.cast import Cast


def listing(client):
    return client.get(reverse("sheets_to_keep")).json()


def kept(person):
    return [each["path"] for each in listing(person.client)["sheets"]]


def test_the_manifests_icons_are_what_it_says(client):
    manifest = client.get(reverse("manifest")).json()
    for icon in manifest["icons"]:
        with Image.open(settings.BASE_DIR / "static" / icon["src"].removeprefix(settings.STATIC_URL)) as image:
            assert ("{}x{}".format(*image.size), image.get_format_mimetype()) == (icon["sizes"], icon["type"])
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}


@pytest.mark.parametrize(
    ("secure", "provider", "offered", "address"),
    [
        (True, "", True, ""),
        (False, "", False, "unsure"),
        (True, "tailscale", True, "unsure"),
        (True, "cloudflare", False, "fleeting"),
    ],
)
def test_only_a_lasting_address_installs_or_promises(db, client, monkeypatch, secure, provider, offered, address):
    if provider:
        monkeypatch.setattr(addresses, "tunnel_port", 443)
        monkeypatch.setattr(switch, "tunnel", switch.Tunnel(PROVIDERS[provider], int, print))
    page = client.get("/", secure=secure, headers={"Host": "192.168.1.5"})
    assert (page.status_code, 'rel="manifest"' in page.text) == (200, offered)
    assert f'data-address="{address}"' in page.text and ("will save it when it can" in page.text) == (not address)


def test_the_app_starts_at_the_only_campaign_or_else_at_home(godbound):
    anna = godbound.anna
    assert Client().get(reverse("start"))["Location"] == "/"
    assert anna.client.get(reverse("start"))["Location"] == anna.url("campaign")
    campaigns.sit(anna.user, Cast("polymorph").boris.seat)
    assert anna.client.get(reverse("start"))["Location"] == "/"


def test_a_device_keeps_the_sheets_that_its_seats_play_and_no_other(godbound):
    anna, gm, elsewhere = godbound.anna, godbound.gm, Cast("polymorph").boris
    own, other = anna.url("sheet", anna.pk), elsewhere.url("sheet", elsewhere.pk)
    campaigns.sit(anna.user, elsewhere.seat)
    assert (kept(anna), kept(gm), listing(Client())["sheets"]) == ([other, own], [], [])
    assert listing(gm.client)["public"] == [gm.url("table")]

    anna.edit(anna.character, name="<b>Ильза")
    assert "&lt;b&gt;Ильза" in listing(anna.client)["notice"] and "Brann" not in listing(gm.client)["notice"]
    gm.do("give_character", anna.pk, seat=godbound.boris.seat.pk)
    assert kept(anna) == [other] and own in kept(godbound.boris)
    gm.do("remove_seat", godbound.boris.seat.pk)
    assert kept(godbound.boris) == []


def test_a_sheet_made_alone_is_kept_until_its_owner_signs_out(db, client):
    register(client)
    creation = client.post(reverse("solo"), {"system": "polymorph"}, follow=True).request["PATH_INFO"]
    client.post(creation.replace("/new/", "/create/"), {"name": "Wren", "die": "6", "feature1": "Maps"})
    assert len(listing(client)["sheets"]) == 1
    client.post(reverse("sign_out"))
    assert listing(client)["sheets"] == []
