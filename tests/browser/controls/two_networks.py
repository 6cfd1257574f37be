"""Settings for a server that offers two addresses for invitations, though it listens on loopback alone."""

from sheets.people import addresses
from tests.settings import *  # noqa: F403

addresses.origins = lambda request: ["http://wire.test", "http://wifi.test"]
