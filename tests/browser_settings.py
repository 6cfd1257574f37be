"""The browser tests' server. It listens on loopback alone, so it only pretends to be on two networks."""

from sheets.people import addresses
from tests.settings import *  # noqa: F403


def origins(request, real=addresses.origins):
    return ["http://wire.test", "http://wifi.test"] if "two-networks" in request.COOKIES else real(request)


addresses.origins = origins
