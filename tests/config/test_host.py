"""The host's page, in this process. test_hosting.py has what needs a real server."""

import json
import re
import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.http import HttpResponse, StreamingHttpResponse
from django.test import Client, RequestFactory
from django.urls import get_resolver, reverse

from config.host import access, pausing
from config.sharing import switch
from config.sharing.providers import PROVIDERS
from config.sharing.tunnel import Status
from config.storage import backups, listing
from sheets.inputs import Refusal
from sheets.models import Campaign, Holder
from sheets.people import addresses
from tests.table.routes import FOR_THE_HOST
from tests.transfer.support import exported, import_campaign

HERE = {"HTTP_HOST": "127.0.0.1"}
ELSEWHERE = {
    "another device": {"REMOTE_ADDR": "192.168.1.7"},
    "another device, at this one's address": {
        "REMOTE_ADDR": "10.0.0.7",
        "SERVER_NAME": "10.0.0.2",
        "HTTP_HOST": "10.0.0.2",
    },
    "the tunnel's listener": {"SERVER_PORT": "4444"},
    "a proxy that keeps the name": {"HTTP_HOST": "games.test"},
    "a proxy that rewrites it": {"HTTP_X_FORWARDED_FOR": "127.0.0.1"},
}
on_sqlite = pytest.mark.skipif(connection.vendor != "sqlite", reason="backups are of SQLite")


@pytest.fixture
def link(monkeypatch, settings, tmp_path):
    settings.GLOAMING_DATA = tmp_path
    monkeypatch.setattr(access, "secret", "s3cret")
    monkeypatch.setattr(addresses, "tunnel_port", 4444)
    return reverse("host_link", args=[access.secret])


@pytest.fixture
def host(link, db):
    client = Client(**HERE)
    assert client.get(link).url == reverse("host")
    return client


def statuses(client, campaign, **meta):
    """Of every route of the host's, by either method, with a wrong link."""
    values = {"pk": campaign.pk}
    names = {name: get_resolver().reverse_dict[name][0][0][1] for name in FOR_THE_HOST}
    paths = [reverse(name, kwargs={key: values.get(key, "x") for key in keys}) for name, keys in names.items()]
    return {send(path, **meta).status_code for path in paths for send in (client.get, client.post)} - {405}


def test_being_on_this_computer_proves_nothing(link, godbound):
    gm = godbound.gm.client
    assert statuses(gm, godbound.campaign, **HERE) == {404}
    assert "Start Gloaming again" in gm.get(reverse("host"), **HERE).text
    assert "/host/" not in gm.get(godbound.gm.url("settings"), **HERE).text + gm.get("/", **HERE).text


@pytest.mark.parametrize("meta", ELSEWHERE.values(), ids=ELSEWHERE)
def test_neither_the_link_nor_its_cookie_works_from_elsewhere(link, host, godbound, meta):
    host.cookies["gloaming_host_4444"] = access.secret
    assert statuses(host, godbound.campaign, **meta) == {404}
    answer = Client(**HERE).get(link, **meta)
    assert answer.status_code == 404 and "host's" not in answer.text and access.secret not in str(answer.cookies)


def test_a_server_on_one_address_takes_its_own_computer(link, db):
    meta = dict.fromkeys(["REMOTE_ADDR", "SERVER_NAME", "HTTP_HOST"], "192.168.1.20")
    assert Client(**meta).get(link, follow=True).status_code == 200


def test_a_public_url_or_a_new_start_ends_it(link, host, godbound, settings):
    settings.GLOAMING_PUBLIC_URL = "http://games.test"
    assert statuses(host, godbound.campaign) == {host.get(link).status_code} == {404}
    settings.GLOAMING_PUBLIC_URL = ""
    access.open_page(print)
    assert statuses(host, godbound.campaign) == {host.get(link).status_code} == {404}


def test_a_first_start_is_one_step_from_a_campaign(host):
    assert reverse("new_campaign") in host.get(reverse("host")).text
    host.post(reverse("new_campaign"), {"name": "Salt", "system": "godbound"})
    page = host.get(reverse("host")).text
    assert "Salt" in page and reverse("new_campaign") not in page


def test_the_host_enters_as_the_gm_who_keeps_their_seat(host, godbound):
    host.post(godbound.anna.seat.link)
    assert "gives up your seat" in host.get(reverse("host")).text
    for _tap in range(2):
        answer = host.post(reverse("host_enter", args=[godbound.campaign.pk]), follow=True)
        assert answer.request["PATH_INFO"] == godbound.gm.url("dashboard")
    assert Holder.objects.filter(seat=godbound.gm.seat).count() == 2
    assert reverse("host") in answer.text
    assert reverse("host_fresh_backup") in host.get(godbound.gm.url("settings")).text


def test_a_campaign_that_has_gone_is_said_to_have(host):
    for send, name in [(host.post, "host_enter"), (host.get, "host_export")]:
        for pk in (7, 10**30):
            assert "has been deleted" in send(reverse(name, args=[pk]), follow=True).text
    assert not Campaign.objects.exists()


def test_a_whole_campaign_has_what_a_gms_download_leaves_out(host, godbound):
    godbound.anna.do("add_page", name="My diary")
    godbound.anna.do("say", text="Between us", to=godbound.boris.seat.pk)
    whole = host.get(reverse("host_export", args=[godbound.campaign.pk])).getvalue().decode()
    gms = godbound.gm.get("export_campaign").getvalue().decode()
    assert json.loads(whole)["system"] == "godbound"
    assert [(text in whole, text in gms) for text in ("My diary", "Between us")] == [(True, False)] * 2


