"""Housekeeping that a running server does by itself."""

import logging
import threading
import time

from django.db import DatabaseError, connection

from sheets.accounts import sessions

logger = logging.getLogger(__name__)

FIRST_AFTER = 600  # Seconds: after the rush of a start, but within an evening on a laptop.


def clear_guests_daily() -> None:
    def work() -> None:
        time.sleep(FIRST_AFTER)
        while True:
            try:
                sessions.clear_guests()
            except DatabaseError as error:
                logger.error("Could not clear away guests with no seat: %s", error)
            finally:
                connection.close()
            time.sleep(86400)

    threading.Thread(target=work, name="guests", daemon=True).start()
