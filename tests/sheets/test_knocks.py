"""“I have played here”: asking for a seat back, and the GM's answer."""

import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.test import Client
from django.urls import reverse

from sheets.models import Knock
from sheets.people import knocks, limits
from tests.accounts.support import register, sign_in
from tests.cast import words_of
from tests.table.routes import knock_for
from tests.table.tabs import Tab, element


def door(cast):
    return reverse("knock", args=[cast.campaign.join_token])


def lands_on(client, cast):
    return client.get(door(cast), follow=True).request["PATH_INFO"]


def offered(page):
    return re.findall(r'name="seat" value="\d+">(.*?)</button>', page.text)


def asking(cast):
    return words_of(element(cast.gm.get("dashboard").text, "knocks") + ">")


@pytest.mark.parametrize("joining_open", [True, False])
def test_a_player_asks_and_is_let_in(cast, client, joining_open):
    cast.gm.edit(cast.campaign, joining_open=joining_open)
    assert "I have played here" in client.get(cast.campaign.join_link).text
    assert offered(client.get(door(cast))) == ["Анна", "Boris"]
    knock = knock_for(cast, cast.anna, client)
    assert f">{knock.code}<" in client.get(door(cast)).text and f"Let in Анна, {knock.code}" in asking(cast)
    assert client.get(cast.anna.url("table")).status_code == 404
    for _tap in range(2):
        cast.gm.do("answer_knock", knock.pk, answer="yes")
    assert lands_on(client, cast) == cast.anna.character.get_absolute_url()
    assert (cast.campaign.seats.count(), cast.anna.seat.holders.count()) == (3, 2) and "Let in" not in asking(cast)
    assert "already been let in" in cast.gm.refused("answer_knock", knock.pk, answer="no")


def test_letting_one_in_admits_nobody_else_who_asked_for_that_seat(godbound, client):
    impostor = Client()
    own, other = knock_for(godbound, godbound.anna, client), knock_for(godbound, godbound.anna, impostor)
    godbound.gm.do("answer_knock", own.pk, answer="yes")
    assert own.code != other.code and lands_on(impostor, godbound) == door(godbound)


def test_a_refusal_is_told_and_holds(godbound, client):
    knock = knock_for(godbound, godbound.anna, client)
    godbound.gm.do("answer_knock", knock.pk, answer="no")
    assert "no longer waiting" in godbound.gm.refused("answer_knock", knock.pk, answer="yes")
    assert "The GM refused" in client.get(door(godbound)).text
    assert knock_for(godbound, godbound.anna, client) != knock


def test_a_request_expires(godbound, client):
    knock = knock_for(godbound, godbound.anna, client)
    Knock.objects.update(created=F("created") - timedelta(minutes=9))
    assert knock.code in asking(godbound)
    Knock.objects.update(created=F("created") - timedelta(minutes=1))
    assert "no longer waiting" in godbound.gm.refused("answer_knock", knock.pk, answer="yes")
    assert "expired" in client.get(door(godbound)).text and knock.code not in asking(godbound)


def test_a_gms_seat_cannot_be_asked_for_nor_another_campaigns(godbound, polymorph, client):
    for seat in (godbound.gm.seat.pk, polymorph.anna.seat.pk, "a\0", 10**30):
        assert client.post(door(godbound), {"seat": seat}).status_code == 422
    assert not Knock.objects.exists()


ENDINGS = {
    "made a GM": lambda cast, phone: cast.gm.do("set_gm", cast.anna.seat.pk, gm="1"),
    "seat removed": lambda cast, phone: cast.gm.do("remove_seat", cast.anna.seat.pk),
    "invitation reset": lambda cast, phone: cast.gm.do("reset_link", "join"),
    "cancelled": lambda cast, phone: phone.post(door(cast)),
    "another seat asked for": lambda cast, phone: knock_for(cast, cast.boris, phone),
    "joined as new": lambda cast, phone: phone.post(cast.campaign.join_link, {"name": "Vera"}),
    "took a link": lambda cast, phone: phone.post(cast.boris.seat.link),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_request_that_was_overtaken_grants_nothing(godbound, client, ending):
    knock, tab = knock_for(godbound, godbound.anna, client), Tab.of(godbound.gm, "table")
    ENDINGS[ending](godbound, client)
    tab.poll()
    assert f'id="knock-{knock.pk}"' not in tab.shown()
    assert "no longer waiting" in godbound.gm.refused("answer_knock", knock.pk, answer="yes")
    assert not godbound.anna.seat.holders.filter(user=knock.user).exists()


def test_signing_in_while_waiting_gives_the_seat_to_the_account(godbound, client):
    register(laptop := Client())
    knock = knock_for(godbound, godbound.anna, client)
    sign_in(client)
    godbound.gm.do("answer_knock", knock.pk, answer="yes")
    assert lands_on(laptop, godbound) == godbound.anna.character.get_absolute_url()


def test_asking_twice_is_one_request_and_asking_often_is_limited(godbound, client):
    assert len({knock_for(godbound, godbound.anna, client) for _each in range(limits.KNOCKS.burst)}) == 1
    response = Client().post(door(godbound), {"seat": godbound.anna.seat.pk})
    assert response.status_code == 429 and Knock.objects.count() == 1


def test_only_so_many_wait_at_once(godbound, client, monkeypatch):
    monkeypatch.setattr(knocks, "MAX_WAITING", 1)
    knock_for(godbound, godbound.anna)
    assert "Too many people are waiting" in client.post(door(godbound), {"seat": godbound.anna.seat.pk}).text


def test_the_gm_sees_it_arrive_on_every_page_but_the_one_for_everyones_eyes(cast):
    gm = cast.gm
    tabs = [Tab.of(gm, name) for name in ("dashboard", "people", "settings", "world", "recap", "reference")]
    tabs += [Tab.of(gm, name, cast.anna.pk) for name in ("sheet", "history")]
    wanted = f'<b class="code">{knock_for(cast, cast.anna).code}</b>'
    for tab in tabs:
        tab.poll()
        assert wanted in tab.shown(), tab.url
    assert wanted not in gm.get("table").text
    assert gm.url("knocks") in gm.get("import_character").text and wanted in gm.get("knocks").text
    assert not any("knock-" in cast.anna.get(name).text for name in ("import_character", "knocks"))


def test_requests_are_not_exported(godbound):
    def exported():
        return re.sub(rb'"exported": "[^"]*"', b"", b"".join(godbound.gm.get("export_campaign").streaming_content))

    before = exported()
    knock_for(godbound, godbound.anna)
    assert exported() == before


def test_a_name_that_has_a_seat_is_offered_it_and_a_namesake_can_still_join(godbound, client):
    campaign = godbound.campaign
    page = client.post(campaign.join_link, {"name": " АННА "})
    assert offered(page) == ["Анна"] and "Join as a new player" in page.text and campaign.seats.count() == 3
    client.post(campaign.join_link, {"name": "Анна", "namesake": "new"})
    assert client.get(godbound.gm.url("table")).status_code == 200
    assert offered(Client().get(door(godbound))) == ["Анна (Ильза)", "Boris", "Анна"]


def test_a_gms_name_is_offered_no_seat(godbound, client):
    page = client.post(godbound.campaign.join_link, {"name": "gm"})
    assert offered(page) == [] and "only by its own link" in page.text and "Join as a new player" in page.text
