from types import SimpleNamespace

import pytest
from django.test import Client, RequestFactory
from django.urls import reverse

from sheets.people import limits
from tests.accounts.support import HTMX, PASSWORD, register, sign_in

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    clock = SimpleNamespace(now=0.0)
    monkeypatch.setattr(limits, "time", SimpleNamespace(monotonic=lambda: clock.now))
    return clock


def spend(limit, sender, turns):
    for _ in range(turns):
        limit.take(sender)


def test_a_burst_passes_with_no_query_and_a_flood_is_told_to_wait(godbound, clock, django_assert_num_queries):
    anna = godbound.anna
    with django_assert_num_queries(0):
        spend(limits.COMMANDS, anna.seat.token, 499)
    anna.do("say", text="the 500th")
    last = godbound.campaign.seq
    refused = anna.post("roll", anna.character.pk, what="strength")
    assert (refused.status_code, refused["Retry-After"]) == (429, "1")
    assert refused["Content-Type"].startswith("text/plain")
    assert refused.text.endswith("not done. Try again in 1 second.")
    assert godbound.campaign.seq == last
    godbound.boris.do("say", text="not held up")
    clock.now += 1
    anna.do("say", text="again")


def test_refusals_do_not_lengthen_the_wait_and_rest_saves_up_one_burst_only(clock):
    limit = limits.Limit(2, 1, "No.")
    for _ in range(2):
        spend(limit, "a", 2)
        for _ in range(3):
            with pytest.raises(limits.TooOften, match="60 seconds"):
                limit.take("a")
        clock.now += 3600


def test_memory_is_bounded_and_the_noisy_are_remembered(monkeypatch):
    monkeypatch.setattr(limits, "REMEMBERED", 3)
    limit = limits.Limit(1, 1, "No.")
    limit.take("noisy")
    for sender in range(10):
        limit.take(sender)
        with pytest.raises(limits.TooOften):
            limit.take("noisy")
    assert len(limit._full_at) == 3


@pytest.mark.parametrize(
    ("remote", "counted"),
    [("192.0.2.1", "192.0.2.1"), ("::ffff:192.0.2.1", "192.0.2.1"), ("2001:db8::5:6", "2001:db8::/64"), ("", "")],
)
def test_an_address(remote, counted):
    assert limits.address(RequestFactory().get("/", REMOTE_ADDR=remote)) == counted


def test_a_table_behind_one_address_joins_with_typos_and_signs_up(godbound):
    for number in range(12):
        phone = Client()
        for typo in ("AAAAAA", "AAAAAC", "AAAAAD"):
            assert phone.post(reverse("join_by_code"), {"code": typo}).status_code == 422
        link = phone.post(reverse("join_by_code"), {"code": godbound.campaign.join_code}).url
        assert phone.post(link, {"name": f"Player {number}"}).status_code == 302
        assert register(phone, f"player{number}").status_code == 302
        tries = ["typo", "typo", "typo", PASSWORD]
        assert [sign_in(Client(), f"player{number}", each).status_code for each in tries] == [422, 422, 422, 302]


def test_only_wrong_codes_count_and_then_even_the_right_one_waits(godbound, client):
    def type_in(code, client=client):
        return client.post(reverse("join_by_code"), {"code": code})

    right = godbound.campaign.join_code
    spend(limits.JOIN_CODES, "127.0.0.1", 59)
    assert [type_in(code).status_code for code in (right, right, "AAAAAA", right)] == [302, 302, 422, 429]
    assert "Try again in 10 seconds" in type_in(right).text
    assert type_in(right, Client(REMOTE_ADDR="192.0.2.1")).status_code == 302
    assert client.post(godbound.campaign.join_link, {"name": "Vera"}).status_code == 302


def test_guesses_at_a_password_are_stopped_and_its_owner_elsewhere_is_not(client, clock):
    register(Client())
    assert {sign_in(Client()).status_code for _ in range(11)} == {302}
    assert {sign_in(client, name, "wrong").status_code for name in ["анна", "АННА"] * 5} == {422}
    assert sign_in(client)["Retry-After"] == "60"
    assert sign_in(Client(REMOTE_ADDR="192.0.2.1")).status_code == 302
    clock.now += 60
    assert sign_in(client).status_code == 302


@pytest.mark.parametrize(
    ("limit", "sender", "route"),
    [
        ("PASSWORDS_OF_NAME", "анна", "delete_account"),
        ("PASSWORDS_AT_ADDRESS", "127.0.0.1", "change_password"),
        ("NEW_CAMPAIGNS", "127.0.0.1", "solo"),
        ("NEW_ACCOUNTS", "127.0.0.1", "register"),
        ("NEW_GUESTS", "127.0.0.1", "register"),
    ],
)
def test_each_other_limit_holds(client, limit, sender, route):
    if route != "register":
        register(client)
    limit = getattr(limits, limit)
    spend(limit, sender, limit.burst)
    form = {"username": "bo", "password": PASSWORD, "new_password": PASSWORD, "again": PASSWORD, "system": "godbound"}
    response = client.post(reverse(route), form, headers=HTMX)
    assert response.status_code == 429
    assert str(limit.cause) in response.text
