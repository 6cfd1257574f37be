"""Outside programs. The tests pass with only Python, so every other program is found through `need`."""

import os
import shutil
from pathlib import Path

import pytest


def find(*names):
    """The path of the first of these that is installed, or None."""
    return next(filter(None, map(shutil.which, names)), None)


def need(*names):
    """As `find`. With none installed the test is skipped, but in CI it fails."""
    if found := find(*names):
        return found
    wanted = " or ".join(dict.fromkeys(Path(name).name for name in names))
    (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {wanted} on PATH")
