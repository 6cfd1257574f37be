"""The jobs that a running server does each day."""

import logging
import threading
import time

from django.core.management import CommandError
from django.db import DatabaseError, connection

from config.storage import backups
from sheets.accounts import sessions
from sheets.people import clearing

logger = logging.getLogger(__name__)

FIRST_AFTER = 600  # Seconds: after the rush of a start, but within an evening on a laptop.


def start() -> None:
    if connection.vendor == "sqlite":
        threading.Thread(target=back_up, name="backups", daemon=True).start()
    threading.Thread(target=clear_guests, name="guests", daemon=True).start()
    threading.Thread(target=clear_campaigns, name="campaigns", daemon=True).start()


def back_up() -> None:
    """Looks at the date rather than sleeping for a day, because a laptop is mostly off."""
    while True:
        try:
            backups.make_daily()
        except (CommandError, OSError) as error:
            logger.error("The daily backup failed: %s", error)
        time.sleep(3600)


def clear_campaigns() -> None:
    while True:
        clearing.start()
        time.sleep(3600)


def clear_guests() -> None:
    time.sleep(FIRST_AFTER)
    while True:
        try:
            sessions.clear_guests()
        except DatabaseError as error:
            logger.error("Could not clear away guests with no seat: %s", error)
        finally:
            connection.close()
        time.sleep(86400)
