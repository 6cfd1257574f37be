"""A server that never looks at the journal unasked, so whatever reaches its screens came through Redis."""

from tests.settings import *  # noqa: F403

ROOT_URLCONF = "tests.cluster.unswept_urls"
