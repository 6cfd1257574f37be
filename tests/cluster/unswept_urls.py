"""Imported at the first request, which is before the first socket."""

from config.urls import *  # noqa: F403
from table.live import hub

assert hub.SWEEP
hub.SWEEP = 10**9
