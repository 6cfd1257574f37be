"""Carries the devices that have come since a backup into its database, so that a restore throws no player out."""

import logging
import sqlite3
from collections import defaultdict
from contextlib import closing
from pathlib import Path

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.core import signing

logger = logging.getLogger(__name__)

# `main` is the backup's database and `live` the one that it replaces. Ids are used again after a restore, so they alone
# prove nothing: a person is known by when they joined too, and a seat by its link.
_SAME_PEOPLE = """
    CREATE TEMP TABLE same AS SELECT now.id AS now, old.id AS old FROM live.auth_user now
    JOIN main.auth_user old ON old.date_joined = now.date_joined AND (old.id = now.id OR old.username = now.username)
"""
# A seat has changed hands if it has another name or role, or if someone who had it now sits in another.
_HOLDINGS = """
    SELECT holder.user_id, old.campaign_id, old.id FROM live.sheets_holder holder
    JOIN live.sheets_seat now ON now.id = holder.seat_id
    JOIN main.sheets_seat old ON (old.token, old.name, old.is_gm) = (now.token, now.name, now.is_gm) AND NOT old.deleted
    WHERE NOT EXISTS (
        SELECT 1 FROM main.sheets_holder had JOIN same ON same.old = had.user_id
        JOIN live.sheets_holder has ON has.user_id = same.now AND has.campaign_id = now.campaign_id
        WHERE had.seat_id = old.id AND has.seat_id != now.id
    ) ORDER BY holder.id
"""
# Those whom the reset of a link has put out of a seat that the backup gives them.
_SHUT_OUT = """
    SELECT same.now FROM same JOIN main.sheets_holder had ON had.user_id = same.old
    JOIN main.sheets_seat old ON old.id = had.seat_id
    JOIN live.sheets_seat now ON now.id = old.id AND now.token != old.token AND NOT now.deleted
    WHERE NOT EXISTS (SELECT 1 FROM live.sheets_holder WHERE user_id = same.now AND seat_id = now.id)
"""
_USER = "username, password, date_joined, last_login, is_active, is_staff, is_superuser, first_name, last_name, email"


def carry(live: Path, staged: Path) -> None:
    """Both must have one secret key. A failure carries nobody, and does not stop the restore."""
    try:
        with closing(sqlite3.connect(staged)) as db, db:
            db.execute("ATTACH ? AS live", [str(live)])
            db.execute(_SAME_PEOPLE)
            _carry_sessions(db, _carry_holders(db))
    except sqlite3.Error as error:
        logger.warning("Devices that came after the backup must come in again: %s", error)


def _carry_holders(db: sqlite3.Connection) -> dict[int, int]:
    """Return the carried users' ids in the backup, by their present ones."""
    same, shut_out = dict(db.execute("SELECT now, old FROM same")), {pk for (pk,) in db.execute(_SHUT_OUT)}
    holdings, carried = defaultdict(list), {}
    for user, campaign, seat in db.execute(_HOLDINGS).fetchall():
        holdings[user].append((campaign, seat))
    for user, places in holdings.items():
        if user not in shut_out and (pk := _carry_user(db, user, same.get(user))):
            carried[user] = pk
            insert = "INSERT OR IGNORE INTO main.sheets_holder (user_id, campaign_id, seat_id) VALUES (?, ?, ?)"
            db.executemany(insert, [(pk, *place) for place in places])
    return carried


def _carry_user(db: sqlite3.Connection, user: int, old: int | None) -> int | None:
    """Return their id in the backup, unless someone else has their user name there."""
    present = f"{_USER} FROM live.auth_user WHERE id = :user"
    if old:  # A guest may have made an account since, and a session holds only with its password.
        update = f"UPDATE OR IGNORE main.auth_user SET ({_USER}) = (SELECT {present}) WHERE id = :old"
        return old if db.execute(update, {"user": user, "old": old}).rowcount else None
    free = "nullif(:user, (SELECT id FROM main.auth_user WHERE id = :user))"
    added = db.execute(f"INSERT OR IGNORE INTO main.auth_user (id, {_USER}) SELECT {free}, {present}", {"user": user})
    return added.lastrowid if added.rowcount else None


def _carry_sessions(db: sqlite3.Connection, carried: dict[int, int]) -> None:
    store, columns = SessionStore(), "session_key, session_data, expire_date"
    for key, signed, expires in db.execute(f"SELECT {columns} FROM live.django_session").fetchall():
        try:
            data = signing.loads(signed, salt=store.key_salt)
            data[SESSION_KEY] = str(carried[int(data[SESSION_KEY])])
        except (signing.BadSignature, KeyError):
            continue
        db.execute(f"REPLACE INTO main.django_session ({columns}) VALUES (?, ?, ?)", [key, store.encode(data), expires])
