"""Which devices that came after a backup keep their seats when it is restored."""

import sqlite3
from contextlib import closing

import pytest
from django.contrib.auth.models import User
from django.db import connection
from django.test import Client

from config.storage import devices
from sheets.models import Seat
from sheets.people import campaigns
from sheets.records.journal import writing

pytestmark = [pytest.mark.skipif(connection.vendor != "sqlite", reason="backups are of SQLite")]
TABLES = ("auth_user", "django_session", "sheets_seat", "sheets_holder")


@pytest.fixture
def snapshot(tmp_path):
    """Copy the tables that hold people into a file. The test's transaction allows no backup."""

    def make(name):
        with closing(sqlite3.connect(tmp_path / name)) as db, db:
            for table in TABLES:
                for (sql,) in connection.connection.execute(
                    "SELECT sql FROM sqlite_master WHERE tbl_name = ?", [table]
                ):
                    db.execute(sql or "")
                _copy(connection.connection, db, table)
        return tmp_path / name

    return make


def _copy(source, target, table):
    for row in source.execute(f"SELECT * FROM {table}").fetchall():
        target.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def put_back(file):
    with closing(sqlite3.connect(file)) as db:
        for table in TABLES:
            connection.connection.execute(f"DELETE FROM {table}")
            _copy(db, connection.connection, table)


def restore(backup, snapshot):
    devices.carry(snapshot("live"), backup)
    put_back(backup)


def device_in(seat):
    (client := Client()).post(Seat.objects.get(pk=seat.pk).link)
    return client


def seat_of(client, cast):
    answer = client.get(cast.anna.url("reference"))
    return answer.context["viewer"].seat if answer.status_code == 200 else None


def make_an_account(client):
    user = User.objects.get(pk=client.session["_auth_user_id"])
    user.username, user.password = "pyotr", "another hash"
    user.save()
    client.logout(), client.force_login(user)


def reset_link(cast, seat):
    with writing(cast.gm.seat) as pen:
        campaigns.reset_seat_link(pen, seat, cast.gm.seat.holders.get().user, everyone=True)


def test_a_new_device_and_a_new_account_keep_their_seats(godbound, snapshot):
    backup, anna, boris = snapshot("backup"), godbound.anna, godbound.boris
    far = device_in(anna.seat)
    make_an_account(boris.client)
    restore(backup, snapshot)
    assert [seat_of(each, godbound) for each in (far, anna.client, boris.client)] == [anna.seat, anna.seat, boris.seat]


def test_a_device_whose_number_is_anothers_in_the_backup_is_not_taken_for_them(godbound, snapshot):
    earlier = snapshot("earlier")
    gm = device_in(godbound.gm.seat)
    backup, number = snapshot("backup"), gm.session["_auth_user_id"]
    put_back(earlier)
    connection.connection.execute("UPDATE sqlite_sequence SET seq = seq - 1 WHERE name = 'auth_user'")
    far = device_in(godbound.anna.seat)
    assert far.session["_auth_user_id"] == number
    restore(backup, snapshot)
    assert (seat_of(far, godbound), seat_of(gm, godbound)) == (godbound.anna.seat, godbound.gm.seat)


CHANGES = {
    "another link": lambda cast: reset_link(cast, cast.anna.seat),
    "another name": lambda cast: cast.gm.edit(cast.anna.seat, name="Vera"),
    "another role": lambda cast: Seat.objects.filter(pk=cast.anna.seat.pk).update(is_gm=True),
    "another player": lambda cast: cast.anna.client.post(cast.boris.seat.link),
}


@pytest.mark.parametrize("change", CHANGES.values(), ids=CHANGES)
def test_no_device_is_carried_into_a_seat_that_has_changed(godbound, snapshot, change):
    backup = snapshot("backup")
    change(godbound)
    newcomer = device_in(godbound.anna.seat)
    assert seat_of(newcomer, godbound) == godbound.anna.seat
    restore(backup, snapshot)
    assert (seat_of(newcomer, godbound), seat_of(godbound.anna.client, godbound)) == (None, godbound.anna.seat)


def test_a_new_session_does_not_lead_back_to_a_seat_that_was_taken_away(godbound, snapshot):
    backup, client = snapshot("backup"), godbound.anna.client
    reset_link(godbound, godbound.anna.seat)
    godbound.boris.seat.holders.all().delete()
    client.post(godbound.boris.seat.link)
    make_an_account(client)
    restore(backup, snapshot)
    assert seat_of(client, godbound) is None


def test_a_restore_parts_two_seats_that_were_merged_by_mistake(godbound, snapshot):
    backup, anna, boris = snapshot("backup"), godbound.anna, godbound.boris
    boris.do("ask_for_seat", seat=anna.seat.pk)
    godbound.gm.do("answer_knock", godbound.campaign.knocks.get().pk, answer="yes", merging=boris.seat.pk)
    assert seat_of(boris.client, godbound) == anna.seat and not Seat.objects.filter(pk=boris.seat.pk)
    restore(backup, snapshot)
    assert (seat_of(anna.client, godbound), seat_of(boris.client, godbound)) == (anna.seat, boris.seat)
