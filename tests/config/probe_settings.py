"""The real server with a few more views, which show how requests are handled."""

from tests.settings import *  # noqa: F403

ROOT_URLCONF = "tests.config.probe"
