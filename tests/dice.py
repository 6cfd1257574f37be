"""Dice that show what a test says, and otherwise fall the same way each time that the test runs.

The script and the seed are files in the data folder, so a server's process reads them too.
"""

import os
import random
import threading
from functools import lru_cache
from pathlib import Path

from django.conf import settings

_lock = threading.Lock()
_chance = lru_cache(maxsize=1)(random.Random)


def seed(test, data=None):
    """Gives this test its own run of faces, and no script. Another `TESTS_LUCK` gives it another run."""
    luck = test + os.environ.get("TESTS_LUCK", "")
    random.seed(luck)  # For what is shuffled.
    Path(data or settings.GLOAMING_DATA, "luck.txt").write_text(luck, encoding="utf-8")
    script(data=data)


def script(*faces, data=None):
    """The next dice show these faces."""
    Path(data or settings.GLOAMING_DATA, "dice.txt").write_text(" ".join(map(str, faces)))


def _read(name):
    file = settings.GLOAMING_DATA / name
    return file.read_text(encoding="utf-8") if file.exists() else ""


def seeded(sides):
    return _chance(_read("luck.txt")).randint(1, sides)


def scripted(sides):
    with _lock:
        faces = _read("dice.txt").split()
        if not faces:
            return seeded(sides)
        script(*faces[1:])
    assert 1 <= int(faces[0]) <= sides, f"A d{sides} cannot show {faces[0]}"
    return int(faces[0])
