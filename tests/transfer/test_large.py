"""Campaigns with many pictures, files sent in pieces, and imports whose page has gone. Small limits stand for large."""

import json
import os
import random
import shutil
import tracemalloc
from io import BytesIO, StringIO
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from django.core.management import call_command
from django.db import connection
from django.test import Client
from PIL import Image

from sheets.characters import portraits
from sheets.inputs import Refusal
from sheets.models import Campaign, LibraryEntry, Portrait
from sheets.records import spare_pictures
from table.transfer import jsonfile, uploads
from table.transfer.campaigns import importing, reading
from tests.transfer.support import CASES, as_file, exported, import_campaign
from tests.transfer.test_views import IMPORT


def noise(seed):
    Image.frombytes("RGB", (300, 300), random.Random(seed).randbytes(270_000)).save(file := BytesIO(), "WEBP")
    return file.getvalue()


@pytest.fixture(autouse=True)
def folder(settings, tmp_path):
    settings.GLOAMING_DATA = tmp_path
    return tmp_path / "uploads"


def test_pictures_are_neither_held_nor_counted_with_the_rest(host, monkeypatch):
    images = [noise(1), noise(2)] * 80
    *_, last = Portrait.objects.bulk_create(Portrait(campaign=host.campaign, image=image) for image in images)
    host.campaign.notes.create(name="Map", picture=last)
    file = as_file(text := exported(host.campaign))
    monkeypatch.setattr(importing, "MAX_BESIDES_LOG", 100_000)
    tracemalloc.start()
    try:
        list((arrival := importing.Arrival(file)).steps())
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert exported(arrival.seat.campaign) == text and peak < len(text) / 3