@on_sqlite
def test_a_backup_is_made_once_for_a_double_tap(host):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', host.get(reverse("host")).text)[1]
    for _tap in range(2):
        host.post(reverse("host_back_up"), {"csrfmiddlewaretoken": token})
    (made,) = listing.newest_first()
    assert host.get(reverse("host_backup", args=[made.path.name])).getvalue() == made.path.read_bytes()
    for _tap in range(2):
        host.post(reverse("host_add_backup"), {"file": SimpleUploadedFile("b.zip", made.path.read_bytes())})
    assert len(listing.newest_first()) == 2


@on_sqlite
def test_the_question_names_the_campaigns_that_would_go(host):
    host.post(reverse("host_back_up"))
    (made,) = listing.newest_first()
    for name, days in [("Earlier", -1), ("Later", 1)]:
        Campaign.objects.create(name=name, system="godbound", created=made.made + timedelta(days))
    question = host.get(reverse("host_restore", args=[made.path.name])).text
    assert "will be gone: <b>Later</b>" in question


@on_sqlite
def test_what_is_no_backup_is_not_listed_sent_or_kept(host, settings):
    (backups.folder() / "notes.zip").write_text("mine")
    assert "notes.zip" not in host.get(reverse("host")).text
    for name in ("notes.zip", "missing.zip", "..\\secret-key"):
        for send, route in [(host.get, "host_backup"), (host.get, "host_restore"), (host.post, "host_restore")]:
            assert "no longer there" in send(reverse(route, args=[name]), follow=True).text
    answer = host.post(reverse("host_add_backup"), {"file": SimpleUploadedFile("salt.json", b"{}")}, follow=True)
    assert "salt.json is cut off, damaged or not a Gloaming backup" in answer.text
    assert "Choose a file" in host.post(reverse("host_add_backup"), follow=True).text
    assert [path.name for path in backups.folder().iterdir()] == ["notes.zip"]


@on_sqlite
def test_a_healthy_file_at_the_wrong_door_is_sent_to_the_right_one(host, godbound):
    def restore(answer):
        return host.post(reverse("host_add_backup"), {"file": SimpleUploadedFile("f", answer.getvalue())}, follow=True)

    answer = restore(godbound.gm.get("export_campaign"))
    assert answer.request["PATH_INFO"] == reverse("import_campaign") and "f holds one campaign" in answer.text
    for route in ("export_character", "keep_copy"):
        assert "f holds one character" in restore(godbound.anna.get(route, godbound.anna.pk)).text
    with zipfile.ZipFile(backup := BytesIO(), "w") as archive:
        backups.pack(archive, __file__)
    with pytest.raises(Refusal, match=r"backup of every campaign.*Restore from a file"):
        import_campaign(backup.getvalue())


def test_invitations_have_the_lists_names_and_order(host, polymorph, monkeypatch):
    name = polymorph.campaign.name
    import_campaign(exported(polymorph.campaign))
    polymorph.gm.do("say", text="Played last")
    monkeypatch.setattr(switch, "tunnel", switch.Tunnel(PROVIDERS["cloudflare"], int, print))
    switch.tunnel.status = Status("https://one.test")
    page = host.get(reverse("host")).text
    assert re.findall(rf"<b>({name}.*?)</b>", page) == [name, f"{name} (copy)"] * 2
    assert "Its address is new each time" in page


def test_a_campaign_goes_by_its_games_name(host):
    for game, named, unnamed in [("basic", "Polymorph", "Basic"), ("rebel_scum", "Rebel Scum", "Basic")]:
        host.post(reverse("new_campaign"), {"name": game, "system": "polymorph", "game": game, "empty": "on"})
        for route in ("host", "home"):
            games = re.findall(r"<small>\s*([\w ]+?)\s+·", host.get(reverse(route)).text)
            assert named in games and unnamed not in games


def test_a_restore_waits_for_a_stream_to_be_closed_and_others_wait_for_it(monkeypatch, db):
    monkeypatch.setattr(pausing, "PATIENCE", 0)
    monkeypatch.setattr(pausing, "_under_way", type(pausing._under_way)())
    answer, began, ask = (
        (lambda request: HttpResponse()),
        threading.Semaphore(0),
        RequestFactory(HTTP_HX_REQUEST="true"),
    )

    def restore(request):
        with pausing.others_paused():
            waiting = [pool.submit(arrive, ask.get("/")), pool.submit(arrive, ask.post("/"))]
            assert all(began.acquire(timeout=30) for _each in waiting)
            with pausing._changed:  # Which they let go of only by waiting.
                assert not any(each.done() for each in waiting)
        return HttpResponse(str([each.result().status_code for each in waiting]))

    def arrive(request):
        request.htmx = True
        with pausing._changed:
            began.release()
            return pausing.wait_for_a_restore(answer)(request)

    stream = pausing.wait_for_a_restore(lambda request: StreamingHttpResponse(["import"]))(ask.get("/"))
    with ThreadPoolExecutor(2) as pool:
        assert stream.getvalue() == b"import"
        with pytest.raises(Refusal, match="under way"):
            pausing.wait_for_a_restore(restore)(ask.post("/"))
        monkeypatch.setattr("django.core.signals.request_finished.send", lambda **_: None)  # It closes the database.
        stream.close()
        assert pausing.wait_for_a_restore(restore)(ask.post("/")).text == "[200, 422]"
