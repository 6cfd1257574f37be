"""A stand-in for Windows, at a tenth of the size: the event loop dies when it is given too many sockets."""

import selectors

from tests.config.probe_settings import *  # noqa: F403

GLOAMING_MAX_CONNECTIONS = 48


class SmallSelector(selectors.SelectSelector):
    def select(self, timeout=None):
        if len(self.get_map()) > 51:
            raise SystemExit("too many file descriptors in select()")
        return super().select(timeout)


selectors.DefaultSelector = SmallSelector