def test_a_campaign_keeps_no_more_pictures_than_its_file_may_hold(godbound, monkeypatch):
    assert portraits.MAX_KEPT * 4 / 3 < importing.MAX_CAMPAIGN * 0.7
    anna = godbound.anna
    anna.do("upload_portrait", anna.pk, picture=BytesIO(noise(1)))
    monkeypatch.setattr(portraits, "MAX_KEPT", len(Portrait.objects.get().image) * 3 // 2)
    assert "no room for more pictures" in anna.refused("upload_portrait", anna.pk, picture=BytesIO(noise(2)))
    anna.do("upload_portrait", anna.pk, remove="1")
    godbound.gm.do("clear_pictures"), anna.do("upload_portrait", anna.pk, picture=BytesIO(noise(2)))


def test_clearing_spares_what_is_hidden_retired_or_staged(godbound):
    gm, anna, boris, foe = godbound.gm, godbound.anna, godbound.boris, godbound.add_opponent("Ogre", revealed=False)
    for person in (anna, boris):
        person.do("upload_portrait", person.pk, picture=BytesIO(noise(1)))
    gm.do("give_character", anna.pk, seat="hidden"), gm.edit(boris.character, retired=True)
    gm.do("upload_picture", "foe", foe.pk, picture=BytesIO(noise(1))), gm.do("stage_picture", "foe", foe.pk)
    gm.do("upload_picture", "foe", foe.pk, picture=BytesIO(noise(2))), gm.do("clear_pictures")
    assert Portrait.objects.exclude(image=spare_pictures.CLEARED).count() == 4


def test_clearing_takes_only_the_pictures_that_nothing_shows(godbound, monkeypatch):
    gm, anna, pages = godbound.gm, godbound.anna, [godbound.gm.add("note", name) for name in ("Kept", "Gone")]
    for number, page in enumerate(pages):
        anna.do("upload_portrait", anna.pk, picture=BytesIO(noise(number)))
        replaced = gm.last_event
        gm.do("upload_picture", "note", page.pk, picture=BytesIO(noise(1)))
        page.illustrations.create(name="map.png", picture=godbound.campaign.portraits.create(image=noise(1)))
    gm.do("remove", "note", page.pk)
    removed = gm.last_event
    assert "Old pictures" not in gm.get("settings").text
    monkeypatch.setattr(spare_pictures, "MB", 100), monkeypatch.setattr(spare_pictures, "WORTH_CLEARING", 1000)
    assert "Old pictures" in gm.get("settings").text
    gm.do("clear_pictures"), gm.do("clear_pictures")
    cleared = [bytes(each.image) == spare_pictures.CLEARED for each in Portrait.objects.order_by("pk")]
    assert cleared == [True, False, False, False, True, True] and "Old pictures" not in gm.get("settings").text
    assert "was cleared" in gm.refused("undo", replaced.seq)
    gm.undo(removed), page.refresh_from_db()
    assert (page.deleted, page.picture, page.illustrations.count()) == (False, None, 0)
    list((arrival := importing.Arrival(BytesIO(exported(godbound.campaign).encode()))).steps())
    assert arrival.seat.campaign.portraits.count() == 6


@pytest.mark.parametrize(
    ("holder", "limit"),
    [
        *((importing, name) for name in ("MAX_CAMPAIGN", "MAX_ENTRIES", "MAX_BESIDES_LOG")),
        *((jsonfile, name) for name in ("MAX_PIECE", "MAX_PARTS")),
        (reading, "MAX_ROWS"),
    ],
)
def test_the_command_has_none_of_the_pages_limits(godbound, monkeypatch, tmp_path, holder, limit):
    (tmp_path / "file").write_text(text := exported(godbound.campaign), encoding="utf-8")
    monkeypatch.setattr(holder, limit, 1)
    with pytest.raises(Refusal, match=r"limit|too large"):
        import_campaign(text)
    call_command("import_campaign", tmp_path / "file", stdout=StringIO())
    assert Campaign.objects.count() == 2


def send(client, piece, start, size, key="1"):
    return client.post(IMPORT, {"file": BytesIO(piece), "start": start, "size": size}, headers={"Gloaming-Key": key})


def test_a_file_comes_in_pieces_from_one_sender(host, folder):
    text, client, other = exported(host.campaign).encode(), Client(), Client()
    first, second, rest, size = text[:100], text[100:200], text[200:], len(text)
    assert [send(client, *each, size).status_code for each in ((first, 0), (second, 100), (second, 100))] == [202] * 3
    assert send(other, rest, 200, size).status_code == 403
    assert send(other, first, 0, size).status_code == 202
    assert "did not arrive whole" in send(other, rest, 200, size).text
    assert "arrived" in json.loads(send(client, rest, 200, size).getvalue().splitlines()[-1])
    assert exported(Campaign.objects.latest("pk")).encode() == text and not list(folder.iterdir())


def test_pieces_cannot_fill_a_server(db, folder, monkeypatch):
    client = Client()
    assert "the limit is 2048 MB" in send(client, b"{", 0, importing.MAX_CAMPAIGN + 1).text
    assert "did not arrive whole" in send(client, b"{  ", 0, 2).text
    monkeypatch.setattr(uploads, "MAX_WAITING", 15)
    assert send(client, b"{" * 9, 0, 10).status_code == 202
    assert "Another campaign" in send(client, b"{", 0, 10, key="2").text
    os.utime(next(folder.iterdir()), (0, 0))
    assert send(client, b"{", 0, 10, key="2").status_code == 202
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=30))
    assert "too little disk space" in send(client, b"{", 1, 10, key="2").text
    assert not list(folder.iterdir())


def leave(response, lines):
    """As the server does when the reader has gone."""
    for _line in zip(range(lines), response, strict=False):
        pass
    with patch.object(connection, "close_if_unusable_or_obsolete"):  # It would end the test's transaction.
        response.close()


@pytest.mark.parametrize("lines", [0, 1])
def test_a_drop_goes_on_without_its_page_and_says_how_it_ended(godbound, monkeypatch, lines):
    gm = godbound.gm

    def dropped(**form):
        with (CASES / "foundry-pack.db").open("rb") as file:
            leave(gm.post("import_files", file=file, kinds="powers", **form), lines)
        return gm.get("settings").text

    assert 'class="notice"' not in dropped()
    assert "The import is done. Gifts and other powers: 2." in dropped(confirm=1)
    assert "Powers: 2" in gm.log()[0] and 'class="notice"' not in gm.get("settings").text
    monkeypatch.setattr(LibraryEntry, "most", 3)
    assert "Your import failed. Nothing was imported. Library" in dropped(confirm=1)


def test_so_does_a_campaign_but_not_one_that_was_watched(host):
    client, text = Client(), exported(host.campaign)
    client.post(IMPORT, {"file": as_file(text)}).getvalue()
    assert "Imported: Salt" not in client.get("/").text
    leave(client.post(IMPORT, {"file": as_file(text)}), 0)
    assert "Imported: Salt · “Salt” was already" in client.get("/").text and Campaign.objects.count() == 3
